//! Lays the components out.

use yew::prelude::*;

use super::{App, Dialog, Send};
use crate::components::about::About;
use crate::components::board_editor::BoardEditor;
use crate::components::download::DownloadDialog;
use crate::components::header::Header;
use crate::components::lab::{LabPanel, live};
use crate::components::library::{DraftsDialog, ExamplesDialog, LevelsDialog};
use crate::components::moves::Moves;
use crate::components::notice::NoticeBar;
use crate::components::output::Output;
use crate::components::paste::PasteDialog;
use crate::components::share::Share;
use crate::components::status::{Counts, Status};
use crate::components::transport::Transport;

impl App {
    pub(super) fn page(&self, send: &Send) -> Html {
        let (desk, session) = (&self.desk, self.desk.session());
        let view = session.view();
        let live = self
            .panel
            .as_ref()
            .and_then(|panel| live::board(&panel.lab(), send));
        let (live_scene, live_status) = live.unzip();
        html! {
            <>
                <Header rules={view.level().rules} sharing={self.sharing} has_panel={self.panel.is_some()} {send} />
                <div class="bars">
                    <NoticeBar notice={desk.notice.clone()} {send} />
                    if self.sharing {
                        <Share document={view.document.clone()} step={view.step} {send} />
                    }
                </div>
                <main class={self.panel.as_ref().map(|_| "with-panel")}>
                    <div class="stage">
                        <BoardEditor
                            view={view.clone()}
                            opened={desk.opened()}
                            live={live_scene}
                            can_undo={session.undo().can_undo()}
                            can_redo={session.undo().can_redo()}
                            {send}
                        />
                        {live_status.unwrap_or_else(|| html! { <Status view={view.clone()} /> })}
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
                    if let Some(panel) = &self.panel {
                        <LabPanel panel={panel.clone()} view={view.clone()} opened={desk.opened()} {send} />
                    }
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
            Dialog::Examples => html! { <ExamplesDialog {send} /> },
            Dialog::Drafts => html! {
                <DraftsDialog drafts={desk.drafts().list()} open={desk.saved_as().map(String::from)} {send} />
            },
            Dialog::Download => {
                html! { <DownloadDialog document={desk.view().document.clone()} code={self.code()} {send} /> }
            }
            Dialog::Paste(text) => html! { <PasteDialog text={text.clone()} {send} /> },
        })
    }
}
