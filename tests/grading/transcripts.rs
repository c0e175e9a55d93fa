//! Recording, replaying, and games pasted from a terminal.

use crate::support::says;
use crate::{LINGO, edited, scratch, typing};
use std::fs;

#[test]
fn the_built_in_transcripts_agree_with_the_engine_and_the_solutions() {
    let scratch = scratch();
    for (lab, solution) in [("lingo", "lingo.py"), ("wheel", "wheelOfFortune.py")] {
        let folder = format!("fixtures/{lab}/transcripts");
        let files = fs::read_dir(scratch.path(&folder))
            .unwrap()
            .map(|file| format!("{folder}/{}", file.unwrap().file_name().display()));
        let replay = format!("replay {lab} {}", files.collect::<Vec<_>>().join(" "));
        assert!(scratch.run(&replay).matches(": ok").count() > 5);
        scratch.run(&format!("{replay} --program fixtures/{lab}/solution/{solution}"));
    }
    says(&scratch.run("replay wheel tests/samples/transcript-1.txt"), &["ok, 6 typed lines"]);
}

#[test]
fn the_first_difference_is_shown_with_its_line() {
    let scratch = scratch();
    scratch.write(
        "more/game.txt",
        edited(
            &scratch.read("fixtures/lingo/transcripts/handout.txt"),
            &[("a g A - -", "a g a - -"), ("7 turns", "6 turns")],
        ),
    );
    let said = scratch.exits(1, "replay lingo more/game.txt");
    says(
        &said,
        &[
            "more/game.txt:9: a guess does not get its right status",
            "expected   a g A - -",
            "yours      a g a - -",
        ],
    );
    says(&scratch.exits(2, "check lingo fixtures/lingo/solution --fixtures more"), &["game.txt: line 9"]);
    says(
        &scratch.exits(2, "replay wheel more/game.txt missing.txt"),
        &["a game of Lingo", "cannot read missing.txt"],
    );
}

#[test]
fn an_instructors_transcript_is_played_against_every_program() {
    let scratch = scratch();
    scratch.write("more/game.txt", "playgrade transcript 1\nsecret: qwert\nwords: asdfg\n> asdfg\n> QUIT\n");
    scratch.write(
        "lingo.py",
        edited(
            LINGO,
            &[(
                "        printStatus(guess, secret)",
                "        if guess != 'asdfg': printStatus(guess, secret)",
            )],
        ),
    );
    scratch.run("check lingo lingo.py --item game");
    says(
        &scratch.exits(1, "check lingo lingo.py --item game --fixtures more"),
        &["\"qwert\" and the input \"asdfg\""],
    );
}

#[test]
fn a_recorded_game_replays_and_so_does_what_the_terminal_showed() {
    let scratch = scratch();
    scratch.write(
        "lingo.py",
        edited(LINGO, &[("    printIntro()\n", "    printIntro()\n    input('Name? ')\n")]),
    );
    for (lab, program, input, typed) in [
        ("lingo", "lingo.py", "spray\nspray\ncat\nghoul\nQUIT\n", 4),
        ("wheel", "fixtures/wheel/solution/wheelOfFortune.py", "1\ne\n7\n2\nno\n1\nt\n3\n", 8),
    ] {
        let record = format!("record {lab} {program} --out {lab}.txt --seed 3");
        scratch.write("pasted.txt", typing(&mut scratch.command(&record), input));
        assert_eq!(scratch.read(&format!("{lab}.txt")).matches("\n> ").count(), typed);
        scratch.run(&format!("replay {lab} {lab}.txt pasted.txt"));
        scratch.run(&format!("replay {lab} {lab}.txt pasted.txt --program {program}"));
        says(&scratch.exits(2, &record), &["exists already"]);
    }
}

/// Each file is filed under its exit status. Its first line, which is no part of the game, is what must be said.
#[test]
fn pasted_games_get_the_status_that_they_are_filed_under() {
    let scratch = scratch();
    for (lab, status) in ["lingo", "wheel"].into_iter().flat_map(|lab| [0, 1, 2].map(|status| (lab, status)))
    {
        for file in fs::read_dir(scratch.path(&format!("tests/grading/pasted/{lab}/{status}"))).unwrap() {
            let file = file.unwrap();
            let (name, text) =
                (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap());
            let (expected, game) = text.split_once('\n').unwrap();
            scratch.write(&name, game);
            says(&scratch.exits(status, &format!("replay {lab} {name}")), &[expected]);
        }
    }
}

#[test]
fn the_answer_to_an_extra_question_does_not_spin_the_wheel() {
    let scratch = scratch();
    let solution = scratch.read("fixtures/wheel/solution/wheelOfFortune.py");
    scratch.write(
        "asks.py",
        edited(
            &solution,
            &[("    answer = choose_phrase()", "    input('Players? ')\n    answer = choose_phrase()")],
        ),
    );
    typing(&mut scratch.command("record wheel asks.py --out game.txt --seed 3"), "1\n3\n");
    says(&scratch.run("replay wheel game.txt"), &["ok, 1 typed line"]);
}
