//! The parsers, as the targets in `fuzz/` call them. Only `cargo fuzz` builds this.

use crate::diagram::Diagram;
use crate::driver::message::Message;
use crate::driver::{Action, Stop};
use crate::judge::{Flaw, Materials, Reference, judge_transcript, reading};
use crate::transcript::Transcript;
use crate::{
    labs::{self, settings::Settings},
    report, text,
};

/// Each lab with its default settings, and its games.
pub struct Parsers(Vec<(Box<dyn Reference>, Vec<Transcript>)>);

impl Default for Parsers {
    fn default() -> Parsers {
        let open = |lab: &dyn crate::judge::Lab| {
            let reference =
                lab.reference(&Settings::load(lab, None).unwrap().rubric, &Materials::default()).unwrap();
            let games = reference.games();
            (reference, games)
        };
        Parsers(labs::all().map(open).into())
    }
}

impl Parsers {
    /// A transcript's file. What is read must read again once it is written.
    pub fn transcript(&self, bytes: &[u8]) {
        if let Ok(game) = Transcript::parse(&text::unix_lines(text::decode(bytes).text)) {
            let again = Transcript::parse(&game.to_string()).expect("a written transcript reads");
            assert_eq!((&again.answer, again.turns.len()), (&game.answer, game.turns.len()));
            self.0.iter().for_each(|(reference, _)| drop(judge_transcript(&**reference, &game)));
        }
    }

    /// A game copied from a terminal.
    pub fn pasted(&self, bytes: &[u8]) {
        let text = text::unix_lines(text::decode(bytes).text);
        for (reference, _) in &self.0 {
            drop(
                crate::judge::pasted::read(&**reference, &text)
                    .and_then(|game| judge_transcript(&**reference, &game)),
            );
        }
    }

    /// One line from a run, and what is made of it.
    pub fn message(&self, bytes: &[u8]) {
        match serde_json::from_slice(bytes) {
            Ok(Message::StandIn { name, arguments, answers }) => {
                let call = crate::driver::StandInCall {
                    name,
                    arguments: arguments.unwrap_or_default().into(),
                    answers,
                };
                let _: Vec<Option<Action>> =
                    self.0.iter().map(|(reference, _)| reference.stand_in(&call)).collect();
            }
            Ok(Message::Stop(Stop::Fault(fault), _)) => drop(Flaw::from(&fault)),
            Ok(Message::Stop(Stop::Returned(it), _)) => {
                drop((it.value.to_string(), it.value.joined(), it.value.whole()))
            }
            Ok(Message::Report(report)) => {
                if let Ok(diagram) = serde_json::from_value::<Diagram>(report) {
                    drop((report::diagram::text(&diagram), report::diagram::svg(&diagram)));
                }
            }
            _ => {}
        }
    }

    /// What a program prints, with `>` between its screens, in the game that the first byte picks.
    pub fn output(&self, bytes: &[u8]) {
        let Some((&pick, printed)) = bytes.split_first() else { return };
        let printed = String::from_utf8_lossy(printed);
        let shown = reading::visible(&printed);
        drop(reading::numbers(&shown));
        for range in reading::numerals(&shown).into_iter().chain(reading::words(&shown)) {
            assert!(shown.get(range).is_some(), "a range cuts a character");
        }
        for (reference, games) in &self.0 {
            let mut game = games[usize::from(pick) % games.len()].clone();
            let mut screens = shown.split('>').map(String::from);
            game.opening = screens.next().unwrap_or_default();
            game.turns.truncate(20);
            game.turns.iter_mut().zip(screens).for_each(|(turn, screen)| turn.shown = screen);
            drop(judge_transcript(&**reference, &game));
        }
    }
}
