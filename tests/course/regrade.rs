//! A report remembers what it was graded with.

use crate::support::*;

const BARE: &str = "grade lingo download.zip --out out";

fn graded() -> Scratch {
    let dir = site(&[("s01/lingo.py", WHOLE.as_bytes())], "username,late\ns01,2\ns02,\n");
    dir.run(&format!("{GRADE_DOWNLOAD} --seed 7"));
    dir
}

#[test]
fn a_forgotten_flag_changes_no_mark_and_fresh_starts_afresh() {
    let dir = graded();
    says(&dir.run(BARE), &["No mark has changed", "late.toml --roster", "--seed 7, as the last run did"]);
    assert_eq!(dir.grades(&["submission", "score"]), ["s01 80", "s02 0"]);
    dir.write("other.toml", "[late]\npercent_per_day = 5\n");
    dir.run(&format!("{BARE} --config other.toml"));
    assert_eq!(dir.grades(&["score"]), ["90", "0"]);

    std::fs::remove_file(dir.path("export.csv")).unwrap();
    says(&dir.exits(2, BARE), &["export.csv, which is gone", "--roster", "--fresh"]);
    dir.run(&format!("{BARE} --fresh"));
    assert_eq!(dir.grades(&["submission", "score"]), ["s01 100"]);
}

#[test]
fn an_older_report_with_a_late_rule_asks_for_its_settings() {
    let dir = graded();
    let mut results = dir.results();
    results["inputs"].as_object_mut().unwrap().remove("files");
    dir.write("out/results.json", results.to_string());
    says(&dir.exits(2, BARE), &["has a late rule", "give --config again"]);
    says(&dir.run(GRADE_DOWNLOAD), &["No mark has changed"]);
}
