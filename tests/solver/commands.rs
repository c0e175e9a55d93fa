//! `solve`, `compare` and `openers`: their files, their sameness from run to run, and their refusals.

use super::{Desk, Ran};
use serde_json::Value;

const STRATEGIES: [&str; 7] = ["fast", "optimal", "entropy", "parts", "expected-size", "minimax", "random"];

fn spelt(number: usize) -> String {
    (0..5).map(|place| char::from(b'a' + (number / 26usize.pow(place) % 26) as u8)).collect()
}

#[test]
fn every_export_of_a_tiny_list() {
    let desk = Desk::new();
    desk.write("w.txt", "\u{feff}BATCH\r\ncatch\r\n\r\nghoul\r\nmatch\r\nmatch\r\n");
    let ran = desk.expect(
        "solve --all --words w.txt --csv g.csv --distribution d.csv --tree t.txt",
        0,
        "worst    3",
    );
    assert!(ran.err.contains("1 repeat") && ran.out.contains("total    8, not proved optimal"));
    let games = "batch,1,batch\ncatch,2,batch catch\nghoul,2,batch ghoul\nmatch,3,batch catch match\n";
    assert_eq!(desk.read("g.csv"), format!("secret,guesses,path\n{games}"));
    assert_eq!(desk.read("d.csv"), "strategy,guesses,games\nfast,1,1\nfast,2,2\nfast,3,1\n");
    let tree = "batch (4 words, may win)\n  ----h ghoul\n  -ATCH catch (2 words, may win)\n    -ATCH match\n";
    assert_eq!(desk.read("t.txt"), tree);
    desk.expect("solve --all --words w.txt --tree t.json", 0, "");
    assert_eq!(desk.read("t.json"), include_str!("tree-1.json"));
}

#[test]
fn the_files_agree_with_the_summary() {
    fn total(node: &Value) -> u64 {
        node["words"].as_u64().unwrap() + node["next"].as_object().unwrap().values().map(total).sum::<u64>()
    }
    let desk = Desk::with_words(8);
    let ran =
        desk.expect("solve --all --words words.txt --csv g.csv --tree t.json --chart c.svg", 0, "hardest");
    let games = desk.read("g.csv");
    let lengths: Vec<u32> =
        games.lines().skip(1).map(|row| row.split(',').nth(1).unwrap().parse().unwrap()).collect();
    assert_eq!((lengths.len(), lengths.iter().sum()), (desk.read("words.txt").lines().count(), ran.total()));
    assert_eq!(
        total(&serde_json::from_str::<Value>(&desk.read("t.json")).unwrap()["tree"]),
        u64::from(ran.total())
    );
    let (chart, in_three) =
        (desk.read("c.svg"), lengths.iter().filter(|&&length| length == 3).count().to_string());
    assert!(
        roxmltree::Document::parse(&chart).unwrap().descendants().any(|node| node.text() == Some(&in_three))
    );
}

#[test]
fn games_do_not_depend_on_threads_or_kernel() {
    let desk = Desk::with_words(6);
    let opener = desk.read("words.txt").lines().nth(600).unwrap().to_string();
    for (strategy, rules) in STRATEGIES.iter().flat_map(|name| [(name, ""), (name, "--hard")]) {
        let line = format!(
            "solve --all --words words.txt --strategy {strategy} --opener {opener} {rules} --repeats 3"
        );
        let first = desk.expect(&format!("{line} --jobs 1 --csv first.csv"), 0, "total");
        for kernel in ["", "avx2", "portable"] {
            let mut command = desk.command(&format!("{line} --jobs 8 --csv again.csv"));
            let again = Ran::from(command.env("PLAYGRADE_KERNEL", kernel).output().unwrap());
            if kernel != "avx2" || !again.err.contains("this processor has no kernel") {
                assert_eq!(
                    (&again.out, desk.read("again.csv")),
                    (&first.out, desk.read("first.csv")),
                    "{line}"
                );
            }
        }
    }
}

#[test]
fn one_game_is_its_row_among_all() {
    let desk = Desk::with_words(40);
    for strategy in STRATEGIES {
        let options = format!("--words words.txt --strategy {strategy} --seed 5");
        desk.expect(&format!("solve --all {options} --csv g.csv"), 0, "total");
        let games = desk.read("g.csv");
        let row: Vec<_> = games.lines().last().unwrap().split(',').collect();
        let shown = desk.expect(&format!("solve {} {options}", row[0].to_uppercase()), 0, "found in").out;
        let guesses = shown.lines().skip(1).map_while(|line| line.split_whitespace().nth(1));
        assert_eq!(guesses.collect::<Vec<_>>().join(" "), row[2], "{strategy}");
    }
}

