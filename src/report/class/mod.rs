//! Renders class output.
