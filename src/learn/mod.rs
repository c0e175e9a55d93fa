//! Turns a solution into expectations, and audits them. It knows no game.
//!
//! The Python in `python/` plays and calls the solution, and gives a [`Record`]. The Rust here decides what
//! on the record's screens a program has to show.

pub mod audit;
mod boards;
mod cache;
mod demands;
mod grids;
mod printed;
pub mod record;
mod request;
mod slots;
mod solution;
mod wording;

pub use request::{ChangedArguments, Choices, Request};
pub use solution::{Refusal, Solution, Spot};

use crate::expect::{Case, Expectations, Function, Play};
use crate::judge::forbidden::bare_name;
use anyhow::Result;
use demands::Demands;
use record::{FunctionRecord, PlayRecord, Record, Sample};
use wording::{Sources, Wording};

/// A lab as it has been learned.
pub struct Lesson {
    pub record: Record,
    pub expectations: Expectations,
    game: Marker,
}

impl Lesson {
    /// From the cache, or else from the solution.
    pub fn learn(request: &Request, solution: &Solution) -> Result<Lesson> {
        let record = cache::record(request, || solution.learn())?;
        let sources = Sources::new(&record, request);
        let plays: Vec<Sample> = record.plays.iter().map(|play| Sample { play, arguments: &[] }).collect();
        let game = Marker::learn(&plays, &sources, &request.choices);
        let mut expectations = Expectations {
            functions: record.functions.iter().map(|it| function(it, &sources, &request.choices)).collect(),
            plays: plays.iter().map(|sample| game.mark(sample)).collect(),
            forbidden: forbidden_in(&record.calls, &request.choices),
            has_fixed_seed: record.has_fixed_seed,
        };
        // A file that only says that its own tests have passed is no game.
        let does_something = |play: &Play| {
            play.screens[0].ask.is_some() || play.screens[0].values().any(|shown| shown.is_required())
        };
        if !expectations.functions.is_empty() && !expectations.plays.iter().any(does_something) {
            expectations.plays.clear();
        }
        Ok(Lesson { record, expectations, game })
    }

    /// What is expected in one more play of the solution's.
    pub fn expected(&self, play: &PlayRecord) -> Play {
        self.game.mark(&Sample { play, arguments: &[] })
    }
}

/// Marks up the screens of the game, or those of one function.
struct Marker {
    wording: Wording,
    demands: Demands,
}

impl Marker {
    fn learn(samples: &[Sample], sources: &Sources, choices: &Choices) -> Marker {
        let wording = Wording::learn(samples, sources);
        let plays = samples.iter().map(|sample| wording.cut(sample.play)).collect();
        Marker { demands: Demands::learn(samples, plays, sources, choices), wording }
    }

    fn mark(&self, sample: &Sample) -> Play {
        let mut play = self.wording.cut(sample.play);
        self.demands.mark(sample, &mut play);
        play
    }
}

fn function(record: &FunctionRecord, sources: &Sources, choices: &Choices) -> Function {
    let samples: Vec<Sample> =
        record.cases.iter().map(|case| Sample { play: &case.play, arguments: &case.arguments }).collect();
    let marker = Marker::learn(&samples, sources, choices);
    let any_order = record.cases.iter().any(|case| case.only_order_varies());
    let mut cases = vec![];
    for (case, sample) in record.cases.iter().zip(&samples) {
        let mut doubt = case.doubt.clone();
        if !case.result.equals_in_any_order(&case.result_in_other_order) {
            doubt = Some("the solution's result depends on the order of a set".into());
        }
        cases.push(Case {
            arguments: case.arguments.clone(),
            result: case.result.clone(),
            raises: case.raises.clone(),
            after: case.after.clone(),
            any_order,
            has_separate_lists: case.has_separate_lists,
            doubt,
            play: marker.mark(sample),
            rules: None,
        });
    }
    cases.sort_by_key(|case| case.doubt.is_some());
    Function {
        name: record.name.clone(),
        parameters: record.parameters.clone(),
        forbidden: forbidden_in(&record.calls, choices),
        may_change_arguments: choices.changed_arguments == ChangedArguments::Free,
        unordered: record.unordered.clone(),
        cases,
        lotteries: record.lotteries.clone(),
    }
}

/// Where the solution itself makes a forbidden call, the handout's ban cannot apply.
fn forbidden_in(calls: &[String], choices: &Choices) -> Vec<String> {
    let is_made = |entry: &String| calls.iter().any(|call| call == bare_name(entry));
    if choices.forbidden.iter().any(is_made) { vec![] } else { choices.forbidden.clone() }
}
