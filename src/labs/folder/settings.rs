//! The default settings of a lab from a folder.

use super::lab::FolderLab;
use crate::{judge::GAME, verdict::STYLE};
use toml_edit::Key;

const STYLE_POINTS: usize = 5;
/// The game's points, if there are functions too.
const GAME_POINTS: usize = 40;

pub fn defaults(lab: &FolderLab) -> String {
    let functions: Vec<&str> = lab.expectations.functions.iter().map(|it| it.name.as_str()).collect();
    let game = match (lab.expectations.plays.is_empty(), functions.is_empty()) {
        (true, _) => 0,
        (false, true) => 100 - STYLE_POINTS,
        (false, false) => GAME_POINTS,
    };
    let left = 100 - STYLE_POINTS - game;
    let (mut points, mut names) = (String::new(), String::new());
    for (place, name) in functions.iter().enumerate() {
        // The last ones get what does not divide.
        let share = (left + place) / functions.len();
        points += &format!("{} = {}\n", Key::new(*name), share.max(1));
        names += &format!("{} = {}\n", Key::new(*name), toml::Value::from(*name));
    }
    if game > 0 {
        points += &format!("{GAME} = {game}\n");
    }
    points += &format!("{STYLE} = {STYLE_POINTS}\n");
    include_str!("settings.txt")
        .replace("{points}\n", &points)
        .replace("{names}\n", &names)
        .replace("{if there is a game}", if game > 0 { "advice" } else { "off" })
        .replace("{file}", &toml::Value::from(format!("{}.py", lab.name)).to_string())
}
