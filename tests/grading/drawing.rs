//! Programs that draw in other ways than the solution of a small lab does.

use crate::learning::check;
use crate::support::says;

const QUIZ: &str = "
import random
sums = [(2, 3), (4, 4), (5, 7), (6, 9), (8, 5), (9, 9), (7, 4)]
for a, b in random.sample(sums, 3):
    print(a, 'times', b)
    print('Correct.' if input('Product: ') == str(a * b) else 'Wrong.')
";
const SAMPLE: &str = "random.sample(sums, 3)";

#[test]
fn a_sample_may_be_drawn_from_what_is_left_but_may_not_repeat() {
    let popping = "[sums.pop(random.randrange(len(sums))) for _ in range(3)]";
    let by_keys = "sorted(sums, key=lambda _: random.random())[:3]";
    for other in [popping, by_keys, "[sums.pop(int(random.random() * len(sums))) for _ in range(3)]"] {
        check(0, (QUIZ, ""), &[(SAMPLE, other)]);
    }
    check(0, (&QUIZ.replace(SAMPLE, popping), ""), &[(popping, SAMPLE)]);
    let repeating = "[random.choice(sums) for _ in range(3)]";
    says(&check(1, (QUIZ, ""), &[(SAMPLE, repeating)]), &["the same thing twice"]);
}

#[test]
fn every_order_of_a_shuffle_is_as_likely_as_any_other() {
    let code = "import random\ndef code():\n    digits = list('0123456789')\n    random.shuffle(digits)\n    \
        return ''.join(digits[:3])\n";
    let again =
        "digits = []\n    while len(set(digits)) < 3:\n        digits = random.choices('0123456789', k=3)";
    check(0, (code, ""), &[("random.shuffle(digits)", again)]);
    check(0, (code, ""), &[("digits[:3]", "random.sample(digits, 3)")]);
    check(1, (code, ""), &[("'0123456789'", "'123456789'")]);
}

#[test]
fn a_drawn_list_in_another_order_fails_only_where_the_solution_sorts() {
    let ship = "import random\ndef ship():\n    at = random.randrange(4)\n    return [at, at + 1]\n";
    let turned = [("[at, at + 1]", "[at + 1, at]")];
    says(&check(2, (ship, ""), &turned), &["the right items, but in an order"]);
    check(1, (ship, ""), &[("[at, at + 1]", "[at + 2, at]")]);
    let sorting = ship.replace("[at, at + 1]", "sorted([at, at + 1])");
    check(1, (&sorting, ""), &[("sorted([at, at + 1])", "[at + 1, at]")]);
}

#[test]
fn a_win_on_the_last_try_of_a_counted_loop_is_played() {
    let game = "
import random
secret = random.randint(1, 50)
for tries in range(9):
    if int(input('Guess: ')) == secret:
        print('You win.')
        break
else:
    print('You lose.')
";
    check(1, (game, ""), &[("== secret", "== secret and tries < 8")]);
}

#[test]
fn a_program_that_draws_more_than_it_uses_is_not_failed_for_other_dice() {
    let game = "
import random
dice = [1, 1, 1]
for _ in range(3):
    for word in input('Roll which: ').split():
        if word in ('1', '2', '3'):
            dice[int(word) - 1] = random.randint(1, 6)
    print('Dice:', *dice)
";
    check(0, (game, ""), &[("input('Roll which: ').split()", "sorted(set(input().split()))")]);
    let of_three = "[random.randint(1, 6) for _ in dice][int(word) - 1]";
    check(2, (game, ""), &[("random.randint(1, 6)", of_three)]);
}

#[test]
fn one_pick_among_all_pairs_is_not_failed_for_another_pair() {
    let game = "
import random
pit, gold = random.sample(range(1, 6), 2)
while (room := int(input('Room: '))) not in (pit, gold):
    print('Empty.')
print('You win.' if room == gold else 'You lose.')
";
    let pairs = "random.choice([(a, b) for a in range(1, 6) for b in range(1, 6) if a != b])";
    check(2, (game, ""), &[("random.sample(range(1, 6), 2)", pairs)]);
}

const HIGH_LOW: &str = "
import random
secret = random.randint(1, 20)
while True:
    guess = int(input('Guess: '))
    if guess == secret:
        break
    print('Too low.' if guess < secret else 'Too high.')
print('Right, it was', secret)
";

#[test]
fn a_secret_that_is_picked_again_in_each_turn_fails_and_a_remark_that_is_drawn_does_not() {
    let again = "    secret = random.randint(1, 20)\n    if guess ==";
    says(&check(1, (HIGH_LOW, ""), &[("    if guess ==", again)]), &["the secret changes during a game"]);
    let remark = "    print('Hm' + 'm' * random.randint(1, 20))\n    if guess ==";
    check(0, (HIGH_LOW, ""), &[("    if guess ==", remark)]);
}

#[test]
fn a_clue_is_no_refusal_although_it_changes_nothing() {
    says(&check(1, (HIGH_LOW, ""), &[("guess < secret", "guess > secret")]), &["the one for too high"]);
    check(0, (HIGH_LOW, ""), &[("Too low.", "Go higher!"), ("Too high.", "Go lower!")]);
}
