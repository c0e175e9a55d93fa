//! What a process is doing, in terms that do not depend on the machine's load.

use rustix::process::Pid;
use std::{fs, time::Duration};

#[derive(Clone, Copy, PartialEq)]
pub struct Usage {
    pub cpu: Duration,
    /// Waiting for something other than a free core or the disk.
    pub asleep: bool,
    pub threads: usize,
}

/// `None` on a system without `/proc`.
pub fn of(pid: Pid) -> Option<Usage> {
    let stat = fs::read_to_string(format!("/proc/{}/stat", pid.as_raw_nonzero())).ok()?;
    // The fields follow the process's name, which may hold anything.
    let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
    let ticks = fields.get(11)?.parse::<u64>().ok()? + fields.get(12)?.parse::<u64>().ok()?;
    let cpu = Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
    Some(Usage { cpu, asleep: matches!(fields[0], "S" | "T"), threads: fields.get(17)?.parse().ok()? })
}
