//! Opening code: whether it starts a program, joins the open one or replaces files, and on which level.

use std::rc::Rc;

use gridstep_document::{Document, gallery};
use gridstep_grid::{Level, Rules};
use gridstep_judge::Listing;
use gridstep_language::{Code, Language, SourceFile};

use super::OpenedCode;
use crate::code::files::{personal, provided};
use crate::screen::plays;
use crate::session::numbered;
use crate::storage::untouched;
use crate::{FileAction, Notice, Purpose, Screen, Workbench};

/// All the code that was opened together.
pub(super) struct OpenedProgram {
    /// The screen that edits it, which tells its language.
    screen: Screen,
    files: Vec<SourceFile>,
    has_instructions: bool,
    game: Option<Rules>,
    /// The level that its files hold as data.
    own_level: Option<Level>,
    purpose: Purpose,
    /// Pasted text has no real name, so it is never a newer version of an open file.
    is_pasted: bool,
}

impl OpenedProgram {
    pub(super) fn of(
        screen: Screen,
        opened: &[OpenedCode],
        purpose: Purpose,
        is_pasted: bool,
    ) -> Option<Self> {
        let is_in_language = |one: &&OpenedCode| {
            one.files
                .iter()
                .any(|file| Screen::for_file(&file.name) == screen)
        };
        let opened: Vec<&OpenedCode> = opened.iter().filter(is_in_language).collect();
        let files = numbered(opened.iter().flat_map(|one| one.files.clone()));
        (!files.is_empty()).then(|| Self {
            screen,
            files,
            has_instructions: opened.iter().any(|one| one.is_program),
            game: opened.iter().find_map(|one| one.game),
            // A file that is only data counts before data at the end of a program.
            own_level: (opened.into_iter().filter(|one| one.level.is_some()))
                .min_by_key(|one| one.is_program)
                .and_then(|one| one.level.clone()),
            purpose,
            is_pasted,
        })
    }

    /// Whether it is meant to run in place of the open program, and not as a part of it.
    pub(super) fn stands_alone(&self) -> bool {
        self.has_instructions && self.purpose != Purpose::Add
    }

    /// Its file, if that is being added and could be the solution of an exercise.
    pub(super) fn as_solution(&self) -> Option<&SourceFile> {
        let fits = self.purpose == Purpose::Add && self.screen != Screen::Writing;
        (self.files.first()).filter(|_| fits && self.files.len() == 1)
    }

    fn is_other_version_of(&self, open: &SourceFile) -> bool {
        let mut files = self.files.iter();
        !self.is_pasted && files.any(|file| file.name == open.name && file != open)
    }
}

impl Workbench {
    /// `level` is one that was opened together with the program, to run it on.
    pub(super) fn open_program(&mut self, mut program: OpenedProgram, level: Option<Level>) {
        if !self.has_room_for(&program.files) {
            return;
        }
        let can_join = match (
            Screen::for_code(&self.document().code),
            program.screen,
            self.level(),
        ) {
            (Some(open), screen, _) => open == screen,
            (None, Screen::Code(language), Some(level)) => plays(language, level.rules),
            _ => false,
        };
        if !can_join {
            return self.start_own_program(program, level);
        }
        if self.screen != program.screen {
            self.show(program.screen);
        }
        self.follow_session();
        self.dialog = None;
        let copies = (program.files).extract_if(.., |file| self.makeup().provides(&file.name));
        if let Some(copy) = copies.last().filter(|_| program.files.is_empty()) {
            self.workspace.notice = Some(provided(&copy.name));
            return;
        }

        let open = without_examples(
            self.code().clone(),
            self.examples(),
            program.has_instructions,
        );
        let original = &self.session().original().code.files;
        let mut namesakes = (open.files.iter()).filter(|file| program.is_other_version_of(file));
        let has_namesake = namesakes.clone().next().is_some();
        let edited_namesake = namesakes.find(|file| !original.contains(file));
        // A marker's own program must not replace a student's, where it would never be saved.
        let may_replace = level.is_none() && self.workspace.submission().is_none();
        let starts_anew = match program.stands_alone() {
            true => !(has_namesake && may_replace),
            false => program.has_instructions && open.files.is_empty(),
        };

        if starts_anew {
            self.start_own_program(program, level);
        } else if let Some(SourceFile { name, .. }) = edited_namesake {
            let question = format!("{name} is open already, and differs from this one.");
            let notice = Notice::news(question)
                .offering("Replace it", FileAction::Replace(program.files.clone()))
                .offering("Keep both", FileAction::KeepBoth(program.files));
            self.workspace.notice = Some(notice);
        } else if has_namesake {
            // The open copies are as they were opened, so nothing typed here can be lost.
            self.replace_files(open, program.files);
        } else {
            self.join_files(open, program.files);
            if let Some(own) = program.own_level {
                self.show_own_level(own.board);
            }
        }
    }

