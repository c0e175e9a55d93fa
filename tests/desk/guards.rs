//! Whom the desk answers, and what it will send.

use crate::support::*;

#[test]
fn a_request_needs_the_token_the_host_and_the_origin() {
    let dir = small_class(&["s01"]);
    let (desk, other) = (Desk::open(&dir, "out", "ta1"), Desk::open(&dir, "out", "ta2"));
    assert!(desk.host.starts_with("127.0.0.1:") && desk.token.len() == 32 && desk.token != other.token);
    let target: String = form_urlencoded::byte_serialize(desk.form("s01", "total").as_bytes()).collect();
    let save = |token: &str, headers: &str| {
        desk.send(&format!("POST /{token}/save?value=9&target={target} HTTP/1.1\r\n{headers}"), b"").status
    };
    let host = format!("Host: {}", desk.host);
    assert_eq!(save(&other.token, &host), 403);
    assert_eq!(save(&desk.token, "Host: course.example"), 403);
    for origin in ["null", "http://course.example", &format!("http://{}", other.host)] {
        assert_eq!(save(&desk.token, &format!("{host}\r\nOrigin: {origin}")), 403);
    }
    assert_eq!(desk.send(&format!("GET / HTTP/1.1\r\n{host}"), b"").status, 403);
    assert_eq!(desk.get(&format!("save?value=9&target={target}")).status, 404);
    assert!(!dir.path("out/overrides-ta1.csv").exists());
    assert_eq!(save(&desk.token, &format!("{host}\r\nOrigin: http://{}", desk.host)), 200);
}

#[test]
fn only_what_a_student_handed_in_is_sent_and_never_as_a_page() {
    let dir = small_class(&["s01", "s02"]);
    dir.write("private.txt", "for the staff");
    dir.write("class/s01/notes.html", "<script>alert(1)</script>");
    std::os::unix::fs::symlink(dir.path("private.txt"), dir.path("class/s01/link.py")).unwrap();
    let desk = Desk::open(&dir, "out", "ta1");
    let notes = desk.get("file?name=s01&path=notes.html");
    assert_eq!(notes.text(), "<script>alert(1)</script>");
    says(&notes.head, &["attachment", "application/octet-stream", "nosniff"]);

    let private = dir.path("private.txt").display().to_string();
    for path in ["../../private.txt", "../s02/lingo.py", "link.py", &private] {
        assert_eq!(desk.get(&format!("file?name=s01&path={path}")).status, 400, "{path}");
    }
    assert_eq!(desk.get("../private.txt").status, 404);
    assert!(!desk.get("student?name=s01").text().contains("for the staff"));
    says(&dir.exits(2, "review out --name ../x"), &["cannot be part of a file's name"]);
}

#[test]
fn a_program_that_is_played_is_confined_and_stopped() {
    let dir = Scratch::new();
    dir.write("private.txt", "for the staff");
    let reads = format!("print('<i>' + input('? '))\nprint(open({:?}).read())\n", dir.path("private.txt"));
    dir.write("class/s01/lingo.py", reads);
    dir.write("class/s02/lingo.py", "line = input('? ')\nwhile line == 'spin':\n    pass\n");
    dir.run(GRADE);
    let desk = Desk::open(&dir, "out", "ta1");
    let screen = desk.post("play", &[("name", "s01"), ("line", "<b>")]).text();
    says(&screen, &["&#60;i&#62;&#60;b&#62;"]);
    if dir.results()["python"]["unconfined"] == serde_json::json!([]) {
        assert!(!screen.contains("for the staff"), "{screen}");
    }
    says(&desk.post("play", &[("name", "s02"), ("line", "spin")]).text(), &["alert fail", "lingo.py:"]);
    desk.close();
}
