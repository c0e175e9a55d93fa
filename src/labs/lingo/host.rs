//! The reference game of Lingo, as `play` hosts it.

use crate::games::lingo_terminal::TerminalGame;
use crate::judge::Host;
use anyhow::Result;

impl Host for TerminalGame<'_> {
    fn open(&mut self) -> Result<String> {
        Ok(self.opening())
    }

    fn reply(&mut self, line: &str) -> Result<String> {
        Ok(self.answer(line))
    }

    fn close(&mut self) -> String {
        self.reveal()
    }

    fn is_over(&self) -> bool {
        self.has_ended()
    }
}
