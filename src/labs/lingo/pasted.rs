//! Reads a game of Lingo that was copied from a terminal, in any program's wording.
//!
//! No word list is assumed: a guess is valid if it was scored or won. Where the text can be read in several
//! ways, the reading that breaks the fewest rules is taken.

use crate::games::lingo::{Status, Word};
use crate::judge::screens::{marks::Layout, meanings, pieces};
use crate::judge::{Reference, judge_transcript, reading};
use crate::labs::common::prompt_and_word;
use crate::transcript::{Answer, MAX_TURNS, Transcript, Turn};
use anyhow::{Result, bail, ensure};

/// The most lines of an introduction that are tried as the first guess.
const MOST_STARTS: usize = 12;

/// A line that ends in a five-letter word or the quit word.
struct Typed {
    index: usize,
    prompt: String,
    /// `None` for the quit word.
    guess: Option<Word>,
    is_scored: bool,
}

pub fn read(reference: &dyn Reference, quit_word: &str, text: &str) -> Result<Transcript> {
    let text = reading::visible(text);
    let lines: Vec<&str> = text.lines().collect();
    let mut typed = typed_lines(&lines, quit_word);
    ensure!(typed.len() <= MAX_TURNS, "it has over {MAX_TURNS} guesses");

    drop_recap(&mut typed);

    // The game's prompt is that of its last sure input. Anything alike before it may be the game's too.
    let is_known = |prompt: &str| typed.iter().any(|it| it.is_scored && it.prompt == prompt);
    let quit = typed.iter().rposition(|it| it.guess.is_none() && is_known(&it.prompt));
    let last_scored = typed.iter().rposition(|it| it.is_scored);
    let quit =
        quit.or(typed.iter().rposition(|it| it.guess.is_none())).filter(|&quit| Some(quit) > last_scored);
    let Some(end) = quit.or_else(|| winning_line(&typed, &lines, last_scored)) else {
        bail!("it shows no guess that ends the game, so the secret is unknown; paste the game to its end");
    };
    typed.truncate(end + 1);
    let closing = lines[typed[end].index + 1..].join("\n");
    let prompt = typed[quit.or(last_scored).unwrap_or(end)].prompt.clone();
    let first = typed.iter().position(|it| it.prompt == prompt).unwrap_or(end);
    let starts: Vec<usize> = (0..=first)
        .rev()
        .filter(|&start| start == first || typed[start].is_scored)
        .take(MOST_STARTS)
        .collect();

    let secrets = match typed[end].guess {
        Some(secret) => vec![secret],
        None => five_letter_words(&closing),
    };
    let mut readings = vec![];
    for (&secret, &start) in secrets
        .iter()
        .take(MOST_STARTS * 4)
        .flat_map(|secret| starts.iter().map(move |start| (secret, start)))
    {
        let game = transcript(&lines, &typed[start..], secret, quit_word);
        let fit = |turn: &&Turn| {
            let status = |guess| Status::of(guess, secret).written(guess);
            Word::new(&turn.typed)
                .is_some_and(|guess| Layout::default().count(&turn.shown, &status(guess)) > 0)
        };
        let right = game.turns[..game.turns.len() - 1].iter().filter(fit).count();
        let (wrong, breaches) =
            (game.turns.len() - 1 - right, judge_transcript(reference, &game)?.breaches.len());
        let is_named = typed[end].guess.is_some() || is_set_off(&closing, secret);
        readings.push(((wrong, breaches, std::cmp::Reverse((right, is_named))), secret, game));
    }
    readings.sort_by_key(|reading| reading.0);
    let Some((rank, secret, game)) = readings.first() else {
        bail!("no five-letter word follows {}, so the secret is unknown", quit_word);
    };
    let (wrong, breaches, std::cmp::Reverse((right, is_named))) = *rank;
    let is_tied = readings.iter().any(|other| other.0 == *rank && other.1 != *secret);
    let is_vouched = right > 0 && right >= wrong;
    let is_settled = match typed[end].guess {
        Some(_) => {
            (wrong, breaches) == (0, 0)
                || tells_of_a_win(&closing)
                || (is_vouched && !reading::numbers(&closing).is_empty())
        }
        None => !is_tied && (is_named || is_vouched),
    };
    ensure!(
        is_settled,
        "the text does not settle what the secret was; paste the whole game, or write it as a transcript"
    );
    Ok(game.clone())
}

