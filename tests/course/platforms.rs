//! Each course site, from its download to its filled gradebook and feedback zip.

use crate::support::*;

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
    let dir = site(
        &[
            ("onestudent_101_5001_lingo.py", part("first try").as_bytes()),
            ("onestudent_101_5009_lingo-1.py", WHOLE.as_bytes()),
            ("onestudent_101_5010_my_notes.txt", b"notes"),
            ("twostudent_LATE_102_5002_lab_5.zip", &zip(&[("lab/Lingo.py", WHOLE.as_bytes())])),
            ("fivestudent_105_5005_work.zip", &two_files),
        ],
        export("", "", ""),
    );
    says(&dir.run(GRADE_DOWNLOAD), &["a Canvas download"]);
    assert_eq!(
        dir.grades(&["submission", "outcome", "score"]),
        [
            "fivestudent_105 review 0",
            "onestudent_101 correct 100",
            "s03 missing 0",
            "s04 missing 0",
            "twostudent_102 correct 90"
        ]
    );
    says(
        &dir.run(FILL),
        &[
            "fivestudent_105  waits for you to look at what they handed in",
            "excused in the gradebook",
            "3 marks",
        ],
    );
    assert_eq!(dir.read("filled.csv"), export("20", "18", "0"));
    let feedback = dir.unzip("feedback.zip");
    assert!(feedback.keys().eq(["onestudent_101_5009_lingo-1.py", "twostudent_LATE_102_5002_lab_5.zip.txt"]));
    says(&feedback["twostudent_LATE_102_5002_lab_5.zip.txt"], &["90/100", "1 day late: -10"]);

    let unknown = dir.exits(2, "gradebook out export.csv --column Lab~6 --out other.csv");
    says(&unknown, &["no column \"Lab 6\"", "Lab 4 (70)", "Lab 5 (71)"]);
    assert!(!unknown.contains("Current Score") && !dir.path("other.csv").exists());
    says(&dir.exits(2, "gradebook out export.csv --column Lab~5 --out export.csv"), &["is an input"]);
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
    let dir = site(
        &[
            ("Élève Twin_11_assignsubmission_file/lingo.py", WHOLE.as_bytes()),
            ("Élève Twin_12_assignsubmission_file_lingo (1).py", WHOLE.as_bytes()),
        ],
        export(["", "Well done."], ["", ""]),
    );
    dir.run(GRADE_DOWNLOAD);
    dir.run("gradebook out export.csv --out filled.csv --feedback feedback.zip");
    let filled =
        export(["5", "Well done. Lab feedback: 100/100"], ["3,5", "Lab feedback: 70/100. 3 days late: -30"]);
    assert_eq!(dir.read("filled.csv"), filled);
    assert!(dir.unzip("feedback.zip").contains_key("Élève Twin_11_assignsubmission_file/feedback.txt"));
    dir.run("gradebook out filled.csv --column Grade --out again.csv");
    assert_eq!(dir.read("again.csv"), filled);
}

#[test]
fn blackboard() {
    let export = |one, two| {
        utf16(&format!(
            "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Lab 5 [Total Pts: 50 Score] |4711\"\r\n\
             \"One\"\t\"Élève\"\t\"s_01\"\t\"{one}\"\r\n\"Two\"\t\"Student\"\t\"s02\"\t\"{two}\"\r\n"
        ))
    };
    let dir = site(
        &[
            ("Lab_5_s_01_attempt_2027-03-01-10-00-00_lingo.py", part("first try").as_bytes()),
            ("Lab_5_s_01_attempt_2027-03-02-23-59-30_lingo.py.txt", WHOLE.as_bytes()),
            ("Lab_5_s_01_attempt_2027-03-02-23-59-30.txt", "Name: Élève One (s_01)\n".as_bytes()),
            ("Lab_5_s02_attempt_2027-03-03-00-05-00_lingo.py", WHOLE.as_bytes()),
            ("Lab_5_s02_attempt_2027-03-09-08-00-00_QUESTIONS-05.txt", b"How many hours? 3\n"),
        ],
        export("Needs Grading", ""),
    );
    says(&dir.run(GRADE_DOWNLOAD), &["s02  the latest attempt has no program"]);
    assert_eq!(dir.student("s02")["questionnaire"]["hours"], 3.0);
    dir.run(FILL);
    assert_eq!(dir.bytes("filled.csv"), export("50", "45"));
}

