//! Changing the open program: its files, its settings and its breakpoints.

use gridstep_grid::{Level, MAX_FILE_BYTES};
use gridstep_judge::{Listing, Makeup};
use gridstep_language::{Code, Fix, Settings, SourceFile};
use gridstep_text::listed;

use super::{CodeScreen, Request, SourceLine};
use crate::session::numbered;
use crate::{EditorCommand, Effect, Notice, Screen, Workbench};

#[derive(Clone)]
pub enum FileAction {
    /// The editor's text for a file has changed to this.
    Type(SourceFile),
    Fix {
        file: String,
        fix: Fix,
    },
    SetSettings(Settings),
    SetArguments(Vec<String>),
    /// Takes a data file away from the program.
    RemoveData(String),
    New,
    /// Gives the file in the editor this name.
    Rename(String),
    Close(String),
    /// Puts files in place of those with the same names, and adds the others.
    Replace(Vec<SourceFile>),
    /// Adds files, under other names where theirs are taken.
    KeepBoth(Vec<SourceFile>),
    /// Opens an example or a worked solution as a new draft.
    OpenExample(Listing),
    /// Puts a level that one of the files holds on the board.
    UseOwnLevel(Box<Level>),
    /// Asks where the routines that Gridstep stands in for are written.
    FindEarlierWork,
    /// Copies them from this program.
    BringIn(Code),
    ToggleBreakpoint(SourceLine),
    SetCondition(SourceLine, String),
}

impl Workbench {
    pub(crate) fn act_on_files(&mut self, action: FileAction) {
        let Some(editing) = self.kept_editing() else {
            return;
        };
        let (mut code, shown) = (editing.code().clone(), editing.shown().name.clone());
        let changed = match &action {
            FileAction::Type(SourceFile { name, .. })
            | FileAction::Fix { file: name, .. }
            | FileAction::Close(name) => Some(name),
            FileAction::Rename(_) => Some(&shown),
            _ => None,
        };
        if let Some(name) = changed.filter(|name| self.makeup().provides(name)) {
            self.workspace.notice = Some(provided(name));
            return;
        }
        match action {
            FileAction::Type(typed) => self.edit_text(code, &typed.name, |text| *text = typed.text),
            FileAction::Fix { file, fix } => {
                self.edit_text(code, &file, |text| {
                    if text.get(fix.range.clone()).is_some() {
                        text.replace_range(fix.range, &fix.replacement);
                    }
                });
                self.ask(Request::ShowFile(file));
                self.effects.push(Effect::Editor(EditorCommand::Focus));
            }
            FileAction::SetSettings(settings) => {
                self.workspace.session.set_code(Code { settings, ..code })
            }
            FileAction::SetArguments(arguments) => {
                code.inputs.arguments = arguments;
                self.workspace.session.set_code(code);
            }
            FileAction::RemoveData(name) => {
                code.inputs.files.retain(|file| file.name != name);
                self.workspace.notice = None;
                let earlier = self.workspace.branch();
                self.workspace.session.set_code(code);
                self.workspace
                    .tell_with_undo(&format!("Removed {name}."), earlier);
            }
            FileAction::New => {
                code.files.extend(match &self.code_screen {
                    Some(screen) => vec![screen.toolchain().new_file()],
                    None => self.first_template().files,
                });
                self.join_files(code, Vec::new());
                self.effects.push(Effect::Editor(EditorCommand::Focus));
            }
            FileAction::Rename(name) => self.rename(code, &shown, name.trim()),
            FileAction::Close(name) => self.close(code, &name),
            FileAction::Replace(files) => self.replace_files(code, files),
            FileAction::KeepBoth(files) => {
                self.workspace.notice = None;
                self.join_files(code, files);
            }
            FileAction::OpenExample(example) => self.open_example(example),
            FileAction::UseOwnLevel(_) if self.session().is_locked() => {
                self.workspace.notice =
                    Some(Notice::news("This lesson's board cannot be changed."));
            }
            FileAction::UseOwnLevel(level) => self.put_on_board(*level),
            FileAction::FindEarlierWork => self.find_earlier_work(),
            FileAction::BringIn(earlier) => self.bring_in(earlier),
            FileAction::ToggleBreakpoint(SourceLine { file, number }) => {
                let session = &mut self.workspace.session;
                session.set_code(code);
                session.change_breakpoints(|points| points.toggle(file, number));
            }
            FileAction::SetCondition(SourceLine { file, number }, condition) => {
                let session = &mut self.workspace.session;
                session.change_breakpoints(|points| points.set_condition(&file, number, condition));
            }
        }
    }

    /// What the exercise on the code screen fixes, if there is one.
    pub fn makeup(&self) -> &Makeup {
        (self.code_screen.as_ref()).map_or(Makeup::OPEN, CodeScreen::makeup)
    }

    /// Adds the files that the code does not have yet, numbers a name that is taken, and shows the last.
    pub(crate) fn join_files(&mut self, mut code: Code, mut files: Vec<SourceFile>) {
        files.retain(|file| !code.files.contains(file));
        code.files = numbered(code.files.into_iter().chain(files));
        if self.has_room_for(&code.files) {
            let newest = code.files.last().map(|file| file.name.clone());
            self.set_files(code);
            self.show_file(newest.unwrap_or_default());
        }
    }

