//! The `play` command.

use super::{Exit, options, terminal};
use crate::labs;
use anyhow::Result;

/// Play the reference game in the terminal
#[derive(clap::Args)]
#[command(
    after_help = "Ctrl-D ends the game and shows the answer.\n\nExample:\n  playgrade play wheel --seed 7"
)]
pub struct Args {
    #[arg(help = options::LAB_HELP)]
    lab: String,
    /// The same seed gives the same game [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    files: options::LabFiles,
    #[command(flatten)]
    interpreter: options::PythonOptions,
}

pub fn run(args: Args) -> Result<Exit> {
    let suite = args.files.suite(labs::open(&args.lab, args.interpreter.python.as_deref())?)?;
    let mut host = suite.host(args.seed.unwrap_or_else(rand::random))?;
    terminal::print(&host.open()?)?;
    while !host.is_over() {
        let Some(line) = terminal::read_line()? else {
            terminal::print(&host.close())?;
            break;
        };
        terminal::print(&host.reply(&line)?)?;
    }
    Ok(Exit::Done)
}
