//! Running a contestant's program on one input, and ending it whatever it does.

use std::io::{Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tilehop::{Cancel, Error, Limit};

use tilehop_common::encoding;

/// No right answer comes near this many bytes.
pub const MOST_OUTPUT: usize = 1 << 20;
/// Of standard error only the end is kept, where a crash is explained.
const MOST_ERRORS: usize = 2000;
const POLL: Duration = Duration::from_millis(1);
/// How long output is waited for once the program has ended. A process that it set loose may hold the pipe.
const LINGER: Duration = Duration::from_millis(500);

pub struct Program {
    words: Vec<String>,
    pub time_limit: Option<Duration>,
    cancel: Cancel,
}

pub struct Run {
    pub ending: Ending,
    pub output: String,
    pub errors: String,
    pub time: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

impl Program {
    /// `command` is split into words as a shell would, but no shell runs.
    pub fn new(command: &str, time_limit: Option<Duration>, cancel: Cancel) -> Result<Self> {
        // In a path on Windows a backslash escapes nothing.
        let escaped = if cfg!(windows) { command.replace('\\', "\\\\") } else { command.into() };
        let Some(words) = shlex::split(&escaped) else {
            bail!("--test: a quote in the command is never closed")
        };
        if words.is_empty() {
            bail!("--test: the command is empty; give one such as ./a.out or \"python3 main.py\"");
        }
        Ok(Self { words, time_limit, cancel })
    }

    /// A word of the command that only a shell would understand.
    pub fn shell_word(&self) -> Option<&str> {
        let is_special =
            |word: &&str| matches!(*word, "&&" | "||" | "|" | ";" | "<" | ">") || word.starts_with("~/");
        self.words.iter().map(String::as_str).find(is_special)
    }

    pub fn run(&self, input: &str) -> Result<Run> {
        let (mut running, started) = (Running(self.start()?), Instant::now());
        let (stdin, input) = (running.0.stdin.take(), input.to_owned());
        // A program need not read its input.
        thread::Builder::new().spawn(move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes())))?;
        let output = Stream::of(running.0.stdout.take(), |bytes| bytes.len() <= MOST_OUTPUT)?;
        let errors = Stream::of(running.0.stderr.take(), |bytes| {
            bytes.drain(..bytes.len().saturating_sub(MOST_ERRORS));
            true
        })?;
        let ending = loop {
            if self.cancel.is_cancelled() {
                return Err(Error::Stopped(Limit::Cancelled).into());
            } else if let Some(status) = running.0.try_wait()? {
                break Ending::Exited(status);
            } else if output.bytes().len() > MOST_OUTPUT {
                break Ending::Flooded;
            } else if self.time_limit.is_some_and(|limit| started.elapsed() > limit) {
                break Ending::TimedOut;
            }
            thread::sleep(POLL);
        };
        let time = started.elapsed();
        drop(running);
        while !(output.reader.is_finished() && errors.reader.is_finished())
            && started.elapsed() < time + LINGER
        {
            thread::sleep(POLL);
        }
        let ending = if output.bytes().len() > MOST_OUTPUT { Ending::Flooded } else { ending };
        let [output, errors] = [output, errors].map(|stream| {
            let bytes = stream.bytes();
            encoding::decode(&bytes, None)
                .map_or_else(|_| String::from_utf8_lossy(&bytes).into(), |(text, _)| text)
        });
        Ok(Run { ending, output, errors, time })
    }

    fn start(&self) -> Result<Child> {
        let (name, mut command) = (&self.words[0], Command::new(&self.words[0]));
        command.args(&self.words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.spawn().with_context(|| match std::path::Path::new(name) {
            path if path.is_file() && !name.contains('/') => {
                format!("cannot run `{name}`; write a file of this folder as ./{name}")
            }
            _ if name.ends_with(".py") => format!("cannot run `{name}`; try --test \"python3 {name}\""),
            _ => format!("cannot run `{name}`"),
        })
    }
}

/// Ends the program when dropped, with any processes that it started.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // These fail only where there is nothing left to end.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// What has come through a pipe so far.
struct Stream {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
}

impl Stream {
    /// After each read, `goes_on` may trim the bytes, and says whether to read more.
    fn of(pipe: Option<impl Read + Send + 'static>, goes_on: fn(&mut Vec<u8>) -> bool) -> Result<Self> {
        let (mut pipe, bytes) = (pipe.context("the program has no pipe")?, Arc::<Mutex<Vec<u8>>>::default());
        let (shared, mut buffer) = (bytes.clone(), vec![0; 1 << 16]);
        let reader = thread::Builder::new().spawn(move || {
            while let Ok(count @ 1..) = pipe.read(&mut buffer) {
                let mut bytes = shared.lock().unwrap_or_else(PoisonError::into_inner);
                bytes.extend(&buffer[..count]);
                if !goes_on(&mut bytes) {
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
