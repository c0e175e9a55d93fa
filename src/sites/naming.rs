//! How each course site names what a student handed in.

use super::{
    dates::Clock,
    people::{Person, Site},
    wanted::Wanted,
};
use jiff::civil::DateTime;
use std::collections::HashMap;

/// What the name of one entry of a download says.
#[derive(Debug, Default, PartialEq)]
pub struct Label {
    /// The same for all of one student's entries, and the name of their row.
    pub owner: String,
    pub person: Person,
    pub time: Option<DateTime>,
    pub late: bool,
    /// The file's name as the student had it; empty for a folder or a receipt.
    pub file: String,
    /// Of two files with one name, the one with the higher serial is the later.
    pub serial: u64,
}

/// The sites that put the student in each entry's name. Canvas is last because its pattern is the loosest.
pub const NAMING: [Site; 4] = [Site::Moodle, Site::Blackboard, Site::Brightspace, Site::Canvas];

pub fn label(site: Site, name: &str, wanted: &Wanted, clock: &Clock) -> Option<Label> {
    match site {
        Site::Canvas => canvas(name, &wanted.names()),
        Site::Moodle => moodle(name),
        Site::Blackboard => blackboard(name),
        Site::Brightspace => brightspace(name, clock),
        Site::Gradescope => None,
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn numbered(site: Site, name: &str, id: &str) -> Label {
    let person = Person { name: name.into(), ids: vec![], site_id: Some((site, id.into())) };
    Label { owner: format!("{name}_{id}"), person, ..Label::default() }
}

/// `NAME[_LATE]_USERID_FILEID_lingo-1.py`, `[LATE_]anon_ID_FILEID_lingo.py` under anonymous grading, or
/// `NAME_USERID_text.html` for typed text. `expected` are the names of the files that the handout asks for.
fn canvas(name: &str, expected: &[&str]) -> Option<Label> {
    let parts: Vec<&str> = name.split('_').collect();
    let is_anonymous =
        |place: usize| matches!(parts[..place], ["anon"] | ["anon", "LATE"] | ["LATE", "anon"]);
    let (place, serial, file) = (1..parts.len()).find_map(|place| {
        if !is_number(parts[place]) && !is_anonymous(place) {
            return None;
        }
        match parts[place + 1..] {
            [serial, ref file @ ..] if is_number(serial) && !file.is_empty() => {
                Some((place, serial.parse().ok()?, file.join("_")))
            }
            [page @ ("text.html" | "link.html")] => Some((place, 0, page.into())),
            _ => None,
        }
    })?;
    let (id, file) = (parts[place], without_copy_number(&file, expected));
    if is_anonymous(place) {
        let owner = format!("anon_{id}");
        let person = Person { ids: vec![id.into(), owner.clone()], ..Person::default() };
        return Some(Label { owner, person, late: place > 1, serial, file, time: None });
    }
    let late = place > 1 && parts[place - 1].eq_ignore_ascii_case("late");
    let student = parts[..place - usize::from(late)].join("_");
    Some(Label { late, serial, file, ..numbered(Site::Canvas, &student, id) })
}

/// Canvas calls a second `lingo.py` `lingo-1.py`. Its numbers have no leading zero.
fn without_copy_number(file: &str, expected: &[&str]) -> String {
    let (stem, ending) = file.split_at(file.rfind('.').unwrap_or(file.len()));
    let is_expected = expected.iter().any(|name| name.eq_ignore_ascii_case(file));
    match stem.rsplit_once('-') {
        Some((stem, copy)) if is_number(copy) && !copy.starts_with('0') && !is_expected => {
            format!("{stem}{ending}")
        }
        _ => file.into(),
    }
}

/// `Full Name_ID_assignsubmission_file[_][lingo.py]`.
fn moodle(name: &str) -> Option<Label> {
    let (who, rest) = name.split_once("_assignsubmission_")?;
    let (student, id) = who.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    let file = rest.split_once('_').map_or("", |(_, file)| file);
    Some(Label { file: file.into(), ..numbered(Site::Moodle, student, id) })
}

/// `Assignment_USER_attempt_YYYY-MM-DD-HH-MM-SS_lingo.py`; the receipt ends in `.txt` instead.
fn blackboard(name: &str) -> Option<Label> {
    name.match_indices("_attempt_").find_map(|(place, mark)| {
        let (time, rest) = name[place + mark.len()..].split_at_checked(19)?;
        let time = DateTime::strptime("%Y-%m-%d-%H-%M-%S", time).ok()?;
        let file = rest.strip_prefix('_').unwrap_or("").into();
        Some(Label { owner: name[..place].into(), time: Some(time), file, ..Label::default() })
    })
}

/// `NUMBER-NUMBER - Full Name - Mar 2, 2027 914 PM[ - lingo.py]`.
fn brightspace(name: &str, clock: &Clock) -> Option<Label> {
    let parts: Vec<&str> = name.split(" - ").collect();
    parts[0].split_once('-').filter(|(first, second)| is_number(first) && is_number(second))?;
    let (place, time) = (2..parts.len()).find_map(|place| Some((place, clock.moment(parts[place]).ok()?)))?;
    let label = numbered(Site::Brightspace, &parts[1..place].join(" - "), parts[0]);
    Some(Label { time: Some(time), file: parts[place + 1..].join(" - "), ..label })
}

/// Finds the student's part of each name, which shows only when all the names are compared.
pub fn settle(site: Site, labels: &mut [&mut Label], receipts: &HashMap<String, String>) {
    match site {
        Site::Blackboard => {
            // The assignment's name is what all the names start with, up to an underscore.
            let owners: Vec<String> = labels.iter().map(|label| label.owner.clone()).collect();
            let shared = |first: &str| {
                let mut cuts = first.rmatch_indices('_').map(|(place, _)| place + 1);
                cuts.find(|&cut| owners.iter().all(|owner| owner.starts_with(&first[..cut])))
            };
            let shared = owners.first().and_then(|first| shared(first));
            for label in labels {
                let cut = shared.or(label.owner.rfind('_').map(|place| place + 1)).unwrap_or(0);
                let receipt = receipts.get(&label.owner).and_then(|text| receipt(text));
                let receipt = receipt.filter(|(_, user)| label.owner.ends_with(&format!("_{user}")));
                let (name, user) = receipt.unwrap_or(("", &label.owner[cut..]));
                label.person = Person { name: name.into(), ids: vec![user.into()], site_id: None };
                label.owner = user.to_owned();
            }
        }
        Site::Brightspace => {
            // One of the two numbers is the student's. It is the one that two names never share.
            let number = |label: &Label, which: usize| {
                let both = label.person.site_id.as_ref().map_or("", |(_, both)| both);
                both.split('-').nth(which).unwrap_or("").to_owned()
            };
            let mut names = HashMap::new();
            let shared = labels.iter().any(|label| {
                *names.entry(number(label, 0)).or_insert(&label.person.name) != &label.person.name
            });
            for label in labels {
                let settled = numbered(site, &label.person.name, &number(label, usize::from(shared)));
                (label.owner, label.person) = (settled.owner, settled.person);
            }
        }
        _ => {}
    }
}

/// The full name and user name in a Blackboard receipt's `Name: Full Name (user)`.
fn receipt(text: &str) -> Option<(&str, &str)> {
    let line = text.lines().find_map(|line| line.strip_prefix("Name:"))?;
    let (name, user) = line.trim().strip_suffix(')')?.rsplit_once('(')?;
    Some((name.trim(), user))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn canvas_keeps_underscores_and_drops_the_copy_number() {
        let label = canvas("one_student_LATE_101_9001_lab_5_2_lingo-2.py", &[]).unwrap();
        assert_eq!((label.owner.as_str(), label.late, label.serial), ("one_student_101", true, 9001));
        assert_eq!(label.file, "lab_5_2_lingo.py");
        assert!(!canvas("late_101_9001_lingo.py", &[]).unwrap().late);
        assert_eq!(canvas("s01_lingo.py", &[]), None);
    }

    #[test]
    fn blackboard_finds_user_names_with_underscores() {
        let names =
            ["Lab_5_s_one_attempt_2027-03-02-21-14-00_lingo.py", "Lab_5_two_attempt_2027-03-02-21-14-00.txt"];
        let mut labels = names.map(|name| blackboard(name).unwrap());
        settle(Site::Blackboard, &mut labels.each_mut(), &HashMap::new());
        assert_eq!(labels.map(|label| label.owner), ["s_one", "two"]);
    }
}
