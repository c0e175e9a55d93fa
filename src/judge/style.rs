//! The style item: each rule that costs points has an equal share.

use super::rubric::Weight;
use super::sheet::{Flaw, Sheet};
use super::{Check, bench::Bench};

/// Each rule's key in the settings, the fault in a line, and what the handouts ask for.
const RULES: [(&str, &str, &str); 7] = [
    ("main", "there is no main()", "All programs should have a main() function."),
    (
        "uses_functions",
        "the game does not use every required function",
        "Let main() do its work by calling your functions.",
    ),
    (
        "top_comment",
        "there is no comment at the top of the file",
        "Start with a comment on the purpose of the program.",
    ),
    ("line_length", "a line is over 80 columns", "Break it in two, for example inside its parentheses."),
    (
        "function_comments",
        "a function has no comment",
        "Give its purpose, parameters, return value and side effects.",
    ),
    ("comment_parts", "a function's comment could say more", ""),
    ("names", "a name or a comment could make this clearer", ""),
];
/// More findings of one rule teach nothing new.
const MOST_PER_RULE: usize = 10;

pub fn judge(bench: &Bench, functions: &[&str]) -> Sheet {
    let outline = &bench.outline;
    let mut lapses = outline.lapses.clone();
    if !outline.functions.contains_key("main") {
        lapses.push(("main".into(), 1, String::new()));
    }
    for function in functions {
        let (name, definition) = (bench.name(function), bench.definition(function));
        // A slip in the name of its `def` has cost the function's own item.
        let is_used = outline.uses(name) || outline.uses(bench.rubric.name(function));
        // One that comes from a module of the student's own may be used there.
        if !is_used && (definition.is_some() || !bench.has(function)) {
            let line = definition.map_or(0, |definition| definition.line);
            lapses.push(("uses_functions".into(), line, format!("{name} is never called")));
        }
    }
    let weight = |rule: &str| bench.rubric.style.get(rule).copied().unwrap_or(Weight::Off);
    let paid = RULES.iter().filter(|rule| weight(rule.0) == Weight::Points);
    let mut sheet = Sheet::new(&paid.map(|rule| Check::main(rule.0, 1)).collect::<Vec<_>>());
    for (rule, summary, hint) in RULES {
        for (_, line, detail) in lapses.iter().filter(|lapse| lapse.0 == rule).take(MOST_PER_RULE) {
            let mut flaw =
                Flaw::new(summary).given(detail).hint(hint).at((*line > 0).then(|| bench.place(*line)));
            flaw.finding.check = rule.into();
            match weight(rule) {
                Weight::Points => sheet.flaws.push(flaw.switch(format!("{rule} = \"off\" under [style]"))),
                Weight::Advice => sheet.notes.push(flaw),
                Weight::Off => {}
            }
        }
    }
    sheet
}
