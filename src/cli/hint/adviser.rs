//! Finds the best next guesses with the strategy that was asked for.

use crate::{
    cli::solving::Options,
    games::any_length::Word,
    report::solver::hints::Advice,
    solver::{self, Goal, Measures, Name, Outcome, Problem},
};
use anyhow::Result;

pub struct Adviser<'a> {
    pub options: &'a Options,
    pub strategy: Name,
    pub opener: Option<Word>,
}

impl Adviser<'_> {
    /// The best guesses after so many `turns`, and the outcomes behind them if they come from a search.
    pub fn advise(&self, rest: &Problem, turns: usize, top: usize) -> Result<(Vec<Advice>, Vec<Outcome>)> {
        let opener = if turns == 0 { self.opener } else { None };
        let is_useful = |advice: &Advice| {
            let measures = Measures::of(advice.guess, &rest.secrets);
            opener.is_some() || measures.may_win || measures.parts > 1
        };
        if let Some(strategy) = self.strategy.strategy(rest.secrets.len(), self.options.seed) {
            let guesses = opener.map_or_else(|| solver::preferences(rest, &*strategy), |opener| vec![opener]);
            let advice = guesses.into_iter().take(top).map(|guess| Advice { guess, mean: None });
            return Ok((advice.filter(is_useful).collect(), Vec::new()));
        }
        let goal = opener.map_or(Goal::Openers { among: Vec::new(), top }, Goal::After);
        let outcomes = self.options.search(rest, goal, None)?;
        let advice = |outcome: &Outcome| {
            Some(Advice { guess: outcome.games.as_ref()?.opener()?, mean: outcome.mean() })
        };
        Ok((outcomes.iter().filter_map(advice).filter(is_useful).collect(), outcomes))
    }
}
