//! Changing the open program: its files, its settings and its breakpoints.

use gridstep_document::{Breakpoint, Code, Settings, SourceFile};
use gridstep_grid::{Level, MAX_FILE_BYTES};

use crate::code::Request;
use crate::language::{Fix, Language, SourceLine};
use crate::session::{Action, Edit};
use crate::{EditorCommand, Effect, Notice, Workbench};

#[derive(Clone)]
pub enum FileAction {
    /// The editor's text for a file has changed to this.
    Type(SourceFile),
    Fix {
        file: String,
        fix: Fix,
    },
    SetSettings(Settings),
    New,
    /// Gives the file in the editor this name.
    Rename(String),
    Close(String),
    /// Puts files in place of those with the same names, and adds the others.
    Replace(Vec<SourceFile>),
    /// Adds files, under other names where theirs are taken.
    KeepBoth(Vec<SourceFile>),
    /// Opens one of the language's examples, by its id.
    OpenExample(&'static str),
    /// Puts a level that one of the files holds on the board.
    UseOwnLevel(Box<Level>),
    ToggleBreakpoint(SourceLine),
    SetCondition(SourceLine, String),
}

impl Workbench {
    pub(crate) fn act_on_files(&mut self, action: FileAction) {
        let Some(screen) = self.code_screen.as_ref() else {
            return;
        };
        let (language, mut code) = (screen.language().clone(), screen.code().clone());
        let shown = screen.shown_file().name.clone();
        match action {
            FileAction::Type(typed) => self.edit_text(code, &typed.name, |text| *text = typed.text),
            FileAction::Fix { file, fix } => {
                self.edit_text(code, &file, |text| {
                    if text.get(fix.range.clone()).is_some() {
                        text.replace_range(fix.range, &fix.replacement);
                    }
                });
                self.ask_code_screen(Request::ShowFile(file));
                self.effects.push(Effect::Editor(EditorCommand::Focus));
            }
            FileAction::SetSettings(settings) => {
                self.workspace.session.set_code(Code { settings, ..code })
            }
            FileAction::New => {
                self.join_files(code, vec![language.new_file()]);
                self.effects.push(Effect::Editor(EditorCommand::Focus));
            }
            FileAction::Rename(name) => self.rename(code, &shown, name.trim()),
            FileAction::Close(name) => {
                code.files.retain(|file| file.name != name);
                let earlier = self.workspace.branch();
                self.set_files(code);
                self.workspace
                    .tell_with_undo(&format!("Closed {name}."), earlier);
            }
            FileAction::Replace(files) => self.replace_files(code, files),
            FileAction::KeepBoth(files) => {
                self.workspace.notice = None;
                self.join_files(code, files);
            }
            FileAction::OpenExample(id) => self.open_example(&*language, id),
            FileAction::UseOwnLevel(level) => self.put_on_board(*level),
            FileAction::ToggleBreakpoint(line) => {
                self.workspace.session.set_code(code);
                let breakpoints = self.workspace.session.breakpoints_mut();
                match breakpoints.iter().position(|point| is_on(point, &line)) {
                    Some(index) => drop(breakpoints.remove(index)),
                    None => breakpoints.push(Breakpoint {
                        file: line.file,
                        line: line.number,
                        condition: String::new(),
                    }),
                }
            }
            FileAction::SetCondition(line, condition) => {
                let mut breakpoints = self.workspace.session.breakpoints_mut().iter_mut();
                if let Some(point) = breakpoints.find(|point| is_on(point, &line)) {
                    point.condition = condition;
                }
            }
        }
    }

    /// Adds files to the code, and numbers a name that is taken, since files are told apart by name.
    pub(crate) fn join_files(&mut self, mut code: Code, files: Vec<SourceFile>) {
        add_numbered(&mut code.files, files);
        let newest = code.files.last().map(|file| file.name.clone());
        if self.set_files(code)
            && let Some(name) = newest
        {
            self.ask_code_screen(Request::ShowFile(name));
        }
    }

