//! Gradescope numbers its folders, and names their students in one file beside them.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::systems::{Sender, System};
use crate::{ClassError, File, Refusal};

pub(crate) const METADATA: &str = "submission_metadata.yml";

#[derive(Deserialize)]
struct Submission {
    #[serde(rename = ":submitters", default)]
    submitters: Vec<Submitter>,
}

#[derive(Deserialize)]
struct Submitter {
    #[serde(rename = ":name")]
    name: Option<String>,
    #[serde(rename = ":sid")]
    sid: Option<String>,
    #[serde(rename = ":email")]
    email: Option<String>,
}

/// Who sent each folder, by the folder's path. A group's folder has several senders.
pub(super) fn senders(metadata: &File) -> Result<BTreeMap<String, Vec<Sender>>, ClassError> {
    let cannot_open = |why| ClassError::CannotOpen {
        path: metadata.path.clone(),
        why,
    };
    let text = gridstep_text::decode(&metadata.bytes().map_err(cannot_open)?);
    let submissions: BTreeMap<String, Submission> =
        serde_saphyr::from_str(&text).map_err(|error| {
            let line = error.location().map_or(1, |place| place.line());
            let reason = format!("line {line} is not as Gradescope writes it, so export again");
            cannot_open(Refusal::Other(reason))
        })?;
    let beside = metadata.path.trim_end_matches(METADATA);
    let of_folder = |(folder, submission): (String, Submission)| {
        let sender = |Submitter { name, sid, email }| {
            let given = |text: Option<String>| text.filter(|text| !text.trim().is_empty());
            let id = given(sid).or(given(email)).or(given(name.clone()));
            let id = id.unwrap_or_else(|| folder.clone());
            let mut sender = Sender::new(System::Gradescope, &id, name.as_ref().unwrap_or(&id));
            let number = folder.trim_start_matches("submission_");
            sender.attempt.upload = number.parse().unwrap_or_default();
            sender
        };
        let senders = submission.submitters.into_iter().map(sender).collect();
        (format!("{beside}{folder}"), senders)
    };
    Ok(submissions.into_iter().map(of_folder).collect())
}
