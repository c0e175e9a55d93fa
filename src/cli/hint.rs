//! The `hint` command.

use super::{
    Exit,
    solving::{Options, check_length},
    terminal,
};
use crate::{
    games::{
        any_length::{Status, Word},
        lingo::{Game, Reply, Rules},
    },
    report::solver::hints::{self, Advice, Reviewed},
    solver::{self, Basis, Goal, Measures, Name, Outcome, Problem, Proof, Turn},
    text::count,
    transcript::{Answer, Transcript},
};
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

/// List the Lingo words that are still possible, and the best next guesses
#[derive(clap::Args)]
#[command(after_help = "\
A status is written as in the game: a capital is in its place, a small letter is elsewhere in the secret,
and a dash is neither.

Examples:
  playgrade hint spray=---a- again=agA--
  playgrade hint --transcript game.txt")]
pub struct Args {
    /// The guesses so far, each with its status
    #[arg(value_name = "GUESS=STATUS", value_parser = parse_turn)]
    turns: Vec<Turn>,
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
    // The game prints a status with spaces between its marks.
    let status = Status::read(&written.replace(' ', ""), guess).ok_or_else(|| {
        format!(
            "a status has {} marks, each a dash or the letter of {guess} in that place, small or capital",
            guess.length()
        )
    })?;
    Ok((guess, status))
}

pub fn run(args: Args) -> Result<Exit> {
    args.options.run(|problem| {
        args.options.check(problem, &[args.strategy], args.opener.as_slice())?;
        match &args.transcript {
            Some(path) => review(&args, problem, path),
            None => hint(&args, problem),
        }
    })
}

fn hint(args: &Args, whole: &Problem) -> Result<Exit> {
    args.turns.iter().try_for_each(|&(guess, _)| check_length(whole, guess))?;
    ensure!(whole.starts().count() == 1, "say which first letter is shown, as in --first-letter=s");
    let rest = args.turns.iter().fold(whole.clone(), |rest, &turn| rest.after(turn));
    let say = |text: &str, exit| terminal::print(text).map(|()| exit);
    if rest.secrets.is_empty() {
        return say(&hints::contradiction(&solver::contradiction(&whole.secrets, &args.turns)), Exit::Failed);
    }
    if let Some(turn) = args.turns.iter().position(|&(_, status)| status == Status::WIN) {
        return say(&format!("{} was found in {}.\n", rest.secrets[0], count(turn + 1, "guess")), Exit::Done);
    }
    terminal::print(&hints::words_left(&rest.secrets))?;
    if rest.limit == Some(0) {
        return say("\nNo guess is left.\n", Exit::Failed);
    }
    let opener = if args.turns.is_empty() { args.opener } else { None };
    let (advice, outcomes) = advise(args, &rest, opener, args.top.into())?;
    let standing = match outcomes.first().map(|outcome| outcome.basis) {
        Some(Basis::Search { proof: Proof::Proved, .. }) if opener.is_some() => "proved for this opener",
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

/// The best guesses, and the outcomes behind them if they come from a search.
fn advise(
    args: &Args,
    rest: &Problem,
    opener: Option<Word>,
    top: usize,
) -> Result<(Vec<Advice>, Vec<Outcome>)> {
    let is_useful = |advice: &Advice| {
        let measures = Measures::of(advice.guess, &rest.secrets);
        opener.is_some() || measures.may_win || measures.parts > 1
    };
    if let Some(strategy) = args.strategy.strategy(rest.secrets.len(), args.options.seed) {
        let guesses = opener.map_or_else(|| solver::preferences(rest, &*strategy), |opener| vec![opener]);
        let advice = guesses.into_iter().take(top).map(|guess| Advice { guess, mean: None });
        return Ok((advice.filter(is_useful).collect(), Vec::new()));
    }
    let goal = opener.map_or(Goal::Openers { among: Vec::new(), top }, Goal::After);
    let outcomes = args.options.search(rest, goal, None)?;
    let advice =
        |outcome: &Outcome| Some(Advice { guess: outcome.games.as_ref()?.opener()?, mean: outcome.mean() });
    Ok((outcomes.iter().filter_map(advice).filter(is_useful).collect(), outcomes))
}

fn review(args: &Args, lists: &Problem, path: &Path) -> Result<Exit> {
    let transcript = Transcript::read(path)?;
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
    let (mut reviewed, mut opener, mut is_proved) = (Vec::new(), args.opener, args.strategy == Name::Optimal);
    for turn in turns {
        let (advice, outcomes) =
            if rest.limit == Some(0) { Default::default() } else { advise(args, &rest, opener.take(), 1)? };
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
    terminal::print(&hints::review(&reviewed, secret, args.strategy, is_proved))?;
    Ok(args.options.exit(&[]))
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
