//! Places a diagram's boxes, in pixels.
//!
//! The stack is column 0, and an object stands in the column of its depth, level with the first pointer to
//! it, so that arrow is straight.

use super::geometry::{Block, CELL, LANE, PAD, ROW, Rect};
use super::route::{Pointer, Wire, route};
use super::view::{Object, Row, Shape, View};
use indexmap::IndexMap;
use unicode_width::UnicodeWidthStr;

const GAP: usize = 8;
const MIN_SLOT: usize = 28;
/// A list's cells wrap at this width.
const CELLS_WIDTH: usize = 480;

/// The widths of ordinary and of small text. Monospaced fonts are 0.6 em wide, to within 1%.
pub fn width(text: &str) -> usize {
    (text.width() * 85).div_ceil(10)
}

pub fn small_width(text: &str) -> usize {
    (text.width() * 67).div_ceil(10)
}

pub struct Layout {
    pub frames: Vec<Block>,
    pub objects: Vec<Block>,
    pub wires: Vec<Wire>,
    /// The left edge of the heap's first column.
    pub heap_x: usize,
    pub right: usize,
    pub bottom: usize,
}

/// Whether an object is drawn as rows under a title, which leaves each pointer a way out to the right.
pub fn is_table(object: &Object) -> bool {
    object.shape == Shape::Entries || object.rows.iter().any(|row| row.target().is_some())
}

struct Placer<'a> {
    view: &'a View,
    objects: Vec<Option<Block>>,
    pointers: Vec<Pointer>,
    /// For each column, the first height that is still free.
    free: Vec<usize>,
}

pub fn layout(view: &View, top: usize) -> Layout {
    let columns = view.objects.last().map_or(1, |object| object.depth) + 1;
    let mut placer =
        Placer { view, objects: vec![None; view.objects.len()], pointers: vec![], free: vec![top; columns] };
    let rows = || view.frames.iter().flat_map(|frame| &frame.rows);
    let titles = view.frames.iter().map(|frame| width(&frame.title) + small_width(&frame.note) + 4 * PAD);
    let size = table_size(rows(), titles.max().unwrap_or(0));
    let mut frames: Vec<Block> =
        view.frames.iter().map(|frame| placer.table(&frame.rows, size, 0, 0)).collect();
    let bottom = placer.free.iter().copied().max().unwrap_or(top);
    let mut objects: Vec<Block> = placer.objects.into_iter().map(Option::unwrap_or_default).collect();

    let (lefts, wires) = route(&placer.pointers, &objects, size.0, columns);
    for block in frames.iter_mut().chain(&mut objects) {
        for rect in block.slots.iter_mut().chain([&mut block.outline]) {
            rect.x += lefts[block.column];
        }
    }
    let corners = wires.iter().flat_map(|wire| &wire.points).map(|(x, _)| *x);
    let right = objects.iter().map(|block| block.outline.x + block.extent).chain(corners).fold(0, usize::max);
    Layout { frames, objects, wires, heap_x: lefts[1], right, bottom }
}

/// A table's whole width, and that of its values.
fn table_size<'a>(rows: impl Iterator<Item = &'a Row>, least: usize) -> (usize, usize) {
    let (labels, slots) = rows.fold((0, MIN_SLOT), |(labels, slots), row| {
        (labels.max(width(&row.label) + 2 * PAD), slots.max(width(row.text()) + 2 * PAD))
    });
    ((labels + slots).max(least), slots)
}

impl Placer<'_> {
    /// Places a table at `top` or the first free height below, with all that it is the first to point at.
    fn table(&mut self, rows: &[Row], (width, slot): (usize, usize), column: usize, top: usize) -> Block {
        let top = top.max(self.free[column]);
        let mut y = top + ROW;
        let mut slots = Vec::new();
        for row in rows {
            let first_new = self.pointers.len();
            if let Some(target) = row.target() {
                if self.objects[target].is_none() && self.view.objects[target].depth == column + 1 {
                    y = y.max(self.free[column + 1]);
                    self.object(target, y);
                }
                self.pointers.push(Pointer {
                    column,
                    x: width - MIN_SLOT / 2 - 2,
                    y: y + ROW / 2,
                    target,
                    track: None,
                });
            }
            slots.push(Rect { x: width - slot, y, width: slot, height: ROW });
            y += ROW;
            if column == 0 {
                y = y.max(self.lay_tracks(first_new));
            }
        }
        self.free[column] = y + GAP;
        Block { outline: Rect { x: 0, y: top, width, height: y - top }, slots, extent: width, column }
    }

    fn object(&mut self, index: usize, top: usize) {
        let object = &self.view.objects[index];
        let block = if is_table(object) {
            let title = small_width(&object.kind) + small_width(&object.more) + 3 * PAD;
            self.table(&object.rows, table_size(object.rows.iter(), title), object.depth, top)
        } else {
            let block = cells(object, top);
            self.free[object.depth] = top + block.outline.height + GAP;
            block
        };
        self.objects[index] = Some(block);
    }

    /// Gives the backward pointers from `first` on their tracks, below every box that they pass. Returns the
    /// height at which the stack's next row clears the tracks.
    fn lay_tracks(&mut self, first: usize) -> usize {
        let mut tracks = IndexMap::new();
        let mut clear = 0;
        for pointer in &mut self.pointers[first..] {
            if self.view.objects[pointer.target].depth <= pointer.column {
                pointer.track = Some(*tracks.entry(pointer.target).or_insert_with(|| {
                    let track = self.free[1..].iter().fold(0, |low, &free| free.max(low)) + LANE / 2;
                    self.free[1..].fill(track + LANE);
                    clear = track;
                    track
                }));
            }
        }
        clear
    }
}

/// A plain value, or a container of plain values, as cells from left to right.
fn cells(object: &Object, top: usize) -> Block {
    let height = if object.rows.iter().any(|row| !row.label.is_empty()) { CELL } else { ROW };
    let cell = |row: &Row| (width(row.text()).max(small_width(&row.label)) + 2 * PAD).max(MIN_SLOT);
    let more = (!object.more.is_empty()).then(|| small_width(&object.more) + 2 * PAD);
    let (mut x, mut y, mut widest) = (0, top, MIN_SLOT);
    let mut slots = Vec::new();
    for width in object.rows.iter().map(cell).chain(more) {
        if x > 0 && x + width > CELLS_WIDTH {
            (x, y) = (0, y + height);
        }
        slots.push(Rect { x, y, width, height });
        x += width;
        widest = widest.max(x);
    }
    let outline = Rect { x: 0, y: top, width: widest, height: y + height - top };
    Block { outline, slots, extent: widest + PAD + small_width(&side_label(object)), column: object.depth }
}

/// What is written beside an object that is drawn as cells.
pub fn side_label(object: &Object) -> String {
    let empty = object.rows.is_empty() && object.more.is_empty();
    format!("{}{}", if empty { "empty " } else { "" }, object.kind)
}
