//! Gives each override to its student, and notices when two disagree.

use super::{
    columns::{Column, is_of_program},
    enrol::Enrolment,
    overrides::{Change, Disagreement, Line, Override},
};
use crate::{
    sites::{
        Submission,
        people::{Directory, Match, Person},
    },
    text,
};
use anyhow::{Result, bail};
use std::collections::{BTreeSet, HashMap};

/// Finds rows by their own name, by their work's name, or as a roster would.
struct Finder<'a> {
    students: &'a [Enrolment],
    by_name: HashMap<&'a str, Vec<usize>>,
    directory: Directory<'a>,
}

impl<'a> Finder<'a> {
    fn new(students: &'a [Enrolment], submissions: &'a [Submission]) -> Finder<'a> {
        let mut by_name: HashMap<&str, Vec<usize>> = HashMap::new();
        for (place, student) in students.iter().enumerate() {
            student
                .work
                .iter()
                .for_each(|&work| by_name.entry(&submissions[work].name).or_default().push(place));
        }
        by_name.extend(
            students.iter().enumerate().map(|(place, student)| (student.submission.as_str(), vec![place])),
        );
        Finder {
            students,
            by_name,
            directory: Directory::new(students.iter().map(|student| &student.person)),
        }
    }

    /// Empty if `name` is nobody's. `entry` is the override that it stands in.
    fn find(&self, name: &str, entry: &Override) -> Result<Vec<usize>> {
        if let Some(places) = self.by_name.get(name) {
            return Ok(places.clone());
        }
        let spelt_alike =
            |place: &usize| self.students[*place].submission.to_lowercase() == name.to_lowercase();
        match self.directory.called(name) {
            Match::One(place) => Ok(vec![place]),
            Match::Nobody => Ok((0..self.students.len()).find(spelt_alike).into_iter().collect()),
            Match::Doubt(places) => {
                let names: Vec<&str> =
                    places.iter().map(|&place| self.students[place].submission.as_str()).collect();
                bail!("{}: \"{name}\" could be {}; write one of those", entry.origin, names.join(" or "))
            }
        }
    }

    fn nobody(&self, name: &str, entry: &Override) -> String {
        let near = text::closest(name, self.students.iter().map(|student| student.submission.as_str()));
        let hint = near.map_or(String::new(), |name| format!(" (did you mean {name}?)"));
        format!(
            "{}: there is no student \"{name}\"{hint}; one with no work is known only from a --roster",
            entry.origin
        )
    }
}

/// Applies the `id` lines, which must come before the roster is matched.
pub fn identify(lines: &[Line], students: &mut [Enrolment], submissions: &[Submission]) -> Result<()> {
    let finder = Finder::new(students, submissions);
    let mut ids = Vec::new();
    for line in lines {
        if let Change::Id(id) = &line.entry.change {
            ids.extend(finder.find(&line.student, &line.entry)?.into_iter().map(|place| (place, id.clone())));
        }
    }
    for (place, id) in ids {
        // The name and the site's number may be a group's, and would be matched in place of the id.
        students[place].person = Person { ids: vec![id], ..Person::default() };
    }
    Ok(())
}

/// The codes of the lines that say whose work is whose.
pub fn placements(lines: &[Line]) -> Vec<String> {
    let placing = lines.iter().filter(|line| matches!(line.entry.change, Change::Id(_) | Change::Partner(_)));
    let codes: BTreeSet<String> = placing.flat_map(|line| line.entry.codes.clone()).collect();
    codes.into_iter().collect()
}

/// Only the lines that name one of `students`.
pub fn for_these(lines: Vec<Line>, students: &[Enrolment], submissions: &[Submission]) -> Result<Vec<Line>> {
    let finder = Finder::new(students, submissions);
    let mut kept = Vec::new();
    for line in lines {
        if !finder.find(&line.student, &line.entry)?.is_empty() {
            kept.push(line);
        }
    }
    Ok(kept)
}

