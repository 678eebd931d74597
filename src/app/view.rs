//! Lays the components out.

use yew::prelude::*;

use super::{App, Dialog, Mode, Send};
use crate::components::about::About;
use crate::components::board_editor::BoardEditor;
use crate::components::download::DownloadDialog;
use crate::components::header::{Header, embedded_header, projector_header};
use crate::components::lab::{self, live};
use crate::components::moves::Moves;
use crate::components::notice::NoticeBar;
use crate::components::output::Output;
use crate::components::puzzle::Puzzle;
use crate::components::scene::Scene;
use crate::components::status::{Counts, Status};
use crate::components::transport::Transport;
use crate::components::{compare, dialogs, marker, parts, share};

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
        let shared = || share::Props {
            document: view.document.clone(),
            step: view.step,
            send: send.clone(),
        };
        let (class, header) = match self.mode {
            Mode::Full => (
                "page",
                html! { <Header rules={view.level().rules} sharing={self.sharing} {has_panel} {send} /> },
            ),
            Mode::Projector => ("page projector", projector_header(has_panel, send)),
            Mode::Embedded => (
                "page embedded",
                embedded_header(parts::full_page_link(shared(), true)),
            ),
        };
        html! {
            <div {class}>
                {header}
                <div class="bars">
                    <NoticeBar notice={desk.notice.clone()} {send} />
                    if self.sharing {
                        {parts::share(shared(), true)}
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
                        {parts::panel(lab::Props { panel: panel.clone(), view: view.clone(), opened: desk.opened(), send: send.clone() }, true)}
                    }
                </main>
                {self.lasting_dialogs(send)}
                // A bare `None` would shift the elements before it, and Yew would make them afresh.
                {self.open_dialog(live_scene, send).unwrap_or_default()}
            </div>
        }
    }

    /// These keep what is in them while they are closed.
    fn lasting_dialogs(&self, send: &Send) -> Html {
        let marks = self.dialog == Some(Dialog::Mark);
        let marker = marker::Props {
            is_open: marks,
            class: self.class.clone(),
            send: send.clone(),
        };
        let compares = self.dialog == Some(Dialog::Compare);
        let compare = compare::Props {
            is_open: compares,
            view: self.desk.view().clone(),
            send: send.clone(),
        };
        html! { <>{parts::marker(marker, marks)}{parts::compare(compare, compares)}</> }
    }

    fn open_dialog(&self, live_scene: Option<Scene>, send: &Send) -> Option<Html> {
        let desk = &self.desk;
        let dialog = self.dialog.clone()?;
        let drafts = match dialog {
            Dialog::Compare | Dialog::Mark => return None,
            // It is how work is kept where storage fails, so it must not wait for the network.
            Dialog::Download => {
                let scene = live_scene.unwrap_or_else(|| Scene::of(desk.view()));
                let document = desk.view().document.clone();
                return Some(
                    html! { <DownloadDialog {document} code={self.code()} {scene} {send} /> },
                );
            }
            Dialog::Drafts => desk.drafts().list(),
            _ => Vec::new(),
        };
        let props = dialogs::Props {
            dialog,
            drafts,
            open: desk.saved_as().map(String::from),
            send: send.clone(),
        };
        Some(parts::dialogs(props, true))
    }
}