fn typed_lines(lines: &[&str], quit_word: &str) -> Vec<Typed> {
    let mut typed: Vec<Typed> = vec![];
    for (index, line) in lines.iter().enumerate() {
        let open = typed.last_mut().filter(|last| !last.is_scored);
        let candidate = match line.trim_end().strip_suffix(quit_word) {
            Some(prompt) if prompt_and_word(&format!("{prompt}a")).is_some_and(|it| it.1 == "a") => {
                Some((prompt, None))
            }
            _ => prompt_and_word(line)
                .and_then(|(prompt, word)| Some((prompt, Some(word.parse::<Word>().ok()?)))),
        };
        // A row of a board has a status, and then the word that earned it.
        let is_row = |&(prompt, guess): &(&str, Option<Word>)| {
            !prompt.trim_end().ends_with([':', '>', '?'])
                && guess.is_some_and(|guess| is_status(prompt, guess))
        };
        let candidate = candidate.filter(|it| !is_row(it)).map(|(prompt, guess)| Typed {
            index,
            prompt: prompt_shape(prompt),
            guess,
            is_scored: false,
        });
        if let Some(last) = open {
            // An anagram's status is a word too, and an echo of the guess looks just like one.
            let is_ask =
                candidate.as_ref().is_some_and(|it| it.prompt == last.prompt && !it.prompt.trim().is_empty());
            if !is_ask && last.guess.is_some_and(|guess| is_status(line, guess)) {
                last.is_scored = true;
                continue;
            }
            if !is_ask && candidate.as_ref().is_some_and(|it| it.guess == last.guess) {
                continue;
            }
        }
        typed.extend(candidate);
    }
    typed
}

/// What follows the last use of the usual prompt is the ending, although it may list words with statuses.
fn drop_recap(typed: &mut [Typed]) {
    let uses = |prompt: &str| typed.iter().filter(|it| it.is_scored && it.prompt == prompt).count();
    let usual = typed.iter().max_by_key(|it| uses(&it.prompt)).filter(|it| uses(&it.prompt) > 1);
    if let Some(last) = usual.and_then(|usual| typed.iter().rposition(|it| it.prompt == usual.prompt)) {
        typed[last + 1..].iter_mut().for_each(|it| it.is_scored = false);
    }
}

/// A prompt without its turn number, but with the indent that sets an example apart.
fn prompt_shape(prompt: &str) -> String {
    prompt[..prompt.len() - prompt.trim_start().len()].to_string() + &reading::shape(prompt)
}

/// Whether `line` holds five marks, right or wrong, and is not just a message about `guess`.
fn is_status(line: &str, guess: Word) -> bool {
    let tokens: Vec<&str> = line
        .split(|c: char| !c.is_ascii_alphabetic() && c != '-')
        .filter(|token| !token.is_empty())
        .collect();
    let is_last =
        |token: &&str| tokens.last() == Some(token) && !line.trim_end().ends_with(['.', '!', '?', '\'', '"']);
    let is_packed = |token: &&str| match Status::read(token, guess) {
        // All small or all capital letters could be an echo in a message.
        Some(_) if *token == guess.as_str() => tokens.len() == 1,
        Some(Status::WIN) => is_last(token),
        read => read.is_some() || (token.len() == 5 && token.matches('-').count() > 1),
    };
    let is_spaced = |run: &[&str]| (5..=11).contains(&run.len()) && run[0].len() == 1;
    // Dashes on both sides of a message are its frame.
    let is_framed = tokens.chunk_by(|a, b| a == b).filter(|run| run.len() > 2 && run[0] == "-").count() > 1;
    tokens.iter().any(is_packed)
        || (!is_framed && tokens.chunk_by(|a, b| a.len() == 1 && b.len() == 1).any(is_spaced))
}

