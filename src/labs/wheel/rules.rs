//! Holds the screens of one game against what the engine says of its input.

use super::{Course, phrase_of, screen};
use crate::games::wheel::{Ask, Game, Reply, Spin};
use crate::judge::game::Judgement;
use crate::judge::play::{Next, Screen};
use crate::judge::{reading, flaw::Flaw};
use crate::labs::common::victory_lines;
use crate::transcript::{Transcript, Turn};
use anyhow::{Context, Result};

pub const UNNUMBERED: &str = "a turn does not show its right number";

/// What is known of one program before its games. Text on its own has none of it.
#[derive(Default)]
pub struct Habits {
    /// The function that asks for a menu choice, for a letter, and for the phrase.
    pub askers: [String; 3],
    /// Where `do_guess_puzzle` puts the turn and the cash: a line's shape, and which of its numbers.
    pub summary: [Option<(String, usize)>; 2],
}

/// The engine's view of a game, up to its end or to the first line that the handout leaves free.
pub struct Expected<'a> {
    course: &'a Course,
    pub turns: &'a [Turn],
    /// One for each turn, but for a last one that is free.
    pub replies: Vec<Reply>,
    /// At the start, and after each reply.
    pub states: Vec<Game>,
}

impl<'a> Expected<'a> {
    pub fn of(course: &'a Course, game: &'a Transcript) -> Result<Expected<'a>> {
        let mut engine = Game::new(phrase_of(game)?, course.turn_limit);
        let (mut replies, mut states, mut used) = (vec![], vec![engine.clone()], 0);
        for turn in &game.turns {
            let Some(ask) = engine.ask else { break };
            used += 1;
            if is_free(ask, &turn.typed, &engine.board.phrase) {
                break;
            }
            let reply = engine.play(&turn.typed, || turn.spin.unwrap_or(Spin::Bankrupt));
            if matches!(reply, Reply::Spun(_)) {
                turn.spin.with_context(|| {
                    format!(
                        "line {}: say where the wheel stops, as in `[spin 700]` on the next line",
                        turn.line
                    )
                })?;
            }
            replies.push(reply);
            states.push(engine.clone());
        }
        Ok(Expected { course, turns: &game.turns[..used], replies, states })
    }

    pub fn ends(&self) -> bool {
        self.states.last().is_some_and(|state| state.ask.is_none())
    }

    /// How many screens must not show the phrase.
    pub fn secret_screens(&self) -> usize {
        self.states
            .iter()
            .take_while(|state| state.ask.is_some() && state.board.puzzle() != state.board.phrase)
            .count()
    }

    pub fn rule(&self, habits: &Habits, screens: &[Screen]) -> Judgement {
        let mut ruling = Judgement::default();
        // Whether the turns shown so far can count from 0, and from 1.
        let mut bases = vec![0, 1];
        let mut last_status = String::new();
        for (at, screen) in screens.iter().enumerate().take(self.turns.len() + 1) {
            let Some(state) = self.states.get(at) else {
                ruling.set_free("loop", at, screen);
                break;
            };
            let reply = at.checked_sub(1).map(|turn| self.replies[turn]);
            if !self.flows(&mut ruling, habits, at, screen) {
                break;
            }
            let text = screen::without_menu(&screen.text);
            match (reply, state.ask) {
                (Some(Reply::BadLine), _) | (_, Some(Ask::Letter { .. } | Ask::Phrase)) => {}
                (_, Some(Ask::Choice)) => {
                    self.rule_status(&mut ruling, at, &text, &mut bases);
                    last_status = text;
                }
                (Some(Reply::Solved), None) => {
                    ruling.rule("win", at, self.wrong_summary(habits, state, &text, &last_status))
                }
                (_, None) => {
                    ruling.rule("quit", at, unrevealed(state, &text).or_else(|| false_win(habits, &text)))
                }
            }
        }
        let rubric = &self.course.rubric;
        if rubric.ruling("require_welcome") && screens.len() > 2 {
            let later: String = screens[1..].iter().flat_map(|screen| [&screen.text, "\n"]).collect();
            let is_welcome = |line: &&str| {
                reading::words(line).next().is_some()
                    && !screen::shows_puzzle(line, &self.states[0].board.puzzle())
            };
            let has_come_round = self.states[1..screens.len().min(self.states.len())]
                .iter()
                .any(|state| state.ask == Some(Ask::Choice) && state.choices > 0);
            if has_come_round && !reading::news(&screens[0].text, &later).iter().any(is_welcome) {
                let flaw = Flaw::new("there is no welcome")
                    .expected("a welcome message", reading::excerpt(&screens[0].text));
                ruling.rule("start", screens.len() - 1, Some(flaw));
            }
        }
        if !rubric.ruling("extra_questions") {
            ruling.forbid_questions("start", screens);
        }
        ruling
    }

    /// Whether the program asks for what the engine does, or ends with it.
    fn flows(&self, ruling: &mut Judgement, habits: &Habits, at: usize, screen: &Screen) -> bool {
        let state = &self.states[at];
        let is_full = state.board.puzzle() == state.board.phrase;
        let goes_on = "The game goes on until the player guesses the phrase or quits.";
        let (check, summary, hint) = match (at.checked_sub(1).map(|turn| self.replies[turn]), state.ask) {
            (None, _) => (
                "start",
                "the game ends before its first turn",
                "Call main() at the end of the file. It loops until the player is done, with menu() in each turn.",
            ),
            (Some(Reply::Solved), _) => {
                ("win", "a right guess does not end the game", "Use what do_guess_puzzle returns.")
            }
            (Some(Reply::Quit), _) => (
                "quit",
                "choice 3 does not end the game",
                "Leave the loop when menu() returns the integer 3. Each call of menu() asks anew.",
            ),
            (_, None) => {
                ("quit", "the game goes on past its turn limit", "End the game after the last turn allowed.")
            }
            (Some(Reply::Spun(Spin::Bankrupt)), _) => ("loop", "bankrupt ends the game", goes_on),
            (Some(Reply::WrongPhrase), _) => ("loop", "a wrong guess ends the game", goes_on),
            _ if is_full => {
                ("loop", "a full board ends the game", "The player still has to guess the phrase.")
            }
            _ => ("loop", "the game ends too early", goes_on),
        };
        if !ruling.flows(check, at, screen, state.ask.is_none(), || Flaw::new(summary).hint(hint)) {
            return false;
        }
        let (Next::Asks(Some(read)), Some(ask)) = (&screen.next, state.ask) else { return true };
        let asks = ["a menu choice", "a letter", "the phrase"];
        let wanted = match ask {
            Ask::Choice => 0,
            Ask::Letter { .. } => 1,
            Ask::Phrase => 2,
        };
        let flaw = habits
            .askers
            .iter()
            .position(|asker| read.is_inside(asker))
            .filter(|&asked| asked != wanted)
            .map(|asked| {
                Flaw::new(format!("it asks for {} when it should ask for {}", asks[asked], asks[wanted]))
                .expected(format!("it asks for {}", asks[wanted]), reading::excerpt(&screen.text))
                .hint("Call menu() once in each turn: 1 spins the wheel, 2 guesses the phrase, and 3 quits.")
            });
        let flows = flaw.is_none();
        ruling.stopped_at = (!flows).then_some(at);
        ruling.rule(check, at, flaw);
        flows
    }

    fn rule_status(&self, ruling: &mut Judgement, at: usize, text: &str, bases: &mut Vec<u64>) {
        let Game { board, choices, .. } = &self.states[at];
        let (choices, puzzle) = (*choices as u64, board.puzzle());
        let flaw = |summary: &str, expected: String, hint: &str| {
            Flaw::new(summary)
                .expected(expected, reading::excerpt(text.trim_end().trim_end_matches("Choice:")))
                .hint(hint)
        };

        let hint =
            "Show the puzzle in every turn. Make it once, before the loop, and let do_spin_wheel change it.";
        ruling.rule(
            "puzzle",
            at,
            (!screen::shows_puzzle(text, &puzzle))
                .then(|| flaw("a turn does not show the current puzzle", puzzle, hint)),
        );

        let (summary, hint) = match at.checked_sub(1).map(|turn| self.replies[turn]) {
            None => (
                "the game does not start by showing $0",
                "The player starts with $0. Show the cash in every turn.",
            ),
            Some(Reply::Repeated(_)) => (
                "the cash is wrong after a repeated letter",
                "Keep one list of guessed letters for the whole game, and the total that do_spin_wheel returns.",
            ),
            _ => (
                "a turn does not show the current cash",
                "do_spin_wheel returns the new total: keep that, and show it in every turn.",
            ),
        };
        let has_cash = screen::shows_cash(text, board.cash);
        ruling.rule("cash", at, (!has_cash).then(|| flaw(summary, format!("${}", board.cash), hint)));

        let numbers = reading::numbers(text);
        let expected =
            bases.iter().map(|base| format!("turn {}", choices + base)).collect::<Vec<_>>().join(" or ");
        if !bases.iter().any(|base| numbers.contains(&(choices + base))) {
            let hint = "Show the turn each time round the loop. Every menu choice is one turn.";
            return ruling.rule("turn", at, Some(flaw(UNNUMBERED, expected, hint)));
        }
        bases.retain(|base| numbers.contains(&(choices + base)));
        // Only a turn without a spin is free of other amounts.
        let is_plain = at > 0 && self.replies[at - 1] == Reply::WrongPhrase;
        let are_swapped = is_plain
            && has_cash
            && bases.iter().all(|base| screen::are_swapped(text, choices + base, board.cash));
        let expected = format!("{expected} and ${}", board.cash);
        ruling.rule(
            "turn",
            at,
            are_swapped.then(|| flaw("the turn and the cash are shown the wrong way round", expected, "")),
        );
    }

    fn wrong_summary(&self, habits: &Habits, state: &Game, text: &str, last_status: &str) -> Option<Flaw> {
        let (choices, cash) = (state.choices as u64, state.board.cash);
        let turns = [choices, choices - 1];
        let hint = "do_guess_puzzle shows what it is given: the current turn, and then the current cash.";
        // Where `do_guess_puzzle` puts a number, no other line can make up for a wrong one.
        // A dash before a number is a minus sign only if the same line otherwise has none.
        let unsigned = |shape: &str| shape.replace("-#", "#");
        let is_wrong = |slot: &Option<(String, usize)>, right: &[u64]| {
            let Some((shape, index)) = slot else { return false };
            let mut lines =
                text.lines().filter(|line| unsigned(&reading::shape(line)) == unsigned(shape)).peekable();
            let holds = |line: &str| {
                reading::numerals(line).get(*index).is_some_and(|span| {
                    reading::numbers(&line[span.clone()]).iter().any(|it| right.contains(it))
                })
            };
            lines.peek().is_some() && !lines.any(|line| reading::shape(line) == *shape && holds(line))
        };
        let misplaced = || {
            let flaw = Flaw::new("the win shows a wrong turn or cash")
                .expected(screen::score(choices, cash), reading::excerpt(text));
            (is_wrong(&habits.summary[0], &turns) || is_wrong(&habits.summary[1], &[cash])).then_some(flaw)
        };
        // On the first turn, "right away" says as much as a number.
        let unshown = screen::unshown_score(text, &turns, cash).filter(|_| choices > 1);
        let is_answer_due = self.course.rubric.ruling("require_answer_after_win");
        // A number that main() has lost track of is as wrong here as it was in the last turn.
        let before = reading::numbers(last_status);
        let checks = [("turn", &habits.summary[0], &turns[..], 1), ("cash", &habits.summary[1], &[cash], 0)];
        let wrong = checks.into_iter().filter(|(_, slot, right, _)| is_wrong(slot, right));
        let repeated = wrong.map(|(check, slot, _, step)| {
            let (shape, index) = slot.as_ref()?;
            let line = text.lines().find(|line| reading::shape(line) == *shape)?;
            let shown = reading::numbers(&line[reading::numerals(line).get(*index)?.clone()]);
            shown.iter().any(|now| before.iter().any(|was| now.abs_diff(*was) <= step)).then_some(check)
        });
        let follows_from = repeated.collect::<Option<_>>().unwrap_or_default();
        unshown
            .or_else(misplaced)
            .map(|flaw| Flaw { follows_from, ..flaw.hint(hint) })
            .or_else(|| unrevealed(state, text).filter(|_| is_answer_due))
    }
}

