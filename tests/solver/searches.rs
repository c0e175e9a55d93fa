//! Long searches: stopped, killed, resumed, sharded and merged.

use super::{BINARY, Desk, Ran};
use std::{
    collections::BTreeSet,
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

const SEARCH: &str = "solve --all --strategy optimal --words words.txt";

/// A search of every opener of the built-in list, once it has shown progress.
fn long_search(desk: &Desk, options: &str) -> Child {
    let mut command =
        desk.command(&format!("solve --all --strategy optimal --jobs 1 --time-limit 2m {options}"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert!(line.contains("openers done, best so far") && line.contains("lower bound"), "{line}");
    child
}

#[test]
fn ctrl_c_saves_the_search() {
    let desk = Desk::new();
    let child = long_search(&desk, "");
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
    let stopped = Ran::from(child.wait_with_output().unwrap());
    assert_eq!(stopped.code, Some(2));
    assert!(
        stopped.out.contains("not proved: the least total over all openers is at least"),
        "{}",
        stopped.out
    );
    let resumed = desk.expect("solve --all --strategy optimal --time-limit 0.1", 0, "not proved");
    assert!(resumed.err.contains("resuming from reports/searches/") && resumed.total() <= stopped.total());
}

#[test]
fn a_killed_search_resumes_from_its_last_save() {
    let desk = Desk::new();
    let mut child = long_search(&desk, "--state s.search");
    let has_learnt = || !desk.read("s.search").contains("\"learnt\":[]");
    while !has_learnt() && child.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(20));
    }
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().code(), None);
    let resumed =
        desk.expect("solve --all --strategy optimal --time-limit 0.1 --state s.search", 0, "not proved");
    assert!(resumed.err.contains("resuming from s.search"), "{}", resumed.err);
}

#[test]
fn a_search_in_slices_ends_with_the_same_games() {
    let desk = Desk::with_words(5);
    let whole = desk.expect(&format!("{SEARCH} --csv whole.csv"), 0, "proved optimal over all openers");
    let slice = |_| {
        let ran = desk.expect(&format!("{SEARCH} --jobs 1 --time-limit 0.05 --csv sliced.csv"), 0, "total");
        let lower = ran.out.lines().find_map(|line| line.split("is at least ").nth(1)?.parse::<u32>().ok());
        assert!(
            lower.is_none_or(|lower| lower <= whole.total()) && whole.total() <= ran.total(),
            "{}",
            ran.out
        );
        ran.out
    };
    assert!((0..500).map(slice).any(|out| out == whole.out));
    assert_eq!(desk.read("sliced.csv"), desk.read("whole.csv"));
    assert_eq!(fs::read_dir(desk.path("reports/searches")).unwrap().count(), 0);
}

#[test]
fn the_totals_of_all_openers_resume_and_agree_with_the_ranking() {
    let desk = Desk::with_words(30);
    let line = "openers --strategy optimal --words words.txt --hard --max-guesses 4";
    desk.expect(&format!("{line} --top 200 --csv ranked.csv"), 0, "proved");
    let totals = |file: &str| {
        let csv = desk.read(file);
        let rows = csv.lines().map(|row| row.split(',').skip(1).take(3).collect::<Vec<_>>().join(","));
        rows.filter(|row| !row.ends_with(',')).collect::<BTreeSet<_>>()
    };
    let sliced = format!("{line} --all --time-limit 0.01 --state all.search --csv all.csv");
    assert!((0..500).any(|_| desk.run(&sliced).code == Some(0)));
    assert_eq!(totals("all.csv"), totals("ranked.csv"));
    let (all, openers) = (desk.read("all.csv"), desk.read("words.txt").lines().count());
    assert!(all.lines().count() == openers + 1 && all.ends_with(",,,,,true\n"), "{all}");
    let again = desk.expect(&sliced, 0, &format!("{openers} of {openers} openers proved"));
    assert!(again.err.contains("resuming"));
    desk.expect("merge all.search", 2, "holds the totals of openers");
    desk.expect("openers --all", 2, "--all is for the optimal strategy");
}

#[test]
fn shards_merge_into_the_whole_answer() {
    let desk = Desk::with_words(15);
    let whole = desk.expect(&format!("{SEARCH} --csv whole.csv"), 0, "proved optimal");
    for shard in 1..=3 {
        desk.expect(&format!("{SEARCH} --shard {shard}/3 --state {shard}.search"), 0, "not proved");
    }
    assert!(
        desk.expect("merge 1.search 3.search 3.search", 2, "a shard is missing").out.contains("not proved")
    );
    assert_eq!(desk.expect("merge 3.search 1.search 2.search --csv merged.csv", 0, "").out, whole.out);
    assert_eq!(desk.read("merged.csv"), desk.read("whole.csv"));

    desk.expect(&format!("{SEARCH} --hard --shard 2/3 --state hard.search"), 0, "");
    desk.expect(
        "merge 1.search hard.search",
        2,
        "cannot join hard.search to 1.search: it is from another search",
    );
    let before = desk.read("hard.search");
    desk.expect(&format!("{SEARCH} --state hard.search"), 2, "cannot resume from hard.search");
    desk.expect(&format!("{SEARCH} --state words.txt"), 2, "words.txt is not a saved search");
    assert_eq!(desk.read("hard.search"), before);
    desk.write("1.search", &desk.read("1.search").replacen("\"lower\":", "\"lower\":1", 1));
    desk.expect("merge 1.search", 2, "1.search is damaged");
}

#[test]
#[ignore = "needs GNU parallel"]
fn shards_run_under_gnu_parallel() {
    let desk = Desk::with_words(6);
    let opener = format!("--opener {}", desk.read("words.txt").lines().nth(600).unwrap());
    for options in ["", &opener] {
        let line = format!("{SEARCH} {options} --jobs 1 --shard {{}}/4 ::: 1 2 3 4");
        let mut parallel = Command::new("parallel");
        parallel.args(["--will-cite", "--quote", BINARY]).args(line.split_whitespace());
        let ran = Ran::from(parallel.current_dir(desk.path("")).output().unwrap());
        assert_eq!(ran.code, Some(0), "{}", ran.err);

        let shards = fs::read_dir(desk.path("reports/searches")).unwrap().map(|entry| entry.unwrap().path());
        let merged = Ran::from(desk.command("merge --csv merged.csv").args(shards).output().unwrap());
        assert_eq!(
            merged.out,
            desk.expect(&format!("{SEARCH} {options} --csv whole.csv"), 0, "proved optimal").out
        );
        assert_eq!(desk.read("merged.csv"), desk.read("whole.csv"));
        fs::remove_dir_all(desk.path("reports")).unwrap();
    }
}

#[test]
fn a_search_saved_in_format_1_still_resumes() {
    let desk = Desk::new();
    desk.write("words.txt", "batch catch climb ghoul hatch latch match patch watch witch");
    desk.write("old.search", include_str!("half-done-1.search"));
    desk.expect("merge old.search", 2, "a shard is missing");
    let resumed = desk.expect(&format!("{SEARCH} --state old.search"), 0, "proved optimal");
    assert!(resumed.err.contains("resuming"));
    assert_eq!(resumed.out, desk.run(SEARCH).out);
    desk.write("new.search", "playgrade-search 3\n");
    desk.expect("merge new.search", 2, "new.search is in format 3");
}
