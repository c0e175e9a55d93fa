//! The desk's pages. Each only renders the marks that it is given.

pub mod class;
pub mod faults;
pub mod finish;
mod forms;
mod frame;
mod game;
mod question;
pub mod queue;
pub mod student;
pub mod terminal;
pub mod trouble;
pub mod wording;

pub use frame::Frame;
