//! The link to what is on the page.

use gridstep_document::link;

use crate::lessons::OWN_WORK;
use crate::{Screen, Workbench};

/// Browsers refuse to open an address longer than this.
const LONGEST_ADDRESS: usize = 1 << 20;

impl Workbench {
    /// The link's fragment. The person's work is their source or, in a course, all that they have
    /// done in this lesson. An error is a sentence.
    pub fn link(&self, with_work: bool) -> Result<String, String> {
        let (document, step) = (self.document(), self.session().step());
        let fragment = match self.course_link().transpose()? {
            Some(course) if with_work && self.screen != Screen::Writing => {
                link::write(document, step).map(|work| format!("{course}&{work}"))
            }
            Some(course) => Ok(course),
            None => match self.level_in_sight() {
                Some(level) if !with_work => link::write(&level.clone().into(), step),
                Some(_) => link::write(document, step),
                None => link::write(&self.code().clone().into(), 0),
            },
        };
        let fitting = fragment.ok().filter(|own| own.len() <= LONGEST_ADDRESS);
        fitting.ok_or_else(|| "This is too large for a link.".into())
    }

    /// The fragment that leads out of an embed, with everything as it is there.
    pub fn link_to_full_page(&self) -> Result<String, String> {
        let is_own = self.course().is_some() && self.workspace.draft_id().is_some();
        Ok(self.link(self.has_work_to_share())? + if is_own { OWN_WORK } else { "" })
    }

    /// Whether the link holds the source in any case, because a program with no board is nothing else.
    pub fn shares_only_source(&self) -> bool {
        self.level_in_sight().is_none() && self.course().is_none() && self.screen != Screen::Writing
    }

    /// Whether there is work that the link may hold or leave out.
    pub fn has_work_to_share(&self) -> bool {
        match self.course() {
            Some(_) => {
                self.workspace.draft_id().is_some() || self.document() != self.session().original()
            }
            None => !self.document().code.files.is_empty() && self.level_in_sight().is_some(),
        }
    }
}
