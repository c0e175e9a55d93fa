//! Does a screen show the values that the solution shows there?
//!
//! A wrong value fails. One that is only left out is a doubt, since the handout may not ask for it.

use super::comparison::{about, quoted};
use super::pieces::Match;
use super::seen::{Seen, SeenLine, SeenValue};
use super::slots::{Agreement, Slot, Slots, is_negative, is_stray, situation};
use super::usual::Usual;
use super::{Comparison, labels};
use crate::expect::{Form, Line, Screen, Shown};
use crate::judge::Flaw;

/// With fewer words in common, as "Total:" has, a line may mean something else than the solution's.
const FEWEST_SAME_WORDS: usize = 4;

pub fn judge(comparison: &Comparison, at: usize, slots: &Slots, usual: &Usual) -> Option<Flaw> {
    let (screen, unknown) = (&comparison.play.screens[at], Slot::default());
    let mut flaws = vec![];
    for (line, shown) in screen.lines_and_values().filter(|(_, shown)| !shown.is_optional) {
        let slot = slots.get(line, shown).unwrap_or(&unknown);
        let search =
            Search { comparison, at, screen, seen: &comparison.seen[at], line, shown, slot, slots, usual };
        flaws.extend(search.flaw().map(|flaw| about(line, flaw)));
    }
    flaws.into_iter().min_by_key(|flaw| !flaw.is_failure())
}

/// The search for one value on one screen.
struct Search<'a> {
    comparison: &'a Comparison<'a>,
    at: usize,
    screen: &'a Screen,
    seen: &'a Seen,
    line: &'a Line,
    shown: &'a Shown,
    slot: &'a Slot,
    slots: &'a Slots,
    usual: &'a Usual,
}

