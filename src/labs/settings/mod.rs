//! The settings file: a user's TOML laid over a lab's commented defaults.

pub mod class;

use crate::judge::{GAME, Lab, Materials, Rubric};
use crate::text;
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};
use std::path::Path;
use toml::Value;
use toml_edit::{DocumentMut, InlineTable, Key};

const VERSION: i64 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub rubric: Rubric,
    #[serde(rename = "course")]
    pub class: class::ClassSettings,
}

/// Every setting as it is without a settings file, with comments.
pub fn default_text(lab: &dyn Lab) -> Result<String> {
    let mut document: DocumentMut = plain_defaults(lab).parse()?;
    let Some((_, presets)) = lab.presets() else { return Ok(document.to_string()) };
    Settings::load(lab, None)?;
    for (name, given) in presets.parse::<DocumentMut>()?.iter() {
        for (key, value) in given.as_table_like().iter().flat_map(|table| table.iter()) {
            document[name][key] = value.clone();
        }
    }
    Ok(document.to_string())
}

/// This text is the only place where the defaults are written.
fn plain_defaults(lab: &dyn Lab) -> String {
    let head = format!(
        "# playgrade's settings for {}. A key that is left out keeps the value shown here.\nversion = {VERSION}\nlab = {}\n",
        lab.title(),
        Value::from(lab.name())
    );
    // The built-in labs' handouts name a folder and a lab number. Nothing is known of another lab's.
    let (folder, number) = if lab.is_built_in() { ("cs21/labs/05", "5") } else { ("", "0") };
    let class = include_str!("class.txt").replace("{folder}", folder).replace("{lab number}", number);
    [&head, lab.settings(), &shares(lab), include_str!("common.toml"), &class].concat()
}

fn shares(lab: &dyn Lab) -> String {
    let mut text = String::from(
        "\n[shares]\n# How each item's points are divided among its checks. They need not add up to 100.\n",
    );
    let functions = lab.functions().iter().map(|function| (function.name, function.shares));
    for (item, shares) in
        functions.chain([(GAME, lab.game_shares())]).filter(|(_, shares)| !shares.is_empty())
    {
        let table: InlineTable =
            shares.iter().map(|share| (share.check.0, i64::from(share.percent))).collect();
        text += &format!("{} = {table}\n", Key::new(item));
    }
    text
}

impl Settings {
    /// The settings in `path`, or the defaults.
    pub fn load(lab: &dyn Lab, path: Option<&Path>) -> Result<Settings> {
        match path {
            Some(path) => Settings::parse(lab, &text::read(path)?, &path.display().to_string()),
            None => Settings::parse(lab, "", "the default settings"),
        }
    }

    /// Lays `text` over the lab's presets, and those over its defaults.
    pub fn parse(lab: &dyn Lab, text: &str, file_name: &str) -> Result<Settings> {
        let mut table: toml::Table = plain_defaults(lab).parse()?;
        if let Some((name, presets)) = lab.presets() {
            Settings::lay_over(&mut table, lab, &presets).context(name)?;
        }
        Settings::lay_over(&mut table, lab, text).with_context(|| file_name.to_string())
    }

    fn lay_over(table: &mut toml::Table, lab: &dyn Lab, text: &str) -> Result<Settings> {
        let given = text::toml(text)?;
        if let Some(version) = given.get("version").filter(|version| version.as_integer() != Some(VERSION)) {
            bail!("its format version is {version}, but this playgrade reads version {VERSION}");
        }
        if let Some(other) = given.get("lab").and_then(Value::as_str) {
            ensure!(
                other.eq_ignore_ascii_case(lab.name()),
                "these are settings for {other}, not for {}",
                lab.name()
            );
        }
        let all = keys(table, "");
        merge(table, given, "", &all, text)?;
        let plainly = |error: toml::de::Error| anyhow!("{}", error.to_string().trim_end().replace('\n', " "));
        let rubric: Rubric = table.clone().try_into().map_err(plainly)?;
        rubric.validate()?;
        lab.reference(&rubric, &Materials::default())?;
        Ok(Settings { rubric, class: table.clone().try_into().map_err(plainly)? })
    }

