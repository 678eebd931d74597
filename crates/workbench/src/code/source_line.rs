//! A line of the source, by its file and number.

use gridstep_language::Code;

/// A line of a file as it is in the editor now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    pub file: String,
    /// Counted from 1.
    pub number: usize,
}

impl SourceLine {
    /// The first line of the code that holds these words.
    pub(crate) fn first_with(code: &Code, words: &str) -> Option<Self> {
        code.files.iter().find_map(|file| {
            let index = file.text.lines().position(|line| line.contains(words))?;
            Some(Self {
                file: file.name.clone(),
                number: index + 1,
            })
        })
    }
}
