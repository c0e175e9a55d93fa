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
