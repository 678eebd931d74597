//! Reads the files that a marker has chosen.

use gridstep_marking::{File, check_size};
use gridstep_workbench::ChosenFile;
use gridstep_workbench::marks::{Intake, SentFile};

use crate::browser::files;

/// An error is one or two sentences.
pub async fn read(chosen: &[ChosenFile], has_exercise: bool) -> Result<Intake, String> {
    let of_class = (chosen.iter()).filter(|file| File::is_wanted(&file.path, file.size));
    check_size(chosen.len(), of_class.map(|file| file.size).sum())
        .map_err(|refusal| refusal.to_string())?;
    let mut sent = Vec::new();
    for file in chosen {
        let bytes = match Intake::wants(&file.path, file.size, chosen.len() == 1) {
            true => files::read(file).await.ok(),
            false => None,
        };
        sent.push(SentFile {
            path: file.path.clone(),
            size: file.size,
            contents: bytes.map(Into::into),
        });
    }
    Intake::new(sent, has_exercise)
}
