//! The part of a student's page in which their program is played.

use crate::desk::{
    exchange::Request,
    handins,
    play::{self, Game},
    state::Desk,
    target::student_named,
};
use crate::transcript::MAX_TURNS;
use anyhow::{Context, Result, ensure};
use askama::Template;

#[derive(Template)]
#[template(path = "terminal.html")]
pub struct Terminal<'a> {
    name: &'a str,
    seed: u64,
    typed: Vec<&'a str>,
    game: Game,
}

impl<'a> Terminal<'a> {
    pub fn new(desk: &Desk, request: &'a Request) -> Result<Terminal<'a>> {
        let (name, typed) = (request.required("name")?, request.all("line"));
        ensure!(typed.len() <= MAX_TURNS, "a game has at most {MAX_TURNS} typed lines");
        let seed = match request.get("seed") {
            Some(seed) => seed.parse().context("the form is damaged")?,
            None => rand::random::<u32>().into(),
        };
        let marks = desk.marks()?;
        let program = handins::program(&desk.tools, &marks, student_named(&marks, name)?)?;
        let game = play::play(&desk.tools.recorded(&marks)?.grader, &program, seed, &typed)?;
        Ok(Terminal { name, seed, typed, game })
    }
}
