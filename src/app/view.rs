//! Lays the components out.

use yew::prelude::*;

use super::{App, Dialog, Send};
use crate::components::about::About;
use crate::components::board_editor::BoardEditor;
use crate::components::dialogs::{DownloadDialog, PasteDialog};
use crate::components::header::Header;
use crate::components::library::{DraftsDialog, LevelsDialog};
use crate::components::moves::Moves;
use crate::components::notice::NoticeBar;
use crate::components::output::Output;
use crate::components::share::Share;
use crate::components::status::{Counts, Status};
use crate::components::transport::Transport;

impl App {
    pub(super) fn page(&self, send: &Send) -> Html {
        let (desk, session) = (&self.desk, self.desk.session());
        let view = session.view();
        html! {
            <>
                <Header rules={view.level().rules} sharing={self.sharing} {send} />
                <div class="bars">
                    <NoticeBar notice={desk.notice.clone()} {send} />
                    if self.sharing {
                        <Share document={view.document.clone()} step={view.step} {send} />
                    }
                </div>
                <main>
                    <div class="stage">
                        <BoardEditor
                            view={view.clone()}
                            opened={desk.opened()}
                            can_undo={session.undo().can_undo()}
                            can_redo={session.undo().can_redo()}
                            {send}
                        />
                        <Status view={view.clone()} />
                    </div>
                    <div class="side">
                        <About
                            document={view.document.clone()}
                            is_changed={view.document != *session.original()}
                            is_stored={desk.saved_as().map(|id| desk.drafts().last_save(id).is_ok())}
                            {send}
                        />
                        <Transport view={view.clone()} {send} />
                        <Moves view={view.clone()} {send} />
                        <Counts view={view.clone()} />
                        <Output view={view.clone()} {send} />
                    </div>
                </main>
                // A bare `None` would shift the elements before it, and Yew would make them afresh.
                {self.open_dialog(send).unwrap_or_default()}
            </>
        }
    }

    fn open_dialog(&self, send: &Send) -> Option<Html> {
        let desk = &self.desk;
        Some(match self.dialog.as_ref()? {
            Dialog::Levels => html! { <LevelsDialog {send} /> },
            Dialog::Drafts => html! {
                <DraftsDialog drafts={desk.drafts().list()} open={desk.saved_as().map(String::from)} {send} />
            },
            Dialog::Download => {
                html! { <DownloadDialog document={desk.view().document.clone()} {send} /> }
            }
            Dialog::Paste(text) => html! { <PasteDialog text={text.clone()} {send} /> },
        })
    }
}
