//! The engine in the part of each of the lab's functions.

use crate::driver::{Action, StandInCall, Then, Value};
use crate::games::wheel::{self, Board, Spin};
use crate::judge::Rubric;
use crate::labs::common::{asking, returning};

const ASK_LETTER: &str = "Enter a letter: ";

/// `None` if the arguments are not what the handout says.
pub fn act(rubric: &Rubric, call: &StandInCall) -> Option<Action> {
    let letter = || call.answers.last()?.as_str().and_then(wheel::letter);
    Some(match (call.name.as_str(), &call.arguments[..]) {
        ("init_puzzle", [answer]) => returning("", Value::chars(&wheel::puzzle(&text(answer)?, "")), vec![]),
        ("ask_for_letter", []) => {
            letter().map_or(asking(ASK_LETTER), |letter| returning("", Value::Str(letter.into()), vec![]))
        }
        ("update_puzzle", [puzzle, letter, answer]) => {
            let (puzzle, copies) = reveal(&puzzle.joined()?, letter.as_str()?.parse().ok()?, &text(answer)?);
            returning("", Value::Int(copies), vec![(0, puzzle)])
        }
        ("do_spin_wheel", [money, puzzle, answer, guessed]) => {
            let Some(spin) = call.answers.first() else {
                return Some(Action {
                    print: String::new(),
                    then: Then::Use(rubric.name("spin_wheel").into()),
                });
            };
            let Spin::Cash(amount) = Spin::from_value(spin.whole()?)? else {
                return Some(returning("Bankrupt!\n", Value::Int(0), vec![]));
            };
            let Some(letter) = letter() else {
                return Some(asking(format!("The wheel lands on ${amount}\n{ASK_LETTER}")));
            };
            let mut board = Board { phrase: text(answer)?, guessed: guessed.joined()?, cash: 0 };
            if board.call(letter, amount).is_none() {
                return Some(returning("You had that letter already.\n", money.clone(), vec![]));
            }
            let changed = vec![
                (1, reveal(&puzzle.joined()?, letter, &board.phrase).0),
                (3, Value::chars(&board.guessed)),
            ];
            returning("", Value::Int(money.whole()?.checked_add_unsigned(board.cash)?), changed)
        }
        ("do_guess_puzzle", [answer, turn, cash]) => match call.answers.last() {
            None => asking("Enter your guess: "),
            Some(guess) if guess.as_str() == Some(&text(answer)?) => {
                returning(format!("Right, after {turn} turns and with ${cash}!\n"), Value::Bool(true), vec![])
            }
            Some(_) => returning("That is wrong.\n", Value::Bool(false), vec![]),
        },
        _ => return None,
    })
}

/// A phrase that is only read, which a string serves for as well as a list.
fn text(value: &Value) -> Option<String> {
    value.joined().or(value.as_str().map(String::from))
}

/// The caller's own puzzle with one more letter, and its number of copies.
fn reveal(puzzle: &str, letter: char, answer: &str) -> (Value, i64) {
    let shown = puzzle
        .chars()
        .zip(answer.chars())
        .map(|(shown, hidden)| if hidden == letter { letter } else { shown });
    (shown.map(String::from).collect(), answer.matches(letter).count() as i64)
}
