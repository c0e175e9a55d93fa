//! Calls that no example shows. A wrong result fails where the solution is plainly meant for the call, and
//! otherwise goes to review.

use crate::learning::check;
use crate::support::says;

fn examples(calls: &[&str]) -> String {
    format!("examples = {calls:?}")
}

#[test]
fn numbers_below_zero_go_to_review() {
    let top = "def top(rows):\n    return max(max(row) for row in rows)\n";
    let from_zero = [("max(row)", "max([0, *row])")];
    says(&check(2, (top, &examples(&["top([[1, 9], [4, 2]])"])), &from_zero), &["below 0"]);
    check(1, (top, &examples(&["top([[1, 9], [4, -2]])"])), &from_zero);
}

#[test]
fn a_docstring_can_allow_zero() {
    let power =
        "def power(base, n):\n    'Takes n >= 0.'\n    return 1 if n == 0 else base * power(base, n - 1)\n";
    let (keys, from_one) = (examples(&["power(2, 5)"]), [("1 if n == 0", "base if n == 1")]);
    check(1, (power, &keys), &from_one);
    check(0, (&power.replace("n >= 0", "n >= 1"), &keys), &from_one);
}

#[test]
fn a_recursive_function_gets_deeper_lists_than_its_example() {
    let total = "def total(nest):\n    return sum(total(it) if type(it) is list else it for it in nest)\n";
    check(1, (total, &examples(&["total([1, [2, 3], 4])"])), &[("total(it)", "sum(it)")]);
}

#[test]
fn a_solution_that_compares_lengths_gets_other_lengths() {
    let solution = "
def times(a, b):
    if len(a[0]) != len(b):
        return None
    return [[sum(row[k] * b[k][j] for k in range(len(b))) for j in range(len(b[0]))] for row in a]
";
    let keys = examples(&["times([[1, 2], [3, 4]], [[5, 6], [7, 8]])", "times([[1, 2]], [[1, 2]])"]);
    check(1, (solution, &keys), &[("k in range(len(b))", "k in range(len(a))")]);
}

#[test]
fn a_part_of_a_text_is_not_the_text() {
    let same = "def same(given, answer):\n    return given.lower() == answer.lower()\n";
    let keys = examples(&["same('ottawa', 'Ottawa')", "same('Toronto', 'Ottawa')"]);
    check(1, (same, &keys), &[(" == ", " in ")]);
}

#[test]
fn rows_that_are_one_list_fail_the_function_that_makes_them() {
    let grid = "def grid(size):\n    return [[0] * size for _ in range(size)]\n";
    let shared = [(" for _ in range(size)]", "] * size")];
    says(&check(1, (grid, &examples(&["grid(3)"])), &shared), &["the same list in several places"]);
}

#[test]
fn a_second_bad_line_meets_the_first_test_again() {
    let ask = "
def ask():
    line = input()
    while len(line) != 1 or not line.isalpha():
        print('That is not a letter.')
        line = input()
    return line
";
    let first_loop = "while len(line) != 1:\n        line = input('Too long: ')\n    while not";
    says(&check(1, (ask, ""), &[("while len(line) != 1 or not", first_loop)]), &["accepts an invalid line"]);
}

#[test]
fn dates_and_times_are_made_up_only_as_they_exist() {
    let solution = "
def next_month(year, month):
    if month < 12:
        return year, month + 1
    return year + 1, 1

def is_morning(time):
    return int(time[:2]) < 12
";
    let lab = (solution, &*examples(&["next_month(2023, 4)", "is_morning('09:30')"]));
    check(0, lab, &[("month < 12", "month != 12"), ("int(time[:2]) < 12", "time < '12:00'")]);
    check(1, lab, &[("year + 1", "year")]);
    check(1, lab, &[("]) < 12", "]) <= 12")]);
}

#[test]
fn a_code_is_read_back_only_as_the_solution_writes_it() {
    let solution = "
def tally(number):
    return 'V' * (number // 5) + 'I' * (number % 5)

def count(marks):
    return 5 * marks.count('V') + marks.count('I')
";
    let lab = (solution, &*examples(&["tally(7)", "tally(94)", "count('VI')"]));
    check(0, lab, &[("marks.count('V')", "(marks.rfind('V') + 1)")]);
    check(1, lab, &[("marks.count('I')", "min(marks.count('I'), 3)")]);
}

#[test]
fn a_docstring_can_settle_repeats_or_rule_them_out() {
    let find = |doc: &str| {
        format!(
            "def find(items, item):\n    '{doc}'\n    return items.index(item) if item in items else -1\n"
        )
    };
    let keys = examples(&["find([2, 5, 8], 5)"]);
    let last = [("items.index(item)", "len(items) - 1 - items[::-1].index(item)")];
    check(1, (&find("The index of the first such item."), &keys), &last);
    check(0, (&find("The items are distinct."), &keys), &last);
}

#[test]
fn a_division_is_also_tried_where_it_comes_out_even() {
    let fee = "import math\ndef fee(minutes):\n    return min(20, 3 * math.ceil(minutes / 60))\n";
    check(
        1,
        (fee, &examples(&["fee(61)", "fee(600)"])),
        &[("math.ceil(minutes / 60)", "(minutes // 60 + 1)")],
    );
}
