//! The browser's local storage.

use gridstep_workbench::storage::{Permanence, Refusal};
use js_sys::Reflect;
use wasm_bindgen_futures::JsFuture;
use web_sys::Storage;

use super::window;

/// Every key of Gridstep's with its text, or `None` where storage is blocked.
pub fn read_all() -> Option<Vec<(String, String)>> {
    let storage = local_storage()?;
    let keys = (0..storage.length().ok()?).filter_map(|index| storage.key(index).ok()?);
    let own = keys.filter(|key| key.starts_with("gridstep."));
    Some(
        own.filter_map(|key| Some((key.clone(), storage.get_item(&key).ok()??)))
            .collect(),
    )
}

pub fn write(key: &str, text: &str) -> Result<(), Refusal> {
    let storage = local_storage().ok_or(Refusal::Blocked)?;
    storage.set_item(key, text).map_err(|_| Refusal::Full)
}

pub fn erase(key: &str) {
    // Where storage is blocked, there is nothing in it to erase.
    let _ = local_storage().map(|storage| storage.remove_item(key));
}

/// Every browser on an iPhone or iPad is Safari underneath, and names Apple as its vendor.
pub fn permanence() -> Permanence {
    let vendor = Reflect::get(&window().navigator(), &"vendor".into())
        .ok()
        .and_then(|vendor| vendor.as_string());
    match vendor.is_some_and(|vendor| vendor.starts_with("Apple")) {
        true => Permanence::ErasedAfterAWeek,
        false => Permanence::MayBeCleared,
    }
}

/// Says whether the browser has agreed never to clear the storage by itself.
pub async fn ask_to_keep() -> bool {
    let manager = window().navigator().storage();
    // A page served over plain HTTP cannot ask.
    match (!manager.is_undefined()).then(|| manager.persist()) {
        Some(Ok(answer)) => JsFuture::from(answer)
            .await
            .is_ok_and(|agreed| agreed.is_truthy()),
        _ => false,
    }
}

fn local_storage() -> Option<Storage> {
    window().local_storage().ok()?
}
