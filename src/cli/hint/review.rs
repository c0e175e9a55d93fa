//! Sets a recorded game beside the solver's own guesses.

use super::adviser::Adviser;
use crate::{
    cli::{Exit, solving::check_length, terminal},
    games::{
        any_length::{Status, Word},
        lingo::{Game, Reply, Rules},
    },
    report::solver::hints::{self, Reviewed},
    solver::{Basis, Name, Problem, Proof, Turn},
    transcript::{Answer, Transcript},
};
use anyhow::{Result, bail, ensure};
use std::path::Path;

pub fn review(adviser: &Adviser, lists: &Problem, path: &Path) -> Result<Exit> {
    let mut transcript = Transcript::read(path)?;
    transcript.words.extend(adviser.options.unfit_words());
    let Answer::Secret(secret) = transcript.answer else {
        let other = if let Answer::Drawn { lab, .. } = &transcript.answer { lab } else { "Wheel of Fortune" };
        bail!("{} is a game of {other}, and `hint` knows only Lingo", path.display());
    };
    let secret = Word::from(secret);
    check_length(lists, secret)?;
    let turns = scored_turns(&transcript, secret, lists);
    ensure!(
        !turns.is_empty(),
        "{} holds no guess that is in the list; give the game's own with --words FILE",
        path.display()
    );
    let mut secrets = lists.secrets.clone();
    if let Err(place) = secrets.binary_search(&secret) {
        terminal::note(&format!("the secret {secret} is not in the list, so it was added"));
        secrets.insert(place, secret);
    }
    let Problem { secrets, guesses, .. } = Problem::new(secrets, lists.guesses.clone(), lists.kernel)?;
    let mut rest = Problem { secrets, guesses, ..*lists }.start_for(secret);
    let (mut reviewed, mut is_proved) = (Vec::new(), adviser.strategy == Name::Optimal);
    for turn in turns {
        let (advice, outcomes) = if rest.limit == Some(0) {
            Default::default()
        } else {
            adviser.advise(&rest, reviewed.len(), 1)?
        };
        is_proved &= !outcomes
            .iter()
            .any(|outcome| matches!(outcome.basis, Basis::Search { proof: Proof::Unfinished { .. }, .. }));
        let (next, solver) = (rest.after(turn), advice.first().map(|advice| advice.guess));
        reviewed.push(Reviewed {
            turn,
            left: next.secrets.len(),
            solver,
            secrets: std::mem::replace(&mut rest, next).secrets,
        });
    }
    terminal::print(&hints::review(&reviewed, secret, adviser.strategy, is_proved))?;
    Ok(adviser.options.exit(&[]))
}

/// The engine decides which lines are turns and what they earn, whatever the transcript shows.
fn scored_turns(transcript: &Transcript, secret: Word, lists: &Problem) -> Vec<Turn> {
    let rules = Rules::default();
    let is_word = |word: Word| {
        transcript.words.iter().any(|&own| word == own.into()) || lists.guesses.binary_search(&word).is_ok()
    };
    let (mut game, mut turns) = (Game::new(secret, &rules), Vec::new());
    for line in &transcript.turns {
        let reply = game.play(&line.typed, is_word);
        match reply {
            Reply::Scored(guess, status) | Reply::Lost(guess, status) => turns.push((guess, status)),
            Reply::Won { .. } => turns.push((secret, Status::WIN)),
            Reply::NotAWord
                if Word::new(&line.typed).is_some_and(|word| word.length() == secret.length()) =>
            {
                terminal::note(&format!(
                    "line {}: {} is not in the list, so it is no turn",
                    line.line, line.typed
                ));
            }
            Reply::NotAWord | Reply::Quit => {}
        }
        if reply.ends_game() {
            break;
        }
    }
    turns
}
