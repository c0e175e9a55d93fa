//! Finds the interpreter, and the strongest sandbox that it starts in.

use super::installation::{Installation, Paths};
use super::interpreter::Idle;
use super::{Environment, Limits, Program, Session, Setup, Stop};
use crate::sandbox::Sandbox;
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const OLDEST: [u32; 2] = [3, 9];
const ADVICE: &str = "install Python 3.9 or later, or name one with --python";

/// In the order of their imports; the last has `main`.
const HARNESS: [(&str, &str); 15] = [
    ("wire", include_str!("harness/wire.py")),
    ("chance", include_str!("harness/chance.py")),
    ("draws", include_str!("harness/draws.py")),
    ("environment", include_str!("harness/environment.py")),
    ("contained", include_str!("harness/contained.py")),
    ("console", include_str!("harness/console.py")),
    ("counting", include_str!("harness/counting.py")),
    ("misplaced", include_str!("harness/misplaced.py")),
    ("absent", include_str!("harness/absent.py")),
    ("source", include_str!("harness/source.py")),
    ("limits", include_str!("harness/limits.py")),
    ("calls", include_str!("harness/calls.py")),
    ("run", include_str!("harness/run.py")),
    ("warm", include_str!("harness/warm.py")),
    ("base", include_str!("harness/base.py")),
];

/// An interpreter that is known to run the harness.
#[derive(Clone)]
pub struct Python {
    /// Such as `3.11.7`.
    pub version: String,
    /// What a program can do here that it should not.
    pub unconfined: Vec<String>,
    release: [u32; 2],
    installation: Installation,
    idle: Idle,
}

impl Python {
    /// The interpreter at `path`, or else the one that playgrade was installed with, or else `python3`.
    pub fn find(path: Option<&Path>) -> Result<Python> {
        let installed_with = installed_with();
        let path = path.or(installed_with.as_deref()).unwrap_or(Path::new("python3"));
        let name = path.display();
        let said = probe(path).map_err(|error| anyhow!("cannot run {name} ({error}); {ADVICE}"))?;
        let mut parts = said.splitn(3, |&byte| byte == b'\n');
        let Some([major, minor, patch]) =
            parts.next().and_then(|line| serde_json::from_slice::<[u32; 3]>(line).ok())
        else {
            bail!("{name} does not answer as Python does; {ADVICE}");
        };
        let version = format!("{major}.{minor}.{patch}");
        ensure!([major, minor] >= OLDEST, "{name} is Python {version}, which is too old; {ADVICE}");
        let paths: Paths = serde_json::from_slice(parts.next().unwrap_or_default())
            .with_context(|| format!("{name} did not describe its installation; {ADVICE}"))?;
        let harness = parts.next().unwrap_or_default().to_vec();

        let mut failure = anyhow!("there is no sandbox to try");
        for sandbox in Sandbox::choices(&paths.readable) {
            let (version, release, unconfined) = (version.clone(), [major, minor], sandbox.unconfined(false));
            let installation = Installation { paths: paths.clone(), harness: harness.clone(), sandbox };
            let python = Python { version, unconfined, release, installation, idle: Idle::default() };
            match python.try_a_run() {
                Ok(filtered) => {
                    return Ok(Python {
                        unconfined: python.installation.sandbox.unconfined(filtered),
                        ..python
                    });
                }
                Err(error) => failure = error,
            }
        }
        Err(failure.context(format!("{name} (Python {version}) cannot run a program here")))
    }

    pub fn open<'a>(&self, program: &'a Program, environment: &Environment<'a>) -> Result<Session<'a>> {
        // A program that is not fully confined may leave something behind in its interpreter.
        let idle = self.unconfined.is_empty().then_some(&self.idle);
        Session::open(&self.installation, idle, program, environment)
    }

    /// Ends the interpreters that wait for a program, and removes their folders.
    pub fn rest(&self) {
        self.idle.lock().iter_mut().for_each(|idle| idle.clear());
    }

    pub fn is_at_least(&self, release: [u32; 2]) -> bool {
        self.release >= release
    }

    /// Whether the run applied the sandbox's run filter.
    fn try_a_run(&self) -> Result<bool> {
        let program = Program { main: "empty.py".into(), files: [("empty.py".into(), vec![])].into() };
        let limits =
            Limits { lines: 1000, cpu_seconds: 5.0, blocked_seconds: 5.0, memory_mb: 256, output_kb: 1 };
        let mut session = self.open(&program, &Environment::new(&limits))?;
        let stop = session.start(&Setup::default())?.stop;
        ensure!(stop == Stop::Ended, "an empty program ended with {stop:?}");
        Ok(session.loaded.filtered)
    }
}

/// pip and uv put a program in the same folder as its environment's Python, which need not be on the path.
fn installed_with() -> Option<PathBuf> {
    let python = std::env::current_exe().ok()?.canonicalize().ok()?.with_file_name("python3");
    python.is_file().then_some(python)
}

fn probe(path: &Path) -> std::io::Result<Vec<u8>> {
    // With -c the current folder is searched for modules, and it may be a student's.
    let script = concat!("import sys; sys.path[:] = filter(None, sys.path)\n", include_str!("probe.py"));
    let mut command = Command::new(path);
    command
        .args(["-E", "-B", "-c", script])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut child = command.spawn()?;
    let mut input = child.stdin.take().expect("standard input is piped");
    let modules = serde_json::to_vec(&HARNESS)?;
    std::thread::scope(|scope| {
        // Something that is not Python may never read this; its answer then says so.
        scope.spawn(move || input.write_all(&modules));
        Ok(child.wait_with_output()?.stdout)
    })
}
