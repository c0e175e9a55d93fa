//! Gives every student a row: those who handed in, their partners, and those on the roster who did not.

use super::overrides::Override;
use crate::{
    sites::{
        Answers, Submission,
        dates::Clock,
        people::{Directory, Match, Person, describe},
        roster::Roster,
        spreadsheet::key,
    },
    text::{self, some_of},
};
use anyhow::{Result, bail};
use jiff::civil::DateTime;
use std::collections::{BTreeSet, HashMap, HashSet};

/// A student's row before grading.
#[derive(Clone, Default)]
pub struct Enrolment {
    pub submission: String,
    pub stem: String,
    pub person: Person,
    /// Places in the roster's members and in the download's submissions.
    pub member: Option<usize>,
    pub work: Option<usize>,
    pub section: String,
    /// They have no work for certain, but some may be theirs.
    pub in_doubt: bool,
    /// What the roster says of lateness.
    pub handed_in: Option<DateTime>,
    pub minutes_late: Option<f64>,
    pub overrides: Vec<Override>,
    pub questionnaire: Option<Answers>,
    pub notes: Vec<String>,
    pub flags: Vec<String>,
}

pub fn from_download(submissions: &[Submission]) -> Vec<Enrolment> {
    let mut students = Vec::new();
    for (work, submission) in submissions.iter().enumerate() {
        for (name, person) in &submission.people {
            students.push(Enrolment {
                submission: name.clone(),
                person: person.clone(),
                work: Some(work),
                ..Enrolment::default()
            });
        }
    }
    students
}

/// Adds what the roster knows. Its times must be readable only if lateness `costs`.
pub fn join(students: &mut Vec<Enrolment>, roster: &Roster, clock: &Clock, costs: bool) -> Result<()> {
    let directory = Directory::new(roster.members.iter().map(|member| &member.person));
    *students = students.drain(..).flat_map(|student| partners_by_name(student, &directory)).collect();
    let matches = directory.pair(students.iter().map(|student| &student.person));
    let mut doubted: HashMap<usize, Vec<String>> = HashMap::new();
    for (student, found) in students.iter_mut().zip(matches) {
        match found {
            Match::One(member) => student.member = Some(member),
            Match::Doubt(members) => {
                let who: Vec<String> =
                    members.iter().map(|&member| describe(&roster.members[member].person)).collect();
                student
                    .flags
                    .push(format!("may be {} on the roster; an `id` override settles it", who.join(" or ")));
                members
                    .iter()
                    .for_each(|&member| doubted.entry(member).or_default().push(student.submission.clone()));
            }
            Match::Nobody => student.flags.push("is not on the roster".into()),
        }
    }

    let works: HashMap<usize, usize> =
        students.iter().filter_map(|student| student.member.zip(student.work)).collect();
    for (place, partners) in partners(roster, &directory)?.iter().enumerate() {
        if works.contains_key(&place) {
            continue;
        }
        let person = &roster.members[place].person;
        let submission = person.ids.first().cloned().unwrap_or_else(|| describe(person));
        let mut student = Enrolment { submission, member: Some(place), ..Enrolment::default() };
        let shared: BTreeSet<usize> =
            partners.iter().filter_map(|partner| works.get(partner).copied()).collect();
        if let Some(names) = doubted.get(&place) {
            student.flags.push(format!("{} may be theirs", names.join(" or ")));
        } else if shared.len() > 1 {
            student.flags.push("handed in nothing, and several of their partners did".into());
        } else {
            student.work = shared.first().copied();
        }
        student.in_doubt = !student.flags.is_empty();
        students.push(student);
    }

    let mut lateness = HashMap::new();
    for student in students {
        let Some(member) = student.member.map(|member| &roster.members[member]) else { continue };
        student.section = member.section.clone();
        student.person = merged(&member.person, &student.person);
        let own =
            match roster.handed_in(member, clock).and_then(|time| Ok((time, roster.minutes_late(member)?))) {
                Err(error) if costs => return Err(error),
                own => own.unwrap_or_default(),
            };
        // Whoever handed in comes first, and their partners are as late as they are.
        (student.handed_in, student.minutes_late) =
            student.work.map_or(own, |work| *lateness.entry(work).or_insert(own));
    }
    Ok(())
}

