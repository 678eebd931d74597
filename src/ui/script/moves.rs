//! The move script: a real textarea, over a copy of its text that carries the marks.

use gridstep_grid::Direction;
use gridstep_grid::script::MAX_PROBLEMS;
use gridstep_text::grouped;
use gridstep_workbench::sentences;
use gridstep_workbench::session::{Edit, Playback};
use web_sys::{Element, HtmlElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::{PlaybackProps, highlights, packing};
use crate::ui::context::{Dispatch, use_dispatch};
use crate::ui::widgets::{icon, typed, with_code};

/// Past this many bytes lines stop wrapping, so that only the text in sight needs a copy.
const LONGEST_WRAPPED: usize = 20_000;

#[component]
pub fn Moves(PlaybackProps { playback }: &PlaybackProps) -> Html {
    let dispatch = use_dispatch();
    let text = use_memo(playback.level.clone(), |level| {
        packing::packed(&level.moves)
    });
    let (textarea, ruler, copy) = (use_node_ref(), use_node_ref(), use_node_ref());
    let scroll = use_state_eq(|| (0, 0));
    let wraps = text.len() <= LONGEST_WRAPPED;

    // The text is written only when it differs, so that typing keeps its caret and its undo.
    use_effect_with((text.clone(), textarea.clone()), |(text, textarea)| {
        let textarea = textarea.cast::<HtmlTextAreaElement>();
        if let Some(textarea) = textarea.filter(|own| own.value() != **text) {
            textarea.set_value(text);
        }
    });
    use_effect_with(playback.step, {
        let (playback, textarea, ruler, copy) = (
            playback.clone(),
            textarea.clone(),
            ruler.clone(),
            copy.clone(),
        );
        let text = text.clone();
        move |_| {
            reveal_current(&playback, &text, &textarea, &ruler, &copy);
        }
    });

    let (top, left) = *scroll;
    let (marked, (down, right)) = if wraps {
        (highlights::marked(playback, &text, 0..text.len()), (0, 0))
    } else {
        // Measuring makes the browser lay the page out, so it is done only where it is needed.
        let (height, width) = character_size(&ruler);
        let (line, column) = (
            (f64::from(top) / height).floor(),
            (f64::from(left) / width).floor(),
        );
        let marked = highlights::window(playback, &text, line as usize, column as usize);
        (marked, ((line * height) as i32, (column * width) as i32))
    };
    let shift = format!("translate: {}px {}px", right - left, down - top);
    let oninput = dispatch.with(|event: InputEvent| Edit::TypeMoves(typed(&event)));
    let onscroll = Callback::from(move |event: Event| {
        let textarea: Element = event.target_unchecked_into();
        scroll.set((textarea.scroll_top(), textarea.scroll_left()));
    });
    let has_error = playback
        .script
        .problems()
        .iter()
        .any(|problem| problem.is_error());
    html! {
        <div class="moves">
            <div class="heading">
                <h2><label for="moves">{"Moves"}</label></h2>
                {remover(playback, &dispatch)}
            </div>
            <div class={classes!("script", wraps.then_some("wraps"))}>
                <div ref={copy} class="copy-of-text" ~style={shift} aria-hidden="true">{marked}</div>
                <span ref={ruler} class="ruler" aria-hidden="true">{RULER}</span>
                <textarea
                    id="moves" ref={textarea} {oninput} {onscroll}
                    wrap={if wraps { "soft" } else { "off" }}
                    spellcheck="false" autocapitalize="off" autocomplete="off"
                    aria-describedby="moves-help" aria-invalid={has_error.then_some("true")}
                />
            </div>
            {help(playback, &text)}
        </div>
    }
}

const RULER: &str = "0123456789";

/// The height and width of one character, in pixels.
fn character_size(ruler: &NodeRef) -> (f64, f64) {
    let size = ruler
        .cast::<Element>()
        .map(|ruler| ruler.get_bounding_client_rect());
    let size = size.filter(|size| size.width() > 0.0);
    size.map_or((24.0, 10.0), |size| {
        (size.height(), size.width() / RULER.len() as f64)
    })
}

/// Scrolls the current move into sight, unless the person is typing.
fn reveal_current(
    playback: &Playback,
    text: &str,
    textarea: &NodeRef,
    ruler: &NodeRef,
    copy: &NodeRef,
) -> Option<()> {
    let textarea = textarea
        .cast::<Element>()
        .filter(|own| own.matches(":focus") != Ok(true))?;
    let (height, width) = character_size(ruler);
    let (top, left) = if playback.step == 0 {
        (0, 0)
    } else if text.len() <= LONGEST_WRAPPED {
        let mark = copy.cast::<Element>()?.query_selector(".current").ok()??;
        (
            wasm_bindgen::JsCast::unchecked_into::<HtmlElement>(mark).offset_top(),
            0,
        )
    } else {
        let (line, column) = gridstep_text::line_column(text, playback.played_text_end());
        (
            ((line - 1) as f64 * height) as i32,
            (column as f64 * width) as i32,
        )
    };
    let margin = 2 * height as i32;
    let is_hidden = |place, start, size: i32| !(start..start + size - margin).contains(&place);
    if is_hidden(top, textarea.scroll_top(), textarea.client_height()) {
        textarea.set_scroll_top(top - margin / 2);
    }
    if is_hidden(left, textarea.scroll_left(), textarea.client_width()) {
        textarea.set_scroll_left(left - textarea.client_width() / 2);
    }
    Some(())
}

/// Deletes the moves still to come, or all of them.
fn remover(playback: &Playback, dispatch: &Dispatch) -> Html {
    let is_mid_run = (1..playback.script.commands().len()).contains(&playback.step);
    let (label, kept) = match is_mid_run {
        true => ("Delete later moves", playback.played_text_end()),
        false => ("Clear moves", 0),
    };
    let moves = &playback.level.moves;
    let button = dispatch.button(label, Edit::ReplaceMoves(moves[..kept].into()));
    button.class("quiet").enabled(!moves.is_empty()).html()
}

/// The first error, else the first hint, else how to write moves.
fn help(playback: &Playback, shown: &str) -> Html {
    let (level, problems) = (&playback.level, playback.script.problems());
    let first = problems
        .iter()
        .find(|problem| problem.is_error())
        .or(problems.first());
    let (class, text) = match first {
        Some(problem) => (
            if problem.is_error() {
                "problem"
            } else {
                "caution"
            },
            sentences(&problem.explain(shown))
                + &match problems.len() - 1 {
                    0 => String::new(),
                    more if more + 1 >= MAX_PROBLEMS => " Many more follow.".into(),
                    more => format!(" {} more marked.", grouped(more as u64)),
                },
        ),
        None => {
            let keys = Direction::ALL.map(|d| format!("`{}` {}", level.rules.key(d), d.word()));
            ("hint", keys.join(", ") + ". `//` starts a comment.")
        }
    };
    html! {
        <p id="moves-help" {class} aria-live="polite">
            {first.map(|_| icon("warning"))}<span>{with_code(&text)}</span>
        </p>
    }
}
