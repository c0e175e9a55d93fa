//! Reads who is in the class from a plain table or from any site's gradebook export.

use super::{
    people::{Person, Site, is_test_student},
    spreadsheet::{Row, Spreadsheet, key, number},
};
use anyhow::{Result, bail};
use std::{collections::HashMap, path::Path};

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
const TEAMS: [&str; 5] = ["team", "group", "pair", "teamname", "groupname"];
const PARTNERS: [&str; 2] = ["partner", "partners"];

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
        Roster::parse(path.display().to_string(), &crate::text::read_bytes(path)?)
    }

    /// The same for the bytes of a file called `name`.
    pub fn parse(name: String, bytes: &[u8]) -> Result<Roster> {
        let sheet =
            Spreadsheet::parse(name, bytes, identifies, "a column such as username, id, email or name")?;
        let site = site(&sheet);
        let columns = Columns::of(&sheet, site);
        let mut members: Vec<Member> = Vec::new();
        let mut seen: HashMap<Person, usize> = HashMap::new();
        for (place, row) in sheet.rows.iter().enumerate() {
            let person = columns.person(row);
            let is_no_student = match site {
                Some(Site::Canvas) => person.site_id.is_none() || is_test_student(&person.name),
                _ => person == Person::default() || is_points_row(row),
            };
            if is_no_student || place + 1 == sheet.rows.len() && is_footer(&sheet, row) {
                continue;
            }
            let section = row.get(columns.section).to_owned();
            // Some exports list a student once for each section. Two rows with only a name are two people.
            let has_id = person.site_id.is_some() || !person.ids.is_empty();
            if has_id && let Some(&earlier) = seen.get(&person) {
                let earlier = &mut members[earlier];
                if earlier.section != section {
                    earlier.section = format!("{}, {section}", earlier.section);
                }
                continue;
            }
            seen.insert(person.clone(), members.len());
            let partners =
                columns.partners.iter().flat_map(|&column| row.cell(column).split([';', '+', '&']));
            let partners = partners.map(str::trim).filter(|id| !is_none(id)).map(String::from).collect();
            let team = row.get(columns.team);
            let team = if is_none(team) { String::new() } else { team.into() };
            members.push(Member { row: place, person, section, team, partners });
        }
        if members.is_empty() {
            bail!("{} lists no students below its header", sheet.name);
        }
        Ok(Roster { sheet, site, members })
    }
}

/// Which columns say what about a student.
struct Columns {
    site: Option<Site>,
    /// A site's own number for them.
    site_id: Option<(Site, usize)>,
    ids: Vec<usize>,
    has_user_names: bool,
    name: Option<usize>,
    first_name: Option<usize>,
    last_name: Option<usize>,
    section: Option<usize>,
    team: Option<usize>,
    partners: Vec<usize>,
}

impl Columns {
    fn of(sheet: &Spreadsheet, site: Option<Site>) -> Columns {
        let (numbering, title) = match site {
            Some(Site::Canvas) => (Site::Canvas, "id"),
            Some(Site::Moodle) => (Site::Moodle, "identifier"),
            // As in Canvas's list of groups.
            _ => (Site::Canvas, "canvasuserid"),
        };
        let own = sheet.column(&[title]);
        Columns {
            site,
            site_id: own.map(|column| (numbering, column)),
            ids: sheet.columns(&IDS).into_iter().filter(|column| Some(*column) != own).collect(),
            has_user_names: sheet.column(&IDS[..7]).is_some(),
            name: sheet.column(&NAMES),
            first_name: sheet.column(&FIRST_NAMES),
            last_name: sheet.column(&LAST_NAMES),
            section: sheet.column(&SECTIONS),
            team: sheet.column(&TEAMS),
            partners: sheet.columns(&PARTNERS),
        }
    }

    fn person(&self, row: &Row) -> Person {
        let name = match row.get(self.name) {
            "" => format!("{} {}", row.get(self.first_name), row.get(self.last_name)).trim().to_owned(),
            name => name.into(),
        };
        let ids = self.ids.iter().map(|&column| row.cell(column).trim_start_matches('#'));
        let mut ids: Vec<String> = ids.filter(|id| !matches!(*id, "" | "-")).map(String::from).collect();
        // In a plain table, a name of one word is likely a user name.
        if self.site.is_none() && !name.is_empty() && !name.contains([' ', ',']) {
            ids.insert(if self.has_user_names { ids.len() } else { 0 }, name.clone());
        }
        let mut site_id = None;
        if let Some((site, column)) = self.site_id {
            // "Participant 12", in whatever language the site speaks.
            let number: String = row.cell(column).chars().filter(char::is_ascii_digit).collect();
            if !number.is_empty() {
                site_id = Some((site, number));
            }
        }
        Person { name, ids, site_id }
    }
}

/// What people write for no partner or no team.
fn is_none(cell: &str) -> bool {
    ["", "none", "na"].contains(&key(cell).as_str())
}

/// A row that sums up the others has figures, and nothing but its label that could identify a student.
fn is_footer(sheet: &Spreadsheet, row: &Row) -> bool {
    let label = key(row.cell(0));
    if !["total", "totals", "average", "mean"].contains(&label.as_str()) {
        return false;
    }
    let mut has_figures = false;
    for (title, cell) in sheet.header.cells().zip(row.cells()).skip(1) {
        let is_figure = number(cell).is_some();
        // "Total" may have the number of students beside it, in any column.
        let is_count = is_figure && label.starts_with("total");
        if identifies(&key(title)) && !cell.is_empty() && !is_count {
            return false;
        }
        has_figures |= is_figure;
    }
    has_figures || label.starts_with("total")
}

pub fn is_points_row(row: &Row) -> bool {
    row.cells().any(|cell| key(cell) == "pointspossible")
}

fn site(sheet: &Spreadsheet) -> Option<Site> {
    let has = |keys: &[&str]| sheet.column(keys).is_some();
    let is_canvas = has(&["sisuserid", "sisloginid"]) || sheet.rows.iter().take(3).any(is_points_row);
    if has(&["student", "lastname"]) && has(&["id"]) && is_canvas {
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
        self.sections().chain([self.section.as_str()]).any(|own| key(own) == key(section))
    }
}