    /// Opens code as a new draft, on a level that suits its game if it plays one.
    pub(crate) fn start_program(&mut self, code: Code, game: Option<Rules>) {
        let level = self.level_for(game, None);
        self.workspace.start(Document { level, code }, None);
    }

    pub(crate) fn new_program(&mut self, language: Language) {
        let settings = personal(self.code().settings);
        self.start_program(
            Code {
                settings,
                ..language.empty_program().into()
            },
            None,
        );
    }

    /// A level that was opened with the program comes before the one in its files.
    fn start_own_program(&mut self, program: OpenedProgram, given: Option<Level>) {
        let (shown, before) = (self.level(), self.session().snapshot());
        let is_shown = |own: &Level| shown.is_some_and(|shown| shown.board == own.board);
        let own = program.own_level.filter(|_| given.is_none());
        let covers_a_jungle = shown.is_some_and(|shown| shown.rules.has_walls)
            && own.iter().any(|own| !is_shown(own));
        let own = own.map(|own| match shown {
            Some(shown) if is_shown(&own) => shown.clone(),
            _ => with_title_and_moves(own),
        });
        let mut level = self.level_for(program.game, given.or(own));
        // It stays in the course if it can be an answer to this lesson, and then it keeps the lesson's level.
        let fits = match self.exercise() {
            Some(exercise) => {
                Screen::Code(exercise.language()) == program.screen
                    && (program.game.is_none() || exercise.rules().is_some())
            }
            None => {
                program.screen != Screen::Writing
                    && level.as_ref().is_none_or(|own| Some(own) == shown)
            }
        };
        let lesson = self.session().lesson().filter(|_| fits).cloned();
        if lesson.is_some() {
            level = level.or(shown.cloned());
        }
        let code = Code {
            files: program.files,
            settings: personal(self.code().settings),
            ..Code::default()
        };
        let mut stored = untouched(Document { level, code }.into(), 0, lesson);
        if stored.lesson.is_some() && self.exercise().is_none() {
            Rc::make_mut(&mut stored.draft.original).level =
                self.session().original().level.clone();
        }
        self.workspace.start_draft(stored);
        if covers_a_jungle {
            let news = "The board now shows the level in your own files.";
            self.tell_of_change(news.into(), before);
        }
    }
}

/// The open code, without an untouched example that only stands in the way of what is being opened.
/// An example that plays a game can use data, so it gives way only to instructions.
fn without_examples(mut code: Code, examples: Vec<Listing>, for_instructions: bool) -> Code {
    for example in examples {
        let is_example = |file: &SourceFile| example.code.files.contains(file);
        if (for_instructions || example.rules.is_none()) && code.files.iter().any(is_example) {
            code.files.retain(|file| !is_example(file));
            code.settings = personal(code.settings);
        }
    }
    code
}

/// A board that the gallery has too comes with the gallery's title and moves.
fn with_title_and_moves(own: Level) -> Level {
    let mut levels = gallery::levels().map(|entry| entry.level);
    levels.find(|level| level.board == own.board).unwrap_or(own)
}
