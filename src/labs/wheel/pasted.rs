//! Reads a game of Wheel of Fortune that was copied from a terminal, in any program's wording.
//!
//! Only the library's `Choice:` prompt is the same in all of them. No wheel is assumed.

use super::screens::MENU;
use crate::games::lists;
use crate::games::wheel::{self, Board, Spin};
use crate::judge::{reading, screens::marks::shows_puzzle};
use crate::labs::common::prompt_and_word;
use crate::transcript::{Answer, MAX_TURNS, Transcript, Turn};
use anyhow::{Context, Result, bail, ensure};

const PROMPT: &str = "Choice:";
/// The most lines of the ending that are searched for the phrase.
const MOST_LINES: usize = 60;

/// A menu choice, and the lines up to the next.
struct Choice<'a> {
    typed: &'a str,
    /// The number of its own line.
    line: usize,
    lines: &'a [&'a str],
}

pub fn read(text: &str) -> Result<Transcript> {
    let text = reading::visible(text);
    let lines: Vec<&str> = text.lines().collect();
    let asks: Vec<usize> =
        (0..lines.len()).filter(|&index| lines[index].trim_start().starts_with(PROMPT)).collect();
    ensure!(!asks.is_empty(), "no line starts with the menu's `{PROMPT}`, so it shows no turn of the game");
    ensure!(asks.len() <= MAX_TURNS / 2, "it has over {} turns", MAX_TURNS / 2);
    let choice = |(at, &index): (usize, &usize)| Choice {
        typed: lines[index].trim_start()[PROMPT.len()..].trim(),
        line: index + 1,
        lines: &lines[index + 1..asks.get(at + 1).copied().unwrap_or(lines.len())],
    };
    let choices: Vec<Choice> = asks.iter().enumerate().map(choice).collect();
    let (last, earlier) = choices.split_last().context("it shows no turn")?;
    if let Some(quit) = earlier.iter().find(|choice| choice.typed == "3") {
        bail!(
            "line {}: the text goes on after a quit, so it may hold more than one game; paste just one",
            quit.line
        );
    }
    let opening = &lines[..asks[0]];
    let phrase = if ["2", "3"].contains(&last.typed) { phrase(opening, last) } else { None };
    let phrase = phrase.context(
        "nothing at its end fits the first puzzle, so the phrase is unknown; paste the whole game",
    )?;

    let prompt = letter_prompt(&choices);
    let mut board = Board::new(&phrase);
    let mut turns = vec![];
    for choice in &choices {
        let (spin, answer) = match choice.typed {
            "1" => {
                let (spin, letter) = spin_and_letter(choice, prompt.as_deref(), &mut board)?;
                (Some(spin), letter)
            }
            "2" => (None, Some(guess(choice, &phrase))),
            _ => (None, None),
        };
        let cut = answer.as_ref().map_or(choice.lines.len(), |answer| answer.0);
        turns.push(Turn {
            typed: choice.typed.into(),
            spin,
            shown: choice.lines[..cut].join("\n"),
            line: choice.line,
            draws: Vec::new(),
        });
        turns.extend(answer.map(|(cut, typed)| Turn {
            shown: choice.lines[cut..].join("\n"),
            line: choice.line + cut,
            ..Turn::typing(typed)
        }));
    }
    Ok(Transcript { opening: opening.join("\n"), ..Transcript::new(Answer::Phrase(phrase), turns) })
}

fn without_menu(text: &str) -> String {
    MENU.iter().fold(text.into(), |text, line| text.replace(line, ""))
}

