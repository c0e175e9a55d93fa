//! What a lab and a check are, and how one program is graded. It knows no game.

pub mod bench;
pub mod cases;
pub mod causes;
mod faults;
pub mod forbidden;
pub mod game;
mod grader;
mod lab;
mod manner;
mod outcomes;
pub mod outline;
pub mod play;
pub mod plays;
pub mod reading;
mod rubric;
pub mod screens;
pub mod sheet;
mod style;
pub mod sweep;

pub use grader::Grader;
pub use lab::{Check, Function, GAME, Host, Lab, Materials, NAME, Origin, Suite};
pub use rubric::Rubric;
