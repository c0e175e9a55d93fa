//! What the engine shows for each line of a game, and what the handout demands of a program there.

use super::edition::{Edition, secret_of, spaced};
use crate::expect::{
    Check, Demand, Line, Play, Quantity, Role, Rule, Screen, ScreenRules, Secret, Wanted, Way,
};
use crate::games::any_length::{self, Mark, Status};
use crate::games::lingo::{Game, Reply, Word};
use crate::judge::Share;
use crate::labs::common::{self, line, news};
use crate::text;
use crate::transcript::Transcript;
use anyhow::Result;

pub const INSTRUCTIONS: Check = Check("instructions");
pub const SECRET: Check = Check("secret");
pub const HIDDEN: Check = Check("hidden");
const STATUS: Check = Check("status");
const WIN: Check = Check("win");
const COUNT: Check = Check("count");
const QUIT: Check = Check("quit");

pub const SHARES: &[Share] = &[
    Share::main(INSTRUCTIONS, 10),
    Share::main(SECRET, 10),
    Share::minor(HIDDEN, 10),
    Share::main(STATUS, 25),
    Share::main(WIN, 20),
    Share::main(COUNT, 10),
    Share::main(QUIT, 15),
];

const STARTS: Rule = Rule::new(
    INSTRUCTIONS,
    "the game ends before its first guess",
    "Call main() at the end of the file. It shows the instructions, picks a secret, and then asks for guesses.",
);
const OPENING_STATUS: Rule = Rule::new(INSTRUCTIONS, "the opening status is not shown", "");
const HIDES: Rule = Rule::new(
    HIDDEN,
    "the secret is shown before the game ends",
    "Remove the print that you used for testing.",
);
const ASKS_AGAIN: Rule =
    Rule::new(STATUS, "an invalid guess ends the game", "Ask again until the guess is valid.");
const SCORES_ONLY_WORDS: Rule = Rule::new(
    STATUS,
    "a guess that is not a word gets a status",
    "Get every guess, the first one too, from getGuess.",
);
const SHOWS_STATUS: Rule = Rule::new(
    STATUS,
    "a guess does not get its right status",
    "After each valid guess, call printStatus with that new guess and the same secret, in that order.",
)
.worded_for(&[(
    Way::WrongValue,
    "the status is printed as a raw Python list",
    "Print the five marks without the ['...'] around them.",
)]);
const GOES_ON: Rule =
    Rule::new(WIN, "the game ends on a wrong guess", "Only the secret wins. Keep asking until then.");
const LIMIT_ENDS: Rule =
    Rule::new(WIN, "the game goes on past its turn limit", "End the game after the last turn allowed.");
const WIN_ENDS: Rule = Rule::new(
    WIN,
    "guessing the secret does not end the game",
    "Stop the loop when the newest guess is the secret.",
);
const WHICH_MESSAGE: &str = "Show the number of turns for a win, or else the secret word.";
const SAYS_WIN: Rule = Rule::new(WIN, "a win gets the message of another ending", WHICH_MESSAGE);
const NO_FALSE_WIN: Rule = Rule::new(QUIT, "giving up is announced as a win", WHICH_MESSAGE).following(WIN);
const REVEALS: Rule = Rule::new(
    QUIT,
    "the secret is not shown at the end",
    "Show the secret word if the player did not find it.",
);
const COUNTS: Rule = Rule::new(
    COUNT,
    "the win does not show the number of turns",
    "Show the total number of turns needed to win.",
)
.worded_for(&[(
    Way::WrongValue,
    "the number of turns is wrong",
    "A turn is one valid guess, whether it is new, repeated or the winning one. Count each just once.",
)]);
const COUNTS_AFTER_INVALID: Rule = COUNTS.worded_for(&[(
    Way::WrongValue,
    "the count is wrong after an invalid guess",
    "Only a valid guess is a turn.",
)]);
const AT_ANY_ASK: &str =
    "The player may give up at any ask, the first one too. Test each new guess before you use it.";

pub fn play_of(edition: &Edition, game: &Transcript) -> Result<Play> {
    let (screens, hidden) = screens(edition, game)?;
    let secret = Secret { text: secret_of(game)?.into(), screens: hidden, rule: HIDES };
    Ok(Play { secret: Some(secret), ..common::play(game, screens) })
}

/// What has happened in a game so far.
struct Progress<'a> {
    edition: &'a Edition,
    secret: Word,
    /// Those of the valid wrong guesses.
    scored: Vec<Status>,
    has_had_invalid: bool,
}

