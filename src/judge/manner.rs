//! Finds the manner in which a program has to be played to get the solution's game: programs draw at other
//! times, list their choices in other orders, and ask a name first.

use super::Flaw;
use super::sampling::Sampling;
use crate::driver::{Drawn, Draws, Fit};
use crate::expect::{Draw, Play};
use anyhow::Result;
use std::collections::BTreeSet;

/// How many of the plays that go wrong each other manner is tried on.
const SAMPLE: usize = 5;
const MOST_CHANGES: usize = 4;
const MOST_LINES: usize = 6;
/// After this many endless loops and the like, the remaining plays are left unplayed.
const MOST_COSTLY: usize = 3;
const ORDERS_OF_THREE: [[u64; 3]; 4] = [[0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1]];

#[derive(Clone, Copy, Default, PartialEq)]
enum Timing {
    /// The draws of the whole play are served in a row.
    #[default]
    Stream,
    /// Each screen starts at its own draws, whatever the program has used up.
    EachScreen,
    /// Each screen starts at those of the next: the program draws before it asks.
    Early,
}

#[derive(Clone, Default)]
pub struct Manner {
    timing: Timing,
    is_reversed: bool,
    /// The program makes the first two draws in the other order.
    swaps_first_draws: bool,
    /// Where the program has each of three choices.
    order: Option<[u64; 3]>,
    sampling: Option<Sampling>,
    serving: Draws,
    /// The calls that lead to each question before the game.
    pub opening_questions: Vec<Vec<(String, usize)>>,
    /// The solution plays the program's functions that only draw.
    pub stands_in: bool,
}

/// What came of one play, as far as the manner goes.
#[derive(Default)]
pub struct Fitness {
    /// How much of the play did not come out as it should.
    pub misses: usize,
    pub drew: Vec<Drawn>,
    pub is_costly: bool,
    /// It has asked something that the solution does not.
    pub has_question: bool,
    /// The calls that led to the first ask.
    pub first_ask: Option<Vec<(String, usize)>>,
}

impl Manner {
    /// What to serve from screen `at` on, if that changes there.
    pub fn draws(&self, play: &Play, at: usize) -> Option<Draws> {
        let from = match self.timing {
            Timing::Stream if at > 0 => return None,
            Timing::Early if at > 0 => at + 1,
            _ => at,
        };
        let draws = play.screens.iter().skip(from).flat_map(|screen| &screen.draws);
        let mut list: Vec<Draw> = draws.map(|draw| self.placed(draw)).collect();
        if let Some(sampling) = self.sampling {
            list = sampling.draws(&list);
        }
        if self.swaps_first_draws && at == 0 && list.len() > 1 {
            list.swap(0, 1);
        }
        Some(Draws { list, ..self.serving.clone() })
    }

    fn mirror(&mut self, line: usize) {
        let lines = &mut self.serving.mirrored;
        match lines.iter().position(|other| *other == line) {
            Some(place) => _ = lines.remove(place),
            None => lines.push(line),
        }
    }

    fn placed(&self, draw: &Draw) -> Draw {
        let index = match self.order {
            Some(order) if draw.size == 3 => order[draw.index as usize % 3],
            _ if self.is_reversed => draw.size.saturating_sub(draw.index + 1),
            _ => draw.index,
        };
        Draw { index, ..draw.clone() }
    }

    /// The manners that differ from this one in one thing, and might do better.
    fn neighbours(&self, plays: &[&Play], tried: &[&Fitness], can_stand_in: bool) -> Vec<Manner> {
        let mut found = vec![];
        let mut add = |change: &dyn Fn(&mut Manner)| {
            let mut other = self.clone();
            change(&mut other);
            found.push(other);
        };
        if let Some(ask) = tried.iter().find_map(|fitness| fitness.first_ask.as_ref()) {
            add(&|other| other.opening_questions.push(ask.clone()));
        }
        let served = || plays.iter().flat_map(|play| &play.screens).flat_map(|screen| &screen.draws);
        let drew = || tried.iter().flat_map(|fitness| &fitness.drew);
        if served().next().is_none() || drew().next().is_none() {
            return found;
        }
        if plays.iter().any(|play| play.screens.len() > 1) {
            add(&|other| other.timing = Timing::EachScreen);
            add(&|other| other.timing = Timing::Early);
        }
        add(&|other| other.is_reversed = !self.is_reversed);
        if served().any(|draw| draw.size == 3) {
            ORDERS_OF_THREE.iter().for_each(|order| add(&|other| other.order = Some(*order)));
        }
        add(&|other| other.serving.from_back = true);
        add(&|other| other.serving.deals = true);
        add(&|other| (other.serving.deals, other.serving.from_back) = (true, true));
        if served().any(|draw| draw.distinct) {
            add(&|other| other.sampling = Some(Sampling::Shrinking));
            add(&|other| other.sampling = Some(Sampling::ByKeys));
        }
        if drew().any(|drawn| matches!(drawn.fit, Fit::Unlike | Fit::Extra)) || drew().count() > tried.len() {
            // Serving by value would hide a range that has one number too many.
            let widest = served().map(|draw| draw.size).max().unwrap_or_default();
            if drew().all(|drawn| drawn.draw.size != widest + 1) {
                [0, 1, -1].iter().for_each(|shift| add(&|other| other.serving.shift = Some(*shift)));
            }
        }
        let lines: BTreeSet<usize> = drew().map(|drawn| drawn.line).collect();
        for &line in lines.iter().take(MOST_LINES) {
            add(&|other| other.mirror(line));
            if lines.len() > 1 {
                add(&|other| other.serving.ignored.push(line));
            }
        }
        if plays.iter().any(|play| play.screens[0].draws.len() > 1) {
            add(&|other| other.swaps_first_draws = true);
        }
        if can_stand_in {
            add(&|other| other.stands_in = true);
        }
        found
    }
}