/// The longest stretch of the ending whose blank puzzle the opening shows, if only one is.
fn phrase(opening: &[&str], ending: &Choice) -> Option<String> {
    let is_shown = |puzzle: String| {
        let spaced = puzzle.chars().map(String::from).collect::<Vec<_>>().join(" ");
        let stands_alone = |line: &&str, form: &str| {
            let is_layout = |c: char| !c.is_alphanumeric() && c != '-';
            let is_alone = |(at, _): (usize, &str)| {
                !line[..at].trim_end_matches(is_layout).ends_with('-')
                    && !line[at + form.len()..].trim_start_matches(is_layout).starts_with('-')
            };
            line.match_indices(form).any(is_alone)
        };
        let blanks = puzzle.matches('-').count();
        let fills = |line: &&str| {
            ['-', '_'].iter().any(|&blank| line.matches(blank).count() == blanks)
                && shows_puzzle(line, &puzzle)
        };
        opening
            .iter()
            .rev()
            .take(MOST_LINES)
            .any(|line| stands_alone(line, &puzzle) || stands_alone(line, &spaced) || fills(line))
    };
    let mut found: Vec<String> = vec![];
    for line in ending.lines.iter().take(MOST_LINES).filter(|line| line.len() <= 2 * lists::MAX_PHRASE) {
        let is_edge = |&at: &usize| {
            !(line[..at].ends_with(char::is_alphanumeric) && line[at..].starts_with(char::is_alphanumeric))
        };
        let edges: Vec<usize> =
            line.char_indices().map(|it| it.0).chain([line.len()]).filter(is_edge).take(100).collect();
        let pieces = edges.iter().flat_map(|&start| {
            edges.iter().filter(move |&&end| end > start).map(move |&end| &line[start..end])
        });
        // A faulty program may hide more than the letters.
        let fits = |phrase: &String| {
            is_shown(wheel::puzzle(phrase, ""))
                || (phrase.contains(' ') && is_shown(phrase.replace(|c| c != ' ', "-")))
        };
        let is_whole = |piece: &&str| {
            let is_balanced = piece.matches('(').count() == piece.matches(')').count()
                && piece.matches('"').count().is_multiple_of(2);
            let is_cut = piece.ends_with(|c: char| !c.is_alphanumeric() && !".!?')\"".contains(c));
            piece.starts_with(char::is_alphanumeric) && !piece.contains("--") && is_balanced && !is_cut
        };
        found.extend(pieces.filter(is_whole).filter_map(|piece| lists::phrase(piece).ok()).filter(fits));
    }
    // A game that ends on a guess ends on the phrase, just as it was typed.
    found.retain(|phrase| ending.typed != "2" || guess(ending, phrase).0 > 0);
    // A word of the ending can fit a piece of decoration, but not beside a line that is much more of a puzzle.
    let blanks = |line: &&str| {
        let runs: Vec<usize> =
            line.split(' ').map(|word| word.matches('-').count()).filter(|&run| run > 1).collect();
        if runs.iter().any(|&run| run != runs[0]) && runs.iter().all(|&run| run < 16) {
            runs.iter().sum()
        } else {
            0
        }
    };
    let most_blanks = opening.iter().rev().take(12).map(blanks).max().unwrap_or(0);
    found.retain(|phrase| 2 * phrase.len() > most_blanks);
    let longest = found.iter().map(String::len).max()?;
    found.retain(|phrase| phrase.len() == longest);
    found.iter().all(|phrase| *phrase == found[0]).then(|| found.swap_remove(0))
}

/// A line that may be a prompt with one letter typed after it.
fn asked_letter(line: &str) -> Option<(String, char)> {
    let loose =
        || line.trim_end().rsplit_once(' ').filter(|(prompt, _)| prompt.to_lowercase().ends_with("letter"));
    let (prompt, word) = prompt_and_word(line).or_else(loose)?;
    Some((reading::shape(prompt), wheel::letter(word)?))
}

