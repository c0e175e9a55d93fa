//! Reads who is in the class from a plain table or from any site's gradebook export.

use super::{
    dates::Clock,
    people::{Person, Site},
    spreadsheet::{self, Row, Spreadsheet},
};
use anyhow::{Result, anyhow, bail};
use jiff::civil::DateTime;
use std::path::Path;

/// User names come first, since the first id names the row of a student with no work.
const IDS: [&str; 19] = [
    "submission",
    "username",
    "user",
    "login",
    "loginid",
    "netid",
    "sisloginid",
    "userid",
    "id",
    "studentid",
    "sid",
    "sisuserid",
    "orgdefinedid",
    "idnumber",
    "studentnumber",
    "identifier",
    "email",
    "emailaddress",
    "studentemail",
];
const NAMES: [&str; 4] = ["fullname", "studentname", "name", "student"];
const FIRST_NAMES: [&str; 3] = ["firstname", "givenname", "first"];
const LAST_NAMES: [&str; 4] = ["lastname", "surname", "familyname", "last"];
const SECTIONS: [&str; 5] = ["section", "sections", "labsection", "sectionname", "childcourseid"];
const TEAMS: [&str; 3] = ["team", "group", "pair"];
const PARTNERS: [&str; 2] = ["partner", "partners"];
const TIMES: [&str; 5] = ["submitted", "submittedat", "submissiontime", "handedin", "lastmodifiedsubmission"];

/// A table with a row for each student.
pub struct Roster {
    pub sheet: Spreadsheet,
    /// The site that exported it.
    pub site: Option<Site>,
    pub members: Vec<Member>,
}

pub struct Member {
    /// The place in `Spreadsheet::rows`.
    pub row: usize,
    pub person: Person,
    pub section: String,
    pub team: String,
    pub partners: Vec<String>,
}

/// Whether a column with this key says who a student is.
pub fn identifies(key: &str) -> bool {
    [&IDS[..], &NAMES, &FIRST_NAMES, &LAST_NAMES, &SECTIONS].iter().any(|keys| keys.contains(&key))
}

impl Roster {
    pub fn read(path: &Path) -> Result<Roster> {
        let sheet = Spreadsheet::read(path, identifies, "a column such as username, id, email or name")?;
        let site = site(&sheet);
        let own = match site {
            Some(Site::Canvas) => sheet.column(&["id"]),
            Some(Site::Moodle) => sheet.column(&["identifier"]),
            _ => None,
        };
        let ids: Vec<usize> = sheet.columns(&IDS).into_iter().filter(|column| Some(*column) != own).collect();
        let [name, first, last, section, team] =
            [&NAMES[..], &FIRST_NAMES, &LAST_NAMES, &SECTIONS, &TEAMS].map(|keys| sheet.column(keys));
        let partners = sheet.columns(&PARTNERS);
        let mut members: Vec<Member> = Vec::new();
        let mut seen = std::collections::HashMap::new();
        for (place, row) in sheet.rows.iter().enumerate() {
            let name = match row.get(name) {
                "" => format!("{} {}", row.get(first), row.get(last)).trim().to_owned(),
                name => name.into(),
            };
            let ids = ids.iter().map(|&column| row.cell(column).trim_start_matches('#'));
            let mut ids: Vec<String> = ids.filter(|id| !matches!(*id, "" | "-")).map(String::from).collect();
            // "Participant 12", in whatever language the site speaks.
            let number: String = row.get(own).chars().filter(char::is_ascii_digit).collect();
            let site_id = site.filter(|_| !number.is_empty()).map(|site| (site, number));
            let is_test_student = matches!(spreadsheet::key(&name).as_str(), "studenttest" | "teststudent");
            let is_footer = place + 1 == sheet.rows.len()
                && ["total", "totals", "average", "mean"].contains(&spreadsheet::key(row.cell(0)).as_str());
            if is_footer || site == Some(Site::Canvas) && (site_id.is_none() || is_test_student) {
                continue;
            }
            if site.is_none() && !name.is_empty() && !name.contains([' ', ',']) {
                ids.insert(if sheet.column(&IDS[..7]).is_some() { ids.len() } else { 0 }, name.clone());
            }
            let person = Person { name, ids, site_id };
            let section = row.get(section).to_owned();
            // Some exports list a student once for each section. Two rows with only a name are two people.
            let has_id = person.site_id.is_some() || !person.ids.is_empty();
            let key = (person.name.clone(), person.ids.clone(), person.site_id.clone());
            if let Some(earlier) =
                seen.get(&key).filter(|_| has_id).and_then(|&earlier| members.get_mut(earlier))
            {
                let earlier: &mut Member = earlier;
                if earlier.section != section {
                    earlier.section = format!("{}, {section}", earlier.section);
                }
            } else if person != Person::default() {
                seen.insert(key, members.len());
                let partners = partners.iter().flat_map(|&column| row.cell(column).split([';', '+', '&']));
                let partners =
                    partners.map(str::trim).filter(|id| !id.is_empty()).map(String::from).collect();
                members.push(Member { row: place, person, section, team: row.get(team).into(), partners });
            }
        }
        if members.is_empty() {
            bail!("{} lists no students below its header", sheet.name);
        }
        Ok(Roster { sheet, site, members })
    }

