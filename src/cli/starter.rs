//! The `starter` command.

use super::{Exit, options, terminal};
use crate::{
    judge::Materials,
    labs::{self, settings::Settings},
    text,
};
use anyhow::{Context, Result, bail};
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

/// What `check` looks for beside a program.
pub const SETTINGS: &str = "playgrade.toml";
pub const FIXTURES: &str = "transcripts";

/// Write what a student starts from: a skeleton, the course's library, and the settings for `check`
#[derive(clap::Args)]
#[command(
    after_help = "No file is ever overwritten.\n\nExample:\n  playgrade starter lingo lab05 --config playgrade.toml"
)]
pub struct Args {
    #[arg(help = options::LAB_HELP)]
    lab: String,
    /// The folder to write in
    dir: PathBuf,
    #[command(flatten)]
    files: options::LabFiles,
    /// A folder of transcripts for `check` to play too
    #[arg(long, value_name = "DIR")]
    fixtures: Option<PathBuf>,
    #[command(flatten)]
    interpreter: options::PythonOptions,
}

pub fn run(args: Args) -> Result<Exit> {
    let lab = labs::open(&args.lab, args.interpreter.python.as_deref())?;
    let settings = Settings::load(lab, args.files.config.as_deref())?;
    let transcripts = args.fixtures.as_deref().map(|folder| options::transcripts(lab, folder)).transpose()?;
    let materials = Materials { transcripts: transcripts.unwrap_or_default(), ..args.files.materials()? };
    let reference = lab.reference(&settings.rubric, &materials)?;
    let mut texts = vec![(settings.rubric.handout.file.clone(), reference.skeleton())];
    if let Some(library) = reference.library() {
        texts.push((format!("{}.py", library.name), library.source));
        texts.push((library.list.0.into(), library.list.1));
    }
    texts.extend(reference.for_students()?);
    texts.push((SETTINGS.into(), settings.rubric_text(lab)?));
    texts.extend(lab.questionnaire().map(|(name, blank)| (name.into(), blank.into())));
    texts.extend(materials.transcripts.into_iter().map(|(name, text)| (format!("{FIXTURES}/{name}"), text)));
    let files = texts.into_iter().map(|(name, text)| (name, text.into_bytes())).chain(reference.data());
    for (name, content) in files {
        let path = args.dir.join(name);
        let is_there = path.symlink_metadata().is_ok();
        if !is_there {
            write_new(&path, &content)?;
        }
        terminal::print(&text::plain(&format!(
            "{} {}\n",
            if is_there { "kept " } else { "wrote" },
            path.display()
        )))?;
    }
    Ok(Exit::Done)
}

/// Makes a file that does not exist yet, and its folder.
pub fn create_new(path: &Path) -> Result<fs::File> {
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    match fs::File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{} exists already; choose another name", path.display())
        }
        file => file.with_context(|| format!("cannot write {}", path.display())),
    }
}

pub fn write_new(path: &Path, content: &[u8]) -> Result<()> {
    create_new(path)?.write_all(content).with_context(|| format!("cannot write {}", path.display()))
}
