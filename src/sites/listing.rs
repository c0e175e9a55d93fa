//! Lists the files of one submission.

use super::{
    archive,
    files::{Folder, MAX_DEPTH, MAX_ENTRIES, Node, REPORT_STATE, extension, is_zip, split},
    source,
};
use std::{
    collections::VecDeque,
    fs,
    path::{Path, PathBuf},
};

/// How deep archives nest in one submission, and how many it has.
const MAX_ZIP_DEPTH: usize = 3;
const MAX_ZIPS: usize = 16;

/// Every file of a submission, shallowest first, with its archives opened as folders.
#[derive(Default)]
pub struct Listing {
    pub files: Vec<(String, Node)>,
    /// A sentence for each part that could not be looked into.
    pub gaps: Vec<String>,
}

impl Listing {
    /// Lists `roots`; a folder with an empty name stands for what it holds.
    pub fn of(roots: &[(String, Node)]) -> Listing {
        let mut listing = Listing::default();
        let mut queue: VecDeque<_> =
            roots.iter().map(|(name, node)| (name.clone(), node.clone(), 0)).collect();
        let (mut entries, mut zips) = (0, 0);
        while let Some((path, node, mut nesting)) = queue.pop_front() {
            let children = match node {
                Node::Folder(_) if path.matches('/').count() >= MAX_DEPTH => {
                    Err(format!("is nested more than {MAX_DEPTH} folders deep"))
                }
                Node::Folder(_) if entries > MAX_ENTRIES => continue,
                Node::Folder(folder) if !path.is_empty() && folder.is_report() => continue,
                Node::Folder(folder) => folder.children(),
                Node::Refused(why) => Err(why.into()),
                Node::File(file) if is_zip(&path) => {
                    (zips, nesting) = (zips + 1, nesting + 1);
                    if nesting > MAX_ZIP_DEPTH || zips > MAX_ZIPS {
                        Err(format!("is past the limit of {MAX_ZIPS} archives, nested {MAX_ZIP_DEPTH} deep"))
                    } else {
                        let opened = archive::open(&file, archive::SUBMISSION);
                        opened
                            .map_err(|error| format!("cannot be opened: {error}"))
                            .and_then(|f| f.children())
                    }
                }
                _ if ["7z", "rar", "tar", "gz", "tgz", "bz2", "xz"].contains(&extension(&path).as_str()) => {
                    Err("is an archive, but not a zip; unpack it and grade again".into())
                }
                node => {
                    listing.files.push((path, node));
                    continue;
                }
            };
            match children {
                Ok(children) => {
                    entries += children.len();
                    let inside = |name| if path.is_empty() { name } else { format!("{path}/{name}") };
                    queue.extend(children.into_iter().map(|(name, node)| (inside(name), node, nesting)));
                }
                Err(why) if path.is_empty() => listing.gaps.push(format!("the folder {why}")),
                Err(why) => listing.gaps.push(format!("{path} {why}")),
            }
        }
        if entries > MAX_ENTRIES {
            listing.gaps.push(format!("it holds more than the limit of {MAX_ENTRIES} files and folders"));
        }
        listing
    }
}

/// The folder of a student in `download` that `out` is or lies in. A report there would hide their work.
pub fn folder_around(download: &Path, out: &Path) -> Option<PathBuf> {
    let out = std::path::absolute(out).ok()?;
    let out = out.ancestors().find_map(|folder| folder.canonicalize().ok())?;
    let mut folders = fs::read_dir(download).ok()?.flatten().map(|entry| entry.path());
    let path = folders.find(|path| path.canonicalize().is_ok_and(|path| out.starts_with(path)))?;
    let is_report = path.join(REPORT_STATE).is_dir();
    let listing = Listing::of(&[(String::new(), Node::Folder(Folder::Disk(path.clone())))]);
    let is_work = |(file, _): &(String, Node)| {
        if is_report {
            source::is_python(file) && !file.starts_with("sources/")
        } else {
            !split(file).1.to_lowercase().starts_with("override")
        }
    };
    listing.files.iter().any(is_work).then_some(path)
}
