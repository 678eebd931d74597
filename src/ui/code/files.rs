//! Around the editor: the tabs of the files and the menus above it, and the problems below it.

use gridstep_language::{Diagnostic, Fix, SourceFile};
use gridstep_text::counted;
use gridstep_workbench::code::toolchain::Name;
use gridstep_workbench::code::{Editing, Request, SourceLine};
use gridstep_workbench::{Dialog, EditorCommand, Effect, FileAction, Message, Purpose, Workbench};
use yew::prelude::*;

use crate::ui::context::Dispatch;
use crate::ui::widgets::{Menu, file_input, icon, with_code};

const MOST_PROBLEMS: usize = 30;
const MOST_ROUTINES: usize = 200;

pub fn bar(workbench: &Workbench, editing: &Editing, dispatch: &Dispatch) -> Html {
    let (files, shown) = (&editing.code().files, editing.shown());
    let analysis = editing.analysis(&shown.name);
    let tab = |file: &SourceFile| {
        let label = match workbench.makeup().provides(&file.name) {
            true => format!("{} (read-only)", file.name),
            false => file.name.clone(),
        };
        let tab = dispatch.button(label, Request::ShowFile(file.name.clone()));
        let has_errors = editing
            .diagnostics()
            .any(|(name, problem)| name == file.name && problem.is_error());
        let tab = if has_errors { tab.icon("warning") } else { tab };
        tab.class("tab").pressed(file.name == shown.name).html()
    };
    let routine = |name: &Name| {
        let line = SourceLine {
            file: shown.name.clone(),
            number: name.line,
        };
        dispatch
            .button(name.name.clone(), Request::GoToLine(line))
            .class("quiet name")
            .html()
    };
    let names = analysis.into_iter().flat_map(|analysis| &analysis.names);
    let routines: Vec<Html> = names
        .filter(|name| name.is_routine)
        .take(MOST_ROUTINES)
        .map(routine)
        .collect();
    let item = |label, message: Message| dispatch.button(label, message).class("quiet");
    let own = Vec::from_iter(workbench.makeup().own_files(editing.code()));
    let (is_own, is_program) = (own.contains(&shown), workbench.code_screen().is_some());
    html! {
        <div class="file-bar">
            <div class="file-tabs" role="group" aria-label="Files of the program">
                {for files.iter().chain(analysis.is_none().then_some(shown)).map(tab)}
            </div>
            if is_program {
                {dispatch.button("Examples", Dialog::Examples).icon("levels").class("quiet").html()}
            }
            if !routines.is_empty() {
                <Menu label="Outline" icon="outline">{for routines}</Menu>
            }
            <Menu label="Edit" icon="drafts">
                {item("Find and replace", EditorCommand::Find.into()).key("Ctrl+F").html()}
                {item("Go to line", EditorCommand::AskForLine.into()).key("Ctrl+G").html()}
                {item("Toggle comment", EditorCommand::ToggleComment.into()).key("Ctrl+/").html()}
                if is_program {
                    {item("Breakpoint on this line", EditorCommand::ToggleBreakpoint.into()).key("F9").html()}
                    {item("Run to this line", EditorCommand::RunToCaret.into()).key("F4").html()}
                }
                {item("New file", FileAction::New.into()).class("quiet divided").html()}
                {item("Add files", Message::Ask(Effect::ChooseFiles(Purpose::Add))).html()}
                {item("Rename this file", Dialog::Rename.into()).enabled(is_own).html()}
                {item("Close this file", FileAction::Close(shown.name.clone()).into()).enabled(is_own && own.len() > 1).html()}
                // Beside a board, this button is with the level's title.
                if workbench.level_in_sight().is_none() && workbench.session().has_original() {
                    {item("Restore the original", Message::RestoreOriginal).html()}
                }
            </Menu>
            {dispatch.button("Settings", Dialog::Settings).icon("settings").class("quiet").html()}
            {file_input("add-files", "Files to add", &dispatch.with(|files| Message::FilesChosen(files, Purpose::Add)))}
            {file_input("earlier-work", "File with your earlier routines", &dispatch.with(|files| Message::FilesChosen(files, Purpose::BringIn)))}
        </div>
    }
}

pub fn problems(editing: &Editing, dispatch: &Dispatch) -> Html {
    let shown = editing.shown();
    let row = |(index, (file, problem)): (usize, (&str, &Diagnostic))| {
        let place = match file == shown.name {
            true => format!("Line {}", problem.line),
            false => format!("{file}, line {}", problem.line),
        };
        // One line may have several problems, and its buttons must still differ by name.
        let number = index + 1;
        let go = Request::GoToLine(SourceLine {
            file: file.into(),
            number: problem.line,
        });
        let fix = |fix: &Fix| {
            let label = match problem.fixes.len() {
                1 => "Fix".into(),
                _ => format!("Fix: {}", fix.replacement),
            };
            let action = FileAction::Fix {
                file: file.into(),
                fix: fix.clone(),
            };
            dispatch
                .button(label.clone(), action)
                .named(format!("{label} (problem {number})"))
                .html()
        };
        let (class, symbol, kind) = match problem.is_error() {
            true => ("problem", "refused", "Error: "),
            false => ("caution", "warning", "Warning: "),
        };
        html! {
            <li {class}>
                {icon(symbol)}
                {dispatch.button(place.clone(), go).named(format!("{place} (problem {number})")).class("link").html()}
                <p><span class="unseen">{kind}</span>{with_code(&problem.sentences())}</p>
                {for problem.fixes.iter().map(fix)}
            </li>
        }
    };
    let count = editing.diagnostics().count();
    html! {
        <ul class="problems" aria-label="Problems" hidden={count == 0}>
            {for editing.diagnostics().take(MOST_PROBLEMS).enumerate().map(row)}
            if count > MOST_PROBLEMS {
                <li class="hint">{format!("The source has {} marked.", counted(count - MOST_PROBLEMS, "more problem"))}</li>
            }
        </ul>
    }
}
