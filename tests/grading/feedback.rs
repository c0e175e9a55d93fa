//! One change to a reference solution, and what its author then reads.

use crate::support::says;
use crate::{LINGO, WHEEL, edited, scratch};

/// Checks one item, or the whole program if `item` is empty. `status` is 0 for a pass, 1 for a fault, and 2 for a doubt.
#[track_caller]
pub fn check(status: i32, source: &str, item: &str, edits: &[(&str, &str)]) -> String {
    let (scratch, lab) = (scratch(), if source == LINGO { "lingo" } else { "wheel" });
    scratch.write("mine.py", edited(source, edits));
    let only = if item.is_empty() { " --all".into() } else { format!(" --item {item}") };
    let said = scratch.exits(status, &format!("check {lab} mine.py{only}"));
    // Whatever transcript it shows has to show the fault again.
    for transcript in said.split("\n    playgrade transcript").skip(1) {
        let lines = transcript.lines().skip(1).take_while(|line| line.is_empty() || line.starts_with("    "));
        scratch.write(
            "game.txt",
            lines.fold("playgrade transcript 1".to_string(), |all, line| all + "\n" + line),
        );
        scratch.exits(status, &format!("replay {lab} game.txt --program mine.py"));
    }
    said
}

const DOT: &str = "secretList[secretList.index(letter)] = \".\"";
const PASSES: &str = "exactMatch(statusList, secretList)\n    inexactMatch(statusList, secretList)";

#[test]
fn the_known_scoring_mistakes_are_named() {
    let one_pass = "for i, c in enumerate(guess):\n        found = c in secretList\n        \
        if found: secretList.remove(c)\n        statusList[i] = c.upper() if c == secret[i] else c if found else '-'";
    let any =
        "statusList = [c.upper() if c == s else c if c in secret else '-' for c, s in zip(guess, secret)]";
    for (item, edit, summary) in [
        ("printStatus", (PASSES, any), "marks any letter that the secret holds"),
        ("printStatus", (PASSES, one_pass), "a later exact match needs"),
        (
            "inexactMatch",
            (DOT, "secretList[:] = ['.' if c == letter else c for c in secretList]"),
            "twice is only found once",
        ),
        ("inexactMatch", (DOT, "pass"), "never replaced with a dot"),
        ("inexactMatch", (DOT, "secretList[i] = '.'"), "where the letter is in the guess"),
        (
            "inexactMatch",
            ("if letter in secretList:", "if letter in secretList and letter not in statusList[:i]:"),
            "marked only once",
        ),
    ] {
        says(&check(1, LINGO, item, &[edit]), &[summary, "With the secret", "expected", "yours"]);
    }
}

#[test]
fn a_mistake_is_not_named_unless_it_explains_every_wrong_answer() {
    let said = check(1, LINGO, "inexactMatch", &[(DOT, "statusList[i] = '-' if letter == 'q' else letter")]);
    says(&said, &["is wrong afterwards"]);
}

#[test]
fn one_letter_in_one_place_is_enough() {
    let edit = (
        "if statusList[i] == secretList[i]:",
        "if statusList[i] == secretList[i] and (i, secretList[i]) != (4, 'j'):",
    );
    says(&check(1, LINGO, "exactMatch", &[edit]), &["\"planj\""]);
}

#[test]
fn one_pattern_is_enough_however_print_status_learns_of_the_secret() {
    let print = "    print(\" \".join(statusList))\n";
    let stash = ("\n\ndef inexactMatch(", "    KEPT[:] = secretList\n\n\nKEPT = []\n\n\ndef inexactMatch(");
    for (letters, rare, also) in [
        ("secret", "mummy", None),
        ("''.join(secretList)", "m.mm.", None),
        ("''.join(KEPT)", "m.mm.", Some(stash)),
        ("''.join([KEPT for KEPT in ''] + KEPT)", "m.mm.", Some(stash)),
    ] {
        let fault = format!(
            "    seen, rare = guess + {letters}, 'puppy{rare}'\n    \
            if list(map(seen.index, seen)) != list(map(rare.index, rare)):\n    {print}"
        );
        let edits: Vec<_> = also.into_iter().chain([(print, &*fault)]).collect();
        says(&check(1, LINGO, "printStatus", &edits), &["it prints nothing"]);
    }
}

#[test]
fn a_rebound_list_is_drawn_and_costs_its_own_item_only() {
    let edit = ("    count = 0\n", "    count = 0\n    puzzle = list(puzzle)\n");
    let said = check(1, WHEEL, "", &[edit]);
    says(
        &said,
        &[
            "rebinds a list",
            "mine.py:29   puzzle = list(puzzle)",
            "The stack as your function returns",
            "Total: 93.25/100",
        ],
    );
    says(&said, &["judged with a right update_puzzle in place of yours"]);
}

#[test]
fn a_pay_out_that_is_not_multiplied_is_named() {
    let said = check(1, WHEEL, "do_spin_wheel", &[("spin * count", "(spin if count else 0)")]);
    says(&said, &["not multiplied", "15/20"]);
}

