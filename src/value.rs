//! A Python value, as far as a beginner's function takes or gives one.

use serde::{Deserialize, Serialize};
use std::fmt;

/// Two floats are equal if they differ by less than this share of their size.
const TOLERANCE: f64 = 1e-9;
/// They are also equal if they differ by less than this.
const LEAST_DIFFERENCE: f64 = 1e-6;
/// The longest value that feedback shows whole.
const LONGEST_SHOWN: usize = 400;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Str(String),
    #[default]
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    List(Vec<Value>),
    Tuple {
        tuple: Vec<Value>,
    },
    Set {
        set: Vec<Value>,
    },
    Dict {
        dict: Vec<(Value, Value)>,
    },
    /// Anything else, such as a huge number or an object.
    Other {
        repr: String,
    },
}

impl Value {
    /// Python's `list(text)`.
    pub fn chars(text: &str) -> Value {
        text.chars().map(String::from).collect()
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Value::Str(text) = self { Some(text) } else { None }
    }

    /// The text of a list of single characters.
    pub fn joined(&self) -> Option<String> {
        let Value::List(items) = self else { return None };
        items.iter().map(|item| item.as_str()?.parse::<char>().ok()).collect()
    }

    /// The whole number that this equals in Python.
    pub fn whole(&self) -> Option<i64> {
        match *self {
            Value::Bool(truth) => Some(truth.into()),
            Value::Int(number) => Some(number),
            Value::Float(number) if number.fract() == 0.0 => Some(number as i64),
            _ => None,
        }
    }

    pub fn number(&self) -> Option<f64> {
        match *self {
            Value::Float(number) => Some(number),
            _ => self.whole().map(|whole| whole as f64),
        }
    }

    /// What a list, tuple or set holds.
    pub fn items(&self) -> Option<&[Value]> {
        match self {
            Value::List(items) | Value::Tuple { tuple: items } | Value::Set { set: items } => Some(items),
            _ => None,
        }
    }

    /// Whether a function that is given it can change it.
    pub fn can_change(&self) -> bool {
        matches!(self, Value::List(_) | Value::Set { .. } | Value::Dict { .. })
    }

    /// Its type, in a beginner's words.
    pub fn kind(&self) -> &'static str {
        match self {
            Value::None => "None",
            Value::Bool(_) => "True or False",
            Value::Int(_) | Value::Float(_) => "a number",
            Value::Str(_) => "a string",
            Value::List(_) => "a list",
            Value::Tuple { .. } => "a tuple",
            Value::Set { .. } => "a set",
            Value::Dict { .. } => "a dictionary",
            Value::Other { .. } => "another kind of value",
        }
    }

    /// As Python shows it, but short enough for feedback.
    pub fn brief(&self) -> String {
        match self.joined().filter(|text| text.len() > 12) {
            Some(text) => shortened(format!("the characters of {text:?}")),
            None => shortened(self),
        }
    }

    /// Python's `==`, with a tolerance for floats.
    pub fn equals(&self, other: &Value) -> bool {
        self.compare(other, true)
    }

    /// The same, whatever the order of a list's items.
    pub fn equals_in_any_order(&self, other: &Value) -> bool {
        self.compare(other, false)
    }

    fn compare(&self, other: &Value, is_ordered: bool) -> bool {
        let same = |a: &Value, b: &Value| a.compare(b, is_ordered);
        let in_order =
            |a: &[Value], b: &[Value]| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b));
        match (self, other) {
            (Value::List(a), Value::List(b)) if !is_ordered => pair_off(a, b, same),
            (Value::List(a), Value::List(b)) | (Value::Tuple { tuple: a }, Value::Tuple { tuple: b }) => {
                in_order(a, b)
            }
            (Value::Set { set: a }, Value::Set { set: b }) => pair_off(a, b, same),
            (Value::Dict { dict: a }, Value::Dict { dict: b }) => {
                pair_off(a, b, |a, b| same(&a.0, &b.0) && same(&a.1, &b.1))
            }
            (Value::Int(a), Value::Int(b)) => a == b,
            _ => match (self.number(), other.number()) {
                (Some(a), Some(b)) => (a - b).abs() <= LEAST_DIFFERENCE.max(TOLERANCE * a.abs()),
                _ => self == other,
            },
        }
    }
}

