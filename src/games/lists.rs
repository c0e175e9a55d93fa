//! Word and phrase lists: the built-in ones, and a course's own as people save them.

use super::{
    any_length::{self, LENGTHS, in_words},
    lingo::Word,
};
use crate::text;
use anyhow::{Result, anyhow, bail};
use indexmap::IndexMap;
use std::{cell::LazyCell, path::Path};

/// The length of the handout's words, and of the built-in ones.
const USUAL_LENGTH: usize = 5;
/// The longest phrase, in characters.
pub const MAX_PHRASE: usize = 200;

/// A sorted list without repeats, and a sentence on what was left out of its file.
pub struct List<T> {
    pub entries: Vec<T>,
    pub skipped: Option<String>,
}

/// The five-letter words in `path`, or the built-in ones.
pub fn words(path: Option<&Path>) -> Result<List<Word>> {
    let List { entries, skipped } = words_of_length(path, Some(USUAL_LENGTH))?;
    Ok(List { entries: entries.into_iter().filter_map(Word::narrowed).collect(), skipped })
}

/// The words of one length in `path`, or the built-in ones. Without `length`, a list whose words are nearly all
/// of one length has that length, and any other list is read for its five-letter words.
pub fn words_of_length(path: Option<&Path>, length: Option<usize>) -> Result<List<any_length::Word>> {
    let Some(path) = path else {
        if let Some(length) = length
            && length != USUAL_LENGTH
        {
            bail!("the built-in list has no {}-letter word; give a list with --words FILE", in_words(length));
        }
        return Ok(List { entries: built_in_words().into_iter().map(Into::into).collect(), skipped: None });
    };
    parse_words(&text::read(path)?, &path.display().to_string(), length)
}

/// The built-in words that are fit to show to a class, sorted. Secrets, hints and feedback come only from these.
pub fn built_in_words() -> Vec<Word> {
    let unfit = unfit_words();
    let words = include_str!("../../words/words.txt").lines().filter_map(Word::new);
    words.filter(|word| unfit.binary_search(word).is_err()).collect()
}

/// The rest of the built-in list, sorted: obscene words and slurs, which are legal only when a person types them.
pub fn unfit_words() -> Vec<Word> {
    // The file is in ROT13, so that nobody has to read it.
    let unscrambled =
        |word: Word| Word::from_letters(word.letters().map(|letter| b'a' + (letter - b'a' + 13) % 26));
    let lines = include_str!("../../words/unfit.rot13").lines();
    let mut words: Vec<Word> = lines.filter_map(Word::new).filter_map(unscrambled).collect();
    words.sort_unstable();
    words
}

/// The list in `path`, or the built-in one.
pub fn phrases(path: Option<&Path>) -> Result<List<String>> {
    match path {
        Some(path) => parse_phrases(&text::read(path)?, &path.display().to_string()),
        None => parse_phrases(include_str!("../../phrases/phrases.txt"), "the built-in list"),
    }
}

fn parse_words(text: &str, name: &str, length: Option<usize>) -> Result<List<any_length::Word>> {
    let separates = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let entries: Vec<&str> = lines(text)
        .flat_map(|line| line.split(separates))
        .map(|entry| entry.trim_matches('"'))
        .filter(|entry| !entry.is_empty())
        .collect();
    let with_length = |length: usize| entries.iter().filter(|entry| entry.len() == length).count();
    let own_length = || LENGTHS.into_iter().find(|&length| with_length(length) * 5 > entries.len() * 4);
    let is_unclear = length.is_none() && own_length().is_none() && !entries.is_empty();
    let length = length.or_else(own_length).unwrap_or(USUAL_LENGTH);

    // In a dictionary a leading capital marks a name. A list that is mostly capitalised means its words.
    let is_name = |entry: &str| {
        entry.starts_with(|c: char| c.is_ascii_uppercase())
            && entry.contains(|c: char| c.is_ascii_lowercase())
    };
    let is_dictionary = LazyCell::new(|| {
        let fitting = entries.iter().filter(|entry| entry.len() == length || is_name(entry)).count();
        entries.len() - with_length(length) > fitting
    });
    let misspelt = format!("not {} letters from a to z", in_words(length));
    let read = |entry: &str| match any_length::Word::new(entry).or_else(|| entry.parse().ok()) {
        Some(word) if word.length() != length => Err(misspelt.as_str()),
        Some(_) if is_name(entry) && *is_dictionary => Err("capitalised as a name"),
        Some(word) => Ok(word),
        None => Err(misspelt.as_str()),
    };
    let advice = if is_unclear { "; --length N takes another length" } else { "" };
    let mut list = gather(entries.iter().copied(), read, name, &format!("{}-letter word", in_words(length)))
        .map_err(|error| anyhow!("{error}{advice}"))?;
    list.skipped = list.skipped.map(|skipped| skipped + advice);
    Ok(list)
}

