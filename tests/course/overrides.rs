//! Overrides, lateness, regrades and appeals.

use crate::support::*;

#[test]
fn a_regrade_after_a_resubmission_an_override_and_a_new_rubric_loses_nothing() {
    let dir = Scratch::new();
    let attempt = |user: &str, day: u8, text: &str| {
        dir.write(&format!("class/Lab_{user}_attempt_2027-03-0{day}-12-00-00_lingo.py"), text)
    };
    let settings = "[late]\npercent_per_day = 10\ndue = \"2027-03-02\"\n[paper]\nparts = [{ name = \"diagram\", points = 10 }]\n";
    dir.write("lab.toml", settings);
    attempt("s01", 1, &part("first try"));
    attempt("s02", 5, WHOLE);
    attempt("s03", 1, &part("ill"));
    says(&dir.run("grade lingo class --config lab.toml --out out"), &["not marked yet for 3 students"]);

    dir.write("ta1.csv", format!("{HEADER}s01,printStatus,7,Close, but for the spacing\ns01,diagram,8/10,\ns01,comment,,Come and see me\n"));
    dir.write(
        "out/overrides.csv",
        "Student;Item;Value;Reason\ns02;Diagram;9,5;\ns02;extension;4 March 2027;Agreed\ns03;excused;;Ill\n",
    );
    attempt("s01", 3, WHOLE);
    let said = dir.run("grade lingo class --config lab.toml --overrides ta1.csv --out out");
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
        dir.grades(&["score", "adjustment"]),
        ["95 1 day late: -10", "99.5 1 day late: -10", " excused"]
    );

    dir.write("lab.toml", format!("{settings}[points]\ngame = 40\n"));
    says(
        &dir.run("grade lingo class --config lab.toml --out out"),
        &["95/110 -> 104/120", "points.game", "has changed since"],
    );
    let feedback = dir.read("out/feedback/s01.txt");
    says(
        &feedback,
        &["104/120", "Close, but for the spacing", "an earlier version", "Come and see me", "diagram  8/10"],
    );

    says(&dir.run("appeal out s01"), &["The verdicts are the same"]);
    dir.write("theirs/lingo.py", part("another"));
    says(
        &dir.exits(1, "appeal out/results.json s01 theirs"),
        &["not the one that the report graded", "differs"],
    );
    std::fs::remove_file(dir.path("ta1.csv")).unwrap();
    says(&dir.exits(2, "grade lingo class --config lab.toml --out out"), &["ta1.csv, which is gone"]);
}

#[test]
fn a_wrong_override_is_refused_by_file_and_line() {
    let dir = Scratch::new();
    dir.write("class/s01/lingo.py", "");
    dir.write("a.csv", format!("{HEADER}s01,game,20,\n"));
    for (line, message) in [
        ("s01,game,25,", &["disagree", "a.csv line 2", "b.csv line 2"][..]),
        ("s01,gmae,25,", &["b.csv line 2", "did you mean game?"]),
        ("s01,game,31,", &["from 0 to 30"]),
        ("s01,style,2,5,Tidy", &["decimal comma"]),
        ("s011,total,50,", &["no student \"s011\"", "did you mean s01?"]),
        ("s01,extension,3/4/2027,", &["2027-03-04 or 2027-04-03"]),
    ] {
        dir.write("b.csv", format!("{HEADER}{line}\n"));
        says(&dir.exits(2, "grade lingo class --overrides a.csv --overrides b.csv --out out"), message);
    }
}

#[test]
fn a_total_settles_a_review() {
    let dir = Scratch::new();
    dir.write("class/s01/work.rar", "");
    dir.write("export.csv", "username,Lab\ns01,\n");
    for (overrides, cell) in [("", ""), ("s01,total,80,Run by hand", "8")] {
        dir.write("out/overrides.csv", format!("{HEADER}{overrides}"));
        dir.run("grade lingo class --out out");
        dir.run("gradebook out export.csv --points 10 --out filled.csv");
        assert_eq!(dir.read("filled.csv"), format!("username,Lab\ns01,{cell}\n"));
    }
}

#[test]
fn a_renamed_function_goes_by_this_terms_name() {
    let dir = Scratch::new();
    dir.write("class/s01/lingo.py", part("").replace("printIntro", "welcome"));
    dir.write("lab.toml", "[names]\nprintIntro = \"welcome\"\n");
    dir.write("out/overrides.csv", format!("{HEADER}s01,welcome,4,\n"));
    dir.run("grade lingo class --config lab.toml --out out");
    assert_eq!(dir.grades(&["printIntro"]), ["4"]);
    let feedback = dir.read("out/feedback/s01.txt");
    assert!(feedback.lines().any(|line| line.starts_with("welcome") && line.contains("4/5")), "{feedback}");
}

#[test]
fn feedback_and_the_table_name_an_override_as_the_cause() {
    let dir = Scratch::new();
    dir.write("class/s01/lingo.py", WHOLE);
    dir.write("class/s02/lingo.py", part("first try"));
    dir.write("class/s02/final.py", WHOLE);
    dir.run("grade lingo class --out out");
    dir.write("out/overrides.csv", format!("{HEADER}s01,game,27,\ns02,file,final.py,\n"));
    let said = dir.run("grade lingo class --out out");
    assert!(said.contains("final.py chosen by hand") && !said.contains("the submission changed"), "{said}");
    says(&dir.read("out/feedback/s01.txt"), &["27/30  marked by hand"]);
}
