//! Finding the program in what students really hand in.

use crate::support::*;
use std::{fs, os::unix::fs::symlink, process::Command};

const GRADE: &str = "grade lingo class --out out";

#[test]
fn the_program_is_found_through_every_mishap() {
    let dir = Scratch::new();
    let (work, other) = (part("work"), part("other"));
    let inner = zip(&[("lab/lingo.py", work.as_bytes()), ("__MACOSX/lab/._lingo.py", b"\0\x05")]);
    let cases: [(&str, Files); 12] = [
        (
            "cs21/labs/05/lingo.py",
            &[("cs21/labs/04/lingo.py", other.as_bytes()), ("cs21/labs/05/lingo.py~", b"x")],
        ),
        (
            "lingo.py",
            &[
                (".git/lingo.py", other.as_bytes()),
                ("env/pyvenv.cfg", b""),
                ("env/lib/lingo.py", other.as_bytes()),
            ],
        ),
        ("lingo.py", &[("old/lingo.py", other.as_bytes()), ("lingo (1).py", other.as_bytes())]),
        ("lingo.py", &[("copy/lingo.py", work.as_bytes())]),
        ("Lingo.py", &[("cs21s19.py", b"def getWords(): pass")]),
        ("lingo (1).py", &[("lingo.py", b"")]),
        (
            "lingo-2.py",
            &[("lingo.py", b"\"\"\"\nYour name\nDate\nLab\n\"\"\"\ndef main():\n    pass\n\nmain()\n")],
        ),
        ("lingo.py.txt", &[]),
        ("lingo.py.py", &[("lingo.pdf", b"%PDF")]),
        ("lab5.py", &[("hello.py", b"print(1)")]),
        ("a.zip/b.zip/lab/lingo.py", &[("a.zip", &zip(&[("b.zip", &inner)]))]),
        ("lingo.py", &[("lingo.py", &utf16(&work))]),
    ];
    for (n, (chosen, others)) in cases.iter().enumerate() {
        if !chosen.contains(".zip") {
            dir.write(&format!("class/s{n:02}/{chosen}"), &work);
        }
        others.iter().for_each(|(name, bytes)| dir.write(&format!("class/s{n:02}/{name}"), bytes));
    }
    dir.write("class/s12.py", &work);
    dir.write("class/labels.csv", "a,b");
    dir.write("class/collect.py", "print('a script of the instructor')");
    says(
        &dir.run("grade lingo class --out out --sources"),
        &["skipped 2 stray files: collect.py, labels.csv"],
    );
    for (n, chosen) in cases.iter().map(|case| case.0).chain(["s12.py"]).enumerate() {
        let student = dir.student(&format!("s{n:02}"));
        assert_eq!(student["work"]["file"], chosen);
        assert_eq!(
            (&student["graded"]["source"], &student["marks"][0]["verdict"]),
            (&work.as_str().into(), &"pass".into())
        );
        says(&dir.read(&format!("out/feedback/s{n:02}.txt")), &[chosen]);
    }
    assert_eq!(dir.read("out/sources/s10/lingo.py"), work);
}

#[test]
fn a_library_is_called_edited_only_beside_the_copy_that_the_class_has() {
    let dir = Scratch::new();
    let real = "def getWords():\n    return open('words.txt').read().split()\n";
    for (id, library) in [("s01", real), ("s02", real), ("s03", "def getWords(): return ['lemon']")] {
        dir.write(&format!("class/{id}/lingo.py"), part(id));
        dir.write(&format!("class/{id}/cs21s19.py"), library);
    }
    dir.run("grade lingo class --out out");
    assert!(!dir.read("out/feedback/s01.txt").contains("edited"));
    says(&dir.read("out/feedback/s03.txt"), &["cs21s19.py looks edited"]);
}

