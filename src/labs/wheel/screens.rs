//! What the engine shows for each line of a game, and what the handout demands of a program there.

use super::calls::{WIN_CASH, WIN_TURNS};
use super::edition::{Edition, phrase_of};
use crate::expect::{
    Check, Demand, Line, Play, Quantity, Role, Rule, Screen, ScreenRules, Secret, Wanted, Way,
};
use crate::games::wheel::{Ask, Game, Reply, Spin};
use crate::judge::{self, Share};
use crate::labs::common::{self, line, news};
use crate::text;
use crate::transcript::{Answer, Transcript, Turn};
use anstyle::{AnsiColor, Style};
use anyhow::{Result, ensure};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const START: Check = Check("start");
pub const HIDDEN: Check = Check("hidden");
const TURN: Check = Check("turn");
const PUZZLE: Check = Check("puzzle");
const CASH: Check = Check("cash");
const LOOP: Check = Check("loop");
const WIN: Check = Check("win");
const QUIT: Check = Check("quit");

pub const SHARES: &[Share] = &[
    Share::main(START, 10),
    Share::minor(HIDDEN, 10),
    Share::main(TURN, 15),
    Share::main(PUZZLE, 10),
    Share::main(CASH, 15),
    Share::main(LOOP, 15),
    Share::main(WIN, 15),
    Share::main(QUIT, 10),
];

/// What the library's `menu()` prints.
pub const MENU: [&str; 3] = ["1. Spin wheel", "2. Guess phrase", "3. Quit"];
/// What a game asks for, in the order of [`Ask`].
pub const ASKS: [&str; 3] = ["a menu choice", "a letter", "the phrase"];

const GOES_ON: &str = "The game goes on until the player guesses the phrase or quits.";
const WRONG_ASK: &[(Way, &str, &str)] = &[(
    Way::WrongAsk,
    "",
    "Call menu() once in each turn: 1 spins the wheel, 2 guesses the phrase, and 3 quits.",
)];
const STARTS: Rule = Rule::new(
    START,
    "the game ends before its first turn",
    "Call main() at the end of the file. It loops until the player is done, with menu() in each turn.",
);
const WIN_ENDS: Rule =
    Rule::new(WIN, "a right guess does not end the game", "Use what do_guess_puzzle returns.");
const QUIT_ENDS: Rule = Rule::new(
    QUIT,
    "choice 3 does not end the game",
    "Leave the loop when menu() returns the integer 3. Each call of menu() asks anew.",
);
const LIMIT_ENDS: Rule =
    Rule::new(QUIT, "the game goes on past its turn limit", "End the game after the last turn allowed.");
const WELCOMES: Rule = Rule::new(START, "there is no welcome", "Print one before the first turn.");
const HIDES: Rule = Rule::new(
    HIDDEN,
    "the answer is shown before the game ends",
    "Remove the line that prints the answer for testing.",
);
const REVEALS: Rule = Rule::new(
    QUIT,
    "the answer is not shown at the end",
    "Print a closing message that includes the answer.",
);
const NO_FALSE_WIN: Rule =
    Rule::new(QUIT, "quitting is announced as a win", "Only a right guess solves the puzzle.");
const SHOWS_PUZZLE: Rule = Rule::new(
    PUZZLE,
    "a turn does not show the current puzzle",
    "Show the puzzle in every turn. Make it once, before the loop, and let do_spin_wheel change it.",
);
const SHOWS_TURN: Rule = Rule::new(
    TURN,
    "a turn does not show its right number",
    "Show the turn each time round the loop. Every menu choice is one turn.",
)
.worded_for(&[(Way::Swapped, "the turn and the cash are shown the wrong way round", "")]);
const STARTS_BROKE: Rule = Rule::new(
    CASH,
    "the game does not start by showing $0",
    "The player starts with $0. Show the cash in every turn.",
);
const SHOWS_CASH: Rule = Rule::new(
    CASH,
    "a turn does not show the current cash",
    "do_spin_wheel returns the new total: keep that, and show it in every turn.",
);
const CASH_AFTER_REPEAT: Rule = Rule::new(
    CASH,
    "the cash is wrong after a repeated letter",
    "Keep one list of guessed letters for the whole game, and the total that do_spin_wheel returns.",
);
const PASS_BOTH: &str =
    "do_guess_puzzle shows what it is given: the current turn, and then the current cash.";

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const GOLD: Style = AnsiColor::Yellow.on_default().bold();
const BOARD: Style = AnsiColor::Cyan.on_default().bold();

pub fn play_of(edition: &Edition, game: &Transcript) -> Result<Play> {
    let (screens, hidden) = screens(edition, game)?;
    let secret = Secret { text: phrase_of(game)?.into(), screens: hidden, rule: HIDES };
    Ok(Play { secret: Some(secret), ..common::play(game, screens) })
}

