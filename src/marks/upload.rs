//! Decides which marks go into a gradebook, and which are held back.

use super::{overrides::Change, results::Results, student::Student};
use crate::{
    sites::{
        gradebook::Gradebook,
        people::{Directory, Match, Person, Site, describe, name_fits},
        roster::Roster,
        spreadsheet,
    },
    text::some_of,
    verdict::{Outcome, Verdict, cents},
};
use anyhow::{Result, bail};
use std::collections::HashSet;

/// What the instructor asks of the upload.
#[derive(Clone, Copy, Default)]
pub struct Target<'a> {
    /// The column's title, which may be left out if only one column takes grades.
    pub column: Option<&'a str>,
    /// What the column is out of, in place of what the export says.
    pub points: Option<f64>,
    /// Leave out the other columns of grades, and the rows that get no mark.
    pub only_column: bool,
}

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
    pub new: Vec<(String, String)>,
    pub replaced: Vec<(String, String)>,
    pub left_alone: Vec<(String, String)>,
    pub unmatched: Vec<(String, String)>,
    pub zeros: Vec<(String, String)>,
    pub warnings: Vec<String>,
}

/// `comment` gives a student's feedback in one line.
pub fn fill(
    export: &Roster,
    results: &Results,
    target: Target,
    comment: impl Fn(&Results, &Student) -> String,
) -> Result<Filled> {
    let mut book = Gradebook::open(export, target.column)?;
    let mut filled = Filled {
        title: book.title().into(),
        comments: book.comments_title().map(String::from),
        ..Filled::default()
    };
    let placed = place(export, results, &mut filled.unmatched)?;
    let unplaced = unplaced_work(results, &placed);
    for (student, member) in placed {
        filled.warnings.extend(may_be_a_group(student, &export.members[member].person));
        let remark = |text: String| (student.submission.clone(), text);
        if book.is_excused(member) {
            filled.left_alone.push(remark("excused in the gradebook".into()));
            continue;
        }
        if let Some(why) =
            held_back(results, student).or_else(|| doubtful_zero(student, &book, member, &unplaced))
        {
            filled.left_alone.push(remark(why));
            continue;
        }
        let Some(own_score) = student.score else { continue };
        let out_of = target.points.or(book.out_of(member));
        filled.points = out_of.or(filled.points);
        let score = match out_of {
            Some(points) if student.max_score > 0.0 => cents(own_score * (points / student.max_score)),
            _ => own_score,
        };
        let old = book.cell(member);
        if book.is_blank(member) {
            filled.new.push(remark(score.to_string()));
        } else if spreadsheet::number(old) != Some(score) {
            filled.replaced.push(remark(format!("{old} is now {score}")));
        }
        if score == 0.0 {
            filled.zeros.push(remark(why_zero(student)));
        }
        book.write(member, score, &comment(results, student));
        filled.written += 1;
    }
    if let Some(display) = book.display() {
        filled.warnings.push(format!(
            "the column is shown as {display}, and points were written. Blackboard may take them for another kind of value: set the column's primary display to Score and export again, or check one mark after the upload"
        ));
    }
    if filled.points.is_none() && filled.written > 0 {
        filled.warnings.push(
            "the export does not say what the column is out of, so scores are not scaled; --points scales them".into(),
        );
    }
    filled.bytes = if target.only_column { book.only_filled() } else { book.whole() };
    Ok(filled)
}

