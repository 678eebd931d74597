//! Lists the files under the paths that were named. None is read until its student is marked.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use gridstep_judge::{Assignment, Neighbour, linked_extensions, sift};
use gridstep_marking::{
    File, MAX_FILES, MAX_NEIGHBOURS, MAX_SOURCE_BYTES, is_litter, name_as_sent,
};
use walkdir::WalkDir;

use crate::{CommandError, files};

pub fn files(paths: &[PathBuf]) -> Result<Vec<File>, CommandError> {
    let mut found = Vec::new();
    for (path, name) in paths.iter().zip(names(paths)) {
        let (folders, name) = name.rsplit_once('/').unwrap_or(("", &name));
        let own = if path != Path::new("-") && (path.is_dir() || path.is_file()) {
            walk(path, name, MAX_FILES.saturating_sub(found.len()))
        } else {
            // A pipe has no size and can be read only once. A wrong name gets its error here.
            vec![File::new(
                name,
                files::read(path, MAX_SOURCE_BYTES as usize)?,
            )]
        };
        found.extend(own.into_iter().map(|file| file.under(folders)));
    }
    Ok(found)
}

/// The files beside a source that its program needs, such as its headers.
pub fn pieces_beside(source: &Path, assignments: &[Arc<dyn Assignment>]) -> Vec<File> {
    let for_assignment = |assignment: &Arc<dyn Assignment>| {
        let read = |path: &Path| {
            let extension = path.extension()?.to_ascii_lowercase();
            let is_linked = linked_extensions(&**assignment).contains(&extension.to_str()?);
            let name = path.file_name().filter(|_| is_linked && path.is_file())?;
            Some((
                text_of(name.as_ref()),
                files::read(path, MAX_SOURCE_BYTES as usize).ok()?,
            ))
        };
        let (name, bytes) = read(source)?;
        let folder = WalkDir::new(path::absolute(source).ok()?.parent()?).max_depth(1);
        let beside = (folder.sort_by_file_name().into_iter().flatten()).filter(|entry| {
            entry.file_type().is_file() && Some(entry.file_name()) != source.file_name()
        });
        let beside = Vec::from_iter(
            beside
                .filter_map(|entry| read(entry.path()))
                .take(MAX_NEIGHBOURS),
        );
        let neighbours =
            Vec::from_iter(beside.iter().map(|(name, bytes)| Neighbour { name, bytes }));
        // Whichever of an exercise's files is named, the others go with it.
        let makeup = assignment.makeup();
        if let Some(own) = makeup.slot_of(&name) {
            let is_other =
                |one: &&Neighbour| makeup.slot_of(one.name).is_some_and(|slot| slot != own);
            let others = neighbours.iter().filter(is_other);
            return Some(
                others
                    .map(|one| File::new(one.name, one.bytes.into()))
                    .collect(),
            );
        }
        let build = sift(
            &**assignment,
            (&name, &name_as_sent(&name)),
            &bytes,
            &neighbours,
        )
        .ok()?;
        let pieces = build.code().files.iter().skip(1);
        Some(
            pieces
                .map(|piece| File::new(&piece.name, piece.text.clone().into()))
                .collect(),
        )
    };
    assignments
        .iter()
        .find_map(for_assignment)
        .unwrap_or_default()
}

/// Each path from the folder that holds them all, so that `*/Program4.asm` keeps its students apart.
fn names(paths: &[PathBuf]) -> Vec<String> {
    let whole = |path: &PathBuf| match path.file_name() {
        // Windows resolves `..` by itself, and its canonical paths start unlike any other.
        None if !cfg!(windows) => fs::canonicalize(path),
        _ => path::absolute(path),
    };
    let paths: Vec<PathBuf> = paths
        .iter()
        .map(|p| whole(p).unwrap_or_else(|_| p.clone()))
        .collect();
    let holds_all = |folder: &&Path| {
        paths
            .iter()
            .all(|path| path.starts_with(folder) && path != folder)
    };
    let top = paths[0]
        .ancestors()
        .find(holds_all)
        .unwrap_or(Path::new(""));
    let name = |path: &PathBuf| text_of(path.strip_prefix(top).unwrap_or(path));
    paths.iter().map(name).collect()
}

/// A byte that is not UTF-8 is spelled out, so that two names never become one.
fn text_of(path: &Path) -> String {
    let mut text = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    files::with_slashes(&text)
}

/// Stops one file past `most`, so that the class is refused at once.
fn walk(root: &Path, name: &str, most: usize) -> Vec<File> {
    let named = |path: &Path| match text_of(path.strip_prefix(root).unwrap_or(path)) {
        inner if inner.is_empty() => name.to_owned(),
        inner => format!("{name}/{inner}"),
    };
    // A link is not followed: one in a student's folder could lead to another's, or out of the class.
    let mut entries = WalkDir::new(root).into_iter();
    let mut found = Vec::new();
    while found.len() <= most
        && let Some(entry) = entries.next()
    {
        // A repository's `.git` alone can hold more files than a class may.
        if (entry.as_ref()).is_ok_and(|own| {
            own.file_type().is_dir() && is_litter(&own.file_name().to_string_lossy())
        }) {
            entries.skip_current_dir();
        }
        found.push(match entry {
            Err(error) => File::unread(&named(error.path().unwrap_or(root)), 0),
            Ok(entry) => {
                let (name, path) = (named(entry.path()), entry.path().to_owned());
                let metadata = fs::metadata(&path).ok();
                match metadata.filter(|_| entry.depth() == 0 || !entry.path_is_symlink()) {
                    Some(folder) if folder.is_dir() => File::unread(&format!("{name}/"), 0),
                    Some(file) if file.is_file() => File::lazy(&name, file.len(), move || {
                        fs::read(&path).map_err(|error| format!("it could not be read: {error}"))
                    }),
                    _ => File::lazy(&name, 0, || {
                        Err("it is a link or a device, not a plain file".into())
                    }),
                }
            }
        });
    }
    found
}
