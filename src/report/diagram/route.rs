//! Routes a diagram's arrows, and spaces its columns to make room for them.
//!
//! An arrow that is not straight runs in a lane of the gutter before its target, and merges into the straight
//! one. One that points backwards gets there on a track below the boxes. So no arrow meets a box on its way,
//! and two arrows share a stretch only if they share their target.

use super::geometry::{Block, LANE, MARGIN, PAD, ROW};
use super::view;
use indexmap::IndexMap;

/// A pointer whose arrow is not routed yet.
pub struct Pointer {
    pub column: usize,
    /// From the column's left edge.
    pub x: usize,
    pub y: usize,
    pub target: usize,
    /// The height at which it runs back, if its target is not in the next column.
    pub track: Option<usize>,
}

/// An arrow: its corners from the pointer to the target's left edge.
pub struct Wire {
    pub target: usize,
    pub points: Vec<(usize, usize)>,
}

/// A vertical stretch of an arrow.
struct Run {
    /// Gutter n follows column n.
    gutter: usize,
    /// Runs share a lane if they have the same target, and lead to it or to the same track.
    lane: (usize, Option<usize>),
    from: usize,
    to: usize,
}

impl Pointer {
    /// The height at which it meets its target.
    fn entry(&self, objects: &[Block]) -> usize {
        objects[self.target].outline.y + ROW / 2
    }

    fn runs(&self, objects: &[Block]) -> impl Iterator<Item = Run> {
        let out = |to| Run { gutter: self.column, lane: (self.target, self.track), from: self.y, to };
        let home = Run {
            gutter: objects[self.target].column - 1,
            lane: (self.target, None),
            from: self.track.unwrap_or(self.y),
            to: self.entry(objects),
        };
        self.track.map(out).into_iter().chain((home.from != home.to).then_some(home))
    }
}

/// Gives each column's left edge, and each pointer's arrow.
pub fn route(
    pointers: &[Pointer],
    objects: &[Block],
    stack: usize,
    columns: usize,
) -> (Vec<usize>, Vec<Wire>) {
    let runs: Vec<Run> = pointers.iter().flat_map(|pointer| pointer.runs(objects)).collect();
    let mut lefts = vec![MARGIN];
    let mut lane_xs = IndexMap::new();
    for column in 0..columns {
        let mut spans = IndexMap::new();
        for Run { lane, from, to, .. } in runs.iter().filter(|run| run.gutter == column) {
            let (low, high) = spans.entry((column, *lane)).or_insert((*to, *to));
            (*low, *high) = (*from.min(to).min(low), *from.max(to).max(high));
        }
        let lanes = view::lanes(&spans.values().map(|&(low, high)| low..=high + LANE).collect::<Vec<_>>());
        let width = if column == 0 { stack } else { column_width(column, objects, &runs) };
        let x = |lane: usize| lefts[column] + width + PAD + (lane + 1) * LANE;
        lane_xs.extend(spans.into_keys().zip(lanes.iter().copied().map(x)));
        lefts.push(x(lanes.into_iter().max().unwrap_or(0)) + 2 * LANE + PAD);
    }
    let wire = |pointer: &Pointer| {
        let mut points = vec![(lefts[pointer.column] + pointer.x, pointer.y)];
        for run in pointer.runs(objects) {
            points.extend([run.from, run.to].map(|y| (lane_xs[&(run.gutter, run.lane)], y)));
        }
        points.push((lefts[objects[pointer.target].column], pointer.entry(objects)));
        Wire { target: pointer.target, points }
    };
    let wires = pointers.iter().map(wire).collect();
    (lefts, wires)
}

/// Only boxes with something to their right count, so that one long list does not stretch every arrow.
fn column_width(column: usize, objects: &[Block], runs: &[Run]) -> usize {
    let heights = |block: &Block| (block.outline.y, block.outline.y + block.outline.height);
    let boxes = objects.iter().filter(|block| block.column > column).map(heights);
    let lanes = runs.iter().filter(|run| run.gutter >= column).map(|r| (r.from.min(r.to), r.from.max(r.to)));
    let busy: Vec<(usize, usize)> = boxes.chain(lanes).collect();
    let hemmed_in = |block: &&Block| {
        let (top, bottom) = heights(block);
        block.column == column && busy.iter().any(|&(low, high)| low < bottom + PAD && top < high + PAD)
    };
    objects.iter().filter(hemmed_in).map(|block| block.extent).max().unwrap_or(0)
}
