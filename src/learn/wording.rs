//! Tells the solution's wording from its values.
//!
//! Wording is written in the solution's code. A value is a number, or a word that comes from somewhere else: from
//! the player, an argument, a data file or a draw.

use super::grids::{self, Grid};
use super::printed::{self, Origin, Printed};
use super::record::{PlayRecord, Record, Sample};
use super::{Request, boards};
use crate::expect::{Form, Line, Play, Role, Screen, Shown};
use crate::judge::reading;
use crate::judge::screens::pieces::{self, Number, Piece};
use crate::text;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// With fewer choices, what is drawn at the start may as well be a wording, such as who goes first.
const FEWEST_SECRETS: u64 = 5;
/// Stands in a line for a word with hidden letters.
const PATTERN: &str = "_";

/// What the lab's files hold.
#[derive(Clone)]
pub struct Sources {
    literals: Arc<[String]>,
    literal_lines: Arc<FxHashSet<String>>,
    literal_words: Arc<FxHashSet<String>>,
    data_words: Arc<FxHashSet<String>>,
    pub numbers: Vec<f64>,
}

impl Sources {
    pub fn new(record: &Record, request: &Request) -> Sources {
        let literals: Vec<String> =
            record.literals.iter().map(|text| reading::visible(text).into()).collect();
        let lines = || literals.iter().flat_map(|text| text.lines());
        let mut numbers = record.numbers.clone();
        for piece in lines().flat_map(|line| pieces::cut(line, |_| false).pieces) {
            numbers.extend(Number::parse(&piece.text).map(|number| number.value));
        }
        let mut data_words = FxHashSet::default();
        for (_, bytes) in request.files.iter().filter(|(name, _)| !name.ends_with(".py")) {
            data_words.extend(pieces::words(&text::decode(bytes).text));
        }
        Sources {
            literal_lines: Arc::new(lines().map(|line| line.trim().into()).collect()),
            literal_words: Arc::new(lines().flat_map(pieces::words).collect()),
            literals: literals.into(),
            data_words: Arc::new(data_words),
            numbers,
        }
    }

    fn is_literal(&self, word: &str) -> bool {
        self.literal_words.contains(word) || self.literal_words.contains(&pieces::singular(word))
    }
}

pub struct Wording {
    sources: Sources,
    /// The words that were typed, given as arguments or drawn as a secret.
    given: FxHashSet<String>,
    /// The words that each place prints every time.
    fixed: FxHashMap<Origin, FxHashSet<String>>,
    blanks: FxHashMap<Origin, char>,
    marks: String,
    /// By the line of the solution that draws each.
    grids: FxHashMap<usize, Grid>,
}

impl Wording {
    pub(super) fn learn(samples: &[Sample], sources: &Sources) -> Wording {
        let screens: Vec<Vec<Printed>> =
            samples.iter().flat_map(|it| &it.play.screens).map(printed::lines).collect();
        let mut fixed: FxHashMap<Origin, FxHashSet<String>> = FxHashMap::default();
        for line in screens.iter().flatten() {
            let words: FxHashSet<String> = pieces::words(&line.text).collect();
            fixed
                .entry(line.origin)
                .and_modify(|known| known.retain(|word| words.contains(word)))
                .or_insert(words);
        }
        Wording {
            sources: sources.clone(),
            given: samples.iter().flat_map(given_words).collect(),
            fixed,
            blanks: boards::blanks(&screens),
            marks: boards::marks(&screens, &sources.literals),
            grids: grids::learn(&screens, |line| sources.literal_lines.contains(line.text.trim())),
        }
    }

    /// The play with each line cut up. All its lines are news so far, and nearly all its values are required.
    pub fn cut(&self, play: &PlayRecord) -> Play {
        let mut screens = vec![];
        for screen in &play.screens {
            let printed = printed::lines(screen);
            let mut lines: Vec<Line> = printed.iter().map(|line| self.line(line)).collect();
            if self.marks.is_empty() {
                self.read_grids(&printed, &mut lines);
            } else {
                self.read_boards(&printed, &mut lines);
            }
            screens.push(Screen {
                lines,
                draws: screen.draws.clone(),
                ask: screen.ask.clone(),
                is_idle: screen.is_idle,
                rules: None,
            });
        }
        Play { typed: play.typed.clone(), screens, secret: None }
    }

    fn is_value(&self, word: &str, origin: Origin) -> bool {
        if ["true", "false", "none"].contains(&word) {
            return self.sources.data_words.contains(word);
        }
        let is_fixed = self.fixed.get(&origin).is_some_and(|words| words.contains(word));
        let is_cell = word.len() == 1 && self.blanks.contains_key(&origin);
        let is_given = is_cell || self.given.contains(word) || self.sources.data_words.contains(word);
        if self.sources.is_literal(word) { is_given && !is_fixed } else { is_given || !is_fixed }
    }

