//! One student's row of the results: who they are, what they handed in, and what it earns.

use crate::verdict::{Graded, Outcome, Verdict};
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
    pub score: f64,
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
}

impl Student {
    /// The program's path in what was handed in, if one was graded.
    pub fn file(&self) -> Option<&str> {
        self.work.as_ref()?.file.as_deref()
    }

    /// The first mark that keeps the score provisional.
    pub fn unsettled(&self) -> Option<&Mark> {
        self.marks
            .iter()
            .find(|mark| self.provisional && matches!(mark.verdict, Verdict::Review | Verdict::Error))
    }
}

/// A course site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Site {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
}

/// What a download, a roster or a gradebook says of who someone is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Person {
    /// May be empty.
    pub name: String,
    /// User names, student numbers and email addresses.
    pub ids: Vec<String>,
    /// A site's own number for them, which means nothing elsewhere.
    pub site_id: Option<(Site, String)>,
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Late {
    /// A part of a day counts as one, and so does a late mark without a time.
    pub days: u32,
    /// Points taken off.
    pub penalty: f64,
}

/// One line of an overrides file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Override {
    pub change: Change,
    /// The student reads it.
    pub reason: String,
    /// Such as `ta1.csv line 4`.
    pub origin: String,
    /// The work has changed since this mark was given. It still counts.
    pub stale: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// For an item or a paper part.
    Points {
        item: String,
        points: f64,
    },
    /// The final score, whatever the items and lateness come to.
    Total(f64),
    Comment,
    Excused,
    /// A deadline of their own.
    Until(DateTime),
    ExtraDays(u32),
    /// Which of their files is the program.
    File(String),
    /// Who the work belongs to, as the roster or the gradebook knows them.
    Id(String),
}

impl Override {
    /// The change and its reason, as a student reads them.
    pub fn describe(&self) -> String {
        let change = match &self.change {
            Change::Points { item, points } => format!("{item} marked by hand: {points}"),
            Change::Total(points) => format!("score set by hand: {points}"),
            Change::Comment => return format!("comment: {}", self.reason),
            Change::Excused => "excused".into(),
            Change::Until(time) => format!("extension until {}", time.strftime("%Y-%m-%d %H:%M")),
            Change::ExtraDays(days) => format!("extension of {}", crate::text::count(*days as usize, "day")),
            Change::File(path) => format!("{path} chosen by hand"),
            Change::Id(id) => format!("identified by hand as {id}"),
        };
        if self.reason.is_empty() { change } else { format!("{change} ({})", self.reason) }
    }
}

/// A student's questionnaire.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answers {
    pub answered: bool,
    pub hours: Option<f64>,
    /// From 1 to 5.
    pub difficulty: Option<f64>,
    pub challenge: String,
}
