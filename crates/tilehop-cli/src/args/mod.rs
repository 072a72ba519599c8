//! From the command line to a request, and to what the command does besides answering it.

mod examples;
mod flags;
mod grammar;
mod own;
mod usage;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{ArgMatches, FromArgMatches};
use clap_complete::Shell;
use tilehop::Message;
use tilehop_base::message;
use tilehop_base::words::{Setting, Word};
use tilehop_common::failure::{Result, about};
use tilehop_common::request::{Command, Request};
use tilehop_draw::PictureFormat;

pub use self::grammar::grammar;
pub use self::own::{BatchArgs, Format, JudgeArgs, SolveArgs};
use crate::input::STANDARD_INPUT;

/// All that the arguments say.
pub struct Invocation {
    /// It is refused here if the arguments that only the command has are wrong.
    pub action: Result<Action>,
    pub request: Request,
    pub format: Format,
}

/// What is done with the request.
pub enum Action {
    /// Printing its one result, and perhaps saving a picture.
    Answer(Option<Export>),
    Solve(SolveArgs, Option<Export>),
    Batch(BatchArgs),
    /// `review --batch`.
    Grade(BatchArgs),
    Scramble(Option<Export>),
    Judge(JudgeArgs),
    Tables(TablesAction),
    Completions(Shell),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TablesAction {
    List,
    Build,
    Verify,
    Clear,
}

/// The file that `--export` names.
#[derive(Clone, Debug)]
pub struct Export {
    pub path: PathBuf,
    pub format: PictureFormat,
}

impl Invocation {
    /// Exits if the arguments are against the grammar, or ask for help.
    pub fn from_process() -> Self {
        let arguments: Vec<OsString> = std::env::args_os().map(flags::escape_leading_blank).collect();
        let matches = grammar()
            .try_get_matches_from(&arguments)
            .unwrap_or_else(|error| usage::exit(&error, &arguments));
        let invocation = Self::of(&matches);
        // Freeing them would take as long as a small puzzle does.
        std::mem::forget(matches);
        invocation
    }

    fn of(root: &ArgMatches) -> Self {
        let (name, matches) = root.subcommand().expect("the grammar requires a command");
        let (inner_name, inner) = matches.subcommand().unzip();
        let command = match (name, inner_name) {
            ("solve", _) => Command::Solve,
            ("batch", _) => Command::Batch,
            ("check", _) => Command::Check,
            ("hint", _) => Command::Hint,
            ("review", _) => Command::Review,
            ("explain", _) => Command::Explain,
            ("scramble", _) => Command::Scramble,
            ("census", _) => Command::Census,
            ("judge", _) => Command::Judge,
            (_, Some("build")) => Command::BuildTables,
            _ => Command::Tables,
        };
        let mut request = Request::new(command);
        let mut format = Format::Text;
        for level in [root, matches].into_iter().chain(inner) {
            flags::give(level, &mut request);
            format = level.get_one("format").copied().unwrap_or(format);
        }
        let action = give_start(matches, &mut request).and_then(|()| Action::of(name, matches));
        Self { action, request, format }
    }
}

impl Action {
    fn of(name: &str, matches: &ArgMatches) -> Result<Self> {
        let export = |format| Export::of(matches, format);
        Ok(match (name, matches.subcommand_name()) {
            ("solve", _) => Self::Solve(parsed(matches), export(PictureFormat::for_moves)?),
            ("batch", _) => Self::Batch(parsed(matches)),
            ("review", _) if has(matches, "batch") => Self::Grade(BatchArgs {
                file: matches.get_one("batch").cloned(),
                header: matches.get_one("header").copied(),
            }),
            ("review", _) => Self::Answer(export(PictureFormat::for_moves)?),
            ("explain" | "census", _) => Self::Answer(export(PictureFormat::for_drawing)?),
            ("scramble", _) => Self::Scramble(export(PictureFormat::for_sheet)?),
            ("judge", _) => Self::Judge(parsed(matches)),
            ("completions", _) => {
                Self::Completions(*matches.get_one("shell").expect("the grammar requires a shell"))
            }
            (_, Some("list")) => Self::Tables(TablesAction::List),
            (_, Some("build")) => Self::Tables(TablesAction::Build),
            (_, Some("verify")) => Self::Tables(TablesAction::Verify),
            (_, Some("clear")) => Self::Tables(TablesAction::Clear),
            _ => Self::Answer(None),
        })
    }
}

impl Export {
    /// Any file that is named, whose `format` must be one that the command can draw.
    fn of(matches: &ArgMatches, format: fn(&Path) -> Result<PictureFormat, Message>) -> Result<Option<Self>> {
        let Some(path) = matches.get_one::<PathBuf>("export") else { return Ok(None) };
        let format = format(path).map_err(|why| about(Setting::new("export", path.display()), why))?;
        Ok(Some(Self { path: path.clone(), format }))
    }
}

fn parsed<T: FromArgMatches>(matches: &ArgMatches) -> T {
    T::from_arg_matches(matches).expect("the grammar has these arguments")
}

fn has(matches: &ArgMatches, id: &str) -> bool {
    matches.ids().any(|own| own == id)
}

/// Gives the start of a command that has one. It is the last option, so that every file is opened before any wait for
/// standard input.
fn give_start(matches: &ArgMatches, request: &mut Request) -> Result<()> {
    if !request.command().has_start() {
        return Ok(());
    }
    let starts_at_goal = has(matches, "after") && has(matches, "size");
    match (matches.get_one::<String>("start"), matches.get_one::<PathBuf>("file")) {
        (Some(start), _) if start == STANDARD_INPUT => request.set_path("start", start),
        (Some(start), _) if is_file_name(start) => {
            let reason = message!(
                "bad-position",
                [start = Word::new(start)],
                "{start} looks like a file's name, not a position; read a file with --file",
                "{start} 像是文件名，而不是局面；读文件请用 --file"
            );
            return Err(reason.into());
        }
        (Some(start), _) => request.set("start", start.as_str()),
        (None, Some(path)) => request.set_path("start", path),
        _ if starts_at_goal || has(matches, "scenario") || has(matches, "batch") => {}
        _ => request.set_path("start", STANDARD_INPUT),
    }
    Ok(())
}

/// `input.txt` is nine cells with one blank, too.
fn is_file_name(argument: &str) -> bool {
    let has_extension =
        [".txt", ".csv", ".tsv", ".json", ".in"].iter().any(|extension| argument.ends_with(extension));
    has_extension || Path::new(argument).is_file()
}
