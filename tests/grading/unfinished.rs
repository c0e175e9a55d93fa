//! Programs whose game is half written, or whose fault lies elsewhere than where it shows.

use crate::feedback::check;
use crate::support::says;
use crate::{LINGO, WHEEL, edited, scratch};

const NEXT_GUESS: &str = "        guess = getGuess(allWords)\n        turns";
const LOOP: &str = "while guess != secret and guess != \"QUIT\":";

#[test]
fn a_broken_loop_is_judged_against_the_secret_that_it_picked() {
    let forgets = (NEXT_GUESS, "        getGuess(allWords)\n        turns");
    let said = check(1, LINGO, "game", &[forgets]);
    says(&said, &["QUIT does not end the game", "\"cloud\", \"QUIT\""]);
    assert!(!said.contains("not shown at the end"), "{said}");

    // Without the secret at the end, the first statuses tell it. Without those too, the winning word does.
    let untold = ("The word was {secret}.", "Bye.");
    let unscored = ("        printStatus(guess, secret)\n", "");
    let inner = ("choice(allWords)", "choice(allWords[7:])");
    for edits in [[forgets, untold, inner], [unscored, untold, inner]] {
        let said = check(1, LINGO, "game", &edits);
        assert!(!said.contains("the input \"tiger\":"), "a win at once is right: {said}");
    }
}

#[test]
fn a_main_that_only_tests_its_functions_earns_only_its_instructions() {
    let said = check(
        1,
        LINGO,
        "game",
        &[("    secret = choice(allWords)\n", "    return print(getGuess(allWords))\n")],
    );
    says(&said, &[" 3/30"]);
    assert!(!said.contains("the same in every game"), "{said}");
}

#[test]
fn the_secret_at_an_early_end_is_no_leak() {
    let said = check(1, LINGO, "game", &[(LOOP, &LOOP.replace("while", "while turns < 3 and"))]);
    says(&said, &["the game ends on a wrong guess", "24/30"]);
}

#[test]
fn a_main_that_is_never_called_is_named() {
    for source in [LINGO, WHEEL] {
        says(
            &check(1, source, "game", &[("\n    main()", "\n    pass")]),
            &["main() is never called", "def main()"],
        );
    }
}

#[test]
fn a_crash_inside_a_right_function_shows_the_call() {
    let said =
        check(1, LINGO, "", &[("        printStatus(guess, secret)", "        printStatus(turns, secret)")]);
    says(
        &said,
        &["TypeError", "list(guess)", "printStatus passes its own checks", "printStatus(turns, secret)"],
    );
}

#[test]
fn a_def_that_does_not_count_is_explained() {
    let again = ("def main(", "def exactMatch(statusList, secretList):\n    pass\n\n\ndef main(");
    says(&check(1, LINGO, "exactMatch", &[again]), &["a later, empty def replaces it"]);
    let inside = [
        ("def printIntro(", "def other("),
        ("    printIntro()\n", "    def printIntro():\n        other()\n"),
    ];
    says(&check(1, LINGO, "printIntro", &inside), &["its def is nested in another function"]);
}

#[test]
fn a_slip_in_a_def_alone_costs_no_style() {
    says(
        &check(1, LINGO, "", &[("def inexactMatch", "def inExactMatch")]),
        &["18/20", "style              5/5"],
    );
}

#[test]
fn refusing_the_right_phrase_keeps_the_marks_for_a_wrong_one() {
    let said = check(1, WHEEL, "do_guess_puzzle", &[("== list_to_string(answer)", "== answer")]);
    says(&said, &["it refuses the right phrase", "4.5/10"]);
}

#[test]
fn a_lost_total_is_charged_once_and_a_wrong_one_at_the_win_still_is() {
    let said = check(1, WHEEL, "game", &[("cash = do_spin_wheel(", "do_spin_wheel(")]);
    says(&said, &["do_spin_wheel returns the new total", "21.25/25"]);
    let said =
        check(1, WHEEL, "game", &[("(answer, turn, cash)\n        else", "(answer, turn, 0)\n        else")]);
    says(&said, &["the win ", "21.25/25"]);
    let both =
        [("(answer, turn, cash)\n        else", "(answer, turn, 0)\n        else"), (", cash ${cash}", "")];
    says(&check(1, WHEEL, "game", &both), &["the win ", "17.5/25"]);
}

#[test]
fn replay_shows_each_rule_that_a_program_breaks() {
    let scratch = scratch();
    scratch
        .write("mine.py", edited(LINGO, &[("    printIntro()\n", ""), ("The word was {secret}.", "Bye.")]));
    let said = scratch.exits(1, "replay lingo fixtures/lingo/transcripts/quit-later.txt --program mine.py");
    says(&said, &["no instructions come before", "the secret is not shown at the end"]);
}
