//! What a lab expects of a program, as plain data: calls with their results, and plays with their screens.
//! It holds nothing of the solution's code, so students may have it.

mod rules;

pub use rules::{
    CallRules, Check, Demand, Pauses, Quantity, Rule, ScreenRules, Script, Secret, ValueRule, Wanted, Way,
};

use crate::value::Value;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Expectations {
    /// Each comes after those that it calls.
    pub functions: Vec<Function>,
    /// Shortest first. There are none if the lab is only functions.
    pub plays: Vec<Play>,
    /// The calls that the game must do without.
    pub forbidden: Vec<String>,
    /// The solution seeds its chance with a constant, so a program may too.
    pub has_fixed_seed: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Function {
    pub name: String,
    pub parameters: Vec<String>,
    /// The calls that it must do without.
    pub forbidden: Vec<String>,
    pub may_change_arguments: bool,
    /// The places of the arguments whose items may end up in any order.
    pub unordered: Vec<usize>,
    /// Smallest first, and those in doubt last.
    pub cases: Vec<Case>,
    /// For a function that only draws, in place of cases.
    pub lotteries: Vec<Lottery>,
}

impl Function {
    /// If it does not, what a program's function returns is free.
    pub fn returns_something(&self) -> bool {
        let is_drawn = |lottery: &Lottery| {
            let mut results = lottery.results.iter().map(|(result, _)| result);
            !lottery.changes_arguments || results.any(|it| it.items().is_some_and(|it| it[0] != Value::None))
        };
        self.cases.iter().any(|case| case.result != Value::None) || self.lotteries.iter().any(is_drawn)
    }

    /// Whether it ever changes the argument at this place.
    pub fn changes(&self, place: usize) -> bool {
        self.cases.iter().any(|case| case.arguments.get(place) != case.after.get(place))
            || self.lotteries.iter().any(|lottery| lottery.changes_arguments)
    }

    pub fn parameter(&self, place: usize) -> &str {
        self.parameters.get(place).map_or("an argument", String::as_str)
    }
}

/// One call, and what comes of it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Case {
    pub arguments: Vec<Value>,
    pub result: Value,
    /// The exception that it raises on purpose.
    pub raises: Option<String>,
    /// The arguments after the call.
    pub after: Vec<Value>,
    /// The order of the result's lists comes from a set, and so means nothing.
    pub any_order: bool,
    /// No two of the result's items are one and the same list.
    #[serde(default)]
    pub has_separate_lists: bool,
    /// Why the handout may not cover this call. A person then decides on another result.
    pub doubt: Option<String>,
    /// What it reads, draws and prints.
    pub play: Play,
    #[serde(skip)]
    pub rules: Option<CallRules>,
}

/// One call of a function that draws, made many times.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lottery {
    pub arguments: Vec<Value>,
    /// Each result is then a tuple of what it returns and of its arguments afterwards.
    pub changes_arguments: bool,
    /// The solution neither sorts nor shuffles the items of a result, so the handout may leave their order open.
    #[serde(default)]
    pub has_open_order: bool,
    /// Each result, and how often it came.
    pub results: Vec<(Value, usize)>,
}

/// A game, or a call, from its start.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Play {
    pub typed: Vec<Typed>,
    /// The opening, and one more for each typed line.
    pub screens: Vec<Screen>,
    /// Without this, the secret is what is drawn before the first ask.
    #[serde(skip)]
    pub secret: Option<Secret>,
}

impl Play {
    pub fn ends(&self) -> bool {
        self.screens.last().is_some_and(|screen| screen.ask.is_none())
    }

    pub fn lines(&self) -> Vec<&str> {
        self.typed.iter().map(|typed| typed.line.as_str()).collect()
    }

    /// Whether a handout's rules come with it.
    pub fn has_rules(&self) -> bool {
        self.screens[0].rules.is_some()
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Typed {
    pub line: String,
    /// It is one of a few fixed answers, such as a menu's.
    pub is_keyword: bool,
    pub slip: Option<Slip>,
}

impl From<&str> for Typed {
    fn from(line: &str) -> Typed {
        Typed { line: line.into(), ..Typed::default() }
    }
}

/// What people type besides the plain answer. `never_type` in `lab.toml` takes these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Slip {
    #[serde(rename = "an empty line")]
    Empty,
    #[serde(rename = "nonsense")]
    Nonsense,
    #[serde(rename = "the other letter case")]
    OtherCase,
    #[serde(rename = "a fraction")]
    Fraction,
    #[serde(rename = "a number out of range")]
    OutOfRange,
}

impl Slip {
    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().into()
    }

