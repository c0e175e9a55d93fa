//! The expected calls of `do_spin_wheel`.

use super::edition::Edition;
use crate::driver::Value;
use crate::expect::{
    CallRules, Case, Check, Demand, Pauses, Play, Quantity, Rule, ScreenRules, ValueRule, Wanted, Way,
};
use crate::games::wheel::{Board, Spin};
use crate::judge::{FunctionItem, Share};
use crate::labs::common::{self, NAMED, RETURNS, news, with};
use crate::text;

const SPIN: Check = Check("spin");
const BANKRUPT: Check = Check("bankrupt");
const PAY_OUT: Check = Check("pay-out");
const LISTS: Check = Check("lists");
const REPEAT: Check = Check("repeat");

pub const DO_SPIN_WHEEL: FunctionItem = FunctionItem {
    name: "do_spin_wheel",
    parameters: &["money", "puzzle", "answer", "guessed"],
    may_call: &["ask_for_letter", "update_puzzle"],
    shares: &[
        NAMED,
        Share::main(SPIN, 10),
        Share::main(BANKRUPT, 20),
        Share::main(PAY_OUT, 25),
        Share::main(LISTS, 15),
        Share::main(REPEAT, 20),
    ],
};

const SPINS_ONCE: Rule = Rule::new(SPIN, "it does not spin the wheel", "Get the amount from spin_wheel().")
    .worded_for(&[(
        Way::WrongValue,
        "it spins the wheel more than once",
        "Each call of spin_wheel() is a new spin. Keep the first result in a variable.",
    )]);
const SHOWS_SPIN: Rule =
    Rule::new(SPIN, "it does not print the amount of the spin", "Print the result of the spin.");
const MEANS_IT: Rule = Rule::new(
    SPIN,
    "the messages for a hit and a miss are swapped",
    "Check which goes with which condition.",
);
const ASKS_LETTER: Rule = Rule::new(SPIN, "it does not ask until it has a letter", "Use ask_for_letter.");

const NO_TOTAL: &[(Way, &str, &str)] = &[(
    Way::NoResult,
    "it does not always return the total",
    "Every way through the function has to return the money.",
)];
const NEW_TOTAL: &str = "The new total is the old one plus the spin times the number of copies.";
const PAYS: Rule = Rule::new(PAY_OUT, "it returns a wrong total", NEW_TOTAL).worded_for(NO_TOTAL);

const WHY_OVER: &str = "Tell the player why the turn is over.";
const RESETS: Rule =
    Rule::new(BANKRUPT, "bankrupt does not reset the money", "On -1 the new total is 0: return that.")
        .worded_for(NO_TOTAL);
const BANKRUPT_ENDS: Rule =
    Rule::new(BANKRUPT, "it asks for a letter after bankrupt", "Bankrupt ends the turn.");
const SAYS_BANKRUPT: Rule = Rule::new(BANKRUPT, "bankrupt gets no message", WHY_OVER);

const REPEAT_IS_OVER: &str =
    "If the letter was already guessed, print an error message and that turn is over.";
const PAYS_NOTHING: Rule =
    Rule::new(REPEAT, "a repeated letter changes the money", REPEAT_IS_OVER).worded_for(NO_TOTAL);
const REPEAT_ENDS: Rule = Rule::new(REPEAT, "a repeated letter does not end the turn", REPEAT_IS_OVER);
const SAYS_REPEAT: Rule = Rule::new(REPEAT, "a repeated letter gets no message", WHY_OVER);

const GUESSED: Rule = Rule::new(
    LISTS,
    "the list of guessed letters is wrong afterwards",
    "Add each new letter to guessed once, whether or not it is in the answer.",
);
const PUZZLE: Rule = Rule::new(
    LISTS,
    "the puzzle is wrong afterwards",
    "A new letter shows in the caller's puzzle: use update_puzzle.",
);
const ANSWER: Rule =
    Rule::new(LISTS, "it changes the answer", "Check the order of the arguments to update_puzzle.");

pub fn do_spin_wheel(edition: &Edition) -> Vec<Case> {
    const PHRASE: &str = "within your grasp";
    let case = |phrase: &str, guessed: &str, cash: u64, spin: Spin, lines: &str| {
        let board = Board { phrase: phrase.into(), guessed: guessed.into(), cash };
        spin_case(edition, &board, spin, &lines.split_whitespace().collect::<Vec<_>>())
    };
    let cash = |index| Spin::Cash(edition.amount(index));
    let (usual, money) = (cash(7), edition.amount(3) + edition.amount(6));
    let mut cases = vec![
        case(PHRASE, "", 0, usual, "y"),
        case(PHRASE, "w", money, usual, "i"),
        case(PHRASE, "w", money, usual, "z"),
        case(PHRASE, "w", money, usual, "w"),
        case(PHRASE, "wz", money, usual, "z"),
        case(PHRASE, "", 0, usual, "z"),
        case(PHRASE, "izqrw", money, usual, "i"),
        case(PHRASE, "izqrw", money, usual, "q"),
        case(PHRASE, "izqrw", 0, usual, "r"),
        case(PHRASE, "z", 0, usual, "ab 47 + p"),
        case("no way!", "nowa", money, usual, "y"),
        case("no way!", "noway", money, usual, "x"),
        case("no way!", "noway", money, usual, "y"),
        case("as american as apple pie", "e", 100 * money, usual, "a"),
    ];
    if edition.has_bankrupt() {
        let boards = [("w", money), ("", 0), ("izq", 100 * money)];
        cases.extend(boards.map(|(guessed, cash)| case(PHRASE, guessed, cash, Spin::Bankrupt, "")));
    }
    let pangram = "pack my box, with five dozen liquor-jugs";
    for (index, letter) in ('a'..='z').enumerate() {
        let earlier: String = ('a'..letter).collect();
        cases.push(case(pangram, &earlier, index as u64 * money, cash(index), &letter.to_string()));
    }
    // With as many misses, the message for a hit is not taken for one that every turn has.
    for (index, letter) in "bcdefjklmqvx".chars().enumerate() {
        cases.push(case(PHRASE, "w", money, cash(index), &letter.to_string()));
    }
    cases.extend((26..edition.amounts.len()).map(|index| case(PHRASE, "w", money, cash(index), "i")));
    cases.push(with(case(PHRASE, "", 0, cash(0), "I i"), |rules| {
        (rules.has_free_input, rules.checks) = (true, vec![PAY_OUT])
    }));
    cases
}

