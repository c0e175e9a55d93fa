//! A game as text that a person can write by hand. `docs/transcripts.md` describes the format.

use crate::games::{lingo::Word, lists, wheel::Spin};
use crate::{expect::Draw, text, value::Value};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::{fmt, path::Path};

/// Version 2 adds the games of a lab's folder. Those of Lingo and Wheel of Fortune are still written as version 1.
const VERSIONS: [&str; 2] = ["1", "2"];
const FIRST_LINE: &str = "playgrade transcript";
const KEYS: [&str; 5] = ["secret", "phrase", "lab", "words", "chance"];
pub const MAX_TURNS: usize = 2000;
pub const MAX_TYPED: usize = 1000;

/// Makes every random draw the lowest or the highest that it can be.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Steer {
    Lowest,
    Highest,
}

/// What the player has to find, which also tells the lab.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Secret(Word),
    Phrase(String),
    /// A lab from a folder, by name, and what is drawn before the first ask.
    Drawn {
        lab: String,
        draws: Vec<Draw>,
    },
}

impl Answer {
    pub fn noun(&self) -> &'static str {
        if matches!(self, Answer::Phrase(_)) { "phrase" } else { "secret" }
    }
}

/// As in "with the secret "guava"". It is empty for a game that starts with no draw.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Answer::Secret(secret) => write!(f, "the secret \"{secret}\""),
            Answer::Phrase(phrase) => write!(f, "the phrase {phrase:?}"),
            Answer::Drawn { draws, .. } if draws.is_empty() => Ok(()),
            Answer::Drawn { draws, .. } => write!(f, "chance giving {}", drawn(draws)),
        }
    }
}

/// A draw with more choices stands for a fraction.
const MOST_CHOICES: u64 = 100_000;

/// The first few values of some draws.
pub fn drawn(draws: &[Draw]) -> String {
    let show = |draw: &Draw| match &draw.value {
        // A transcript says which choice was drawn, and not what it was.
        Value::None if draw.size <= MOST_CHOICES => format!("({} of {})", draw.index + 1, draw.size),
        Value::None => format!("{:.2}", (draw.index as f64 + 0.5) / draw.size as f64),
        value => value.to_string(),
    };
    let values: Vec<_> = draws.iter().take(8).map(show).collect();
    values.join(" ") + if draws.len() > values.len() { " ..." } else { "" }
}

/// One typed line, and what the game printed next.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Turn {
    pub typed: String,
    /// Where the wheel stops, if this line spins it.
    pub spin: Option<Spin>,
    /// In a lab from a folder, what is drawn before the next ask.
    pub draws: Vec<Draw>,
    pub shown: String,
    /// Where it stands in its file; 0 if it has none.
    pub line: usize,
}

