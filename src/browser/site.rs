//! The files that lie beside the page, and what the page says of them.

use gridstep_document::course::Course;
use gridstep_language::SourceFile;
use gridstep_workbench::lessons::SITE_FILE;
use gridstep_workbench::publishing::SOLUTIONS_FOLDER;
use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

// `web/boot.ts` defines these.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = hasSiteCourse)]
    pub fn has_course() -> bool;
    #[wasm_bindgen(js_name = isCourseLate)]
    fn is_course_late() -> Promise;
    #[wasm_bindgen(js_name = siteFile)]
    fn site_file(path: &str) -> Promise;
}

/// Whether the site turns out to have a course that is not known of yet, or `None` if the file fails to load.
pub fn has_late_course() -> impl Future<Output = Option<bool>> {
    let answer = JsFuture::from(is_course_late());
    async { Some(answer.await.ok()?.is_truthy()) }
}

pub fn is_lecturers_copy() -> bool {
    super::find("meta[name=lecturers-copy]").is_some()
}

/// The names of the worked solutions and demonstrations that this site offers.
pub fn solution_names() -> Vec<String> {
    let names = super::find("meta[name=solutions]").and_then(|tag| tag.get_attribute("content"));
    Vec::from_iter(names.unwrap_or_default().split_whitespace().map(From::from))
}

/// Starts to fetch a file at once. It gives `None` if the site does not give that file.
pub fn file(path: &str) -> impl Future<Output = Option<Vec<u8>>> + use<> {
    let fetched = JsFuture::from(site_file(path));
    async { Some(fetched.await.ok()?.dyn_into::<Uint8Array>().ok()?.to_vec()) }
}

/// [`gridstep_text::decode`], or a way that needs no encoding's tables.
pub type Decoder = fn(&[u8]) -> String;

/// For the files that Gridstep comes with.
const UTF_8: Decoder = |bytes| String::from_utf8_lossy(bytes).into();

/// Fetches these of the worked solutions, and leaves out those that the site does not give.
pub async fn solutions(names: &[String]) -> Vec<SourceFile> {
    files(SOLUTIONS_FOLDER, names, UTF_8).await
}

/// Fetches text files side by side, and leaves out those that the site does not give.
async fn files(folder: &str, names: &[impl AsRef<str>], decode: Decoder) -> Vec<SourceFile> {
    let fetch = |name: &str| (name.to_owned(), file(&format!("{folder}{name}")));
    let mut files = Vec::new();
    for (name, fetched) in Vec::from_iter(names.iter().map(|name| fetch(name.as_ref()))) {
        if let Some(bytes) = fetched.await {
            files.push(SourceFile::new(name, decode(&bytes)));
        }
    }
    files
}

/// The site's course file and the files that it names, if it is known by now to have a course. Only then is
/// the decoder awaited. `None` if that does not come.
pub async fn course_files(
    decoder: impl Future<Output = Option<Decoder>>,
) -> Option<Vec<SourceFile>> {
    Some(match has_course() {
        true => with_lessons("", &[SITE_FILE], decoder.await?).await,
        false => Vec::new(),
    })
}

/// The starter courses with their solutions, if this is the lecturer's copy.
pub async fn starter_originals() -> Vec<SourceFile> {
    match is_lecturers_copy() {
        true => {
            with_lessons(
                "solutions/exercises/",
                &["c-course.toml", "lc3-course.toml"],
                UTF_8,
            )
            .await
        }
        false => Vec::new(),
    }
}

/// Fetches course files, and then the files that they name.
async fn with_lessons(folder: &str, courses: &[&str], decode: Decoder) -> Vec<SourceFile> {
    let mut all = files(folder, courses, decode).await;
    let named = Vec::from_iter(all.iter().flat_map(|own| Course::files_named(&own.text)));
    all.extend(files(folder, &named, decode).await);
    all
}
