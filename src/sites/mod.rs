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
mod notebook;
mod packed;
pub mod people;
pub mod questionnaire;
pub mod roster;
pub mod source;
pub mod spreadsheet;
mod submission;
pub mod timing;
mod wanted;
pub mod work;

pub use choose::Lack;
pub use download::Download;
pub use files::REPORT_STATE;
pub use listing::{Listing, folder_around};
pub use people::Person;
pub use questionnaire::Answers;
pub use submission::Submission;
pub use wanted::Wanted;
pub use work::program_in;
