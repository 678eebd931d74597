//! Gathers the licences of all that a build bundles, from cargo's and esbuild's own lists.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xtask::shell::{command, read, root};
use xtask::tools::WASM;

/// Help shows the file of this name.
pub const FILE: &str = "licences.txt";
/// `npm run bundle` lists here each file that it took.
const BUNDLED: &str = "target/web/bundled.json";
const APACHE: &str = include_str!("../../../LICENSE-APACHE");
const NAMES: [&str; 6] = [
    "LICENSE",
    "LICENCE",
    "UNLICENSE",
    "COPYING",
    "COPYRIGHT",
    "NOTICE",
];

struct Package {
    /// With its version.
    name: String,
    /// As in `MIT OR Apache-2.0`.
    terms: String,
    /// Its own files of licences and notices.
    texts: Vec<String>,
}

pub fn of_page() -> Result<String> {
    let mut packages = crates("gridstep", WASM)?;
    for folder in npm_folders(&serde_json::from_slice(&fs::read(root().join(BUNDLED))?)?) {
        let folder = root().join(folder);
        let manifest = serde_json::from_slice(&fs::read(folder.join("package.json"))?)?;
        packages.push(Package::read(&manifest, &folder)?);
    }
    notice(&packages)
}

pub fn of_command(target: &str) -> Result<String> {
    notice(&crates("gridstep-cli", target)?)
}

/// Gridstep, Rust's own library, and the crates that are linked into `package`.
fn crates(package: &str, target: &str) -> Result<Vec<Package>> {
    let ask = |question: String| {
        read(command(&format!("cargo {question}")).args(["--locked", "--all-features"]))
    };
    // The metadata alone also has the crates that only tests and other packages use.
    let tree = ask(format!(
        "tree --package {package} --target {target} --edges normal,no-proc-macro --prefix none"
    ))?;
    let metadata: Value = serde_json::from_str(&ask(format!(
        "metadata --format-version 1 --filter-platform {target}"
    ))?)?;
    let members = metadata["workspace_members"]
        .as_array()
        .context("cargo lists no members")?;
    let own = |name: &str, texts| Package {
        name: name.into(),
        terms: "MIT OR Apache-2.0".into(),
        texts,
    };
    let mut packages = vec![
        own("Gridstep", texts_in(&root())?),
        own("The Rust standard library", Vec::new()),
    ];
    for manifest in metadata["packages"]
        .as_array()
        .context("cargo lists no packages")?
    {
        let [name, version, path] =
            ["name", "version", "manifest_path"].map(|key| field(manifest, key));
        let is_it = |line: &str| line.split(' ').take(2).eq([name, &format!("v{version}")]);
        if tree.lines().any(is_it) && !members.contains(&manifest["id"]) {
            packages.push(Package::read(
                manifest,
                &Path::new(path).with_file_name(""),
            )?);
        }
    }
    Ok(packages)
}

/// The folder of each npm package that esbuild took a file from.
fn npm_folders(bundled: &Value) -> BTreeSet<PathBuf> {
    let is_package = |folder: &&Path| {
        let name = |path: &Path| {
            path.file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned()
        };
        let above = folder.parent().map(name).unwrap_or_default();
        above.starts_with('@') || above == "node_modules" && !name(folder).starts_with('@')
    };
    let inputs = bundled["inputs"].as_object().into_iter().flatten();
    let folders = inputs.filter_map(|(path, _)| Path::new(path).ancestors().find(is_package));
    folders.map(PathBuf::from).collect()
}

impl Package {
    /// Cargo and npm give these fields the same names.
    fn read(manifest: &Value, folder: &Path) -> Result<Package> {
        let [name, version, terms] = ["name", "version", "license"].map(|key| field(manifest, key));
        Ok(Package {
            name: format!("{name} {version}"),
            terms: terms.into(),
            texts: texts_in(folder)?,
        })
    }

