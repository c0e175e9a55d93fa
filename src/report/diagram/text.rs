//! A stack diagram for a terminal. Each object stands beside its highest name, and its other names join that
//! arrow. Objects are numbered too, so the drawing still reads where its lines do not line up.

use super::view::{self, Object, Row, Shape, Slot, View};
use crate::diagram::Diagram;
use std::ops::RangeInclusive;
use unicode_width::UnicodeWidthStr;

/// A container's parts wrap at this width.
const VALUE_COLUMNS: usize = 50;

/// One line of the drawing, before the arrows are drawn between its halves.
#[derive(Default)]
struct Line {
    stack: String,
    target: Option<usize>,
    heap: String,
}

pub fn text(diagram: &Diagram) -> String {
    let view = View::new(diagram);
    let lines = lines(&view);
    let stack_width = lines[0].stack.width();
    let arrows = arrows(&lines, view.objects.len());
    let arrow_width = arrows[0].width();
    let mut out = Vec::new();
    if !view.caption.is_empty() {
        out.extend([view.caption, String::new()]);
    }
    out.push(format!("{}Heap", pad("Stack", stack_width + arrow_width + 1)));
    for (line, arrow) in lines.iter().zip(arrows) {
        out.push(format!("{}{arrow} {}", pad(&line.stack, stack_width), line.heap));
    }
    if !view.output.is_empty() {
        out.extend([String::new(), "Output so far".into()]);
        out.extend(view.output.iter().map(|line| format!("  {line}")));
    }
    out.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn lines(view: &View) -> Vec<Line> {
    let names =
        view.frames.iter().flat_map(|frame| &frame.rows).map(|row| row.label.width() + slot(row).width() + 2);
    let titles = view.frames.iter().map(|frame| frame.title.width() + frame.note.width());
    let inner = names.chain(titles).max().unwrap_or(0) + 2;
    let across =
        |left: &str, right: &str| format!("{}{right}", pad(left, inner.saturating_sub(right.width())));
    let plain = |stack: String| Line { stack, ..Line::default() };
    let rule = "─".repeat(inner + 2);
    let mut lines = vec![plain(format!("┌{rule}┐"))];
    let mut drawn = 0;
    for (index, frame) in view.frames.iter().enumerate() {
        if index > 0 {
            lines.push(plain(format!("├{rule}┤")));
        }
        lines.push(plain(format!("│ {} │", across(&frame.title, &frame.note))));
        for row in &frame.rows {
            let edge = if row.target().is_some() { '├' } else { '│' };
            let name = across(&format!("  {}", row.label), &slot(row));
            let mut heap = Vec::new().into_iter();
            if row.target() == Some(drawn) {
                heap = object(drawn, &view.objects[drawn]).into_iter();
                drawn += 1;
            }
            let stack = format!("│ {name} {edge}");
            lines.push(Line { stack, target: row.target(), heap: heap.next().unwrap_or_default() });
            lines.extend(heap.map(|heap| Line { heap, ..plain(format!("│ {} │", across("", ""))) }));
        }
    }
    lines.push(plain(format!("└{rule}┘")));
    let unnamed = view.objects.iter().enumerate().skip(drawn).flat_map(|(index, o)| object(index, o));
    lines.extend(unnamed.map(|heap| Line { heap, ..Line::default() }));
    lines
}

/// What stands between stack and heap on each line. At a crossing the vertical line is unbroken; only a
/// corner or a T joins two lines.
fn arrows(lines: &[Line], objects: usize) -> Vec<String> {
    let span = |object| {
        let points = |line: &Line| line.target == Some(object);
        Some((object, lines.iter().position(points)?..=lines.iter().rposition(points)?))
    };
    let (shared, spans): (Vec<usize>, Vec<RangeInclusive<usize>>) =
        (0..objects).filter_map(span).filter(|(_, span)| span.start() < span.end()).unzip();
    let lanes = view::lanes(&spans);
    let count = lanes.iter().max().map_or(0, |last| last + 1);
    let arrow = |(y, line): (usize, &Line)| {
        let mut running = line.target.is_some();
        let stroke = |running| if running { '─' } else { ' ' };
        let mut arrow = String::new();
        for lane in 0..count {
            arrow.push(stroke(running));
            arrow.push(match (0..spans.len()).find(|&i| lanes[i] == lane && spans[i].contains(&y)) {
                None => stroke(running),
                Some(i) if line.target != Some(shared[i]) => '│',
                Some(i) if y == *spans[i].start() => '┬',
                Some(i) => {
                    running = false;
                    if y == *spans[i].end() { '┘' } else { '┤' }
                }
            });
        }
        arrow + if running { "──>" } else { "   " }
    };
    lines.iter().enumerate().map(arrow).collect()
}

fn object(index: usize, object: &Object) -> Vec<String> {
    let (open, close) = match (object.shape, object.kind.as_str()) {
        (Shape::Value, _) => ("", ""),
        (Shape::Entries, _) | (_, "set" | "frozenset") => ("{", "}"),
        (_, "tuple") => ("(", ")"),
        _ => ("[", "]"),
    };
    let part = |row: &Row| match object.shape {
        Shape::Entries => format!("{}: {}", row.label, slot(row)),
        _ => slot(row),
    };
    let parts = object.rows.iter().map(part).chain((!object.more.is_empty()).then(|| object.more.clone()));
    let head = format!("#{} {} {open}", index + 1, object.kind);
    let mut lines = Vec::new();
    let mut line = head.clone();
    for (i, part) in parts.enumerate() {
        if i > 0 && line.width() + part.width() + 2 > head.width() + VALUE_COLUMNS {
            lines.push(std::mem::replace(&mut line, " ".repeat(head.width())) + ",");
        } else if i > 0 {
            line += ", ";
        }
        line += &part;
    }
    lines.push(line + close);
    lines
}

fn slot(row: &Row) -> String {
    match &row.slot {
        Slot::Text(text) => text.clone(),
        Slot::Pointer(target) => format!("#{}", target + 1),
    }
}

fn pad(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}
