//! The driver against small real programs.

use super::*;
use crate::transcript::Steer;

const LIMITS: Limits =
    Limits { lines: 200_000, cpu_seconds: 5.0, blocked_seconds: 0.3, memory_mb: 128, output_kb: 64 };

fn with_session<T>(source: &str, test: impl FnOnce(&mut Session) -> T) -> T {
    with_session_in(&Python::find(None).unwrap(), source, test)
}

fn with_session_in<T>(python: &Python, source: &str, test: impl FnOnce(&mut Session) -> T) -> T {
    let program = Program { main: "p.py".into(), files: [("p.py".into(), source.into())].into() };
    test(&mut python.open(&program, &Environment::new(&LIMITS)).unwrap())
}

fn fault(source: &str) -> (FaultKind, Option<usize>) {
    match with_session(source, |session| session.start(&Setup::default()).unwrap().stop) {
        Stop::Fault(fault) => (fault.kind, fault.place.map(|place| place.1)),
        stop => panic!("{source}: {stop:?}"),
    }
}

#[test]
fn each_read_comes_with_what_was_printed_before_it() {
    with_session(
        "import sys\na = input('one? ')\nprint(a, file=sys.stderr)\nsys.exit(sys.stdin.readline())",
        |session| {
            assert_eq!(session.start(&Setup::default()).unwrap().output, "one? ");
            assert_eq!(session.type_line("x", &Script::new()).unwrap().output, "x\n");
            let last = session.type_line("y", &Script::new()).unwrap();
            assert_eq!((last.output.trim(), last.stop), ("y", Stop::Ended));
        },
    );
}

#[test]
fn functions_are_served_from_inside_the_first_read() {
    with_session("n = 2\ntry: input()\nexcept: n = 0\ndef f(a):\n a.append('!')\n return n", |session| {
        session.start(&Setup::default()).unwrap();
        assert_eq!(session.functions().unwrap().stop, Stop::Functions(vec!["f".into()]));
        let returned = Returned {
            value: Value::Int(2),
            arguments: vec![Value::chars("a!")],
            is_argument: false,
            holds_a_list_twice: false,
        };
        assert_eq!(
            session.call("f", &[Value::chars("a")], &Script::new()).unwrap().stop,
            Stop::Returned(returned)
        );
    });
}

#[test]
fn every_source_of_chance_follows_the_seed() {
    let source = "import random, os, secrets, time, datetime, uuid\nrandom.seed()\n\
        print(random.random(), random.Random().random(), random.SystemRandom().random(), os.urandom(8).hex(),\n\
        secrets.token_hex(), time.time_ns(), datetime.datetime.now().timestamp(), uuid.uuid4())";
    with_session(source, |session| {
        let [a, again, b] =
            [1, 1, 2].map(|seed| session.start(&Setup { seed, ..Setup::default() }).unwrap().output);
        assert_eq!((&a, a.split(' ').count()), (&again, 8));
        assert!(a.split(' ').zip(b.split(' ')).all(|(a, b)| a != b), "{a}{b}");
    });
}

#[test]
fn chance_can_be_steered_to_its_ends() {
    with_session(
        "from random import *\nprint(randint(0, 9), int(random() * 10), choice('abc'))",
        |session| {
            for (steer, printed) in [(Steer::Lowest, "0 0 a\n"), (Steer::Highest, "9 9 c\n")] {
                assert_eq!(
                    session.start(&Setup { steer: Some(steer), ..Setup::default() }).unwrap().output,
                    printed
                );
            }
        },
    );
}

#[test]
fn no_run_sees_the_files_of_another() {
    with_session("import os\nprint(os.listdir())\nos.makedirs('a/b', 0o700)\nopen('p.py', 'w')", |session| {
        for _ in 0..2 {
            let step = session.start(&Setup::default()).unwrap();
            assert_eq!((&*step.output, step.stop), ("['p.py']\n", Stop::Ended));
        }
    });
}

#[test]
fn a_fault_names_the_students_line() {
    let helper = "def f():\n i = 0\n while i < 3:\n  i += 1\n";
    assert_eq!(
        fault(&format!("{helper}n = 0\nwhile n < 10**9:\n f()\n n += 1")),
        (FaultKind::Endless, Some(6))
    );
    assert_eq!(fault("n = 0\nwhile n < 10**6:\n print('again')\n n += 1"), (FaultKind::Flood, Some(2)));
    assert_eq!(fault("import threading\nthreading.Event().wait(60)"), (FaultKind::Blocked, Some(2)));
    assert!(
        matches!(fault("x = 1\n[][x]"), (FaultKind::Crash(crash), Some(2)) if crash.error == "IndexError")
    );
    assert_eq!(fault("import os\nos.abort()"), (FaultKind::Killed(libc::SIGABRT), None));
}

