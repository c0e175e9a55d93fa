//! What the solution alone can and cannot say. Each test has a small lab of its own.

use crate::support::says;
use crate::{edited, scratch};

/// Checks the solution with some edits as a student's program.
#[track_caller]
pub fn check(status: i32, (solution, keys): (&str, &str), edits: &[(&str, &str)]) -> String {
    let scratch = scratch();
    scratch.write("lab/a.py", solution);
    scratch.write("lab/lab.toml", keys);
    scratch.write("a.py", edited(solution, edits));
    scratch.exits(status, "check lab a.py --all")
}

const LAMPS: &str = "
lamps = [['.'] * 3 for _ in range(2)]
while True:
    for row in lamps:
        print(' '.join(row))
    words = input('Row and column: ').split()
    if words == ['q']:
        break
    if len(words) == 2 and words[0] in ('1', '2') and words[1] in ('1', '2', '3'):
        lamps[int(words[0]) - 1][int(words[1]) - 1] = '#'
    else:
        print('That is not a lamp.')
";

#[test]
fn a_board_may_have_any_symbols_but_not_other_cells() {
    check(0, (LAMPS, ""), &[("'.'", "' '"), ("'#'", "'*'"), ("' '.join(row)", "'[' + ']['.join(row) + ']'")]);
    says(&check(1, (LAMPS, ""), &[("int(words[1]) - 1", "min(int(words[1]) - 1, 1)")]), &["the board"]);
}

const LETTERS: &str = "
def note(letter, tried):
    if letter not in tried:
        tried.append(letter)
        return True
    return False

tried, turn = [], 1
while (letter := input(f'Turn {turn}: ')) != 'q':
    print('New.' if note(letter, tried) else 'Again.')
    turn += 1
print('It took', turn, 'turns.')
";

#[test]
fn a_list_that_is_only_searched_may_be_in_any_order() {
    let at_the_front = [("tried.append(letter)", "tried.insert(0, letter)")];
    check(0, (LETTERS, ""), &at_the_front);
    let counting = edited(LETTERS, &[("turn += 1", "turn += len(tried[:1])")]);
    check(1, (&counting, ""), &at_the_front);
    check(0, (&counting, "any_order = ['note.tried']"), &at_the_front);
    says(&check(2, (&counting, "any_order = ['tried']"), &[]), &["lab.toml:1", "note.letter, note.tried"]);
}

#[test]
fn a_count_may_start_from_zero_only_where_the_lab_says_so() {
    let (from_zero, keys) = ([("[], 1", "[], 0")], "counts_from_zero = ['It took']");
    check(1, (LETTERS, ""), &from_zero);
    check(0, (LETTERS, keys), &from_zero);
    check(1, (LETTERS, keys), &[("[], 1", "[], 2")]);
}

#[test]
fn a_lone_minus_one_is_not_varied_into_other_numbers_below_zero() {
    let solution = "def total(days):\n    '''\n    >>> total([4, -1, 0, 5])\n    9\n    '''\n    \
        return sum(mm for mm in days if mm != -1)\n\nimport doctest\ndoctest.testmod()\n";
    check(0, (solution, ""), &[("mm != -1", "mm > 0")]);
    check(1, (solution, ""), &[(" if mm != -1", "")]);
}

#[test]
fn a_currency_sign_marks_which_number_is_money() {
    let solution =
        "hours = int(input('Hours: '))\nprint(f'That is {hours * 60} minutes, for ${hours * 17}.')";
    let in_finnish = |minutes, pay| format!("{{hours * {minutes}}} minuuttia ja ${{hours * {pay}}}");
    let said = "That is {hours * 60} minutes, for ${hours * 17}.";
    check(0, (solution, ""), &[(said, &in_finnish(60, 17))]);
    says(&check(1, (solution, ""), &[(said, &in_finnish(17, 60))]), &["each other's labels"]);
}
