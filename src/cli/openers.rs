//! The `openers` command.

use super::Exit;
use anyhow::{Result, bail};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Result<Exit> {
    bail!("`openers` is not built yet")
}
