//! Plays a strategy against every secret by walking its decision tree once.

use super::{
    Game, Games, Problem,
    demand::Demand,
    problem::split,
    strategy::{Legal, Position, Random, Strategy},
};
use crate::games::any_length::{Status, Word};
use rayon::prelude::*;

/// Smaller sets are not worth handing to another thread.
const SHARED: usize = 64;

pub fn play(problem: &Problem, strategy: &dyn Strategy, opener: Option<Word>) -> Games {
    let walk = Walk { problem, strategy };
    let legal = Legal::new(&problem.guesses);
    let from_start =
        |secrets: &[Word]| walk.under(problem.first_demand(secrets[0]), secrets, &legal, &[], opener);
    let games: Vec<_> = problem.starts().collect::<Vec<_>>().into_par_iter().map(from_start).collect();
    games.into_iter().flatten().collect()
}

/// The game that [`play`] gives for one secret, which only answers the guesses.
pub fn play_one(problem: &Problem, strategy: &dyn Strategy, mut opener: Option<Word>, secret: Word) -> Game {
    let (mut rest, mut before) = (problem.start_for(secret), Vec::new());
    loop {
        let guess = opener.take().unwrap_or_else(|| choose(&rest, strategy));
        match Status::of(guess, secret) {
            Status::WIN => return Game::new(&before, guess),
            status => rest = rest.after((guess, status)),
        }
        before.push(guess);
    }
}

fn choose(problem: &Problem, strategy: &dyn Strategy) -> Word {
    let legal = Legal::new(&problem.guesses);
    strategy.choose(&Position { secrets: &problem.secrets, legal: &legal, kernel: problem.kernel })
}

/// Every legal guess, from the strategy's own choice to the one that it likes least.
pub fn preferences(problem: &Problem, strategy: &dyn Strategy) -> Vec<Word> {
    let legal = Legal::new(&problem.guesses);
    let position = Position { secrets: &problem.secrets, legal: &legal, kernel: problem.kernel };
    let (choice, mut ranks) = (strategy.choose(&position), strategy.rank(&position));
    ranks.sort_unstable_by_key(|&rank| (rank.guess != choice, rank));
    ranks.into_iter().map(|rank| rank.guess).collect()
}

struct Walk<'a> {
    problem: &'a Problem,
    strategy: &'a dyn Strategy,
}

impl Walk<'_> {
    /// The games with only those of the `legal` guesses that meet `demand`.
    fn under(
        &self,
        demand: Demand,
        secrets: &[Word],
        legal: &Legal,
        before: &[Word],
        forced: Option<Word>,
    ) -> Vec<Game> {
        if demand == Demand::NONE {
            return self.games(secrets, legal, before, forced);
        }
        let words: Vec<_> = legal.words.iter().copied().filter(|&word| demand.allows(word)).collect();
        self.games(secrets, &Legal::new(&words), before, forced)
    }

    fn games(&self, secrets: &[Word], legal: &Legal, before: &[Word], forced: Option<Word>) -> Vec<Game> {
        let position = Position { secrets, legal, kernel: self.problem.kernel };
        let guess = forced.unwrap_or_else(|| self.strategy.choose(&position));
        let path = [before, &[guess]].concat();
        let follow = |(status, part): (Status, Vec<Word>)| match part[..] {
            [_] if status == Status::WIN => vec![Game::new(before, guess)],
            [only] => vec![Game::new(&path, only)],
            _ if self.problem.hard => self.under(Demand::of((guess, status)), &part, legal, &path, None),
            _ => self.games(&part, legal, &path, None),
        };
        if secrets.len() < SHARED {
            split(guess, secrets).into_iter().flat_map(follow).collect()
        } else {
            split(guess, secrets).into_par_iter().with_max_len(1).flat_map_iter(follow).collect()
        }
    }
}

/// The mean guesses of random play over several repeats, and half the width of its 95% confidence interval.
#[derive(Clone, Copy)]
pub struct Sample {
    pub repeats: u32,
    pub mean: f64,
    pub margin: f64,
}

impl Sample {
    /// The games of one repeat share their first guesses, so only whole repeats count as independent.
    /// There must be at least two.
    pub fn of_random_play(problem: &Problem, opener: Option<Word>, seed: u64, repeats: u32) -> Sample {
        let mean = |repeat: u32| play(problem, &Random { seed, repeat: repeat.into() }, opener).mean();
        Sample::of(&(0..repeats).into_par_iter().map(mean).collect::<Vec<_>>())
    }

    fn of(values: &[f64]) -> Sample {
        let n = values.len() as f64;
        let mean = values.iter().sum::<f64>() / n;
        let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (n - 1.0);
        // Student's t at 97.5%: tabled for few degrees of freedom, then by its series.
        let series = 1.96 + 2.372 / (n - 1.0) + 2.823 / (n - 1.0).powi(2) + 2.556 / (n - 1.0).powi(3);
        let t = [12.706, 4.303, 3.182, 2.776].get(values.len() - 2).copied().unwrap_or(series);
        Sample { repeats: values.len() as u32, mean, margin: t * (variance / n).sqrt() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_students() {
        let sample = Sample::of(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0]);
        assert_eq!(format!("{:.3} {:.3}", sample.mean, sample.margin), "5.500 2.166");
        assert_eq!(format!("{:.3}", Sample::of(&[1.0, 3.0]).margin), "12.706");
    }
}
