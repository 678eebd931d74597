//! Files with their paths, from a folder that was chosen or dropped.

use gridstep_course::class;
use js_sys::{Array, Function, Promise, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, File, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry};

use super::files::bytes_of;

#[derive(Clone, PartialEq)]
pub struct Found {
    /// From the top of what was chosen. That of a folder ends in `/`.
    pub path: String,
    /// `None` for a folder, and for a file that the browser withholds.
    pub file: Option<File>,
}

impl From<File> for Found {
    fn from(file: File) -> Self {
        let path = Reflect::get(&file, &"webkitRelativePath".into()).ok();
        let path = path.and_then(|path| path.as_string());
        Self {
            path: (path.filter(|path| !path.is_empty())).unwrap_or_else(|| file.name()),
            file: Some(file),
        }
    }
}

impl Found {
    /// How many of its bytes [`Found::read`] will fetch.
    pub fn wanted_size(&self) -> u64 {
        let size = self.size();
        size * u64::from(class::File::is_wanted(&self.path, size))
    }

    pub async fn read(&self) -> class::File {
        if let Some(file) = &self.file
            && self.wanted_size() == self.size()
            && let Ok(bytes) = bytes_of(file).await
        {
            return class::File::new(&self.path, bytes);
        }
        class::File::unread(&self.path, self.size())
    }

    fn size(&self) -> u64 {
        self.file.as_ref().map_or(0, |file| file.size() as u64)
    }
}

/// All that was dropped, if any of it is a folder. A browser tells only during the drop's event.
pub fn dropped(data: &DataTransfer) -> Option<Vec<FileSystemEntry>> {
    let items = data.items();
    let entries: Vec<_> = (0..items.length())
        .filter_map(|index| items.get(index)?.webkit_get_as_entry().ok()?)
        .collect();
    let has_folder = entries.iter().any(FileSystemEntry::is_directory);
    has_folder.then_some(entries)
}

/// Lists the entries and everything in them, but stops once that is more than a class may hold.
pub async fn walk(mut waiting: Vec<FileSystemEntry>) -> Vec<Found> {
    let mut found = Vec::new();
    while let Some(entry) = waiting.pop().filter(|_| found.len() <= class::MAX_FILES) {
        let mut path = entry.full_path();
        let mut file = None;
        if entry.is_directory() {
            path.push('/');
            let reader = (entry.unchecked_ref::<FileSystemDirectoryEntry>()).create_reader();
            let ask = |done: &_, failed: &_| {
                let _ = reader.read_entries_with_callback_and_callback(done, failed);
            };
            // A folder comes a hundred entries at a time.
            while let Some(batch) = answer::<Array>(&ask).await.filter(|all| all.length() > 0) {
                waiting.extend(batch.iter().map(JsValue::unchecked_into));
            }
        } else {
            let entry: &FileSystemFileEntry = entry.unchecked_ref();
            file =
                answer(&|done, failed| entry.file_with_callback_and_callback(done, failed)).await;
        }
        found.push(Found { path, file });
    }
    found
}

/// Awaits a call that answers through one of two callbacks.
async fn answer<T: JsCast>(ask: &dyn Fn(&Function, &Function)) -> Option<T> {
    let promise = Promise::new(&mut |done, failed| ask(&done, &failed));
    Some(JsFuture::from(promise).await.ok()?.unchecked_into())
}
