//! The game item: plays each game, and shrinks one that breaks a rule.

use super::play::{Dealer, Next, Screen};
use super::sheet::{Flaw, Sheet};
use super::{Check, bench::Bench, causes, reading};
use crate::driver::Setup;
use crate::transcript::{self, Transcript, Turn};
use crate::verdict::{Verdict, Wording};
use anyhow::Result;
use rand_chacha::ChaCha8Rng;

/// Games tried in shrinking one fault.
const MOST_TRIES: usize = 60;
/// After this many endless loops and the like, the remaining games are left unplayed.
const MOST_COSTLY: usize = 6;

/// A broken rule, and the screen that shows it; 0 is the opening.
#[derive(Clone)]
pub struct Breach {
    pub check: &'static str,
    pub at: usize,
    pub flaw: Flaw,
}

/// What one game shows about the rules.
#[derive(Clone, Default)]
pub struct Ruling {
    pub breaches: Vec<Breach>,
    /// The checks that the game got far enough to try.
    pub reached: Vec<&'static str>,
    /// The turn from which the handout leaves the game free, so that nothing later was judged.
    pub free_from: Option<usize>,
    /// The screen after which the program could not be played on.
    pub stopped_at: Option<usize>,
}

impl Ruling {
    /// Records that `check` was tried on screen `at`, and its flaw if it has one.
    pub fn rule(&mut self, check: &'static str, at: usize, flaw: Option<Flaw>) {
        self.reached.push(check);
        if let Some(flaw) = flaw.filter(|_| self.breaches.iter().all(|breach| breach.check != check)) {
            self.breaches.push(Breach { check, at, flaw });
        }
    }

    /// Charges `check` unless the program asks again or, with `ends`, ends. Tells whether it does.
    pub fn flows(
        &mut self,
        check: &'static str,
        at: usize,
        screen: &Screen,
        ends: bool,
        wrong: impl FnOnce() -> Flaw,
    ) -> bool {
        let shown = reading::excerpt(&screen.text);
        let flaw = match &screen.next {
            Next::Fault(fault) => fault.into(),
            Next::Stuck => {
                Flaw::doubt("the grader cannot get past a question that the handout does not have")
                    .expected(if ends { "the game ends" } else { "the game goes on" }, shown)
                    .at(screen.question.as_ref().and_then(|read| read.place.clone()))
            }
            Next::Asks(_) if ends => wrong().expected("the game ends", shown + "\n(it waits for more input)"),
            Next::Ended if !ends => wrong().expected("it asks for input", shown + "\n(it ends)"),
            _ => return true,
        };
        self.rule(check, at, Some(flaw));
        self.stopped_at = Some(at);
        false
    }

    /// Whatever a program makes of a line that the handout leaves free, it must not crash or hang.
    pub fn set_free(&mut self, check: &'static str, at: usize, screen: &Screen) {
        self.free_from = Some(at);
        if let Next::Fault(fault) = &screen.next {
            self.rule(check, at, Some(fault.into()));
        }
    }

    /// Charges `check` for the first extra question, in a course that allows none.
    pub fn forbid_questions(&mut self, check: &'static str, screens: &[Screen]) {
        if let Some((at, screen)) = screens.iter().enumerate().find(|(_, screen)| screen.question.is_some()) {
            let flaw = Flaw::new("it asks a question that the handout does not have")
                .expected("only the game's own asks", reading::excerpt(&screen.text));
            self.rule(check, at, Some(flaw.at(screen.question.as_ref().and_then(|read| read.place.clone()))));
        }
    }
}

/// A game as one program played it.
#[derive(Clone)]
pub struct Played {
    /// With the program's own output, and with its own secret if that could not be set.
    pub transcript: Transcript,
    pub ruling: Ruling,
}

impl Played {
    pub fn new(game: &Transcript, screens: &[Screen], ruling: Ruling) -> Played {
        let text = |screen: &Screen| crate::text::plain(&screen.text.chars().take(4000).collect::<String>());
        let turns = game
            .turns
            .iter()
            .zip(&screens[1..])
            .map(|(turn, screen)| Turn { shown: text(screen), ..turn.clone() });
        Played {
            transcript: Transcript { opening: text(&screens[0]), turns: turns.collect(), ..game.clone() },
            ruling,
        }
    }

    /// What keeps the program from getting to its first ask.
    pub fn obstacle(&self) -> Option<Flaw> {
        self.ruling
            .breaches
            .first()
            .filter(|_| self.ruling.stopped_at == Some(0))
            .map(|breach| breach.flaw.clone())
    }

    /// The breach's flaw, with the game up to it as evidence.
    pub fn evidence(&self, breach: &Breach) -> Flaw {
        let mut game = self.transcript.clone();
        game.turns.truncate(breach.at);
        let mut flaw = breach.flaw.clone();
        if flaw.finding.given.is_empty() {
            flaw.finding.given = given(&game);
        }
        flaw.finding.transcript = Some(game.to_string());
        flaw
    }
}

/// Judges one program's games, and remembers what it learns about the program.
pub trait Referee: Dealer {
    /// Comes first. Judges what no single game shows, and adds any notes.
    fn survey(&mut self, bench: &mut Bench, notes: &mut Vec<Flaw>) -> Result<Played>;
    /// `None` if the engine cannot play `game`.
    fn judge(&mut self, bench: &mut Bench, game: &Transcript) -> Result<Option<Played>>;
    /// Comes last: more games, if the others have given a reason for them.
    fn further_games(&self) -> Vec<Transcript> {
        vec![]
    }
    /// What the program has said on each occasion.
    fn wording(&self) -> Vec<Wording> {
        vec![]
    }
    /// A game for a person to play: how to start it, and its transcript so far.
    fn deal(&mut self, bench: &mut Bench, rng: &mut ChaCha8Rng) -> Result<(Setup, Transcript)>;
    /// The turn that a person makes by typing `line` in that game.
    fn turn(&self, turns: &[Turn], line: &str, rng: &mut ChaCha8Rng) -> Turn;
}

