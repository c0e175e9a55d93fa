//! What a student does: start from the starter, check, and play.

use crate::support::says;
use crate::{LINGO, WHEEL, desk, typing};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

#[test]
fn the_starter_runs_under_plain_python_and_all_of_it_is_still_to_do() {
    for (lab, file, solution, input, ending) in [
        ("lingo", "lingo.py", LINGO, "zzzzz\nQUIT\n", "The word was"),
        ("wheel", "wheelOfFortune.py", WHEEL, "x\n3\n", "The phrase was"),
    ] {
        let desk = desk();
        desk.run(&format!("starter {lab} lab"));
        let python = || {
            let mut python = Command::new("python3");
            python.arg(desk.path("lab").join(file));
            python
        };
        typing(&mut python(), "");
        let said = desk.exits(1, &format!("check {lab} lab/{file}"));
        says(&said, &["Next, write"]);
        assert_eq!(said.matches("still to do").count(), 6, "{said}");

        desk.write(&format!("lab/{file}"), solution);
        says(&desk.run(&format!("starter {lab} lab")), &[&format!("kept  lab/{file}")]);
        says(&typing(&mut python(), input), &[ending]);
        says(&desk.run(&format!("check {lab} lab")), &["Total: 100/100"]);
    }
}

#[test]
fn the_starter_carries_the_rubric_and_nothing_of_the_class() {
    let desk = desk();
    desk.run("starter lingo lab --config tests/samples/settings-1.toml");
    says(&desk.read("lab/wordle.py"), &["from cs21f27 import load_words", "def ask(", "STOP"]);
    assert!(!desk.read("lab/playgrade.toml").contains("late"));
    says(&desk.exits(1, "check lingo lab --item ask"), &["Next, write ask"]);
    says(&desk.exits(2, "check lingo lab --item exactmach"), &["did you mean exactMatch?"]);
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
    let desk = desk();
    desk.write("lingo.py", "def printIntro():\n    pass\n");
    std::fs::create_dir_all(desk.path("tmp")).unwrap();
    let mut watch = desk
        .command("check lingo lingo.py --watch --item printIntro")
        .env("TMPDIR", desk.path("tmp"))
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut rows = BufReader::new(watch.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap)
        .filter(|line| line.starts_with("printIntro"));
    let before = rows.next();
    desk.write("saved", "def printIntro():\n    print('Lingo')\n");
    std::fs::rename(desk.path("saved"), desk.path("lingo.py")).unwrap();
    let after = rows.next();
    watch.kill().unwrap();
    watch.wait().unwrap();
    says(&before.unwrap(), &["still to do"]);
    says(&after.unwrap(), &["5/5  ok"]);
    assert_eq!(std::fs::read_dir(desk.path("tmp")).unwrap().count(), 0, "it leaves no scratch folder");
}

#[test]
fn the_reference_games_are_seeded_plain_and_end_cleanly() {
    let desk = desk();
    desk.write("w.txt", "\u{feff}GUAVA\r\n\r\nguava\r\n");
    desk.write("p.txt", "No way!\n");
    says(
        &typing(&mut desk.command("play lingo --words w.txt"), "cat\nGuava\n"),
        &["A guess has five letters", "You won in 1 turn!"],
    );
    says(
        &typing(&mut desk.command("play wheel --phrases p.txt"), "2\nno\n2\nno way!\n"),
        &["-- ---!", "solved it in 2 turns, with $0"],
    );
    for (lab, input, ending) in [("lingo", "spray\n", "The word was"), ("wheel", "1\ne\n", "The answer was")]
    {
        let [first, again, other] =
            [1, 1, 2].map(|seed| typing(&mut desk.command(&format!("play {lab} --seed {seed}")), input));
        assert!(
            first == again && first != other && first.contains(ending) && !first.contains('\x1b'),
            "{first}"
        );
    }
    desk.write("w.txt", "cat\n");
    says(&desk.exits(2, "play lingo --words w.txt"), &["w.txt holds no five-letter word"]);
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let desk = desk();
    let (help, completions) = (desk.run("--help"), desk.run("completions bash"));
    let listed = help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    assert!(commands.len() > 12);
    for command in commands.into_iter().filter(|command| *command != "help") {
        let own = desk.run(&format!("{command} --help"));
        says(own.split("Example").nth(1).unwrap_or(command), &[&format!("playgrade {command}")]);
        says(&completions, &[command]);
    }
}
