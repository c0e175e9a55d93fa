//! Starts a confined process and ends it. `docs/safety.md` says what each layer protects.

#[cfg(target_os = "linux")]
mod files;
mod scratch;
#[cfg(target_os = "linux")]
mod syscalls;
pub mod usage;

pub use scratch::Scratch;

use anyhow::Result;
use rustix::process::{self, Pid, Resource, Rlimit, Signal};
use std::os::unix::process::CommandExt;
use std::{io, path::PathBuf, process::Child, process::Command};

/// The user that a root grader's programs run as.
const NOBODY: u32 = 65534;
/// The largest file that a program may write.
pub const FILE_BYTES: u64 = 8 << 20;
/// The stack of each thread.
const STACK_BYTES: u64 = 8 << 20;
/// The CPU time of one process; the harness stops a program long before this.
const CPU_SECONDS: u64 = 30;
/// Room above the memory limit, which the harness takes to report that it was reached.
const SPARE_BYTES: u64 = 64 << 20;

/// One choice of confinement layers.
#[derive(Clone)]
pub struct Sandbox {
    readable: Vec<PathBuf>,
    other_user: bool,
    landlock: bool,
    seccomp: bool,
}

impl Sandbox {
    /// Every choice worth trying, strongest first. The caller keeps the first in which its program starts.
    pub fn choices(readable: &[PathBuf]) -> Vec<Sandbox> {
        let mut choices = Vec::new();
        for (landlock, seccomp) in [(true, true), (true, false), (false, true), (false, false)] {
            for other_user in [true, false] {
                let possible = cfg!(target_os = "linux") || !(landlock || seccomp);
                if possible && (!other_user || process::geteuid().is_root()) {
                    choices.push(Sandbox { readable: readable.to_vec(), other_user, landlock, seccomp });
                }
            }
        }
        choices
    }

    /// What a program can still do here, given whether each run applied [`Sandbox::run_filter`].
    pub fn unconfined(&self, run_filter: bool) -> Vec<String> {
        #[cfg(target_os = "linux")]
        let truncates = self.landlock && !files::stops_truncation();
        #[cfg(not(target_os = "linux"))]
        let truncates = false;
        [
            (!self.landlock, "reading and writing your files (no Landlock)"),
            (truncates, "emptying files that it may read (Landlock is older than Linux 6.2)"),
            (!self.seccomp, "using the network and changing file permissions (no seccomp)"),
            (!run_filter, "starting and signalling processes (no seccomp, or Python has no ctypes)"),
            (!cfg!(target_os = "linux"), "memory use (this system does not enforce the limit)"),
        ]
        .into_iter()
        .filter(|(is_open, _)| *is_open)
        .map(|(_, what)| what.to_string())
        .collect()
    }

    /// A further seccomp filter for each fork of the process, and the number in it to replace with its id.
    pub fn run_filter(&self) -> Result<Option<(Vec<u8>, u32)>> {
        #[cfg(target_os = "linux")]
        if self.seccomp {
            return Ok(Some((syscalls::run_filter()?, syscalls::OWN_PID)));
        }
        Ok(None)
    }

    /// An empty folder that the process may write in.
    pub fn scratch(&self) -> Result<Scratch> {
        Scratch::new(self.other_user.then_some(NOBODY))
    }

    /// Starts `command` in `scratch`, confined before its first instruction. It has to end its forks and
    /// itself when its input closes; a signal at playgrade's death would leave it no time for the forks.
    pub fn spawn(&self, mut command: Command, scratch: &Scratch, memory_bytes: u64) -> Result<Process> {
        command.current_dir(scratch.path()).env("HOME", scratch.path()).env("TMPDIR", scratch.path());
        if self.other_user {
            command.uid(NOBODY).gid(NOBODY);
        }
        #[cfg(target_os = "linux")]
        let mut linux = Linux {
            files: self.landlock.then(|| files::ruleset(&self.readable, scratch.path())).transpose()?,
            syscalls: self.seccomp.then(syscalls::allowed).transpose()?,
        };
        #[cfg(not(target_os = "linux"))]
        let _ = &self.readable;
        // Only a session of its own keeps an unconfined program from the terminal. But Linux gives each
        // session an equal share of the CPU, whatever `nice` says, so a confined one gets just a group.
        let is_confined = self.landlock && self.seccomp;
        let confine = move || {
            if is_confined {
                process::setpgid(None, None)?;
            } else {
                process::setsid()?;
            }
            limit_resources(memory_bytes)?;
            #[cfg(target_os = "linux")]
            linux.confine()?;
            Ok(())
        };
        // SAFETY: between fork and exec the closure only makes system calls, on values built beforehand.
        unsafe { command.pre_exec(confine) };
        Ok(Process(command.spawn()?))
    }
}

fn limit_resources(memory: u64) -> io::Result<()> {
    for (resource, soft, hard) in [
        (Resource::Data, memory, memory + SPARE_BYTES),
        // Libraries and threads reserve far more address space than they touch.
        (Resource::As, 4 * memory, 4 * memory + SPARE_BYTES),
        (Resource::Stack, STACK_BYTES, STACK_BYTES),
        (Resource::Fsize, FILE_BYTES, FILE_BYTES),
        (Resource::Cpu, CPU_SECONDS, CPU_SECONDS + 1),
        (Resource::Nofile, 32, 32),
        (Resource::Core, 0, 0),
    ] {
        let ceiling = process::getrlimit(resource).maximum.unwrap_or(u64::MAX);
        let limit = Rlimit { current: Some(soft.min(ceiling)), maximum: Some(hard.min(ceiling)) };
        let set = process::setrlimit(resource, limit);
        // macOS refuses some memory limits, which `unconfined` reports.
        if cfg!(target_os = "linux") {
            set?;
        }
    }
    Ok(())
}

#[cfg(target_os = "linux")]
struct Linux {
    files: Option<landlock::RulesetCreated>,
    syscalls: Option<seccompiler::BpfProgram>,
}

#[cfg(target_os = "linux")]
impl Linux {
    fn confine(&mut self) -> io::Result<()> {
        use rustix::thread::{self, CapabilitySet, CapabilitySets};
        let none = CapabilitySet::empty();
        // With no new privileges, root does not get its capabilities back from exec.
        thread::set_no_new_privs(true)?;
        thread::set_capabilities(
            None,
            CapabilitySets { effective: none, permitted: none, inheritable: none },
        )?;
        if let Some(files) = self.files.take() {
            files.restrict_self().map_err(|_| io::Error::last_os_error())?;
        }
        if let Some(syscalls) = &self.syscalls {
            seccompiler::apply_filter(syscalls).map_err(|_| io::Error::last_os_error())?;
        }
        Ok(())
    }
}

/// A confined process. Dropping it ends its whole process group.
pub struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // The group may be gone already. Its id cannot be reused before the wait.
        let _ = process::kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        let _ = self.0.wait();
    }
}
