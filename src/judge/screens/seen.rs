//! Reads a program's screen: the shape of each line, and every value that it can be taken to show.

use super::pieces::{self, Match, Number, Piece};
use crate::driver::Program;
use crate::expect::{Form, Play, Shown};
use crate::judge::reading;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::{BuildHasher, Hash};

/// What programs print for a hidden letter.
const BLANKS: &str = "_-*?.\u{2022}\u{b7}\u{25a1}\u{25a0}\u{2b1c}";
/// The slot of a number that is read in some other way than as plain digits.
const OTHER_READING: usize = usize::MAX;
/// A line with more numbers is a list, whose length may vary.
const MOST_COLUMNS: usize = 4;
/// A screen's later lines are not read.
const MOST_LINES: usize = 2000;

/// Where a program shows a value: the shape of the line, and the slot in it.
pub type Place = (u64, usize);

pub fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

pub struct SeenValue {
    pub place: Place,
    pub piece: Piece,
    pub number: Option<Number>,
}

impl SeenValue {
    pub fn can_stand_for(&self, shown: &Shown) -> bool {
        self.piece.form == shown.form || (shown.form, self.piece.form) == (Form::Bar, Form::Number)
    }

    pub fn is_plain(&self) -> bool {
        self.place.1 != OTHER_READING
    }

    pub fn compare(&self, shown: &Shown) -> Match {
        match (shown.number, self.number) {
            _ if !self.can_stand_for(shown) => Match::Different,
            (Some((value, decimals)), Some(seen)) => Number { value, decimals }.compare(seen),
            _ if self.piece.text.to_lowercase() == shown.text.to_lowercase() => Match::Same,
            _ => Match::Different,
        }
    }

    pub fn is(&self, shown: &Shown) -> bool {
        self.compare(shown) == Match::Same
    }
}

pub struct SeenLine {
    pub text: String,
    /// Its words without its values. It is empty for a frame or a row of a board.
    pub message: String,
    /// Its text with `#` for each value.
    pub wording: String,
    pub shape: u64,
}

pub struct Seen {
    pub lines: Vec<SeenLine>,
    pub values: Vec<SeenValue>,
    boards: Vec<String>,
}

/// Knows which of one program's words are its own wording.
pub struct Reader {
    own_words: FxHashSet<String>,
    /// The words that the lab has as values.
    values: FxHashSet<String>,
    marks: String,
    /// The lab shows fractions, so `2,50` is one number.
    has_fractions: bool,
}

