//! `trace`, run as its users run it.
//!
//! Each `trace/NAME.py` must give `trace/NAME.txt`, with the arguments in its `# Arguments:` comment.
//! `UPDATE=1 cargo test --test trace` rewrites the expected files and the manual's picture.

use serde_json::{Value, json};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn trace(program: &Path, arguments: &str, typed: &[u8]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_playgrade"));
    command.arg("trace").arg(program).args(arguments.split_whitespace());
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(typed).unwrap();
    child.wait_with_output().unwrap()
}

/// The drawing, or else the error without any warning before it.
fn said(output: Output) -> String {
    let errors = String::from_utf8(output.stderr).unwrap();
    if output.status.success() {
        return String::from_utf8(output.stdout).unwrap();
    }
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{errors}");
    errors[errors.find("error:").unwrap()..].into()
}

fn expect(path: PathBuf, actual: &str) {
    if env::var_os("UPDATE").is_some() {
        fs::write(&path, actual).unwrap();
    }
    assert!(fs::read_to_string(&path).unwrap() == actual, "{} differs from:\n{actual}", path.display());
}

fn diagram(source: impl AsRef<[u8]>, arguments: &str, typed: &[u8]) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("p.py");
    fs::write(&program, source).unwrap();
    let said = said(trace(&program, &format!("--format json {arguments}"), typed));
    serde_json::from_str(&said).expect(&said)
}

#[test]
fn each_program_gives_its_drawing_or_message() {
    let files = fs::read_dir(root().join("tests/trace")).unwrap().map(|entry| entry.unwrap().path());
    let programs: Vec<PathBuf> = files.filter(|path| path.extension().is_some_and(|e| e == "py")).collect();
    assert!(programs.len() > 10);
    for program in programs {
        let source = fs::read_to_string(&program).unwrap();
        let arguments = source.split_once("# Arguments:").map_or("", |(_, arguments)| arguments);
        expect(program.with_extension("txt"), &said(trace(&program, arguments, b"")));
    }
}

#[test]
fn the_handouts_example_shares_two_lists_in_every_format() {
    let draw = |format: &str| said(trace(&root().join("tests/trace/cloud.py"), format, b"cloud\n"));
    expect(root().join("docs/images/stack.svg"), &draw("--format svg"));
    let json = draw("--format json");
    expect(root().join("tests/trace/cloud.json"), &json);

    let json: Value = serde_json::from_str(&json).unwrap();
    let frames = json["frames"].as_array().unwrap();
    assert_eq!(Vec::from_iter(frames.iter().map(|f| &f["function"])), ["main", "printStatus", "exactMatch"]);
    for (name, letters) in [("statusList", "clOUd"), ("secretList", "gh..l")] {
        let id = frames[1]["variables"][name].as_str().unwrap();
        assert_eq!(frames[2]["variables"][name], id);
        let items: Vec<String> = letters.chars().map(|letter| format!("'{letter}'")).collect();
        assert_eq!(json["heap"][id]["items"], json!(items));
    }
}

#[test]
fn a_stop_falls_where_it_is_written() {
    // Each program, its arguments, and what it has printed by its stop.
    let cases = [
        ("for c in 'ab':\n  print(c)\n  # STOP\nprint('c')", "", "a"),
        ("for c in 'ab':\n  print(c)\n  # STOP\nprint('c')", "--time 2", "ab"),
        ("for c in 'ab':\n  print(c)\n# Draw the stack here\nprint('c')", "", "ab"),
        ("print('a')\n# STOP\nfor c in 'bc':\n  print(c)", "", "a"),
        ("def f():\n  print('a')\n# STOP\n  print('b')\nf()", "", "a"),
        ("def f():\n  if 1: print('a')\n  elif 0: pass\n  # STOP\nf()\nprint('b')", "", "a"),
        ("if 1:\n  print('a'); print('b')\n  # STOP\nprint('c')", "", "ab"),
        ("def f():  # STOP\n  print('b')\nprint('a')\nf()", "", "a"),
        ("print('a')\nprint(\n  # STOP\n  'b')", "", "a"),
        ("print('a')\nif 0:\n  pass  # STOP\nprint('b')  # STOP", "", "a"),
        ("# STOP\n'doc'\nfrom __future__ import annotations\nprint('a')", "", ""),
        ("try:\n  print('a')\n  # STOP\nexcept:\n  print('b')\nfinally:\n  print('c')", "", "a"),
        ("for c in 'ab':\n  print(c)\nprint('c')", "--line 1", ""),
        ("for c in 'ab':\n  print(c)\n  continue", "--line 1 --time 3", "ab"),
        ("s = ''\nwhile len(s) < 3:\n  s += 'a'; print('a')", "--line 2 --time 3", "aa"),
        ("for c in 'ab':\n  print(*[\n x for x in c * 2], sep='')", "--line 3 --time 2", "aa"),
        ("for c in 'ab':\n  if c == 'a': print(c)\n  else:\n    print(c)", "--line 3", "a"),
        ("for c in 'ab':\n  if c == 'a': print(c)\n  elif c: print(c)", "--line 3", "a"),
        ("print('a')\n\nprint('b')", "--line 2", "a"),
        ("for n in range(3_000_000):\n  n += 1\nprint('a')\n# STOP", "", "a"),
    ];
    for (source, arguments, printed) in cases {
        let output = diagram(source, arguments, b"")["output"].as_str().unwrap().replace('\n', "");
        assert_eq!(output, printed, "{source}");
    }
}

#[test]
fn files_and_input_may_be_saved_by_any_editor() {
    let sources: [&[u8]; 3] = [
        "\u{feff}print(input(), 'é')\r\n# STOP\r\nprint()".as_bytes(),
        b"# coding: latin-1\nprint(input(), '\xe9')\n# STOP \xe9",
        "print(input(), 'é')\r# STOP\rprint()\r".as_bytes(),
    ];
    for source in sources {
        assert_eq!(diagram(source, "", b"\xff\xfea\0\r\0\n\0")["output"], "a\na é\n");
    }
}

#[test]
fn the_seed_decides_chance() {
    let run = |seed| diagram("import random\nx = random.random()\n# STOP", seed, b"");
    assert_eq!(run("--seed 1"), run("--seed 1"));
    assert_ne!(run("--seed 1"), run("--seed 2"));
}

#[test]
fn the_labs_libraries_are_supplied_as_the_course_sets_them() {
    let both = "from cs21s19 import *\nfrom utilsWheelOfFortune import *\n\
                print(len(getWords()) > 1000, len(choose_phrase()) > 2, spin_wheel() != 0)\n# STOP";
    assert_eq!(diagram(both, "", b"")["output"], "True True True\n");

    let folder = tempfile::tempdir().unwrap();
    let [settings, phrases] = ["wheel.toml", "phrases.txt"].map(|name| folder.path().join(name));
    fs::write(&settings, "lab = 'wheel'\n[handout]\nlibrary = 'helpers'").unwrap();
    fs::write(&phrases, "Go!").unwrap();
    let arguments = format!("--config {} --phrases {}", settings.display(), phrases.display());
    let renamed = "import cs21s19, helpers\nprint(helpers.choose_phrase())\n# STOP";
    assert_eq!(diagram(renamed, &arguments, b"")["output"], "['g', 'o', '!']\n");
}