pub fn reply(edition: &Edition, lines: &[String], seed: u64) -> Result<judge::Reply> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let phrase = &edition.phrases[rng.random_range(0..edition.phrases.len())];
    let (mut engine, mut turns) = (Game::new(phrase, edition.turn_limit), vec![]);
    for line in lines {
        let mut turn = Turn::typing(line.trim());
        engine
            .play(&turn.typed, || *turn.spin.insert(edition.wheel[rng.random_range(0..edition.wheel.len())]));
        turns.push(turn);
    }
    let (screens, _) = screens(edition, &Transcript::new(Answer::Phrase(phrase.clone()), turns))?;
    Ok(common::reply(&screens, farewell(phrase)))
}

/// The screens of a game, and on how many of them the phrase is still hidden.
fn screens(edition: &Edition, game: &Transcript) -> Result<(Vec<Screen>, usize)> {
    let mut engine = Game::new(phrase_of(game)?, edition.turn_limit);
    let (mut screens, mut hidden) = (vec![screen(edition, &engine, None)], 1);
    for turn in &game.turns {
        let Some(ask) = engine.ask else { break };
        let reply = engine.play(&turn.typed, || turn.spin.unwrap_or(Spin::Bankrupt));
        ensure!(
            turn.spin.is_some() || !matches!(reply, Reply::Spun(_)),
            "line {}: say where the wheel stops, as in `[spin 700]` on the next line",
            turn.line
        );
        let mut screen = screen(edition, &engine, Some(reply));
        if let Some(rules) = &mut screen.rules {
            rules.has_free_input = has_free_input(ask, &turn.typed, &engine.board.phrase);
            rules.check = if rules.has_free_input { LOOP } else { rules.check };
            if matches!(reply, Reply::Spun(_) | Reply::Solving) {
                rules.script = edition.script(turn.spin.unwrap_or(Spin::Cash(edition.amount(1))));
            }
        }
        hidden += usize::from(engine.ask.is_some() && !is_full(&engine));
        screens.push(Screen { is_idle: matches!(reply, Reply::Repeated(_)), ..screen });
    }
    Ok((screens, hidden))
}

fn is_full(state: &Game) -> bool {
    state.board.puzzle() == state.board.phrase
}

/// Capitals, accents and spaces around a letter or the phrase may be taken or refused.
fn has_free_input(ask: Ask, line: &str, phrase: &str) -> bool {
    match ask {
        Ask::Choice => false,
        Ask::Letter { .. } => {
            let is_letter = line.trim().parse::<char>().is_ok_and(char::is_alphabetic);
            is_letter && !line.parse::<char>().is_ok_and(|letter| letter.is_ascii_lowercase())
        }
        Ask::Phrase => line != phrase && line.trim().eq_ignore_ascii_case(phrase),
    }
}

/// The screen after `reply`, or the opening.
fn screen(edition: &Edition, state: &Game, reply: Option<Reply>) -> Screen {
    let (mut lines, mut demands) = (Vec::from_iter(said(state, reply)), vec![]);
    let phrase = &state.board.phrase;
    let reveals =
        |rule| Demand::new(Wanted::Text(phrase.clone()), format!("a message with {phrase:?}"), rule);
    let (ask, prompt) = match state.ask {
        Some(Ask::Choice) => (Some(ASKS[0]), "Choice: "),
        Some(Ask::Letter { .. }) => (Some(ASKS[1]), "Your letter: "),
        Some(Ask::Phrase) => (Some(ASKS[2]), "The phrase: "),
        None => (None, ""),
    };
    match (state.ask, reply) {
        (Some(Ask::Choice), Some(Reply::BadLine)) | (Some(Ask::Letter { .. } | Ask::Phrase), _) => {}
        (Some(Ask::Choice), _) => {
            lines.extend(status(state));
            demands = status_demands(state, reply);
            if reply.is_none() && edition.rubric.ruling("require_welcome") {
                demands.push(Demand::new(Wanted::Message, "a welcome message", WELCOMES));
            }
        }
        (None, Some(Reply::Solved)) => {
            let (turns, cash) = (state.choices, state.board.cash);
            let score = format!("{} and ${cash}", text::count(turns, "turn"));
            let [turns_rule, cash_rule] =
                [WIN_TURNS, WIN_CASH].map(|rule| Rule { hint: PASS_BOTH, ..rule.under(WIN) });
            demands.push(Demand::new(
                Wanted::Number(Quantity::TurnsFromZeroOrOne, turns as u64),
                &score,
                turns_rule,
            ));
            demands.push(Demand::new(Wanted::Number(Quantity::Cash, cash), &score, cash_rule));
            if edition.rubric.ruling("require_answer_after_win") {
                demands.push(reveals(REVEALS.under(WIN)));
            }
        }
        (None, _) => {
            lines.push(news("giving up", "you gave up", farewell(phrase)));
            demands = vec![reveals(REVEALS), Demand::new(Wanted::Meaning, "only the answer", NO_FALSE_WIN)];
        }
    }
    lines.extend(ask.map(|_| line(Role::Prompt, prompt)));
    common::screen(lines, ask, ScreenRules::new(flow(state, reply).worded_for(WRONG_ASK), demands))
}

