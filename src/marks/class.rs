//! Grades a class: finds who handed in what, grades what is new, and settles each mark.

use super::{
    assign,
    basis::{ClassBasis, Partner},
    columns::{Column, columns},
    costs::Costs,
    enrol::{self, Enrolment},
    late, matching,
    overrides::OverrideFiles,
    overview,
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

/// A class whose every input has been read and checked, so that grading cannot stop on a typo.
pub struct Class<'a> {
    request: Request<'a>,
    rule: late::Rule,
    columns: Vec<Column>,
    submissions: Vec<Submission>,
    students: Vec<Enrolment>,
    questionnaires: Questionnaires,
    costs: Costs,
    inputs: Inputs,
    basis: ClassBasis,
    override_notes: Vec<String>,
}

impl<'a> Class<'a> {
    pub fn gather(request: Request<'a>, overrides: &OverrideFiles) -> Result<Class<'a>> {
        let class = &request.settings.class;
        let clock = Clock::new(&class.late.time_zone, &class.late.due)?;
        let rule = late::Rule::new(&class.late, &clock)?;
        let columns = columns(request.settings)?;
        let wanted = wanted(request.lab, request.settings);
        let roster = request.roster.or(request.groups).map(Roster::read).transpose()?;
        let groups = request.groups.map(Roster::read).transpose()?;
        let mut lines = overrides.lines(&columns, &clock)?;
        let costs = Costs::take(&mut lines)?;
        let placements = assign::placements(&lines);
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
        let override_notes = assign::hand_out(lines, &mut students, &download.submissions)?;
        assign::pair_up(&mut students, &download.submissions)?;
        assign::share(&mut students, &columns)?;
        if roster.is_some() {
            unplaced::hold_zeros(&mut students, &download);
        }
        let questionnaires = Questionnaires::read(&request, &mut students, &mut notes)?;
        let mut partners = Vec::new();
        if let (Some(section), Some(roster)) = (request.section, &roster) {
            let everyone = students.clone();
            notes.extend(enrol::keep_section(&mut students, roster, section)?);
            partners = partners_elsewhere(everyone, &students, &download.submissions);
        }
        let inputs = Inputs {
            download: std::path::absolute(request.download)?.to_string_lossy().into_owned().into(),
            layout: download.layout(),
            section: request.section.map(String::from),
            has_roster: roster.is_some(),
            ..Inputs::default()
        };
        let submissions = download.submissions;
        let basis = ClassBasis { notes, placements, partners };
        Ok(Class {
            request,
            rule,
            columns,
            submissions,
            students,
            questionnaires,
            costs,
            inputs,
            basis,
            override_notes,
        })
    }

    /// Gives each submission's verdicts, on the current thread pool. Those that `store` has are not run again.
    pub fn judge(&self, grader: &Grader, store: &Store, progress: &dyn Progress) -> Result<Batch> {
        run::all(&self.request, &self.students, &self.submissions, grader, store, progress)
    }

    /// The same, where only a program that `earlier` does not have is run.
    pub fn judge_changed(&self, grader: &Grader, earlier: &Results) -> Batch {
        run::changed(&self.request, &self.students, &self.submissions, grader, earlier)
    }

    /// Settles every mark from the verdicts, the overrides and the late rule. It runs no program.
    pub fn settle(
        mut self,
        done: &Batch,
        python: results::Python,
        earlier: Option<&Results>,
    ) -> Result<Results> {
        let Request { lab, settings, materials, .. } = self.request;
        if let Some(library) = lab.reference(&settings.rubric, materials)?.library() {
            overview::note_libraries(&mut self.students, done, &library.source);
        }
        self.questionnaires.answer(&mut self.students, done);
        self.override_notes.extend(self.costs.hand_out(&mut self.students, done));
        self.inputs.marked = stale::flag(&mut self.students, done, &self.columns, earlier);
        self.basis.notes.extend(self.rule.unusable(&self.students, &self.submissions));

        let alerts = overview::alerts(done, lab);
        let student = |student: Enrolment| {
            let work = student.work.map(|work| (&self.submissions[work], &done[&work]));
            score::student(student, work, &self.columns, &self.rule)
        };
        let students: Vec<_> = self.students.into_iter().map(student).collect();
        let mut notes = [self.basis.notes.clone(), self.override_notes].concat();
        notes.extend(late::assumed(&students));
        self.inputs.basis = Some(self.basis);
        Ok(Results {
            version: results::VERSION,
            playgrade: env!("CARGO_PKG_VERSION").into(),
            lab: lab.name().into(),
            title: lab.title().into(),
            seed: materials.seed,
            python,
            alerts,
            notes,
            students,
            columns: self.columns,
            inputs: self.inputs,
            settings: serde_json::to_value(settings)?,
            materials: serde_json::to_value(materials)?,
        })
    }
}

/// Those of `everyone` who are not in `section`, but share their work with someone who is.
fn partners_elsewhere(
    everyone: Vec<Enrolment>,
    section: &[Enrolment],
    submissions: &[Submission],
) -> Vec<Partner> {
    let mut partners = Vec::new();
    for Enrolment { submission, person, work, .. } in everyone {
        let Some(work) = work else { continue };
        let is_shared = section.iter().any(|student| student.work == Some(work));
        if is_shared && section.iter().all(|student| student.submission != submission) {
            partners.push(Partner { submission, person, work: submissions[work].name.clone() });
        }
    }
    partners
}
