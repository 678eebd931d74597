//! The list of drafts.

use gridstep_document::draft::Draft;
use gridstep_text::counted;
use gridstep_workbench::downloads::Download;
use gridstep_workbench::language::LanguageId;
use gridstep_workbench::workspace::{DraftAction, DraftEntry, Permanence};
use gridstep_workbench::{Effect, Message, Place, Purpose};
use yew::prelude::*;

use super::levels::card;
use crate::browser::local_time;
use crate::ui::context::{Dispatch, Model};
use crate::ui::widgets::{Button, Modal, icon};

pub fn drafts(model: &Model, dispatch: &Dispatch) -> Html {
    let workbench = model.read();
    let workspace = workbench.workspace();
    let download_all = dispatch.with({
        let model = model.clone();
        move |_| Message::Download(model.read().workspace().backup())
    });
    let listed = workspace.drafts().listed();
    let item = |(index, entry): (usize, &&DraftEntry)| {
        let name = format!("draft {}", index + 1);
        let body = match entry.read() {
            _ if entry.is_deleted => {
                let restore =
                    DraftAction::Restore(vec![(entry.id.clone(), entry.text.to_string())]);
                html! { <div class="deleted" role="status">{"Deleted"}{dispatch.button("Undo", restore).named(format!("Undo deleting {name}")).html()}</div> }
            }
            Some(stored) => {
                let (level, mut details) = (&stored.draft.document.level, details(&stored.draft));
                details
                    .extend((workspace.draft_id() == Some(&entry.id)).then(|| "Open now".into()));
                let title = match &stored.lesson {
                    Some(lesson) => &lesson.title,
                    None if LanguageId::of(&stored.draft.document.code)
                        == Some(LanguageId::Toml) =>
                    {
                        "Exercise or course file"
                    }
                    None if level.title.is_empty() => "Untitled",
                    None => &level.title,
                };
                card(
                    level,
                    title,
                    &details,
                    dispatch.on(Message::Go(Place::Draft(entry.id.clone()))),
                )
            }
            None => {
                let file = Message::Download(Download::new("unreadable-draft.json", &*entry.text));
                dispatch
                    .button(format!("Download unreadable {name}"), file)
                    .icon("warning")
                    .class("level-card")
                    .html()
            }
        };
        let delete = dispatch
            .button("Delete", DraftAction::Delete(entry.id.clone()))
            .named(format!("Delete {name}"));
        html! {
            <li key={&*entry.id}>
                {body}
                if !entry.is_deleted {
                    if entry.refusal.is_some() {
                        <p class="problem">{icon("warning")}{"Not saved"}</p>
                    }
                    {delete.icon("bin").class("quiet").html()}
                }
            </li>
        }
    };
    let risk = match workspace.permanence() {
        Permanence::Kept => "They last until you clear the browser's data.",
        Permanence::MayBeCleared => {
            "A private window or a shared computer may erase them, so download what matters."
        }
        Permanence::ErasedAfterAWeek => {
            "Safari erases them after seven days without a visit, so download what matters."
        }
    };
    html! {
        <Modal title="Drafts" class="wide drafts">
            <div class="controls">
                <p class="hint grows">{format!("Drafts are saved in this browser as you work. {risk}")}</p>
                {Button::new("Download all drafts", download_all).icon("download").enabled(!listed.is_empty()).html()}
                {dispatch.button("Restore from a file", Message::Ask(Effect::ChooseFiles(Purpose::Open))).icon("open").html()}
            </div>
            if listed.is_empty() {
                <p>{"No drafts yet."}</p>
            }
            <ul class="cards">{for listed.iter().enumerate().map(item)}</ul>
        </Modal>
    }
}

/// What tells one draft from another: its files and their length, or else its moves, and its time.
fn details(draft: &Draft) -> Vec<String> {
    let (level, files) = (&draft.document.level, &draft.document.code.files);
    let mut details: Vec<String> = (files.iter().take(2))
        .map(|file| {
            format!(
                "{:.40}, {}",
                file.name,
                counted(file.text.lines().count(), "line")
            )
        })
        .collect();
    if files.is_empty() {
        let words: Vec<&str> = level.moves.split_whitespace().take(12).collect();
        details.push(if words.is_empty() {
            "No moves".into()
        } else {
            format!("Moves: {:.20}", words.join(" "))
        });
    }
    details.push(local_time(draft.changed));
    details
}
