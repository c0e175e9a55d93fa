//! The item of one function: is it there, does it work, and is it named and placed as the handout says?

use super::runner::{MOST_SLIPS, slips};
use super::{Flaw, FunctionItem, NAME, Reference, Runner, Scorecard, causes};
use anyhow::Result;

/// A function that earns more than this share has its parameters in the right order.
const MOST_IF_REORDERED: f64 = 0.6;
/// With more parameters, only their names can suggest an order.
const MOST_TO_REORDER: usize = 3;

pub fn judge(function: &FunctionItem, reference: &dyn Reference, runner: &mut Runner) -> Result<Scorecard> {
    let (item, shares) = (function.name, runner.rubric.shares_of(function.name, function.shares));
    let judge_calls = |runner: &mut Runner| -> Result<Scorecard> {
        let mut card = Scorecard::new(shares.clone());
        if runner.has(item) {
            reference.judge_function(item, runner, &mut card)?;
        }
        Ok(card)
    };
    let mut card = judge_calls(runner)?;
    // A body that only returns a constant is a placeholder, unless that is all that the handout asks.
    if !runner.has(item) || (is_unwritten(runner, item) && !card.flaws.is_empty()) {
        card = Scorecard::new(shares);
        card.add_to_rest(&causes::unwritten(runner, function));
        return Ok(card);
    }
    let mut misplaced = misplacement(function, runner);
    if card.points(1.0) <= MOST_IF_REORDERED && card.flaws.iter().all(|(_, flaw)| !flaw.is_costly) {
        for order in other_orders(function, runner) {
            runner.orders.insert(item, order.clone());
            let again = judge_calls(runner)?;
            runner.orders.remove(item);
            if again.flaws.is_empty() {
                (card, misplaced) = (again, Some(reordered(function, &order)));
                break;
            }
        }
    }
    if let Some(flaw) = misplaced {
        card.add(NAME, flaw.at(runner.definition(item).map(|it| runner.place(it.line))));
    }
    Ok(card)
}

pub fn is_unwritten(runner: &Runner, function: &str) -> bool {
    !runner.has(function) || runner.definition(function).is_some_and(|it| it.is_empty)
}

fn misplacement(function: &FunctionItem, runner: &Runner) -> Option<Flaw> {
    let (wanted, name) = (runner.rubric.name(function.name), runner.name(function.name));
    if name != wanted {
        return Some(Flaw::new("its name is not the handout's").expected(wanted, name));
    }
    let flaw = Flaw::new("its def is nested in another function")
        .hint("Start the def at the left margin, so that other code can call it.");
    runner.session.loaded.lifted.iter().any(|lifted| lifted == name).then_some(flaw)
}

fn reordered(function: &FunctionItem, order: &[usize]) -> Flaw {
    let theirs: Vec<&str> = order.iter().map(|&place| function.parameters[place]).collect();
    Flaw::new("its parameters are in another order than the handout's")
        .expected(function.parameters.join(", "), theirs.join(", "))
        .hint("It works in your order. Change the def, and each call of it.")
}

/// The orders that the student's parameters may be in. One with the name of some parameter of the handout's is
/// taken to be that one.
fn other_orders(function: &FunctionItem, runner: &Runner) -> Vec<Vec<usize>> {
    let count = function.parameters.len();
    let Some(theirs) = runner.definition(function.name).and_then(|it| it.parameters.get(..count)) else {
        return vec![];
    };
    let mut orders: Vec<Vec<usize>> = vec![vec![]];
    let mut unnamed = 0;
    for name in theirs {
        let distance = |place: &usize| slips(name, function.parameters[*place]);
        let named =
            (0..count).min_by_key(distance).filter(|place| distance(place) <= MOST_SLIPS.min(name.len() / 4));
        unnamed += usize::from(named.is_none());
        if unnamed > MOST_TO_REORDER {
            return vec![];
        }
        let mut longer = vec![];
        for order in orders {
            let places =
                (0..count).filter(|place| !order.contains(place) && named.is_none_or(|it| it == *place));
            longer.extend(places.map(|place| [&order[..], &[place]].concat()));
        }
        orders = longer;
    }
    orders.retain(|order| !order.is_sorted());
    orders
}