#[test]
fn random_play_follows_its_seed() {
    let desk = Desk::with_words(20);
    let play = |seed| {
        desk.expect(&format!("solve --all --words words.txt --strategy random --seed {seed}"), 0, "95%").out
    };
    assert_eq!(play(1), play(1));
    assert_ne!(play(1), play(2));
}

#[test]
fn a_limit_that_is_not_kept_fails() {
    let desk = Desk::new();
    desk.write("w.txt", "batch catch hatch latch match");
    desk.expect("solve --all --words w.txt --max-guesses 3", 1, "lost     2 games over the limit");
    desk.expect("solve match --words w.txt --max-guesses 3", 1, "over the limit of 3");
    let optimal = "solve --all --secrets w.txt --max-guesses 3 --strategy optimal --csv g.csv";
    desk.expect(
        optimal,
        1,
        "proved impossible over all openers: no strategy wins every game within 3 guesses",
    );
    assert!(!desk.path("g.csv").exists());
    desk.write("g.txt", "climb");
    desk.expect(&format!("{optimal} --guesses g.txt"), 0, "total    10, proved optimal over all openers");
}

#[test]
fn openers_and_compare_give_the_totals_of_solve() {
    let desk = Desk::with_words(30);
    for command in ["openers --top 3", "openers --top 3 --strategy optimal", "compare optimal,fast minimax"] {
        desk.expect(&format!("{command} --words words.txt --csv t.csv"), 0, "proved");
        let (table, mut totals) = (desk.read("t.csv"), Vec::new());
        for row in table.lines().skip(1).map(|row| row.split(',').collect::<Vec<_>>()) {
            let alone =
                desk.run(&format!("solve --all --words words.txt --strategy {} --opener {}", row[0], row[1]));
            assert_eq!((row[2], row[6] == "true"), (&*alone.total().to_string(), row[0] == "optimal"));
            totals.push(alone.total());
        }
        assert!(totals.len() == 3 && totals.is_sorted(), "{table}");
    }
}

#[test]
fn a_long_list_is_played_and_a_longer_one_refused() {
    let desk = Desk::with_words(5);
    let list = |words: usize| (0..words).map(|n| spelt(n * 104_729) + "\n").collect::<String>();
    desk.write("long.txt", &list(46_370));
    desk.expect("solve --all --secrets words.txt --guesses long.txt", 0, "total");
    desk.expect("solve --all --words long.txt --strategy optimal", 2, "raise --memory");
    desk.write("longer.txt", &list(60_001));
    desk.expect("solve --all --words longer.txt", 2, "longer.txt is too long: the lists hold 60001 words");
}

#[test]
fn wrong_calls_are_explained() {
    let desk = Desk::new();
    desk.write("empty.txt", "\n");
    for (line, said) in [
        ("solve", "required"),
        ("solve cat", "not four to eight letters"),
        ("solve cats", "cats is not five letters"),
        ("solve zzzzz", "zzzzz is not in the list of secrets"),
        ("solve ghoul --csv g.csv", "use --all"),
        ("solve --all --opener zzzzz", "the opener zzzzz is not in the list"),
        ("solve --all --words empty.txt", "empty.txt holds no five-letter word"),
        ("solve --all --guesses absent.txt", "cannot read absent.txt"),
        ("solve --all --strategy optimal --csv absent/g.csv", "cannot write absent/g.csv"),
        ("solve --all --csv same --tree same", "named for two different files"),
        ("solve --all --max-guesses 0", "1..=100"),
        ("solve --all --time-limit 5", "--time-limit is for the optimal strategy"),
        ("solve --all --shard 1/2", "--shard is for the optimal strategy"),
        ("solve --all --strategy optimal --shard 0/2", "I from 1 to N"),
        ("solve --all --strategy optimal --time-limit soon", "such as 90s"),
        ("solve --all --strategy optimal --memory 10M", "needs at least"),
        ("openers zzzzz", "the opener zzzzz"),
        ("compare best", "possible values"),
        ("merge empty.txt", "empty.txt is not a saved search"),
    ] {
        desk.expect(line, 2, said);
    }
}
