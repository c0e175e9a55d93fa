//! A ledger as a file: one line that gives the format and a checksum, then the ledger as JSON.

use super::Ledger;
use anyhow::{Context, Result, bail};
use sha2::{Digest, Sha256};
use std::{fs, io::Write, path::Path};

const KIND: &str = "playgrade-search";
const FORMAT: &str = "2";
/// Format 2 only adds goals, rules and lengths of words, so format 1 is read as it is.
const READABLE: [&str; 2] = ["1", FORMAT];

fn checksum(json: &[u8]) -> String {
    format!("{:x}", Sha256::digest(json.trim_ascii()))
}

impl Ledger {
    /// Replaces the file in one step, so a kill leaves the old ledger or the new one.
    pub fn save(&self, path: &Path) -> Result<()> {
        let write = || -> Result<()> {
            let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
            fs::create_dir_all(folder)?;
            let json = serde_json::to_string(self)?;
            let create = |path: &Path| fs::File::create_new(path);
            let mut file = tempfile::Builder::new().prefix(".saving-").make_in(folder, create)?;
            write!(file, "{KIND} {FORMAT} {}\n{json}\n", checksum(json.as_bytes()))?;
            file.as_file().sync_all()?;
            file.persist(path)?;
            Ok(())
        };
        write().with_context(|| format!("cannot save the search in {}", path.display()))
    }

    /// A proof is only as good as its bounds, so a file that has changed at all is refused.
    pub fn load(path: &Path) -> Result<Ledger> {
        let (name, text) = (path.display(), crate::text::read(path)?);
        let (head, json) = text.split_once('\n').unwrap_or((&text, ""));
        match head.split_whitespace().collect::<Vec<_>>()[..] {
            [KIND, format, sum] if READABLE.contains(&format) && sum == checksum(json.as_bytes()) => {
                serde_json::from_str(json).with_context(|| format!("{name} is damaged"))
            }
            [KIND, format, ..] if !READABLE.contains(&format) => {
                bail!(
                    "{name} is in format {format}, but this playgrade reads up to format {FORMAT}; use a newer one"
                )
            }
            [KIND, ..] => bail!("{name} is damaged; delete it, and run its search again"),
            _ => bail!("{name} is not a saved search; `solve --strategy optimal --state FILE` writes one"),
        }
    }
}