#[test]
fn brightspace() {
    let export = |one, twin| {
        format!(
            "OrgDefinedId,Username,Last Name,First Name,Lab 5 Points Grade <Numeric MaxPoints:10 Weight:5>,End-of-Line Indicator\n\
             #9001,#s01,One,Student,{one},#\n#9002,#s02,Twin,Student,{twin},#\n#9003,#s03,Twin,Student,,#\n"
        )
    };
    let dir = site(
        &[
            ("501-77 - Student One - Mar 2, 2027 914 AM/lingo.py", part("first try").as_bytes()),
            ("501-77 - Student One - Mar 2, 2027 1201 PM/lingo.py", WHOLE.as_bytes()),
            ("502-77 - Student Twin - Mar 2, 2027 914 PM/lingo.py", WHOLE.as_bytes()),
            ("index.html", b"<html>"),
        ],
        export("", ""),
    );
    says(&dir.run(GRADE_DOWNLOAD), &["may be Student Twin (s02) or Student Twin (s03)", "index.html"]);
    says(&dir.run(FILL), &["Student Twin_502"]);
    assert_eq!(dir.read("filled.csv"), export("10", ""));

    dir.write("out/overrides.csv", "student,item,value,reason\nStudent Twin_502,id,s02,\ns03,excused,,\n");
    dir.run(GRADE_DOWNLOAD);
    dir.run(FILL);
    assert_eq!(dir.read("filled.csv"), export("10", "10"));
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
    let dir = site(
        &[
            ("assignment_7_export/submission_metadata.yml", metadata.as_bytes()),
            ("assignment_7_export/submission_1/lingo.py", WHOLE.as_bytes()),
            ("assignment_7_export/submission_2/lingo.pdf", b"%PDF-1.4"),
        ],
        export("", ""),
    );
    dir.run("grade lingo download.zip --config late.toml --out out");
    dir.run(FILL);
    assert_eq!(dir.read("filled.csv"), export("90", ""));
    says(&dir.unzip("feedback.zip")["submission_1/feedback.txt"], &["Student One and Student Two"]);
}

#[test]
fn brightspace_with_a_24_hour_clock() {
    let dir = site(
        &[
            ("164394-184047 - Student One - 10 November, 2026 1305/lingo.py", WHOLE.as_bytes()),
            ("164395-184047 - Student Two - 3 March, 2027 905/lingo.py", WHOLE.as_bytes()),
        ],
        canvas_export([""; 3]),
    );
    says(&dir.grade_and_fill(""), &["a Brightspace download"]);
    assert_eq!(dir.student("Student One_164394")["work"]["handed_in"], "2026-11-10T13:05:00");
    assert_eq!(dir.read("filled.csv"), canvas_export(["100", "90", "0"]));
}

#[test]
fn a_canvas_export_with_split_names() {
    let export = |mark| {
        format!(
            "LastName,FirstName,ID,Section,Lab 5 (71)\n    Points Possible,,,,20\nOne,Student,101,A,{mark}\nStudent,Test,999,A,\n"
        )
    };
    let dir = site(&[("onestudent_101_1_lingo.py", WHOLE.as_bytes())], export(""));
    dir.grade_and_fill("");
    assert_eq!(dir.grades(&["submission"]), ["onestudent_101"]);
    assert_eq!(dir.read("filled.csv"), export("20"));
    assert!(dir.read("out/feedback/onestudent_101.txt").starts_with("Lingo: Student One\n"));
}

#[test]
fn anonymous_canvas_work_is_graded_under_its_id() {
    let dir = site(
        &[
            ("anon_Ab3xZ_9001_lingo.py", WHOLE.as_bytes()),
            ("LATE_anon_9kQ2p_9002_lingo-1.py", WHOLE.as_bytes()),
        ],
        canvas_export([""; 3]),
    );
    dir.run("grade lingo download.zip --config late.toml --out out");
    assert_eq!(dir.grades(&["submission", "score"]), ["anon_9kQ2p 90", "anon_Ab3xZ 100"]);
    dir.grade_and_fill("Ab3xZ,id,s02,\n");
    assert_eq!(dir.read("filled.csv"), canvas_export(["", "100", ""]));
}

#[test]
fn canvas_keeps_the_questionnaires_number() {
    let dir = site(
        &[
            ("onestudent_101_1_lingo.py", b""),
            ("onestudent_101_2_QUESTIONS-05.txt", b"How many hours? 3\n"),
            ("twostudent_102_3_QUESTIONS-05-1.txt", b"How many hours? 4\n"),
        ],
        canvas_export([""; 3]),
    );
    dir.run(GRADE_DOWNLOAD);
    assert_eq!(dir.student("onestudent_101")["questionnaire"]["hours"], 3.0);
    assert_eq!(dir.student("twostudent_102")["questionnaire"]["hours"], 4.0);
}
