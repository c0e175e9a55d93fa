//! `grades.csv` and `items.csv`. They hold no time or path, so equal marks give equal bytes.

use super::adjustment;
use crate::marks::{Column, Results, Student, overrides::cell::write as cell};

pub fn grades(results: &Results) -> Vec<u8> {
    let adjusted = results.students.iter().any(|student| !adjustment(student).is_empty());
    let titles: Vec<String> = results.columns.iter().map(Column::title).collect();
    let items = titles.iter().map(String::as_str);
    let header = ["submission", "outcome", "score", "max_score"].into_iter().chain(items);
    let row = |student: &Student| {
        // Any number here would be taken for their mark.
        let score = match student.score {
            Some(score) if !student.excused => score.to_string(),
            _ => String::new(),
        };
        let mut row = vec![
            cell(&student.submission),
            student.outcome.name().into(),
            score,
            student.max_score.to_string(),
        ];
        row.extend(student.marks.iter().map(|mark| mark.points_text()));
        row.extend(adjusted.then(|| adjustment(student)));
        row
    };
    sheet(header.chain(adjusted.then_some("adjustment")), results.students.iter().map(row))
}

pub fn items(results: &Results) -> Vec<u8> {
    let rows = results.students.iter().flat_map(|student| {
        student.marks.iter().map(|mark| {
            let (points, most) = (mark.points_text(), mark.max_points.to_string());
            vec![
                cell(&student.submission),
                cell(&mark.item),
                mark.verdict.name().into(),
                points,
                most,
                cell(&mark.reason),
            ]
        })
    });
    sheet(["submission", "item", "verdict", "points", "max_points", "reason"].into_iter(), rows)
}

fn sheet<'a>(header: impl Iterator<Item = &'a str>, rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let mut sheet = csv::Writer::from_writer(Vec::new());
    for row in std::iter::once(header.map(cell).collect()).chain(rows) {
        sheet.write_record(row).expect("rows are of one length, and memory takes any write");
    }
    sheet.into_inner().expect("memory takes any write")
}