/// The referee's survey, with the cause of a game that never starts if the file shows it.
pub fn survey(bench: &mut Bench, referee: &mut dyn Referee, notes: &mut Vec<Flaw>) -> Result<Played> {
    let mut survey = referee.survey(bench, notes)?;
    if survey.obstacle().is_some() {
        causes::name_uncalled_main(bench, &mut survey.ruling.breaches[0].flaw);
    }
    Ok(survey)
}

pub fn judge(
    bench: &mut Bench,
    referee: &mut dyn Referee,
    games: &[Transcript],
    checks: &[Check],
) -> Result<Sheet> {
    let mut sheet = Sheet::new(checks);
    let survey = survey(bench, referee, &mut sheet.notes)?;
    survey.ruling.breaches.iter().for_each(|breach| sheet.add(breach.check, survey.evidence(breach)));
    let mut reached = survey.ruling.reached.clone();
    let never_asks = survey.obstacle().is_some();
    let (mut costly, mut dependent) = (0, vec![]);
    let mut play_all = |referee: &mut dyn Referee, games: &[Transcript]| -> Result<()> {
        for game in games.iter().filter(|_| !never_asks) {
            if costly >= MOST_COSTLY || checks.iter().all(|check| !sheet.is_open(check.name)) {
                break;
            }
            let Some(played) = referee.judge(bench, game)? else { continue };
            reached.extend(&played.ruling.reached);
            for breach in &played.ruling.breaches {
                costly += usize::from(breach.flaw.costly);
                if !breach.flaw.follows_from.is_empty() {
                    dependent.push((played.clone(), breach.clone()));
                } else if sheet.takes(breach.check, &breach.flaw) {
                    sheet.add(breach.check, shrink(bench, referee, &played, breach)?);
                }
            }
        }
        Ok(())
    };
    play_all(referee, games)?;
    let further = referee.further_games();
    play_all(referee, &further)?;
    for (played, breach) in dependent {
        let fails = |check: &&str| {
            sheet.flaws.iter().any(|it| it.finding.check == *check && it.verdict == Verdict::Fail)
        };
        if !breach.flaw.follows_from.iter().all(fails) && sheet.takes(breach.check, &breach.flaw) {
            sheet.add(breach.check, shrink(bench, referee, &played, &breach)?);
        }
    }
    // A check that no game got to is lost to whatever stood in the way.
    let in_the_way =
        sheet.flaws.iter().max_by_key(|flaw| (flaw.verdict == Verdict::Review, flaw.place.is_some()));
    if let Some(flaw) = in_the_way.cloned() {
        for check in checks.iter().filter(|check| !reached.contains(&check.name)) {
            sheet.add(check.name, flaw.clone());
        }
    }
    sheet.wording = referee.wording();
    Ok(sheet)
}

/// Drops ever shorter stretches of turns for as long as the same flaw shows.
fn shrink(bench: &mut Bench, referee: &mut dyn Referee, played: &Played, breach: &Breach) -> Result<Flaw> {
    let mut best = played.evidence(breach);
    let mut game = played.transcript.clone();
    game.turns.truncate(breach.at);
    let mut tries = if breach.flaw.costly { 0 } else { MOST_TRIES };
    let mut width = game.turns.len().saturating_sub(1);
    while width > 0 {
        let mut start = 0;
        while start + width < game.turns.len() && tries > 0 {
            tries -= 1;
            let mut shorter = game.clone();
            shorter.turns.drain(start..start + width);
            let again = referee.judge(bench, &shorter)?;
            let is_same = |other: &&Breach| {
                other.check == breach.check && other.flaw.finding.summary == best.finding.summary
            };
            match again.as_ref().and_then(|again| Some((again, again.ruling.breaches.iter().find(is_same)?)))
            {
                Some((again, same)) => {
                    best = again.evidence(same);
                    game = again.transcript.clone();
                    game.turns.truncate(same.at);
                }
                None => start += if width > 2 { width } else { 1 },
            }
        }
        width = if width > 4 { width.div_ceil(2) } else { width - 1 };
    }
    Ok(best)
}

fn given(game: &Transcript) -> String {
    let typed = |turn: &Turn| match turn.spin {
        Some(spin) => format!("{:?} (wheel: {spin})", turn.typed),
        None if turn.draws.is_empty() => format!("{:?}", turn.typed),
        None => format!("{:?} (chance: {})", turn.typed, transcript::drawn(&turn.draws)),
    };
    let (answer, input) = (game.answer.to_string(), listed(game.turns.iter().map(typed).collect()));
    match (answer.is_empty(), input.is_empty()) {
        (true, true) => "Before any input".into(),
        (true, false) => format!("With the input {input}"),
        (false, true) => format!("With {answer}, before any input"),
        (false, false) => format!("With {answer} and the input {input}"),
    }
}

/// Typed lines in a sentence, with the middle of a long run left out.
pub fn listed(mut lines: Vec<String>) -> String {
    if lines.len() > 9 {
        let cut = lines.len() - 6;
        lines.splice(3..3 + cut, [format!("({cut} more)")]);
    }
    lines.join(", ")
}
