//! The `settings` command.

use super::{Exit, options, terminal};
use crate::labs::{self, settings};
use anyhow::Result;
use std::path::PathBuf;

/// Write a lab's default settings, with comments, ready to edit
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playgrade settings lingo --out playgrade.toml")]
pub struct Args {
    #[arg(help = options::LAB_HELP)]
    lab: String,
    /// A new file to write them to [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    interpreter: options::PythonOptions,
}

pub fn run(args: Args) -> Result<Exit> {
    let text = settings::default_text(labs::open(&args.lab, args.interpreter.python.as_deref())?)?;
    match &args.out {
        Some(path) => super::starter::write_new(path, text.as_bytes())?,
        None => terminal::print(&text)?,
    }
    Ok(Exit::Done)
}
