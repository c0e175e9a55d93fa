//! Imports point one way: down the list of modules in `src/lib.rs`, where blank lines part the layers.

use std::{fs, path::Path};

fn layers() -> Vec<Vec<String>> {
    let module = |line: &str| {
        Some(line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';')?.to_string())
    };
    let groups = include_str!("../src/lib.rs").split("\n\n");
    groups
        .map(|group| group.lines().filter_map(module).collect::<Vec<_>>())
        .filter(|it| !it.is_empty())
        .collect()
}

/// The top-level modules that `source` names through `crate::`.
fn imports(source: &str) -> Vec<String> {
    let mut found = vec![];
    for rest in source.split("crate::").skip(1) {
        let (mut depth, mut at_start) = (0, true);
        for token in rest.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_') {
            let name = token.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '_');
            if at_start && !name.is_empty() {
                found.push(name.to_string());
                at_start = false;
            }
            depth += i32::from(token.ends_with('{')) - i32::from(token.ends_with('}'));
            at_start |= depth == 1 && token.ends_with(',');
            if depth <= 0 {
                break;
            }
        }
    }
    found
}

fn sources(module: &str) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let top = if root.join(module).is_dir() { root.join(module) } else { root.join(format!("{module}.rs")) };
    let files = walkdir::WalkDir::new(top).into_iter().map(|entry| entry.unwrap().into_path());
    let rust = files.filter(|path| path.extension().is_some_and(|ending| ending == "rs"));
    rust.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn the_reader_of_imports_sees_into_groups() {
    assert_eq!(
        imports("use crate::{a::{x, y}, b};\nuse crate::c::z; crate::d::f(p, q)"),
        ["a", "b", "c", "d"]
    );
}

#[test]
fn imports_point_down() {
    let layers = layers();
    assert!(layers.len() > 10);
    for (height, layer) in layers.iter().enumerate() {
        for (path, source) in layer.iter().flat_map(|module| sources(module)) {
            for import in imports(&source) {
                assert!(
                    layers[height..].concat().contains(&import),
                    "{path} imports {import}, which is above it"
                );
            }
        }
    }
}

#[test]
fn the_solver_and_the_driver_know_nothing_of_each_others_business() {
    for (module, strangers) in
        [("solver", ["judge", "driver"]), ("driver", ["games", "solver"]), ("judge", ["labs", "solver"])]
    {
        for (path, source) in sources(module) {
            assert!(imports(&source).iter().all(|import| !strangers.contains(&import.as_str())), "{path}");
        }
    }
}

#[test]
fn only_the_command_line_prints() {
    for (path, source) in
        layers().concat().iter().filter(|module| *module != "cli").flat_map(|module| sources(module))
    {
        assert!(
            ["println!", "print!(", "io::stdout", "io::stderr"].iter().all(|it| !source.contains(it)),
            "{path}"
        );
    }
}
