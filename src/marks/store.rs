//! The report's folder: locked for one run, replaced only when the new report is whole.
//!
//! A run writes everything below `.playgrade/` first, so a full disk or an interruption leaves the
//! earlier report as it was. What remains is to rename finished files into place.

use super::results::{Results, VERSION};
use crate::{sites::REPORT_STATE as STATE, verdict::Graded};
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    fs::{self, File, TryLockError},
    io::{self, BufWriter, Write},
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

pub const RESULTS: &str = "results.json";
const STATE_VERSION: u32 = 1;

/// The files that playgrade wrote, each with the sums that its bytes may have.
#[derive(Serialize, Deserialize)]
struct Written {
    version: u32,
    files: BTreeMap<String, BTreeSet<String>>,
}

/// One submission's verdicts, kept from the moment they are known.
#[derive(Serialize, Deserialize)]
struct Kept<G> {
    version: u32,
    /// A sum of everything that the verdicts depend on.
    key: String,
    graded: G,
}

/// Another run has the report's folder.
#[derive(Debug)]
pub struct Busy(PathBuf);

impl fmt::Display for Busy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "another playgrade is writing to {}; wait, or give another --out", self.0.display())
    }
}

pub struct Store {
    folder: PathBuf,
    written: Written,
    staged: Mutex<BTreeMap<String, String>>,
    /// The system releases it however the process ends.
    _lock: File,
    /// Held by whoever takes the lock, and by a desk for as long as it has it.
    turn: Option<File>,
}

impl Store {
    /// `names` are files that every report has; someone else's by those names are refused now.
    pub fn open(folder: &Path, names: &[&str]) -> Result<Store> {
        let mut store = Store::open_briefly(folder, names)?;
        store.turn = None;
        Ok(store)
    }

