//! The files that `solve --all` and `merge` write.

use crate::{
    cli::terminal,
    report::solver::{chart, sheets, summary, tree},
    solver::Outcome,
};
use anyhow::{Context, Result};
use std::{
    fs,
    path::{Path, PathBuf},
    slice,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Files to write")]
pub struct Exports {
    /// Every game, as CSV: secret,guesses,path
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// How many games take each number of guesses, as CSV
    #[arg(long, value_name = "FILE")]
    distribution: Option<PathBuf>,
    /// The decision tree: JSON if the name ends in .json, otherwise text
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,
    /// The distribution as an SVG chart
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
}

impl Exports {
    pub fn check(&self) -> Result<()> {
        check_writable(&[&self.csv, &self.distribution, &self.tree, &self.chart])
    }

    pub fn is_empty(&self) -> bool {
        [&self.csv, &self.distribution, &self.tree, &self.chart].iter().all(|path| path.is_none())
    }

    /// Prints the summary, and writes the files.
    pub fn deliver(&self, outcome: &Outcome) -> Result<()> {
        terminal::print(&summary::all_games(outcome))?;
        let Some(games) = &outcome.games else {
            if !self.is_empty() {
                terminal::warn("there are no games, so no file was written");
            }
            return Ok(());
        };
        let is_json =
            |path: &Path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
        let is_json = self.tree.as_deref().is_some_and(is_json);
        write(&self.csv, || sheets::games(games))?;
        write(&self.distribution, || sheets::distribution(slice::from_ref(outcome)))?;
        write(&self.tree, || if is_json { tree::json(outcome, games) } else { tree::text(outcome, games) })?;
        write(&self.chart, || chart::svg(slice::from_ref(outcome)))
    }
}

/// Fails before a long search rather than after it, and changes no file.
pub fn check_writable(paths: &[&Option<PathBuf>]) -> Result<()> {
    let paths: Vec<&PathBuf> = paths.iter().copied().flatten().collect();
    for (index, path) in paths.iter().enumerate() {
        let checked = match fs::symlink_metadata(path) {
            Err(_) => fs::File::create_new(path).and_then(|_| fs::remove_file(path)),
            Ok(_) if path.is_file() || path.is_dir() => fs::File::options().append(true).open(path).map(drop),
            // Opening a pipe twice would end its reader.
            Ok(_) => continue,
        };
        checked.with_context(|| format!("cannot write {}", path.display()))?;
        anyhow::ensure!(
            !paths[..index].contains(path),
            "{} is named for two different files",
            path.display()
        );
    }
    Ok(())
}

pub fn write(path: &Option<PathBuf>, render: impl FnOnce() -> String) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    fs::write(path, render()).with_context(|| format!("cannot write {}", path.display()))
}
