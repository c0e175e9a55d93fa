//! One program's verdicts as the `results.json` that Gradescope shows.

use crate::{
    report::feedback,
    text,
    verdict::{Graded, Item, Outcome, Verdict},
};
use serde_json::{Value, json};

/// `file` is the program's path, if there was one; `notes` say how it was found.
pub fn results(graded: &Graded, lab: &str, file: Option<&str>, notes: &[String]) -> Value {
    if graded.outcome() == Outcome::Error {
        return failure(
            graded.items.first().and_then(|item| item.findings.first()).map_or("", |it| &it.hint),
        );
    }
    let test = |(place, item): (usize, &Item)| {
        let alone = Graded { items: vec![item.clone()], source: graded.source.clone(), ..Graded::default() };
        let output = file.map_or(item.reason().into(), |file| feedback::items(&alone, lab, file));
        json!({
            "name": item.name,
            "number": (place + 1).to_string(),
            "score": item.points,
            "max_score": item.max_points,
            "status": if item.verdict == Verdict::Pass { "passed" } else { "failed" },
            "output": text::plain(output.trim_end()),
            "output_format": "text",
            "visibility": "visible",
        })
    };
    let mut output = vec![match file {
        Some(file) => format!("Graded file: {file}"),
        None => format!("No program was graded: {}.", graded.items.first().map_or("", Item::reason)),
    }];
    output.extend(notes.iter().chain(&graded.flags).cloned());
    output.extend(feedback::cap(graded));
    if graded.needs_a_person() {
        output.push("This score is not final: the course staff must look at a part of it.".into());
    }
    json!({
        "score": graded.score(),
        "output": text::plain(&output.join("\n")),
        "output_format": "text",
        "tests": graded.items.iter().enumerate().map(test).collect::<Vec<_>>(),
        "extra_data": { "needs_review": graded.needs_a_person() },
    })
}

/// It has no score and no tests, from which Gradescope would add one up.
pub fn failure(why: &str) -> Value {
    json!({
        "output": text::plain(&format!("The grader could not run, so there is no mark yet. Tell the course staff.\n{why}")),
        "output_format": "text",
        "extra_data": { "needs_review": true },
    })
}
