//! Renders diagram output.
