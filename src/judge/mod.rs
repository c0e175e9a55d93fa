//! Holds one program against a lab's expectations: its calls, its games and its style. It knows no game.
//!
//! `grader.rs` is the way in. `docs/architecture.md` explains the words.

mod answers;
mod blame;
mod call;
mod call_rules;
pub mod cases;
pub mod causes;
pub mod chance;
mod excuses;
mod faults;
mod flaw;
mod flow;
pub mod forbidden;
mod functions;
mod game;
mod grader;
mod items;
mod judgement;
mod lab;
mod live;
mod manner;
mod mismatches;
mod outcomes;
mod outline;
mod output;
pub mod pasted;
mod player;
pub mod questions;
pub mod reading;
mod rubric;
mod runner;
mod sampling;
mod scorecard;
pub mod screens;
mod shrink;
mod style;
mod sweep;
mod unplayable;

pub use call::Call;
pub use flaw::Flaw;
pub use game::{GameJudge, SHARES as GAME_SHARES, judge_transcript};
pub use grader::Grader;
pub use items::{FunctionItem, GAME, NAME, Share};
pub use judgement::{Judgement, Played};
pub use lab::{Lab, Materials, Origin, PastedGames, Reference, Reply};
pub use live::LiveGame;
pub use output::{Next, Output};
pub use player::{Attempt, Game, Player, Survey};
pub use rubric::Rubric;
pub use runner::Runner;
pub use scorecard::Scorecard;
pub use sweep::Sweep;
