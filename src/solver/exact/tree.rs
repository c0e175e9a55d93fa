//! Turns costs into games. Among equal guesses the choice follows a fixed order, so that it does not
//! depend on the threads, the kernel or what the cache held.

use super::{
    bounds::IMPOSSIBLE,
    counts::Counts,
    position::{Breadth, Node},
    room::Room,
    state::{Search, Stopped},
    trial::{Effort, Trial},
};
use crate::{
    games::any_length::{Status, Word},
    solver::Game,
};

/// How many guesses are put in order of their estimates.
const LIKELY: usize = 64;

impl Search<'_> {
    pub(super) fn write_games(
        &self,
        node: &Node,
        before: &[Word],
        games: &mut Vec<Game>,
        room: &mut Room,
    ) -> Result<(), Stopped> {
        let guess = self.best_guess(node, room)?;
        let (word, mut sorted, mut groups) = (self.table.word(guess), Vec::new(), Vec::new());
        room.sorter.sort(&self.table, node.set, guess, &mut sorted, &mut groups);
        let path = [before, &[word]].concat();
        for group in groups {
            match group.status {
                Status::WIN => games.push(Game::new(before, word)),
                status => self.write_games(
                    &self.after(node, (word, status), group.of(&sorted)),
                    &path,
                    games,
                    room,
                )?,
            }
        }
        Ok(())
    }

    fn best_guess(&self, node: &Node, room: &mut Room) -> Result<u16, Stopped> {
        if node.set.len() <= 2 {
            return Ok(node.set[0]);
        }
        let (table, cost) = (&self.table, self.solve(&self.table, node, IMPOSSIBLE, room)?.value);
        let own = Trial { table, node: *node, most_parts: table.statuses() as u16, effort: Effort::Full };
        // Up to 2n, trying the set's own words is quicker than counting every guess's parts.
        if cost <= 2 * node.size() {
            for &guess in node.set {
                if self.try_guess(&own, guess, cost + 1, room)?.value <= cost {
                    return Ok(guess);
                }
            }
        }
        let mut counts = Vec::new();
        let most = table.count_parts(self.kernel, node.set, &mut counts, u16::MAX);
        let counts = Counts::new(self, table, node, &counts, most);
        // Showing that a guess falls just short can be new work, so the likeliest go first.
        let mut choices = counts.choices(cost + 1);
        let likely = choices.len().min(node.set.len()).min(LIKELY);
        choices[..likely].sort_by_cached_key(|&choice| counts.estimate(choice, &mut room.sorter));
        if let Breadth::Draft(breadth) = node.breadth {
            choices.splice(..0, counts.likeliest(breadth, &mut room.sorter));
        }
        for (_, guess) in choices {
            if self.try_guess(&counts.trial, guess, cost + 1, room)?.value <= cost {
                return Ok(guess);
            }
        }
        // Only a saved search that was altered can give a cost that no guess reaches.
        Err(Stopped)
    }
}
