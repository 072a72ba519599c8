//! Running a contestant's program on one input, within limits on its time and output.

use std::io::{Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tilehop::{Cancel, Error, Limit};
use tilehop_base::phrase;
use tilehop_base::words::{Coded, Phrase, Setting};
use tilehop_common::encoding;
use tilehop_common::failure::{Failure, Result, Within};

use crate::process_tree::{Pipes, ProcessTree};

/// No right answer comes near this many bytes.
pub const MAX_STDOUT_BYTES: usize = 1 << 20;
/// Of standard error only the end is kept, where a crash is explained.
const MAX_STDERR_BYTES: usize = 2000;
/// How often the program is checked on. This is also the precision of its measured time.
const CHILD_POLL_INTERVAL: Duration = Duration::from_millis(1);
/// How long output is waited for once the program has ended. A detached child may keep the pipe open.
const PIPE_TIMEOUT: Duration = Duration::from_millis(500);

/// The endings of source files, each with a usual command that compiles one.
const COMPILERS: [(&str, &str); 5] =
    [(".cpp", "g++ -O2"), (".cc", "g++ -O2"), (".cxx", "g++ -O2"), (".c", "gcc -O2"), (".rs", "rustc -O")];

/// A contestant's program.
pub struct Program {
    words: Vec<String>,
    pub(crate) time_limit: Option<Duration>,
    cancel: Cancel,
}

/// What a program did with one input.
pub struct ProgramRun {
    pub(crate) termination: Termination,
    /// The program's standard output.
    pub output: String,
    /// The end of the program's standard error.
    pub errors: String,
    pub(crate) time: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Termination {
    Exited(ExitStatus),
    TimedOut,
    OutputLimitExceeded,
}

impl Program {
    /// `command` is split into words as a shell would, but no shell runs.
    pub fn new(command: &str, time_limit: Option<Duration>, cancel: Cancel) -> Result<Self> {
        // In a path on Windows a backslash escapes nothing.
        let escaped = if cfg!(windows) { command.replace('\\', "\\\\") } else { command.into() };
        let words = shlex::split(&escaped).ok_or_else(|| {
            bad_command(phrase!("a quote in the command is never closed", "命令里的引号没有闭合"))
        })?;
        let Some(file) = words.first().cloned() else {
            return Err(bad_command(phrase!(
                "the command is empty; give one such as ./a.out or \"python3 main.py\"",
                "命令是空的；请写 ./a.out 或 \"python3 main.py\" 这样的命令"
            )));
        };
        if let Some(&(_, how)) = COMPILERS.iter().find(|(ending, _)| file.to_lowercase().ends_with(ending)) {
            return Err(bad_command(phrase!(
                [file, how],
                "`{file}` is source code; compile it first, as in `{how} {file} -o main`, and give --test ./main",
                "`{file}` 是源代码；请先编译，如 `{how} {file} -o main`，再指定 --test ./main"
            )));
        } else if let Some(class) = file.strip_suffix(".java").map(String::from) {
            return Err(bad_command(phrase!(
                [file, class],
                "`{file}` is source code; compile it first, with `javac {file}`, and give --test \"java {class}\"",
                "`{file}` 是源代码；请先用 `javac {file}` 编译，再指定 --test \"java {class}\""
            )));
        }
        Ok(Self { words, time_limit, cancel })
    }

    /// A word of the command that only a shell would understand.
    pub fn shell_word(&self) -> Option<&str> {
        let is_special =
            |word: &&str| matches!(*word, "&&" | "||" | "|" | ";" | "<" | ">") || word.starts_with("~/");
        self.words.iter().map(String::as_str).find(is_special)
    }

    pub(crate) fn run(&self, input: &str) -> Result<ProgramRun> {
        let (mut running, (stdin, stdout, stderr)) = self.start()?;
        let started = Instant::now();
        let input = input.to_owned();
        // A program need not read its input.
        thread::Builder::new().spawn(move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes())))?;
        let output = PipeReader::of(stdout, |bytes| bytes.len() <= MAX_STDOUT_BYTES)?;
        let errors = PipeReader::of(stderr, |bytes| {
            bytes.drain(..bytes.len().saturating_sub(MAX_STDERR_BYTES));
            true
        })?;
        let termination = loop {
            if self.cancel.is_cancelled() {
                return Err(Error::Stopped(Limit::Cancelled).into());
            } else if let Some(status) = running.try_wait()? {
                break Termination::Exited(status);
            } else if output.bytes().len() > MAX_STDOUT_BYTES {
                break Termination::OutputLimitExceeded;
            } else if self.time_limit.is_some_and(|limit| started.elapsed() > limit) {
                break Termination::TimedOut;
            }
            thread::sleep(CHILD_POLL_INTERVAL);
        };
        let time = started.elapsed();
        drop(running);
        while !(output.reader.is_finished() && errors.reader.is_finished())
            && started.elapsed() < time + PIPE_TIMEOUT
        {
            thread::sleep(CHILD_POLL_INTERVAL);
        }
        let termination = if output.bytes().len() > MAX_STDOUT_BYTES {
            Termination::OutputLimitExceeded
        } else {
            termination
        };
        let [output, errors] = [output, errors].map(|stream| {
            let bytes = stream.bytes();
            encoding::decode(&bytes, None)
                .map_or_else(|_| String::from_utf8_lossy(&bytes).into(), |(text, _)| text)
        });
        Ok(ProgramRun { termination, output, errors, time })
    }

    fn start(&self) -> Result<(ProcessTree, Pipes)> {
        let name = &self.words[0];
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let name = name.clone();
        ProcessTree::spawn(command).within(|| {
            if std::path::Path::new(&name).is_file() && !name.contains('/') {
                phrase!(
                    [name],
                    "cannot run `{name}`; write a file of this folder as ./{name}",
                    "无法运行 `{name}`；当前文件夹里的文件请写成 ./{name}"
                )
            } else if name.ends_with(".py") {
                phrase!(
                    [name],
                    "cannot run `{name}`; try --test \"python3 {name}\"",
                    "无法运行 `{name}`；请试试 --test \"python3 {name}\""
                )
            } else {
                phrase!([name], "cannot run `{name}`", "无法运行 `{name}`")
            }
        })
    }
}

fn bad_command(why: Phrase) -> Failure {
    Failure::from(why.with_code("bad-option")).within(Setting::named("test"))
}

/// What has come through a pipe so far.
struct PipeReader {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
}

impl PipeReader {
    /// After each read, `should_continue` may trim the bytes, and says whether to read more.
    fn of(
        pipe: Option<impl Read + Send + 'static>,
        should_continue: fn(&mut Vec<u8>) -> bool,
    ) -> Result<Self> {
        let mut pipe = pipe.ok_or_else(|| Error::Internal("the program has no pipe".into()))?;
        let bytes = Arc::<Mutex<Vec<u8>>>::default();
        let shared = bytes.clone();
        let mut buffer = vec![0; 1 << 16];
        let reader = thread::Builder::new().spawn(move || {
            while let Ok(count @ 1..) = pipe.read(&mut buffer) {
                let mut bytes = shared.lock().unwrap_or_else(PoisonError::into_inner);
                bytes.extend(&buffer[..count]);
                if !should_continue(&mut bytes) {
                    break;
                }
            }
        })?;
        Ok(Self { bytes, reader })
    }

    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
