//! A cost or a comment for everyone with one fault.

use crate::support::*;

#[test]
fn a_cost_holds_for_later_work_but_not_over_a_students_own_mark() {
    let dir = Scratch::new();
    ["s01", "s02"].iter().for_each(|name| dir.write(&format!("class/{name}/lingo.py"), FINDS_ONCE));
    dir.run(GRADE);
    let desk = Desk::open(&dir, "out", "ta1");
    desk.mark("s02", "mark-inexactMatch", "5", "");
    assert_eq!(desk.save(&desk.target("faults", "only found once"), "21", "").status, 400);
    assert_eq!(desk.save(&desk.target("faults", "only found once"), "2", "See lecture 9").status, 200);
    drop(desk);

    dir.write("class/s03/lingo.py", FINDS_ONCE);
    dir.run(GRADE);
    assert_eq!(dir.grades(&["inexactMatch"]), ["18", "5", "18"]);
    says(&dir.read("out/feedback/s03.txt"), &["costs 2 (See lecture 9)", "18/20"]);

    dir.write("out/overrides.csv", format!("{HEADER}everyone with: no such thing,game,costs 1,\n"));
    says(&dir.run(GRADE), &["overrides.csv line 2: no one in this report has that fault"]);
}

#[test]
fn the_cost_of_a_file_that_does_not_compile_is_exact() {
    let dir = Scratch::new();
    dir.write("class/s01/lingo.py", WHOLE.replace("print(\"- - - - -\")", "print \"-\""));
    dir.run(GRADE);
    let desk = Desk::open(&dir, "out", "ta1");
    says(&desk.get("queue").text(), &["1 student left"]);
    assert_eq!(desk.save(&desk.target("faults", "Python 2"), "33.33", "").status, 200);
    says(&desk.get("queue").text(), &["Nothing needs a person"]);
    assert_eq!(dir.gradebook("out", &["s01"]), ["66.67"]);
}

#[test]
fn five_groups_are_to_be_taught_again_and_the_rest_are_folded_away() {
    let dir = small_class(&["s01"]);
    let mut results = dir.results();
    let game = &mut results["students"][0]["graded"]["items"][5]["findings"];
    *game = (0..40).map(|number| serde_json::json!({"summary": format!("fault {number}")})).collect();
    dir.write("out/results.json", results.to_string());
    let desk = Desk::open(&dir, "out", "ta1");
    for (page, group, fold) in
        [("faults", "class=\"group\"", "id=\"others\""), ("class", "class=\"fault\"", "\"rarer\"")]
    {
        let page = desk.get(page).text();
        assert_eq!(page.split_once(fold).unwrap().0.matches(group).count(), 5);
        says(&page, &["fault 39"]);
    }
}
