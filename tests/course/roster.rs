//! Who is in the class, and what they said in the questionnaire.

use crate::support::*;

#[test]
fn missing_students_partners_strangers_and_sections() {
    let dir = Scratch::new();
    for name in ["s01", "s04+s05", "stranger"] {
        dir.write(&format!("class/{name}/lingo.py"), part(name));
    }
    let roster = "Username,Name,Section,Partner\ns01,Student One,A,\ns02,Student Two,B,s01\ns03,Student Three,A,\n\
                  s04,Student Four,B,\ns05,Student Five,B,\n";
    let saved_otherwise = utf16(&format!(
        "Spring roster\r\n\r\n{}\r\n;;;\r\n",
        roster.replace(',', ";").replace("Username", "USER NAME")
    ));
    for roster in [roster.as_bytes(), &saved_otherwise] {
        dir.write("roster.csv", roster);
        says(
            &dir.run("grade lingo class --roster roster.csv --out out"),
            &["stranger  is not on the roster"],
        );
        assert_eq!(
            dir.grades(&["submission", "outcome"]),
            ["s01 faulty", "s02 faulty", "s03 review", "s04 faulty", "s05 faulty", "stranger faulty"]
        );
    }
    says(
        &dir.run("grade lingo class --roster roster.csv --section b --out out"),
        &["in no section: stranger"],
    );
    assert_eq!(dir.grades(&["submission", "outcome"]), ["s02 faulty", "s04 faulty", "s05 faulty"]);
    says(&dir.exits(2, "grade lingo class --roster roster.csv --section C --out out"), &["it has A, B"]);
    dir.write("roster.csv", "s01\ns02\n");
    says(&dir.exits(2, "grade lingo class --roster roster.csv --out out"), &["roster.csv has no header row"]);
}

#[test]
fn questionnaires_come_from_files_and_from_a_form() {
    let dir = Scratch::new();
    let blank = "Please answer each one below.\n\nTime spent, in hours:\n\nDifficulty (1-5):\n\nYour biggest challenge:\n";
    dir.write("blank.txt", blank);
    dir.write(
        "class/s01/QUESTIONS-05.txt",
        blank.replace("hours:", "hours: 4.5").replace("5):\n", "5):\n3") + "Lists",
    );
    dir.write("class/s02/QUESTIONS-05.txt", blank);
    dir.write("class/s03/notes.txt", "");
    dir.write(
        "form.csv",
        "Timestamp,Which lab is this?,Your user name,Hours spent on the lab,How difficult was the lab?,Biggest challenge\n\
         1,Lab 05,s03,9,1,First try\n2,Lab 05,S03@example.edu,6,4,\"Loops, mostly\"\n3,Lab 06,s03,1,1,Next lab\n4,Lab 05,s09,1,1,\n",
    );
    let said = dir.run("grade lingo class --questionnaire blank.txt --questionnaire form.csv --out out");
    says(&said, &["2 answered the questionnaire", "match no one student: s09"]);
    let answers = |name| dir.student(name)["questionnaire"].to_string();
    assert_eq!(answers("s01"), r#"{"answered":true,"hours":4.5,"difficulty":3.0,"challenge":"Lists"}"#);
    assert_eq!(answers("s02"), r#"{"answered":false,"hours":null,"difficulty":null,"challenge":""}"#);
    assert_eq!(
        answers("s03"),
        r#"{"answered":true,"hours":6.0,"difficulty":4.0,"challenge":"Loops, mostly"}"#
    );
}
