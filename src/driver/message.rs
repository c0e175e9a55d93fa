//! What playgrade and the harness say to each other. All that a run says is untrusted.

use crate::expect::{Draw, Script};
use crate::{transcript::Steer, value::Value};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, rc::Rc};

/// What a program may use. A step runs from one input or call to the program's next stop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    /// Lines that the loops of one step may run. More is an endless loop. With 0, nothing is counted.
    pub lines: u32,
    /// CPU time of one step. More is too slow to judge.
    pub cpu_seconds: f64,
    /// How long a program may wait without using the CPU.
    pub blocked_seconds: f64,
    pub memory_mb: u32,
    /// Output of one step.
    pub output_kb: u32,
}

/// What a program's chance gives from now on. Past the end of `list`, it is seeded.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Draws {
    pub list: Vec<Draw>,
    /// The lines whose draws only choose a wording. They get the first choice, and use up nothing.
    pub ignored: Vec<usize>,
    /// The lines whose choices stand in the other order, such as tails before heads.
    pub mirrored: Vec<usize>,
    /// The program deals from the end of a shuffled list.
    pub from_back: bool,
    /// One shuffle stands for many draws, and many draws for one shuffle.
    pub deals: bool,
    /// If given, a whole number goes by its value plus this, and not by its place.
    pub shift: Option<i64>,
}

/// A draw that a program made.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Drawn {
    pub line: usize,
    pub draw: Draw,
    pub fit: Fit,
}

/// How a program's draw compares with the one that was served to it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fit {
    /// It got the same value.
    Same,
    /// It got a place among about as many choices.
    Alike,
    /// It got the same share of another number of choices.
    Unlike,
    /// None was left to serve.
    Extra,
}

/// How one run starts.
#[derive(Clone, Default, Serialize)]
pub struct Setup {
    pub seed: u64,
    pub steer: Option<Steer>,
    pub script: Script,
    pub draws: Option<Draws>,
    /// Functions that the engine plays in place of the student's.
    pub stand_ins: Vec<String>,
    /// Modules, and names as `module.name`, that get a placeholder which raises when it is used.
    pub absent: Vec<String>,
    /// Run only the file's definitions.
    pub definitions_only: bool,
    /// If given, the session's extension starts first, with this.
    pub extension: Option<serde_json::Value>,
}

/// A file of the student's, and a line in it.
pub type Place = (String, usize);

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Read {
    /// The functions and lines that led to the read, innermost first.
    pub stack: Vec<(String, usize)>,
    pub place: Option<Place>,
}

