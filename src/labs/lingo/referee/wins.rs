//! What takes more than one game to tell about the count that a win shows.

use super::Umpire;
use crate::driver::Setup;
use crate::grade::bench::Bench;
use crate::grade::game::Ruling;
use crate::grade::play::{Next, Screen};
use crate::labs::common::{in_unknown_words, is_worded_apart};
use crate::labs::lingo::count::{self, Count};
use crate::labs::lingo::rules::Expected;
use crate::transcript::Turn;
use anyhow::Result;

impl Umpire<'_> {
    /// Follows the ruling on a game that `setup` started.
    pub(super) fn study_win(
        &mut self,
        bench: &mut Bench,
        setup: &Setup,
        (game, screens): (&Expected, &[Screen]),
        ruling: &mut Ruling,
    ) -> Result<()> {
        let Some((guess, _)) = game.scored().next().filter(|_| ruling.reached.contains(&"count")) else {
            return Ok(());
        };
        let Some(breach) = ruling.breaches.iter_mut().find(|breach| breach.check == "count") else {
            self.win_wordings.insert(count::wording(game, screens));
            return Ok(());
        };
        if !matches!(count::read(game, screens), Count::Unread | Count::Missing) {
            return Ok(());
        }
        let mut ending = |turns: usize| -> Result<Option<String>> {
            if turns < 2 || self.course.rules.turn_limit.is_some_and(|limit| turns > limit) {
                return Ok(None);
            }
            let lines = std::iter::repeat_n(guess, turns - 1).chain([game.secret]);
            let lines: Vec<_> = lines.map(|word| Turn::typing(word.as_str())).collect();
            let last = self.play(bench, setup, &lines, true)?.into_iter().nth(turns);
            Ok(last.filter(|last| last.next == Next::Ended).map(|last| last.text))
        };
        let turns = count::turns(game);
        let neighbours = [ending(turns - 1)?, ending(turns + 1)?];
        if ending(turns)?.is_some_and(|own| is_worded_apart(&own, neighbours.iter().flatten())) {
            in_unknown_words(&mut breach.flaw);
        }
        Ok(())
    }
}
