//! A student's source as numbered, coloured lines. The colours need no parser, so a file that does not
//! compile gets them too.

use crate::text;

const MAX_LINES: usize = 5000;
const KEYWORDS: &str = "False None True and as assert break class continue def del elif else except finally for \
                        from global if import in is lambda nonlocal not or pass raise return try while with yield";

#[derive(Default)]
pub struct SourceLine<'a> {
    /// Runs of text, each with its CSS class or none.
    pub spans: Vec<(&'static str, String)>,
    /// What was found on this line, each with its CSS class.
    pub remarks: Vec<(&'static str, &'a str)>,
}

/// The lines as Python counts them, and how many more there are than a page shows.
pub fn lines<'a>(source: &str) -> (Vec<SourceLine<'a>>, usize) {
    // An escape sequence would be dropped with all that it covers, and hide code from its reader.
    let source = text::unix_lines(source.replace('\x1b', "␛"));
    let total = source.lines().count();
    let mut lines = vec![SourceLine::default()];
    let mut rest = source.as_str();
    while !rest.is_empty() && lines.len() <= MAX_LINES {
        let (class, length) = token(rest);
        for (index, piece) in rest[..length].split('\n').enumerate() {
            if index > 0 {
                lines.push(SourceLine::default());
            }
            let last = lines.len() - 1;
            match lines[last].spans.last_mut() {
                Some((same, text)) if *same == class => text.push_str(piece),
                _ => lines[last].spans.push((class, piece.into())),
            }
        }
        rest = &rest[length..];
    }
    lines.truncate(total.min(MAX_LINES));
    (lines, total.saturating_sub(MAX_LINES))
}

/// The class and the length in bytes of the token that `rest` starts with.
fn token(rest: &str) -> (&'static str, usize) {
    if rest.starts_with('#') {
        return ("comment", rest.find('\n').unwrap_or(rest.len()));
    }
    if let Some(quote) = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| rest.starts_with(quote)) {
        let mut chars = rest.char_indices().skip(quote.len());
        while let Some((at, c)) = chars.next() {
            match c {
                '\\' => _ = chars.next(),
                '\n' if quote.len() == 1 => return ("string", at),
                _ if rest[at..].starts_with(quote) => return ("string", at + quote.len()),
                _ => {}
            }
        }
        return ("string", rest.len());
    }
    match rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len()) {
        0 => ("", rest.chars().next().map_or(0, char::len_utf8)),
        length if KEYWORDS.split(' ').any(|keyword| keyword == &rest[..length]) => ("keyword", length),
        length => ("", length),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn coloured(source: &str) -> Vec<String> {
        let span = |(class, text): &(&str, String)| match *class {
            "" => text.clone(),
            _ => format!("<{class} {text}>"),
        };
        lines(source).0.iter().map(|line| line.spans.iter().map(span).collect()).collect()
    }

    #[test]
    fn colours_follow_strings_across_lines() {
        assert_eq!(
            coloured("if iffy == 'é\\'#': # it's\r\n  \"\"\"def\rif\"\"\"\nx = 'open\npass\n"),
            [
                "<keyword if> iffy == <string 'é\\'#'>: <comment # it's>",
                "  <string \"\"\"def>",
                "<string if\"\"\">",
                "x = <string 'open>",
                "<keyword pass>"
            ]
        );
    }

    #[test]
    fn a_huge_file_is_cut() {
        let (shown, omitted) = lines(&"x\n".repeat(MAX_LINES + 7));
        assert_eq!((shown.len(), omitted), (MAX_LINES, 7));
        assert!(lines("").0.is_empty());
    }
}
