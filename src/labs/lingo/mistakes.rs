//! Known scoring mistakes, each as a model of what it computes.

use super::scorer::{Lists, Scorer};
use crate::games::any_length::{exact_match, inexact_match};

pub struct Mistake {
    /// The function that makes it. `printStatus` can also make either of the others' by itself.
    of: Scorer,
    pub summary: &'static str,
    pub hint: &'static str,
    model: fn(&mut [u8; 5], &mut [u8; 5]),
}

impl Mistake {
    /// What `scorer` would leave of its inputs if it made this mistake.
    pub fn predict(&self, scorer: Scorer, (mut status, mut secret): Lists) -> Lists {
        if (scorer, self.of) == (Scorer::Print, Scorer::Inexact) {
            exact_match(&mut status, &mut secret);
        }
        (self.model)(&mut status, &mut secret);
        if (scorer, self.of) == (Scorer::Print, Scorer::Exact) {
            inexact_match(&mut status, &mut secret);
        }
        (status, secret)
    }
}

/// Those that `scorer` can make, the likeliest first.
pub fn of(scorer: Scorer) -> Vec<&'static Mistake> {
    MISTAKES.iter().filter(|mistake| scorer == Scorer::Print || mistake.of == scorer).collect()
}

const ONE_COPY: &str = "After matching one letter, replace only one copy of it in secretList with \".\".";
const ALL_PLACES: &str = "A five-letter word has the positions 0, 1, 2, 3 and 4.";
const IN_ORDER: &str = "Find all the exact matches first, then the inexact ones, with the same two lists.";

/// Walks the small letters of `status`; `claim` tells whether the one at a place is an inexact match.
fn second_pass(status: &mut [u8; 5], mut claim: impl FnMut(usize, u8) -> bool) {
    for (place, mark) in status.iter_mut().enumerate() {
        if mark.is_ascii_lowercase() && !claim(place, *mark) {
            *mark = b'-';
        }
    }
}

fn dot_one(secret: &mut [u8; 5], letter: u8) -> bool {
    secret.iter_mut().find(|other| **other == letter).map(|other| *other = b'.').is_some()
}

/// Runs a right pass that cannot see the mark at `place`.
fn skipping(place: usize, pass: fn(&mut [u8; 5], &mut [u8; 5]), status: &mut [u8; 5], secret: &mut [u8; 5]) {
    let hidden = std::mem::replace(&mut status[place], b'?');
    pass(status, secret);
    status[place] = hidden;
}

const MISTAKES: &[Mistake] = &[
    Mistake {
        of: Scorer::Print,
        summary: "it never looks for inexact matches",
        hint: IN_ORDER,
        model: exact_match,
    },
    Mistake {
        of: Scorer::Print,
        summary: "it looks for inexact matches before the exact ones, or in their place",
        hint: IN_ORDER,
        model: inexact_match,
    },
    Mistake {
        of: Scorer::Print,
        summary: "it has the guess and the secret the wrong way round",
        hint: "statusList is made from the guess, and secretList from the secret.",
        model: |status, secret| {
            std::mem::swap(status, secret);
            exact_match(status, secret);
            inexact_match(status, secret);
        },
    },
    Mistake {
        of: Scorer::Print,
        summary: "it marks any letter that the secret holds, however often it was matched",
        hint: "Each letter of the secret can be matched only once. That is what the dots in secretList are for.",
        model: |status, secret| {
            exact_match(status, &mut secret.clone());
            second_pass(status, |_, letter| secret.contains(&letter));
        },
    },
    Mistake {
        of: Scorer::Print,
        summary: "an early inexact match uses up a letter that a later exact match needs",
        hint: IN_ORDER,
        model: |status, secret| {
            let mut left = *secret;
            for (mark, letter) in status.iter_mut().zip(*secret) {
                let found = dot_one(&mut left, *mark);
                *mark = if *mark == letter {
                    mark.to_ascii_uppercase()
                } else if found {
                    *mark
                } else {
                    b'-'
                };
            }
        },
    },
    Mistake {
        of: Scorer::Inexact,
        summary: "a letter that is in the secret twice is only found once",
        hint: ONE_COPY,
        model: |status, secret| {
            second_pass(status, |_, letter| {
                let is_there = secret.contains(&letter);
                *secret = secret.map(|other| if other == letter { b'.' } else { other });
                is_there
            })
        },
    },
    Mistake {
        of: Scorer::Inexact,
        summary: "an inexact match is never replaced with a dot",
        hint: "When a letter is in secretList, replace one copy of it there with \".\", so that it cannot match again.",
        model: |status, secret| second_pass(status, |_, letter| secret.contains(&letter)),
    },
    Mistake {
        of: Scorer::Inexact,
        summary: "each different letter is marked only once",
        hint: "A letter that the guess has twice matches twice, if secretList still holds two of it.",
        model: |status, secret| {
            let guess = *status;
            second_pass(status, |place, letter| !guess[..place].contains(&letter) && dot_one(secret, letter));
        },
    },
    Mistake {
        of: Scorer::Inexact,
        summary: "the dot goes where the letter is in the guess, not where it is in the secret",
        hint: "Find the position in secretList that holds the letter, and put the \".\" there.",
        model: |status, secret| {
            second_pass(status, |place, letter| {
                secret.contains(&letter) && std::mem::replace(&mut secret[place], b'.') > 0
            });
        },
    },
    Mistake {
        of: Scorer::Inexact,
        summary: "exact matches are turned into dashes",
        hint: "An upper-case letter was an exact match: leave it as it is.",
        model: |status, secret| {
            inexact_match(status, secret);
            *status = status.map(|mark| if mark.is_ascii_uppercase() { b'-' } else { mark });
        },
    },
    Mistake {
        of: Scorer::Inexact,
        summary: "the last letter is skipped",
        hint: ALL_PLACES,
        model: |status, secret| skipping(4, inexact_match, status, secret),
    },
    Mistake {
        of: Scorer::Inexact,
        summary: "the first letter is skipped",
        hint: ALL_PLACES,
        model: |status, secret| skipping(0, inexact_match, status, secret),
    },
    Mistake {
        of: Scorer::Exact,
        summary: "an exact match does not use up its letter of the secret",
        hint: "It has to become \".\" in the secretList that inexactMatch gets, so that it cannot match again.",
        model: |status, secret| exact_match(status, &mut secret.clone()),
    },
    Mistake {
        of: Scorer::Exact,
        summary: "an exact match is not changed to upper case",
        hint: "upper() gives a new string. Store it in statusList.",
        model: |status, secret| exact_match(&mut status.clone(), secret),
    },
    Mistake {
        of: Scorer::Exact,
        summary: "an exact match in the last place is missed",
        hint: ALL_PLACES,
        model: |status, secret| skipping(4, exact_match, status, secret),
    },
    Mistake {
        of: Scorer::Exact,
        summary: "an exact match in the first place is missed",
        hint: ALL_PLACES,
        model: |status, secret| skipping(0, exact_match, status, secret),
    },
    Mistake {
        of: Scorer::Exact,
        summary: "the dot goes on the first copy of the letter, not on the one that matched",
        hint: "Put the \".\" at the same position as the match.",
        model: |status, secret| {
            for place in 0..5 {
                if status[place] == secret[place] && dot_one(secret, status[place]) {
                    status[place].make_ascii_uppercase();
                }
            }
        },
    },
];