pub struct Best<T> {
    pub manner: Manner,
    /// For each play that was played.
    pub results: Vec<T>,
    /// The program draws so differently that what goes wrong in its plays proves nothing.
    pub draws_otherwise: bool,
}

/// Plays all `plays` in the manner that fits the program best. The last ones may be left unplayed.
pub fn play_best<T>(
    plays: &[&Play],
    can_stand_in: bool,
    mut play: impl FnMut(&Manner, usize) -> Result<(T, Fitness)>,
) -> Result<Best<T>> {
    let misses = |results: &[(T, Fitness)]| results.iter().map(|result| result.1.misses).sum::<usize>();
    let flawless = |results: &[(T, Fitness)]| results.iter().filter(|result| result.1.misses == 0).count();
    let is_better = |new: usize, old: usize| new * 10 < old * 9;
    let mut play_some = |manner: &Manner, which: &[usize]| -> Result<Vec<(T, Fitness)>> {
        let (mut results, mut costly) = (vec![], 0);
        for &index in which {
            let result = play(manner, index)?;
            costly += usize::from(result.1.is_costly);
            results.push(result);
            if costly == MOST_COSTLY {
                break;
            }
        }
        Ok(results)
    };
    let all: Vec<usize> = (0..plays.len()).collect();
    let mut manner = Manner::default();
    let mut results = play_some(&manner, &all)?;
    // If one line has played a whole game, the first ask is no extra question, though the program may ignore its answer.
    let is_one_line = |play: &Play| play.typed.len() == 1 && play.ends();
    let asks_at_once = plays
        .iter()
        .zip(&results)
        .any(|(play, result)| is_one_line(play) && result.1.misses == 0 && !result.1.has_question);
    for _ in 0..MOST_CHANGES {
        let failing: Vec<usize> = (0..results.len()).filter(|&index| results[index].1.misses > 0).collect();
        let sample: Vec<usize> = failing.iter().copied().step_by(failing.len() / SAMPLE + 1).collect();
        if sample.is_empty() || results.len() < plays.len() {
            break;
        }
        let tried: Vec<&Fitness> = sample.iter().map(|&index| &results[index].1).collect();
        let mut least = tried.iter().map(|fitness| fitness.misses).sum();
        let mut best = None;
        let mut others = manner.neighbours(plays, &tried, can_stand_in);
        others.retain(|other| !asks_at_once || other.opening_questions.is_empty());
        for other in others {
            let again = play_some(&other, &sample)?;
            if again.len() == sample.len() && is_better(misses(&again), least) {
                (least, best) = (misses(&again), Some(other));
            }
            if least == 0 {
                break;
            }
        }
        let Some(other) = best else { break };
        let again = play_some(&other, &all)?;
        // A fault that ends games early costs more misses than a wrong secret does.
        let spoils_plays = flawless(&again) < flawless(&results);
        if again.len() < plays.len() || spoils_plays || !is_better(misses(&again), misses(&results)) {
            break;
        }
        (manner, results) = (other, again);
    }
    let mut draws_otherwise = mostly_draws_unlike(results.iter().map(|result| &result.1));
    // A draw is understood if its mirror image does clearly worse. If it does not, neither may be the solution's.
    if results.iter().filter(|result| result.1.misses > 0).count() * 3 > plays.len() {
        let sample: Vec<usize> = (0..results.len()).step_by(results.len() / (3 * SAMPLE) + 1).collect();
        let usual: usize = sample.iter().map(|&index| results[index].1.misses).sum();
        let right = sample.iter().filter(|&&index| results[index].1.misses == 0).count();
        let drew = sample.iter().flat_map(|&index| &results[index].1.drew);
        let unproved = drew.filter(|drawn| matches!(drawn.fit, Fit::Alike | Fit::Unlike));
        for line in unproved.map(|drawn| drawn.line).collect::<BTreeSet<_>>().into_iter().take(MOST_LINES) {
            let mut other = manner.clone();
            other.mirror(line);
            let mirrored = play_some(&other, &sample)?;
            let spoils_plays = right > 2 && flawless(&mirrored) * 3 <= right;
            draws_otherwise |= !spoils_plays && misses(&mirrored) * 4 < usual * 5;
        }
    }
    // With the solution's draws in place of the program's, chance is no longer in doubt.
    if draws_otherwise && can_stand_in && !manner.stands_in {
        let opening_questions = manner.opening_questions.clone();
        let other = Manner { stands_in: true, opening_questions, ..Manner::default() };
        let again = play_some(&other, &all)?;
        if again.iter().all(|result| result.1.drew.is_empty()) {
            (manner, results, draws_otherwise) = (other, again, false);
        }
    }
    Ok(Best { manner, results: results.into_iter().map(|result| result.0).collect(), draws_otherwise })
}

fn mostly_draws_unlike<'a>(fitnesses: impl Iterator<Item = &'a Fitness>) -> bool {
    let (mut drawing, mut unlike) = (0, 0);
    for fitness in fitnesses.filter(|fitness| !fitness.drew.is_empty()) {
        drawing += 1;
        unlike +=
            usize::from(fitness.misses > 0 && fitness.drew.iter().any(|drawn| drawn.fit == Fit::Unlike));
    }
    unlike * 2 > drawing
}

/// What stands in place of a fault, for a program that draws otherwise.
pub fn doubt_about_chance() -> Flaw {
    Flaw::unread("it draws in another way than the solution, so the grader cannot deal it the same game")
        .hint("Check the range of each random draw against the handout.")
}
