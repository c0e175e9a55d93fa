//! The files that a student handed in. They come from the download's own listing, never from a path in a request.

use super::tools::Tools;
use crate::{
    driver::Program,
    marks::{Results, Student},
    sites::{Download, Listing, Submission, source, work},
    text,
};
use anyhow::{Context, Result, anyhow, ensure};
use indexmap::IndexMap;

const MOST_LISTED: usize = 40;
const LONGEST_SHOWN: u64 = 200 << 10;
const LARGEST_SENT: u64 = 100 << 20;

pub struct HandIn {
    pub path: String,
    /// `None` unless it is text, and short enough to show.
    pub text: Option<String>,
}

fn submission<'a>(download: &'a Download, student: &Student) -> Result<&'a Submission> {
    let theirs = download.submissions.iter().find(|submission| submission.name == student.work_name());
    theirs.with_context(|| format!("the download no longer has the work of {}", student.submission))
}

fn listings(submission: &Submission) -> Vec<Listing> {
    submission.attempts.iter().map(|attempt| Listing::of(&attempt.entries)).collect()
}

/// Each path once, from the latest attempt that has it.
pub fn list(tools: &Tools, marks: &Results, student: &Student) -> Result<Vec<HandIn>> {
    if student.work.is_none() {
        return Ok(vec![]);
    }
    let download = tools.download(marks)?;
    let listings = listings(submission(&download, student)?);
    let mut files = IndexMap::new();
    for (path, node) in listings.iter().flat_map(|listing| &listing.files) {
        files.entry(path).or_insert(node);
    }
    files.sort_by_cached_key(|path, _| !path.to_lowercase().contains(".py"));
    let mut handins = Vec::new();
    for (path, node) in files.into_iter().take(MOST_LISTED) {
        let bytes = node.read(LONGEST_SHOWN).ok().filter(|bytes| !bytes.starts_with(b"%PDF"));
        let text = bytes.map(|bytes| source::code(&bytes)).filter(|text| !text.contains('\0'));
        handins.push(HandIn { path: path.clone(), text });
    }
    Ok(handins)
}

pub fn bytes(tools: &Tools, marks: &Results, student: &Student, path: &str) -> Result<Vec<u8>> {
    let download = tools.download(marks)?;
    let listings = listings(submission(&download, student)?);
    let found = listings.iter().flat_map(|listing| &listing.files).find(|(own, _)| own == path);
    let (_, node) =
        found.with_context(|| format!("{} handed in no {}", student.submission, text::plain(path)))?;
    node.read(LARGEST_SENT).map_err(|why| anyhow!("{path} {why}"))
}

/// The program that was graded, with the files that ran with it.
pub fn program(tools: &Tools, marks: &Results, student: &Student) -> Result<Program> {
    let file = student.file().context("no program was graded")?;
    let (download, wanted) = (tools.download(marks)?, tools.recorded(marks)?.wanted());
    let (program, found) = work::open(submission(&download, student)?, &wanted, Some(file));
    let changed = || {
        format!(
            "the work of {} has changed since it was graded; run `playgrade grade` again",
            student.submission
        )
    };
    ensure!(found.fingerprint == student.fingerprint(), changed());
    program.map_err(|_| anyhow!(changed()))
}
