//! One fault costs one check of one item, and its feedback says what the program really does.

use crate::feedback::check;
use crate::support::says;
use crate::{LINGO, WHEEL};

const NO_DOT: (&str, &str) = ("            secretList[i] = \".\"\n", "");
const PASS: &str = "    exactMatch(statusList, secretList)\n";

#[test]
fn a_caller_is_not_blamed_however_it_passes_its_arguments() {
    for call in [
        "secretList=secretList, statusList=statusList",
        "**{'secretList': secretList, 'statusList': statusList}",
    ] {
        let said = check(1, LINGO, "", &[NO_DOT, (PASS, &format!("    exactMatch({call})\n"))]);
        says(&said, &["Total: 94/100", "judged with a right exactMatch"]);
    }
}

#[test]
fn a_caller_that_makes_up_for_its_helper_keeps_its_points() {
    let edits = [("    return count\n", "    return count + 1\n"), ("spin * count", "spin * (count - 1)")];
    says(&check(1, WHEEL, "", &edits), &["Total: 94.75/100"]);
}

#[test]
fn a_caller_with_a_fault_of_its_own_is_charged_with_that() {
    let edits = [("count += 1", "count = 1"), ("        return 0\n", "        return money\n")];
    let said = check(1, WHEEL, "do_spin_wheel", &edits);
    says(&said, &["bankrupt does not reset the money", "16/20", "judged with a right update_puzzle"]);
}

#[test]
fn only_a_stand_in_that_was_called_is_mentioned() {
    let inline = "    for i in range(5):\n        if guess[i] == secret[i]:\n            statusList[i], secretList[i] = guess[i].upper(), '.'\n";
    assert!(!check(0, LINGO, "printStatus", &[NO_DOT, (PASS, inline)]).contains("judged with"));
}

#[test]
fn a_stand_in_that_refuses_its_arguments_is_no_crash_of_the_students() {
    let mute = ("    print(\" \".join(statusList))\n", "");
    let as_lists = ("        printStatus(guess, secret)\n", "        printStatus(list(guess), secret)\n");
    let said = check(1, LINGO, "game", &[mute, as_lists]);
    assert!(!said.contains("TypeError") && !said.contains("WrongArguments"), "{said}");
}

#[test]
fn a_fault_on_one_kind_of_line_costs_that_check_alone() {
    for (edit, points) in [
        (("    return guess\n", "    if guess != 'QUIT':\n        return guess\n"), "12/15"),
        (("guess != \"QUIT\" and guess not", "guess not"), "12/15"),
        (("    return guess\n", "    return guess.upper()\n"), "10.5/15"),
    ] {
        says(&check(1, LINGO, "getGuess", &[edit]), &[points]);
    }
}

#[test]
fn feedback_says_only_what_was_seen() {
    let returns_none = (
        "    while guess != \"QUIT\" and guess not in allWords:",
        "    if guess != 'QUIT' and guess not in allWords:\n        return\n    while False:",
    );
    let said = check(1, LINGO, "getGuess", &[returns_none]);
    assert!(said.contains("it returns nothing after an invalid line") && !said.contains("accepts"), "{said}");

    let own_intro =
        "    print('\u{731c}\u{4e00}\u{4e2a}\u{4e94}\u{4e2a}\u{5b57}\u{6bcd}\u{7684}\u{5355}\u{8bcd}' * 3)\n";
    check(0, LINGO, "game", &[("    printIntro()\n", own_intro)]);

    let said = check(0, LINGO, "style", &[("turns", "\u{56de}\u{5408}")]);
    assert!(!said.contains("advice"), "{said}");

    // This main is finished, although it calls none of the functions.
    let inline = [
        ("    printIntro()\n", ""),
        ("= getGuess(allWords)", "= input()"),
        ("        printStatus(guess, secret)\n", ""),
    ];
    assert!(!check(1, LINGO, "game", &inline).contains("still to do"));
}

#[test]
fn one_style_note_names_all_the_functions_that_it_is_about() {
    let edits = [
        ("    \"\"\"Print the rules of the game.\"\"\"\n", ""),
        ("    \"\"\"Print the status that guess earns against secret.\"\"\"\n", ""),
    ];
    says(&check(0, LINGO, "style", &edits), &["there is no comment on printIntro, printStatus"]);
}