    /// Puts files in place of their namesakes, in a new draft, and adds the others.
    pub(crate) fn replace_files(&mut self, mut code: Code, files: Vec<SourceFile>) {
        let mut replaced = Vec::new();
        for file in files.iter().cloned() {
            match code.files.iter_mut().find(|open| open.name == file.name) {
                Some(open) if *open == file => {}
                Some(open) => replaced.push(std::mem::replace(open, file).name),
                None => code.files.push(file),
            }
        }
        self.workspace.notice = None;
        if replaced.is_empty() {
            return self.join_files(code, Vec::new());
        }
        if self.has_room_for(&code.files) {
            let earlier = self.workspace.branch();
            self.workspace.session.renew_originals(&files);
            self.set_files(code);
            self.show_file(replaced[0].clone());
            self.ask(Request::Reset);
            let news = format!("Replaced {}.", listed(&replaced));
            self.workspace.tell_with_undo(&news, earlier);
        }
    }

    /// Where the files are too many for one program, it says so.
    pub(crate) fn has_room_for(&mut self, files: &[SourceFile]) -> bool {
        let has_room = files.len() <= Code::MAX_FILES;
        if !has_room {
            self.workspace.notice = Some(Notice::problem(format!(
                "A program may have at most {} files. \
                 To check many students' files, use Teach, Mark a class.",
                Code::MAX_FILES
            )));
        }
        has_room
    }

    /// The examples of the language in the editor, or the templates of exercises and courses.
    pub fn examples(&self) -> Vec<Listing> {
        match (&self.code_screen, &self.toolkit.writer) {
            (Some(screen), _) => screen.toolchain().examples(),
            (None, Some(writer)) => writer.templates(&self.workspace.id_for_file()),
            (None, None) => Vec::new(),
        }
    }

    /// Gives the session other files. Each breakpoint stays with its line, and if the level in one
    /// of the files has changed, the board follows.
    pub(super) fn set_files(&mut self, code: Code) {
        let levels_before = self.own_levels().to_vec();
        let (before, session) = (self.document().clone(), &mut self.workspace.session);
        session.change_breakpoints(|points| points.follow(&before.code, &code));
        session.set_code(code);
        self.follow_session();
        self.drop_unused_sample();
        self.forget_lost_start();
        self.show_changed_level(&levels_before);
    }

    /// The answer to a notice can come while the code screen is hidden, so this shows that too.
    fn show_file(&mut self, name: String) {
        if self.screen == Screen::Play {
            self.show(Screen::for_file(&name));
        }
        self.ask(Request::ShowFile(name));
    }

    fn close(&mut self, mut code: Code, name: &str) {
        if let Some(index) = code.files.iter().position(|file| file.name == name) {
            let closed = code.files.remove(index);
            let is_example = |example: &Listing| example.code.files.contains(&closed);
            if code.files.is_empty() || self.examples().iter().any(is_example) {
                code.settings = personal(code.settings);
            }
            self.workspace.notice = None;
            let earlier = self.workspace.branch();
            self.set_files(code);
            self.workspace
                .tell_with_undo(&format!("Closed {name}."), earlier);
        }
    }

    /// Forgets the chosen start address once no block begins there, as the run would start in the wrong code.
    fn forget_lost_start(&mut self) {
        if let Some(screen) = self
            .code_screen
            .as_ref()
            .filter(|screen| !screen.editing.has_errors())
            && let Some(start) = screen.code().settings.start
            && !(screen.editing().analyses().iter()).any(|file| file.starts.contains(&start))
        {
            let mut code = screen.code().clone();
            code.settings.start = None;
            self.workspace.session.set_code(code);
            let news =
                format!("Nothing starts at x{start:04X} now, so the run starts at the first code.");
            self.workspace.notice = Some(Notice::news(news));
        }
    }

    fn edit_text(&mut self, mut code: Code, name: &str, edit: impl FnOnce(&mut String)) {
        let Some(file) = code.files.iter_mut().find(|file| file.name == name) else {
            return;
        };
        let length = file.text.len();
        edit(&mut file.text);
        if file.text.len() > MAX_FILE_BYTES.max(length) {
            let refusal = "That would make the file larger than 8 MB, so it was left as it was.";
            self.workspace.notice = Some(Notice::problem(refusal));
        } else {
            self.set_files(code);
        }
    }

    fn rename(&mut self, mut code: Code, old: &str, new: &str) {
        let refusal = if new.is_empty()
            || new.chars().count() > 100
            || new.contains(['/', '\\'])
            || new.contains(char::is_control)
        {
            Some("A file's name needs 1 to 100 characters, and no slash.".to_string())
        } else if Screen::for_file(new) != Screen::for_file(old) {
            Some("The end of a file's name tells its language, so keep that as it is.".into())
        } else {
            (new != old && code.files.iter().any(|file| file.name == new))
                .then(|| format!("Another file is called {new}. Choose a different name."))
        };
        self.workspace.notice = refusal.map(Notice::problem);
        if self.workspace.notice.is_some() {
            return;
        }
        (self.workspace.session).change_breakpoints(|points| points.rename(old, new));
        for file in code.files.iter_mut().filter(|file| file.name == old) {
            file.name = new.into();
        }
        self.set_files(code);
        // A run knows its lines and breakpoints by the old name.
        self.ask(Request::Restart);
        self.ask(Request::ShowFile(new.into()));
        self.dialog = None;
    }

    /// The edition belongs to the person's course, so it stays unless the example needs the other.
    fn open_example(
        &mut self,
        Listing {
            mut code, rules, ..
        }: Listing,
    ) {
        code.settings.second_edition |= self.code().settings.second_edition;
        self.start_program(code, rules);
    }
}

/// Why a file stays as it is.
pub(crate) fn provided(name: &str) -> Notice {
    Notice::news(format!(
        "{name} comes with the exercise, and cannot be changed."
    ))
}

/// Only the edition belongs to the person. The other settings belong to a program, and go with it.
pub(crate) fn personal(settings: Settings) -> Settings {
    Settings {
        second_edition: settings.second_edition,
        ..Settings::default()
    }
}
