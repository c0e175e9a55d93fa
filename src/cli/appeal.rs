//! The `appeal` command: grades one student again, exactly as the report did.

use super::{Exit, terminal};
use crate::{
    driver::{Program, Python},
    judge::{Grader, Materials},
    labs::settings::Settings,
    marks::{self, Results, Student, Work, origin, store},
    report::{class::summary, feedback},
    sites::{
        self, Download, Lack, Submission, Wanted,
        dates::Clock,
        people::{Directory, Match},
        work,
    },
    text,
    verdict::Graded,
};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::path::{Path, PathBuf};

/// Reproduce one student's verdicts, with the seed, settings and lists that the report recorded
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  playgrade appeal reports/lingo s01
  playgrade appeal results.json s01 their-folder

Exit status: 0 the verdicts are the same, 1 they differ")]
pub struct Args {
    /// The folder that `grade` wrote, or its results.json
    report: PathBuf,
    /// The student's row in the report, or their user name, id or full name
    student: String,
    /// Their file or folder, or the whole download [default: the download that was graded]
    path: Option<PathBuf>,
    /// The lab's folder [default: where it was when the class was graded]
    #[arg(long, value_name = "DIR")]
    lab: Option<PathBuf>,
    /// The interpreter that runs programs [default: the one that playgrade was installed with, or python3]
    #[arg(long, value_name = "PATH")]
    python: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<Exit> {
    let results = store::read(&args.report)?;
    let student = find(&results, &args.student)?;
    let lab = origin::lab_of(&results, args.lab.as_deref(), args.python.as_deref())?;
    origin::change_of_lab(&results, lab).inspect(|change| terminal::warn(change));
    let Some(work) = student.work.as_ref().filter(|work| work.file.is_some()) else {
        let why = student.graded.items.first().map_or("", |item| item.reason());
        bail!("no program of {} was graded: {why}", student.submission);
    };
    let recorded = || format!("the report's settings need playgrade {}, which wrote it", results.playgrade);
    let settings: Settings = serde_json::from_value(results.settings.clone()).with_context(recorded)?;
    let materials: Materials = serde_json::from_value(results.materials.clone()).with_context(recorded)?;
    let is_same_rubric = settings.rubric.items().iter().all(|(item, _)| lab.has_item(item));
    ensure!(
        is_same_rubric,
        "the lab no longer has the items of this report; give its folder as it was with --lab"
    );
    let path = args.path.as_ref().unwrap_or(&results.inputs.download);
    let program = program(path, work, &settings, &marks::wanted(lab, &settings))?;
    let grader = Grader::new(lab, &settings.rubric, &materials, Python::find(args.python.as_deref())?)?;
    let again = grader.grade(&program);

    let versions = [
        ("Python", &results.python.version, grader.python().version.as_str()),
        ("playgrade", &results.playgrade, env!("CARGO_PKG_VERSION")),
    ];
    for (what, then, now) in versions.into_iter().filter(|(_, then, now)| then != now) {
        terminal::warn(&format!("the report was made with {what} {then}, and this is {now}"));
    }
    if again.source != student.graded.source {
        terminal::warn("this program is not the one that the report graded");
    }
    let verdicts =
        |graded: &Graded| graded.items.iter().map(|item| (item.verdict, item.points)).collect::<Vec<_>>();
    let is_same = verdicts(&again) == verdicts(&student.graded);
    let mut said =
        feedback::items(&again, lab.name(), &program.main) + "\n" + &summary::appeal(&student.graded, &again);
    for entry in &student.overrides {
        said += &text::plain(&format!("{}: {}\n", entry.origin, entry.describe()));
    }
    said += if is_same { "The verdicts are the same.\n" } else { "The verdicts differ.\n" };
    terminal::print(&said)?;
    Ok(if is_same { Exit::Done } else { Exit::Failed })
}

fn find<'a>(results: &'a Results, name: &str) -> Result<&'a Student> {
    let students = &results.students;
    if let Some(student) = students.iter().find(|student| student.submission == name) {
        return Ok(student);
    }
    match Directory::new(students.iter().map(|student| &student.person)).called(name) {
        Match::One(place) => Ok(&students[place]),
        Match::Doubt(places) => {
            let names: Vec<&str> = places.iter().map(|&place| students[place].submission.as_str()).collect();
            bail!("\"{name}\" could be {}; give one of those", names.join(" or "))
        }
        Match::Nobody => {
            let near = text::closest(name, students.iter().map(|student| student.submission.as_str()));
            bail!(
                "the report has no student \"{name}\"{}",
                near.map_or(String::new(), |near| format!("; did you mean {near}?"))
            )
        }
    }
}

/// The student's program, whether `path` is the class's download or their own work.
fn program(path: &Path, work: &Work, settings: &Settings, wanted: &Wanted) -> Result<Program> {
    if path.extension().is_some_and(|ending| ending == "py") {
        return sites::program_in(path, settings);
    }
    let download = Download::read(path, wanted, &Clock::new("", "")?);
    let theirs =
        download.ok().and_then(|download| download.submissions.into_iter().find(|one| one.name == work.name));
    let submission = theirs.map_or_else(|| Submission::at(path), Ok)?;
    // The report's own choice of file is needed only where a person made it.
    let (program, found) = work::open(&submission, wanted, None);
    let chosen = || work::open(&submission, wanted, work.file.as_deref()).0;
    let program = if found.fingerprint == work.fingerprint { program } else { chosen().or(program) };
    program.map_err(|(Lack::Missing(why) | Lack::Review(why))| {
        anyhow!("{} has no program of {}: {why}", path.display(), work.name)
    })
}
