//! One program's verdicts as the `results.json` that Gradescope shows.

use crate::{
    report::feedback,
    text,
    verdict::{Graded, Item, Verdict},
};
use serde_json::{Value, json};

/// `file` is the program's path, if there was one; `notes` say how it was found.
pub fn results(graded: &Graded, lab: &str, file: Option<&str>, notes: &[String]) -> Value {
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
    output.extend(notes.iter().cloned());
    if graded.needs_a_person() {
        output.push("This score is not final: the course staff must look at a part of it.".into());
    }
    let tests = graded.items.iter().enumerate().map(test).collect();
    whole(graded.score(), &output.join("\n"), tests, graded.needs_a_person())
}

pub fn failure(why: &str) -> Value {
    whole(
        0.0,
        &format!("The grader could not run, so this is not your mark. Tell the course staff.\n{why}"),
        vec![],
        true,
    )
}

fn whole(score: f64, output: &str, tests: Vec<Value>, needs_a_person: bool) -> Value {
    json!({
        "score": score,
        "output": text::plain(output),
        "output_format": "text",
        "tests": tests,
        "extra_data": { "needs_review": needs_a_person },
    })
}
