//! The exported page and SVG, in a browser.

use serde_json::{Value, json};

use crate::Sandbox;
use crate::browser::Browser;

const AT_REST: &str = "document.getElementById('hint').getAttribute('visibility') == 'visible'";

fn open(browser: &mut Browser, sandbox: &Sandbox, args: &[&str], file: &str) -> Value {
    let ran = sandbox.run(&[&["solve", "--format", "json", "--export", file], args].concat());
    assert!(ran.code == 0 || ran.code == 3, "{}", ran.err);
    browser.open(&sandbox.0.path().join(file));
    ran.json().remove(0)
}

/// A JavaScript expression for the labels in an element, with where they are drawn.
fn drawn(id: &str) -> String {
    format!(
        "[...document.querySelectorAll('#{id} .token')].map(t => t.getAttribute('transform') + t.textContent).sort().join()"
    )
}

fn text(browser: &mut Browser, selector: &str) -> Value {
    browser.value(&format!("document.querySelector('{selector}').textContent"))
}

#[test]
fn stepping_to_the_end_shows_the_goal() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new().with_file("g", "a b\nb c\nc a\nc d\n");
    let is_goal = format!("{} == {}", drawn("board"), drawn("goal"));
    for args in [
        "13524678. 46758123.",
        "012345678 087654321 --board ring --reach 2",
        "WW.BB BB.WW --board line --reach 2",
        "W.W/.../B.B B.B/.../W.W --board knight",
        ".23/451/786 --board torus",
        "21.. --graph g",
        "12@/.34 .1@/324",
    ] {
        let args: Vec<&str> = args.split(' ').collect();
        let length = open(&mut browser, &sandbox, &args, "x.html")["length"].as_u64().unwrap();
        let start = browser.value(&drawn("board"));
        assert_eq!(
            (text(&mut browser, "h1"), browser.value(&is_goal)),
            (json!(format!("{length} moves, proven shortest")), json!(false))
        );
        for _ in 0..length {
            browser.press("ArrowRight");
        }
        browser.wait_for(&is_goal);
        assert_eq!(text(&mut browser, "#next"), "Goal reached");
        for _ in 0..length {
            browser.click("back", 0.5);
        }
        browser.wait_for(&format!("{} == {start}", drawn("board")));
    }
    assert_eq!(browser.unwanted_events(), [&Value::Null; 0]);
}

#[test]
fn the_controls_work_on_a_dark_phone_with_reduced_motion() {
    let Some(mut browser) = Browser::start() else { return };
    browser.call(
        "Emulation.setDeviceMetricsOverride",
        json!({"width": 340, "height": 700, "deviceScaleFactor": 1, "mobile": true}),
    );
    let wishes = [("prefers-color-scheme", "dark"), ("prefers-reduced-motion", "reduce")]
        .map(|(name, value)| json!({"name": name, "value": value}));
    browser.call("Emulation.setEmulatedMedia", json!({"features": wishes}));
    open(&mut browser, &Sandbox::new(), &["12345678.", "123.46758"], "x.html");
    assert_eq!(
        browser
            .value("[document.documentElement.scrollWidth, getComputedStyle(document.body).backgroundColor]"),
        json!([340, "rgb(20, 23, 29)"])
    );
    assert_eq!(text(&mut browser, "#next"), "Next: 8 right");
    browser.click("forward", 0.5);
    assert_eq!(
        browser.value(&format!("[{AT_REST}, document.getElementById('halo').getAttribute('transform')]")),
        json!([true, "translate(60 60)"])
    );
    browser.click("play", 0.5);
    browser.wait_for("document.getElementById('count').textContent == '3 of 3'");
    assert_eq!(text(&mut browser, "#play"), "Play");
    browser.click("slider", 0.35);
    assert_eq!(text(&mut browser, "#count"), "1 of 3");
    assert_eq!(browser.value("[1, 2].map(() => (document.getElementById('play').click(), document.getElementById('play').textContent))"), json!(["Pause", "Play"]));
}

