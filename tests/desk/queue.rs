//! Questions that are settled for several students, or by saying whose work is whose.

use crate::support::*;

#[test]
fn one_answer_settles_everyone_in_the_section_with_the_same_doubt() {
    let dir = Scratch::new();
    for name in ["s01", "s02", "s03"] {
        dir.write(&format!("class/{name}/lingo.py"), in_doubt());
    }
    dir.write("roster.csv", "username,section\ns01,A\ns02,A\ns03,B\n");
    dir.run(&format!("{GRADE} --roster roster.csv"));
    let desk = Desk::open(&dir, "out", "ta1");
    let everyone = desk.target("student?name=s01&section=A", "-all\"");
    assert_eq!(desk.save(&everyone, "30", "").status, 200);
    assert_eq!(dir.gradebook("out", &["s01", "s02", "s03"]), ["100", "100", ""]);
    assert_eq!(desk.post("undo", &[("number", "1")]).status, 200);
    says(&desk.get("queue").text(), &["3 students left"]);
}

#[test]
fn work_is_given_to_its_owner_and_other_new_work_is_named() {
    let dir = small_class(&["s01", "unknown"]);
    dir.write("roster.csv", "username\ns01\ns02\n");
    dir.run(&format!("{GRADE} --roster roster.csv"));
    let desk = Desk::open(&dir, "out", "ta1");
    says(&desk.get("queue").text(), &["2 students left"]);
    dir.write("class/s01/lingo.py", part("second try"));
    let reply = desk.save(&desk.target("student?name=unknown", "-owner\""), "s02", "");
    says(&reply.text(), &["identified by hand as s02", "other work is now graded for s01"]);
    drop(desk);
    let score = dir.student("unknown")["score"].as_f64().unwrap().to_string();
    assert_eq!(dir.gradebook("out", &["s02"]), [score]);
}

#[test]
fn a_flag_of_the_graders_is_asked_once() {
    let dir = small_class(&["s01"]);
    let mut results = dir.results();
    results["students"][0]["graded"]["flags"] = serde_json::json!(["it looks at the grader"]);
    dir.write("out/results.json", results.to_string());
    let desk = Desk::open(&dir, "out", "ta1");
    desk.mark("s01", "mark-game", "20", "");
    desk.close();
    let desk = Desk::open(&dir, "out", "ta1");
    assert_eq!(desk.get("student?name=s01").text().matches("edged question").count(), 1);
}
