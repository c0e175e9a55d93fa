//! The labs of the first weeks, whose solutions have no functions, keep no count and check no input.

use crate::learning::check;
use crate::support::says;

#[test]
fn a_sign_has_to_be_right_unless_it_is_put_in_words() {
    let lab = ("a = int(input('From: '))\nb = int(input('To: '))\nprint('Change:', b - a)\n", "");
    says(&check(1, lab, &[("b - a", "a - b")]), &["the wrong sign"]);
    says(&check(1, lab, &[("b - a", "abs(b - a)")]), &["the wrong sign"]);
    check(0, lab, &[("'Change:', b - a", "'Down by' if b < a else 'Up by', abs(b - a)")]);
    check(0, lab, &[("b - a)", "abs(b - a))\nprint('It went down.' if b < a else 'It went up.')")]);
    check(0, lab, &[("b - a)", "'- ' if b < a else '', abs(b - a))")]);
}

#[test]
fn praise_that_is_always_the_same_goes_to_review() {
    let solution =
        "n = int(input('Score: '))\nprint('Points:', n * 3)\nprint('Great job' if n > 50 else 'Good job')\n";
    check(2, (solution, ""), &[("'Great job'", "'Good job'")]);
}

const LEAP_YEAR: &str = "
year = int(input('Year: '))
if year % 4 == 0 and (year % 100 != 0 or year % 400 == 0):
    print(year, 'is a leap year')
else:
    print(year, 'is not a leap year')
";

#[test]
fn centuries_are_tried_and_a_last_answer_with_not_in_it_is_no_complaint() {
    check(1, (LEAP_YEAR, ""), &[(" or year % 400 == 0", "")]);
    check(1, (LEAP_YEAR, ""), &[("if year", "if not (year"), ("== 0):", "== 0)):")]);
    check(
        0,
        (LEAP_YEAR, ""),
        &[("is a leap year", "has 366 days"), ("is not a leap year", "has no 29 February")],
    );
}

#[test]
fn two_results_may_not_be_swapped_or_merged() {
    let solution = "
speed = int(input('Wind: '))
print('That is a', 'storm' if speed >= 90 else 'gale' if speed >= 60 else 'breeze')
";
    check(1, (solution, ""), &[("'storm' if", "'gale' if"), ("else 'gale' if", "else 'storm' if")]);
    check(1, (solution, ""), &[("'storm'", "'gale'")]);
    check(0, (solution, ""), &[("storm", "tempest"), ("gale", "strong wind")]);
}

#[test]
fn a_first_number_that_is_thrown_away_is_no_extra_question() {
    let solution = "
total = 0
number = int(input('Number: '))
while number != 0:
    total += number
    number = int(input('Number: '))
print('Sum:', total)
";
    let (adds, asks) = ("    total += number\n", "    number = int(input('Number: '))\n");
    check(1, (solution, ""), &[(&format!("{adds}{asks}"), &format!("{asks}{adds}"))]);
    check(0, (solution, ""), &[("total = 0", "print('Hello,', input('Name: '))\ntotal = 0")]);
}

#[test]
fn a_cipher_is_given_capitals_and_its_words_are_no_translation() {
    let solution = "
text, shift = input('Text: '), int(input('Shift: '))
result = ''
for letter in text:
    base = 65 if letter.isupper() else 97
    result += chr((ord(letter) - base + shift) % 26 + base) if letter.isalpha() else letter
print('Coded:', result)
";
    check(1, (solution, ""), &[("+ shift", "- shift")]);
    check(1, (solution, ""), &[("letter.isalpha()", "letter.islower()")]);
}

#[test]
fn a_half_may_be_rounded_either_way_and_a_rounded_echo_left_out() {
    let lab = ("c = float(input('Celsius: '))\nprint(f'{c:.1f} C is {c * 9 / 5 + 32:.1f} F')\n", "");
    check(0, lab, &[("{c:.1f} C is ", ""), ("+ 32:", "+ 32.0001:")]);
    check(1, lab, &[("+ 32:", "+ 32.3:")]);
}

