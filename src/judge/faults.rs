//! Says in a beginner's words why a program stopped.

use super::Flaw;
use crate::driver::{Crash, Fault, FaultKind, message::Unreadable};

/// What the harness raises when a stand-in is given what the handout's function would not be.
pub const WRONG_ARGUMENTS: &str = "WrongArguments";
/// Names that students use without having them, and that are no part of a course's library.
pub const OFTEN_MISTYPED: [&str; 12] = [
    "print",
    "input",
    "raw_input",
    "range",
    "len",
    "list",
    "randint",
    "randrange",
    "choice",
    "shuffle",
    "sleep",
    "main",
];

impl From<&Fault> for Flaw {
    fn from(fault: &Fault) -> Flaw {
        explain(&fault.kind).at(fault.place.clone())
    }
}

pub fn explain(kind: &FaultKind) -> Flaw {
    let costly = |flaw: Flaw| Flaw { is_costly: true, ..flaw };
    match kind {
        FaultKind::Crash(crash) if crash.error == "MemoryError" => costly(
            Flaw::new("it runs out of memory")
                .hint("Look for a list or string that grows in a loop that never ends."),
        ),
        FaultKind::Crash(crash) if crash.error == WRONG_ARGUMENTS => {
            let flaw = Flaw::new(format!("it does not give {} the handout's arguments", crash.message));
            Flaw {
                crash: Some(crash.clone()),
                ..flaw.hint("Compare the arguments, and their order, with the handout.")
            }
        }
        FaultKind::Crash(crash) => {
            let error =
                [&*crash.error, &crash.message].join(if crash.message.is_empty() { "" } else { ": " });
            Flaw { crash: Some(crash.clone()), ..explain_crash(crash).expected("no error", error) }
        }
        FaultKind::Endless => costly(
            Flaw::new("a loop never ends")
                .hint("Something inside the loop has to change what its condition tests."),
        ),
        FaultKind::Flood => costly(
            Flaw::new("it prints far more than anyone could read")
                .hint("Look for a loop that never ends: one that keeps printing and never takes new input."),
        ),
        FaultKind::Blocked => costly(
            Flaw::new("it waits for something that never comes")
                .hint("The only thing a game should wait for is input()."),
        ),
        FaultKind::Slow => costly(
            Flaw::doubt("it is too slow to judge")
                .hint("It used up its time, but was not shown to be in an endless loop."),
        ),
        FaultKind::FullFolder => costly(too_much_on_disk()),
        // The system ends a process this way too, when the whole machine is short of memory.
        FaultKind::Killed(libc::SIGKILL) => Flaw::doubt("it vanished without a word")
            .hint("Close only the files that your program opened. If it does, have it graded again."),
        FaultKind::Killed(signal) => Flaw::new("Python itself was stopped")
            .expected("the program goes on", format!("it was ended by signal {signal}"))
            .hint("To end a program, return from main() or call exit()."),
        FaultKind::Garbled => Flaw::new("it interferes with the grader")
            .hint("Use only print() and input(), and leave alone any file that your program did not open."),
    }
}

fn too_much_on_disk() -> Flaw {
    Flaw::new("it writes too much to files").hint("Look for a loop that keeps writing.")
}

fn explain_crash(Crash { error, message, module, .. }: &Crash) -> Flaw {
    if let Some(module) = module {
        return Flaw::doubt(format!("it imports {module}, which is not installed here")).hint(
            "Check the name, and hand in any module of your own. The lab needs only the course's own files.",
        );
    }
    let errno = |number: i32| message.starts_with(&format!("[Errno {number}]"));
    if errno(libc::EACCES) || errno(libc::ENOSYS) || ["gaierror", "URLError"].contains(&&**error) {
        return Flaw::doubt("it reaches outside its own folder, which grading does not allow")
            .hint("While it is graded, a program can use only its own files, and no network.");
    }
    let lack = match error.as_str() {
        "TclError" => Some("a display"),
        "ImportError" if message.contains("cannot open shared object") => Some("a system library"),
        "ValueError" | "Error" if message.contains("'C' locale") || message.contains("locale setting") => {
            Some("a locale")
        }
        "FileNotFoundError" if message.contains(": '/") => Some("a file outside its folder"),
        _ => None,
    };
    if let Some(lack) = lack {
        return Flaw::doubt(format!("it needs {lack}, which the grading machine does not have"))
            .hint("It may well work on your machine. A person will look at it.");
    }
    if errno(libc::EPERM) || errno(libc::EAGAIN) || message == "can't start new thread" {
        return Flaw::new("it starts too many threads, or reaches for other processes")
            .hint("This lab needs only one process and one thread.");
    }
    if errno(libc::EFBIG) {
        return too_much_on_disk();
    }
    let hint = match error.as_str() {
        "RecursionError" => {
            return Flaw::new("a function calls itself without end")
                .hint("A function that calls itself needs a case in which it stops.");
        }
        "NameError" if message.contains("raw_input") => {
            "raw_input() is Python 2. In Python 3 it is called input()."
        }
        "NameError" => {
            "Check the spelling, and that the name is imported or gets a value before this line runs."
        }
        "UnboundLocalError" => "This line uses a variable before the function has given it a value.",
        "IndexError" => "The positions of a list or string go from 0 to its length minus 1.",
        "TypeError" if message.contains("argument") && !message.starts_with("argument of type") => {
            "Compare the parameters, and their order, with the handout."
        }
        "AttributeError" if message.contains("function") && message.contains("has no attribute") => {
            "This name holds a function. A call needs its (), and `from ... import *` can replace a module that you imported above it."
        }
        "TypeError" | "AttributeError"
            if ["'function'", "'method'", "function_or_method"].iter().any(|it| message.contains(it)) =>
        {
            "Something on this line is a function itself, and not its result. A call needs its ()."
        }
        "TypeError" | "AttributeError" => {
            "Check what type each value on this line has: a string, a list, a number or None."
        }
        "ValueError" if message.contains("closed file") => "Leave standard input and output open.",
        _ => "",
    };
    Flaw::new(format!("it crashes with {error}")).hint(hint)
}

/// A file that does not compile. An interpreter older than 3.10 may just not know its syntax.
pub fn unreadable(why: &Unreadable, python: &str, is_recent: bool) -> Flaw {
    let flaw = if why.message.contains("Missing parentheses in call to") {
        Flaw::new("the file is written in Python 2")
            .hint("In Python 3, print is a function: print(\"hello\").")
    } else if is_recent {
        Flaw::new("the file does not compile, so nothing in it can run")
            .hint("Run it with python3. The mistake is on this line or just above it.")
    } else {
        Flaw::doubt(format!("the file does not compile under Python {python}, but may use newer syntax"))
            .hint("Grade it again with --python and Python 3.10 or later.")
    };
    flaw.expected("valid Python 3", &why.message)
}
