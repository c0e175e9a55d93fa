//! Divides a goal into branches, each with the fast strategy's games as its first answer.

use super::ledger::{Branch, Goal};
use crate::{
    games::any_length::{Status, Word},
    solver::{
        Games, Problem,
        exact::Case,
        fast::Fast,
        play::{play, preferences},
        problem::split,
    },
};

/// What one branch stands for.
pub enum Task {
    /// Some of the secrets.
    Case(Case),
    /// All of them, after this opener.
    Opener(Word),
}

pub fn plan(problem: &Problem, goal: &Goal) -> (Vec<Task>, Vec<Branch>) {
    match goal {
        &Goal::After(opener) => by_case(problem, Some(opener)),
        Goal::EachLetter => by_case(problem, None),
        Goal::Openers { among, .. } => {
            let openers = likeliest_first(problem, among);
            let fast = within_limit(problem, play(problem, &Fast, openers.first().copied()));
            by_opener(openers, fast)
        }
        Goal::Totals { among } => by_opener(likeliest_first(problem, among), None),
    }
}

/// The secrets that can be told apart before the search has a guess to choose.
pub fn cases(problem: &Problem, opener: Option<Word>) -> Vec<Case> {
    let mut cases = Vec::new();
    for start in problem.starts() {
        match opener {
            Some(guess) => {
                cases.extend(split(guess, start).into_iter().map(|(_, secrets)| Case { secrets, opener }))
            }
            None => cases.push(Case { secrets: start.to_vec(), opener }),
        }
    }
    cases
}

fn by_case(problem: &Problem, opener: Option<Word>) -> (Vec<Task>, Vec<Branch>) {
    let (fast, mut cases) = (play(problem, &Fast, opener), cases(problem, opener));
    // The largest go first, so that the threads end together.
    cases.sort_by_key(|case| std::cmp::Reverse(case.secrets.len()));
    let game = |secret: &Word| fast[problem.secrets.partition_point(|word| word < secret)].clone();
    let branch = |case: &Case| {
        let secret = case.secrets[0];
        let letter = if problem.first_letter { format!("{}:", secret.first_letter()) } else { String::new() };
        let status = opener.map(|opener| Status::of(opener, secret).written(opener)).unwrap_or_default();
        Branch::new(letter + &status, within_limit(problem, case.secrets.iter().map(game).collect()))
    };
    let branches = cases.iter().map(branch).collect();
    (cases.into_iter().map(Task::Case).collect(), branches)
}

fn likeliest_first(problem: &Problem, among: &[Word]) -> Vec<Word> {
    let mut openers = preferences(problem, &Fast);
    openers.retain(|opener| among.is_empty() || among.contains(opener));
    openers
}

/// `games` are the first opener's.
fn by_opener(openers: Vec<Word>, mut games: Option<Games>) -> (Vec<Task>, Vec<Branch>) {
    openers.into_iter().map(|opener| (Task::Opener(opener), Branch::new(opener.into(), games.take()))).unzip()
}

fn within_limit(problem: &Problem, games: Games) -> Option<Games> {
    (games.lost(problem.limit) == 0).then_some(games)
}
