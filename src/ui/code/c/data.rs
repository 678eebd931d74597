//! The Data tab: a program's arguments, the files that it may read, and those that it has written.

use gridstep_text::counted;
use gridstep_workbench::code::{CodeScreen, inputs};
use gridstep_workbench::storage::downloads::Download;
use gridstep_workbench::{Effect, FileAction, Message, Purpose};
use yew::prelude::*;

use crate::ui::context::{Dispatch, use_dispatch, use_model};
use crate::ui::widgets::{file_input, typed, with_code};

#[component]
pub fn Data() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    // What was typed stays as it was typed, for as long as the program has the arguments that it led to.
    // It is no state, since a redraw before the workbench has those arguments would undo the key.
    let typing = use_mut_ref(|| None::<(String, Vec<String>)>);
    let workbench = model.read();
    let Some(screen) = workbench.code_screen() else {
        return html! {};
    };
    let given = &screen.code().inputs;
    let line = match &*typing.borrow() {
        Some((line, arguments)) if *arguments == given.arguments => line.clone(),
        _ => inputs::arguments(screen),
    };
    let oninput = Callback::from({
        let (dispatch, before) = (dispatch.clone(), given.arguments.clone());
        move |event: InputEvent| {
            let line = typed(&event);
            let arguments = inputs::read_arguments(&line).unwrap_or(before.clone());
            typing.replace(Some((line, arguments.clone())));
            dispatch.send(FileAction::SetArguments(arguments));
        }
    });
    let written = inputs::written(screen);
    let hint = |words: &str| html! { <p class="hint"><span>{with_code(words)}</span></p> };
    html! {
        <div class="data scrolls">
            <section>
                <label class="heading">
                    <strong>{"Arguments"}</strong>
                    <input class="grows" value={line.clone()} {oninput} placeholder="one \"two words\" 3"
                        autocapitalize="off" autocomplete="off" spellcheck="false" />
                </label>
                if let Err(refusal) = inputs::read_arguments(&line) {
                    <p class="caution" role="status">{refusal}</p>
                }
            </section>
            <section aria-label="Files to read">
                <div class="heading">
                    <strong>{"Files to read"}</strong>
                    {dispatch.button("Add data files", Message::Ask(Effect::ChooseFiles(Purpose::Data))).icon("plus").html()}
                    {file_input("data-files", "Data files to add", &dispatch.with(|files| Message::FilesChosen(files, Purpose::Data)))}
                </div>
                if given.files.is_empty() {
                    {hint("`fopen` finds the files that you add here, by their names.")}
                }
                <ul>
                    for file in &given.files {
                        <li>
                            {entry(screen, &file.name, &file.bytes, &dispatch)}
                            {dispatch.button(format!("Remove {}", file.name), FileAction::RemoveData(file.name.clone())).icon("bin").class("bare quiet").html()}
                        </li>
                    }
                </ul>
            </section>
            <section aria-label="Files written">
                <strong>{"Files written"}</strong>
                {hint(match written.is_empty() {
                    true => "The files that the program writes appear here as it runs.",
                    false => "The next run starts without these, so download any that you want to keep.",
                })}
                <ul>
                    for (name, bytes) in &written {
                        <li>{entry(screen, name, bytes, &dispatch)}</li>
                    }
                </ul>
            </section>
        </div>
    }
}

/// A file's name and size, which unfold to show its text, and its button to download it.
fn entry(screen: &CodeScreen, name: &str, bytes: &[u8], dispatch: &Dispatch) -> Html {
    let size = html! { <small>{format!(" · {}", counted(bytes.len(), "byte"))}</small> };
    // To copy and decode each file would slow a run that is still writing them.
    if screen.is_at_full_speed() {
        return html! { <p><code>{name}</code>{size}</p> };
    }
    let download = Message::Download(Download::new(name, bytes));
    html! {
        <>
            <details>
                <summary><code>{name}</code>{size}</summary>
                if let Some((text, is_cut)) = inputs::preview(screen, bytes) {
                    <pre>{text}</pre>
                    if is_cut {
                        <p class="hint">{"This is its start. Download it to see the rest."}</p>
                    }
                } else {
                    <p class="hint">{"It is not text."}</p>
                }
            </details>
            {dispatch.button(format!("Download {name}"), download).icon("download").class("bare quiet").html()}
        </>
    }
}