fn spin_case(edition: &Edition, board: &Board, spin: Spin, lines: &[&str]) -> Case {
    let mut after = board.clone();
    let copies = match (spin, lines.last().and_then(|line| line.chars().next())) {
        (Spin::Cash(amount), Some(letter)) => after.call(letter, amount),
        _ => {
            after.cash = 0;
            None
        }
    };
    let (checks, lists, result) = match (spin, copies) {
        (Spin::Bankrupt, _) => (vec![BANKRUPT], BANKRUPT, RESETS.into()),
        (_, None) => (vec![REPEAT], REPEAT, PAYS_NOTHING.into()),
        (_, Some(copies)) => {
            (vec![PAY_OUT, LISTS, SPIN], LISTS, pay_out(board.cash as i64, spin.value(), copies as i64))
        }
    };
    let (phrase, guessed) = (&board.phrase, Value::chars(&board.guessed));
    let mut given = format!(
        "With money {}, the answer {phrase:?}, guessed {guessed} and a spin of {}",
        board.cash,
        spin.value()
    );
    if !lines.is_empty() {
        given += &format!(
            ", and the input {}",
            text::listed(lines.iter().map(|line| format!("{line:?}")).collect())
        );
    }
    let guessed = ValueRule { any_order: true, ..GUESSED.under(lists).into() };
    let rules = Some(CallRules {
        given,
        checks,
        result: Some(result),
        arguments: vec![(3, guessed), (1, PUZZLE.under(lists).into()), (2, ANSWER.under(lists).into())],
        once: Some((edition.rubric.name("spin_wheel").into(), SPINS_ONCE)),
        pauses: Pauses::Outside("ask_for_letter"),
        ..CallRules::default()
    });
    let arguments = |lists: &Board| {
        let lists = [&lists.puzzle(), &lists.phrase, &lists.guessed].map(|text| Value::chars(text));
        [&[Value::Int(board.cash as i64)], &lists[..]].concat()
    };
    let (result, play) = (Value::Int(after.cash as i64), spin_play(edition, spin, lines, copies));
    Case { arguments: arguments(board), after: arguments(&after), result, play, rules, ..Case::default() }
}

fn pay_out(money: i64, spin: i64, copies: i64) -> ValueRule {
    let mistakes = [
        ("the spin is not multiplied by the number of copies", money + spin * copies.min(1)),
        ("the spin is paid whatever the letter is", money + spin),
        ("it returns the winnings without the old total", spin * copies),
        ("the winnings are never added", money),
    ];
    PAYS.knowing(mistakes.map(|(summary, total)| (summary, NEW_TOTAL, Value::Int(total))).into())
}

fn spin_play(edition: &Edition, spin: Spin, lines: &[&str], copies: Option<usize>) -> Play {
    let message = |rule| Demand::new(Wanted::Message, "a message", rule);
    let meaning = |expected| Demand::new(Wanted::Meaning, expected, MEANS_IT);
    let (said, flow, demand) = match (spin, copies) {
        (Spin::Bankrupt, _) => (news("bankrupt", "bankrupt", ""), BANKRUPT_ENDS, message(SAYS_BANKRUPT)),
        (_, None) => (news("a repeated letter", "repeated", ""), REPEAT_ENDS, message(SAYS_REPEAT)),
        (_, Some(0)) => {
            (news("a miss", "not in the phrase", ""), RETURNS, meaning("the letter is not in the phrase"))
        }
        (_, Some(_)) => {
            (news("a hit", "is in the phrase", ""), RETURNS, meaning("the letter is in the phrase"))
        }
    };
    let last = common::screen(vec![said], None, ScreenRules::new(flow, vec![demand]));
    let mut play = common::call_play(lines, ASKS_LETTER, last);
    if let Some(first) = &mut play.screens[0].rules {
        first.script = edition.script(spin);
        if let Spin::Cash(amount) = spin {
            first.demands.push(Demand::new(
                Wanted::Number(Quantity::Spin, amount),
                amount.to_string(),
                SHOWS_SPIN,
            ));
        }
    }
    play
}