#[test]
fn a_slow_loop_that_must_end_is_not_endless() {
    let step = with_session("for i in range(10**7):\n pass\nprint('done')", |session| {
        session.start(&Setup::default()).unwrap()
    });
    assert_eq!((&*step.output, step.stop), ("done\n", Stop::Ended));
}

#[test]
fn a_program_finds_nothing_of_the_one_before_it() {
    let python = Python::find(None).unwrap();
    let run =
        |source| with_session_in(&python, source, |session| session.start(&Setup::default()).unwrap().output);
    // Both files have the same name, size and date.
    let first = "import os, random\nprint(os.getcwd(), ['p.py'], False)\nrandom.left = open('left', 'w')";
    let second = "import os, random\nprint(os.getcwd(), os.listdir(), hasattr(random, 'left'))";
    let second = format!("{second:width$}", width = first.len());
    let (first, second) = (run(first), run(&second));
    assert!(second.ends_with(" ['p.py'] False\n"), "{second}");
    // Only a fully confined interpreter, with its folder, is used again.
    assert_eq!(first == second, python.unconfined.is_empty());
}

/// All that a series of runs shows, each with two typed lines at most.
fn runs(session: &mut Session) -> Vec<String> {
    let steers = [Some(Steer::Highest), None, Some(Steer::Lowest), None, None, None];
    let mut steps = vec![];
    for (run, steer) in steers.into_iter().enumerate() {
        steps.push(session.start(&Setup { seed: run as u64 % 2, steer, ..Setup::default() }).unwrap());
        for line in ["x", ["1", "0", "quit"][run % 3]].into_iter().take(run) {
            steps.push(session.type_line(line, &Script::new()).unwrap());
        }
    }
    steps.iter().map(|step| format!("{step:?}")).collect()
}

#[test]
fn a_run_in_a_used_process_is_like_one_in_a_fresh_fork() {
    let source = "from random import *\nimport time\ndef f(seen=[]):\n seen.append(1)\n return seen\n\
        try: print(n)\nexcept NameError: n = f()\n\
        print(n, random(), randrange(99), SystemRandom().random(), gauss(0, 1), time.time())\nseed(7)\n\
        while True:\n try: line = input('? ')\n except Exception: print('caught')\n\
        \x20if line == 'quit': exit()\n if line != 'x': print(1 / int(line))";
    with_session(source, |session| {
        assert!(session.loaded.contained);
        let restarted = runs(session);
        session.loaded.contained = false;
        assert_eq!(restarted, runs(session));
    });
}

#[test]
fn a_program_that_could_leave_a_trace_gets_a_fork_for_each_run() {
    for source in [
        "import random\nprint(random.choice)\nrandom.choice = 1",
        "import sys\nprint(sys.argv, sys.path.pop())",
        "from sys import *\nprint(path.pop())",
        "from sys import path as name\nprint(name.pop())",
        "import math\nprint(vars(math).setdefault('n', []))\nvars(math)['n'].append(1)",
        "notes = open('notes.txt', 'w')\nnotes.write('left')\ninput()",
        "print(__builtins__.pop('abs', 0))",
        "import decimal\nprint(decimal.getcontext().prec)\ndecimal.setcontext(decimal.Context(3))",
        "try: input()\nexcept: print('caught')",
        "try: input()\nexcept BaseException: print('caught')",
        "try: input()\nexcept valueError: pass",
        "try: input()\nexcept [EOFError]: pass",
        "EOFError = 1\ntry: input()\nexcept EOFError: pass",
        "def f(EOFError):\n try: input()\n except EOFError: pass\nf(1)",
        "try: input()\nfinally: print('left', flush=True)",
        "class A:\n def __del__(self): print('gone', flush=True)\na = A()",
    ] {
        with_session(source, |session| {
            let [first, second] =
                [(); 2].map(|()| format!("{:?}", session.start(&Setup::default()).unwrap()));
            assert!(first == second && !session.loaded.contained, "{source}\n{first}\n{second}");
        });
    }
}

#[test]
fn a_run_does_not_pay_for_the_memory_of_the_last() {
    with_session("a = [0] * 10**7\na[0] = a\ninput()", |session| {
        assert!(session.loaded.contained);
        for _ in 0..3 {
            assert!(matches!(session.start(&Setup::default()).unwrap().stop, Stop::Read(_)));
        }
    });
}
