//! What a program prints before an ask, or at its end, whatever has happened, such as a menu.

use super::Comparison;
use crate::expect::Screen;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub struct Usual {
    shapes: FxHashMap<Option<String>, FxHashSet<u64>>,
    /// Those of its lines that never change.
    pub fixed: FxHashSet<String>,
    /// Every line that it has on some screen between the opening and the end.
    pub midway: FxHashSet<u64>,
    /// The asks that come after progress too. Before any other, what is usual may be a complaint.
    pub regular_asks: FxHashSet<Option<String>>,
}

impl Usual {
    pub fn learn(comparisons: &[Comparison]) -> Usual {
        let ends = comparisons.iter().flat_map(Comparison::pairs).filter(|it| it.1.ask.is_none());
        let ends = ends.filter(|it| !it.1.is_complaint());
        let has_several_ends = ends.map(|it| it.1.news()).collect::<FxHashSet<_>>().len() > 1;
        let mut usual = Usual::default();
        let mut screens: FxHashMap<&Option<String>, usize> = FxHashMap::default();
        let mut counts: FxHashMap<(&Option<String>, u64), usize> = FxHashMap::default();
        // For each shape, its text if it has only one.
        let mut texts: FxHashMap<u64, Option<&String>> = FxHashMap::default();
        for (at, screen, seen) in comparisons.iter().flat_map(Comparison::pairs) {
            for line in &seen.lines {
                texts.entry(line.shape).or_insert(Some(&line.text)).take_if(|text| **text != line.text);
            }
            let ask = &screen.ask;
            if at > 0 && ask.is_some() {
                usual.midway.extend(seen.shapes());
            }
            if !screen.is_complaint() && (ask.is_some() || has_several_ends) {
                *screens.entry(ask).or_default() += 1;
                if !screen.is_idle {
                    usual.regular_asks.insert(ask.clone());
                }
                for shape in seen.shapes().collect::<FxHashSet<_>>() {
                    *counts.entry((ask, shape)).or_default() += 1;
                }
            }
        }
        for ((ask, shape), count) in counts {
            // One ending may be much commoner than the others.
            let least = if ask.is_some() { screens[ask] * 4 } else { screens[ask] * 5 };
            if count * 5 >= least {
                usual.shapes.entry(ask.clone()).or_default().insert(shape);
                if ask.is_some() && count > 5 {
                    usual.fixed.extend(texts[&shape].cloned());
                }
            }
        }
        usual
    }

    pub fn has(&self, screen: &Screen, shape: u64) -> bool {
        self.shapes.get(&screen.ask).is_some_and(|shapes| shapes.contains(&shape))
    }
}
