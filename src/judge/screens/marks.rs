//! Finds a row of marks such as `-lOU-`, or a phrase with hidden letters, however it is laid out.

use crate::judge::reading;
use crate::value::Value;

/// What programs print for a hidden letter, besides a dash.
pub const BLANKS: &str = "_*?#.■□▢▣▪▫▮▯█░▒▓•·●○◻◼⬜⬛🟦🟩";

/// How one program lays out its marks.
#[derive(Default)]
pub struct Layout {
    /// Where each mark stands, for a layout that has words or numbers between them.
    offsets: Option<Vec<usize>>,
    /// How often its decoration looks like a row of only dashes.
    pub usual_dashes: usize,
}

impl Layout {
    /// Compares some outputs, each with its marks: what follows the marks from one to the next is a mark.
    pub fn learn(samples: &[(String, &str)]) -> Layout {
        let length = samples[0].1.len();
        let dashes = samples.iter().map(|(output, _)| spelled(output, &"-".repeat(length))).min();
        let is_plain = samples.iter().all(|(output, marks)| spelled(output, marks) > 0);
        let holds = |at: usize, mark: usize| {
            samples.iter().all(|(output, marks)| output.chars().nth(at) == marks.chars().nth(mark))
        };
        let place = |mark: usize| (0..samples[0].0.len().min(2000)).find(|&at| holds(at, mark));
        let places: Option<Vec<usize>> = if is_plain { None } else { (0..length).map(place).collect() };
        let places = places.filter(|places| places.is_sorted());
        let offsets = places.map(|places| places.iter().map(|place| place - places[0]).collect());
        Layout { offsets, usual_dashes: dashes.unwrap_or_default() }
    }

    /// Whether `text` ends in just these marks, after nothing or a label. Most programs print no more, and this
    /// is quick enough for every case of a sweep.
    pub fn is_plainly(&self, text: &str, marks: &[u8]) -> bool {
        let mut rest = text.trim_ascii_end().as_bytes();
        for (place, mark) in marks.iter().enumerate().rev() {
            let Some(before) = rest.strip_suffix(&[*mark]) else { return false };
            rest = if place > 0 { before.strip_suffix(b" ").unwrap_or(before) } else { before };
        }
        let stands_free = rest.last().is_none_or(u8::is_ascii_whitespace);
        stands_free && (self.usual_dashes == 0 || marks.iter().any(|mark| *mark != b'-'))
    }

    /// How often `text` shows the marks.
    pub fn count(&self, text: &str, marks: &str) -> usize {
        let Some(offsets) = &self.offsets else { return spelled(text, marks) };
        let chars: Vec<char> = text.chars().collect();
        let fits = |start: &usize| {
            offsets.iter().zip(marks.chars()).all(|(offset, mark)| chars.get(start + offset) == Some(&mark))
        };
        spelled(text, marks) + (0..chars.len()).filter(fits).count()
    }
}

fn spelled(text: &str, marks: &str) -> usize {
    reading::spelled(text, marks, |mark, seen| mark == seen || (mark == '-' && reading::is_dash(seen)))
}

/// Whether `text` shows the marks only as Python prints a list.
pub fn is_only_raw(text: &str, marks: &str) -> bool {
    if !text.contains('\'') {
        return false;
    }
    let raw = Value::chars(marks).to_string();
    let raw = raw.trim_matches(['[', ']']);
    text.contains(raw) && spelled(&text.replace(raw, "list"), marks) == 0
}

/// `puzzle` has `-` for each hidden letter. A program may have any one sign for that, and either letter case.
pub fn shows_puzzle(text: &str, puzzle: &str) -> bool {
    let shows = |is_blank: &dyn Fn(char) -> bool| {
        let same = |wanted: char, seen: char| {
            wanted.eq_ignore_ascii_case(&seen) || (wanted == '-' && is_blank(seen))
        };
        reading::spelled(text, puzzle, same) > 0
    };
    shows(&reading::is_dash)
        || BLANKS.chars().any(|blank| text.contains(blank) && shows(&|seen| seen == blank))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_found_in_any_layout() {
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
    fn marks_between_words_are_found_once_their_places_are_learned() {
        let show = |marks: &str| marks.chars().map(|mark| format!("place x is {mark}, ")).collect::<String>();
        let layout = Layout::learn(&["-lOU-", "leAst", "B---K"].map(|marks| (show(marks), marks)));
        assert_eq!((layout.count(&show("SP--y"), "SP--y"), layout.count(&show("SP--y"), "SP---")), (1, 0));
    }

    #[test]
    fn the_quick_test_takes_nothing_that_the_full_one_refuses() {
        let layout = Layout::default();
        let texts = [
            "lO-Us",
            "l O - U s \n",
            "Result: lO-Us",
            "full O - U s",
            "l O - U sea",
            "lO-U",
            "['l', 'O', '-', 'U', 's']",
        ];
        let quick = texts.map(|text| layout.is_plainly(text, b"lO-Us"));
        assert_eq!(quick, [true, true, true, false, false, false, false]);
        assert!(
            texts[..3].iter().all(|text| layout.count(text, "lO-Us") == 1 && !is_only_raw(text, "lO-Us"))
        );
        assert!(!Layout { usual_dashes: 1, offsets: None }.is_plainly("-----", b"-----"));
    }

    #[test]
    fn a_raw_list_counts_only_beside_real_marks() {
        assert!(is_only_raw("['-', 'l', 'O', 'U', '-']", "-lOU-"));
        assert!(!is_only_raw("['-', 'l', 'O', 'U', '-']\n-lOU-", "-lOU-"));
    }

    #[test]
    fn a_puzzle_is_found_in_any_layout() {
        for text in ["Puzzle: n- ---!", "N -   - - - !", "[n][-][ ][-][-][-][!]", "n _   _ _ _ !", "n-\n---!"]
        {
            assert!(shows_puzzle(text, "n- ---!"), "{text}");
        }
        for text in ["-- ---!", "no ---!", "n- --!", "n----!"] {
            assert!(!shows_puzzle(text, "n- ---!"), "{text}");
        }
    }
}
