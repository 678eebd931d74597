//! From the built site to the students' copy and the lecturer's, and the forms in which they travel.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use xtask::shell::root;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// The bytes of each file, by its path from the site's folder.
pub type Files = BTreeMap<String, Vec<u8>>;

const PAGE: &str = "index.html";
const COURSE: &str = "course.toml";

/// Finishes the students' copy in `dist`, and writes the lecturer's copy afresh. Answers are only ever
/// added to that one, so no failure here can leave any in `dist`.
pub fn both_copies(dist: &Path, lecturers: &Path) -> Result<()> {
    let mut site = files_in(dist)?;
    site.insert("site.json".into(), contents(&site)?);
    write(dist, &site)?;
    fs::write(dist.join("gridstep-site.zip"), archive("gridstep/", &site)?)?;
    fs::write(dist.join("gridstep.html"), single_file(&site)?)?;

    if lecturers.exists() {
        fs::remove_dir_all(lecturers)?;
    }
    write(lecturers, &site)?;
    add_answers(lecturers)?;
    let single_file = single_file(&files_in(lecturers)?)?;
    Ok(fs::write(
        lecturers.join("gridstep-lecturer.html"),
        single_file,
    )?)
}

/// Makes a site the lecturer's copy. `src/browser/site.rs` reads the two tags.
pub fn add_answers(site: &Path) -> Result<()> {
    let (levels, folder) = (root().join("levels"), site.join("solutions"));
    let solutions = files_in(&levels.join("solutions"))?;
    let names = Vec::from_iter(solutions.keys().map(String::as_str)).join(" ");
    let mut page = fs::read_to_string(site.join(PAGE))?;
    page += &format!(
        "\n<meta name=\"lecturers-copy\" content=\"\"><meta name=\"solutions\" content=\"{names}\">"
    );
    fs::write(site.join(PAGE), page)?;
    write(&folder, &solutions)?;
    let exercises = files_in(&levels.join("exercises"))?;
    write(&folder.join("exercises"), &exercises)
}

/// What Publish makes a site from. It holds the page itself, since the one that is served may be the
/// lecturer's, or have been changed by the server.
fn contents(site: &Files) -> Result<Vec<u8>> {
    let names = (site.keys()).filter(|name| ![PAGE, COURSE].contains(&name.as_str()));
    Ok(serde_json::to_vec(&serde_json::json!({
        "page": str::from_utf8(&site[PAGE])?,
        "files": Vec::from_iter(names),
    }))?)
}

/// A zip with `folder` before each name. A file with no extension is a program.
pub fn archive(folder: &str, files: &Files) -> Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let mode = if name.contains('.') { 0o644 } else { 0o755 };
        let options = SimpleFileOptions::default().unix_permissions(mode);
        archive.start_file(format!("{folder}{name}"), options)?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// A page on disk may not load the files beside it, but may load `data:` addresses. Each ends with its
/// file's name, by which `web/held.ts` finds it.
fn single_file(site: &Files) -> Result<String> {
    // A hint to preload a file would hold all of it a second time.
    let is_hint = |tag: &&str| tag.starts_with("<link") && tag.contains("preload");
    let mut page: String = str::from_utf8(&site[PAGE])?
        .split_inclusive('>')
        .filter(|tag| !is_hint(&tag.trim_start()))
        .collect();
    let mut unnamed = String::new();
    for (name, bytes) in site {
        let kind = match name.rsplit('.').next() {
            _ if [PAGE, COURSE].contains(&name.as_str()) => continue,
            Some("css") => "text/css",
            Some("js") => "text/javascript",
            Some("wasm") => "application/wasm",
            Some("svg") => "image/svg+xml",
            _ => "text/plain",
        };
        // The minifier drops the quotes round an attribute, where a `=` is not allowed.
        let data = BASE64_STANDARD.encode(bytes);
        let held = format!("data:{kind};base64,{}#{name}", data.trim_end_matches('='));
        let address = format!("./{name}");
        match page.contains(&address) {
            true => page = page.replace(&address, &held),
            false => unnamed += &format!("\n<link href=\"{held}\">"),
        }
    }
    Ok(page + &unnamed)
}

fn files_in(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type()?.is_dir() {
            let inside = files_in(&entry.path())?.into_iter();
            files.extend(inside.map(|(path, bytes)| (format!("{name}/{path}"), bytes)));
        } else {
            files.insert(name, fs::read(entry.path())?);
        }
    }
    Ok(files)
}

/// The files have no folders of their own.
fn write(folder: &Path, files: &Files) -> Result<()> {
    fs::create_dir_all(folder)?;
    for (name, bytes) in files {
        fs::write(folder.join(name), bytes)?;
    }
    Ok(())
}
