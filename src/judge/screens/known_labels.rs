//! Reads the commonest labels of the major languages, to find a right number under the wrong one.

use super::Seen;
use super::seen::SeenLine;
use super::tokens::{self, Token};
use crate::expect::Quantity;

/// The most words between a label and a number that it wrongly names. A right reading may reach further.
const REACH: usize = 8;

fn labels_of(quantity: Quantity) -> &'static [&'static str] {
    match quantity {
        Quantity::Turns | Quantity::TurnsFromZeroOrOne => &["turn", "try", "spin"],
        Quantity::Cash => &["cash", "score"],
        Quantity::Spin => &["spin"],
    }
}

fn tokens(line: &SeenLine) -> &[Token] {
    line.tokens.get_or_init(|| tokens::of(&line.text))
}

fn is_label_of(token: Token, quantity: Quantity) -> bool {
    matches!(token, Token::Label(label) if labels_of(quantity).contains(&label))
}

pub fn has_label(line: &SeenLine, quantity: Quantity) -> bool {
    tokens(line).iter().any(|token| is_label_of(*token, quantity))
}

/// Whether a line that tells of a win has another number than `right` just before the quantity's label.
pub fn states_another(line: &SeenLine, quantity: Quantity, right: &[u64]) -> bool {
    let states = |pair: &[Token]| {
        matches!(pair[0], Token::Number(number) if !right.contains(&number)) && is_label_of(pair[1], quantity)
    };
    line.message.contains("won in # ") && tokens(line).windows(2).any(states)
}

/// Whether the number stands only under other labels, and another number stands under its own. Only a stretch
/// between two commas or line ends that has one number is read, so there is no other way to read it.
pub fn is_mislabelled(screens: &[Seen], (quantity, number): (Quantity, u64)) -> bool {
    let (mut is_under_other, mut has_usurper) = (false, false);
    let lines = screens.iter().flat_map(|seen| &seen.lines).filter(|line| !line.numbers.is_empty());
    for stretch in lines.flat_map(|line| tokens(line).split(|token| matches!(token, Token::Gap | Token::End)))
    {
        let is_single = stretch.iter().filter(|token| matches!(token, Token::Number(_))).count() == 1;
        let has_own = stretch.iter().any(|token| is_label_of(*token, quantity));
        let has_other = stretch.iter().any(|it| matches!(it, Token::Label(_)) && !is_label_of(*it, quantity));
        if !stretch.contains(&Token::Number(number)) {
            has_usurper |= is_single && has_own && !has_other;
        } else if is_single && has_other && !has_own {
            is_under_other = true;
        } else {
            return false;
        }
    }
    is_under_other && has_usurper
}

