//! Nothing is lost: a mark outlives the desk, and comes to the same as `grade` makes of it.

use crate::support::*;
use std::fs;

#[test]
fn a_mark_survives_a_killed_desk_and_a_regrade() {
    let dir = small_class(&["s01", "s02"]);
    let desk = Desk::open(&dir, "out", "ta1");
    desk.mark("s01", "total", "77", "=Run by hand, twice; \"fine\"");
    drop(desk);
    says(&dir.read("out/overrides-ta1.csv"), &["s01,total,77,\"'=Run by hand"]);
    assert_eq!(dir.gradebook("out", &["s01"]), ["77"]);
    dir.run(GRADE);
    says(&dir.read("out/feedback/s01.txt"), &["77/100", "(=Run by hand, twice; \"fine\")"]);
    says(&Desk::open(&dir, "out", "ta1").get("student?name=s01").text(), &["<b>77</b>"]);
}

#[test]
fn the_desk_leaves_the_report_as_grade_would_write_it() {
    let dir = Scratch::new();
    for user in ["s01", "s02", "s03", "s04"] {
        dir.write(&format!("class/Lab_{user}_attempt_2027-03-05-12-00-00_lingo.py"), part(user));
    }
    dir.write("class/Lab_s07_attempt_2027-03-01-12-00-00_lingo.py", part("a stranger"));
    dir.write("roster.csv", "username,partner\ns01,s05\ns02,\ns03,\ns04,\ns05,\ns06,\n");
    let settings = "[late]\npercent_per_day = 10\ndue = \"2027-03-02\"\n[paper]\nparts = [{ name = \"diagram\", points = 10 }]\n";
    dir.write("lab.toml", settings);
    dir.run("grade lingo class --roster roster.csv --config lab.toml --sources --out out");

    let desk = Desk::open(&dir, "out", "ta1");
    desk.mark("s07", "excuse", "yes", "Not in this course");
    desk.mark("s01", "mark-game", "30", "Played it");
    desk.mark("s01", "mark-diagram", "8/10", "");
    desk.mark("s01", "comment", "2", "Name this better");
    desk.mark("s01", "extension", "2 days", "Agreed");
    desk.mark("s02", "mark-getGuess", "+4,5", "");
    desk.mark("s02", "late", "0", "");
    desk.mark("s03", "total", "+5", "Extra credit");
    desk.mark("s04", "excuse", "yes", "Ill");
    desk.close();
    assert!(dir.path("out/sources/s01/lingo.py").exists());
    assert_eq!(dir.grades(&["submission", "game", "diagram"])[4], "s05 30 0");
    assert_eq!(dir.student("s06")["outcome"], "missing");
    says(&dir.read("out/feedback/s01.txt"), &["1 day late: -10", "line 2: Name this better"]);
    says(&dir.read("out/feedback/s05.txt"), &["3 days late: -30", "line 2: Name this better"]);

    let files = || {
        let pages = ["grades.csv", "items.csv", "index.html", "students/s01.html", "feedback/s02.txt"];
        (pages.map(|name| dir.read(&format!("out/{name}"))), dir.results())
    };
    let from_the_desk = files();
    says(&dir.run(GRADE), &["No mark has changed"]);
    assert_eq!(files(), from_the_desk);
}

#[test]
fn a_value_that_grade_would_refuse_is_not_saved() {
    let dir = small_class(&["s01"]);
    let desk = Desk::open(&dir, "out", "ta1");
    for (form, value, reason, why) in [
        ("mark-game", "31", "", "game takes points from 0 to 30"),
        ("mark-game", "", "Only a reason", "a reason needs a value"),
        ("extension", "3/4/2027", "", "2027-03-04 or 2027-04-03"),
        ("comment", "99", "Far down", "the program has no line 99"),
    ] {
        let reply = desk.save(&desk.form("s01", form), value, reason);
        assert_eq!(reply.status, 400);
        says(&reply.text(), &[why]);
    }
    assert!(!dir.path("out/overrides-ta1.csv").exists());
}

#[test]
fn what_is_typed_into_the_markers_own_file_stays() {
    let dir = small_class(&["s01", "s02"]);
    let desk = Desk::open(&dir, "out", "ta1");
    desk.mark("s01", "total", "50", "");
    let typed = "# Ask about s02\ns02,total,60,Close, but late\n";
    dir.write("out/overrides-ta1.csv", dir.read("out/overrides-ta1.csv") + typed);
    desk.mark("s01", "total", "55", "");
    desk.close();
    says(&dir.read("out/overrides-ta1.csv"), &["# Ask about s02\n"]);
    assert_eq!(dir.grades(&["score"]), ["55", "60"]);
    says(&dir.read("out/feedback/s02.txt"), &["(Close, but late)"]);
}

#[test]
fn a_regrade_under_an_open_desk_shows_and_refuses_a_mark_for_the_old_work() {
    let dir = small_class(&["s01"]);
    let desk = Desk::open(&dir, "out", "ta1");
    desk.mark("s01", "mark-game", "20", "");
    let old_page = desk.form("s01", "mark-style");
    dir.write("class/s01/lingo.py", part("second try"));
    dir.run(GRADE);
    assert_eq!(desk.save(&old_page, "1", "").status, 409);
    says(&desk.get("queue").text(), &["1 student left", "the work has changed since"]);

    assert_eq!(desk.save(&desk.target("student?name=s01", "-accept\""), "", "").status, 200);
    desk.close();
    assert!(!dir.run(GRADE).contains("Needs a person"));
    assert!(!dir.read("out/feedback/s01.txt").contains("checked"));
}

#[test]
fn a_report_of_each_format_opens_without_its_download() {
    for (results, overrides) in [
        (include_str!("../samples/results-1.json"), None),
        (include_str!("../samples/results-2.json"), Some(include_str!("../samples/overrides-2.csv"))),
    ] {
        let dir = Scratch::new();
        dir.write("out/results.json", results);
        if let Some(overrides) = overrides {
            dir.write("out/overrides-ta1.csv", overrides);
            // The sample withdraws this line, so its code must never change.
            dir.write("out/overrides.csv", format!("{HEADER}s01,style,1,\n"));
        }
        let score = dir.student("s01")["score"].as_f64().unwrap();
        let desk = Desk::open(&dir, "out", "ta2");
        for page in ["queue", "faults", "wording", "class", "finish", "student?name=s02"] {
            assert_eq!(desk.get(page).status, 200, "{page}");
        }
        says(&desk.get("student?name=s01").text(), &[&format!("<b>{score}</b>"), "Played by hand"]);
        desk.mark("s02", "total", "40", "");
        drop(desk);
        assert_eq!(dir.gradebook("out", &["s01", "s02"]), [score.to_string(), "40".into()]);
    }
}

#[test]
fn a_later_format_and_a_choice_that_needs_the_download_are_refused() {
    let dir = small_class(&["s01"]);
    dir.write("plain.csv", "username,Lab\ns01,\n");
    dir.write("out/overrides.csv", format!("{HEADER}# playgrade overrides 3\n"));
    says(&dir.exits(2, "review out"), &["overrides.csv has format 3"]);
    dir.write("out/overrides.csv", format!("{HEADER}s01,file,other.py,\n"));
    says(&dir.exits(2, "gradebook out plain.csv --out filled.csv"), &["run `playgrade grade` again"]);
    fs::remove_dir_all(dir.path("class")).unwrap();
    says(&dir.exits(2, "review out"), &["the download", "is gone"]);
    says(&dir.exits(2, "review nowhere"), &["nowhere/results.json"]);
}
