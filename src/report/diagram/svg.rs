//! A stack diagram as SVG: dark on white, and as clear without its colours, so that it prints.

use super::geometry::{Block, CELL, MARGIN, PAD, ROW, Rect};
use super::layout::{self, Layout, small_width, width};
use super::route::Wire;
use super::view::{Object, Row, Shape, View};
use crate::diagram::Diagram;
use askama::Template;

const LINE: usize = 19;
const CORNER: usize = 7;
const HOP: usize = 4;
const INK: &str = "#1f2933";
const FAINT: &str = "#5b6673";
/// An object with several arrows to it shares a colour with those arrows.
const SHARED: [&str; 6] = ["#0b62c4", "#c2410c", "#15803d", "#9333ea", "#be185d", "#0e7490"];

#[derive(Template, Default)]
#[template(path = "diagram.svg")]
pub(super) struct Drawing {
    pub width: usize,
    pub height: usize,
    title: String,
    boxes: Vec<Panel>,
    pub labels: Vec<Label>,
    arrows: Vec<Arrows>,
}

struct Panel {
    rect: Rect,
    fill: &'static str,
    stroke: &'static str,
}

/// Text by its left end and its middle height.
pub(super) struct Label {
    pub x: usize,
    pub y: usize,
    pub text: String,
    pub font: Font,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Font {
    Plain,
    Bold,
    Small,
}

/// All the arrows to one object.
struct Arrows {
    colour: &'static str,
    path: String,
    tails: Vec<(usize, usize)>,
    head: (usize, usize),
}

pub fn svg(diagram: &Diagram) -> String {
    draw(&View::new(diagram)).0.to_string()
}

pub(super) fn draw(view: &View) -> (Drawing, Layout) {
    let mut drawing = Drawing { title: view.caption.clone(), ..Drawing::default() };
    let headings = MARGIN + PAD + if view.caption.is_empty() { 0 } else { ROW + PAD };
    let layout = layout::layout(view, headings + LINE);
    drawing.label(MARGIN, MARGIN + PAD, &view.caption, Font::Plain);
    drawing.label(MARGIN, headings, "Stack", Font::Bold);
    drawing.label(layout.heap_x, headings, "Heap", Font::Bold);

    for (index, (frame, block)) in view.frames.iter().zip(&layout.frames).enumerate() {
        drawing.panel(block.outline, if index == 0 { "#dfeafa" } else { "#f1f4f8" }, FAINT);
        drawing.table(block, (&frame.title, Font::Bold), &frame.note, &frame.rows);
    }
    let mut palette = SHARED.into_iter().cycle();
    for (index, (object, block)) in view.objects.iter().zip(&layout.objects).enumerate() {
        let wires: Vec<&Wire> = layout.wires.iter().filter(|wire| wire.target == index).collect();
        let colour = if wires.len() > 1 { palette.next().unwrap_or(INK) } else { INK };
        drawing.object(object, block, colour);
        drawing.arrows.push(Arrows {
            colour,
            path: wires.iter().map(|wire| path(wire, &layout.wires)).collect(),
            tails: wires.iter().map(|wire| wire.points[0]).collect(),
            head: (block.outline.x, block.outline.y + ROW / 2),
        });
    }

    drawing.height = layout.bottom + PAD;
    if !view.output.is_empty() {
        drawing.output(&view.output, layout.bottom + LINE);
    }
    let text_ends = drawing.labels.iter().map(|label| label.x + label.width() + PAD);
    drawing.width = text_ends.fold(layout.right, usize::max) + MARGIN;
    (drawing, layout)
}

impl Label {
    pub fn width(&self) -> usize {
        if self.font == Font::Small { small_width(&self.text) } else { width(&self.text) }
    }
}

impl Drawing {
    fn label(&mut self, x: usize, y: usize, text: &str, font: Font) {
        if !text.is_empty() {
            self.labels.push(Label { x, y, text: text.into(), font });
        }
    }

    fn panel(&mut self, rect: Rect, fill: &'static str, stroke: &'static str) {
        self.boxes.push(Panel { rect, fill, stroke });
    }

