//! Tells apart the files that a marker has chosen: a class, the exercise that it is for, and saved marks.

use std::sync::Arc;

use gridstep_assignments::exercise::Exercise;
use gridstep_document::json::find_key;
use gridstep_judge::{Assignment, is_toml};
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
    /// The text of an exercise.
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
    pub fn new(files: Vec<SentFile>, has_exercise: bool) -> Result<Intake, String> {
        let (mut intake, is_alone) = (Intake::default(), files.len() == 1);
        let exercise = exercise_among(&files, has_exercise);
        for (index, mut file) in files.into_iter().enumerate() {
            let path = &file.path;
            match file.contents.as_deref() {
                Some(bytes) if may_be_marks(path, is_alone) && is_marks(bytes) => {
                    let unreadable = |error| format!("Cannot open {path}. {}", sentences(&error));
                    let marks = Marks::open(bytes).map_err(unreadable)?;
                    if intake.saved.replace(marks.into()).is_some() {
                        return Err("Two of those files are saved marks. Open one of them.".into());
                    }
                }
                Some(bytes) if Some(index) == exercise => {
                    let own =
                        Exercise::read(&decode(bytes)).and_then(|own| own.ready().map(|()| own));
                    let own = own.map_err(|error| refusal(path, &error))?;
                    refusal_of_copy(&own).map_or(Ok(()), Err)?;
                    intake.exercise = Some(own.text().into());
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
pub(super) fn refusal_of_copy(exercise: &Exercise) -> Option<String> {
    let withheld = exercise.withheld_cases();
    (withheld > 0).then(|| {
        format!(
            "That is the students' copy of “{}”, which lacks {}, so a class cannot be marked against it. Add your own file of the exercise.",
            exercise.title(),
            counted(withheld, "hidden case")
        )
    })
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

/// Finds the marker's own exercise: the only TOML file outside any folder or zip. A student may have
/// sent their copy back, so once the class has an exercise, such a file counts only if no other
/// student's loose file came with it.
fn exercise_among(files: &[SentFile], has_exercise: bool) -> Option<usize> {
    let path = |index: &usize| &files[*index].path;
    let loose =
        (0..files.len()).filter(|own| is_loose(path(own)) && !may_be_marks(path(own), false));
    let (exercises, others): (Vec<_>, Vec<_>) = loose.partition(|own| is_toml(path(own)));
    match exercises[..] {
        [only] if others.is_empty() || !has_exercise => Some(only),
        _ => None,
    }
}
