//! Gradescope: the autograder that it runs, and the export that it gives.

pub mod autograder;
pub mod export;
