//! Overrides: the marks, comments, excusals and extensions that people give.

pub mod cell;
mod change;
mod file;
mod files;
pub mod own;
pub mod section;
mod value;

pub use change::{Change, Cost, Disagreement, Override};
pub use file::Line;
pub use files::OverrideFiles;
pub use value::{EVERYONE_WITH, item_cell, kind_cell};
