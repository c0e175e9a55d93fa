//! Reads a zip as a folder, within limits, and writes one.

use super::{
    files::{self, File, Folder, MAX_DEPTH, Node},
    packed::{Member, Metered},
};
use anyhow::{Context, Result, anyhow, bail};
use std::{
    collections::BTreeMap,
    fs,
    io::{BufReader, Cursor, Read, Write},
    path::Path,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

#[derive(Clone, Copy)]
pub struct Limits {
    /// The size of an archive that is itself packed in another, and so must be copied out.
    packed: u64,
    /// The size of its list of files, which is held in memory.
    index: u64,
}

pub const DOWNLOAD: Limits = Limits { packed: 2 << 30, index: 16 << 20 };
pub const SUBMISSION: Limits = Limits { packed: 100 << 20, index: 2 << 20 };

/// Opens a path that the user gave. A link is followed, and a zip is read as a folder.
pub fn node_at(path: &Path) -> Result<Node> {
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
    let starts_as_zip =
        fs::File::open(path).and_then(|mut f| f.read_exact(&mut magic)).is_ok() && &magic == b"PK\x03\x04";
    if starts_as_zip || files::is_zip(&path.to_string_lossy()) {
        let folder = open(&file, DOWNLOAD).with_context(|| format!("cannot open {name}"))?;
        return Ok(Node::Folder(folder));
    }
    Ok(Node::File(file))
}

pub fn open(file: &File, limits: Limits) -> Result<Folder> {
    let file = match file {
        File::Disk(path) => files::open(path)?,
        File::Packed(_) => {
            // The copy has no name, so it is gone however playgrade ends.
            let mut copy = tempfile::tempfile()?;
            file.copy_to(&mut copy, limits.packed).map_err(|why| anyhow!("it {why}"))?;
            copy
        }
    };
    let allowance = Arc::new(AtomicU64::new(limits.index));
    let archive = match ZipArchive::new(Metered { file: BufReader::new(file), allowance: allowance.clone() })
    {
        Ok(archive) => archive,
        Err(_) if allowance.load(Relaxed) == 0 => {
            bail!("it is cut short, or its list of files is over the limit of {} MB", limits.index >> 20)
        }
        Err(error) => bail!("it is damaged or not a zip ({error})"),
    };
    allowance.store(u64::MAX, Relaxed);
    let index = archive.metadata();
    let archive = Arc::new(Mutex::new(archive));
    let mut root = BTreeMap::new();
    for place in 0..index.len() {
        let entry = index.entry(place)?;
        // macOS writes UTF-8 names without saying so, and Windows writes backslashes.
        let name = match entry.name() {
            Ok(name) if std::str::from_utf8(entry.name_raw()).is_err() && !name.contains('\u{fffd}') => {
                name.into()
            }
            _ => files::name_of(entry.name_raw()),
        };
        let name = name.replace('\\', "/");
        let parts: Vec<&str> = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        let node = if name.ends_with('/') {
            Node::Folder(Folder::Packed(Arc::default()))
        } else if entry.is_symlink() {
            Node::Link
        } else if entry.encrypted() {
            Node::Unreadable("needs a password".into())
        } else {
            Node::File(File::Packed(Member { archive: archive.clone(), index: place }))
        };
        if name.starts_with('/') || parts.contains(&"..") {
            let shown = format!("\"{name}\"");
            insert(&mut root, &[&shown], Node::Refused("leads outside its archive"));
        } else if parts.len() > MAX_DEPTH {
            insert(&mut root, &parts[..MAX_DEPTH], Node::Refused("holds folders that are nested too deep"));
        } else {
            insert(&mut root, &parts, node);
        }
    }
    Ok(Folder::Packed(Arc::new(root)))
}

fn insert(folder: &mut BTreeMap<String, Node>, path: &[&str], node: Node) {
    let Some((name, rest)) = path.split_first() else { return };
    if rest.is_empty() {
        folder.entry(name.to_string()).or_insert(node);
        return;
    }
    // Some archivers list a folder as if it were an empty file; the folder is kept.
    let empty = || Node::Folder(Folder::Packed(Arc::default()));
    let child = folder.entry(name.to_string()).or_insert_with(empty);
    if !matches!(child, Node::Folder(_)) {
        *child = empty();
    }
    if let Node::Folder(Folder::Packed(children)) = child {
        insert(Arc::make_mut(children), rest, node);
    }
}

/// A zip of `(path, bytes, executable)`. The same files always give the same bytes.
pub fn pack<B: AsRef<[u8]>>(files: impl IntoIterator<Item = (String, B, bool)>) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes, executable) in files {
        let mode = if executable { 0o755 } else { 0o644 };
        zip.start_file(path, SimpleFileOptions::default().unix_permissions(mode))?;
        zip.write_all(bytes.as_ref())?;
    }
    Ok(zip.finish()?.into_inner())
}
