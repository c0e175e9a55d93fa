//! The `gradescope` command: writes the autograder zip, and is what that zip runs.

use super::{Exit, options, terminal};
use crate::{
    driver::Python,
    judge::Grader,
    labs,
    marks::{self, store},
    report::class::gradescope as report,
    sites::{
        Submission,
        gradescope::autograder::{self, Bundle},
        work,
    },
};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

/// Write an autograder zip for Gradescope, with your settings, lists and transcripts in it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  playgrade gradescope lingo --config lingo.toml --out autograder.zip
  playgrade gradescope lingo --binary playgrade-*x86_64*.whl --out autograder.zip    (from a Mac)")]
pub struct Args {
    #[arg(help = options::LAB_HELP)]
    lab: String,
    /// The zip to upload
    #[arg(long, value_name = "FILE", required_unless_present = "run")]
    out: Option<PathBuf>,
    /// playgrade's wheel for x86-64 Linux, or the static program in it, to pack in place of this one
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// Grade the submission below this folder, as the zip's scripts do
    #[arg(long, hide = true, conflicts_with = "out")]
    run: Option<PathBuf>,
    #[command(flatten)]
    options: options::Options,
}

pub fn run(args: Args) -> Result<Exit> {
    if let Some(root) = &args.run {
        let graded = grade(&args.lab, root);
        let results =
            graded.as_ref().map_or_else(|error| report::failure(&format!("{error:#}")), Clone::clone);
        store::replace(&root.join("results/results.json"), &serde_json::to_vec_pretty(&results)?)?;
        return graded.map(|_| Exit::Done);
    }
    let out = args.out.context("--out is needed")?;
    let lab = labs::open(&args.lab, args.options.python_path())?;
    let (settings, mut materials) = (args.options.settings(lab)?, args.options.materials(lab)?);
    // The zip holds the folder itself, and says nothing of this machine.
    materials.origin = None;
    // Whatever would stop the grader there is better found here.
    Grader::new(lab, &settings.rubric, &materials, args.options.python()?)?;
    if settings.class.late.percent_per_day > 0.0 || !settings.class.paper.parts.is_empty() {
        terminal::note(
            "the autograder marks the program alone; for lateness and paper parts, run `grade` on Gradescope's export",
        );
    }
    let points: f64 = settings.rubric.items().iter().map(|(_, points)| points).sum();
    store::replace(&out, &autograder::pack(lab, settings, materials, args.binary.as_deref())?)?;
    terminal::print(&format!(
        "Upload {} under Configure Autograder, with {points} autograder points.\n",
        out.display()
    ))?;
    Ok(Exit::Done)
}

fn grade(name: &str, root: &Path) -> Result<serde_json::Value> {
    let folder = root.join("source").join(autograder::FOLDER);
    let lab =
        if folder.is_dir() { labs::open(&folder.to_string_lossy(), None)? } else { labs::open(name, None)? };
    let Bundle { settings, materials, .. } = Bundle::read(&root.join("source"))?;
    let grader = Grader::new(lab, &settings.rubric, &materials, Python::find(None)?)?;
    let folder = root.join("submission");
    let submission = if folder.exists() { Submission::at(&folder)? } else { Submission::empty() };
    let (program, found) = work::open(&submission, &marks::wanted(lab, &settings), None);
    let mut graded = match program {
        Ok(program) => grader.grade(&program),
        Err(lack) => marks::without_program(&lack, &marks::columns(&settings)?),
    };
    for item in &mut graded.items {
        item.name = settings.rubric.name(&item.name).into();
    }
    Ok(report::results(&graded, lab.name(), found.file.as_deref(), &[found.notes, found.flags].concat()))
}
