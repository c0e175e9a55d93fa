//! The `hint` command.

use super::{Exit, solving::Options, terminal};
use crate::{
    games::lingo::{Status, Word},
    report::solver::hints::{self, Advice},
    solver::{self, Basis, Goal, Measures, Name, Outcome, Problem, Proof, Turn},
    text::count,
};
use anyhow::Result;

/// Lists the Lingo words that are still possible, and the best next guesses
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
            "a status has five marks, each a dash or the letter of {guess} in that place, small or capital"
        )
    })?;
    Ok((guess, status))
}

pub fn run(args: Args) -> Result<Exit> {
    args.options.run(|problem| {
        args.options.check(problem, &[args.strategy], args.opener.as_slice())?;
        hint(&args, problem)
    })
}

fn hint(args: &Args, whole: &Problem) -> Result<Exit> {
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
    let opener = args.opener.filter(|_| args.turns.is_empty());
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
