//! What a handout demands, in its own words. A built-in lab adds this to its calls and screens. A solution alone
//! cannot say it, so without it the judge is more lenient.

use crate::value::Value;
use std::collections::BTreeMap;

/// For each library function, the values that its calls within one step return, in rotation.
pub type Script = BTreeMap<String, Vec<Value>>;

/// A named part of an item, which has a share of its points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Check(pub &'static str);

/// One rule of a handout, and what a student who breaks it is told.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub check: Check,
    pub summary: &'static str,
    pub hint: &'static str,
    /// Another summary and hint, for some ways to break it.
    pub others: &'static [(Way, &'static str, &'static str)],
    /// If that check has failed, breaking this rule is the same fault again.
    pub follows: Option<Check>,
}

/// A way to break a rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    /// Something else is shown in the value's place.
    WrongValue,
    /// Two values stand under each other's labels.
    Swapped,
    /// The function returns `None`.
    NoResult,
    /// It returns something that is neither `None` nor a number.
    WrongType,
    /// The program asks for another of the game's inputs.
    WrongAsk,
}

impl Rule {
    pub const fn new(check: Check, summary: &'static str, hint: &'static str) -> Rule {
        Rule { check, summary, hint, others: &[], follows: None }
    }

    pub const fn or(self, others: &'static [(Way, &'static str, &'static str)]) -> Rule {
        Rule { others, ..self }
    }

    /// The same rule, as a part of another check.
    pub const fn under(self, check: Check) -> Rule {
        Rule { check, ..self }
    }

    pub const fn following(self, check: Check) -> Rule {
        Rule { follows: Some(check), ..self }
    }

    /// The rule in the words for one way to break it.
    pub fn broken(self, way: Way) -> Rule {
        match self.others.iter().find(|other| other.0 == way) {
            Some(&(_, summary, hint)) => Rule { summary, hint, ..self },
            None => self,
        }
    }
}

/// What the handout says of one screen.
#[derive(Clone, Debug)]
pub struct ScreenRules {
    /// What the screen tries. A crash on it costs this check.
    pub check: Check,
    /// It is broken if the program asks where it should end, or ends where it should ask.
    pub flow: Rule,
    pub demands: Vec<Demand>,
    /// The line before it may be taken or refused, so only a crash counts and the play stops here.
    pub is_free: bool,
    /// What the library gives on the way to this screen.
    pub script: Script,
}

impl ScreenRules {
    pub fn new(flow: Rule, demands: Vec<Demand>) -> ScreenRules {
        ScreenRules { check: flow.check, flow, demands, is_free: false, script: Script::new() }
    }
}

/// Something that a screen has to show, in any wording and layout.
#[derive(Clone, Debug)]
pub struct Demand {
    pub wanted: Wanted,
    /// As feedback shows it.
    pub expected: String,
    pub rule: Rule,
}

impl Demand {
    pub fn new(wanted: Wanted, expected: impl Into<String>, rule: Rule) -> Demand {
        Demand { wanted, expected: expected.into(), rule }
    }
}

#[derive(Clone, Debug)]
pub enum Wanted {
    Number(Quantity, u64),
    /// A word or phrase, in either letter case.
    Text(String),
    /// A phrase with `-` for each hidden letter.
    Puzzle(String),
    /// A row of letters and dashes, in which letter case counts.
    Marks(String),
    /// A row of marks that must not be shown.
    NoMarks(String),
    /// Some line that the program does not print on other occasions.
    Message,
    /// Not the contrary of what the screen's news says.
    Meaning,
}

/// What a number counts, and so which labels it may stand under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantity {
    Turns,
    /// The same, where a program may count from 0 and so show one less.
    TurnsFromZeroOrOne,
    Cash,
    Spin,
}

/// What a play has to keep hidden.
#[derive(Clone, Debug)]
pub struct Secret {
    pub text: String,
    /// On how many screens from the start.
    pub screens: usize,
    pub rule: Rule,
}

/// What the handout says of one call.
#[derive(Clone, Debug, Default)]
pub struct CallRules {
    /// The call, as the start of a sentence.
    pub given: String,
    /// What the call tries. If it does not return after just its input, it costs them all.
    pub checks: Vec<Check>,
    /// The call proves nothing if this check has failed.
    pub needs: Option<Check>,
    /// Without this, the result is free.
    pub result: Option<Answer>,
    /// The arguments that count, by their place.
    pub arguments: Vec<(usize, Answer)>,
    /// A function of the library that it has to call just once.
    pub once: Option<(String, Rule)>,
    pub pauses: Pauses,
    /// The handout leaves its input free, so it only has to return.
    pub is_free: bool,
}

/// The rule for a result, or for an argument after the call.
#[derive(Clone, Debug)]
pub struct Answer {
    pub rule: Rule,
    pub also_right: Option<Value>,
    pub any_order: bool,
    /// Each known mistake's summary and hint, and what it gives here. All calls list the same ones.
    pub mistakes: Vec<(&'static str, &'static str, Value)>,
}

impl From<Rule> for Answer {
    fn from(rule: Rule) -> Answer {
        Answer { rule, also_right: None, any_order: false, mistakes: vec![] }
    }
}

/// Which reads of a call are extra questions, such as "press Enter".
#[derive(Clone, Copy, Debug, Default)]
pub enum Pauses {
    #[default]
    None,
    All,
    /// Those outside this function, if the program uses it, before the library is called or after the last line.
    Outside(&'static str),
}
