//! What the columns of the solver's tables mean, for a first-year student.

use super::columns::WIDTH;

const MEANINGS: &[(&str, &str)] = &[
    ("games", "how many secrets are found with exactly that many guesses"),
    ("opener", "the first guess"),
    ("total", "the guesses of all the games added up, with one game for each secret"),
    ("mean", "the guesses that a game takes on average"),
    ("worst", "the guesses that the longest game takes"),
    ("hardest", "the secrets whose games are longest"),
    ("in 1", "how many secrets are found with one guess, and so on along the row"),
    ("status", "a capital is in its place, a small letter is elsewhere in the secret, and a dash is neither"),
    ("words left", "how many words could still be the secret after that guess"),
    (
        "parts",
        "a guess sorts the words into groups, by the status that each would give. This is how many groups; more is better",
    ),
    ("bits", "how much the guess tells you. Each bit halves the words that are left"),
    ("expected", "how many words the guess leaves on average; fewer is better"),
    ("largest", "how many words it leaves if you are unlucky"),
    ("guesses to go", "the guesses that you need on average from here, this one included"),
    ("may win", "whether the guess could itself be the secret"),
    ("words", "how many words could be the secret before that turn"),
    ("left", "how many words the guess that was played really left"),
    ("solver", "what the solver would have played there"),
    ("proved", "a search has shown that no way of playing has a lower total"),
];

/// A paragraph that explains those of `heads` that need it. They are written as for a table.
pub fn of(heads: &[impl AsRef<str>]) -> String {
    let mut entries = Vec::new();
    for head in heads {
        let entry = MEANINGS.iter().find(|(name, _)| *name == head.as_ref().trim_start_matches('>'));
        if let Some(entry) = entry
            && !entries.contains(&entry)
        {
            entries.push(entry);
        }
    }
    let width = entries.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let mut text = String::from("\n");
    for (name, meaning) in entries {
        let (label, indent) = (format!("  {name:width$}  "), " ".repeat(width + 4));
        text += &textwrap::fill(
            meaning,
            textwrap::Options::new(WIDTH).initial_indent(&label).subsequent_indent(&indent),
        );
        text.push('\n');
    }
    text
}