    /// Some packages ship no file. Apache's text names no holder, so it can serve for any that offers it.
    fn texts(&self) -> Result<Vec<&str>> {
        if !self.texts.is_empty() {
            return Ok(self.texts.iter().map(String::as_str).collect());
        }
        let offers_apache = !self.terms.contains(" AND ")
            && (self.terms.replace('/', " OR ").split(" OR "))
                .any(|one| one.trim() == "Apache-2.0");
        ensure!(
            offers_apache,
            "{} comes with no text of its licence, “{}”, so it cannot be bundled",
            self.name,
            self.terms
        );
        Ok(vec![APACHE])
    }
}

fn field<'a>(manifest: &'a Value, key: &str) -> &'a str {
    manifest[key].as_str().unwrap_or_default()
}

fn texts_in(folder: &Path) -> Result<Vec<String>> {
    let mut paths = BTreeSet::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if NAMES.iter().any(|start| name.starts_with(start)) && entry.path().is_file() {
            paths.insert(entry.path());
        }
    }
    let text = |path| Ok(String::from_utf8_lossy(&fs::read(path)?).replace('\r', ""));
    paths.iter().map(text).collect()
}

/// Lists the packages, and then each text once, under the names of those that it is for.
fn notice(packages: &[Package]) -> Result<String> {
    let mut notice = String::from("Gridstep and what it bundles, with their licences\n\n");
    let mut texts: Vec<(&str, Vec<&str>)> = Vec::new();
    for package in packages {
        notice += &format!("{}: {}\n", package.name, package.terms);
        for text in package.texts()? {
            let is_same = |known: &str| known.split_whitespace().eq(text.split_whitespace());
            match texts.iter_mut().find(|(known, _)| is_same(known)) {
                Some((_, names)) => names.push(&package.name),
                None => texts.push((text, vec![&package.name])),
            }
        }
    }
    for (text, names) in texts {
        let (names, text) = (names.join(", "), text.trim_matches('\n'));
        notice += &format!("\n\n===== For {names} =====\n\n{text}\n");
    }
    Ok(notice)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn package(name: &str, terms: &str, texts: &[&str]) -> Package {
        let texts = texts.iter().map(|&text| text.into()).collect();
        Package {
            name: name.into(),
            terms: terms.into(),
            texts,
        }
    }

    #[test]
    fn a_text_is_given_once_for_all_that_share_it() {
        let packages = [
            package("a", "MIT", &["Be kind.", "By Ann"]),
            package("b", "MIT", &["Be\n  kind."]),
        ];
        let notice = notice(&packages).unwrap();
        let end = "a: MIT\nb: MIT\n\n\n===== For a, b =====\n\nBe kind.\n\n\n===== For a =====\n\nBy Ann\n";
        assert!(notice.ends_with(end), "{notice}");
    }

    #[test]
    fn a_package_with_no_text_stops_the_build_unless_it_offers_apache() {
        for (terms, is_bundled) in [
            ("MIT OR Apache-2.0", true),
            ("Apache-2.0 / MIT", true),
            ("MIT", false),
            ("", false),
            ("Apache-2.0 WITH LLVM-exception", false),
            ("Zlib AND (MIT OR Apache-2.0 OR ISC)", false),
        ] {
            assert_eq!(
                notice(&[package("a", terms, &[])]).is_ok(),
                is_bundled,
                "{terms}"
            );
        }
    }

    #[test]
    fn each_bundled_file_leads_to_its_own_package() {
        let bundled = json!({"inputs": {
            "web/editor.ts": {},
            "node_modules/@lezer/common/dist/index.js": {},
            "node_modules/a/node_modules/b/index.js": {},
        }});
        let folders = [
            "node_modules/@lezer/common",
            "node_modules/a/node_modules/b",
        ];
        assert_eq!(npm_folders(&bundled), folders.map(PathBuf::from).into());
    }

    #[test]
    fn the_command_has_the_licences_of_what_it_links_and_no_others() {
        let notice = of_command(&crate::cli::host().unwrap()).unwrap();
        for words in ["\nclap ", "\ncinrs-core ", "Copyright © WHATWG"] {
            assert!(notice.contains(words), "{words}");
        }
        for words in ["\nyew ", "\nproptest ", "\nclap_derive "] {
            assert!(!notice.contains(words), "{words}");
        }
    }
}
