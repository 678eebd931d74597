//! Bringing the routines of a student's earlier assignment into the one that builds on it.

use std::cmp::Reverse;

use gridstep_judge::{BroughtIn, Build, stand_ins_in_words};
use gridstep_language::Code;
use gridstep_text::listed;

use super::{CodeScreen, Request};
use crate::{Effect, FileAction, Message, Notice, Purpose, Screen, Workbench};

/// How many drafts are offered, and how many of the newest are assembled to find them.
const OFFERED: usize = 3;
const SEARCHED: usize = 40;

impl CodeScreen {
    /// Adds to a status that Gridstep stands in for some routines, unless the status has a question of its own.
    pub(super) fn with_stand_ins(&self, mut status: Notice) -> Notice {
        if let Some(words) = self
            .run
            .as_ref()
            .and_then(|run| stand_ins_in_words(&run.loaded.stood_in))
            && status.actions.is_empty()
        {
            status.text += &format!(" {words}");
            status = status.offering("Bring in my own", FileAction::FindEarlierWork);
        }
        status
    }

    fn bring_in(&self, earlier: Code) -> Option<BroughtIn> {
        self.run_for()?.bring_in(&self.build, &Build::new(earlier))
    }
}

impl Workbench {
    /// Offers the newest drafts in which a missing routine is written, or else goes straight to a file.
    pub(super) fn find_earlier_work(&mut self) {
        let Some(screen) = self.code_screen() else {
            return;
        };
        let mut drafts = Vec::from_iter(self.workspace.drafts().iter());
        drafts.sort_by_key(|entry| Reverse(entry.changed()));
        let programs = (drafts.iter().filter_map(|entry| entry.read()))
            .map(|stored| &stored.draft.document.code)
            .filter(|code| Screen::for_code(code) == Some(self.screen));
        let useful =
            (programs.take(SEARCHED)).filter(|&code| screen.bring_in(code.clone()).is_some());
        let mut notice = Notice::news("Which program holds your own routines?");
        for code in useful.take(OFFERED) {
            let label = format!("The draft {}", code.files[0].name);
            // Of two drafts with one name, only the newer could be told by it.
            if notice.actions.iter().all(|(own, _)| *own != label) {
                notice = notice.offering(label, FileAction::BringIn(code.clone()));
            }
        }
        let choose = Effect::ChooseFiles(Purpose::BringIn);
        match notice.actions.is_empty() {
            true => self.effects.push(choose),
            false => self.workspace.notice = Some(notice.offering("A file", Message::Ask(choose))),
        }
    }

    pub(crate) fn bring_in(&mut self, earlier: Code) {
        let names = listed(earlier.files.iter().map(|file| &file.name));
        let Some(brought) = self
            .code_screen()
            .and_then(|screen| screen.bring_in(earlier))
        else {
            self.workspace.notice = Some(Notice::problem(format!(
                "Nothing was brought in from {names}. Choose a source that has no errors, and in which a missing routine is written."
            )));
            return;
        };
        self.workspace.notice = None;
        let before = self.workspace.branch();
        self.set_files(brought.code);
        self.ask(Request::Restart);
        let routines = listed(brought.routines.iter().map(|name| format!("`{name}`")));
        self.workspace.tell_with_undo(
            &format!("Brought in {routines} from {}.", brought.from),
            before,
        );
    }
}
