//! The files that lie beside the page, which whoever publishes it may edit or delete.

use gridstep_language::SourceFile;
use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

// `web/boot.ts` defines both.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = hasSiteCourse)]
    pub fn has_course() -> bool;
    #[wasm_bindgen(js_name = siteFile)]
    fn site_file(path: &str) -> Promise;
}

/// Fetches the files side by side, and leaves out those that the site does not give.
pub async fn files(folder: &str, names: &[impl AsRef<str>]) -> Vec<SourceFile> {
    let fetch = |name: &str| (name.to_owned(), site_file(&format!("{folder}{name}")));
    let mut files = Vec::new();
    for (name, fetched) in Vec::from_iter(names.iter().map(|name| fetch(name.as_ref()))) {
        if let Ok(bytes) = JsFuture::from(fetched)
            .await
            .and_then(JsCast::dyn_into::<Uint8Array>)
        {
            let text = gridstep_text::decode(&bytes.to_vec());
            files.push(SourceFile { name, text });
        }
    }
    files
}
