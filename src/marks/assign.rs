//! Gives each override to its student, and notices when two disagree or the work has moved on.

use super::{
    changes::Earlier,
    columns::Column,
    enrol::Enrolment,
    overrides::{Change, Override, file::Line},
    results::Results,
    run::Batch,
};
use crate::{
    sites::{
        Submission,
        people::{Directory, Match},
    },
    text,
};
use anyhow::{Result, anyhow, bail};
use sha2::{Digest, Sha256};
use std::collections::{BTreeMap, HashMap};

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

    /// Empty if the line names nobody.
    fn find(&self, Line { student: name, entry }: &Line) -> Result<Vec<usize>> {
        if let Some(places) = self.by_name.get(name.as_str()) {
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

    fn nobody(&self, Line { student: name, entry }: &Line) -> String {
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
            ids.extend(finder.find(line)?.into_iter().map(|place| (place, id.clone())));
        }
    }
    for (place, id) in ids {
        students[place].person.ids = vec![id];
    }
    Ok(())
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
        let places = finder.find(line)?;
        match line.entry.change {
            Change::Points { .. } | Change::Total(_) if places.is_empty() => {
                return Err(anyhow!(finder.nobody(line)));
            }
            _ if places.is_empty() => notes.push(finder.nobody(line)),
            _ => given.extend(places.into_iter().map(|place| (place, &line.entry))),
        }
    }
    for (place, entry) in given {
        let student = &mut students[place];
        match student.overrides.iter().find(|other| competes(&other.change, &entry.change)) {
            Some(other) if other.change != entry.change => conflict(&student.submission, other, entry)?,
            _ if student
                .overrides
                .iter()
                .any(|other| (&other.change, &other.reason) == (&entry.change, &entry.reason)) => {}
            _ => student.overrides.push(entry.clone()),
        }
    }
    Ok(notes)
}

/// Partners share what is said of their program, unless each has a line of their own.
pub fn share(students: &mut [Enrolment], columns: &[Column]) -> Result<()> {
    let of_program = |entry: &&Override| match &entry.change {
        Change::Points { item, .. } => columns.iter().any(|column| column.name == *item && !column.on_paper),
        change => matches!(change, Change::File(_)),
    };
    let mut shared: HashMap<usize, Vec<Override>> = HashMap::new();
    for student in students.iter() {
        student.work.iter().for_each(|&work| {
            shared.entry(work).or_default().extend(student.overrides.iter().filter(of_program).cloned())
        });
    }
    for student in students {
        for entry in student.work.map_or(&[][..], |work| &shared[&work]) {
            match student.overrides.iter().find(|own| competes(&own.change, &entry.change)) {
                Some(own) if matches!(own.change, Change::File(_)) && own.change != entry.change => {
                    conflict(&student.submission, own, entry)?;
                }
                Some(_) => {}
                None => student.overrides.push(entry.clone()),
            }
        }
    }
    Ok(())
}

fn conflict(student: &str, one: &Override, other: &Override) -> Result<()> {
    let says = |entry: &Override| format!("\n  {}: {}", entry.origin, entry.describe());
    bail!("two overrides for {student} disagree; keep one:{}{}", says(one), says(other))
}

/// Whether two changes settle the same thing.
fn competes(a: &Change, b: &Change) -> bool {
    use Change::*;
    match (a, b) {
        (Points { item: a, .. }, Points { item: b, .. }) => a == b,
        (Until(_) | ExtraDays(_), Until(_) | ExtraDays(_)) => true,
        (Total(_) | Excused, Total(_) | Excused) | (File(_), File(_)) | (Id(_), Id(_)) => true,
        _ => false,
    }
}

/// Flags each mark whose work has changed since it was given. Gives the record for the next run.
///
/// A new line was written with the earlier report in view, so it speaks of the work in that one.
pub fn flag_stale(
    students: &mut [Enrolment],
    done: &Batch,
    columns: &[Column],
    earlier: Option<&Results>,
) -> BTreeMap<String, String> {
    let mut marked = earlier.map(|earlier| earlier.inputs.marked.clone()).unwrap_or_default();
    let before = Earlier::new(earlier);
    for student in students {
        let now = student.work.map_or("", |work| &done[&work].found.fingerprint);
        let was = before.find(&student.submission, &student.person);
        let seen = was.map_or(now, |old| old.work.as_ref().map_or("", |work| &work.fingerprint));
        for entry in &mut student.overrides {
            let judges_program = match &entry.change {
                Change::Points { item, .. } => {
                    columns.iter().any(|column| column.name == *item && !column.on_paper)
                }
                change => matches!(change, Change::Total(_)),
            };
            if !judges_program {
                continue;
            }
            let key = |name: &str| format!("{name} {:.16x}", Sha256::digest(entry.describe()));
            // A row is renamed when a missing student's work arrives.
            let given_for = was.and_then(|old| marked.get(&key(&old.submission))).cloned();
            let given_for =
                marked.entry(key(&student.submission)).or_insert(given_for.unwrap_or(seen.into()));
            entry.stale = given_for != now;
            if entry.stale {
                let (origin, what) = (&entry.origin, entry.describe());
                student
                    .flags
                    .push(format!("the work has changed since {origin}, which still counts: {what}"));
            }
        }
    }
    marked
}
