//! Reads the files that a marker has chosen: a class, or marks that were saved.

use gridstep_document::open::{self, Content};
use gridstep_marking::{File, check_size};
use gridstep_workbench::marks::Marks;
use gridstep_workbench::{ChosenFile, sentences};

use crate::browser::files;

pub enum Intake {
    Class(Vec<File>),
    Saved(Box<Marks>),
    Refused(String),
}

pub async fn read(chosen: &[ChosenFile]) -> Intake {
    if let [only] = chosen
        && !only.path.to_ascii_lowercase().ends_with(".zip")
        && only.size <= open::MAX_BYTES as u64
        && let Ok(bytes) = files::read(only).await
        && open::recognise(&only.path, &bytes) == Ok(Content::Marks)
    {
        return match Marks::open(&bytes) {
            Ok(marks) => Intake::Saved(marks.into()),
            Err(error) => {
                Intake::Refused(format!("Cannot open {}. {}", only.path, sentences(&error)))
            }
        };
    }
    let is_wanted = |file: &&ChosenFile| File::is_wanted(&file.path, file.size);
    let bytes = chosen.iter().filter(is_wanted).map(|file| file.size).sum();
    if let Err(refusal) = check_size(chosen.len(), bytes) {
        return Intake::Refused(refusal.to_string());
    }
    let mut class = Vec::new();
    for file in chosen {
        let bytes = if is_wanted(&file) {
            files::read(file).await.ok()
        } else {
            None
        };
        class.push(match bytes {
            Some(bytes) => File::new(&file.path, bytes),
            None => File::unread(&file.path, file.size),
        });
    }
    Intake::Class(class)
}
