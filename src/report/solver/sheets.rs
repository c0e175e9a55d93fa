//! The solver's CSV files. Every cell is a number, a name or five-letter words, so none needs quotes.

use crate::solver::{Basis, Games, Outcome, Proof};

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

/// A row for each outcome that has games.
pub fn totals(outcomes: &[Outcome]) -> String {
    let row = |outcome: &Outcome| {
        let (games, mean) = (outcome.games.as_ref()?, outcome.mean()?);
        let margin = if let Basis::Chance(sample) = outcome.basis {
            format!("{:.4}", sample.margin)
        } else {
            "".into()
        };
        let proved = matches!(outcome.basis, Basis::Search { proof: Proof::Proved, .. });
        let (strategy, opener, total) = (outcome.strategy, games.opener()?, mean * games.len() as f64);
        Some(format!("{strategy},{opener},{total:.0},{mean:.4},{margin},{},{proved}\n", games.worst()))
    };
    let head = "strategy,opener,total,mean,margin,worst,proved\n".into();
    std::iter::once(head).chain(outcomes.iter().filter_map(row)).collect()
}
