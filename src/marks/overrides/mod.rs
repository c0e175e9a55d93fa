//! Overrides: the marks, comments, excusals and extensions that people give.

mod change;
pub mod file;
mod value;

pub use change::{Change, Override};
