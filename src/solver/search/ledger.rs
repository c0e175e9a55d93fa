//! What a search has shown so far. Ledgers of one search add up, which is how it resumes and how its
//! shards are merged.

use crate::{
    games::any_length::Word,
    solver::{
        Games, Problem,
        exact::{Entry, IMPOSSIBLE},
    },
};
use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::collections::HashMap;

/// The lists' sizes and the rules.
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
pub struct Terms {
    pub secrets: usize,
    pub guesses: usize,
    pub hard: bool,
    pub limit: Option<u8>,
    /// Left out when it is false, so that a search keeps the name that it had in format 1.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub first_letter: bool,
}

impl Terms {
    pub fn of(problem: &Problem) -> Terms {
        let &Problem { hard, limit, first_letter, .. } = problem;
        Terms { secrets: problem.secrets.len(), guesses: problem.guesses.len(), hard, limit, first_letter }
    }
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// The best play after this opener. The branches are its statuses, and their totals add up.
    After(Word),
    /// The best play when the first letter is shown. The branches are the letters, and their totals add up.
    EachLetter,
    /// The `top` best openers, of those listed or else of all. The branches are the openers, and of two
    /// with one total the earlier wins.
    Openers { among: Vec<Word>, top: usize },
    /// The least total of every opener, of those listed or else of all. No games are kept.
    Totals { among: Vec<Word> },
}

impl Goal {
    pub fn best(problem: &Problem, opener: Option<Word>) -> Goal {
        match opener {
            Some(opener) => Goal::After(opener),
            None if problem.starts().count() > 1 => Goal::EachLetter,
            None => Goal::Openers { among: Vec::new(), top: 1 },
        }
    }
}

/// One unit of work.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Branch {
    pub name: String,
    /// No play does better, counting the opener. It is 0 until the branch has been looked at.
    pub lower: u32,
    /// Whether `lower` is the branch's least total, and any `games` are the search's own.
    pub settled: bool,
    /// The best play known, if it may be part of the answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub games: Option<Games>,
}

