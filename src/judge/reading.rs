//! Reads values out of freely worded output.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

/// Besides a comma or a point, these set off thousands.
pub const THOUSANDS_GAPS: [&str; 5] = [" ", "_", "'", "\u{a0}", "\u{202f}"];
/// The most layout, besides spaces, that may stand between two characters of a value.
const WIDEST_GAP: usize = 40;
/// The same, with the spaces.
const WIDEST_SPACE: usize = 200;

/// Output as a person reads it: without colour and other escapes, and with the digits of any script as 0 to 9.
pub fn visible(output: &str) -> Cow<'_, str> {
    if output.bytes().all(|byte| byte.is_ascii() && byte != 0x1b && byte != b'\r') {
        return output.into();
    }
    let mut plain = String::with_capacity(output.len());
    for c in anstream::adapter::strip_str(output).flat_map(str::chars) {
        let digit = c.is_numeric().then(|| deunicode::deunicode_char(c)?.parse().ok()).flatten();
        match digit.filter(char::is_ascii_digit) {
            // This mark, after an optional selector, draws a key around the digit before it.
            _ if c == '\u{20e3}' => plain.truncate(plain.trim_end_matches('\u{fe0f}').len()),
            digit => plain.push(digit.unwrap_or(c)),
        }
    }
    crate::text::unix_lines(plain).into()
}

/// How often `text` spells out `value`, with any spaces, brackets or other layout between its characters.
/// `same(wanted, seen)` compares two characters; a space in `value` needs some gap.
pub fn spelled(text: &str, value: &str, same: impl Fn(char, char) -> bool) -> usize {
    let is_layout = |c: char| !c.is_alphanumeric() && c != '-';
    let Some(first) = value.chars().next() else { return 0 };
    let spells = |before: &str, rest: &str| {
        let (mut seen, mut needs_gap, mut last, mut is_packed) = (rest.chars(), false, first, true);
        for wanted in value.chars() {
            if wanted == ' ' {
                needs_gap = true;
                continue;
            }
            // Centring a line takes any number of spaces.
            let mut room = WIDEST_GAP;
            let is_near = |c: &char| *c == ' ' || room.checked_sub(1).map(|left| room = left).is_some();
            let mut near = seen.by_ref().take(WIDEST_SPACE).take_while(is_near).enumerate();
            let next = near.find(|&(_, c)| same(wanted, c) || !is_layout(c));
            let Some((gap, _)) = next.filter(|&(gap, c)| same(wanted, c) && (gap > 0 || !needs_gap)) else {
                return false;
            };
            is_packed &= gap == usize::from(needs_gap);
            (needs_gap, last) = (false, wanted);
        }
        // A value in one piece may touch its label. A spread-out one must not borrow a letter of a word.
        let borrows_first = first.is_alphanumeric() && before.ends_with(char::is_alphabetic);
        let borrows_last = last.is_alphanumeric() && seen.next().is_some_and(char::is_alphabetic);
        is_packed || !(borrows_first || borrows_last)
    };
    text.char_indices().filter(|&(at, c)| same(first, c) && spells(&text[..at], &text[at..])).count()
}

/// How often `text` spells out `value`, in either letter case.
pub fn mentions(text: &str, value: &str) -> usize {
    let count = |value: &str| spelled(text, value, |wanted, seen| wanted.eq_ignore_ascii_case(&seen));
    // One dash may be a hidden letter. A dash in every gap is layout.
    if value.len() > 2 && text.contains('-') && value.chars().all(char::is_alphanumeric) {
        return count(value) + count(&value.chars().map(String::from).collect::<Vec<_>>().join("-"));
    }
    count(value)
}

pub fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// Whether `line` has a minus sign before `number`. `None` if it has the number both with and without one.
pub fn is_negative(line: &str, number: &str) -> Option<bool> {
    let mut signs = numerals(line).into_iter().filter(|span| line[span.clone()] == *number).map(|span| {
        let before = line[..span.start].trim_end_matches(['$', '\u{a3}', '\u{20ac}']);
        // A dash that touches something else, or stands on both sides, is layout.
        let stands_free =
            |rest: &str| rest.is_empty() || rest.ends_with([' ', '\t', '$', '=', '(', '[', ':']);
        before.strip_suffix(['-', '\u{2212}']).is_some_and(stands_free) && !line[span.end..].starts_with('-')
    });
    let first = signs.next()?;
    signs.all(|sign| sign == first).then_some(first)
}

