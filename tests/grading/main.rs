//! Whole commands that judge programs and games.

mod blame;
mod changed_rules;
mod counts;
mod drawing;
mod feedback;
mod folders;
mod labels;
mod learning;
mod made_up_calls;
mod meanings;
mod misplaced;
mod next_term;
mod scores;
mod screens;
mod small_labs;
mod student;
#[allow(dead_code)]
#[path = "../course/support.rs"]
mod support;
mod transcripts;
mod unfinished;

use std::{io::Write, process::Stdio};
use support::Scratch;

const LINGO: &str = include_str!("../../fixtures/lingo/solution/lingo.py");
const WHEEL: &str = include_str!("../../fixtures/wheel/solution/wheelOfFortune.py");

/// A scratch folder in which the project's own folders can be named as in the README.
fn scratch() -> Scratch {
    let scratch = Scratch::new();
    for folder in ["fixtures", "tests"] {
        std::os::unix::fs::symlink(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR")), scratch.path(folder))
            .unwrap();
    }
    scratch
}

/// `source` with each first text replaced by the second.
#[track_caller]
fn edited(source: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(source.into(), |source, (from, to)| {
        assert!(source.contains(from), "{from}");
        source.replace(from, to)
    })
}

/// Standard output of a command that is typed `input`, and has to succeed.
#[track_caller]
fn typing(command: &mut std::process::Command, input: &str) -> String {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}
