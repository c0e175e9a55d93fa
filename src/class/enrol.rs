//! Gives every student a row: those who handed in, their partners, and those on the roster who did not.

use crate::{
    course::{
        Submission,
        people::{Directory, Match, describe},
        roster::Roster,
        some_of,
        when::Clock,
    },
    results::{Answers, Override, Person},
    text,
};
use anyhow::{Result, bail};
use jiff::civil::DateTime;
use std::collections::{BTreeSet, HashMap, HashSet};

/// A student's row before grading.
#[derive(Clone, Default)]
pub struct Seat {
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

pub fn seats(submissions: &[Submission]) -> Vec<Seat> {
    let mut seats = Vec::new();
    for (work, submission) in submissions.iter().enumerate() {
        for (name, person) in &submission.people {
            seats.push(Seat {
                submission: name.clone(),
                person: person.clone(),
                work: Some(work),
                ..Seat::default()
            });
        }
    }
    seats
}

/// Adds what the roster knows. Its times must be readable only if lateness `costs`.
pub fn join(seats: &mut Vec<Seat>, roster: &Roster, clock: &Clock, costs: bool) -> Result<()> {
    let directory = Directory::new(roster.members.iter().map(|member| &member.person));
    *seats = seats.drain(..).flat_map(|seat| partners_by_name(seat, &directory)).collect();
    let matches = directory.pair(seats.iter().map(|seat| &seat.person));
    let mut doubted: HashMap<usize, Vec<String>> = HashMap::new();
    for (seat, found) in seats.iter_mut().zip(matches) {
        match found {
            Match::One(member) => seat.member = Some(member),
            Match::Doubt(members) => {
                let who: Vec<String> =
                    members.iter().map(|&member| describe(&roster.members[member].person)).collect();
                seat.flags
                    .push(format!("may be {} on the roster; an `id` override settles it", who.join(" or ")));
                members
                    .iter()
                    .for_each(|&member| doubted.entry(member).or_default().push(seat.submission.clone()));
            }
            Match::Nobody => seat.flags.push("is not on the roster".into()),
        }
    }

    let works: HashMap<usize, usize> = seats.iter().filter_map(|seat| seat.member.zip(seat.work)).collect();
    for (place, partners) in partners(roster, &directory)?.iter().enumerate() {
        if works.contains_key(&place) {
            continue;
        }
        let person = &roster.members[place].person;
        let submission = person.ids.first().cloned().unwrap_or_else(|| describe(person));
        let mut seat = Seat { submission, member: Some(place), ..Seat::default() };
        let shared: BTreeSet<usize> =
            partners.iter().filter_map(|partner| works.get(partner).copied()).collect();
        if let Some(names) = doubted.get(&place) {
            seat.flags.push(format!("{} may be theirs", names.join(" or ")));
        } else if shared.len() > 1 {
            seat.flags.push("handed in nothing, and several of their partners did".into());
        } else {
            seat.work = shared.first().copied();
        }
        seat.in_doubt = !seat.flags.is_empty();
        seats.push(seat);
    }

    let mut lateness = HashMap::new();
    for seat in seats {
        let Some(member) = seat.member.map(|member| &roster.members[member]) else { continue };
        seat.section = member.section.clone();
        seat.person = merged(&member.person, &seat.person);
        let own =
            match roster.handed_in(member, clock).and_then(|time| Ok((time, roster.minutes_late(member)?))) {
                Err(error) if costs => return Err(error),
                own => own.unwrap_or_default(),
            };
        // Whoever handed in comes first, and their partners are as late as they are.
        (seat.handed_in, seat.minutes_late) =
            seat.work.map_or(own, |work| *lateness.entry(work).or_insert(own));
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
fn partners_by_name(seat: Seat, directory: &Directory) -> Vec<Seat> {
    let ids: Vec<&str> =
        seat.submission.split(['+', '&', ',', '_', '-', ' ']).filter(|id| !id.is_empty()).collect();
    let is_pair = seat.person.name.is_empty()
        && directory.find(&seat.person) == Match::Nobody
        && ids.len() > 1
        && ids.iter().all(|id| matches!(directory.called(id), Match::One(_)));
    let own = |id: &&str| {
        let person = Person { ids: vec![id.to_string()], ..Person::default() };
        Seat { submission: id.to_string(), person, ..seat.clone() }
    };
    if is_pair { ids.iter().map(own).collect() } else { vec![seat] }
}

/// For each member, those in their team and those who name them or are named by them.
fn partners(roster: &Roster, directory: &Directory) -> Result<Vec<Vec<usize>>> {
    /// A larger group is a class or a section by another name.
    const LARGEST_TEAM: usize = 4;
    let mut partners = vec![Vec::new(); roster.members.len()];
    let mut teams: HashMap<String, Vec<usize>> = HashMap::new();
    for (place, member) in roster.members.iter().enumerate() {
        teams.entry(crate::course::key(&member.team)).or_default().push(place);
        for name in member
            .partners
            .iter()
            .filter(|name| !["", "none", "na"].contains(&crate::course::key(name).as_str()))
        {
            let Match::One(other) = directory.called(name) else {
                bail!(
                    "{}: the partner \"{name}\" is not one student of the roster",
                    roster.table.at(&roster.table.rows[member.row])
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
pub fn name(seats: &mut [Seat]) {
    seats.sort_by(|a, b| a.submission.cmp(&b.submission));
    let (mut names, mut stems) = (HashSet::new(), HashSet::new());
    let distinct = |name: String, taken: &mut HashSet<String>, fold: fn(&str) -> String| {
        let numbered = (2..usize::MAX).map(|n| format!("{name}-{n}"));
        std::iter::once(name.clone()).chain(numbered).find(|name| taken.insert(fold(name))).unwrap_or(name)
    };
    for seat in seats {
        let name = text::plain(&seat.submission).replace(['\n', '\t'], " ");
        seat.submission =
            distinct(if name.trim().is_empty() { "unnamed".into() } else { name }, &mut names, str::to_owned);
        let mut stem = seat.submission.replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], "_");
        while stem.len() > 200 {
            stem.pop();
        }
        let stem = stem.strip_prefix('.').map_or(stem.clone(), |rest| format!("_{rest}"));
        seat.stem = distinct(stem, &mut stems, str::to_lowercase);
    }
}

/// Keeps one section's rows, and says what could not be placed in any.
pub fn keep_section(seats: &mut Vec<Seat>, roster: &Roster, section: &str) -> Result<Option<String>> {
    if !roster.members.iter().any(|member| member.is_in(section)) {
        let known: BTreeSet<&str> = roster.members.iter().flat_map(|member| member.sections()).collect();
        if known.is_empty() {
            bail!("{} gives no sections; --section needs a column called section", roster.table.name);
        }
        bail!("{} has no section \"{section}\"; it has {}", roster.table.name, some_of(known, 40));
    }
    let unplaced = seats.iter().filter(|seat| seat.member.is_none()).map(|seat| seat.submission.as_str());
    let unplaced = some_of(unplaced, usize::MAX);
    seats.retain(|seat| seat.member.is_some_and(|member| roster.members[member].is_in(section)));
    Ok((!unplaced.is_empty())
        .then(|| format!("not graded, as the roster places them in no section: {unplaced}")))
}
