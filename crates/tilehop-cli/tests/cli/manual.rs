//! The examples in the READMEs, the docs and `--help`, run as they are written.

use std::path::Path;

use crate::{Sandbox, tilehop};

/// The exit code, and all that was printed.
fn shell(sandbox: &Sandbox, line: &str) -> (i32, String) {
    let ran = sandbox.shell(&format!("exec 2>&1; {line}"));
    (ran.code, ran.out)
}

/// With the files that examples take the reader to have.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new().with_file("1.in", "12345678.\n123.46758\n");
    let program = "printf '#!/bin/sh\\nexec tilehop judge lanqiao-jiugong\\n' > a.out; chmod +x a.out";
    assert_eq!(shell(&sandbox, program).0, 0);
    sandbox
}

/// A comment such as `# 20 moves` or `# 20 步` must be borne out.
fn assert_works(sandbox: &Sandbox, line: &str) {
    let (code, printed) = shell(sandbox, line);
    let comment = line.split_once(" # ").map_or("", |(_, comment)| comment);
    assert!(code != 2 && code < 4, "{line}: {printed}");
    if let Some(claim) = comment.strip_suffix(" moves").or(comment.strip_suffix(" 步")) {
        let moves = claim.rsplit(|c: char| !c.is_ascii_digit()).next().unwrap();
        assert!(printed.contains(&format!("{moves} moves")), "{line}: {printed}");
    }
}

fn blocks(page: &str, language: &str) -> Vec<String> {
    let text =
        std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(page)).unwrap();
    text.split(&format!("```{language}\n"))
        .skip(1)
        .map(|block| block.split("```").next().unwrap().into())
        .collect()
}

#[test]
fn commands_in_the_docs_work() {
    for page in [
        "README.md",
        "README.zh-CN.md",
        "docs/census.md",
        "docs/costs.md",
        "docs/hints.md",
        "docs/pictures.md",
        "docs/commands.md",
    ] {
        let sandbox = sandbox();
        let commands = blocks(page, "sh").concat();
        let run = commands
            .lines()
            // The largest tables take minutes to build.
            .filter(|line| line.starts_with("tilehop ") && !line.contains("--memory 8G"))
            .map(|line| assert_works(&sandbox, line));
        assert!(run.count() > 2, "{page}");
    }
}

#[test]
fn transcripts_in_the_docs_print_what_they_show() {
    for page in [
        "README.md",
        "docs/contests.md",
        "docs/guide.md",
        "docs/guide.zh-CN.md",
        "docs/hints.md",
        "docs/open-boards.md",
        "docs/pictures.md",
        "docs/methods.md",
        "docs/notation.md",
        "docs/batches.md",
        "docs/architecture.md",
    ] {
        let transcripts = format!("\n{}", blocks(page, "console").concat());
        let sandbox = sandbox();
        for (line, shown) in transcripts.split("\n$ ").skip(1).map(|one| one.split_once('\n').unwrap()) {
            let printed = shell(&sandbox, line).1;
            let shown = shown.trim_end();
            assert!(
                shown
                    .strip_prefix("...")
                    .map_or(printed.trim_end() == shown, |end| printed.trim_end().ends_with(end)),
                "{line}:\n{printed}"
            );
        }
    }
}

#[test]
fn every_command_has_examples_that_work() {
    let help = tilehop(&["--help"]).out;
    let sandbox = sandbox();
    let listed =
        help.split("Commands:\n").nth(1).unwrap().lines().map_while(|line| line.split_whitespace().next());
    for command in listed.filter(|&command| command != "help").chain([""]) {
        let help = shell(&sandbox, &format!("tilehop {command} --help")).1;
        let examples =
            help.split("Examples:\n").nth(1).expect(command).lines().take_while(|line| !line.is_empty());
        for line in examples {
            assert_works(&sandbox, line);
        }
    }
}

#[test]
fn completions_know_the_commands_and_their_values() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(tilehop(&["completions", shell]).out.contains("max-depth"), "{shell}");
    }
    let ask = "bash -c 'source <(tilehop completions bash); COMP_WORDS=(tilehop solve --board kn); COMP_CWORD=3; _tilehop tilehop kn --board; echo $COMPREPLY'";
    assert_eq!(shell(&Sandbox::new(), ask), (0, "knight\n".into()));
}