/// The last ask, unless it got an ordinary status or the game asked again.
fn winning_line(typed: &[Typed], lines: &[&str], last_scored: Option<usize>) -> Option<usize> {
    let from = last_scored.unwrap_or(0);
    let prompt = &typed.get(from)?.prompt;
    let is_ask = |it: &Typed| {
        it.guess.is_some()
            && typed[..=from]
                .iter()
                .any(|known| known.prompt == it.prompt && (known.is_scored || last_scored.is_none()))
    };
    let mut end = typed.iter().rposition(is_ask)?;
    let rest = |end: usize| lines[typed[end].index + 1..].join("\n");
    // After an invalid guess the next may come at a prompt of its own.
    if typed
        .get(end + 1)
        .is_some_and(|next| !tells_of_a_win(&lines[typed[end].index..=next.index].join("\n")))
        && tells_of_a_win(&rest(end + 1))
    {
        end += 1;
    }
    let rest = rest(end);
    let guess = typed[end].guess?;
    let asks_again = !prompt.trim().is_empty() && rest.lines().any(|line| prompt_shape(line) == *prompt);
    let is_wrong = typed[end].is_scored
        && Layout::default().count(&rest, &Status::WIN.written(guess)) == 0
        && !tells_of_a_win(&rest);
    (!asks_again && !is_wrong && !rest.trim().is_empty()).then_some(end)
}

fn tells_of_a_win(text: &str) -> bool {
    let says_so = |line: &str| {
        meanings::of(&pieces::cut(line, |_| false).message).iter().any(|it| it.name == meanings::WIN)
    };
    text.to_lowercase().contains("congrat") || text.lines().any(says_so)
}

fn five_letter_words(text: &str) -> Vec<Word> {
    let packed = reading::words(text).map(|span| text[span].to_string());
    let letters: Vec<&str> = reading::words(text).map(|span| &text[span]).collect();
    let spaced = letters.chunk_by(|a, b| a.len() == 1 && b.len() == 1).map(<[&str]>::concat);
    let mut words: Vec<Word> = packed.chain(spaced).filter_map(|word| word.parse().ok()).collect();
    words.sort_unstable();
    words.dedup();
    words
}

/// Whether the text presents `word` as a value, as in "it was WORD" or "secret: WORD".
fn is_set_off(text: &str, word: Word) -> bool {
    let text = text.to_ascii_lowercase();
    text.match_indices(word.as_str()).any(|(at, _)| {
        let before = text[..at].trim_end_matches(|c: char| !c.is_alphanumeric() && c != ':');
        [" was", " is", ":"].iter().any(|lead| before.ends_with(lead))
    })
}

fn transcript(lines: &[&str], typed: &[Typed], secret: Word, quit_word: &str) -> Transcript {
    let valid: Vec<&Typed> = typed
        .iter()
        .enumerate()
        .filter(|(at, it)| it.is_scored || at + 1 == typed.len())
        .map(|it| it.1)
        .collect();
    let turn = |(at, it): (usize, &&Typed)| {
        // What follows up to the next typed line, valid or not, is this guess's own.
        let is_last = at + 1 == valid.len();
        let next = if is_last { None } else { typed.iter().find(|next| next.index > it.index) };
        let shown = lines[it.index + 1..next.map_or(lines.len(), |next| next.index)].join("\n");
        Turn { shown, line: it.index + 1, ..Turn::typing(it.guess.map_or(quit_word.into(), String::from)) }
    };
    Transcript {
        words: valid.iter().filter_map(|it| it.guess).collect(),
        opening: lines[..typed[0].index].join("\n"),
        ..Transcript::new(Answer::Secret(secret), valid.iter().enumerate().map(turn).collect())
    }
}
