//! The `check` command.

use super::{Exit, options, starter, terminal};
use crate::driver::Program;
use crate::judge::Grader;
use crate::verdict::{STYLE, Verdict};
use crate::{labs, report::checklist, sites, text};
use anyhow::{Result, bail};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How often `--watch` looks for a save.
const GLANCE: Duration = Duration::from_millis(250);

/// Check one program, and say what to fix first
#[derive(clap::Args)]
#[command(after_help = "\
The settings that `starter` put beside the program are used, unless --config names others.

Examples:
  playgrade check lingo lingo.py
  playgrade check lingo lingo.py --item exactMatch --watch")]
pub struct Args {
    #[arg(help = options::LAB_HELP)]
    lab: String,
    /// The program, or the folder that holds it
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Check only this function, `game` or `style`, and show all that was found
    #[arg(long, value_name = "NAME")]
    item: Option<String>,
    /// Show everything that was found, and not only the first thing to fix
    #[arg(long)]
    all: bool,
    /// Check again each time the program is saved, until Ctrl-C
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    options: options::Options,
}

pub fn run(mut args: Args) -> Result<Exit> {
    let lab = labs::open_near(&args.lab, &options::near(&args.path), args.options.python_path())?;
    adopt_starter(&mut args.options, &args.path, lab.is_built_in());
    let settings = args.options.settings(lab)?;
    let load = || sites::program_in(&args.path, &settings);
    let mut program = load()?;
    let grader = args.options.grader(lab, &settings)?;
    let item = args.item.as_deref().map(|name| item_named(&grader, name)).transpose()?;
    loop {
        if args.watch && std::io::stdout().is_terminal() {
            terminal::print("\x1b[2J\x1b[H")?;
        }
        let exit = check(&grader, &program, item.as_deref(), args.all)?;
        if !args.watch {
            return Ok(exit);
        }
        terminal::note(&format!("watching {}; Ctrl-C stops", args.path.display()));
        // An editor may remove a file for a moment as it saves, so an unreadable one is just not there yet.
        program = loop {
            std::thread::sleep(GLANCE);
            if let Some(saved) = load().ok().filter(|saved| *saved != program) {
                break saved;
            }
        };
    }
}

/// Takes the course's settings, lists and transcripts from the folder that `starter` wrote.
fn adopt_starter(options: &mut options::Options, path: &Path, has_lists: bool) {
    let [folder, _] = options::near(path);
    let beside = |name: &str| Some(folder.join(name)).filter(|path| path.exists());
    if let (None, Some(settings)) = (&options.files.config, beside(starter::SETTINGS)) {
        terminal::note(&format!("using the settings in {}", settings.display()));
        options.files.config = Some(settings);
        if has_lists {
            options.files.words = options.files.words.take().or(beside("words.txt"));
            options.files.phrases = options.files.phrases.take().or(beside("phrases.txt"));
        }
        options.fixtures = options.fixtures.take().or(beside(starter::FIXTURES));
    }
}

/// An item by its own name, or by this term's name for its function.
fn item_named(grader: &Grader, name: &str) -> Result<String> {
    let items: Vec<String> = grader.rubric.items().into_iter().map(|item| item.0).collect();
    let is_it = |item: &&String| {
        item.eq_ignore_ascii_case(name) || grader.rubric.name(item).eq_ignore_ascii_case(name)
    };
    if let Some(item) = items.iter().find(is_it) {
        return Ok(item.clone());
    }
    let names = || items.iter().map(|item| grader.rubric.name(item));
    match text::closest(name, names()) {
        Some(near) => bail!("there is no item {name}; did you mean {near}?"),
        None => bail!("there is no item {name}; the items are {}", names().collect::<Vec<_>>().join(", ")),
    }
}

fn check(grader: &Grader, program: &Program, only: Option<&str>, shows_all: bool) -> Result<Exit> {
    let mut graded = grader.grade_until(program, &|item| Some(item.name.as_str()) == only);
    // Ctrl-C, which ends --watch, would leave their folders behind.
    grader.python().rest();
    graded.items.retain(|item| only.is_none_or(|only| item.name == only));
    for item in &mut graded.items {
        item.name = grader.rubric.name(&item.name).into();
    }
    let is_whole = shows_all || only.is_some();
    terminal::print(&if is_whole { checklist::whole(&graded) } else { checklist::short(&graded) })?;
    // Style never makes a program wrong, so it counts only when it is asked for by name.
    let any = |verdict| {
        graded.items.iter().any(|item| item.verdict == verdict && (item.name != STYLE || only.is_some()))
    };
    Ok(if any(Verdict::Fail) {
        Exit::Failed
    } else if any(Verdict::Review) || any(Verdict::Error) {
        Exit::NoVerdict
    } else {
        Exit::Done
    })
}
