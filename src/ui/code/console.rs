//! What the program has printed, and the keys that wait for it.

use gridstep_language::Stop;
use gridstep_text::grouped;
use gridstep_workbench::code::terminal::{self, Style};
use gridstep_workbench::code::{Request, RunState};
use gridstep_workbench::keys::keys_between;
use gridstep_workbench::storage::downloads::Download;
use gridstep_workbench::{Message, Workbench};
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use crate::ui::context::{use_dispatch, use_model};
use crate::ui::widgets::{Button, with_code};

/// How much of the end of the output is drawn: over 1,000 full lines at rest, and a screenful in a flood.
const BYTES_AT_REST: usize = 96_000;
const BYTES_WHILE_BUSY: usize = 3_000;
/// More than this would take the browser seconds to lay out, so it is left to the download.
const MOST_BYTES: usize = 16 * BYTES_AT_REST;

#[component]
pub fn Console() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let workbench = model.read();
    let screen = workbench.code_screen();
    let run = screen.and_then(|screen| screen.started());
    let is_busy = screen.is_some_and(|screen| screen.is_at_full_speed());
    let printed = |most| (run.map(|run| run.debugger().console(most))).unwrap_or_default();
    let (total, _) = printed(0);
    // The length of the output when more of it was asked for, and how much. New output ends the wish.
    let wish = use_state(|| None);
    let wished = wish.filter(|&(length, _)| length == total);
    let most = match wished {
        _ if is_busy => BYTES_WHILE_BUSY,
        Some((_, most)) => most,
        None => BYTES_AT_REST,
    };
    let (_, tail) = printed(most);
    let is_cut = total > most as u64;
    let has_earlier = is_cut && !is_busy && tail.len() >= most && most < MOST_BYTES;
    let runs = use_memo(tail, |tail| {
        terminal::show(if is_cut { from_whole_line(tail) } else { tail })
    });

    let log = use_node_ref();
    let show_earlier = Callback::from(move |_| wish.set(Some((total, 4 * most))));
    // The log is laid out from its end, so it keeps its place when it is resized or gains earlier output.
    use_effect_with((total, log.clone()), |(_, log)| {
        if let Some(log) = log.cast::<Element>() {
            log.set_scroll_top(0);
        }
    });
    let download = dispatch.with({
        let model = model.clone();
        move |_| Message::Download(output_file(&model.read()))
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
    let advice = screen.and_then(|screen| terminal::advice(&runs, screen.toolchain().language()));
    html! {
        <div class={classes!("console", is_waiting.then_some("waiting"), run.is_none().then_some("unstarted"))}>
            if is_cut {
                <div class="heading cut">
                    <span class="hint">{format!("The end of {} characters", grouped(total))}</span>
                    if has_earlier {
                        {Button::new("Show earlier output", show_earlier).class("link").html()}
                    }
                </div>
            }
            <pre ref={log} role="log" aria-label="Console" tabindex="0" aria-busy={is_busy.then_some("true")}>
                <samp>{for runs.iter().map(styled)}</samp>
            </pre>
            if let Some(advice) = advice {
                <p class="hint"><span>{with_code(&advice)}</span></p>
            }
            <div class="heading keys">
                <input ref={field} id="console-keys" aria-label="Type keys" placeholder="Type keys" autocapitalize="off" autocomplete="off" spellcheck="false"
                    oninput={send_input.reform(|event: InputEvent| (event.target_unchecked_into(), event.is_composing()))} />
                if !queued.is_empty() {
                    <span class="hint queued">{format!("{} queued: ", grouped(queued.len() as u64))}<code>{first_keys(&queued)}</code></span>
                    {dispatch.button("Drop the queued keys", Request::DropKeys).icon("close").class("bare quiet").html()}
                }
                {Button::new("Download the output", download).icon("download").class("bare quiet").enabled(total > 0).html()}
            </div>
        </div>
    }
}

fn output_file(workbench: &Workbench) -> Download {
    let run = workbench.code_screen().and_then(|screen| screen.run());
    let text = run.map(|run| run.debugger().console(usize::MAX).1);
    Download::new("output.txt", text.unwrap_or_default())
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
