//! The expected calls of the four functions that do not spin the wheel.

use super::edition::Edition;
use crate::driver::Value;
use crate::expect::{CallRules, Case, Check, Demand, Play, Quantity, Rule, ScreenRules, Wanted, Way};
use crate::games::wheel::puzzle;
use crate::judge::{FunctionItem, Share};
use crate::labs::common::{self, INVALID_LINES, NAMED, RETURNS, asking_case, following, news, with};
use crate::text;

const LETTERS: Check = Check("letters");
const OTHERS: Check = Check("other characters");
const NEW_LIST: Check = Check("new list");

pub const INIT_PUZZLE: FunctionItem = FunctionItem {
    name: "init_puzzle",
    parameters: &["answer"],
    may_call: &[],
    shares: &[NAMED, Share::main(LETTERS, 40), Share::main(OTHERS, 30), Share::minor(NEW_LIST, 20)],
};

const BLANK_PUZZLE: Rule = Rule::new(
    LETTERS,
    "it returns a wrong puzzle",
    "Put \"-\" for each letter, and keep every other character.",
);
const KEEPS_ANSWER: Rule = Rule::new(
    NEW_LIST,
    "it changes the answer instead of making a new list",
    "puzzle = answer gives the same list a second name. Build a new list.",
);

fn silent_play() -> Play {
    common::call_play(&[], RETURNS, common::silent_end(RETURNS))
}

pub fn init_puzzle(edition: &Edition) -> Vec<Case> {
    let mut phrases = ["way", "no way!", "a", "that's the last straw"].map(String::from).to_vec();
    let alphabet: Vec<char> = ('a'..='z').collect();
    phrases.extend(alphabet.chunks(2).map(|pair| format!("{0}{1}{1}{0}", pair[0], pair[1])));
    phrases.extend(('!'..='~').filter(|c| !c.is_alphabetic()).map(|c| format!("{c}no {c}{c} way{c}")));
    phrases.extend(edition.sample(10).map(String::from));
    phrases.iter().map(|phrase| init_case(phrase)).collect()
}

fn init_case(phrase: &str) -> Case {
    let check = if phrase.chars().all(char::is_alphabetic) { LETTERS } else { OTHERS };
    let hiding = |hides: fn(char) -> bool| Value::chars(&phrase.replace(hides, "-"));
    let only_letters = "Hide only the letters. isalpha() tells which characters those are.";
    let mistakes = vec![
        ("it returns nothing", "Return the new list; printing it is not enough.", Value::None),
        (
            "it returns a string instead of a list",
            "The puzzle is a list of characters.",
            Value::Str(puzzle(phrase, "")),
        ),
        ("it hides digits too", only_letters, hiding(char::is_alphanumeric)),
        ("it hides punctuation and digits too", only_letters, hiding(|c| c != ' ')),
        ("it hides spaces and punctuation too", only_letters, hiding(|_| true)),
    ];
    let rules = Some(CallRules {
        given: format!("With the answer {phrase:?}"),
        checks: vec![check],
        result: Some(BLANK_PUZZLE.under(check).knowing(mistakes)),
        arguments: vec![(0, KEEPS_ANSWER.into())],
        ..CallRules::default()
    });
    let (arguments, result) = (vec![Value::chars(phrase)], Value::chars(&puzzle(phrase, "")));
    Case { after: arguments.clone(), arguments, result, play: silent_play(), rules, ..Case::default() }
}

pub const ASK_FOR_LETTER: FunctionItem = FunctionItem {
    name: "ask_for_letter",
    parameters: &[],
    may_call: &[],
    shares: &[NAMED, Share::main(LETTERS, 40), Share::main(INVALID_LINES, 50)],
};

pub fn ask_for_letter() -> Vec<Case> {
    let invalid = ["ab", "47", "+", "", "dkjdh", "a1", "1a", "gg", "a b"];
    let signs: Vec<String> = (' '..='~').filter(|c| !c.is_alphabetic()).map(String::from).collect();
    let case = |check: Check, lines: &[&str]| {
        let small = Value::Str(lines[lines.len() - 1].to_lowercase());
        with(asking_case(check, &[], lines), |rules| {
            rules.result.iter_mut().for_each(|it| it.also_right = Some(small.clone()))
        })
    };
    let after_invalid = |lines: &[&str]| following(LETTERS, case(INVALID_LINES, lines));

    let letters = ('a'..='z').chain(['A', 'M', 'Z']);
    let mut cases: Vec<Case> = letters.map(|letter| case(LETTERS, &[&letter.to_string()])).collect();
    cases.extend(
        invalid.into_iter().chain(signs.iter().map(String::as_str)).map(|line| after_invalid(&[line, "g"])),
    );
    // A second test may miss what the first one catches.
    for first in &invalid[..4] {
        cases.extend(invalid[..4].iter().map(|second| after_invalid(&[first, second, "z"])));
    }
    cases.push(with(after_invalid(&["47", "G"]), |rules| rules.needs = Some(LETTERS)));
    cases.push(after_invalid(&invalid.into_iter().cycle().take(100).chain(["a"]).collect::<Vec<_>>()));
    cases.extend(
        ["\u{e9}", " a "].map(|line| with(after_invalid(&[line, "g"]), |rules| rules.has_free_input = true)),
    );
    cases
}

