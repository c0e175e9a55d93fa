//! The `play` command.

use super::{Exit, options, solving::parse_length, terminal};
use crate::{
    games::{lingo::Rules, lingo_terminal::TerminalGame, lists},
    judge::Reply,
    labs::{self, settings::Settings},
};
use anyhow::{Result, ensure};

/// Play the reference game in the terminal
#[derive(clap::Args)]
#[command(
    after_help = "Ctrl-D ends the game and shows the answer.\n\nExample:\n  playgrade play wheel --seed 7"
)]
pub struct Args {
    #[arg(help = options::LAB_HELP)]
    lab: String,
    /// The same seed gives the same game [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// For Lingo, take the words of this length from --words, 4 to 8 [default: the list's one length, or 5]
    #[arg(long, value_name = "N", value_parser = parse_length)]
    length: Option<usize>,
    /// For Lingo, show the secret's first letter before the first guess
    #[arg(long)]
    first_letter: bool,
    #[command(flatten)]
    files: options::LabFiles,
    #[command(flatten)]
    interpreter: options::PythonOptions,
}

pub fn run(args: Args) -> Result<Exit> {
    let lab = labs::open(&args.lab, args.interpreter.python.as_deref())?;
    let seed = args.seed.unwrap_or_else(rand::random);
    if lab.is_built_in() && lab.name() == "lingo" {
        let list = lists::words_of_length(args.files.words.as_deref(), args.length)?;
        // The lab has only the handout's game, so any other is set up here.
        if args.first_letter || list.entries[0].length() != 5 {
            let rubric = Settings::load(lab, args.files.config.as_deref())?.rubric;
            let rules = Rules { quit_word: rubric.rule("quit_word")?, turn_limit: rubric.turn_limit()? };
            let words = terminal::entries(list);
            return play(|lines| {
                let mut game = TerminalGame::new(words.clone(), &rules, seed);
                if args.files.words.is_none() {
                    game.allow(&lists::unfit_words());
                }
                game.shows_first_letter = args.first_letter;
                Ok(labs::lingo::reply(game, lines))
            });
        }
    } else {
        ensure!(
            args.length.is_none() && !args.first_letter,
            "--length and --first-letter are for lingo only"
        );
    }
    let reference = args.files.reference(lab)?;
    play(|lines| reference.reply(lines, seed))
}

/// `reply_to` is given all the lines so far.
fn play(reply_to: impl Fn(&[String]) -> Result<Reply>) -> Result<Exit> {
    let mut lines = vec![];
    loop {
        let reply = reply_to(&lines)?;
        terminal::print(&reply.text)?;
        if reply.is_over {
            break;
        }
        let Some(line) = terminal::read_line()? else {
            terminal::print(&reply.farewell)?;
            break;
        };
        lines.push(line);
    }
    Ok(Exit::Done)
}
