//! The list of labs. Each folder holds one lab's checks, its readers of output, and its Python files.

mod common;
mod lingo;
mod wheel;

use crate::judge::Lab;

pub fn all() -> [&'static dyn Lab; 2] {
    [&lingo::Lingo, &wheel::Wheel]
}

pub fn find(name: &str) -> Option<&'static dyn Lab> {
    all().into_iter().find(|lab| lab.name().eq_ignore_ascii_case(name))
}