    fn table(&mut self, block: &Block, (title, font): (&str, Font), note: &str, rows: &[Row]) {
        let Rect { x, y, width: whole, .. } = block.outline;
        self.label(x + PAD, y + ROW / 2, title, font);
        self.label(x + whole - PAD - small_width(note), y + ROW / 2, note, Font::Small);
        for (row, slot) in rows.iter().zip(&block.slots) {
            let middle = slot.y + ROW / 2;
            let inset = Rect { y: slot.y + 3, width: slot.width - 4, height: ROW - 6, ..*slot };
            self.panel(inset, "#fff", "#9aa5b1");
            self.label(slot.x - PAD - width(&row.label), middle, &row.label, Font::Plain);
            self.label(slot.x + PAD - 2, middle, row.text(), Font::Plain);
        }
    }

    fn object(&mut self, object: &Object, block: &Block, colour: &'static str) {
        let outline = block.outline;
        self.panel(outline, if object.shape == Shape::Value { "#fff" } else { "#fff8d6" }, "none");
        if layout::is_table(object) {
            self.table(block, (&object.kind, Font::Small), &object.more, &object.rows);
        } else {
            self.cells(object, block);
        }
        self.panel(outline, "none", colour);
    }

    fn cells(&mut self, object: &Object, block: &Block) {
        for (index, cell) in block.slots.iter().enumerate() {
            self.panel(*cell, "none", "#b8b08a");
            match object.rows.get(index) {
                Some(row) => {
                    let y = cell.y + cell.height - ROW / 2 + usize::from(cell.height == CELL);
                    self.label(cell.x + 3, cell.y + 8, &row.label, Font::Small);
                    self.label(cell.x + (cell.width - width(row.text())) / 2, y, row.text(), Font::Plain);
                }
                None => self.label(cell.x + PAD, cell.y + cell.height / 2, &object.more, Font::Small),
            }
        }
        let Rect { x, y, width, .. } = block.outline;
        self.label(x + width + PAD, y + ROW / 2, &layout::side_label(object), Font::Small);
    }

    fn output(&mut self, lines: &[String], top: usize) {
        self.label(MARGIN, top, "Output so far", Font::Bold);
        let widest = lines.iter().map(|line| width(line)).max().unwrap_or(0);
        let rect =
            Rect { x: MARGIN, y: top + LINE, width: widest + 2 * PAD, height: lines.len() * LINE + PAD };
        self.panel(rect, "#f8f9fb", "#9aa5b1");
        for (index, line) in lines.iter().enumerate() {
            self.label(MARGIN + PAD, rect.y + (PAD + LINE) / 2 + index * LINE, line, Font::Plain);
        }
        self.height = rect.y + rect.height + MARGIN;
    }
}

/// A wire as SVG path data. Corners are round, so a merge shows its direction, and a horizontal run hops over
/// each wire that goes elsewhere.
fn path(wire: &Wire, all: &[Wire]) -> String {
    let towards = |from: usize, to: usize| {
        let step = CORNER.min(from.abs_diff(to) / 2);
        if to > from { from + step } else { from - step }
    };
    let near = |from: (usize, usize), to: (usize, usize)| (towards(from.0, to.0), towards(from.1, to.1));
    let mut data = format!("M{} {}", wire.points[0].0, wire.points[0].1);
    for (index, pair) in wire.points.windows(2).enumerate() {
        let (from, to) = (pair[0], pair[1]);
        let between = |a: usize, b: usize, at: usize| a.min(b) < at && at < a.max(b);
        let others = all.iter().filter(|other| other.target != wire.target).flat_map(|o| o.points.windows(2));
        let crossed =
            others.filter(|run| between(run[0].1, run[1].1, from.1) && between(from.0, to.0, run[0].0));
        let mut hops: Vec<usize> = crossed.map(|run| run[0].0).collect();
        hops.sort_unstable_by_key(|x| x.abs_diff(from.0));
        hops.dedup();
        for x in hops {
            let (start, end, sweep) =
                if to.0 > from.0 { (x - HOP, x + HOP, 1) } else { (x + HOP, x - HOP, 0) };
            data += &format!("H{start}A{HOP} {HOP} 0 0 {sweep} {end} {}", from.1);
        }
        let (x, y) = near(to, from);
        data += &format!("L{x} {y}");
        if let Some(&next) = wire.points.get(index + 2) {
            let (x, y) = near(to, next);
            data += &format!("Q{} {} {x} {y}", to.0, to.1);
        }
    }
    data
}
