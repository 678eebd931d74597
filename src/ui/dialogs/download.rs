//! Every file that can be made from what is open.

use gridstep_workbench::Message;
use gridstep_workbench::storage::downloads::{Download, Offer};
use yew::prelude::*;

use crate::browser::files;
use crate::ui::board::image;
use crate::ui::context::{use_dispatch, use_model};
use crate::ui::widgets::{Button, Modal, with_code};

#[component]
pub fn DownloadDialog() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let workbench = model.read();
    let offers = use_memo(workbench.document().clone(), |_| workbench.downloads());
    let button = |file: Download| {
        dispatch
            .button(file.name.clone(), Message::Download(file))
            .icon("download")
            .html()
    };
    let row = |about: &str, buttons: Html| {
        html! { <li><p class="hint"><span>{with_code(about)}</span></p><div class="controls">{buttons}</div></li> }
    };
    let screen = workbench.code_screen();
    let playback = workbench.level_in_sight().and(workbench.playback());
    let pictures = playback.map(|playback| {
        let live = screen.and_then(|screen| screen.live_board());
        let svg = image::svg(&live.map_or_else(|| playback.picture(), |live| live.picture));
        let vector = button(Download::new("board.svg", &*svg));
        let png = dispatch.with(move |_| {
            files::download_as_png("board.png", svg.clone());
            Message::ShowDialog(None)
        });
        row(
            "The board as it stands, for slides.",
            html! { <>{vector}{Button::new("board.png", png).icon("download").html()}</> },
        )
    });
    html! {
        <Modal title="Download">
            <ul class="offers">
                for Offer { about, files } in offers.iter() {
                    {row(about, files.iter().cloned().map(button).collect())}
                }
                {pictures}
            </ul>
        </Modal>
    }
}
