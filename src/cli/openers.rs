//! The `openers` command.

use super::{
    Exit,
    solving::{Options, Repeats, check_writable, write},
    terminal,
};
use crate::{
    games::any_length::Word,
    report::solver::{sheets, summary},
    solver::{self, Goal, Name, Outcome, Problem, Proof},
    text::count,
};
use anyhow::{Result, ensure};
use rayon::prelude::*;
use std::path::PathBuf;

const DEFAULT_TOP: usize = 10;
/// Playing out every opener would take minutes, so this many are played for each that is shown.
const SHORTLIST: usize = 10;

/// Rank Lingo's first guesses by the total that a strategy reaches with each
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  playgrade openers --top 20
  playgrade openers tares slate crane --strategy optimal
  playgrade openers --all --strategy optimal --csv totals.csv")]
pub struct Args {
    /// The openers to rank [default: the most promising, or all for the optimal strategy]
    #[arg(value_name = "WORD")]
    openers: Vec<Word>,
    /// Find the exact total of every opener, or of every one that is named, and write them all to --csv
    #[arg(long)]
    all: bool,
    /// How many to show [default: 10, or all that are named]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    top: Option<u16>,
    /// How to choose the later guesses
    #[arg(long, value_name = "NAME", default_value = "fast")]
    strategy: Name,
    /// Write each opener's total, mean and worst case as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    repeats: Repeats,
    #[command(flatten)]
    options: Options,
}

impl Args {
    fn named(&self) -> Vec<Word> {
        let mut named = self.openers.clone();
        named.sort();
        named.dedup();
        named
    }
}

pub fn run(args: Args) -> Result<Exit> {
    check_writable(&[&args.csv])?;
    args.options.run(|problem| {
        args.options.check(problem, &[args.strategy], &args.openers)?;
        if args.all {
            return every_total(&args, problem);
        }
        let starts: Vec<_> = problem.starts().collect();
        ensure!(
            starts.len() == 1 || !args.options.has_state(),
            "a file holds the search of one first letter; give it, as in --first-letter=s"
        );
        let mut outcomes = Vec::new();
        for (index, start) in starts.into_iter().enumerate() {
            terminal::print(if index > 0 { "\n" } else { "" })?;
            outcomes.extend(rank(&args, &problem.start_for(start[0]))?);
        }
        write(&args.csv, || sheets::totals(&outcomes))?;
        Ok(args.options.exit(&outcomes))
    })
}

/// A search that is stopped writes the totals that it has, and gives no verdict.
fn every_total(args: &Args, problem: &Problem) -> Result<Exit> {
    ensure!(args.strategy == Name::Optimal, "--all is for the optimal strategy only");
    ensure!(problem.starts().count() == 1, "say which first letter is shown, as in --first-letter=s");
    let ledger = args.options.ledger(problem, Goal::Totals { among: args.named() }, None)?;
    terminal::print(&summary::every_total(&ledger, args.top.map_or(DEFAULT_TOP, usize::from)))?;
    write(&args.csv, || sheets::every_total(&ledger))?;
    Ok(match ledger.proof() {
        Proof::Proved => Exit::Done,
        Proof::Impossible => Exit::Failed,
        Proof::Unfinished { .. } => Exit::NoVerdict,
    })
}

/// Prints and gives the best openers for secrets that start alike.
fn rank(args: &Args, problem: &Problem) -> Result<Vec<Outcome>> {
    let mut among = args.named();
    let top = args.top.map_or(if among.is_empty() { DEFAULT_TOP } else { among.len() }, usize::from);
    let all = format!("the best of all {}", count(problem.guesses.len(), "opener"));
    let mut tried = if among.is_empty() { all } else { "the openers named".into() };
    let outcomes = match args.strategy.strategy(problem.secrets.len(), args.options.seed) {
        None => args.options.search(problem, Goal::Openers { among, top }, None)?,
        Some(strategy) => {
            if among.is_empty() {
                // Random play has no opinion of its own.
                let judge = if args.strategy == Name::Random { &solver::Fast } else { &*strategy };
                among = solver::preferences(problem, judge);
                if among.len() > SHORTLIST * top {
                    among.truncate(SHORTLIST * top);
                    tried = format!("the best of the {} most promising openers", among.len());
                }
            }
            play_each(args, problem, &among, top)?
        }
    };
    terminal::print(&summary::openers(&outcomes, &problem.secrets, &tried))?;
    Ok(outcomes)
}

/// The `top` best, the fewest lost games first. Of equals the earlier opener comes first.
fn play_each(args: &Args, problem: &Problem, openers: &[Word], top: usize) -> Result<Vec<Outcome>> {
    let bar = terminal::progress(openers.len() as u64);
    let play = |&opener| args.options.play(problem, args.strategy, Some(opener), &args.repeats);
    let lost = |outcome: &Outcome| outcome.games.as_ref().map(|games| games.lost(problem.limit));
    let mean = |outcome: &Outcome| outcome.mean().unwrap_or(f64::INFINITY);
    let mut best = Vec::new();
    for batch in openers.chunks(top.max(8 * rayon::current_num_threads())) {
        best.extend(batch.par_iter().map(play).inspect(|_| bar.inc(1)).collect::<Result<Vec<_>>>()?);
        best.sort_by(|a, b| lost(a).cmp(&lost(b)).then(mean(a).total_cmp(&mean(b))));
        best.truncate(top);
    }
    bar.finish_and_clear();
    Ok(best)
}
