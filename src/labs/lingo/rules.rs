//! Holds the screens of one game against what the engine says of its input.

use super::status::{self, Reader};
use super::{Course, count, secret_of};
use crate::games::lingo::{Game, Mark, Reply, Status, Word};
use crate::judge::game::Ruling;
use crate::judge::play::{Next, Screen};
use crate::judge::{reading, sheet::Flaw};
use crate::labs::common::victory_lines;
use crate::transcript::{Transcript, Turn};
use anyhow::Result;

/// The engine's view of a game, up to its end or to the first line that the handout leaves free.
pub struct Expected<'a> {
    course: &'a Course,
    pub secret: Word,
    pub turns: &'a [Turn],
    /// One for each turn, but for a last one that is free.
    pub replies: Vec<Reply>,
}

impl<'a> Expected<'a> {
    pub fn of(course: &'a Course, game: &'a Transcript) -> Result<Expected<'a>> {
        let secret = secret_of(game)?;
        let is_word = |word| word == secret || course.knows(word) || game.words.contains(&word);
        let quit = &course.rules.quit_word;
        let is_free = |line: &str| {
            let is_refused = course.rubric.ruling("strict_quit") && line == quit.to_lowercase();
            let is_near_quit = line.trim().eq_ignore_ascii_case(quit) && line != quit && !is_refused;
            is_near_quit || (line != quit && Word::new(line).is_none() && line.parse().is_ok_and(is_word))
        };
        let mut engine = Game::new(secret, &course.rules);
        let (mut replies, mut used) = (vec![], 0);
        for turn in &game.turns {
            used += 1;
            if is_free(&turn.typed) {
                break;
            }
            replies.push(engine.play(&turn.typed, is_word));
            if replies[used - 1].ends_game() {
                break;
            }
        }
        Ok(Expected { course, secret, turns: &game.turns[..used], replies })
    }

    pub fn ends(&self) -> bool {
        self.replies.last().is_some_and(|reply| reply.ends_game())
    }

    /// The valid wrong guesses.
    pub fn scored(&self) -> impl Iterator<Item = (Word, Status)> {
        self.replies.iter().filter_map(|reply| match *reply {
            Reply::Scored(guess, status) | Reply::Lost(guess, status) => Some((guess, status)),
            _ => None,
        })
    }

    /// How many screens must not show the secret. Exact matches in all five places give it away fairly.
    pub fn secret_screens(&self) -> usize {
        let mut found = [false; 5];
        let is_open = |reply: &&Reply| {
            if let Reply::Scored(_, status) = reply {
                found = std::array::from_fn(|place| found[place] || status.marks()[place] == Mark::Exact);
            }
            !reply.ends_game() && found != [true; 5]
        };
        1 + self.replies.iter().take_while(is_open).count()
    }

    pub fn rule(&self, reader: &Reader, screens: &[Screen]) -> Ruling {
        let mut ruling = Ruling::default();
        let hint = "Call main() at the end of the file. It shows the instructions, picks a secret, and then asks for guesses.";
        if !ruling.flows("instructions", 0, &screens[0], false, || {
            Flaw::new("the game ends before its first guess").hint(hint)
        }) {
            return ruling;
        }
        if self.course.rubric.ruling("require_opening_status") && reader.count(&screens[0].text, "-----") == 0
        {
            let flaw = Flaw::new("the opening status is not shown")
                .expected("- - - - -", reading::excerpt(&screens[0].text));
            ruling.rule("instructions", 0, Some(flaw));
        }
        for (at, screen) in screens.iter().enumerate().skip(1).take(self.turns.len()) {
            let Some(&reply) = self.replies.get(at - 1) else {
                ruling.set_free("status", at, screen);
                break;
            };
            if !self.rule_turn(&mut ruling, reader, reply, &screens[..=at]) {
                break;
            }
        }
        if !self.course.rubric.ruling("extra_questions") {
            ruling.forbid_questions("instructions", screens);
        }
        ruling
    }

    /// Judges the last of `screens`, and tells whether the game can go on.
    fn rule_turn(&self, ruling: &mut Ruling, reader: &Reader, reply: Reply, screens: &[Screen]) -> bool {
        let at = screens.len() - 1;
        let screen = &screens[at];
        let quit = &self.course.rules.quit_word;
        let (check, summary, hint) = match reply {
            Reply::NotAWord => {
                ("status", "an invalid guess ends the game".into(), "Ask again until the guess is valid.")
            }
            Reply::Scored(..) => (
                "win",
                "the game ends on a wrong guess".into(),
                "Only the secret wins. Keep asking until then.",
            ),
            Reply::Lost(..) => (
                "win",
                "the game goes on past its turn limit".into(),
                "End the game after the last turn allowed.",
            ),
            Reply::Won { .. } => (
                "win",
                "guessing the secret does not end the game".into(),
                "Stop the loop when the newest guess is the secret.",
            ),
            Reply::Quit => (
                "quit",
                format!("{quit} does not end the game"),
                "The player may give up at any ask, the first one too. Test each new guess before you use it.",
            ),
        };
        let is_fault = matches!(screen.next, Next::Fault(_));
        let check = if is_fault && !reply.ends_game() { "status" } else { check };
        let flows = ruling.flows(check, at, screen, reply.ends_game(), || Flaw::new(summary).hint(hint));
        if !flows && (is_fault || !reply.ends_game()) {
            if let Reply::Scored(guess, status) = reply
                && wrong_status(reader, guess, status, screen).is_none()
            {
                ruling.rule("status", at, None);
            }
            return false;
        }
        match reply {
            // Asking again earns nothing here: only a right status does.
            Reply::NotAWord => {
                if let Some(flaw) = self.scores_invalid(reader, screens) {
                    ruling.rule("status", at, Some(flaw));
                }
            }
            Reply::Scored(guess, status) => {
                ruling.rule("status", at, wrong_status(reader, guess, status, screen))
            }
            Reply::Lost(..) => ruling.rule("win", at, self.unrevealed(screen)),
            Reply::Won { turns } if flows => {
                ruling.rule("win", at, None);
                // A win at once can break the count, but does not show that it counts.
                let flaw = count::flaw(self, screens);
                if flaw.is_some() || turns > 1 {
                    ruling.rule("count", at, flaw);
                }
            }
            Reply::Quit if flows => {
                ruling.rule("quit", at, self.unrevealed(screen).or_else(|| self.false_win(screen)))
            }
            _ => {}
        }
        flows
    }

    fn scores_invalid(&self, reader: &Reader, screens: &[Screen]) -> Option<Flaw> {
        let (screen, earlier) = screens.split_last()?;
        let guess = Word::new(&self.turns[earlier.len() - 1].typed)?;
        let written = Status::of(guess, self.secret).written(guess);
        // Five dashes or five small letters may be decoration or an echo.
        let is_telling = written != "-----" && written != guess.as_str();
        let is_new = earlier.iter().all(|screen| reader.count(&screen.text, &written) == 0);
        (is_telling && is_new && reader.count(&screen.text, &written) > 0).then(|| {
            Flaw::new("a guess that is not a word gets a status")
                .expected("it asks again", reading::excerpt(&screen.text))
                .hint("Get every guess, the first one too, from getGuess.")
        })
    }

    fn unrevealed(&self, screen: &Screen) -> Option<Flaw> {
        (reading::mentions(&screen.text, self.secret.as_str()) == 0).then(|| {
            Flaw::new("the secret is not shown at the end")
                .expected(format!("a message with \"{}\"", self.secret), reading::excerpt(&screen.text))
                .hint("Show the secret word if the player did not find it.")
        })
    }

    /// "You won nothing" is a joke, and a scoreboard counts games. Only this game's own count makes it a claim.
    fn false_win(&self, screen: &Screen) -> Option<Flaw> {
        let guesses = self.scored().count() as u64;
        let is_ours = |number: &u64| guesses > 5 && number.abs_diff(guesses) <= 1;
        let claims = |line: &&str| count::states_turns(line) && reading::numbers(line).iter().any(is_ours);
        victory_lines(&screen.text).find(claims).map(|line| {
            Flaw::new("giving up is announced as a win")
                .expected("only the secret", line.trim())
                .hint("Show the number of turns for a win, or else the secret word.")
        })
    }
}

fn wrong_status(reader: &Reader, guess: Word, status: Status, screen: &Screen) -> Option<Flaw> {
    let written = status.written(guess);
    let flaw = if reader.count(&screen.text, &written) == 0 {
        Flaw::new("a guess does not get its right status").hint(
            "After each valid guess, call printStatus with that new guess and the same secret, in that order.",
        )
    } else if status::is_only_raw(&screen.text, &written) {
        Flaw::new("the status is printed as a raw Python list")
            .hint("Print the five marks without the ['...'] around them.")
    } else {
        return None;
    };
    Some(flaw.expected(status::spaced(&written), reading::excerpt(&screen.text)))
}
