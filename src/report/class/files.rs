//! Every file of a class's report.

use super::{feedback, sheets};
use crate::{
    marks::{
        Results,
        store::{RESULTS, Store},
    },
    report::html,
};
use anyhow::Result;

/// The files that every report has.
pub const ALWAYS: [&str; 4] = ["grades.csv", "items.csv", "index.html", RESULTS];

pub fn stage(store: &Store, results: &Results) -> Result<()> {
    store.stage("grades.csv", sheets::grades(results))?;
    store.stage("items.csv", sheets::items(results))?;
    for student in &results.students {
        store.stage(&format!("feedback/{}.txt", student.stem), feedback::text(results, student))?;
    }
    html::pages(results).try_for_each(|(path, page)| store.stage(&path, page))?;
    store.stage_results(results)
}
