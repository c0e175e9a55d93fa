//! Reads a program's screen: the shape of each line, and every value that it can be taken to show.

use super::grids;
use super::marks::{BLANKS, Layout};
use super::pieces::{self, Match, Number, Piece};
use super::tokens::{CURRENCIES, Token, is_money};
use crate::driver::Program;
use crate::expect::{Form, Play, Role, Shown, Wanted};
use crate::judge::reading;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::hash::{BuildHasher, Hash};
use std::rc::Rc;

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
    /// It has a currency sign, or a word for money after it.
    pub is_money: bool,
}

impl SeenValue {
    pub fn can_stand_for(&self, shown: &Shown) -> bool {
        self.piece.form == shown.form || (shown.form, self.piece.form) == (Form::Bar, Form::Number)
    }

    pub fn is_plain(&self) -> bool {
        self.place.1 != OTHER_READING
    }

    pub fn whole(&self) -> Option<u64> {
        let number =
            self.number.filter(|number| self.piece.form == Form::Number && number.value.fract() == 0.0)?;
        Some(number.value as u64)
    }

    pub fn compare(&self, shown: &Shown) -> Match {
        match (shown.number, self.number) {
            _ if !self.can_stand_for(shown) => Match::Different,
            (Some((value, 0)), Some(seen)) if shown.may_be_one_less && seen.value == value - 1.0 => {
                Match::Same
            }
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
    pub values: Vec<SeenValue>,
    /// Every whole number that it can be read to show.
    pub numbers: Vec<u64>,
    pub(super) tokens: OnceCell<Vec<Token>>,
    /// Its marks, if it could be a row of a board.
    row: Option<String>,
}

#[derive(Clone)]
pub struct Seen {
    pub lines: Vec<Rc<SeenLine>>,
    text: String,
    boards: Vec<String>,
    layout: Rc<Layout>,
}

/// Knows which of one program's words are its own wording.
#[derive(Default)]
pub struct Reader {
    own_words: FxHashSet<String>,
    /// The words that the lab has as values.
    values: FxHashSet<String>,
    marks: String,
    /// The lab shows fractions, so `2,50` is one number.
    has_fractions: bool,
    /// The lab shows rows of single letters, which are no wording.
    has_letters: bool,
    /// What the course's library prints, which is left out.
    library_lines: BTreeSet<String>,
    pub layout: Rc<Layout>,
    /// Most lines come again and again.
    known_lines: RefCell<FxHashMap<String, Rc<SeenLine>>>,
}

impl Reader {
    /// Without a program, only the lab's values tell a value from wording.
    pub fn new<'a>(program: Option<&Program>, plays: impl IntoIterator<Item = &'a Play>) -> Reader {
        let mut reader = Reader::default();
        for (name, bytes) in program.iter().flat_map(|program| &program.files) {
            if name.ends_with(".py") {
                let source = String::from_utf8_lossy(bytes).replace("\\n", " ").replace("\\t", " ");
                reader.own_words.extend(pieces::words(&source.replace('_', " ")));
            }
        }
        for screen in plays.into_iter().flat_map(|play| &play.screens) {
            reader.has_letters |= screen.demands().iter().any(|it| matches!(it.wanted, Wanted::Marks(_)));
            let of_library = screen.lines.iter().filter(|line| line.role == Role::Library);
            reader.library_lines.extend(of_library.map(|line| line.text.clone()));
            screen.values().for_each(|shown| reader.note(shown));
        }
        reader
    }

    fn note(&mut self, shown: &Shown) {
        self.has_fractions |= shown.number.is_some_and(|(_, decimals)| decimals > 0);
        match shown.form {
            Form::Word => self.values.extend(pieces::words(&shown.text)),
            Form::Board => {
                for mark in shown.text.chars().filter(|&c| c != '/') {
                    if !self.marks.contains(mark) {
                        self.marks.push(mark);
                    }
                }
            }
            _ => {}
        }
    }

    /// Reads a program's text for each screen of a play.
    pub fn read_all<'a>(&self, play: &Play, texts: impl IntoIterator<Item = &'a str>) -> Vec<Seen> {
        texts.into_iter().take(play.screens.len()).map(|text| self.read(text)).collect()
    }

