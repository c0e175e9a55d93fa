//! The groups of students with one fault, each with a box for its cost and its comment.

use super::{forms::Form, frame::Frame};
use crate::{
    desk::target::{Target, Topic},
    marks::faults::{self, Group},
    report::html::{TO_TEACH, charts::Histogram},
};
use askama::Template;
use sha2::{Digest, Sha256};

/// How many of a group's different marks are listed.
const MOST_MARKS: usize = 6;

#[derive(Template)]
#[template(path = "faults.html")]
pub struct Page<'a> {
    frame: Frame<'a>,
    largest: Vec<Row<'a>>,
    others: Vec<Row<'a>>,
    scores: Option<Histogram>,
}

struct Row<'a> {
    /// Stays the same when the groups change places.
    id: String,
    group: Group<'a>,
    form: Form,
}

impl<'a> Page<'a> {
    pub fn new(frame: Frame<'a>) -> Page<'a> {
        let counted = frame.marks.counted();
        let mut largest = Vec::new();
        for group in faults::groups(&counted, &frame.marks.columns) {
            let topic = Topic::Fault((group.item().map(String::from), group.summary.clone()));
            let target = Target::new(&counted, topic.clone()).json();
            let id =
                format!("fault-{:.10x}", Sha256::digest(format!("{:?} {}", group.item(), group.summary)));
            largest.push(Row { id, form: Form { target, ..Form::new(&group.students, topic) }, group });
        }
        let others = largest.split_off(TO_TEACH.min(largest.len()));
        Page { largest, others, scores: Histogram::scores(&counted), frame }
    }
}

impl Row<'_> {
    /// Each mark that the group now has for the item, the highest first, and how many have it.
    fn marks(&self) -> Vec<(f64, usize)> {
        let marks = self.group.students.iter().flat_map(|student| &student.marks);
        let of_item = marks.filter(|mark| Some(mark.item.as_str()) == self.group.item());
        let mut points: Vec<f64> = of_item.map(|mark| mark.points).collect();
        points.sort_by(|a, b| b.total_cmp(a));
        points.chunk_by(|a, b| a == b).map(|equal| (equal[0], equal.len())).take(MOST_MARKS).collect()
    }
}
