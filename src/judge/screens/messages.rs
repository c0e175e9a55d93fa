//! Does a program tell apart what the solution tells apart? No word has to be understood for this.

use super::comparison::{about, quoted};
use super::seen::{Place, Seen, SeenValue, hash};
use super::usual::Usual;
use super::{Comparison, meanings};
use crate::expect::{Line, Role, Screen};
use crate::judge::Flaw;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// The ask before a screen, and the one after it.
type Between<'a> = (Option<&'a String>, Option<&'a String>);

/// The screens on which the solution says one thing, between the same two asks and after the same keyword.
struct Kind<'a> {
    screen: &'a Screen,
    keyword: Option<String>,
    seen: Vec<&'a Seen>,
}

/// For each kind of screen and each way of wording it, what is wrong with that.
pub struct Messages(FxHashMap<(u64, u64), Flaw>);

fn between<'a>(comparison: &Comparison<'a>, at: usize) -> Between<'a> {
    let screens = &comparison.play.screens;
    (at.checked_sub(1).and_then(|before| screens[before].ask.as_ref()), screens[at].ask.as_ref())
}

fn keyword(comparison: &Comparison, at: usize) -> Option<String> {
    let typed = &comparison.play.typed[at.checked_sub(1)?];
    let is_told = typed.is_keyword && !comparison.play.screens[at].is_complaint();
    is_told.then(|| typed.line.to_lowercase())
}

/// Every complaint is one kind: a program may word them all alike.
fn kind_of(comparison: &Comparison, at: usize) -> u64 {
    let screen = &comparison.play.screens[at];
    let news = (!screen.is_complaint()).then(|| screen.news());
    hash((between(comparison, at), keyword(comparison, at), news))
}

fn wording_of(seen: &Seen) -> u64 {
    hash(seen.shapes().collect::<Vec<_>>())
}

impl Messages {
    pub fn learn(comparisons: &[Comparison], usual: &Usual) -> Messages {
        let mut kinds: FxHashMap<u64, Kind> = FxHashMap::default();
        let mut alike: BTreeMap<(Option<&String>, u64), Vec<u64>> = BTreeMap::new();
        for comparison in comparisons {
            for (at, screen, seen) in comparison.pairs() {
                if screen.is_complaint() && is_silent(screen, seen, usual) {
                    continue;
                }
                let kind = kind_of(comparison, at);
                let new = || Kind { screen, keyword: keyword(comparison, at), seen: vec![] };
                kinds.entry(kind).or_insert_with(new).seen.push(seen);
                let sharers = alike.entry((between(comparison, at).0, wording_of(seen))).or_default();
                if !sharers.contains(&kind) {
                    sharers.push(kind);
                }
            }
        }
        let mut flaws = FxHashMap::default();
        for ((_, wording), mut sharers) in alike {
            // The wording belongs to the kind that has it most regularly.
            sharers.sort_by(|a, b| kinds[b].share_of(wording).total_cmp(&kinds[a].share_of(wording)));
            for (index, kind) in sharers.iter().enumerate() {
                let confusion = |owner| confusion(&kinds[kind], &kinds[owner], wording);
                flaws.extend(sharers[..index].iter().find_map(confusion).map(|it| ((*kind, wording), it)));
            }
        }
        Messages(flaws)
    }

    pub fn judge(&self, comparison: &Comparison, at: usize, usual: &Usual) -> Option<Flaw> {
        let (screen, seen) = (&comparison.play.screens[at], &comparison.seen[at]);
        let complaint = screen.lines.iter().find(|line| line.role == Role::Complaint);
        if let (Some(line), true) = (complaint, is_silent(screen, seen, usual)) {
            let flaw = Flaw::unread("it has no message for a line that should be refused");
            return Some(about(line, flaw.hint("Say what is wrong with the line.")));
        }
        self.0.get(&(kind_of(comparison, at), wording_of(seen))).cloned()
    }
}

fn is_silent(screen: &Screen, seen: &Seen, usual: &Usual) -> bool {
    let is_regular = usual.regular_asks.contains(&screen.ask);
    seen.shapes().all(|shape| is_regular && usual.has(screen, shape))
}

