//! The one folder that a program may write in.

use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{PermissionsExt, chown};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime};
use walkdir::WalkDir;

/// How far a program may grow its folder.
const EXTRA_BYTES: u64 = 16 << 20;
const EXTRA_ENTRIES: usize = 500;

type Listing = Vec<(PathBuf, u64, Option<SystemTime>)>;

/// A temporary folder, removed on drop.
pub struct Scratch {
    path: PathBuf,
    owner: Option<u32>,
    filled: Listing,
}

impl Scratch {
    pub(super) fn new(owner: Option<u32>) -> Result<Scratch> {
        let made = tempfile::Builder::new()
            .prefix("playgrade-")
            .permissions(Permissions::from_mode(0o700))
            .tempdir();
        let path = made.context("cannot make a scratch folder")?.keep().canonicalize()?;
        let scratch = Scratch { path, owner, filled: vec![] };
        chown(&scratch.path, owner, owner)?;
        Ok(scratch)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Makes the folder hold exactly `files`, so that no run sees what another left.
    pub fn fill(&mut self, files: &BTreeMap<String, Vec<u8>>) -> Result<()> {
        if !self.filled.is_empty() && self.list().is_some_and(|now| now == self.filled) {
            return Ok(());
        }
        self.empty().with_context(|| format!("cannot empty {}", self.path.display()))?;
        for (name, bytes) in files {
            let inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
            ensure!(inside, "{name:?} is outside the program's folder");
            self.write(name, bytes)
                .with_context(|| format!("cannot copy {name} to {}", self.path.display()))?;
        }
        self.filled = self.list().context("cannot list the scratch folder")?;
        Ok(())
    }

    /// Makes the folder as new, for other files.
    pub fn clear(&mut self) -> io::Result<()> {
        self.filled.clear();
        self.empty()
    }

    pub fn is_overfull(&self) -> bool {
        let bytes = |listing: &Listing| listing.iter().map(|entry| entry.1).sum::<u64>();
        self.list().is_none_or(|now| bytes(&now) > bytes(&self.filled) + EXTRA_BYTES)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.path.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.path))?;
        let mut file = fs::File::create(&path)?;
        file.write_all(bytes)?;
        // An old date makes any later write show, however soon it comes.
        file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1_500_000_000))?;
        path.ancestors()
            .take_while(|part| *part != self.path)
            .try_for_each(|part| chown(part, self.owner, self.owner))
    }

    /// `None` if there are too many entries, or a folder hides its own.
    fn list(&self) -> Option<Listing> {
        let most = if self.filled.is_empty() { usize::MAX } else { self.filled.len() + EXTRA_ENTRIES };
        let mut listing = Vec::new();
        for entry in WalkDir::new(&self.path).min_depth(1) {
            match entry.and_then(|entry| Ok((entry.metadata()?, entry.into_path()))) {
                Ok((about, path)) if listing.len() < most => {
                    listing.push((path, about.len(), about.modified().ok()))
                }
                Err(error) if error.io_error().is_some_and(|e| e.kind() == io::ErrorKind::NotFound) => {}
                _ => return None,
            }
        }
        listing.sort();
        Some(listing)
    }

    /// Hoists nested folders to the top before removing them, so that no depth or mode can stop it.
    fn empty(&self) -> io::Result<()> {
        let unlock = |folder: &Path| fs::set_permissions(folder, Permissions::from_mode(0o700));
        let mut left: Vec<PathBuf> =
            fs::read_dir(&self.path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
        while let Some(path) = left.pop() {
            if !path.symlink_metadata()?.is_dir() {
                fs::remove_file(path)?;
                continue;
            }
            unlock(&path)?;
            for entry in fs::read_dir(&path)?.collect::<io::Result<Vec<_>>>()? {
                if entry.file_type()?.is_dir() {
                    let hoisted = tempfile::tempdir_in(&self.path)?.keep();
                    unlock(&entry.path())?;
                    fs::rename(entry.path(), &hoisted)?;
                    left.push(hoisted);
                } else {
                    fs::remove_file(entry.path())?;
                }
            }
            fs::remove_dir(path)?;
        }
        Ok(())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // What cannot be removed stays in the temporary folder, which the system cleans.
        let _ = self.empty().and_then(|()| fs::remove_dir(&self.path));
    }
}
