//! A zero is uploaded only when it is certain that nothing was handed in.

use crate::support::*;
use serde_json::json;

#[test]
fn a_notebooks_code_is_graded_and_flagged() {
    let notebook = json!({"nbformat": 4, "cells": [
        {"cell_type": "markdown", "source": ["# My lab"]},
        {"cell_type": "code", "source": "%matplotlib inline"},
        {"cell_type": "code", "source": WHOLE.split_inclusive('\n').collect::<Vec<_>>()},
    ]})
    .to_string();
    let dir = Scratch::new();
    for path in ["s01/Untitled3.ipynb", "s02/lingo.py", "s03.ipynb"] {
        dir.write(&format!("class/{path}"), &notebook);
    }
    dir.write("class/s04/lingo.ipynb", &notebook[..200]);
    let said = dir.run("grade lingo class --out out");
    assert_eq!(dir.grades(&["outcome", "score"]), ["correct 100", "correct 100", "correct 100", "review 0"]);
    says(&said, &["s01  Untitled3.ipynb is a notebook", "s02  lingo.py is a notebook", "cannot be read"]);
}

#[test]
fn a_document_goes_to_review() {
    let document = zip(&[("word/document.xml", b"<w:document/>")]);
    let dir = site(
        &[
            ("onestudent_101_1_lingo.pdf", b"%PDF-1.4"),
            ("twostudent_102_2_lab.docx", &document),
            ("threestudent_103_3_lingo.py", &document),
        ],
        canvas_export([""; 3]),
    );
    says(&dir.grade_and_fill(""), &["may be in lingo.pdf", "may be in lab.docx", "is a Word document"]);
    assert_eq!(dir.grades(&["outcome"]), ["review"; 3]);
    assert_eq!(dir.read("filled.csv"), canvas_export([""; 3]));
}

#[test]
fn a_skipped_file_with_a_students_name_holds_back_their_zero() {
    let dir = site(
        &[("s01.py", WHOLE.as_bytes()), ("s02_lab5.pdf", b"%PDF"), ("handout.pdf", b"%PDF")],
        canvas_export([""; 3]),
    );
    says(&dir.grade_and_fill(""), &["s02_lab5.pdf was skipped, and may be their work"]);
    assert_eq!(dir.read("filled.csv"), canvas_export(["100", "", "0"]));
}

#[test]
fn gradebook_lists_every_zero_with_its_reason() {
    let dir = site(
        &[("onestudent_101_1_lingo.py", b"def main(:\n"), ("twostudent_102_2_lingo.py", part("").as_bytes())],
        canvas_export([""; 3]),
    );
    dir.grade_and_fill("s02,total,0,Copied\n");
    let said = dir.run(FILL);
    let zeros = said.split_once("Zeros\n").unwrap().1;
    let reason = dir.student("onestudent_101")["marks"][0]["reason"].clone();
    says(
        zeros,
        &["onestudent_101", reason.as_str().unwrap(), "nothing was handed in", "by hand: 0 (Copied)"],
    );
    assert_eq!(dir.read("filled.csv"), canvas_export(["0"; 3]));
}

#[test]
fn zeros_wait_until_unmatched_work_is_placed() {
    let dir = site(
        &[("s01/lingo.py", WHOLE.as_bytes()), ("coolcoder/lingo.py", WHOLE.as_bytes())],
        canvas_export([""; 3]),
    );
    says(&dir.grade_and_fill(""), &["waits until it is known whether they handed in", "theirs: coolcoder"]);
    assert_eq!(dir.read("filled.csv"), canvas_export(["100", "", ""]));
    dir.grade_and_fill("coolcoder,id,s02,\n");
    assert_eq!(dir.read("filled.csv"), canvas_export(["100", "100", "0"]));
    dir.grade_and_fill("coolcoder,excused,,Dropped the course\n");
    assert_eq!(dir.read("filled.csv"), canvas_export(["100", "0", "0"]));
}

#[test]
fn they_wait_without_a_roster_too() {
    let dir =
        site(&[("s01/lingo.py", b""), ("coolcoder/lingo.py", part("").as_bytes())], canvas_export([""; 3]));
    dir.run("grade lingo download.zip --out out");
    says(&dir.run(FILL), &["s01  waits until it is known whose work this is: coolcoder"]);
    assert_eq!(dir.read("filled.csv"), canvas_export([""; 3]));
}

#[test]
fn no_zero_goes_where_the_site_shows_work_or_a_mark() {
    let export = canvas_export(["", "Needs Grading", "80"]);
    let dir = site(&[("onestudent_101_1_lingo.py", WHOLE.as_bytes())], &export);
    says(&dir.grade_and_fill(""), &["waits for a newer download", "the gradebook has 80"]);
    assert_eq!(dir.read("filled.csv"), canvas_export(["100", "Needs Grading", "80"]));

    dir.write("export.csv", "username,name,submitted\ns01,Student One,\ns02,Student Two,2027-03-01\n");
    says(&dir.run(GRADE_DOWNLOAD), &["s02  the roster says that they handed in"]);
}
