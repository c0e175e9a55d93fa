//! `lab.toml`: the keys that say how to learn the lab. Its tables are settings, which `labs::settings` reads.

use crate::expect::Expectations;
use crate::learn::Choices;
use crate::text;
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::de::DeserializeOwned;
use toml_edit::DocumentMut;

pub const FILE: &str = "lab.toml";
const OWN: [&str; 9] = [
    "functions",
    "examples",
    "changed_arguments",
    "any_order",
    "inputs",
    "never_type",
    "optional",
    "counts_from_zero",
    "forbidden",
];

pub struct Keys {
    pub choices: Choices,
    /// The name that `[handout]` gives the solution.
    pub file: Option<String>,
    /// The file with blank lines in place of those keys, so that its settings keep their lines.
    pub presets: String,
}

impl Keys {
    pub fn parse(source: &str) -> Result<Keys> {
        let table = text::toml(source)?;
        let line =
            |key: &str| text::line_of_key(source, key).map_or(String::new(), |line| format!("line {line}: "));
        for (key, value) in &table {
            if let Some(inner) = value.as_table() {
                if let Some(own) = OWN.iter().find(|own| {
                    inner.contains_key(**own) && !["points", "names", "shares"].contains(&key.as_str())
                }) {
                    bail!("{}`{own}` stands below [{key}]; move it above the first table", line(own));
                }
            } else if !OWN.contains(&key.as_str()) && key != "version" && key != "lab" {
                match text::closest(key, OWN) {
                    Some(right) => bail!("{}unknown key `{key}`; did you mean `{right}`?", line(key)),
                    None => bail!(
                        "{}unknown key `{key}`; the keys above the tables are {}",
                        line(key),
                        OWN.join(", ")
                    ),
                }
            }
        }
        let choices = Choices {
            functions: value(&table, "functions", source)?,
            examples: value(&table, "examples", source)?,
            changed_arguments: value(&table, "changed_arguments", source)?,
            any_order: value(&table, "any_order", source)?,
            inputs: value(&table, "inputs", source)?,
            never_type: value(&table, "never_type", source)?,
            optional: value(&table, "optional", source)?,
            counts_from_zero: value(&table, "counts_from_zero", source)?,
            forbidden: value(&table, "forbidden", source)?,
        };
        for (key, texts) in [("optional", &choices.optional), ("counts_from_zero", &choices.counts_from_zero)]
        {
            ensure!(
                texts.iter().all(|text| !text.trim().is_empty()),
                "{}`{key}` has an empty text, which is in every message; remove it",
                line(key)
            );
        }
        let file = table.get("handout").and_then(|handout| handout.get("file")?.as_str()).map(String::from);
        Ok(Keys { choices, file, presets: without_own_keys(source)? })
    }
}

fn value<T: DeserializeOwned + Default>(table: &toml::Table, key: &str, source: &str) -> Result<T> {
    let Some(value) = table.get(key) else { return Ok(T::default()) };
    let line = text::line_of_key(source, key).unwrap_or(1);
    let example = commented_line(key).unwrap_or_default();
    let explained = |error: toml::de::Error| anyhow!("{}; write it like {example}", error.message());
    value.clone().try_into().map_err(explained).with_context(|| format!("line {line}: `{key}`"))
}

fn commented_line(key: &str) -> Option<&'static str> {
    let mut lines = include_str!("lab.toml").lines().filter_map(|line| line.strip_prefix("# "));
    lines.find(|line| line.starts_with(&format!("{key} = ")))
}

fn without_own_keys(source: &str) -> Result<String> {
    let mut document: DocumentMut = source.parse()?;
    OWN.iter().for_each(|key| _ = document.remove(key));
    let rest = document.to_string();
    Ok("\n".repeat(source.lines().count().saturating_sub(rest.lines().count())) + &rest)
}

/// A `lab.toml` in which every key is a comment, so that it changes nothing until it is edited.
pub fn commented(expectations: &Expectations, points: &[(String, f64)]) -> String {
    let names: Vec<&str> = expectations.functions.iter().map(|function| function.name.as_str()).collect();
    let points: String =
        points.iter().map(|(item, points)| format!("# {} = {points}\n", toml_edit::Key::new(item))).collect();
    include_str!("lab.toml")
        .replace("[\"roll_die\"]", &toml::Value::from(names).to_string())
        .replace("# game = 40\n", &points)
}
