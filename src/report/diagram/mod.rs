//! Draws a stack diagram as text, SVG or JSON.

mod geometry;
mod layout;
mod route;
mod svg;
#[cfg(test)]
mod tests;
mod text;
mod view;

use crate::diagram::Diagram;
use serde::Serialize;

pub use svg::svg;
pub use text::text;

/// The diagram as `trace --format json` gives it.
pub fn json(diagram: &Diagram) -> serde_json::Result<String> {
    #[derive(Serialize)]
    struct Versioned<'a> {
        version: u32,
        #[serde(flatten)]
        diagram: &'a Diagram,
    }
    Ok(serde_json::to_string_pretty(&Versioned { version: 1, diagram })? + "\n")
}