    /// The part that decides verdicts, as a settings file. It says nothing of a class.
    pub fn rubric_text(&self, lab: &dyn Lab) -> Result<String> {
        Ok(format!(
            "version = {VERSION}\nlab = \"{}\"\n\n{}",
            lab.name(),
            toml::to_string(&toml::Table::try_from(&self.rubric)?)?
        ))
    }
}

/// Every key with its table's name before it.
fn keys(table: &toml::Table, prefix: &str) -> Vec<String> {
    let nested = |(key, value): (&String, &Value)| {
        let inner = value.as_table().map(|inner| keys(inner, &format!("{prefix}{key}.")));
        [format!("{prefix}{key}")].into_iter().chain(inner.into_iter().flatten())
    };
    table.iter().flat_map(nested).collect()
}

fn merge(
    defaults: &mut toml::Table,
    given: toml::Table,
    prefix: &str,
    all: &[String],
    source: &str,
) -> Result<()> {
    let known: Vec<String> = defaults.keys().cloned().collect();
    for (key, value) in given {
        let name = format!("{prefix}{key}");
        let Some(default) =
            defaults.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(&key)).map(|it| it.1)
        else {
            let elsewhere = all.iter().find(|other| other.rsplit('.').next() == Some(&key)).cloned();
            let near =
                text::closest(&key, known.iter().map(String::as_str)).map(|near| format!("{prefix}{near}"));
            let line =
                text::line_of_key(source, &key).map_or(String::new(), |line| format!(" (line {line})"));
            match elsewhere.or(near) {
                Some(right) => bail!("unknown key `{name}`; did you mean `{right}`?{line}"),
                None => bail!("unknown key `{name}`; the keys here are {}{line}", known.join(", ")),
            }
        };
        match (default, value) {
            (Value::Table(default), Value::Table(value)) => {
                merge(default, value, &format!("{name}."), all, source)?
            }
            (
                default @ (Value::Integer(_) | Value::Float(_)),
                value @ (Value::Integer(_) | Value::Float(_)),
            )
            | (default @ Value::String(_), value @ Value::Datetime(_)) => *default = value,
            (default, value) if default.same_type(&value) => *default = value,
            (Value::Table(_), _) => bail!("`{name}` is a table: write [{name}] with its keys below it"),
            (default, value) => {
                bail!("`{name}` is {value}, but should be written like its default, {default}")
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::labs;

    #[test]
    fn what_is_written_out_reads_back_as_the_defaults() {
        for lab in labs::all() {
            let defaults = Settings::load(lab, None).unwrap();
            assert_eq!(defaults.rubric.items().iter().map(|item| item.1).sum::<f64>(), 100.0);
            for text in [default_text(lab).unwrap(), defaults.rubric_text(lab).unwrap()] {
                assert_eq!(Settings::parse(lab, &text, "s.toml").unwrap(), defaults);
            }
        }
    }

    #[test]
    fn a_refusal_names_the_file_the_key_and_the_remedy() {
        for (text, said) in [
            ("[points]\nexactMach = 1", "unknown key `points.exactMach`; did you mean `points.exactMatch`?"),
            ("quit_word = 'X'", "unknown key `quit_word`; did you mean `handout.quit_word`?"),
            (
                "[points]\ngame = 'ten'",
                "`points.game` is \"ten\", but should be written like its default, 30",
            ),
            ("[points]\ngame = -1", "points.game is -1, but should be from 0"),
            (
                "[handout]\npython = 3.10",
                "`handout.python` is 3.1, but should be written like its default, \"3.9\"",
            ),
            (
                "[handout]\nleave_out = ['stlye']",
                "handout.leave_out has \"stlye\", which is not an item; did you mean \"style\"?",
            ),
            ("[handout]\nturn_limit = -1", "handout.turn_limit"),
            ("lab = 'wheel'", "these are settings for wheel, not for lingo"),
            ("version = 2", "its format version is 2"),
        ] {
            let error =
                format!("{:#}", Settings::parse(labs::find("lingo").unwrap(), text, "s.toml").unwrap_err());
            assert!(error.starts_with(&format!("s.toml: {said}")), "{error}");
        }
    }
}
