//! Grades each submission once, in parallel, unless an earlier run has its verdicts.

use super::{Class, enrol::Seat};
use crate::{
    course::{
        Lack,
        work::{self, Found},
    },
    judge::Grader,
    results::{Change, store::Store},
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

pub(super) fn all(class: &Class, grader: &Grader, store: &Store, progress: &dyn Progress) -> Result<Batch> {
    let works: BTreeMap<usize, &Seat> =
        class.seats.iter().rev().filter_map(|seat| Some((seat.work?, seat))).collect();
    let conditions = conditions(class, grader)?;
    progress.begin(works.len());
    let one = |(work, seat): (usize, &Seat)| {
        ensure!(
            !progress.is_stopped(),
            "stopped; any earlier report is as it was, and the next run goes on from here"
        );
        let submission = &class.submissions[work];
        let named = seat.overrides.iter().find_map(|entry| match &entry.change {
            Change::File(path) => Some(path.as_str()),
            _ => None,
        });
        let (program, found) = work::open(submission, &class.wanted, named);
        let key = format!("{conditions} {}", found.fingerprint);
        let mut done = Done { graded: Ok(Graded::default()), found, reused: false };
        match program {
            Ok(program) => {
                if class.request.sources {
                    let mut sources = program.files.iter().filter(|(name, _)| name.ends_with(".py"));
                    sources.try_for_each(|(name, bytes)| {
                        store.stage(&format!("sources/{}/{name}", seat.stem), bytes)
                    })?;
                }
                let kept = store.recall(&submission.name, &key);
                done.reused = kept.is_some();
                let graded = kept.unwrap_or_else(|| grader.grade(&program));
                // A doubt may be gone next time: a module installed, a fault of the grader passed.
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

/// A sum of all that verdicts depend on, apart from the program.
fn conditions(class: &Class, grader: &Grader) -> Result<String> {
    let request = &class.request;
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