    /// The same for a moment's work, for which another run waits instead of being refused.
    pub fn open_briefly(folder: &Path, names: &[&str]) -> Result<Store> {
        let (shown, state) = (folder.display(), folder.join(STATE));
        ensure!(!folder.is_file(), "{shown} is a file, but the report needs a folder");
        let read = || {
            fs::read(state.join("written.json")).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok())
        };
        let none = || Written { version: STATE_VERSION, files: BTreeMap::new() };
        if !state.exists() {
            names.iter().try_for_each(|name| ensure_ours(folder, name, &none()))?;
        }
        let create = |name: &str| {
            let file = fs::create_dir_all(state.join("graded")).and_then(|()| File::create(state.join(name)));
            file.with_context(|| format!("cannot write to {shown}"))
        };
        let (turn, lock) = (create("turn")?, create("lock")?);
        turn.lock().with_context(|| format!("cannot lock {shown}; give an --out on a local disk"))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                bail!(Busy(folder.into()))
            }
            locked => {
                locked.with_context(|| format!("cannot lock {shown}; give an --out on a local disk"))?
            }
        }
        let written: Written = read().unwrap_or_else(none);
        ensure!(
            written.version <= STATE_VERSION,
            "{shown} was written by a later playgrade; give another --out"
        );
        names.iter().try_for_each(|name| ensure_ours(folder, name, &written))?;
        let store =
            Store { folder: folder.into(), written, staged: Mutex::default(), _lock: lock, turn: Some(turn) };
        store.discard();
        Ok(store)
    }

    /// The report that this run will replace, without its evidence.
    pub fn earlier(&self) -> Result<Option<Results>> {
        let path = self.folder.join(RESULTS);
        let mut earlier = path.exists().then(|| read(&path)).transpose().context(
            "the earlier report cannot be read, so its overrides are unknown; restore it, or move it away to start afresh",
        )?;
        earlier
            .iter_mut()
            .flat_map(|results| &mut results.students)
            .for_each(|s| s.graded = Graded::default());
        Ok(earlier)
    }

    fn kept_at(&self, name: &str) -> PathBuf {
        self.folder.join(STATE).join(format!("graded/{:x}.json", Sha256::digest(name)))
    }

    /// The verdicts that an earlier run reached for `name`, if nothing in `key` has changed.
    pub fn recall(&self, name: &str, key: &str) -> Option<Graded> {
        let kept: Kept<Graded> = serde_json::from_slice(&fs::read(self.kept_at(name)).ok()?).ok()?;
        (kept.version == STATE_VERSION && kept.key == key).then_some(kept.graded)
    }

    /// A file that is cut short does not parse, so this need not be atomic.
    pub fn keep(&self, name: &str, key: &str, graded: &Graded) -> Result<()> {
        let kept = serde_json::to_vec(&Kept { version: STATE_VERSION, key: key.into(), graded })?;
        fs::write(self.kept_at(name), kept).with_context(|| self.cannot_write())
    }

    fn next(&self) -> PathBuf {
        self.folder.join(STATE).join("next")
    }

    /// Where a file of the new report is until [`Store::commit`].
    pub fn staged_at(&self, name: &str) -> PathBuf {
        self.next().join(name)
    }

    fn cannot_write(&self) -> String {
        format!("cannot write to {}; any earlier report there is as it was", self.folder.display())
    }

    /// Writes a file of the new report, out of sight until [`Store::commit`].
    pub fn stage(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.stage_with(name, |file| file.write_all(bytes.as_ref()))
    }

    /// Keeps the earlier report's files below `folder` in the new one, as they are.
    pub fn stage_again(&self, folder: &str) -> Result<()> {
        for name in self.written.files.keys().filter(|name| Path::new(name).starts_with(folder)) {
            if !name.split('/').any(|part| part == "..")
                && let Ok(bytes) = fs::read(self.folder.join(name))
            {
                self.stage(name, bytes)?;
            }
        }
        Ok(())
    }

    pub fn stage_results(&self, results: &Results) -> Result<()> {
        self.stage_with(RESULTS, |file| {
            serde_json::to_writer_pretty(&mut *file, results)?;
            file.write_all(b"\n")?;
            file.flush()?;
            file.get_ref().sync_all()
        })
    }

    fn stage_with(
        &self,
        name: &str,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<()> {
        ensure_ours(&self.folder, name, &self.written)?;
        let path = self.next().join(name);
        let staged = make_parent(&path).and_then(|()| {
            let mut file = BufWriter::new(File::create(&path)?);
            write(&mut file).and_then(|()| file.flush()).and_then(|()| sum(&path))
        });
        let sum = staged.with_context(|| self.cannot_write())?;
        self.staged.lock().unwrap_or_else(PoisonError::into_inner).insert(name.into(), sum);
        Ok(())
    }

    /// Puts the staged report in place of the earlier one. Gives the copies made of files that
    /// someone had edited.
    pub fn commit(mut self) -> Result<Vec<PathBuf>> {
        let staged = std::mem::take(self.staged.get_mut().unwrap_or_else(PoisonError::into_inner));
        self.swap_in(staged)
            .with_context(|| format!("cannot replace the report in {}", self.folder.display()))
    }

    fn swap_in(&mut self, staged: BTreeMap<String, String>) -> Result<Vec<PathBuf>> {
        let (mut copies, mut unchanged) = (Vec::new(), BTreeSet::new());
        self.written
            .files
            .retain(|name, _| !name.starts_with('/') && !name.split('/').any(|part| part == ".."));
        for (name, sums) in &self.written.files {
            let path = self.folder.join(name);
            match sum(&path) {
                Ok(now) if staged.get(name) == Some(&now) => _ = unchanged.insert(name.clone()),
                Ok(now) if !sums.contains(&now) => copies.push(copy_aside(&path)?),
                _ => {}
            }
        }
        let stale: Vec<String> =
            self.written.files.keys().filter(|name| !staged.contains_key(*name)).cloned().collect();
        // The files of both reports are recorded first, so that the next run knows them if this one is killed.
        for (name, sum) in &staged {
            make_parent(&self.folder.join(name))?;
            self.written.files.entry(name.clone()).or_default().insert(sum.clone());
        }
        self.record()?;
        let mut changed: Vec<&String> = staged.keys().filter(|name| !unchanged.contains(*name)).collect();
        changed.sort_by_key(|name| (!name.contains('/'), *name == RESULTS));
        for name in changed {
            fs::rename(self.next().join(name), self.folder.join(name))?;
        }
        for name in stale {
            if fs::remove_file(self.folder.join(&name)).is_ok() {
                // Only an empty folder can be removed, so nothing else goes with it.
                let mut folders =
                    Path::new(&name).ancestors().skip(1).filter(|folder| *folder != Path::new(""));
                folders.all(|folder| fs::remove_dir(self.folder.join(folder)).is_ok());
            }
        }
        self.written.files = staged.into_iter().map(|(name, sum)| (name, [sum].into())).collect();
        self.record()?;
        Ok(copies)
    }

    fn record(&self) -> Result<()> {
        replace(&self.folder.join(STATE).join("written.json"), &serde_json::to_vec(&self.written)?)
    }

    fn discard(&self) {
        // What cannot be removed now is overwritten or removed by the next run.
        let _ = fs::remove_dir_all(self.next());
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.discard();
    }
}

