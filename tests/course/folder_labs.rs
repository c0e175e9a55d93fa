//! A class of a lab from a folder, whose functions may have any names.

use crate::support::*;

const SOLUTION: &str = include_str!("sums.py");
const GRADE: &str = "grade lab class --out out";

fn lab() -> Scratch {
    let dir = Scratch::new();
    dir.write("lab/sums.py", SOLUTION);
    dir.write("class/s01/sums.py", SOLUTION);
    dir
}

#[test]
fn a_function_is_neither_a_column_of_grades_nor_a_kind_of_override() {
    let dir = lab();
    dir.write("out/overrides.csv", format!("{HEADER}s01,total,5,\n"));
    says(&dir.exits(2, GRADE), &["line 2", "write total() for the function, or [total]"]);
    dir.write(
        "out/overrides.csv",
        format!("{HEADER}s01,total(),5,\ns01,score(),6,\ns01,[total],70,\ns01,comment,,Well done\n"),
    );
    dir.run(GRADE);
    assert_eq!(dir.grades(&["score", "score()", "total"]), ["70 6 5"]);
    says(&dir.read("out/feedback/s01.txt"), &["comment: Well done"]);
}

#[test]
fn nothing_is_assumed_of_its_handout() {
    let dir = lab();
    says(&dir.run("settings lab"), &["folder = \"\"", "lab_number = 0"]);
    dir.write("form.csv", "Lab,User name,Hours\n7,s01,2\n");
    says(&dir.run(&format!("{GRADE} --questionnaire form.csv")), &["1 answered"]);
    dir.write("form.csv", "Lab,User name,Hours\n7,s01,2\n8,s01,3\n");
    says(&dir.exits(2, GRADE), &["form.csv has rows for several labs"]);
    says(&dir.exits(2, "grade lab class --fixtures class --out other"), &["playgrade transcript 2"]);
}
