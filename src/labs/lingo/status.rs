//! Finds a status in a program's output, however it is laid out.

use crate::driver::Value;
use crate::judge::{bench::Bench, reading};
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

    /// Whether `text` ends in just the marks of `status`, after nothing or a label. Most programs print no
    /// more, and this runs for every case.
    pub fn is_plainly(&self, text: &str, status: &[u8; 5]) -> bool {
        let mut rest = text.trim_ascii_end().as_bytes();
        for (place, mark) in status.iter().enumerate().rev() {
            let Some(before) = rest.strip_suffix(&[*mark]) else { return false };
            rest = before.strip_suffix(b" ").filter(|_| place > 0).unwrap_or(before);
        }
        let stands_free = rest.last().is_none_or(u8::is_ascii_whitespace);
        stands_free && (self.usual_dashes == 0 || status != b"-----")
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
    fn the_quick_test_takes_nothing_that_the_full_one_refuses() {
        let reader = Reader::default();
        let texts = [
            "lO-Us",
            "l O - U s \n",
            "Result: lO-Us",
            "full O - U s",
            "l O - U sea",
            "lO-U",
            "['l', 'O', '-', 'U', 's']",
        ];
        let quick = texts.map(|text| reader.is_plainly(text, b"lO-Us"));
        assert_eq!(quick, [true, true, true, false, false, false, false]);
        assert!(
            texts[..3].iter().all(|text| reader.count(text, "lO-Us") == 1 && !is_only_raw(text, "lO-Us"))
        );
        assert!(!Reader { usual_dashes: 1, offsets: None }.is_plainly("-----", b"-----"));
    }

    #[test]
    fn a_raw_list_counts_only_beside_a_real_status() {
        assert!(is_only_raw("['-', 'l', 'O', 'U', '-']", "-lOU-"));
        assert!(!is_only_raw("['-', 'l', 'O', 'U', '-']\n-lOU-", "-lOU-"));
    }
}