#[test]
fn a_range_with_one_number_too_many_fails() {
    let solution = "
import random
for _ in range(3):
    a, b = random.randint(2, 9), random.randint(2, 9)
    answer = int(input(f'{a} x {b}? '))
    print('Right!' if answer == a * b else f'It is {a * b}.')
";
    check(1, (solution, ""), &[("a, b = random.randint(2, 9)", "a, b = random.randint(2, 10)")]);
}

#[test]
fn a_word_that_the_prompt_names_does_not_hide_another_way_to_draw() {
    let solution = "
import random
beats = {'rock': 'scissors', 'paper': 'rock', 'scissors': 'paper'}
while (player := input('rock, paper, scissors or quit: ')) != 'quit':
    computer = random.choice(list(beats))
    print('I pick', computer)
    print('Tie.' if player == computer else 'You win!' if beats[player] == computer else 'I win!')
";
    let dealt = "hand = list(beats)\n    random.shuffle(hand)\n    computer = hand.pop()";
    check(0, (solution, ""), &[("computer = random.choice(list(beats))", dealt)]);
}

#[test]
fn a_solution_passes_with_many_pauses_a_shuffled_word_or_a_large_table() {
    let pauses =
        "import random\nwhile random.randint(1, 6) != 6:\n    input('Press Enter')\nprint('A six!')\n";
    let scramble = "import random\nletters = list('function')\nrandom.shuffle(letters)\nprint(''.join(letters))\n\
        print('Right!' if input('Word: ') == 'function' else 'Wrong.')\n";
    let table = "size = int(input('Size: '))\nfor row in range(1, size + 1):\n    for column in range(1, size + 1):\n        \
        print(f'{row * column:4}', end='')\n    print()\n";
    for solution in [pauses, scramble, table] {
        check(0, (solution, ""), &[]);
    }
}

#[test]
fn a_negative_number_is_typed_where_it_has_a_branch_and_a_number_may_name_the_result() {
    let solution = "
x, y = int(input('x: ')), int(input('y: '))
if x > 0 and y > 0:
    print('Quadrant 1')
elif x < 0 and y > 0:
    print('Quadrant 2')
else:
    print('Quadrant 3' if x < 0 else 'Quadrant 4')
";
    check(1, (solution, ""), &[("x > 0 and", "x and")]);
    check(0, (solution, ""), &[("t 1", "t I"), ("t 2", "t II"), ("t 3", "t III"), ("t 4", "t IV")]);
}

#[test]
fn a_list_on_one_line_may_not_go_on() {
    let lab = ("n = int(input('Terms: '))\nprint(*[k * k + 1 for k in range(min(n, 30))])\n", "");
    says(&check(2, lab, &[("min(n, 30)", "min(n, 30) + 2")]), &["a value too many"]);
}

#[test]
fn the_range_in_a_prompt_is_kept_to() {
    let lab = ("pick = int(input('Pick (10-99): '))\nprint('Digit sum:', pick // 10 + pick % 10)\n", "");
    check(0, lab, &[("pick // 10 + pick % 10", "int(str(pick)[0]) + int(str(pick)[1])")]);
    check(1, lab, &[("pick // 10 +", "pick // 10 *")]);
}

#[test]
fn the_sign_of_each_row_may_be_put_in_words() {
    let solution = "
import random
place = 0
for _ in range(int(input('Steps (1-9): '))):
    place += random.choice([-1, 1])
    print('Now at', place)
print('It ends at', place)
";
    let in_words = "abs(place), 'left' if place < 0 else 'right'";
    check(
        0,
        (solution, ""),
        &[("'Now at', place", in_words), ("'It ends at', place", &format!("'End:', {in_words}"))],
    );
}
