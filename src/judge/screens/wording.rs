//! What a program says where the solution says each of its messages, for a person to skim.

use super::usual::Usual;
use super::{Comparison, meanings};
use crate::expect::{Line, Screen};
use crate::verdict::Wording;
use indexmap::IndexMap;

const MOST_OCCASIONS: usize = 12;
const LONGEST: usize = 160;

/// The last thing that the solution says has happened on a screen, and its name.
fn occasion(screen: &Screen) -> Option<(String, Option<&Line>)> {
    if screen.is_complaint() {
        return Some(("a bad line".into(), None));
    }
    let news = || screen.lines.iter().filter(|line| line.is_news());
    let line = news().rfind(|line| meanings::only_meaning(line).is_some()).or(news().next_back())?;
    let name = match meanings::only_meaning(line) {
        Some(meaning) if screen.rules.is_none() => meaning.name.into(),
        _ => line.wording.clone(),
    };
    Some((name, Some(line)))
}

pub fn commonest(comparisons: &[Comparison], usual: &Usual) -> Vec<Wording> {
    let mut counts: IndexMap<String, IndexMap<(String, bool), usize>> = IndexMap::new();
    for pair in comparisons.iter().flat_map(Comparison::pairs) {
        let (at, screen, seen) = pair;
        if at == 0 && screen.ask.is_some() {
            continue;
        }
        let Some((name, line)) = occasion(screen) else { continue };
        let mut said: Vec<_> =
            seen.lines.iter().filter(|it| !it.message.is_empty() && !usual.has(screen, it.shape)).collect();
        said.drain(..said.len().saturating_sub(3));
        let meaning = line.and_then(meanings::only_meaning);
        let is_read = said.iter().any(|theirs| {
            line.is_some_and(|ours| ours.message == theirs.message)
                || meaning.is_some_and(|meaning| meanings::of(&theirs.message).contains(&meaning))
        });
        let text = said.iter().map(|line| line.wording.as_str()).collect::<Vec<_>>().join(" / ");
        *counts
            .entry(name)
            .or_default()
            .entry((text.chars().take(LONGEST).collect(), is_read))
            .or_default() += 1;
    }
    counts.sort_keys();
    let commonest = counts.into_iter().take(MOST_OCCASIONS).filter_map(|(occasion, texts)| {
        let ((text, is_read), _) = texts.into_iter().max_by_key(|(_, count)| *count)?;
        Some(Wording { occasion, text, is_read })
    });
    commonest.collect()
}
