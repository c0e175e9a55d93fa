//! Decides who is who across downloads, rosters and gradebooks, and never between two people.

use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashMap};

/// A course site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Site {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
}

/// What a download, a roster or a gradebook says of who someone is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Person {
    /// May be empty.
    pub name: String,
    /// User names, student numbers and email addresses.
    pub ids: Vec<String>,
    /// A site's own number for them, which means nothing elsewhere.
    pub site_id: Option<(Site, String)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Match {
    One(usize),
    /// It could be any of these, or cannot be confirmed as the one.
    Doubt(Vec<usize>),
    Nobody,
}

/// The ways to know someone, from the surest down.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Clue {
    SiteId,
    Id,
    /// A site's number or the start of an address, which may equal an id by chance.
    Fragment,
    Name,
}

/// A list of people to look others up in.
pub struct Directory<'a> {
    people: Vec<&'a Person>,
    index: HashMap<(Clue, String), BTreeSet<usize>>,
}

impl<'a> Directory<'a> {
    pub fn new(people: impl IntoIterator<Item = &'a Person>) -> Directory<'a> {
        let people: Vec<&Person> = people.into_iter().collect();
        let mut index: HashMap<_, BTreeSet<usize>> = HashMap::new();
        for (place, person) in people.iter().enumerate() {
            for clue in clues(person) {
                index.entry(clue).or_default().insert(place);
            }
        }
        Directory { people, index }
    }

    /// Looks up a name or id that a person typed.
    pub fn called(&self, text: &str) -> Match {
        self.find(&Person { ids: vec![text.into()], ..Person::default() })
    }

    pub fn find(&self, person: &Person) -> Match {
        self.search(person).1
    }

    /// Matches each of `people`, so that no two get the same entry.
    pub fn pair<'b>(&self, people: impl IntoIterator<Item = &'b Person>) -> Vec<Match> {
        let found: Vec<(Clue, Match)> = people.into_iter().map(|person| self.search(person)).collect();
        let mut claims: HashMap<usize, Vec<Clue>> = HashMap::new();
        for (clue, found) in &found {
            if let Match::One(entry) = found {
                claims.entry(*entry).or_default().push(*clue);
            }
        }
        let settle = |(clue, found)| match found {
            Match::One(entry) if claims[&entry].iter().filter(|other| **other <= clue).count() > 1 => {
                Match::Doubt(vec![entry])
            }
            found => found,
        };
        found.into_iter().map(settle).collect()
    }

    fn search(&self, person: &Person) -> (Clue, Match) {
        for clues in clues(person).chunk_by(|a, b| a.0 == b.0) {
            let clue = clues[0].0;
            let mut hits: BTreeSet<usize> =
                clues.iter().filter_map(|clue| self.index.get(clue)).flatten().copied().collect();
            // Moodle numbers its groups apart from its participants, so a number alone proves nothing.
            if matches!(person.site_id, Some((Site::Moodle, _))) && clue != Clue::Name {
                hits.retain(|&hit| name_fits(&person.name, self.people[hit]));
            }
            if clue == Clue::Fragment {
                hits.retain(|&hit| {
                    !other_site_id(person, self.people[hit]) && !other_name(person, self.people[hit])
                });
            }
            let unconfirmed =
                |other| clue == Clue::Name && (other_site_id(person, other) || other_ids(person, other));
            match hits.into_iter().collect::<Vec<_>>()[..] {
                [] => continue,
                [one] if !unconfirmed(self.people[one]) => return (clue, Match::One(one)),
                ref several => return (clue, Match::Doubt(several.to_vec())),
            }
        }
        (Clue::Name, Match::Nobody)
    }
}

/// Everything that this person could be matched by, the surest kind first.
fn clues(person: &Person) -> Vec<(Clue, String)> {
    let mut clues = Vec::new();
    if let Some((site, number)) = &person.site_id {
        clues.extend([(Clue::SiteId, format!("{site:?} {}", id(number))), (Clue::Fragment, id(number))]);
    }
    for whole in &person.ids {
        clues.extend([(Clue::Id, id(whole)), (Clue::Fragment, id(whole.split('@').next().unwrap_or(whole)))]);
    }
    // A folder may be named for its student. Family names come first or last, so every rotation counts.
    let name = if person.name.is_empty() { person.ids.first() } else { Some(&person.name) };
    let mut words = name.map_or(vec![], |name| words(name));
    if words.iter().any(|word| word.contains(char::is_alphabetic)) {
        for _ in 0..words.len().min(8) {
            clues.push((Clue::Name, words.concat()));
            words.rotate_left(1);
        }
    }
    clues.retain(|(_, text)| !text.is_empty());
    clues.sort();
    clues
}

