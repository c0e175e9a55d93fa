//! The solver's CSV files. Every cell is a number, a name or words, so none needs quotes.

use crate::solver::{Basis, Games, Ledger, Outcome, Proof};

const TOTALS: &str = "strategy,opener,total,mean,margin,worst,proved";

pub fn games(games: &Games) -> String {
    let rows =
        games.iter().map(|game| format!("{},{},{}\n", game.secret(), game.guesses().len(), game.path()));
    std::iter::once("secret,guesses,path\n".into()).chain(rows).collect()
}

pub fn distribution(outcomes: &[Outcome]) -> String {
    let mut csv = String::from("strategy,guesses,games\n");
    for outcome in outcomes {
        for (index, games) in outcome.games.iter().flat_map(Games::histogram).enumerate() {
            csv += &format!("{},{},{games}\n", outcome.strategy, index + 1);
        }
    }
    csv
}

/// A row for each outcome that has games. When the first letter is shown, a last column holds it, if the games
/// share one.
pub fn totals(outcomes: &[Outcome]) -> String {
    let row = |outcome: &Outcome| {
        let (games, mean) = (outcome.games.as_ref()?, outcome.mean()?);
        let margin = if let Basis::Chance(sample) = outcome.basis {
            format!("{:.4}", sample.margin)
        } else {
            "".into()
        };
        let proved = matches!(outcome.basis, Basis::Search { proof: Proof::Proved, .. });
        let (strategy, total) = (outcome.strategy, mean * games.len() as f64);
        let opener = games.opener().map(String::from).unwrap_or_default();
        let mut row = format!("{strategy},{opener},{total:.0},{mean:.4},{margin},{},{proved}", games.worst());
        if outcome.terms.first_letter {
            let (first, last) =
                (games.first()?.secret().first_letter(), games.last()?.secret().first_letter());
            row.push(',');
            row.extend((first == last).then_some(first));
        }
        Some(row + "\n")
    };
    let has_letter = outcomes.iter().any(|outcome| outcome.terms.first_letter);
    let head = format!("{TOTALS}{}\n", if has_letter { ",first_letter" } else { "" });
    std::iter::once(head).chain(outcomes.iter().filter_map(row)).collect()
}

/// A row for each opener that is settled, the best first. One that cannot keep the limit has no total. There is
/// no worst case, since ways of playing with one total differ in that.
pub fn every_total(ledger: &Ledger) -> String {
    let mut csv = format!("{TOTALS}\n");
    for (opener, total) in ledger.totals() {
        let figures = match total {
            Some(total) => format!("{total},{:.4}", f64::from(total) / ledger.terms.secrets as f64),
            None => ",".into(),
        };
        csv += &format!("optimal,{opener},{figures},,,true\n");
    }
    csv
}