impl Turn {
    pub fn typing(typed: impl Into<String>) -> Turn {
        Turn { typed: typed.into(), ..Turn::default() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Transcript {
    pub answer: Answer,
    /// Guesses that are valid whatever the word list says.
    pub words: Vec<Word>,
    pub chance: Option<Steer>,
    /// What the game printed before its first ask.
    pub opening: String,
    pub turns: Vec<Turn>,
}

impl Transcript {
    pub fn new(answer: Answer, turns: Vec<Turn>) -> Transcript {
        Transcript { answer, words: vec![], chance: None, opening: String::new(), turns }
    }

    /// Whether `text` sets out to be a transcript, and is not a game pasted from a terminal.
    pub fn is_one(text: &str) -> bool {
        let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
        first.is_some_and(|line| line.to_lowercase().starts_with(FIRST_LINE))
    }

    pub fn read(path: &Path) -> Result<Transcript> {
        Transcript::parse(&text::read(path)?).with_context(|| path.display().to_string())
    }

    pub fn parse(text: &str) -> Result<Transcript> {
        ensure!(Transcript::is_one(text), "a transcript starts with the line `{FIRST_LINE} 1`");
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim_start().starts_with('#'));
        let mut lines = lines.skip_while(|(_, line)| line.trim().is_empty()).peekable();
        let version = lines.next().and_then(|(_, line)| line.split_whitespace().nth(2)).unwrap_or("none");
        ensure!(
            VERSIONS.contains(&version),
            "its format version is {version}, but this playgrade reads versions {}",
            VERSIONS.join(" and ")
        );

        let (mut answer, mut words, mut chance) = (None, vec![], None);
        // The header ends at the first blank or typed line after the answer.
        while let Some((number, line)) = lines.next_if(|(_, line)| {
            !line.trim_start().starts_with('>') && (answer.is_none() || !line.trim().is_empty())
        }) {
            if !line.trim().is_empty() {
                header(line, &mut answer, &mut words, &mut chance)
                    .with_context(|| format!("line {number}"))?;
            }
        }
        let answer = answer
            .context("it needs a line `secret: WORD`, `phrase: THE PHRASE` or `lab: NAME` above the game")?;
        let mut transcript = Transcript { words, chance, ..Transcript::new(answer, vec![]) };
        lines.next_if(|(_, line)| line.trim().is_empty());
        for (number, line) in lines {
            transcript.add_line(number, line).with_context(|| format!("line {number}"))?;
        }
        Ok(transcript)
    }

    /// What is drawn on each screen.
    pub fn draws(&self) -> Vec<&[Draw]> {
        let opening = if let Answer::Drawn { draws, .. } = &self.answer { &draws[..] } else { &[] };
        [opening].into_iter().chain(self.turns.iter().map(|turn| &turn.draws[..])).collect()
    }

    /// The draws of the last screen.
    pub fn last_draws(&mut self) -> Option<&mut Vec<Draw>> {
        let Answer::Drawn { draws, .. } = &mut self.answer else { return None };
        Some(self.turns.last_mut().map_or(draws, |turn| &mut turn.draws))
    }

    /// The line of the input that leads to a screen; screen 0 is the opening.
    pub fn line_of(&self, screen: usize) -> usize {
        screen.checked_sub(1).and_then(|turn| self.turns.get(turn)).map_or(1, |turn| turn.line)
    }

    fn add_line(&mut self, number: usize, line: &str) -> Result<()> {
        let start = line.trim_start();
        if let Some(typed) = start.strip_prefix('>') {
            // Editors add and drop spaces unseen, so those that matter stand in quotes.
            let typed = typed.trim();
            let typed = typed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(typed);
            ensure!(self.turns.len() < MAX_TURNS, "a transcript holds at most {MAX_TURNS} typed lines");
            ensure!(typed.len() <= MAX_TYPED, "a typed line holds at most {MAX_TYPED} characters");
            self.turns.push(Turn { line: number, ..Turn::typing(typed) });
        } else if is_spin(start) {
            let spin =
                start[5..].trim().trim_end_matches(']').trim().parse().map_err(|why: String| anyhow!(why))?;
            match self.turns.last_mut() {
                Some(turn) if turn.spin.is_none() => turn.spin = Some(spin),
                _ => bail!("a spin belongs under the `> 1` that makes it"),
            }
        } else if let (true, Some(draws)) = (is_draw(start), self.last_draws()) {
            let draw = read_draw(start).context("a draw is written like `[draw 4 of 6]`, counting from 1")?;
            draws.push(draw);
        } else {
            let shown = self.turns.last_mut().map_or(&mut self.opening, |turn| &mut turn.shown);
            shown.push_str(start.strip_prefix('\\').unwrap_or(line));
            shown.push('\n');
        }
        Ok(())
    }
}

fn is_spin(line: &str) -> bool {
    line.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("[spin"))
}

fn is_draw(line: &str) -> bool {
    line.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("[draw"))
}

/// What follows a colon is for the reader: the solution says what stands at each place.
fn read_draw(line: &str) -> Option<Draw> {
    let numbers = line[5..].split([':', ']']).next()?.to_lowercase();
    let (place, size) = numbers.split_once("of")?;
    let (place, size): (u64, u64) = (place.trim().parse().ok()?, size.trim().parse().ok()?);
    (1..=size).contains(&place).then(|| Draw { index: place - 1, size, ..Draw::default() })
}

fn write_draws(f: &mut fmt::Formatter, draws: &[Draw]) -> fmt::Result {
    for Draw { index, size, value, .. } in draws {
        let place = index.saturating_add(1);
        let is_plain = *value == Value::None || value.whole() == i64::try_from(place).ok();
        let value = if is_plain { String::new() } else { format!(": {value}") };
        writeln!(f, "[draw {place} of {size}{value}]")?;
    }
    Ok(())
}

fn header(
    line: &str,
    answer: &mut Option<Answer>,
    words: &mut Vec<Word>,
    chance: &mut Option<Steer>,
) -> Result<()> {
    let (key, value) = line.split_once(':').context("expected `key: value`; a blank line ends the header")?;
    let word = |text: &str| text.parse::<Word>().map_err(|why| anyhow!(why));
    match (key.trim().to_lowercase().as_str(), value.trim()) {
        ("secret" | "phrase" | "lab", _) if answer.is_some() => {
            bail!("a transcript has one secret or phrase, or one lab")
        }
        ("lab", value) => *answer = Some(Answer::Drawn { lab: value.into(), draws: vec![] }),
        ("secret", value) => *answer = Some(Answer::Secret(word(value)?)),
        ("phrase", value) => {
            *answer = Some(Answer::Phrase(lists::phrase(value).map_err(|why| anyhow!("a phrase {why}"))?))
        }
        ("words", value) => {
            for text in value.split([' ', ',']).filter(|text| !text.is_empty()) {
                words.push(word(text)?);
            }
        }
        ("chance", value) if value.eq_ignore_ascii_case("lowest") => *chance = Some(Steer::Lowest),
        ("chance", value) if value.eq_ignore_ascii_case("highest") => *chance = Some(Steer::Highest),
        ("chance", value) => bail!("chance is `lowest` or `highest`, not {value:?}"),
        (key, _) => match text::closest(key, KEYS) {
            Some(right) => bail!("unknown key `{key}`; did you mean `{right}`?"),
            None => {
                bail!("unknown key `{key}`; the keys are {}, and a blank line ends them", KEYS.join(", "))
            }
        },
    }
    Ok(())
}

impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let version = if matches!(self.answer, Answer::Drawn { .. }) { 2 } else { 1 };
        writeln!(f, "{FIRST_LINE} {version}")?;
        match &self.answer {
            Answer::Drawn { lab, .. } => writeln!(f, "lab: {lab}")?,
            Answer::Secret(secret) => writeln!(f, "secret: {secret}")?,
            Answer::Phrase(phrase) if phrase.starts_with('"') => writeln!(f, "phrase: \"{phrase}\"")?,
            Answer::Phrase(phrase) => writeln!(f, "phrase: {phrase}")?,
        }
        if !self.words.is_empty() {
            writeln!(f, "words: {}", self.words.iter().map(Word::as_str).collect::<Vec<_>>().join(" "))?;
        }
        if let Some(chance) = self.chance {
            writeln!(f, "chance: {}", if chance == Steer::Lowest { "lowest" } else { "highest" })?;
        }
        writeln!(f)?;
        if let Answer::Drawn { draws, .. } = &self.answer {
            write_draws(f, draws)?;
        }
        write_shown(f, &self.opening)?;
        for Turn { typed, spin, draws, shown, .. } in &self.turns {
            let quote = if typed.trim() != typed || typed.starts_with('"') { "\"" } else { "" };
            writeln!(f, "{}", format!("> {quote}{typed}{quote}").trim_end())?;
            if let Some(spin) = spin {
                writeln!(f, "[spin {spin}]")?;
            }
            write_draws(f, draws)?;
            write_shown(f, shown)?;
        }
        Ok(())
    }
}

fn write_shown(f: &mut fmt::Formatter, shown: &str) -> fmt::Result {
    shown.lines().try_for_each(|line| {
        let start = line.trim_start();
        let escape =
            if start.starts_with(['>', '#', '\\']) || is_spin(start) || is_draw(start) { "\\" } else { "" };
        writeln!(f, "{escape}{}", line.trim_end())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_written_reads_back() {
        let text = "playgrade transcript 1\nphrase: no way!\nchance: lowest\n\n\\> hi\n\\# 1\n> 1\n[spin 700]\n\\[Spin again]\n> \" n\"\n>\n";
        let transcript = Transcript::parse(text).unwrap();
        assert_eq!(transcript.opening, "> hi\n# 1\n");
        let turns: Vec<_> =
            transcript.turns.iter().map(|turn| (&*turn.typed, turn.spin, turn.line)).collect();
        assert_eq!(turns, [("1", Some(Spin::Cash(700)), 7), (" n", None, 10), ("", None, 11)]);
        assert_eq!(transcript.to_string(), text);
    }

    #[test]
    fn the_draws_of_a_folder_lab_read_back() {
        let text = "playgrade transcript 2\nlab: dice\n\n[draw 4 of 6]\n\\[draw] one\n> r\n[draw 1 of 6]\n[draw 6 of 6]\n";
        let transcript = Transcript::parse(text).unwrap();
        assert_eq!(transcript.turns[0].draws.iter().map(|draw| draw.index).collect::<Vec<_>>(), [0, 5]);
        assert_eq!(transcript.to_string(), text);
    }

    #[test]
    fn a_refusal_gives_the_line_and_the_cause() {
        for (text, said) in [
            ("playgrade transcript 1\nsecrt: guava", "line 2: unknown key `secrt`; did you mean `secret`?"),
            ("playgrade transcript 1\nsecret: kiwi", "line 2: \"kiwi\" is not five letters"),
            ("playgrade transcript 1\n> spray", "it needs a line `secret: WORD`"),
            ("playgrade transcript 1\nphrase: a\n> 1\n[spin 0]", "line 4: \"0\" is not an amount"),
            ("playgrade transcript 2\nlab: pig\n\n[draw 7 of 6]", "line 4: a draw is written like"),
            ("playgrade transcript 3\n", "its format version is 3"),
        ] {
            let error = format!("{:#}", Transcript::parse(text).unwrap_err());
            assert!(error.starts_with(said), "{error}");
        }
    }
}
