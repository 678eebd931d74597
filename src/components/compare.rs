//! A student's own output against the right report, and test files to try their program on.

use std::rc::Rc;

use gridstep_grid::marking::{Comparison, DEFAULT_SEED, Diagnosis, Finding, SlipKind};
use gridstep_grid::rules::simba::Drawing;
use gridstep_grid::{Level, Piece, Play};
use web_sys::File;
use yew::prelude::*;

use super::scene::Scene;
use super::widgets::{Button, Modal, file_button, said, typed, with_code};
use crate::app::{Message, Send};
use crate::browser::files;
use crate::browser::pump::Job;
use crate::state::notice::{capitalised, sentences};
use crate::state::session::{Action, View};

/// What the program printed. Only a file keeps its line ends and encoding.
#[derive(Clone, Default, PartialEq)]
struct Printed {
    bytes: Rc<[u8]>,
    file_name: Option<String>,
}

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub is_open: bool,
    pub view: View,
    pub send: Send,
}

/// What was pasted outlives the dialog, so that the student can look at a move and come back.
#[component]
pub fn Compare(
    Props {
        is_open,
        view,
        send,
    }: &Props,
) -> Html {
    let printed = use_state(|| Ok(Printed::default()));
    let seed = use_state(|| DEFAULT_SEED);
    let finding = use_state(|| None);
    let play = view.play.clone();
    let bytes = printed
        .as_ref()
        .ok()
        .map(|own| own.bytes.clone())
        .filter(|own| *is_open && !own.is_empty());
    let comparison = use_memo((play.clone(), bytes), |(play, bytes)| {
        Some(Comparison::new(
            play.as_ref().as_ref().ok()?,
            bytes.as_ref()?,
        ))
    });
    use_effect_with(comparison.clone(), {
        let finding = finding.clone();
        move |comparison| {
            finding.set(None);
            let job = play
                .as_ref()
                .as_ref()
                .ok()
                .zip(comparison.as_ref().as_ref())
                .map(|(play, comparison)| {
                    let mut diagnosis = Diagnosis::new(play, comparison);
                    Job::start(
                        move || diagnosis.advance(200_000),
                        move |found| finding.set(Some(found)),
                    )
                });
            move || drop(job)
        }
    });
    if !is_open {
        return html! {};
    }

    let oninput = Callback::from({
        let printed = printed.clone();
        move |event: InputEvent| {
            printed.set(Ok(Printed {
                bytes: typed(&event).as_bytes().into(),
                file_name: None,
            }))
        }
    });
    let choose_file = Callback::from({
        let printed = printed.clone();
        move |chosen: Vec<File>| {
            let printed = printed.clone();
            yew::platform::spawn_local(async move {
                if let Some(files::Upload { name, bytes }) = files::upload(chosen).await.pop() {
                    printed.set(bytes.map(|bytes| Printed {
                        bytes: bytes.into(),
                        file_name: Some(name),
                    }));
                }
            });
        }
    });
    let close = send.reform(|()| Message::Show(None));
    let go_to = send.reform({
        let close = close.clone();
        move |step| {
            close.emit(());
            Action::Seek(step).into()
        }
    });
    let (pasted, file_name) = match &*printed {
        Ok(Printed {
            bytes,
            file_name: None,
        }) => (String::from_utf8_lossy(bytes).into_owned(), None),
        Ok(Printed { file_name, .. }) => (String::new(), file_name.as_ref()),
        Err(_) => (String::new(), None),
    };
    let problem = (printed.as_ref().err().cloned())
        .or(view.play.as_ref().as_ref().err().cloned())
        .or(view.script.error(&view.level().moves));
    let verdict = match (problem, view.play(), &*comparison) {
        (Some(error), ..) => said("warning", &sentences(&error), html! {}),
        (_, Some(play), Some(comparison)) => {
            verdict(view.level(), play, comparison, finding.as_ref(), &go_to)
        }
        _ => html! {},
    };
    let (chosen_seed, seeding) = (*seed, seed.clone());
    let download = move |_| {
        files::download(
            &format!("blocks-tests-{chosen_seed}.zip"),
            &gridstep_course::test_zip(chosen_seed),
        )
    };
    html! {
        <Modal title="Test my program" class="medium" onclose={close}>
            <div class="heading">
                <label for="printed">{"What your program printed for this level"}</label>
                {file_button("Choose its output file", "open", choose_file)}
            </div>
            <textarea id="printed" class="code" rows="6" wrap="off" spellcheck="false" autofocus=true value={pasted} {oninput}
                placeholder={file_name.map_or("Paste it here. Download gives this level as blocks1.txt.".into(), |name| format!("Comparing {name}"))} />
            <div class="verdicts" aria-live="polite">{verdict}</div>
            <h3>{"More cases"}</h3>
            <p class="hint">{"Files for every outcome in every direction, the edges, the corners and no moves, each with its right report."}</p>
            <div class="controls">
                <label class="choice">
                    {"Seed"}
                    <input type="number" min="0" value={chosen_seed.to_string()}
                        onchange={move |event: Event| seeding.set(typed(&event).parse().unwrap_or(DEFAULT_SEED))} />
                </label>
                {Button::new("Download the test set", download.into()).icon("download").html()}
            </div>
        </Modal>
    }
}

fn verdict(
    level: &Level,
    play: &Play,
    comparison: &Comparison,
    finding: Option<&Finding>,
    go_to: &Callback<usize>,
) -> Html {
    if comparison.is_exact() {
        return said("check", "That is the right report, to the byte.", html! {});
    }
    let lead = match finding {
        Some(Finding::Misread(why)) => {
            let each = why.misreadings.iter().map(|own| {
                format!(
                    "Your output is exactly that of a program that {own}. {}.",
                    capitalised(own.advice())
                )
            });
            let first = why.first_move;
            let go =
                Button::new(format!("Go to move {first}"), go_to.reform(move |_| first)).html();
            said("bulb", &each.collect::<Vec<_>>().join(" "), go)
        }
        _ if comparison.has_right_values() => said(
            "warning",
            "The board and counts are right, but not written exactly as the report is.",
            html! {},
        ),
        _ => said("refused", "This differs from the right report.", html! {}),
    };
    let right = Scene {
        board: play.position(play.len()).board,
        ..Scene::start_of(level)
    };
    let mut theirs = right.clone();
    let mut differences = Vec::new();
    for square in &comparison.squares {
        let (line, column) = Drawing::place_of(square.cell);
        theirs.board[square.cell] = square.found_piece().unwrap_or(Piece::Empty);
        theirs.faults.push((line, column));
        theirs.strays.extend(
            square
                .found_piece()
                .is_none()
                .then(|| (line, column, square.found.into())),
        );
        differences.push(format!(
            "{} is `{}`, and should be `{}`.",
            square.cell,
            square.found,
            square.expected.symbol()
        ));
    }
    differences.extend(comparison.counts.iter().map(|count| {
        format!(
            "{} is {}, and should be {}.",
            count.name, count.found, count.expected
        )
    }));
    differences.extend(comparison.slips.iter().map(|slip| match slip.kind {
        SlipKind::NoFinalNewline => format!("{slip}. Copying from a terminal can cause this."),
        _ => format!("{slip}."),
    }));
    html! {
        <>
            {lead}
            if !comparison.squares.is_empty() {
                <div class="figures">{right.figure("The right layout")}{theirs.figure("Your layout")}</div>
            }
            <ul class="points">
                for difference in differences {
                    <li>{with_code(&capitalised(&difference))}</li>
                }
            </ul>
        </>
    }
}