/// A list of the letters so far can look like the prompt, but it has one letter less often, or outside spins too.
fn letter_prompt(choices: &[Choice]) -> Option<String> {
    let prompts = |choice: &Choice| {
        choice.lines.iter().filter_map(|line| asked_letter(line)).map(|it| it.0).collect::<Vec<_>>()
    };
    let (spins, others): (Vec<_>, Vec<_>) =
        choices.iter().map(|choice| (choice.typed, prompts(choice))).partition(|it| it.0 == "1");
    let count = |choices: &[(&str, Vec<String>)], prompt: &String| {
        choices.iter().filter(|it| it.1.contains(prompt)).count()
    };
    let candidates = spins.iter().flat_map(|spin| &spin.1).take(MOST_LINES);
    // Of equals, the first asks and the rest repeat its letter.
    candidates
        .min_by_key(|prompt| (count(&others, prompt), std::cmp::Reverse(count(&spins, prompt))))
        .cloned()
}

/// The spin and, unless it is bankrupt, the letter with the number of lines up to it.
fn spin_and_letter(
    choice: &Choice,
    prompt: Option<&str>,
    board: &mut Board,
) -> Result<(Spin, Option<(usize, String)>)> {
    let asked =
        choice.lines.iter().enumerate().filter_map(|(index, line)| Some((index, asked_letter(line)?)));
    let mut asked: Vec<_> = asked.collect();
    let first = asked.iter().position(|it| Some(&*it.1.0) == prompt);
    // After a bad line the letter may come at a prompt of its own.
    let was_refused = || {
        choice
            .lines
            .iter()
            .position(|line| prompt.is_some_and(|it| !it.is_empty() && reading::shape(line).starts_with(it)))
    };
    let found =
        first.or_else(|| was_refused().and_then(|refused| asked.iter().position(|it| it.0 > refused)));
    let amounts = |lines: &[&str]| {
        let text = without_menu(&lines.join("\n"));
        let numerals = reading::numerals(&text)
            .into_iter()
            .filter_map(|span| reading::numbers(&text[span]).first().copied());
        let mut amounts: Vec<u64> =
            numerals.filter(|amount| (50..=Spin::MAX as u64).contains(amount)).collect();
        amounts.sort_unstable();
        amounts.dedup();
        amounts
    };
    let Some((index, (_, letter))) = found.map(|found| asked.swap_remove(found)) else {
        let says_so = choice.lines.iter().any(|line| reading::mentions(line, "bankrupt") > 0);
        let never_asked =
            prompt.is_some_and(|prompt| !prompt.is_empty()) && was_refused().is_none() && asked.is_empty();
        ensure!(
            says_so || never_asked || amounts(choice.lines).iter().all(|&amount| amount == board.cash),
            "line {}: the text does not show which letter was typed after this spin",
            choice.line
        );
        board.cash = 0;
        return Ok((Spin::Bankrupt, None));
    };
    let refused = was_refused().unwrap_or(index).min(index);
    let mut amounts = amounts(&[&choice.lines[..refused], &choice.lines[index..=index]].concat());
    if amounts.len() > 1 {
        amounts.retain(|&amount| amount != board.cash);
    }
    let [amount] = amounts[..] else {
        bail!("line {}: the text does not settle what this spin was worth", choice.line)
    };
    board.call(letter, amount);
    Ok((Spin::Cash(amount), Some((index + 1, letter.into()))))
}

/// The guess, with the number of lines up to it. What a wrong one said does not matter.
fn guess(choice: &Choice, phrase: &str) -> (usize, String) {
    let is_typed = |line: &&str| {
        lists::phrase(line).is_ok_and(|line| {
            line.strip_suffix(phrase).is_some_and(|it| !it.ends_with(char::is_alphanumeric))
        })
    };
    // It is typed before anything else can show it, on one of the first lines.
    let said = choice.lines.iter().enumerate().filter(|(_, line)| !line.trim().is_empty());
    let is_last = !choice.lines.iter().any(|line| without_menu(line) != *line);
    match said.take(if is_last { 4 } else { 1 }).find(|(_, line)| is_typed(line)) {
        Some((index, _)) => (index + 1, phrase.into()),
        None => (0, "(a wrong guess)".into()),
    }
}
