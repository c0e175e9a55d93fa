//! The game item: has a program play every game, learns its habits from them all, and then judges each.

use super::judgement::Breach;
use super::manner::doubt_about_chance;
use super::screens::{HIDDEN, Habits, MESSAGES, Reader, VALUES};
use super::{Attempt, Flaw, Game, Judgement, Output, Played, Player, Reference, Runner, Scorecard, Share};
use super::{Survey, causes, flow, shrink::shrink};
use crate::expect::{Check, Slip};
use crate::transcript::Transcript;
use crate::verdict::Verdict;
use anyhow::Result;
use std::collections::BTreeMap;

/// It is never charged as such: it is lost when no game of the usual length is played right.
const WHOLE_GAMES: Check = Check("whole games");

/// For a lab whose games come without a handout's rules.
pub const SHARES: &[Share] = &[
    Share::minor(flow::START, 10),
    Share::main(flow::FLOW, 20),
    Share::main(VALUES, 20),
    Share::main(MESSAGES, 10),
    Share::minor(HIDDEN, 10),
    Share::main(WHOLE_GAMES, 30),
];

/// After this many endless loops and the like, the remaining games are left unplayed.
const MOST_COSTLY: usize = 4;

pub struct GameJudge<'a> {
    pub survey: Survey,
    pub attempts: Vec<Attempt>,
    pub(super) player: Box<dyn Player + 'a>,
    reference: &'a dyn Reference,
    reader: Reader,
    habits: Habits,
    allows_questions: bool,
    /// How many lines the middle one of the games has.
    usual_length: usize,
}

impl<'a> GameJudge<'a> {
    /// Has the program play `games`, which are simplest first.
    pub fn new(runner: &mut Runner, reference: &'a dyn Reference, games: &[Game]) -> Result<GameJudge<'a>> {
        let mut judge = GameJudge::after_survey(runner, reference, games)?;
        if judge.survey.opening.obstacle().is_none() {
            judge.play_all(runner, games)?;
        }
        Ok(judge)
    }

    /// Only learns how the program has to be played.
    pub(super) fn after_survey(
        runner: &mut Runner,
        reference: &'a dyn Reference,
        games: &[Game],
    ) -> Result<GameJudge<'a>> {
        let mut player = reference.player()?;
        let mut reader = Reader::new(Some(runner.program), games.iter().map(|game| &*game.play));
        let mut survey = player.survey(runner, games, &mut reader)?;
        if survey.opening.obstacle().is_some() {
            causes::name_uncalled_main(runner, &mut survey.opening.judgement.breaches[0].flaw);
        }
        Ok(GameJudge {
            survey,
            attempts: vec![],
            player,
            reference,
            reader,
            habits: Habits::learn(&[]),
            allows_questions: runner.rubric.ruling("extra_questions"),
            usual_length: games.get(games.len() / 2).map_or(0, |game| game.play.typed.len()),
        })
    }

    fn play_all(&mut self, runner: &mut Runner, games: &[Game]) -> Result<()> {
        for game in games {
            if self.attempts.iter().filter(|attempt| attempt.is_costly()).count() >= MOST_COSTLY {
                break;
            }
            self.attempts.push(self.player.play(runner, game, &self.reader)?);
        }
        self.habits = Habits::learn(&self.attempts.iter().map(Attempt::comparison).collect::<Vec<_>>());
        Ok(())
    }

    /// If the words of a win change from game to game, some length of game may lack its number.
    pub fn play_more_lengths(&mut self, runner: &mut Runner) -> Result<()> {
        if !self.habits.has_varied_endings() {
            return Ok(());
        }
        let games = self.reference.games_of_many_lengths().into_iter();
        let games: Result<Vec<Game>> = games.map(|game| self.reference.game_of(game)).collect();
        self.play_all(runner, &games?)
    }

    /// Has the program play one more game.
    pub fn play(&mut self, runner: &mut Runner, game: &Game) -> Result<Attempt> {
        self.player.play(runner, game, &self.reader)
    }

