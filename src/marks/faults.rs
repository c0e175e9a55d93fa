//! The groups of students who have one fault.

use super::{columns::Column, overrides::cell, student::Student};
use crate::verdict::{Finding, Graded, Item, STYLE, Verdict, cents};
use indexmap::IndexMap;
use std::cmp::Reverse;

/// A fault's item and its summary. A fault of the whole file has no item.
pub type Name = (Option<String>, String);

/// One fault, and everyone who has it. The example is the first student's.
pub struct Group<'a> {
    pub column: Option<&'a Column>,
    pub summary: String,
    pub example: &'a Finding,
    pub students: Vec<&'a Student>,
}

/// A finding's summary as it reads back from a cell.
fn summary(finding: &Finding) -> String {
    cell::one_line(&finding.summary).trim().into()
}

/// The summaries of a failed item's faults, each once.
pub fn of_item(item: &Item) -> Vec<String> {
    let mut summaries = Vec::new();
    for summary in item.findings.iter().map(summary) {
        if item.verdict == Verdict::Fail && !summaries.contains(&summary) {
            summaries.push(summary);
        }
    }
    summaries
}

/// Each fault of a program, with its first finding.
pub fn of_program(graded: &Graded) -> IndexMap<Name, &Finding> {
    let mut faults = IndexMap::new();
    for item in graded.items.iter().filter(|item| item.verdict == Verdict::Fail) {
        let name = if graded.does_not_compile { None } else { Some(item.name.clone()) };
        for finding in &item.findings {
            faults.entry((name.clone(), summary(finding))).or_insert(finding);
        }
    }
    faults
}

/// The faults that the grader found, the commonest first, with style after behaviour.
pub fn groups<'a>(students: &[&'a Student], columns: &'a [Column]) -> Vec<Group<'a>> {
    let mut groups: IndexMap<Name, Group> = IndexMap::new();
    for &student in students {
        for ((item, summary), example) in of_program(&student.graded) {
            let column = columns.iter().find(|column| Some(&column.name) == item.as_ref());
            let group = Group { column, summary: summary.clone(), example, students: Vec::new() };
            groups.entry((item, summary)).or_insert(group).students.push(student);
        }
    }
    let mut groups: Vec<Group> = groups.into_values().collect();
    sort(&mut groups, columns);
    groups
}

pub fn sort(groups: &mut [Group], columns: &[Column]) {
    groups.sort_by_cached_key(|group| {
        let place = columns.iter().position(|column| Some(column) == group.column);
        (group.item() == Some(STYLE), Reverse(group.students.len()), place)
    });
}

impl<'a> Group<'a> {
    pub fn item(&self) -> Option<&'a str> {
        self.column.map(|column| column.name.as_str())
    }

    /// The most that the fault can cost.
    pub fn max_points(&self) -> f64 {
        let of_program = self.students.first().map_or(0.0, |student| student.graded.max_score());
        self.column.map_or(of_program, |column| column.max_points)
    }

    /// What the grader most often took from those who have no other fault in the item.
    pub fn usual_cost(&self) -> Option<f64> {
        let Some(name) = self.item() else { return Some(self.max_points()) };
        let mut costs = Vec::new();
        for item in self.students.iter().flat_map(|student| &student.graded.items) {
            if item.name == name && of_item(item).len() == 1 {
                costs.push(cents(item.max_points - item.points));
            }
        }
        costs.sort_by(f64::total_cmp);
        costs.chunk_by(|a, b| a == b).max_by_key(|equal| equal.len()).map(|equal| equal[0])
    }
}
