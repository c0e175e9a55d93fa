//! Talks to one running Python program. It knows no game and no expected answer.
//!
//! A [`Session`] is one warm, confined interpreter for one [`Program`]. Each run starts from a fork of it, and
//! goes from one [`Stop`] to the next: a read of input, a return, its end or a fault.

mod channel;
mod environment;
mod installation;
mod interpreter;
pub mod message;
mod program;
mod python;
mod run;
mod session;
#[cfg(test)]
mod tests;

pub use crate::{expect::Script, value::Value};
pub use environment::Environment;
pub use message::{
    Action, Crash, Drawn, Draws, Fault, FaultKind, Fit, Limits, Place, Read, Returned, Setup, StandInCall,
    Step, Stop, Then,
};
pub use program::Program;
pub use python::Python;
pub use session::{ROW, Session};
