//! Cuts a printed line into its wording and its values. The solution's lines and a student's go the same way.

use crate::expect::Form;
use crate::judge::reading;
use std::ops::Range;

/// The slots of one row of values. The last is for its words, and the others count its numbers from the end.
const SLOTS_IN_A_ROW: usize = 16;
/// Bars have slots of their own, since many are only decoration.
const FIRST_BAR_SLOT: usize = 10_000;
/// Besides emoji, these can be all that tells two messages apart.
const TELLING_SIGNS: &str = "<>+()";

pub struct Cut {
    /// The line with `#` for each row of values.
    pub wording: String,
    /// Its words alone, in the singular and in lower case, with the same `#`s.
    pub message: String,
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub text: String,
    pub form: Form,
    /// Which value of the message it is.
    pub slot: usize,
    /// The words between it and the value before it, and those up to the next, within its sentence.
    pub labels: [Vec<String>; 2],
}

/// A number as it is printed, without its sign.
#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub value: f64,
    pub decimals: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Match {
    Same,
    /// It is the number, rounded further.
    Coarser,
    Different,
}

impl Number {
    pub fn parse(text: &str) -> Option<Number> {
        let decimals = text.split_once('.').map_or(0, |(_, digits)| digits.len() as i32);
        Some(Number { value: text.replace(',', "").parse().ok()?, decimals })
    }

    pub fn whole(value: u64) -> Number {
        Number { value: value as f64, decimals: 0 }
    }

    /// How `seen` compares with this, the expected number.
    pub fn compare(self, seen: Number) -> Match {
        let gap = (self.value - seen.value).abs();
        let unit = |decimals: i32| 0.1f64.powi(decimals);
        // Two right programs may round a half in two ways.
        let slack = unit(self.decimals) * if self.decimals > 0 { 1.01 } else { 0.501 };
        if gap < 1e-9 || (seen.decimals >= self.decimals && gap <= slack) {
            Match::Same
        } else if seen.decimals >= self.decimals || gap > 0.501 * unit(seen.decimals) + slack / 2.0 {
            Match::Different
        } else if self.decimals > 2 && seen.decimals > 0 {
            Match::Same
        } else {
            Match::Coarser
        }
    }
}

/// Values with no word between them, and the words on each side.
struct Row<'a> {
    values: Vec<(Form, &'a str)>,
    labels: [Vec<String>; 2],
}

enum Token {
    Number,
    Word,
    Bar(usize),
    Sign,
}

fn is_word_char(c: char) -> bool {
    c.is_alphabetic() || c == '_'
}

/// The runs of letters in `text`, in lower case.
pub fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c| !is_word_char(c)).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// How long the number at the start of `text` is: `1,400.50` is one number, and `3,5` is two.
fn number_length(text: &str) -> usize {
    let numeral = &text[reading::numerals(text)[0].clone()];
    let digits = numeral.find([',', '.']).unwrap_or(numeral.len());
    let (whole, fraction) = numeral.split_once('.').unwrap_or((numeral, ""));
    let has_thousands = digits <= 3 && whole.split(',').skip(1).all(|group| group.len() == 3);
    if whole.contains(',') && !has_thousands || fraction.contains('.') {
        return digits;
    }
    numeral.len() - fraction.find(',').map_or(0, |comma| fraction.len() - comma)
}

/// How many of the same symbol start `text`, packed or spaced, and where they end.
fn bar(text: &str, symbol: char) -> (usize, usize) {
    let (mut count, mut rest) = (0, text);
    while let Some(after) = rest.strip_prefix(' ').unwrap_or(rest).strip_prefix(symbol) {
        rest = after.trim_start_matches('\u{fe0f}');
        count += 1;
    }
    (count, text.len() - rest.len())
}

fn tokens(line: &str) -> Vec<(Token, Range<usize>)> {
    let mut found = vec![];
    let mut at = 0;
    while let Some(first) = line[at..].chars().next() {
        let rest = &line[at..];
        let (token, length) = if first.is_whitespace() {
            (None, first.len_utf8())
        } else if first.is_ascii_digit() {
            let end = rest.find(|c: char| !c.is_ascii_digit() && c != ',' && c != '.').unwrap_or(rest.len());
            (Some(Token::Number), number_length(&rest[..end]))
        } else if is_word_char(first) {
            (Some(Token::Word), rest.find(|c| !is_word_char(c)).unwrap_or(rest.len()))
        } else {
            let (count, length) = bar(rest, first);
            let is_frame = ('\u{2500}'..='\u{259f}').contains(&first);
            let is_telling = TELLING_SIGNS.contains(first) || !(first.is_ascii() || is_frame);
            (if count > 1 { Some(Token::Bar(count)) } else { is_telling.then_some(Token::Sign) }, length)
        };
        found.extend(token.map(|token| (token, at..at + length)));
        at += length;
    }
    found
}

