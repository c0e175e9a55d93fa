//! Reads a table as a spreadsheet saves it, and writes it back with only chosen cells changed.

use crate::text::{self, Decoded};
use anyhow::{Context, Result, bail};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use std::{
    collections::{BTreeSet, HashMap},
    ops::Range,
    path::Path,
};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down the header may be.
const HEADER_WITHIN: usize = 30;
const MAX_ROWS: usize = 100_000;
const MAX_BYTES: usize = 16 << 20;

pub struct Spreadsheet {
    /// The file's name, for messages.
    pub name: String,
    pub header: Row,
    /// Those below the header that have a letter or digit.
    pub rows: Vec<Row>,
    pub separator: u8,
    file: Decoded,
}

/// A place in `Spreadsheet::rows`, a column, and the new text of that cell.
pub type Edit = (usize, usize, String);

pub struct Row {
    pub line: usize,
    cells: csv::StringRecord,
    /// Its place in the text, without the line end.
    span: Range<usize>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or("").trim()
    }

    /// Empty if the table has no such column.
    pub fn get(&self, column: Option<usize>) -> &str {
        column.map_or("", |column| self.cell(column))
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(str::trim)
    }
}

/// A title without its case, spaces and punctuation.
pub fn key(title: &str) -> String {
    title.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// `8.5`, `8,5`, `1,000`, `1,000.00`, `1.000,00` or `1 000,00`.
pub fn number(cell: &str) -> Option<f64> {
    let groups: Vec<&str> = cell.split_whitespace().collect();
    let starts_with_three_digits = |group: &&str| group.bytes().take_while(u8::is_ascii_digit).count() == 3;
    if !groups.iter().skip(1).all(starts_with_three_digits) {
        return None;
    }
    let cell = groups.concat();
    let is_thousands = !cell.contains('.')
        && !cell.starts_with(['0', ','])
        && cell.split(',').skip(1).all(|group| group.len() == 3);
    let decimal_comma = cell.rfind(',') > cell.rfind('.') && !is_thousands;
    let plain = if decimal_comma { cell.replace('.', "").replace(',', ".") } else { cell.replace(',', "") };
    plain.parse().ok().filter(|number: &f64| number.is_finite())
}

impl Spreadsheet {
    /// The header is the row with the most titles whose [`key`] is `known`; `needs` says what those are.
    pub fn read(path: &Path, known: impl Fn(&str) -> bool, needs: &str) -> Result<Spreadsheet> {
        Spreadsheet::parse(path.display().to_string(), &text::read_bytes(path)?, known, needs)
    }

    /// The same for the bytes of a file called `name`.
    pub fn parse(
        name: String,
        bytes: &[u8],
        known: impl Fn(&str) -> bool,
        needs: &str,
    ) -> Result<Spreadsheet> {
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            bail!("{name} is a workbook or an archive; save it as CSV");
        }
        if bytes.len() > MAX_BYTES {
            bail!("{name} is over the limit of {} MB for a table", MAX_BYTES >> 20);
        }
        let file = text::decode(bytes);
        if file.text.contains('\0') {
            bail!("{name} is not a text file; save it as CSV");
        }
        if file.text.trim().is_empty() {
            bail!("{name} is empty; it needs a header row with {needs}");
        }
        let merit = |row: &Row| row.cells().filter(|cell| known(&key(cell))).count();
        let headers = SEPARATORS.into_iter().flat_map(|separator| {
            rows(&file.text, separator)
                .take(HEADER_WITHIN)
                .enumerate()
                .map(move |(place, row)| (separator, place, row))
        });
        let (separator, place, header) = headers
            .filter(|(.., row)| merit(row) > 0)
            .min_by_key(|(_, place, row)| (std::cmp::Reverse((merit(row), row.cells.len())), *place))
            .with_context(|| format!("{name} has no header row with {needs}"))?;
        let rows: Vec<Row> = rows(&file.text, separator).skip(place + 1).take(MAX_ROWS + 1).collect();
        if rows.len() > MAX_ROWS {
            bail!("{name} is over the limit of {MAX_ROWS} rows");
        }
        for row in std::iter::once(&header).chain(&rows) {
            if has_open_quote(&file.text, row, separator) {
                bail!("{name} line {}: a quotation mark is never closed", row.line);
            }
        }
        let repeats_header = |row: &Row| row.cells().eq(header.cells());
        let rows = rows.into_iter().filter(|row| !repeats_header(row)).collect();
        Ok(Spreadsheet { name, header, rows, separator, file })
    }

    /// The columns with one of these keys, in the order of the keys.
    pub fn columns(&self, keys: &[&str]) -> Vec<usize> {
        let titled = |wanted: &&str| {
            let titles = self.header.cells().enumerate();
            titles.filter(|(_, title)| key(title) == *wanted).map(|(column, _)| column).collect::<Vec<_>>()
        };
        keys.iter().flat_map(titled).collect()
    }

    pub fn column(&self, keys: &[&str]) -> Option<usize> {
        self.columns(keys).first().copied()
    }

    /// Such as `roster.csv line 4`.
    pub fn at(&self, row: &Row) -> String {
        format!("{} line {}", self.name, row.line)
    }

    /// The file's bytes with these edits, and every other byte as it was.
    pub fn edited(&self, mut edits: Vec<Edit>) -> Vec<u8> {
        edits.sort();
        let (old, separator) = (&self.file.text, char::from(self.separator).to_string());
        let (mut new, mut copied) = (String::new(), 0);
        for edits in edits.chunk_by(|a, b| a.0 == b.0) {
            let row = &self.rows[edits[0].0];
            new += &old[copied..row.span.start];
            new += &self.written_cells(row, edits).join(&separator);
            copied = row.span.end;
        }
        new += &old[copied..];
        self.encode(&new)
    }

    /// A file of the header and `rows`, with only `columns`, saved as this one was.
    pub fn extract(&self, mut edits: Vec<Edit>, rows: &BTreeSet<usize>, columns: &[usize]) -> Vec<u8> {
        edits.sort();
        let separator = char::from(self.separator).to_string();
        let line_end = if self.file.text[self.header.span.end..].starts_with("\r\n") { "\r\n" } else { "\n" };
        let line = |row: &Row, edits: &[Edit]| {
            let cells = self.written_cells(row, edits);
            let kept: Vec<&str> = columns.iter().map(|&c| cells.get(c).map_or("", String::as_str)).collect();
            kept.join(&separator) + line_end
        };
        let by_row: HashMap<usize, &[Edit]> =
            edits.chunk_by(|a, b| a.0 == b.0).map(|edits| (edits[0].0, edits)).collect();
        let mut text = line(&self.header, &[]);
        for row in rows {
            text += &line(&self.rows[*row], by_row.get(row).copied().unwrap_or_default());
        }
        self.encode(&text)
    }

    /// A row's cells as the file spells them, quotes included, with the edits made.
    fn written_cells(&self, row: &Row, edits: &[Edit]) -> Vec<String> {
        let text = &self.file.text;
        let spans = cell_spans(text, row, self.separator);
        let mut cells: Vec<String> = spans.into_iter().map(|span| text[span].to_owned()).collect();
        let all_quoted = cells.iter().all(|cell| cell.is_empty() || cell.starts_with('"'));
        for (_, column, value) in edits {
            cells.resize(cells.len().max(column + 1), String::new());
            let quoted = all_quoted
                || cells[*column].starts_with('"')
                || value.contains([char::from(self.separator), '"', '\n', '\r']);
            cells[*column] =
                if quoted { format!("\"{}\"", value.replace('"', "\"\"")) } else { value.clone() };
        }
        cells
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        let text = if self.file.bom { format!("\u{feff}{text}") } else { text.into() };
        match self.file.encoding {
            encoding if encoding == UTF_8 => text.into_bytes(),
            encoding if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            encoding if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            encoding => encoding.encode(&text).0.into_owned(),
        }
    }
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut line, mut counted) = (1, 0);
    let next = move || {
        let (from, mut cells) = (reader.position().byte() as usize, csv::StringRecord::new());
        // Valid UTF-8 in memory, read flexibly, gives no errors.
        reader.read_record(&mut cells).ok().filter(|read| *read)?;
        let raw = text.get(from..reader.position().byte() as usize)?;
        let start = from + raw.len() - raw.trim_start_matches(['\r', '\n']).len();
        line += text::unix_lines(text[counted..start].into()).matches('\n').count();
        counted = start;
        Some(Row { line, cells, span: start..start + raw.trim_matches(['\r', '\n']).len() })
    };
    std::iter::from_fn(next).filter(|row| row.cells().any(|cell| cell.contains(char::is_alphanumeric)))
}

