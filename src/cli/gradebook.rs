//! The `gradebook` command: the report's marks and feedback, in the form that a course site takes.

use super::{Exit, terminal};
use crate::{
    marks::{
        late, resettle, store,
        upload::{self, Target},
    },
    report::class::{feedback, summary},
    sites::{archive, roster::Roster},
    text,
};
use anyhow::{Result, ensure};
use std::path::PathBuf;

/// Fill one column of a Canvas, Moodle, Blackboard or Brightspace gradebook export
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  playgrade gradebook reports/lingo export.csv --column \"Lab 5\" --only-column --out upload.csv")]
pub struct Args {
    /// The folder that `grade` wrote
    dir: PathBuf,
    /// The gradebook, as the site exported it
    export: PathBuf,
    /// The column's title; may be left out if there is only one for grades
    #[arg(long, value_name = "TITLE")]
    column: Option<String>,
    /// The filled gradebook, to upload
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Also write a zip of each student's feedback, under the name that their download had
    #[arg(long, value_name = "ZIP")]
    feedback: Option<PathBuf>,
    /// What the column is out of [default: as the export says]
    #[arg(long, value_name = "N")]
    points: Option<f64>,
    /// Write only that column, those that identify a student, and the rows that get a mark, so that
    /// the upload cannot undo what others have entered since the export
    #[arg(long)]
    only_column: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    ensure!(
        args.points.is_none_or(|points| points > 0.0 && points <= 1e6),
        "--points must be above 0 and at most 1000000"
    );
    let (results, warnings) = resettle::current(&args.dir)?;
    ensure!(args.feedback.as_ref() != Some(&args.out), "--out and --feedback must be different files");
    for output in [Some(&args.out), args.feedback.as_ref()].into_iter().flatten() {
        for input in [&args.export, &args.dir, &args.dir.join(store::RESULTS), &results.inputs.download] {
            ensure!(
                !store::same_file(output, input),
                "{} is an input; give the output another name",
                output.display()
            );
        }
    }
    let export = Roster::read(&args.export)?;
    let target =
        Target { column: args.column.as_deref(), points: args.points, only_column: args.only_column };
    let filled = upload::fill(&export, &results, target, feedback::comment)?;
    store::replace(&args.out, &filled.bytes)?;
    let mut said = summary::gradebook(&filled) + &format!("Upload {}\n", args.out.display());
    if let Some(path) = &args.feedback {
        let files = feedback::files(&results);
        said += &format!("Upload {} ({})\n", path.display(), text::count(files.len(), "feedback file"));
        store::replace(path, &archive::pack(files.into_iter().map(|(name, text)| (name, text, false)))?)?;
    }
    terminal::print(&said)?;

    results.alerts.iter().chain(&warnings).for_each(|warning| terminal::warn(warning));
    for student in &results.students {
        for entry in student.overrides.iter().filter(|entry| entry.stale) {
            terminal::warn(&format!(
                "the work of {} has changed since {}, which still counts",
                student.submission, entry.origin
            ));
        }
    }
    late::assumed(&results.students)
        .iter()
        .chain(&filled.warnings)
        .for_each(|warning| terminal::warn(warning));
    if !args.only_column {
        terminal::warn(
            "this file holds the whole export, so its upload undoes any mark entered on the site since; --only-column avoids that",
        );
    }
    Ok(Exit::Done)
}
