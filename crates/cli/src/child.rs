//! Runs a student's program on one Blocks file, within limits. It is not a sandbox: the program has
//! all the rights of whoever runs it.

use std::io::{self, Read};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, thread};

use gridstep_assignments::blocks::{OUTPUT_LIMIT, Runner};
use gridstep_grid::{Level, Rules};
use gridstep_judge::c::End;

use crate::terminal::with_plain_line_ends;

pub struct Executable {
    path: PathBuf,
    time_limit: Duration,
    interrupt: system::Interrupt,
}

impl Executable {
    /// `path` is absolute, since each run is in a folder of its own.
    pub fn new(path: PathBuf, time_limit: Duration) -> io::Result<Self> {
        Ok(Self {
            path,
            time_limit,
            interrupt: system::Interrupt::watch()?,
        })
    }
}

impl Runner for Executable {
    type Error = io::Error;

    /// Ctrl-C gives an error, once the program is ended and its folder removed.
    fn run(&mut self, level: &Level) -> io::Result<(End, Vec<u8>)> {
        let input = level.exercise_file().map_err(io::Error::other)?;
        let folder = tempfile::Builder::new().prefix("gridstep-").tempdir()?;
        fs::write(folder.path().join(Rules::BLOCKS.file_name), input)?;
        let mut command = Command::new(&self.path);
        command.current_dir(&folder).stdin(Stdio::null());
        command.stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = system::spawn(&mut command)?;
        let chunks = read_in_background(child.stdout.take().expect("the output is piped"));

        let started = Instant::now();
        let mut output = Vec::new();
        let mut out_of_time = false;
        while !(out_of_time
            || output.len() > OUTPUT_LIMIT
            || self.interrupt.has_come()
            || system::has_ended(&mut child))
        {
            thread::sleep(Duration::from_millis(1));
            output.extend(chunks.try_iter().flatten());
            out_of_time = started.elapsed() > self.time_limit && !system::has_ended(&mut child);
        }
        system::end_with_its_children(&mut child);
        let status = child.wait()?;
        if self.interrupt.has_come() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        // A process that left the group may hold the pipe open for ever.
        let deadline = Instant::now() + Duration::from_millis(500);
        while let Ok(chunk) =
            chunks.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            output.extend(chunk);
        }
        let end = match status {
            _ if output.len() > OUTPUT_LIMIT => End::TooMuchOutput,
            _ if out_of_time => End::OutOfTime,
            _ if system::is_crash(status) => End::Crashed(status.to_string()),
            _ => End::Exited {
                error: (!status.success()).then(|| status.to_string()),
            },
        };
        Ok((end, with_plain_line_ends(output)))
    }
}

/// Closes the pipe one byte past the limit.
fn read_in_background(pipe: impl Read + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut pipe = pipe.take(OUTPUT_LIMIT as u64 + 1);
        let mut buffer = [0; 1 << 14];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send(buffer[..length].to_vec()).is_ok()
        {}
    });
    receiver
}

/// The program leads a process group, so that whatever it forks ends with it.
#[cfg(unix)]
mod system {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, ExitStatus};
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    /// The terminal's signals do not reach another group, so this command must end it.
    pub struct Interrupt(Arc<AtomicBool>);

    impl Interrupt {
        pub fn watch() -> io::Result<Self> {
            let flag = Arc::default();
            for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
                signal_hook::flag::register(signal, Arc::clone(&flag))?;
            }
            Ok(Self(flag))
        }

        pub fn has_come(&self) -> bool {
            self.0.load(Ordering::Relaxed)
        }
    }

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        command.process_group(0).spawn()
    }

    /// It does not reap the child, so the group's number cannot pass to another process.
    pub fn has_ended(child: &mut Child) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(
            waitid(WaitId::Pid(Pid::from_child(child)), options),
            Ok(None)
        )
    }

    /// Either may have ended already. The child itself may have left its group.
    pub fn end_with_its_children(child: &mut Child) {
        let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
        let _ = child.kill();
    }

    pub fn is_crash(status: ExitStatus) -> bool {
        status.code().is_none()
    }
}

/// Elsewhere only the program itself is ended, and Ctrl-C reaches it through the console.
#[cfg(not(unix))]
mod system {
    use std::io;
    use std::process::{Child, Command, ExitStatus};

    pub struct Interrupt;

    impl Interrupt {
        pub fn watch() -> io::Result<Self> {
            Ok(Self)
        }

        pub fn has_come(&self) -> bool {
            false
        }
    }

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }

    pub fn has_ended(child: &mut Child) -> bool {
        !matches!(child.try_wait(), Ok(None))
    }

    pub fn end_with_its_children(child: &mut Child) {
        let _ = child.kill();
    }

    /// Windows reports an exception as a status from 0xC0000000 up.
    pub fn is_crash(status: ExitStatus) -> bool {
        status
            .code()
            .is_none_or(|code| code.cast_unsigned() >> 28 == 0xC)
    }
}
