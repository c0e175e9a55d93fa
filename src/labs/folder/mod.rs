//! A lab that is learned from a folder, or read from the file that `starter` gives to students.

mod files;
mod handout;
mod keys;
mod lab;
mod reference;
mod settings;

pub use handout::{in_folder as handout_in_folder, named as handout_named};
pub use keys::{FILE as LAB_TOML, commented};
pub use lab::{FolderLab, Source};

use crate::judge::{FunctionItem, GAME_SHARES, Lab, Materials, Origin, Reference, Rubric, Share, cases};
use crate::transcript::{Answer, Transcript};
use anyhow::{Result, bail, ensure};
use std::collections::BTreeMap;
use std::path::Path;

/// A lab from a folder, with what the judge needs for as long as the process runs.
pub struct Learned {
    lab: &'static FolderLab,
    settings: &'static str,
    functions: &'static [FunctionItem],
}

impl Learned {
    pub fn source(&self) -> Option<&'static Source> {
        self.lab.source.as_ref()
    }
}

impl FolderLab {
    /// The lab in the folder `path`, which the interpreter `python` learns unless it is cached.
    pub fn open(path: &Path, python: Option<&Path>) -> Result<FolderLab> {
        if let Some(file) = handout::in_folder(path) {
            bail!(
                "{} holds {}, so it is a starter; give the folder of the solution",
                path.display(),
                file.display()
            );
        }
        FolderLab::learn(path, python)
    }

    /// A command opens one lab, which lives as long as the process.
    pub fn keep(self) -> &'static Learned {
        let names: &'static [&'static str] = leaked(self.expectations.functions.iter().map(|it| &it.name));
        let functions =
            self.expectations.functions.iter().enumerate().map(|(place, function)| FunctionItem {
                name: names[place],
                parameters: leaked(&function.parameters),
                may_call: &names[..place],
                shares: cases::SHARES,
            });
        let (functions, settings) = (functions.collect::<Vec<_>>().leak(), settings::defaults(&self).leak());
        Box::leak(Box::new(Learned { functions, settings, lab: Box::leak(Box::new(self)) }))
    }
}

fn leaked<'a>(texts: impl IntoIterator<Item = &'a String>) -> &'static [&'static str] {
    texts.into_iter().map(|text| &*text.clone().leak()).collect::<Vec<_>>().leak()
}

impl Lab for Learned {
    fn name(&self) -> &'static str {
        &self.lab.name
    }

    fn title(&self) -> &'static str {
        &self.lab.name
    }

    fn settings(&self) -> &'static str {
        self.settings
    }

    fn presets(&self) -> Option<(String, String)> {
        let folder = &self.lab.source.as_ref()?.folder;
        Some((folder.path.join(LAB_TOML).display().to_string(), folder.presets.clone()))
    }

    fn is_built_in(&self) -> bool {
        false
    }

    fn origin(&self) -> Option<Origin> {
        Some(self.lab.source.as_ref()?.folder.origin.clone())
    }

    fn folder(&self) -> BTreeMap<String, Vec<u8>> {
        self.lab.source.as_ref().map(|source| source.folder.used.clone()).unwrap_or_default()
    }

    fn functions(&self) -> &'static [FunctionItem] {
        self.functions
    }

    fn game_shares(&self) -> &'static [Share] {
        if self.lab.expectations.plays.is_empty() { &[] } else { GAME_SHARES }
    }

    fn plays(&self, game: &Transcript) -> bool {
        matches!(&game.answer, Answer::Drawn { lab, .. } if lab.eq_ignore_ascii_case(&self.lab.name))
    }

    fn reference(&self, _: &Rubric, materials: &Materials) -> Result<Box<dyn Reference>> {
        ensure!(
            materials.words.is_none() && materials.phrases.is_none(),
            "--words and --phrases are for the built-in labs; put the data files of {} in its folder",
            self.lab.name
        );
        Ok(Box::new(reference::FolderReference::new(self.lab, materials)))
    }
}
