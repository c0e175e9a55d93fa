//! What every page has around it: the tabs, how much is left, and the change that can be undone.

use crate::{
    desk::{
        exchange::Request,
        queue::{self, Entry},
        state::Desk,
    },
    marks::{Results, Student},
    report::html::in_address,
};

/// Each tab's page and title.
pub const TABS: [(&str, &str); 5] = [
    ("queue", "Queue"),
    ("faults", "Faults"),
    ("wording", "Wording"),
    ("class", "Class"),
    ("finish", "Finish"),
];

pub struct Frame<'a> {
    pub marks: &'a Results,
    pub tab: &'a str,
    /// The one section that the marker has chosen to see.
    pub section: Option<&'a str>,
    /// That section's part of the queue.
    pub entries: Vec<Entry<'a>>,
    pub marker: &'a str,
    pub own_file: String,
    pub last_change: Option<(usize, String)>,
    pub warnings: Vec<String>,
}

impl<'a> Frame<'a> {
    pub fn new(desk: &'a Desk, marks: &'a Results, request: &'a Request) -> Frame<'a> {
        let section = request.get("section");
        let tab = match request.page.as_str() {
            "" => "queue",
            "student" => request.get("from").unwrap_or("class"),
            page => page,
        };
        Frame {
            marks,
            tab,
            section,
            entries: queue::entries(marks, section),
            marker: &desk.marker,
            own_file: desk.own_file().display().to_string(),
            last_change: desk.last_change(),
            warnings: desk.warnings(),
        }
    }

    pub fn left(&self) -> usize {
        self.entries.iter().filter(|entry| entry.is_open()).count()
    }

    /// The address of a tab, which keeps the chosen section.
    pub fn address(&self, tab: &str) -> String {
        match self.section {
            Some(section) => format!("{tab}?section={}", in_address(section)),
            None => tab.into(),
        }
    }

    /// The address of a student's page, as reached from this tab.
    pub fn address_of(&self, student: &Student) -> String {
        let section =
            self.section.map_or(String::new(), |section| format!("&section={}", in_address(section)));
        format!("{}&from={}{section}", student_address(student), in_address(self.tab))
    }
}

pub fn student_address(student: &Student) -> String {
    format!("student?name={}", in_address(&student.submission))
}
