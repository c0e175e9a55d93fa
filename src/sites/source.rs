//! What can be told of a handed-in file without running it.

use super::{files::extension, notebook};
use crate::text;

pub fn is_python(path: &str) -> bool {
    matches!(extension(path).as_str(), "py" | "ipynb") || path.to_lowercase().ends_with(".py.txt")
}

pub fn imports(text: &str) -> Vec<String> {
    let modules = |line: &str| -> Vec<String> {
        let mut words = line.split([' ', ',', '.', '\t']).filter(|word| !word.is_empty());
        match words.next() {
            Some("import" | "from") => words.take(8).map(String::from).collect(),
            _ => vec![],
        }
    };
    text.lines().flat_map(modules).take(200).collect()
}

/// Whether there are statements beyond what a starter file has.
pub fn is_begun(text: &str) -> bool {
    const SKELETON: [&str; 10] =
        ["#", "def ", "import ", "from ", "pass", "return", "main()", "if __name__", "...", "raise NotImpl"];
    let code = text.split("\"\"\"").step_by(2).flat_map(|code| code.split("'''").step_by(2));
    let lines = code.flat_map(str::lines).map(str::trim);
    lines.filter(|line| !line.is_empty() && !SKELETON.iter().any(|start| line.starts_with(start))).count() > 2
}

/// The Python in a file, whatever its encoding, and whether or not it is a notebook.
pub fn code(bytes: &[u8]) -> String {
    let text = text::decode(bytes).text;
    text::unix_lines(notebook::code(&text).unwrap_or(text))
}

/// What kind of document this is, if it is one under a program's name.
pub fn document(bytes: &[u8]) -> Option<&'static str> {
    let starts: [(&[u8], &str); 4] = [
        (b"%PDF", "a PDF"),
        (b"PK\x03\x04", "a Word document or a zip"),
        (b"\xd0\xcf\x11\xe0", "a Word document"),
        (b"{\\rtf", "rich text"),
    ];
    starts.into_iter().find(|(start, _)| bytes.starts_with(start)).map(|(_, kind)| kind)
}
