//! The three scoring functions: what each is given for a pair of words, and what it should make of that.

use super::patterns::Pair;
use crate::driver::Value;
use crate::games::any_length::{exact_match, inexact_match};
use crate::judge::Runner;
use crate::judge::screens::marks::Layout;
use anyhow::Result;

/// `statusList` and `secretList`, or the guess and the secret.
pub type Lists = ([u8; 5], [u8; 5]);

#[derive(Clone, Copy, PartialEq)]
pub enum Scorer {
    Exact,
    Inexact,
    Print,
}

impl Scorer {
    pub fn named(name: &str) -> Option<Scorer> {
        [Scorer::Exact, Scorer::Inexact, Scorer::Print].into_iter().find(|scorer| scorer.name() == name)
    }

    pub fn name(self) -> &'static str {
        ["exactMatch", "inexactMatch", "printStatus"][self as usize]
    }

    pub fn inputs(self, pair: Pair) -> Lists {
        let (mut status, mut secret) = (pair.guess.letters(), pair.secret.letters());
        if self == Scorer::Inexact {
            exact_match(&mut status, &mut secret);
        }
        (status, secret)
    }

    pub fn scored(self, (mut status, mut secret): Lists) -> Lists {
        if self != Scorer::Inexact {
            exact_match(&mut status, &mut secret);
        }
        if self != Scorer::Exact {
            inexact_match(&mut status, &mut secret);
        }
        (status, secret)
    }

    pub fn expected(self, pair: Pair) -> Lists {
        self.scored(self.inputs(pair))
    }

    pub fn arguments(self, pair: Pair) -> [Value; 2] {
        let (status, secret) = self.inputs(pair);
        [status, secret]
            .map(|list| if self == Scorer::Print { text(&list).into() } else { Value::chars(text(&list)) })
    }
}

pub fn text(list: &[u8; 5]) -> &str {
    std::str::from_utf8(list).unwrap_or_default()
}

/// How the student's `printStatus` lays out its marks.
pub fn learn_layout(runner: &mut Runner) -> Result<Layout> {
    // No two places have the same marks throughout, nor the same as a letter of the guess.
    let pairs = [
        ["cloud", "ghoul", "-lOU-"],
        ["least", "stale", "leAst"],
        ["brick", "blank", "B---K"],
        ["spray", "spend", "SP---"],
    ];
    let mut samples = vec![];
    for [guess, secret, status] in pairs {
        let call = runner.call("printStatus", &[Value::from(guess), Value::from(secret)])?;
        if call.returned().is_err() {
            return Ok(Layout::default());
        }
        samples.push((call.output(), status));
    }
    Ok(Layout::learn(&samples))
}
