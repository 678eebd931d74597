//! The list of drafts.

use gridstep_document::draft::{Draft, StoredDraft};
use gridstep_language::Code;
use gridstep_text::counted;
use gridstep_workbench::storage::downloads::Download;

use gridstep_workbench::storage::{DraftAction, DraftEntry, Permanence, name_and_level};
use gridstep_workbench::{Address, Effect, Message, Purpose};
use yew::prelude::*;

use super::levels::{card, preview};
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
                html! {
                    <div class="deleted" role="status">
                        <span>{format!("Deleted: {:.80}", entry.read().map_or("an unreadable draft", title_of))}</span>
                        {dispatch.button("Undo", restore).named(format!("Undo deleting {name}")).html()}
                        <small class="hint">{"Until this tab closes or reloads"}</small>
                    </div>
                }
            }
            Some(stored) => {
                let (title, (_, level)) =
                    (title_of(stored), name_and_level(&stored.draft.document));
                let mut details = details(&stored.draft, title);
                details
                    .extend((workspace.draft_id() == Some(&entry.id)).then(|| "Open now".into()));
                card(
                    level.map_or_else(|| first_lines(&stored.draft.document.code), preview),
                    title,
                    &details,
                    dispatch.on(Message::Go(Address::Draft(entry.id.clone()))),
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
                {Button::new("Download all drafts", download_all).icon("download").enabled(workspace.drafts().iter().next().is_some()).html()}
                {dispatch.button("Restore from a file", Message::Ask(Effect::ChooseFiles(Purpose::Open))).icon("open").html()}
            </div>
            if listed.is_empty() {
                <p>{"No drafts yet."}</p>
            }
            <ul class="cards">{for listed.iter().enumerate().map(item)}</ul>
        </Modal>
    }
}

fn title_of(stored: &StoredDraft) -> &str {
    let (name, _) = name_and_level(&stored.draft.document);
    stored.lesson.as_ref().map_or(name, |lesson| &lesson.title)
}

/// What stands in place of a board, on the card of a draft that is named after its file.
fn first_lines(code: &Code) -> Html {
    let lines = code
        .files
        .iter()
        .flat_map(|file| file.text.lines())
        .take(14);
    let text: String = lines.map(|line| format!("{line:.40}\n")).collect();
    html! { <span class="first-lines" aria-hidden="true">{text}</span> }
}

/// What tells one draft from another: its files and their length, or else its moves, and its time.
fn details(draft: &Draft, title: &str) -> Vec<String> {
    let (level, files) = (&draft.document.level, &draft.document.code.files);
    let mut details: Vec<String> = (files.iter().take(2))
        .map(|file| {
            let length = counted(file.text.lines().count(), "line");
            match file.name == title {
                true => length,
                false => format!("{:.40}, {length}", file.name),
            }
        })
        .collect();
    if let Some(level) = level.as_ref().filter(|_| files.is_empty()) {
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