    /// The line of `lab.toml` that keeps it from being typed.
    pub fn switch(self) -> String {
        format!("never_type = [{:?}]", self.name())
    }
}

/// All that happens between two reads.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Screen {
    pub lines: Vec<Line>,
    pub draws: Vec<Draw>,
    /// Which of the solution's asks comes next. `None` is the end.
    pub ask: Option<String>,
    /// The line before it has changed nothing that the solution holds.
    pub is_idle: bool,
    #[serde(skip)]
    pub rules: Option<ScreenRules>,
}

impl Screen {
    pub fn demands(&self) -> &[Demand] {
        self.rules.as_ref().map_or(&[], |rules| &rules.demands)
    }

    pub fn text(&self) -> String {
        self.lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n")
    }

    pub fn values(&self) -> impl Iterator<Item = &Shown> {
        self.lines.iter().flat_map(|line| &line.values)
    }

    pub fn lines_and_values(&self) -> impl Iterator<Item = (&Line, &Shown)> {
        self.lines.iter().flat_map(|line| line.values.iter().map(move |shown| (line, shown)))
    }

    pub fn is_complaint(&self) -> bool {
        self.lines.iter().any(|line| line.role == Role::Complaint)
    }

    /// What it says has happened, whatever the values.
    pub fn news(&self) -> BTreeSet<BTreeSet<&str>> {
        self.lines.iter().filter(|line| line.is_news()).map(Line::gist).collect()
    }
}

impl Demand {
    /// Whether a screen that meets it shows that the program can keep its rule. Code that does nothing has no
    /// forbidden marks, and a win at once does not show that it counts.
    pub fn is_proof(&self, screen: &Screen) -> bool {
        match self.wanted {
            Wanted::NoMarks(_) | Wanted::Meaning => false,
            Wanted::Number(_, number) => number > 1 || screen.ask.is_some(),
            _ => true,
        }
    }
}

/// A printed line: fixed wording around values.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Line {
    pub text: String,
    /// With `#` for each value or row of values.
    pub wording: String,
    /// The wording's words in one form, which is the same for every line of one message.
    pub message: String,
    /// The line of the solution that prints it.
    pub source_line: usize,
    pub role: Role,
    pub values: Vec<Shown>,
}

impl Line {
    /// The words of its message, in no order.
    pub fn gist(&self) -> BTreeSet<&str> {
        self.message.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).collect()
    }

    pub fn is_news(&self) -> bool {
        self.role == Role::News && self.message.contains(char::is_alphabetic)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// It says what has happened.
    News,
    /// It refuses what was typed.
    Complaint,
    /// It stands before every ask of one kind, as a menu or a score does.
    Status,
    Prompt,
    /// The instructor has said that a program may leave it out.
    Optional,
    /// The course's library prints it, so its numbers are not the program's.
    Library,
}

/// A value that the solution shows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shown {
    pub text: String,
    pub form: Form,
    /// For a number or a bar, its size and how many decimals it has.
    pub number: Option<(f64, i32)>,
    /// If it is one of a row of single letters or digits, that row as one word.
    pub row: String,
    /// Which value of its message it is.
    pub slot: usize,
    /// The words before it and after it.
    pub labels: [Vec<String>; 2],
    /// It is never judged.
    pub is_optional: bool,
    /// It need not be shown, but must not be shown wrong. A score that has not changed is stale.
    pub is_stale: bool,
    /// Its line is a row of a list or table.
    pub is_in_rows: bool,
    /// The solution sorts those rows by it.
    pub is_sorted: bool,
    /// It is a count that a program may start from 0, where the solution starts from 1.
    pub may_be_one_less: bool,
}

impl Shown {
    pub fn is_required(&self) -> bool {
        !self.is_optional && !self.is_stale
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    Number,
    Word,
    /// Letters, with `_` for each hidden one.
    Pattern,
    /// A row of one symbol, whose length counts.
    Bar,
    /// The marks of a board, with `/` between its rows.
    Board,
    /// The cells of a board for which any symbols will do, one row on each line.
    Grid,
}

impl Form {
    pub fn is_board(self) -> bool {
        matches!(self, Form::Board | Form::Grid)
    }
}

/// One pick among `size` choices.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Draw {
    pub index: u64,
    pub size: u64,
    pub value: Value,
    /// The least of the choices, if they are whole numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub least: Option<i64>,
    /// It is a later place of a shuffle, which a program may never look at.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub spare: bool,
    /// It is a later pick of a sample or a shuffle, and so differs from those before it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub distinct: bool,
}
