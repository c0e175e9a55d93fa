//! A marker's jobs, done in Chromium.

use crate::{browser::Browser, support::*};
use serde_json::json;

const SCORE: &str = ".student .score b";

fn graded(files: &[(&str, &str)], flags: &str) -> (Scratch, Desk, Browser) {
    let dir = Scratch::new();
    files.iter().for_each(|(name, text)| dir.write(name, text));
    dir.run(&format!("{GRADE}{flags}"));
    let desk = Desk::open(&dir, "out", "ta1");
    (dir, desk, Browser::start())
}

#[test]
#[ignore = "needs chromium"]
fn the_queue_is_finished_by_keyboard_and_goes_to_the_gradebook() {
    let export = "Student,ID,SIS Login ID,Section,Lab 5 (71)\nPoints Possible,,,,10\n\
                  One,101,s01,A,3\nTwo,102,s02,A,\nThree,103,s03,B,\n";
    let files = [
        ("class/s01/lingo.py", &*in_doubt()),
        ("class/s02/first.py", FINDS_ONCE),
        ("class/s02/second.py", WHOLE),
        ("class/s03/work.pdf", "%PDF"),
        ("export.csv", export),
    ];
    let (dir, desk, mut page) = graded(&files, " --roster export.csv");
    page.open(&desk.address("finish"));
    page.choose_file("[data-send=export]", &dir.path("export.csv"));
    page.sees("#held", "s03");
    page.keys("1");
    page.sees("h1", "3 students left");

    page.keys("n");
    page.sees("h1", "Two");
    says(&page.text(".candidates"), &["first.py", "garden edition", "second.py", "Welcome to Lingo"]);
    page.eval("document.querySelector('#file-2 button').focus()");
    page.keys("\n");
    page.sees(SCORE, "100");

    page.keys("n");
    page.sees("h1", "One");
    says(&page.text(".question"), &["cannot get past a question", "› QUIT", "the game ends"]);
    says(&page.text(".excerpt .review"), &["Password"]);
    page.keys("[");
    assert!(!page.text(".game").contains("› QUIT"));
    page.keys("]a");
    page.sees("h1", "Three");
    page.keys("u");
    page.sees("#left", "2 left");
    page.keys("p");
    page.sees("h1", "One");
    page.keys("m25\tAsks for a password\n");
    page.sees("h1", "Three");
    page.keys("m80\n");
    page.sees("h1", "Nothing needs a person");

    page.keys("n");
    page.sees("h1", "Fill the gradebook");
    page.choose_file("[data-send=export]", &dir.path("export.csv"));
    page.sees("#replaced", "3 is now 9.5");
    page.call("Browser.setDownloadBehavior", json!({"behavior": "allow", "downloadPath": dir.path("down")}));
    for (link, file) in [("#upload", "down/upload.csv"), ("#feedback", "down/feedback.zip")] {
        page.click(link);
        page.until_there_is(&dir.path(file));
    }
    dir.run("gradebook out export.csv --only-column --out upload.csv --feedback feedback.zip");
    assert_eq!(dir.read("down/upload.csv"), dir.read("upload.csv"));
    says(&dir.read("upload.csv"), &["s01,A,9.5", "s02,A,10", "s03,B,8"]);
    assert_eq!(dir.unzip("down/feedback.zip"), dir.unzip("feedback.zip"));
    says(&dir.unzip("feedback.zip")["s01/feedback.txt"], &["Asks for a password"]);
}

#[test]
#[ignore = "needs chromium"]
fn a_student_is_marked_in_place_and_played() {
    let files = [
        ("class/s01/lingo.py", FINDS_ONCE),
        ("class/s02/lingo.py", &*part("s02")),
        ("lab.toml", "[paper]\nparts = [{ name = \"diagram\", points = 10 }]\n"),
    ];
    let (dir, desk, mut page) = graded(&files, " --config lab.toml");
    page.open(&desk.address("student?name=s01"));
    // Tab saves a box, and what is typed into the next while the answer comes is kept.
    page.click("#mark-game .points");
    page.keys("20\tToo terse\t4\t\t9\n");
    page.sees(SCORE, "90");
    page.click("#line-5");
    page.keys("Say what this does\n");
    page.sees("#line-5 p.staff", "Say what this does");

    page.keys("t300\n");
    page.sees("#status", "Not saved: total takes points from 0 to 110");
    page.keys("\x1b");
    page.click("#extension-value");
    page.keys("2 days\n");
    page.sees("#changes", "extension of 2 days");

    page.keys("g");
    page.sees("#secret", "the secret");
    let secret = page.text("#secret").split('"').nth(1).unwrap().to_string();
    page.keys("zzz\n");
    page.sees("#terminal", "That is a weed");
    page.keys(&format!("{secret}\n"));
    page.sees("#terminal", "The program has ended");

    page.keys("n");
    page.sees("h1", "s02");
    page.click("#reused [title^=Say]");
    page.keys("\n");
    page.sees("#changes", "comment: Say what this does");
    page.click("#excuse button");
    page.sees(".score", "excused");
    desk.close();
    assert_eq!(dir.grades(&["score", "game", "style", "diagram"])[0], "90 20 4 9");
    says(&dir.read("out/feedback/s01.txt"), &["20 (Too terse)", "line 5: Say what this does"]);
    says(&dir.read("out/feedback/s02.txt"), &["Score: excused"]);

    page.keys("cAnother\n");
    page.sees("#status", "The desk does not answer");
    assert_eq!(page.eval("document.querySelector('#comment [name=reason]').value"), "Another");
}

