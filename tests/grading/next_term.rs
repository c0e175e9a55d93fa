//! A handout that has changed in every way that the settings allow.

use crate::support::says;
use crate::{LINGO, WHEEL, edited, scratch};

#[test]
fn lingo_with_other_names_a_quit_word_and_a_turn_limit() {
    let scratch = scratch();
    let renamed = edited(
        LINGO,
        &[
            ("cs21s19", "cs21f27"),
            ("getWords", "load_words"),
            ("getGuess", "ask"),
            ("QUIT", "STOP"),
            ("def printIntro", "def hello"),
            ("printIntro()", "hello()"),
        ],
    );
    let limited = edited(
        &renamed,
        &[(
            "        guess = ask(allWords)\n",
            "        if turns == 6:\n            break\n        guess = ask(allWords)\n",
        )],
    );
    scratch.write("class/s01/wordle.py", &limited);
    scratch.write("class/s02/wordle.py", &renamed);
    scratch.write("class/s03/wordle.py", edited(&limited, &[("turns == 6", "turns == 5")]));
    scratch.write("class/s04/wordle.py", edited(&limited, &[("STOP", "QUIT")]));
    scratch.run("grade lingo class --out out --config tests/samples/settings-1.toml");
    let failed = scratch.rows("out/items.csv").into_iter().filter(|row| row["verdict"] != "pass");
    let failed: Vec<_> =
        failed.map(|row| format!("{} {}: {}", row["submission"], row["item"], row["reason"])).collect();
    let expected = [
        "s02 game: the game goes on past its turn limit",
        "s03 game: the game ends on a wrong guess",
        "s04 getGuess: it refuses a valid line",
        "s04 game: STOP does not end the game",
    ];
    assert_eq!(failed, expected);
    assert_eq!(scratch.grades(&["score", "max_score"])[0], "105 105");
}

#[test]
fn wheel_of_fortune_with_another_wheel_and_a_turn_limit() {
    let scratch = scratch();
    scratch.write(
        "s.toml",
        "[handout]\nlibrary = 'show'\nwheel = [5, 10, 25]\nturn_limit = 10\n[names]\nmenu = 'choose'\n",
    );
    let renamed =
        edited(WHEEL, &[("utilsWheelOfFortune", "show"), ("menu", "choose"), ("spin == -1", "False")]);
    scratch.write("a.py", edited(&renamed, &[("while not done:", "while not done and turn <= 10:")]));
    scratch.write("b.py", renamed);
    scratch.run("check wheel a.py --config s.toml");
    says(&scratch.exits(1, "check wheel b.py --config s.toml"), &["past its turn limit"]);
}

#[test]
fn each_switch_turns_its_ruling() {
    let scratch = scratch();
    for (lab, switch, edit, by_default) in [
        ("lingo", "strict_quit = false", ("guess != \"QUIT\"", "guess.upper() != \"QUIT\""), 1),
        ("lingo", "require_opening_status = true", ("    print(\"- - - - -\")\n", ""), 0),
        (
            "lingo",
            "extra_questions = false",
            ("    printIntro()\n", "    printIntro()\n    input('Name? ')\n"),
            0,
        ),
        ("wheel", "require_welcome = true", ("    print(\"Welcome to Wheel of Fortune!\")\n", ""), 0),
        (
            "wheel",
            "require_answer_after_win = true",
            ("    print(\"The phrase was", "    if choice == 3: print(\"It was"),
            0,
        ),
    ] {
        let source = if lab == "lingo" { LINGO } else { WHEEL };
        scratch.write("s.toml", format!("[rulings]\n{switch}"));
        scratch.write("plain.py", source);
        scratch.write("mine.py", edited(source, &[edit]));
        scratch.exits(by_default, &format!("check {lab} mine.py"));
        scratch.exits(1 - by_default, &format!("check {lab} mine.py --config s.toml"));
        scratch.run(&format!("check {lab} plain.py --config s.toml"));
    }
    scratch.write("s.toml", "[rulings]\nblame_once = false");
    scratch.write("mine.py", edited(WHEEL, &[("count += 1", "count = 1")]));
    scratch.run("check wheel mine.py --item do_spin_wheel");
    scratch.exits(1, "check wheel mine.py --item do_spin_wheel --config s.toml");
}

#[test]
fn a_missing_or_old_python_gets_one_message() {
    let scratch = scratch();
    scratch.write("s.toml", "[handout]\npython = '3.99'");
    let check = "check lingo fixtures/lingo/solution";
    says(
        &scratch.exits(2, &format!("{check} --config s.toml")),
        &["the course uses Python 3.99", "--python"],
    );
    says(
        &scratch.exits(2, &format!("{check} --python no-such-python")),
        &["cannot run no-such-python", "3.9 or later"],
    );
    scratch.write("old", "#!/bin/sh\necho '[3, 6, 9]'\n");
    std::fs::set_permissions(scratch.path("old"), std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .unwrap();
    says(&scratch.exits(2, &format!("{check} --python ./old")), &["Python 3.6.9, which is too old"]);
}

#[test]
fn a_class_of_the_other_lab_is_pointed_out() {
    let said = crate::scratch().run("grade wheel fixtures/lingo/class --out out");
    assert!(said.contains("Check that this is the right lab"), "{said}");
}
