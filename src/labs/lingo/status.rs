//! Finds a status in a program's output, however it is laid out.

use crate::driver::Value;
use crate::grade::{bench::Bench, reading};
use anyhow::Result;

/// Guess, secret and status. No two places have the same marks throughout, nor the same as a letter of the guess.
const SAMPLES: [[&str; 3]; 4] = [
    ["cloud", "ghoul", "-lOU-"],
    ["least", "stale", "leAst"],
    ["brick", "blank", "B---K"],
    ["spray", "spend", "SP---"],
];

#[derive(Default)]
pub struct Reader {
    /// Where the five marks stand, for a layout that has words or numbers between them.
    offsets: Option<[usize; 5]>,
    /// How often the program's decoration looks like a status of five dashes.
    pub usual_dashes: usize,
}

impl Reader {
    /// Compares what `printStatus` prints for a few pairs: what follows the status is a mark.
    pub fn learn(bench: &mut Bench) -> Result<Reader> {
        let mut outputs: Vec<(Vec<char>, Vec<char>)> = vec![];
        let mut usual_dashes = usize::MAX;
        let mut is_plain = true;
        for [guess, secret, status] in SAMPLES {
            let call = bench.call("printStatus", &[Value::from(guess), Value::from(secret)], &[])?;
            if call.returned().is_err() {
                return Ok(Reader::default());
            }
            let output = call.output();
            is_plain &= spelled(&output, status) > 0;
            usual_dashes = usual_dashes.min(spelled(&output, "-----"));
            outputs.push((output.chars().collect(), status.chars().collect()));
        }
        let place = |mark: usize| {
            (0..outputs[0].0.len())
                .find(|&at| outputs.iter().all(|(output, status)| output.get(at) == Some(&status[mark])))
        };
        let places: Option<Vec<usize>> = (0..5).map(place).collect();
        let places = places.filter(|places| !is_plain && places.is_sorted());
        Ok(Reader {
            offsets: places.map(|places| std::array::from_fn(|mark| places[mark] - places[0])),
            usual_dashes,
        })
    }

    /// Whether `text` shows `status` more often than its decoration does.
    pub fn shows(&self, text: &str, status: &str, decoration: usize) -> bool {
        // Most programs print just the marks, and this runs for every case.
        let is_bare =
            decoration == 0 && text.bytes().filter(|byte| !byte.is_ascii_whitespace()).eq(status.bytes());
        is_bare || self.count(text, status) > decoration
    }

    /// How often `text` shows `status`, which is in the handout's notation.
    pub fn count(&self, text: &str, status: &str) -> usize {
        let Some(offsets) = self.offsets else { return spelled(text, status) };
        let chars: Vec<char> = text.chars().collect();
        let fits = |start: &usize| {
            offsets.iter().zip(status.chars()).all(|(offset, mark)| chars.get(start + offset) == Some(&mark))
        };
        spelled(text, status) + (0..chars.len()).filter(fits).count()
    }
}

fn spelled(text: &str, status: &str) -> usize {
    reading::spelled(text, status, |mark, seen| mark == seen || (mark == '-' && reading::is_dash(seen)))
}

/// Whether `text` shows `status` only as Python prints a list.
pub fn is_only_raw(text: &str, status: &str) -> bool {
    if !text.contains('\'') {
        return false;
    }
    let raw = Value::chars(status).to_string();
    let raw = raw.trim_matches(['[', ']']);
    text.contains(raw) && spelled(&text.replace(raw, "list"), status) == 0
}

/// A status as the handout's sample game shows it.
pub fn spaced(status: &str) -> String {
    status.chars().map(String::from).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_status_is_found_in_any_layout() {
        for text in [
            "-lOU-",
            "- l O U -",
            "cloud --> [-] (l) [O] [U] [-]",
            "| - | l | O | U | - |",
            "-\nl\nO\nU\n-",
            "-,l,O,U,-",
        ] {
            assert!(spelled(text, "-lOU-") == 1 && !is_only_raw(text, "-lOU-"), "{text}");
        }
        for text in ["-lou-", "_ l O U _", "- l O U", "- l - O U -"] {
            assert_eq!(spelled(text, "-lOU-"), 0, "{text}");
        }
    }

    #[test]
    fn a_raw_list_counts_only_beside_a_real_status() {
        assert!(is_only_raw("['-', 'l', 'O', 'U', '-']", "-lOU-"));
        assert!(!is_only_raw("['-', 'l', 'O', 'U', '-']\n-lOU-", "-lOU-"));
    }
}
