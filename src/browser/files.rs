//! Files into and out of the page. Nothing here touches the network.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use gridstep_document::open::MAX_BYTES;
use gridstep_grid::InputError;
use gridstep_workbench::ChosenFile;
use js_sys::{Array, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, CanvasRenderingContext2d, File, FileList, HtmlAnchorElement, HtmlCanvasElement,
    HtmlImageElement, Url,
};

pub fn chosen(files: Option<FileList>) -> Vec<ChosenFile> {
    let with_path = |file: File| {
        let path = Reflect::get(&file, &"webkitRelativePath".into())
            .ok()
            .and_then(|path| path.as_string());
        at_path(
            path.filter(|path| !path.is_empty())
                .unwrap_or_else(|| file.name()),
            Some(file),
        )
    };
    let each = |files: FileList| {
        (0..files.length())
            .filter_map(|index| files.get(index))
            .map(with_path)
            .collect()
    };
    files.map(each).unwrap_or_default()
}

/// There is no file for a folder, or where the browser withholds it.
pub fn at_path(path: String, file: Option<File>) -> ChosenFile {
    ChosenFile {
        path,
        size: file.as_ref().map_or(0, |file| file.size() as u64),
        handle: Rc::new(file),
    }
}

/// Refuses a file that is too large, before reading any of it.
pub async fn read_within_limit(file: &ChosenFile) -> Result<Rc<[u8]>, InputError> {
    let size = usize::try_from(file.size).unwrap_or(usize::MAX);
    // Only a file of all a person's drafts may be larger than a level file.
    if !(file.path.ends_with(".json") && size <= MAX_BYTES) {
        gridstep_grid::read::check_size(size)?;
    }
    read(file).await.map(Rc::from)
}

pub async fn read(chosen: &ChosenFile) -> Result<Vec<u8>, InputError> {
    if let Some(pasted) = chosen.handle.downcast_ref::<Vec<u8>>() {
        return Ok(pasted.clone());
    }
    if let Some(Some(file)) = chosen.handle.downcast_ref::<Option<File>>()
        && let Ok(buffer) = JsFuture::from(file.array_buffer()).await
    {
        return Ok(Uint8Array::new(&buffer).to_vec());
    }
    Err(InputError::new(
        "the browser could not read it",
        "check that it is a file and is still there, then choose it again",
    ))
}

pub fn download(name: &str, contents: &[u8]) {
    let start = || -> Result<(), JsValue> {
        let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(contents)))?;
        let url = Url::create_object_url_with_blob(&blob)?;
        save(name, &url)?;
        // The browser fetches the address after the click has returned.
        Timeout::new(60_000, move || drop(Url::revoke_object_url(&url))).forget();
        Ok(())
    };
    if let Err(error) = start() {
        web_sys::console::error_1(&error);
    }
}

/// Has the browser draw an SVG picture, at twice its size, and saves that.
pub fn download_as_png(name: &'static str, svg: String) {
    let draw = async move {
        let image = HtmlImageElement::new()?;
        image.set_src(&format!(
            "data:image/svg+xml,{}",
            js_sys::encode_uri_component(&svg)
        ));
        JsFuture::from(image.decode()).await?;
        let canvas: HtmlCanvasElement =
            super::document().create_element("canvas")?.unchecked_into();
        canvas.set_width(2 * image.width());
        canvas.set_height(2 * image.height());
        let pen: CanvasRenderingContext2d = canvas
            .get_context("2d")?
            .ok_or(JsValue::NULL)?
            .unchecked_into();
        pen.scale(2.0, 2.0)?;
        pen.draw_image_with_html_image_element(&image, 0.0, 0.0)?;
        save(name, &canvas.to_data_url()?)
    };
    wasm_bindgen_futures::spawn_local(async {
        if let Err(error) = draw.await {
            web_sys::console::error_1(&error);
        }
    });
}

fn save(name: &str, url: &str) -> Result<(), JsValue> {
    let anchor: HtmlAnchorElement = super::document().create_element("a")?.unchecked_into();
    anchor.set_href(url);
    anchor.set_download(name);
    anchor.click();
    Ok(())
}