/// Hands out the lines, and gives a note for each that names nobody and holds no points.
pub fn hand_out(
    lines: Vec<Line>,
    students: &mut [Enrolment],
    submissions: &[Submission],
) -> Result<Vec<String>> {
    let finder = Finder::new(students, submissions);
    let (mut given, mut notes) = (Vec::new(), Vec::new());
    for line in &lines {
        let places = finder.find(&line.student, &line.entry)?;
        if places.is_empty() {
            let nobody = finder.nobody(&line.student, &line.entry);
            if line.entry.change.has_points() || matches!(line.entry.change, Change::Partner(_)) {
                bail!(nobody);
            }
            notes.push(nobody);
        }
        given.extend(places.into_iter().map(|place| (place, &line.entry)));
    }
    for (place, entry) in given {
        let student = &mut students[place];
        if let Some(other) = student.overrides.iter().find(|other| other.change.contradicts(&entry.change)) {
            conflict(&student.submission, other, entry)?;
        }
        entry.clone().add_to(&mut student.overrides);
    }
    Ok(notes)
}

/// Applies the `partner` lines: of the two students, the one with no work gets the other's.
pub fn pair_up(students: &mut [Enrolment], submissions: &[Submission]) -> Result<()> {
    let finder = Finder::new(students, submissions);
    let mut pairs = Vec::new();
    for (place, student) in students.iter().enumerate() {
        for entry in &student.overrides {
            let Change::Partner(name) = &entry.change else { continue };
            let Some(&other) = finder.find(name, entry)?.first() else { bail!(finder.nobody(name, entry)) };
            pairs.extend([(place, other), (other, place)]);
        }
    }
    // Work passes along a chain of partners, in whatever order the lines are.
    while let Some(&(without, with)) =
        pairs.iter().find(|(one, other)| students[*one].work.is_none() && students[*other].work.is_some())
    {
        (students[without].work, students[without].timing) = (students[with].work, students[with].timing);
        students[without].doubts.clear();
    }
    for (one, other) in pairs {
        if students[one].work != students[other].work {
            let flag = format!(
                "their partner {} handed in other work, so each has their own mark",
                students[other].submission
            );
            students[one].flags.push(flag);
        }
    }
    Ok(())
}

/// Partners share what is said of their work, unless each has a line of their own.
pub fn share(students: &mut [Enrolment], columns: &[Column]) -> Result<()> {
    let is_of_work = |entry: &&Override| match entry.change.item() {
        Some(item) => is_of_program(item, columns),
        None => matches!(entry.change, Change::File(_) | Change::DaysLate(_) | Change::Line(_)),
    };
    let mut shared: HashMap<usize, Vec<Override>> = HashMap::new();
    for student in students.iter() {
        if let Some(work) = student.work {
            shared.entry(work).or_default().extend(student.overrides.iter().filter(is_of_work).cloned());
        }
    }
    for student in students {
        let Some(work) = student.work else { continue };
        let own_items: Vec<String> = student.changes().filter_map(Change::item).map(String::from).collect();
        for entry in &shared[&work] {
            let has_own = own_items.iter().any(|item| entry.change.item() == Some(item));
            match student.overrides.iter().find(|own| own.change.competes(&entry.change)) {
                Some(own) if matches!(own.change, Change::File(_)) && own.change != entry.change => {
                    conflict(&student.submission, own, entry)?;
                }
                Some(_) => {}
                None if has_own || student.overrides.iter().any(|own| makes_needless(own, entry)) => {}
                None => student.overrides.push(entry.clone()),
            }
        }
    }
    Ok(())
}

/// Two comments on one line differ only in their reasons.
fn makes_needless(one: &Override, other: &Override) -> bool {
    one.change == other.change && (one.reason == other.reason || !matches!(one.change, Change::Line(_)))
}

fn conflict(student: &str, one: &Override, other: &Override) -> Result<()> {
    bail!(Disagreement { student: student.into(), lines: [one.clone(), other.clone()] })
}
