//! The built-in list's obscene words and slurs are legal guesses, and nothing more.

use super::{Desk, project};
use std::fs;

fn unfit() -> Vec<String> {
    let unscramble = |letter: u8| char::from(b'a' + (letter - b'a' + 13) % 26);
    let list = fs::read_to_string(project("words/unfit.rot13")).unwrap();
    list.lines().map(|word| word.bytes().map(unscramble).collect()).collect()
}

#[test]
fn none_is_a_secret_a_hint_or_in_a_starter() {
    let desk = Desk::new();
    desk.expect("solve --all --csv games.csv", 0, "total");
    desk.expect("starter lingo lab", 0, "");
    let hints = desk.expect("hint --top 60000", 0, "tares").out;
    let mut texts = vec![desk.read("games.csv"), desk.read("lab/words.txt"), hints];
    texts.push(fs::read_to_string(project("src/labs/lingo/everyday.txt")).unwrap());
    for game in fs::read_dir(project("fixtures/lingo/transcripts")).unwrap() {
        texts.push(fs::read_to_string(game.unwrap().path()).unwrap());
    }
    let unfit = unfit();
    for word in texts.iter().flat_map(|text| text.split(|c: char| !c.is_ascii_lowercase())) {
        assert!(!unfit.iter().any(|unfit| unfit == word), "{word}");
    }
}

#[test]
fn a_person_may_still_guess_one() {
    let (desk, word) = (Desk::new(), &unfit()[0]);
    for line in ["play lingo --seed 1", "play lingo --seed 1 --first-letter"] {
        let said = desk.typing(line, &format!("{word}\n")).out;
        assert!(said.contains("Guess  2"), "{said}");
    }
    desk.write("game.txt", &format!("playgrade transcript 1\nsecret: ghoul\n\n> {word}\n> ghoul\n"));
    desk.expect("hint --transcript game.txt", 0, word);
    let solution = project("fixtures/lingo/solution/lingo.py");
    let replayed = desk.command("replay lingo game.txt --program").arg(solution).output().unwrap();
    assert!(replayed.status.success(), "{replayed:?}");
}
