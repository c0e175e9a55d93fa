//! Who works with whom, from a roster and from a file of groups.

use crate::{
    sites::{
        people::{Directory, Match, describe},
        roster::Roster,
        spreadsheet::key,
    },
    text::some_of,
};
use anyhow::{Result, bail};
use std::collections::{BTreeSet, HashMap};

/// In a roster, a larger group is taken for a class or a section by another name.
const LARGEST_TEAM: usize = 4;

/// Students are given by their place in the roster's members.
pub struct Teams {
    pub partners: Vec<BTreeSet<usize>>,
    /// The members of every named group, whatever its size, by the key of its name.
    by_name: HashMap<String, Vec<usize>>,
}

impl Teams {
    pub fn read(roster: &Roster, groups: Option<&Roster>, notes: &mut Vec<String>) -> Result<Teams> {
        let directory = Directory::new(roster.members.iter().map(|member| &member.person));
        let mut teams =
            Teams { partners: vec![BTreeSet::new(); roster.members.len()], by_name: HashMap::new() };
        let places: Vec<Match> = (0..roster.members.len()).map(Match::One).collect();
        teams.add(roster, &places, &directory, LARGEST_TEAM)?;
        let Some(groups) = groups else { return Ok(teams) };

        let name = &groups.sheet.name;
        if groups.members.iter().all(|member| member.team.is_empty() && member.partners.is_empty()) {
            bail!("{name} puts no one in a group; it needs a column called group, team or partner");
        }
        let places: Vec<Match> = groups.members.iter().map(|member| directory.find(&member.person)).collect();
        let unknown = groups.members.iter().zip(&places).filter(|(_, place)| !matches!(place, Match::One(_)));
        let unknown: Vec<String> = unknown.map(|(member, _)| describe(&member.person)).collect();
        if !unknown.is_empty() {
            let unknown = some_of(unknown.iter().map(String::as_str), 200);
            notes.push(format!("{name} has rows that match no one student of the roster: {unknown}"));
        }
        teams.add(groups, &places, &directory, usize::MAX)?;
        Ok(teams)
    }

    /// The members of the group with this name.
    pub fn called(&self, name: &str) -> Option<&[usize]> {
        self.by_name.get(&key(name)).map(Vec::as_slice)
    }

    /// `places` says who each member of `file` is in the roster.
    fn add(&mut self, file: &Roster, places: &[Match], directory: &Directory, largest: usize) -> Result<()> {
        let mut named: HashMap<String, Vec<usize>> = HashMap::new();
        for (member, place) in file.members.iter().zip(places) {
            let &Match::One(place) = place else { continue };
            if !member.team.is_empty() {
                named.entry(key(&member.team)).or_default().push(place);
            }
            for name in &member.partners {
                let Match::One(other) = directory.called(name) else {
                    let line = file.sheet.at(&file.sheet.rows[member.row]);
                    bail!("{line}: the partner \"{name}\" is not one student of the roster");
                };
                self.partners[place].insert(other);
                self.partners[other].insert(place);
            }
        }
        for team in named.values().filter(|team| team.len() <= largest) {
            for &member in team {
                self.partners[member].extend(team);
            }
        }
        self.by_name.extend(named);
        Ok(())
    }
}
