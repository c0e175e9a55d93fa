//! How each course site names what a student handed in.

use super::{
    dates::Clock,
    people::{Person, Site},
};
use anyhow::{Result, anyhow};
use jiff::civil::DateTime;
use std::collections::HashMap;
use yaml_rust2::{Yaml, YamlLoader};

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

/// The sites whose names say all. Canvas is last because its pattern is the loosest.
pub const NAMING: [Site; 4] = [Site::Moodle, Site::Blackboard, Site::Brightspace, Site::Canvas];

pub fn label(site: Site, name: &str, clock: &Clock) -> Option<Label> {
    match site {
        Site::Canvas => canvas(name),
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

/// `NAME[_LATE]_USERID_FILEID_lingo-1.py`, or `NAME_USERID_text.html` for typed text.
fn canvas(name: &str) -> Option<Label> {
    let parts: Vec<&str> = name.split('_').collect();
    let (place, serial, file) = (1..parts.len()).find_map(|place| match parts[place..] {
        [user, serial, ref file @ ..] if is_number(user) && is_number(serial) && !file.is_empty() => {
            Some((place, serial.parse().ok()?, file.join("_")))
        }
        [user, page @ ("text.html" | "link.html")] if is_number(user) => Some((place, 0, page.into())),
        _ => None,
    })?;
    let late = place > 1 && parts[place - 1].eq_ignore_ascii_case("late");
    let student = parts[..place - usize::from(late)].join("_");
    let (stem, ending) = file.split_at(file.rfind('.').unwrap_or(file.len()));
    let stem = stem.rsplit_once('-').filter(|(_, copy)| is_number(copy)).map_or(stem, |(stem, _)| stem);
    Some(Label {
        late,
        serial,
        file: format!("{stem}{ending}"),
        ..numbered(Site::Canvas, &student, parts[place])
    })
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

/// Settles what no single name can: which part of it is the student's.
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
            // One number is the student's and one is not. Theirs is never beside another name.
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

pub const GRADESCOPE_METADATA: &str = "submission_metadata.yml";

/// Who handed in one folder of a Gradescope export, and when.
pub struct Entry {
    pub people: Vec<Person>,
    pub time: Option<DateTime>,
}

/// The entries of `submission_metadata.yml`, by folder.
pub fn gradescope(text: &str, clock: &Clock) -> Result<HashMap<String, Entry>> {
    // The file holds each submission's whole history, and has stray `...` lines and aliases. So
    // only the two keys that matter are kept, and each submission is parsed on its own.
    let mut blocks: Vec<(&str, String)> = Vec::new();
    let (mut indent, mut wanted) = (None, false);
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let depth = line.len() - line.trim_start_matches(' ').len();
        let key = line.trim().trim_start_matches([':', '"', '\'']);
        if depth == 0 && key.starts_with("submission_") && key.ends_with(':') {
            blocks.push((key.trim_end_matches([':', '"', '\'']), String::new()));
            (indent, wanted) = (None, false);
        } else if let Some((_, block)) = blocks.last_mut().filter(|_| depth > 0 && key != "...") {
            if depth == *indent.get_or_insert(depth) && !key.starts_with('-') {
                wanted = key.starts_with("submitters") || key.starts_with("created_at");
            }
            if wanted {
                block.extend([line, "\n"]);
            }
        }
    }
    let field = |map: &Yaml, key: &str| {
        Some(&map[format!(":{key}").as_str()])
            .filter(|value| !value.is_badvalue())
            .unwrap_or(&map[key])
            .clone()
    };
    let string = |map: &Yaml, key: &str| match field(map, key) {
        Yaml::String(text) | Yaml::Real(text) => text.trim().to_owned(),
        Yaml::Integer(number) => number.to_string(),
        _ => String::new(),
    };
    let entry = |(folder, block): (&str, String)| {
        let documents = YamlLoader::load_from_str(&block)
            .map_err(|error| anyhow!("{GRADESCOPE_METADATA} cannot be read at {folder}: {}", error.info()))?;
        let map = documents.first().unwrap_or(&Yaml::Null);
        let person = |who: Yaml| {
            let ids = [string(&who, "sid"), string(&who, "email")].into_iter().filter(|id| !id.is_empty());
            Person { name: string(&who, "name"), ids: ids.collect(), site_id: None }
        };
        let people = field(map, "submitters").into_iter().map(person).collect();
        Ok((folder.to_owned(), Entry { people, time: clock.moment(&string(map, "created_at")).ok() }))
    };
    blocks.into_iter().map(entry).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn canvas_keeps_underscores_and_drops_the_copy_number() {
        let label = canvas("one_student_LATE_101_9001_lab_5_2_lingo-2.py").unwrap();
        assert_eq!((label.owner.as_str(), label.late, label.serial), ("one_student_101", true, 9001));
        assert_eq!(label.file, "lab_5_2_lingo.py");
        assert!(!canvas("late_101_9001_lingo.py").unwrap().late);
        assert_eq!(canvas("s01_lingo.py"), None);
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
