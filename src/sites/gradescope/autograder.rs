//! Packs the autograder zip: the scripts beside this file, the settings, and playgrade itself.

use crate::{
    judge::{Lab, Materials},
    labs::settings::Settings,
    sites::{archive, listing::Listing},
    text,
};
use anyhow::{Context, Result, anyhow, bail, ensure};
use elf::{ElfBytes, abi, endian::LittleEndian};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fs, path::Path};

const VERSION: u32 = 1;
const BUNDLE: &str = "grading.json";
/// Holds a lab's folder, with the solution. The scripts close it to the user that programs run as.
pub const FOLDER: &str = "solution";
const OTHER_MACHINE: &str = "give --binary playgrade's wheel for x86-64 Linux, or the program in it";
const MAX_PROGRAM: u64 = 1 << 30;

/// What the autograder grades with.
#[derive(Serialize, Deserialize)]
pub struct Bundle {
    version: u32,
    pub settings: Settings,
    pub materials: Materials,
}

impl Bundle {
    /// From the folder that Gradescope unpacked the zip into.
    pub fn read(source: &Path) -> Result<Bundle> {
        let bundle: Bundle =
            serde_json::from_slice(&text::read_bytes(&source.join(BUNDLE))?).with_context(|| {
                format!("{BUNDLE} was written by another version of playgrade than the zip's own")
            })?;
        ensure!(bundle.version <= VERSION, "{BUNDLE} needs a later playgrade than the zip's own");
        Ok(bundle)
    }
}

/// `binary` is the playgrade to pack, if not the one that is running.
pub fn pack(
    lab: &dyn Lab,
    settings: Settings,
    materials: Materials,
    binary: Option<&Path>,
) -> Result<Vec<u8>> {
    let bundle = serde_json::to_vec_pretty(&Bundle { version: VERSION, settings, materials })?;
    let mut files = vec![
        ("setup.sh".into(), include_bytes!("setup.sh").to_vec(), true),
        ("run_autograder".into(), include_bytes!("run_autograder").to_vec(), true),
        ("start.sh".into(), include_bytes!("start.sh").to_vec(), true),
        ("lab".into(), lab.name().into(), false),
        (BUNDLE.into(), bundle, false),
    ];
    files.extend(lab.folder().into_iter().map(|(name, bytes)| (format!("{FOLDER}/{name}"), bytes, false)));
    let read = |path: &Path| fs::read(path).with_context(|| format!("cannot read {}", path.display()));
    let program = match binary {
        Some(path) => program_in(path)?,
        None => read(&std::env::current_exe()?)?,
    };
    match (needs_loader(&program), binary) {
        (Some(false), _) => {}
        (Some(true), None) => {
            for (name, path) in own_libraries()? {
                files.push((format!("bin/{name}"), read(Path::new(&path))?, true));
            }
        }
        (_, Some(path)) => {
            bail!("{} is not a static program for x86-64 Linux; {OTHER_MACHINE}", path.display())
        }
        (None, None) => bail!(
            "Gradescope runs x86-64 Linux, and this playgrade is built for another system; {OTHER_MACHINE}"
        ),
    }
    files.push(("bin/playgrade".into(), program, true));
    archive::pack(files)
}

/// The program in `path`, which may be the wheel that holds it.
fn program_in(path: &Path) -> Result<Vec<u8>> {
    let node = archive::node_at(path)?;
    let listing = Listing::of(&[(String::new(), node.clone())]);
    let packed = listing.files.iter().find(|(name, _)| name.ends_with(".data/scripts/playgrade"));
    let file = packed.map_or(&node, |(_, file)| file);
    file.read(MAX_PROGRAM).map_err(|why| anyhow!("{} {why}; {OTHER_MACHINE}", path.display()))
}

/// Whether an x86-64 ELF program is linked dynamically; `None` for any other file.
fn needs_loader(program: &[u8]) -> Option<bool> {
    let file = ElfBytes::<LittleEndian>::minimal_parse(program).ok()?;
    if file.ehdr.e_machine != abi::EM_X86_64 {
        return None;
    }
    Some(file.segments()?.iter().any(|segment| segment.p_type == abi::PT_INTERP))
}

/// The shared libraries that this process runs with, by the names it asks for. With them it does
/// not matter that Gradescope's C library is older.
fn own_libraries() -> Result<BTreeMap<String, String>> {
    let maps = fs::read_to_string("/proc/self/maps")
        .with_context(|| format!("cannot list libraries; {OTHER_MACHINE}"))?;
    let named = |line: &str| {
        let path = &line[line.find('/')?..];
        let (library, version) = path.rsplit('/').next()?.split_once(".so.")?;
        let name = if library.starts_with("ld-") {
            "loader".into()
        } else {
            format!("{}.so.{}", library.split('-').next()?, version.split('.').next()?)
        };
        Some((name, path.to_owned()))
    };
    let libraries: BTreeMap<String, String> = maps.lines().filter_map(named).collect();
    ensure!(libraries.contains_key("loader"), "this system's C library cannot be packed; {OTHER_MACHINE}");
    Ok(libraries)
}
