//! What a student does: start from the starter, check, and play.

use crate::support::says;
use crate::{LINGO, WHEEL, scratch, typing};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

#[test]
fn the_starter_runs_under_plain_python_and_all_of_it_is_still_to_do() {
    for (lab, file, solution, input, ending) in [
        ("lingo", "lingo.py", LINGO, "zzzzz\nQUIT\n", "The word was"),
        ("wheel", "wheelOfFortune.py", WHEEL, "x\n3\n", "The phrase was"),
    ] {
        let scratch = scratch();
        scratch.run(&format!("starter {lab} lab"));
        let python = || {
            let mut python = Command::new("python3");
            python.arg(scratch.path("lab").join(file));
            python
        };
        typing(&mut python(), "");
        let said = scratch.exits(1, &format!("check {lab} lab/{file}"));
        says(&said, &["Next, write"]);
        assert_eq!(said.matches("still to do").count(), 6, "{said}");

        scratch.write(&format!("lab/{file}"), solution);
        says(&scratch.run(&format!("starter {lab} lab")), &[&format!("kept  lab/{file}")]);
        says(&typing(&mut python(), input), &[ending]);
        says(&scratch.run(&format!("check {lab} lab")), &["Total: 100/100"]);
    }
}

#[test]
fn the_starter_carries_the_rubric_and_nothing_of_the_class() {
    let scratch = scratch();
    scratch.run("starter lingo lab --config tests/samples/settings-1.toml");
    says(&scratch.read("lab/wordle.py"), &["from cs21f27 import load_words", "def ask(", "STOP"]);
    assert!(!scratch.read("lab/playgrade.toml").contains("late"));
    says(&scratch.exits(1, "check lingo lab --item ask"), &["Next, write ask"]);
    says(&scratch.exits(2, "check lingo lab --item exactmach"), &["did you mean exactMatch?"]);
}

#[test]
fn the_first_thing_to_fix_ends_a_screenful() {
    let scratch = scratch();
    scratch.write(
        "mine.py",
        crate::edited(WHEEL, &[("cash = do_spin_wheel(", "do_spin_wheel("), ("turn += 1", "pass")]),
    );
    let said = scratch.exits(1, "check wheel mine.py");
    let fix: Vec<_> = said.lines().skip_while(|line| !line.starts_with("First, fix game")).collect();
    assert!((8..24).contains(&fix.len()) && said.lines().all(|line| line.chars().count() <= 80), "{said}");
    says(&fix.join("\n"), &["expected", "yours", "--all"]);
    says(&scratch.exits(1, "check wheel mine.py --all"), &["Also:", "playgrade transcript"]);
}

#[test]
fn a_student_who_follows_the_steps_sees_progress() {
    let scratch = scratch();
    let written = &LINGO[..LINGO.find("def exactMatch").unwrap()];
    let main = "def main():\n    printIntro()\n    for i in range(2):\n        print(getGuess(getWords()))\nmain()\n";
    scratch.write("mine.py", format!("{written}{main}"));
    let said = scratch.exits(1, "check lingo mine.py");
    says(&said, &["15/15  ok", "Next, write exactMatch"]);
    assert_eq!((said.matches("still to do").count(), said.matches("comes later").count()), (3, 2), "{said}");
}

#[test]
fn the_binary_holds_no_solution() {
    let binary =
        String::from_utf8_lossy(&std::fs::read(env!("CARGO_BIN_EXE_playgrade")).unwrap()).into_owned();
    assert!(binary.contains("def exactMatch("), "the search has to be able to find Python");
    let statements = [LINGO, WHEEL].into_iter().flat_map(str::lines).map(str::trim);
    for line in
        statements.filter(|line| line.contains(['[', '+']) && line.len() > 15 && !line.contains("list["))
    {
        assert!(!binary.contains(line), "{line}");
    }
}

#[test]
fn watch_checks_again_after_a_save() {
    let scratch = scratch();
    scratch.write("lingo.py", "def printIntro():\n    pass\n");
    std::fs::create_dir_all(scratch.path("tmp")).unwrap();
    let mut watch = scratch
        .command("check lingo lingo.py --watch --item printIntro")
        .env("TMPDIR", scratch.path("tmp"))
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut rows = BufReader::new(watch.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap)
        .filter(|line| line.starts_with("printIntro"));
    let before = rows.next();
    scratch.write("saved", "def printIntro():\n    print('Lingo')\n");
    std::fs::rename(scratch.path("saved"), scratch.path("lingo.py")).unwrap();
    let after = rows.next();
    watch.kill().unwrap();
    watch.wait().unwrap();
    says(&before.unwrap(), &["still to do"]);
    says(&after.unwrap(), &["5/5  ok"]);
    assert_eq!(std::fs::read_dir(scratch.path("tmp")).unwrap().count(), 0, "it leaves no scratch folder");
}

#[test]
fn the_reference_games_are_seeded_plain_and_end_cleanly() {
    let scratch = scratch();
    scratch.write("w.txt", "\u{feff}GUAVA\r\n\r\nguava\r\n");
    scratch.write("p.txt", "No way!\n");
    says(
        &typing(&mut scratch.command("play lingo --words w.txt"), "cat\nGuava\n"),
        &["A guess has five letters", "You won in 1 turn!"],
    );
    says(
        &typing(&mut scratch.command("play wheel --phrases p.txt"), "2\nno\n2\nno way!\n"),
        &["-- ---!", "solved it in 2 turns, with $0"],
    );
    for (lab, input, ending) in [("lingo", "spray\n", "The word was"), ("wheel", "1\ne\n", "The answer was")]
    {
        let [first, again, other] =
            [1, 1, 2].map(|seed| typing(&mut scratch.command(&format!("play {lab} --seed {seed}")), input));
        assert!(
            first == again && first != other && first.contains(ending) && !first.contains('\x1b'),
            "{first}"
        );
    }
    scratch.write("w.txt", "cat\n");
    says(&scratch.exits(2, "play lingo --words w.txt"), &["w.txt holds no five-letter word"]);
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let scratch = scratch();
    let (help, completions) = (scratch.run("--help"), scratch.run("completions bash"));
    let commands: Vec<_> = help
        .lines()
        .filter(|line| line.starts_with("  ") && line[2..].starts_with(char::is_lowercase))
        .filter(|line| !line.starts_with("  playgrade"))
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    assert!(commands.len() > 12);
    for command in commands.into_iter().filter(|command| *command != "help") {
        let own = scratch.run(&format!("{command} --help"));
        says(own.split("Example").nth(1).unwrap_or(command), &[&format!("playgrade {command}")]);
        says(&completions, &[command]);
    }
}
