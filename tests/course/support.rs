//! A scratch folder to run playgrade in, and the programs that the example students hand in.

use std::{
    collections::BTreeMap,
    fs,
    io::{Cursor, Read, Write},
    path::PathBuf,
    process::Command,
};

/// Earns every point.
pub const WHOLE: &str = include_str!("../../fixtures/lingo/solution/lingo.py");

/// Quick to grade and far from whole; `tag` tells one copy from another.
pub fn part(tag: &str) -> String {
    format!(
        "# {tag}\ndef printIntro():\n    print('Lingo')\n    print('Guess the word.')\n    print('Good luck.')\n"
    )
}

pub struct Desk(tempfile::TempDir);

pub type Row = BTreeMap<String, String>;

impl Desk {
    pub fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// `line` is split at spaces; a `~` in it is a space within an argument.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_playgrade"));
        command.current_dir(&self.0).args(line.split(' ').map(|word| word.replace('~', " ")));
        command
    }

    /// All that it printed, once it has exited with `status`.
    #[track_caller]
    pub fn exits(&self, status: i32, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{line}\n{said}");
        said
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        self.exits(0, line)
    }

    pub fn rows(&self, name: &str) -> Vec<Row> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    /// These columns of `out/grades.csv`, a line for each student.
    pub fn grades(&self, columns: &[&str]) -> Vec<String> {
        let line =
            |row: Row| columns.iter().map(|column| row[*column].as_str()).collect::<Vec<_>>().join(" ");
        self.rows("out/grades.csv").into_iter().map(line).collect()
    }

    pub fn results(&self) -> serde_json::Value {
        serde_json::from_slice(&self.bytes("out/results.json")).unwrap()
    }

    pub fn student(&self, name: &str) -> serde_json::Value {
        let results = self.results();
        let student =
            results["students"].as_array().unwrap().iter().find(|student| student["submission"] == name);
        student.unwrap_or_else(|| panic!("no {name} in {:?}", self.grades(&["submission"]))).clone()
    }

    pub fn unzip(&self, name: &str) -> BTreeMap<String, String> {
        let mut zip = zip::ZipArchive::new(Cursor::new(self.bytes(name))).unwrap();
        let file = |index| {
            let (mut file, mut text) = (zip.by_index(index).unwrap(), String::new());
            file.read_to_string(&mut text).unwrap();
            (file.name().unwrap().into_owned(), text)
        };
        (0..zip::ZipArchive::new(Cursor::new(self.bytes(name))).unwrap().len()).map(file).collect()
    }
}

pub type Files<'a> = &'a [(&'a str, &'a [u8])];

pub fn zip(files: Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[track_caller]
pub fn says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no {phrase:?} in:\n{text}");
    }
}
