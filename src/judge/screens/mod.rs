//! Holds a program's screens against the reference's, by their values and not by their wording.
//!
//! One screen says little about a freely worded program. So its [`Habits`] are learned from all its plays
//! together: where it shows each value, and which of its messages goes with each of the reference's.

mod comparison;
mod demands;
mod grids;
mod habits;
mod headings;
mod known_labels;
mod labels;
pub mod marks;
pub mod meanings;
mod messages;
mod number_forms;
mod number_words;
mod numbers;
pub mod pieces;
mod rows;
mod secrets;
mod seen;
mod slots;
mod spelled;
mod tokens;
mod usual;
mod values;
mod wording;

pub use comparison::Comparison;
pub use habits::{HIDDEN, Habits, MESSAGES, VALUES};
pub use seen::{Reader, Seen};
