//! The marking desk: a server on this machine, whose pages let a person finish marking a report.
//!
//! Marks live only in files of overrides. The desk writes one of them, and shows what all of them come to.

mod edit;
mod editor;
mod exchange;
mod handins;
mod pages;
mod play;
mod queue;
mod report;
mod routes;
mod saved;
mod server;
mod sheet;
mod state;
mod target;
mod tools;

pub use server::serve;
pub use state::Desk;
pub use tools::Tools;