fn ensure_ours(folder: &Path, name: &str, written: &Written) -> Result<()> {
    let path = folder.join(name);
    // Where the file system ignores case, a file of ours may answer to another spelling.
    let is_ours = || {
        written.files.contains_key(name)
            || written
                .files
                .keys()
                .any(|own| own.eq_ignore_ascii_case(name) && same_file(&folder.join(own), &path))
    };
    ensure!(
        path.symlink_metadata().is_err() || is_ours() && !path.is_dir(),
        "{} is in the report's way, and playgrade did not write it; move it, or give another --out",
        path.display()
    );
    Ok(())
}

pub fn same_file(a: &Path, b: &Path) -> bool {
    // It opens both, and opening a named pipe would wait for its other end.
    let can_open = |path: &Path| path.is_file() || path.is_dir();
    can_open(a) && can_open(b) && same_file::is_same_file(a, b).unwrap_or(false)
}

fn make_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

fn sum(path: &Path) -> io::Result<String> {
    let mut sum = Sha256::new();
    io::copy(&mut File::open(path)?, &mut sum)?;
    Ok(format!("{:x}", sum.finalize()))
}

/// Copies `grades.csv` to the first free name like `grades.edited-1.csv`.
fn copy_aside(path: &Path) -> Result<PathBuf> {
    let ending = path.extension().unwrap_or_default().to_string_lossy();
    let mut names = (1..u32::MAX).map(|n| path.with_extension(format!("edited-{n}.{ending}")));
    let copy = names.find(|name| name.symlink_metadata().is_err()).context("no name is free")?;
    fs::copy(path, &copy)?;
    Ok(copy)
}

/// Writes one file, so that it is either as it was or whole.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        if path.metadata().is_ok_and(|about| !about.is_file()) {
            return fs::write(path, bytes);
        }
        make_parent(path)?;
        let mut builder = tempfile::Builder::new();
        let mut file = builder
            .permissions(PermissionsExt::from_mode(0o666))
            .tempfile_in(path.parent().unwrap_or(Path::new(".")))?;
        file.write_all(bytes).and_then(|()| file.as_file().sync_all())?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// The results in a report's folder, or in the file itself.
pub fn read(path: &Path) -> Result<Results> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let path = if path.is_dir() { path.join(RESULTS) } else { path.into() };
    let shown = path.display();
    let bytes = fs::read(&path).with_context(|| format!("cannot read {shown}, which `grade` writes"))?;
    let damaged = || format!("{shown} is not a results.json that `grade` wrote");
    let Versioned { version } = serde_json::from_slice(&bytes).with_context(damaged)?;
    ensure!(version <= VERSION, "{shown} has format {version}, which needs a later playgrade");
    serde_json::from_slice(&bytes).with_context(damaged)
}
