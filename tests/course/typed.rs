//! A typed file is read as it was meant, or refused by line.

use crate::support::*;

const GRADE: &str = "grade lingo class --out out";

fn class() -> Scratch {
    let dir = Scratch::new();
    dir.write("class/s01/lingo.py", "");
    dir.write("class/s02/lingo.py", "");
    dir
}

#[test]
fn a_quote_that_a_later_row_seems_to_close_is_refused() {
    let dir = class();
    for last in ["s01,comment,,\"Good, really\"", "s01,comment,,Good\""] {
        dir.write(
            "out/overrides.csv",
            format!("{HEADER}s01,comment,,\"See me\ns02,total,50,Copied work\n{last}\n"),
        );
        says(&dir.exits(2, GRADE), &["overrides.csv line 2: a quotation mark is never closed"]);
    }
    dir.write("out/overrides.csv", format!("{HEADER}s01,comment,,\"Two\nlines, with \"\"quotes\"\"\"\n"));
    dir.run(GRADE);
    says(&dir.read("out/feedback/s01.txt"), &["Two\nlines, with \"quotes\""]);

    dir.write("export.csv", "username,name,Lab 5\ns01,\"One, Student,\ns02,\"Two, Student\",\n");
    says(&dir.exits(2, FILL), &["export.csv line 2: a quotation mark is never closed"]);
}

#[test]
fn a_signed_value_adjusts() {
    let dir = class();
    dir.write("class/s02/lingo.py", WHOLE);
    for (lines, score) in [
        ("s02,total,+5,bonus", "105"),
        ("s02,total,'+5,bonus\ns02,total,-2,No name", "103"),
        ("s02,total,50,\ns02,total,+5,", "55"),
        ("s02,game,-4,", "96"),
        ("s02,game,+4,", "100"),
        ("s02,total,-150,", "0"),
    ] {
        dir.write("out/overrides.csv", format!("{HEADER}{lines}\n"));
        dir.run(GRADE);
        assert_eq!(dir.grades(&["score"])[1], score, "{lines}");
    }
    says(&dir.read("out/feedback/s02.txt"), &["score adjusted by hand: -150"]);
}

#[test]
fn a_number_after_a_whole_value_is_refused_as_ambiguous() {
    let dir = class();
    for header in [HEADER, "student,item,value\n"] {
        dir.write("out/overrides.csv", format!("{header}s01,game,22,5\n"));
        says(&dir.exits(2, GRADE), &["line 2: 22,5 is ambiguous", "write 22.5"]);
    }
    dir.write("out/overrides.csv", format!("{HEADER}s01,game,22,5 turns are miscounted\n"));
    dir.run(GRADE);
    assert_eq!(dir.grades(&["game"])[0], "22");
}

#[test]
fn a_last_surname_of_mean_is_a_student_and_a_footer_is_not() {
    let dir = class();
    for (last, students) in [("Mean,Student,s03,7", 3), ("Mean,,,7.5", 2), ("Total,,2,15", 2)] {
        dir.write(
            "roster.csv",
            format!("Last name,First name,username,Lab 4\nOne,Student,s01,7\nTwo,Student,s02,8\n{last}\n"),
        );
        dir.run("grade lingo class --roster roster.csv --out out");
        assert_eq!(dir.grades(&["submission"]).len(), students, "{last}");
    }
}

#[test]
fn junk_does_not_become_phrases() {
    let dir = Scratch::new();
    let cases = [
        (
            "Spring puzzles\nCategory,Phrase\nSaying,a stitch in time\nSaying,\"well, well\"\n",
            "only its column 2",
        ),
        ("a stitch in time;saying\nwell, well;saying\n", "only its column 1"),
        ("a stitch in time,,\n\"well, well\",,\n,,\n", ""),
        ("a stitch in time\nwell, well\nparty time \u{1f389}\n", "1 with an emoji"),
        ("a stitch in time\nwell, well\n<b>ice cream</b>\n", "1 with HTML in it"),
        ("a stitch in time\nwell, well\ncafe\u{301} au lait\n", "1 with a letter outside a to z"),
    ];
    for (n, (list, note)) in cases.into_iter().enumerate() {
        dir.write("list.txt", list);
        says(&dir.run(&format!("starter wheel lab{n} --phrases list.txt")), &[note]);
        assert_eq!(
            dir.read(&format!("lab{n}/phrases.txt")).trim_end(),
            "a stitch in time\nwell, well",
            "{list}"
        );
    }
    dir.write("list.txt", "Category,Phrase\nSaying,\nThing,\n");
    says(&dir.exits(2, "starter wheel lab --phrases list.txt"), &["list.txt holds no phrase"]);
    dir.write("list.txt", "{\\rtf1\\ansi\n\\f0 a stitch in time\\\n}");
    says(&dir.exits(2, "starter wheel lab --phrases list.txt"), &["list.txt is rich text"]);
}

#[test]
fn a_report_inside_a_students_folder_is_refused() {
    let dir = class();
    for out in ["class/s01", "class/s01/report/new"] {
        says(&dir.exits(2, &format!("grade lingo class --out {out}")), &["within class/s01"]);
    }
    assert_eq!(std::fs::read_dir(dir.path("class/s01")).unwrap().count(), 1);
    dir.write("class/s01/lingo.py", part(""));
    for _ in 0..2 {
        says(&dir.run("grade lingo class --sources --out class/report"), &["2 students"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_differ_only_in_bytes_that_are_not_utf8_are_two_students() {
    use std::{ffi::OsStr, fs, os::unix::ffi::OsStrExt};
    let dir = Scratch::new();
    for name in [b"ren\xe9", b"ren\xe8"] {
        let folder = dir.path("class").join(OsStr::from_bytes(name));
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("lingo.py"), part("")).unwrap();
    }
    dir.run(GRADE);
    assert_eq!(dir.grades(&["submission", "outcome"]), ["ren%E8 faulty", "ren%E9 faulty"]);
}
