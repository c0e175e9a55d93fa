//! Grades a class: finds who handed in what, grades what is new, and settles each mark.

use super::{
    assign,
    columns::{Column, columns},
    enrol::{self, Enrolment},
    late, matching, overrides, overview,
    questionnaires::Questionnaires,
    request::{Request, wanted},
    results::{self, Inputs, Results},
    run::{self, Batch, Progress},
    score, stale,
    store::Store,
    teams::Teams,
    unplaced,
};
use crate::{
    judge::Grader,
    sites::{Download, Submission, dates::Clock, roster::Roster, timing::Timings},
    text::{self, some_of},
};
use anyhow::Result;
use std::path::PathBuf;

/// A class whose every input has been read and checked, so that grading cannot stop on a typo.
pub struct Class<'a> {
    request: Request<'a>,
    rule: late::Rule,
    columns: Vec<Column>,
    submissions: Vec<Submission>,
    students: Vec<Enrolment>,
    questionnaires: Questionnaires,
    inputs: Inputs,
    notes: Vec<String>,
}

impl<'a> Class<'a> {
    /// `overrides` are the files that hold them.
    pub fn gather(request: Request<'a>, overrides: &[PathBuf]) -> Result<Class<'a>> {
        let class = &request.settings.class;
        let clock = Clock::new(&class.late.time_zone, &class.late.due)?;
        let rule = late::Rule::new(&class.late, &clock)?;
        let columns = columns(request.settings)?;
        let wanted = wanted(request.lab, request.settings);
        let roster = request.roster.or(request.groups).map(Roster::read).transpose()?;
        let groups = request.groups.map(Roster::read).transpose()?;
        let lines = overrides::file::read_all(overrides, &columns, &clock)?;
        let download = Download::read(request.download, &wanted, &clock)?;

        let mut notes = Vec::new();
        if !download.strays.is_empty() {
            let names: Vec<String> = download.strays.iter().map(|stray| stray.describe()).collect();
            let count = text::count(names.len(), "stray file");
            notes.push(format!("skipped {count}: {}", some_of(names.iter().map(String::as_str), 200)));
        }
        let mut students = enrol::from_download(&download.submissions);
        assign::identify(&lines, &mut students, &download.submissions)?;
        if let Some(roster) = &roster {
            students = matching::join(students, roster, &Teams::read(roster, groups.as_ref(), &mut notes)?);
            matching::add_times(&mut students, roster, &Timings::new(roster, &clock), rule.costs())?;
        }
        enrol::name(&mut students);
        notes.extend(assign::hand_out(lines, &mut students, &download.submissions)?);
        assign::pair_up(&mut students, &download.submissions)?;
        assign::share(&mut students, &columns)?;
        if roster.is_some() {
            unplaced::hold_zeros(&mut students, &download);
        }
        let questionnaires = Questionnaires::read(&request, &mut students, &mut notes)?;
        if let (Some(section), Some(roster)) = (request.section, &roster) {
            notes.extend(enrol::keep_section(&mut students, roster, section)?);
        }
        let inputs = Inputs {
            download: std::path::absolute(request.download)?.to_string_lossy().into_owned().into(),
            layout: download.layout(),
            section: request.section.map(String::from),
            has_roster: roster.is_some(),
            ..Inputs::default()
        };
        let submissions = download.submissions;
        Ok(Class { request, rule, columns, submissions, students, questionnaires, inputs, notes })
    }

    /// Gives each submission's verdicts, on the current thread pool. Those that `store` has are not run again.
    pub fn judge(&self, grader: &Grader, store: &Store, progress: &dyn Progress) -> Result<Batch> {
        run::all(&self.request, &self.students, &self.submissions, grader, store, progress)
    }

    /// Settles every mark from the verdicts, the overrides and the late rule. It runs no program.
    pub fn settle(
        mut self,
        done: &Batch,
        python: results::Python,
        earlier: Option<&Results>,
    ) -> Result<Results> {
        let Request { lab, settings, materials, .. } = self.request;
        if let Some(library) = lab.suite(&settings.rubric, materials)?.library() {
            overview::note_libraries(&mut self.students, done, &library.source);
        }
        self.questionnaires.answer(&mut self.students, done);
        self.inputs.marked = stale::flag(&mut self.students, done, &self.columns, earlier);
        self.notes.extend(self.rule.unusable(&self.students, &self.submissions));

        let alerts = overview::alerts(done, lab);
        let student = |student: Enrolment| {
            let work = student.work.map(|work| (&self.submissions[work], &done[&work]));
            score::student(student, work, &self.columns, &self.rule)
        };
        let students: Vec<_> = self.students.into_iter().map(student).collect();
        self.notes.extend(late::assumed(&students));
        Ok(Results {
            version: results::VERSION,
            playgrade: env!("CARGO_PKG_VERSION").into(),
            lab: lab.name().into(),
            title: lab.title().into(),
            seed: materials.seed,
            python,
            alerts,
            notes: self.notes,
            students,
            columns: self.columns,
            inputs: self.inputs,
            settings: serde_json::to_value(settings)?,
            materials: serde_json::to_value(materials)?,
        })
    }
}
