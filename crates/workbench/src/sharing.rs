//! The link to what is on the page.

use gridstep_document::{Document, link};

use crate::Workbench;

/// Browsers refuse to open an address longer than this.
const LONGEST_ADDRESS: usize = 1 << 20;

impl Workbench {
    /// The link's fragment. The person's work is their source or, in a course, all that they have
    /// done in this lesson. An error is a sentence.
    pub fn link(&self, with_work: bool) -> Result<String, String> {
        let (document, step) = (self.document(), self.playback().step);
        let course = self.courses().and_then(|courses| courses.link(self));
        let fragment = match course.transpose()? {
            Some(course) if with_work && !self.is_writing() => {
                link::write(document, step).map(|work| format!("{course}&{work}"))
            }
            Some(course) => Ok(course),
            None if with_work => link::write(document, step),
            None => link::write(&Document::from(document.level.clone()), step),
        };
        let fitting = fragment.ok().filter(|own| own.len() <= LONGEST_ADDRESS);
        fitting.ok_or_else(|| "This is too large for a link.".into())
    }

    /// Whether there is any such work.
    pub fn has_work_to_share(&self) -> bool {
        match self.course() {
            Some(_) => {
                self.workspace.draft_id().is_some() || self.document() != self.session().original()
            }
            None => !self.document().code.files.is_empty() && !self.is_writing(),
        }
    }
}