/// What is known of the least total.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Proof {
    Proved,
    /// No strategy wins every game within the limit.
    Impossible,
    Unfinished {
        lower: u32,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ledger {
    /// A hash of the lists, the rules and the goal.
    pub name: String,
    pub terms: Terms,
    pub goal: Goal,
    /// A lower bound on the whole total.
    pub(super) floor: u32,
    pub(super) branches: Vec<Branch>,
    /// Bounds for sets inside the branches, so that a long branch need not start again.
    pub(super) learnt: Vec<Entry>,
    /// The total and the index of each opener that has games, best first.
    leaders: Vec<(u32, usize)>,
}

impl Ledger {
    pub(super) fn new(problem: &Problem, goal: Goal, branches: Vec<Branch>) -> Ledger {
        let terms = Terms::of(problem);
        let mut hash = Sha256::new_with_prefix(serde_json::json!([terms, goal]).to_string());
        problem.secrets.iter().chain(&problem.guesses).for_each(|word| hash.update(word.letters()));
        let name = format!("{:.16x}", hash.finalize());
        // The first guess finds at most one secret of those that start alike.
        let floor = (2 * terms.secrets - problem.starts().count()) as u32;
        let mut ledger =
            Ledger { name, terms, goal, floor, branches, learnt: Vec::new(), leaders: Vec::new() };
        ledger.find_leaders();
        ledger
    }

    /// Adds what another run of the same search has shown.
    pub fn absorb(&mut self, other: Ledger) -> Result<()> {
        if self.name != other.name {
            bail!("it is from another search: the lists, the rules or the opener differ");
        }
        let mut news: HashMap<_, _> = other.branches.into_iter().map(|new| (new.name.clone(), new)).collect();
        for branch in &mut self.branches {
            if let Some(new) = news.remove(&branch.name) {
                branch.update(new.lower, new.settled, new.games);
            }
        }
        self.floor = self.floor.max(other.floor);
        self.learnt = other.learnt;
        self.find_leaders();
        Ok(())
    }

    pub(super) fn record(&mut self, index: usize, lower: u32, settled: bool, games: Option<Games>) {
        let has_games = games.is_some();
        self.branches[index].update(lower, settled || lower >= IMPOSSIBLE, games);
        if has_games {
            self.find_leaders();
        }
    }

    fn find_leaders(&mut self) {
        let Goal::Openers { top, .. } = self.goal else { return };
        let total = |(index, branch): (usize, &Branch)| Some((branch.games.as_ref()?.total(), index));
        self.leaders = self.branches.iter().enumerate().filter_map(total).collect();
        self.leaders.sort_unstable();
        for (_, index) in self.leaders.drain(top.min(self.leaders.len())..) {
            self.branches[index].games = None;
        }
    }

    /// A branch matters only if its total is under this.
    pub(super) fn budget(&self, index: usize) -> u32 {
        match (&self.goal, self.leaders.last()) {
            (&Goal::Openers { top, .. }, Some(&(total, last))) if self.leaders.len() >= top => {
                total + u32::from(index <= last)
            }
            _ => IMPOSSIBLE,
        }
    }

    /// The total of a branch's games, or [`IMPOSSIBLE`] if it has none.
    pub(super) fn upper(&self, index: usize) -> u32 {
        self.branches[index].games.as_ref().map_or(IMPOSSIBLE, Games::total)
    }

    pub(super) fn is_done(&self, index: usize) -> bool {
        self.branches[index].settled || self.branches[index].lower >= self.budget(index)
    }

    /// The branches that need no more work, and all of them.
    pub fn done(&self) -> (usize, usize) {
        ((0..self.branches.len()).filter(|&index| self.is_done(index)).count(), self.branches.len())
    }

    /// No strategy has a lower total.
    pub fn lower(&self) -> u32 {
        let lowers = self.branches.iter().map(|branch| branch.lower);
        let lower = match self.goal {
            Goal::After(_) | Goal::EachLetter => lowers.fold(0, u32::saturating_add),
            Goal::Openers { .. } | Goal::Totals { .. } => lowers.min().unwrap_or(0),
        };
        lower.max(self.floor)
    }

    pub fn proof(&self) -> Proof {
        match (self.lower(), self.done()) {
            (IMPOSSIBLE.., _) => Proof::Impossible,
            (_, (done, all)) if done == all => Proof::Proved,
            (lower, _) => Proof::Unfinished { lower },
        }
    }

    /// The total of the first of [`Ledger::best`].
    pub fn best_total(&self) -> Option<u32> {
        match self.goal {
            Goal::After(_) | Goal::EachLetter => {
                self.branches.iter().map(|branch| branch.games.as_ref().map(Games::total)).sum()
            }
            Goal::Openers { .. } => self.leaders.first().map(|&(total, _)| total),
            Goal::Totals { .. } => self.totals().first()?.1,
        }
    }

    /// The settled branches with their least totals, the best first. `None` is one that cannot keep the limit.
    pub fn totals(&self) -> Vec<(&str, Option<u32>)> {
        let mut settled: Vec<_> = self.branches.iter().filter(|branch| branch.settled).collect();
        settled.sort_by_key(|branch| (branch.lower, &branch.name));
        settled
            .iter()
            .map(|branch| (&*branch.name, (branch.lower < IMPOSSIBLE).then_some(branch.lower)))
            .collect()
    }

    /// The best play found within the limit, for each leading opener.
    pub fn best(&self) -> Vec<Games> {
        if let Goal::Openers { .. } = self.goal {
            return self
                .leaders
                .iter()
                .filter_map(|&(_, index)| self.branches.get(index)?.games.clone())
                .collect();
        }
        let parts: Option<Vec<_>> = self.branches.iter().map(|branch| branch.games.as_deref()).collect();
        parts.map(|parts| parts.concat().into_iter().collect()).into_iter().collect()
    }
}

impl Branch {
    pub(super) fn new(name: String, games: Option<Games>) -> Branch {
        Branch { name, lower: 0, settled: false, games }
    }

    fn update(&mut self, lower: u32, settled: bool, games: Option<Games>) {
        self.lower = self.lower.max(lower);
        let total = |games: &Option<Games>| games.as_ref().map_or(IMPOSSIBLE, Games::total);
        if settled && !self.settled || settled == self.settled && total(&games) < total(&self.games) {
            self.games = games;
        }
        self.settled |= settled;
    }
}
