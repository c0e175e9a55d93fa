//! Attends to an exact search: shows its progress, stops it on time or on Ctrl-C, and saves it.

use crate::{
    cli::{Exit, terminal},
    solver::{Goal, Ledger, Problem, Proof, Run, Shard},
};
use anyhow::{Context, Result};
use indicatif::ProgressBar;
use std::{
    fs,
    path::{Path, PathBuf},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

const FOLDER: &str = "reports/searches";
const DEFAULT_MEMORY: usize = 2_000_000_000;
/// A shorter search shows no progress and saves nothing.
const LONG: Duration = Duration::from_secs(2);
/// Off a terminal, as in a batch job's log, progress is a line this often.
const LOG_EVERY: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
#[command(next_help_heading = "For the optimal strategy")]
#[group(id = "search")]
pub struct Options {
    /// Stop with the best found so far after this long, such as 90s, 10m or 2h
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time_limit: Option<Duration>,
    /// The most memory to use, such as 500M or 8G [default: 2G]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory: Option<usize>,
    /// Save the search here, and resume from it [default: under reports/searches/, until it ends]
    #[arg(long, value_name = "FILE")]
    pub state: Option<PathBuf>,
    #[arg(skip)]
    signals: Arc<Signals>,
    /// When the first search began: a command's searches share one time limit.
    #[arg(skip)]
    began: OnceLock<Instant>,
}

#[derive(Default)]
struct Signals {
    stop: AtomicBool,
    interrupted: AtomicBool,
}

impl Options {
    pub fn first_flag(&self) -> Option<&'static str> {
        let time = self.time_limit.map(|_| "--time-limit");
        time.or(self.memory.map(|_| "--memory")).or(self.state.as_ref().map(|_| "--state"))
    }

    pub fn was_interrupted(&self) -> bool {
        self.signals.interrupted.load(Relaxed)
    }

    pub fn run(&self, problem: &Problem, goal: Goal, shard: Option<Shard>) -> Result<Ledger> {
        let began = *self.began.get_or_init(|| self.begin());
        let run = Run::new(problem, goal, self.memory.unwrap_or(DEFAULT_MEMORY), &self.signals.stop)?;
        let suffix = shard.map(|Shard { index, of }| format!("-{index}-of-{of}")).unwrap_or_default();
        let default = Path::new(FOLDER).join(format!("{}{suffix}.search", run.ledger().name));
        let (path, is_kept) =
            (self.state.as_ref().unwrap_or(&default), self.state.is_some() || shard.is_some());
        if path.exists() {
            run.resume(Ledger::load(path)?)
                .with_context(|| format!("cannot resume from {}", path.display()))?;
            terminal::note(&format!("resuming from {}: {}", path.display(), progress(&run.ledger())));
        }
        if is_kept {
            run.snapshot().save(path)?;
        }

        let first = Instant::now() + LONG;
        let mut watcher = Watcher { run: &run, path, bar: None, next_save: Some(first), next_line: first };
        let is_done = run.work(shard.unwrap_or(Shard::WHOLE), || {
            if self.time_limit.is_some_and(|limit| began.elapsed() >= limit) {
                self.signals.stop.store(true, Relaxed);
            }
            watcher.tick();
        });
        watcher.bar.inspect(ProgressBar::finish_and_clear);

        if is_done && !is_kept {
            // There is none after a short search.
            let _ = fs::remove_file(path);
        } else {
            match run.snapshot().save(path) {
                Err(error) if shard.is_some() => return Err(error),
                Err(error) => terminal::warn(&format!("{error:#}")),
                Ok(()) if !is_done => terminal::note(&format!(
                    "stopped, and saved in {}; the same command resumes",
                    path.display()
                )),
                Ok(()) if shard.is_some() && matches!(run.ledger().proof(), Proof::Unfinished { .. }) => {
                    terminal::note(&format!(
                        "this shard is done; give {} to `playgrade merge`",
                        path.display()
                    ))
                }
                Ok(()) => {}
            }
        }
        Ok(run.ledger().clone())
    }

    fn begin(&self) -> Instant {
        let signals = Arc::clone(&self.signals);
        // Without a handler Ctrl-C is a kill, after which the search resumes from its last save.
        let _ = ctrlc::set_handler(move || {
            // The second Ctrl-C does not wait.
            if signals.interrupted.swap(true, Relaxed) {
                std::process::exit(Exit::NoVerdict as i32);
            }
            signals.stop.store(true, Relaxed);
        });
        Instant::now()
    }
}

struct Watcher<'a> {
    run: &'a Run<'a>,
    path: &'a Path,
    bar: Option<ProgressBar>,
    /// `None` once saving has failed.
    next_save: Option<Instant>,
    next_line: Instant,
}

impl Watcher<'_> {
    fn tick(&mut self) {
        let now = Instant::now();
        if now >= self.next_line {
            let ledger = self.run.ledger();
            let ((done, all), bounds, line) = (ledger.done(), bounds(&ledger), progress(&ledger));
            drop(ledger);
            let bar = self.bar.get_or_insert_with(|| terminal::progress(all as u64).with_elapsed(LONG));
            bar.set_position(done as u64);
            bar.set_message(bounds);
            if bar.is_hidden() {
                terminal::note(&line);
                self.next_line = now + LOG_EVERY;
            }
        }
        if self.next_save.is_some_and(|due| now >= due) {
            let saved = self.run.snapshot().save(self.path);
            // Saving takes longer as the cache grows, and is kept to a fiftieth of one thread.
            self.next_save = saved.is_ok().then(|| Instant::now() + LONG.max(50 * now.elapsed()));
            if let Err(error) = saved {
                terminal::warn(&format!("{error:#}; it goes on, but a kill would lose it. Use --state FILE"));
            }
        }
    }
}

fn bounds(ledger: &Ledger) -> String {
    let best = ledger.best_total().map_or("none".into(), |total| total.to_string());
    match ledger.proof() {
        Proof::Impossible => "impossible".into(),
        _ => format!("best so far {best}, lower bound {}", ledger.lower()),
    }
}

fn progress(ledger: &Ledger) -> String {
    let (done, all) = ledger.done();
    let branches = match ledger.goal {
        Goal::After(_) => "statuses",
        Goal::EachLetter => "letters",
        _ => "openers",
    };
    format!("{done} of {all} {branches} done, {}", bounds(ledger))
}

/// A positive number, times the factor of its unit.
fn quantity(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let (_, factor) = units.iter().find(|(names, _)| names.split('|').any(|name| name == unit))?;
    Some(number.trim().parse::<f64>().ok()? * factor).filter(|&value| value > 0.0)
}

fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let seconds = quantity(text, &[("|s", 1.0), ("m|min", 60.0), ("h", 3600.0), ("d", 86_400.0)]);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("give a time such as 90s, 10m or 2h")
}

fn parse_size(text: &str) -> Result<usize, &'static str> {
    let bytes = quantity(text, &[("|m|mb", 1e6), ("g|gb", 1e9), ("t|tb", 1e12)]);
    bytes.map(|bytes| bytes as usize).ok_or("give a size such as 500M or 8G")
}

pub fn parse_shard(text: &str) -> Result<Shard, &'static str> {
    let numbers = text.split_once('/').and_then(|(index, of)| Some((index.parse().ok()?, of.parse().ok()?)));
    let shard =
        numbers.filter(|(index, of)| (1..=*of).contains(index)).map(|(index, of)| Shard { index, of });
    shard.ok_or("give I/N with I from 1 to N, such as 3/8")
}
