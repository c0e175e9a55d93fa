//! `hint`, on a game in progress and on a transcript.

use super::Desk;

fn first_guess(out: &str) -> &str {
    &out.lines().skip_while(|line| !line.starts_with("guess")).nth(1).unwrap()[..5]
}

#[test]
fn the_handouts_game() {
    let desk = Desk::new();
    desk.expect("hint spray=---a- again=agA--", 0, "1 word fits:\n  guava\n");
    desk.expect("hint spray=---a- guava=GUAVA", 0, "guava was found in 2 guesses");
}

#[test]
fn the_first_hint_is_the_solvers_own_guess() {
    let desk = Desk::new();
    for options in ["", "--hard", "--strategy minimax"] {
        let game = desk.expect(&format!("solve ghoul --opener spray {options}"), 0, "-----").out;
        let second = game.lines().nth(2).unwrap().split_whitespace().nth(1).unwrap();
        assert_eq!(
            first_guess(&desk.expect(&format!("hint spray=----- {options}"), 0, "words fit").out),
            second
        );
    }
    assert_eq!(first_guess(&desk.expect("hint --opener ghoul", 0, "").out), "ghoul");
}

#[test]
fn optimal_hints_keep_the_rules() {
    let desk = Desk::new();
    desk.write("s.txt", "batch catch hatch latch match watch");
    desk.write("g.txt", "climb");
    let line = "hint watch=-ATCH --secrets s.txt --guesses g.txt --strategy optimal";
    assert_eq!(first_guess(&desk.expect(line, 0, "2.0000").out), "climb");
    assert!(!desk.expect(&format!("{line} --hard"), 0, "proved optimal").out.contains("climb"));
    desk.expect(&format!("{line} --max-guesses 3"), 0, "climb");
    desk.expect(&format!("{line} --max-guesses 2"), 1, "No guess is sure to win");
    desk.expect(&format!("{line} --max-guesses 1"), 1, "No guess is left");
}

#[test]
fn the_statuses_to_blame_are_named() {
    let desk = Desk::new();
    desk.expect(
        "hint spray=---a- cloud=---u- again=-gA-- tubas=-U---",
        1,
        "spray=---a- and tubas=-U--- contradict each other.",
    );
    // The first two fit no listed word either, but only the last two break the rules.
    desk.expect(
        "hint quick=Q---- fuzzy=--Z-- mummy=-U---",
        1,
        "quick=Q---- and mummy=-U--- contradict each other.",
    );
    desk.expect("hint speed=---e-", 1, "speed=---e- is a status that no secret can give");
    desk.expect("hint zzzzz=ZZZZ-", 1, "no word in the list gives zzzzz=ZZZZ-");
    desk.write("w.txt", "batch catch match");
    let three = "hint bxxxx=----- xxxxx=----- cxxxx=c---- mxxxx=----- --words w.txt";
    desk.expect(three, 1, "bxxxx=-----, cxxxx=c---- and mxxxx=----- cannot all hold");
}

#[test]
fn a_mistyped_turn_is_explained() {
    let desk = Desk::new();
    desk.expect("hint again", 2, "such as again=agA--");
    desk.expect("hint again=gy--b", 2, "each a dash or the letter of again");
    desk.expect("hint agai=agA-", 2, "not five letters");
}

#[test]
fn a_transcript_is_reviewed_turn_by_turn() {
    let desk = Desk::new();
    desk.write("w.txt", "batch catch climb hatch latch match");
    desk.write(
        "game.txt",
        "playgrade transcript 1\nsecret: match\n\n> batch\n> zzzzz\n> cat\n> catch\n> match\n> latch\n",
    );
    let review = "\
turn  words  played  status  expected  left  solver  expected
   1      6  batch   -ATCH        3.0     4  climb        1.0
   2      4  catch   -ATCH        2.5     3  climb        1.0
   3      3  match   MATCH        1.7     1  hatch        1.7

";
    assert!(desk.expect("hint --transcript game.txt --words w.txt", 0, review).err.contains("line 5: zzzzz"));
    desk.expect("hint --transcript game.txt --words w.txt --strategy optimal", 0, "strategy, proved optimal");
    desk.write("w.txt", "batch catch");
    assert!(
        desk.expect("hint --transcript game.txt --words w.txt", 0, "MATCH")
            .err
            .contains("match is not in the list")
    );
    desk.write("wheel.txt", "playgrade transcript 1\nphrase: well done\n");
    desk.expect("hint --transcript wheel.txt", 2, "knows only Lingo");
    desk.expect("hint --transcript w.txt", 2, "a transcript starts with");
}

#[test]
fn a_status_may_be_in_wordles_colours() {
    let desk = Desk::new();
    let lingo = desk.expect("hint again=a-A--", 0, "Try ").out;
    for status in ["ybgbb", "YBGBB", "🟨⬛🟩⬛⬛", "🟦⬜\u{fe0f}🟧⬜\u{fe0f}⬜\u{fe0f}"] {
        assert_eq!(desk.run(&format!("hint again={status}")).out, lingo, "{status}");
    }
    desk.expect("hint again=ybgb", 2, "green, yellow and black");
}

#[test]
fn it_plays_beside_a_person_who_slips() {
    let desk = Desk::new();
    desk.write("w.txt", "batch catch climb ghoul hatch latch match");
    let typed = "undo\ncat\nbatch\nhello\nB A T C -\nghoul=bybbb\nundo\nbatch bgggg\nlatch\nundo\nbbbyb\n";
    let ran = desk.typing("hint --interactive --words w.txt", typed);
    let mut rest = ran.out.as_str();
    for expected in [
        "7 words fit",
        "Try climb: it splits the 7 words into 7 groups; at worst 1 is left. It may win.",
        "There is no turn to take back.",
        "Try again: a word has five letters",
        "The status of batch: hello\nTry again: a status has five marks",
        "No word fits: no word in the list gives batch=BATC-.",
        "4 words fit",
        "Took back ghoul=-h---.",
        "4 words fit:\n  catch hatch latch match\nTry climb",
        "The status of latch: undo\n\n4 words fit",
        "No word fits",
    ] {
        rest = rest.split_once(expected).unwrap_or_else(|| panic!("no {expected:?} in {}", ran.out)).1;
    }
    let won = desk.typing("hint --interactive --words w.txt", "ybbyb\n\nggggg\n");
    assert!(won.out.contains("Try match: it is the only word left."), "{}", won.out);
    assert!(won.out.ends_with("match was found in 2 guesses.\n") && won.code == Some(0));
}

#[test]
fn it_asks_for_a_first_letter_that_is_shown() {
    let said = Desk::new().typing("hint --interactive --first-letter --hard", "12\nZ\nquit\n").out;
    assert!(said.contains("give one letter") && said.contains("\nTry z"), "{said}");
}

#[test]
fn every_table_has_a_legend() {
    let desk = Desk::with_words(40);
    desk.write("game.txt", "playgrade transcript 1\nsecret: abaci\n\n> abaci\n");
    for (line, columns) in [
        ("hint --strategy optimal", "parts,bits,expected,largest,guesses to go,may win"),
        ("hint --transcript game.txt", "words,status,expected,left,solver"),
        ("solve abaci", "status,words left"),
        ("solve --all", "games,total,mean,worst,hardest"),
        ("compare", "opener,total,mean,worst,in 1,proved"),
        ("openers", "opener,total,mean,worst,parts,bits,expected,largest,proved"),
    ] {
        let out = desk.expect(&format!("{line} --words words.txt"), 0, "").out;
        assert!(columns.split(',').all(|column| out.contains(&format!("\n  {column}  "))), "{out}");
    }
}
