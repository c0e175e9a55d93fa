//! The part of the settings that decides how one program is judged.

use super::{GAME, Share};
use crate::driver::Limits;
use crate::{text, verdict::STYLE};
use anyhow::{Context, Result, bail, ensure};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rubric {
    /// For each item, in the handout's order.
    pub points: IndexMap<String, f64>,
    pub handout: Handout,
    /// This term's name for each function of the lab and of its library.
    pub names: IndexMap<String, String>,
    pub rulings: IndexMap<String, bool>,
    pub style: IndexMap<String, Weight>,
    pub limits: Limits,
    #[serde(default)]
    pub unplayable: Unplayable,
    /// For each item, the share of each of its checks.
    #[serde(default)]
    pub shares: IndexMap<String, IndexMap<String, u32>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Unplayable {
    pub cap: bool,
    pub percent: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handout {
    pub file: String,
    pub library: String,
    pub python: String,
    pub leave_out: Vec<String>,
    /// What only one lab has, such as a quit word.
    #[serde(flatten)]
    rules: serde_json::Map<String, serde_json::Value>,
}

/// What breaking a style rule costs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Weight {
    Points,
    Advice,
    Off,
}

impl Rubric {
    /// The items that count, with their points.
    pub fn items(&self) -> Vec<(String, f64)> {
        let counted = self.points.iter().filter(|(item, _)| !self.is_left_out(item));
        counted.map(|(item, points)| (item.clone(), *points)).collect()
    }

    pub fn is_left_out(&self, item: &str) -> bool {
        self.handout.leave_out.iter().any(|other| other == item)
    }

    /// An item's checks, with the shares that the settings give them.
    pub fn shares_of(&self, item: &str, usual: &[Share]) -> Vec<Share> {
        let percent = |share: &Share| self.shares.get(item)?.get(share.check.0).copied();
        usual
            .iter()
            .map(|share| Share { percent: percent(share).unwrap_or(share.percent), ..*share })
            .collect()
    }

    /// This term's names of the functions that a student writes.
    pub fn function_names(&self) -> Vec<String> {
        let functions = self.items().into_iter().filter(|(item, _)| item != GAME && item != STYLE);
        functions.map(|(item, _)| self.name(&item).into()).collect()
    }

    pub fn name<'a>(&'a self, function: &'a str) -> &'a str {
        self.names.get(function).map_or(function, String::as_str)
    }

    /// `text` with this term's name in place of each function's usual one.
    pub fn rename(&self, text: &str) -> String {
        let pieces = text.split_inclusive(|c| !is_name_char(c));
        let renamed = pieces.flat_map(|piece| {
            let (word, rest) = piece.split_at(piece.trim_end_matches(|c| !is_name_char(c)).len());
            [self.name(word), rest]
        });
        renamed.collect()
    }

    pub fn paid_style_rules(&self) -> Vec<&str> {
        self.style
            .iter()
            .filter(|(_, weight)| **weight == Weight::Points)
            .map(|(rule, _)| rule.as_str())
            .collect()
    }

    pub fn ruling(&self, switch: &str) -> bool {
        self.rulings.get(switch) == Some(&true)
    }

    /// A key of `[handout]` that only this lab has.
    pub fn rule<T: DeserializeOwned>(&self, key: &str) -> Result<T> {
        let value = self.handout.rules.get(key).cloned().unwrap_or_default();
        serde_json::from_value(value).with_context(|| format!("handout.{key}"))
    }

    pub fn turn_limit(&self) -> Result<Option<usize>> {
        Ok(Some(self.rule("turn_limit")?).filter(|&limit| limit > 0))
    }

    /// The course's Python, as major and minor version.
    pub fn python(&self) -> Result<[u32; 2]> {
        let mut parts = self.handout.python.split('.').map(|part| part.trim().parse());
        match (parts.next(), parts.next()) {
            (Some(Ok(major)), Some(Ok(minor))) => Ok([major, minor]),
            _ => {
                bail!("handout.python is {:?}, but should be a version such as \"3.10\"", self.handout.python)
            }
        }
    }

    /// Refuses values that have the right type and still make no sense.
    pub fn validate(&self) -> Result<()> {
        self.python()?;
        for (item, points) in &self.points {
            ensure!(
                (0.0..=1e6).contains(points),
                "points.{item} is {points}, but should be from 0 to a million"
            );
        }
        let percent = self.unplayable.percent;
        ensure!(
            (0.0..=100.0).contains(&percent),
            "unplayable.percent is {percent}, but should be from 0 to 100"
        );
        for (item, shares) in &self.shares {
            ensure!(shares.values().any(|share| *share > 0), "shares.{item} gives no check a share");
            ensure!(shares.values().all(|share| *share <= 1000), "shares.{item} has a share over 1000");
        }
        if let Some(item) = self.handout.leave_out.iter().find(|item| !self.points.contains_key(*item)) {
            let items = || self.points.keys().map(String::as_str);
            let advice = text::closest(item, items())
                .map_or(format!("the items are {}", items().collect::<Vec<_>>().join(", ")), |it| {
                    format!("did you mean {it:?}?")
                });
            bail!("handout.leave_out has {item:?}, which is not an item; {advice}");
        }
        ensure!(self.items().iter().any(|(_, points)| *points > 0.0), "no item is left that has points");
        let names = self.names.iter().map(|(key, name)| (format!("names.{key}"), name));
        let library = Some(&self.handout.library).filter(|library| !library.is_empty());
        for (key, name) in names.chain(library.map(|library| ("handout.library".into(), library))) {
            let is_name = name.chars().all(is_name_char) && name.starts_with(|c: char| !c.is_ascii_digit());
            ensure!(is_name, "{key} is {name:?}, which is not a Python name");
            ensure!(
                self.names.values().filter(|other| *other == name).count() < 2,
                "{key}: two functions are named {name}"
            );
        }
        let file = &self.handout.file;
        ensure!(
            file.ends_with(".py") && !file.contains(['/', '\\']),
            "handout.file is {file:?}, but should be a name that ends in .py"
        );
        let limits = &self.limits;
        for (key, value, least, most) in [
            ("lines", limits.lines.into(), 1e4, 1e9),
            ("cpu_seconds", limits.cpu_seconds, 0.2, 20.0),
            ("blocked_seconds", limits.blocked_seconds, 0.2, 600.0),
            ("memory_mb", limits.memory_mb.into(), 64.0, 16384.0),
            ("output_kb", limits.output_kb.into(), 16.0, 16384.0),
        ] {
            ensure!(
                (least..=most).contains(&value),
                "limits.{key} is {value}, but should be from {least} to {most}"
            );
        }
        Ok(())
    }
}

fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
