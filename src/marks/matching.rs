//! Matches those who handed in with the roster, and gives a row to those on it who did not.

use super::{enrol::Enrolment, teams::Teams};
use crate::sites::{
    people::{Directory, Match, Person, Site, describe, name_fits},
    roster::{Member, Roster},
    timing::Timings,
};
use anyhow::Result;
use std::collections::{BTreeSet, HashMap};

pub fn join(handed_in: Vec<Enrolment>, roster: &Roster, teams: &Teams) -> Vec<Enrolment> {
    let directory = Directory::new(roster.members.iter().map(|member| &member.person));
    let mut students = Vec::new();
    for student in handed_in {
        let group = moodle_group(&student, roster, teams);
        students.extend(group.or_else(|| named_pair(&student, &directory)).unwrap_or(vec![student]));
    }

    let matches = directory.pair(students.iter().map(|student| &student.person));
    let mut doubted: HashMap<usize, Vec<String>> = HashMap::new();
    for (student, found) in students.iter_mut().zip(matches) {
        match found {
            Match::One(member) => {
                student.member = Some(member);
                let name = &student.person.name;
                let is_canvas = matches!(student.person.site_id, Some((Site::Canvas, _)));
                // Canvas files a group's work under the group's name and one member's number.
                if is_canvas
                    && !name_fits(name, &roster.members[member].person)
                    && teams.called(name).is_none()
                {
                    student.other_name = Some(name.clone());
                }
            }
            Match::Doubt(members) => {
                let who: Vec<String> = members.iter().map(|&m| describe(&roster.members[m].person)).collect();
                student
                    .flags
                    .push(format!("may be {} on the roster; an `id` override settles it", who.join(" or ")));
                for member in members {
                    doubted.entry(member).or_default().push(student.submission.clone());
                }
            }
            Match::Nobody => {}
        }
    }

    let works: HashMap<usize, usize> =
        students.iter().filter_map(|student| student.member.zip(student.work)).collect();
    for (place, member) in roster.members.iter().enumerate().filter(|(place, _)| !works.contains_key(place)) {
        let mut student =
            Enrolment { submission: row_name(member), member: Some(place), ..Enrolment::default() };
        let shared: BTreeSet<usize> =
            teams.partners[place].iter().filter_map(|partner| works.get(partner).copied()).collect();
        if let Some(names) = doubted.get(&place) {
            student.doubts.push(format!("{} may be theirs", names.join(" or ")));
        } else if shared.len() > 1 {
            student.doubts.push("handed in nothing, and several of their partners did".into());
        } else {
            student.work = shared.first().copied();
        }
        students.push(student);
    }
    for student in &mut students {
        if let Some(member) = student.member {
            student.section = roster.members[member].section.clone();
            student.person = merged(&roster.members[member].person, &student.person);
        }
    }
    students
}

/// Adds what the roster says of lateness. Its times must be readable only if lateness `costs`.
pub fn add_times(students: &mut [Enrolment], roster: &Roster, timings: &Timings, costs: bool) -> Result<()> {
    let mut of_work = HashMap::new();
    for student in students {
        let Some(member) = student.member.map(|member| &roster.members[member]) else { continue };
        let own = if costs { timings.of(member)? } else { timings.of(member).unwrap_or_default() };
        student.timing = own;
        if let Some(work) = student.work {
            // Whoever handed in comes first, and their partners are as late as they are.
            let first = of_work.entry(work).or_insert(own);
            student.timing.handed_in = first.handed_in;
            student.timing.minutes_late = first.minutes_late;
            student.timing.extension = own.extension.or(first.extension);
        } else if timings.has_submitted(member) {
            student
                .doubts
                .push("the roster says that they handed in, but the download has nothing of theirs".into());
        }
    }
    Ok(())
}

fn row_name(member: &Member) -> String {
    member.person.ids.first().cloned().unwrap_or_else(|| describe(&member.person))
}

fn merged(listed: &Person, own: &Person) -> Person {
    let more = own.ids.iter().filter(|id| !listed.ids.contains(id));
    Person {
        name: if listed.name.is_empty() { own.name.clone() } else { listed.name.clone() },
        ids: listed.ids.iter().chain(more).cloned().collect(),
        site_id: listed.site_id.clone().or(own.site_id.clone()),
    }
}

/// A row for each member, if this is the work of a group. Moodle files that under the group's name and number.
fn moodle_group(student: &Enrolment, roster: &Roster, teams: &Teams) -> Option<Vec<Enrolment>> {
    if !matches!(student.person.site_id, Some((Site::Moodle, _))) {
        return None;
    }
    let members = teams.called(&student.person.name)?;
    let row = |&place: &usize| {
        let member = &roster.members[place];
        Enrolment { submission: row_name(member), person: member.person.clone(), ..student.clone() }
    };
    Some(members.iter().map(row).collect())
}

/// A row for each student, if the folder has a name such as `s01+s02` that is no one's own.
fn named_pair(student: &Enrolment, directory: &Directory) -> Option<Vec<Enrolment>> {
    let ids: Vec<&str> =
        student.submission.split(['+', '&', ',', '_', '-', ' ']).filter(|id| !id.is_empty()).collect();
    let is_pair = student.person.name.is_empty()
        && directory.find(&student.person) == Match::Nobody
        && ids.len() > 1
        && ids.iter().all(|id| matches!(directory.called(id), Match::One(_)));
    let row = |id: &&str| {
        let person = Person { ids: vec![id.to_string()], ..Person::default() };
        Enrolment { submission: id.to_string(), person, ..student.clone() }
    };
    is_pair.then(|| ids.iter().map(row).collect())
}