/// Each student with their place in the export's members. Whoever is in only one of the two is `unmatched`.
fn place<'a>(
    export: &Roster,
    results: &'a Results,
    unmatched: &mut Vec<(String, String)>,
) -> Result<Vec<(&'a Student, usize)>> {
    let matches = Directory::new(export.members.iter().map(|member| &member.person))
        .pair(results.students.iter().map(|student| &student.person));
    let teams = export.members.iter().map(|member| spreadsheet::key(&member.team));
    let teams: HashSet<String> = teams.filter(|team| !team.is_empty()).collect();
    let mut placed = Vec::new();
    let mut is_placed = vec![false; export.members.len()];
    for (student, found) in results.students.iter().zip(matches) {
        let is_moodle = matches!(student.person.site_id, Some((Site::Moodle, _)));
        match found {
            _ if is_moodle && teams.contains(&spreadsheet::key(&student.person.name)) => {
                let why = "is a group; grade again with this worksheet as the --roster";
                unmatched.push((student.submission.clone(), why.into()));
            }
            Match::One(member) => {
                is_placed[member] = true;
                placed.push((student, member));
            }
            Match::Doubt(members) => {
                let who: Vec<String> = members.iter().map(|&m| describe(&export.members[m].person)).collect();
                let why = format!("may be {}; an `id` override settles it", who.join(" or "));
                unmatched.push((student.submission.clone(), why));
            }
            Match::Nobody => unmatched.push((student.submission.clone(), "is not in the gradebook".into())),
        }
    }
    if placed.is_empty() {
        let example = |person: Option<_>| person.map_or(String::new(), describe);
        bail!(
            "no student of the report, such as {}, is matched in {}, which has such as {}; grade again with a --roster that has both kinds of id, or the groups",
            example(results.students.first().map(|student| &student.person)),
            export.sheet.name,
            example(export.members.first().map(|member| &member.person)),
        );
    }
    let section = results.inputs.section.as_deref();
    for (member, is_placed) in export.members.iter().zip(is_placed) {
        let is_expected = section.is_none_or(|section| member.section.is_empty() || member.is_in(section));
        if is_expected && !is_placed {
            let why = "is not in the report, so the cell is as it was";
            unmatched.push((describe(&member.person), why.into()));
        }
    }
    Ok(placed)
}

/// The work in the report that neither a roster nor the gradebook has an owner for.
fn unplaced_work(results: &Results, placed: &[(&Student, usize)]) -> String {
    if results.inputs.has_roster {
        return String::new();
    }
    let placed: HashSet<&str> = placed.iter().map(|(student, _)| student.submission.as_str()).collect();
    let with_work =
        results.students.iter().filter(|student| student.outcome != Outcome::Missing && !student.excused);
    some_of(with_work.map(|student| student.submission.as_str()).filter(|name| !placed.contains(name)), 3)
}

fn may_be_a_group(student: &Student, listed: &Person) -> Option<String> {
    let name = &student.person.name;
    if !matches!(student.person.site_id, Some((Site::Canvas, _))) || name_fits(name, listed) {
        return None;
    }
    Some(format!(
        "\"{name}\" is not the name of {}. Is it a group? Grade again with --groups to give its mark to every member",
        describe(listed)
    ))
}

/// What a student's cell waits for, if their score is not final.
fn held_back(results: &Results, student: &Student) -> Option<String> {
    if student.excused {
        return Some("excused".into());
    }
    let mark = student.unsettled()?;
    let column = results.columns.iter().find(|column| column.name == mark.item)?;
    Some(if column.on_paper {
        format!("waits for a mark for {}", column.label)
    } else if student.work.is_none() {
        format!("waits until it is known whether they handed in: {}", student.flags.join("; "))
    } else if student.file().is_none() {
        format!("waits for you to look at what they handed in: {}", mark.reason)
    } else if mark.verdict == Verdict::Error {
        format!("waits for a regrade or your mark, as the grader broke on {}: {}", column.label, mark.reason)
    } else {
        format!("waits for you to mark {}: {}", column.label, mark.reason)
    })
}

/// Why the zero of a student with no program is not certain, going by what the gradebook shows.
fn doubtful_zero(student: &Student, book: &Gradebook, member: usize, unplaced: &str) -> Option<String> {
    let is_by_hand = student.overrides.iter().any(|entry| matches!(entry.change, Change::Total(_)));
    if student.outcome != Outcome::Missing || is_by_hand {
        return None;
    }
    let cell = book.cell(member);
    if student.work.is_none() && book.awaits_grading(member) {
        Some("waits for a newer download: the site has work of theirs that was not graded".into())
    } else if student.score == Some(0.0) && spreadsheet::number(cell).is_some_and(|mark| mark > 0.0) {
        Some(format!("waits for a `total` override: no work was found, but the gradebook has {cell}"))
    } else if !unplaced.is_empty() {
        Some(format!("waits until it is known whose work this is: {unplaced}"))
    } else {
        None
    }
}

fn why_zero(student: &Student) -> String {
    let of_score = |change: &Change| matches!(change, Change::Total(_) | Change::Adjust { item: None, .. });
    if let Some(entry) = student.overrides.iter().find(|entry| of_score(&entry.change)) {
        return entry.describe();
    }
    if student.late.as_ref().is_some_and(|late| late.penalty > 0.0) {
        return "the late penalty takes every point".into();
    }
    match student.marks.first() {
        Some(mark) if student.file().is_none() || student.graded.does_not_compile => mark.reason.clone(),
        Some(mark) => format!("no item earns a point; {}: {}", mark.item, mark.reason),
        None => String::new(),
    }
}
