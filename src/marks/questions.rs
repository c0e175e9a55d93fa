//! What a person has to settle about one student.

use super::{
    columns::Column,
    costs,
    overrides::{Change, Override, cell},
    stale,
    student::Student,
};
use crate::verdict::{Outcome, STYLE, Verdict};
use sha2::{Digest, Sha256};

/// The worst comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// No item could be judged, or there is no program.
    Unjudged,
    /// The grader broke on one item.
    Error,
    /// The grader cannot tell whether one item is right.
    Doubt,
    /// The score stands, but someone should look.
    Flag,
    /// A part that only a person marks.
    Paper,
}

impl Kind {
    pub fn name(self) -> &'static str {
        ["not graded", "error", "doubt", "flag", "by hand"][self as usize]
    }

    /// The class that colours it in a page.
    pub fn tone(self) -> &'static str {
        ["fail", "fail", "review", "missing", "note"][self as usize]
    }
}

pub struct Question<'a> {
    pub kind: Kind,
    pub column: Option<&'a Column>,
    pub text: String,
}

/// The questions that are still open, the worst first.
pub fn open<'a>(student: &Student, columns: &'a [Column]) -> Vec<Question<'a>> {
    let mut questions: Vec<Question> = Vec::new();
    for (mark, column) in student.marks.iter().zip(columns) {
        if !student.provisional || !matches!(mark.verdict, Verdict::Review | Verdict::Error) {
            continue;
        }
        let kind = match mark.verdict {
            _ if column.on_paper => Kind::Paper,
            _ if is_unjudged(student) => Kind::Unjudged,
            Verdict::Error => Kind::Error,
            _ => Kind::Doubt,
        };
        if kind != Kind::Unjudged {
            questions.push(Question { kind, column: Some(column), text: mark.reason.clone() });
        } else if questions.is_empty() {
            questions.push(Question { kind, column: None, text: mark.reason.clone() });
        }
    }
    let flag = |text| Question { kind: Kind::Flag, column: None, text };
    questions.extend(unread_file(student).map(flag));
    questions.extend(student.flags.iter().cloned().map(flag));
    questions.sort_by_key(|question| question.kind);
    questions
}

/// Whether one cause kept the grader from every item of behaviour.
pub fn is_unjudged(student: &Student) -> bool {
    let items: Vec<_> = student.graded.items.iter().filter(|item| item.name != STYLE).collect();
    let is_alike = items.iter().all(|item| {
        matches!(item.verdict, Verdict::Review | Verdict::Error) && item.reason() == items[0].reason()
    });
    student.file().is_none() || items.len() > 1 && is_alike
}

/// A file that does not compile earns nothing, so someone should see it.
pub fn unread_file(student: &Student) -> Option<String> {
    let is_marked = student.overrides.iter().any(|entry| entry.change.has_points())
        || costs::of_whole_file(&student.overrides).is_some();
    if !student.graded.does_not_compile || student.outcome != Outcome::Faulty || student.excused || is_marked
    {
        return None;
    }
    let text = format!("every item fails: {}", student.graded.items.first()?.reason());
    if is_checked(&text, student.fingerprint(), &student.overrides) { None } else { Some(text) }
}

/// The value of the `checked` line that settles `text`. It holds only while the work is the same.
pub fn check_code(text: &str, fingerprint: &str) -> String {
    let text = cell::one_line(&stale::without_origin(text));
    format!("#{:.12x}", Sha256::digest(format!("{fingerprint} {text}")))
}

pub fn is_checked(text: &str, fingerprint: &str, overrides: &[Override]) -> bool {
    let checked = Change::Checked(check_code(text, fingerprint));
    overrides.iter().any(|entry| entry.change == checked)
}
