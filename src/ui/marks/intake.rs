//! Reads the files that a marker has chosen: a class, the exercise that it is for, or saved marks.

use gridstep_assignments::exercise::Exercise;
use gridstep_document::open::{self, Content};
use gridstep_marking::{File, check_size};
use gridstep_text::decode;
use gridstep_workbench::lessons::refusal;
use gridstep_workbench::marks::Marks;
use gridstep_workbench::marks::handover::exercise_among;
use gridstep_workbench::{ChosenFile, sentences};

use crate::browser::files;

#[derive(Default)]
pub struct Intake {
    pub saved: Option<Box<Marks>>,
    /// The text of an exercise.
    pub exercise: Option<String>,
    pub class: Vec<File>,
}

/// An error is one or two sentences.
pub async fn read(chosen: &[ChosenFile], has_exercise: bool) -> Result<Intake, String> {
    // Saved marks are known by their content, and may be larger than any student's file.
    let may_be_marks = |file: &ChosenFile| {
        chosen.len() == 1
            && file.size <= open::MAX_BYTES as u64
            && !file.path.to_ascii_lowercase().ends_with(".zip")
    };
    let is_wanted = |file: &&ChosenFile| File::is_wanted(&file.path, file.size);
    let bytes = chosen.iter().filter(is_wanted).map(|file| file.size).sum();
    check_size(chosen.len(), bytes).map_err(|refusal| refusal.to_string())?;
    let (mut intake, exercise) = (Intake::default(), exercise_among(chosen, has_exercise));
    for file in chosen {
        let bytes = match is_wanted(&file) || may_be_marks(file) {
            true => files::read(file).await.ok(),
            false => None,
        };
        let path = &file.path;
        let is_own = may_be_marks(file) || Some(file) == exercise;
        let content =
            (bytes.as_ref().filter(|_| is_own)).and_then(|bytes| open::content(path, bytes).ok());
        match (bytes, content) {
            (Some(bytes), Some(Content::Marks)) => {
                let unreadable = |error| format!("Cannot open {path}. {}", sentences(&error));
                intake.saved = Some(Marks::open(&bytes).map_err(unreadable)?.into());
            }
            (Some(bytes), Some(Content::Toml)) => {
                let text = decode(&bytes);
                (Exercise::read(&text).and_then(|own| own.ready()))
                    .map_err(|error| refusal(path, &error))?;
                intake.exercise = Some(text);
            }
            (Some(bytes), _) if is_wanted(&file) => intake.class.push(File::new(path, bytes)),
            _ => intake.class.push(File::unread(path, file.size)),
        }
    }
    Ok(intake)
}
