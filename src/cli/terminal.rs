//! Results go to standard output; progress, warnings and errors to standard error.

use crate::{games::lists::List, text};
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{BufRead, ErrorKind, IsTerminal, Read, Write};

/// Prints a result. Colour is dropped off a terminal and under `NO_COLOR`; a closed pipe is no error.
pub fn print(result: &str) -> Result<()> {
    let mut out = anstream::stdout().lock();
    match out.write_all(result.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// A line that a person types, or `None` at the end of the input. What a terminal would not echo is echoed.
pub fn read_line() -> Result<Option<String>> {
    let mut bytes = Vec::new();
    let size = std::io::stdin()
        .lock()
        .take(1 << 16)
        .read_until(b'\n', &mut bytes)
        .context("cannot read standard input")?;
    let line = String::from_utf8_lossy(&bytes).trim_end_matches(['\r', '\n']).to_string();
    if !std::io::stdin().is_terminal() {
        print(&text::plain(&format!("{line}\n")))?;
    } else if !bytes.ends_with(b"\n") {
        print("\n")?;
    }
    Ok((size > 0).then_some(line))
}

pub fn note(message: &str) {
    say("note", AnsiColor::Cyan, message);
}

pub fn warn(message: &str) {
    say("warning", AnsiColor::Yellow, message);
}

pub fn error(error: &anyhow::Error) {
    say("error", AnsiColor::Red, &format!("{error:#}"));
}

fn say(label: &str, colour: AnsiColor, message: &str) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    // With standard error gone there is nowhere left to complain.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", text::plain(message));
}

/// A list's entries, once the user knows what was skipped.
pub fn entries<T>(list: List<T>) -> Vec<T> {
    if let Some(skipped) = &list.skipped {
        note(skipped);
    }
    list.entries
}

/// A progress bar, which is hidden off a terminal.
pub fn progress(steps: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:30} {pos}/{len} {elapsed} {wide_msg}").expect("a valid template");
    ProgressBar::new(steps).with_style(style)
}
