//! Making the students' site: which courses it could hold, and the files that differ from site to site.

use std::cmp::Reverse;

use gridstep_document::course::Course;
use gridstep_judge::is_toml;
use gridstep_language::SourceFile;
use gridstep_marking::zip;
use serde::Deserialize;

use crate::Workbench;
use crate::lessons::{SITE_FILE, in_words};
use crate::storage::downloads::Download;

/// The file beside the page that holds the site's [`Contents`].
pub const CONTENTS_FILE: &str = "site.json";
pub const SOLUTIONS_FOLDER: &str = "solutions/";
const NO_COURSE: &str = include_str!("../../../site/course.toml");

/// A course that the site could open.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub name: String,
    /// The students' copy, or the sentences that say why there is none.
    pub copy: Result<String, String>,
}

impl Candidate {
    fn of(whence: &str, course: &Course) -> Self {
        Self {
            name: format!("{:.60} ({whence})", course.title),
            copy: course.students_copy().map_err(|error| in_words(&error)),
        }
    }

    fn in_file(whence: &str, file: &SourceFile, beside: &[SourceFile]) -> Self {
        match Course::read(&file.text, beside) {
            Ok(course) => Self::of(whence, &course),
            Err(error) => Self {
                name: format!("{:.60} ({whence})", file.name),
                copy: Err(in_words(&error)),
            },
        }
    }
}

impl Workbench {
    /// The open course comes first, then the site's own, then those under Drafts, and last none at all.
    /// `site_files` are the site's course file, if it has one, and the files that it names.
    pub fn courses_to_publish(&self, site_files: &[SourceFile]) -> Vec<Candidate> {
        let written = self.editing().filter(|own| is_toml(&own.shown().name));
        let written = written.map(|own| Candidate::in_file("open", own.shown(), &own.code().files));
        let open = written.or_else(|| Some(Candidate::of("open", self.course()?.course())));
        let site = site_files.iter().find(|file| file.name == SITE_FILE);
        let site = site.map(|file| Candidate::in_file("on this site", file, site_files));
        let mut entries = Vec::from_iter(self.workspace.drafts().iter());
        entries.sort_by_key(|entry| Reverse(entry.changed()));
        let drafts = entries.into_iter().filter_map(|entry| {
            let files = &entry.read()?.draft.document.code.files;
            let file = files.first().filter(|file| is_toml(&file.name))?;
            Some(Candidate::in_file("draft", file, files))
        });
        let none = Candidate {
            name: "No course".into(),
            copy: Ok(NO_COURSE.into()),
        };
        let mut candidates: Vec<Candidate> = Vec::new();
        for next in open.into_iter().chain(site).chain(drafts).chain([none]) {
            if candidates.iter().all(|earlier| earlier.copy != next.copy) {
                candidates.push(next);
            }
        }
        candidates
    }
}

/// What every students' site of this release holds. `cargo xtask dist` writes it.
#[derive(Deserialize)]
pub struct Contents {
    /// The text of `index.html`.
    page: String,
    /// The names of the scripts, styles and WebAssembly.
    pub files: Vec<String>,
}

impl Contents {
    pub fn read(bytes: &[u8]) -> Option<Self> {
        serde_json::from_slice(bytes).ok()
    }
}

/// The students' site, zipped a file at a time so that the page stays responsive.
pub struct SiteZip(zip::Writer);

const IN_MEMORY: &str = "writing short names to memory cannot fail";

impl SiteZip {
    /// Starts with the page and the course. The page offers only the solutions that are named here.
    pub fn new(contents: &Contents, course: &str, solutions: &[String], now: u64) -> Self {
        let mut page = contents.page.clone();
        if !solutions.is_empty() {
            let names = solutions.join(" ");
            page += &format!("\n<meta name=\"solutions\" content=\"{names}\">");
        }
        let mut site = Self(zip::Writer::new(now));
        site.add("index.html", page.as_bytes());
        site.add(SITE_FILE, course.as_bytes());
        site
    }

    pub fn add(&mut self, path: &str, bytes: &[u8]) {
        (self.0.add(&format!("gridstep/{path}"), bytes)).expect(IN_MEMORY);
    }

    pub fn finish(self) -> Download {
        Download::new("gridstep-site.zip", self.0.finish().expect(IN_MEMORY))
    }
}
