//! Each program in `fixtures/misbehaving` gets the outcome that it is filed under, and its message.

use crate::desk::{Desk, exits};
use std::{fs, path::Path};

fn grade_all(lab: &str, file: &str) {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/misbehaving");
    let desk = Desk::new();
    exits(0, desk.command("sh").arg(fixtures.join("assemble.sh")).args([lab, "class"]).spawn().unwrap());
    // The grader's own locale must not matter to a program.
    exits(0, desk.grade(lab).env("LC_ALL", "tr_TR.ISO-8859-9").spawn().unwrap());

    let (grades, items) = (desk.read("out/grades.csv"), desk.read("out/items.csv"));
    assert_eq!(grades.lines().count() - 1, fs::read_dir(desk.path("class")).unwrap().count());
    assert!(!items.contains(",error,"), "a program broke the grader:\n{items}");
    assert_eq!(fs::read_dir(desk.path("tmp")).unwrap().count(), 0, "a scratch folder is left");

    let squeezed = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut wrong = String::new();
    for row in grades.lines().skip(1).map(|row| row.split(',').collect::<Vec<_>>()) {
        let (outcome, case) = row[0].split_once('.').unwrap();
        let source = fs::read_to_string(fixtures.join(outcome).join(case).join(file)).unwrap();
        let says: Vec<_> = source.lines().filter_map(|line| line.strip_prefix("# says: ")).collect();
        assert!(outcome == "correct" || !says.is_empty(), "{case} needs a `# says:` line");
        let feedback = desk.read(&format!("out/feedback/{}.txt", row[0]));
        if row[1] != outcome || !says.iter().all(|phrase| squeezed(&feedback).contains(phrase)) {
            wrong += &format!("{case} must be {outcome} and say {says:?}, but is {}:\n{feedback}\n", row[1]);
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn lingo_programs_get_the_outcome_they_are_filed_under() {
    grade_all("lingo", "lingo.py");
}

#[test]
fn waiting_a_little_at_every_step_cannot_hold_up_the_class() {
    let desk = Desk::new();
    let dawdling = "import select\ndef input(prompt, ask=input):\n    select.select([], [], [], 0.08)\n    return ask(prompt)\n";
    desk.write(
        "class/s01/lingo.py",
        &[dawdling, include_str!("../../fixtures/lingo/solution/lingo.py")].concat(),
    );
    desk.write("brisk.toml", "[limits]\nblocked_seconds = 0.2\n");
    exits(0, desk.grade("lingo").args(["--config", "brisk.toml"]).spawn().unwrap());
    assert!(desk.read("out/items.csv").contains("s01,game,review,0,30,it is too slow to judge"));
}

#[test]
fn wheel_programs_get_the_outcome_they_are_filed_under() {
    grade_all("wheel", "wheelOfFortune.py");
}
