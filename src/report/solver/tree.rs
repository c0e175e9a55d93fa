//! The decision tree that a set of games follows, as indented text and as JSON.

use super::summary;
use crate::{
    games::any_length::{Status, Word},
    solver::{Game, Games, Outcome},
};
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

struct Tree {
    guess: Word,
    /// The secrets that fit before the guess.
    words: usize,
    may_win: bool,
    next: BTreeMap<Status, Tree>,
}

impl Tree {
    /// There must be a game, and all must have one opener.
    fn of(games: &[Game]) -> Tree {
        let mut root = Tree::leaf(games[0].guesses()[0]);
        games.iter().for_each(|game| root.add(game));
        root
    }

    fn for_each_letter(games: &Games) -> impl Iterator<Item = (char, Tree)> {
        let starts = games.chunk_by(|a, b| a.secret().first_letter() == b.secret().first_letter());
        starts.map(|games| (games[0].secret().first_letter(), Tree::of(games)))
    }

    fn leaf(guess: Word) -> Tree {
        Tree { guess, words: 0, may_win: false, next: BTreeMap::new() }
    }

    fn add(&mut self, game: &Game) {
        let mut node = self;
        for ((_, status), &next) in game.turns().zip(&game.guesses()[1..]) {
            node.words += 1;
            node = node.next.entry(status).or_insert_with(|| Tree::leaf(next));
        }
        node.words += 1;
        node.may_win = true;
    }

    fn write(&self, depth: usize, text: &mut String) {
        let win = if self.may_win { ", may win" } else { "" };
        *text += &if self.next.is_empty() {
            format!("{}\n", self.guess)
        } else {
            format!("{} ({}{win})\n", self.guess, crate::text::count(self.words, "word"))
        };
        for (status, next) in &self.next {
            *text += &format!("{}{} ", "  ".repeat(depth + 1), status.written(self.guess));
            next.write(depth + 1, text);
        }
    }

    fn json(&self) -> Value {
        let next: Map<_, _> =
            self.next.iter().map(|(status, next)| (status.written(self.guess), next.json())).collect();
        json!({"guess": self.guess, "words": self.words, "may_win": self.may_win, "next": next})
    }
}

/// Each line is a status and the guess that answers it, indented under the guess that earned it.
pub fn text(outcome: &Outcome, games: &Games) -> String {
    let mut text = String::new();
    if outcome.terms.first_letter {
        for (letter, tree) in Tree::for_each_letter(games) {
            text += &format!("{letter}: ");
            tree.write(0, &mut text);
        }
    } else {
        Tree::of(games).write(0, &mut text);
    }
    text
}

/// Format 1 has one `tree`. Format 2, for a first letter that is shown, has `trees` by that letter.
pub fn json(outcome: &Outcome, games: &Games) -> String {
    let (format, key, trees) = if outcome.terms.first_letter {
        let trees = Tree::for_each_letter(games).map(|(letter, tree)| (letter.to_string(), tree.json()));
        (2, "trees", Value::Object(trees.collect()))
    } else {
        (1, "tree", Tree::of(games).json())
    };
    let document = json!({
        "format": format,
        "strategy": outcome.strategy.to_string(),
        "terms": outcome.terms,
        "total": games.total(),
        "standing": summary::standing(outcome),
        key: trees,
    });
    format!("{document:#}\n")
}
