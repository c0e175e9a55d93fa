//! Reads a program's screen: the shape of each line, and every value that it can be taken to show.

use super::grids;
use super::marks::Layout;
use super::number_forms::{other_readings, with_decimal_points};
use super::pieces::{self, Match, Number, Piece};
use super::spelled::{has_bar_of_letters, is_spaced_out, shows_pattern, spells_digits};
use super::tokens::{Token, is_money};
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
    /// Whether it has a minus sign, if that can be told.
    pub is_negative: Option<bool>,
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
        // A prompt such as `X>` is no row of the board above it.
        let has_prompt = lines.len() > 1 && !text.trim_end_matches(' ').ends_with('\n');
        let above_prompt = &lines[..lines.len() - usize::from(has_prompt)];
        for stretch in above_prompt.split(|line| line.row.is_none()).filter(|stretch| !stretch.is_empty()) {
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
                is_negative: number.and_then(|_| reading::is_negative(&plain, &piece.text)),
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
                is_negative: None,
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
                let has_word = |line: &str| pieces::words(line).any(|word| word == shown.text.to_lowercase());
                // Initials may have dots.
                let is_word = has_word(line) || (shown.text.len() == 2 && has_word(&line.replace('.', "")));
                let is_spaced = shown.text.len() == 2 && is_spaced_out(line, &shown.text);
                is_word || is_spaced || is_spelled(line, &shown.text) || is_spelled(line, &shown.row)
            }),
        }
    }
}
