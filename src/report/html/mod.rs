//! Renders html output.