    fn line(&self, printed: &Printed) -> Line {
        let is_literal = self.sources.literal_lines.contains(printed.text.trim());
        let pattern =
            self.blanks.get(&printed.origin).and_then(|&blank| boards::pattern(&printed.text, blank));
        let mut text = printed.text.clone();
        if let Some((span, _)) = &pattern {
            text.replace_range(span.clone(), PATTERN);
        }
        let cut = pieces::cut(&text, |word| {
            (word == PATTERN && pattern.is_some()) || (!is_literal && self.is_value(word, printed.origin))
        });
        let mut values: Vec<Shown> = cut.pieces.into_iter().map(shown).collect();
        for value in &mut values {
            value.is_optional = is_literal;
            if let (Some((_, cells)), PATTERN) = (&pattern, value.text.as_str()) {
                (value.form, value.text) = (Form::Pattern, cells.clone());
            }
        }
        join_rows(&mut values);
        Line {
            text: printed.text.clone(),
            wording: cut.wording,
            message: cut.message,
            source_line: printed.origin.0,
            role: if printed.is_prompt { Role::Prompt } else { Role::News },
            values,
        }
    }

    fn read_grids(&self, printed: &[Printed], lines: &mut [Line]) {
        for run in grids::runs(printed) {
            let grid = self.grids.get(&printed[run.start].origin.0);
            let Some(text) = grid.and_then(|grid| grid.read(&printed[run.clone()])) else { continue };
            for line in &mut lines[run.clone()] {
                (line.message, line.wording, line.values) = Default::default();
            }
            let piece = Piece { text, form: Form::Grid, slot: usize::MAX, labels: Default::default() };
            lines[run.start].values.push(shown(piece));
        }
    }

    /// Puts each board on its first line. A program may skip all but the last on a screen.
    fn read_boards(&self, printed: &[Printed], lines: &mut [Line]) {
        let boards = boards::stretches(printed, &self.marks);
        let last = boards.iter().rposition(|(_, board)| !board.is_empty());
        for (index, (stretch, board)) in boards.into_iter().enumerate() {
            for line in &mut lines[stretch.clone()] {
                (line.message, line.wording) = Default::default();
                line.values.retain(|value| value.form == Form::Number);
                line.values.iter_mut().for_each(|value| value.is_optional = true);
            }
            if Some(index) == last {
                let piece =
                    Piece { text: board, form: Form::Board, slot: usize::MAX, labels: Default::default() };
                lines[stretch.start].values.push(shown(piece));
            }
        }
    }
}

fn given_words(sample: &Sample) -> Vec<String> {
    let mut texts: Vec<String> = sample.arguments.iter().map(ToString::to_string).collect();
    for (typed, screen) in sample.play.typed.iter().zip(&sample.play.screens[1..]) {
        // The letters of a menu are also words of its messages.
        if !screen.is_refusal && (!typed.is_keyword || typed.line.len() > 2) {
            texts.push(typed.line.clone());
        }
    }
    let opening = sample.play.screens[0].draws.iter().filter(|draw| !draw.spare);
    if opening.clone().fold(1, |choices, draw| draw.size.saturating_mul(choices)) >= FEWEST_SECRETS {
        texts.extend(opening.filter_map(|draw| draw.value.as_str()).map(String::from));
    }
    texts.iter().flat_map(|text| pieces::words(text)).collect()
}

fn shown(piece: Piece) -> Shown {
    let is_counted = matches!(piece.form, Form::Number | Form::Bar);
    let number = if is_counted { Number::parse(&piece.text) } else { None };
    let is_code = piece.form == Form::Number && piece.text.bytes().all(|byte| byte.is_ascii_digit());
    Shown {
        row: if is_code { piece.text.clone() } else { String::new() },
        number: number.map(|number| (number.value, number.decimals)),
        text: piece.text,
        form: piece.form,
        slot: piece.slot,
        labels: piece.labels,
        is_optional: false,
        is_stale: false,
        is_in_rows: false,
        is_sorted: false,
        may_be_one_less: false,
    }
}

/// `R G B Y` may as well be shown as `RGBY`.
fn join_rows(values: &mut [Shown]) {
    let is_single = |value: &Shown| value.form != Form::Bar && value.text.chars().count() == 1;
    for row in values.chunk_by_mut(|a, b| is_single(a) && is_single(b) && a.labels == b.labels) {
        if row.len() > 2 {
            let joined: String = row.iter().map(|value| value.text.as_str()).collect();
            row.iter_mut().for_each(|value| value.row = joined.clone());
        }
    }
}
