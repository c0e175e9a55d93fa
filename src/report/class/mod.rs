//! A graded class as tables and text.

pub mod feedback;
pub mod files;
pub mod gradescope;
pub mod sheets;
pub mod summary;

use crate::{
    marks::{self, Change, Late, Student},
    text,
};

fn lateness(late: &Late) -> String {
    let days = text::count(late.days as usize, "day");
    if late.penalty > 0.0 { format!("{days} late: -{}", late.penalty) } else { format!("{days} late") }
}

/// Why the score is not the sum of the marks; empty if it is.
fn adjustment(student: &Student) -> String {
    if student.excused {
        return "excused".into();
    }
    let mut causes = Vec::new();
    if student.overrides.iter().any(|entry| matches!(entry.change, Change::Total(_))) {
        causes.push("score set by hand".into());
    } else {
        causes.extend(student.cap().map(|cap| format!("capped at {}: {}", cap.points, cap.reason)));
        causes.extend(student.late.as_ref().map(lateness));
    }
    causes.extend(
        marks::adjustment(&student.overrides, None).map(|points| format!("adjusted by hand: {points:+}")),
    );
    causes.join(", ")
}
