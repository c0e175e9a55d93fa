//! Work that is right, but not where or how the grader first looks for it.

use crate::feedback::check;
use crate::support::says;
use crate::{LINGO, WHEEL, edited, scratch};

/// Every function of the solution moved into `main`, above a line that may use `main`'s own variables.
fn nested(source: &str) -> String {
    let (head, rest) = source.split_at(source.find("def ").unwrap());
    let (functions, main) = rest.split_once("def main() -> None:\n").unwrap();
    format!(
        "{head}def main() -> None:\n{}{main}",
        functions.replace('\n', "\n    ").replacen("def", "    def", 1) + "pass\n"
    )
}

#[test]
fn nested_functions_lose_the_name_check_alone() {
    let scratch = scratch();
    scratch.write("mine.py", nested(LINGO));
    says(
        &scratch.exits(1, "check lingo mine.py"),
        &["its def is nested in another function", "Total: 93.5/100"],
    );

    // This one cannot be called without the game around it.
    let closure = edited(&nested(LINGO), &[("guess not in allWords", "guess not in allWords + [secret]")]);
    scratch.write("mine.py", closure);
    says(
        &scratch.exits(1, "check lingo mine.py --item getGuess"),
        &["its def is inside something else", "0/15"],
    );
}

#[test]
fn parameters_in_another_order_lose_the_name_check_alone() {
    let edits = [
        ("(puzzle: list[str], letter: str, answer: list[str])", "(letter, answer, puzzle)"),
        ("update_puzzle(puzzle, letter, answer)", "update_puzzle(letter, answer, puzzle)"),
    ];
    says(
        &check(1, WHEEL, "", &edits),
        &["its parameters are in another order", "letter, answer, puzzle", "Total: 98.5/100"],
    );
    let unnamed = [("(guess: str, secret: str) -> None:", "(b, a):\n    guess, secret = a, b")];
    says(&check(1, LINGO, "printStatus", &unnamed), &["in another order", "9/10"]);
}

#[test]
fn a_function_that_mixes_up_its_own_parameters_is_wrong() {
    let edits = [
        ("statusList = list(guess)", "statusList = list(secret)"),
        ("secretList = list(secret)", "secretList = list(guess)"),
    ];
    says(&check(1, LINGO, "printStatus", &edits), &["the wrong way round", "0/10"]);
}

#[test]
fn a_file_that_only_starts_another_is_graded_by_that_one_and_flagged() {
    let scratch = scratch();
    scratch.write("class/s01/lingo.py", "from words_game import main\nmain()\n");
    scratch.write("class/s01/words_game.py", LINGO);
    scratch.write("class/s02/lingo.py", "import play\nplay.main()\n");
    scratch.write(
        "class/s02/play.py",
        edited(LINGO, &[("range(len(statusList)):\n        if", "range(4):\n        if")]),
    );
    scratch.run("grade lingo class --out out");
    assert_eq!(scratch.grades(&["score", "game"]), ["100 30", "85 30"]);
    says(&scratch.student("s01")["flags"].to_string(), &["lingo.py only starts words_game.py"]);
}

#[test]
fn the_answers_that_a_question_lists_are_tried() {
    let opening =
        "    printIntro()\n    while input('[S]hort or [L]ong? ') not in ('S', 'L'):\n        pass\n";
    let closing = "    main()\n    while input('Ancora? (certo/basta) ') != 'basta':\n        pass\n";
    check(0, LINGO, "game", &[("    printIntro()\n", opening), ("\n    main()\n", &format!("\n{closing}"))]);
}

#[test]
fn a_secret_with_dashes_between_its_letters_counts() {
    check(0, LINGO, "game", &[("{secret}.", "{'-'.join(secret.upper())}.")]);
    let leak = ("    turns = 1\n", "    turns = 1\n    print('-'.join(secret))\n");
    says(&check(1, LINGO, "game", &[leak]), &["shown before the game ends"]);
}

#[test]
fn what_the_machine_lacks_goes_to_review() {
    for (line, said) in [
        ("import locale; locale.currency(1)", "it needs a locale"),
        ("open('/no/such/dictionary')", "it needs a file outside its folder"),
        ("from cs21s19 import randBoolean", "it uses randBoolean"),
        ("import cs21s19; cs21s19.drawBoard()", "it uses drawBoard"),
        ("from tinsel import Red; print(Red.ON + 'hi')", "it imports tinsel"),
    ] {
        let edit = format!("    {line}\n    printIntro()\n");
        says(&check(2, LINGO, "", &[("    printIntro()\n", &edit)]), &[&format!("review: {said}")]);
    }
    says(
        &check(1, LINGO, "game", &[("import getWords", "import getwords")]),
        &["it crashes with ImportError"],
    );
}

#[test]
fn a_missing_package_hides_no_fault() {
    let import = ("from random", "from tinsel import sparkle\nfrom random");
    let said = check(1, LINGO, "", &[import, ("turns = 1", "turns = 0"), ("secretList[i] = \".\"", "pass")]);
    says(&said, &["does not use up its letter", "the number of turns is wrong", "it imports tinsel"]);
}
