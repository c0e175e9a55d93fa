//! An instructor copies the folder of a built-in lab, and changes a rule in its Python.

use crate::support::{Scratch, says};
use crate::{edited, scratch};

struct Copy {
    scratch: Scratch,
    file: &'static str,
    original: String,
    changed: String,
}

fn copy(lab: &str, file: &'static str, edits: &[(&str, &str)]) -> Copy {
    let scratch = scratch();
    for entry in std::fs::read_dir(scratch.path("fixtures/labs").join(lab)).unwrap().map(Result::unwrap) {
        scratch.write(&format!("lab/{}", entry.file_name().display()), std::fs::read(entry.path()).unwrap());
    }
    let original = scratch.read(&format!("lab/{file}"));
    let changed = edited(&original, edits);
    scratch.write(&format!("lab/{file}"), &changed);
    Copy { scratch, file, original, changed }
}

impl Copy {
    /// The items that do not pass: for the new program in other words, and for last term's.
    fn failures(&self, rewording: (&str, &str)) -> [Vec<String>; 2] {
        self.scratch.write(&format!("class/new/{}", self.file), edited(&self.changed, &[rewording]));
        self.scratch.write(&format!("class/old/{}", self.file), &self.original);
        self.scratch.run("grade lab class --out out");
        ["new", "old"].map(|student| {
            let rows = self.scratch.rows("out/items.csv").into_iter();
            let failed = rows.filter(|row| row["submission"] == student && row["verdict"] != "pass");
            failed.map(|row| row["item"].clone()).filter(|item| item != "style").collect()
        })
    }
}

const OTHER_WIN: (&str, &str) = ("You won in {turns} turns!", "Guesses needed: {turns}");

#[test]
fn six_letter_words() {
    let mut copy = copy("lingo", "lingo.py", &[("a 5 letter", "a 6 letter"), ("- - - - -", "- - - - - -")]);
    let words = copy.scratch.read("lab/words.txt");
    copy.scratch.write("lab/words.txt", words.lines().map(|word| format!("s{word}\n")).collect::<String>());
    copy.original = edited(&copy.original, &[("range(len(statusList))", "range(5)")]);
    assert_eq!(copy.failures(OTHER_WIN), [vec![], vec!["exactMatch", "inexactMatch"]]);
}

#[test]
fn other_status_symbols() {
    let copy = copy("lingo", "lingo.py", &[("statusList[i] = \"-\"", "statusList[i] = \"?\"")]);
    assert_eq!(copy.failures(OTHER_WIN), [vec![], vec!["inexactMatch"]]);
}

#[test]
fn one_more_function() {
    let function = "def score(turns):\n    return max(0, 100 - 10 * turns)\n\n\ndef main(";
    let copy =
        copy("lingo", "lingo.py", &[("def main(", function), ("turns!\")", "turns!\", score(turns))")]);
    let keys = copy.scratch.read("lab/lab.toml");
    copy.scratch.write("lab/lab.toml", edited(&keys, &[("\"printStatus\"]", "\"printStatus\", \"score\"]")]));
    let [new, old] = copy.failures(OTHER_WIN);
    assert_eq!((new.len(), old.contains(&"score".to_string())), (0, true), "{new:?} {old:?}");
}

#[test]
fn vowels_that_cost_money() {
    let paying = "    if letter in \"aeiou\":\n        return money - 250\n    return money + spin * count";
    let copy = copy("wheel", "wheelOfFortune.py", &[("    return money + spin * count", paying)]);
    assert_eq!(copy.failures(("The wheel lands on", "You spun")), [vec![], vec!["do_spin_wheel"]]);
    says(&copy.scratch.read("out/feedback/old.txt"), &["it returns a wrong value"]);
}
