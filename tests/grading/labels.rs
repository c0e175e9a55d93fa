//! Labelled classes get their labels, item by item.

use crate::support::Scratch;
use crate::{edited, scratch};
use std::collections::BTreeMap;

fn gets_its_labels(scratch: &Scratch, lab: &str, class: &str) {
    scratch.run(&format!("grade {lab} {class} --out out"));
    let outcomes: BTreeMap<_, _> = scratch
        .rows("out/grades.csv")
        .into_iter()
        .map(|row| (row["submission"].clone(), row["outcome"].clone()))
        .collect();
    let items = scratch.rows("out/items.csv");
    let labels = scratch.rows(&format!("{class}/labels.csv"));
    assert_eq!(outcomes.len(), labels.len());
    for label in labels {
        let name = &label["submission"];
        let theirs = items.iter().filter(|row| row["submission"] == *name && row["item"] != "style");
        let unpassed: Vec<_> = theirs.filter(|row| row["verdict"] != "pass").collect();
        // A fault is blamed once, so the items that depend on it pass too.
        let failed: Vec<_> = unpassed.iter().map(|row| row["item"].as_str()).collect();
        assert_eq!(
            (&outcomes[name], &failed.join(" ")),
            (&label["verdict"], &label["must_fail"]),
            "{name}: {unpassed:?}"
        );
    }
}

#[test]
fn the_example_class_of_lingo() {
    gets_its_labels(&scratch(), "lingo", "fixtures/lingo/class");
}

#[test]
fn the_example_class_of_wheel_of_fortune() {
    gets_its_labels(&scratch(), "wheel", "fixtures/wheel/class");
}

#[test]
fn the_example_classes_of_the_labs_from_folders() {
    for lab in ["twentyone", "vending", "listkit"].map(|name| format!("fixtures/labs/{name}")) {
        gets_its_labels(&scratch(), &lab, &format!("{lab}/class"));
    }
}

#[test]
#[ignore = "needs ../shared/submissions"]
fn the_reference_submissions() {
    let scratch = scratch();
    std::os::unix::fs::symlink(
        concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/submissions"),
        scratch.path("shared"),
    )
    .unwrap();
    for lab in ["lingo", "wheel"] {
        gets_its_labels(&scratch, lab, &format!("shared/{lab}"));
        std::fs::remove_dir_all(scratch.path("out")).unwrap();
    }
}

#[test]
fn one_seed_gives_the_same_files_at_any_number_of_jobs() {
    let scratch = scratch();
    let wrong = edited(crate::LINGO, &[("turns = 1", "turns = 0")]);
    scratch.write("class/s01/lingo.py", crate::LINGO);
    scratch.write("class/s02/lingo.py", &wrong);
    scratch.write("class/s03/lingo.py", &wrong);
    for (lab, class) in [("lingo", "class"), ("wheel", "fixtures/wheel/class")] {
        let [one, eight] = [1, 8].map(|jobs| {
            scratch.run(&format!("grade {lab} {class} --out {lab}{jobs} --jobs {jobs} --seed 5"));
            ["grades.csv", "items.csv"].map(|file| scratch.read(&format!("{lab}{jobs}/{file}")))
        });
        assert_eq!(one, eight);
    }
}
