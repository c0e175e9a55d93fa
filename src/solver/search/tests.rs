//! Holds the search against a plain exhaustive one, which has no bounds and reads the rules afresh.

use super::*;
use crate::{
    games::{
        any_length::{LENGTHS, Mark, Status, Word},
        lists,
    },
    solver::{Game, Games, Kernel, Problem, Turn},
};
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::atomic::AtomicBool,
};

const CASES: u64 = 200;
const MEMORY: usize = 60_000_000;

fn obeys((earlier, status): Turn, guess: Word) -> bool {
    let (earlier, marks, guess) = (earlier.letters(), status.marks(), guess.letters());
    (0..guess.len()).all(|place| {
        let marked =
            (0..guess.len()).filter(|&other| earlier[other] == earlier[place] && marks[other] != Mark::Miss);
        guess.iter().filter(|&&letter| letter == earlier[place]).count() >= marked.count()
            && (marks[place] != Mark::Exact || guess[place] == earlier[place])
    })
}

type Position = (Vec<Word>, Vec<Word>, Option<u8>);

struct Exhaustive {
    hard: bool,
    known: HashMap<Position, Option<u32>>,
}

impl Exhaustive {
    fn total(&mut self, guess: Word, (secrets, legal, limit): &Position) -> Option<u32> {
        let left = limit.map_or(Some(None), |limit| limit.checked_sub(1).map(Some))?;
        let mut parts: BTreeMap<Status, Vec<Word>> = BTreeMap::new();
        for &secret in secrets.iter().filter(|&&secret| secret != guess) {
            parts.entry(Status::of(guess, secret)).or_default().push(secret);
        }
        let rest = parts.into_iter().map(|(status, part)| {
            let legal =
                legal.iter().copied().filter(|&word| !self.hard || obeys((guess, status), word)).collect();
            self.least((part, legal, left))
        });
        Some(secrets.len() as u32 + rest.sum::<Option<u32>>()?)
    }

    fn least(&mut self, position: Position) -> Option<u32> {
        if let Some(&least) = self.known.get(&position) {
            return least;
        }
        // A guess that changes nothing leads back here, and finds this.
        self.known.insert(position.clone(), None);
        let guesses = if position.0.len() == 1 { &position.0 } else { &position.1 };
        let least = guesses.iter().filter_map(|&guess| self.total(guess, &position)).min();
        self.known.insert(position, least);
        least
    }
}

fn dictionary() -> Vec<Word> {
    lists::words_of_length(None, None).unwrap().entries
}

/// The built-in words at another length: cut short, or with the start of another word after them.
fn of_length(length: usize) -> Vec<Word> {
    let words = dictionary();
    let stretched = |(index, word): (usize, &Word)| {
        let letters = [word.letters(), words[index * 7 % 40 * 100].letters()].concat();
        Word::from_letters(&letters[..length]).unwrap()
    };
    Vec::from_iter(BTreeSet::from_iter(words.iter().enumerate().map(stretched)))
}

/// Words that are hard to tell apart: real ones near one word, or strings over a few letters.
fn random_problem(seed: u64, dictionary: &[Word]) -> Problem {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let (centre, mut pool) = (dictionary.choose(rng).unwrap().letters(), dictionary.to_vec());
    if seed.is_multiple_of(3) {
        let kinds: Vec<u8> = centre.iter().map(|_| *[1, 1, 2, 3, 9].choose(rng).unwrap()).collect();
        let mut letters = || kinds.iter().map(|&n| b'a' + rng.random_range(0..n)).collect::<Vec<_>>();
        pool = (0..400).map(|_| Word::from_letters(&letters()).unwrap()).collect();
    } else {
        pool.sort_by_key(|word| {
            (0..centre.len()).filter(|&place| word.letters()[place] != centre[place]).count()
        });
        pool.truncate(*[30, 60, 400].choose(rng).unwrap());
    }
    let (secrets, others) = (rng.random_range(1..=28), rng.random_range(0..=8));
    let mut pick =
        |pool: &[Word], n| Vec::from_iter(BTreeSet::from_iter(pool.choose_multiple(rng, n).copied()));
    let (secrets, guesses) =
        (pick(&pool, secrets), pick(if seed % 2 == 1 { dictionary } else { &pool }, others));
    let problem = Problem::new(secrets, guesses, *Kernel::available().choose(rng).unwrap()).unwrap();
    let limit = *[None, None, None, Some(1), Some(2), Some(3), Some(4), Some(4), Some(5), Some(6)]
        .choose(rng)
        .unwrap();
    Problem { hard: rng.random(), limit, ..problem }
}