/// An id without what sites and spreadsheets do to it: a `#`, case, leading zeros, a `.0`.
fn id(text: &str) -> String {
    let text = text.trim().trim_start_matches(['#', '\'']).to_lowercase();
    text.strip_suffix(".0").unwrap_or(&text).parse::<u128>().map_or(text.clone(), |number| number.to_string())
}

fn words(name: &str) -> Vec<String> {
    let name = deunicode::deunicode_with_tofu(name, "").to_lowercase().replace('\'', "");
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect()
}

fn other_site_id(a: &Person, b: &Person) -> bool {
    matches!((&a.site_id, &b.site_id), (Some(a), Some(b)) if a.0 == b.0 && id(&a.1) != id(&b.1))
}

/// Whether `name`, as a site writes it in a file's name, could be this person's and not a group's.
pub fn name_fits(name: &str, person: &Person) -> bool {
    let (given, own) = (words(name).concat(), words(&person.name).concat());
    // Blind marking calls everyone "Participant".
    let is_unnamed = given.is_empty() || given == "participant" || own.is_empty();
    let is_an_id = person.ids.iter().any(|id| words(id.split('@').next().unwrap_or(id)).concat() == given);
    // Pairs of letters survive a change in the order of the names, and a missing middle name.
    is_unnamed || is_an_id || given.contains(&own) || strsim::sorensen_dice(&given, &own) >= 0.5
}

/// Canvas gives each course a student for trying things out.
pub fn is_test_student(name: &str) -> bool {
    matches!(words(name).concat().as_str(), "studenttest" | "teststudent")
}

/// Whether both have a name, and no word of one is in the other.
fn other_name(a: &Person, b: &Person) -> bool {
    let (a, b) = (words(&a.name), words(&b.name));
    let within =
        |a: &[String], b: &[String]| a.iter().any(|word| word.len() > 1 && b.concat().contains(word));
    !a.is_empty() && !b.is_empty() && !within(&a, &b) && !within(&b, &a)
}

/// Whether both have a student number, or both an address. This is asked only after their ids failed to
/// match, so it shows that they are two people.
fn other_ids(a: &Person, b: &Person) -> bool {
    let kinds: [fn(&String) -> bool; 2] =
        [|text| id(text).parse::<u128>().is_ok(), |text| text.contains('@')];
    kinds.iter().any(|kind| a.ids.iter().any(kind) && b.ids.iter().any(kind))
}

/// What to call someone in a message.
pub fn describe(person: &Person) -> String {
    match (person.name.as_str(), person.ids.first().or(person.site_id.as_ref().map(|(_, id)| id))) {
        ("", Some(id)) => id.clone(),
        (name, Some(id)) if name != id => format!("{name} ({id})"),
        (name, _) => name.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn person(name: &str, ids: &[&str], site_id: Option<(Site, &str)>) -> Person {
        let ids = ids.iter().map(|id| id.to_string()).collect();
        Person { name: name.into(), ids, site_id: site_id.map(|(site, id)| (site, id.into())) }
    }

    #[test]
    fn ids_decide_and_names_only_when_unique() {
        let roster = [
            person("Twin, Student", &["twin1", "007"], None),
            person("Twin, Student", &["twin2@example.edu"], None),
            person("Élève Un", &["42"], None),
        ];
        let directory = Directory::new(&roster);
        assert_eq!(directory.called("#7"), Match::One(0));
        assert_eq!(directory.called("TWIN2"), Match::One(1));
        assert_eq!(directory.called("Student Twin"), Match::Doubt(vec![0, 1]));
        assert_eq!(directory.find(&person("uneleve", &[], Some((Site::Canvas, "9")))), Match::One(2));
        assert_eq!(directory.find(&person("Someone Else", &[], Some((Site::Moodle, "42")))), Match::Nobody);
        assert_eq!(directory.find(&person("Eleve Un", &["43"], None)), Match::Doubt(vec![2]));
    }

    #[test]
    fn two_people_never_share_an_entry() {
        let roster = [person("Student Twin", &["twin1"], None)];
        let twins = ["1", "2"].map(|id| person("Student Twin", &[], Some((Site::Moodle, id))));
        assert_eq!(Directory::new(&roster).pair(&twins), [Match::Doubt(vec![0]), Match::Doubt(vec![0])]);
    }
}
