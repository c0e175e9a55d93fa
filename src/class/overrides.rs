//! Gives each override to its student, and notices when two disagree or the work has moved on.

use super::{enrol::Seat, run::Batch};
use crate::{
    course::{
        Submission,
        overrides::{self, Line},
        people::{Directory, Match},
        when::Clock,
    },
    results::{Change, Column, Override, Results},
    text,
};
use anyhow::{Result, anyhow, bail};
use sha2::{Digest, Sha256};
use std::{
    collections::{BTreeMap, HashMap},
    path::PathBuf,
};

pub fn read(files: &[PathBuf], columns: &[Column], clock: &Clock) -> Result<Vec<Line>> {
    let lines: Result<Vec<_>> = files.iter().map(|file| overrides::read(file, columns, clock)).collect();
    Ok(lines?.into_iter().flatten().collect())
}

/// Finds rows by their own name, by their work's name, or as a roster would.
struct Finder<'a> {
    seats: &'a [Seat],
    by_name: HashMap<&'a str, Vec<usize>>,
    directory: Directory<'a>,
}

impl<'a> Finder<'a> {
    fn new(seats: &'a [Seat], submissions: &'a [Submission]) -> Finder<'a> {
        let mut by_name: HashMap<&str, Vec<usize>> = HashMap::new();
        for (place, seat) in seats.iter().enumerate() {
            seat.work
                .iter()
                .for_each(|&work| by_name.entry(&submissions[work].name).or_default().push(place));
        }
        by_name.extend(seats.iter().enumerate().map(|(place, seat)| (seat.submission.as_str(), vec![place])));
        Finder { seats, by_name, directory: Directory::new(seats.iter().map(|seat| &seat.person)) }
    }

    /// Empty if the line names nobody.
    fn find(&self, Line { student, entry }: &Line) -> Result<Vec<usize>> {
        if let Some(places) = self.by_name.get(student.as_str()) {
            return Ok(places.clone());
        }
        let spelt_alike =
            |place: &usize| self.seats[*place].submission.to_lowercase() == student.to_lowercase();
        match self.directory.called(student) {
            Match::One(place) => Ok(vec![place]),
            Match::Nobody => Ok((0..self.seats.len()).find(spelt_alike).into_iter().collect()),
            Match::Doubt(places) => {
                let names: Vec<&str> =
                    places.iter().map(|&place| self.seats[place].submission.as_str()).collect();
                bail!("{}: \"{student}\" could be {}; write one of those", entry.origin, names.join(" or "))
            }
        }
    }

    fn nobody(&self, Line { student, entry }: &Line) -> String {
        let near = text::closest(student, self.seats.iter().map(|seat| seat.submission.as_str()));
        let hint = near.map_or(String::new(), |name| format!(" (did you mean {name}?)"));
        format!(
            "{}: there is no student \"{student}\"{hint}; one with no work is known only from a --roster",
            entry.origin
        )
    }
}

/// Applies the `id` lines, which must come before the roster is matched.
pub fn identify(lines: &[Line], seats: &mut [Seat], submissions: &[Submission]) -> Result<()> {
    let finder = Finder::new(seats, submissions);
    let mut ids = Vec::new();
    for line in lines {
        if let Change::Id(id) = &line.entry.change {
            ids.extend(finder.find(line)?.into_iter().map(|place| (place, id.clone())));
        }
    }
    for (place, id) in ids {
        seats[place].person.ids = vec![id];
    }
    Ok(())
}

/// Hands out the lines, and gives a note for each that names nobody and holds no points.
pub fn assign(lines: Vec<Line>, seats: &mut [Seat], submissions: &[Submission]) -> Result<Vec<String>> {
    let finder = Finder::new(seats, submissions);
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
        let seat = &mut seats[place];
        match seat.overrides.iter().find(|other| competes(&other.change, &entry.change)) {
            Some(other) if other.change != entry.change => conflict(&seat.submission, other, entry)?,
            _ if seat
                .overrides
                .iter()
                .any(|other| (&other.change, &other.reason) == (&entry.change, &entry.reason)) => {}
            _ => seat.overrides.push(entry.clone()),
        }
    }
    Ok(notes)
}

/// Partners share what is said of their program, unless each has a line of their own.
pub fn share(seats: &mut [Seat], columns: &[Column]) -> Result<()> {
    let of_program = |entry: &&Override| match &entry.change {
        Change::Points { item, .. } => columns.iter().any(|column| column.name == *item && !column.on_paper),
        change => matches!(change, Change::File(_)),
    };
    let mut shared: HashMap<usize, Vec<Override>> = HashMap::new();
    for seat in seats.iter() {
        seat.work.iter().for_each(|&work| {
            shared.entry(work).or_default().extend(seat.overrides.iter().filter(of_program).cloned())
        });
    }
    for seat in seats {
        for entry in seat.work.map_or(&[][..], |work| &shared[&work]) {
            match seat.overrides.iter().find(|own| competes(&own.change, &entry.change)) {
                Some(own) if matches!(own.change, Change::File(_)) && own.change != entry.change => {
                    conflict(&seat.submission, own, entry)?;
                }
                Some(_) => {}
                None => seat.overrides.push(entry.clone()),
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
    seats: &mut [Seat],
    done: &Batch,
    columns: &[Column],
    earlier: Option<&Results>,
) -> BTreeMap<String, String> {
    let mut marked = earlier.map(|earlier| earlier.inputs.marked.clone()).unwrap_or_default();
    let before = super::changes::Earlier::new(earlier);
    for seat in seats {
        let now = seat.work.map_or("", |work| &done[&work].found.fingerprint);
        let was = before.find(&seat.submission, &seat.person);
        let seen = was.map_or(now, |student| student.work.as_ref().map_or("", |work| &work.fingerprint));
        for entry in &mut seat.overrides {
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
            let given_for = was.and_then(|student| marked.get(&key(&student.submission))).cloned();
            let given_for = marked.entry(key(&seat.submission)).or_insert(given_for.unwrap_or(seen.into()));
            entry.stale = given_for != now;
            if entry.stale {
                let (origin, what) = (&entry.origin, entry.describe());
                seat.flags.push(format!("the work has changed since {origin}, which still counts: {what}"));
            }
        }
    }
    marked
}
