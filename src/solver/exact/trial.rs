//! A position whose guesses are being tried.

use super::{position::Node, table::Table};

/// How far to go.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// Only count the parts of each part. The bound may stay under the budget.
    Glance,
    Full,
}

#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub table: &'a Table,
    pub node: Node<'a>,
    /// No legal guess splits the set into more. Nor a subset, whose legal guesses are among these.
    pub most_parts: u16,
    pub effort: Effort,
}
