//! A file that is still inside its zip.

use std::{
    fs,
    io::{self, BufReader, Read, Seek, SeekFrom},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};
use zip::ZipArchive;

/// One file of an open archive.
#[derive(Clone)]
pub struct Member {
    pub archive: Arc<Mutex<ZipArchive<Metered>>>,
    pub index: usize,
}

impl Member {
    pub fn read<T>(&self, with: impl FnOnce(&mut dyn Read) -> io::Result<T>) -> io::Result<T> {
        let mut archive = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        with(&mut archive.by_index(self.index)?)
    }
}

/// A file that can be read only so far, so that a huge index is refused before it is in memory.
pub struct Metered {
    pub file: BufReader<fs::File>,
    pub allowance: Arc<AtomicU64>,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.allowance.load(Relaxed);
        if left == 0 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let read = self.file.read(buffer)?;
        self.allowance.store(left.saturating_sub(read as u64), Relaxed);
        Ok(read)
    }
}

impl Seek for Metered {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.file.stream_position()
    }
}