/// A line with its numbers masked, which is what stays the same from turn to turn.
pub fn shape(line: &str) -> String {
    let mut shape = String::new();
    let mut from = 0;
    for span in numerals(line) {
        shape.extend([&line[from..span.start], "#"]);
        from = span.end;
    }
    shape.push_str(&line[from..]);
    shape.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Runs of digits, with the commas and points inside them.
pub fn numerals(text: &str) -> Vec<Range<usize>> {
    let bytes = text.as_bytes();
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let mut spans: Vec<Range<usize>> = vec![];
    for at in (0..bytes.len()).filter(|&at| is_digit(at)) {
        match spans.last_mut() {
            Some(span) if span.end == at || (span.end + 1 == at && b",.".contains(&bytes[span.end])) => {
                span.end = at + 1
            }
            _ => spans.push(at..at + 1),
        }
    }
    spans
}

/// Every whole number that `text` can be read to show, with its place: `$1,400.00`, `007`, `7th`, `twenty-one`.
pub fn numbers_at(text: &str) -> Vec<(u64, Range<usize>)> {
    let mut found = vec![];
    let spans = numerals(text);
    for (index, span) in spans.iter().enumerate() {
        // A dash that stands free before a number, and only before it, is a minus sign.
        let before = text[..span.start].strip_suffix('-').unwrap_or_default();
        if before.ends_with([' ', '$', '=', '(']) && !text[span.end..].starts_with('-') {
            continue;
        }
        let numeral = &text[span.clone()];
        let whole =
            [".00", ",00", ".0"].iter().find_map(|cents| numeral.strip_suffix(cents)).unwrap_or(numeral);
        let mut groups: Vec<&str> = whole.split([',', '.']).collect();
        if groups[1..].iter().any(|group| group.len() != 3) {
            found.extend(groups.iter().filter_map(|group| Some((group.parse().ok()?, span.clone()))));
            continue;
        }
        // Thousands may also be set off by a space, which could as well part two numbers.
        let mut span = span.clone();
        let mut later = spans[index + 1..].iter().take(3);
        loop {
            found.extend(groups.concat().parse().ok().map(|value| (value, span.clone())));
            let joins = |next: &&Range<usize>| {
                next.len() == 3 && THOUSANDS_GAPS.contains(&&text[span.end..next.start])
            };
            let Some(next) = later.next().filter(joins) else { break };
            groups.push(&text[next.clone()]);
            span.end = next.end;
        }
    }
    let lower = text.to_ascii_lowercase();
    let mut tens: Option<(u64, Range<usize>)> = None;
    for span in words(text) {
        let value = number_word(&lower[span.clone()]);
        if let (Some((ten, start)), Some(unit @ 1..=9)) = (tens.take(), value) {
            found.push((ten + unit, start.start..span.end));
        }
        tens = value.filter(|value| (20..100).contains(value)).map(|value| (value, span.clone()));
        found.extend(value.map(|value| (value, span)));
    }
    found
}

pub fn numbers(text: &str) -> Vec<u64> {
    numbers_at(text).into_iter().map(|(value, _)| value).collect()
}

/// Runs of ASCII letters.
pub fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic());
    let spans = runs.scan(0, |end, run| {
        *end += run.len();
        Some(run[0].is_ascii_alphabetic().then(|| *end - run.len()..*end))
    });
    spans.flatten()
}

/// The words and symbols of `text` in any language, apart from the numbers that can be read.
pub fn vocabulary(text: &str) -> BTreeSet<String> {
    let mut is_number = vec![false; text.len()];
    numbers_at(text).into_iter().for_each(|(_, span)| is_number[span].fill(true));
    // A row of stars or blocks is one symbol, however long it is.
    let mut found: BTreeSet<String> =
        text.chars().filter(|c| !c.is_ascii() && !c.is_alphabetic()).map(String::from).collect();
    let is_kept = |at: usize, c: char| c.is_alphabetic() && !is_number[at];
    let kept: String = text.char_indices().map(|(at, c)| if is_kept(at, c) { c } else { ' ' }).collect();
    found.extend(kept.split_whitespace().map(str::to_lowercase));
    found
}

