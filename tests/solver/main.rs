//! The solver's commands, run as a user runs them.

mod commands;
mod fit_words;
mod hints;
mod lengths;
mod published;
mod reports;
mod searches;

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

const BINARY: &str = env!("CARGO_BIN_EXE_playgrade");

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// An empty folder to run commands in.
struct Desk(tempfile::TempDir);

struct Ran {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    /// With every `step`th built-in word in `words.txt`.
    fn with_words(step: usize) -> Desk {
        let (desk, words) = (Desk::new(), fs::read_to_string(project("words/words.txt")).unwrap());
        desk.write("words.txt", &words.lines().step_by(step).collect::<Vec<_>>().join("\n"));
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command
    }

    fn run(&self, line: &str) -> Ran {
        self.command(line).output().unwrap().into()
    }

    fn typing(&self, line: &str, typed: &str) -> Ran {
        assert_cmd::Command::from_std(self.command(line)).write_stdin(typed).output().unwrap().into()
    }

    /// Checks the exit status, and that `text` is in the results, or for status 2 in the errors.
    #[track_caller]
    fn expect(&self, line: &str, code: i32, text: &str) -> Ran {
        let ran = self.run(line);
        let said = if code == 2 { &ran.err } else { &ran.out };
        assert!(
            ran.code == Some(code) && said.contains(text),
            "{line}: {:?}\n{}{}",
            ran.code,
            ran.out,
            ran.err
        );
        ran
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Ran {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    fn total(&self) -> u32 {
        let total = self.out.lines().find_map(|line| line.strip_prefix("total")?.split(',').next());
        total.unwrap_or_else(|| panic!("no total in {}{}", self.out, self.err)).trim().parse().unwrap()
    }
}