const PUZZLE: Check = Check("puzzle");
const COUNT: Check = Check("count");
const ANSWER: Check = Check("answer");

pub const UPDATE_PUZZLE: FunctionItem = FunctionItem {
    name: "update_puzzle",
    parameters: &["puzzle", "letter", "answer"],
    may_call: &[],
    shares: &[NAMED, Share::main(PUZZLE, 45), Share::main(COUNT, 35), Share::minor(ANSWER, 10)],
};

const SHOWS_COPIES: Rule =
    Rule::new(PUZZLE, "the puzzle is wrong afterwards", "Put the letter into puzzle wherever answer has it.");
const ONLY_READS: Rule =
    Rule::new(ANSWER, "it changes the answer", "Read from answer, and write only to puzzle.");
const HOW_OFTEN: &str = "Return the number of times that the letter is in the answer, which may be 0.";
const COUNTS_COPIES: Rule = Rule::new(COUNT, "it returns a wrong count", HOW_OFTEN).worded_for(&[(
    Way::NoResult,
    "it does not return the count",
    HOW_OFTEN,
)]);

pub fn update_puzzle(edition: &Edition) -> Vec<Case> {
    let mut cases = vec![
        update_case("no way!", "", 'w'),
        update_case("no way!", "", 'd'),
        update_case("no way!", "w", 'n'),
        update_case("bye-bye", "", 'b'),
        update_case("bye-bye", "b", 'e'),
        update_case("as american as apple pie", "", 'a'),
    ];
    for (letter, other) in ('a'..='z').zip(('b'..='z').chain(['a'])) {
        let phrase = format!("{letter}{other}'{letter}{letter}, 2-{other}{letter}");
        cases.push(update_case(&phrase, &other.to_string(), letter));
        cases.push(update_case(&format!("{other} {other}!"), "", letter));
    }
    let everything: String = ('!'..='~').filter(|c| !c.is_uppercase()).chain(['z'; 11]).collect();
    cases.extend([update_case("a", "", 'a'), update_case(&everything, "aeiou", 'z')]);
    cases.extend(edition.sample(6).map(|phrase| update_case(phrase, "tao", 'e')));
    cases
}

/// `shown` are the letters that the puzzle has already.
fn update_case(phrase: &str, shown: &str, letter: char) -> Case {
    let before = puzzle(phrase, shown);
    let with_one_copy = |place: Option<usize>| -> Value {
        before
            .char_indices()
            .map(|(at, c)| if Some(at) == place { letter } else { c })
            .map(String::from)
            .collect()
    };
    let every_place = "Look at every position of the answer.";
    let mistakes = vec![
        ("it shows only the first copy of the letter", every_place, with_one_copy(phrase.find(letter))),
        ("it shows only the last copy of the letter", every_place, with_one_copy(phrase.rfind(letter))),
        (
            "it hides the letters that were found before",
            "Leave the other positions of puzzle as they are.",
            Value::chars(&puzzle(phrase, &letter.to_string())),
        ),
    ];
    let rules = Some(CallRules {
        given: format!("With the puzzle {before:?}, the letter \"{letter}\" and the answer {phrase:?}"),
        checks: vec![PUZZLE, COUNT],
        result: Some(COUNTS_COPIES.into()),
        arguments: vec![(2, ONLY_READS.into()), (0, SHOWS_COPIES.knowing(mistakes))],
        ..CallRules::default()
    });
    let arguments =
        |puzzle: &str| vec![Value::chars(puzzle), Value::Str(letter.into()), Value::chars(phrase)];
    let after = arguments(&puzzle(phrase, &format!("{shown}{letter}")));
    let result = Value::Int(phrase.matches(letter).count() as i64);
    Case { arguments: arguments(&before), after, result, play: silent_play(), rules, ..Case::default() }
}

const RIGHT_GUESS: Check = Check("right guess");
const SUMMARY: Check = Check("summary");
const WRONG_GUESS: Check = Check("wrong guess");

pub const DO_GUESS_PUZZLE: FunctionItem = FunctionItem {
    name: "do_guess_puzzle",
    parameters: &["answer", "turn", "cash"],
    may_call: &[],
    shares: &[NAMED, Share::main(RIGHT_GUESS, 30), Share::main(SUMMARY, 25), Share::main(WRONG_GUESS, 35)],
};