fn search(problem: &Problem, goal: &Goal, shard: Shard) -> Ledger {
    let stop = AtomicBool::new(false);
    let run = Run::new(problem, goal.clone(), MEMORY, &stop).unwrap();
    assert!(run.work(shard, || ()));
    run.snapshot()
}

/// The games must be those of one strategy that sees only statuses and keeps the rules.
fn assert_legal(problem: &Problem, games: &Games) {
    assert_eq!(games.iter().map(Game::secret).collect::<Vec<_>>(), problem.secrets);
    assert_eq!(games.lost(problem.limit), 0);
    let mut choices = HashMap::new();
    for game in games.iter() {
        let turns: Vec<_> = game.turns().collect();
        let shown = problem.first_letter.then(|| game.secret().first_letter());
        for (turn, &(guess, _)) in turns.iter().enumerate() {
            assert_eq!(*choices.entry((shown, turns[..turn].to_vec())).or_insert(guess), guess);
            assert!(problem.guesses.contains(&guess));
            assert!(!problem.hard || shown.is_none_or(|letter| guess.first_letter() == letter));
            assert!(!problem.hard || turns[..turn].iter().all(|&earlier| obeys(earlier, guess)));
        }
    }
}

#[test]
fn every_opener_has_the_exhaustive_total() {
    let impossible = assert_exhaustive_totals(&dictionary(), CASES);
    assert!((CASES / 10..CASES / 2).contains(&impossible), "{impossible}");
}

#[test]
fn so_it_has_at_every_other_length() {
    for length in LENGTHS.filter(|&length| length != 5) {
        let impossible = assert_exhaustive_totals(&of_length(length), CASES / 4);
        assert!((1..CASES / 8).contains(&impossible), "{impossible}");
    }
}

#[test]
fn a_first_letter_that_is_shown_gives_the_exhaustive_total() {
    let dictionaries = [dictionary(), of_length(7)];
    for seed in 0..60 {
        let problem =
            Problem { first_letter: true, ..random_problem(seed, &dictionaries[seed as usize % 2]) };
        let mut exhaustive = Exhaustive { hard: problem.hard, known: HashMap::new() };
        let start = |letter: char| {
            let secrets = problem.secrets.iter().filter(|word| word.first_letter() == letter);
            let legal = problem.guesses.iter().filter(|word| !problem.hard || word.first_letter() == letter);
            (secrets.copied().collect(), legal.copied().collect(), problem.limit)
        };
        let letters = BTreeSet::from_iter(problem.secrets.iter().map(|word| word.first_letter()));
        let starts: Vec<Position> = letters.into_iter().map(start).collect();
        let least: Option<u32> = starts.iter().map(|start| exhaustive.least(start.clone())).sum();
        let problem = if starts.len() == 1 { problem.start_for(problem.secrets[0]) } else { problem };
        let mut goals = vec![(Goal::best(&problem, None), least)];
        if !problem.hard {
            let opener = problem.guesses[0];
            goals.push((
                Goal::After(opener),
                starts.iter().map(|start| exhaustive.total(opener, start)).sum(),
            ));
        }
        for (goal, expected) in goals {
            let ledger = search(&problem, &goal, Shard::WHOLE);
            assert_eq!(ledger.best_total(), expected, "seed {seed}, {goal:?}");
            assert_eq!(ledger.proof(), if expected.is_some() { Proof::Proved } else { Proof::Impossible });
            ledger.best().iter().for_each(|games| assert_legal(&problem, games));
        }
    }
}

