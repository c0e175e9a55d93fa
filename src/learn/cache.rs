//! Keeps each record under a sum of all that it was learned from.

use super::{Request, record::Record, solution};
use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use std::{fs, io::Write, path::Path};

/// The record of an earlier run, or else the one that `learn` gives.
pub fn record(request: &Request, learn: impl FnOnce() -> Result<serde_json::Value>) -> Result<Record> {
    let sum = Sha256::digest(serde_json::to_vec(&(solution::extension(request), &request.files))?);
    let path = dirs::cache_dir().map(|folder| folder.join(format!("playgrade/{sum:x}.json")));
    if let Some(kept) = path.as_ref().and_then(|path| serde_json::from_slice(&fs::read(path).ok()?).ok()) {
        return Ok(kept);
    }
    let learned = serde_json::to_vec(&learn()?)?;
    if let Some(path) = &path {
        // Where it cannot be kept, the lab is learned again next time.
        let _ = keep(path, &learned);
    }
    serde_json::from_slice(&learned).context("the solution's record cannot be read")
}

/// Only its owner can read the file, and it is never seen half written.
fn keep(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().context("no folder")?;
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}
