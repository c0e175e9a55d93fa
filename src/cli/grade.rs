//! The `grade` command: a whole class, from its download to its report.

use super::{
    Exit, options,
    progress::Watch,
    remembered::{self, Recall},
    terminal,
};
use crate::{
    judge::{Grader, Lab, Materials},
    labs::{self, settings::Settings},
    marks::{
        self, Class, Files, Request, Results, origin,
        overrides::{OverrideFiles, section},
        store::{self, Store},
    },
    report::class::{files, summary},
    sites, text,
};
use anyhow::{Context, Result, bail, ensure};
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

To change a mark, run `playgrade review`, or write overrides.csv in the report's folder
and grade again:
  student,item,value,reason
  s01,game,27,The count is shown in words
  s02,extension,2 days,Agreed by email
An item is one of the lab's, or total, comment, excused, extension, late, partner, file or id.
A value such as +5 or -2 adjusts a mark.

A regrade uses the files, section and seed of the last run, unless you give others or --fresh.")]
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
    /// Who works with whom: a CSV file with a `group` or `partner` column, such as Canvas's list of groups
    #[arg(long, value_name = "FILE")]
    groups: Option<PathBuf>,
    /// Grade only this section of the roster
    #[arg(long, value_name = "NAME")]
    section: Option<String>,
    /// With --section, the whole class's report, whose overrides count too [default: the one beside --out]
    #[arg(long, value_name = "DIR")]
    main: Option<PathBuf>,
    /// Changed marks, besides overrides*.csv in the report's folder; repeat for several
    #[arg(long, value_name = "FILE")]
    overrides: Vec<PathBuf>,
    /// A form's export of the questionnaire, or the course's blank questionnaire (.txt)
    #[arg(long, value_name = "FILE")]
    questionnaire: Vec<PathBuf>,
    /// Also write each chosen program to sources/ in the report, for MOSS, JPlag or compare50
    #[arg(long)]
    sources: bool,
    /// Forget the files, section and seed that the report was last graded with
    #[arg(long)]
    fresh: bool,
    /// How many programs to grade at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroU16>,
    #[command(flatten)]
    options: options::Options,
}

pub fn run(mut args: Args) -> Result<Exit> {
    let lab = labs::open(&args.lab, args.options.python_path())?;
    let out = args.out.clone().unwrap_or_else(|| Path::new("reports").join(lab.name()));
    fs::metadata(&args.path).with_context(|| format!("cannot read {}", args.path.display()))?;
    ensure!(
        !store::same_file(&out, &args.path),
        "--out is the folder of submissions; give the report its own"
    );
    if let Some(folder) = sites::folder_around(&args.path, &out) {
        bail!(
            "--out is within {}, which would hide that student's work; give the report a folder of its own",
            folder.display()
        );
    }
    // A first run reads its options before the report's folder is made, so that a mistake leaves nothing behind.
    let is_regrade = out.join(store::RESULTS).exists();
    let first = if is_regrade { None } else { Some(prepare(&args, lab)?) };
    let store = Store::open(&out, &files::ALWAYS)?;
    let earlier = store.earlier()?;
    if let Some(other) = earlier.as_ref().map(|earlier| &earlier.lab).filter(|other| *other != lab.name()) {
        bail!("{} holds the report of {other}; give another --out", out.display());
    }
    if let Some(note) = earlier.as_ref().and_then(|earlier| origin::change_of_lab(earlier, lab)) {
        terminal::note(&format!("{note}, so every program is graded again"));
    }
    if let Some(earlier) = &earlier
        && !args.fresh
    {
        recall(&mut args, earlier)?;
    }
    let (settings, materials, grader) = first.map_or_else(|| prepare(&args, lab), Ok)?;
    if args.section.is_some() && args.main.is_none() {
        args.main = section::main_report(&out, lab.name(), &args.path)?;
        match &args.main {
            Some(main) => terminal::note(&format!(
                "the overrides of the main report, {}, count here too",
                main.display()
            )),
            None => terminal::note(
                "no report of the whole class was found; --main names one, whose overrides then count here too",
            ),
        }
    }
    let overrides = OverrideFiles::read(&args.overrides, &out, args.main.as_deref())?;
    overrides.warnings.iter().for_each(|warning| terminal::warn(warning));
    let request = Request {
        lab,
        settings: &settings,
        materials: &materials,
        download: &args.path,
        roster: args.roster.as_deref(),
        groups: args.groups.as_deref(),
        section: args.section.as_deref(),
        questionnaires: &args.questionnaire,
        sources: args.sources,
    };
    let class = Class::gather(request, &overrides)?;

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
    record(&args, &mut results);
    files::stage(&store, &results)?;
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
        terminal::note(&format!("`playgrade review {}` settles what needs a person", out.display()));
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

fn prepare(args: &Args, lab: &'static dyn Lab) -> Result<(Settings, Materials, Grader)> {
    ensure!(args.section.is_none() || args.roster.is_some(), "--section needs a --roster that has sections");
    ensure!(args.main.is_none() || args.section.is_some(), "--main is for the report of one --section");
    let (settings, materials) = (args.options.settings(lab)?, args.options.materials(lab)?);
    let grader = Grader::new(lab, &settings.rubric, &materials, args.options.python()?)?;
    Ok((settings, materials, grader))
}

/// Takes each option that is not given from the earlier report, so that a forgotten flag changes no mark.
fn recall(args: &mut Args, earlier: &Results) -> Result<()> {
    let had_late_rule = earlier.settings["course"]["late"]["percent_per_day"].as_f64() > Some(0.0);
    if earlier.inputs.files.is_none() && had_late_rule && args.options.files.config.is_none() {
        bail!(
            "the report has a late rule, but does not say which file it came from; give --config again, or --fresh"
        );
    }
    let files = earlier.inputs.files.clone().unwrap_or_default();
    let mut recall = Recall::default();
    recall.file("config", &mut args.options.files.config, files.config)?;
    recall.file("roster", &mut args.roster, files.roster)?;
    recall.file("groups", &mut args.groups, files.groups)?;
    recall.file("words", &mut args.options.files.words, files.words)?;
    recall.file("phrases", &mut args.options.files.phrases, files.phrases)?;
    recall.file("fixtures", &mut args.options.fixtures, files.fixtures)?;
    recall.files("questionnaire", &mut args.questionnaire, files.questionnaires)?;
    recall.files("overrides", &mut args.overrides, earlier.inputs.overrides.clone())?;
    recall.file("main", &mut args.main, earlier.inputs.main_report.clone())?;
    recall.value("section", &mut args.section, earlier.inputs.section.clone());
    if earlier.seed != 0 {
        recall.value("seed", &mut args.options.seed, Some(earlier.seed));
    }
    recall.announce();
    Ok(())
}

fn record(args: &Args, results: &mut Results) {
    let one = |path: &Option<PathBuf>| path.as_deref().map(remembered::path);
    let all = |paths: &[PathBuf]| paths.iter().map(|path| remembered::path(path)).collect();
    results.inputs.overrides = all(&args.overrides);
    results.inputs.main_report = one(&args.main);
    results.inputs.files = Some(Files {
        config: one(&args.options.files.config),
        roster: one(&args.roster),
        groups: one(&args.groups),
        words: one(&args.options.files.words),
        phrases: one(&args.options.files.phrases),
        fixtures: one(&args.options.fixtures),
        questionnaires: all(&args.questionnaire),
    });
}
