//! A download as a tree of files, the same whether it is on disk or in an archive.
//!
//! Nothing is unpacked: a file is read into memory when it is wanted, up to a limit. So no name in
//! an archive is ever a path on this machine.

use super::archive;
use anyhow::{Context, Result, bail};
use std::{
    collections::{BTreeMap, VecDeque},
    fs,
    io::Read,
    os::unix::fs::OpenOptionsExt,
    path::{Path, PathBuf},
    sync::Arc,
};

/// The most files and folders that are looked at in one submission.
pub const MAX_ENTRIES: usize = 20_000;
/// How deep folders nest.
pub const MAX_DEPTH: usize = 32;
/// How deep archives nest in one submission, and how many it has.
const MAX_ZIP_DEPTH: usize = 3;
const MAX_ZIPS: usize = 16;

const ENVIRONMENT: [&str; 9] =
    ["pyvenv.cfg", "bin", "include", "lib", "lib64", "share", "Include", "Lib", "Scripts"];

#[derive(Clone)]
pub enum Node {
    Folder(Folder),
    File(File),
    /// Never followed inside a submission: it could lead to someone else's work.
    Link,
    /// What cannot be read, and why, as the end of a sentence.
    Unreadable(String),
    /// An entry of an archive whose path is not accepted, and why.
    Refused(&'static str),
}

#[derive(Clone)]
pub enum Folder {
    Disk(PathBuf),
    Packed(Arc<BTreeMap<String, Node>>),
}

#[derive(Clone)]
pub enum File {
    Disk(PathBuf),
    Packed(archive::Member),
}

impl Node {
    /// What the user named. Their own links are followed, and a zip is a folder.
    pub fn named(path: &Path) -> Result<Node> {
        let name = path.display();
        let kind = fs::metadata(path).with_context(|| format!("cannot read {name}"))?;
        if kind.is_dir() {
            return Ok(Node::Folder(Folder::Disk(path.into())));
        }
        if !kind.is_file() {
            bail!("{name} is neither a folder nor an ordinary file");
        }
        let file = File::Disk(fs::canonicalize(path)?);
        let mut magic = [0; 4];
        let starts_as_zip = fs::File::open(path).and_then(|mut f| f.read_exact(&mut magic)).is_ok()
            && &magic == b"PK\x03\x04";
        if starts_as_zip || is_zip(&path.to_string_lossy()) {
            let folder =
                archive::open(&file, archive::DOWNLOAD).with_context(|| format!("cannot open {name}"))?;
            return Ok(Node::Folder(folder));
        }
        Ok(Node::File(file))
    }

    /// A file's bytes; an error is the end of a sentence about it.
    pub fn read(&self, limit: u64) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        match self {
            Node::File(file) => file.copy_to(&mut bytes, limit).map(|()| bytes),
            Node::Folder(_) => Err("is a folder".into()),
            Node::Link => Err("is a symbolic link, which is not followed".into()),
            Node::Unreadable(why) => Err(why.clone()),
            Node::Refused(why) => Err(why.to_string()),
        }
    }
}

impl File {
    pub fn copy_to(&self, to: &mut impl std::io::Write, limit: u64) -> Result<(), String> {
        let mut copy = |from: &mut dyn Read| std::io::copy(&mut from.take(limit + 1), to);
        let copied = match self {
            File::Disk(path) => open(path).and_then(|mut file| copy(&mut file)),
            File::Packed(member) => member.read(copy),
        };
        match copied {
            Ok(size) if size > limit => Err(format!("is over the limit of {} MB", limit >> 20)),
            Ok(_) => Ok(()),
            Err(error) => Err(format!("cannot be read: {error}")),
        }
    }
}

/// Opens a listed file. The flags matter if it has since become a link or a pipe.
pub fn open(path: &Path) -> std::io::Result<fs::File> {
    fs::OpenOptions::new().read(true).custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK).open(path)
}

impl Folder {
    /// What it holds, sorted by name and without clutter; an error is the end of a sentence.
    pub fn children(&self) -> Result<Vec<(String, Node)>, String> {
        let mut children = match self {
            Folder::Packed(children) => {
                children.iter().map(|(name, node)| (name.clone(), node.clone())).collect()
            }
            Folder::Disk(path) => on_disk(path).map_err(|error| format!("cannot be read: {error}"))?,
        };
        // Students do keep their work in a virtual environment's folder, so only its own parts go.
        let has_environment = children.iter().any(|(name, _)| name == "pyvenv.cfg");
        children.retain(|(name, node)| {
            !(is_clutter(name, node) || has_environment && ENVIRONMENT.contains(&name.as_str()))
        });
        children.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(children)
    }

    /// Whether this is a report of playgrade's, or holds nothing but reports.
    pub fn is_report(&self) -> bool {
        let Folder::Disk(path) = self else { return false };
        let is_one = |path: &Path| path.join(crate::results::store::STATE).is_dir();
        let mut inside = fs::read_dir(path).into_iter().flatten().flatten().peekable();
        is_one(path) || inside.peek().is_some() && inside.all(|entry| is_one(&entry.path()))
    }
}

fn on_disk(path: &Path) -> std::io::Result<Vec<(String, Node)>> {
    let node = |entry: fs::DirEntry| {
        let node = match entry.file_type()? {
            kind if kind.is_dir() => Node::Folder(Folder::Disk(entry.path())),
            kind if kind.is_file() => Node::File(File::Disk(entry.path())),
            kind if kind.is_symlink() => Node::Link,
            _ => Node::Unreadable("is a named pipe or a device, not an ordinary file".into()),
        };
        Ok((entry.file_name().to_string_lossy().into_owned(), node))
    };
    // One more than the limit, so that whoever counts sees that it was passed.
    fs::read_dir(path)?.take(MAX_ENTRIES + 1).map(|entry| node(entry?)).collect()
}

/// What editors, archivers and tools leave behind.
fn is_clutter(name: &str, node: &Node) -> bool {
    const NAMES: [&str; 6] =
        ["__MACOSX", "__pycache__", "node_modules", "site-packages", "Thumbs.db", "desktop.ini"];
    let is_backup = ["~", "#", ".swp", ".pyc"].iter().any(|ending| name.ends_with(ending));
    name.starts_with('.') || NAMES.contains(&name) || is_backup && !matches!(node, Node::Folder(_))
}

pub fn is_zip(name: &str) -> bool {
    extension(name) == "zip"
}

/// In lower case; empty if there is none.
pub fn extension(path: &str) -> String {
    split(path).1.rsplit_once('.').map_or(String::new(), |(_, ending)| ending.to_lowercase())
}

/// A path's folder, with its last slash, and its name.
pub fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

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
