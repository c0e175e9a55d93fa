//! The class report's pages, from `grade` on a small class with markup in its names, code and answers.

use serde_json::{Value, json};
use std::process::Command;
use std::{fs, os::unix::fs::MetadataExt};
use tempfile::TempDir;

const REBINDS: &str = include_str!("html/rebinds.py");
const HOSTILE: &str = "<img src=x>&'#?%";

fn graded() -> TempDir {
    let desk = tempfile::tempdir().unwrap();
    let overrides = "student,item,value,reason\ns01,game,27,Fine <img src=x>\ns02,total,9,\ns05,excused,,\n";
    let form = "Username,Lab number,How many hours did it take?,How difficult was it?,What was most challenging?\n\
                s01,5,3,2,<img src=x> lists\ns02,5,6,5,\n";
    let files = [
        ("class/s01/lingo.py", REBINDS),
        ("class/s02/lingo.py", REBINDS),
        (
            &format!("class/{HOSTILE}/lingo.py"),
            &format!("x = 1\nprint 'broken' # \u{202e}{}\n", "w".repeat(500)),
        ),
        ("class/s04/first.py", REBINDS),
        ("class/s04/second.py", &format!("{REBINDS}\n# Another try.\n")),
        ("class/s05/notes.txt", "No program."),
        ("overrides.csv", overrides),
        ("form.csv", form),
    ];
    for (name, text) in files {
        fs::create_dir_all(desk.path().join(name).parent().unwrap()).unwrap();
        fs::write(desk.path().join(name), text).unwrap();
    }
    let line = "grade lingo class --out out --overrides overrides.csv --questionnaire form.csv";
    let mut command = Command::new(env!("CARGO_BIN_EXE_playgrade"));
    let output = command.current_dir(&desk).args(line.split(' ')).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    desk
}

/// The words of the section with this id, without its markup.
fn section(page: &str, id: &str) -> String {
    let (_, rest) = page.split_once(&format!("id=\"{id}\"")).unwrap_or_else(|| panic!("no #{id}"));
    let pieces =
        rest[..rest.find("</section>").unwrap()].split('<').filter_map(|piece| piece.split_once('>'));
    pieces.flat_map(|(_, text)| text.split_whitespace()).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

#[test]
fn the_pages_say_what_was_found_and_students_text_stays_text() {
    let desk = graded();
    let read = |name: &str| fs::read_to_string(desk.path().join("out").join(name)).unwrap();
    let index = read("index.html");
    holds(&section(&index, "review"), &["2 students", "s04", "every item fails"]);
    holds(&section(&index, "rates"), &["printIntro 67% 2/3", "exactMatch 0% 0/3"]);
    holds(&section(&index, "faults"), &["2 exactMatch", "s01 s02", "Stack Heap"]);
    holds(&section(&index, "questionnaires"), &["median 4.5, from 2 answers", "median 3.5", "lists"]);

    let page = read("students/s01.html");
    holds(&section(&page, "marks"), &["printIntro pass 5 / 5", "27 / 30 marked by hand"]);
    holds(&section(&page, "notes"), &["game marked by hand: 27 (Fine "]);
    holds(&page, &["<svg", "<li id=\"line-15\" class=\"fail\">", "href=\"#line-15\""]);
    for other in ["s02", "s04", "s05", "<script"] {
        assert!(!page.contains(other), "{other}");
    }

    let students = fs::read_dir(desk.path().join("out/students")).unwrap();
    let pages: Vec<String> =
        students.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap()).collect();
    assert_eq!(pages.len(), 5);
    for page in pages.iter().chain([&index]) {
        for markup in ["<img", "<link", "src=\"", "href=\"http", "\u{202e}"] {
            assert!(!page.contains(markup), "{markup}");
        }
    }
}

/// What `html/probe.js` sees on a page that is opened from its file.
fn browse(desk: &TempDir, page: &str, flags: &[&str]) -> Value {
    let out = desk.path().join("out");
    let probed = out.join("probed.html");
    // A student's page allows no script at all.
    let text = fs::read_to_string(out.join(page)).unwrap().replacen("default-src 'none'", "", 1);
    fs::write(&probed, format!("{text}<script>{{{}}}</script>", include_str!("html/probe.js"))).unwrap();
    let offline = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                   --disable-component-update --disable-sync --dump-dom";
    let is_root = fs::metadata(&probed).unwrap().uid() == 0;
    let profile = tempfile::tempdir().unwrap();
    let mut chromium = Command::new("chromium");
    chromium.args(offline.split(' ')).args(flags).args(is_root.then_some("--no-sandbox"));
    let output = chromium.arg(format!("--user-data-dir={}", profile.path().display())).arg(probed).output();
    let dom = String::from_utf8(output.expect("chromium is on the PATH").stdout).unwrap();
    serde_json::from_str(&dom[dom.find("<body>").unwrap() + 6..dom.rfind("</body>").unwrap()]).unwrap()
}

#[test]
#[ignore = "needs chromium"]
fn the_pages_work_in_a_browser() {
    let desk = graded();
    let light = browse(&desk, "index.html", &["--window-size=1200,900"]);
    assert_eq!(light["rising"], json!([HOSTILE, "s04", "s02", "s01", "s05"]));
    assert_eq!(light["falling"], json!(["s01", "s02", HOSTILE, "s04", "s05"]));
    assert_eq!(light["filtered"], json!(["s02"]));

    let narrow_and_dark = ["--window-size=500,900", "--blink-settings=preferredColorScheme=0"];
    let links = light["links"].as_array().unwrap().iter().map(|link| link.as_str().unwrap());
    for page in links.take(2).chain(["index.html"]) {
        let seen = browse(&desk, page, &narrow_and_dark);
        assert_ne!(seen["background"], light["background"]);
        assert_eq!(
            json!([seen["images"], seen["overflows"], seen["overlaps"]]),
            json!([0, false, false]),
            "{page}"
        );
        holds(seen["text"].as_str().unwrap(), &["<img src=x"]);
    }
}
