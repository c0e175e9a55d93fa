//! Each course site, from its download to its filled gradebook and feedback zip.

use crate::support::*;

const LATE_RULE: &str = "[late]\npercent_per_day = 10\ndue = \"2027-03-02 23:59\"\ntime_zone = \"UTC\"\n";

fn desk(download: Files, export: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::new();
    desk.write("download.zip", zip(download));
    desk.write("export.csv", export);
    desk.write("late.toml", LATE_RULE);
    desk
}

const GRADE: &str = "grade lingo download.zip --roster export.csv --config late.toml --out out";
const FILL: &str = "gradebook out export.csv --column lab~5 --out filled.csv --feedback feedback.zip";

#[test]
fn canvas() {
    let export = |one, two, three| {
        format!(
            "Student,ID,SIS User ID,SIS Login ID,Section,Lab 4 (70),Lab 5 (71),Current Score\r\n\
             ,,,,,,Manual Posting,\r\n    Points Possible,,,,,10.00,20.00,(read only)\r\n\
             \"One, Student\",101,9001,s01,Lab A,9.50,{one},95\r\n\"Two, Student\",102,9002,s02,Lab A,EX,{two},\r\n\
             \"Three, Student\",103,9003,s03,Lab B,7.00,{three},70\r\n\"Four, Student\",104,9004,s04,Lab B,,EX,\r\n\
             \"Five, Student\",105,9005,s05,Lab B,,,\r\n\"Student, Test\",999,,f00d,Lab A and Lab B,,,\r\n"
        )
    };
    let two_files = zip(&[("a/lingo.py", part("a").as_bytes()), ("b/lingo.py", part("b").as_bytes())]);
    let desk = desk(
        &[
            ("onestudent_101_5001_lingo.py", part("first try").as_bytes()),
            ("onestudent_101_5009_lingo-1.py", WHOLE.as_bytes()),
            ("onestudent_101_5010_my_notes.txt", b"notes"),
            ("twostudent_LATE_102_5002_lab_5.zip", &zip(&[("lab/Lingo.py", WHOLE.as_bytes())])),
            ("fivestudent_105_5005_work.zip", &two_files),
        ],
        export("", "", ""),
    );
    says(&desk.run(GRADE), &["a Canvas download"]);
    assert_eq!(
        desk.grades(&["submission", "outcome", "score"]),
        [
            "fivestudent_105 review 0",
            "onestudent_101 correct 100",
            "s03 missing 0",
            "s04 missing 0",
            "twostudent_102 correct 90"
        ]
    );
    says(&desk.run(FILL), &["fivestudent_105  review", "excused in the gradebook", "3 marks"]);
    assert_eq!(desk.read("filled.csv"), export("20", "18", "0"));
    let feedback = desk.unzip("feedback.zip");
    assert!(feedback.keys().eq(["onestudent_101_5009_lingo-1.py", "twostudent_LATE_102_5002_lab_5.zip.txt"]));
    says(&feedback["twostudent_LATE_102_5002_lab_5.zip.txt"], &["90/100", "1 day late: -10"]);

    let unknown = desk.exits(2, "gradebook out export.csv --column Lab~6 --out other.csv");
    says(&unknown, &["no column \"Lab 6\"", "Lab 4 (70)", "Lab 5 (71)"]);
    assert!(!unknown.contains("Current Score") && !desk.path("other.csv").exists());
    says(&desk.exits(2, "gradebook out export.csv --column Lab~5 --out export.csv"), &["is an input"]);
}

#[test]
fn moodle() {
    let export = |one: [&str; 2], two: [&str; 2]| {
        format!(
            "\u{feff}Identifier;\"Full name\";Status;Grade;\"Maximum Grade\";\"Last modified (submission)\";\"Feedback comments\"\n\
             \"Participant 11\";\"Élève Twin\";Submitted;{};5,00;\"Tuesday, 2 March 2027, 9:14 PM\";{}\n\
             \"Participant 12\";\"Élève Twin\";Submitted;{};5,00;\"Friday, 5 March 2027, 1:00 AM\";{}\n",
            one[0], one[1], two[0], two[1]
        )
    };
    let desk = desk(
        &[
            ("Élève Twin_11_assignsubmission_file/lingo.py", WHOLE.as_bytes()),
            ("Élève Twin_12_assignsubmission_file_lingo (1).py", WHOLE.as_bytes()),
        ],
        export(["", "Well done."], ["", ""]),
    );
    desk.run(GRADE);
    desk.run("gradebook out export.csv --out filled.csv --feedback feedback.zip");
    let filled =
        export(["5", "Well done. Lab feedback: 100/100"], ["3,5", "Lab feedback: 70/100. 3 days late: -30"]);
    assert_eq!(desk.read("filled.csv"), filled);
    assert!(desk.unzip("feedback.zip").contains_key("Élève Twin_11_assignsubmission_file/feedback.txt"));
    desk.run("gradebook out filled.csv --column Grade --out again.csv");
    assert_eq!(desk.read("again.csv"), filled);
}