impl Read {
    pub fn is_inside(&self, function: &str) -> bool {
        self.stack.iter().any(|(name, _)| name == function)
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Returned {
    pub value: Value,
    /// As the caller sees them after the call.
    pub arguments: Vec<Value>,
    /// The value is one of the lists that were passed in.
    pub is_argument: bool,
    /// Two of the value's items are one and the same list.
    pub holds_a_list_twice: bool,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Batch {
    /// The rows that returned something other than `None`.
    pub returning: Vec<usize>,
    /// The lists after the calls, end to end. One that is not as many ASCII characters as before is all `ROW`.
    pub columns: Vec<String>,
    /// For a batch of one row, how many of the student's lines it has run.
    #[serde(default)]
    pub lines: usize,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Crash {
    pub error: String,
    pub message: String,
    /// The import that was not found.
    pub module: Option<String>,
    /// The last few of the student's functions that were running, innermost first, each with its line.
    pub calls: Vec<(String, Place)>,
}

impl Crash {
    /// The name that the program looked for in vain, among its globals or in a module.
    pub fn unknown_name(&self) -> Option<&str> {
        let quoted = match &*self.error {
            "NameError" | "ImportError" => 1,
            "AttributeError" if self.message.starts_with("module") => 3,
            _ => return None,
        };
        self.message.split('\'').nth(quoted)
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FaultKind {
    Crash(Crash),
    Endless,
    Blocked,
    /// Out of CPU time without being shown endless.
    Slow,
    Flood,
    #[serde(skip)]
    FullFolder,
    /// Ended by this signal.
    #[serde(skip)]
    Killed(i32),
    /// It wrote to, or closed, the harness's own connection.
    #[serde(skip)]
    Garbled,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    pub place: Option<Place>,
}

impl Fault {
    pub fn crash(&self) -> Option<&Crash> {
        if let FaultKind::Crash(crash) = &self.kind { Some(crash) } else { None }
    }

    /// An exception, after which the run can go on serving calls.
    pub fn is_plain_crash(&self) -> bool {
        matches!(&self.kind, FaultKind::Crash(crash) if crash.error != "MemoryError")
    }
}

/// A call of a function that the engine plays, with the answers to its earlier [`Then`]s.
#[derive(Clone, Debug, PartialEq)]
pub struct StandInCall {
    pub name: String,
    pub arguments: Rc<[Value]>,
    pub answers: Vec<Value>,
}

/// What a stand-in does next.
#[derive(Clone, Serialize, Deserialize)]
pub struct Action {
    pub print: String,
    pub then: Then,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Then {
    /// Read a line.
    Ask,
    /// Draw one of this many choices.
    Pick(u64),
    /// Call this function of the library.
    Use(String),
    /// Raise the built-in exception of this name.
    Raise(String),
    /// Give the arguments at these places new items, and return.
    Return { value: Value, changed: Vec<(usize, Value)> },
}

/// Where a step ended.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    Read(Read),
    Returned(Returned),
    Batch(Batch),
    Functions(Vec<String>),
    /// The program reached its end, or exited.
    Ended,
    Fault(Fault),
}

/// What a program did between two stops.
#[derive(Clone, Debug)]
pub struct Step {
    /// Standard output and standard error together.
    pub output: String,
    /// How often each scripted function was called.
    pub calls: BTreeMap<String, usize>,
    /// What the extension reported.
    pub reports: Vec<serde_json::Value>,
    /// Its first draws, if it was served any.
    pub drew: Vec<Drawn>,
    pub stop: Stop,
}

impl Step {
    pub fn silent(stop: Stop) -> Step {
        Step { output: String::new(), calls: BTreeMap::new(), reports: vec![], drew: vec![], stop }
    }

    pub fn faulty(kind: FaultKind) -> Step {
        Step::silent(Stop::Fault(Fault { kind, place: None }))
    }

    pub fn count_calls_into(&self, totals: &mut BTreeMap<String, usize>) {
        for (function, calls) in &self.calls {
            let total = totals.entry(function.clone()).or_default();
            *total = total.saturating_add(*calls);
        }
    }
}

/// One line from a run.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Message {
    Stop(Stop, BTreeMap<String, usize>),
    /// A [`StandInCall`]. Its arguments are left out if they are those of the last one.
    StandIn {
        name: String,
        arguments: Option<Vec<Value>>,
        answers: Vec<Value>,
    },
    Report(serde_json::Value),
    Drew(Vec<Drawn>),
}

/// What the warm interpreter found in the file without running it.
#[derive(Default, Deserialize)]
pub struct Loaded {
    /// The file that holds the functions. It is the program's main one, unless that only starts another.
    pub file: String,
    /// The functions whose `def` has been lifted out of another.
    #[serde(default)]
    pub lifted: Vec<String>,
    pub source: String,
    pub unreadable: Option<Unreadable>,
    #[serde(default)]
    pub inspection: serde_json::Value,
    /// Each run applies the sandbox's run filter.
    pub filtered: bool,
    /// The program can leave nothing behind in its process, so one fork may serve many runs.
    #[serde(default)]
    pub contained: bool,
}

/// Why a file does not compile.
#[derive(Clone, Deserialize)]
pub struct Unreadable {
    pub message: String,
    pub line: usize,
}