#[test]
fn what_cannot_be_graded_has_a_row_and_a_reason() {
    let dir = Scratch::new();
    let deep = (0..4).fold(zip(&[("lingo.py", WHOLE.as_bytes())]), |inner, _| zip(&[("in.zip", &inner)]));
    dir.write("secret.py", WHOLE);
    dir.write("class/big.zip", zip(&[("lingo.py", &vec![b'#'; 8 << 20])]));
    dir.write("class/damaged.zip", b"PK\x03\x04 and no more");
    dir.write(&format!("class/deep/{}lingo.py", "d/".repeat(40)), WHOLE);
    dir.write("class/empty/lingo.py", "\n");
    dir.write("class/escape.zip", zip(&[("../../lingo.py", WHOLE.as_bytes())]));
    dir.write("class/nested.zip", deep);
    dir.write("class/other/cs21/labs/04/loops.py", "print(1)");
    dir.write("class/rar/work.rar", "Rar!");
    dir.write("class/two/a/lingo.py", part("a"));
    dir.write("class/two/b/lingo.py", part("b"));
    ["link", "nothing", "pipe"].iter().for_each(|name| fs::create_dir(dir.path("class").join(name)).unwrap());
    symlink(dir.path("secret.py"), dir.path("class/link/lingo.py")).unwrap();
    assert!(Command::new("mkfifo").arg(dir.path("class/pipe/lingo.py")).status().unwrap().success());
    dir.run(GRADE);
    let expected = [
        ("big", "review", "over the limit of 1 MB"),
        ("damaged", "review", "damaged or not a zip"),
        ("deep", "review", "more than 32 folders deep"),
        ("empty", "missing", "lingo.py is empty"),
        ("escape", "review", "leads outside its archive"),
        ("link", "review", "symbolic link"),
        ("nested", "review", "nested 3 deep"),
        ("nothing", "missing", "no file"),
        ("other", "missing", "only cs21/labs/04/loops.py"),
        ("pipe", "review", "named pipe"),
        ("rar", "review", "not a zip"),
        ("two", "review", "a/lingo.py and b/lingo.py differ"),
    ];
    assert_eq!(
        dir.grades(&["submission", "outcome", "score"]),
        expected.map(|(name, outcome, _)| format!("{name} {outcome} 0"))
    );
    for (name, _, reason) in expected {
        says(&dir.read(&format!("out/feedback/{name}.txt")), &[reason]);
    }
    assert!(!dir.path("lingo.py").exists());

    dir.write("out/overrides.csv", "student,item,value\ntwo,file,b/lingo.py\n");
    dir.run(GRADE);
    assert_eq!(dir.student("two")["graded"]["source"], part("b"));
    dir.run("appeal out two");
}

#[test]
fn a_helper_module_runs_with_the_program() {
    let dir = Scratch::new();
    dir.write("class/s01/lingo.py", "from mine import *\n");
    dir.write("class/s01/mine.py", part("helper"));
    dir.run(GRADE);
    let student = dir.student("s01");
    assert_eq!(
        (&student["work"]["file"], &student["marks"][0]["verdict"]),
        (&"lingo.py".into(), &"pass".into())
    );
}

#[test]
fn a_class_is_found_inside_its_wrappers() {
    let dir = Scratch::new();
    dir.write(
        "a.zip",
        zip(&[("x/handin/s01/lingo.py", b""), ("x/handin/s02/lab/lingo.py", b""), ("x/README", b"")]),
    );
    dir.write("b.zip", zip(&[("s01.py", b""), ("s02.py", b"")]));
    dir.write("c/download.zip", dir.bytes("b.zip"));
    for path in ["a.zip", "b.zip", "c"] {
        dir.run(&format!("grade lingo {path} --out out"));
        assert_eq!(dir.grades(&["submission"]), ["s01", "s02"], "{path}");
    }
    dir.write("d/notes.txt", "");
    says(&dir.exits(2, "grade lingo d --out out"), &["d holds no submissions"]);
    says(&dir.exits(2, "grade lingo e.zip --out out"), &["cannot read e.zip"]);
}

#[test]
fn a_setting_requires_the_handouts_path() {
    let dir = Scratch::new();
    dir.write("strict.toml", "[intake]\nrequire_path = true\n");
    for path in ["s01/cs21/labs/05/lingo.py", "s02/lingo.py", "s03/cs21/labs/05/Lingo.py"] {
        dir.write(&format!("class/{path}"), part(""));
    }
    dir.run("grade lingo class --config strict.toml --out out");
    assert_eq!(dir.grades(&["outcome"]), ["faulty", "missing", "missing"]);
}

#[test]
fn a_name_that_most_of_the_class_lacks_is_said_first() {
    let dir = Scratch::new();
    for name in ["s01", "s02"] {
        dir.write(&format!("class/{name}/lingo.py"), WHOLE.replace("cs21s19", "cs21f27"));
    }
    says(dir.run(GRADE).lines().next().unwrap(), &["2 of 2", "cs21f27", "handout.library"]);
}

#[test]
fn only_the_odd_copy_of_the_library_is_called_edited() {
    let dir = Scratch::new();
    for (name, library) in [("s01", "WORDS = 1\n"), ("s02", "WORDS = 1\r\n"), ("s03", "WORDS = 2\n")] {
        dir.write(&format!("class/{name}/cs21s19.py"), library);
    }
    let said = dir.run(GRADE);
    assert_eq!(said.matches("looks edited").count(), 1);
    says(&said, &["s03  the library cs21s19.py looks edited"]);
}
