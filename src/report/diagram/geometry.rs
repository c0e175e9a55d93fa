//! The sizes and boxes that a drawing is made of, in pixels.

pub const MARGIN: usize = 16;
pub const PAD: usize = 8;
/// The height of a table's title, and of each of its rows.
pub const ROW: usize = 28;
/// The height of a list's cell, which has its index above its value.
pub const CELL: usize = 38;
/// The distance between arrows that run side by side.
pub const LANE: usize = 14;

#[derive(Clone, Copy, Debug, Default)]
pub struct Rect {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

/// A frame or an object, placed.
#[derive(Clone, Default)]
pub struct Block {
    pub outline: Rect,
    /// Where each row's value is; for cells, one more if there is a note of omitted items.
    pub slots: Vec<Rect>,
    /// The outline's width, and that of a type's name beside it.
    pub extent: usize,
    pub column: usize,
}
