//! The `completions` command.

use super::{Command, Exit, terminal};
use anyhow::Result;
use clap::CommandFactory;

/// Print a script that completes playgrade's commands in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(playgrade completions bash)")]
pub struct Args {
    /// The shell to complete in
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Command::command(), "playgrade", &mut script);
    terminal::print(&String::from_utf8_lossy(&script))?;
    Ok(Exit::Done)
}
