use crate::Sandbox;

#[test]
fn tables_are_built_listed_verified_and_cleared() {
    let sandbox = Sandbox::new();
    let list = || sandbox.run(&["tables", "list", "--format", "json"]).json();
    assert!(list().is_empty());
    assert_eq!(sandbox.run(&["tables", "build", "--size", "4x4", "--memory", "16M"]).code, 0);
    let tables = list();
    assert!(
        (1..16 << 20).contains(&tables.iter().map(|table| table["bytes"].as_u64().unwrap()).sum::<u64>())
    );
    assert_eq!(sandbox.run(&["tables", "verify"]).code, 0);
    std::fs::write(tables[0]["path"].as_str().unwrap(), "spoilt").unwrap();
    let verified = sandbox.run(&["tables", "verify"]);
    assert!(verified.code == 2 && verified.out.contains("damaged"));
    let verified = sandbox.run(&["tables", "verify", "--format", "json"]);
    assert!(verified.code == 2 && verified.err.contains("1 table cannot be used"));
    assert!(
        verified.json().len() == tables.len() && verified.json().iter().all(|row| row["path"].is_string())
    );
    assert_eq!(sandbox.run(&["tables", "clear"]).code, 0);
    assert!(list().is_empty());
}

#[test]
fn a_build_that_cannot_be_done_says_why() {
    let sandbox = Sandbox::new().with_file("file", "");
    let cases: [(&[&str], i32, &str); 4] = [
        (&[], 2, "--size"),
        (&["--size", "9x9"], 2, "64 cells"),
        (&["--size", "3x3", "--cache-dir", "file/cache"], 2, "cannot use"),
        (&["--size", "5x5", "--time-limit", "1ms"], 3, "time limit"),
    ];
    for (args, code, expected) in cases {
        let ran = sandbox.run(&[&["tables", "build"], args].concat());
        assert!(ran.code == code && ran.err.contains(expected), "{args:?}: {}", ran.err);
    }
}

#[test]
#[cfg(unix)]
fn tables_are_built_where_no_thread_can_be_started() {
    // No thread can have a stack of this size.
    let sandbox = Sandbox::new();
    let solve =
        "tilehop solve '14 7 8 2/13 11 10 4/9 12 5 0/3 6 1 15' blank-first --threads 2 --format length";
    assert_eq!(sandbox.shell(&format!("RUST_MIN_STACK={} {solve}", 1u64 << 60)).result(), (0, "59"));
    assert!(!sandbox.run(&["tables", "list", "--format", "json"]).json().is_empty());
}