fn parse_phrases(text: &str, name: &str) -> Result<List<String>> {
    let (cells, column) = match phrase_column(text) {
        Some((cells, column)) => (cells, Some(column)),
        None => (lines(text).map(String::from).collect(), None),
    };
    // A spreadsheet pads a row with separators, and may have a title above the phrases.
    let cells =
        cells.iter().map(|cell| cell.trim_matches([',', ';', '\t', ' '])).filter(|cell| !cell.is_empty());
    let mut cells = cells.peekable();
    cells.next_if(|cell| is_title(cell));
    let mut list = gather(cells, phrase, name, "phrase")?;
    if let Some(column) = column {
        let note = format!("{name} is a table, so only its column {} was read", column + 1);
        list.skipped = Some(list.skipped.map_or(note.clone(), |skipped| format!("{note}. {skipped}")));
    }
    Ok(list)
}

fn is_title(cell: &str) -> bool {
    ["phrase", "phrases", "puzzle", "puzzles"].contains(&cell.trim().to_lowercase().as_str())
}

/// The phrases and their column, if the text is a table: the column with a fitting title, or else the wordiest.
fn phrase_column(text: &str) -> Option<(Vec<String>, usize)> {
    let text = lines(text).collect::<Vec<_>>().join("\n");
    for separator in *b"\t;," {
        let mut reader = csv::ReaderBuilder::new();
        let reader =
            reader.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
        let mut rows: Vec<csv::StringRecord> = reader.into_records().flatten().collect();
        // What stands above the titles is a heading.
        let titles = rows.iter().take(10).position(|row| row.len() > 1 && row.iter().any(is_title));
        rows.drain(..titles.unwrap_or(0));
        let titled = rows.first()?.iter().position(is_title);
        // In a phrase a comma has a space after it, and in a table it has none.
        let has_cells = |row: &&csv::StringRecord| match titles {
            Some(_) => row.len() > 1,
            None => row.iter().skip(1).any(|cell| !cell.is_empty() && !cell.starts_with(' ')),
        };
        if rows.iter().filter(has_cells).count() * 2 <= rows.len() {
            continue;
        }
        let cells = |column: usize| rows.iter().filter_map(move |row| row.get(column));
        let words = |column: &usize| {
            cells(*column)
                .flat_map(str::split_whitespace)
                .filter(|word| word.contains(char::is_alphabetic))
                .count()
        };
        let wordiest = (0..rows[0].len().max(2)).rev().max_by_key(words)?;
        let column = titled.unwrap_or(wordiest);
        return Some((cells(column).map(String::from).collect(), column));
    }
    None
}

/// A phrase as the games use it: lower-case ASCII with single spaces.
pub fn phrase(line: &str) -> Result<String, &'static str> {
    // A spreadsheet quotes a cell that holds a comma; a word processor curls quotes and dashes.
    let line = line.trim();
    let line = line.strip_prefix('"').and_then(|l| l.strip_suffix('"')).unwrap_or(line);
    // An accent may be a character of its own, after its letter.
    if line.chars().any(|c| c.is_alphabetic() && !c.is_ascii() || matches!(c, '\u{300}'..='\u{36f}')) {
        return Err("with a letter outside a to z");
    }
    if line.contains("</") || line.contains("&nbsp") {
        return Err("with HTML in it");
    }
    let is_punctuation = |c| matches!(c, '\u{2010}'..='\u{2015}' | '\u{2018}'..='\u{201f}' | '\u{2026}');
    if !line.chars().all(|c| c.is_ascii() || c.is_whitespace() || is_punctuation(c)) {
        return Err("with an emoji or another symbol");
    }
    let phrase =
        deunicode::deunicode(line).to_ascii_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    if !phrase.contains(|c: char| c.is_ascii_lowercase()) || phrase.contains(|c: char| c.is_control()) {
        return Err("with no letter to guess");
    }
    if phrase.len() > MAX_PHRASE { Err("over 200 characters") } else { Ok(phrase) }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#') && !line.starts_with("```"))
}

