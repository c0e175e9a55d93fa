//! Every command, on a lab that is learned from its folder.

use crate::support::{Scratch, says};
use crate::{edited, scratch, typing};

const CARDS: &str = include_str!("../../fixtures/labs/twentyone/twentyone.py");
const LISTS: &str = include_str!("../../fixtures/labs/listkit/listkit.py");
const LAB: &str = "fixtures/labs/twentyone";
const TIE_LOSES: (&str, &str) = ("elif mine == theirs:", "elif False:");

fn lists_lab() -> Scratch {
    let scratch = scratch();
    scratch.write("lab/listkit.py", LISTS);
    scratch
}

#[test]
fn the_audit_shows_its_work_and_writes_a_lab_toml_that_changes_nothing() {
    let scratch = lists_lab();
    let audit = scratch.run("lab lab");
    says(&audit, &["merge, 32 points", "leaves `nums` alone", "Every line of the solution was reached"]);
    says(&audit, &["a list holds a number below 0", "passes: as it is, reworded", "wrote lab/lab.toml"]);
    says(&scratch.read("lab/lab.toml"), &["# functions = [\"in_order\", \"merge\", \"runner_up\"]"]);
    assert!(audit.starts_with(&scratch.run("lab lab")));
}

#[test]
fn a_regrade_notices_that_the_folder_has_changed() {
    let scratch = lists_lab();
    scratch.write("class/s01/listkit.py", edited(LISTS, &[("result + a[i:] + b[j:]", "sorted(a + b)")]));
    scratch.run("grade lab class --out out");
    assert_eq!(scratch.grades(&["outcome"]), ["correct"]);
    scratch.write("lab/lab.toml", "forbidden = ['sorted']");
    scratch.run("grade lab class --out out");
    assert_eq!(scratch.grades(&["outcome", "merge"]), ["faulty 0"]);
    says(&scratch.run("appeal out s01"), &["sorted"]);
}

#[test]
fn a_failure_shows_both_screens_and_no_line_of_the_solution() {
    let scratch = scratch();
    scratch.write("twentyone.py", edited(CARDS, &[TIE_LOSES]));
    let said = scratch.exits(1, &format!("check {LAB} twentyone.py --all"));
    says(&said, &["It is a tie.", "You lose.", "With chance giving"]);
    assert!(!said.contains("mine == theirs"), "{said}");
}

#[test]
fn a_recorded_game_replays_and_can_be_added_to_the_lab() {
    let scratch = scratch();
    says(&typing(&mut scratch.command(&format!("play {LAB} --seed 2")), "s\n"), &["Your cards:", "Dealer"]);
    scratch.write("lab/twentyone.py", CARDS);
    typing(&mut scratch.command("record lab lab/twentyone.py --out game.txt --seed 2"), "x\ns\n");
    says(&scratch.read("game.txt"), &["playgrade transcript 2", "lab: twentyone", "> x", "[draw "]);
    scratch.run("replay lab game.txt");
    scratch.write("quits.py", edited(CARDS, &[("print(\"Please answer h or s.\")", "return")]));
    says(&scratch.exits(1, "replay lab game.txt --program quits.py"), &["a line that it should refuse"]);
    scratch.write("lab/transcripts/game.txt", scratch.read("game.txt"));
    scratch.run("check lab lab/twentyone.py --item game");
}

#[test]
fn a_starter_checks_without_the_solution() {
    let scratch = scratch();
    scratch.run(&format!("starter {LAB} start"));
    says(&scratch.read("start/twentyone.py"), &["def hand_value(cards):"]);
    for file in std::fs::read_dir(scratch.path("start")).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        assert!(!text.contains("sum(cards)") && !text.contains("randint"));
    }
    says(&scratch.exits(1, "check twentyone start/twentyone.py"), &["Next, write", "Total: 0/100"]);
    scratch.write("start/twentyone.py", CARDS);
    scratch.run("check twentyone start/twentyone.py");
    scratch.write("start/twentyone.py", edited(CARDS, &[TIE_LOSES]));
    says(&scratch.exits(1, "check twentyone start/twentyone.py"), &["It is a tie."]);
}

