//! A game as text that a person can write by hand. `docs/transcripts.md` describes the format.

use crate::games::{lingo::Word, lists, wheel::Spin};
use crate::text;
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::{fmt, path::Path};

const VERSION: u32 = 1;
const FIRST_LINE: &str = "playgrade transcript";
const KEYS: [&str; 4] = ["secret", "phrase", "words", "chance"];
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
}

/// One typed line, and what the game printed next.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Turn {
    pub typed: String,
    /// Where the wheel stops, if this line spins it.
    pub spin: Option<Spin>,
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
        ensure!(Transcript::is_one(text), "a transcript starts with the line `{FIRST_LINE} {VERSION}`");
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim_start().starts_with('#'));
        let mut lines = lines.skip_while(|(_, line)| line.trim().is_empty()).peekable();
        let version = lines.next().and_then(|(_, line)| line.split_whitespace().nth(2)).unwrap_or("none");
        ensure!(
            version == VERSION.to_string(),
            "its format version is {version}, but this playgrade reads version {VERSION}"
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
        let answer =
            answer.context("it needs a line `secret: WORD` or `phrase: THE PHRASE` above the game")?;
        let mut transcript = Transcript { words, chance, ..Transcript::new(answer, vec![]) };
        lines.next_if(|(_, line)| line.trim().is_empty());
        for (number, line) in lines {
            transcript.add_line(number, line).with_context(|| format!("line {number}"))?;
        }
        Ok(transcript)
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

fn header(
    line: &str,
    answer: &mut Option<Answer>,
    words: &mut Vec<Word>,
    chance: &mut Option<Steer>,
) -> Result<()> {
    let (key, value) = line.split_once(':').context("expected `key: value`; a blank line ends the header")?;
    let word = |text: &str| text.parse::<Word>().map_err(|why| anyhow!(why));
    match (key.trim().to_lowercase().as_str(), value.trim()) {
        ("secret" | "phrase", _) if answer.is_some() => bail!("a transcript has one secret or phrase"),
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
        writeln!(f, "{FIRST_LINE} {VERSION}")?;
        match &self.answer {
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
        write_shown(f, &self.opening)?;
        for Turn { typed, spin, shown, .. } in &self.turns {
            let quote = if typed.trim() != typed || typed.starts_with('"') { "\"" } else { "" };
            writeln!(f, "{}", format!("> {quote}{typed}{quote}").trim_end())?;
            if let Some(spin) = spin {
                writeln!(f, "[spin {spin}]")?;
            }
            write_shown(f, shown)?;
        }
        Ok(())
    }
}

fn write_shown(f: &mut fmt::Formatter, shown: &str) -> fmt::Result {
    shown.lines().try_for_each(|line| {
        let start = line.trim_start();
        let escape = if start.starts_with(['>', '#', '\\']) || is_spin(start) { "\\" } else { "" };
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
    fn a_refusal_gives_the_line_and_the_cause() {
        for (text, said) in [
            ("playgrade transcript 1\nsecrt: guava", "line 2: unknown key `secrt`; did you mean `secret`?"),
            ("playgrade transcript 1\nsecret: kiwi", "line 2: \"kiwi\" is not five letters"),
            ("playgrade transcript 1\n> spray", "it needs a line `secret: WORD`"),
            ("playgrade transcript 1\nphrase: a\n> 1\n[spin 0]", "line 4: \"0\" is not an amount"),
            ("playgrade transcript 2\n", "its format version is 2"),
        ] {
            let error = format!("{:#}", Transcript::parse(text).unwrap_err());
            assert!(error.starts_with(said), "{error}");
        }
    }
}
