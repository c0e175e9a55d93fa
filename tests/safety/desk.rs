//! A folder to grade a class in, on a system with or without its layers of confinement.

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

pub const PLAYGRADE: &str = env!("CARGO_BIN_EXE_playgrade");
pub const LANDLOCK: i64 = libc::SYS_landlock_create_ruleset;
pub const SECCOMP: i64 = libc::SYS_seccomp;

/// Open to every user, so that only confinement keeps a program out.
pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new() -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        fs::create_dir(desk.path("tmp")).unwrap();
        for folder in ["", "tmp"] {
            fs::set_permissions(desk.path(folder), Permissions::from_mode(0o777)).unwrap();
        }
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
        fs::set_permissions(self.path(name), Permissions::from_mode(0o666)).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// Runs in the desk, with its scratch folders in `tmp`.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).env("TMPDIR", self.path("tmp"));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn grade(&self, lab: &str) -> Command {
        let mut command = self.command(PLAYGRADE);
        command.args(["grade", lab, "class", "--out", "out", "--jobs", "8"]);
        command
    }
}

/// Starts `command` as on a kernel that lacks these system calls.
pub fn start_without(calls: &[i64], command: &mut Command) -> Child {
    let (missing, arch) = (SeccompAction::Errno(libc::ENOSYS as u32), std::env::consts::ARCH);
    let rules = calls.iter().map(|&call| (call, vec![])).collect();
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, missing, arch.try_into().unwrap()).unwrap();
    // A filter holds for the thread that applies it, and for what that starts.
    let start = || {
        seccompiler::apply_filter(&BpfProgram::try_from(filter).unwrap()).unwrap();
        command.spawn().unwrap()
    };
    std::thread::scope(|scope| scope.spawn(start).join().unwrap())
}

/// All that it printed, once it has exited with `status`.
#[track_caller]
pub fn exits(status: i32, child: Child) -> String {
    let output = child.wait_with_output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{said}");
    said
}
