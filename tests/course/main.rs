//! Grading day, from the download to the gradebook, through the binary.

mod gradescope;
mod intake;
mod last_word;
mod platforms;
mod report;
mod roster;
mod support;
