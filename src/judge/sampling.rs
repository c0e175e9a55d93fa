//! Turns the solution's samples and shuffles into the draws of a program that gets them in another way.

use crate::expect::Draw;

/// A longer list would take too many keys.
const MOST_KEYS: u64 = 300;

#[derive(Clone, Copy)]
pub enum Sampling {
    /// It takes each pick out of the list, and draws among what is left.
    Shrinking,
    /// It sorts the list by a random key for each item.
    ByKeys,
}

impl Sampling {
    pub fn draws(self, draws: &[Draw]) -> Vec<Draw> {
        let mut found = vec![];
        for sample in draws.chunk_by(|_, next| next.distinct) {
            match self {
                Sampling::Shrinking => found.extend(among_the_rest(sample)),
                Sampling::ByKeys if sample.len() > 1 && sample[0].size <= MOST_KEYS => {
                    found.extend(keys(sample))
                }
                Sampling::ByKeys => found.extend_from_slice(sample),
            }
        }
        found
    }
}

fn among_the_rest(sample: &[Draw]) -> impl Iterator<Item = Draw> {
    sample.iter().enumerate().map(|(taken, draw)| {
        let below = sample[..taken].iter().filter(|earlier| earlier.index < draw.index).count();
        Draw {
            index: draw.index.saturating_sub(below as u64),
            size: draw.size.saturating_sub(taken as u64).max(1),
            spare: false,
            ..draw.clone()
        }
    })
}

/// An item's key is its place in the sample. Those that are left out come after it.
fn keys(sample: &[Draw]) -> impl Iterator<Item = Draw> {
    (0..sample[0].size).map(|item| {
        let place = sample.iter().position(|draw| draw.index == item).unwrap_or(sample.len());
        Draw { index: place as u64, size: sample.len() as u64 + 1, ..Draw::default() }
    })
}
