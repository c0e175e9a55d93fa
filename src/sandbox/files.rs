//! The Landlock layer: which files a program may read and write.

use anyhow::Result;
use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, Scope, path_beneath_rules,
};
use std::path::{Path, PathBuf};

const NEWEST: ABI = ABI::V6;

/// What any dynamically linked program needs.
const SYSTEM: [&str; 12] = [
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/usr/share/locale",
    "/usr/share/terminfo",
    "/usr/share/zoneinfo",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/dev/urandom",
    "/dev/zero",
];

/// Fails on a kernel without Landlock; on an older one it enforces as much as that knows.
pub fn ruleset(readable: &[PathBuf], scratch: &Path) -> Result<RulesetCreated> {
    let special = AccessFs::Execute | AccessFs::MakeSym | AccessFs::MakeFifo | AccessFs::MakeSock;
    let writable = AccessFs::from_all(NEWEST) & !(special | AccessFs::MakeChar | AccessFs::MakeBlock);
    Ok(Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(ABI::V1))?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(AccessFs::from_all(NEWEST))?
        .handle_access(AccessNet::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(SYSTEM, AccessFs::from_read(NEWEST)))?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(NEWEST)))?
        .add_rules(path_beneath_rules([scratch, Path::new("/dev/null")], writable))?)
}

pub fn stops_truncation() -> bool {
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::Truncate)
        .is_ok()
}
