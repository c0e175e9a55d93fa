//! What grading one program gives. Data only: `report` renders it, and `results.json` stores it.

use crate::diagram::Diagram;
use serde::{Deserialize, Serialize};

/// The item that judges how the code is written, and never changes the outcome.
pub const STYLE: &str = "style";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    Fail,
    /// A person must look. The points that are in doubt are not given yet.
    Review,
    /// The grader broke, so there is no score yet.
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Correct,
    Faulty,
    Review,
    Missing,
    Error,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["pass", "fail", "review", "error"][self as usize]
    }
}

impl Outcome {
    pub fn name(self) -> &'static str {
        ["correct", "faulty", "review", "missing", "error"][self as usize]
    }
}

/// A line of a student's file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub file: String,
    pub number: usize,
    pub text: String,
}

/// One thing that is wrong or in doubt, with its evidence. Empty parts are not shown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Finding {
    /// The named check of the item.
    pub check: String,
    /// The fault in one line. Students with the same fault get the same words.
    pub summary: String,
    /// The smallest input that shows it, as the start of a sentence.
    pub given: String,
    pub expected: String,
    pub actual: String,
    pub hint: String,
    pub line: Option<Line>,
    /// The text of a transcript that `replay --program` reproduces the fault with.
    pub transcript: Option<String>,
    /// The stack as the faulty function returns.
    pub diagram: Option<Diagram>,
}

/// One row of the rubric, judged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub name: String,
    pub verdict: Verdict,
    pub points: f64,
    pub max_points: f64,
    /// Why the verdict is not `pass`; the first is the main reason.
    pub findings: Vec<Finding>,
    /// Remarks and advice that cost nothing.
    pub notes: Vec<Finding>,
    /// The function is absent or still an empty skeleton.
    pub unwritten: bool,
}

impl Item {
    /// An item that got no further than `finding`.
    pub fn unjudged(name: &str, max_points: f64, verdict: Verdict, finding: Finding) -> Item {
        Item {
            name: name.into(),
            verdict,
            points: 0.0,
            max_points,
            findings: vec![finding],
            notes: vec![],
            unwritten: false,
        }
    }

    /// The main reason in one line; empty for a pass.
    pub fn reason(&self) -> &str {
        self.findings.first().map_or("", |finding| &finding.summary)
    }
}

/// Where a program and the settings disagree. If most of a class has it, the settings may be what is wrong.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Mismatch {
    /// Such as `the module cs21s20 cannot be imported`.
    pub what: String,
    /// The key of the settings that would change it, such as `handout.library`.
    pub setting: String,
    /// `setting` is a whole line of `lab.toml`, which turns a check off.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_switch: bool,
}

/// Everything found out about one program.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Graded {
    /// In the handout's order, with style last.
    pub items: Vec<Item>,
    /// The program's text, decoded as Python decodes it.
    pub source: String,
    /// Python cannot read the file, so every item has the same finding.
    pub does_not_compile: bool,
    pub mismatches: Vec<Mismatch>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wording: Vec<Wording>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cap: Option<Cap>,
    /// What the instructor should know of how the program was handed in.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<String>,
}

/// The most that a program gets if it is unplayable as handed in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cap {
    pub points: f64,
    /// Such as `the game cannot be won`.
    pub reason: String,
}

/// What a program says on one occasion, for a person to skim.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wording {
    /// Such as `a win`, `a bad line`, or the solution's own message.
    pub occasion: String,
    /// With `#` for each value.
    pub text: String,
    /// The grader has understood it. Otherwise it has passed unread.
    pub is_read: bool,
}

impl Graded {
    /// From the behaviour items alone. A shown fault settles it, even if another item is in doubt.
    pub fn outcome(&self) -> Outcome {
        let any = |verdict| self.items.iter().any(|item| item.name != STYLE && item.verdict == verdict);
        [
            (Verdict::Error, Outcome::Error),
            (Verdict::Fail, Outcome::Faulty),
            (Verdict::Review, Outcome::Review),
        ]
        .into_iter()
        .find_map(|(verdict, outcome)| any(verdict).then_some(outcome))
        .unwrap_or(Outcome::Correct)
    }

    /// Whether the score is provisional because some item is `review` or `error`.
    pub fn needs_a_person(&self) -> bool {
        self.items.iter().any(|item| matches!(item.verdict, Verdict::Review | Verdict::Error))
    }

    /// The sum of the items, or the cap if that is less.
    pub fn score(&self) -> f64 {
        self.binding_cap().map_or(self.sum(), |cap| cap.points)
    }

    /// The cap, if it lowers the score. It holds for as long as some item fails.
    pub fn binding_cap(&self) -> Option<&Cap> {
        self.cap.as_ref().filter(|cap| cap.points < self.sum() && self.outcome() == Outcome::Faulty)
    }

    fn sum(&self) -> f64 {
        cents(self.items.iter().map(|item| item.points).sum())
    }

    pub fn max_score(&self) -> f64 {
        cents(self.items.iter().map(|item| item.max_points).sum())
    }
}

/// Rounds points to two decimals, so that sums print as people would add them.
pub fn cents(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}
