//! No student's process outlives playgrade, however that ends.

use crate::desk::{Desk, LANDLOCK, SECCOMP, start_without};
use rustix::process::{Pid, Signal, kill_process};
use std::fs;
use std::time::{Duration, Instant};

/// Deaf to all that it can be deaf to, for two minutes.
const STUBBORN: &str = "\
import signal, threading
signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
open('started', 'w').close()
threading.Event().wait(120)
";

/// The folder of each process that works in one of the desk's scratch folders.
fn processes(desk: &Desk) -> Vec<std::path::PathBuf> {
    let all = fs::read_dir("/proc").unwrap().flatten();
    let folders = all.filter_map(|process| fs::read_link(process.path().join("cwd")).ok());
    folders.filter(|folder| folder.starts_with(desk.path("tmp"))).collect()
}

#[track_caller]
fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never came true that {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn no_process_survives_a_kill() {
    for missing in [&[][..], &[LANDLOCK, SECCOMP]] {
        let desk = Desk::new();
        desk.write("class/s01/lingo.py", STUBBORN);
        desk.write("class/s02/lingo.py", STUBBORN);
        let mut playgrade = start_without(missing, &mut desk.grade("lingo"));
        // Each has an interpreter, its warm fork and a run.
        let started = || processes(&desk).iter().filter(|folder| folder.join("started").exists()).count();
        wait_until("both programs run", || started() == 6);
        kill_process(Pid::from_child(&playgrade), Signal::KILL).unwrap();
        playgrade.wait().unwrap();
        wait_until("no process is left", || processes(&desk).is_empty());
    }
}
