//! Fills one column of a course site's gradebook export, and changes nothing else in it.

use super::{
    people::{Directory, Match, describe},
    roster::{self, Roster},
    table::{self, Row, Table},
};
use crate::{
    results::{Results, Site, Student},
    verdict::cents,
};
use anyhow::{Result, bail};

const COMMENTS: [&str; 6] =
    ["feedbackcomments", "feedbacktolearner", "feedbacktouser", "feedback", "comments", "comment"];
/// Starts playgrade's part of a comment, so that a second filling replaces only that.
const SIGNATURE: &str = "Lab feedback:";

/// The filled export, and what a person should know of it.
#[derive(Default)]
pub struct Filled {
    pub bytes: Vec<u8>,
    pub title: String,
    /// The column's points, if the export or the user gave them.
    pub points: Option<f64>,
    pub written: usize,
    pub comments: Option<String>,
    /// Each is a student and a remark.
    pub replaced: Vec<(String, String)>,
    pub left_alone: Vec<(String, String)>,
    pub unmatched: Vec<(String, String)>,
}

/// `comment` gives a student's feedback in one line.
pub fn fill(
    export: &Roster,
    results: &Results,
    title: Option<&str>,
    points: Option<f64>,
    comment: impl Fn(&Results, &Student) -> String,
) -> Result<Filled> {
    let table = &export.table;
    let column = find_column(export, title)?;
    let title = table.header.cell(column);
    let comments = table.column(&COMMENTS).or_else(|| {
        let own = |ending| format!("{}{ending}", table::key(bare_title(title)));
        table.column(&[&own("feedback"), &own("comments"), &own("comment")])
    });
    let comments = comments.filter(|comments| *comments != column);
    let mut filled = Filled {
        title: title.into(),
        comments: comments.map(|c| table.header.cell(c).into()),
        ..<_>::default()
    };
    let decimal_comma = has_decimal_commas(table);

    let matches = Directory::new(export.members.iter().map(|member| &member.person))
        .pair(results.students.iter().map(|student| &student.person));
    let mut accounted = vec![false; export.members.len()];
    let mut edits = Vec::new();
    for (student, found) in results.students.iter().zip(matches) {
        let remark = |text: String| (student.submission.clone(), text);
        let member = match found {
            Match::One(member) => member,
            Match::Doubt(members) => {
                let who: Vec<String> = members.iter().map(|&m| describe(&export.members[m].person)).collect();
                filled
                    .unmatched
                    .push(remark(format!("may be {}; an `id` override settles it", who.join(" or "))));
                continue;
            }
            Match::Nobody => {
                filled.unmatched.push(remark("is not in the gradebook".into()));
                continue;
            }
        };
        accounted[member] = true;
        let place = export.members[member].row;
        let (row, old) = (&table.rows[place], table.rows[place].cell(column));
        if let Some(why) = held_back(student, old) {
            filled.left_alone.push(remark(why));
            continue;
        }
        let out_of = points.or(column_points(table, column, row));
        filled.points = out_of.or(filled.points);
        let scale =
            out_of.filter(|_| student.max_score > 0.0).map_or(1.0, |points| points / student.max_score);
        let score = cents(student.score * scale);
        if table::number(old) != Some(score) {
            if !matches!(table::key(old).as_str(), "" | "needsgrading" | "inprogress") {
                filled.replaced.push(remark(format!("{old} is now {score}")));
            }
            edits.push((
                place,
                column,
                score.to_string().replace('.', if decimal_comma { "," } else { "." }),
            ));
        }
        if let Some(comments) = comments {
            let own = row.cell(comments).split(SIGNATURE).next().unwrap_or("").trim_end();
            edits.push((
                place,
                comments,
                format!("{own} {SIGNATURE} {}", comment(results, student)).trim().into(),
            ));
        }
        filled.written += 1;
    }
    if !accounted.contains(&true) {
        let example = |person: Option<_>| person.map_or(String::new(), describe);
        bail!(
            "no student of the report, such as {}, is matched in {}, which has such as {}; grade again with a --roster that has both kinds of id",
            example(results.students.first().map(|student| &student.person)),
            table.name,
            example(export.members.first().map(|member| &member.person)),
        );
    }
    let section = results.inputs.section.as_deref();
    for (member, _) in export.members.iter().zip(accounted).filter(|(_, accounted)| !accounted) {
        if section.is_none_or(|section| member.section.is_empty() || member.is_in(section)) {
            filled
                .unmatched
                .push((describe(&member.person), "is not in the report, so the cell is as it was".into()));
        }
    }
    filled.bytes = table.edited(edits);
    Ok(filled)
}

fn held_back(student: &Student, cell: &str) -> Option<String> {
    if matches!(table::key(cell).as_str(), "ex" | "excused" | "exempt" | "exempted") {
        Some("excused in the gradebook".into())
    } else if student.excused {
        Some("excused".into())
    } else {
        student.unsettled().map(|mark| format!("{} ({}): {}", mark.verdict.name(), mark.item, mark.reason))
    }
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

fn find_column(export: &Roster, wanted: Option<&str>) -> Result<usize> {
    let table = &export.table;
    let read_only = |column| {
        table.rows.iter().any(|row| roster::is_points_row(row) && row.cell(column).contains("read only"))
    };
    let takes_grades = |&(column, title): &(usize, &str)| match export.site {
        Some(Site::Moodle) => table::key(title) == "grade",
        Some(_) => bare_title(title) != title && !read_only(column),
        None => !title.is_empty() && !roster::identifies(&table::key(title)),
    };
    let columns: Vec<(usize, &str)> = table.header.cells().enumerate().filter(takes_grades).collect();
    let list = |columns: &[(usize, &str)]| {
        columns.iter().map(|(_, title)| format!("\n  {title}")).collect::<String>()
    };
    let name = &table.name;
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
        &|title| [title, bare_title(title)].iter().any(|title| table::key(title) == table::key(wanted)),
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

fn column_points(table: &Table, column: usize, row: &Row) -> Option<f64> {
    let title = table.header.cell(column).to_lowercase();
    let in_title = ["total pts:", "maxpoints:"].iter().find_map(|mark| {
        let digits = title.split_once(mark)?.1.trim_start().trim_start_matches("up to ");
        table::number(digits.split(|c: char| !c.is_ascii_digit() && c != '.' && c != ',').next()?)
    });
    let in_row =
        || table::number(table.rows.iter().take(5).find(|row| roster::is_points_row(row))?.cell(column));
    let beside = || table::number(row.get(table.column(&["maximumgrade"])));
    in_title.or_else(in_row).or_else(beside).filter(|points| *points > 0.0)
}

fn has_decimal_commas(table: &Table) -> bool {
    let is_decimal = |cell: &str| {
        cell.rsplit_once(',').is_some_and(|(_, part)| part.len() <= 2) && table::number(cell).is_some()
    };
    table.rows.iter().flat_map(Row::cells).any(is_decimal)
}
