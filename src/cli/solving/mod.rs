//! What the solver's commands share: their lists and rules, and running a strategy.

mod exports;
mod search;

pub use exports::{Exports, check_writable, write};
pub use search::parse_shard;

use super::{Exit, terminal};
use crate::{
    games::{lingo::Word, lists},
    solver::{self, Basis, Goal, Kernel, Name, Outcome, Problem, Proof, Sample, Shard, Terms},
};
use anyhow::{Context, Result, bail};
use std::{
    env,
    path::{Path, PathBuf},
};

/// Names a kernel to use in place of the fastest, for tests and benchmarks.
const KERNEL_VARIABLE: &str = "PLAYGRADE_KERNEL";

#[derive(clap::Args)]
pub struct Options {
    /// Keep each exact match in its place, and use every marked letter
    #[arg(long)]
    hard: bool,
    /// The guesses allowed in one game [default: no limit]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=100))]
    max_guesses: Option<u8>,
    /// The list of both secrets and guesses [default: the built-in list]
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,
    /// The possible secrets, in place of --words
    #[arg(long, value_name = "FILE")]
    secrets: Option<PathBuf>,
    /// The legal guesses besides the secrets, in place of --words
    #[arg(long, value_name = "FILE")]
    guesses: Option<PathBuf>,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Decides the random strategy's draws
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    #[command(flatten)]
    search: search::Options,
}

/// For the commands that measure random play.
#[derive(clap::Args)]
pub struct Repeats {
    /// How many times the random strategy plays every secret
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(2..=100_000))]
    repeats: u32,
}

impl Options {
    /// Loads the lists, and runs `command` on the chosen number of threads.
    pub fn run(&self, command: impl FnOnce(&Problem) -> Result<Exit> + Send) -> Result<Exit> {
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.map_or(0, usize::from));
        threads.build().context("cannot start the threads")?.install(|| command(&self.problem()?))
    }

    fn problem(&self) -> Result<Problem> {
        let kernel = match env::var(KERNEL_VARIABLE) {
            Ok(name) if !name.is_empty() => Kernel::named(&name).context(KERNEL_VARIABLE)?,
            _ => Kernel::fastest(),
        };
        let secrets_file = self.secrets.as_deref().or(self.words.as_deref());
        let guesses_file = self.guesses.as_deref().or(self.words.as_deref()).or(secrets_file);
        let guesses = || (guesses_file != secrets_file).then(|| lists::words(guesses_file));
        let (guesses, secrets) = rayon::join(guesses, || lists::words(secrets_file));
        let secrets = terminal::entries(secrets?);
        let guesses = guesses.transpose()?.map_or_else(|| secrets.clone(), terminal::entries);
        let longer = if secrets.len() > guesses.len() { secrets_file } else { guesses_file };
        let problem = Problem::new(secrets, guesses, kernel)
            .with_context(|| format!("{} is too long", longer.unwrap_or(Path::new("the list")).display()))?;
        Ok(Problem { hard: self.hard, limit: self.max_guesses, ..problem })
    }

    /// Plays every secret.
    pub fn play(
        &self,
        problem: &Problem,
        name: Name,
        opener: Option<Word>,
        repeats: &Repeats,
    ) -> Result<Outcome> {
        let Some(strategy) = name.strategy(problem.secrets.len(), self.seed) else {
            return Ok(self.search(problem, Goal::best(opener), None)?.swap_remove(0));
        };
        let basis = match name {
            Name::Random => {
                Basis::Chance(Sample::of_random_play(problem, opener, self.seed, repeats.repeats))
            }
            _ => Basis::Rule,
        };
        let games = Some(solver::play(problem, &*strategy, opener));
        Ok(Outcome { strategy: name, terms: Terms::of(problem), games, basis })
    }

    /// Gives at least one outcome.
    pub fn search(&self, problem: &Problem, goal: Goal, shard: Option<Shard>) -> Result<Vec<Outcome>> {
        self.search.run(problem, goal, shard)
    }

    /// Refuses an opener that is no legal guess, and a search's flags where there is no search.
    pub fn check(&self, problem: &Problem, strategies: &[Name], openers: &[Word]) -> Result<()> {
        if let Some(opener) = openers.iter().find(|opener| problem.guesses.binary_search(opener).is_err()) {
            bail!(
                "the opener {opener} is not in the list of guesses; give a list that has it with --guesses FILE"
            );
        }
        match self.search.first_flag() {
            Some(flag) if !strategies.contains(&Name::Optimal) => {
                bail!("{flag} is for the optimal strategy only")
            }
            _ => Ok(()),
        }
    }

    /// Like [`exit`], but a search that Ctrl-C ended gives no verdict.
    pub fn exit(&self, outcomes: &[Outcome]) -> Exit {
        if self.search.was_interrupted() { Exit::NoVerdict } else { exit(outcomes) }
    }
}

/// A limit on guesses that is not kept is a failed check.
pub fn exit(outcomes: &[Outcome]) -> Exit {
    let exit = |outcome: &Outcome| match (&outcome.games, outcome.basis) {
        (Some(games), _) if games.lost(outcome.terms.limit) == 0 => Exit::Done,
        (None, Basis::Search { proof: Proof::Unfinished { .. }, .. }) => Exit::NoVerdict,
        _ => Exit::Failed,
    };
    outcomes.iter().map(exit).max().unwrap_or(Exit::Done)
}
