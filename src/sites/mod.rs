//! Course sites: downloads, rosters and gradebooks. It gives students and files, and knows nothing of marks.

pub mod archive;
mod choose;
pub mod dates;
mod download;
mod files;
pub mod gradebook;
pub mod gradescope;
mod listing;
mod naming;
mod packed;
pub mod people;
pub mod questionnaire;
pub mod roster;
pub mod spreadsheet;
pub mod work;

pub use choose::{Lack, Wanted};
pub use download::{Download, Submission};
pub use files::REPORT_STATE;
pub use people::Person;
pub use questionnaire::Answers;
pub use work::program_in;