/// One form for `1 try` and `2 tries`, so that they are one message.
pub fn singular(word: &str) -> String {
    const IRREGULAR: [(&str, &str); 5] =
        [("are", "is"), ("were", "was"), ("have", "has"), ("lives", "life"), ("your", "you")];
    if let Some((_, other)) = IRREGULAR.iter().find(|(plural, _)| *plural == word) {
        return other.to_string();
    }
    if word.len() <= 3 || word.ends_with("ss") {
        word.into()
    } else if let Some(stem) = word.strip_suffix("ies") {
        format!("{stem}y")
    } else if ["sses", "xes", "ches", "shes"].iter().any(|ending| word.ends_with(ending)) {
        word[..word.len() - 2].into()
    } else {
        word.strip_suffix('s').unwrap_or(word).into()
    }
}

/// Numbers and bars are values, and so is each word, given in lower case, that `is_value`.
pub fn cut(line: &str, is_value: impl Fn(&str) -> bool) -> Cut {
    let mut cut = Cut { wording: String::new(), message: String::new(), pieces: vec![] };
    let mut rows: Vec<Row> = vec![];
    // The words since the last row or the start of the sentence.
    let mut label: Vec<String> = vec![];
    let (mut is_in_row, mut sentence_has_row) = (false, false);
    let mut bars = vec![];
    let (mut copied, mut read) = (0, 0);
    for (token, span) in tokens(line) {
        let text = &line[span.clone()];
        if [". ", "! "].iter().any(|end| line[read..span.start].contains(end)) {
            label.clear();
            sentence_has_row = false;
        }
        read = span.end;
        let form = match token {
            Token::Number => Form::Number,
            Token::Word if is_value(&text.to_lowercase()) => Form::Word,
            Token::Word => {
                let word = singular(&text.to_lowercase());
                cut.message.extend([&word, " "]);
                if let (Some(row), true) = (rows.last_mut(), sentence_has_row) {
                    row.labels[1].push(word.clone());
                }
                label.push(word);
                is_in_row = false;
                continue;
            }
            Token::Bar(count) => {
                bars.push(count);
                continue;
            }
            Token::Sign if cut.message.contains(text) => continue,
            Token::Sign => {
                cut.message.extend([text, " "]);
                continue;
            }
        };
        if !is_in_row {
            cut.message += "# ";
            cut.wording.extend([&line[copied..span.start], "#"]);
            rows.push(Row { values: vec![], labels: [std::mem::take(&mut label), vec![]] });
        }
        (is_in_row, sentence_has_row, copied) = (true, true, span.end);
        let last = rows.len() - 1;
        rows[last].values.push((form, text));
    }
    cut.wording = (cut.wording + &line[copied..]).split_whitespace().collect::<Vec<_>>().join(" ");
    for (row, Row { values, labels }) in rows.iter().enumerate() {
        let mut numbers_left = values.iter().filter(|value| value.0 == Form::Number).count();
        for &(form, text) in values {
            let mut within = SLOTS_IN_A_ROW - 1;
            if form == Form::Number {
                numbers_left -= 1;
                within = numbers_left.min(SLOTS_IN_A_ROW - 2);
            }
            let slot = row * SLOTS_IN_A_ROW + within;
            cut.pieces.push(Piece { text: text.into(), form, slot, labels: labels.clone() });
        }
    }
    for (slot, count) in (FIRST_BAR_SLOT..).zip(bars) {
        cut.pieces.push(Piece { text: count.to_string(), form: Form::Bar, slot, labels: Default::default() });
    }
    cut
}

/// The letters of a line that could be a row of a board, in upper case. `marks` are in upper case too.
pub fn marks_of_row(line: &str, marks: &str) -> Option<String> {
    let line = line.replace('_', " ").to_uppercase();
    let is_mark = |c: &char| marks.contains(*c);
    let mut words = line.split(|c: char| !c.is_alphabetic());
    let is_row = words.all(|word| word.chars().count() < 2 || word.chars().all(|c| is_mark(&c)));
    is_row.then(|| line.chars().filter(is_mark).collect())
}

/// The rows of a board that have marks, from the top, with `/` between them.
pub fn board(rows: &[String]) -> String {
    rows.iter().map(String::as_str).filter(|row| !row.is_empty()).collect::<Vec<_>>().join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(line: &str) -> Vec<String> {
        cut(line, |word| word == "otter").pieces.into_iter().map(|piece| piece.text).collect()
    }

    #[test]
    fn a_line_is_cut_into_wording_and_values() {
        let line = cut("  Otter: 3 tries, total $1,400.50", |word| word == "otter");
        assert_eq!((&*line.wording, &*line.message), ("# tries, total $#", "# try total # "));
        assert_eq!(texts("Otter: 3 tries, total $1,400.50"), ["Otter", "3", "1,400.50"]);
        assert_eq!(texts("at 3,5 on 05.03.2027."), ["3", "5", "05", "03.2027"]);
        assert_eq!(texts("left: | | | |"), ["4"]);
    }

    #[test]
    fn a_number_matches_within_its_last_digit() {
        for (expected, seen, result) in [
            ("12.5", "12.50", Match::Same),
            ("12.35", "12.34", Match::Same),
            ("12.35", "12.37", Match::Different),
            ("7", "8", Match::Different),
            ("66.7", "66.667", Match::Same),
            ("66.66666666666667", "66.7", Match::Same),
            ("66.7", "67", Match::Coarser),
            ("66.7", "66", Match::Different),
        ] {
            let number = |text| Number::parse(text).unwrap();
            assert_eq!(number(expected).compare(number(seen)), result, "{expected} and {seen}");
        }
    }
}
