//! Lays the components out.

use yew::prelude::*;

use super::{App, Dialog, Mode, Send};
use crate::components::about::About;
use crate::components::board_editor::BoardEditor;
use crate::components::download::DownloadDialog;
use crate::components::header::{Header, embedded_header, projector_header};
use crate::components::help::help;
use crate::components::lab::{LabPanel, live};
use crate::components::library::{DraftsDialog, ExamplesDialog, LevelsDialog};
use crate::components::marker::Marker;
use crate::components::moves::Moves;
use crate::components::notice::NoticeBar;
use crate::components::output::Output;
use crate::components::paste::PasteDialog;
use crate::components::puzzle::Puzzle;
use crate::components::scene::Scene;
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
        let has_panel = self.panel.is_some();
        let (class, header) = match self.mode {
            Mode::Full => (
                "page",
                html! { <Header rules={view.level().rules} sharing={self.sharing} {has_panel} {send} /> },
            ),
            Mode::Projector => ("page projector", projector_header(has_panel, send)),
            Mode::Embedded => ("page embedded", embedded_header(view)),
        };
        html! {
            <div {class}>
                {header}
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
                            live={live_scene.clone()}
                            can_undo={session.undo().can_undo()}
                            can_redo={session.undo().can_redo()}
                            {send}
                        />
                        {live_status.unwrap_or_else(|| html! { <Status view={view.clone()} /> })}
                        if !has_panel {
                            <Puzzle view={view.clone()} {send} />
                        }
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
                <Marker is_open={self.dialog == Some(Dialog::Mark)} class={self.class.clone()} {send} />
                // A bare `None` would shift the elements before it, and Yew would make them afresh.
                {self.open_dialog(live_scene, send).unwrap_or_default()}
            </div>
        }
    }

    fn open_dialog(&self, live_scene: Option<Scene>, send: &Send) -> Option<Html> {
        let desk = &self.desk;
        Some(match self.dialog.as_ref()? {
            Dialog::Levels => html! { <LevelsDialog {send} /> },
            Dialog::Examples => html! { <ExamplesDialog {send} /> },
            Dialog::Help => help(send),
            Dialog::Mark => return None,
            Dialog::Drafts => html! {
                <DraftsDialog drafts={desk.drafts().list()} open={desk.saved_as().map(String::from)} {send} />
            },
            Dialog::Download => {
                html! { <DownloadDialog document={desk.view().document.clone()} code={self.code()} scene={live_scene.unwrap_or_else(|| Scene::of(desk.view()))} {send} /> }
            }
            Dialog::Paste(text) => html! { <PasteDialog text={text.clone()} {send} /> },
        })
    }
}
