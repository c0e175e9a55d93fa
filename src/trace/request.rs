//! What a caller asks of a trace, and the limits that every trace runs under.

use crate::driver::Limits;

pub const LIMITS: Limits =
    Limits { lines: 5_000_000, cpu_seconds: 10.0, blocked_seconds: 2.0, memory_mb: 512, output_kb: 1024 };

/// Where and how to run a program.
pub struct Request<'a> {
    /// Without one, the comments that hold `STOP` or `DRAW STACK`.
    pub line: Option<usize>,
    /// Which arrival there, from 1.
    pub time: usize,
    pub seed: u64,
    pub libraries: &'a [Library],
}

/// A module that the program can import.
pub struct Library {
    pub name: String,
    pub source: String,
    /// The name and text of a file that it reads from its own folder.
    pub list: (&'static str, String),
}
