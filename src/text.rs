//! Decodes the files that people bring, and makes their text safe to show.

use anyhow::{Context, Result, anyhow, bail};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::{fs, io::Read, path::Path};

/// The largest list, table or transcript that is read.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// A file's text, and how it was saved.
pub struct Decoded {
    pub text: String,
    pub encoding: &'static Encoding,
    pub bom: bool,
}

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark; anything else is Windows-1252.
pub fn decode(bytes: &[u8]) -> Decoded {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess_encoding(bytes), 0));
    let text = encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned();
    Decoded { text, encoding, bom: mark > 0 }
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    // Mostly-ASCII text in UTF-16 has a zero in every other byte.
    let head = &bytes[..bytes.len().min(4096)];
    let zeros = |from: usize| head.iter().skip(from).step_by(2).filter(|&&b| b == 0).count();
    match (zeros(0) * 4 > head.len(), zeros(1) * 4 > head.len()) {
        (false, true) => UTF_16LE,
        (true, false) => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

/// Reads a file of at most [`MAX_FILE_BYTES`]; an error names the file and the cause.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let name = path.display();
    if path.is_dir() {
        bail!("{name} is a folder, but a file is needed here");
    }
    let mut bytes = Vec::new();
    fs::File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {name}"))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        bail!("{name} is over the limit of {} MB", MAX_FILE_BYTES >> 20);
    }
    Ok(bytes)
}

/// Reads a text file in any common encoding, with `\n` for every line end.
pub fn read(path: &Path) -> Result<String> {
    let text = decode(&read_bytes(path)?).text;
    if text.contains('\0') {
        bail!("{} is not a text file; save it as plain text", path.display());
    }
    if text.starts_with("{\\rtf") {
        bail!("{} is rich text (RTF); save it as plain text", path.display());
    }
    Ok(unix_lines(text))
}

/// Turns CRLF and CR line ends into `\n`.
pub fn unix_lines(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// Drops terminal escapes, and shows any other control character but newline and tab as `\u{fffd}`.
pub fn plain(text: &str) -> String {
    let reorders = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let safe =
        |c: char| if (c.is_control() && c != '\n' && c != '\t') || reorders(c) { '\u{fffd}' } else { c };
    if text.contains('\x1b') {
        anstream::adapter::strip_str(text).flat_map(str::chars).map(safe).collect()
    } else {
        text.chars().map(safe).collect()
    }
}

/// Parses TOML. An error shows the line.
pub fn toml(text: &str) -> Result<toml::Table> {
    let has_curly_quotes = text.contains(['\u{201c}', '\u{201d}']);
    let advice = if has_curly_quotes { "\nUse straight quotes (\"), not curly ones." } else { "" };
    text.parse().map_err(|error: toml::de::Error| anyhow!("{}{advice}", error.to_string().trim_end()))
}

/// The first line of a TOML text that sets `key`, or opens a table of that name.
pub fn line_of_key(text: &str, key: &str) -> Option<usize> {
    let sets_it = |line: &str| {
        line.split(['=', ']']).next().is_some_and(|start| start.trim_matches([' ', '\t', '[', '"']) == key)
    };
    text.lines().position(sets_it).map(|index| index + 1)
}

/// The name that `wrong` is most likely a slip for.
pub fn closest<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wrong = wrong.to_lowercase();
    names
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&wrong, &name.to_lowercase()), name))
        .filter(|(likeness, _)| *likeness > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

/// `a, b, c and 2 more`.
pub fn some_of<'a>(names: impl IntoIterator<Item = &'a str>, most: usize) -> String {
    let names: Vec<&str> = names.into_iter().collect();
    match names.split_at_checked(most) {
        Some((first, rest)) if rest.len() > 1 => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

/// `1 turn`, `2 turns`.
pub fn count(n: usize, noun: &str) -> String {
    let ending = match n {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{n} {noun}{ending}")
}

/// Entries with commas between them, and with the middle of a long run left out.
pub fn listed(mut entries: Vec<String>) -> String {
    if entries.len() > 9 {
        let cut = entries.len() - 6;
        entries.splice(3..3 + cut, [format!("({cut} more)")]);
    }
    entries.join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decodes_what_editors_save() {
        let utf16 = |bom: &[u8], order: fn(u16) -> [u8; 2]| {
            bom.iter().copied().chain("café au lait".encode_utf16().flat_map(order)).collect()
        };
        let files: [Vec<u8>; 6] = [
            "café au lait".into(),
            "\u{feff}café au lait".into(),
            b"caf\xe9 au lait".into(),
            utf16(b"\xff\xfe", u16::to_le_bytes),
            utf16(b"", u16::to_le_bytes),
            utf16(b"", u16::to_be_bytes),
        ];
        for bytes in files {
            assert_eq!(decode(&bytes).text, "café au lait", "{bytes:?}");
        }
    }

    #[test]
    fn plain_text_cannot_drive_a_terminal() {
        assert_eq!(plain("\x1b[31mred\x1b[0m\x1b]0;title\x07\n"), "red\n");
        assert_eq!(plain("a\rb\u{9b}c"), "a\u{fffd}b\u{fffd}c");
    }

    #[test]
    fn suggests_only_near_names() {
        assert_eq!(closest("exactmach", ["game", "exactMatch"]), Some("exactMatch"));
        assert_eq!(closest("zebra", ["game", "exactMatch"]), None);
    }
}