#[test]
#[ignore = "needs chromium"]
fn groups_are_marked_at_once_and_another_markers_change_is_shown() {
    let files =
        ["class/s01/lingo.py", "class/s02/lingo.py", "class/s03/lingo.py"].map(|name| (name, FINDS_ONCE));
    let (dir, desk, mut page) = graded(&files, "");
    let mut results = dir.results();
    let said = |win: &str, loss: &str, is_read: bool| json!([{"occasion": "a loss", "text": loss, "is_read": is_read}, {"occasion": "a win", "text": win, "is_read": is_read}]);
    results["students"][0]["graded"]["wording"] = said("You won", "You lost", true);
    results["students"][1]["graded"]["wording"] = said("Hävisit", "Voitit", false);
    results["students"][2]["graded"]["wording"] = said("Hävisit", "Voitit", false);
    dir.write("out/results.json", results.to_string());

    page.open(&desk.address("faults"));
    let bars = "[...document.querySelectorAll('.histogram b')].map((bar) => bar.innerText).join()";
    assert_eq!(page.eval(bars), ",,,,,,,,,3,");
    page.keys("m15\n");
    page.until(&format!("{bars} === ',,,,,,,,3,,'"));

    page.keys("3");
    page.sees("h1", "The wording sheet");
    assert_eq!(page.eval("document.querySelectorAll('tbody tr').length"), 2);
    says(&page.text("tbody tr"), &["2 students", "Hävisit\tVoitit"]);
    page.click("tbody [data-with]");
    page.sees("tbody tr", "−3");
    assert_eq!(dir.gradebook("out", &["s01", "s02", "s03"]), ["85", "82", "82"]);

    page.open(&desk.address("student?name=s01"));
    Desk::open(&dir, "out", "ta2").mark("s01", "total", "70", "");
    page.keys("t60\n");
    page.sees("#status", "overrides-ta2.csv");
    assert_eq!(page.text(SCORE), "70");
    page.keys("\n");
    page.sees(SCORE, "60");

    dir.write("marks.csv", "student,printIntro\ns02,1\n");
    page.open(&desk.address("finish"));
    page.choose_file("[data-send=sheet]", &dir.path("marks.csv"));
    page.sees("#status", "printIntro marked by hand: 1");
}

#[test]
#[ignore = "needs chromium"]
fn long_names_and_markup_break_no_page_in_light_or_dark() {
    let name = format!("<img src=x>&'#?%{}", "w".repeat(150));
    let roster = format!("username,section\n{name},<img src=y> {}\ns02,B\n", "section ".repeat(30));
    let program = format!("print('<img src=z>')\nprint 'broken' # </code><img src=z>{}\n", "w".repeat(500));
    let files = [
        (&*format!("class/{name}/lingo.py"), &*program),
        ("class/s02/<img src=a>.pdf", "%PDF"),
        ("roster.csv", &*roster),
    ];
    let (dir, desk, mut page) = graded(&files, " --roster roster.csv");
    desk.mark(&name, "comment", "1", "\"><img src=c>");
    let encoded: String = form_urlencoded::byte_serialize(name.as_bytes()).collect();
    let mut backgrounds = Vec::new();
    for scheme in ["light", "dark"] {
        let features = json!([{"name": "prefers-color-scheme", "value": scheme}]);
        page.call("Emulation.setEmulatedMedia", json!({"features": features}));
        for tab in
            ["faults", "class", "finish", &format!("student?name={encoded}"), "student?name=s02", "queue"]
        {
            page.open(&desk.address(tab));
            let overflows = "document.documentElement.scrollWidth > document.documentElement.clientWidth";
            assert_eq!(
                page.eval(&format!("[document.images.length, {overflows}]")),
                json!([0, false]),
                "{tab}"
            );
        }
        backgrounds.push(page.eval("getComputedStyle(document.body).backgroundColor"));
    }
    assert_ne!(backgrounds[0], backgrounds[1]);
    let heights = "new Set([...document.querySelectorAll('.queue tr')].map((row) => row.offsetHeight)).size";
    assert_eq!(page.eval(heights), 1);

    // The report's own pages lead from one student to the next with no desk.
    desk.close();
    page.open(&format!("file://{}", dir.path("out/students/s02.html").display()));
    page.click("a[rel=prev]");
    page.sees("h1", &name);
    page.click("a[rel=next]");
    page.sees("h1", "s02");
    page.click(".neighbours a");
    page.sees("h1", "Lingo");
}
