//! A class's marks: grading many, overrides, the late rule, and the report's store.

mod assign;
mod changes;
mod class;
mod columns;
mod enrol;
pub mod late;
mod matching;
pub mod origin;
mod overrides;
mod overview;
mod questionnaires;
mod request;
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
pub use overrides::Change;
pub use request::{Request, wanted};
pub use results::{Files, Python, Results};
pub use run::Progress;
pub use score::{adjustment, without_program};
pub use student::{Late, Mark, Student, Work};
