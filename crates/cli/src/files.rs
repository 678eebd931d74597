//! Reading and writing what the user names.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use glob::MatchOptions;

use crate::CommandError;

/// Expands `*` and `?` as a shell would, since those of Windows do not. A path that exists, or that
/// matches nothing, stays as it is.
pub fn matching(paths: &[PathBuf]) -> Vec<PathBuf> {
    let options = MatchOptions {
        case_sensitive: !cfg!(windows),
        ..MatchOptions::new()
    };
    let is_shown = |path: &PathBuf| {
        !(path.file_name()).is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    let matches = |path: &PathBuf| {
        let pattern = (path.to_str()).filter(|text| text.contains(['*', '?']) && !path.exists())?;
        // Brackets are common in the names of downloads, so they stand for themselves.
        let found = glob::glob_with(&pattern.replace('[', "[[]"), options).ok()?;
        // A folder that cannot be listed is kept, so that its student is not lost without a word.
        let found = found.map(|one| one.unwrap_or_else(|error| error.path().into()));
        Some(Vec::from_iter(found.filter(is_shown))).filter(|found| !found.is_empty())
    };
    let each = |path| matches(path).unwrap_or_else(|| vec![path.clone()]);
    paths.iter().flat_map(each).collect()
}

/// A path as the libraries and C programs write it, whatever the system.
pub fn with_slashes(path: &str) -> String {
    path.replace(MAIN_SEPARATOR, "/")
}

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
            // To Windows, a wildcard that matched nothing is no name at all.
            ErrorKind::NotFound | ErrorKind::InvalidFilename => {
                "check the name, and the folder that you are in"
            }
            _ => "name a file that you may read",
        };
        CommandError::Input(format!(
            "error: cannot read {}: {error}\nhelp: {help}",
            path.display()
        ))
    })
}

/// What a command writes. It replaces a file only of the same kind, so that a slip loses no work.
#[derive(Clone, Copy)]
pub struct FileKind {
    /// With its article, as in "an object file".
    pub name: &'static str,
    pub recognises: fn(&[u8]) -> bool,
}

/// Enough of a file to tell its kind.
const TELLING_BYTES: usize = 16 << 20;

impl FileKind {
    /// Refuses a path that holds something else. A device or a pipe holds nothing to lose.
    pub fn check(self, path: &Path) -> Result<(), CommandError> {
        if !path.is_file() {
            return Ok(());
        }
        // The dot keeps a file called `-` from being taken for standard input.
        let held = read(&Path::new(".").join(path), TELLING_BYTES)?;
        let is_source = ["c", "h", "asm"].contains(&&*extension(path));
        match !is_source && (held.is_empty() || (self.recognises)(&held)) {
            true => Ok(()),
            false => Err(would_replace(path, &format!("is not {}", self.name))),
        }
    }

    pub fn write(self, path: &Path, contents: impl AsRef<[u8]>) -> Result<(), CommandError> {
        self.check(path)?;
        write(path, contents)
    }
}

/// Replaces whatever is there. Only a new file, or one that the command is to edit, may go this way.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), CommandError> {
    fs::write(path, contents).map_err(|error| cannot_write(path, &error))
}

/// For a file that a person may go on to edit, so that no earlier one can be told to be worthless.
pub fn check_new(path: &Path) -> Result<(), CommandError> {
    match path.is_file() {
        true => Err(would_replace(path, "exists already")),
        false => Ok(()),
    }
}

pub fn make_folder(folder: &Path) -> Result<(), CommandError> {
    fs::create_dir_all(folder).map_err(|error| {
        CommandError::Input(format!(
            "error: cannot write in {}: {error}\nhelp: name a folder that you may write in",
            folder.display()
        ))
    })
}

/// Makes the folder if it is new, and refuses one that holds anything.
pub fn make_empty_folder(folder: &Path) -> Result<(), CommandError> {
    make_folder(folder)?;
    let mut entries = fs::read_dir(folder).map_err(|error| cannot_write(folder, &error))?;
    match entries.next() {
        None => Ok(()),
        Some(_) => Err(CommandError::Input(format!(
            "error: {} is not empty\nhelp: name a new folder, so that nothing is overwritten",
            folder.display()
        ))),
    }
}

/// Writes files by their paths in a folder that [`make_empty_folder`] has made.
pub fn fill_folder(
    folder: &Path,
    files: &[(String, impl AsRef<[u8]>)],
) -> Result<(), CommandError> {
    files.iter().try_for_each(|(path, contents)| {
        let path = folder.join(path);
        path.parent().map_or(Ok(()), make_folder)?;
        write(&path, contents)
    })
}

pub fn are_same(one: &Path, other: &Path) -> bool {
    one.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}

/// In lower case.
pub fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_ascii_lowercase()
}

/// `fact` reads after "which".
pub fn would_replace(path: &Path, fact: &str) -> CommandError {
    CommandError::Input(format!(
        "error: this would replace {}, which {fact}\nhelp: write to another name, or delete that file first",
        path.display()
    ))
}

pub fn cannot_write(path: &Path, error: &io::Error) -> CommandError {
    CommandError::Input(format!(
        "error: cannot write {}: {error}\nhelp: check that its folder exists, and that you may write there",
        path.display()
    ))
}
