//! Lines text up for a terminal.

pub const WIDTH: usize = 80;

/// A table under `heads`. A head that starts with `>` marks a column of numbers, which is set to the right.
pub fn table(heads: &[impl AsRef<str>], rows: &[Vec<String>]) -> String {
    let names: Vec<_> = heads.iter().map(|head| head.as_ref().trim_start_matches('>').to_string()).collect();
    let lines = || std::iter::once(&names).chain(rows);
    let width =
        |column: usize| lines().filter_map(|row| Some(row.get(column)?.chars().count())).max().unwrap_or(0);
    let widths: Vec<_> = (0..heads.len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(heads).zip(&widths).map(|((cell, head), &width)| {
            if head.as_ref().starts_with('>') { format!("{cell:>width$}") } else { format!("{cell:<width$}") }
        });
        format!("{}\n", cells.collect::<Vec<_>>().join("  ").trim_end())
    };
    lines().map(line).collect()
}

/// At most `most` words after `label`, wrapped, and how many more there are.
pub fn words(label: &str, words: &[impl ToString], most: usize) -> String {
    let mut text = words.iter().take(most).map(ToString::to_string).collect::<Vec<_>>().join(" ");
    if words.len() > most {
        text += &format!(" and {} more", words.len() - most);
    }
    let indent = " ".repeat(label.len());
    textwrap::fill(&text, textwrap::Options::new(WIDTH).initial_indent(label).subsequent_indent(&indent))
        + "\n"
}
