//! Runs a program to a line, or one of its functions to its return, and gives the diagram there.

mod failure;
mod request;

pub use request::{Library, Request};

use crate::diagram::Diagram;
use crate::driver::{Environment, Program, Python, Script, Session, Setup, Stop, Value};
use anyhow::{Result, bail};
use failure::{Ending, Failure};
use request::LIMITS;
use serde::Deserialize;
use serde_json::json;

/// The [`Environment::extension`] of a session that [`at_return`] is used on.
pub const EXTENSION: &str = include_str!("load.py");
const SNAPSHOT: (&str, &str) = ("snapshot", include_str!("snapshot.py"));

/// A program that asks for more lines than this is taken to ask for ever.
const MOST_INPUTS: usize = 1000;
/// How much of the end of the output a diagram keeps.
const MOST_OUTPUT: usize = 64 << 10;

/// What `at_line.py` says.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Report {
    Lines(Vec<usize>),
    Stopped(usize, Box<Diagram>),
    Reached(usize),
}

/// The diagram at the requested stop. `answer` gets what was printed since the last read, and gives the next
/// line of input if there is one.
pub fn at_line(
    python: &Python,
    program: &Program,
    request: &Request,
    mut answer: impl FnMut(&str) -> Result<Option<String>>,
) -> Result<Diagram> {
    let (program, libraries) = &supplied(program, request.libraries);
    let environment = Environment { libraries, extension: Some(EXTENSION), ..Environment::new(&LIMITS) };
    let mut session = python.open(program, &environment)?;
    let source = session.loaded.source.clone();
    let mut failure = Failure { program, source: &source, request, lines: vec![], reached: 0 };
    if let Some(unreadable) = &session.loaded.unreadable {
        bail!(failure.unreadable(unreadable));
    }
    let extension = json!({
        "modules": [SNAPSHOT, ("stops", include_str!("stops.py")), ("at_line", include_str!("at_line.py"))],
        "request": {"line": request.line, "time": request.time},
    });
    let mut step =
        session.start(&Setup { seed: request.seed, extension: Some(extension), ..Setup::default() })?;
    let mut output = String::new();
    let mut typed = 0;
    let ending = loop {
        output += &step.output;
        let excess = output.len().saturating_sub(MOST_OUTPUT);
        output.drain(..(excess..).find(|&at| output.is_char_boundary(at)).unwrap_or(0));
        for report in step.reports.into_iter().filter_map(|report| serde_json::from_value(report).ok()) {
            match report {
                Report::Lines(lines) if lines.is_empty() => bail!(failure.nowhere_to_stop()),
                Report::Lines(lines) => failure.lines = lines,
                Report::Reached(times) => failure.reached = times,
                Report::Stopped(line, diagram) => {
                    let time =
                        if request.time > 1 { format!(" (time {})", request.time) } else { String::new() };
                    let caption = format!("{}, stopped before line {line}{time}", program.main);
                    return Ok(Diagram { caption, output, ..*diagram });
                }
            }
        }
        step = match step.stop {
            Stop::Read(read) if typed == MOST_INPUTS => break Ending::KeepsAsking(read.place, typed),
            Stop::Read(read) => {
                let Some(line) = answer(&step.output)? else { break Ending::NoInput(read.place, typed) };
                output.extend([&line, "\n"]);
                typed += 1;
                session.type_line(&line, &Script::new())?
            }
            Stop::Fault(fault) => break Ending::Fault(fault),
            _ => break Ending::Ended,
        };
    };
    bail!(failure.not_reached(&ending, &output))
}

/// The program with the libraries' lists, in a folder where they hide no file of its own, and the libraries
/// as modules that believe they are in that folder.
fn supplied(program: &Program, libraries: &[Library]) -> (Program, Vec<(String, String)>) {
    let mut program = program.clone();
    let module = |Library { name, source, list }: &Library| {
        program.files.insert(format!(".library/{}", list.0), list.1.clone().into_bytes());
        (name.clone(), format!("__file__ = '.library/{name}.py'\n{source}"))
    };
    let modules = libraries.iter().map(module).collect();
    (program, modules)
}

/// The stack as `function` returns, above a caller that holds each argument under its given name. It starts a
/// new run, in which the function's reads get the lines of `typed`. `None` if it does not get to return.
pub fn at_return(
    session: &mut Session,
    setup: &Setup,
    function: &str,
    arguments: &[(&str, Value)],
    typed: &[&str],
) -> Option<Diagram> {
    let (names, values): (Vec<&str>, Vec<Value>) = arguments.iter().cloned().unzip();
    let extension = json!({
        "modules": [SNAPSHOT, ("at_return", include_str!("at_return.py"))],
        "request": {"function": function, "names": names},
    });
    session.start(&Setup { extension: Some(extension), ..setup.clone() }).ok()?;
    session.functions().ok()?;
    let mut step = session.call(function, &values, &setup.script).ok()?;
    let mut typed = typed.iter();
    while matches!(step.stop, Stop::Read(_)) {
        step = session.type_line(typed.next()?, &setup.script).ok()?;
    }
    if !matches!(step.stop, Stop::Returned(_)) {
        return None;
    }
    let report = step.reports.pop()?;
    Some(Diagram { caption: format!("As {function} returns"), ..serde_json::from_value(report).ok()? })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagram::{Content, Slot};

    fn returning(body: &str, typed: &[&str]) -> Option<Diagram> {
        let source = format!("def f(a):\n    {body}\nf(['early'])\n");
        let program = Program { main: "p.py".into(), files: [("p.py".into(), source.into())].into() };
        let environment = Environment { extension: Some(EXTENSION), ..Environment::new(&LIMITS) };
        let mut session = Python::find(None).unwrap().open(&program, &environment).unwrap();
        at_return(&mut session, &Setup::default(), "f", &[("mine", Value::chars("x"))], typed)
    }

    /// The items of the list that the only name of a frame points at.
    fn held(diagram: &Diagram, frame: usize) -> &Content {
        &diagram.heap[&diagram.frames[frame].variables[0]].content
    }

    fn list(item: &str) -> Content {
        Content::Items(vec![Slot::Value(format!("'{item}'"))])
    }

    #[test]
    fn a_rebound_list_leaves_the_callers_as_it_was() {
        let diagram = returning("a = ['y']", &[]).unwrap();
        assert_eq!((held(&diagram, 0), held(&diagram, 1)), (&list("x"), &list("y")));
    }

    #[test]
    fn a_changed_list_is_the_callers_own() {
        let diagram = returning("a[0] = input()", &["z"]).unwrap();
        assert_eq!(diagram.frames[0].variables["mine"], diagram.frames[1].variables["a"]);
        assert_eq!(held(&diagram, 0), &list("z"));
    }

    #[test]
    fn a_function_that_does_not_return_has_no_diagram() {
        assert_eq!(returning("1 / 0", &[]), None);
        assert_eq!(returning("input()", &[]), None);
    }
}
