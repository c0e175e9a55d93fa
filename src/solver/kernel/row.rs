//! The rows of numbers that the kernel reads and writes.

/// The guesses that are handled together, and the bytes of a [`Row`].
pub const WIDTH: usize = 64;

/// One byte for each of 64 guesses, or two for each of 32.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(64))]
pub struct Row(pub [u8; WIDTH]);

impl Row {
    pub const ZERO: Row = Row([0; WIDTH]);
}

/// The most letters whose statuses fit in a byte.
pub const SHORT: usize = 5;

/// The size of the cell that holds one guess's status, or its count of parts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Byte,
    /// Little-endian, for words of more than [`SHORT`] letters.
    TwoBytes,
}

impl Cell {
    pub fn for_length(length: usize) -> Cell {
        if length <= SHORT { Cell::Byte } else { Cell::TwoBytes }
    }

    /// The rows that hold a cell for each of so many guesses, in whole blocks.
    pub fn rows(self, guesses: usize) -> usize {
        guesses.div_ceil(WIDTH) * if self == Cell::Byte { 1 } else { 2 }
    }

    /// Every status code is under this.
    pub fn statuses(self) -> usize {
        if self == Cell::Byte { 243 } else { 6561 }
    }

    /// The cell of guess number `column` in the rows that begin at `start`.
    #[inline(always)]
    pub fn read(self, rows: &[Row], start: usize, column: usize) -> u16 {
        match self {
            Cell::Byte => bytes(rows)[start * WIDTH + column].into(),
            Cell::TwoBytes => u16::from_le_bytes(bytes(rows).as_chunks().0[start * (WIDTH / 2) + column]),
        }
    }

    /// Appends the cells of `columns`, which must be whole blocks, to `copy`.
    pub fn copy(self, rows: &[Row], columns: &[u16], copy: &mut Vec<Row>) {
        match self {
            Cell::Byte => copy_cells::<1>(rows, columns, copy),
            Cell::TwoBytes => copy_cells::<2>(rows, columns, copy),
        }
    }
}

fn copy_cells<const BYTES: usize>(rows: &[Row], columns: &[u16], copy: &mut Vec<Row>) {
    let cells = bytes(rows).as_chunks::<BYTES>().0;
    for columns in columns.chunks_exact(WIDTH / BYTES) {
        copy.push(Row(std::array::from_fn(|at| cells[usize::from(columns[at / BYTES])][at % BYTES])));
    }
}

#[inline(always)]
fn bytes(rows: &[Row]) -> &[u8] {
    // SAFETY: a row is 64 bytes with no padding, so a slice of rows is a slice of bytes.
    unsafe { std::slice::from_raw_parts(rows.as_ptr().cast(), size_of_val(rows)) }
}
