//! The queue: what needs a person, section by section.

use super::frame::Frame;
use crate::desk::queue::{self, Entry};
use askama::Template;

#[derive(Template)]
#[template(path = "queue.html")]
pub struct Page<'a> {
    frame: Frame<'a>,
    /// Each section that has anyone in the queue, with how many of them are left.
    sections: Vec<(&'a str, usize)>,
}

impl<'a> Page<'a> {
    pub fn new(frame: Frame<'a>) -> Page<'a> {
        let everyone = queue::entries(frame.marks, None);
        let sections =
            by_section(&everyone).map(|part| (part[0].student.section.as_str(), left(part))).collect();
        Page { frame, sections }
    }

    fn parts(&self) -> Vec<&[Entry<'a>]> {
        by_section(&self.frame.entries).collect()
    }

    fn first_open(&self) -> Option<&Entry<'a>> {
        self.frame.entries.iter().find(|entry| entry.is_open())
    }
}

fn by_section<'e, 'a>(entries: &'e [Entry<'a>]) -> impl Iterator<Item = &'e [Entry<'a>]> {
    entries.chunk_by(|a, b| a.student.section == b.student.section)
}

fn left(entries: &[Entry]) -> usize {
    entries.iter().filter(|entry| entry.is_open()).count()
}
