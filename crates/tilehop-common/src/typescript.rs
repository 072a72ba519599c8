//! The types of the npm package, made from the table of options and from the reports.

use tilehop_base::words::{Interface, Setting};
use ts_rs::{Config, TS};

use crate::games::CheckStatus;
use crate::report::{
    CheckReport, ExplanationReport, NextMoveReport, Progress, ResultReport, ReviewReport, ScrambleReport,
    Stage, Status, TrialReport,
};
use crate::request::{Command, OPTIONS, OptionInfo};

const PREAMBLE: &str = "\
// Made from the Rust types by `UPDATE_EXPECT=1 cargo test -p tilehop-common`. Do not edit it.

import type { Move, Moves, Position } from \"./values.js\";
";

fn interface(name: &str, is_member: impl Fn(&OptionInfo) -> bool) -> String {
    let is_offered = |option: &&OptionInfo| option.is_accepted(option.commands[0], Interface::JavaScript);
    let field = |option: &OptionInfo| {
        let key = Setting::named(option.name).key();
        format!("  /**{} */\n  {key}?: {};\n", option.docs.concat(), option.typescript)
    };
    let fields: String =
        OPTIONS.iter().filter(is_offered).filter(|option| is_member(option)).map(field).collect();
    format!("export interface {name} {{\n{fields}}}\n")
}

fn declaration<T: TS>() -> String {
    format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&Config::new().with_large_int("number")))
}

#[test]
fn the_package_has_the_present_types() {
    let has = |command: Command, option: &OptionInfo| {
        !option.is_global() && option.is_accepted(command, Interface::JavaScript)
    };
    let only = |command: Command, base: Command| {
        move |option: &OptionInfo| has(command, option) && !has(base, option)
    };
    let parts = [
        PREAMBLE.into(),
        interface("RunSettings", OptionInfo::is_global),
        interface("BoardSettings", |option| has(Command::Batch, option)),
        interface("PuzzleSettings", only(Command::Hint, Command::Batch)),
        interface("SolveSettings", only(Command::Solve, Command::Hint)),
        interface("CheckSettings", only(Command::Check, Command::Hint)),
        interface("ScrambleSettings", only(Command::Scramble, Command::Batch)),
        declaration::<Status>(),
        declaration::<ResultReport>(),
        declaration::<NextMoveReport>(),
        declaration::<CheckStatus>(),
        declaration::<CheckReport>(),
        declaration::<ReviewReport>(),
        declaration::<ScrambleReport>(),
        declaration::<ExplanationReport>(),
        declaration::<TrialReport>(),
        declaration::<Stage>(),
        declaration::<Progress>(),
    ];
    let lines: Vec<String> = parts.join("\n").lines().map(|line| line.trim_end().to_owned() + "\n").collect();
    expect_test::expect_file!["../../../web/package/generated.ts"].assert_eq(&lines.concat());
}
