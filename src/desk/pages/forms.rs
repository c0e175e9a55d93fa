//! What a box on a page holds.

use crate::{
    desk::target::{Target, Topic},
    marks::{Change, Override, Student},
    verdict::cents,
};

/// One box with its reason. Both are empty until a person has given a value.
pub struct Form {
    pub target: String,
    pub value: String,
    pub reason: String,
    /// The file that the value is from.
    pub file: String,
}

impl Form {
    /// The values shown are the first student's.
    pub fn new(students: &[&Student], topic: Topic) -> Form {
        let standing = students.first().map_or(vec![], |student| topic.standing(student));
        let reasons = standing.iter().map(|entry| entry.reason.as_str()).filter(|reason| !reason.is_empty());
        Form {
            value: value(&standing, &topic),
            reason: reasons.collect::<Vec<_>>().join("; "),
            file: standing.last().map_or(String::new(), |entry| file_name(entry)),
            target: Target::new(students, topic).json(),
        }
    }
}

pub fn file_name(entry: &Override) -> String {
    entry.file().file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The one value that would have the effect of all of `standing`.
fn value(standing: &[&Override], topic: &Topic) -> String {
    let (mut set, mut added) = (None, None);
    for entry in standing {
        match &entry.change {
            Change::Points { points, .. } | Change::Total(points) => set = Some(*points),
            Change::Wording(cost) if matches!(topic, Topic::Wording) => set = Some(*cost),
            Change::Fault { cost: Some(cost), .. } => set = Some(cost.points),
            Change::Adjust { points, .. } => *added.get_or_insert(0.0) += points,
            Change::Wording(cost) => *added.get_or_insert(0.0) -= cost,
            Change::Until(time) => return time.strftime("%Y-%m-%d %H:%M").to_string(),
            Change::ExtraDays(days) => return crate::text::count(*days as usize, "day"),
            Change::DaysLate(days) => return days.to_string(),
            Change::Id(text) | Change::Partner(text) | Change::File(text) => return text.clone(),
            _ => {}
        }
    }
    match (set, added) {
        (Some(points), added) => cents(points + added.unwrap_or(0.0)).max(0.0).to_string(),
        (None, Some(added)) => format!("{:+}", cents(added)),
        (None, None) => String::new(),
    }
}
