//! A student's page. It can be sent on its own, so it is given nothing of the class but the lab's name and
//! size, and shows neither the instructor's flags nor the name of a partner's work.

use super::evidence::Evidence;
use crate::marks::{Results, Student};
use askama::Template;

#[derive(Template)]
#[template(path = "student.html")]
pub struct Page<'a> {
    lab: &'a str,
    title: &'a str,
    student: &'a Student,
    work: Evidence<'a>,
    /// Their row in the class page, from 1. The links to their neighbours go through that page, by number.
    row: usize,
    rows: usize,
}

impl<'a> Page<'a> {
    pub fn new(results: &'a Results, place: usize) -> Page<'a> {
        let student = &results.students[place];
        Page {
            lab: &results.lab,
            title: &results.title,
            student,
            work: Evidence::new(results, student),
            row: place + 1,
            rows: results.students.len(),
        }
    }

    /// The program's name as one word of a shell command.
    fn argument(&self) -> String {
        let file = self.work.file;
        let is_plain = file.chars().all(|c| c.is_alphanumeric() || "._-".contains(c));
        if is_plain { file.into() } else { format!("'{}'", file.replace('\'', r"'\''")) }
    }
}