/// An open quote swallows the rows below it, up to the end of the file or to some later cell's opening quote.
fn has_open_quote(text: &str, row: &Row, separator: u8) -> bool {
    if !text[row.span.clone()].contains('"') {
        return false;
    }
    cell_spans(text, row, separator).into_iter().any(|span| {
        let Some(inside) = text[span].strip_prefix('"') else { return false };
        match inside.replace("\"\"", "").split_once('"') {
            Some((quoted, after)) => quoted.contains(['\n', '\r']) && !after.trim().is_empty(),
            None => true,
        }
    })
}

/// Where each cell of a row is in the text, quotes included.
fn cell_spans(text: &str, row: &Row, separator: u8) -> Vec<Range<usize>> {
    let (mut spans, mut start) = (Vec::new(), row.span.start);
    let (mut quoted, mut closed_at) = (false, None);
    for (place, byte) in row.span.clone().zip(text[row.span.clone()].bytes()) {
        if byte == b'"' && quoted {
            (quoted, closed_at) = (false, Some(place + 1));
        } else if byte == b'"' && (place == start || closed_at == Some(place)) {
            quoted = true;
        } else if byte == separator && !quoted {
            spans.push(start..place);
            start = place + 1;
        }
    }
    spans.push(start..row.span.end);
    spans
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    fn sheet(bytes: &[u8]) -> Result<Spreadsheet> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        Spreadsheet::read(file.path(), |key| key == "id" || key == "mark", "an id column")
    }

    #[test]
    fn an_edit_keeps_every_other_byte() {
        let sheet =
            sheet(b"Spring\r\n\r\nID;Name;Mark\r\n1;\"Caf\xe9; \"\"A\"\"\";\r\n;;\r\n 2 ;5\" x\r\n").unwrap();
        assert_eq!(sheet.rows.iter().map(|row| row.line).collect::<Vec<_>>(), [4, 6]);
        assert_eq!(
            sheet.edited(vec![(1, 2, "a;b".into()), (0, 2, "8,5".into())]),
            b"Spring\r\n\r\nID;Name;Mark\r\n1;\"Caf\xe9; \"\"A\"\"\";8,5\r\n;;\r\n 2 ;5\" x;\"a;b\"\r\n"
        );
    }

    #[test]
    fn numbers_in_any_locale() {
        for cell in ["1000", "1,000", "1,000.00", "1.000,00", "1 000,00", "1\u{202f}000"] {
            assert_eq!(number(cell), Some(1000.0), "{cell}");
        }
        assert_eq!(["8,5", "0,125", "3 4", ""].map(number), [Some(8.5), Some(0.125), None, None]);
    }

    #[test]
    fn an_open_quote_is_named() {
        let error = sheet(b"id,name\n1,\"One\n2,Two\n").err().unwrap().to_string();
        assert!(error.ends_with("line 2: a quotation mark is never closed"), "{error}");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..<_>::default() })]

        #[test]
        fn an_edit_changes_one_cell(body in "[aé\",\r\n ]{0,40}") {
            if let Ok(before) = sheet(format!("id,mark\n{body}").as_bytes()) {
                for row in 0..before.rows.len() {
                    let after = sheet(&before.edited(vec![(row, 1, "7".into())])).unwrap();
                    prop_assert_eq!(after.rows.len(), before.rows.len());
                    for (place, (old, new)) in before.rows.iter().zip(&after.rows).enumerate() {
                        for column in 0..41 {
                            let expected = if (place, column) == (row, 1) { "7" } else { old.cell(column) };
                            prop_assert_eq!(new.cell(column), expected);
                        }
                    }
                }
            }
        }
    }
}
