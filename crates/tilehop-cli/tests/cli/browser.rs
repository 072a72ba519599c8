//! Headless Chromium, driven over the DevTools protocol on a pipe.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::data::skip;

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                     --disable-component-update --disable-sync --remote-debugging-pipe";

pub struct Browser {
    child: Child,
    messages: BufReader<ChildStdout>,
    session: Value,
    calls: u64,
    /// Every event so far.
    events: Vec<Value>,
    _profile: TempDir,
}

impl Browser {
    /// `None` after saying that the test is skipped.
    pub fn start() -> Option<Self> {
        let is_there =
            |name: &&str| Command::new(name).arg("--version").output().is_ok_and(|ran| ran.status.success());
        let Some(name) = ["chromium", "chromium-browser", "google-chrome"].into_iter().find(is_there) else {
            skip("the page's tests need Chromium");
            return None;
        };
        let profile = tempfile::tempdir().unwrap();
        let mut command = Command::new("sh");
        // The protocol is on descriptors 3 and 4.
        command
            .args(["-c", r#"exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#, "sh", name])
            .args(FLAGS.split_whitespace());
        command.arg(format!("--user-data-dir={}", profile.path().display()));
        command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let messages = BufReader::new(child.stdout.take().unwrap());
        let mut browser =
            Self { child, messages, session: Value::Null, calls: 0, events: Vec::new(), _profile: profile };
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].take();
        browser.session = browser.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}))
            ["sessionId"]
            .take();
        for domain in ["Page", "Runtime", "Network", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        Some(browser)
    }

    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.calls += 1;
        let mut request = json!({"id": self.calls, "method": method, "params": parameters});
        if !self.session.is_null() {
            request["sessionId"] = self.session.clone();
        }
        write!(self.child.stdin.as_ref().unwrap(), "{request}\0").unwrap();
        loop {
            let mut message = self.receive();
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    fn receive(&mut self) -> Value {
        let mut bytes = Vec::new();
        self.messages.read_until(0, &mut bytes).unwrap();
        serde_json::from_slice(bytes.strip_suffix(b"\0").expect("the browser has ended")).unwrap()
    }

    pub fn open(&mut self, file: &Path) {
        let loader =
            self.call("Page.navigate", json!({"url": format!("file://{}", file.display())}))["loaderId"]
                .take();
        self.call("Page.setLifecycleEventsEnabled", json!({"enabled": true}));
        let is_loaded =
            |event: &Value| event["params"]["name"] == "load" && event["params"]["loaderId"] == loader;
        while !self.events.iter().any(is_loaded) {
            let event = self.receive();
            self.events.push(event);
        }
    }

    /// The value of a JavaScript expression, once any promise has resolved.
    pub fn value(&mut self, expression: &str) -> Value {
        let mut reply = self.call(
            "Runtime.evaluate",
            json!({"expression": expression, "returnByValue": true, "awaitPromise": true}),
        );
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }

    /// Returns when the JavaScript `condition` holds.
    pub fn wait_for(&mut self, condition: &str) {
        let poll =
            format!("let left = 6000; setInterval(() => {condition} ? done() : left-- || fail('never'), 10)");
        self.value(&format!("new Promise((done, fail) => {{ {poll} }})"));
    }

    pub fn press(&mut self, key: &str) {
        for kind in ["keyDown", "keyUp"] {
            self.call("Input.dispatchKeyEvent", json!({"type": kind, "key": key}));
        }
    }

    /// Clicks the element at a `share` of its width.
    pub fn click(&mut self, id: &str, share: f64) {
        let place = self.value(&format!(
            "(it = document.getElementById('{id}'), it.scrollIntoView(), it).getBoundingClientRect().toJSON()"
        ));
        let along = |start: &str, size: &str, share: f64| {
            place[start].as_f64().unwrap() + share * place[size].as_f64().unwrap()
        };
        for kind in ["mousePressed", "mouseReleased"] {
            let x = along("x", "width", share);
            let y = along("y", "height", 0.5);
            self.call(
                "Input.dispatchMouseEvent",
                json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}),
            );
        }
    }

    /// Errors, dialogues, and requests for anything but the file itself.
    pub fn unwanted_events(&self) -> Vec<&Value> {
        let is_unwanted = |event: &&Value| match event["method"].as_str() {
            Some("Network.requestWillBeSent") => {
                event["params"]["type"] != "Document"
                    && !event["params"]["request"]["url"].as_str().unwrap().starts_with("data:")
            }
            method => matches!(
                method,
                Some("Runtime.exceptionThrown" | "Log.entryAdded" | "Page.javascriptDialogOpening")
            ),
        };
        self.events.iter().filter(is_unwanted).collect()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // The browser ends when its pipe is closed.
        drop(self.child.stdin.take());
        let _ = self.child.wait();
    }
}
