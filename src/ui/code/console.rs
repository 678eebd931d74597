//! What the program has printed, and the keys that wait for it.

use gridstep_language::Stop;
use gridstep_text::grouped;
use gridstep_workbench::code::terminal::{self, Style};
use gridstep_workbench::code::{Request, RunState};
use gridstep_workbench::keys::keys_between;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use crate::ui::context::{use_dispatch, use_model};
use crate::ui::widgets::with_code;

/// How much of the end of the output is drawn: some 35 grids at rest, and a screenful in a flood.
const BYTES_AT_REST: usize = 16_000;
const BYTES_WHILE_BUSY: usize = 3_000;

#[component]
pub fn Console() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let workbench = model.read();
    let screen = workbench.code_screen();
    let run = screen.and_then(|screen| screen.started());
    let is_busy = screen.is_some_and(|screen| screen.is_at_full_speed());
    let most = if is_busy {
        BYTES_WHILE_BUSY
    } else {
        BYTES_AT_REST
    };
    let (total, tail) = run
        .map(|run| run.debugger().console(most))
        .unwrap_or_default();
    let is_cut = total > most as u64;
    let runs = use_memo(tail, |tail| {
        terminal::show(if is_cut { from_whole_line(tail) } else { tail })
    });

    let log = use_node_ref();
    let layout = (
        workbench.mode(),
        workbench.preferences(),
        screen.map(|screen| screen.editing().shows_source()),
    );
    use_effect_with((runs.clone(), layout, log.clone()), |(.., log)| {
        if let Some(log) = log.cast::<Element>() {
            log.set_scroll_top(log.scroll_height());
        }
    });

    // What the field has already sent of the word that a phone's keyboard is composing.
    let sent = use_mut_ref(String::new);
    let send_input = Callback::from({
        let dispatch = dispatch.clone();
        move |(field, is_composing): (HtmlInputElement, bool)| {
            let keys = keys_between(&sent.replace(field.value()), &field.value());
            if !is_composing {
                field.set_value("");
                sent.take();
            }
            if !keys.is_empty() {
                dispatch.send(Request::Type(keys));
            }
        }
    });
    let field = use_node_ref();
    use_effect_with(field.clone(), {
        let send_input = send_input.clone();
        move |field| {
            let listener = field.cast::<HtmlInputElement>().map(|field| {
                gloo_events::EventListener::new(&field.clone(), "compositionend", move |_| {
                    send_input.emit((field.clone(), false))
                })
            });
            move || drop(listener)
        }
    });

    let is_waiting = run.is_some_and(|run| *run.state() == RunState::Stopped(Stop::Input));
    let queued = run
        .map(|run| run.debugger().queued_keys())
        .unwrap_or_default();
    let control = runs.iter().find(|(style, _)| style.is_control);
    html! {
        <div class={classes!("console", is_waiting.then_some("waiting"), run.is_none().then_some("unstarted"))}>
            <pre ref={log} role="log" aria-label="Console" tabindex="0" aria-busy={is_busy.then_some("true")}>
                {for runs.iter().map(styled)}
            </pre>
            if let Some((_, code)) = control {
                <p class="hint"><span>{with_code(&format!("`{code}` is a character with no picture. To print a digit, add x30 to it first."))}</span></p>
            }
            <div class="heading">
                <input ref={field} id="console-keys" aria-label="Type keys" placeholder="Type keys" autocapitalize="off" autocomplete="off" spellcheck="false"
                    oninput={send_input.reform(|event: InputEvent| (event.target_unchecked_into(), event.is_composing()))} />
                if !queued.is_empty() {
                    <span class="hint queued">{format!("{} queued: ", grouped(queued.len() as u64))}<code>{first_keys(&queued)}</code></span>
                    {dispatch.button("Drop the queued keys", Request::DropKeys).icon("close").class("bare quiet").html()}
                } else if is_cut {
                    <span class="hint">{format!("The end of {} characters", grouped(total))}</span>
                }
            </div>
        </div>
    }
}

/// Drops the part of a line that the output was cut in.
fn from_whole_line(output: &str) -> &str {
    let first_line = output.bytes().take(200).position(|byte| byte == b'\n');
    &output[first_line.map_or(0, |length| length + 1)..]
}

fn first_keys(queued: &[u8]) -> String {
    let picture = |&key: &u8| match key {
        b'\n' => '⏎',
        b' ' => '␣',
        0x21..0x7F => char::from(key),
        _ => '·',
    };
    queued.iter().take(24).map(picture).collect()
}

fn styled((style, text): &(Style, String)) -> Html {
    if style.is_control {
        return html! { <span class="control">{text}</span> };
    } else if *style == Style::default() {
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
    html! { <span ~style={rules.into_iter().flatten().collect::<String>()}>{text}</span> }
}
