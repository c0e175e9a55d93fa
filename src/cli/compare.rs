//! The `compare` command.

use super::{
    Exit,
    solving::{Options, Repeats, check_writable, write},
    terminal,
};
use crate::{
    games::any_length::Word,
    report::solver::{chart, sheets, summary},
    solver::{Name, Terms},
};
use anyhow::Result;
use std::path::PathBuf;

/// Play every Lingo secret with several strategies, and show them side by side
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  playgrade compare --chart strategies.svg
  playgrade compare optimal fast entropy --opener tares")]
pub struct Args {
    /// The strategies to compare
    #[arg(value_name = "STRATEGY", value_delimiter = ',')]
    #[arg(default_values = ["fast", "entropy", "parts", "expected-size", "minimax", "random"])]
    strategies: Vec<Name>,
    /// One first guess for all [default: each strategy's own choice]
    #[arg(long, value_name = "WORD")]
    opener: Option<Word>,
    /// Write each strategy's total, mean and worst case as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write how many games take each number of guesses, as CSV
    #[arg(long, value_name = "FILE")]
    distribution: Option<PathBuf>,
    /// Write the distributions as an SVG chart
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    #[command(flatten)]
    repeats: Repeats,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: Args) -> Result<Exit> {
    check_writable(&[&args.csv, &args.distribution, &args.chart])?;
    args.options.run(|problem| {
        args.options.check(problem, &args.strategies, args.opener.as_slice())?;
        let play = |&name| args.options.play(problem, name, args.opener, &args.repeats);
        let outcomes = args.strategies.iter().map(play).collect::<Result<Vec<_>>>()?;
        terminal::print(&summary::strategies(&outcomes, Terms::of(problem)))?;
        write(&args.csv, || sheets::totals(&outcomes))?;
        write(&args.distribution, || sheets::distribution(&outcomes))?;
        write(&args.chart, || chart::svg(&outcomes))?;
        Ok(args.options.exit(&outcomes))
    })
}
