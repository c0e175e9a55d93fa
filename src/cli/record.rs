//! The `record` command.

use super::{Exit, options, starter, terminal};
use crate::driver::Program;
use crate::judge::play::{Next, Screen};
use crate::judge::{Grader, bench::Bench, game, reading};
use crate::labs::settings::Settings;
use crate::transcript::{MAX_TURNS, MAX_TYPED, Transcript};
use crate::{labs, report, text};
use anyhow::{Context, Result, bail, ensure};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use std::os::unix::fs::FileExt;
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
    let mut bench = Bench::open(&grader, &program, 0)?;
    let mut referee = grader.suite.referee()?;
    let obstacle = match grader.unrunnable(&bench) {
        None => game::survey(&mut bench, &mut *referee, &mut vec![]).map(|survey| survey.obstacle())?,
        flaw => flaw,
    };
    if let Some(finding) = obstacle.map(|flaw| grader.finding(&bench, flaw)) {
        bail!(
            "{} cannot be played: {}\n{}",
            args.program.display(),
            finding.summary,
            report::feedback::evidence(&finding).trim_end()
        );
    }
    let mut rng = ChaCha8Rng::seed_from_u64(args.seed.unwrap_or_else(rand::random));
    let (setup, mut game) = referee
        .deal(&mut bench, &mut rng)
        .with_context(|| format!("cannot record {}", args.program.display()))?;
    let file = starter::create_new(&args.out)?;
    // A transcript only grows, so writing it over itself loses nothing.
    let save = |game: &Transcript| {
        file.write_all_at(game.to_string().as_bytes(), 0).with_context(|| format!("cannot write {out}"))
    };

    let mut step = bench.start(&setup)?;
    let mut screen = Screen::new("", Next::Ended);
    loop {
        terminal::print(&text::plain(&reading::visible(&step.output)))?;
        let asks = screen.add(step).is_some();
        *game.turns.last_mut().map_or(&mut game.opening, |turn| &mut turn.shown) = text::plain(&screen.text);
        if let Some(draws) = game.last_draws() {
            *draws = screen.drew.iter().map(|drawn| drawn.draw.clone()).collect();
        }
        save(&game)?;
        let line = if asks && game.turns.len() < MAX_TURNS { terminal::read_line()? } else { None };
        let Some(line) = line else { break };
        let line: String = text::plain(&line).chars().take(MAX_TYPED / 4).collect();
        let turn = referee.turn(&game.turns, &line, &mut rng);
        step = bench.session.type_line(&line, &referee.script(&turn))?;
        if referee.is_games_ask(&game.turns, &screen) {
            game.turns.push(turn);
            screen = Screen::new("", Next::Ended);
        } else {
            screen.text += &format!("{line}\n");
        }
    }
    if let Next::Fault(fault) = &screen.next {
        let finding = grader.finding(&bench, fault.into());
        terminal::warn(&format!("{}\n{}", finding.summary, report::feedback::evidence(&finding).trim_end()));
    }
    terminal::note(&format!("saved {} in {out}", text::count(game.turns.len(), "typed line")));
    Ok(Exit::Done)
}