    pub fn played(&self, attempt: &Attempt) -> Played {
        Played::new(&attempt.game.transcript, &attempt.outputs, self.judge(attempt))
    }

    fn judge(&self, attempt: &Attempt) -> Judgement {
        let mut judgement = judge_attempt(attempt, &self.habits, self.allows_questions);
        let play = &attempt.game.play;
        if !judgement.has_failure() && play.typed.len() >= self.usual_length {
            judgement.reached.push(WHOLE_GAMES);
        }
        judgement
    }

    /// Charges each check with the first game that breaks it, shrunk.
    pub fn fill(&mut self, runner: &mut Runner, card: &mut Scorecard) -> Result<()> {
        let opening = &self.survey.opening;
        for breach in &opening.judgement.breaches {
            card.add(breach.check, opening.evidence(breach));
        }
        let mut reached = opening.judgement.reached.clone();
        let mut breaches = vec![];
        for (index, attempt) in self.attempts.iter().enumerate() {
            let judgement = self.judge(attempt);
            reached.extend(judgement.reached);
            breaches.extend(judgement.breaches.into_iter().map(|breach| (index, breach)));
        }
        if self.attempts.iter().all(|attempt| !attempt.game.play.has_rules()) {
            blame_the_chief_fault(&mut breaches, self.attempts.len());
        }
        // A flaw that may follow from another waits until that one is charged.
        breaches.sort_by_key(|(_, breach)| !breach.flaw.follows_from.is_empty());
        for (index, breach) in breaches {
            if card.takes(breach.check, &breach.flaw) {
                let played = self.played(&self.attempts[index]);
                card.add(breach.check, self.smallest(runner, &played, &breach)?);
            }
        }
        charge_the_unreached(card, &reached);
        card.notes.append(&mut self.survey.notes);
        card.wording.clone_from(&self.habits.wording);
        Ok(())
    }

    /// The breach's flaw, with the shortest game that shows it.
    fn smallest(&mut self, runner: &mut Runner, played: &Played, breach: &Breach) -> Result<Flaw> {
        let mut best = played.evidence(breach);
        if breach.flaw.is_costly {
            return Ok(best);
        }
        let is_same = |other: &&Breach| {
            other.check == breach.check && other.flaw.finding.summary == breach.flaw.finding.summary
        };
        shrink(played.up_to(breach), |shorter| {
            let game = self.reference.game_of(shorter).ok();
            let Some(game) = game.filter(|game| self.reference.is_fair(&game.play)) else { return Ok(None) };
            let attempt = self.play(runner, &game)?;
            let again = self.played(&attempt);
            let Some(same) = again.judgement.breaches.iter().find(is_same) else { return Ok(None) };
            best = again.evidence(same);
            Ok(Some(again.up_to(same)))
        })?;
        Ok(Flaw { follows_from: vec![], ..best })
    }
}

/// Judges the output that a transcript holds. Fails if the reference cannot play it.
pub fn judge_transcript(reference: &dyn Reference, transcript: &Transcript) -> Result<Judgement> {
    let game = reference.game_of(transcript.clone())?;
    let attempt = Attempt::new(&game, Output::all_of(transcript), &Reader::new(None, [&*game.play]));
    Ok(judge_attempt(&attempt, &Habits::learn(&[attempt.comparison()]), true))
}

