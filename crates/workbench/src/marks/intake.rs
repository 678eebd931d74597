//! Tells apart the files that a marker has chosen: a class, the exercise that it is for, and saved marks.

use std::sync::Arc;

use gridstep_assignments::exercise::Exercise;
use gridstep_assignments::toml_file::TomlError;
use gridstep_document::course::{Course, Master};
use gridstep_document::json::find_key;
use gridstep_judge::is_toml;
use gridstep_language::SourceFile;
use gridstep_marking::{File, MAX_BYTES, is_litter, name_as_sent};
use gridstep_text::{counted, decode};
use serde::{Deserialize, Serialize};

use super::Marks;
use crate::lessons::refusal;
use crate::sentences;

/// Saved marks hold the class's files, which take up to twice the room in JSON.
const MAX_SAVED_BYTES: u64 = 2 * MAX_BYTES;

/// A file as it was added.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SentFile {
    pub path: String,
    pub size: u64,
    /// `None` for a folder, and for a file that is [not wanted](Intake::wants) or could not be read.
    #[serde(with = "super::saved::contents")]
    pub contents: Option<Arc<[u8]>>,
}

#[derive(Default)]
pub struct Intake {
    pub saved: Option<Box<Marks>>,
    /// The text of an exercise or a course.
    pub exercise: Option<String>,
    pub class: Vec<SentFile>,
}

impl SentFile {
    pub(super) fn all(files: &[SentFile]) -> Vec<File> {
        let file = |own: &SentFile| match own.contents.clone() {
            Some(bytes) => File::lazy(&own.path, own.bytes_held(), move || Ok(bytes.to_vec())),
            None => File::unread(&own.path, own.size),
        };
        files.iter().map(file).collect()
    }

    pub(super) fn bytes_held(&self) -> u64 {
        self.contents.as_ref().map_or(0, |bytes| bytes.len() as u64)
    }

    /// The name of the file or folder that was chosen.
    pub(super) fn top(&self) -> Option<&str> {
        self.path.split('/').find(|name| !name.is_empty())
    }
}

impl Intake {
    /// Whether to read a file. `is_alone` says that no other was chosen with it.
    pub fn wants(path: &str, size: u64, is_alone: bool) -> bool {
        // A repository's `.git` would fill the saved marks.
        let is_in_litter = path.rsplit('/').skip(1).any(is_litter);
        File::is_wanted(path, size) && !is_in_litter
            || may_be_marks(path, is_alone) && size <= MAX_SAVED_BYTES
    }

    /// An error is one or two sentences.
    pub fn new(mut files: Vec<SentFile>, has_exercise: bool) -> Result<Intake, String> {
        let (mut intake, is_alone) = (Intake::default(), files.len() == 1);
        let own = take_markers_files(&mut files, has_exercise);
        if let Some(first) = own.first() {
            let master = master_of(&own).map_err(|error| refusal(&first.name, &error))?;
            refusal_of_copy(&master).map_or(Ok(()), Err)?;
            intake.exercise = Some(master.text().into());
        }
        for mut file in files {
            let path = &file.path;
            match file.contents.as_deref() {
                Some(bytes) if may_be_marks(path, is_alone) && is_marks(bytes) => {
                    let unreadable = |error| format!("Cannot open {path}. {}", sentences(&error));
                    let marks = Marks::open(bytes).map_err(unreadable)?;
                    if intake.saved.replace(marks.into()).is_some() {
                        return Err("Two of those files are saved marks. Open one of them.".into());
                    }
                }
                _ => {
                    file.contents
                        .take_if(|_| !File::is_wanted(&file.path, file.size));
                    intake.class.push(file);
                }
            }
        }
        Ok(intake)
    }
}

/// Wrong programs would pass without the hidden cases, so no class is marked against the students' copy.
pub(super) fn refusal_of_copy(master: &Master) -> Option<String> {
    let copy = master.incomplete()?;
    let (subject, advice) = match master.coursework().homework() {
        None => ("That is", "Add your own file of the exercise."),
        Some(_) => (
            "That course holds",
            "Add the course together with your own file of each exercise.",
        ),
    };
    Some(format!(
        "{subject} the students' copy of “{}”, which lacks {}, so a class cannot be marked against it. {advice}",
        copy.title(),
        counted(copy.withheld_cases(), "hidden case")
    ))
}

/// The first file is the exercise or the course.
fn master_of(files: &[SourceFile]) -> Result<Master, TomlError> {
    let course = Course::read(&files[0].text, files)?;
    course.as_exercise().map_or(Ok(()), Exercise::ready)?;
    let originals = files
        .iter()
        .filter_map(|file| Exercise::read(&file.text).ok());
    Master::new(&course, &Vec::from_iter(originals))
}

fn is_loose(path: &str) -> bool {
    !path.contains('/') && !path.to_ascii_lowercase().ends_with(".zip")
}

/// What a course system has named is a student's, and must not pass for the marker's decisions.
fn may_be_marks(path: &str, is_alone: bool) -> bool {
    let is_json = path.to_ascii_lowercase().ends_with(".json");
    is_loose(path) && (is_alone || is_json && name_as_sent(path) == path)
}

fn is_marks(bytes: &[u8]) -> bool {
    let text = decode(bytes);
    let has = |key| find_key(&text, key).is_some();
    text.trim_start().starts_with('{') && has("gridstep") && has("marks")
}

/// Takes out the marker's own exercise, which is the only TOML file outside any folder or zip, or else
/// their course and then the files that go with it. A student may have sent their copy back, so once
/// the class has an exercise, such files count only if no other student's loose file came with them.
fn take_markers_files(files: &mut Vec<SentFile>, has_exercise: bool) -> Vec<SourceFile> {
    let read = |file: &SentFile| {
        Some(SourceFile::new(
            &file.path,
            decode(file.contents.as_deref()?),
        ))
    };
    let loose = (files.iter()).filter(|own| is_loose(&own.path) && !may_be_marks(&own.path, false));
    let mut tomls = Vec::from_iter(
        loose
            .clone()
            .filter(|own| is_toml(&own.path))
            .filter_map(read),
    );
    if tomls.len() > 1 {
        tomls.retain(|own| name_as_sent(&own.name) == own.name);
        let courses = Vec::from_iter(tomls.extract_if(.., |own| Course::is_in(&own.text)));
        if courses.len() != 1 {
            return Vec::new();
        }
        tomls.splice(..0, courses);
    }
    let named = (tomls.first()).map_or(Vec::new(), |first| Course::files_named(&first.text));
    let levels = loose
        .clone()
        .filter(|own| named.contains(&own.path) && !is_toml(&own.path));
    tomls.extend(levels.filter_map(read));
    if has_exercise && loose.count() > tomls.len() {
        return Vec::new();
    }
    files.retain(|file| tomls.iter().all(|own| own.name != file.path));
    tomls
}