    /// When the roster says that a member handed in.
    pub fn handed_in(&self, member: &Member, clock: &Clock) -> Result<Option<DateTime>> {
        let row = &self.sheet.rows[member.row];
        match row.get(self.sheet.column(&TIMES)) {
            "" | "-" => Ok(None),
            time => clock.moment(time).map(Some).map_err(|why| anyhow!("{}: {why}", self.sheet.at(row))),
        }
    }

    /// How many minutes late the roster marks a member; a bare mark is a day.
    pub fn minutes_late(&self, member: &Member) -> Result<Option<f64>> {
        const DAY: f64 = 24.0 * 60.0;
        let row = &self.sheet.rows[member.row];
        let status = row.get(self.sheet.column(&["status"])).to_lowercase();
        if let Some(part) = status.split(" - ").find(|part| part.split_whitespace().last() == Some("late")) {
            return Ok(Some(duration(part).unwrap_or(DAY)));
        }
        let mark = row.get(self.sheet.column(&["dayslate", "latedays", "late"])).to_lowercase();
        match mark.as_str() {
            "" | "-" | "n/a" | "no" | "n" | "false" | "on time" => Ok(None),
            "yes" | "y" | "true" | "x" | "late" => Ok(Some(DAY)),
            _ => spreadsheet::number(&mark).map(|days| days * DAY).or(duration(&mark)).map(Some).ok_or_else(
                || {
                    anyhow!(
                        "{}: \"{mark}\" is not a late mark; write yes, no or a number of days",
                        self.sheet.at(row)
                    )
                },
            ),
        }
    }
}

/// The minutes in `2 days 3 hours`, or `12 mins 5 secs late`.
pub fn duration(text: &str) -> Option<f64> {
    let units = [("week", 10080.0), ("day", 1440.0), ("h", 60.0), ("min", 1.0), ("sec", 1.0 / 60.0)];
    let words: Vec<&str> = text.split_whitespace().collect();
    let part = |pair: &[&str]| {
        let (_, minutes) = units.iter().find(|(unit, _)| pair[1].to_lowercase().starts_with(unit))?;
        Some(spreadsheet::number(pair[0])? * minutes)
    };
    words.windows(2).filter_map(part).reduce(|a, b| a + b)
}

pub fn is_points_row(row: &Row) -> bool {
    row.cells().any(|cell| spreadsheet::key(cell) == "pointspossible")
}

fn site(sheet: &Spreadsheet) -> Option<Site> {
    let has = |keys: &[&str]| sheet.column(keys).is_some();
    let is_canvas = has(&["sisuserid", "sisloginid"]) || sheet.rows.iter().take(3).any(is_points_row);
    if has(&["student"]) && has(&["id"]) && is_canvas {
        Some(Site::Canvas)
    } else if has(&["identifier"]) && has(&["maximumgrade", "grade"]) {
        Some(Site::Moodle)
    } else if has(&["endoflineindicator"]) {
        Some(Site::Brightspace)
    } else if has(&["username"]) && sheet.header.cells().any(|title| title.contains('|')) {
        Some(Site::Blackboard)
    } else {
        None
    }
}

impl Member {
    /// A site lists several sections as `Lab A and Lecture 1` or `Lab A, Lecture 1`.
    pub fn sections(&self) -> impl Iterator<Item = &str> {
        let parts = self.section.split([',', ';']).flat_map(|part| part.split(" and ")).map(str::trim);
        parts.filter(|part| !part.is_empty())
    }

    pub fn is_in(&self, section: &str) -> bool {
        self.sections()
            .chain([self.section.as_str()])
            .any(|own| spreadsheet::key(own) == spreadsheet::key(section))
    }
}