#[test]
fn blackboard() {
    let export = |one, two| {
        utf16(&format!(
            "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Lab 5 [Total Pts: 50 Score] |4711\"\r\n\
             \"One\"\t\"Élève\"\t\"s_01\"\t\"{one}\"\r\n\"Two\"\t\"Student\"\t\"s02\"\t\"{two}\"\r\n"
        ))
    };
    let desk = desk(
        &[
            ("Lab_5_s_01_attempt_2027-03-01-10-00-00_lingo.py", part("first try").as_bytes()),
            ("Lab_5_s_01_attempt_2027-03-02-23-59-30_lingo.py.txt", WHOLE.as_bytes()),
            ("Lab_5_s_01_attempt_2027-03-02-23-59-30.txt", "Name: Élève One (s_01)\n".as_bytes()),
            ("Lab_5_s02_attempt_2027-03-03-00-05-00_lingo.py", WHOLE.as_bytes()),
            ("Lab_5_s02_attempt_2027-03-09-08-00-00_QUESTIONS-05.txt", b"How many hours? 3\n"),
        ],
        export("Needs Grading", ""),
    );
    says(&desk.run(GRADE), &["s02  the latest attempt has no program"]);
    assert_eq!(desk.student("s02")["questionnaire"]["hours"], 3.0);
    desk.run(FILL);
    assert_eq!(desk.bytes("filled.csv"), export("50", "45"));
}

#[test]
fn brightspace() {
    let export = |one, twin| {
        format!(
            "OrgDefinedId,Username,Last Name,First Name,Lab 5 Points Grade <Numeric MaxPoints:10 Weight:5>,End-of-Line Indicator\n\
             #9001,#s01,One,Student,{one},#\n#9002,#s02,Twin,Student,{twin},#\n#9003,#s03,Twin,Student,,#\n"
        )
    };
    let desk = desk(
        &[
            ("501-77 - Student One - Mar 2, 2027 914 AM/lingo.py", part("first try").as_bytes()),
            ("501-77 - Student One - Mar 2, 2027 1201 PM/lingo.py", WHOLE.as_bytes()),
            ("502-77 - Student Twin - Mar 2, 2027 914 PM/lingo.py", WHOLE.as_bytes()),
            ("index.html", b"<html>"),
        ],
        export("", ""),
    );
    says(&desk.run(GRADE), &["may be Student Twin (s02) or Student Twin (s03)", "index.html"]);
    says(&desk.run(FILL), &["Student Twin_502"]);
    assert_eq!(desk.read("filled.csv"), export("10", ""));

    desk.write("out/overrides.csv", "student,item,value,reason\nStudent Twin_502,id,s02,\ns03,excused,,\n");
    desk.run(GRADE);
    desk.run(FILL);
    assert_eq!(desk.read("filled.csv"), export("10", "10"));
}

#[test]
fn gradescope_export() {
    let metadata = "---\nsubmission_1:\n  :submitters:\n  - :name: Student One\n    :sid: '09001'\n    :email: s01@example.edu\n  \
        - :name: Student Two\n    :sid: \n    :email: s02@example.edu\n  :created_at: &1 2027-03-02 20:00:00.000000000 -08:00\n  \
        :results:\n    output: |\n      submission_9:\n...\n  :history:\n  - :created_at: *1\n...\n\
        submission_2:\n  :submitters:\n  - :name: Student Three\n    :sid: '9003'\n  :created_at: 2027-03-01 10:00:00 Z\n";
    let export = |mark, none| {
        format!(
            "Student,ID,SIS User ID,SIS Login ID,Lab 5 (71)\nPoints Possible,,,,100\n\
             \"One, Student\",1,9001,s01,{mark}\n\"Two, Student\",2,9002,s02,{mark}\n\"Three, Student\",3,9003,s03,{none}\n"
        )
    };
    let desk = desk(
        &[
            ("assignment_7_export/submission_metadata.yml", metadata.as_bytes()),
            ("assignment_7_export/submission_1/lingo.py", WHOLE.as_bytes()),
            ("assignment_7_export/submission_2/lingo.pdf", b"%PDF-1.4"),
        ],
        export("", ""),
    );
    desk.run("grade lingo download.zip --config late.toml --out out");
    desk.run(FILL);
    assert_eq!(desk.read("filled.csv"), export("90", "0"));
    says(
        &desk.unzip("feedback.zip")["submission_1/feedback.txt"],
        &["Student One_09001 and Student Two_s02"],
    );
}
