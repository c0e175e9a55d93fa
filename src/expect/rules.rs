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
    /// If that check has failed, breaking this rule is the same fault again, and costs no more points.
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

    /// The same rule, with other words for some ways to break it.
    pub const fn worded_for(self, others: &'static [(Way, &'static str, &'static str)]) -> Rule {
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
    pub has_free_input: bool,
    /// What the library gives on the way to this screen.
    pub script: Script,
}

impl ScreenRules {
    pub fn new(flow: Rule, demands: Vec<Demand>) -> ScreenRules {
        ScreenRules { check: flow.check, flow, demands, has_free_input: false, script: Script::new() }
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
    /// A line of its own for this case, in any words: one that the program does not print at other times.
    Message,
    /// Nothing that contradicts the reference's message, as "you win" does a loss.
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
    /// What it costs to crash, or to read too much or too little. A wrong value costs its own rule's check.
    pub checks: Vec<Check>,
    /// If this check has failed, the call is not judged and costs nothing.
    pub needs: Option<Check>,
    /// Without this, the result is free.
    pub result: Option<ValueRule>,
    /// The arguments that count after the call, each with its place from 0.
    pub arguments: Vec<(usize, ValueRule)>,
    /// A function of the library that it has to call just once.
    pub once: Option<(String, Rule)>,
    pub pauses: Pauses,
    /// The handout leaves its input free, so it only has to return.
    pub has_free_input: bool,
}

/// The rule for a result, or for an argument after the call.
#[derive(Clone, Debug)]
pub struct ValueRule {
    pub rule: Rule,
    pub also_right: Option<Value>,
    pub any_order: bool,
    /// Each known mistake's summary and hint, and what it gives here. All calls list the same ones.
    pub mistakes: Vec<(&'static str, &'static str, Value)>,
}

impl Rule {
    /// The rule for a value, with words of their own for known mistakes.
    pub fn knowing(self, mistakes: Vec<(&'static str, &'static str, Value)>) -> ValueRule {
        ValueRule { rule: self, also_right: None, any_order: false, mistakes }
    }
}

impl From<Rule> for ValueRule {
    fn from(rule: Rule) -> ValueRule {
        rule.knowing(vec![])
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