/// Gives how many of the problems could not be won within their limit.
fn assert_exhaustive_totals(dictionary: &[Word], cases: u64) -> u64 {
    let mut impossible = 0;
    for seed in 0..cases {
        let problem = random_problem(seed, dictionary);
        let mut exhaustive = Exhaustive { hard: problem.hard, known: HashMap::new() };
        let start = (problem.secrets.clone(), problem.guesses.clone(), problem.limit);
        let totals: BTreeMap<_, _> =
            problem.guesses.iter().map(|&word| (word, exhaustive.total(word, &start))).collect();
        let mut ranked: Vec<_> = totals.values().copied().flatten().collect();
        ranked.sort_unstable();
        impossible += u64::from(ranked.is_empty());

        let every = search(&problem, &Goal::Totals { among: Vec::new() }, Shard::WHOLE);
        let found = every.totals().into_iter().map(|(opener, total)| (opener.parse().unwrap(), total));
        assert_eq!(BTreeMap::from_iter(found), totals, "seed {seed}");

        let opener = problem.guesses[seed as usize % problem.guesses.len()];
        let openers = |top: usize| {
            (Goal::Openers { among: Vec::new(), top }, ranked.iter().copied().take(top).collect())
        };
        for (goal, expected) in
            [openers(1), openers(100), (Goal::After(opener), Vec::from_iter(totals[&opener]))]
        {
            let ledger = search(&problem, &goal, Shard::WHOLE);
            assert_eq!(
                ledger.best().iter().map(Games::total).collect::<Vec<_>>(),
                expected,
                "seed {seed}, {goal:?}"
            );
            assert_eq!(ledger.proof(), if expected.is_empty() { Proof::Impossible } else { Proof::Proved });
            for games in ledger.best() {
                assert_legal(&problem, &games);
                assert_eq!(Some(games.total()), totals[&games.opener().unwrap()], "seed {seed}");
            }
        }
    }
    impossible
}

#[test]
fn drafts_are_legal_and_leave_the_proof_as_it_was() {
    let (dictionary, stop) = (dictionary(), AtomicBool::new(false));
    let (mut rescued, mut improved) = (0, 0);
    for seed in 0..CASES {
        let problem = random_problem(seed, &dictionary);
        for goal in [Goal::best(&problem, None), Goal::After(problem.guesses[0])] {
            let whole = search(&problem, &goal, Shard::WHOLE);
            let run = Run::new(&problem, goal, MEMORY, &stop).unwrap();
            let (branches, fast) = (Vec::from_iter(0..run.tasks.len()), run.ledger().best_total());
            for breadth in [1, 3] {
                run.each(&branches, |index| run.draft(index, breadth)).unwrap();
                run.ledger().best().iter().for_each(|games| assert_legal(&problem, games));
            }
            let drafted = run.ledger().best_total();
            rescued += u32::from(fast.is_none() && drafted.is_some());
            improved += u32::from(drafted.is_some() && drafted < fast);
            while matches!(run.snapshot().proof(), Proof::Unfinished { .. }) {
                run.each(&branches, |index| run.halve_gap(index)).unwrap();
                assert!(
                    run.ledger().lower() <= whole.lower() || whole.proof() == Proof::Impossible,
                    "seed {seed}"
                );
            }
            let ledger = run.ledger();
            assert_eq!((ledger.proof(), ledger.best()), (whole.proof(), whole.best()), "seed {seed}");
        }
    }
    assert!(rescued > 0 && improved > 0, "{rescued} {improved}");
}

#[test]
fn shards_add_up_to_the_same_games() {
    let dictionary = dictionary();
    for seed in 0..40 {
        let problem = random_problem(seed, &dictionary);
        for goal in [Goal::best(&problem, None), Goal::After(problem.guesses[0])] {
            let mut merged = search(&problem, &goal, Shard { index: 3, of: 3 });
            for index in [1, 2] {
                merged.absorb(search(&problem, &goal, Shard { index, of: 3 })).unwrap();
            }
            let whole = search(&problem, &goal, Shard::WHOLE);
            assert_eq!((merged.proof(), merged.best()), (whole.proof(), whole.best()), "seed {seed}");
        }
    }
}

#[test]
fn the_rules_of_thumb_play_legal_games() {
    use crate::solver::{Name, play, play_one};
    let dictionaries: Vec<_> = LENGTHS.map(of_length).collect();
    for seed in 0..60 {
        let problem = random_problem(seed, &dictionaries[seed as usize % dictionaries.len()]);
        let problem = Problem { limit: None, first_letter: seed % 4 == 0, ..problem };
        for strategy in
            <Name as clap::ValueEnum>::value_variants().iter().filter_map(|name| name.strategy(30, seed))
        {
            let games = play(&problem, &*strategy, None);
            assert_legal(&problem, &games);
            assert_eq!(play_one(&problem, &*strategy, None, problem.secrets[0]), games[0]);
        }
    }
}