/// Whether each of `ours` has a partner of its own among `theirs`, and none is left over.
fn pair_off<T>(ours: &[T], theirs: &[T], same: impl Fn(&T, &T) -> bool) -> bool {
    let mut left: Vec<&T> = theirs.iter().rev().collect();
    for item in ours {
        let Some(place) = left.iter().rposition(|other| same(item, other)) else { return false };
        left.remove(place);
    }
    left.is_empty()
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::Str(text.into())
    }
}

impl<S: Into<String>> FromIterator<S> for Value {
    fn from_iter<I: IntoIterator<Item = S>>(texts: I) -> Value {
        Value::List(texts.into_iter().map(|text| Value::Str(text.into())).collect())
    }
}

pub fn shortened(text: impl ToString) -> String {
    let text = text.to_string();
    match text.char_indices().nth(LONGEST_SHOWN) {
        Some((at, _)) => format!("{} ...", &text[..at]),
        None => text,
    }
}

/// Values with commas between them.
pub fn listed(values: &[Value]) -> String {
    values.iter().map(Value::to_string).collect::<Vec<_>>().join(", ")
}

/// As Python's `repr` shows it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::None => write!(f, "None"),
            Value::Bool(truth) => write!(f, "{}", if *truth { "True" } else { "False" }),
            Value::Int(number) => write!(f, "{number}"),
            Value::Float(number) => write!(f, "{number:?}"),
            Value::Str(text) if text.contains(['\'', '\\']) || text.contains(char::is_control) => {
                write!(f, "{text:?}")
            }
            Value::Str(text) => write!(f, "'{text}'"),
            Value::List(items) => write!(f, "[{}]", listed(items)),
            Value::Tuple { tuple } if tuple.len() == 1 => write!(f, "({},)", tuple[0]),
            Value::Tuple { tuple } => write!(f, "({})", listed(tuple)),
            Value::Set { set } if set.is_empty() => write!(f, "set()"),
            Value::Set { set } => write!(f, "{{{}}}", listed(set)),
            Value::Dict { dict } => {
                let pairs: Vec<_> = dict.iter().map(|(key, value)| format!("{key}: {value}")).collect();
                write!(f, "{{{}}}", pairs.join(", "))
            }
            Value::Other { repr } => write!(f, "{repr}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(json: &str) -> Value {
        serde_json::from_str(json).unwrap()
    }

    #[test]
    fn values_are_equal_as_in_python_but_for_the_last_digits_of_a_float() {
        for (a, b, is_equal) in [
            ("0.3", "0.30000000000000004", true),
            ("2", "2.0", true),
            ("1", "true", true),
            ("12.5", "12.51", false),
            ("250000.25", "250000.26", false),
            ("[1, 2]", "[2, 1]", false),
            ("[1, 2]", r#"{"tuple": [1, 2]}"#, false),
            (r#"{"set": [1, 2]}"#, r#"{"set": [2, 1]}"#, true),
            (r#"{"dict": [["a", [0.3]], ["b", []]]}"#, r#"{"dict": [["b", []], ["a", [0.30000001]]]}"#, true),
            (r#"{"dict": [["a", 1]]}"#, r#"{"dict": [["a", 1], ["b", 0]]}"#, false),
            ("null", "false", false),
        ] {
            assert_eq!(value(a).equals(&value(b)), is_equal, "{a} and {b}");
        }
        assert!(value("[1, 2, 2]").equals_in_any_order(&value("[2, 1, 2]")));
        assert!(!value("[1, 2, 2]").equals_in_any_order(&value("[2, 1, 1]")));
    }

    #[test]
    fn a_value_is_shown_as_python_shows_it() {
        let nested = value(r#"{"dict": [["a", {"tuple": [1]}], [2, {"set": []}]]}"#);
        assert_eq!(nested.to_string(), "{'a': (1,), 2: set()}");
    }
}