    pub(crate) fn replace_files(&mut self, mut code: Code, files: Vec<SourceFile>) {
        let (mut replaced, shown) = (Vec::new(), files[0].name.clone());
        for file in files {
            match code.files.iter_mut().find(|open| open.name == file.name) {
                Some(open) if *open == file => {}
                Some(open) => replaced.push(std::mem::replace(open, file).name),
                None => code.files.push(file),
            }
        }
        let earlier = self.workspace.branch();
        if self.set_files(code) {
            self.ask_code_screen(Request::ShowFile(shown));
            self.ask_code_screen(Request::Reset);
            self.workspace
                .tell_with_undo(&format!("Replaced {}.", replaced.join(" and ")), earlier);
        }
    }

    /// A level of the same game only lends its board, so the title and the moves stay.
    pub(crate) fn put_on_board(&mut self, own: Level) {
        let edit = match own.rules.or_variant(self.playback().level().rules) {
            Ok(rules) => Edit::Board(rules, own.board),
            Err(_) => Edit::Level(own.into()),
        };
        self.workspace.session.apply(Action::Edit(edit));
    }

    /// Gives the session other files, and says whether it took them. What follows from them follows.
    fn set_files(&mut self, code: Code) -> bool {
        if code.files.len() > Code::MAX_FILES {
            self.workspace.notice = Some(too_many_files());
            return false;
        }
        self.refresh_code_screen();
        let own_level = |workbench: &Self| workbench.code_screen.as_ref()?.own_level().cloned();
        let level_before = own_level(self);
        self.workspace.session.set_code(code);
        self.refresh_code_screen();
        self.forget_lost_start();
        if let Some((name, level)) = own_level(self)
            && level_before.is_none_or(|(_, before)| before.board != level.board)
            && level.board != self.playback().level().board
        {
            let before = self.session().snapshot();
            self.put_on_board(level);
            self.tell_of_change(format!("The board now shows the level in {name}."), before);
        }
        true
    }

    /// A start at a block that has moved or gone would run whatever lies there now.
    fn forget_lost_start(&mut self) {
        if let Some(screen) = self.code_screen().filter(|screen| !screen.has_errors())
            && let Some(start) = screen.code().settings.start
            && !screen.build().starts.contains(&start)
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
            || new.len() > 100
            || new.contains(['/', '\\'])
            || new.contains(char::is_control)
        {
            Some("A file's name needs 1 to 100 characters, and no slash.".to_string())
        } else {
            (new != old && code.files.iter().any(|file| file.name == new))
                .then(|| format!("Another file is called {new}. Choose a different name."))
        };
        self.workspace.notice = refusal.map(Notice::problem);
        if self.notice().is_some() {
            return;
        }
        let names = (self
            .workspace
            .session
            .breakpoints_mut()
            .iter_mut()
            .map(|point| &mut point.file))
        .chain(code.files.iter_mut().map(|file| &mut file.name));
        names
            .filter(|name| *name == old)
            .for_each(|name| *name = new.into());
        self.set_files(code);
        self.ask_code_screen(Request::ShowFile(new.into()));
        self.dialog = None;
    }

    /// The edition belongs to the person's course, so it stays unless the example needs the other.
    fn open_example(&mut self, language: &dyn Language, id: &str) {
        if let Some(example) = language
            .examples()
            .into_iter()
            .find(|example| example.id == id)
        {
            let mut code = example.code;
            code.settings.second_edition |= self.code().settings.second_edition;
            self.start_program(code, example.game, None);
        }
    }
}

pub(crate) fn add_numbered(files: &mut Vec<SourceFile>, more: Vec<SourceFile>) {
    for mut file in more {
        let given = file.name.clone();
        for number in 2.. {
            if files.iter().all(|open| open.name != file.name) {
                break;
            }
            file.name = format!("{number}-{given}");
        }
        files.push(file);
    }
}

pub(crate) fn too_many_files() -> Notice {
    Notice::problem(format!(
        "A program may have at most {} files. To check many students' files, use Teach, Mark a class.",
        Code::MAX_FILES
    ))
}

fn is_on(point: &Breakpoint, line: &SourceLine) -> bool {
    point.file == line.file && point.line == line.number
}
