//! Scores that an instructor would sign: the cap, the shares, no score for an error, and the same one every time.

use crate::feedback::check;
use crate::support::{says, zip};
use crate::{LINGO, WHEEL, edited, scratch};

const FIXED: (&str, &str) = ("choice(allWords)", "'tiger'");

#[test]
fn an_unplayable_program_is_capped() {
    for (source, edit, reason) in [
        (LINGO, FIXED, "every game is the same"),
        (LINGO, ("statusList[i].upper()", "statusList[i].uper()"), "most games crash or hang"),
        (WHEEL, ("        turn += 1\n", "        done = True\n"), "the game ends after one turn"),
        (WHEEL, ("== list_to_string(answer)", "== answer"), "the game cannot be won"),
    ] {
        let said = check(1, source, "", &[edit]).replace('\n', " ");
        says(&said, &["Total: 70/100", reason]);
    }
}

#[test]
fn a_fault_that_ordinary_games_miss_is_not_capped() {
    let late = (
        "        printStatus(guess, secret)\n",
        "        printStatus(guess, secret)\n        1 / (turns - 40)\n",
    );
    let on_quit = ("{secret}.", "{secrte}.");
    for edit in [late, on_quit] {
        assert!(!check(1, LINGO, "", &[edit]).contains("capped"));
    }
}

#[test]
fn the_report_says_when_the_cap_applied_and_the_settings_change_it() {
    let scratch = scratch();
    scratch.write("class/s01/lingo.py", edited(LINGO, &[FIXED]));
    scratch.run("grade lingo class --out out");
    assert_eq!(
        scratch.grades(&["score", "game", "adjustment"]),
        ["70 27 capped at 70: every game is the same"]
    );
    says(&scratch.read("out/feedback/s01.txt"), &["Score: 70/100", "the score is capped at 70"]);
    for (settings, score) in [
        ("[unplayable]\npercent = 50", "50"),
        ("[unplayable]\ncap = false", "97"),
        ("[unplayable]\ncap = false\n[shares.game]\nsecret = 90", "85"),
    ] {
        scratch.write("s.toml", settings);
        scratch.run("grade lingo class --out out --config s.toml");
        assert_eq!(scratch.grades(&["score"]), [score]);
    }
    scratch.write("s.toml", "[shares.game]\nsecrte = 1");
    says(&scratch.exits(2, "grade lingo class --out out --config s.toml"), &["s.toml", "shares.game.secret"]);
}

#[test]
fn an_untouched_skeleton_earns_nothing() {
    let scratch = scratch();
    for lab in ["lingo", "wheel"] {
        scratch.run(&format!("starter {lab} {lab}"));
        says(&scratch.exits(1, &format!("check {lab} {lab}")), &["Total: 0/100"]);
    }
}

#[test]
fn an_error_gives_no_score_anywhere() {
    let scratch = scratch();
    // No file system takes this name, so the grader cannot set the program up.
    let name = format!("s01/{}.txt", "x".repeat(300));
    let files = [("s01/lingo.py", LINGO.as_bytes()), (&*name, b"x"), ("s02/lingo.py", LINGO.as_bytes())];
    scratch.write("class.zip", zip(&files));
    says(&scratch.run("grade lingo class.zip --out out"), &["no score yet", "average 100/100"]);
    assert_eq!(scratch.grades(&["outcome", "score", "game"]), ["error  ", "correct 100 30"]);
    says(&scratch.read("out/items.csv"), &["s01,game,error,,30,\"the grader broke"]);
    says(&scratch.read("out/feedback/s01.txt"), &["Score: no score yet", "-/30"]);
    assert!(scratch.student("s01")["score"].is_null());
}

#[test]
fn a_program_near_a_limit_gets_the_same_mark_every_time() {
    let counting = |to: &str| format!("    n = 0\n    while n < {to}:\n        n += 1\n");
    let intro = |to: &str| edited(LINGO, &[("    print(\"Welcome", &(counting(to) + "    print(\"Welcome"))]);
    let on_b = counting("12000 or guess[0] == 'b'") + "    statusList = list(guess)\n";
    // Each turn of these loops counts as two lines.
    let programs =
        [intro("49990"), intro("50010"), edited(LINGO, &[("    statusList = list(guess)\n", &on_b)])];
    let scratch = scratch();
    scratch.write(
        "s.toml",
        "[limits]\nlines = 100000\n[handout]\nleave_out = ['exactMatch', 'inexactMatch', 'game']",
    );
    for (kind, program) in programs.iter().enumerate() {
        for copy in 0..if kind == 2 { 2 } else { 5 } {
            scratch.write(&format!("class/k{kind}c{copy}/lingo.py"), format!("{program}# {copy}\n"));
        }
    }
    for jobs in [1, 6] {
        scratch.run(&format!("grade lingo class --out out{jobs} --config s.toml --jobs {jobs}"));
        let rows = scratch.rows(&format!("out{jobs}/grades.csv"));
        let mut marks: Vec<_> =
            rows.iter().map(|row| format!("{} {}", row["printIntro"], row["printStatus"])).collect();
        marks.dedup();
        assert_eq!(marks, ["5 10", "0 10", "5 0"]);
    }
}