    pub fn read(&self, text: &str) -> Seen {
        let text = self.library_lines.iter().fold(text.to_string(), |text, line| text.replace(line, ""));
        let lines = text.lines().filter(|line| !line.trim().is_empty()).take(MOST_LINES);
        let lines: Vec<Rc<SeenLine>> = lines.map(|line| self.line(line)).collect();
        let mut boards = vec![];
        for stretch in lines.split(|line| line.row.is_none()).filter(|stretch| !stretch.is_empty()) {
            boards
                .push(pieces::board(&stretch.iter().filter_map(|line| line.row.clone()).collect::<Vec<_>>()));
        }
        boards.retain(|board| !board.is_empty());
        Seen { lines, text, boards, layout: self.layout.clone() }
    }

    fn line(&self, text: &str) -> Rc<SeenLine> {
        if let Some(known) = self.known_lines.borrow().get(text) {
            return known.clone();
        }
        let line = Rc::new(self.read_line(text));
        self.known_lines.borrow_mut().insert(text.into(), line.clone());
        line
    }

    fn read_line(&self, line: &str) -> SeenLine {
        let has_letters = self.has_letters || line.contains('_');
        let plain = if self.has_fractions { with_decimal_points(line) } else { line.into() };
        let cut = pieces::cut(&plain, |word| {
            let is_foreign = !self.own_words.is_empty() && !self.own_words.contains(word);
            is_foreign || self.values.contains(word) || (has_letters && word.len() == 1)
        });
        let shape = hash(&cut.message);
        // Two tables may have the same words and other columns.
        let columns = cut.pieces.iter().filter(|piece| piece.form == Form::Number).count().min(MOST_COLUMNS);
        let mut values = vec![];
        for piece in cut.pieces {
            let number = if piece.form == Form::Word { None } else { Number::parse(&piece.text) };
            values.push(SeenValue {
                place: (shape, piece.slot * (MOST_COLUMNS + 1) + columns),
                is_money: is_money(line, &piece.text, &piece.labels),
                piece,
                number,
            });
        }
        let numbers = reading::numbers_at(line);
        for number in other_readings(line, &numbers) {
            let text = number.value.to_string();
            let piece = Piece { text, form: Form::Number, slot: OTHER_READING, labels: Default::default() };
            values.push(SeenValue {
                place: (shape, OTHER_READING),
                piece,
                number: Some(number),
                is_money: false,
            });
        }
        let row = if self.marks.is_empty() { None } else { pieces::marks_of_row(line, &self.marks) };
        SeenLine {
            text: line.into(),
            message: if row.is_some() { String::new() } else { cut.message },
            wording: cut.wording,
            shape,
            values,
            numbers: numbers.into_iter().map(|(number, _)| number).collect(),
            tokens: OnceCell::new(),
            row,
        }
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

/// Numbers in words, with a decimal comma, with other separators, as a percentage, or as money in the other unit.
fn other_readings(line: &str, numbers: &[(u64, std::ops::Range<usize>)]) -> Vec<Number> {
    let mut found = vec![];
    for (value, span) in numbers.iter().cloned() {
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
        found.extend(in_other_unit(&line[..span.start], numeral, &line[span.end..]));
    }
    found
}

/// `$0.35` as 35 cents, and `35 cents` as 0.35.
fn in_other_unit(before: &str, numeral: &str, after: &str) -> Option<Number> {
    let (before, after) = (before.trim_end(), after.trim_start());
    let has_decimal_comma = numeral.rsplit_once(',').is_some_and(|(_, digits)| digits.len() <= 2);
    let number = Number::parse(&if has_decimal_comma { numeral.replace(',', ".") } else { numeral.into() })?;
    if after.starts_with("cent") || after.starts_with('\u{a2}') {
        return Some(Number { value: number.value / 100.0, decimals: 2 });
    }
    let is_money =
        before.ends_with(CURRENCIES) || after.starts_with(CURRENCIES) || after.starts_with("dollar");
    (is_money && number.decimals > 0).then(|| Number { value: (number.value * 100.0).round(), decimals: 0 })
}

impl Seen {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn values(&self) -> impl Iterator<Item = &SeenValue> {
        self.lines.iter().flat_map(|line| &line.values)
    }

    pub fn numbers(&self) -> impl Iterator<Item = u64> {
        self.lines.iter().flat_map(|line| line.numbers.iter().copied())
    }

    pub fn has_number(&self, number: u64) -> bool {
        self.numbers().any(|other| other == number)
    }

    pub fn count_marks(&self, marks: &str) -> usize {
        self.layout.count(&self.text, marks)
    }

    /// The shapes of the lines that say something, in order.
    pub fn shapes(&self) -> impl Iterator<Item = u64> {
        self.lines.iter().filter(|line| !line.message.is_empty()).map(|line| line.shape)
    }

    pub fn has_board(&self) -> bool {
        !self.boards.is_empty()
    }

    pub fn at(&self, place: Place) -> impl Iterator<Item = &SeenValue> {
        self.values().filter(move |value| value.place == place)
    }

    /// Whether it shows a value anywhere but on the lines that are `fixed`, as a menu's are.
    pub fn shows(&self, shown: &Shown, fixed: &FxHashSet<String>) -> bool {
        let mut lines = self.lines.iter().map(|line| &line.text).filter(|line| !fixed.contains(*line));
        let is_piece = || self.values().any(|value| value.is(shown));
        let is_spelled = |line: &String, text: &str| text.len() > 2 && reading::mentions(line, text) > 0;
        match shown.form {
            Form::Board => self.boards.iter().any(|board| board.ends_with(&shown.text)),
            Form::Grid => {
                grids::shows(&Vec::from_iter(self.lines.iter().map(|line| &*line.text)), &shown.text)
            }
            Form::Pattern => lines.any(|line| shows_pattern(line, &shown.text)),
            Form::Bar => is_piece() || lines.any(|line| has_bar_of_letters(line, &shown.text)),
            Form::Number => {
                // A phrase that is spaced out has its numbers spaced out too.
                let is_spaced = |line: &str| shown.row.len() == 2 && is_spaced_out(line, &shown.row);
                is_piece() || lines.any(|line| spells_digits(line, &shown.row) || is_spaced(line))
            }
            Form::Word => lines.any(|line| {
                let is_word = pieces::words(line).any(|word| word == shown.text.to_lowercase());
                let is_spaced = shown.text.len() == 2 && is_spaced_out(line, &shown.text);
                is_word || is_spaced || is_spelled(line, &shown.text) || is_spelled(line, &shown.row)
            }),
        }
    }
}

/// Whether `line` ends in a long row of single characters, and some of its characters in a row spell `word`.
fn is_spaced_out(line: &str, word: &str) -> bool {
    let cells: Vec<&str> = line.split_whitespace().collect();
    let is_all_cells = cells.iter().rev().take(5).all(|cell| cell.chars().count() == 1) && cells.len() >= 5;
    is_all_cells && cells.windows(word.len()).any(|row| row.concat().eq_ignore_ascii_case(word))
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
    let (line, pattern) = (fold(&line.replace(" --> ", " ").replace(" -> ", " ")), fold(pattern));
    BLANKS.chars().chain(['-']).filter(|&blank| line.contains(blank)).any(|blank| {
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
        for line in ["_pp__", "Word: - P P - -", "apple -> -pp--", "<-pp-->", "[*][p][p][*][*] (5 lives)"] {
            assert!(shows_pattern(line, "_pp__"), "{line}");
        }
        for line in ["_pp___", "_p_p_", "apple"] {
            assert!(!shows_pattern(line, "_pp__"), "{line}");
        }
    }

    #[test]
    fn a_number_has_other_readings() {
        let values = |line| {
            other_readings(line, &reading::numbers_at(line))
                .iter()
                .map(|number| number.value)
                .collect::<Vec<_>>()
        };
        assert!(values("1.400,50 \u{20ac}").contains(&1400.5));
        assert_eq!(with_decimal_points("3 x 12 250,50 $, 1.400,5; 1,2,3"), "3 x 12250.50 $, 1400.5; 1,2,3");
        assert!(values("on your third try, 25%").starts_with(&[3.0, 0.25]));
        assert!(values("12.75 m").is_empty());
        for (line, other) in [("$0.35", 35.0), ("$0.6", 60.0), ("1,45 $", 145.0), ("35 cents", 0.35)] {
            assert!(values(line).contains(&other), "{line}");
        }
    }
}
