//! What an exercise asks for. The author's text comes as plain data, so none of it is ever markup.

use gridstep_assignments::exercise::{Block, Exercise, Sample, Shown, Span};
use gridstep_text::counted;
use gridstep_workbench::lessons::CourseAction;

use yew::prelude::*;

use super::STYLE;
use crate::ui::context::{use_dispatch, use_model};
use crate::ui::widgets::Style;

/// The brief of the exercise that is being done, or of the one that is being written.
#[component]
pub fn Brief() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let workbench = model.read();
    let written = workbench.written_course().and_then(Result::ok);
    let written = written.as_ref().and_then(|course| course.as_exercise());
    let can_restart = workbench.exercise().is_some() && workbench.workspace().draft_id().is_some();
    html! {
        <section class="brief scrolls" aria-label="Brief" tabindex="0">
            <Style css={STYLE} />
            if let Some(exercise) = written.or(workbench.exercise()) {
                <Text exercise={exercise.clone()} />
            } else {
                <p class="hint">{"An exercise's brief is shown here, once its file has no errors."}</p>
            }
            if can_restart {
                {dispatch.button("Start again", CourseAction::StartAgain).icon("reset").class("quiet").html()}
            }
        </section>
    }
}

#[derive(Properties, PartialEq)]
struct TextProps {
    exercise: Exercise,
}

#[component]
fn Text(TextProps { exercise }: &TextProps) -> Html {
    let withheld = exercise.withheld_cases();
    html! {
        <>
            <h2>{exercise.title()}</h2>
            {for exercise.brief().iter().map(block)}
            {for exercise.samples().iter().map(sample)}
            <p class="hint">
                {"Write your program in the editor, then press Check."}
                if withheld > 0 {
                    {format!(" Marking also uses {} that Check does not have.", counted(withheld, "hidden case"))}
                }
            </p>
        </>
    }
}

fn sample(sample: &Sample) -> Html {
    let figure = |Shown { caption, text }: &Shown| {
        html! {
            <figure>
                <figcaption>{caption}</figcaption>
                <pre>{if text.is_empty() { "(nothing)" } else { text }}</pre>
            </figure>
        }
    };
    html! { <><h3>{&sample.heading}</h3><div class="sample">{for sample.texts.iter().map(figure)}</div></> }
}

fn block(block: &Block) -> Html {
    let text = |spans: &[Span]| spans.iter().map(span).collect::<Html>();
    match block {
        Block::Heading(spans) => html! { <h3>{text(spans)}</h3> },
        Block::Paragraph(spans) => html! { <p>{text(spans)}</p> },
        Block::Item {
            depth,
            number,
            spans,
        } => html! {
            <p class="item" ~style={format!("--depth: {}", depth.min(&4))}>
                <span>{number.map_or("•".into(), |number| format!("{number}."))}</span>
                <span>{text(spans)}</span>
            </p>
        },
        Block::Code(lines) => html! { <pre>{lines}</pre> },
    }
}

fn span(span: &Span) -> Html {
    let styles = [
        (span.is_code, "code"),
        (span.is_emphasised, "em"),
        (span.is_strong, "strong"),
    ];
    let tags = styles.into_iter().filter(|(is_on, _)| *is_on);
    tags.fold(
        html! { {&span.text} },
        |inner, (_, tag)| html! { <@{tag}>{inner}</@> },
    )
}
