//! A running desk, and the classes that it is opened on.

pub use crate::scratch::{HEADER, Scratch, WHOLE, part, says};
use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command, Stdio},
};

pub const GRADE: &str = "grade lingo class --out out";
/// Loses 8 of inexactMatch's 20 points.
pub const FINDS_ONCE: &str = include_str!("../../fixtures/lingo/class/s02/lingo.py");

/// Right, but for a last question that the grader cannot answer.
pub fn in_doubt() -> String {
    let last_words = "print(f\"The word was {secret}.\")";
    WHOLE.replace(
        last_words,
        &format!("{last_words}\n    while input(\"Password: \") != \"xyzzy\":\n        pass"),
    )
}

/// A graded class of unfinished programs, each worth a few points.
pub fn small_class(names: &[&str]) -> Scratch {
    let dir = Scratch::new();
    names.iter().for_each(|name| dir.write(&format!("class/{name}/lingo.py"), part(name)));
    dir.run(GRADE);
    dir
}

/// `playgrade review`, which is killed when this is dropped.
pub struct Desk {
    process: Child,
    /// Such as `127.0.0.1:40000`.
    pub host: String,
    pub token: String,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }
}

impl Desk {
    pub fn open(dir: &Scratch, report: &str, marker: &str) -> Desk {
        let mut command = dir.command(&format!("review {report} --name {marker}"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.split_once("http://").expect("the desk prints its address").1;
        let parts: Vec<&str> = address.split('/').collect();
        Desk { process, host: parts[0].into(), token: parts[1].into() }
    }

    pub fn address(&self, page: &str) -> String {
        format!("http://{}/{}/{page}", self.host, self.token)
    }

    /// `head` is the first line and the headers.
    pub fn send(&self, head: &str, body: &[u8]) -> Reply {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head = format!("{head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len());
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        let mut reply = Vec::new();
        stream.read_to_end(&mut reply).unwrap();
        let body = reply.split_off(reply.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(reply).unwrap();
        Reply { status: head[9..12].parse().unwrap(), head, body }
    }

    pub fn get(&self, page: &str) -> Reply {
        self.send(&format!("GET /{}/{page} HTTP/1.1\r\nHost: {}", self.token, self.host), b"")
    }

    pub fn post(&self, page: &str, fields: &[(&str, &str)]) -> Reply {
        let body = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        let form = "Content-Type: application/x-www-form-urlencoded";
        self.send(
            &format!("POST /{}/{page} HTTP/1.1\r\nHost: {}\r\n{form}", self.token, self.host),
            body.as_bytes(),
        )
    }

    /// The target of the first form of a page that comes after the text `mark`.
    #[track_caller]
    pub fn target(&self, page: &str, mark: &str) -> String {
        let page = self.get(page).text();
        let (_, rest) = page.split_once(mark).unwrap_or_else(|| panic!("no {mark} in:\n{page}"));
        let value = rest.split_once("name=\"target\" value=\"").unwrap().1.split_once('"').unwrap().0;
        let entities = [("&#34;", "\""), ("&#39;", "'"), ("&#60;", "<"), ("&#62;", ">"), ("&#38;", "&")];
        entities.iter().fold(value.into(), |text: String, (entity, plain)| text.replace(entity, plain))
    }

    /// The target of the form with this id on a student's page.
    #[track_caller]
    pub fn form(&self, student: &str, id: &str) -> String {
        let name: String = form_urlencoded::byte_serialize(student.as_bytes()).collect();
        self.target(&format!("student?name={name}"), &format!("id=\"{id}\""))
    }

    pub fn save(&self, target: &str, value: &str, reason: &str) -> Reply {
        self.post("save", &[("target", target), ("value", value), ("reason", reason)])
    }

    /// Fills in a form of a student's page, which must be accepted.
    #[track_caller]
    pub fn mark(&self, student: &str, id: &str, value: &str, reason: &str) {
        let reply = self.save(&self.form(student, id), value, reason);
        assert_eq!(reply.status, 200, "{}", reply.text());
    }

    /// Ends it as Ctrl-C does.
    pub fn close(mut self) {
        Command::new("sh").arg("-c").arg(format!("kill -INT {}", self.process.id())).status().unwrap();
        assert!(self.process.wait().unwrap().success());
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Scratch {
    /// The cells that `gradebook` gives these students from a report.
    #[track_caller]
    pub fn gradebook(&self, report: &str, students: &[&str]) -> Vec<String> {
        let rows: String = students.iter().map(|student| format!("{student},\n")).collect();
        self.write("plain.csv", format!("username,Lab\n{rows}"));
        self.run(&format!("gradebook {report} plain.csv --out filled.csv"));
        self.rows("filled.csv").into_iter().map(|row| row["Lab"].clone()).collect()
    }
}
