//! A download as a tree of files, the same whether it is on disk or in an archive.
//!
//! Nothing is unpacked: a file is read into memory when it is wanted, up to a limit. So no name in
//! an archive is ever a path on this machine.

use super::packed::Member;
use std::{
    collections::BTreeMap,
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
/// The folder in a report that holds playgrade's own bookkeeping. A folder that has one is no student's.
pub const REPORT_STATE: &str = ".playgrade";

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
    Packed(Member),
}

impl Node {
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
        // Students do keep their work in a virtual environment's folder, so only the environment is left out.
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
        let is_one = |path: &Path| path.join(REPORT_STATE).is_dir();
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
        Ok((name_of(entry.file_name().as_encoded_bytes()), node))
    };
    // One more than the limit, so that whoever counts sees that it was passed.
    fs::read_dir(path)?.take(MAX_ENTRIES + 1).map(|entry| node(entry?)).collect()
}

/// A file's name as text. Bytes that are not UTF-8 are spelt like `%E9`, so that two names stay two.
pub fn name_of(bytes: &[u8]) -> String {
    let mut name = String::new();
    for chunk in bytes.utf8_chunks() {
        name += chunk.valid();
        name.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    name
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
