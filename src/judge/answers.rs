//! The answers that are tried on a question that is no part of the game.

/// Before or during the game: a name, "ready?", "press Enter".
const GOING_ON: [&str; 8] = ["yes", "y", "", "1", "Y", "YES", "no", "n"];
/// After the game.
const LEAVING: [&str; 8] = ["no", "n", "N", "NO", "No", "", "2", "0"];
const OR: [&str; 7] = ["or", "o", "ou", "oder", "oppure", "of", "\u{438}\u{43b}\u{438}"];
const MOST_LISTED: usize = 8;
const LONGEST: usize = 12;

/// The usual answers, and then those that the question at the end of `text` lists.
pub fn to_try(text: &str, is_over: bool) -> Vec<String> {
    let mut answers = Vec::from(if is_over { LEAVING } else { GOING_ON }.map(String::from));
    for line in text.lines().rev().filter(|line| !line.trim().is_empty()).take(3) {
        for answer in listed(line) {
            if !answers.contains(&answer) && answers.len() < LEAVING.len() + MOST_LISTED {
                answers.push(answer);
            }
        }
    }
    answers
}

/// The words that stand in brackets or quotes, or beside a slash or an "or".
fn listed(line: &str) -> Vec<String> {
    let chars: Vec<char> = line.chars().collect();
    let runs = chars.chunk_by(|a, b| a.is_alphanumeric() == b.is_alphanumeric());
    let runs: Vec<String> = runs.map(|run| run.iter().collect()).collect();
    let run = |place: Option<usize>| place.and_then(|place| runs.get(place)).map_or("", |run| run.trim());
    let mut found = vec![];
    for (place, word) in runs.iter().enumerate() {
        let (before, after) = (run(place.checked_sub(1)), run(Some(place + 1)));
        let is_opened = before.ends_with(['(', '[', '<', '\'', '"', '/', '|', '\u{ff08}', '\u{ab}']);
        let is_closed = after.starts_with([')', ']', '>', '\'', '"', '/', '|', '\u{ff09}', '\u{bb}']);
        let is_beside_or = OR.contains(&run(place.checked_sub(2))) || OR.contains(&run(Some(place + 2)));
        let is_word = word.starts_with(char::is_alphanumeric) && word.chars().count() <= LONGEST;
        if is_word && (is_opened || is_closed || is_beside_or) {
            found.push(word.clone());
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_lists_its_answers_in_any_language() {
        for (question, answer) in [
            ("[E]asy or [H]ard? ", "E"),
            ("Rejouer ? (oui/non) ", "non"),
            ("Nochmal? ja / nein:", "nein"),
            ("Type 'start' to begin", "start"),
            ("Spielst du kurz oder lang?", "lang"),
            ("\u{518d}\u{6765}\u{ff08}\u{662f}/\u{5426}\u{ff09}", "\u{5426}"),
        ] {
            assert!(to_try(question, true).contains(&answer.into()), "{question}");
        }
        assert_eq!(to_try("What is your name? ", false), GOING_ON);
    }
}
