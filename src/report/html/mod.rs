//! The class report as web pages. Each page is one file that needs no other and no network.

mod charts;
mod class;
mod source;
mod student;

use crate::marks::Results;
use crate::text;
use std::fmt;

/// Each page's path within the report's folder, and its text. They are made one at a time.
pub fn pages(results: &Results) -> impl Iterator<Item = (String, String)> {
    let index = std::iter::once_with(|| ("index.html".into(), class::Page::new(results).to_string()));
    let students = results.students.iter().map(|student| {
        (format!("students/{}.html", student.stem), student::Page::new(results, student).to_string())
    });
    index.chain(students)
}

/// Every value in a template passes through this (`askama.toml`), so none can be markup, hold a control
/// character or reorder the text around it.
#[derive(Clone, Copy)]
struct Escaper;

impl askama::filters::Escaper for Escaper {
    fn write_escaped_str<W: fmt::Write>(&self, to: W, raw: &str) -> fmt::Result {
        askama::filters::Html.write_escaped_str(to, &text::plain(raw))
    }
}
