//! A Python value, as far as a beginner's function takes or gives one.

use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Str(String),
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    List(Vec<Value>),
    Other { repr: String },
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
            Value::List(items) => {
                write!(f, "[{}]", items.iter().map(Value::to_string).collect::<Vec<_>>().join(", "))
            }
            Value::Other { repr } => write!(f, "{repr}"),
        }
    }
}