impl Reader {
    /// Without a program, only the lab's values tell a value from wording.
    pub fn new<'a>(program: Option<&Program>, plays: impl IntoIterator<Item = &'a Play>) -> Reader {
        let mut reader = Reader {
            own_words: Default::default(),
            values: Default::default(),
            marks: "".into(),
            has_fractions: false,
        };
        for (name, bytes) in program.iter().flat_map(|program| &program.files) {
            if name.ends_with(".py") {
                let source = String::from_utf8_lossy(bytes).replace("\\n", " ").replace("\\t", " ");
                reader.own_words.extend(pieces::words(&source.replace('_', " ")));
            }
        }
        for shown in plays.into_iter().flat_map(|play| &play.screens).flat_map(|screen| screen.values()) {
            reader.has_fractions |= shown.number.is_some_and(|(_, decimals)| decimals > 0);
            match shown.form {
                Form::Word => reader.values.extend(pieces::words(&shown.text)),
                Form::Board => {
                    let new: Vec<_> = shown.text.chars().filter(|&c| c != '/').collect();
                    new.into_iter()
                        .for_each(|c| reader.marks.extend((!reader.marks.contains(c)).then_some(c)));
                }
                _ => {}
            }
        }
        reader
    }

    pub fn read(&self, text: &str) -> Seen {
        let mut seen = Seen { lines: vec![], values: vec![], boards: vec![] };
        let mut rows = vec![];
        for line in text.lines().filter(|line| !line.trim().is_empty()).take(MOST_LINES) {
            let has_blanks = line.contains('_');
            let plain = if self.has_fractions { with_decimal_points(line) } else { line.into() };
            let cut = pieces::cut(&plain, |word| {
                let is_foreign = !self.own_words.is_empty() && !self.own_words.contains(word);
                is_foreign || self.values.contains(word) || (has_blanks && word.chars().count() == 1)
            });
            let shape = hash(&cut.message);
            // Two tables may have the same words and other columns.
            let columns =
                cut.pieces.iter().filter(|piece| piece.form == Form::Number).count().min(MOST_COLUMNS);
            for piece in cut.pieces {
                let number = if piece.form == Form::Word { None } else { Number::parse(&piece.text) };
                seen.values.push(SeenValue {
                    place: (shape, piece.slot * (MOST_COLUMNS + 1) + columns),
                    piece,
                    number,
                });
            }
            for number in other_readings(line) {
                let text = number.value.to_string();
                let piece =
                    Piece { text, form: Form::Number, slot: OTHER_READING, labels: Default::default() };
                seen.values.push(SeenValue { place: (shape, OTHER_READING), piece, number: Some(number) });
            }
            let row = if self.marks.is_empty() { None } else { pieces::marks_of_row(line, &self.marks) };
            let message = if row.is_some() { String::new() } else { cut.message };
            match row {
                Some(row) => rows.push(row),
                None => seen.boards.push(pieces::board(&std::mem::take(&mut rows))),
            }
            seen.lines.push(SeenLine { text: line.into(), message, wording: cut.wording, shape });
        }
        seen.boards.push(pieces::board(&rows));
        seen.boards.retain(|board| !board.is_empty());
        seen
    }
}

/// The line with `1250.50` in place of `1 250,50` or `1.250,50`.
fn with_decimal_points(line: &str) -> String {
    let (mut plain, mut copied) = (String::new(), 0);
    let numerals = reading::numerals(line);
    for (index, span) in numerals.iter().enumerate() {
        let Some((whole, fraction)) = line[span.clone()].split_once(',') else { continue };
        if fraction.len() > 2 || fraction.contains([',', '.']) {
            continue;
        }
        let (mut start, mut digits) = (span.start, whole.replace('.', ""));
        for group in numerals[..index].iter().rev() {
            let is_joined = reading::THOUSANDS_GAPS.contains(&&line[group.end..start]);
            if !is_joined || digits.len() % 3 != 0 || group.len() > 3 || group.start < copied {
                break;
            }
            start = group.start;
            digits.insert_str(0, &line[group.clone()]);
        }
        plain.extend([&line[copied..start], &digits, ".", fraction]);
        copied = span.end;
    }
    plain + &line[copied..]
}

/// Whether `line` has a row of this many of one letter, packed or spaced.
fn has_bar_of_letters(line: &str, length: &str) -> bool {
    let words: Vec<String> = pieces::words(line).collect();
    words.chunk_by(|a, b| a == b).any(|run| {
        let letters: Vec<char> = run.concat().chars().collect();
        letters.iter().all(|letter| *letter == letters[0]) && letters.len().to_string() == length
    })
}

/// Numbers in words, with a decimal comma, with other separators, or as a percentage.
fn other_readings(line: &str) -> Vec<Number> {
    let mut found = vec![];
    for (value, span) in reading::numbers_at(line) {
        if !line[span].bytes().all(|byte| byte.is_ascii_digit()) {
            found.push(Number::whole(value));
        }
    }
    // These also give the digits on both sides of a decimal point, which are no numbers of their own.
    let numerals = reading::numerals(line);
    let is_part = |number: &Number| {
        let parts = numerals.iter().flat_map(|span| line[span.clone()].split_once('.'));
        parts.flat_map(|(whole, part)| [whole, part]).any(|part| part.parse() == Ok(number.value))
    };
    found.retain(|number| !is_part(number));
    for span in &numerals {
        let numeral = &line[span.clone()];
        if numeral.matches(',').count() == 1 {
            found.extend(Number::parse(&numeral.replace('.', "").replace(',', ".")));
        }
        if let (Some(number), true) = (Number::parse(numeral), line[span.end..].trim_start().starts_with('%'))
        {
            found.push(Number { value: number.value / 100.0, decimals: number.decimals + 2 });
        }
    }
    found
}

