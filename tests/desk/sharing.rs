//! Two tabs, two markers, and a section's report beside the main one.

use crate::support::*;

#[test]
fn a_page_that_is_out_of_date_cannot_overwrite() {
    let dir = small_class(&["s01"]);
    let (one, two) = (Desk::open(&dir, "out", "ta1"), Desk::open(&dir, "out", "ta2"));
    let (game, style) = (one.form("s01", "mark-game"), one.form("s01", "mark-style"));
    assert_eq!(one.save(&game, "27", "First").status, 200);
    for desk in [&one, &two] {
        let refusal = desk.save(&game, "20", "Second");
        assert_eq!(refusal.status, 409);
        says(&refusal.text(), &["overrides-ta1.csv", "game marked by hand: 27 (First)"]);
    }
    assert_eq!(two.save(&style, "3", "").status, 200);
    dir.run(GRADE);
    assert_eq!(dir.grades(&["game", "style"]), ["27 3"]);
}

#[test]
fn anothers_line_is_replaced_without_touching_their_file() {
    let dir = small_class(&["s01"]);
    let typed = format!("{HEADER}s01,total,10,\n");
    dir.write("out/overrides.csv", &typed);
    let (one, two) = (Desk::open(&dir, "out", "ta1"), Desk::open(&dir, "out", "ta2"));
    for (desk, total) in [(&one, "20"), (&two, "30"), (&one, "20"), (&two, "10")] {
        desk.mark("s01", "total", total, "");
        assert_eq!(dir.gradebook("out", &["s01"]), [total]);
    }
    assert_eq!(dir.read("out/overrides.csv"), typed);

    // Undoing would bring back a mark that has been replaced twice since.
    assert_eq!(one.post("undo", &[("number", "2")]).status, 409);
    assert_eq!(two.post("undo", &[("number", "1")]).status, 409);
    assert_eq!(two.post("undo", &[("number", "2")]).status, 200);
    dir.run(GRADE);
    assert_eq!(dir.grades(&["score"]), ["20"]);
}

#[test]
fn of_many_saves_at_once_exactly_one_wins_and_no_comment_is_lost() {
    let dir = small_class(&["s01"]);
    let desks = ["ta1", "ta1", "ta2"].map(|marker| Desk::open(&dir, "out", marker));
    let (total, comment) = (desks[0].form("s01", "total"), desks[0].form("s01", "comment"));
    let save = |number: usize| {
        let desk = &desks[number % 3];
        assert_eq!(desk.save(&comment, "", &format!("Remark {number}")).status, 200);
        desk.save(&total, &number.to_string(), "").status
    };
    let statuses: Vec<u16> = std::thread::scope(|scope| {
        let saves: Vec<_> = (0..9).map(|number| scope.spawn(move || save(number))).collect();
        saves.into_iter().map(|save| save.join().unwrap()).collect()
    });
    let winners: Vec<String> = (0..9).filter(|n| statuses[*n] == 200).map(|n| n.to_string()).collect();
    dir.run(GRADE);
    assert_eq!(dir.grades(&["score"]), winners);
    assert_eq!(dir.read("out/feedback/s01.txt").matches("Remark").count(), 9);
}

#[test]
fn two_lines_that_disagree_are_settled_at_the_desk() {
    let dir = small_class(&["s01"]);
    dir.write("out/overrides-a.csv", format!("{HEADER}s01,total,10,\n"));
    dir.write("out/overrides-b.csv", format!("{HEADER}s01,total,20,\n"));
    let desk = Desk::open(&dir, "out", "ta1");
    let page = desk.get("queue").text();
    says(&page, &["overrides-a.csv line 2", "overrides-b.csv line 2"]);
    let code = page.split_once("name=\"code\" value=\"").unwrap().1.split_once('"').unwrap().0;
    assert_eq!(desk.post("withdraw", &[("code", code)]).status, 200);
    assert_eq!(dir.gradebook("out", &["s01"]), ["20"]);
}

#[test]
fn a_section_obeys_the_main_reports_overrides_and_adds_to_them() {
    let dir = Scratch::new();
    ["s01", "s02", "s03"].iter().for_each(|name| dir.write(&format!("class/{name}/lingo.py"), part(name)));
    dir.write("roster.csv", "username,section,partner\ns01,A,\ns02,A,\ns03,B,s04\ns04,A,\n");
    dir.run("grade lingo class --roster roster.csv --out out");
    dir.write("out/overrides.csv", format!("{HEADER}s01,total,61,\n"));
    says(&dir.run("grade lingo class --roster roster.csv --section A --out lab-a"), &["the main report"]);
    assert_eq!(dir.rows("lab-a/grades.csv")[0]["score"], "61");

    // s03 is in the other section, and is the partner of s04.
    Desk::open(&dir, "out", "ta1").mark("s03", "mark-game", "25", "");
    let desk = Desk::open(&dir, "lab-a", "ta2");
    desk.mark("s02", "total", "62", "");
    desk.close();
    assert_eq!(dir.rows("lab-a/grades.csv")[2]["game"], "25");
    assert_eq!(dir.gradebook("out", &["s01", "s02"]), ["61", "62"]);

    dir.run("grade lingo class --roster roster.csv --section A --main out --out far/away/a");
    assert_eq!(dir.rows("far/away/a/grades.csv"), dir.rows("lab-a/grades.csv"));
}
