//! The report's folder: the same every time, harmless to open, and never half replaced.

use crate::support::*;
use std::{fs, process::Stdio, time::Duration};

const GRADE: &str = "grade lingo class --out out";

#[test]
fn the_sheets_are_the_same_at_any_number_of_jobs() {
    let dir = Scratch::new();
    (0..4).for_each(|n| dir.write(&format!("class/s{n}.py"), part(&n.to_string())));
    dir.write("class/s4.py", WHOLE.replace(".upper()", ""));
    dir.run("grade lingo class --jobs 1 --out one");
    dir.run("grade lingo class --jobs 8 --out eight");
    assert!(dir.read("one/grades.csv").starts_with("submission,outcome,score,max_score,printIntro,"));
    assert!(dir.read("one/items.csv").starts_with("submission,item,verdict,points,max_points,reason\n"));
    for name in ["grades.csv", "items.csv", "feedback/s4.txt"] {
        assert_eq!(dir.read(&format!("one/{name}")), dir.read(&format!("eight/{name}")));
    }
}

#[test]
fn a_name_is_never_a_formula_or_an_escape() {
    let dir = Scratch::new();
    for name in ["=1+1", "@x;=2", "\x1b[31mred", "red", "Red"] {
        dir.write(&format!("class/{name}/\x1b]0;title\x07.txt"), "");
    }
    let said = dir.run(GRADE);
    let names = dir.grades(&["submission"]);
    assert!(
        ["'=1+1", "'@x;'=2", "red", "red-2"].iter().all(|name| names.contains(&name.to_string())),
        "{names:?}"
    );
    assert_eq!(fs::read_dir(dir.path("out/feedback")).unwrap().count(), names.len());
    assert!(
        ![said, dir.read("out/items.csv"), dir.read("out/feedback/red.txt")]
            .concat()
            .contains(['\x1b', '\x07'])
    );
}

#[test]
fn only_playgrades_own_files_are_replaced_or_deleted() {
    let dir = Scratch::new();
    ["s01", "s02"].iter().for_each(|name| dir.write(&format!("class/{name}/lingo.py"), ""));
    dir.write("mine/grades.csv", "mine");
    says(&dir.exits(2, "grade lingo class --out mine"), &["playgrade did not write it"]);
    assert_eq!(dir.read("mine/grades.csv"), "mine");
    says(&dir.exits(2, "grade lingo class --out class"), &["the folder of submissions"]);

    dir.run(GRADE);
    dir.write("out/feedback/notes.txt", "mine");
    dir.write("out/feedback/s01.txt", "edited");
    fs::remove_dir_all(dir.path("class/s02")).unwrap();
    says(&dir.run(GRADE), &["s01.edited-1.txt", "no longer in the report"]);
    assert_eq!(
        [dir.read("out/feedback/notes.txt"), dir.read("out/feedback/s01.edited-1.txt")],
        ["mine", "edited"]
    );
    assert!(!dir.path("out/feedback/s02.txt").exists());
}

#[test]
fn a_report_inside_the_class_is_not_a_student() {
    let dir = Scratch::new();
    ["s01", "s02"].iter().for_each(|name| dir.write(&format!("{name}/lingo.py"), ""));
    dir.run("grade lingo .");
    assert_eq!(dir.rows("reports/lingo/grades.csv").len(), 2);
}

#[test]
fn a_stopped_run_leaves_the_earlier_report_and_is_resumed() {
    for signal in ["-INT", "-KILL"] {
        let dir = Scratch::new();
        dir.write("class/s0.py", "");
        dir.run(GRADE);
        let earlier =
            || ["grades.csv", "results.json", "feedback/s0.txt"].map(|name| dir.read(&format!("out/{name}")));
        let before = earlier();
        (0..2).for_each(|n| dir.write(&format!("class/s{n}.py"), part(&n.to_string())));
        (2..5).for_each(|n| dir.write(&format!("class/s{n}.py"), WHOLE));
        let mut run =
            dir.command("grade lingo class --jobs 1 --out out").stderr(Stdio::null()).spawn().unwrap();
        while fs::read_dir(dir.path("out/.playgrade/graded")).unwrap().count() < 2 {
            assert!(run.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(2));
        }
        let send = |signal| {
            std::process::Command::new("sh")
                .arg("-c")
                .arg(format!("kill {signal} {}", run.id()))
                .status()
                .unwrap()
        };
        send("-STOP");
        says(&dir.exits(2, GRADE), &["another playgrade is writing"]);
        send(signal);
        send("-CONT");
        assert!(!run.wait().unwrap().success());
        assert_eq!(earlier(), before);
        says(&dir.run(GRADE), &["unchanged, not run again", "5 students"]);
    }
}

#[test]
fn the_first_formats_are_still_read() {
    let dir = Scratch::new();
    let results = include_str!("../samples/results-1.json");
    dir.write("out/results.json", results);
    dir.write("export.csv", "username,Lab\ns01,\ns02,\n");
    dir.run("gradebook out export.csv --out filled.csv");
    assert_eq!(dir.read("filled.csv"), "username,Lab\ns01,35\ns02,\n");

    dir.write("out/.playgrade/written.json", include_str!("../samples/written-1.json"));
    dir.write("class/s01/lingo.py", "");
    says(&dir.run(GRADE), &["35/100 -> 0/100"]);
    dir.write("out/results.json", results.replacen("\"version\": 1", "\"version\": 99", 1));
    says(&dir.exits(2, "gradebook out export.csv --out filled.csv"), &["needs a later playgrade"]);
}
