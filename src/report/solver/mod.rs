//! Renders solver output.
