//! The `settings` command.

use super::{Exit, grading, terminal};
use crate::{config, judge::Lab};
use anyhow::Result;
use std::path::PathBuf;

/// Write a lab's default settings, with comments, ready to edit
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playgrade settings lingo --out playgrade.toml")]
pub struct Args {
    #[arg(value_parser = grading::lab_parser())]
    lab: &'static dyn Lab,
    /// A new file to write them to [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<Exit> {
    let text = config::default_text(args.lab);
    match &args.out {
        Some(path) => super::starter::write_new(path, &text)?,
        None => terminal::print(&text)?,
    }
    Ok(Exit::Done)
}
