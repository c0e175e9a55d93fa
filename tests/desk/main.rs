//! The marking desk, through the binary: over HTTP, and in Chromium.

mod browser;
mod faults;
mod guards;
mod jobs;
mod keeping;
mod queue;
#[allow(dead_code)]
#[path = "../course/support.rs"]
mod scratch;
mod sharing;
mod sheet;
mod support;
