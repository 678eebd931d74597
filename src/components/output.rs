//! The exact report or console text for the moves so far.

use gridstep_grid::rules::Output as Kind;
use web_sys::Element;
use yew::prelude::*;

use super::SessionProps;
use super::widgets::{Button, CopyButton, grouped};
use crate::app::{Dialog, Message};
use crate::state::notice::Notice;

/// Each move prints a whole grid, so a console of more moves than this shows only its end.
const MOVES_SHOWN_WHOLE: usize = 200;
const MOVES_AT_END: usize = 20;
/// 45 MB of console text.
const MOVES_COPIED: usize = 100_000;

#[component]
pub fn Output(SessionProps { view, send }: &SessionProps) -> Html {
    let is_console = matches!(view.level().rules.output, Kind::Console { .. });
    let is_cut = is_console && view.step > MOVES_SHOWN_WHOLE;
    let hidden = if is_cut { view.step - MOVES_AT_END } else { 0 };
    let text: Option<String> = view
        .play()
        .map(|play| play.output_parts(hidden..view.step).collect());
    let region = use_node_ref();
    use_effect_with(text.clone(), {
        let region = region.clone();
        move |_| {
            if let Some(region) = region.cast::<Element>() {
                region.set_scroll_top(if is_console {
                    region.scroll_height()
                } else {
                    0
                });
            }
        }
    });
    let whole = Callback::from({
        let (view, send) = (view.clone(), send.clone());
        move |()| {
            if is_console && view.step > MOVES_COPIED {
                send.emit(Message::Notify(Some(Notice::problem(
                    "The console is too long to copy after 100,000 moves. \
                     Download the jungle, and `gridstep simba` prints all of it.",
                ))));
                return None;
            }
            Some(view.play()?.output(view.step))
        }
    });
    html! {
        <div class="output card">
            <div class="heading">
                <h2>{"Output"}</h2>
                if hidden > 0 {
                    <span class="hint">{format!("The first {} moves are not shown, but are copied.", grouped(hidden as u64))}</span>
                }
                if !is_console {
                    {Button::new("Test my program", send.reform(|_| Message::Show(Some(Dialog::Compare)))).icon("class").class("quiet").html()}
                }
                <CopyButton label="Copy output" text={whole} />
            </div>
            <pre ref={region} role="region" aria-label="Output" tabindex="0">{text}</pre>
        </div>
    }
}
