//! Reads who handed in each folder of a Gradescope export.

use crate::sites::{dates::Clock, people::Person};
use anyhow::{Result, anyhow};
use jiff::civil::DateTime;
use std::collections::HashMap;
use yaml_rust2::{Yaml, YamlLoader};

pub const METADATA: &str = "submission_metadata.yml";

/// Who handed in one folder of a Gradescope export, and when.
pub struct Entry {
    pub people: Vec<Person>,
    pub time: Option<DateTime>,
}

/// The entries of `submission_metadata.yml`, by folder.
pub fn read(text: &str, clock: &Clock) -> Result<HashMap<String, Entry>> {
    // The file holds each submission's whole history, and has stray `...` lines and aliases. So
    // only the two keys that matter are kept, and each submission is parsed on its own.
    let mut blocks: Vec<(&str, String)> = Vec::new();
    let (mut indent, mut wanted) = (None, false);
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let depth = line.len() - line.trim_start_matches(' ').len();
        let key = line.trim().trim_start_matches([':', '"', '\'']);
        if depth == 0 && key.starts_with("submission_") && key.ends_with(':') {
            blocks.push((key.trim_end_matches([':', '"', '\'']), String::new()));
            (indent, wanted) = (None, false);
        } else if depth > 0
            && key != "..."
            && let Some((_, block)) = blocks.last_mut()
        {
            if depth == *indent.get_or_insert(depth) && !key.starts_with('-') {
                wanted = key.starts_with("submitters") || key.starts_with("created_at");
            }
            if wanted {
                block.extend([line, "\n"]);
            }
        }
    }
    // Ruby writes a key as `:name`, and newer exports as `name`.
    let field = |map: &Yaml, key: &str| match &map[format!(":{key}").as_str()] {
        Yaml::BadValue => map[key].clone(),
        value => value.clone(),
    };
    let string = |map: &Yaml, key: &str| match field(map, key) {
        Yaml::String(text) | Yaml::Real(text) => text.trim().to_owned(),
        Yaml::Integer(number) => number.to_string(),
        _ => String::new(),
    };
    let entry = |(folder, block): (&str, String)| {
        let documents = YamlLoader::load_from_str(&block)
            .map_err(|error| anyhow!("{METADATA} cannot be read at {folder}: {}", error.info()))?;
        let map = documents.first().unwrap_or(&Yaml::Null);
        let person = |who: Yaml| {
            let ids = [string(&who, "sid"), string(&who, "email")].into_iter().filter(|id| !id.is_empty());
            Person { name: string(&who, "name"), ids: ids.collect(), site_id: None }
        };
        let people = field(map, "submitters").into_iter().map(person).collect();
        Ok((folder.to_owned(), Entry { people, time: clock.moment(&string(map, "created_at")).ok() }))
    };
    blocks.into_iter().map(entry).collect()
}
