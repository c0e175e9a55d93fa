//! Grades each submission once, in parallel, unless an earlier run has its verdicts.

use super::{
    enrol::Enrolment,
    overrides::Change,
    request::{Request, wanted},
    results::Results,
    store::Store,
};
use crate::{
    judge::Grader,
    sites::{
        Lack, Submission,
        work::{self, Found},
    },
    verdict::Graded,
};
use anyhow::{Result, ensure};
use rayon::prelude::*;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;

/// How a run is watched and stopped.
pub trait Progress: Sync {
    fn begin(&self, submissions: usize);
    fn graded(&self, name: &str);
    fn is_stopped(&self) -> bool;
}

pub struct Done {
    pub graded: Result<Graded, Lack>,
    pub found: Found,
    pub reused: bool,
}

/// By place in the download.
pub type Batch = BTreeMap<usize, Done>;

pub fn all(
    request: &Request,
    students: &[Enrolment],
    submissions: &[Submission],
    grader: &Grader,
    store: &Store,
    progress: &dyn Progress,
) -> Result<Batch> {
    let works = works(students);
    let wanted = wanted(request.lab, request.settings);
    let conditions = conditions(request, grader)?;
    progress.begin(works.len());
    let one = |(work, student): (usize, &Enrolment)| {
        ensure!(
            !progress.is_stopped(),
            "stopped; any earlier report is as it was, and the next run goes on from here"
        );
        let submission = &submissions[work];
        let (program, found) = work::open(submission, &wanted, chosen_file(student));
        let key = format!("{conditions} {}", found.fingerprint);
        let mut done = Done { graded: Ok(Graded::default()), found, reused: false };
        match program {
            Ok(program) => {
                if request.sources {
                    let mut sources = program.files.iter().filter(|(name, _)| name.ends_with(".py"));
                    sources.try_for_each(|(name, bytes)| {
                        store.stage(&format!("sources/{}/{name}", student.stem), bytes)
                    })?;
                }
                let kept = store.recall(&submission.name, &key);
                done.reused = kept.is_some();
                let graded = kept.unwrap_or_else(|| grader.grade(&program));
                // A doubtful verdict is not kept, since its cause, such as a missing module, may be gone next time.
                if !done.reused && !graded.needs_a_person() {
                    store.keep(&submission.name, &key, &graded)?;
                }
                done.graded = Ok(graded);
            }
            Err(lack) => done.graded = Err(lack),
        }
        progress.graded(&submission.name);
        Ok((work, done))
    };
    // One at a time from a queue, since one submission may take a hundred times as long as the next.
    works.into_iter().par_bridge().map(one).collect()
}

/// Runs only the programs that `earlier` has no verdicts for.
pub fn changed(
    request: &Request,
    students: &[Enrolment],
    submissions: &[Submission],
    grader: &Grader,
    earlier: &Results,
) -> Batch {
    let wanted = wanted(request.lab, request.settings);
    let with_program = earlier.students.iter().filter(|student| student.file().is_some());
    let known: BTreeMap<(&str, &str), &Graded> =
        with_program.map(|student| ((student.work_name(), student.fingerprint()), &student.graded)).collect();
    let one = |(work, student): (usize, &Enrolment)| {
        let (program, found) = work::open(&submissions[work], &wanted, chosen_file(student));
        let kept = known.get(&(submissions[work].name.as_str(), found.fingerprint.as_str())).copied();
        let graded = program.map(|program| kept.cloned().unwrap_or_else(|| grader.grade(&program)));
        (work, Done { graded, found, reused: kept.is_some() })
    };
    works(students).into_iter().par_bridge().map(one).collect()
}

/// Each piece of work, by its place in the download, with the first student who has it.
fn works(students: &[Enrolment]) -> BTreeMap<usize, &Enrolment> {
    students.iter().rev().filter_map(|student| Some((student.work?, student))).collect()
}

fn chosen_file(student: &Enrolment) -> Option<&str> {
    student.changes().find_map(|change| match change {
        Change::File(path) => Some(path.as_str()),
        _ => None,
    })
}

/// A sum of all that verdicts depend on, apart from the program.
fn conditions(request: &Request, grader: &Grader) -> Result<String> {
    // Two builds of one version may judge differently.
    let build = std::env::current_exe()
        .and_then(std::fs::metadata)
        .ok()
        .map(|about| (about.len(), about.modified().ok()));
    let python = (&grader.python().version, &grader.python().unconfined);
    let all = (
        env!("CARGO_PKG_VERSION"),
        build,
        python,
        request.lab.name(),
        &request.settings.rubric,
        request.materials,
    );
    Ok(format!("{:x}", Sha256::digest(serde_json::to_vec(&all)?)))
}
