//! Renders the solver's results: as text, CSV, a decision tree and a chart.

pub mod chart;
mod columns;
pub mod hints;
mod legend;
pub mod sheets;
pub mod summary;
pub mod tree;
