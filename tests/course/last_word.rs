//! Overrides, lateness, regrades and appeals.

use crate::support::*;

const HEADER: &str = "student,item,value,reason\n";

#[test]
fn a_regrade_after_a_resubmission_an_override_and_a_new_rubric_loses_nothing() {
    let desk = Desk::new();
    let attempt = |user: &str, day: u8, text: &str| {
        desk.write(&format!("class/Lab_{user}_attempt_2027-03-0{day}-12-00-00_lingo.py"), text)
    };
    let settings = "[late]\npercent_per_day = 10\ndue = \"2027-03-02\"\n[paper]\nparts = [{ name = \"diagram\", points = 10 }]\n";
    desk.write("lab.toml", settings);
    attempt("s01", 1, &part("first try"));
    attempt("s02", 5, WHOLE);
    attempt("s03", 1, &part("ill"));
    says(&desk.run("grade lingo class --config lab.toml --out out"), &["not marked yet for 3 students"]);

    desk.write("ta1.csv", format!("{HEADER}s01,printStatus,7,Close, but for the spacing\ns01,diagram,8/10,\ns01,comment,,Come and see me\n"));
    desk.write(
        "out/overrides.csv",
        "Student;Item;Value;Reason\ns02;Diagram;9,5;\ns02;extension;4 March 2027;Agreed\ns03;excused;;Ill\n",
    );
    attempt("s01", 3, WHOLE);
    let said = desk.run("grade lingo class --config lab.toml --overrides ta1.csv --out out");
    says(
        &said,
        &[
            "the submission changed",
            "the work has changed since ta1.csv line 2",
            "late penalty 30 -> 10",
            "2 programs unchanged",
        ],
    );
    assert_eq!(
        desk.grades(&["score", "adjustment"]),
        ["95 1 day late: -10", "99.5 1 day late: -10", " excused"]
    );

    desk.write("lab.toml", format!("{settings}[points]\ngame = 40\n"));
    says(
        &desk.run("grade lingo class --config lab.toml --out out"),
        &["95/110 -> 104/120", "points.game", "has changed since"],
    );
    let feedback = desk.read("out/feedback/s01.txt");
    says(
        &feedback,
        &["104/120", "Close, but for the spacing", "an earlier version", "Come and see me", "diagram  8/10"],
    );

    says(&desk.run("appeal out s01"), &["The verdicts are the same"]);
    desk.write("theirs/lingo.py", part("another"));
    says(
        &desk.exits(1, "appeal out/results.json s01 theirs"),
        &["not the one that the report graded", "differs"],
    );
    std::fs::remove_file(desk.path("ta1.csv")).unwrap();
    says(&desk.exits(2, "grade lingo class --config lab.toml --out out"), &["ta1.csv, which is gone"]);
}

#[test]
fn a_wrong_override_is_refused_by_file_and_line() {
    let desk = Desk::new();
    desk.write("class/s01/lingo.py", "");
    desk.write("a.csv", format!("{HEADER}s01,game,20,\n"));
    for (line, message) in [
        ("s01,game,25,", &["disagree", "a.csv line 2", "b.csv line 2"][..]),
        ("s01,gmae,25,", &["b.csv line 2", "did you mean game?"]),
        ("s01,game,31,", &["from 0 to 30"]),
        ("s01,style,2,5,Tidy", &["decimal comma"]),
        ("s011,total,50,", &["no student \"s011\"", "did you mean s01?"]),
        ("s01,extension,3/4/2027,", &["2027-03-04 or 2027-04-03"]),
    ] {
        desk.write("b.csv", format!("{HEADER}{line}\n"));
        says(&desk.exits(2, "grade lingo class --overrides a.csv --overrides b.csv --out out"), message);
    }
}

#[test]
fn a_total_settles_a_review() {
    let desk = Desk::new();
    desk.write("class/s01/work.rar", "");
    desk.write("export.csv", "username,Lab\ns01,\n");
    for (overrides, cell) in [("", ""), ("s01,total,80,Run by hand", "8")] {
        desk.write("out/overrides.csv", format!("{HEADER}{overrides}"));
        desk.run("grade lingo class --out out");
        desk.run("gradebook out export.csv --points 10 --out filled.csv");
        assert_eq!(desk.read("filled.csv"), format!("username,Lab\ns01,{cell}\n"));
    }
}

#[test]
fn a_renamed_function_goes_by_this_terms_name() {
    let desk = Desk::new();
    desk.write("class/s01/lingo.py", part("").replace("printIntro", "welcome"));
    desk.write("lab.toml", "[names]\nprintIntro = \"welcome\"\n");
    desk.write("out/overrides.csv", format!("{HEADER}s01,welcome,4,\n"));
    desk.run("grade lingo class --config lab.toml --out out");
    assert_eq!(desk.grades(&["printIntro"]), ["4"]);
    let feedback = desk.read("out/feedback/s01.txt");
    assert!(feedback.lines().any(|line| line.starts_with("welcome") && line.contains("4/5")), "{feedback}");
}

#[test]
fn feedback_and_the_table_name_an_override_as_the_cause() {
    let desk = Desk::new();
    desk.write("class/s01/lingo.py", WHOLE);
    desk.write("class/s02/lingo.py", part("first try"));
    desk.write("class/s02/final.py", WHOLE);
    desk.run("grade lingo class --out out");
    desk.write("out/overrides.csv", format!("{HEADER}s01,game,27,\ns02,file,final.py,\n"));
    let said = desk.run("grade lingo class --out out");
    assert!(said.contains("final.py chosen by hand") && !said.contains("the submission changed"), "{said}");
    says(&desk.read("out/feedback/s01.txt"), &["27/30  marked by hand"]);
}
