//! playgrade grades interactive games by playing them, and solves Lingo.
//!
//! The command line is the interface; the library exports only its entry point.
//! Each module imports only from those listed below it (`tests/layers.rs`).

#[cfg(fuzzing)]
pub mod fuzzing;

mod cli;

mod desk;

mod report;

mod marks;

mod sites;

mod labs;

mod learn;

mod judge;

mod solver;

mod trace;

mod driver;

mod sandbox;

mod diagram;
mod expect;
mod transcript;
mod verdict;

mod games;

mod text;
mod value;

pub use cli::run;
