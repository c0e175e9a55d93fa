//! Places a diagram's boxes and routes its arrows, in pixels.
//!
//! The stack is column 0, and an object stands in the column of its depth, level with the first pointer to
//! it, so that arrow is straight. Every other arrow runs in a lane of the gutter before its target and merges
//! into the straight one. One that points backwards gets there on a track of its own below the boxes. So no
//! arrow meets a box on its way, and two arrows share a stretch only if they share their target.

use super::view::{self, Object, Row, Shape, View};
use indexmap::IndexMap;
use unicode_width::UnicodeWidthStr;

pub const MARGIN: usize = 16;
pub const PAD: usize = 8;
/// The height of a table's title, and of each of its rows.
pub const ROW: usize = 28;
/// The height of a list's cell, which has its index above its value.
pub const CELL: usize = 38;
/// The distance between arrows that run side by side.
pub const LANE: usize = 14;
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
    extent: usize,
    column: usize,
}

/// An arrow: its corners from the pointer to the target's left edge.
pub struct Wire {
    pub target: usize,
    pub points: Vec<(usize, usize)>,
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

/// A pointer whose arrow is not routed yet.
struct Pointer {
    column: usize,
    /// From the column's left edge.
    x: usize,
    y: usize,
    target: usize,
    /// The height at which it runs back, if its target is not in the next column.
    track: Option<usize>,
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

    let mut widths = vec![0; columns];
    for block in frames.iter().chain(&objects) {
        widths[block.column] = widths[block.column].max(block.extent);
    }
    let (lefts, wires) = route(&placer.pointers, &objects, &widths);
    for block in frames.iter_mut().chain(&mut objects) {
        for rect in block.slots.iter_mut().chain([&mut block.outline]) {
            rect.x += lefts[block.column];
        }
    }
    let points = wires.iter().flat_map(|wire| &wire.points);
    let right = points.map(|(x, _)| *x).fold(lefts[columns - 1] + widths[columns - 1], usize::max);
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
                    x: width - slot / 2 - 2,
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

/// Gives each column's left edge, wide of the lanes before it, and each pointer's arrow.
fn route(pointers: &[Pointer], objects: &[Block], widths: &[usize]) -> (Vec<usize>, Vec<Wire>) {
    let entry = |pointer: &Pointer| objects[pointer.target].outline.y + ROW / 2;
    // An arrow's vertical runs, each as (gutter, lane's owner, from, to). Gutter n follows column n.
    let runs = |p: &Pointer| {
        let out = p.track.map(|track| (p.column, (p.target, p.track), p.y, track));
        let from = p.track.unwrap_or(p.y);
        let home =
            (from != entry(p)).then(|| (objects[p.target].column - 1, (p.target, None), from, entry(p)));
        out.into_iter().chain(home)
    };
    let mut gutters = vec![IndexMap::new(); widths.len()];
    for (gutter, owner, from, to) in pointers.iter().flat_map(runs) {
        let (low, high) = gutters[gutter].entry(owner).or_insert((to, to));
        (*low, *high) = (from.min(to).min(*low), from.max(to).max(*high));
    }
    let mut lefts = vec![MARGIN];
    let mut lane_xs = Vec::new();
    for (column, gutter) in gutters.iter().enumerate() {
        let spans: Vec<_> = gutter.values().map(|&(low, high)| low..=high + LANE).collect();
        let first = lefts[column] + widths[column] + LANE + PAD;
        let xs: Vec<usize> = view::lanes(&spans).iter().map(|lane| first + lane * LANE).collect();
        lefts.push(xs.iter().max().unwrap_or(&first) + 2 * LANE + PAD);
        lane_xs.push(gutter.keys().copied().zip(xs).collect::<IndexMap<_, _>>());
    }
    let wire = |p: &Pointer| {
        let mut points = vec![(lefts[p.column] + p.x, p.y)];
        for (gutter, owner, from, to) in runs(p) {
            points.extend([from, to].map(|y| (lane_xs[gutter][&owner], y)));
        }
        points.push((lefts[objects[p.target].column], entry(p)));
        Wire { target: p.target, points }
    };
    let wires = pointers.iter().map(wire).collect();
    (lefts, wires)
}
