//! A strategy's results as text: one game, all of them, or several strategies or openers side by side.

use super::{columns, legend};
use crate::{
    games::any_length::{Status, Word},
    solver::{Basis, Game, Games, Ledger, Measures, Outcome, Proof, Terms},
    text::count,
};

const BAR: usize = 50;
const HARDEST: usize = 20;
/// Stands for the opener when each first letter has its own.
pub(super) const BY_LETTER: &str = "by letter";

/// Such as `2315 secrets, 12972 legal guesses, hard mode, at most 6 guesses a game`.
pub fn terms(terms: Terms) -> String {
    let mode = if terms.hard { "hard" } else { "normal" };
    let shown = if terms.first_letter { "the first letter shown, " } else { "" };
    let limit = terms
        .limit
        .map_or("no guess limit".into(), |n| format!("at most {} a game", count(n.into(), "guess")));
    format!(
        "{}, {}, {mode} mode, {shown}{limit}",
        count(terms.secrets, "secret"),
        count(terms.guesses, "legal guess")
    )
}

/// Whether the total is proved, in words.
pub fn standing(outcome: &Outcome) -> String {
    let Basis::Search { proof, any_opener } = outcome.basis else { return "not proved optimal".into() };
    let scope = if any_opener { "over all openers" } else { "for this opener" };
    match (proof, outcome.terms.limit) {
        (Proof::Proved, _) => format!("proved optimal {scope}"),
        (Proof::Unfinished { lower }, _) => {
            format!("not proved: the least total {scope} is at least {lower}")
        }
        (Proof::Impossible, limit) => {
            let limit = count(limit.unwrap_or(0).into(), "guess");
            format!("proved impossible {scope}: no strategy wins every game within {limit}")
        }
    }
}

pub fn all_games(outcome: &Outcome) -> String {
    let (strategy, terms, standing) = (outcome.strategy, terms(outcome.terms), standing(outcome));
    let Some(games) = &outcome.games else {
        return format!("{strategy} strategy\n{terms}\n\nno total, {standing}\n");
    };
    let opener = games.opener().map_or("a word for each first letter".into(), String::from);
    let mut text = format!("{strategy} strategy, opening with {opener}\n{terms}\n\n{}\n", histogram(games));
    text += &format!("total    {}, {standing}\nmean     {:.4}\n", games.total(), games.mean());
    let worst = games.worst();
    text += &format!("worst    {worst}\n");
    let hardest = games.iter().filter(|game| game.guesses().len() == worst);
    text += &columns::words("hardest  ", &hardest.map(Game::secret).collect::<Vec<_>>(), HARDEST);
    if games.opener().is_none() {
        let starts = games.chunk_by(|a, b| a.secret().first_letter() == b.secret().first_letter());
        let openers: Vec<_> = starts
            .map(|games| format!("{}:{}", games[0].secret().first_letter(), games[0].guesses()[0]))
            .collect();
        text += &columns::words("openers  ", &openers, openers.len());
    }
    if let lost @ 1.. = games.lost(outcome.terms.limit) {
        text += &format!(
            "lost     {} over the limit; only --strategy optimal plans for it\n",
            count(lost, "game")
        );
    }
    if let Basis::Chance(sample) = outcome.basis {
        let (repeats, mean, margin) = (sample.repeats, sample.mean, sample.margin);
        text += &format!("\nThat is the first of {repeats} repeats. ");
        text += &format!("Their mean is {mean:.4} ± {margin:.4} (95% confidence).\n");
    }
    text + &legend::of(&["games", "total", "mean", "worst", "hardest", "proved"])
}

fn histogram(games: &Games) -> String {
    let counts = games.histogram();
    let most = counts.iter().copied().max().unwrap_or(1);
    let row = |(index, &games): (usize, &usize)| {
        vec![(index + 1).to_string(), games.to_string(), "#".repeat((games * BAR).div_ceil(most))]
    };
    columns::table(&[">guesses", ">games", ""], &counts.iter().enumerate().map(row).collect::<Vec<_>>())
}

pub fn one_game(game: &Game, secrets: &[Word], limit: Option<u8>) -> String {
    let mut left = secrets.to_vec();
    let row = |(index, (guess, status)): (usize, (Word, Status))| {
        left.retain(|&word| Status::of(guess, word) == status);
        vec![(index + 1).to_string(), guess.into(), status.written(guess), left.len().to_string()]
    };
    let rows: Vec<_> = game.turns().enumerate().map(row).collect();
    let over =
        limit.filter(|&limit| rows.len() > limit.into()).map(|limit| format!(", over the limit of {limit}"));
    let heads = [">turn", "guess", "status", ">words left"];
    let table = columns::table(&heads, &rows) + &legend::of(&heads);
    format!(
        "{table}\n{} found in {}{}\n",
        game.secret(),
        count(rows.len(), "guess"),
        over.unwrap_or_default()
    )
}

/// The opener, total, mean and worst case. Random play has its mean total over the repeats.
fn figures(outcome: &Outcome) -> Vec<String> {
    let (Some(games), Some(mean)) = (&outcome.games, outcome.mean()) else { return vec!["-".into(); 4] };
    let opener = games.opener().map_or(BY_LETTER.into(), String::from);
    vec![opener, format!("{:.0}", mean * games.len() as f64), format!("{mean:.4}"), games.worst().to_string()]
}