fn number_word(word: &str) -> Option<u64> {
    #[rustfmt::skip]
    const SMALL: [&[&str]; 20] = [
        &["zero"], &["one", "first", "once", "single"], &["two", "second", "twice"], &["three", "third", "thrice"],
        &["four"], &["five", "fifth"], &["six"], &["seven"], &["eight", "eighth"], &["nine", "ninth"], &["ten"],
        &["eleven"], &["twelve", "twelfth"], &["thirteen"], &["fourteen"], &["fifteen"], &["sixteen"],
        &["seventeen"], &["eighteen"], &["nineteen"],
    ];
    const TENS: [&str; 8] = ["twent", "thirt", "fort", "fift", "sixt", "sevent", "eight", "ninet"];
    if word.len() < 3 || !word.starts_with(['e', 'f', 'h', 'n', 'o', 's', 't', 'z']) {
        return None;
    }
    let cardinal = word.strip_suffix("th").unwrap_or(word);
    let stem = word.strip_suffix('y').or(word.strip_suffix("ieth"));
    let small = || SMALL.iter().position(|names| names.contains(&word) || names[0] == cardinal);
    let tens = || TENS.iter().position(|ten| Some(*ten) == stem).map(|index| 20 + 10 * index);
    small().or_else(tens).or((cardinal == "hundred").then_some(100)).map(|value| value as u64)
}

/// The end of some output, short enough to quote.
pub fn excerpt(text: &str) -> String {
    let lines: Vec<&str> = text.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect();
    if lines.is_empty() {
        return "(nothing is printed)".into();
    }
    let cut = lines.len().saturating_sub(10);
    let kept = lines[cut..].iter().map(|line| match line.char_indices().nth(120) {
        Some((at, _)) => format!("{}...", &line[..at]),
        None => line.to_string(),
    });
    (cut > 0).then(|| "...".into()).into_iter().chain(kept).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_read_in_any_format() {
        for text in
            ["1400", "$1,400", "$ 1400!", "1400$", "$1400.00", "1.400,00", "1 400", "cash=001400.", "3,1400"]
        {
            assert!(numbers(text).contains(&1400), "{text}");
        }
        for (text, value) in
            [("your 7th", 7), ("Seventh try", 7), ("twenty-seven", 27), ("ONE turn", 1), ("a hundred", 100)]
        {
            assert!(numbers(text).contains(&value), "{text}");
        }
        for text in ["\u{661}\u{663}", "\u{ff11}\u{ff13}", "1\u{fe0f}\u{20e3}3\u{fe0f}\u{20e3}"] {
            assert_eq!(numbers(&visible(text)), [13], "{text}");
        }
        assert_eq!(numbers("$14,000.00, someone often"), [14000]);
        assert_eq!(numbers("used: -3, $-1, turn-4, turn - 5, -6-"), [4, 5, 6]);
    }

    #[test]
    fn a_dash_is_a_minus_sign_only_where_it_stands_free() {
        for line in ["-5", "Result: -5.", "you have -$5", "$-5", "x=\u{2212}5"] {
            assert_eq!(is_negative(line, "5"), Some(true), "{line}");
        }
        for line in ["5", "3-5", "Total - 5", "--5", "turn -5-", "-15 and 5"] {
            assert_eq!(is_negative(line, "5"), Some(false), "{line}");
        }
        assert_eq!(is_negative("5 to -5", "5"), None);
    }

    #[test]
    fn a_value_is_spelled_through_any_layout() {
        for text in [
            "GUAVA",
            "itwasguavabtw",
            "g u a v a",
            "G-U-A-V-A",
            "['g', 'u', 'a', 'v', 'a']",
            "it was \u{201c}guava\u{201d}.",
        ] {
            assert_eq!(mentions(text, "guava"), 1, "{text}");
        }
        for text in ["g u a v and", "a bag u a v a", "g u a - v a", ""] {
            assert_eq!(mentions(text, "guava"), 0, "{text}");
        }
        assert_eq!(mentions(&"guava".chars().map(|c| format!("{c:^80}\n")).collect::<String>(), "guava"), 1);
        assert_eq!((mentions("n o   w a y !", "no way!"), mentions("noway!", "no way!")), (1, 0));
    }
}
