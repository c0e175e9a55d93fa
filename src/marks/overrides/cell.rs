//! People's text as a cell that a spreadsheet shows and does not run, and back again.

use crate::text;

/// One line, with a `'` before what would be a formula, also for a spreadsheet that splits cells at semicolons.
pub fn write(text: &str) -> String {
    let defused = |part: &str| if is_formula(part) { format!("'{part}") } else { part.into() };
    one_line(text).split(';').map(defused).collect::<Vec<String>>().join(";")
}

/// The text that [`write`] was given.
pub fn read(cell: &str) -> String {
    let parts = cell.split(';').map(|part| match part.strip_prefix('\'') {
        Some(rest) if is_formula(rest) => rest,
        _ => part,
    });
    parts.collect::<Vec<&str>>().join(";")
}

/// Someone's text as one line that cannot drive a terminal.
pub fn one_line(text: &str) -> String {
    text::plain(text).replace(['\n', '\t'], " ")
}

fn is_formula(text: &str) -> bool {
    text.trim_start().trim_start_matches('"').starts_with(['=', '+', '-', '@'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_defused_reads_back() {
        assert_eq!(write("=1+1; -2"), "'=1+1;' -2");
        for text in ["=1+1; -2", "'tis so", "plain", ""] {
            assert_eq!(read(&write(text)), text);
        }
    }
}
