//! A program with all the processes that it starts: a process group on Unix, and a job object on Windows.

use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};

/// Dropping this ends them all.
pub struct ProcessTree(
    #[cfg(not(windows))] std::process::Child,
    #[cfg(windows)] Box<dyn process_wrap::std::ChildWrapper>,
);

pub type Pipes = (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>);

impl ProcessTree {
    #[cfg(not(windows))]
    pub fn spawn(mut command: Command) -> io::Result<(Self, Pipes)> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        Ok((Self(child), pipes))
    }

    #[cfg(windows)]
    pub fn spawn(command: Command) -> io::Result<(Self, Pipes)> {
        use process_wrap::std::{CommandWrap, JobObject};
        let mut child = CommandWrap::from(command).wrap(JobObject).spawn()?;
        let pipes = (child.stdin().take(), child.stdout().take(), child.stderr().take());
        Ok((Self(child), pipes))
    }

    /// The program's own status, if it has ended.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        // The job's own `try_wait` would wait for the other processes too.
        #[cfg(windows)]
        return self.0.inner_mut().try_wait();
        #[cfg(not(windows))]
        self.0.try_wait()
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        // These fail only where there is nothing left to end. On Windows, `kill` ends the whole job.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
