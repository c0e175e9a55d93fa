//! The `completions` command.

use super::{Exit, terminal};
use anyhow::Result;

/// Print a script that completes playgrade's commands in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(playgrade completions bash)")]
pub struct Args {
    /// The shell to complete in
    shell: clap_complete::Shell,
}

pub fn run(args: Args, mut playgrade: clap::Command) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut playgrade, "playgrade", &mut script);
    terminal::print(&String::from_utf8_lossy(&script))?;
    Ok(Exit::Done)
}