/// Capitals, accents and spaces around a letter or the phrase may be taken or refused.
fn is_free(ask: Ask, line: &str, phrase: &str) -> bool {
    match ask {
        Ask::Choice => false,
        Ask::Letter { .. } => line
            .trim()
            .parse::<char>()
            .is_ok_and(|c| c.is_alphabetic() && !(c.is_ascii_lowercase() && line.len() == 1)),
        Ask::Phrase => line != phrase && line.trim().eq_ignore_ascii_case(phrase),
    }
}

fn unrevealed(state: &Game, text: &str) -> Option<Flaw> {
    (reading::mentions(text, &state.board.phrase) == 0).then(|| {
        Flaw::new("the answer is not shown at the end")
            .expected(format!("a message with {:?}", state.board.phrase), reading::excerpt(text))
            .hint("Print a closing message that includes the answer.")
    })
}

/// A player who quits may well be told what they "won", but not in the words of a right guess.
fn false_win(habits: &Habits, text: &str) -> Option<Flaw> {
    let is_summary =
        |line: &str| habits.summary.iter().flatten().any(|(shape, _)| *shape == reading::shape(line));
    victory_lines(text).find(|line| line.to_lowercase().contains("you solved") && is_summary(line)).map(
        |line| {
            Flaw::new("quitting is announced as a win")
                .expected("only the answer", line.trim())
                .hint("Only a right guess solves the puzzle.")
        },
    )
}