impl Search<'_> {
    fn flaw(&self) -> Option<Flaw> {
        let (shown, seen) = (self.shown, self.seen);
        if let (false, Some(value)) = (shown.is_stale, self.in_same_words()) {
            return Some(self.wrong(value));
        }
        let is_shown = self.is_on(self.at);
        let mut likely = self.slot.values(seen, Agreement::is_likely);
        if let (true, Some(value)) = (is_shown, likely.find(|value| value.is(shown))) {
            return self.wrong_sign(value).or_else(|| self.unformatted(value));
        }
        if self.is_in_whole_phrase() {
            return None;
        }
        let mut certain = self.slot.values(seen, Agreement::is_certain);
        if let Some(value) =
            certain.find(|value| self.is_alone_in_its_place(value) && !self.is_another(value))
        {
            return Some(self.wrong(value));
        }
        if is_shown || shown.is_stale || self.slot.is_translated() || self.is_shown_sooner() {
            return None;
        }
        if let Some(value) = self.attempt() {
            return Some(self.wrong(value));
        }
        if seen.values().any(|value| value.compare(shown) == Match::Coarser) {
            let flaw = Flaw::unread(format!("it rounds a number further, in {}", quoted(self.line)));
            return Some(flaw.hint(format!("The solution shows {}.", shown.text)));
        }
        // These are often said in words: "no lives left", "a hole in one".
        if shown.number.is_some_and(|(value, _)| value == 0.0 || value == 1.0) && !self.slot.is_dropped(seen)
        {
            return None;
        }
        if self.is_shortened() { None } else { self.left_out() }
    }

    /// A sign may be put in words, as in "you owe 5", but something on the screen has to tell it.
    fn wrong_sign(&self, value: &SeenValue) -> Option<Flaw> {
        let expected = is_negative(self.line, self.shown)?;
        let mut equals = self.seen.values().filter(|value| value.is_plain() && value.is(self.shown));
        if value.is_negative != Some(!expected) || equals.any(|other| other.is_negative != value.is_negative)
        {
            return None;
        }
        let serves_both = |value: &SeenValue| {
            let place = &self.slot.places[&value.place];
            let has_both_signs = place.negative.held.min(place.negative.tried - place.negative.held) >= 3;
            has_both_signs && (!expected || place.reads_as_positive(self.seen))
        };
        let mut likely =
            self.slot.values(self.seen, Agreement::is_likely).filter(|value| value.is(self.shown));
        let summary = format!("a number has the wrong sign, in {}", quoted(self.line));
        // Among rows, an equal number with the other sign may be another row's.
        if likely.all(serves_both) && !self.shown.is_in_rows {
            return Some(Flaw::new(summary).hint("Check the order of each subtraction."));
        }
        // In the course of a game, a loss may be shown as "-8".
        let is_result = self.screen.ask.is_none() && self.screen.draws.is_empty();
        let is_alike = is_result || value.piece.labels == self.shown.labels;
        (!expected && is_alike && !self.shown.is_in_rows)
            .then(|| Flaw::unread(summary).hint("Yours has a minus sign where the solution has none."))
    }

    /// `8.1` or `8.0999` where the solution takes the trouble to show `8.10`. A whole number is free.
    fn unformatted(&self, value: &SeenValue) -> Option<Flaw> {
        let (shown, decimals) = (self.shown, value.number?.decimals);
        let is_formatted = shown.number?.1 == 2 && shown.text.ends_with('0');
        if !is_formatted || !value.is_plain() || decimals == 0 || decimals == 2 {
            return None;
        }
        let flaw = Flaw::unread("it does not show a number with two decimals, as the solution does");
        Some(flaw.hint(format!("Yours shows {} for {}.", value.piece.text, shown.text)))
    }

    /// Whether the value is a word of a phrase that the program shows whole, even if it runs into other words.
    fn is_in_whole_phrase(&self) -> bool {
        let (text, wording) = (self.line.text.trim(), &self.line.wording);
        let (Some((before, _)), Some((_, after))) = (wording.split_once('#'), wording.rsplit_once('#'))
        else {
            return false;
        };
        let phrase = text.strip_prefix(before).and_then(|rest| rest.strip_suffix(after)).unwrap_or(text);
        self.shown.form == Form::Word && phrase.len() > 5 && self.seen.text().contains(phrase)
    }

    /// Another number in the solution's very words, which the right one elsewhere does not make up for.
    fn in_same_words(&self) -> Option<&SeenValue> {
        if self.shown.form != Form::Number || self.shown.labels.iter().flatten().count() < FEWEST_SAME_WORDS {
            return None;
        }
        let mut alike = self.seen.values().filter(|value| value.piece.labels == self.shown.labels);
        let (Some(value), None) = (alike.next(), alike.next()) else { return None };
        (self.is_alone_in_its_place(value) && is_stray(value, self.screen)).then_some(value)
    }

    fn is_on(&self, at: usize) -> bool {
        self.comparison.seen.get(at).is_some_and(|seen| seen.shows(self.shown, &self.usual.fixed))
    }

    /// Whether the program has shown a row's number as soon as it was known, and the solution has kept it until now.
    fn is_shown_sooner(&self) -> bool {
        let is_new = |(_, screen, seen): (usize, &Screen, &Seen)| {
            let mut theirs = self.slot.values(seen, Agreement::is_possible);
            theirs.any(|value| value.is(self.shown) && is_stray(value, screen))
        };
        self.shown.is_in_rows
            && self.shown.form == Form::Number
            && self.comparison.pairs().take(self.at).any(is_new)
    }

    /// Whether `value` is part of a menu, or is the program's way to show another of the solution's values.
    fn is_another(&self, value: &SeenValue) -> bool {
        let share = |slot: &Slot| slot.places.get(&value.place).map_or(0.0, |place| place.tally.share());
        let mut equals = self.screen.lines_and_values().filter(|(_, other)| value.is(other));
        let is_on_menu =
            |line: &SeenLine| line.shape == value.place.0 && self.usual.fixed.contains(&line.text);
        let is_in_one_list = |other: &Shown| {
            self.shown.is_in_rows || (other.labels == self.shown.labels && self.is_on(self.at))
        };
        self.seen.lines.iter().any(|line| is_on_menu(line))
            || self.line.values.iter().any(|other| value.is(other) && is_in_one_list(other))
            || equals.any(|(line, other)| {
                self.slots.get(line, other).is_none_or(|it| share(it) >= share(self.slot))
            })
    }

    /// Whether the program has a shorter form of this line here, and shows the value on other screens.
    fn is_shortened(&self) -> bool {
        let mut places = self.slot.places.iter().filter(|(_, place)| place.is_likely() && place.is_meant());
        let has_rest = self.line.values.iter().any(|other| self.seen.shows(other, &self.usual.fixed));
        self.screen.ask.is_some()
            && has_rest
            && places.any(|(place, _)| self.seen.at(*place).next().is_none())
    }

    fn is_alone_in_its_place(&self, value: &SeenValue) -> bool {
        let is_like = |(line, shown): &(&Line, &Shown)| {
            line.message == self.line.message && shown.slot == self.shown.slot
        };
        let is_single = self.screen.lines_and_values().filter(is_like).count() == 1;
        let is_other = value.is_plain() && value.compare(self.shown) == Match::Different;
        is_single && is_other && value.can_stand_for(self.shown) && self.seen.at(value.place).count() == 1
    }

    /// What the program shows in place of the value.
    fn attempt(&self) -> Option<&SeenValue> {
        let has_same_label = |value: &SeenValue| {
            let ([before, after], [our_before, our_after]) = (&value.piece.labels, &self.shown.labels);
            let has_same_neighbours = !before.is_empty()
                && !after.is_empty()
                && (before.last(), after.first()) == (our_before.last(), our_after.first());
            // As in "The secret code was" for "The code was".
            let has_same_lead = our_before.last_chunk::<2>().is_some_and(|lead| {
                before.ends_with(lead) && our_after == after && lead.iter().any(|word| word.len() > 3)
            });
            has_same_neighbours
                || has_same_lead
                || (value.piece.labels == self.shown.labels && !(before.is_empty() && after.is_empty()))
        };
        self.seen.values().find(|value| {
            if !value.can_stand_for(self.shown) || !value.is_plain() || self.is_another(value) {
                return false;
            }
            let place = self.slot.places.get(&value.place);
            let is_akin = labels::are_akin(&self.shown.labels, &value.piece.labels);
            let is_meant = place.is_some_and(|place| place.is_meant() || (is_akin && place.is_possible()));
            if (is_meant || has_same_label(value)) && self.is_alone_in_its_place(value) {
                return is_meant || self.shown.form == Form::Number;
            }
            let has_own_place = self.slot.places.values().any(Agreement::is_certain);
            let is_miscalculation = || {
                (is_akin || !has_own_place) && place.is_some_and(|it| it.is_miscalculation(self.slot.misses))
            };
            let is_other = value.compare(self.shown) == Match::Different;
            is_other && is_stray(value, self.screen) && (is_meant || is_miscalculation())
        })
    }

    fn wrong(&self, value: &SeenValue) -> Flaw {
        Flaw::new(format!("it shows a wrong value in {}", quoted(self.line))).hint(format!(
            "Yours shows {} where the solution shows {}. The wording is up to you.",
            value.piece.text, self.shown.text
        ))
    }

    fn left_out(&self) -> Option<Flaw> {
        let (shown, seen) = (self.shown, self.seen);
        let hint = match shown.form {
            Form::Board | Form::Grid => "Compare the marks, row by row. The frame is up to you.".into(),
            Form::Bar => format!("The solution's row is {} long.", shown.text),
            _ => format!("Yours should show {} here. The wording is up to you.", shown.text),
        };
        let what = if shown.form.is_board() { "the board".into() } else { quoted(self.line) };
        let tally = self.slot.shown.get(&situation(self.screen)).copied().unwrap_or_default();
        let is_usually_shown = tally.held >= 2 && tally.share() >= 0.5;
        let draws_another = match shown.form {
            Form::Board => seen.has_board() && tally.held > 0,
            // A board that has gone wrong stays wrong for the rest of its game.
            Form::Grid => tally.held >= 5 && tally.share() >= 0.25,
            _ => false,
        };
        let has_other_rows = shown.is_in_rows && self.slot.values(seen, Agreement::is_meant).next().is_some();
        if has_other_rows {
            return Some(Flaw::new(format!("a row is missing, in {what}")).hint(hint));
        }
        if shown.number.is_none() && (is_usually_shown || draws_another) {
            return Some(Flaw::new(format!("it shows something else in {what}")).hint(hint));
        }
        // A program may show a value just before the ask that the solution shows it after, or the other way round.
        let is_early = self.at > 0 && self.is_on(self.at - 1);
        if is_early || (shown.number.is_some() && self.is_on(self.at + 1)) {
            return None;
        }
        let summary = format!("it does not show the value in {what}");
        let mut required = self.screen.values().filter(|shown| shown.is_required());
        let shows_no_result = self.screen.ask.is_none()
            && !shown.form.is_board()
            && !required.any(|shown| seen.shows(shown, &self.usual.fixed))
            && !(0..self.at).any(|at| self.is_on(at));
        Some(if shows_no_result { Flaw::new(summary) } else { Flaw::unread(summary) }.hint(hint))
    }
}