fn gather<'a, 'why, T: Ord>(
    raw: impl Iterator<Item = &'a str>,
    mut read: impl FnMut(&'a str) -> Result<T, &'why str>,
    name: &str,
    noun: &str,
) -> Result<List<T>> {
    let mut entries = Vec::new();
    let mut refused: IndexMap<&str, (usize, &str)> = IndexMap::new();
    for entry in raw {
        match read(entry) {
            Ok(value) => entries.push(value),
            Err(why) => refused.entry(why).or_insert((0, entry)).0 += 1,
        }
    }
    let example = |entry: &str| entry.chars().take(40).collect::<String>();
    let mut reasons: Vec<String> =
        refused.iter().map(|(why, (n, first))| format!("{n} {why} (such as {:?})", example(first))).collect();
    let with_repeats = entries.len();
    entries.sort_unstable();
    entries.dedup();
    if with_repeats > entries.len() {
        reasons.push(text::count(with_repeats - entries.len(), "repeat"));
    }
    let reasons = (!reasons.is_empty()).then(|| format!("skipped {}", reasons.join(", ")));
    if entries.is_empty() {
        bail!("{name} holds no {noun}: {}", reasons.as_deref().unwrap_or("it is empty"));
    }
    let skipped =
        reasons.map(|reasons| format!("{name}: kept {}; {reasons}", text::count(entries.len(), noun)));
    Ok(List { entries, skipped })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(text: &str) -> String {
        parse_words(text, "w.txt", None)
            .unwrap()
            .entries
            .iter()
            .map(|word| word.as_str())
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn capitals_mark_names_only_in_a_dictionary() {
        assert_eq!(kept("GHOUL\nCloud\n\n cloud \napple,\"spray\""), "apple cloud ghoul spray");
        assert_eq!(kept("Paris\na\nan\nant\nants\napple\napplied\n"), "apple");
    }

    #[test]
    fn says_what_was_skipped() {
        let list = parse_words("apple\napple\ncat\n", "w.txt", Some(5)).unwrap();
        let said = "w.txt: kept 1 five-letter word; skipped 1 not five letters from a to z (such as \"cat\"), 1 repeat";
        assert_eq!(list.skipped.unwrap(), said);
        assert_eq!(
            parse_words("\n", "w.txt", None).err().unwrap().to_string(),
            "w.txt holds no five-letter word: it is empty"
        );
    }

    #[test]
    fn phrases_are_straightened() {
        let list = parse_phrases("\"Well,  THAT\u{2019}s it\"\n123\ncafé\n", "p.txt").unwrap();
        assert_eq!(list.entries, ["well, that's it"]);
    }

    #[test]
    fn built_in_lists_are_clean() {
        let words = parse_words(include_str!("../../words/words.txt"), "words", None).unwrap();
        let mut both: Vec<any_length::Word> =
            [built_in_words(), unfit_words()].concat().into_iter().map(Into::into).collect();
        both.sort();
        assert_eq!((words.entries, words.skipped), (both, None));
        assert_eq!(unfit_words().len(), include_str!("../../words/unfit.rot13").lines().count());
        let phrases = phrases(None).unwrap();
        assert!(phrases.entries.len() >= 500 && phrases.skipped.is_none(), "{:?}", phrases.skipped);
        for mark in ['\'', ',', '-', '2'] {
            assert!(phrases.entries.iter().any(|phrase| phrase.contains(mark)), "{mark}");
        }
    }
}
