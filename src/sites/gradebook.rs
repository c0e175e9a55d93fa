//! Fills one column of a course site's gradebook export, and changes nothing else in it.

use super::{
    people::Site,
    roster::{self, Roster},
    spreadsheet::{self, Edit, Row, Spreadsheet},
};
use anyhow::{Result, bail};
use std::collections::BTreeSet;

/// How far below the header the row "Points Possible" may be.
const POINTS_WITHIN: usize = 5;
const COMMENTS: [&str; 6] =
    ["feedbackcomments", "feedbacktolearner", "feedbacktouser", "feedback", "comments", "comment"];
/// Starts playgrade's part of a comment, so that a second filling replaces only that.
const SIGNATURE: &str = "Lab feedback:";

/// An export, and the changes to one of its columns. Students are given by their place in its members.
pub struct Gradebook<'a> {
    export: &'a Roster,
    column: usize,
    comments: Option<usize>,
    has_decimal_commas: bool,
    /// The column's points, if the export gives them once for all students.
    points: Option<f64>,
    /// The column that gives them for each student.
    points_beside: Option<usize>,
    edits: Vec<Edit>,
    /// The rows that were given a number.
    filled: BTreeSet<usize>,
}

impl<'a> Gradebook<'a> {
    /// `title` may be left out if only one column takes grades.
    pub fn open(export: &'a Roster, title: Option<&str>) -> Result<Gradebook<'a>> {
        let sheet = &export.sheet;
        let column = find_column(export, title)?;
        Ok(Gradebook {
            export,
            column,
            comments: comment_column(sheet, column),
            has_decimal_commas: has_decimal_commas(export, column),
            points: column_points(sheet, column),
            points_beside: sheet.column(&["maximumgrade"]),
            edits: Vec::new(),
            filled: BTreeSet::new(),
        })
    }

    pub fn title(&self) -> &'a str {
        self.export.sheet.header.cell(self.column)
    }

    pub fn comments_title(&self) -> Option<&'a str> {
        self.comments.map(|column| self.export.sheet.header.cell(column))
    }

    fn row(&self, member: usize) -> &'a Row {
        &self.export.sheet.rows[self.export.members[member].row]
    }

    /// What the student's cell holds in the export.
    pub fn cell(&self, member: usize) -> &'a str {
        self.row(member).cell(self.column)
    }

    pub fn is_excused(&self, member: usize) -> bool {
        matches!(spreadsheet::key(self.cell(member)).as_str(), "ex" | "excused" | "exempt" | "exempted")
    }

    pub fn is_blank(&self, member: usize) -> bool {
        matches!(spreadsheet::key(self.cell(member)).as_str(), "" | "needsgrading" | "inprogress")
    }

    /// Whether the site says that it holds work of theirs.
    pub fn awaits_grading(&self, member: usize) -> bool {
        spreadsheet::key(self.cell(member)) == "needsgrading"
    }

    /// How Blackboard shows the column, such as `Percentage`, unless that is as points.
    pub fn display(&self) -> Option<&'a str> {
        let (_, rest) = self.title().rsplit_once("[Total Pts:")?;
        let (inside, _) = rest.split_once(']')?;
        let display = inside.rsplit(|c: char| c.is_ascii_digit()).next()?.trim();
        (!["", "Score"].contains(&display)).then_some(display)
    }

    /// What the student's cell is out of, if the export says.
    pub fn out_of(&self, member: usize) -> Option<f64> {
        let beside = spreadsheet::number(self.row(member).get(self.points_beside));
        self.points.or(beside).filter(|points| *points > 0.0)
    }

    /// Writes a student's number, and their comment if the export has a column for it.
    pub fn write(&mut self, member: usize, number: f64, comment: &str) {
        let row = self.export.members[member].row;
        self.filled.insert(row);
        if spreadsheet::number(self.cell(member)) != Some(number) {
            let point = if self.has_decimal_commas { "," } else { "." };
            self.edits.push((row, self.column, number.to_string().replace('.', point)));
        }
        if let Some(column) = self.comments {
            let own = self.row(member).cell(column).split(SIGNATURE).next().unwrap_or("").trim_end();
            self.edits.push((row, column, format!("{own} {SIGNATURE} {comment}").trim().into()));
        }
    }

    /// The whole export, with every other byte as it was.
    pub fn whole(self) -> Vec<u8> {
        self.export.sheet.edited(self.edits)
    }

    /// Only the rows that were filled, and of them only the filled columns and those that the site
    /// needs to read the file. Uploading it cannot undo what others have entered since the export.
    pub fn only_filled(self) -> Vec<u8> {
        const NEEDED: [&str; 4] = ["integrationid", "rootaccount", "maximumgrade", "endoflineindicator"];
        let sheet = &self.export.sheet;
        let mut columns = Vec::new();
        for (column, title) in sheet.header.cells().enumerate() {
            let key = spreadsheet::key(title);
            // Moodle refuses a row whose grade has changed on the site since this time.
            let is_guard = self.export.site == Some(Site::Moodle) && key == "lastmodifiedgrade";
            let is_filled = column == self.column || Some(column) == self.comments;
            if is_filled || is_guard || roster::identifies(&key) || NEEDED.contains(&key.as_str()) {
                columns.push(column);
            }
        }
        let mut rows = self.filled;
        rows.extend(sheet.rows.iter().take(POINTS_WITHIN).position(roster::is_points_row));
        sheet.extract(self.edits, &rows, &columns)
    }
}

