//! The screens of small labs, against programs that word and lay them out in their own way.

use crate::learning::check;
use crate::support::says;

const WAGES: &str = "
rows = []
while (name := input('Name: ')) != '':
    rows.append((name, int(input('Hours: ')) * 17))
print('Name    Gross      Tax')
for name, gross in rows:
    print(f'{name:8} {gross:8.2f} {gross * 0.1:8.2f}')
print(f'Total {sum(row[1] for row in rows):8.2f}')
";
const COLUMNS: (&str, &str) = ("{gross:8.2f} {gross * 0.1:8.2f}", "{gross * 0.1:8.2f} {gross:8.2f}");

#[test]
fn columns_may_come_in_any_order_under_their_own_headings() {
    check(0, (WAGES, ""), &[COLUMNS, ("Gross      Tax", "Tax      Gross")]);
    check(0, (WAGES, ""), &[("Name ", "Name Hours "), ("{name:8}", "{name:8} {gross // 10}")]);
    says(&check(1, (WAGES, ""), &[COLUMNS]), &["each other's headings"]);
}

#[test]
fn the_solutions_own_words_are_not_typed_as_names() {
    check(0, (WAGES, ""), &[("Total", "Summe"), ("Name    Gross      Tax", "Wer Brutto Steuer")]);
}

#[test]
fn a_number_without_the_solutions_two_decimals_goes_to_review() {
    says(&check(2, (WAGES, ""), &[("{gross * 0.1:8.2f}", "{round(gross * 0.1, 2)}")]), &["two decimals"]);
    check(0, (WAGES, ""), &[("{gross:8.2f}", "${gross}")]);
}

#[test]
fn an_item_that_the_player_has_added_is_also_removed() {
    let cart = "
cart = {}
while (choice := input('(a)dd, (r)emove or (q)uit: ')) != 'q':
    if choice == 'a':
        item = input('Add: ')
        if item in ('bread', 'milk', 'honey'):
            cart[item] = cart.get(item, 0) + 3
        else:
            print('We do not sell that.')
    elif choice == 'r':
        item = input('Remove: ')
        if item in cart:
            del cart[item]
        else:
            print('That is not in your cart.')
print('You owe', sum(cart.values()))
";
    check(1, (cart, ""), &[("del cart[item]", "cart[item] -= 3")]);
    check(1, (cart, ""), &[("if item in cart", "if item in ('bread', 'milk', 'honey')")]);
}

#[test]
fn a_wrong_number_in_the_solutions_words_fails_beside_the_right_one() {
    let solution = "price = int(input('Price: '))\nprint(f'With tax it comes to {price * 3}.')\n";
    check(0, (solution, ""), &[("* 3}.", "* 3}.\\nDouble: {price * 2}")]);
    check(1, (solution, ""), &[("* 3}.", "* 2}.\\nTriple: {price * 3}")]);
}

#[test]
fn one_message_may_serve_for_every_bad_line() {
    let solution = "
def number():
    while True:
        try:
            return int(input('Amount: '))
        except ValueError:
            print('Please enter a number.')
amount = number()
while amount < 20:
    print('That would never do.')
    amount = number()
print('Fee:', amount * 3)
";
    check(0, (solution, ""), &[("Please enter a number.", "Oops."), ("That would never do.", "Oops.")]);
}

#[test]
fn a_bad_line_that_is_taken_fails_though_the_game_falls_back_into_step() {
    let solution = "
while (choice := input('(p)ay or (q)uit: ')) != 'q':
    if choice == 'p':
        while not (text := input('Minutes: ')).isdigit():
            print('Please type a whole number.')
        print('Fee:', int(text) * 3)
    else:
        print('Please choose p or q.')
";
    says(&check(1, (solution, ""), &[(").isdigit()", ").lstrip('-').isdigit()")]), &["should refuse"]);
}
