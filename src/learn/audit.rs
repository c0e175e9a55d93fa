//! Shows the grader's work: grades the solution's mutants, which should fail, and its rewordings, which should pass.

use super::record::Mutant;
use super::{Lesson, Request, Solution};
use crate::driver::Program;
use crate::judge::Grader;
use crate::verdict::{Graded, Item, Outcome, STYLE, Verdict};
use anyhow::Result;
use rayon::prelude::*;

pub struct Audit {
    /// How many mutants fail, and how many only go to review.
    pub failed: usize,
    pub doubted: usize,
    /// These pass, although some run tells them from the solution.
    pub survivors: Vec<Mutant>,
    /// These behave as the solution does, in every run that was tried.
    pub alike: Vec<Mutant>,
    /// Each right variant, with its first item that does not pass.
    pub right: Vec<(String, Option<Item>)>,
}

impl Audit {
    /// `progress` is given the number of programs, after each one.
    pub fn run(
        request: &Request,
        lesson: &Lesson,
        solution: &Solution,
        grader: &Grader,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Audit> {
        let variants = solution.variants()?;
        let differing = lesson.record.differing.iter();
        let (differing, alike): (Vec<_>, Vec<_>) =
            variants.mutants.into_iter().zip(differing).partition(|it| *it.1);
        let grade = |text: &str| -> Graded {
            let files = [(request.solution.clone(), text.into())].into();
            let program = Program { main: request.solution.clone(), files };
            let graded = grader.grade_until(&program, &|item| item.verdict == Verdict::Fail);
            progress(differing.len() + variants.right.len());
            graded
        };
        let outcomes: Vec<Outcome> = differing
            .par_iter()
            .with_max_len(1)
            .map(|(mutant, _)| grade(&mutant.program).outcome())
            .collect();
        let right = variants.right.par_iter().map(|(name, text)| {
            let is_faulted = |item: &Item| item.verdict != Verdict::Pass && item.name != STYLE;
            (name.clone(), grade(text).items.into_iter().find(is_faulted))
        });
        let count = |wanted: Outcome| outcomes.iter().filter(|outcome| **outcome == wanted).count();
        let survivors = differing
            .iter()
            .zip(&outcomes)
            .filter(|(_, it)| !matches!(it, Outcome::Faulty | Outcome::Review));
        Ok(Audit {
            failed: count(Outcome::Faulty),
            doubted: count(Outcome::Review),
            survivors: survivors.map(|((mutant, _), _)| mutant.clone()).collect(),
            alike: alike.into_iter().map(|(mutant, _)| mutant).collect(),
            right: right.collect(),
        })
    }
}
