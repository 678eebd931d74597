//! A student's own output against the right report, and test files to try their program on.

use gridstep_grid::marking::{Comparison, DEFAULT_SEED, Diagnosis, Explanation};
use gridstep_grid::{Level, Play};
use gridstep_judge::FileKind;
use gridstep_language::Language;
use gridstep_text::{RawFile, sentence};
use gridstep_workbench::session::{Action, Playback};
use gridstep_workbench::storage::downloads::Download;
use gridstep_workbench::{Dialog, Message, Printed, Purpose, Tone, sentences};
use yew::prelude::*;

use crate::browser::scheduler::Job;
use crate::ui::board::picture;
use crate::ui::context::{Dispatch, use_dispatch, use_model};
use crate::ui::widgets::{Button, Modal, callout, file_button, typed, with_code};

#[component]
pub fn Compare() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let workbench = model.read();
    let (playback, printed) = (workbench.playback(), workbench.printed());
    let is_open = workbench.dialog() == Some(&Dialog::Compare);
    let seed = use_state(|| DEFAULT_SEED);
    let finding = use_state(|| None);
    let question = (is_open && !printed.bytes.is_empty())
        .then(|| Some((playback?.play.clone(), printed.bytes.clone())))
        .flatten();
    let comparison = use_memo(question, |question| {
        let (play, bytes) = question.as_ref()?;
        Some(Comparison::new(play.as_ref().as_ref().ok()?, bytes))
    });
    use_effect_with(comparison.clone(), {
        let (finding, playback) = (finding.clone(), playback.cloned());
        move |comparison| {
            finding.set(None);
            let job = playback
                .as_ref()
                .and_then(Playback::play)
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
    let Some(playback) = playback.filter(|_| is_open) else {
        return html! {};
    };

    let oninput = dispatch.with(|event: InputEvent| {
        Message::Compare(Printed {
            bytes: typed(&event).as_bytes().into(),
            ..Printed::default()
        })
    });
    let (pasted, placeholder) = match &printed.file_name {
        Some(name) => (String::new(), format!("Comparing {name}")),
        None => (
            String::from_utf8_lossy(&printed.bytes).into_owned(),
            "Paste it here, or drop its file. Download gives this level as blocks1.txt.".into(),
        ),
    };
    let problem = (printed.error.clone())
        .or(playback.play.as_ref().as_ref().err().cloned())
        .or(playback.script.error(&playback.level.moves));
    let verdict = match (problem, playback.play(), &*comparison) {
        _ if FileKind::of("", &RawFile::of_text(&pasted), None) == FileKind::Code(Language::C) => {
            let open = dispatch.button("Run and check it here", Message::OpenText(pasted.clone()));
            callout(
                Tone::Tip,
                "That is the program itself, not what it printed.",
                open.html(),
            )
        }
        (Some(error), ..) => callout(Tone::Warning, &sentences(&error), html! {}),
        (_, Some(play), Some(comparison)) => verdict(
            &playback.level,
            play,
            comparison,
            finding.as_ref(),
            &dispatch,
        ),
        _ => html! {},
    };
    let (chosen_seed, seeding) = (*seed, seed.clone());
    let download = dispatch.with(move |_| {
        Message::Download(Download::new(
            format!("blocks-tests-{chosen_seed}.zip"),
            gridstep_marking::zip::Writer::new(crate::browser::now())
                .finish_with(&gridstep_grid::marking::test_files(chosen_seed))
                .expect("writing short names to memory cannot fail"),
        ))
    });
    html! {
        <Modal title="Test my program" class="medium">
            <div class="heading">
                <label for="printed">{"What your program printed for this level"}</label>
                {file_button("Choose its output file", false, &dispatch.with(|files| Message::FilesChosen(files, Purpose::Open)))}
            </div>
            <textarea id="printed" class="code" rows="6" wrap="off" spellcheck="false" autofocus=true value={pasted} {oninput} {placeholder} />
            <div class="verdicts" aria-live="polite">{verdict}</div>
            <p class="hint">{"No compiler? Drop blocks.c itself here, and Gridstep runs and checks it."}</p>
            <h3>{"More cases"}</h3>
            <p class="hint">{"Files for every outcome in every direction, the edges, the corners and no moves, each with its right report."}</p>
            <div class="controls">
                <label class="choice">
                    {"Seed"}
                    <input type="number" min="0" value={chosen_seed.to_string()}
                        onchange={move |event: Event| seeding.set(typed(&event).parse().unwrap_or(DEFAULT_SEED))} />
                </label>
                {Button::new("Download the test set", download).icon("download").html()}
            </div>
        </Modal>
    }
}

fn verdict(
    level: &Level,
    play: &Play,
    comparison: &Comparison,
    finding: Option<&Option<Explanation>>,
    dispatch: &Dispatch,
) -> Html {
    if comparison.is_exact() {
        return callout(
            Tone::Good,
            "That is the right report, to the byte.",
            html! {},
        );
    }
    let lead = match finding {
        Some(Some(why)) => {
            let each = (why.misreadings.iter()).map(|one| {
                format!(
                    "Your output is exactly that of a program that {one}. {}",
                    sentence(one.advice())
                )
            });
            let (first, closer) = (why.first_move, dispatch.clone());
            let go = dispatch.with(move |_| {
                closer.send(Message::ShowDialog(None));
                Action::Seek(first)
            });
            callout(
                Tone::Tip,
                &each.collect::<Vec<_>>().join(" "),
                Button::new(format!("Go to move {first}"), go).html(),
            )
        }
        _ if comparison.has_right_values() => callout(
            Tone::Warning,
            "The board and counts are right, but not written exactly as the report is.",
            html! {},
        ),
        _ => callout(Tone::Bad, "This differs from the right report.", html! {}),
    };
    let [right, theirs] = comparison.pictures(level, play);
    html! {
        <>
            {lead}
            if !comparison.squares.is_empty() {
                <div class="figures">{picture::figure(&right, "The right layout", "")}{picture::figure(&theirs, "Your layout", "")}</div>
            }
            <ul class="points">
                for difference in comparison.differences() {
                    <li>{with_code(&difference)}</li>
                }
            </ul>
        </>
    }
}
