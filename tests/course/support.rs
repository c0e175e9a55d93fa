//! A scratch folder to run playgrade in, and the programs that the example students hand in.

use assert_cmd::assert::OutputAssertExt;
use std::{
    collections::BTreeMap,
    fs,
    io::{self, Cursor, Write},
    path::PathBuf,
    process::Command,
};
use tempfile::TempDir;

pub const HEADER: &str = "student,item,value,reason\n";

/// Earns every point.
pub const WHOLE: &str = include_str!("../../fixtures/lingo/solution/lingo.py");

/// Quick to grade and far from whole; `tag` tells one copy from another.
pub fn part(tag: &str) -> String {
    format!(
        "# {tag}\ndef printIntro():\n    print('Lingo')\n    print('Guess the word.')\n    print('Good luck.')\n"
    )
}

pub struct Scratch(TempDir);

pub type Row = BTreeMap<String, String>;

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// `line` is split at spaces; a `~` in it is a space within an argument.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(assert_cmd::cargo_bin!("playgrade"));
        command.current_dir(&self.0).args(line.split(' ').map(|word| word.replace('~', " ")));
        // Labs that the tests learn stay out of the user's own cache.
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command
    }

    /// All that it printed, once it has exited with `status`.
    #[track_caller]
    pub fn exits(&self, status: i32, line: &str) -> String {
        let ended = self.command(line).assert().code(status);
        let output = ended.get_output();
        String::from_utf8([&output.stdout[..], &output.stderr].concat()).unwrap()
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
        let mut files = BTreeMap::new();
        for index in 0..zip.len() {
            let file = zip.by_index(index).unwrap();
            files.insert(file.name().unwrap().into_owned(), io::read_to_string(file).unwrap());
        }
        files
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

const LATE_RULE: &str = "[late]\npercent_per_day = 10\ndue = \"2027-03-02 23:59\"\ntime_zone = \"UTC\"\n";

/// A site's download and gradebook export, and a late rule.
pub fn site(download: Files, export: impl AsRef<[u8]>) -> Scratch {
    let dir = Scratch::new();
    dir.write("download.zip", zip(download));
    dir.write("export.csv", export);
    dir.write("late.toml", LATE_RULE);
    dir
}

pub const GRADE_DOWNLOAD: &str = "grade lingo download.zip --roster export.csv --config late.toml --out out";
pub const FILL: &str = "gradebook out export.csv --column lab~5 --out filled.csv --feedback feedback.zip";

/// A Canvas export of `s01`, `s02` and `s03`, with these cells in its one column.
pub fn canvas_export([one, two, three]: [&str; 3]) -> String {
    format!(
        "Student,ID,SIS Login ID,Lab 5 (71)\nPoints Possible,,,100\n\
         \"One, Student\",101,s01,{one}\n\"Two, Student\",102,s02,{two}\n\"Three, Student\",103,s03,{three}\n"
    )
}

impl Scratch {
    /// Grades a site's download with these overrides and fills its export. Gives all that was printed.
    #[track_caller]
    pub fn grade_and_fill(&self, overrides: &str) -> String {
        self.write("out/overrides.csv", format!("{HEADER}{overrides}"));
        self.run(GRADE_DOWNLOAD) + &self.run(FILL)
    }
}
