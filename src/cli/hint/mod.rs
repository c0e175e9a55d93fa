//! The `hint` command.

mod adviser;
mod interactive;
mod review;

use super::{
    Exit,
    solving::{Options, check_length},
    terminal,
};
use crate::{
    games::any_length::{Status, Word},
    report::solver::hints,
    solver::{self, Basis, Name, Problem, Proof, Turn},
};
use adviser::Adviser;
use anyhow::{Result, ensure};
use std::path::PathBuf;

/// The most remaining words that are listed.
const LISTED: usize = 200;

/// List the Lingo words that are still possible, and the best next guesses
#[derive(clap::Args)]
#[command(after_help = "\
A status is written as in the game: a capital is in its place, a small letter is elsewhere in the secret,
and a dash is neither. Wordle's colours work too: g, y and b for green, yellow and black, or the squares.

Examples:
  playgrade hint spray=---a- again=agA--
  playgrade hint spray=bbbyb
  playgrade hint --interactive
  playgrade hint --transcript game.txt")]
pub struct Args {
    /// The guesses so far, each with its status
    #[arg(value_name = "GUESS=STATUS", value_parser = parse_turn)]
    turns: Vec<Turn>,
    /// Play beside you: suggest a word each turn, and ask what you played and its status
    #[arg(long, conflicts_with_all = ["transcript", "top", "state"])]
    interactive: bool,
    /// Review a recorded game turn by turn, beside the solver's own guesses
    #[arg(long, value_name = "FILE", conflicts_with_all = ["turns", "top", "state"])]
    transcript: Option<PathBuf>,
    /// How many next guesses to show
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    top: u16,
    /// How to choose the next guess
    #[arg(long, value_name = "NAME", default_value = "fast")]
    strategy: Name,
    /// The solver's first guess [default: the strategy's own choice]
    #[arg(long, value_name = "WORD")]
    opener: Option<Word>,
    #[command(flatten)]
    options: Options,
}

fn parse_turn(text: &str) -> Result<Turn, String> {
    let (guess, written) =
        text.split_once('=').ok_or("give a guess, = and its status, such as again=agA--")?;
    let guess: Word = guess.parse()?;
    Ok((guess, Status::typed(written, guess)?))
}

pub fn run(args: Args) -> Result<Exit> {
    args.options.run(|problem| {
        args.options.check(problem, &[args.strategy], args.opener.as_slice())?;
        args.turns.iter().try_for_each(|&(guess, _)| check_length(problem, guess))?;
        let adviser = Adviser { options: &args.options, strategy: args.strategy, opener: args.opener };
        if let Some(path) = &args.transcript {
            return review::review(&adviser, problem, path);
        }
        if !args.interactive {
            return hint(&args, &adviser, problem);
        }
        match interactive::begin(problem)? {
            Some(start) => hint(&args, &adviser, &start),
            None => Ok(Exit::Done),
        }
    })
}

fn hint(args: &Args, adviser: &Adviser, whole: &Problem) -> Result<Exit> {
    ensure!(whole.starts().count() == 1, "say which first letter is shown, as in --first-letter=s");
    let rest = whole.after_all(&args.turns);
    let say = |text: &str, exit| terminal::print(text).map(|()| exit);
    if rest.secrets.is_empty() {
        return say(&hints::contradiction(&solver::contradiction(&whole.secrets, &args.turns)), Exit::Failed);
    }
    if let Some(turn) = args.turns.iter().position(|&(_, status)| status == Status::WIN) {
        return say(&hints::found(rest.secrets[0], turn + 1), Exit::Done);
    }
    if args.interactive {
        return interactive::play_along(adviser, whole, args.turns.clone());
    }
    terminal::print(&hints::words_left(&rest.secrets, LISTED))?;
    if rest.limit == Some(0) {
        return say("\nNo guess is left.\n", Exit::Failed);
    }
    let has_opener = args.turns.is_empty() && args.opener.is_some();
    let (advice, outcomes) = adviser.advise(&rest, args.turns.len(), args.top.into())?;
    let standing = match outcomes.first().map(|outcome| outcome.basis) {
        Some(Basis::Search { proof: Proof::Proved, .. }) if has_opener => "proved for this opener",
        Some(Basis::Search { proof: Proof::Proved, .. }) => "proved optimal",
        Some(Basis::Search { proof: Proof::Impossible, .. }) => {
            return say("\nNo guess is sure to win within the limit; that is proved.\n", Exit::Failed);
        }
        _ if advice.is_empty() => {
            return say("\nThe search stopped before it found a guess.\n", Exit::NoVerdict);
        }
        _ => "not proved optimal",
    };
    say(&hints::next_guesses(&advice, &rest.secrets, args.strategy, standing), args.options.exit(&outcomes))
}