const TRUE_OR_FALSE: &str = "Return True for a right guess, and False for a wrong one.";
const NO_TRUTH: &[(Way, &str, &str)] = &[
    (Way::NoResult, "it does not return True or False", TRUE_OR_FALSE),
    (Way::WrongType, "it does not return True or False", TRUE_OR_FALSE),
];
const TAKES_PHRASE: Rule = Rule::new(
    RIGHT_GUESS,
    "it refuses the right phrase",
    "Compare two of a kind: the answer is a list of characters in lower case, and the guess is a string.",
)
.worded_for(NO_TRUTH);
const REFUSES_OTHERS: Rule = Rule::new(
    WRONG_GUESS,
    "it accepts a wrong phrase",
    "The guess has to be the whole phrase, with its punctuation.",
)
.worded_for(NO_TRUTH);
const ASKS_PHRASE: Rule =
    Rule::new(RIGHT_GUESS, "it does not ask for the phrase", "Read the player's guess with input().");
const SAYS_WRONG: Rule = Rule::new(
    WRONG_GUESS,
    "a wrong guess gets no message",
    "Tell the player that their guess was incorrect.",
);
const MEANS_IT: Rule = Rule::new(
    SUMMARY,
    "the messages for a right and a wrong guess are swapped",
    "Check which goes with which condition.",
);
const PRINT_BOTH: &str = "After a right guess, print the number of turns and the cash that it was given.";
pub const WIN_TURNS: Rule = Rule::new(SUMMARY, "the win does not show the right number of turns", PRINT_BOTH)
    .worded_for(&[(Way::Swapped, "the win has the turns and the cash the wrong way round", PRINT_BOTH)]);
pub const WIN_CASH: Rule = Rule::new(SUMMARY, "the win does not show the right cash", PRINT_BOTH);

pub fn do_guess_puzzle(edition: &Edition) -> Vec<Case> {
    const PHRASE: &str = "let's get going!";
    let mut wins =
        vec![("back to the basics", 2, 1000), (PHRASE, 23, 12350), ("catch-22, again?", 9, 0), ("a", 1, 0)];
    wins.extend(edition.sample(3).map(|phrase| (phrase, 100, 650)));
    wins.extend([3, 4, 6, 12, 17, 35].map(|turn| (PHRASE, turn, 250 + 450 * turn)));
    let mut cases: Vec<Case> =
        wins.iter().map(|&(phrase, turn, cash)| guess_case(phrase, turn, cash, phrase)).collect();
    let wrong = "testing||let's|let's get|going!|let's get going|lets get going!|let's get going!!|let's get going! now|\
        xet's get going!|let's got going!|let's get going?|get let's going!|let'sgetgoing!|---'- --- -----!";
    cases.extend(wrong.split('|').map(|line| guess_case(PHRASE, 23, 12350, line)));
    for line in [PHRASE.to_uppercase(), format!(" {PHRASE} ")] {
        cases.push(with(guess_case(PHRASE, 23, 12350, &line), |rules| rules.has_free_input = true));
    }
    cases
}

fn guess_case(phrase: &str, turn: u64, cash: u64, line: &str) -> Case {
    let score = format!("{} and ${cash}", text::count(turn as usize, "turn"));
    let (rule, checks, said, demands) = if line == phrase {
        let demands = vec![
            Demand::new(Wanted::Number(Quantity::Turns, turn), &score, WIN_TURNS),
            Demand::new(Wanted::Number(Quantity::Cash, cash), &score, WIN_CASH),
            Demand::new(Wanted::Meaning, "a message that it is right", MEANS_IT),
        ];
        (TAKES_PHRASE, vec![RIGHT_GUESS, SUMMARY], news("a right guess", "that is right", ""), demands)
    } else {
        let demands = vec![
            Demand::new(Wanted::Message, "a message that it is wrong", SAYS_WRONG),
            Demand::new(Wanted::Meaning, "a message that it is wrong", MEANS_IT),
        ];
        (REFUSES_OTHERS, vec![WRONG_GUESS], news("a wrong guess", "not the phrase", ""), demands)
    };
    let play = common::call_play(
        &[line],
        ASKS_PHRASE,
        common::screen(vec![said], None, ScreenRules::new(RETURNS, demands)),
    );
    let given = format!("With the answer {phrase:?}, turn {turn}, cash {cash} and the input {line:?}");
    let rules = Some(CallRules { given, checks, result: Some(rule.into()), ..CallRules::default() });
    let arguments = vec![Value::chars(phrase), Value::Int(turn as i64), Value::Int(cash as i64)];
    Case {
        after: arguments.clone(),
        arguments,
        result: Value::Bool(line == phrase),
        play,
        rules,
        ..Case::default()
    }
}
