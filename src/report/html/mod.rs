//! The class report as web pages. Each page is one file that needs no other and no network.

mod address;
pub mod charts;
mod class;
pub mod evidence;
pub mod source;
mod student;

pub use address::in_address;
pub use class::{Overview, TO_TEACH};

use crate::marks::Results;
use crate::text;
use std::fmt;

/// Sorts and filters the table of an [`Overview`].
pub const TABLE_SCRIPT: &str = include_str!("templates/table.js");

/// Each page's path within the report's folder, and its text. They are made one at a time.
pub fn pages(results: &Results) -> impl Iterator<Item = (String, String)> {
    let index = std::iter::once_with(|| ("index.html".into(), class::Page::new(results).to_string()));
    let students = results.students.iter().enumerate().map(|(place, student)| {
        (format!("students/{}.html", student.stem), student::Page::new(results, place).to_string())
    });
    index.chain(students)
}

/// Every value in a template passes through this (`askama.toml`), so none can be markup, hold a control
/// character or reorder the text around it.
#[derive(Clone, Copy)]
pub struct Escaper;

impl askama::filters::Escaper for Escaper {
    fn write_escaped_str<W: fmt::Write>(&self, to: W, raw: &str) -> fmt::Result {
        askama::filters::Html.write_escaped_str(to, &text::plain(raw))
    }
}
