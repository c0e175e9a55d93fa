//! The distribution of game lengths as an SVG bar chart, with one panel for each strategy on one scale.

use super::summary;
use crate::solver::{Basis, Games, Outcome};

const WIDTH: usize = 640;
const MARGIN: usize = 24;
/// Room for the title and the terms.
const TOP: usize = 60;
const PANEL: usize = 190;
const TALLEST_BAR: f64 = 110.0;

/// All the text is the solver's own words and numbers, so none needs escaping.
pub fn svg(outcomes: &[Outcome]) -> String {
    let panels: Vec<_> =
        outcomes.iter().filter_map(|outcome| Some((outcome, outcome.games.as_ref()?))).collect();
    let worst = panels.iter().map(|(_, games)| games.worst()).max().unwrap_or(1);
    let most = panels.iter().flat_map(|(_, games)| games.histogram()).max().unwrap_or(1);
    let terms = outcomes.first().map(|outcome| summary::terms(outcome.terms)).unwrap_or_default();
    let (width, height) = (WIDTH.max(2 * MARGIN + 40 * worst), TOP + PANEL * panels.len() + MARGIN);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="13" fill="#222">
<title>Games by the number of guesses</title>
<rect width="100%" height="100%" fill="#fff"/>
<text x="{MARGIN}" y="28" font-size="17" font-weight="bold">Games by the number of guesses</text>
<text x="{MARGIN}" y="48" fill="#555">{terms}</text>
"##
    );
    let scale = Scale { slot: (width - 2 * MARGIN) / worst, worst, most };
    for (index, (outcome, games)) in panels.into_iter().enumerate() {
        svg += &format!("<g transform=\"translate({MARGIN} {})\">\n", TOP + PANEL * index);
        svg += &panel(outcome, games, &scale);
        svg += "</g>\n";
    }
    svg + &format!(
        "<text x=\"{}\" y=\"{}\" text-anchor=\"middle\">guesses</text>\n</svg>\n",
        width / 2,
        height - 12
    )
}

struct Scale {
    /// The width for one bar and its gap.
    slot: usize,
    worst: usize,
    most: usize,
}

fn panel(outcome: &Outcome, games: &Games, &Scale { slot, worst, most }: &Scale) -> String {
    const AXIS: f64 = 165.0;
    let (strategy, total, mean) = (outcome.strategy, games.total(), games.mean());
    let opener = games.opener().map_or(summary::BY_LETTER.into(), String::from);
    let standing = match outcome.basis {
        Basis::Chance(sample) => format!("the first of {} repeats", sample.repeats),
        _ => summary::standing(outcome),
    };
    let mut svg = format!(
        r##"<text y="22"><tspan font-weight="bold">{strategy}</tspan>, {opener}: total {total}, mean {mean:.4}, {standing}</text>
<path d="M0 {AXIS}H{}" stroke="#888"/>
"##,
        slot * worst
    );
    let counts = games.histogram();
    for index in 0..worst {
        let count = counts.get(index).copied().unwrap_or(0);
        let height = (TALLEST_BAR * count as f64 / most as f64).max(count.min(1) as f64);
        let (left, middle, top) = (index * slot + slot / 6, index * slot + slot / 2, AXIS - height);
        svg += &format!(
            r##"<rect x="{left}" y="{top:.1}" width="{}" height="{height:.1}" fill="#2f6fb0"/>
<text x="{middle}" y="{:.1}" text-anchor="middle" fill="#555">{count}</text>
<text x="{middle}" y="{}" text-anchor="middle">{}</text>
"##,
            slot * 2 / 3,
            top - 5.0,
            AXIS + 17.0,
            index + 1
        );
    }
    svg
}