impl Seen {
    pub fn text(&self) -> String {
        self.lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n")
    }

    /// The shapes of the lines that say something, in order.
    pub fn shapes(&self) -> impl Iterator<Item = u64> {
        self.lines.iter().filter(|line| !line.message.is_empty()).map(|line| line.shape)
    }

    pub fn has_board(&self) -> bool {
        !self.boards.is_empty()
    }

    pub fn at(&self, place: Place) -> impl Iterator<Item = &SeenValue> {
        self.values.iter().filter(move |value| value.place == place)
    }

    /// Whether it shows a value anywhere but on the lines that are `fixed`, as a menu's are.
    pub fn shows(&self, shown: &Shown, fixed: &FxHashSet<String>) -> bool {
        let mut lines = self.lines.iter().map(|line| &line.text).filter(|line| !fixed.contains(*line));
        let is_piece = || self.values.iter().any(|value| value.is(shown));
        let is_spelled = |line: &String, text: &str| text.len() > 2 && reading::mentions(line, text) > 0;
        match shown.form {
            Form::Board => self.boards.iter().any(|board| board.ends_with(&shown.text)),
            Form::Pattern => lines.any(|line| shows_pattern(line, &shown.text)),
            Form::Bar => is_piece() || lines.any(|line| has_bar_of_letters(line, &shown.text)),
            Form::Number => is_piece() || lines.any(|line| spells_digits(line, &shown.row)),
            Form::Word => lines.any(|line| {
                let is_word = pieces::words(line).any(|word| word == shown.text.to_lowercase());
                is_word || is_spelled(line, &shown.text) || is_spelled(line, &shown.row)
            }),
        }
    }
}

/// Whether the digits of `line` hold a code such as `1234`, packed or spread out.
pub fn spells_digits(line: &str, code: &str) -> bool {
    let numerals: Vec<&str> = line.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).collect();
    let is_spread = |digits: &[&str]| digits.concat() == code;
    code.len() > 2 && (numerals.contains(&code) || numerals.windows(code.len()).any(is_spread))
}

/// Whether `line` shows a pattern such as `_pp__`, with any one sign for a blank and any layout.
fn shows_pattern(line: &str, pattern: &str) -> bool {
    let has_both_cases = pattern.contains(char::is_uppercase) && pattern.contains(char::is_lowercase);
    let fold = |text: &str| if has_both_cases { text.to_string() } else { text.to_lowercase() };
    let (line, pattern) = (fold(line), fold(pattern));
    BLANKS.chars().filter(|&blank| line.contains(blank)).any(|blank| {
        let kept = line.chars().filter(|&c| c.is_alphanumeric() || c == blank);
        let cells: String = kept.map(|c| if c == blank { '_' } else { c }).collect();
        let is_whole =
            |at: usize| !cells[..at].ends_with('_') && !cells[at + pattern.len()..].starts_with('_');
        cells.match_indices(&pattern).any(|(at, _)| is_whole(at))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_is_read_with_any_blank_but_not_with_one_too_many() {
        for line in ["_pp__", "Word: - P P - -", "[*][p][p][*][*] (5 lives)"] {
            assert!(shows_pattern(line, "_pp__"), "{line}");
        }
        for line in ["_pp___", "_p_p_", "apple"] {
            assert!(!shows_pattern(line, "_pp__"), "{line}");
        }
    }

    #[test]
    fn a_number_has_other_readings() {
        let values = |line| other_readings(line).iter().map(|number| number.value).collect::<Vec<_>>();
        assert!(values("1.400,50 \u{20ac}").contains(&1400.5));
        assert_eq!(with_decimal_points("3 x 12 250,50 $, 1.400,5; 1,2,3"), "3 x 12250.50 $, 1400.5; 1,2,3");
        assert!(values("on your third try, 25%").starts_with(&[3.0, 0.25]));
        assert!(values("$12.75").is_empty());
    }
}
