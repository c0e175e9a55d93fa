//! Right values with the wrong words around them.

use crate::feedback::check;
use crate::support::says;
use crate::{LINGO, WHEEL, edited, scratch};

const WIN: &str = "You won in {turns} turns!";
const QUIT: &str = "The word was {secret}.";
const SOLVED: &str = "Solved after {turn} turns, with ${cash}!";
const COPIES: &str = "f\"The phrase has {count} of {letter}.\"";

#[test]
fn swapped_messages_fail_and_cost_one_check() {
    let said = check(
        1,
        LINGO,
        "game",
        &[(WIN, "Du hast aufgegeben: {turns}"), (QUIT, "Du hast gewonnen! {secret}")],
    );
    says(&said, &["a win gets the message of another ending", "24/30"]);
    let said = check(
        1,
        WHEEL,
        "",
        &[(SOLVED, "Wrong! Turn {turn}, ${cash}"), ("That is not the phrase.", "You win!")],
    );
    says(&said, &["the messages for a right and a wrong guess are swapped", "Total: 97.5/100"]);
    let said = check(1, WHEEL, "", &[(COPIES, "'Nope.' if count else 'Good guess!'")]);
    says(&said, &["the messages for a hit and a miss are swapped", "Total: 98/100"]);
}

#[test]
fn one_contrary_message_goes_to_review_and_jokes_are_free() {
    says(
        &check(2, LINGO, "game", &[(WIN, "You gave up after {turns} turns")]),
        &["reads like the one for giving up"],
    );
    check(0, LINGO, "game", &[(QUIT, "You won nothing, quitter. It was {secret}.")]);
    check(0, WHEEL, "", &[("print(\"The phrase was:\",", "print(f'You won ${cash}! It was',")]);
    let falls_through = (
        "    else:\n        print(f\"The",
        "    else:\n        print(f\"You won in {turns} turns!\")\n        print(f\"The",
    );
    says(&check(1, LINGO, "game", &[falls_through]), &["giving up is announced as a win"]);
}

#[test]
fn the_right_number_under_the_wrong_label_fails() {
    let label = "a number stands under the label of another";
    says(&check(1, LINGO, "game", &[(WIN, "Points: {turns}, guesses: {500 - turns}")]), &[label]);
    says(
        &check(1, WHEEL, "do_guess_puzzle", &[(SOLVED, "{turn} turns. Best: {cash}. Money: 77700")]),
        &[label],
    );
    says(
        &check(1, WHEEL, "do_spin_wheel", &[("lands on ${spin}.", "lands on ${money}. Balance: ${spin}")]),
        &[label],
    );
    for summary in [
        "Rondas: {cash} Dinero: {turn}",
        "Geld: {turn}, Runden: {cash}",
        "\u{56de}\u{5408} {cash} \u{73b0}\u{91d1} {turn}",
    ] {
        says(&check(1, WHEEL, "do_guess_puzzle", &[(SOLVED, summary)]), &["the wrong way round"]);
    }
    check(0, LINGO, "game", &[(WIN, "Points: {500 - turns}, guesses: {turns}")]);
    check(0, WHEEL, "", &[(SOLVED, "Best: 77700. Money: {cash}. Rondas: {turn}")]);
}

#[test]
fn a_win_at_once_has_to_say_so() {
    let first = |text: &str| format!("print({text} if turns == 1 else f\"{WIN}\")");
    let win = format!("print(f\"{WIN}\")");
    for (text, status) in [
        ("''", 1),
        ("'Wow, you got it!'", 1),
        ("'Right away!'", 0),
        ("'First try!'", 0),
        ("'Heti oikein!'", 2),
    ] {
        check(status, LINGO, "game", &[(&win, &first(text))]);
    }
}

#[test]
fn only_a_no_about_money_stands_for_nothing() {
    let status = "print(f\"\\nTurn {turn}, cash ${cash}\")";
    let with = |rest: &str| {
        format!("print('Turn', turn); print('No hints today.'); print(f'${{cash}}' if cash else {rest})")
    };
    says(&check(1, WHEEL, "game", &[(status, &with("''"))]), &["does not start by showing $0"]);
    check(0, WHEEL, "game", &[(status, &with("'No money yet.'"))]);
    check(0, WHEEL, "game", &[(status, &with("'You have nothing.'"))]);
    check(2, WHEEL, "game", &[(status, &with("'Lompakko on tyhja.'"))]);
}

#[test]
fn wording_that_passes_unread_is_recorded() {
    let scratch = scratch();
    scratch.write("class/s01/lingo.py", edited(LINGO, &[(WIN, "Voitit {turns} vuorolla!")]));
    scratch.write("class/s02/lingo.py", LINGO);
    scratch.run("grade lingo class --out out");
    let win = |name: &str| {
        let wording = scratch.student(name)["graded"]["wording"].as_array().unwrap().clone();
        let win = wording.into_iter().find(|it| it["occasion"] == "a win").unwrap();
        format!("{} {}", win["text"], win["is_read"])
    };
    assert_eq!([win("s01"), win("s02")], ["\"Voitit # vuorolla!\" false", "\"You won in # turns!\" true"]);
}
