//! What is said of arguments that are against the grammar.

use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};
use tilehop::Language;
use tilehop_base::words::{Interface, Wording, printable};
use tilehop_common::encoding::system_language;
use tilehop_common::request::{Command, Request};

use super::grammar::grammar;
use crate::console::{Console, complaint};
use crate::exit::Exit;

/// Prints the help or the refusal that `error` stands for.
pub fn exit(error: &clap::Error, arguments: &[OsString]) -> ! {
    let harmless = |argument: &OsString| {
        printable(&argument.to_string_lossy().replace(|c: char| c.is_ascii_whitespace(), " "))
    };
    let words: Vec<String> = arguments.iter().map(harmless).collect();
    // The error quotes arguments as they are, so it is made again from harmless ones. If those are accepted, what was
    // refused is a character that they lack.
    let error = grammar().try_get_matches_from(&words).err().unwrap_or_else(|| {
        grammar().error(error.kind(), "an argument has a control character, or is not UTF-8")
    });
    let wording = wording(&words);
    match in_chinese(&error).filter(|_| wording.language == Language::Chinese) {
        Some(reason) => {
            Console::new(wording, false).tell(&complaint(
                &format!("{reason}；用 --help 查看用法"),
                None,
                wording,
            ));
            std::process::exit(Exit::Invalid as i32)
        }
        None => error.exit(),
    }
}

/// The parser stops at the first fault, and `--lang` may come after it.
fn wording(words: &[String]) -> Wording {
    let parts: Vec<&str> = words.iter().flat_map(|word| word.splitn(2, '=')).collect();
    let mut request = Request::new(Command::Read);
    for pair in parts.windows(2).filter(|pair| pair[0] == "--lang") {
        request.set("lang", pair[1]);
    }
    request.wording(Interface::Command, system_language)
}

/// The parser has only English. Its help stays so.
fn in_chinese(error: &clap::Error) -> Option<String> {
    let part = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let argument = part(ContextKind::InvalidArg);
    let value = part(ContextKind::InvalidValue);
    let other = part(ContextKind::PriorArg);
    let reason = match error.kind() {
        ErrorKind::DisplayHelp
        | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand
        | ErrorKind::DisplayVersion => {
            return None;
        }
        ErrorKind::UnknownArgument if argument.starts_with('-') => format!("这里没有选项 `{argument}`"),
        ErrorKind::UnknownArgument => format!("多出了参数 `{argument}`；含空格的局面要放在引号里"),
        ErrorKind::InvalidSubcommand => format!("没有命令 `{}`", part(ContextKind::InvalidSubcommand)),
        ErrorKind::MissingSubcommand => "缺少命令，如 solve".into(),
        ErrorKind::MissingRequiredArgument => format!("缺少 `{argument}`"),
        ErrorKind::InvalidValue if value.is_empty() => format!("`{argument}` 缺少值"),
        ErrorKind::InvalidValue => {
            format!("`{argument}` 不能是 `{value}`，只能是 {}", part(ContextKind::ValidValue))
        }
        ErrorKind::ValueValidation | ErrorKind::TooManyValues => format!("`{argument}` 不能是 `{value}`"),
        ErrorKind::ArgumentConflict if argument == other => format!("`{argument}` 只能给一次"),
        ErrorKind::ArgumentConflict => format!("`{argument}` 和 `{other}` 不能同时使用"),
        ErrorKind::InvalidUtf8 => "有参数不是 UTF-8 文本".into(),
        _ => "参数有误".into(),
    };
    let suggestions =
        [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand, ContextKind::SuggestedValue];
    Some(match suggestions.into_iter().find_map(|kind| error.get(kind)) {
        Some(suggestion) => format!("{reason}；相近的有 `{suggestion}`"),
        None => reason,
    })
}
