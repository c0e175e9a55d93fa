//! The command line: one file per command, and the only code that prints.

mod appeal;
mod check;
mod compare;
mod completions;
mod exit;
mod grade;
mod gradebook;
mod gradescope;
mod help;
mod hint;
mod lab;
mod merge;
mod openers;
mod options;
mod play;
mod progress;
mod record;
mod remembered;
mod replay;
mod review;
mod settings;
mod solve;
mod solving;
mod starter;
mod terminal;
mod trace;

use clap::{CommandFactory, FromArgMatches, Parser};
use exit::Exit;
use std::process::ExitCode;

/// Grade any Python lab from your own solution, and solve Lingo exactly
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  playgrade grade my-lab submissions.zip --out report
  playgrade grade lingo submissions.zip --out report
  playgrade check lingo lingo.py
  playgrade solve --all

Exit status: 0 done, 1 something checked failed, 2 a wrong call, unreadable input or no verdict"
)]
#[command(name = "playgrade")]
enum Command {
    Lab(lab::Args),
    Grade(grade::Args),
    Review(review::Args),
    Gradebook(gradebook::Args),
    Gradescope(gradescope::Args),
    Appeal(appeal::Args),
    Settings(settings::Args),
    Check(check::Args),
    Starter(starter::Args),
    Trace(trace::Args),
    Play(play::Args),
    Record(record::Args),
    Replay(replay::Args),
    Solve(solve::Args),
    Hint(hint::Args),
    Compare(compare::Args),
    Openers(openers::Args),
    Merge(merge::Args),
    Completions(completions::Args),
}

/// Runs the command in this process's arguments, and gives its exit status.
pub fn run() -> ExitCode {
    let matches = help::grouped(Command::command()).get_matches();
    let command = Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let result = match command {
        Command::Lab(args) => lab::run(args),
        Command::Grade(args) => grade::run(args),
        Command::Review(args) => review::run(args),
        Command::Gradebook(args) => gradebook::run(args),
        Command::Gradescope(args) => gradescope::run(args),
        Command::Appeal(args) => appeal::run(args),
        Command::Settings(args) => settings::run(args),
        Command::Check(args) => check::run(args),
        Command::Starter(args) => starter::run(args),
        Command::Trace(args) => trace::run(args),
        Command::Play(args) => play::run(args),
        Command::Record(args) => record::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Hint(args) => hint::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Openers(args) => openers::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Completions(args) => completions::run(args, Command::command()),
    };
    let exit = result.unwrap_or_else(|error| {
        terminal::error(&error);
        Exit::NoVerdict
    });
    ExitCode::from(exit as u8)
}
