//! Keys from standard input. A terminal gives them one at a time, and is put back afterwards.

use std::io::{self, IsTerminal, Read};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;

use crate::output;

/// The machine keeps every key for its history, so an endless input must end somewhere.
const MAX_KEYS: usize = 2_000_000;
const CTRL_D: u8 = 0x04;

pub struct Keyboard {
    keys: Receiver<Vec<u8>>,
    _mode: Option<mode::KeyAtATime>,
}

impl Keyboard {
    pub fn open() -> Keyboard {
        let (sender, keys) = sync_channel(0);
        // A background job that touched the terminal would be suspended.
        if mode::is_background_job() {
            return Keyboard { keys, _mode: None };
        }
        let mode = mode::KeyAtATime::enter();
        thread::spawn(move || read_keys(&sender));
        Keyboard { keys, _mode: mode }
    }

    /// Keys that are already there.
    pub fn typed(&self) -> Option<Vec<u8>> {
        self.keys.try_recv().ok()
    }

    /// `None` at the end of the input.
    pub fn wait(&self) -> Option<Vec<u8>> {
        self.keys.recv().ok()
    }
}

/// On Windows, the console, the shells and C's own library end each line with `\r\n`, where a program
/// reads or writes only `\n`.
pub fn with_plain_line_ends(mut bytes: Vec<u8>) -> Vec<u8> {
    if cfg!(windows) {
        bytes.retain(|&byte| byte != b'\r');
    }
    bytes
}

fn read_keys(sender: &SyncSender<Vec<u8>>) {
    let is_terminal = io::stdin().is_terminal();
    let (mut buffer, mut total) = ([0; 4096], 0);
    while let Ok(count @ 1..) = io::stdin().read(&mut buffer) {
        let end = buffer[..count]
            .iter()
            .position(|&key| is_terminal && key == CTRL_D);
        total += count;
        if total > MAX_KEYS {
            return output::note(&format!("the input is cut off at {MAX_KEYS} keys"));
        }
        if sender
            .send(buffer[..end.unwrap_or(count)].to_vec())
            .is_err()
            || end.is_some()
        {
            return;
        }
    }
}

#[cfg(unix)]
mod mode {
    use std::io::stdin;
    use std::thread;

    use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    /// While it lives, the terminal neither waits for Enter nor echoes. Ctrl-C still works.
    pub struct KeyAtATime(Termios);

    impl KeyAtATime {
        /// `None` where standard input is not a terminal.
        pub fn enter() -> Option<KeyAtATime> {
            let original = termios::tcgetattr(stdin()).ok()?;
            let mut direct = original.clone();
            direct.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
            direct.special_codes[SpecialCodeIndex::VMIN] = 1;
            direct.special_codes[SpecialCodeIndex::VTIME] = 0;
            // A signal ends the process without running `drop`.
            let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP]).ok()?;
            set(&direct);
            let guard = KeyAtATime(original.clone());
            thread::spawn(move || {
                for signal in &mut signals {
                    set(&original);
                    let _ = emulate_default_handler(signal);
                    // Only Ctrl-Z gets this far, when the job is resumed.
                    set(&direct);
                }
            });
            Some(guard)
        }
    }

    impl Drop for KeyAtATime {
        fn drop(&mut self) {
            set(&self.0);
        }
    }

    pub fn is_background_job() -> bool {
        termios::tcgetpgrp(stdin()).is_ok_and(|group| group != rustix::process::getpgrp())
    }

    /// It fails only when the terminal has gone.
    fn set(mode: &Termios) {
        let _ = termios::tcsetattr(stdin(), OptionalActions::Now, mode);
    }
}

/// Elsewhere the terminal is left as it is, and keys arrive a line at a time.
#[cfg(not(unix))]
mod mode {
    pub struct KeyAtATime;

    impl KeyAtATime {
        pub fn enter() -> Option<KeyAtATime> {
            None
        }
    }

    pub fn is_background_job() -> bool {
        false
    }
}