fn judge_attempt(attempt: &Attempt, habits: &Habits, allows_questions: bool) -> Judgement {
    let (play, mut judgement) = (&attempt.game.play, attempt.flow.clone());
    if play.has_rules() {
        // What the screens show is charged first, since it comes before the place where the game goes wrong.
        let wrong_turn = std::mem::take(&mut judgement.breaches);
        habits.hold_to_rules(attempt.comparison(), &mut judgement);
        wrong_turn.into_iter().for_each(|it| judgement.add(it.check, it.at, Some(it.flaw)));
        judgement.breaches.sort_by_key(|breach| breach.at);
        if let Some(at) = judgement.stopped_at.filter(|&at| at > 0 && play.screens[at].ask.is_some()) {
            judgement.reached.extend(habits.checks_met(attempt.whole_comparison(), at));
        }
    } else {
        keep_first_breach(attempt, habits, &mut judgement);
    }
    if let (Some((at, flaw)), false) = (flow::extra_question(&attempt.outputs), allows_questions) {
        judgement.add(flow::check_of(&play.screens[0], 0), at, Some(flaw));
    }
    if let Some(cause) = &attempt.other_chance {
        for Breach { flaw, .. } in judgement.breaches.iter_mut().filter(|it| it.flaw.place.is_none()) {
            *flaw = cause.clone().expected(&flaw.finding.expected, &flaw.finding.actual);
        }
    }
    judgement
}

/// Without rules that part one check from another, all that follows a game's first fault may come of it.
fn keep_first_breach(attempt: &Attempt, habits: &Habits, judgement: &mut Judgement) {
    let (play, comparison) = (&attempt.game.play, attempt.comparison());
    let mut breach = habits.first_breach(comparison);
    let extra_draw = first_extra_draw(attempt);
    // A right program may draw more than it uses, and then has other values than the solution.
    if let Some(it) =
        breach.as_mut().filter(|it| it.check == VALUES && extra_draw.is_some_and(|at| at <= it.at))
    {
        it.flaw = doubt_about_chance().expected(&it.flaw.finding.expected, &it.flaw.finding.actual);
    }
    if breach.as_ref().is_none_or(|it| !it.flaw.is_failure()) {
        breach = extra_draw.and_then(|at| habits.extra_turn(comparison, at)).or(breach);
    }
    if judgement.stopped_at != Some(0) {
        judgement.reached.extend([flow::FLOW, VALUES, MESSAGES, HIDDEN]);
    }
    if let Some(breach) = breach.filter(|it| it.flaw.is_failure() || judgement.breaches.is_empty()) {
        (judgement.breaches, judgement.stopped_at) = (vec![breach], None);
    }
    for breach in &mut judgement.breaches {
        let slip = play.typed[..breach.at].iter().rev().find_map(|typed| typed.slip);
        breach.flaw.switches.extend(slip.map(Slip::switch));
    }
}

/// The first screen by whose end the program has drawn more often than the solution.
fn first_extra_draw(attempt: &Attempt) -> Option<usize> {
    let (mut ours, mut theirs) = (0, 0);
    attempt.game.play.screens.iter().zip(&attempt.outputs).position(|(screen, output)| {
        ours += screen.draws.len();
        theirs += output.drew.len();
        theirs > ours
    })
}

/// One fault shows in different checks in different games. It costs a second check only if a third of the games
/// break that one first.
fn blame_the_chief_fault(breaches: &mut Vec<(usize, Breach)>, games: usize) {
    let mut failures: BTreeMap<Check, usize> = BTreeMap::new();
    for (_, breach) in breaches.iter().filter(|(_, breach)| breach.flaw.is_failure()) {
        *failures.entry(breach.check).or_default() += 1;
    }
    let Some((&chief, _)) = failures.iter().max_by_key(|(_, count)| **count) else { return };
    breaches.retain(|(_, breach)| breach.flaw.is_failure());
    for (_, breach) in breaches {
        if breach.check != chief && failures[&breach.check] * 3 < games {
            breach.flaw.follows_from = vec![chief];
        }
    }
}

/// A check that no game got to is lost to whatever stood in the way.
fn charge_the_unreached(card: &mut Scorecard, reached: &[Check]) {
    let flaws = card.flaws.iter().map(|(_, flaw)| flaw);
    let in_the_way = flaws.max_by_key(|flaw| (flaw.verdict == Verdict::Review, flaw.place.is_some()));
    let Some(flaw) = in_the_way.cloned() else { return };
    for check in card.checks().into_iter().filter(|check| !reached.contains(check)) {
        card.add(check, Flaw { follows_from: vec![], ..flaw.clone() });
    }
}