fn remark(outcome: &Outcome) -> String {
    let lost = outcome.games.as_ref().map_or(0, |games| games.lost(outcome.terms.limit));
    let remark = match outcome.basis {
        Basis::Rule => "not proved".into(),
        Basis::Chance(sample) => format!("mean ± {:.4}", sample.margin),
        Basis::Search { proof: Proof::Proved, .. } => "proved".into(),
        Basis::Search { proof: Proof::Impossible, .. } => "proved impossible".into(),
        Basis::Search { proof: Proof::Unfinished { .. }, .. } => "not proved".into(),
    };
    if lost > 0 { format!("{remark}, {lost} lost") } else { remark }
}

/// What a table's remarks leave unsaid.
fn footnote(outcome: &Outcome) -> Option<String> {
    match outcome.basis {
        Basis::Rule => None,
        Basis::Chance(sample) => Some(format!(
            "\nrandom: the total and the mean are over {} repeats, with 95% confidence; the rest is the first.\n",
            sample.repeats
        )),
        Basis::Search { .. } => Some(format!("\noptimal: {}.\n", standing(outcome))),
    }
}

pub fn strategies(outcomes: &[Outcome], rules: Terms) -> String {
    let worst =
        outcomes.iter().filter_map(|outcome| outcome.games.as_ref()).map(Games::worst).max().unwrap_or(0);
    let mut heads = ["strategy", "opener", ">total", ">mean", ">worst"].map(String::from).to_vec();
    heads.extend((1..=worst).map(|guesses| format!(">in {guesses}")).chain([String::new()]));
    let row = |outcome: &Outcome| {
        let mut counts = outcome.games.as_ref().map(Games::histogram).unwrap_or_default();
        counts.resize(worst, 0);
        let counts = counts.iter().map(usize::to_string).collect();
        [vec![outcome.strategy.to_string()], figures(outcome), counts, vec![remark(outcome)]].concat()
    };
    let table = columns::table(&heads, &outcomes.iter().map(row).collect::<Vec<_>>());
    let table = table + &legend::of(&[heads, vec!["proved".into()]].concat());
    format!("{}\n\n{table}{}", terms(rules), outcomes.iter().filter_map(footnote).collect::<String>())
}

/// `tried` says which openers the ranking is drawn from.
pub fn openers(outcomes: &[Outcome], secrets: &[Word], tried: &str) -> String {
    let Some(first) = outcomes.first() else { return String::new() };
    let row = |(index, outcome): (usize, &Outcome)| {
        let measures = measures(&Measures::of(outcome.games.as_ref()?.opener()?, secrets));
        Some([vec![(index + 1).to_string()], figures(outcome), measures, vec![remark(outcome)]].concat())
    };
    let rows: Vec<_> = outcomes.iter().enumerate().filter_map(row).collect();
    let heads = [&[">rank", "opener", ">total", ">mean", ">worst"][..], &MEASURES, &[""]].concat();
    let letter = if first.terms.first_letter {
        format!(", for secrets that start with {}", secrets[0].first_letter())
    } else {
        String::new()
    };
    let heading = format!("{} strategy, {tried}{letter}\n{}\n", first.strategy, terms(first.terms));
    if rows.is_empty() {
        return format!("{heading}\nno total, {}\n", standing(first));
    }
    let is_proved = matches!(first.basis, Basis::Search { proof: Proof::Proved, .. });
    let footnote = if is_proved { String::new() } else { footnote(first).unwrap_or_default() };
    let legend = legend::of(&[&heads[..], &["proved"]].concat());
    format!("{heading}\n{}{legend}{footnote}", columns::table(&heads, &rows))
}

/// The `top` best of the openers whose totals are proved.
pub fn every_total(ledger: &Ledger, top: usize) -> String {
    let (done, all) = ledger.done();
    let row = |(index, (opener, total)): (usize, (&str, Option<u32>))| {
        let mean = total.map(|total| format!("{:.4}", f64::from(total) / ledger.terms.secrets as f64));
        let total = total.map_or("impossible".into(), |total| total.to_string());
        vec![(index + 1).to_string(), opener.into(), total, mean.unwrap_or_default()]
    };
    let rows: Vec<_> = ledger.totals().into_iter().take(top).enumerate().map(row).collect();
    let heads = [">rank", "opener", ">total", ">mean"];
    format!(
        "optimal strategy, with the totals of {done} of {} proved\n{}\n\n{}{}",
        count(all, "opener"),
        terms(ledger.terms),
        columns::table(&heads, &rows),
        legend::of(&heads)
    )
}

pub(super) const MEASURES: [&str; 4] = [">parts", ">bits", ">expected", ">largest"];

pub(super) fn measures(of: &Measures) -> Vec<String> {
    vec![
        of.parts.to_string(),
        format!("{:.2}", of.bits),
        format!("{:.1}", of.expected_size),
        of.largest.to_string(),
    ]
}
