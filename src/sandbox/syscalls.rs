//! The seccomp layer: which system calls a program may make.

use SeccompCmpOp::{Eq, MaskedEq, Ne};
use anyhow::Result;
use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

/// Stands in [`run_filter`] for the id of the process that applies it.
pub const OWN_PID: u32 = 0x7e57_91d0;

/// What Python and its standard library need. Absent on purpose: sockets, tracing, links, modes, owners and
/// times of files (which Landlock does not guard), and memory that outlives a process or escapes its limit.
#[rustfmt::skip]
const PLAIN: &[c_long] = &[
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_lseek, SYS_close, SYS_close_range,
    SYS_openat, SYS_newfstatat, SYS_fstat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_unlinkat, SYS_renameat2,
    SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_umask, SYS_dup, SYS_dup3, SYS_pipe2,
    SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_brk,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_sigaltstack,
    SYS_restart_syscall, SYS_setitimer, SYS_getitimer, SYS_kill, SYS_tgkill, SYS_tkill,
    SYS_clone, SYS_execve, SYS_wait4, SYS_exit, SYS_exit_group, SYS_setpgid, SYS_prctl,
    SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity,
    SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_recvmsg, SYS_recvfrom, SYS_sendto,
    SYS_getsockname, SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getrusage, SYS_times,
    SYS_uname, SYS_sysinfo, SYS_getrandom,
];

/// Older forms of the same calls.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const LEGACY: &[c_long] = &[
    SYS_open, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename,
    SYS_renameat, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_wait, SYS_pause, SYS_alarm, SYS_time,
    SYS_getrlimit, SYS_getpgrp, SYS_arch_prctl,
    // musl forks with this where glibc uses `clone`.
    SYS_fork,
];
/// Both glibc and musl rename with this.
#[cfg(target_arch = "aarch64")]
const LEGACY: &[c_long] = &[SYS_renameat];
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
const LEGACY: &[c_long] = &[];

/// A call, and tests of one argument of which any may hold; with no tests, every use of the call.
type Case = (c_long, Vec<(u8, SeccompCmpOp, u64)>);

/// For the interpreter, before it starts. Other calls seem not to exist, so libc falls back on those that do.
pub fn allowed() -> Result<BpfProgram> {
    let mut cases: Vec<Case> = PLAIN.iter().chain(LEGACY).map(|&call| (call, vec![])).collect();
    let commands = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK];
    let requests = [TCGETS, TIOCGWINSZ, FIOCLEX, FIONCLEX, FIONBIO, FIONREAD];
    cases.extend([
        (SYS_prlimit64, vec![(0, Eq, 0)]),
        // A connected pair reaches nobody else; asyncio needs one.
        (SYS_socketpair, vec![(1, MaskedEq(0xf), SOCK_STREAM as u64)]),
        (SYS_fcntl, commands.map(|command| (1, Eq, command as u64)).to_vec()),
        (SYS_ioctl, requests.map(|request| (1, Eq, u64::from(request as u32))).to_vec()),
    ]);
    compile(cases, SeccompAction::Allow, SeccompAction::Errno(ENOSYS as u32))
}

/// For each run, as bytes: it stays one process, in its group, signals only itself, and dies with its parent.
pub fn run_filter() -> Result<Vec<u8>> {
    let others = || vec![(0, Ne, u64::from(OWN_PID))];
    let cases = vec![
        (SYS_clone, vec![(0, MaskedEq(CLONE_THREAD as u64), 0)]),
        #[cfg(target_arch = "x86_64")]
        (SYS_fork, vec![]),
        (SYS_execve, vec![]),
        (SYS_setpgid, vec![]),
        (SYS_prctl, vec![]),
        (SYS_kill, others()),
        (SYS_tgkill, others()),
        (SYS_tkill, others()),
    ];
    let program = compile(cases, SeccompAction::Errno(EPERM as u32), SeccompAction::Allow)?;
    Ok(program
        .iter()
        .flat_map(|op| [&op.code.to_ne_bytes()[..], &[op.jt, op.jf], &op.k.to_ne_bytes()].concat())
        .collect())
}

fn compile(cases: Vec<Case>, listed: SeccompAction, otherwise: SeccompAction) -> Result<BpfProgram> {
    let rule = |(index, op, value)| {
        SeccompRule::new(vec![SeccompCondition::new(index, SeccompCmpArgLen::Dword, op, value)?])
    };
    let rules = cases
        .into_iter()
        .map(|(call, tests)| Ok((call, tests.into_iter().map(rule).collect::<Result<_, _>>()?)))
        .collect::<Result<_>>()?;
    Ok(SeccompFilter::new(rules, otherwise, listed, std::env::consts::ARCH.try_into()?)?.try_into()?)
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;
    use seccompiler::sock_filter;

    /// Forks as musl does, on a thread of its own, since a filter binds only the thread that applies it.
    fn fork_under(filters: Vec<BpfProgram>) -> Result<(), i32> {
        let attempt = move || {
            for filter in &filters {
                seccompiler::apply_filter(filter).unwrap();
            }
            // SAFETY: the child only exits, and the parent only waits for it.
            unsafe {
                match syscall(SYS_fork) {
                    0 => _exit(0),
                    -1 => Err(std::io::Error::last_os_error().raw_os_error().unwrap()),
                    child => {
                        waitpid(child as pid_t, std::ptr::null_mut(), 0);
                        Ok(())
                    }
                }
            }
        };
        std::thread::spawn(attempt).join().unwrap()
    }

    #[test]
    fn the_interpreter_may_fork_as_musl_does_and_a_run_may_not() {
        let instruction = |bytes: &[u8]| sock_filter {
            code: u16::from_ne_bytes([bytes[0], bytes[1]]),
            jt: bytes[2],
            jf: bytes[3],
            k: u32::from_ne_bytes(bytes[4..].try_into().unwrap()),
        };
        let of_a_run = run_filter().unwrap().chunks(8).map(instruction).collect();
        assert_eq!(fork_under(vec![allowed().unwrap()]), Ok(()));
        assert_eq!(fork_under(vec![of_a_run]), Err(EPERM));
    }
}
