//! Decides which marks go into a gradebook, and which are held back.

use super::{results::Results, student::Student};
use crate::{
    sites::{
        gradebook::Gradebook,
        people::{Directory, Match, describe},
        roster::Roster,
        spreadsheet,
    },
    verdict::cents,
};
use anyhow::{Result, bail};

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
    pub replaced: Vec<(String, String)>,
    pub left_alone: Vec<(String, String)>,
    pub unmatched: Vec<(String, String)>,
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
    for (student, member) in place(export, results, &mut filled.unmatched)? {
        let remark = |text: String| (student.submission.clone(), text);
        if book.is_excused(member) {
            filled.left_alone.push(remark("excused in the gradebook".into()));
            continue;
        }
        if let Some(why) = held_back(student) {
            filled.left_alone.push(remark(why));
            continue;
        }
        let out_of = target.points.or(book.out_of(member));
        filled.points = out_of.or(filled.points);
        let score = match out_of {
            Some(points) if student.max_score > 0.0 => cents(student.score * (points / student.max_score)),
            _ => student.score,
        };
        let old = book.cell(member);
        if !book.is_blank(member) && spreadsheet::number(old) != Some(score) {
            filled.replaced.push(remark(format!("{old} is now {score}")));
        }
        book.write(member, score, &comment(results, student));
        filled.written += 1;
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
    let mut placed = Vec::new();
    let mut is_placed = vec![false; export.members.len()];
    for (student, found) in results.students.iter().zip(matches) {
        match found {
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
            "no student of the report, such as {}, is matched in {}, which has such as {}; grade again with a --roster that has both kinds of id",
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

fn held_back(student: &Student) -> Option<String> {
    if student.excused {
        return Some("excused".into());
    }
    student.unsettled().map(|mark| format!("{} ({}): {}", mark.verdict.name(), mark.item, mark.reason))
}
