//! The wording sheet: what each program says on each occasion, with equal rows folded into one.

use super::{forms::Form, frame::Frame};
use crate::{
    desk::{queue::is_in, target::Topic},
    judge::GAME,
    marks::{Change, Student},
    verdict::{Item, Verdict, Wording, cents},
};
use askama::Template;
use indexmap::{IndexMap, IndexSet};
use sha2::{Digest, Sha256};
use std::cmp::Reverse;

/// The occasions whose messages are most often swapped stand first, side by side.
const FIRST: [&str; 3] = ["a win", "a loss", "a bad line"];
/// The share of the game's points that is offered as the cost of wrong wording.
const USUAL_SHARE: f64 = 0.1;

#[derive(Template)]
#[template(path = "wording.html")]
pub struct Page<'a> {
    frame: Frame<'a>,
    occasions: Vec<&'a str>,
    rows: Vec<Row<'a>>,
    /// What a click on "Wrong" takes, unless the marker changes it.
    cost: f64,
}

struct Row<'a> {
    id: String,
    students: Vec<&'a Student>,
    /// One for each occasion.
    cells: Vec<Option<&'a Wording>>,
    state: State,
    form: Form,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum State {
    Unmarked,
    Fine,
    /// With its cost.
    Wrong(String),
}

impl<'a> Page<'a> {
    pub fn new(frame: Frame<'a>) -> Page<'a> {
        let mut students = frame.marks.counted();
        students.retain(|student| is_in(student, frame.section) && !student.graded.wording.is_empty());
        let said = students.iter().flat_map(|student| &student.graded.wording);
        let mut occasions: IndexSet<&str> = said.map(|wording| wording.occasion.as_str()).collect();
        occasions.sort_by_cached_key(|occasion| {
            FIRST.iter().position(|first| first == occasion).unwrap_or(FIRST.len())
        });
        let cells = |student: &'a Student| -> Vec<Option<&'a Wording>> {
            let on = |occasion: &&str| student.graded.wording.iter().find(|it| it.occasion == *occasion);
            occasions.iter().map(on).collect()
        };

        let mut folded: IndexMap<_, Vec<&Student>> = IndexMap::new();
        for student in students {
            let texts: Vec<Option<&str>> =
                cells(student).iter().map(|cell| cell.map(|it| &*it.text)).collect();
            folded.entry((texts, state(student))).or_default().push(student);
        }
        let mut rows = Vec::new();
        for ((_, state), students) in folded {
            rows.push(Row {
                id: format!("wording-{:.10x}", Sha256::digest(&students[0].submission)),
                cells: cells(students[0]),
                form: Form::new(&students, Topic::Wording),
                state,
                students,
            });
        }
        // A row keeps its place when it is marked, so that the next click lands where it was aimed.
        rows.sort_by_key(|row| (Reverse(row.unread()), Reverse(row.students.len())));
        let game = frame.marks.columns.iter().find(|column| column.name == GAME);
        let cost = cents(game.map_or(0.0, |game| game.max_points) * USUAL_SHARE);
        Page { occasions: occasions.into_iter().collect(), rows, cost, frame }
    }

    fn unread_left(&self) -> usize {
        self.rows.iter().filter(|row| row.unread() > 0 && row.state == State::Unmarked).count()
    }
}

impl Row<'_> {
    /// What the grader has charged them for in the game, so that wrong wording is not charged twice.
    fn charged(&self) -> Option<&str> {
        let mut items = self.students.iter().flat_map(|student| &student.graded.items);
        items.find(|item| item.name == GAME && item.verdict == Verdict::Fail).map(Item::reason)
    }

    fn unread(&self) -> usize {
        self.cells.iter().flatten().filter(|wording| !wording.is_read).count()
    }
}

fn state(student: &Student) -> State {
    let standing = Topic::Wording.standing(student);
    let cost = standing.iter().find_map(|entry| match entry.change {
        Change::Wording(cost) => Some(cost),
        _ => None,
    });
    match cost {
        Some(cost) => State::Wrong(cost.to_string()),
        None if standing.is_empty() => State::Unmarked,
        None => State::Fine,
    }
}
