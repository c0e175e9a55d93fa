//! The decision tree that a set of games follows, as indented text and as JSON.

use super::summary;
use crate::{
    games::lingo::{Status, Word},
    solver::{Game, Games, Outcome},
};
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

const FORMAT: u32 = 1;

struct Tree {
    guess: Word,
    /// The secrets that fit before the guess.
    words: usize,
    may_win: bool,
    next: BTreeMap<Status, Tree>,
}

impl Tree {
    fn of(games: &Games) -> Option<Tree> {
        let mut root = Tree::leaf(games.opener()?);
        games.iter().for_each(|game| root.add(game));
        Some(root)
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
pub fn text(games: &Games) -> String {
    let mut text = String::new();
    if let Some(tree) = Tree::of(games) {
        tree.write(0, &mut text);
    }
    text
}

pub fn json(outcome: &Outcome, games: &Games) -> String {
    let document = json!({
        "format": FORMAT,
        "strategy": outcome.strategy.to_string(),
        "terms": outcome.terms,
        "total": games.total(),
        "standing": summary::standing(outcome),
        "tree": Tree::of(games).map(|tree| tree.json()),
    });
    format!("{document:#}\n")
}
