//! A play, beside the screens that a program showed in it.

use super::Seen;
use crate::expect::{Form, Line, Play, Screen, Shown};
use crate::judge::Flaw;
use rustc_hash::FxHashSet;

#[derive(Clone, Copy)]
pub struct Comparison<'a> {
    pub play: &'a Play,
    pub seen: &'a [Seen],
    /// It is one call of a function, which may print a value before it asks or afterwards.
    pub is_call: bool,
}

impl<'a> Comparison<'a> {
    pub fn new(play: &'a Play, seen: &'a [Seen]) -> Self {
        Comparison { play, seen, is_call: false }
    }

    pub fn of_call(play: &'a Play, seen: &'a [Seen]) -> Self {
        Comparison { play, seen, is_call: true }
    }

    /// Each screen's number, what the reference shows, and what the program shows.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, &'a Screen, &'a Seen)> + use<'a> {
        let pairs = self.play.screens.iter().zip(self.seen).enumerate();
        pairs.map(|(at, (screen, seen))| (at, screen, seen))
    }

    /// How many screens and values of the play the program does not show.
    pub fn misses(&self) -> usize {
        let nothing = FxHashSet::default();
        // A menu names all the words that can come up.
        let opening =
            self.seen.iter().take(1).flat_map(|seen| &seen.lines).map(|line| line.text.clone()).collect();
        let mut misses = self.play.screens.len() - self.seen.len();
        for (at, screen) in self.play.screens.iter().enumerate() {
            let is_shown = |shown: &Shown| {
                let ignored = if at > 0 && shown.form == Form::Word { &opening } else { &nothing };
                self.seen.get(at).is_some_and(|seen| seen.shows(shown, ignored))
            };
            misses += screen.values().filter(|shown| shown.is_required() && !is_shown(shown)).count();
        }
        misses
    }
}

/// A flaw about one of the solution's lines, which the instructor can make optional.
pub fn about(line: &Line, flaw: Flaw) -> Flaw {
    let longest = line.wording.split('#').map(str::trim).max_by_key(|part| part.len()).unwrap_or_default();
    let has_words = longest.chars().filter(|c| c.is_alphabetic()).count() > 3;
    let name = if has_words { longest.to_string() } else { format!("line {}", line.source_line) };
    flaw.switch(format!("optional = [{}]", toml::Value::from(name)))
}

/// A line of the solution's as a student is told of it.
pub fn quoted(line: &Line) -> String {
    if line.wording.contains(char::is_alphabetic) {
        format!("\"{}\"", line.wording.replace('#', "..."))
    } else {
        "a row".into()
    }
}
