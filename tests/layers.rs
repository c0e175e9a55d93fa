//! The rules of `docs/architecture.md` about which code may use which.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// A module, and those that it may not import although they are below it.
const STRANGERS: [(&str, &[&str]); 6] = [
    ("sites", &["marks"]),
    ("learn", &["games", "solver"]),
    ("judge", &["games", "solver"]),
    ("driver", &["games"]),
    ("sandbox", &["games"]),
    ("solver", &["trace", "driver", "sandbox", "verdict", "expect"]),
];

/// Such as `["marks", "store"]`.
type Name = Vec<String>;

/// Each file's code without its unit tests, by the name of its module.
fn files() -> BTreeMap<Name, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut files = BTreeMap::new();
    for entry in walkdir::WalkDir::new(&root) {
        let path = entry.unwrap().into_path();
        let Some(stem) = path.strip_prefix(&root).unwrap().to_str().unwrap().strip_suffix(".rs") else {
            continue;
        };
        let name: Name = stem.trim_end_matches("/mod").split('/').map(String::from).collect();
        if !["lib", "main", "fuzzing", "tests"].contains(&name.last().unwrap().as_str()) {
            let code = fs::read_to_string(&path).unwrap();
            files.insert(name, code.split("\nmod tests {").next().unwrap().into());
        }
    }
    files
}

/// Every path with `::` in it, with groups such as `a::{b, c}` spelt out. Each starts with `prefix`.
fn paths(code: TokenStream, prefix: &[String]) -> Vec<Name> {
    let mut found = Vec::new();
    let (mut path, mut colons) = (prefix.to_vec(), 0);
    for token in code {
        let continues = colons == 2;
        match &token {
            TokenTree::Punct(mark) if mark.as_char() == ':' => {
                colons += 1;
                continue;
            }
            TokenTree::Ident(name) if continues => path.push(name.to_string()),
            TokenTree::Group(group) if continues && group.delimiter() == Delimiter::Brace => {
                found.extend(paths(group.stream(), &path));
                path = prefix.to_vec();
            }
            _ => {
                found.push(std::mem::replace(&mut path, prefix.to_vec()));
                match &token {
                    TokenTree::Ident(name) => path.push(name.to_string()),
                    TokenTree::Group(group) => found.extend(paths(group.stream(), &[])),
                    _ => {}
                }
            }
        }
        colons = 0;
    }
    found.push(path);
    found.retain(|path| path.len() > prefix.len().max(1));
    found
}

/// The paths into this crate that the module `name` has, from the crate's root.
fn own_paths(name: &Name, files: &BTreeMap<Name, String>) -> Vec<Name> {
    let mut found = Vec::new();
    for path in paths(files[name].parse().unwrap(), &[]) {
        let ups = path.iter().take_while(|part| *part == "super").count();
        if path[0] == "crate" {
            found.push(path[1..].to_vec());
        } else if ups > 0 || files.contains_key(&[name, &path[..1]].concat()) {
            found.push([&name[..name.len() - ups], &path[ups..]].concat());
        }
    }
    found
}

/// For each file, the files that define what it uses. A name that a `mod.rs` passes on is traced to its own file.
fn imports() -> BTreeMap<Name, BTreeSet<Name>> {
    let files = files();
    let used: BTreeMap<&Name, Vec<Name>> = files.keys().map(|name| (name, own_paths(name, &files))).collect();
    let file_of = |path: &Name| {
        (1..=path.len()).rev().map(|end| path[..end].to_vec()).find(|it| files.contains_key(it))
    };
    let source_of = |path: &Name| {
        let file = file_of(path)?;
        let item = path.get(file.len());
        let passed_on = used[&file].iter().find(|inner| inner.starts_with(&file) && inner.last() == item);
        passed_on.map_or(Some(file.clone()), file_of)
    };
    let sources = |name: &Name| used[name].iter().filter_map(source_of).filter(|file| file != name).collect();
    files.keys().map(|name| (name.clone(), sources(name))).collect()
}

/// The modules of `src/lib.rs` from the top down. Blank lines part the layers there.
fn layers() -> Vec<Vec<&'static str>> {
    let module = |line: &'static str| line.strip_prefix("mod ")?.strip_suffix(';');
    let groups = include_str!("../src/lib.rs").split("\n\n");
    groups.map(|group| group.lines().filter_map(module).collect()).collect()
}

#[test]
fn the_reader_of_imports_sees_into_groups_and_through_a_mod_file() {
    let code = "use crate::{a::{x, y}, b}; // crate::c\nfn f(p: d::T) { m!(\"e::f\", super::g(1)) }";
    let found: Vec<String> = paths(code.parse().unwrap(), &[]).iter().map(|path| path.join("::")).collect();
    assert_eq!(found, ["crate::a::x", "crate::a::y", "crate::b", "d::T", "super::g"]);
    let name = |text: &str| text.split("::").map(String::from).collect::<Name>();
    assert!(imports()[&name("cli::grade")].contains(&name("marks::class")));
}

#[test]
fn imports_point_down() {
    let layers = layers();
    let depth = |file: &Name| layers.iter().position(|layer| layer.contains(&file[0].as_str())).unwrap();
    for (file, imports) in imports() {
        for import in imports {
            assert!(depth(&import) >= depth(&file), "{file:?} imports {import:?}, which is above it");
        }
    }
}

#[test]
fn no_module_imports_what_it_should_know_nothing_of() {
    for (file, imports) in imports() {
        let Some((_, strangers)) = STRANGERS.iter().find(|(module, _)| *module == file[0]) else { continue };
        for import in imports {
            assert!(!strangers.contains(&import[0].as_str()), "{file:?} imports {import:?}");
        }
    }
}

#[test]
fn no_two_files_import_each_other() {
    let imports = imports();
    let mut pairs = Vec::new();
    for (file, its_imports) in &imports {
        let mutual = its_imports.iter().filter(|other| imports[*other].contains(file));
        pairs.extend(mutual.map(|other| format!("{} and {}", file.join("::"), other.join("::"))));
    }
    assert!(pairs.is_empty(), "these import each other: {pairs:#?}");
}

#[test]
fn only_the_command_line_prints() {
    for (file, code) in files().iter().filter(|(file, _)| file[0] != "cli") {
        for way in ["println!", "print!(", "dbg!(", "::stdout", "::stderr"] {
            assert!(!code.contains(way), "{file:?} has {way}");
        }
    }
}

#[test]
fn the_engines_read_no_files() {
    for (file, code) in
        files().iter().filter(|(file, _)| file[0] == "games" && file.last().unwrap() != "lists")
    {
        assert!(["fs::", "io::", "text::read"].iter().all(|way| !code.contains(way)), "{file:?}");
    }
}
