//! A class's marks: grading many, overrides, the late rule, and the report's store.

mod assign;
mod basis;
mod changes;
mod class;
mod columns;
mod costs;
mod enrol;
pub mod faults;
pub mod late;
mod matching;
pub mod origin;
pub mod overrides;
mod overview;
mod questionnaires;
pub mod questions;
pub mod regrade;
mod request;
pub mod resettle;
mod results;
mod run;
mod score;
mod stale;
pub mod store;
mod student;
mod teams;
mod unplaced;
pub mod upload;

pub use changes::{Changed, changes};
pub use class::Class;
pub use columns::{Column, columns};
pub use overrides::{Change, Override};
pub use request::{Request, wanted};
pub use results::{Files, Python, Results};
pub use run::Progress;
pub use score::{adjustment, without_program};
pub use student::{Late, Mark, Student, Work};