#[test]
fn the_page_copes_with_a_hundred_thousand_moves() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    let is_goal = format!("{} == {}", drawn("board"), drawn("goal"));
    let board = sandbox.run(&["scramble", "--size", "64x64", "--seed", "1"]).out;
    let result = open(&mut browser, &sandbox, &[board.trim(), "--time-limit", "3s"], "x.html");
    assert!(result["length"].as_u64().unwrap() > 100_000);
    assert_eq!(
        text(&mut browser, "h1"),
        format!(
            "{} moves, not proven shortest; the shortest has at least {}",
            result["length"], result["lower_bound"]
        )
    );
    browser.press("End");
    assert_eq!(browser.value(&is_goal), true);
    // A click nearer to the end would be on the handle, and leave it there.
    browser.click("slider", 0.93);
    assert_eq!(browser.value(&is_goal), false);
    browser.value("document.getElementById('speed').value = 10000");
    browser.press(" ");
    browser.wait_for("document.getElementById('next').textContent == 'Goal reached'");
    assert_eq!(browser.value(&is_goal), true);
}

#[test]
fn labels_and_names_stay_text() {
    let Some(mut browser) = Browser::start() else { return };
    let graph = r#"graph { "</svg><b>" -- "\"'%%goal%%" -- "&lt;" -- "]]>" -- "<!--" -- 蓝 }"#;
    let sandbox = Sandbox::new().with_file("g", graph);
    let labels = ["<script>", "&", "a\"onload='b", "%%script%%", "红"];
    let start = format!(". {}", labels.join(" "));
    let goal = format!("{} .", labels.join(" "));
    for (file, scripts) in [("x.html", 1), ("x.svg", 0)] {
        open(&mut browser, &sandbox, &[&start, &goal, "--graph", "g"], file);
        let texts = browser.value("[...document.querySelectorAll('text')].map(text => text.textContent)");
        for word in labels.iter().chain(&["</svg><b>", "\"'%%goal%%", "&lt;", "]]>", "<!--", "蓝"]) {
            assert!(texts.as_array().unwrap().contains(&json!(word)), "{file} lacks {word}");
        }
        assert_eq!(
            browser.value("document.querySelectorAll('script, b, parsererror, [onload]').length"),
            scripts
        );
    }
    browser.open(&sandbox.0.path().join("x.html"));
    assert_eq!(text(&mut browser, "#next"), "Next: <script> to cell </svg><b>");
    assert_eq!(browser.unwanted_events(), [&Value::Null; 0]);
}

#[test]
fn a_review_marks_its_wasted_moves() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.run(&["review", "12345678.", "123.46758", "--moves", "DURDD", "--export", "x.html"]).code,
        1
    );
    browser.open(&sandbox.0.path().join("x.html"));
    assert_eq!(text(&mut browser, "h1"), "5 moves, 2 wasted; the shortest has 3");
    assert_eq!(text(&mut browser, "#next"), "Wasted: 6 down");
    browser.click("waste", 0.5);
    assert_eq!(
        [text(&mut browser, "#next"), text(&mut browser, "#count")],
        ["Wasted: 2 down", "4 of 5, distance 1"]
    );
    browser.press("End");
    assert_eq!(text(&mut browser, "#next"), "Not the goal");
}

#[test]
fn a_sheet_has_the_printed_puzzles_and_a_key_that_solves_them() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    let goal = "<script> & <b>/<pre> 红 .";
    let starts =
        sandbox.run(&["scramble", goal, "--distance", "3..8", "--count", "4", "--export", "x.html"]).out;
    browser.open(&sandbox.0.path().join("x.html"));
    let all = |selector: &str, part: &str| {
        format!("[...document.querySelectorAll('{selector}')].map(one => one.{part})")
    };
    assert_eq!(browser.value(&all("main svg", "ariaLabel")), json!(starts.lines().collect::<Vec<_>>()));
    assert_eq!(browser.value(&all("script, b", "id")), json!([]));
    let keys = browser.value(&all("#key pre", "textContent"));
    assert_eq!(keys.as_array().unwrap().len(), 4);
    for (start, key) in starts.lines().zip(keys.as_array().unwrap()) {
        assert_eq!(sandbox.run(&["check", start, goal, "--moves", key.as_str().unwrap()]).code, 0);
    }
}

#[test]
fn a_slide_moves_as_one() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    let is_goal = format!("{} == {}", drawn("board"), drawn("goal"));
    open(&mut browser, &sandbox, &[".23/156/478", "--metric", "multi"], "x.html");
    let start = browser.value(&drawn("board"));
    assert_eq!(text(&mut browser, "#next"), "Next: 4 up, 2 tokens");
    for _ in 0..2 {
        browser.press("ArrowRight");
    }
    browser.wait_for(&is_goal);
    for _ in 0..2 {
        browser.press("ArrowLeft");
    }
    browser.wait_for(&format!("{} == {start}", drawn("board")));
}