fn merged(listed: &Person, own: &Person) -> Person {
    let more = own.ids.iter().filter(|id| !listed.ids.contains(id));
    Person {
        name: if listed.name.is_empty() { own.name.clone() } else { listed.name.clone() },
        ids: listed.ids.iter().chain(more).cloned().collect(),
        site_id: listed.site_id.clone().or(own.site_id.clone()),
    }
}

/// A folder such as `s01+s02` is both students', if it is no one's own name.
fn partners_by_name(student: Enrolment, directory: &Directory) -> Vec<Enrolment> {
    let ids: Vec<&str> =
        student.submission.split(['+', '&', ',', '_', '-', ' ']).filter(|id| !id.is_empty()).collect();
    let is_pair = student.person.name.is_empty()
        && directory.find(&student.person) == Match::Nobody
        && ids.len() > 1
        && ids.iter().all(|id| matches!(directory.called(id), Match::One(_)));
    let own = |id: &&str| {
        let person = Person { ids: vec![id.to_string()], ..Person::default() };
        Enrolment { submission: id.to_string(), person, ..student.clone() }
    };
    if is_pair { ids.iter().map(own).collect() } else { vec![student] }
}

/// For each member, those in their team and those who name them or are named by them.
fn partners(roster: &Roster, directory: &Directory) -> Result<Vec<Vec<usize>>> {
    /// A larger group is a class or a section by another name.
    const LARGEST_TEAM: usize = 4;
    let mut partners = vec![Vec::new(); roster.members.len()];
    let mut teams: HashMap<String, Vec<usize>> = HashMap::new();
    for (place, member) in roster.members.iter().enumerate() {
        teams.entry(key(&member.team)).or_default().push(place);
        for name in member.partners.iter().filter(|name| !["", "none", "na"].contains(&key(name).as_str())) {
            let Match::One(other) = directory.called(name) else {
                bail!(
                    "{}: the partner \"{name}\" is not one student of the roster",
                    roster.sheet.at(&roster.sheet.rows[member.row])
                );
            };
            partners[place].push(other);
            partners[other].push(place);
        }
    }
    teams.retain(|name, team| !["", "none", "na"].contains(&name.as_str()) && team.len() <= LARGEST_TEAM);
    for team in teams.values() {
        team.iter().for_each(|&member| partners[member].extend(team));
    }
    Ok(partners)
}

/// Sorts the rows, and makes their names distinct and fit for files on any system.
pub fn name(students: &mut [Enrolment]) {
    students.sort_by(|a, b| a.submission.cmp(&b.submission));
    let (mut names, mut stems) = (HashSet::new(), HashSet::new());
    let distinct = |name: String, taken: &mut HashSet<String>, fold: fn(&str) -> String| {
        let numbered = (2..usize::MAX).map(|n| format!("{name}-{n}"));
        std::iter::once(name.clone()).chain(numbered).find(|name| taken.insert(fold(name))).unwrap_or(name)
    };
    for student in students {
        let name = text::plain(&student.submission).replace(['\n', '\t'], " ");
        student.submission =
            distinct(if name.trim().is_empty() { "unnamed".into() } else { name }, &mut names, str::to_owned);
        let mut stem = student.submission.replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], "_");
        while stem.len() > 200 {
            stem.pop();
        }
        let stem = stem.strip_prefix('.').map_or(stem.clone(), |rest| format!("_{rest}"));
        student.stem = distinct(stem, &mut stems, str::to_lowercase);
    }
}

/// Keeps one section's rows, and says what could not be placed in any.
pub fn keep_section(students: &mut Vec<Enrolment>, roster: &Roster, section: &str) -> Result<Option<String>> {
    if !roster.members.iter().any(|member| member.is_in(section)) {
        let known: BTreeSet<&str> = roster.members.iter().flat_map(|member| member.sections()).collect();
        if known.is_empty() {
            bail!("{} gives no sections; --section needs a column called section", roster.sheet.name);
        }
        bail!("{} has no section \"{section}\"; it has {}", roster.sheet.name, some_of(known, 40));
    }
    let unplaced =
        students.iter().filter(|student| student.member.is_none()).map(|student| student.submission.as_str());
    let unplaced = some_of(unplaced, usize::MAX);
    students.retain(|student| student.member.is_some_and(|member| roster.members[member].is_in(section)));
    Ok((!unplaced.is_empty())
        .then(|| format!("not graded, as the roster places them in no section: {unplaced}")))
}
