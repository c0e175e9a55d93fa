//! What is known of each position, shared by all threads without locks, in bounded memory.
//!
//! A position is known by 96 bits of a hash. An entry is two words, stored with the first XORed by the
//! second, so a read that sees halves of two writes matches no position.

use super::Bound;
use crate::solver::kernel::{Pages, prefetch};
use serde::{Deserialize, Serialize};
use std::{
    io,
    sync::{
        OnceLock,
        atomic::{AtomicU64, AtomicUsize, Ordering::*},
    },
};

/// Four entries, in one line of the processor's cache.
type Bucket = [AtomicU64; 8];

const GROWTH: usize = 4;
const FEWEST_BUCKETS: usize = 1 << 14;
/// One new entry in this many is counted, so that threads seldom write the same counter.
const SAMPLE: u64 = 64;

/// The low 64 bits of the hash; then its top 32 bits, the set's size in 8, exactness in 1 and the value in 23.
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
pub struct Entry(u64, u64);

impl Entry {
    pub fn new(key: u128, size: usize, bound: Bound) -> Entry {
        let known = (size.min(255) as u64) << 24 | u64::from(bound.exact) << 23 | u64::from(bound.value);
        Entry(key as u64, ((key >> 96) as u64) << 32 | known)
    }

    fn read(slot: &[AtomicU64]) -> Entry {
        let data = slot[1].load(Relaxed);
        Entry(slot[0].load(Relaxed) ^ data, data)
    }

    fn is_for(self, other: Entry) -> bool {
        self.0 == other.0 && self.1 >> 32 == other.1 >> 32 && self.size() > 0
    }

    /// 0 in an empty slot.
    fn size(self) -> u8 {
        (self.1 >> 24) as u8
    }

    fn bound(self) -> Bound {
        Bound { value: self.1 as u32 % (1 << 23), exact: self.1 >> 23 & 1 == 1 }
    }
}

/// Starts small, since touching fresh memory would be most of a short search, and grows as it fills.
pub struct Cache {
    /// Each table's number of buckets, and the table once it is needed. Outgrown ones may still have
    /// readers, so they stay, and count against the limit.
    tables: Vec<(usize, OnceLock<Option<Pages<Bucket>>>)>,
    current: AtomicUsize,
    filled: Box<Counter>,
}

/// Keeps the one field that is often written away from those that are often read.
#[repr(align(128))]
struct Counter(AtomicUsize);

impl Cache {
    pub fn new(bytes: usize) -> io::Result<Cache> {
        let largest = (bytes / size_of::<Bucket>() / GROWTH * (GROWTH - 1)).max(1);
        let smaller = |&buckets: &usize| Some(buckets / GROWTH).filter(|&buckets| buckets >= FEWEST_BUCKETS);
        let mut tables: Vec<_> =
            std::iter::successors(Some(largest), smaller).map(|n| (n, OnceLock::new())).collect();
        tables.reverse();
        tables[0].1 = Some(Pages::new(tables[0].0)?).into();
        Ok(Cache { tables, current: AtomicUsize::new(0), filled: Box::new(Counter(AtomicUsize::new(0))) })
    }

    fn buckets(&self) -> &[Bucket] {
        let table = self.tables[self.current.load(Acquire)].1.get();
        table.and_then(Option::as_deref).expect("a table is made before it is current")
    }

    pub fn prefetch(&self, key: u128) {
        prefetch(bucket(self.buckets(), key as u64));
    }

    pub fn get(&self, key: u128) -> Option<Bound> {
        let wanted = Entry::new(key, 1, Bound::at_least(0));
        let mut entries = bucket(self.buckets(), wanted.0).chunks(2).map(Entry::read);
        entries.find(|entry| entry.is_for(wanted)).map(Entry::bound)
    }

    pub fn insert(&self, entry: Entry) {
        let buckets = self.buckets();
        if put(buckets, entry) && entry.0.is_multiple_of(SAMPLE) {
            let filled = self.filled.0.fetch_add(1, Relaxed) + 1;
            // One thread sees the count reach this mark, which is three slots in eight.
            if filled == buckets.len() * 3 / 2 / SAMPLE as usize {
                self.grow();
            }
        }
    }

    /// What other threads write meanwhile may be left behind, which only costs time. So does a system
    /// with no more memory to give: the cache then stays as it is.
    fn grow(&self) {
        let next = self.current.load(Acquire) + 1;
        let Some((buckets, table)) = self.tables.get(next) else { return };
        if let Some(table) = table.get_or_init(|| Pages::new(*buckets).ok()) {
            for entry in self.entries() {
                put(table, entry);
            }
            self.current.store(next, Release);
        }
    }

    fn entries(&self) -> impl Iterator<Item = Entry> {
        self.buckets().as_flattened().chunks(2).map(Entry::read).filter(|entry| entry.size() > 0)
    }

    /// At most `most` entries, for the largest sets.
    pub fn largest(&self, most: usize) -> Vec<Entry> {
        let (mut kept, mut least) = (Vec::new(), 0);
        let trim = |kept: &mut Vec<Entry>| {
            kept.sort_unstable_by_key(|entry| std::cmp::Reverse(entry.size()));
            kept.truncate(most);
            kept.last().map_or(u8::MAX, |entry| entry.size())
        };
        for entry in self.entries() {
            if entry.size() > least {
                kept.push(entry);
            }
            if kept.len() > 2 * most {
                least = trim(&mut kept);
            }
        }
        trim(&mut kept);
        kept
    }
}

fn bucket(buckets: &[Bucket], hash: u64) -> &Bucket {
    &buckets[((u128::from(hash) * buckets.len() as u128) >> 64) as usize]
}

/// A full bucket gives up its smallest set. True if an empty slot was taken.
fn put(buckets: &[Bucket], new: Entry) -> bool {
    let slots = bucket(buckets, new.0).chunks(2).map(|slot| (slot, Entry::read(slot)));
    let Some((slot, old)) = slots.min_by_key(|(_, old)| (!old.is_for(new), old.size())) else { return false };
    if !old.is_for(new) || old.bound().and(new.bound()) != old.bound() {
        slot[0].store(new.0 ^ new.1, Relaxed);
        slot[1].store(new.1, Relaxed);
    }
    old.size() == 0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::exact::table::hash;

    #[test]
    fn keeps_the_more_telling_bound() {
        let cache = Cache::new(1 << 20).unwrap();
        assert_eq!(cache.get(0), None);
        for (bound, kept) in [(9, 9), (7, 9), (11, 11)] {
            cache.insert(Entry::new(hash(1), 5, Bound::at_least(bound)));
            assert_eq!(cache.get(hash(1)), Some(Bound::at_least(kept)));
        }
        cache.insert(Entry::new(hash(1), 5, Bound::exactly(11)));
        cache.insert(Entry::new(hash(1), 5, Bound::at_least(11)));
        assert_eq!(cache.get(hash(1)), Some(Bound::exactly(11)));
    }

    #[test]
    fn grows_to_its_limit_and_then_keeps_the_large_sets() {
        let cache = Cache::new(8 << 20).unwrap();
        let size = |n: u64| if n.is_multiple_of(1000) { 200 } else { 4 };
        for n in 0..1_000_000 {
            cache.insert(Entry::new(hash(n), size(n), Bound::exactly(n as u32)));
        }
        assert_eq!(size_of_val(cache.buckets()), 6 << 20);
        assert!((0..1000).all(|n| cache.get(hash(n * 1000)) == Some(Bound::exactly(n as u32 * 1000))));
        assert_eq!(cache.largest(1000).iter().filter(|entry| entry.size() == 200).count(), 1000);
    }
}
