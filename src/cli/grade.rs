//! The `grade` command: a whole class, from its download to its report.

use super::{Exit, options, progress::Watch, terminal};
use crate::{
    judge::Grader,
    labs,
    marks::{
        self, Class, Request, Results, origin,
        store::{self, Store},
    },
    report::{
        class::{feedback, sheets, summary},
        html,
    },
    text,
};
use anyhow::{Context, Result, ensure};
use std::{
    fs,
    num::NonZeroU16,
    path::{Path, PathBuf},
};

/// Grade a class, and write marks, feedback and a report
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  playgrade grade lingo submissions.zip
  playgrade grade wheel handin --roster gradebook.csv --section \"Lab A\" --out lab-a

To change a mark, write overrides.csv in the report's folder and grade again:
  student,item,value,reason
  s01,game,27,The count is shown in words
  s02,extension,2 days,Agreed by email
An item is one of the lab's, or total, comment, excused, extension, file or id.")]
pub struct Args {
    #[arg(help = options::LAB_HELP)]
    lab: String,
    /// A course site's download, zipped or not, or a folder with a folder or file for each student
    path: PathBuf,
    /// The report's folder [default: reports/LAB]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Who is in the class: a CSV file or a gradebook export
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Grade only this section of the roster
    #[arg(long, value_name = "NAME", requires = "roster")]
    section: Option<String>,
    /// Changed marks, besides overrides*.csv in the report's folder; repeat for several
    /// [default: those of the last run]
    #[arg(long, value_name = "FILE")]
    overrides: Vec<PathBuf>,
    /// A form's export of the questionnaire, or the course's blank questionnaire (.txt)
    #[arg(long, value_name = "FILE")]
    questionnaire: Vec<PathBuf>,
    /// Also write each chosen program to sources/ in the report, for MOSS, JPlag or compare50
    #[arg(long)]
    sources: bool,
    /// How many programs to grade at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroU16>,
    #[command(flatten)]
    options: options::Options,
}

pub fn run(args: Args) -> Result<Exit> {
    let lab = labs::open(&args.lab, args.options.python_path())?;
    let out = args.out.clone().unwrap_or_else(|| Path::new("reports").join(lab.name()));
    let (settings, materials) = (args.options.settings(lab)?, args.options.materials(lab)?);
    fs::metadata(&args.path).with_context(|| format!("cannot read {}", args.path.display()))?;
    ensure!(
        !store::same_file(&out, &args.path),
        "--out is the folder of submissions; give the report its own"
    );
    let grader = Grader::new(lab, &settings.rubric, &materials, args.options.python()?)?;
    let store = Store::open(&out, &["grades.csv", "items.csv", "index.html", store::RESULTS])?;
    let earlier = store.earlier()?;
    if let Some(other) = earlier.as_ref().map(|earlier| &earlier.lab).filter(|other| *other != lab.name()) {
        anyhow::bail!("{} holds the report of {other}; give another --out", out.display());
    }
    if let Some(note) = earlier.as_ref().and_then(|earlier| origin::change_of_lab(earlier, lab)) {
        terminal::note(&format!("{note}, so every program is graded again"));
    }
    let named = named_overrides(&args.overrides, earlier.as_ref())?;
    let request = Request {
        lab,
        settings: &settings,
        materials: &materials,
        download: &args.path,
        roster: args.roster.as_deref(),
        section: args.section.as_deref(),
        questionnaires: &args.questionnaire,
        sources: args.sources,
    };
    let class = Class::gather(request, &all_overrides(&named, &out)?)?;

    let threads = args.jobs.map_or(0, |jobs| jobs.get().into());
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .context("cannot start that many --jobs")?;
    let watch = Watch::start()?;
    let done = pool.install(|| class.judge(&grader, &store, &watch));
    watch.finish();
    let done = done?;
    let reused = done.values().filter(|done| done.reused).count();
    let mut results = class.settle(&done, marks::Python::of(grader.python()), earlier.as_ref())?;
    results.inputs.overrides = named.iter().map(std::path::absolute).collect::<Result<_, _>>()?;
    stage(&store, &results)?;
    let whole = watch.uninterrupted();
    let copies = store.commit()?;
    drop(whole);

    let changes = earlier.as_ref().map(|earlier| marks::changes(earlier, &results));
    terminal::print(&summary::closing(&results, changes.as_deref()))?;
    results.notes.iter().for_each(|note| terminal::note(note));
    for copy in copies {
        terminal::warn(&format!("a file of the report had been edited, and is kept as {}", copy.display()));
    }
    if results.students.iter().any(|student| student.provisional) {
        let file = out.join("overrides.csv");
        terminal::note(&format!(
            "settle what needs a person in {}; `playgrade grade --help` shows how",
            file.display()
        ));
    }
    let reused = if reused > 0 {
        format!(" ({} unchanged, not run again)", text::count(reused, "program"))
    } else {
        "".into()
    };
    let report = out.join("index.html");
    terminal::print(&text::plain(&format!(
        "Read as {}{reused}. Report: {}\n",
        results.inputs.layout,
        report.display()
    )))?;
    Ok(Exit::Done)
}

/// Forgetting the flag must not undo anyone's marks.
fn named_overrides(given: &[PathBuf], earlier: Option<&Results>) -> Result<Vec<PathBuf>> {
    let Some(earlier) = earlier.filter(|_| given.is_empty()) else { return Ok(given.into()) };
    for file in &earlier.inputs.overrides {
        let shown = file.display();
        ensure!(
            file.exists(),
            "the last run read overrides from {shown}, which is gone; name the files to use with --overrides"
        );
        terminal::note(&format!("reading overrides from {shown}, as the last run did"));
    }
    Ok(earlier.inputs.overrides.clone())
}

fn all_overrides(named: &[PathBuf], out: &Path) -> Result<Vec<PathBuf>> {
    let mut files = named.to_vec();
    let mut entries: Vec<_> = fs::read_dir(out)?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    entries.sort();
    for path in entries {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if !name.starts_with("override")
            || name.ends_with('~')
            || files.iter().any(|file| store::same_file(file, &path))
        {
            continue;
        }
        if [".csv", ".tsv", ".txt"].iter().any(|ending| name.ends_with(ending)) {
            files.push(path);
        } else {
            terminal::warn(&format!("{} is not read; save overrides as CSV", path.display()));
        }
    }
    Ok(files)
}

fn stage(store: &Store, results: &Results) -> Result<()> {
    store.stage("grades.csv", sheets::grades(results))?;
    store.stage("items.csv", sheets::items(results))?;
    for student in &results.students {
        store.stage(&format!("feedback/{}.txt", student.stem), feedback::text(results, student))?;
    }
    html::pages(results).try_for_each(|(path, page)| store.stage(&path, page))?;
    store.stage_results(results)
}
