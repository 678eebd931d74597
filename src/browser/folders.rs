//! Files with their paths, from a folder that was dropped.

use gridstep_workbench::ChosenFile;
use js_sys::{Array, Function, Promise};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry};

use super::files;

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
pub async fn walk(mut waiting: Vec<FileSystemEntry>) -> Vec<ChosenFile> {
    let mut found = Vec::new();
    while let Some(entry) = waiting
        .pop()
        .filter(|_| found.len() <= gridstep_marking::MAX_FILES)
    {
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
        found.push(files::at_path(path, file));
    }
    found
}

/// Awaits a call that answers through one of two callbacks.
async fn answer<T: JsCast>(ask: &dyn Fn(&Function, &Function)) -> Option<T> {
    let promise = Promise::new(&mut |done, failed| ask(&done, &failed));
    Some(JsFuture::from(promise).await.ok()?.unchecked_into())
}
