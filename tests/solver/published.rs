//! The totals that Alex Selby's solver and the textbook rules give on the public Wordle lists.

use super::{Desk, project};
use std::fs;

const CLASSIC: &str = "--secrets secrets-2315.txt --guesses guesses-12972.txt";

fn desk() -> Desk {
    let desk = Desk::new();
    for list in fs::read_dir(project("../shared/words")).unwrap().map(Result::unwrap) {
        fs::copy(list.path(), desk.path(list.file_name().to_str().unwrap())).unwrap();
    }
    desk
}

#[track_caller]
fn assert_optimal(desk: &Desk, options: &str, total: u32) {
    desk.expect(
        &format!("solve --all --strategy optimal {options}"),
        0,
        &format!("total    {total}, proved optimal"),
    );
}

#[test]
#[ignore = "needs ../shared/words"]
fn rules_of_thumb() {
    let desk = desk();
    for (strategy, with_salet, opener, alone) in [
        ("fast", 7929, "trace", 7943),
        ("parts", 7937, "trace", 7949),
        ("entropy", 7946, "soare", 8020),
        ("expected-size", 7979, "roate", 8059),
        ("minimax", 8158, "arise", 8272),
    ] {
        let line = format!("solve --all {CLASSIC} --strategy {strategy}");
        assert_eq!(desk.run(&format!("{line} --opener salet")).total(), with_salet, "{strategy}");
        assert_eq!(desk.expect(&line, 0, &format!("opening with {opener}")).total(), alone, "{strategy}");
    }
}

#[test]
#[ignore = "needs ../shared/words"]
fn optimal_totals_for_given_openers() {
    let desk = desk();
    for (options, total) in [
        ("salet", 7920),
        ("salet --max-guesses 6", 7920),
        ("salet --max-guesses 5", 7920),
        ("reast --max-guesses 6", 7923),
        ("crate --max-guesses 6", 7926),
        ("slate --max-guesses 6", 7928),
        ("crane --max-guesses 6", 7930),
        ("salet --hard --max-guesses 6", 8122),
        ("salet --hard", 8116),
    ] {
        assert_optimal(&desk, &format!("{CLASSIC} --opener {options}"), total);
    }
    let four = format!("solve --all --strategy optimal {CLASSIC} --opener salet --max-guesses 4");
    desk.expect(&four, 1, "proved impossible");
    for (secrets, total) in [(2309, 7883), (3158, 11219)] {
        let lists = format!("--secrets secrets-{secrets}.txt --guesses guesses-14855.txt");
        assert_optimal(&desk, &format!("{lists} --opener tarse --max-guesses 6"), total);
    }
}

#[test]
#[ignore = "needs ../shared/words"]
fn optimal_totals_for_small_lists() {
    let desk = desk();
    let (secrets, guesses) = (desk.read("secrets-2315.txt"), desk.read("guesses-12972.txt"));
    let in_a_family = |word: &&str| ["ills", "ight", "atch", "ears", "ares"].contains(&&word[1..]);
    let lists: [(Vec<_>, _, _, _); 4] = [
        (secrets.lines().step_by(10).collect(), "", 648, 648),
        (secrets.lines().step_by(4).collect(), "--guesses secrets-2315.txt", 1720, 1728),
        (guesses.lines().filter(in_a_family).collect(), "", 357, 438),
        (secrets.lines().filter(|word| word.ends_with("er")).collect(), "", 542, 544),
    ];
    for (words, guesses, normal, hard) in lists {
        desk.write("small.txt", &words.join("\n"));
        assert_optimal(&desk, &format!("--secrets small.txt {guesses}"), normal);
        assert_optimal(&desk, &format!("--secrets small.txt {guesses} --hard"), hard);
    }
    assert_optimal(&desk, "--words small.txt --hard --max-guesses 6", 560);
    desk.expect("solve --all --strategy optimal --words small.txt --max-guesses 5", 1, "proved impossible");
}

#[test]
#[ignore = "needs ../shared/words"]
fn optimal_totals_for_the_leading_openers() {
    let desk = desk();
    for (file, rules) in [("openers-2315.txt", ""), ("openers-2315-hard.txt", "--hard")] {
        for line in desk.read(file).lines().step_by(10) {
            let (opener, total) = line.split_once(' ').unwrap();
            assert_optimal(
                &desk,
                &format!("{CLASSIC} {rules} --max-guesses 6 --opener {opener}"),
                total.parse().unwrap(),
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared/words"]
fn the_totals_of_several_openers_at_once() {
    let desk = desk();
    let lists = "--secrets secrets-2309.txt --guesses guesses-14855.txt --max-guesses 6";
    desk.expect(
        &format!("openers --all snide salet slice --strategy optimal {lists} --csv t.csv"),
        0,
        "3 of 3",
    );
    let csv = desk.read("t.csv");
    let totals: Vec<_> = csv.lines().skip(1).filter_map(|row| row.split(',').nth(2)).collect();
    assert_eq!(totals, ["7894", "7961", "8069"]);
}
