//! The `lab` command.

use super::{Exit, options, starter, terminal};
use crate::judge::{Grader, Lab, Materials};
use crate::labs::folder::{self, FolderLab};
use crate::labs::settings::Settings;
use crate::learn::audit::Audit;
use crate::{report, text};
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

/// Learn a lab from your solution, and show what it will demand
#[derive(clap::Args)]
#[command(after_help = "\
The folder holds your solution, under the name that students hand in, and any files that it reads.
A commented lab.toml is written there if it has none.

Example:
  playgrade lab labs/pig

Exit status: 0 the solution passes in other words and layouts, 1 it does not")]
pub struct Args {
    /// The lab's folder
    dir: PathBuf,
    /// List every mutant that is not caught, and every demand
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    interpreter: options::PythonOptions,
}

pub fn run(args: Args) -> Result<Exit> {
    ensure!(
        args.dir.is_dir(),
        "{} is not a folder; give the folder that holds the solution",
        args.dir.display()
    );
    let learned = FolderLab::open(&args.dir, args.interpreter.python.as_deref())?.keep();
    let source = learned.source().context("the lab has no solution")?;
    let rubric = Settings::load(learned, None)?.rubric;
    let grader = Grader::new(learned, &rubric, &Materials::default(), args.interpreter.find()?)?;

    let bar = terminal::progress(0);
    bar.set_message("grading the solution's mutants");
    let progress = |programs: usize| {
        bar.set_length(programs as u64);
        bar.inc(1);
    };
    let audit = Audit::run(&source.request, &source.lesson, &source.solution(), &grader, &progress);
    bar.finish_and_clear();
    let audit = audit?;
    let page = report::audit::Page {
        name: learned.name(),
        request: &source.request,
        lesson: &source.lesson,
        rubric: &rubric,
        audit: &audit,
        is_whole: args.all,
    };
    terminal::print(&text::plain(&page.text()))?;

    if !source.unused().is_empty() {
        terminal::note(&format!("not used, and given to no program: {}", source.unused().join(", ")));
    }
    let file = args.dir.join(folder::LAB_TOML);
    if file.symlink_metadata().is_err() {
        match starter::write_new(
            &file,
            folder::commented(&source.lesson.expectations, &rubric.items()).as_bytes(),
        ) {
            Ok(()) => terminal::note(&format!("wrote {}, with every key as a comment", file.display())),
            Err(error) => terminal::warn(&format!("{error:#}")),
        }
    }
    Ok(if audit.right.iter().all(|(_, fault)| fault.is_none()) { Exit::Done } else { Exit::Failed })
}
