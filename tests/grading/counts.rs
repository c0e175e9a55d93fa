//! Numbers of turns that are not simply printed in digits.

use crate::feedback::check;
use crate::support::says;
use crate::{LINGO, WHEEL};

const WIN: &str = "print(f\"You won in {turns} turns!\")";
const UNKNOWN: &str = "review: the number of turns may be in words that the grader cannot read";
const UNSHOWN: &str = "the win does not show the number of turns";
/// Spanish up to ten, and digits from there on.
const SPANISH: (&str, &str) = (
    "def main(",
    "def say(n):\n    return ('cero uno dos tres cuatro cinco seis siete ocho nueve diez'.split() + [n] * n)[n]\n\n\ndef main(",
);

#[test]
fn a_count_in_unknown_words_goes_to_review() {
    for win in ["print('Has ganado en', say(turns), 'turnos')", "print('Round', chr(0x245f + turns))"] {
        says(&check(2, LINGO, "game", &[SPANISH, (WIN, win)]), &[UNKNOWN]);
    }
    says(&check(2, WHEEL, "do_guess_puzzle", &[SPANISH, ("{turn} turns", "{say(turn)} turnos")]), &[UNKNOWN]);
    says(&check(2, WHEEL, "game", &[SPANISH, ("Turn {turn}", "Turno {say(turn)}")]), &[UNKNOWN]);
}

#[test]
fn words_that_fit_more_than_one_count_are_no_count() {
    for win in [
        "print(['Genius', 'Superb', 'Great', 'Good', 'Fair', 'Phew'][min(turns, 6) - 1])",
        "print(choice(['Nice!', 'Bravo!', 'Well done!']))",
        "print('You won!', '\u{2605}' * turns)",
    ] {
        says(&check(1, LINGO, "game", &[(WIN, win)]), &[UNSHOWN]);
    }
    let remark = "{__import__('random').choice(['Go', 'Onward', 'Spin', 'Think', 'Next'])}";
    says(&check(1, WHEEL, "game", &[("Turn {turn}", remark)]), &["a turn does not show its right number"]);
    says(&check(1, WHEEL, "do_guess_puzzle", &[("{turn} turns", remark)]), &["the right number of turns"]);
}

#[test]
fn a_win_whose_words_change_is_played_at_every_length() {
    let win = |middle: &str| {
        format!("print('Fast:' if turns < 9 else 'Fine:' if turns < 11 else 'Slow:', {middle})")
    };
    check(0, LINGO, "game", &[(WIN, &win("turns"))]);
    let said = check(1, LINGO, "game", &[(WIN, &win("'' if 9 <= turns < 11 else turns"))]);
    says(&said, &[UNSHOWN, "9 turns"]);
}

#[test]
fn a_numbered_row_is_a_count_only_beside_some_word_of_the_win() {
    let row = (
        "        printStatus(guess, secret)\n",
        "        print(turns, end=': ')\n        printStatus(guess, secret)\n",
    );
    let last_row = "print(turns, end=': '); printStatus(guess, secret)";
    check(0, LINGO, "game", &[row, (WIN, &format!("{last_row}; print('Lingo!')"))]);
    says(
        &check(2, LINGO, "game", &[row, (WIN, last_row)]),
        &["review: the win prints only what other turns print"],
    );
}

#[test]
fn a_score_or_a_threshold_beside_the_count_is_not_a_miscount() {
    let header = ("        turns += 1\n", "        turns += 1\n        print('Turn', turns)\n");
    let first = ("    turns = 1\n", "    turns = 1\n    print('Turn', 1)\n");
    for win in [
        "print('You win!', 'Under 10 turns.' if turns < 10 else 'More than 9.', '' if turns > 1 else 1)",
        "print('You win!', 'Quick!' if turns < 5 else 'Score:', max(100 - 10 * turns, 0) if turns > 4 else '')",
        "print(f'You won in {turns} turns!\\nCongratulations. My best was in 3 turns.')",
        "print('LINGO!')",
        "print('Perfect, 0 misses!' if turns == 1 else f'Won in {turns}')",
    ] {
        check(0, LINGO, "game", &[first, header, (WIN, win)]);
    }
    for win in ["print('Solved:', turns - 1 if turns > 1 else 1)", "print('You won in 1 turns!')"] {
        says(&check(1, LINGO, "game", &[first, header, (WIN, win)]), &["the number of turns is wrong"]);
    }
}

#[test]
fn a_length_that_no_branch_covers_fails() {
    let win = "print(f'Only {turns}!' if turns < 5 else f'You needed {turns}.' if turns > 5 else '')";
    says(&check(1, LINGO, "game", &[(WIN, win)]), &[UNSHOWN, "5 turns"]);
}
