//! The style item: each rule that costs points has an equal share.

use super::outline::Lapse;
use super::rubric::Weight;
use super::{Flaw, FunctionItem, Runner, Scorecard, Share};
use crate::expect::{Check, Rule};
use crate::text;

const MAIN: Check = Check("main");
const USES_FUNCTIONS: Check = Check("uses_functions");

/// Each check is named as its key in the settings.
const RULES: [Rule; 7] = [
    Rule::new(MAIN, "there is no main()", "All programs should have a main() function."),
    Rule::new(
        USES_FUNCTIONS,
        "the game does not use every required function",
        "Let main() do its work by calling your functions.",
    ),
    Rule::new(
        Check("top_comment"),
        "there is no comment at the top of the file",
        "Start with a comment on the purpose of the program.",
    ),
    Rule::new(
        Check("line_length"),
        "a line is over 80 columns",
        "Break it in two, for example inside its parentheses.",
    ),
    Rule::new(
        Check("function_comments"),
        "a function has no comment",
        "Give its purpose, parameters, return value and side effects.",
    ),
    Rule::new(Check("comment_parts"), "a function's comment could say more", ""),
    Rule::new(Check("names"), "a name or a comment could make this clearer", ""),
];
/// More findings of one rule teach nothing new.
const MOST_PER_RULE: usize = 10;

pub fn judge(runner: &Runner, functions: &[FunctionItem], is_untouched: bool) -> Scorecard {
    if is_untouched {
        let mut card = Scorecard::new(vec![Share::main(MAIN, 1)]);
        card.add(MAIN, Flaw::new("there is no code of your own yet"));
        return card;
    }
    let weight = |rule: &Rule| runner.rubric.style.get(rule.check.0).copied().unwrap_or(Weight::Off);
    let paid = RULES.iter().filter(|rule| weight(rule) == Weight::Points);
    let mut card = Scorecard::new(paid.map(|rule| Share::main(rule.check, 1)).collect());
    let lapses = lapses(runner, functions);
    for rule in RULES {
        let own: Vec<&Lapse> = lapses.iter().filter(|lapse| lapse.rule == rule.check.0).collect();
        for (line, detail) in merged(&own).into_iter().take(MOST_PER_RULE) {
            let mut flaw = Flaw::from(rule).given(detail).at((line > 0).then(|| runner.place(line)));
            flaw.finding.check = rule.check.0.into();
            let switch = format!("{} = \"off\" under [style]", rule.check.0);
            match weight(&rule) {
                Weight::Points => card.flaws.push((rule.check, flaw.switch(switch))),
                Weight::Advice => card.notes.push(flaw),
                Weight::Off => {}
            }
        }
    }
    card
}

fn lapses(runner: &Runner, functions: &[FunctionItem]) -> Vec<Lapse> {
    let outline = &runner.outline;
    let lapse = |check: Check, line, text: &str, subject: &str| Lapse {
        rule: check.0.into(),
        line,
        text: text.into(),
        subject: subject.into(),
    };
    let mut lapses = outline.lapses.clone();
    if !outline.functions.contains_key("main") {
        lapses.push(lapse(MAIN, 1, "", ""));
    }
    for function in functions.iter().map(|it| it.name).filter(|name| !runner.rubric.is_left_out(name)) {
        let (name, definition) = (runner.name(function), runner.definition(function));
        // A slip in the name of its `def` has cost the function's own item.
        let is_used = outline.uses(name) || outline.uses(runner.rubric.name(function));
        // One that comes from a module of the student's own may be used there.
        if !is_used && (definition.is_some() || !runner.has(function)) {
            lapses.push(lapse(USES_FUNCTIONS, definition.map_or(0, |it| it.line), "nothing calls {}", name));
        }
    }
    lapses
}

/// One remark for all the lapses with the same text. It names every subject, and has the first one's line.
fn merged(lapses: &[&Lapse]) -> Vec<(usize, String)> {
    let mut remarks = vec![];
    for (place, lapse) in lapses.iter().enumerate() {
        let is_alike = |other: &&&Lapse| other.text == lapse.text && !other.subject.is_empty();
        if lapses[..place].iter().any(|other| is_alike(&other)) {
            continue;
        }
        let subjects: indexmap::IndexSet<&str> =
            lapses.iter().filter(is_alike).map(|it| &*it.subject).collect();
        remarks.push((lapse.line, lapse.text.replace("{}", &text::some_of(subjects, MOST_PER_RULE))));
    }
    remarks
}
