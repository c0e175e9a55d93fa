//! The figures behind the class page's charts.

use crate::marks::{Column, Student};
use crate::sites::Answers;
use crate::verdict::{Verdict, cents};

/// The last bar of the chart of hours also counts everyone above it.
const MOST_HOURS: usize = 12;

pub struct Histogram {
    pub bars: Vec<Bar>,
    pub median: f64,
    pub mean: f64,
    pub count: usize,
}

pub struct Bar {
    pub label: String,
    pub count: usize,
    /// As a percentage of the tallest bar.
    pub height: usize,
}

impl Histogram {
    /// Counts each value under the last label that it reaches, where labels stand `step` apart from `first`.
    fn new(
        values: impl Iterator<Item = f64>,
        first: f64,
        step: f64,
        labels: Vec<String>,
    ) -> Option<Histogram> {
        let mut values: Vec<f64> = values.filter(|value| value.is_finite()).collect();
        values.sort_by(f64::total_cmp);
        let median = cents((values.get(values.len() / 2)? + values[(values.len() - 1) / 2]) / 2.0);
        let mut counts = vec![0; labels.len()];
        for value in &values {
            counts[(((value - first) / step) as usize).min(labels.len() - 1)] += 1;
        }
        let tallest = counts.iter().copied().max()?;
        let bar = |(label, count)| Bar { label, count, height: count * 100 / tallest };
        Some(Histogram {
            bars: labels.into_iter().zip(counts).map(bar).collect(),
            median,
            mean: cents(values.iter().sum::<f64>() / values.len() as f64),
            count: values.len(),
        })
    }

    /// Scores as percentages, in tens. Full marks have a bar of their own.
    pub fn scores(students: &[&Student]) -> Option<Histogram> {
        let percentages =
            students.iter().filter_map(|student| Some(cents(100.0 * student.score? / student.max_score)));
        let labels = (0..10).map(|ten| format!("{}+", ten * 10)).chain(["100".into()]);
        Histogram::new(percentages, 0.0, 10.0, labels.collect())
    }

    pub fn hours(answers: &[&Answers]) -> Option<Histogram> {
        let labels = (0..MOST_HOURS).map(|hours| hours.to_string()).chain([format!("{MOST_HOURS}+")]);
        Histogram::new(answers.iter().filter_map(|answers| answers.hours), 0.0, 1.0, labels.collect())
    }

    pub fn difficulty(answers: &[&Answers]) -> Option<Histogram> {
        let labels = (1..=5).map(|level| level.to_string()).collect();
        Histogram::new(answers.iter().filter_map(|answers| answers.difficulty), 0.5, 1.0, labels)
    }
}

/// How the class did on one item.
pub struct Rate<'a> {
    pub name: &'a str,
    /// Each verdict that someone got, and how many got it.
    pub shares: Vec<(Verdict, usize)>,
    pub passed: usize,
    /// 100 only if everyone passed.
    pub percent: usize,
}

impl<'a> Rate<'a> {
    pub fn new(column: &'a Column, students: &[&Student]) -> Rate<'a> {
        let marks =
            || students.iter().flat_map(|student| &student.marks).filter(|mark| mark.item == column.name);
        let share = |verdict| (verdict, marks().filter(|mark| mark.verdict == verdict).count());
        let mut shares = [Verdict::Pass, Verdict::Review, Verdict::Error, Verdict::Fail].map(share).to_vec();
        let passed = shares[0].1;
        shares.retain(|(_, count)| *count > 0);
        let all = students.len().max(1);
        let percent = ((passed * 100 + all / 2) / all).min(if passed < all { 99 } else { 100 });
        Rate { name: &column.label, shares, passed, percent }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_lands_in_a_bar() {
        let answers = [0.5, 3.0, 3.9, 12.0, 400.0, -1.0, f64::NAN]
            .map(|hours| Answers { hours: Some(hours), ..Answers::default() });
        let chart = Histogram::hours(&answers.each_ref()).unwrap();
        let counts: Vec<usize> = chart.bars.iter().map(|bar| bar.count).collect();
        assert_eq!(counts, [2, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 2]);
        assert_eq!(chart.median, 3.45);
        assert!(Histogram::difficulty(&answers.each_ref()).is_none());
    }
}
