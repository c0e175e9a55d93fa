//! What takes more than one game to tell about the count that a win shows.

use super::Umpire;
use crate::driver::Setup;
use crate::judge::bench::Bench;
use crate::judge::game::Ruling;
use crate::judge::play::{Next, Screen};
use crate::labs::common::{in_unknown_words, is_worded_apart};
use crate::labs::lingo::count::{self, Count};
use crate::labs::lingo::{rules::Expected, secret::PROBES};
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
        if !ruling.reached.contains(&"count") {
            return Ok(());
        }
        let breach = ruling.breaches.iter().position(|breach| breach.check == "count");
        match (breach, count::read(game, screens)) {
            (None, _) => drop(self.win_wordings.insert(count::wording(game, screens))),
            (Some(at), Count::Disputed(rivals)) if !self.counts_along(bench, setup, game, &rivals)? => {
                ruling.breaches.remove(at);
            }
            (Some(at), Count::Unread | Count::Missing) if self.may_name_its_count(bench, setup, game)? => {
                in_unknown_words(&mut ruling.breaches[at].flaw);
            }
            _ => {}
        }
        Ok(())
    }

    /// Whether one of `rivals` goes up by one with one more guess. A score or a threshold does not.
    fn counts_along(
        &mut self,
        bench: &mut Bench,
        setup: &Setup,
        game: &Expected,
        rivals: &[u64],
    ) -> Result<bool> {
        let is_new = |probe: &&str| game.turns.iter().all(|turn| turn.typed != *probe);
        let turns: Vec<_> = PROBES
            .into_iter()
            .find(is_new)
            .map(Turn::typing)
            .into_iter()
            .chain(game.turns.iter().cloned())
            .collect();
        let longer = self.play_win(bench, setup, &turns, count::turns(game) + 1)?;
        Ok(longer.is_some_and(|screens| {
            count::told(&screens).iter().any(|told| rivals.contains(&told.wrapping_sub(1)))
        }))
    }

    /// Whether the win has other words than it has for one turn more or less.
    fn may_name_its_count(&mut self, bench: &mut Bench, setup: &Setup, game: &Expected) -> Result<bool> {
        let Some((guess, _)) = game.scored().next() else { return Ok(false) };
        let mut ending = |count: usize| -> Result<Option<String>> {
            let lines = std::iter::repeat_n(guess, count - 1).chain([game.secret]);
            let turns: Vec<_> = lines.map(|word| Turn::typing(word.as_str())).collect();
            let screens = if count > 1 { self.play_win(bench, setup, &turns, count)? } else { None };
            Ok(screens.and_then(|mut screens| screens.pop()).map(|last| last.text))
        };
        let count = count::turns(game);
        let neighbours = [ending(count - 1)?, ending(count + 1)?];
        Ok(ending(count)?.is_some_and(|own| is_worded_apart(&own, neighbours.iter().flatten())))
    }

    /// The screens of a win in `count` valid guesses, if the course allows that many and the program ends there.
    fn play_win(
        &mut self,
        bench: &mut Bench,
        setup: &Setup,
        turns: &[Turn],
        count: usize,
    ) -> Result<Option<Vec<Screen>>> {
        if self.course.rules.turn_limit.is_some_and(|limit| count > limit) {
            return Ok(None);
        }
        let screens = self.play(bench, setup, turns, true)?;
        Ok(screens.get(turns.len()).is_some_and(|last| last.next == Next::Ended).then_some(screens))
    }
}
