//! What the program has printed, and the keys that wait for it.

use gridstep_grid::Rules;
use gridstep_lc3::{Edit, Stop, machine};
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use super::asking;
use crate::app::{Panel, Send};
use crate::browser;
use crate::components::widgets::{Button, grouped, typed, when};
use crate::lab::terminal::{self, Style};
use crate::lab::{Request, Status};
use crate::state::session::View;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub panel: Panel,
    pub view: View,
    pub send: Send,
}

/// How much of the end of the output is drawn: some 35 grids at rest, and a screenful in a flood.
const BYTES_AT_REST: usize = 16_000;
const BYTES_WHILE_BUSY: usize = 3_000;

#[component]
pub fn Console(Props { panel, view, send }: &Props) -> Html {
    let lab = panel.lab();
    let machine = lab.run.as_ref().map(|run| run.machine());
    let (total, tail) = machine.map_or((0, &[][..]), |m| (m.console().total(), m.console().tail()));
    let shown = end_of(
        tail,
        if lab.is_busy() {
            BYTES_WHILE_BUSY
        } else {
            BYTES_AT_REST
        },
    );
    let log = use_node_ref();
    let scrolled_for = use_mut_ref(|| None);
    use_effect({
        let (log, text) = (log.clone(), (total, shown.len()));
        move || {
            let Some(log) = log.cast::<Element>() else {
                return;
            };
            // The projector view changes the height, and with it where the end is.
            let now = Some((text, log.client_height()));
            if scrolled_for.replace(now) != now {
                log.set_scroll_top(log.scroll_height());
            }
        }
    });
    let is_waiting = lab
        .run
        .as_ref()
        .is_some_and(|run| run.status == Status::Stopped(Stop::Input));
    use_effect_with((is_waiting, log.clone()), |(is_waiting, log)| {
        // After F8 in the editor, the moves would be typed into the source.
        let is_editing = || {
            matches!(
                browser::document().query_selector(".editor:focus-within"),
                Ok(Some(_))
            )
        };
        browser::focus(log.cast().filter(|_| *is_waiting && is_editing()));
    });
    let queued = machine.map_or(0, |machine| machine.queued_keys().len());
    let next_keys: String = (machine
        .into_iter()
        .flat_map(|machine| machine.queued_keys())
        .take(24))
    .map(|key| match key {
        b'\n' => '⏎',
        b' ' => '␣',
        0x21..0x7F => char::from(key),
        _ => '·',
    })
    .collect();

    // A field, since only that brings up a phone's keyboard.
    let oninput = send.reform(|event: InputEvent| {
        let keys = typed(&event).into_bytes();
        event
            .target_unchecked_into::<HtmlInputElement>()
            .set_value("");
        Request::Keys(keys).into()
    });
    let onkeydown = when(send, |event: KeyboardEvent| match &*event.key() {
        "Enter" => Some(Request::Keys(vec![b'\n']).into()),
        "Backspace" => Some(Request::Keys(vec![0x08]).into()),
        _ => None,
    });
    let (script, rules): (_, Rules) = (view.script.clone(), view.level().rules);
    let send_moves = send.reform(move |_| {
        // A key beyond ASCII is one invalid key to the rules, so it must be one byte here.
        let key = |command| u8::try_from(rules.key_for(command)).unwrap_or(b'?');
        Request::Keys(script.commands().iter().copied().map(key).collect()).into()
    });
    html! {
        <div class={classes!("console", "card", is_waiting.then_some("waiting"))}>
            <div class="heading">
                <h2>{"Console"}</h2>
                <span class="hint">
                    if is_waiting {
                        {"Waiting for a key"}
                    } else if total > shown.len() as u64 {
                        {format!("The end of {} characters", grouped(total))}
                    }
                </span>
            </div>
            <pre ref={log} role="log" aria-label="Console" tabindex="0" aria-busy={lab.is_busy().then_some("true")}>
                {for terminal::show(&machine::Console::decode(shown)).into_iter().map(styled)}
            </pre>
            <div class="heading">
                <input aria-label="Type keys" placeholder="Type keys" autocapitalize="off" autocomplete="off" spellcheck="false" {oninput} {onkeydown} />
                if queued > 0 {
                    <span class="hint queued">{format!("{} queued: ", grouped(queued as u64))}<code>{next_keys}</code></span>
                    {asking("Drop the queued keys", send, Request::Edit(Edit::DropKeys(queued))).icon("close").class("bare quiet").html()}
                }
                {Button::new("Send the script", send_moves).enabled(!view.script.commands().is_empty()).html()}
            </div>
        </div>
    }
}

/// At most `limit` bytes from the end, starting with a whole line where there is one.
fn end_of(output: &[u8], limit: usize) -> &[u8] {
    let end = &output[output.len().saturating_sub(limit)..];
    let first_line = end.iter().take(200).position(|&byte| byte == b'\n');
    &end[first_line
        .filter(|_| end.len() < output.len())
        .map_or(0, |length| length + 1)..]
}

fn styled((style, text): (Style, String)) -> Html {
    if style == Style::default() {
        return html! { {text} };
    }
    let rule =
        |name, colour: Option<u8>| colour.map(|colour| format!("{name}: var(--ansi-{colour});"));
    let colour = style.colour.or(style
        .background
        .map(|background| if background == 0 { 7 } else { 0 }));
    let rules = [
        rule("color", colour),
        rule("background", style.background),
        style.bold.then(|| "font-weight: 700".into()),
    ];
    html! { <span style={rules.into_iter().flatten().collect::<String>()}>{text}</span> }
}
