//! The `compare` command.

use super::Exit;
use anyhow::{Result, bail};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Result<Exit> {
    bail!("`compare` is not built yet")
}