#[test]
fn a_gradescope_zip_holds_the_lab_where_a_program_cannot_read_it() {
    let scratch = lists_lab();
    scratch.run("gradescope lab --out autograder.zip");
    let mut packed =
        zip::ZipArchive::new(std::fs::File::open(scratch.path("autograder.zip")).unwrap()).unwrap();
    let solution =
        packed.file_names().flatten().find(|name| name.ends_with("listkit.py")).unwrap().to_string();
    packed.extract(scratch.path("root/source")).unwrap();
    let score = |program: &str| {
        scratch.write("root/submission/listkit.py", program);
        for script in ["setup.sh", "run_autograder"] {
            let mut shell = std::process::Command::new("sh");
            shell.arg(scratch.path("root/source").join(script)).env("AUTOGRADER", scratch.path("root"));
            typing(shell.env("XDG_CACHE_HOME", scratch.path("cache")), "");
        }
        serde_json::from_str::<serde_json::Value>(&scratch.read("root/results/results.json")).unwrap()["score"].as_f64()
    };
    assert_eq!(score(LISTS), Some(100.0));
    let copying = format!("exec(open({:?}).read())", scratch.path("root/source").join(solution));
    assert!(score(&copying) <= Some(5.0));
}

#[test]
fn the_stored_files_of_a_lab_still_open() {
    let scratch = scratch();
    scratch.run(&format!("replay {LAB} tests/samples/transcript-2.txt"));
    scratch.write("lab/double.py", "def double(n):\n    return 2 * n\n");
    scratch.write("lab/lab.toml", include_str!("../samples/lab-1.toml"));
    scratch.write("double.py", "def double(n):\n    return n * n\n");
    for lab in ["lab", "tests/samples/double-1.lab.json"] {
        says(&scratch.exits(1, &format!("check {lab} double.py")), &["it returns a wrong value"]);
    }
}

#[test]
fn a_solution_that_cannot_be_the_reference_is_refused_with_its_line_and_a_remedy() {
    for (source, said) in [
        ("x = 1\nprint(x", ["a.py:2: it does not compile", "mend it"]),
        ("input()\nprint(totl)", ["a.py:2: it crashes", "NameError"]),
        ("n = 0\nwhile n < 5:\n    pass", ["it never ends", "a way to stop"]),
        ("import time\nprint('At', time.time())", ["a.py:2: it varies in a way that no seed", "optional"]),
        ("\nimport no_such_package", ["a.py:2: it imports no_such_package", "--python"]),
        ("print(open('names.txt').read())", ["a.py:1: it opens names.txt", "beside the solution"]),
        ("def f(a):\n    return a", ["a.py:1: nothing shows how f is called", "examples = "]),
    ] {
        let scratch = scratch();
        scratch.write("lab/a.py", source);
        says(&scratch.exits(2, "lab lab"), &said);
    }
}

#[test]
fn a_wrong_folder_or_key_is_refused_by_name() {
    let scratch = lists_lab();
    for (keys, said) in [
        ("\nfunction = []", ["line 2", "did you mean `functions`"]),
        ("functions = ['marge']", ["lab.toml:1", "its functions are in_order, merge, runner_up"]),
        ("examples = ['merge(']", ["lab.toml:1", "SyntaxError"]),
        ("[points]\nforbidden = 3\n[style]\noptional = []", ["`optional` stands below [style]", "move it"]),
    ] {
        scratch.write("lab/lab.toml", keys);
        says(&scratch.exits(2, "lab lab"), &said);
    }
    scratch.write("lab/lab.toml", "");
    scratch.write("lab/other.py", LISTS);
    says(&scratch.exits(2, "lab lab"), &["listkit.py and other.py could each be the solution"]);
}