/// Whether each of two numbers has the other's label, and no reading of the labels makes both right.
pub fn are_swapped(seen: &Seen, first: (Quantity, u64), second: (Quantity, u64)) -> bool {
    let tokens: Vec<Token> = seen.lines.iter().flat_map(|line| tokens(line)).copied().take(600).collect();
    let places = |is_wanted: &dyn Fn(Token) -> bool| -> Vec<usize> {
        (0..tokens.len()).filter(|&at| is_wanted(tokens[at])).take(50).collect()
    };
    // A currency sign marks money, in any language.
    let has_sign = |number: u64| {
        let is_signed =
            |pair: &[Token]| pair.contains(&Token::Currency) && pair.contains(&Token::Number(number));
        let starts_with_sign = |pair: &[Token]| pair == [Token::Currency, Token::Number(number)];
        let sign_leads = tokens.windows(2).any(|pair| matches!(pair, [Token::Currency, Token::Number(_)]));
        tokens.windows(2).any(|pair| if sign_leads { starts_with_sign(pair) } else { is_signed(pair) })
    };
    if has_sign(first.1) != has_sign(second.1) {
        return has_sign(first.1) != (first.0 == Quantity::Cash);
    }
    // Every label of a quantity with each place of a number that it could belong to.
    let links = |quantity: Quantity, number: u64, reach: usize| {
        let mut links = vec![];
        for label in places(&|token| is_label_of(token, quantity)) {
            let is_near = |at: &usize| {
                at.abs_diff(label) <= reach && !tokens[label.min(*at)..label.max(*at)].contains(&Token::End)
            };
            links.extend(
                places(&|token| token == Token::Number(number))
                    .into_iter()
                    .filter(is_near)
                    .map(|at| (label, at)),
            );
        }
        links
    };
    // Of one reading: whether both labels stand in the order of their numbers, and how near the nearest label is.
    let reading = |of_first: u64, of_second: u64, reach: usize| {
        let (ones, others) = (links(first.0, of_first, reach), links(second.0, of_second, reach));
        let has_both = ones.iter().any(|a| others.iter().any(|b| (a.0 < b.0) == (a.1 < b.1)));
        (
            has_both,
            ones.iter().chain(&others).map(|(label, at)| label.abs_diff(*at)).min().unwrap_or(usize::MAX),
        )
    };
    let (has_right, nearest_right) = reading(first.1, second.1, 3 * REACH);
    let (has_wrong, nearest_wrong) = reading(second.1, first.1, REACH);
    let is_wrong_nearer = nearest_wrong == 1 && nearest_right > 2;
    !has_right && (is_wrong_nearer || (has_wrong && (nearest_wrong == 1 || nearest_right > 1)))
}

#[cfg(test)]
mod tests {
    use super::super::Reader;
    use super::*;

    fn read(text: &str) -> Seen {
        Reader::new(None, []).read(text)
    }

    fn swapped(text: &str) -> bool {
        are_swapped(&read(text), (Quantity::Turns, 7), (Quantity::Cash, 1400))
    }

    #[test]
    fn two_numbers_are_swapped_only_if_no_reading_makes_them_right() {
        for layout in [
            "Turn: {t}  Cash: {c}",
            "Cash: {c}\nTurn: {t}",
            "{t} turns, {c} dollars",
            "after {t} turns and with ${c} cash!",
            "Turn Cash\n{t} {c}",
            "Turns\n{t}\nMoney\n{c}",
            "{c} dollars on turn {t}",
            "Round ...... {t}\nBank ....... {c}",
            "It took {t} turns to make {c}",
            "Turnos: {t}\nDinero: {c}",
            "Runden: {t}, Geld: {c}",
            "Kierros {t}: {c} \u{20ac}",
            "\u{4f60}\u{7528}\u{4e86}{t}\u{4e2a}\u{56de}\u{5408}\u{ff0c}\u{73b0}\u{91d1}{c}",
        ] {
            let show = |turn: &str, cash: &str| layout.replace("{t}", turn).replace("{c}", cash);
            assert!(!swapped(&show("7", "1400")), "{layout}");
            assert!(swapped(&show("1400", "7")), "{layout}");
        }
        for text in [
            "7 1400",
            "Your turn! 1400 | 7",
            "Cash in! You took 7 turns and won 1400",
            "You won 1400 turn 7",
            "Your cash after 7 turns is 1400",
            "| HIDDEN | CASH | TURN | CALLED |\n| 7 | 1,400 | 7 | 6 |",
        ] {
            assert!(!swapped(text), "{text}");
        }
    }

    #[test]
    fn a_number_is_mislabelled_only_if_another_has_its_label() {
        for (text, is_wrong) in [
            ("Score: 7\nTurns: 930", true),
            ("Points: 7, guesses: 930", true),
            ("Score: 930\nTurns: 7", false),
            ("Score: 7", false),
            ("Score: 7\nTurns left: 3", false),
            ("Score: 7\nBest number of turns: 3", false),
            ("Solved in 7\nScore: 7\nTurns: 3", false),
        ] {
            assert_eq!(is_mislabelled(&[read(text)], (Quantity::Turns, 7)), is_wrong, "{text}");
        }
    }
}