/// The export's one column for comments, or the one that is named after `column`.
fn comment_column(sheet: &Spreadsheet, column: usize) -> Option<usize> {
    let title = spreadsheet::key(bare_title(sheet.header.cell(column)));
    let own = ["feedback", "comments", "comment"].map(|ending| format!("{title}{ending}"));
    let found = sheet.column(&COMMENTS).or(sheet.column(&own.each_ref().map(String::as_str)));
    found.filter(|found| *found != column)
}

/// A title without what the site adds: `(123)`, `[Total Pts: 10 Score] |123`, `Points Grade <...>`.
fn bare_title(title: &str) -> &str {
    let before_id = |title, open: char, close: &str| {
        let (rest, id) = str::strip_suffix(title, close)?.rsplit_once(open)?;
        (id.contains(|c: char| c.is_ascii_digit()) && id.chars().all(|c| c.is_ascii_digit() || c == '_'))
            .then_some(rest)
    };
    let title = before_id(title, '(', ")").or(before_id(title, '|', "")).unwrap_or(title);
    let added = ["[total pts", " points grade"]
        .iter()
        .filter_map(|mark| title.to_ascii_lowercase().rfind(mark))
        .min();
    title[..added.unwrap_or(title.len())].trim()
}

/// The columns that take grades, with their titles.
pub fn grade_columns(export: &Roster) -> Vec<(usize, &str)> {
    let sheet = &export.sheet;
    let points_row = sheet.rows.iter().take(POINTS_WITHIN).find(|row| roster::is_points_row(row));
    let read_only = |column| points_row.is_some_and(|row| row.cell(column).contains("read only"));
    let takes_grades = |&(column, title): &(usize, &str)| match export.site {
        Some(Site::Moodle) => spreadsheet::key(title) == "grade",
        Some(_) => bare_title(title) != title && !read_only(column),
        None => !title.is_empty() && !roster::identifies(&spreadsheet::key(title)),
    };
    sheet.header.cells().enumerate().filter(takes_grades).collect()
}

fn find_column(export: &Roster, wanted: Option<&str>) -> Result<usize> {
    let columns = grade_columns(export);
    let list = |columns: &[(usize, &str)]| {
        columns.iter().map(|(_, title)| format!("\n  {title}")).collect::<String>()
    };
    let name = &export.sheet.name;
    if columns.is_empty() {
        bail!("{name} has no column for grades; create the assignment on the site and export again");
    }
    let Some(wanted) = wanted else {
        let [(only, _)] = columns[..] else {
            bail!("give --column with one of the columns of {name}:{}", list(&columns))
        };
        return Ok(only);
    };
    let readings: [&dyn Fn(&str) -> bool; 3] = [
        &|title| title == wanted.trim(),
        &|title| bare_title(title).eq_ignore_ascii_case(wanted.trim()),
        &|title| {
            [title, bare_title(title)].iter().any(|title| spreadsheet::key(title) == spreadsheet::key(wanted))
        },
    ];
    for reading in readings {
        match columns.iter().copied().filter(|(_, title)| reading(title)).collect::<Vec<_>>()[..] {
            [] => {}
            [(column, _)] => return Ok(column),
            ref several => {
                bail!("{name} has several columns \"{wanted}\"; give one's whole title:{}", list(several))
            }
        }
    }
    bail!("{name} has no column \"{wanted}\". Its columns for grades are:{}", list(&columns))
}

fn column_points(sheet: &Spreadsheet, column: usize) -> Option<f64> {
    let title = sheet.header.cell(column).to_lowercase();
    let in_title = ["total pts:", "maxpoints:"].iter().find_map(|mark| {
        let digits = title.split_once(mark)?.1.trim_start().trim_start_matches("up to ");
        spreadsheet::number(digits.split(|c: char| !c.is_ascii_digit() && c != '.' && c != ',').next()?)
    });
    let in_row = || {
        spreadsheet::number(
            sheet.rows.iter().take(POINTS_WITHIN).find(|row| roster::is_points_row(row))?.cell(column),
        )
    };
    in_title.or_else(in_row)
}

/// Whether the export writes its grades as `97,5`.
fn has_decimal_commas(export: &Roster, column: usize) -> bool {
    let sheet = &export.sheet;
    // In a plain table with commas, a cell such as "1,2" in another column is more likely a list.
    let is_plain = export.site.is_none() && sheet.separator == b',';
    let mut columns =
        if is_plain { vec![column] } else { grade_columns(export).iter().map(|it| it.0).collect() };
    columns.extend(sheet.column(&["maximumgrade"]));
    let has_decimals = |point: char| {
        let mut cells = sheet.rows.iter().flat_map(|row| columns.iter().map(|&column| row.cell(column)));
        cells.any(|cell| {
            cell.rsplit_once(point).is_some_and(|(_, part)| part.len() <= 2)
                && spreadsheet::number(cell).is_some()
        })
    };
    has_decimals(',') && !has_decimals('.')
}
