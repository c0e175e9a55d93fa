//! A confined Python with its scratch folder, which serves one program after another.

use super::Environment;
use super::channel::Channel;
use super::installation::Installation;
use crate::sandbox::{Process, Scratch};
use anyhow::{Context, Result};
use serde_json::json;
use std::io::Write;
use std::os::fd::{AsFd, OwnedFd};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};

/// The programs after which an interpreter is replaced, long before its limit on CPU time.
const MOST_PROGRAMS: usize = 1000;

/// The interpreters that wait for their next program.
pub type Idle = Arc<Mutex<Vec<Interpreter>>>;

pub struct Interpreter {
    /// All that it was started with.
    order: serde_json::Value,
    control: Channel,
    programs: usize,
    // Dropped in this order: the folder goes after all that could write in it.
    _process: Process,
    pub scratch: Scratch,
}

impl Interpreter {
    /// An idle one that was started for the same environment, or else a new one. With it comes the channel to its
    /// fork, the warm interpreter of one program, which lives until that closes.
    pub fn get(
        python: &Installation,
        idle: &Idle,
        environment: &Environment,
    ) -> Result<(Interpreter, Channel)> {
        let hex = |bytes: Vec<u8>| bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
        let order = json!({
            "search": python.paths.search,
            "filter": python.sandbox.run_filter()?.map(|(filter, own_pid)| (hex(filter), own_pid)),
            "libraries": environment.libraries,
            "functions": environment.functions,
            "inspector": environment.inspector,
            "counts_lines": environment.limits.lines > 0,
            "extension": environment.extension,
            "hash_seed": environment.hash_seed,
            "memory_mb": environment.limits.memory_mb,
        });
        let take_idle = || {
            let mut idle = idle.lock().ok()?;
            let place = idle.iter().rposition(|interpreter| interpreter.order == order)?;
            Some(idle.swap_remove(place))
        };
        // One may have been killed while it waited.
        let forked = std::iter::from_fn(take_idle).find_map(|interpreter| interpreter.fork().ok());
        forked.map_or_else(|| Interpreter::start(python, environment, order)?.fork(), Ok)
    }

    fn start(
        python: &Installation,
        environment: &Environment,
        order: serde_json::Value,
    ) -> Result<Interpreter> {
        let scratch = python.sandbox.scratch()?;
        let (mut control, theirs) = Channel::pair()?;
        let mut command = Command::new(&python.paths.executable);
        // `boot.py` imports only built-in modules, and the folder of the program comes off the path first.
        let boot = concat!("import sys; del sys.path[0]\n", include_str!("boot.py"));
        command.args(["-S", "-s", "-B", "-X", "utf8", "-c", boot, &python.harness.len().to_string()]);
        command
            .env_clear()
            .env("PYTHONHASHSEED", environment.hash_seed.to_string())
            .env("OPENBLAS_NUM_THREADS", "1");
        command.env("LANG", "C.UTF-8").env("TERM", "xterm").env("USER", "player");
        command.stdin(OwnedFd::from(theirs)).stdout(Stdio::null()).stderr(Stdio::null());
        let process = python.sandbox.spawn(command, &scratch, u64::from(environment.limits.memory_mb) << 20);
        let process =
            process.with_context(|| format!("cannot start {}", python.paths.executable.display()))?;
        control.socket.write_all(&python.harness).context("Python stopped as it started")?;
        control.receive::<String>()?;
        control.send(&order)?;
        control.receive::<String>()?;
        Ok(Interpreter { order, control, programs: 0, _process: process, scratch })
    }

    fn fork(mut self) -> Result<(Interpreter, Channel)> {
        let (channel, theirs) = Channel::pair()?;
        self.control.send_descriptors(&[theirs.as_fd()]).context("the Python harness is gone")?;
        self.programs += 1;
        Ok((self, channel))
    }

    /// Waits for the end of the fork, and then joins `idle` with an empty folder.
    pub fn retire_to(mut self, idle: &Idle) {
        if self.programs < MOST_PROGRAMS
            && self.control.receive::<String>().is_ok()
            && self.scratch.clear().is_ok()
            && let Ok(mut idle) = idle.lock()
        {
            idle.push(self);
        }
    }
}
