//! Holds back the zeros of students with no work while some work has no certain owner.

use super::enrol::Enrolment;
use crate::{
    sites::{
        Download,
        people::{Directory, Match, describe, is_test_student},
    },
    text::some_of,
};
use std::collections::HashSet;

/// For a class with a roster, once the overrides are handed out.
pub fn hold_zeros(students: &mut [Enrolment], download: &Download) {
    let mut doubts = Vec::new();
    let strangers = flag_strangers(students);
    if !strangers.is_empty() {
        let names = some_of(strangers.iter().map(String::as_str), 3);
        doubts.push(format!("work that matches no one may be theirs: {names}"));
    }
    let groups = flag_groups(students);
    if !groups.is_empty() {
        let names = some_of(groups.iter().map(String::as_str), 3);
        doubts.push(format!("they may have a share in a group's work: {names}"));
    }
    let owners = owners_of_strays(students, download);
    for (place, student) in students.iter_mut().enumerate().filter(|(_, student)| student.work.is_none()) {
        student.doubts.extend(doubts.iter().cloned());
        for (_, stray) in owners.iter().filter(|(owner, _)| *owner == place) {
            student.doubts.push(format!("{stray} was skipped, and may be their work"));
        }
    }
}

/// Gives the names of the work that no one on the roster has. An excused row is known to be no one's.
fn flag_strangers(students: &mut [Enrolment]) -> Vec<String> {
    let mut names = Vec::new();
    let placed: HashSet<usize> = students
        .iter()
        .filter(|student| student.member.is_some())
        .filter_map(|student| student.work)
        .collect();
    for student in students.iter_mut().filter(|student| student.member.is_none()) {
        student.is_stranger = true;
        let is_placed = student.work.is_some_and(|work| placed.contains(&work));
        // A row that is flagged already may be one of a few students, and only they are in doubt.
        if is_placed
            || student.is_excused()
            || is_test_student(&student.person.name)
            || !student.flags.is_empty()
        {
            continue;
        }
        student.flags.push(
            "is not on the roster; an `id` override says whose it is, and `excused` that it is no one's"
                .into(),
        );
        names.push(student.submission.clone());
    }
    names
}

/// Gives the names of the work that seems to be a group's, though only one student has it.
fn flag_groups(students: &mut [Enrolment]) -> Vec<String> {
    let mut names = Vec::new();
    let works: Vec<Option<usize>> = students.iter().map(|student| student.work).collect();
    for student in students {
        let Some(name) = &student.other_name else { continue };
        let is_shared = works.iter().filter(|work| **work == student.work).count() > 1;
        if is_shared {
            continue;
        }
        student.flags.push(format!(
            "\"{name}\" is not the name of {}. Is it a group? Give its members with --groups or `partner` overrides; an `id` override says that it is one student's",
            describe(&student.person)
        ));
        names.push(student.submission.clone());
    }
    names
}

/// Each skipped file whose name, or a part of it, is a student's, with that student's place.
fn owners_of_strays<'a>(students: &[Enrolment], download: &'a Download) -> Vec<(usize, &'a str)> {
    let directory = Directory::new(students.iter().map(|student| &student.person));
    let mut owners = Vec::new();
    for stray in &download.strays {
        let stem = stray.name.rsplit_once('.').map_or(stray.name.as_str(), |(stem, _)| stem);
        for name in [stray.name.as_str(), stem].into_iter().chain(stem.split(['_', '-', ' ', '.'])) {
            match directory.called(name) {
                Match::One(place) => owners.push((place, stray.name.as_str())),
                Match::Doubt(places) => {
                    owners.extend(places.into_iter().map(|place| (place, stray.name.as_str())))
                }
                Match::Nobody => {}
            }
        }
    }
    owners.sort();
    owners.dedup();
    owners
}
