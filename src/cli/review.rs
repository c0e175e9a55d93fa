//! The `review` command: the marking desk.

use super::{Exit, terminal};
use crate::{
    desk::{self, Desk, Tools},
    text,
};
use anyhow::{Context, Result};
use std::{
    fs::File,
    io::{IsTerminal, Write},
    path::{Path, PathBuf},
    sync::{Arc, mpsc},
    time::Duration,
};

/// How soon after a mark is saved the report's other files are written again.
const WRITE_EVERY: Duration = Duration::from_millis(400);

/// Open the marking desk in a browser, to settle what needs a person and finish the marks
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  playgrade review reports/lingo
  playgrade review reports/lingo --write-sheet marks.csv
  playgrade review reports/lingo --read-sheet marks.csv

Each change is saved at once in overrides-NAME.csv in the report's folder. Ctrl-C closes the desk.")]
pub struct Args {
    /// The folder that `grade` wrote
    report: PathBuf,
    /// Who is marking; each marker has a file of their own [default: your user name]
    #[arg(long)]
    name: Option<String>,
    /// The port to listen on, which only this machine can reach [default: a free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
    /// In place of the desk, write a new sheet with a row for each student and a column for each item
    #[arg(long, value_name = "FILE", conflicts_with = "read_sheet")]
    write_sheet: Option<PathBuf>,
    /// In place of the desk, save the marks that were changed in such a sheet
    #[arg(long, value_name = "FILE")]
    read_sheet: Option<PathBuf>,
    /// The lab's folder [default: where it was when the class was graded]
    #[arg(long, value_name = "DIR")]
    lab: Option<PathBuf>,
    /// The interpreter that runs programs [default: the one that playgrade was installed with, or python3]
    #[arg(long, value_name = "PATH")]
    python: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<Exit> {
    let marker = args.name.or(std::env::var("USER").ok()).unwrap_or("desk".into());
    let desk = Arc::new(Desk::open(&args.report, &marker, Tools::new(args.lab, args.python))?);
    warn(desk.warnings());
    if let Some(path) = &args.write_sheet {
        write_sheet(&desk, path)?;
    } else if let Some(path) = &args.read_sheet {
        let saved = desk.read_sheet(&path.display().to_string(), &text::read_bytes(path)?)?;
        terminal::print(&text::plain(&format!("Read into {}: {saved}\n", desk.own_file().display())))?;
    } else {
        serve(&desk, args.port.unwrap_or(0), !args.no_open && std::io::stdout().is_terminal())?;
    }
    warn(desk.close());
    Ok(Exit::Done)
}

fn write_sheet(desk: &Desk, path: &Path) -> Result<()> {
    let (sheet, shown) = (desk.sheet()?, path.display());
    // An earlier sheet may hold marks that have not been read back.
    anyhow::ensure!(!path.is_file(), "{shown} exists already; choose another name");
    File::create(path)
        .and_then(|mut file| file.write_all(&sheet))
        .with_context(|| format!("cannot write {shown}"))?;
    terminal::note(&format!("change the marks in {shown}, and then give it to --read-sheet"));
    Ok(())
}

/// Returns on Ctrl-C.
fn serve(desk: &Arc<Desk>, port: u16, opens_browser: bool) -> Result<()> {
    let (stop, stopped) = mpsc::channel();
    ctrlc::set_handler(move || _ = stop.send(()))?;
    let addresses = desk::serve(desk.clone(), port)?;
    terminal::print(&format!("The marking desk is at {}\n", addresses.desk))?;
    terminal::note(&format!("each change is saved in {}; Ctrl-C closes the desk", desk.own_file().display()));
    if opens_browser && open::that_detached(&addresses.once).is_err() {
        terminal::note("no browser could be started; open that address in one");
    }
    while stopped.recv_timeout(WRITE_EVERY).is_err() {
        warn(desk.write_report());
    }
    Ok(())
}

fn warn(warnings: Vec<String>) {
    warnings.iter().for_each(|warning| terminal::warn(warning));
}
