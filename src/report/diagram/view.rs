//! The part of a diagram that a drawing shows, in the order that it is read: from the top of the stack down.
//!
//! A diagram comes from a student's process, so nothing in it is trusted: text is cleaned and cut, and a
//! pointer to nothing becomes a mark.

use crate::diagram::{self, Content, Diagram, Id};
use crate::text;
use indexmap::{IndexMap, IndexSet};
use std::ops::RangeInclusive;
use unicode_width::UnicodeWidthChar;

/// A deeper stack shows only this many calls, from its two ends.
const MAX_FRAMES: usize = 16;
const MAX_ROWS: usize = 80;
const MAX_DEPTH: usize = 10;
const MAX_OBJECTS: usize = 400;
const MAX_COLUMNS: usize = 100;
const MAX_OUTPUT_LINES: usize = 30;

pub struct View {
    pub caption: String,
    pub frames: Vec<Frame>,
    /// Nearest to the stack first, so an object comes after the one that first points at it.
    pub objects: Vec<Object>,
    pub output: Vec<String>,
}

pub struct Frame {
    pub title: String,
    pub note: String,
    pub rows: Vec<Row>,
}

pub struct Object {
    pub kind: String,
    pub shape: Shape,
    pub rows: Vec<Row>,
    /// Such as `… 90 more`; empty when all is shown.
    pub more: String,
    /// The fewest arrows that lead to it from a name.
    pub depth: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Value,
    Items,
    Entries,
}

/// A name, index or key, and what it holds.
pub struct Row {
    pub label: String,
    pub slot: Slot,
}

pub enum Slot {
    Text(String),
    /// An index into [`View::objects`].
    Pointer(usize),
}

impl Row {
    pub fn target(&self) -> Option<usize> {
        match self.slot {
            Slot::Pointer(target) => Some(target),
            Slot::Text(_) => None,
        }
    }

    /// The text written in place; empty for a pointer.
    pub fn text(&self) -> &str {
        match &self.slot {
            Slot::Text(text) => text,
            Slot::Pointer(_) => "",
        }
    }
}

impl View {
    pub fn new(diagram: &Diagram) -> View {
        let mut found = Found { diagram, ids: IndexSet::new(), depths: Vec::new() };
        let hidden = diagram.frames.len().saturating_sub(MAX_FRAMES);
        // Hiding a single call would save no room.
        let hidden = if hidden > 1 { MAX_FRAMES / 2..MAX_FRAMES / 2 + hidden } else { 0..0 };
        let mut frames = Vec::new();
        for (index, frame) in diagram.frames.iter().enumerate().rev() {
            if !hidden.contains(&index) {
                let note = frame.line.map(|line| format!("line {line}")).unwrap_or_default();
                frames.push(Frame {
                    title: clean(&frame.function),
                    note,
                    rows: found.names(&frame.variables),
                });
            } else if index == hidden.start {
                let title = format!("… {} more calls", hidden.len());
                frames.push(Frame { title, note: String::new(), rows: Vec::new() });
            }
        }
        if !diagram.globals.is_empty() || frames.is_empty() {
            let rows = found.names(&diagram.globals);
            frames.push(Frame { title: "global names".into(), note: String::new(), rows });
        }
        let mut objects = Vec::new();
        while let Some(&id) = found.ids.get_index(objects.len()) {
            objects.push(found.object(&diagram.heap[id], found.depths[objects.len()]));
        }
        View { caption: clean(&diagram.caption), frames, objects, output: last_lines(&diagram.output) }
    }
}

/// The objects met so far in a breadth-first walk.
struct Found<'a> {
    diagram: &'a Diagram,
    ids: IndexSet<&'a Id>,
    depths: Vec<usize>,
}

impl<'a> Found<'a> {
    fn pointer(&mut self, id: &'a Id, depth: usize) -> Slot {
        let fits = depth <= MAX_DEPTH && self.ids.len() < MAX_OBJECTS;
        if fits && self.diagram.heap.contains_key(id) && self.ids.insert(id) {
            self.depths.push(depth);
        }
        self.ids.get_index_of(id).map_or_else(|| Slot::Text("…".into()), Slot::Pointer)
    }

    fn names(&mut self, names: &'a IndexMap<String, Id>) -> Vec<Row> {
        let row = |(name, id): (&String, &'a Id)| Row { label: clean(name), slot: self.pointer(id, 1) };
        let mut rows: Vec<Row> = names.iter().take(MAX_ROWS).map(row).collect();
        if names.len() > MAX_ROWS {
            rows.push(Row { label: more(names.len() - MAX_ROWS), slot: Slot::Text(String::new()) });
        }
        rows
    }

    fn object(&mut self, object: &'a diagram::Object, depth: usize) -> Object {
        let kind = clean(&object.kind);
        let (shape, parts): (_, Vec<(String, &diagram::Slot)>) = match &object.content {
            Content::Value(value) => {
                let rows = vec![Row { label: String::new(), slot: Slot::Text(clean(value)) }];
                return Object { kind, shape: Shape::Value, rows, more: String::new(), depth };
            }
            Content::Items(items) => (Shape::Items, (0..).map(|i| i.to_string()).zip(items).collect()),
            Content::Members(members) => (Shape::Items, members.iter().map(|m| (String::new(), m)).collect()),
            Content::Entries(entries) => {
                (Shape::Entries, entries.iter().map(|(k, v)| (clean(k), v)).collect())
            }
        };
        let omitted = object.omitted.saturating_add(parts.len().saturating_sub(MAX_ROWS));
        let row = |(label, slot): (String, &'a diagram::Slot)| match slot {
            diagram::Slot::Value(value) => Row { label, slot: Slot::Text(clean(value)) },
            diagram::Slot::Pointer { id } => Row { label, slot: self.pointer(id, depth + 1) },
        };
        let rows = parts.into_iter().take(MAX_ROWS).map(row).collect();
        Object { kind, shape, rows, more: more(omitted), depth }
    }
}

fn more(omitted: usize) -> String {
    if omitted == 0 { String::new() } else { format!("… {omitted} more") }
}

/// One line of bounded width that is safe in a terminal and in XML.
fn clean(raw: &str) -> String {
    let mut line = String::new();
    let mut columns = 0;
    for c in text::plain(raw).replace('\t', "    ").chars() {
        columns += c.width().unwrap_or(1).max(1);
        if columns > MAX_COLUMNS {
            return line + "…";
        }
        line.push(if matches!(c, '\n' | '\u{fffe}' | '\u{ffff}') { '\u{fffd}' } else { c });
    }
    line
}

fn last_lines(output: &str) -> Vec<String> {
    let earlier = output.lines().count().saturating_sub(MAX_OUTPUT_LINES);
    let mark = (earlier > 0).then(|| format!("… {}", text::count(earlier, "earlier line")));
    mark.into_iter().chain(output.lines().skip(earlier).map(clean)).collect()
}

/// Gives each vertical run the first lane in which it touches no other. Short runs choose first, so that
/// they nest inside long ones instead of crossing them.
pub fn lanes(spans: &[RangeInclusive<usize>]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..spans.len()).collect();
    order.sort_by_key(|&i| spans[i].end() - spans[i].start());
    let mut lanes = vec![0; spans.len()];
    for (done, &i) in order.iter().enumerate() {
        let touches = |&&j: &&usize| spans[i].start() <= spans[j].end() && spans[j].start() <= spans[i].end();
        let taken: Vec<usize> = order[..done].iter().filter(touches).map(|&j| lanes[j]).collect();
        lanes[i] = (0..taken.len()).find(|lane| !taken.contains(lane)).unwrap_or(taken.len());
    }
    lanes
}
