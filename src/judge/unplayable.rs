//! Can the program be played at all, as it was handed in? If not, its score is capped.

use super::screens::meanings;
use super::{Attempt, Flaw, Game, GameJudge, Next, Reference, Runner};
use crate::expect::{Play, Screen};
use anyhow::Result;
use std::collections::BTreeSet;

/// An ordinary game has no more lines than this.
const MOST_LINES: usize = 60;
const MOST_ORDINARY: usize = 7;
const MOST_WINS: usize = 12;

/// Why the program is unplayable, if it is. No function may be played by a stand-in.
pub fn reason(
    runner: &mut Runner,
    reference: &dyn Reference,
    games: &[Game],
) -> Result<Option<&'static str>> {
    let is_ordinary = |game: &&Game| {
        let refused = game.play.screens.iter().filter(|screen| screen.is_complaint()).count();
        game.play.ends() && game.play.typed.len() <= MOST_LINES && refused * 4 <= game.play.typed.len()
    };
    let longest = games.iter().filter(is_ordinary).rev().take(MOST_ORDINARY);
    let mut sample: Vec<Game> = longest.cloned().collect();
    let ordinary = sample.len();
    let wins =
        games.iter().filter(is_ordinary).filter(|game| is_won(&game.play) && game.play.typed.len() > 1);
    sample.extend(wins.take(MOST_WINS).cloned());
    if ordinary == 0 {
        return Ok(None);
    }
    let mut judge = GameJudge::new(runner, reference, &sample)?;
    if let Some(obstacle) = judge.survey.opening.obstacle() {
        return Ok(obstacle.is_failure().then_some("the game does not start"));
    }
    let attempts = std::mem::take(&mut judge.attempts);
    let (ordinary, wins) = attempts.split_at(ordinary.min(attempts.len()));
    Ok(if ordinary.iter().filter(|attempt| breaks_down(attempt)).count() * 2 > ordinary.len() {
        Some("most games crash or hang")
    } else if judge.survey.is_always_the_same {
        Some("every game is the same")
    } else if attempts.iter().any(|attempt| attempt.other_chance.is_some()) {
        None
    } else if ends_after_one_turn(ordinary) {
        Some("the game ends after one turn")
    } else if cannot_be_won(runner, &mut judge, ordinary, wins)? {
        Some("the game cannot be won")
    } else {
        None
    })
}

fn is_won(play: &Play) -> bool {
    play.screens.last().is_some_and(meanings::is_a_win)
}

/// Whether it crashes or hangs, and not on a line that a player would rarely type.
fn breaks_down(attempt: &Attempt) -> bool {
    let Some(at) = attempt.flow.stopped_at else { return false };
    let screen = &attempt.game.play.screens[at];
    let is_rare = screen.is_idle || screen.is_complaint();
    let is_fault = attempt.outputs[at].fault().is_some_and(|fault| Flaw::from(fault).is_failure());
    is_fault && !is_rare && at > 0
}

/// Whether every game that has a second turn ends before it.
fn ends_after_one_turn(attempts: &[Attempt]) -> bool {
    let mut verdicts = vec![];
    for attempt in attempts {
        let screens = &attempt.game.play.screens;
        let comes_round = |at: &usize| {
            let is_same_ask = |earlier: &Screen| earlier.ask == screens[*at].ask;
            !screens[*at].is_complaint() && screens[..*at].iter().any(is_same_ask)
        };
        if let Some(second_turn) = (1..screens.len()).find(comes_round) {
            let ends_early = |at: usize| at <= second_turn && attempt.outputs[at].next == Next::Ended;
            verdicts.push(attempt.flow.stopped_at.is_some_and(ends_early));
        }
    }
    verdicts.len() > 1 && !verdicts.contains(&false)
}

/// Whether every winning line gets a crash, or is answered like any other even when it is typed twice.
fn cannot_be_won(
    runner: &mut Runner,
    judge: &mut GameJudge,
    others: &[Attempt],
    wins: &[Attempt],
) -> Result<bool> {
    let mut routine = BTreeSet::new();
    for attempt in others.iter().chain(wins) {
        routine.extend(attempt.comparison().pairs().flat_map(|(_, _, seen)| seen.shapes()));
    }
    for attempt in wins {
        let last = attempt.game.play.typed.len();
        if attempt.flow.stopped_at != Some(last) || !attempt.flow.has_failure() {
            return Ok(false);
        }
        if attempt.whole_comparison().seen[last].shapes().any(|shape| !routine.contains(&shape)) {
            return Ok(false);
        }
    }
    let Some(first) = wins.first() else { return Ok(false) };
    let (mut transcript, mut play) = ((*first.game.transcript).clone(), (*first.game.play).clone());
    let last = play.typed.len();
    transcript.turns.push(transcript.turns[last - 1].clone());
    play.typed.push(play.typed[last - 1].clone());
    play.screens.insert(last, play.screens[last - 1].clone());
    let twice = judge.play(runner, &Game::new(transcript, play))?;
    Ok(twice.outputs.iter().all(|output| output.next != Next::Ended))
}
