//! The `merge` command.

use super::{Exit, solving, terminal};
use crate::solver::{Goal, Ledger, Outcome, Proof};
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

/// Join the shards of an optimal search into its answer
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  parallel playgrade solve --all --strategy optimal --jobs 1 --shard {}/8 --state {}.search ::: $(seq 8)
  playgrade merge *.search --csv games.csv")]
pub struct Args {
    /// The searches that `solve --shard` saved
    #[arg(required = true, value_name = "FILE")]
    searches: Vec<PathBuf>,
    #[command(flatten)]
    exports: solving::Exports,
}

pub fn run(args: Args) -> Result<Exit> {
    args.exports.check()?;
    let (first, others) = args.searches.split_first().context("no search was named")?;
    let mut ledger = Ledger::load(first)?;
    ensure!(
        !matches!(ledger.goal, Goal::Totals { .. }),
        "{} holds the totals of openers, and no games; give it to `openers --all` with --state",
        first.display()
    );
    for path in others {
        let joined = ledger.absorb(Ledger::load(path)?);
        joined.with_context(|| format!("cannot join {} to {}", path.display(), first.display()))?;
    }
    let outcomes = Outcome::of_search(&ledger);
    args.exports.deliver(&outcomes[0])?;
    if let Proof::Unfinished { .. } = ledger.proof() {
        let (done, all) = ledger.done();
        terminal::warn(&format!(
            "only {done} of {all} branches are done: a shard is missing, or was stopped"
        ));
        return Ok(Exit::NoVerdict);
    }
    Ok(solving::exit(&outcomes))
}
