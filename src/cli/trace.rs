//! The `trace` command.

use super::options::{LabFiles, PythonOptions};
use super::{Exit, terminal};
use crate::driver::Program;
use crate::labs::settings::Settings;
use crate::report::diagram;
use crate::{labs, text, trace};
use anyhow::{Context, Result};
use std::io::{IsTerminal, Read, Write, stdin};
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// More piped input than this is not read.
const MOST_INPUT_BYTES: u64 = 1 << 20;

/// Draw a Python program's stack and heap at one of its lines
///
/// The program runs confined, with the labs' libraries, up to --line or else to the first comment it reaches
/// that holds STOP or DRAW STACK.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  playgrade trace stack.py
  playgrade trace lingo.py --line 31 --time 3 --input cloud --format svg > key.svg")]
pub struct Args {
    /// Any small Python program
    program: PathBuf,
    /// Stop when this line is about to run
    #[arg(long, value_name = "N", value_parser = from_one)]
    line: Option<NonZeroUsize>,
    /// Stop the Nth time that the line or comment is reached
    #[arg(long, value_name = "N", default_value = "1", value_parser = from_one)]
    time: NonZeroUsize,
    /// A line to type when the program asks; repeat it for more [default: read standard input]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    input: Vec<String>,
    /// How to draw it
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// The same seed gives the same random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    files: LabFiles,
    #[command(flatten)]
    interpreter: PythonOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Svg,
    Json,
}

fn from_one(number: &str) -> Result<NonZeroUsize, &'static str> {
    number.parse().map_err(|_| "give a whole number, counting from 1")
}

pub fn run(args: Args) -> Result<Exit> {
    let program = Program::load(&args.program)?;
    let libraries = libraries(&args.files)?;
    let python = args.interpreter.find()?;
    let request = trace::Request {
        line: args.line.map(NonZeroUsize::get),
        time: args.time.get(),
        seed: args.seed,
        libraries: &libraries,
    };
    let mut script = (!args.input.is_empty()).then(|| lines(&(args.input.join("\n") + "\n")));
    let answer = |prompt: &str| match &mut script {
        Some(lines) => Ok(lines.next()),
        None if stdin().is_terminal() => ask(prompt),
        None => Ok(script.insert(piped()?).next()),
    };
    let drawn = trace::at_line(&python, &program, &request, answer)?;
    terminal::print(&match args.format {
        Format::Text => diagram::text(&drawn),
        Format::Svg => diagram::svg(&drawn),
        Format::Json => diagram::json(&drawn)?,
    })?;
    Ok(Exit::Done)
}

/// Every lab's library. A settings file is for the lab that it names, or else for the first.
fn libraries(files: &LabFiles) -> Result<Vec<trace::Library>> {
    let materials = files.materials()?;
    let settings = files.config.as_deref().map(text::read).transpose()?.unwrap_or_default();
    let table: toml::Table = settings.parse().unwrap_or_default();
    let named = table.get("lab").and_then(|name| labs::find(&name.as_str()?.to_lowercase()));
    let mut libraries = Vec::new();
    for (index, lab) in labs::all().into_iter().enumerate() {
        let is_its = named.map_or(index == 0, |named| named.name() == lab.name());
        let config = if is_its { files.config.as_deref() } else { None };
        let rubric = Settings::load(lab, config)?.rubric;
        libraries.extend(lab.reference(&rubric, &materials)?.library());
    }
    Ok(libraries)
}

fn lines(text: &str) -> std::vec::IntoIter<String> {
    text.lines().map(String::from).collect::<Vec<_>>().into_iter()
}

fn piped() -> Result<std::vec::IntoIter<String>> {
    let mut bytes = Vec::new();
    stdin().take(MOST_INPUT_BYTES).read_to_end(&mut bytes).context("cannot read standard input")?;
    Ok(lines(&text::unix_lines(text::decode(&bytes).text)))
}

/// Lets a person answer. The prompt goes to standard error, since standard output holds the drawing.
fn ask(prompt: &str) -> Result<Option<String>> {
    write!(std::io::stderr(), "{}", text::plain(prompt)).context("cannot show the program's prompt")?;
    stdin().lines().next().transpose().context("cannot read standard input")
}
