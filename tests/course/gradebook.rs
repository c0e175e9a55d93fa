//! What `gradebook` writes, and what it warns of.

use crate::support::*;

/// The report gives `s01` 97.5 of 100.
fn graded(export: &str) -> Scratch {
    let dir = Scratch::new();
    dir.write("class/s01/lingo.py", "");
    dir.write("out/overrides.csv", format!("{HEADER}s01,total,97.5,\n"));
    dir.write("export.csv", export);
    dir.run("grade lingo class --out out");
    dir
}

#[test]
fn only_column_cannot_undo_another_graders_upload() {
    let dir = graded(
        "Student,ID,SIS Login ID,Section,Lab 4 (70),Lab 5 (71),Current Score\r\n,,,,,Manual Posting,\r\n\
         Points Possible,,,,10,100,(read only)\r\n\"One, Student\",101,s01,A,9,,90\r\n\"Two, Student\",102,s02,B,8,,80\r\n",
    );
    says(&dir.run(FILL), &["warning:", "--only-column"]);
    let said = dir.run(&format!("{FILL} --only-column"));
    assert!(!said.contains("--only-column"), "{said}");
    assert_eq!(
        dir.read("filled.csv"),
        "Student,ID,SIS Login ID,Section,Lab 5 (71)\r\nPoints Possible,,,,100\r\n\"One, Student\",101,s01,A,97.5\r\n"
    );
}

#[test]
fn only_column_keeps_what_each_site_needs() {
    for (export, column, upload) in [
        (
            "Identifier,Email address,Status,Grade,Last modified (grade)\nParticipant 1,s01@example.edu,Late,,-\n",
            "Grade",
            "Identifier,Email address,Grade,Last modified (grade)\nParticipant 1,s01@example.edu,97.5,-\n",
        ),
        (
            "Username,A Points Grade,B Points Grade,End-of-Line Indicator\n#s01,1,,#\n",
            "B",
            "Username,B Points Grade,End-of-Line Indicator\n#s01,97.5,#\n",
        ),
    ] {
        let dir = graded(export);
        dir.run(&format!("gradebook out export.csv --column {column} --only-column --out filled.csv"));
        assert_eq!(dir.read("filled.csv"), upload);
    }
}

#[test]
fn a_blackboard_column_of_percentages_gets_a_warning() {
    let dir = graded("Username,Lab 5 [Total Pts: 50 Percentage] |1,Lab 6 [Total Pts: 50 Score] |2\ns01,,\n");
    says(&dir.run(FILL), &["warning: the column is shown as Percentage, and points were written"]);
    assert!(!dir.run("gradebook out export.csv --column Lab~6 --out filled.csv").contains("is shown as"));
}

#[test]
fn a_comma_in_a_titles_points_parts_thousands() {
    let dir = graded("Username\tLab 5 [Total Pts: 1,000 Score] |1\ns01\t\n");
    dir.run(FILL);
    assert!(dir.read("filled.csv").ends_with("s01\t975\n"));
}

#[test]
fn a_list_of_sections_is_not_a_decimal_comma() {
    let dir = graded("username,section,rooms,Lab 5\ns01,\"1,2\",\"3,4\",\n");
    dir.run(FILL);
    assert!(dir.read("filled.csv").ends_with(",97.5\n"));
}

#[test]
fn names_in_the_feedback_zip_have_no_control_characters() {
    let dir = site(&[("s01\x1b[31m\x07\n/lingo.py", b""), ("s01\t/lingo.py", b"")], canvas_export([""; 3]));
    dir.run("grade lingo download.zip --out out");
    dir.run(FILL);
    assert_eq!(
        dir.unzip("feedback.zip").into_keys().collect::<Vec<_>>(),
        ["_s01/feedback.txt", "s01/feedback.txt"]
    );
}
