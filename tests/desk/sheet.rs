//! The sheet with a row for each student and a column for each item.

use crate::support::*;

/// Changes cells of `marks.csv`, each given by its row, its column's title and its new text.
fn change(dir: &Scratch, cells: &[(usize, &str, &str)]) {
    let mut rows = dir.rows("marks.csv");
    for (row, title, text) in cells {
        rows[*row].insert(title.to_string(), text.to_string());
    }
    let mut sheet = csv::WriterBuilder::new().delimiter(b';').from_path(dir.path("edited.csv")).unwrap();
    sheet.write_record(rows[0].keys()).unwrap();
    rows.iter().for_each(|row| sheet.write_record(row.values()).unwrap());
}

#[test]
fn only_the_cells_that_were_changed_are_saved() {
    let dir = small_class(&["=s00", "s01", "s02", "s03"]);
    dir.run("review out --write-sheet marks.csv");
    says(
        &dir.read("marks.csv"),
        &["student,name,section,printIntro,", ",style,total,reason,written\n'=s00,"],
    );
    says(&dir.exits(2, "review out --write-sheet marks.csv"), &["exists already"]);
    says(&dir.run("review out --name ta1 --read-sheet marks.csv"), &["nothing has changed"]);

    dir.write("out/overrides.csv", format!("{HEADER}s01,getGuess,7,At the desk\n"));
    change(
        &dir,
        &[
            (0, "game", "1"),
            (1, "game", "22,5"),
            (1, "reason", "Close"),
            (2, "total", "Excused"),
            (3, "reason", "See me"),
        ],
    );
    says(&dir.run("review out --name ta1 --read-sheet edited.csv"), &["4 marks"]);
    assert_eq!(dir.grades(&["game", "getGuess", "adjustment"]), ["1 0 ", "22.5 7 ", "0 0 excused", "0 0 "]);
    says(&dir.read("out/feedback/s01.txt"), &["22.5 (Close)"]);
    says(&dir.read("out/feedback/s03.txt"), &["comment: See me"]);
    says(&dir.run("review out --name ta1 --read-sheet edited.csv"), &["nothing has changed"]);
}

#[test]
fn a_sheet_with_a_mistake_or_an_overtaken_cell_saves_nothing() {
    let dir = small_class(&["s01", "s02"]);
    dir.run("review out --write-sheet marks.csv");
    dir.write("out/overrides.csv", format!("{HEADER}s02,getGuess,7,\n"));
    for (title, text, why) in [
        ("getGuess", "9", "has been set to \"7\" elsewhere"),
        ("game", "31", "game takes points from 0 to 30"),
        ("student", "s99", "\"s99\" is not one student"),
        ("student", "s01", "s01 has a row already"),
        ("written", "v1 5", "write a new sheet"),
    ] {
        change(&dir, &[(0, "game", "10"), (1, title, text)]);
        says(&dir.exits(2, "review out --name ta1 --read-sheet edited.csv"), &["edited.csv line 3", why]);
    }
    assert!(!dir.path("out/overrides-ta1.csv").exists());
}
