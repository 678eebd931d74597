//! The two forms of the built site that travel: an archive, and a single file.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Adds `gridstep-site.zip`, which holds all that is in the folder.
pub fn archive(dist: &Path) -> Result<()> {
    let files = files_in(dist)?;
    let mut archive = ZipWriter::new(File::create(dist.join("gridstep-site.zip"))?);
    for (name, bytes) in &files {
        archive.start_file(format!("gridstep/{name}"), SimpleFileOptions::default())?;
        archive.write_all(bytes)?;
    }
    archive.finish()?;
    Ok(())
}

/// A page on disk may not load the files beside it, but may load `data:` addresses.
pub fn single_file(dist: &Path) -> Result<String> {
    let index = fs::read_to_string(dist.join("index.html"))?;
    // A hint to preload a file would hold all of it a second time.
    let is_hint = |tag: &&str| tag.starts_with("<link") && tag.contains("preload");
    let mut page: String = index
        .split_inclusive('>')
        .filter(|tag| !is_hint(&tag.trim_start()))
        .collect();
    for (name, bytes) in files_in(dist)? {
        let kind = match name.rsplit_once('.') {
            Some((_, "asm" | "c")) if name.matches('/').count() == 1 => {
                // A line each, so that a text editor can delete them: see `siteFile` in web/boot.ts.
                page += &held("data-file", &name, &bytes);
                continue;
            }
            Some((stem, "wasm")) if !stem.ends_with("_bg") => {
                page += &held("data-part", &format!("./{name}"), &bytes);
                continue;
            }
            Some((_, "css")) => "text/css",
            Some((_, "js")) => "text/javascript",
            Some((_, "wasm")) => "application/wasm",
            Some((_, "svg")) => "image/svg+xml",
            _ => continue,
        };
        let address = format!("./{name}");
        ensure!(
            page.contains(&address),
            "index.html does not name {address}"
        );
        // The minifier drops the quotes round an attribute, where a `=` is not allowed.
        let data = BASE64_STANDARD.encode(bytes);
        page = page.replace(
            &address,
            &format!("data:{kind};base64,{}", data.trim_end_matches('=')),
        );
    }
    Ok(page)
}

/// A file that the page's scripts look up by this attribute, when they need it.
fn held(attribute: &str, name: &str, bytes: &[u8]) -> String {
    let data = BASE64_STANDARD.encode(bytes);
    format!("\n<link {attribute}=\"{name}\" href=\"data:text/plain;base64,{data}\">")
}

/// Each file with its path from the folder, however deep it is.
fn files_in(folder: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type()?.is_dir() {
            let inside = files_in(&entry.path())?.into_iter();
            files.extend(inside.map(|(path, bytes)| (format!("{name}/{path}"), bytes)));
        } else {
            files.push((name, fs::read(entry.path())?));
        }
    }
    files.sort();
    Ok(files)
}
