//! What the solver's commands share: their lists and rules, and running a strategy.

mod exports;
mod search;

pub use exports::{Exports, check_writable, write};
pub use search::parse_shard;

use super::{Exit, terminal};
use crate::{
    games::{
        any_length::{LENGTHS, Word, in_words},
        lingo, lists,
    },
    solver::{self, Basis, Goal, Kernel, Ledger, Name, Outcome, Problem, Proof, Sample, Shard, Terms},
};
use anyhow::{Context, Result, bail, ensure};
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
    /// Show the secret's first letter before the first guess; with =LETTER, play only the secrets that have it
    #[arg(long, value_name = "LETTER", require_equals = true, value_parser = parse_letter)]
    first_letter: Option<Option<char>>,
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
    /// Take the words of this length from the lists, 4 to 8 [default: the list's one length, or 5]
    #[arg(long, value_name = "N", value_parser = parse_length)]
    length: Option<usize>,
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
        let secrets = terminal::entries(lists::words_of_length(secrets_file, self.length)?);
        let guesses = if guesses_file == secrets_file {
            secrets.clone()
        } else {
            terminal::entries(lists::words_of_length(guesses_file, Some(secrets[0].length()))?)
        };
        let longer = if secrets.len() > guesses.len() { secrets_file } else { guesses_file };
        let problem = Problem::new(secrets, guesses, kernel)
            .with_context(|| format!("{} is too long", longer.unwrap_or(Path::new("the list")).display()))?;
        let first_letter = self.first_letter.is_some();
        let problem = Problem { hard: self.hard, limit: self.max_guesses, first_letter, ..problem };
        match self.first_letter {
            Some(Some(letter)) => starting_with(&problem, letter),
            Some(None) if problem.starts().count() == 1 => Ok(problem.start_for(problem.secrets[0])),
            _ => Ok(problem),
        }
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
            return Ok(self.search(problem, Goal::best(problem, opener), None)?.swap_remove(0));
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
        Ok(Outcome::of_search(&self.ledger(problem, goal, shard)?))
    }

    /// All that a search has shown when it ends or is stopped.
    pub fn ledger(&self, problem: &Problem, goal: Goal, shard: Option<Shard>) -> Result<Ledger> {
        self.search.run(problem, goal, shard)
    }

    /// Refuses an opener that is no legal guess, and a search's flags where there is no search.
    pub fn check(&self, problem: &Problem, strategies: &[Name], openers: &[Word]) -> Result<()> {
        for &opener in openers {
            check_length(problem, opener)?;
            ensure!(
                problem.starts().all(|start| problem.first_demand(start[0]).allows(opener)),
                "in hard mode the opener has to start with the letter that is shown; add --first-letter={}",
                opener.first_letter()
            );
            ensure!(
                problem.guesses.binary_search(&opener).is_ok(),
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

    /// The legal guesses that the solver never makes itself.
    pub fn unfit_words(&self) -> Vec<lingo::Word> {
        let is_built_in = [&self.words, &self.secrets, &self.guesses].iter().all(|file| file.is_none());
        if is_built_in { lists::unfit_words() } else { Vec::new() }
    }

    pub fn has_state(&self) -> bool {
        self.search.state.is_some()
    }

    /// Like [`exit`], but a search that Ctrl-C ended gives no verdict.
    pub fn exit(&self, outcomes: &[Outcome]) -> Exit {
        if self.search.was_interrupted() { Exit::NoVerdict } else { exit(outcomes) }
    }
}

/// The problem once `letter` is shown.
pub fn starting_with(problem: &Problem, letter: char) -> Result<Problem> {
    let secret = problem.secrets.iter().find(|secret| secret.first_letter() == letter);
    Ok(problem.start_for(*secret.with_context(|| format!("no secret in the list starts with {letter}"))?))
}

pub fn check_length(problem: &Problem, word: Word) -> Result<()> {
    let length = problem.guesses[0].length();
    ensure!(
        word.length() == length,
        "{word} is not {} letters, as the words of the list are",
        in_words(length)
    );
    Ok(())
}

pub fn parse_length(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|length| LENGTHS.contains(length)).ok_or("give a length from 4 to 8")
}

pub fn parse_letter(text: &str) -> Result<char, &'static str> {
    let letter = text.trim().to_ascii_lowercase().parse().ok();
    letter.filter(char::is_ascii_lowercase).ok_or("give one letter from a to z")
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