impl Kind<'_> {
    fn share_of(&self, wording: u64) -> f64 {
        self.seen.iter().filter(|seen| wording_of(seen) == wording).count() as f64 / self.seen.len() as f64
    }

    fn share_with(&self, shape: u64) -> f64 {
        let has_it = |seen: &&&Seen| seen.shapes().any(|other| other == shape);
        self.seen.iter().filter(has_it).count() as f64 / self.seen.len() as f64
    }

    /// A line of the solution's that the other kind does not have.
    fn own_line(&self, other: &Kind) -> Option<&Line> {
        let theirs = other.screen.news();
        let is_own = |line: &&Line| line.is_news() && !theirs.contains(&line.gist());
        self.screen.lines.iter().find(is_own)
    }

    /// Whether the program has a line that it mostly prints on this kind of screen, and at most this often on the other.
    fn has_own_message(&self, other: &Kind, at_most: f64) -> bool {
        let shapes: FxHashSet<u64> = self.seen.iter().flat_map(|seen| seen.shapes()).collect();
        shapes.into_iter().any(|shape| self.share_with(shape) >= 0.6 && other.share_with(shape) <= at_most)
    }

    /// Whether the program has a line for many screens of this kind, and never for the other.
    fn has_message_at_times(&self, other: &Kind) -> bool {
        let shapes: FxHashSet<u64> = self.seen.iter().flat_map(|seen| seen.shapes()).collect();
        let has_enough = self.seen.len().min(other.seen.len()) >= 10;
        has_enough
            && shapes.into_iter().any(|shape| self.share_with(shape) >= 0.3 && other.share_with(shape) == 0.0)
    }

    /// Whether one value always stands in some place, where the other kind never has it: "0 found".
    fn is_told_by_a_value(&self, other: &Kind, wording: u64) -> bool {
        let values = |kind: &Kind, place: Place| -> Vec<String> {
            let screens = kind.seen.iter().filter(|seen| wording_of(seen) == wording);
            screens.map(|seen| seen.at(place).map(|value| value.piece.text.as_str()).collect()).collect()
        };
        let Some(first) = self.seen.iter().find(|seen| wording_of(seen) == wording) else { return false };
        // The side of a coin, which the solution shows too, does not say who has won.
        let is_solutions_word =
            |value: &SeenValue| value.number.is_none() && self.screen.values().any(|it| value.is(it));
        first.values().filter(|value| !is_solutions_word(value)).any(|value| {
            let (ours, theirs) = (values(self, value.place), values(other, value.place));
            let is_fixed = ours.iter().all(|text| *text == ours[0]) && (ours.len() > 1 || ours[0] == "0");
            is_fixed && !theirs.contains(&ours[0])
        })
    }
}

/// What is wrong with giving `kind` the wording that `owner` has.
fn confusion(kind: &Kind, owner: &Kind, wording: u64) -> Option<Flaw> {
    if kind.screen.is_complaint() || owner.screen.is_complaint() {
        return confused_complaint(kind, owner);
    }
    if kind.screen.ask != owner.screen.ask {
        return None;
    }
    let (ours, theirs) = (kind.own_line(owner), owner.own_line(kind));
    let line = ours.or(theirs)?;
    if kind.keyword != owner.keyword {
        return None;
    }
    // A line that the solution only adds may be a flourish, and so may the program's.
    let at_most = if ours.is_some() && theirs.is_some() { 0.25 } else { 0.0 };
    let is_inconsistent = kind.has_own_message(owner, at_most) || owner.has_own_message(kind, at_most);
    let is_told = || kind.is_told_by_a_value(owner, wording) || owner.is_told_by_a_value(kind, wording);
    let summary = match (ours, theirs) {
        (Some(ours), Some(theirs)) => format!("it does not tell {} from {}", quoted(ours), quoted(theirs)),
        _ => format!("it does not make clear when {} holds", quoted(line)),
    };
    let flaw = match (ours, theirs) {
        _ if is_inconsistent => Flaw::new(summary),
        _ if is_told() => return None,
        (Some(_), Some(_)) if kind.has_message_at_times(owner) => Flaw::new(summary),
        (Some(ours), Some(theirs)) if takes_one_word_for_both(owner, ours, theirs) => Flaw::new(summary),
        (Some(ours), Some(theirs)) if meanings::are_opposite(ours, theirs) => Flaw::new(summary),
        _ => Flaw::unread(summary),
    };
    Some(about(line, flaw.hint("Yours prints the same here as in the other case. The wording is up to you.")))
}

/// Whether two results differ in one word, as "obese" and "overweight" do, and the program has one of the two for both.
fn takes_one_word_for_both(owner: &Kind, ours: &Line, theirs: &Line) -> bool {
    // Beside a value that is the result, "good job" and "great job" may be only praise.
    if owner.screen.values().any(|shown| shown.is_required()) {
        return false;
    }
    let (ours, theirs) = (ours.gist(), theirs.gist());
    let [our_word, their_word] = [&ours - &theirs, &theirs - &ours].map(Vec::from_iter);
    let ([_], [word], None) = (&our_word[..], &their_word[..], &owner.screen.ask) else { return false };
    let has_word = |seen: &&Seen| seen.lines.iter().any(|line| line.message.split(' ').any(|it| it == *word));
    owner.seen.iter().all(has_word)
}

fn confused_complaint(kind: &Kind, owner: &Kind) -> Option<Flaw> {
    let taken = if kind.screen.is_complaint() { owner } else { kind };
    let complaint = if kind.screen.is_complaint() { kind } else { owner };
    let is_shared = |line: &Line| complaint.screen.lines.iter().any(|other| other.message == line.message);
    if taken.screen.lines.iter().any(|line| line.is_news() && is_shared(line)) {
        return None;
    }
    // A screen on which nothing happens may be a complaint too, in words that did not show it.
    if taken.screen.is_idle && !taken.has_own_message(complaint, 0.25) {
        return None;
    }
    Some(if kind.screen.is_complaint() {
        Flaw::new("it takes a line that it should refuse")
            .hint("Yours answers this line as it answers a valid one.")
    } else {
        Flaw::new("it refuses a line that it should take")
            .hint("Yours answers this line as it answers an invalid one.")
    })
}
