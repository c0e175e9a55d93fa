//! The settings that concern a class and not one program. `class.txt` explains each.

use serde::{Deserialize, Deserializer, Serialize, de::Error};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassSettings {
    pub intake: Intake,
    pub late: Late,
    pub paper: Paper,
    pub questionnaire: Questionnaire,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Intake {
    pub folder: String,
    pub require_path: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Late {
    #[serde(deserialize_with = "percent")]
    pub percent_per_day: f64,
    #[serde(deserialize_with = "percent")]
    pub max_percent: f64,
    #[serde(deserialize_with = "date_as_text")]
    pub due: String,
    pub grace_minutes: u32,
    pub time_zone: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Paper {
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub name: String,
    #[serde(deserialize_with = "points")]
    pub points: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Questionnaire {
    pub lab_number: u32,
}

fn percent<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    up_to(100.0, f64::deserialize(from)?)
}

fn points<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    up_to(1e6, f64::deserialize(from)?)
}

fn up_to<E: Error>(most: f64, value: f64) -> Result<f64, E> {
    if (0.0..=most).contains(&value) {
        Ok(value)
    } else {
        Err(E::custom(format!("{value} is not between 0 and {most}")))
    }
}

/// TOML has dates of its own, so the quotes around one are optional.
fn date_as_text<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    match toml::Value::deserialize(from)? {
        toml::Value::String(text) => Ok(text),
        toml::Value::Datetime(date) => Ok(date.to_string()),
        other => Err(D::Error::custom(format!("{other} is not a date such as \"2027-03-02 23:59\""))),
    }
}
