//! Reading and writing what the user names.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use crate::CommandError;

/// Reads a file, or standard input for `-`.
///
/// It stops one byte past `limit`, so that the caller's reader refuses an endless file at once.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>, CommandError> {
    let read_all = || -> io::Result<Vec<u8>> {
        let source: Box<dyn Read> = if path == Path::new("-") {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path)?)
        };
        let mut bytes = Vec::new();
        source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read_all().map_err(|error| {
        let help = match error.kind() {
            ErrorKind::NotFound => "check the name, and the folder that you are in",
            _ => "name a file that you may read",
        };
        CommandError::Input(format!(
            "error: cannot read {}: {error}\nhelp: {help}",
            path.display()
        ))
    })
}

pub fn write(path: &Path, text: &str) -> Result<(), CommandError> {
    fs::write(path, text).map_err(|error| cannot_write(path, &error))
}

pub fn cannot_write(path: &Path, error: &io::Error) -> CommandError {
    CommandError::Input(format!(
        "error: cannot write {}: {error}\nhelp: name a place that you may write in",
        path.display()
    ))
}
