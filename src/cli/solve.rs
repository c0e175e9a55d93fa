//! The `solve` command.

use super::{
    Exit,
    solving::{Exports, Options, Repeats, check_length, parse_shard},
    terminal,
};
use crate::{
    games::any_length::Word,
    report::solver::summary,
    solver::{self, Game, Goal, Name, Problem, Shard},
};
use anyhow::{Result, ensure};

/// Play Lingo against one secret, or against every one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  playgrade solve ghoul
  playgrade solve --all --csv games.csv
  playgrade solve --all --strategy optimal --opener tares --tree tree.txt")]
pub struct Args {
    /// The secret of the one game to show
    #[arg(required_unless_present = "all", conflicts_with = "all")]
    word: Option<Word>,
    /// Play every secret, and print the distribution
    #[arg(long)]
    all: bool,
    /// How to choose each guess
    #[arg(long, value_name = "NAME", default_value = "fast")]
    strategy: Name,
    /// The first guess [default: the strategy's own choice]
    #[arg(long, value_name = "WORD")]
    opener: Option<Word>,
    #[command(flatten)]
    repeats: Repeats,
    #[command(flatten)]
    options: Options,
    /// Do one of N shares of the search, for `playgrade merge`
    #[arg(long, value_name = "I/N", value_parser = parse_shard, conflicts_with = "word")]
    shard: Option<Shard>,
    #[command(flatten)]
    exports: Exports,
}

pub fn run(args: Args) -> Result<Exit> {
    ensure!(
        args.shard.is_none() || args.strategy == Name::Optimal,
        "--shard is for the optimal strategy only"
    );
    if !args.exports.is_empty() {
        ensure!(args.all, "the files hold every game, so use --all in place of a word");
        ensure!(
            args.shard.is_none(),
            "one shard has no answer to write; ask `playgrade merge` for the files"
        );
    }
    args.exports.check()?;
    args.options.run(|problem| {
        args.options.check(problem, &[args.strategy], args.opener.as_slice())?;
        match args.word {
            Some(secret) => one_game(&args, problem, secret),
            None => all_games(&args, problem),
        }
    })
}

fn all_games(args: &Args, problem: &Problem) -> Result<Exit> {
    let outcome = match args.shard {
        Some(_) => args.options.search(problem, Goal::best(problem, args.opener), args.shard)?.swap_remove(0),
        None => args.options.play(problem, args.strategy, args.opener, &args.repeats)?,
    };
    args.exports.deliver(&outcome)?;
    // The verdict on a shard's search is the merge's to give.
    Ok(args.options.exit(&Vec::from_iter(args.shard.is_none().then_some(outcome))))
}

fn one_game(args: &Args, problem: &Problem, secret: Word) -> Result<Exit> {
    check_length(problem, secret)?;
    ensure!(
        problem.secrets.contains(&secret),
        "{secret} is not in the list of secrets; give a list that has it with --words FILE"
    );
    let problem = &problem.start_for(secret);
    let show = |game: &Game| terminal::print(&summary::one_game(game, &problem.secrets, problem.limit));
    if let Some(strategy) = args.strategy.strategy(problem.secrets.len(), args.options.seed) {
        let game = solver::play_one(problem, &*strategy, args.opener, secret);
        show(&game)?;
        return Ok(if game.is_lost(problem.limit) { Exit::Failed } else { Exit::Done });
    }
    let outcome = args.options.play(problem, args.strategy, args.opener, &args.repeats)?;
    let standing = summary::standing(&outcome);
    if let Some(games) = &outcome.games {
        show(&games[problem.secrets.partition_point(|&word| word < secret)])?;
        let which = if problem.first_letter { " with this first letter" } else { "" };
        terminal::print(&format!("The total for every secret{which} is {}, {standing}\n", games.total()))?;
    } else {
        terminal::print(&format!("no game, {standing}\n"))?;
    }
    Ok(args.options.exit(&[outcome]))
}
