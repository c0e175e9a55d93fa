//! Takes the program out of a Jupyter notebook.

use serde::Deserialize;

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Source,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Source {
    Whole(String),
    Lines(Vec<String>),
}

/// The code cells in order, or `None` if `text` is not a notebook.
pub fn code(text: &str) -> Option<String> {
    let notebook: Notebook = serde_json::from_str(text).ok()?;
    let mut code = String::new();
    for cell in notebook.cells.into_iter().filter(|cell| cell.cell_type == "code") {
        let source = match cell.source {
            Source::Whole(source) => source,
            Source::Lines(lines) => lines.concat(),
        };
        for line in source.lines() {
            if is_command(line) {
                code += "# ";
            }
            code += line;
            code += "\n";
        }
        code += "\n";
    }
    Some(code)
}

/// A line such as `%%time` or `!pip install`, which is for Jupyter and not for Python.
fn is_command(line: &str) -> bool {
    let name = line.trim_start_matches(['%', '!']);
    name.len() < line.len() && name.starts_with(char::is_alphabetic)
}
