//! Renders results as text, tables, pages and drawings. Nothing here judges or prints.

pub mod audit;
pub mod checklist;
pub mod class;
pub mod diagram;
pub mod feedback;
pub mod html;
pub mod solver;
