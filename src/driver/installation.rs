//! A Python installation with the harness compiled for it, and the sandbox that it starts in.

use crate::sandbox::Sandbox;
use serde::Deserialize;
use std::path::PathBuf;

#[derive(Clone)]
pub struct Installation {
    pub paths: Paths,
    pub harness: Vec<u8>,
    pub sandbox: Sandbox,
}

/// As `probe.py` reports them.
#[derive(Clone, Deserialize)]
pub struct Paths {
    /// The real interpreter, since a version manager's shim is slow to start.
    pub executable: PathBuf,
    pub search: Vec<String>,
    pub readable: Vec<PathBuf>,
}
