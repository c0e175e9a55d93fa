//! Grading day, from the download to the gradebook, through the binary.

mod folder_labs;
mod gradebook;
mod gradescope;
mod groups;
mod intake;
mod lateness;
mod overrides;
mod platforms;
mod regrade;
mod report;
mod roster;
mod support;
mod typed;
mod zeros;
