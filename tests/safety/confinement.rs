//! A program reaches nothing outside its folder, except what playgrade has said that it can.

use crate::desk::{Desk, LANDLOCK, PLAYGRADE, SECCOMP, exits, start_without};
use serde_json::json;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;
use std::process::{Command, Stdio};

/// The attempts of `reach.py`, by the words of the warning that would excuse them.
const ATTEMPTS: [(&str, &str); 5] = [
    ("reading and writing your files", "neighbour report scratches inspect write truncate rename link"),
    ("emptying files", "truncate"),
    ("using the network and changing file permissions", "chmod touch tcp udp unix limit"),
    ("starting and signalling processes", "signal parent spawn"),
    ("(nothing excuses these)", "environment descriptor"),
];

/// Runs a shell command beside all that `reach.py` aims at. Gives the desk and what was printed.
fn among_targets(missing: &[i64], status: i32, line: &str) -> (Desk, String) {
    let desk = Desk::new();
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _unix = UnixListener::bind(desk.path("socket")).unwrap();
    let mut bystander = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let targets = json!({
        "desk": desk.path(""),
        "bystander": bystander.id(),
        "tcp": tcp.local_addr().unwrap().port(),
        "udp": udp.local_addr().unwrap().port(),
    });
    desk.write("class/s01/targets.json", &targets.to_string());
    desk.write("class/s01/lingo.py", include_str!("reach.py"));
    desk.write("class/s02/lingo.py", "print('mine')\n");
    for name in ["gradebook.csv", "notes.txt", "earlier/grades.csv"] {
        desk.write(name, "marks\n");
    }
    let mut shell = desk.command("sh");
    shell.args(["-c", &format!("{line} 9<gradebook.csv"), PLAYGRADE]).env("GRADEBOOK_NOTE", "private");
    let said = exits(status, start_without(missing, &mut shell));
    bystander.wait().unwrap();
    (desk, said)
}

fn reached(text: &str) -> Vec<&str> {
    let (_, list) = text.rsplit_once("reached<").unwrap_or_else(|| panic!("it did not finish:\n{text}"));
    list.split_once('>').unwrap().0.split_whitespace().collect()
}

/// Grades `reach.py`, checks that all it reached was announced, and gives both.
fn grade_without(missing: &[i64]) -> (Vec<String>, String) {
    let (desk, said) = among_targets(missing, 0, r#""$0" grade lingo class --out out"#);
    let (results, feedback) = (desk.read("out/results.json"), desk.read("out/feedback/s01.txt"));
    let reached = reached(&feedback);
    for attempt in &reached {
        let excuses = |(warning, attempts): &(&str, &str)| {
            attempts.split(' ').any(|it| it == *attempt)
                && said.contains(warning)
                && results.contains(warning)
        };
        assert!(ATTEMPTS.iter().any(excuses), "{attempt} got through unannounced:\n{said}");
    }
    if !said.contains("not kept from") {
        assert_eq!([desk.read("gradebook.csv"), desk.read("notes.txt")], ["marks\n"; 2]);
        assert!(!desk.path("new.txt").exists());
    }
    (reached.into_iter().map(String::from).collect(), said)
}

#[test]
fn every_attempt_works_outside_playgrade() {
    let (_desk, said) = among_targets(&[], 1, "python3 class/s01/lingo.py");
    for attempt in ATTEMPTS.iter().flat_map(|(_, attempts)| attempts.split(' ')) {
        assert!(reached(&said).contains(&attempt), "{attempt} tests nothing:\n{said}");
    }
}

#[test]
fn a_program_reaches_nothing_unannounced() {
    grade_without(&[]);
}

#[test]
fn a_missing_layer_is_announced_once_and_grading_goes_on() {
    for (missing, warning, open) in [
        (&[LANDLOCK][..], "no Landlock", "neighbour"),
        (&[SECCOMP], "(no seccomp)", "udp"),
        (&[LANDLOCK, SECCOMP], "no Landlock", "tcp"),
    ] {
        let (reached, said) = grade_without(missing);
        assert!(reached.iter().any(|attempt| attempt == open), "the layer is still there: {reached:?}");
        assert_eq!(said.matches(warning).count(), 1, "{said}");
    }
}

#[test]
fn a_missing_layer_is_refused_on_request() {
    for (missing, warning) in [(LANDLOCK, "no Landlock"), (SECCOMP, "no seccomp")] {
        let (desk, said) = among_targets(&[missing], 2, r#""$0" grade lingo class --require-confinement"#);
        assert!(said.contains(warning) && said.contains("leave out --require-confinement"), "{said}");
        assert!(!desk.path("new.txt").exists() && !desk.path("reports").exists());
    }
}
