//! One student's row of the results: who they are, what they handed in, and what it earns.

use super::{
    basis::StudentBasis,
    overrides::{Change, Override},
};
use crate::{
    sites::{Answers, Person},
    verdict::{Cap, Graded, Outcome, Verdict},
};
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Student {
    /// The name of the row. No two students share one.
    pub submission: String,
    /// The same, fit for a file's name: `feedback/STEM.txt`, `students/STEM.html`.
    pub stem: String,
    pub person: Person,
    /// From the roster; may be empty.
    pub section: String,
    /// Overrides and lateness are counted in `outcome`, `score` and `marks`, but not in `graded`.
    pub outcome: Outcome,
    /// `None` while the grader's `error` stands.
    pub score: Option<f64>,
    pub max_score: f64,
    /// A person must settle a `review` or `error` mark before the score stands.
    pub provisional: bool,
    /// The score does not count.
    pub excused: bool,
    /// One for each of `Results::columns`.
    pub marks: Vec<Mark>,
    pub late: Option<Late>,
    pub overrides: Vec<Override>,
    /// `None` if nothing was handed in.
    pub work: Option<Work>,
    /// `None` if the class has no questionnaires.
    pub questionnaire: Option<Answers>,
    /// For the student too, such as which file was chosen. They name no one else.
    pub notes: Vec<String>,
    /// For the instructor alone, who should look at each. They may name others.
    pub flags: Vec<String>,
    /// The grader's own verdicts. With no program, every item holds the reason.
    pub graded: Graded,
    /// `None` in a report of format 1.
    #[serde(default)]
    pub basis: Option<StudentBasis>,
}

impl Student {
    /// The program's path in what was handed in, if one was graded.
    pub fn file(&self) -> Option<&str> {
        self.work.as_ref()?.file.as_deref()
    }

    /// What the download calls their work. It is empty if they have none.
    pub fn work_name(&self) -> &str {
        self.work.as_ref().map_or("", |work| &work.name)
    }

    /// Changes when their work does. It is empty if they have none.
    pub fn fingerprint(&self) -> &str {
        self.work.as_ref().map_or("", |work| &work.fingerprint)
    }

    /// The overrides that they are told of.
    pub fn told(&self) -> Vec<&Override> {
        self.overrides.iter().filter(|entry| entry.is_for_student()).collect()
    }

    /// What their feedback calls them.
    pub fn name(&self) -> &str {
        if self.person.name.is_empty() { &self.submission } else { &self.person.name }
    }

    /// The cap, if it lowers their score.
    pub fn cap(&self) -> Option<&Cap> {
        let is_set_by_hand = self.overrides.iter().any(|entry| matches!(entry.change, Change::Total(_)));
        if is_set_by_hand { None } else { binding_cap(&self.graded, &self.marks) }
    }

    /// Such as `85/100`.
    pub fn out_of(&self) -> String {
        self.score.map_or("no score yet".into(), |score| format!("{score}/{}", self.max_score))
    }

    /// The first mark that keeps the score provisional.
    pub fn unsettled(&self) -> Option<&Mark> {
        self.marks
            .iter()
            .find(|mark| self.provisional && matches!(mark.verdict, Verdict::Review | Verdict::Error))
    }
}

/// The cap of an unplayable program, if it is below what the program's marks add up to.
pub(super) fn binding_cap<'a>(graded: &'a Graded, marks: &[Mark]) -> Option<&'a Cap> {
    let mut marked =
        Graded { items: graded.items.clone(), cap: Some(graded.cap.clone()?), ..Graded::default() };
    for (item, mark) in marked.items.iter_mut().zip(marks) {
        (item.verdict, item.points) = (mark.verdict, mark.points);
    }
    marked.binding_cap().and(graded.cap.as_ref())
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// Its name in the download. Partners have the same.
    pub name: String,
    /// The program's path in it; `None` if none could be chosen.
    pub file: Option<String>,
    /// Changes when the program or a file beside it does.
    pub fingerprint: String,
    /// In the course's time zone.
    pub handed_in: Option<DateTime>,
    /// The path under which the site takes feedback back.
    pub returns_as: String,
}

/// What an item or a paper part earns in the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub item: String,
    pub verdict: Verdict,
    pub points: f64,
    pub max_points: f64,
    pub reason: String,
    /// A person gave it.
    pub by_hand: bool,
}

impl Mark {
    /// It is empty for an `error`.
    pub fn points_text(&self) -> String {
        if self.verdict == Verdict::Error { String::new() } else { self.points.to_string() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Late {
    /// A part of a day counts as one, and so does a late mark without a time.
    pub days: u32,
    /// Points taken off.
    pub penalty: f64,
    /// The site said only that the work was late, and not by how much.
    #[serde(default)]
    pub assumed: bool,
}
