//! Words of other lengths, and a first letter that is shown.

use super::Desk;

const SIX: &str = "banana bandit batter better bitter butter fatter latter letter litter matter sitter";

fn dictionary() -> Desk {
    let desk = Desk::new();
    desk.write("six.txt", SIX);
    desk.write(
        "all.txt",
        &format!(
            "a an at be by cat cats dogs noon apple ghoul {SIX} Boston letters settler assesses sessions catapults"
        ),
    );
    desk
}

#[test]
fn a_list_of_one_length_needs_no_flag() {
    let desk = dictionary();
    desk.expect("solve litter --words six.txt", 0, "litter found in");
    desk.expect("hint butter=B-TTER --words six.txt", 0, "3 words fit:\n  batter better bitter\n");
    desk.expect("compare --words six.txt", 0, "12 secrets, 12 legal guesses");
    desk.expect("openers --words six.txt --strategy optimal", 0, "the best of all 12 openers");
    desk.expect("hint apple=----- --words six.txt", 2, "apple is not six letters");
    desk.expect("hint banana=---a-- --words six.txt", 1, "a status that no secret can give");
}

#[test]
fn a_dictionary_is_read_at_five_letters_or_at_the_length_given() {
    let desk = dictionary();
    assert!(
        desk.expect("solve --all --words all.txt", 0, "2 secrets").err.contains("--length N takes another")
    );
    for (length, secrets) in [(4, 3), (6, 12), (7, 2), (8, 2)] {
        desk.expect(
            &format!("solve --all --words all.txt --length {length}"),
            0,
            &format!("\n{secrets} secrets"),
        );
    }
    desk.expect("solve --all --secrets six.txt --guesses all.txt", 0, "12 legal guesses");
    desk.expect("solve --all --length 6", 2, "the built-in list has no six-letter word");
    desk.expect("solve --all --words six.txt --length 7", 2, "six.txt holds no seven-letter word");
    desk.expect("solve --all --words all.txt --length 9", 2, "from 4 to 8");
}

#[test]
fn long_words_with_more_parts_than_a_byte_holds_play_alike_on_every_kernel() {
    let desk = Desk::with_words(3);
    let words = desk.read("words.txt");
    let words: Vec<_> = words.lines().collect();
    let long = |(index, word): (usize, &&str)| format!("{word}{}\n", &words[index * 37 % words.len()][..3]);
    desk.write("long.txt", &words.iter().enumerate().map(long).collect::<String>());
    let advice = desk.expect("hint --words long.txt --top 1", 0, "parts").out;
    let row = advice.lines().skip_while(|line| !line.starts_with("guess")).nth(1).unwrap();
    let row: Vec<_> = row.split_whitespace().collect();
    assert!(row[1].parse::<u32>().unwrap() > 255, "{advice}");
    let mut totals = Vec::new();
    for strategy in ["optimal", "fast"] {
        let line = format!("solve --all --words long.txt --opener {} --strategy {strategy}", row[0]);
        let ran = desk.expect(&line, 0, "total");
        let portable = desk.command(&line).env("PLAYGRADE_KERNEL", "portable").output().unwrap();
        assert_eq!(String::from_utf8(portable.stdout).unwrap(), ran.out);
        totals.push(ran.total());
    }
    assert!(totals.is_sorted(), "{totals:?}");
}

#[test]
fn a_first_letter_parts_the_list_into_games_of_their_own() {
    let desk = Desk::with_words(12);
    for rules in ["", "--hard", "--strategy optimal", "--strategy optimal --hard"] {
        let line = format!("solve --all --words words.txt {rules}");
        let whole =
            desk.expect(&format!("{line} --first-letter --csv whole.csv"), 0, "the first letter shown");
        assert!(whole.out.contains("\nopeners  a:"), "{}", whole.out);
        desk.expect(&format!("{line} --first-letter=S --csv s.csv"), 0, "opening with");
        let total = |csv: &str| -> u32 {
            let rows = csv.lines().skip(1).filter(|row| row.starts_with('s'));
            rows.map(|row| row.split(',').nth(1).unwrap().parse::<u32>().unwrap()).sum()
        };
        assert_eq!(total(&desk.read("whole.csv")), total(&desk.read("s.csv")), "{rules}");
    }
}

#[test]
fn every_command_takes_the_first_letter() {
    let desk = dictionary();
    desk.expect("solve matter --words six.txt --first-letter", 0, "matter found in 1 guess");
    desk.expect("hint --words six.txt --first-letter=l", 0, "3 words fit:\n  latter letter litter\n");
    desk.expect("hint --words six.txt --first-letter", 2, "as in --first-letter=s");
    desk.expect("hint --words six.txt --first-letter=z", 2, "no secret in the list starts with z");
    desk.expect("compare fast optimal --words six.txt --first-letter", 0, "by letter");
    desk.expect("openers --top 1 --words six.txt --first-letter --csv o.csv", 0, "that start with m");
    let letters: String = desk.read("o.csv").lines().skip(1).filter_map(|row| row.chars().last()).collect();
    assert_eq!(letters, "bflms");
    desk.expect("solve --all --words six.txt --first-letter --hard --opener banana", 2, "--first-letter=b");
}

#[test]
fn the_files_of_format_2_keep_their_form() {
    let desk = Desk::new();
    desk.write("w.txt", "banana bandit letter");
    let line = "solve --all --words w.txt --first-letter --strategy optimal";
    desk.expect(&format!("{line} --tree t.json"), 0, "total    4");
    assert_eq!(desk.read("t.json"), include_str!("tree-2.json"));
    desk.expect(&format!("{line} --tree t.txt"), 0, "");
    assert_eq!(desk.read("t.txt"), "b: banana (2 words, may win)\n  BAN--- bandit\nl: letter\n");
    desk.write("old.search", include_str!("half-done-2.search"));
    desk.expect("merge old.search", 2, "a shard is missing");
    assert!(
        desk.expect(&format!("{line} --state old.search"), 0, "4, proved").err.contains("1 of 2 letters")
    );
}

#[test]
fn a_person_plays_any_length() {
    let desk = Desk::new();
    desk.write("w.txt", "banana bandit");
    let first =
        desk.typing("play lingo --words w.txt --first-letter --seed 1", "apple\nbandit\nbanana\n").out;
    for text in ["my six-letter word", "It starts with B.", "A guess has six letters", "You won in"] {
        assert!(first.contains(text), "{first}");
    }
    desk.expect("play wheel --first-letter", 2, "for lingo only");
}
