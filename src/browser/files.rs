//! Files into and out of the page. Nothing here touches the network.

use gloo_timers::callback::Timeout;
use gridstep_grid::{InputError, read};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, CanvasRenderingContext2d, File, FileList, HtmlAnchorElement, HtmlCanvasElement,
    HtmlImageElement, Url,
};

/// A file that was chosen, dropped or pasted.
pub struct Upload {
    pub name: String,
    pub bytes: Result<Vec<u8>, InputError>,
}

pub fn listed(files: Option<FileList>) -> Vec<File> {
    let each = |files: FileList| (0..files.length()).filter_map(|i| files.get(i)).collect();
    files.map(each).unwrap_or_default()
}

/// Reads files, refusing one that is too large before reading any of it.
pub async fn upload(files: Vec<File>) -> Vec<Upload> {
    let mut uploads = Vec::new();
    for file in files {
        uploads.push(Upload {
            name: file.name(),
            bytes: match read::check_size(file.size() as usize) {
                Ok(()) => bytes_of(&file).await,
                Err(error) => Err(error),
            },
        });
    }
    uploads
}

pub async fn bytes_of(file: &File) -> Result<Vec<u8>, InputError> {
    match JsFuture::from(file.array_buffer()).await {
        Ok(buffer) => Ok(Uint8Array::new(&buffer).to_vec()),
        Err(_) => Err(InputError::new(
            "the browser could not read it",
            "check that it is a file and is still there, then choose it again",
        )),
    }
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

/// A title as the stem of a file name.
pub fn stem_for(title: &str) -> String {
    let words = title
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    let stem: String = words
        .collect::<Vec<_>>()
        .join("-")
        .chars()
        .take(60)
        .collect();
    if stem.is_empty() {
        "level".into()
    } else {
        stem.to_ascii_lowercase()
    }
}
