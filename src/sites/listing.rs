//! Lists the files of one submission.

use super::{
    archive,
    files::{MAX_DEPTH, MAX_ENTRIES, Node, extension, is_zip},
};
use std::collections::VecDeque;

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
