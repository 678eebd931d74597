//! Gradescope numbers its folders, and names their students in one file beside them.

use std::collections::BTreeMap;

use granit_parser::{Event, Parser, ScanError};

use super::systems::{Sender, System};
use crate::{ClassError, File, Refusal};

pub(crate) const METADATA: &str = "submission_metadata.yml";

/// A submitter's fields, such as `:name` and `:sid`.
type Submitter = BTreeMap<String, String>;

/// Who sent each folder, by the folder's path. A group's folder has several senders.
pub(super) fn senders(metadata: &File) -> Result<BTreeMap<String, Vec<Sender>>, ClassError> {
    let cannot_open = |why| ClassError::CannotOpen {
        path: metadata.path.clone(),
        why,
    };
    let text = gridstep_text::decode(&metadata.bytes().map_err(cannot_open)?);
    let submissions = submitters(&text).map_err(|error| {
        let line = error.marker().line();
        let reason = format!("line {line} is not as Gradescope writes it, so export again");
        cannot_open(Refusal::Other(reason))
    })?;
    let beside = metadata.path.trim_end_matches(METADATA);
    let of_folder = |(folder, submitters): (String, Vec<Submitter>)| {
        let sender = |own: &Submitter| {
            let id = [":sid", ":email", ":name"]
                .iter()
                .find_map(|&key| own.get(key))
                .unwrap_or(&folder);
            let mut sender = Sender::new(System::Gradescope, id, own.get(":name").unwrap_or(id));
            let number = folder.trim_start_matches("submission_");
            sender.attempt.upload = number.parse().unwrap_or_default();
            sender
        };
        let senders = submitters.iter().map(sender).collect();
        (format!("{beside}{folder}"), senders)
    };
    Ok(submissions.into_iter().map(of_folder).collect())
}

fn submitters(yaml: &str) -> Result<BTreeMap<String, Vec<Submitter>>, ScanError> {
    let mut found = BTreeMap::<String, Vec<Submitter>>::new();
    for_each_value(yaml, |path, value| {
        if let [
            Step::Key(folder),
            Step::Key(list),
            Step::Item(index),
            Step::Key(field),
        ] = path
            && list == ":submitters"
            && !["", "~"].contains(&value.trim())
        {
            let all = found.entry(folder.clone()).or_default();
            all.resize(all.len().max(index + 1), Submitter::new());
            all[*index].insert(field.clone(), value.into());
        }
    })?;
    Ok(found)
}

/// Where the reader is in a list or mapping that is open.
enum Step {
    Item(usize),
    BeforeKey,
    Key(String),
}

/// Nearly all of the file is an autograder's output, which can run to megabytes, so no tree is built.
fn for_each_value(yaml: &str, mut take: impl FnMut(&[Step], &str)) -> Result<(), ScanError> {
    let mut path = Vec::new();
    for event in Parser::new_from_str(yaml) {
        let ends_value = match (event?.0, path.last_mut()) {
            (Event::SequenceStart { .. }, _) => {
                path.push(Step::Item(0));
                false
            }
            (Event::MappingStart { .. }, _) => {
                path.push(Step::BeforeKey);
                false
            }
            (Event::Scalar { value, .. }, Some(step @ Step::BeforeKey)) => {
                *step = Step::Key(value.into());
                false
            }
            (Event::Scalar { value, .. }, _) => {
                take(&path, &value);
                true
            }
            (Event::SequenceEnd { .. } | Event::MappingEnd { .. }, _) => path.pop().is_some(),
            (other, _) => matches!(other, Event::Alias { .. }),
        };
        match path.last_mut().filter(|_| ends_value) {
            Some(Step::Item(index)) => *index += 1,
            Some(step) => *step = Step::BeforeKey,
            None => {}
        }
    }
    Ok(())
}