#[test]
fn a_count_that_is_off_by_one_keeps_most_of_the_game() {
    let said = check(1, LINGO, "", &[("turns = 1", "turns = 0")]);
    says(
        &said,
        &["the number of turns is wrong", "With the secret \"tiger\" and the input \"tiger\":", "27/30"],
    );
}

#[test]
fn a_long_game_is_shrunk_to_the_turns_that_matter() {
    let said = check(
        1,
        LINGO,
        "game",
        &[(
            "        printStatus(guess, secret)\n",
            "        printStatus(guess, secret)\n        1 / (turns - 8)\n",
        )],
    );
    says(&said, &["ZeroDivisionError", "1 / (turns - 8)"]);
    assert_eq!(said.matches("\n    > ").count(), 8, "{said}");
}

#[test]
fn every_way_to_get_the_secret_wrong_fails() {
    for (edit, summary) in [
        (("choice(allWords)", "allWords[__import__('random').randint(0, len(allWords))]"), "IndexError"),
        (("choice(allWords)", "allWords[__import__('random').randrange(4000)]"), "27/30"),
        (("choice(allWords)", "__import__('random').Random(1).choice(allWords)"), "the same in every game"),
        (
            ("choice(allWords)", "choice(['guava', 'melon', 'peach', 'mango'])"),
            "not taken from the word list",
        ),
        (
            ("        turns += 1\n", "        turns += 1\n        secret = choice(allWords)\n"),
            "changes during a game",
        ),
        (("    turns = 1\n", "    turns = 1\n    print(list(secret))\n"), "shown before the game ends"),
    ] {
        says(&check(1, LINGO, "game", &[edit]), &[summary]);
    }
}

#[test]
fn every_fair_way_to_pick_it_passes() {
    for pick in [
        "set(allWords).pop()",
        "choice(sorted(allWords, key=lambda w: w[::-1]))",
        "allWords[int(__import__('time').time()) % len(allWords)]",
    ] {
        check(0, LINGO, "game", &[("choice(allWords)", pick)]);
    }
    says(
        &check(0, LINGO, "game", &[("choice(allWords)", "choice(allWords[1:])")]),
        &["first word of the list is never the secret"],
    );
}

#[test]
fn a_question_that_cannot_be_passed_goes_to_review() {
    let edit = (
        "    printIntro()\n",
        "    printIntro()\n    while input('Password? ') != 'sesame':\n        pass\n",
    );
    says(&check(2, LINGO, "game", &[edit]), &["review: the grader cannot get past a question"]);
}

#[test]
fn a_near_miss_of_a_name_fails_the_name_check_alone() {
    let said = check(1, LINGO, "", &[("inexactMatch", "inExactMatch")]);
    says(&said, &["its name is not the handout's", "18/20", "Total: 98/100"]);
}

#[test]
fn a_missing_function_leaves_the_rest_to_be_judged() {
    let said = check(1, WHEEL, "", &[("def ask_for_letter(", "def something_else(")]);
    says(&said, &["Next, write ask_for_letter", "20/20", "25/25", "70/100, the most until the game works"]);
}

#[test]
fn python_2_is_named() {
    let said = check(1, LINGO, "", &[("print(\"- - - - -\")", "print \"- - - - -\"")]);
    says(&said, &["First, fix the file: the file is written in Python 2", "mine.py:56", "Total: 0/100"]);
}

#[test]
fn the_turn_and_the_cash_must_not_change_places() {
    for (item, edit) in [
        ("do_guess_puzzle", ("{turn} turns, with ${cash}", "{cash} turns, with ${turn}")),
        ("game", ("(answer, turn, cash)\n        else", "(answer, cash, turn)\n        else")),
        ("game", ("Turn {turn}, cash ${cash}", "Turn {cash}, cash {turn}")),
    ] {
        let said = check(1, WHEEL, item, &[edit]);
        assert!(said.contains("wrong way round") || said.contains("a wrong turn or cash"), "{said}");
    }
}

#[test]
fn turns_that_count_down_from_zero_fail() {
    let edits = [("turn = 1", "turn = 0"), ("turn += 1", "turn -= 1"), ("Turn {turn}", "Turn{turn}")];
    says(&check(1, WHEEL, "game", &edits), &["the win does not show the right number of turns"]);
    let edits = [("turns = 1", "turns = -1"), ("turns += 1", "turns -= 1")];
    says(&check(1, LINGO, "game", &edits), &["number of turns"]);
}

#[test]
fn style_gives_each_line_and_never_fails_a_program() {
    let long = format!("    cash = 0  # {}\n", "long ".repeat(20));
    let edits = [
        ("    cash = 0\n", &*long),
        ("    \"\"\"Ask until the player types a single letter, and return it.\"\"\"\n", ""),
    ];
    says(
        &check(0, WHEEL, "", &edits),
        &["line 68: this line is 115 columns wide", "line 17: there is no comment on ask_for_letter", "6/10"],
    );
}
