//! Settles a graded report's marks again with the overrides as they are now. It reads no download and runs
//! no program, and it scores with the same code as `grade`.

use super::{
    assign,
    basis::StudentBasis,
    costs::Costs,
    enrol::Enrolment,
    late,
    overrides::{Change, OverrideFiles, section},
    results::{Results, VERSION},
    run::{Batch, Done},
    score, stale, store,
    student::Student,
};
use crate::{
    sites::{Lack, Submission, timing::Timing, work::Found},
    verdict::Verdict,
};
use anyhow::{Result, bail};
use std::{collections::HashMap, path::Path};

/// A report's results, with its main report looked up if it is of a section.
pub fn read_report(folder: &Path) -> Result<Results> {
    let mut results = store::read(folder)?;
    let inputs = &mut results.inputs;
    if inputs.section.is_some() && inputs.main_report.is_none() {
        inputs.main_report = section::main_report(folder, &results.lab, &inputs.download)?;
    }
    Ok(results)
}

/// The marks of the report at `path` with every override so far, and any warnings about their files.
pub fn current(path: &Path) -> Result<(Results, Vec<String>)> {
    if !path.is_dir() && !path.ends_with(store::RESULTS) {
        return Ok((store::read(path)?, vec![]));
    }
    let whole_path = std::path::absolute(path)?;
    let folder = if path.is_dir() { path } else { whole_path.parent().unwrap_or(path) };
    let graded = read_report(folder)?;
    let files = OverrideFiles::of_report(folder, &graded)?;
    match resettle(&graded, &files)? {
        Some(now) if now.has_same_overrides(&graded) => Ok((graded, files.warnings)),
        Some(now) => Ok((now, files.warnings)),
        None => bail!(
            "the overrides of {} have changed in a way that needs the download; run `playgrade grade` again",
            folder.display()
        ),
    }
}

/// `None` if the overrides have changed what only the download can settle, such as which file is graded.
pub fn resettle(graded: &Results, files: &OverrideFiles) -> Result<Option<Results>> {
    let (rule, clock) = late::Rule::of_report(graded)?;
    let mut lines = files.lines(&graded.columns, &clock)?;
    if graded.inputs.basis.as_ref().is_some_and(|basis| basis.placements != assign::placements(&lines)) {
        return Ok(None);
    }
    let costs = Costs::take(&mut lines)?;
    let Restored { mut students, submissions, done } = restore(graded);
    if graded.inputs.section.is_some() {
        lines = assign::for_these(lines, &students, &submissions)?;
    }
    let mut notes = assign::hand_out(lines, &mut students, &submissions)?;
    assign::share(&mut students, &graded.columns)?;
    students.truncate(graded.students.len());
    notes.extend(costs.hand_out(&mut students, &done));

    let mut now = graded.without_students();
    now.version = VERSION;
    now.inputs.marked = stale::flag(&mut students, &done, &graded.columns, Some(graded));
    for (student, before) in students.into_iter().zip(&graded.students) {
        let work = student.work.map(|work| (&submissions[work], &done[&work]));
        let mut after = score::student(student, work, &graded.columns, &rule);
        if needing_the_download(before, before, graded) != needing_the_download(&after, before, graded) {
            return Ok(None);
        }
        after.basis = before.basis.clone();
        now.students.push(after);
    }
    if let Some(basis) = &graded.inputs.basis {
        now.notes = [basis.notes.clone(), notes].concat();
        now.notes.extend(late::assumed(&now.students));
    }
    Ok(Some(now))
}

/// A class as it was just before the overrides were handed out.
#[derive(Default)]
struct Restored {
    /// The report's students, and then their partners from other sections.
    students: Vec<Enrolment>,
    submissions: Vec<Submission>,
    done: Batch,
}

fn restore(graded: &Results) -> Restored {
    let mut class = Restored::default();
    let mut works: HashMap<&str, usize> = HashMap::new();
    for student in &graded.students {
        let basis = student.basis.clone().unwrap_or_else(|| basis_of_format_1(student));
        let mut enrolment = enrolment(student, &basis);
        if let Some(work) = &student.work {
            let place = *works.entry(&work.name).or_insert(class.submissions.len());
            if place == class.submissions.len() {
                let mut submission = Submission { name: work.name.clone(), ..Submission::empty() };
                submission.attempts[0].late = basis.is_marked_late;
                submission.attempts[0].returns_as = work.returns_as.clone();
                class.submissions.push(submission);
                class.done.insert(place, done(student));
            }
            enrolment.work = Some(place);
        }
        class.students.push(enrolment);
    }
    for partner in graded.inputs.basis.iter().flat_map(|basis| &basis.partners) {
        class.students.push(Enrolment {
            submission: partner.submission.clone(),
            person: partner.person.clone(),
            work: works.get(partner.work.as_str()).copied(),
            ..Enrolment::default()
        });
    }
    class
}

fn enrolment(student: &Student, basis: &StudentBasis) -> Enrolment {
    let handed_in = student.work.as_ref().and_then(|work| work.handed_in);
    let mut enrolment = Enrolment {
        submission: student.submission.clone(),
        stem: student.stem.clone(),
        person: student.person.clone(),
        section: student.section.clone(),
        doubts: basis.doubts.clone(),
        timing: Timing { handed_in, minutes_late: basis.minutes_late, extension: basis.extension },
        questionnaire: student.questionnaire.clone(),
        notes: student.notes.clone(),
        flags: basis.flags.clone(),
        ..Enrolment::default()
    };
    if student.basis.is_none() {
        enrolment.days_late =
            Some(student.late.as_ref().map_or((0, false), |late| (late.days, late.assumed)));
    }
    enrolment
}

fn done(student: &Student) -> Done {
    let work = student.work.clone().unwrap_or_default();
    let graded = match (&work.file, student.graded.items.first()) {
        (None, Some(item)) if item.verdict == Verdict::Fail => Err(Lack::Missing(item.reason().into())),
        (None, Some(item)) => Err(Lack::Review(item.reason().into())),
        _ => Ok(student.graded.clone()),
    };
    Done {
        graded,
        found: Found { file: work.file, fingerprint: work.fingerprint, ..Found::default() },
        reused: true,
    }
}

/// Format 1 kept no basis, so this is what its flags show of one.
fn basis_of_format_1(student: &Student) -> StudentBasis {
    let mut basis = StudentBasis { flags: student.flags.clone(), ..StudentBasis::default() };
    basis.flags.retain(|flag| !stale::is_flag(flag));
    let is_in_doubt = student.graded.items.iter().any(|item| item.verdict == Verdict::Review);
    if student.work.is_none() && is_in_doubt {
        basis.doubts = std::mem::take(&mut basis.flags);
        if basis.doubts.is_empty() {
            basis.doubts.push("some work may be theirs".into());
        }
    }
    basis
}

/// The overrides of `student` whose effect cannot be worked out from `recorded`, their row in the report.
fn needing_the_download<'a>(student: &'a Student, recorded: &Student, report: &Results) -> Vec<&'a Change> {
    let needs_it = |change: &&Change| match (change, &recorded.basis) {
        (Change::File(_) | Change::Id(_) | Change::Partner(_), _) => true,
        // Excusing work that is no one's releases the zeros that it held back.
        (Change::Excused, Some(basis)) => basis.is_stranger,
        (Change::Excused, None) => report.inputs.has_roster,
        (Change::Until(_) | Change::ExtraDays(_) | Change::DaysLate(_), None) => true,
        (_, None) => report.inputs.section.is_some(),
        _ => false,
    };
    student.overrides.iter().map(|entry| &entry.change).filter(needs_it).collect()
}
