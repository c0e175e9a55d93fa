//! Grades a class: finds who handed in what, grades what is new, and settles each mark.

mod changes;
mod enrol;
mod late;
mod marks;
mod overrides;
mod overview;
mod run;

pub use changes::{Changed, changes};
pub use marks::without_program;
pub use run::Progress;

use crate::{
    config::Settings,
    course::{Download, Submission, Wanted, key, overrides::KINDS, roster::Roster, some_of, when::Clock},
    judge::{Grader, Lab, Materials},
    results::{self, Column, Inputs, Results, store::Store},
    text,
};
use anyhow::{Result, ensure};
use enrol::Seat;
use std::path::{Path, PathBuf};

/// What the instructor asks for.
pub struct Request<'a> {
    pub lab: &'static dyn Lab,
    pub settings: &'a Settings,
    pub materials: &'a Materials,
    pub download: &'a Path,
    pub roster: Option<&'a Path>,
    pub section: Option<&'a str>,
    pub questionnaires: &'a [PathBuf],
    /// Whether to put each chosen program in the report.
    pub sources: bool,
}

/// A class whose every input has been read and checked, so that grading cannot stop on a typo.
pub struct Class<'a> {
    request: Request<'a>,
    wanted: Wanted,
    rule: late::Rule,
    columns: Vec<Column>,
    submissions: Vec<Submission>,
    seats: Vec<Seat>,
    survey: overview::Survey,
    inputs: Inputs,
    notes: Vec<String>,
}

pub fn wanted(lab: &dyn Lab, settings: &Settings) -> Wanted {
    let questionnaire = lab.questionnaire().map(|(file, _)| file);
    Wanted::new(&settings.rubric, &settings.course.intake, questionnaire)
}

impl<'a> Class<'a> {
    /// `overrides` are the files that hold them.
    pub fn gather(request: Request<'a>, overrides: &[PathBuf]) -> Result<Class<'a>> {
        let course = &request.settings.course;
        let clock = Clock::new(&course.late.time_zone)?;
        let rule = late::Rule::new(&course.late, &clock)?;
        let columns = columns(request.settings)?;
        let wanted = wanted(request.lab, request.settings);
        let roster = request.roster.map(Roster::read).transpose()?;
        let lines = overrides::read(overrides, &columns, &clock)?;
        let download = Download::read(request.download, &wanted, &clock)?;

        let mut notes = Vec::new();
        if !download.strays.is_empty() {
            let (count, names) = (text::count(download.strays.len(), "stray file"), download.strays.iter());
            notes.push(format!("skipped {count}: {}", some_of(names.map(String::as_str), 200)));
        }
        let mut seats = enrol::seats(&download.submissions);
        overrides::identify(&lines, &mut seats, &download.submissions)?;
        if let Some(roster) = &roster {
            enrol::join(&mut seats, roster, &clock, rule.costs())?;
        }
        enrol::name(&mut seats);
        notes.extend(overrides::assign(lines, &mut seats, &download.submissions)?);
        overrides::share(&mut seats, &columns)?;
        let survey = overview::Survey::read(&request, &mut seats, &mut notes)?;
        if let (Some(section), Some(roster)) = (request.section, &roster) {
            notes.extend(enrol::keep_section(&mut seats, roster, section)?);
        }
        let inputs = Inputs {
            download: std::path::absolute(request.download)?.to_string_lossy().into_owned().into(),
            layout: download.layout(),
            section: request.section.map(String::from),
            ..Inputs::default()
        };
        let submissions = download.submissions;
        Ok(Class { request, wanted, rule, columns, submissions, seats, survey, inputs, notes })
    }

    /// Grades on the current thread pool. Gives the results, and how many programs were not run
    /// because `store` had their verdicts.
    pub fn grade(
        mut self,
        grader: &Grader,
        store: &Store,
        earlier: Option<&Results>,
        progress: &dyn Progress,
    ) -> Result<(Results, usize)> {
        let done = run::all(&self, grader, store, progress)?;
        let reused = done.values().filter(|done| done.reused).count();
        if let Some(library) = grader.suite.library() {
            overview::note_libraries(&mut self.seats, &done, &library.source);
        }
        self.survey.answer(&mut self.seats, &done);
        self.inputs.marked = overrides::flag_stale(&mut self.seats, &done, &self.columns, earlier);
        self.notes.extend(self.rule.unusable(&self.seats, &self.submissions));

        let Request { lab, settings, materials, .. } = self.request;
        let alerts = overview::alerts(&done, lab);
        let student = |seat: Seat| {
            let work = seat.work.map(|work| (&self.submissions[work], &done[&work]));
            marks::student(seat, work, &self.columns, &self.rule)
        };
        let python = grader.python();
        let results = Results {
            version: results::VERSION,
            playgrade: env!("CARGO_PKG_VERSION").into(),
            lab: lab.name().into(),
            title: lab.title().into(),
            seed: materials.seed,
            python: results::Python {
                version: python.version.clone(),
                unconfined: python.unconfined.clone(),
            },
            alerts,
            notes: self.notes,
            students: self.seats.into_iter().map(student).collect(),
            columns: self.columns,
            inputs: self.inputs,
            settings: serde_json::to_value(settings)?,
            materials: serde_json::to_value(materials)?,
        };
        Ok((results, reused))
    }
}

/// The rubric's items, then the paper parts.
pub fn columns(settings: &Settings) -> Result<Vec<Column>> {
    let item = |(name, max_points): (String, f64)| Column {
        label: settings.rubric.name(&name).into(),
        name,
        max_points,
        on_paper: false,
    };
    let mut columns: Vec<Column> = settings.rubric.items().into_iter().map(item).collect();
    for part in &settings.course.paper.parts {
        let reserved =
            KINDS.into_iter().chain(["", "submission", "outcome", "score", "max_score", "adjustment"]);
        let mut taken = columns.iter().map(|column| key(&column.name)).chain(reserved.map(key));
        let is_free = taken.all(|name| name != key(&part.name));
        ensure!(is_free, "paper.parts: the name \"{}\" is taken; choose another", part.name);
        columns.push(Column {
            name: part.name.clone(),
            label: part.name.clone(),
            max_points: part.points,
            on_paper: true,
        });
    }
    Ok(columns)
}
