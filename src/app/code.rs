//! Opening LC-3 files and examples, and changing the open ones.

use std::rc::Rc;

use gridstep_course::{Assignment, Code, Document, Settings, SourceFile, gallery};
use gridstep_grid::{Level, Rules};

use super::App;
use crate::lab::{Case, Request};
use crate::state::notice::Notice;

pub enum CodeEdit {
    /// The file shown has this text now.
    Text(String, String),
    Settings(Settings),
    NewFile,
    Close(String),
    /// By its id in the gallery.
    Example(&'static str),
}

impl App {
    pub(super) fn edit_code(&mut self, edit: CodeEdit) {
        let mut code = self.code();
        match edit {
            CodeEdit::Text(name, text) => {
                if let Some(file) = code.files.iter_mut().find(|file| file.name == name) {
                    file.text = text;
                }
            }
            CodeEdit::Settings(settings) => code.settings = settings,
            CodeEdit::NewFile => {
                let (name, text) = ("new.asm".into(), "\t.ORIG x6000\n\n\t.END\n".into());
                return self.add_files(vec![SourceFile { name, text }]);
            }
            CodeEdit::Close(name) => {
                code.files.retain(|file| file.name != name);
                self.start_program(code, None);
                let news = format!("Closed {name}. The version that has it is kept under Drafts.");
                self.desk.notice.get_or_insert(Notice::news(news));
                return;
            }
            CodeEdit::Example(id) => {
                if let Some(example) = gallery::program(id) {
                    self.start_program(example.code(), None);
                }
                return;
            }
        }
        self.desk.set_code(code);
    }

    /// Files that hold a program replace the open one, in a new draft. Data alone joins it.
    pub(super) fn open_code(
        &mut self,
        files: Vec<SourceFile>,
        is_program: bool,
        jungle: Option<Level>,
    ) {
        if files.len() > Code::MAX_FILES {
            self.desk.notice = Some(too_many_files());
        } else if is_program {
            let settings = Settings {
                start: None,
                ..self.code().settings
            };
            self.start_program(
                Code {
                    files: joined(Vec::new(), files),
                    settings,
                },
                jungle,
            );
        } else {
            self.add_files(files);
        }
    }

    /// Adds files beside those that are open.
    pub(super) fn add_files(&mut self, files: Vec<SourceFile>) {
        let mut code = self.code();
        code.files = joined(code.files, files);
        if code.files.len() > Code::MAX_FILES {
            self.desk.notice = Some(too_many_files());
            return;
        }
        let newest = code.files.last().map(|file| file.name.clone());
        self.desk.set_code(code);
        self.show_panel(newest);
    }

    /// Opens code as a new draft.
    fn start_program(&mut self, code: Code, jungle: Option<Level>) {
        self.desk.start(self.with_board(code, jungle));
    }

    /// A student's program becomes one of the marker's drafts only if it is changed.
    pub(super) fn inspect(&mut self, code: Code, case: Option<Case>) {
        self.desk.preview(self.with_board(code, None));
        if let Some(case) = case {
            // As a message, it comes after the panel has taken up the new document.
            self.send.emit(Request::Debug(case).into());
        }
    }

    /// Gives code a board that it can play: the one shown, or else the program's own jungle, or
    /// else the game's sample.
    fn with_board(&self, code: Code, jungle: Option<Level>) -> Rc<Document> {
        let shown = self.desk.view().level();
        let level = match rules_of(&code) {
            Some(rules)
                if shown.rules != rules && !(rules == Rules::LIVES && shown.rules.has_walls) =>
            {
                // A jungle that the gallery has too comes with its title and moves.
                let fits = |level: &Level| match &jungle {
                    Some(own) => own.board == level.board,
                    None => level.rules == rules,
                };
                gallery::levels()
                    .map(|entry| entry.document.level)
                    .find(fits)
                    .or(jungle)
            }
            Some(rules) => Some(Level {
                rules,
                ..shown.clone()
            }),
            None => None,
        };
        let level = level.unwrap_or_else(|| shown.clone());
        Rc::new(Document { level, code })
    }

    /// What the panel shows, which before its first change is not yet in the document.
    pub(super) fn code(&self) -> Code {
        match &self.panel {
            Some(panel) => panel.lab().sources.code().clone(),
            None => self.desk.view().document.code.clone(),
        }
    }
}

fn rules_of(code: &Code) -> Option<Rules> {
    let assignment = |file: &SourceFile| Assignment::recognise(&file.unit().assembly.symbols);
    Some(code.files.iter().find_map(assignment)?.rules)
}

/// Files are told apart by name, so a name that is taken gets a number.
fn joined(mut files: Vec<SourceFile>, more: Vec<SourceFile>) -> Vec<SourceFile> {
    for mut file in more {
        let given = file.name.clone();
        for number in 2.. {
            if files.iter().all(|own| own.name != file.name) {
                break;
            }
            file.name = format!("{number}-{given}");
        }
        files.push(file);
    }
    files
}

fn too_many_files() -> Notice {
    Notice::problem(format!(
        "A program may have at most {} files. To check many students' files, use Mark.",
        Code::MAX_FILES
    ))
}
