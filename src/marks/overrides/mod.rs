//! Overrides: the marks, comments, excusals and extensions that people give.

mod change;
pub mod file;

pub use change::{Change, Override};
