//! What holds for the drawings of every diagram, tried on seeded tangles of names, lists and cycles.

use super::geometry::{ROW, Rect};
use super::svg::{Font, Label, draw};
use super::view::View;
use crate::diagram::{Content, Diagram, Frame, Object, Slot};
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

const TEXTS: [&str; 7] = [
    "",
    "x",
    "statusList",
    "日本語のテキスト",
    "</text><&\"",
    "a\u{1b}[31m\n\u{ffff}\0b",
    "a_rather_long_name_indeed",
];

fn tangle(seed: u64) -> Diagram {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let count = rng.random_range(1..14);
    let text = |rng: &mut ChaCha8Rng| TEXTS.choose(rng).unwrap().to_string();
    // One id in the range has no object.
    let id = |rng: &mut ChaCha8Rng| rng.random_range(0..=count).to_string();
    let slots = |rng: &mut ChaCha8Rng| -> Vec<Slot> {
        let pointers = *[0.0, 0.5].choose(rng).unwrap();
        let length = rng.random_range(0..7);
        let slot = |_| {
            if rng.random_bool(pointers) { Slot::Pointer { id: id(rng) } } else { Slot::Value(text(rng)) }
        };
        (0..length).map(slot).collect()
    };
    let mut diagram = Diagram { caption: text(rng), output: text(rng), ..Diagram::default() };
    for index in 0..count {
        let content = match rng.random_range(0..5) {
            0 => Content::Value(text(rng)),
            1 => Content::Members(slots(rng)),
            2 => Content::Entries(slots(rng).into_iter().map(|slot| (text(rng), slot)).collect()),
            _ => Content::Items(slots(rng)),
        };
        let omitted = *[0, 0, 0, 4000].choose(rng).unwrap();
        diagram.heap.insert(index.to_string(), Object { kind: text(rng), content, omitted });
    }
    for line in 0..rng.random_range(0..4) {
        let variables = (0..rng.random_range(0..5)).map(|_| (text(rng), id(rng))).collect();
        diagram.frames.push(Frame { function: text(rng), line: Some(line), variables });
    }
    diagram
}

fn overlap(a: Rect, b: Rect) -> bool {
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height
}

fn extent(label: &Label) -> Rect {
    let height = if label.font == Font::Small { 12 } else { 16 };
    Rect { x: label.x, y: label.y - height / 2, width: label.width(), height }
}

/// The area that a straight stretch of an arrow covers, with some room on each side.
fn stretch(run: &[(usize, usize)]) -> Rect {
    let ((x, y), (to_x, to_y)) = (run[0], run[1]);
    assert!(x == to_x || y == to_y, "a slanted run: {run:?}");
    if y == to_y {
        Rect { x: x.min(to_x), y: y - 3, width: x.abs_diff(to_x), height: 6 }
    } else {
        Rect { x: x - 3, y: y.min(to_y), width: 6, height: y.abs_diff(to_y) }
    }
}

#[test]
fn no_text_overlaps_or_leaves_the_picture() {
    for seed in 0..400 {
        let (drawing, layout) = draw(&View::new(&tangle(seed)));
        let runs = layout.wires.iter().flat_map(|wire| wire.points.windows(2));
        let mut taken: Vec<Rect> = runs.map(stretch).collect();
        for label in &drawing.labels {
            let area = extent(label);
            assert!(
                area.x + area.width < drawing.width && area.y + area.height < drawing.height,
                "seed {seed}"
            );
            assert!(!taken.iter().any(|other| overlap(area, *other)), "seed {seed}: {}", label.text);
            taken.push(area);
        }
    }
}

#[test]
fn every_pointer_has_an_arrow_that_cannot_be_mistaken() {
    for seed in 0..400 {
        let view = View::new(&tangle(seed));
        let (_, layout) = draw(&view);
        let rows = view.frames.iter().map(|frame| &frame.rows).chain(view.objects.iter().map(|o| &o.rows));
        let blocks = || layout.frames.iter().chain(&layout.objects);
        for (row, slot) in rows.zip(blocks()).flat_map(|(rows, block)| rows.iter().zip(&block.slots)) {
            let starts = |(x, y): (usize, usize)| overlap(Rect { x, y, width: 1, height: 1 }, *slot);
            let ends: Vec<_> = layout
                .wires
                .iter()
                .filter(|w| starts(w.points[0]))
                .map(|w| *w.points.last().unwrap())
                .collect();
            let target = row.target().map(|target| layout.objects[target].outline);
            assert_eq!(ends, Vec::from_iter(target.map(|to| (to.x, to.y + ROW / 2))), "seed {seed}");
        }
        for wire in &layout.wires {
            for (index, run) in wire.points.windows(2).enumerate() {
                let met = blocks().filter(|block| overlap(stretch(run), block.outline)).count();
                assert_eq!(met, usize::from(index == 0), "seed {seed}: an arrow meets a box");
                let others = layout.wires.iter().filter(|other| other.target != wire.target);
                for other in others.flat_map(|other| other.points.windows(2)) {
                    let parallel = (run[0].0 == run[1].0) == (other[0].0 == other[1].0);
                    assert!(
                        !(parallel && overlap(stretch(run), stretch(other))),
                        "seed {seed}: arrows merge"
                    );
                }
            }
        }
    }
}

#[test]
fn any_text_stays_text_and_the_json_reads_back() {
    for seed in 0..100 {
        let diagram = tangle(seed);
        roxmltree::Document::parse(&super::svg(&diagram)).unwrap();
        assert!(!super::text(&diagram).contains(|c: char| c.is_control() && c != '\n'));
        assert_eq!(serde_json::from_str::<Diagram>(&super::json(&diagram).unwrap()).unwrap(), diagram);
    }
}

#[test]
fn an_endless_chain_is_cut() {
    let link = |n: usize| Content::Items(vec![Slot::Pointer { id: (n + 1).to_string() }]);
    let heap =
        (0..50_000).map(|n| (n.to_string(), Object { kind: "list".into(), content: link(n), omitted: 0 }));
    let diagram = Diagram {
        globals: [("chain".into(), "0".into())].into(),
        heap: heap.collect(),
        ..Diagram::default()
    };
    assert!(super::text(&diagram).ends_with("#10 list […]\n"));
    assert!(super::svg(&diagram).contains(">…</text>"));
}
