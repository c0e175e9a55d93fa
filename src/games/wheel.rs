//! The rules of Wheel of Fortune.

use std::{fmt, str::FromStr};

/// Where the wheel stops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spin {
    Bankrupt,
    Cash(u64),
}

impl Spin {
    /// The largest amount on a wheel; it keeps every total far from overflow.
    pub const MAX: i64 = 1_000_000;

    /// Reads the library's notation: a positive amount, or -1 for bankrupt.
    pub fn from_value(value: i64) -> Option<Spin> {
        match value {
            -1 => Some(Spin::Bankrupt),
            1..=Spin::MAX => Some(Spin::Cash(value.unsigned_abs())),
            _ => None,
        }
    }

    pub fn value(self) -> i64 {
        match self {
            Spin::Bankrupt => -1,
            Spin::Cash(amount) => amount as i64,
        }
    }
}

impl FromStr for Spin {
    type Err = String;

    fn from_str(text: &str) -> Result<Spin, String> {
        let value =
            if text.eq_ignore_ascii_case("bankrupt") { Ok(-1) } else { text.trim_start_matches('$').parse() };
        value
            .ok()
            .and_then(Spin::from_value)
            .ok_or_else(|| format!("{text:?} is not an amount such as 700, or bankrupt"))
    }
}

impl fmt::Display for Spin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Spin::Bankrupt => write!(f, "bankrupt"),
            Spin::Cash(amount) => write!(f, "{amount}"),
        }
    }
}

/// The phrase with a dash for each letter that is not in `shown`.
pub fn puzzle(phrase: &str, shown: &str) -> String {
    phrase.chars().map(|c| if c.is_ascii_lowercase() && !shown.contains(c) { '-' } else { c }).collect()
}

/// The letter that a typed line names, if it is exactly one.
pub fn letter(line: &str) -> Option<char> {
    line.parse::<char>().ok().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase())
}

/// The player's position.
#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    pub phrase: String,
    /// The letters called so far, in order.
    pub guessed: String,
    pub cash: u64,
}

impl Board {
    pub fn new(phrase: &str) -> Board {
        Board { phrase: phrase.into(), guessed: String::new(), cash: 0 }
    }

    pub fn puzzle(&self) -> String {
        puzzle(&self.phrase, &self.guessed)
    }

    /// Calls a letter for `amount` a copy. Gives the number of copies, or `None` if it was called before.
    pub fn call(&mut self, letter: char, amount: u64) -> Option<usize> {
        if self.guessed.contains(letter) {
            return None;
        }
        self.guessed.push(letter);
        let copies = self.phrase.matches(letter).count();
        self.cash += amount * copies as u64;
        Some(copies)
    }
}

/// What the game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ask {
    Choice,
    Letter { amount: u64 },
    Phrase,
}

/// The game's answer to one typed line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reply {
    /// Not a menu choice, or not a letter: the game asks again, and no turn is used.
    BadLine,
    Spun(Spin),
    Found {
        letter: char,
        copies: usize,
        won: u64,
    },
    Repeated(char),
    Solving,
    WrongPhrase,
    Solved,
    Quit,
}

/// One game in progress.
#[derive(Clone)]
pub struct Game {
    pub board: Board,
    /// Menu choices made so far.
    pub choices: usize,
    /// `None` once the game is over.
    pub ask: Option<Ask>,
    turn_limit: Option<usize>,
}

impl Game {
    pub fn new(phrase: &str, turn_limit: Option<usize>) -> Game {
        Game { board: Board::new(phrase), choices: 0, ask: Some(Ask::Choice), turn_limit }
    }

    /// Plays one line; `spin` is called if the line spins the wheel.
    pub fn play(&mut self, line: &str, spin: impl FnOnce() -> Spin) -> Reply {
        let reply = match (self.ask, line.trim()) {
            (Some(Ask::Choice), "1") => Reply::Spun(spin()),
            (Some(Ask::Choice), "2") => Reply::Solving,
            (Some(Ask::Choice), "3") => Reply::Quit,
            (Some(Ask::Choice) | None, _) => return Reply::BadLine,
            (Some(Ask::Letter { amount }), _) => {
                let Some(letter) = letter(line) else { return Reply::BadLine };
                match self.board.call(letter, amount) {
                    Some(copies) => Reply::Found { letter, copies, won: amount * copies as u64 },
                    None => Reply::Repeated(letter),
                }
            }
            (Some(Ask::Phrase), guess) if guess.eq_ignore_ascii_case(&self.board.phrase) => Reply::Solved,
            (Some(Ask::Phrase), _) => Reply::WrongPhrase,
        };
        self.choices += usize::from(self.ask == Some(Ask::Choice));
        if reply == Reply::Spun(Spin::Bankrupt) {
            self.board.cash = 0;
        }
        self.ask = match reply {
            Reply::Spun(Spin::Cash(amount)) => Some(Ask::Letter { amount }),
            Reply::Solving => Some(Ask::Phrase),
            Reply::Solved | Reply::Quit => None,
            _ if Some(self.choices) == self.turn_limit => None,
            _ => Some(Ask::Choice),
        };
        reply
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_handouts_puzzles() {
        for (phrase, shown, expected) in [
            ("no way!", "", "-- ---!"),
            ("that's the last straw", "", "----'- --- ---- -----"),
            ("digging up dirt", "", "------- -- ----"),
            ("it runs in the family", "", "-- ---- -- --- ------"),
            ("as american as apple pie", "a", "a- a-----a- a- a---- ---"),
            ("mystery of life", "d", "------- -- ----"),
            ("let's get going!", "", "---'- --- -----!"),
            ("back to the basics", "", "---- -- --- ------"),
            ("a new lease on life", "", "- --- ----- -- ----"),
        ] {
            assert_eq!(puzzle(phrase, shown), expected);
        }
    }

    #[test]
    fn the_handouts_letters_and_spin() {
        assert_eq!(["dkjdh", "47", "+", "g"].map(letter), [None, None, None, Some('g')]);
        assert_eq!(Board::new("as american as apple pie").call('a', 1), Some(5));
        assert_eq!(Board::new("mystery of life").call('d', 1), Some(0));
        let mut board = Board { phrase: "within your grasp".into(), guessed: "z".into(), cash: 500 };
        assert_eq!(board.call('i', 700), Some(2));
        assert_eq!((board.cash, &*board.guessed, &*board.puzzle()), (1900, "zi", "-i--i- ---- -----"));
    }

    #[test]
    fn a_game_reaches_every_reply() {
        let mut game = Game::new("back to the basics", None);
        let cash = Spin::Cash(500);
        for (line, spin, reply, total) in [
            ("hello", cash, Reply::BadLine, 0),
            ("4", cash, Reply::BadLine, 0),
            ("1", cash, Reply::Spun(cash), 0),
            ("47", cash, Reply::BadLine, 0),
            ("b", cash, Reply::Found { letter: 'b', copies: 2, won: 1000 }, 1000),
            ("1", cash, Reply::Spun(cash), 1000),
            ("b", cash, Reply::Repeated('b'), 1000),
            ("2", cash, Reply::Solving, 1000),
            ("testing", cash, Reply::WrongPhrase, 1000),
            ("1", Spin::Bankrupt, Reply::Spun(Spin::Bankrupt), 0),
            ("2", cash, Reply::Solving, 0),
            ("back to the basics", cash, Reply::Solved, 0),
        ] {
            assert_eq!((game.play(line, || spin), game.board.cash), (reply, total), "{line}");
        }
        assert_eq!((game.choices, game.ask), (5, None));
    }
}