/// The screens of a game, and on how many of them the secret is still hidden.
fn screens(edition: &Edition, game: &Transcript) -> Result<(Vec<Screen>, usize)> {
    let (secret, quit) = (secret_of(game)?, &edition.rules.quit_word);
    let is_word = |word| word == secret || edition.knows(word) || game.words.contains(&word);
    // A program may take or refuse these lines.
    let has_free_input = |line: &str| {
        let is_refused = edition.rubric.ruling("strict_quit") && line == quit.to_lowercase();
        let is_near_quit = line.trim().eq_ignore_ascii_case(quit) && !is_refused;
        let is_near_word = Word::new(line).is_none() && line.parse().is_ok_and(is_word);
        line != quit && (is_near_quit || is_near_word)
    };
    let mut engine = Game::new(secret.into(), &edition.rules);
    let mut progress = Progress { edition, secret, scored: vec![], has_had_invalid: false };
    let (mut screens, mut hidden) = (vec![progress.opening()], 1);
    for turn in &game.turns {
        let reply = engine.play(&turn.typed, |word| Word::narrowed(word).is_some_and(is_word));
        let mut screen = progress.after(&turn.typed, reply);
        screen.rules.iter_mut().for_each(|rules| rules.has_free_input = has_free_input(&turn.typed));
        screens.push(screen);
        if reply.ends_game() {
            break;
        }
        // Exact matches in all five places give the secret away fairly.
        let is_found =
            |place: usize| progress.scored.iter().any(|status| status.marks()[place] == Mark::Exact);
        hidden += usize::from(!(0..5).all(is_found));
    }
    Ok((screens, hidden))
}

impl Progress<'_> {
    fn opening(&self) -> Screen {
        let text = format!("Lingo: find my five-letter word. {} gives up.", self.edition.rules.quit_word);
        let mut demands = vec![];
        if self.edition.rubric.ruling("require_opening_status") {
            demands.push(Demand::new(Wanted::Marks("-----".into()), "- - - - -", OPENING_STATUS));
        }
        self.asking(line(Role::Optional, text), ScreenRules::new(STARTS, demands))
    }

    fn asking(&self, said: Line, rules: ScreenRules) -> Screen {
        let prompt = line(Role::Prompt, format!("Guess {:>2}: ", self.scored.len() + 1));
        common::screen(vec![said, prompt], Some("a guess"), rules)
    }

    fn after(&mut self, typed: &str, reply: Reply) -> Screen {
        let secret = self.secret;
        let reveals =
            |rule| Demand::new(Wanted::Text(secret.into()), format!("a message with \"{secret}\""), rule);
        match reply {
            Reply::NotAWord => self.refusal(typed),
            Reply::Scored(guess, status) => {
                let (said, written) = (self.score(guess, status), status.written(guess));
                let demand = Demand::new(Wanted::Marks(written.clone()), spaced(&written), SHOWS_STATUS);
                // A crash here costs the status, and an end costs the win.
                self.asking(said, ScreenRules { check: STATUS, ..ScreenRules::new(GOES_ON, vec![demand]) })
            }
            Reply::Lost(guess, status) => {
                let lines = vec![self.score(guess, status), news("a loss", "you lost", farewell(secret))];
                common::screen(lines, None, ScreenRules::new(LIMIT_ENDS, vec![reveals(REVEALS.under(WIN))]))
            }
            Reply::Won { turns } => {
                let count = text::count(turns, "turn");
                let rule = if self.has_had_invalid { COUNTS_AFTER_INVALID } else { COUNTS };
                let demands = vec![
                    Demand::new(Wanted::Meaning, "a message for a win", SAYS_WIN),
                    Demand::new(Wanted::Number(Quantity::Turns, turns as u64), &count, rule),
                ];
                let said = news("a win", "you won", format!("You won in {count}!"));
                common::screen(vec![said], None, ScreenRules::new(WIN_ENDS, demands))
            }
            Reply::Quit => {
                let demands =
                    vec![reveals(REVEALS), Demand::new(Wanted::Meaning, "only the secret", NO_FALSE_WIN)];
                let rules = ScreenRules::new(Rule::new(QUIT, self.edition.quit_fault, AT_ANY_ASK), demands);
                common::screen(vec![news("giving up", "you gave up", farewell(secret))], None, rules)
            }
        }
    }

    fn refusal(&mut self, typed: &str) -> Screen {
        self.has_had_invalid = true;
        let mut demands = vec![];
        if let Some(guess) = Word::new(typed) {
            let written = Status::of(guess, self.secret).written(guess);
            // Five dashes or five small letters may be decoration or an echo.
            if written != "-----" && written != typed {
                demands.push(Demand::new(Wanted::NoMarks(written), "it asks again", SCORES_ONLY_WORDS));
            }
        }
        self.asking(
            line(Role::Complaint, "That is not in my word list."),
            ScreenRules::new(ASKS_AGAIN, demands),
        )
    }

    fn score(&mut self, guess: any_length::Word, status: Status) -> Line {
        self.scored.push(status);
        line(Role::Optional, spaced(&status.written(guess)))
    }
}

fn farewell(secret: Word) -> String {
    format!("The word was {secret}.")
}
