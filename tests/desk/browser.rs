//! Drives a headless Chromium with real keys and clicks, over the pipe of its DevTools protocol.

use serde_json::{Value, json};
use std::{
    io::{BufRead, BufReader, Write},
    os::unix::fs::MetadataExt,
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
    time::{Duration, Instant},
};
use tempfile::TempDir;

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                     --disable-component-update --disable-sync --remote-debugging-pipe --window-size=1366,768";
/// Only a test that is going to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Browser {
    process: Child,
    answers: BufReader<ChildStdout>,
    session: Option<Value>,
    calls: u64,
    _profile: TempDir,
}

impl Browser {
    pub fn start() -> Browser {
        let profile = tempfile::tempdir().unwrap();
        // Chromium reads commands from descriptor 3, and answers on 4.
        let mut command = Command::new("sh");
        command.args(["-c", "exec chromium \"$@\" 3<&0 4>&1 >/dev/null 2>&1", "sh"]).args(FLAGS.split(' '));
        command.arg(format!("--user-data-dir={}", profile.path().display()));
        if profile.path().metadata().unwrap().uid() == 0 {
            command.arg("--no-sandbox");
        }
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Browser { process, answers, session: None, calls: 0, _profile: profile };
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attached =
            browser.call("Target.attachToTarget", json!({"targetId": tab["targetId"], "flatten": true}));
        browser.session = Some(attached["sessionId"].clone());
        browser.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
        browser
    }

    /// Gives null if the call fails, as one does while a page is being left.
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut message = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = &self.session {
            message["sessionId"] = session.clone();
        }
        write!(self.process.stdin.as_mut().unwrap(), "{message}\0").expect("chromium is on the PATH");
        loop {
            let mut bytes = Vec::new();
            self.answers.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "chromium has ended");
            let answer: Value = serde_json::from_slice(&bytes).unwrap();
            if answer["id"] == self.calls {
                return answer["result"].clone();
            }
        }
    }

    pub fn eval(&mut self, script: &str) -> Value {
        let params = json!({"expression": script, "returnByValue": true, "awaitPromise": true});
        self.call("Runtime.evaluate", params)["result"]["value"].clone()
    }

    /// Waits until `condition` holds, and the page has nothing more to send.
    #[track_caller]
    pub fn until(&mut self, condition: &str) {
        let start = Instant::now();
        let script = format!(
            "document.readyState === 'complete' && document.body.ariaBusy !== 'true' && !!({condition})"
        );
        while self.eval(&script) != true {
            assert!(start.elapsed() < PATIENCE, "never true: {condition}\n{}", self.text("body"));
            std::thread::sleep(Duration::from_millis(15));
        }
    }

    /// Waits until the first element that `selector` finds has `text` in it.
    #[track_caller]
    pub fn sees(&mut self, selector: &str, text: &str) {
        self.until(&format!(
            "document.querySelector({})?.innerText.includes({})",
            json!(selector),
            json!(text)
        ));
    }

    /// Waits for a download, which gets its name when it is whole.
    #[track_caller]
    pub fn until_there_is(&self, path: &Path) {
        let start = Instant::now();
        while !path.metadata().is_ok_and(|about| about.len() > 0) {
            assert!(start.elapsed() < PATIENCE, "{} was never downloaded", path.display());
            std::thread::sleep(Duration::from_millis(15));
        }
    }

    pub fn text(&mut self, selector: &str) -> String {
        let text = self.eval(&format!("document.querySelector({})?.innerText", json!(selector)));
        text.as_str().unwrap_or_default().into()
    }

    #[track_caller]
    pub fn open(&mut self, address: &str) {
        self.eval("window.isOld = true");
        self.call("Page.navigate", json!({"url": address}));
        self.until("!window.isOld");
    }

    /// Presses a key for each character. A newline is Enter, a tab is Tab, and `\x1b` is Escape.
    pub fn keys(&mut self, keys: &str) {
        for key in keys.chars() {
            let (name, code, text) = match key {
                '\n' => ("Enter".into(), 13, "\r".into()),
                '\t' => ("Tab".into(), 9, String::new()),
                '\x1b' => ("Escape".into(), 27, String::new()),
                _ => (key.to_string(), 0, key.to_string()),
            };
            for kind in ["keyDown", "keyUp"] {
                let event = json!({"type": kind, "key": name, "windowsVirtualKeyCode": code, "text": text});
                self.call("Input.dispatchKeyEvent", event);
            }
        }
    }

    #[track_caller]
    pub fn click(&mut self, selector: &str) {
        let element = format!("document.querySelector({})", json!(selector));
        let find = format!(
            "{element}.scrollIntoView({{block: 'center'}}); {element}.getBoundingClientRect().toJSON()"
        );
        let place = self.eval(&find);
        let [x, y] = ["x", "y"].map(|axis| place[axis].as_f64().expect("the element is there") + 6.0);
        for kind in ["mousePressed", "mouseReleased"] {
            self.call(
                "Input.dispatchMouseEvent",
                json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}),
            );
        }
    }

    pub fn choose_file(&mut self, selector: &str, path: &Path) {
        let script = format!("document.querySelector({})", json!(selector));
        let chooser = self.call("Runtime.evaluate", json!({"expression": script}));
        self.call(
            "DOM.setFileInputFiles",
            json!({"files": [path], "objectId": chooser["result"]["objectId"]}),
        );
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Chromium closes, with all its processes, when the pipe does.
        drop(self.process.stdin.take());
        let _ = self.process.wait();
    }
}
