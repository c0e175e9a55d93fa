//! The `record` command.

use super::{Exit, options, starter, terminal};
use crate::driver::Program;
use crate::judge::{Grader, LiveGame};
use crate::labs::settings::Settings;
use crate::marks::store;
use crate::{labs, report, text};
use anyhow::{Context, Result, bail, ensure};
use std::path::PathBuf;

/// Play a program yourself, and save the game as a transcript
#[derive(clap::Args)]
#[command(
    after_help = "The file is saved after every line. Ctrl-D stops.\n\nExample:\n  playgrade record lingo lingo.py --out game.txt"
)]
pub struct Args {
    #[arg(help = options::LAB_HELP)]
    lab: String,
    /// The Python program to play
    program: PathBuf,
    /// A new file for the transcript
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The same seed gives the same game [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    files: options::LabFiles,
    #[command(flatten)]
    interpreter: options::PythonOptions,
}

pub fn run(args: Args) -> Result<Exit> {
    let (program, out) = (Program::load(&args.program)?, args.out.display());
    ensure!(args.out.symlink_metadata().is_err(), "{out} exists already; choose another name");
    let lab = labs::open_near(&args.lab, &options::near(&args.program), args.interpreter.python.as_deref())?;
    let settings = Settings::load(lab, args.files.config.as_deref())?;
    let grader = Grader::new(lab, &settings.rubric, &args.files.materials()?, args.interpreter.find()?)?;
    let program = grader.supplied(&program);
    let started = LiveGame::start(&grader, &program, args.seed.unwrap_or_else(rand::random));
    let mut game = match started.with_context(|| format!("cannot record {}", args.program.display()))? {
        Ok(game @ LiveGame { hindrance: None, .. }) => game,
        Ok(LiveGame { hindrance: Some(finding), .. }) | Err(finding) => {
            let evidence = report::feedback::evidence(&finding);
            bail!("{} cannot be played: {}\n{}", args.program.display(), finding.summary, evidence.trim_end())
        }
    };
    starter::create_new(&args.out)?;
    loop {
        terminal::print(&game.printed)?;
        store::replace(&args.out, game.transcript.to_string().as_bytes())?;
        let line = if game.is_asking() { terminal::read_line()? } else { None };
        let Some(line) = line else { break };
        game.type_line(&line)?;
    }
    if let Some(finding) = game.fault(&grader) {
        terminal::warn(&format!("{}\n{}", finding.summary, report::feedback::evidence(&finding).trim_end()));
    }
    terminal::note(&format!("saved {} in {out}", text::count(game.transcript.turns.len(), "typed line")));
    Ok(Exit::Done)
}