fn flow(state: &Game, reply: Option<Reply>) -> Rule {
    match (reply, state.ask) {
        (None, _) => STARTS,
        (Some(Reply::Solved), _) => WIN_ENDS,
        (Some(Reply::Quit), _) => QUIT_ENDS,
        (_, None) => LIMIT_ENDS,
        (Some(Reply::Spun(Spin::Bankrupt)), _) => Rule::new(LOOP, "bankrupt ends the game", GOES_ON),
        (Some(Reply::WrongPhrase), _) => Rule::new(LOOP, "a wrong guess ends the game", GOES_ON),
        _ if is_full(state) => {
            Rule::new(LOOP, "a full board ends the game", "The player still has to guess the phrase.")
        }
        _ => Rule::new(LOOP, "the game ends too early", GOES_ON),
    }
}

fn status_demands(state: &Game, reply: Option<Reply>) -> Vec<Demand> {
    let (puzzle, cash, turn) = (state.board.puzzle(), state.board.cash, state.choices as u64 + 1);
    let cash_rule = match reply {
        None => STARTS_BROKE,
        Some(Reply::Repeated(_)) => CASH_AFTER_REPEAT,
        _ => SHOWS_CASH,
    };
    let turn_expected = format!("turn {turn}, or {} if turns count from 0", turn - 1);
    vec![
        Demand::new(Wanted::Puzzle(puzzle.clone()), puzzle, SHOWS_PUZZLE),
        Demand::new(Wanted::Number(Quantity::Cash, cash), format!("${cash}"), cash_rule),
        Demand::new(Wanted::Number(Quantity::TurnsFromZeroOrOne, turn), turn_expected, SHOWS_TURN),
    ]
}

fn said(state: &Game, reply: Option<Reply>) -> Option<Line> {
    let text = match reply {
        None => "Wheel of Fortune: spin for letters, then name the phrase.\nWin the most cash in the fewest turns.".into(),
        Some(Reply::BadLine) if state.ask == Some(Ask::Choice) => return Some(line(Role::Complaint, "Type 1, 2 or 3.")),
        Some(Reply::BadLine) => return Some(line(Role::Complaint, "That is not a single letter.")),
        Some(Reply::Spun(Spin::Bankrupt)) => format!("{BAD}Bankrupt!{BAD:#} Your cash is gone."),
        Some(Reply::Spun(Spin::Cash(amount))) => format!("The wheel lands on {GOLD}${amount}{GOLD:#}."),
        Some(Reply::Found { letter, copies: 0, .. }) => format!("There is no {letter}."),
        Some(Reply::Found { letter, copies, won }) => format!("{GOOD}{copies} of {letter}, for ${won}!{GOOD:#}"),
        Some(Reply::Repeated(letter)) => format!("You called {letter} before."),
        Some(Reply::WrongPhrase) => format!("{BAD}That is not it.{BAD:#}"),
        Some(Reply::Solved) => {
            let (turns, cash) = (text::count(state.choices, "turn"), state.board.cash);
            return Some(news("a win", "you solved", format!("{GOOD}You solved it in {turns}, with ${cash}!{GOOD:#}")));
        }
        Some(Reply::Solving | Reply::Quit) => return None,
    };
    Some(line(Role::Optional, text))
}

fn status(state: &Game) -> Vec<Line> {
    let (board, turn) = (&state.board, state.choices + 1);
    let called =
        if board.guessed.is_empty() { String::new() } else { format!("   called ({})", board.guessed) };
    let text = format!(
        "\nTurn {turn}   {GOLD}${}{GOLD:#}{called}\n\n    {BOARD}{}{BOARD:#}\n",
        board.cash,
        board.puzzle()
    );
    let menu = MENU.map(|choice| line(Role::Library, choice));
    [line(Role::Status, text)].into_iter().chain(menu).chain([line(Role::Optional, "")]).collect()
}

fn farewell(phrase: &str) -> String {
    format!("The answer was: {BOARD}{phrase}{BOARD:#}")
}
