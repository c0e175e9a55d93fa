//! The `replay` command.

use super::{Exit, options, terminal};
use crate::driver::Program;
use crate::judge::{Flaw, Grader, Materials, Played, Reference, judge_transcript, pasted};
use crate::labs::settings::Settings;
use crate::transcript::Transcript;
use crate::verdict::{Finding, Verdict};
use crate::{labs, report, text};
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};

/// Check transcripts or pasted games against the rules, or play them with a program
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  playgrade replay lingo pasted-from-my-terminal.txt
  playgrade replay lingo game.txt --program lingo.py")]
pub struct Args {
    #[arg(help = options::LAB_HELP)]
    lab: String,
    /// Transcripts, or games copied from a terminal
    #[arg(required = true, value_name = "TRANSCRIPT")]
    transcripts: Vec<PathBuf>,
    /// Type each game's input into this program, and check what it prints
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
    /// The seed of the program's own chance
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    files: options::LabFiles,
    #[command(flatten)]
    interpreter: options::PythonOptions,
}

pub fn run(args: Args) -> Result<Exit> {
    let near = options::near(args.program.as_ref().unwrap_or(&args.transcripts[0]));
    let lab = labs::open_near(&args.lab, &near, args.interpreter.python.as_deref())?;
    let rubric = Settings::load(lab, args.files.config.as_deref())?.rubric;
    let materials = Materials { seed: args.seed, ..args.files.materials()? };
    let Some(path) = &args.program else {
        let reference = lab.reference(&rubric, &materials)?;
        let judge = |game: &Transcript| {
            Ok(Played { transcript: game.clone(), judgement: judge_transcript(&*reference, game)? })
        };
        return each(&args.transcripts, &*reference, 1, judge, |flaw| Finding {
            hint: String::new(),
            ..flaw.finding
        });
    };
    let program = Program::load(path)?;
    let grader = Grader::new(lab, &rubric, &materials, args.interpreter.find()?)?;
    let program = grader.supplied(&program);
    let runner = std::cell::RefCell::new(grader.open(&program)?);
    let finding = |flaw| grader.finding(&runner.borrow(), flaw);
    if let Some(flaw) = runner.borrow().unrunnable() {
        return show(&path.display().to_string(), flaw.verdict, finding(flaw));
    }
    let mut games = grader.play_games(&mut runner.borrow_mut())?;
    let judge = |game: &Transcript| {
        let attempt = games.play(&mut runner.borrow_mut(), &grader.reference.game_of(game.clone())?)?;
        let (played, opening) = (games.played(&attempt), &games.survey.opening);
        // What no single game shows, such as a secret that never changes, explains a game that could not be set up.
        let is_unlike = game.turns.is_empty() || played.transcript.answer != game.answer;
        Ok(if is_unlike && !opening.judgement.breaches.is_empty() { opening.clone() } else { played })
    };
    // Feedback gives a transcript for each broken rule, and it may break others first.
    each(&args.transcripts, &*grader.reference, usize::MAX, judge, finding)
}

/// Judges every file, whatever becomes of the others, shows up to `most` broken rules of each, and gives
/// the worst status.
fn each(
    paths: &[PathBuf],
    reference: &dyn Reference,
    most: usize,
    mut judge: impl FnMut(&Transcript) -> Result<Played>,
    finding: impl Fn(Flaw) -> Finding,
) -> Result<Exit> {
    let mut worst = Exit::Done;
    for path in paths {
        let name = path.display().to_string();
        let played = read(path, reference).and_then(|game| judge(&game).context(name.clone()));
        let exit = match played {
            Err(error) => {
                terminal::error(&error);
                Exit::NoVerdict
            }
            Ok(played) if played.judgement.breaches.is_empty() => {
                terminal::print(&text::plain(&format!("{name}: ok, {}\n", summary(&played))))?;
                Exit::Done
            }
            Ok(played) => {
                let mut breaches: Vec<_> = played.judgement.breaches.iter().collect();
                breaches.sort_by_key(|breach| breach.at);
                breaches.dedup_by_key(|breach| &breach.flaw.finding.summary);
                let mut exits = vec![];
                for breach in breaches.into_iter().take(most) {
                    let place = format!("{name}:{}", played.transcript.line_of(breach.at));
                    let finding = Finding { transcript: None, ..finding(played.evidence(breach)) };
                    exits.push(show(&place, breach.flaw.verdict, finding)?);
                }
                if exits.contains(&Exit::Failed) { Exit::Failed } else { Exit::NoVerdict }
            }
        };
        worst = worst.max(exit);
    }
    Ok(worst)
}

fn read(path: &Path, reference: &dyn Reference) -> Result<Transcript> {
    let text = text::read(path)?;
    if text.trim().is_empty() {
        bail!("{} is empty", path.display());
    }
    let game =
        if Transcript::is_one(&text) { Transcript::parse(&text) } else { pasted::read(reference, &text) };
    game.with_context(|| path.display().to_string())
}

fn show(place: &str, verdict: Verdict, finding: Finding) -> Result<Exit> {
    terminal::print(&text::plain(&format!(
        "{place}: {}\n{}\n",
        finding.summary,
        report::feedback::evidence(&finding)
    )))?;
    Ok(if verdict == Verdict::Fail { Exit::Failed } else { Exit::NoVerdict })
}

fn summary(Played { transcript, judgement }: &Played) -> String {
    let (answer, lines) = (transcript.answer.to_string(), text::count(transcript.turns.len(), "typed line"));
    let free = |at| {
        format!("up to the input on line {}, which a program may take or refuse", transcript.line_of(at))
    };
    match (judgement.free_from, answer.is_empty()) {
        (Some(at), true) => free(at),
        (Some(at), false) => format!("with {answer}, {}", free(at)),
        (None, true) => lines,
        (None, false) => format!("{lines} with {answer}"),
    }
}
