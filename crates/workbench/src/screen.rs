//! Which screen is shown, and going from one to another.

use gridstep_document::Document;
use gridstep_grid::Rules;
use gridstep_judge::is_toml;
use gridstep_language::{Code, Language};

use crate::code::{CodeScreen, Editing, Request};
use crate::play::sample_of;
use crate::session::Action;
use crate::{Address, Effect, Message, Notice, Target, Tool, Workbench};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    /// It is shown only for a document that has a level.
    Play,
    Code(Language),
    /// The editor of exercise and course files.
    Writing,
    Marks,
}

impl Screen {
    /// The screen that edits a file with this name.
    pub fn for_file(name: &str) -> Self {
        match is_toml(name) {
            true => Self::Writing,
            false => Self::Code(Language::of_file(name)),
        }
    }

    /// The screen that edits these files, if there are any.
    pub fn for_code(code: &Code) -> Option<Self> {
        code.files.first().map(|file| Self::for_file(&file.name))
    }

    pub fn has_editor(self) -> bool {
        matches!(self, Self::Code(_) | Self::Writing)
    }

    /// The screen that a document opens on. One that holds nothing at all gets an empty C program.
    fn for_document(document: &Document) -> Self {
        Self::for_code(&document.code).unwrap_or(match document.level {
            Some(_) => Self::Play,
            None => Self::Code(Language::C),
        })
    }
}

impl Workbench {
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// The code screen, while it is shown.
    pub fn code_screen(&self) -> Option<&CodeScreen> {
        let is_shown = matches!(self.screen, Screen::Code(_));
        self.code_screen.as_ref().filter(|_| is_shown)
    }

    /// The files in the editor, while the code screen or the writing screen is shown.
    pub fn editing(&self) -> Option<&Editing> {
        self.kept_editing().filter(|_| self.screen.has_editor())
    }

    pub(crate) fn code_screen_mut(&mut self) -> Option<&mut CodeScreen> {
        let is_shown = matches!(self.screen, Screen::Code(_));
        self.code_screen.as_mut().filter(|_| is_shown)
    }

    /// The files in the editor, even while it is hidden.
    pub(crate) fn kept_editing(&self) -> Option<&Editing> {
        (self.code_screen.as_ref().map(CodeScreen::editing)).or(self.writing.as_ref())
    }

    pub(crate) fn kept_editing_mut(&mut self) -> Option<&mut Editing> {
        (self.code_screen.as_mut().map(CodeScreen::editing_mut)).or(self.writing.as_mut())
    }

    /// Passes a request to the code screen or the writing screen, whichever is shown.
    pub(crate) fn ask(&mut self, request: Request) {
        self.follow_session();
        match (self.screen, &mut self.code_screen, &mut self.writing) {
            (Screen::Code(_), Some(screen), _) => screen.handle(request),
            (Screen::Writing, _, Some(editing)) => editing.handle(request),
            _ => {}
        }
    }

    /// Shows a screen, and opens another document where the open one does not belong on it.
    pub(crate) fn choose_screen(&mut self, screen: Screen) {
        match screen {
            Screen::Play => self.choose_board(),
            Screen::Code(language) => self.choose_language(language),
            Screen::Writing => self.choose_writing(),
            Screen::Marks => self.go(&Address::Marks),
        }
    }

    /// Shows the open document on this screen.
    pub(crate) fn show(&mut self, screen: Screen) {
        self.enter_session();
        self.pause();
        self.workspace.notice.take_if(|notice| notice.is_problem());
        (self.screen, self.tool) = (screen, Tool::Play);
        if screen == Screen::Play {
            self.effects.push(Effect::Focus(Target::Board));
        }
    }

    pub(crate) fn hide_marks(&mut self) {
        if self.screen == Screen::Marks {
            self.screen = Screen::for_document(self.document());
        }
    }

    pub(crate) fn pause(&mut self) {
        if let Some(screen) = &mut self.code_screen {
            screen.handle(Request::Pause);
        }
        self.workspace.session.apply(Action::Pause);
    }

    pub(crate) fn newest_draft(&self, fits: &dyn Fn(&Document) -> bool) -> Option<Address> {
        let id = self
            .workspace
            .newest_draft(&|stored| fits(&stored.draft.document));
        id.map(Address::Draft)
    }

    /// Opens another document. If that takes a program with no board out of sight, it says the way back.
    pub(crate) fn leave_for(&mut self, open: impl FnOnce(&mut Self)) {
        let file = self.document().code.files.first();
        let is_findable = self.level_in_sight().is_none() && self.workspace.submission().is_none();
        let name = file.filter(|_| is_findable).map(|file| file.name.clone());
        let (address, session) = (self.workspace.address(), self.session().id());
        open(self);
        if let Some(name) =
            name.filter(|_| session != self.session().id() && address != Address::Start)
        {
            let notice = Notice::news(format!("{name} has no board, so it stays as you left it."));
            (self.workspace).add_notice(notice.offering("Back to it", Message::Go(address)));
        }
    }

    /// Brings the screen up to date with the session.
    pub(crate) fn follow_session(&mut self) {
        self.enter_session();
        if self.screen == Screen::Play && self.level().is_none() {
            self.screen = Screen::for_document(self.document());
        }
        match self.screen {
            Screen::Code(id) => self.follow_code(id),
            Screen::Writing => self.follow_writing(),
            Screen::Play | Screen::Marks => {}
        }
        if let Some(screen) = &mut self.code_screen {
            screen.follow(&self.workspace.session);
        }
        self.give_level_to_game();
    }

    /// Starts afresh, if another document has been opened.
    fn enter_session(&mut self) {
        let id = Some(self.session().id());
        if self.entered_session == id {
            return;
        }
        // Whoever is reading a game's starter, and opens another level of that game, keeps the starter.
        let keeps_starter = |language: Language| {
            self.code_screen().is_some_and(CodeScreen::uses_board)
                && self.session().lesson().is_none()
                && self
                    .level()
                    .is_some_and(|level| plays(language, level.rules))
        };
        self.screen = match (Screen::for_document(self.document()), self.screen) {
            (Screen::Play, Screen::Code(language)) if keeps_starter(language) => self.screen,
            (screen, _) => screen,
        };
        (self.entered_session, self.tool, self.dialog) = (id, self.first_tool(), None);
        (self.code_screen, self.writing, self.course) = (None, None, None);
        self.resume_course();
    }

    /// Makes the code screen, unless it is there already with the right language and exercise.
    fn follow_code(&mut self, language: Language) {
        let exercise = self.course().and_then(|open| open.exercise.clone());
        let exercise = exercise.filter(|own| own.language() == language);
        let built_in = self.toolkit.assignments_in(language);
        if self.awaits_engine() || built_in.is_empty() && self.session().lesson().is_none() {
            self.code_screen = None;
        } else if !(self.code_screen.as_ref())
            .is_some_and(|kept| kept.is_for(language, &built_in, exercise.as_ref()))
        {
            let toolchain = self.toolkit.toolchain(language);
            self.code_screen =
                toolchain.map(|own| CodeScreen::new(own, built_in, exercise, self.session()));
        }
    }

    /// The buttons that choose a screen never take a student out of a lesson.
    fn is_in_lesson(&self) -> bool {
        self.course().is_some() && self.workspace.submission().is_none()
    }

    /// A program with no board stays in its draft, and the sample of its language's game is shown.
    fn choose_board(&mut self) {
        match self.screen {
            _ if self.level().is_some() => {}
            _ if self.workspace.submission().is_some() => return self.go(&Address::Marks),
            Screen::Code(language) if self.is_in_lesson() => {
                let notice = Notice::news("This exercise has no board.");
                let leave = Message::Go(sample_for(language));
                self.workspace.notice = Some(notice.offering("Leave it for a game", leave));
                return;
            }
            Screen::Code(language) => self.leave_for(|own| own.workspace.go(&sample_for(language))),
            _ => self.leave_for(|own| own.workspace.go(&sample_for(Language::C))),
        }
        self.show(Screen::Play);
    }

    /// A document holds one program, so another language's button leads to another document: the
    /// newest draft in that language, or else the sample of its game.
    fn choose_language(&mut self, language: Language) {
        let screen = Screen::Code(language);
        let exercise = self.exercise();
        let open = (exercise.map(|own| Screen::Code(own.language())))
            .or(Screen::for_code(&self.document().code));
        let fits = match open {
            Some(open) => open == screen,
            None => self
                .level()
                .is_none_or(|level| plays(language, level.rules)),
        };
        if !fits && self.is_in_lesson() {
            let name = language.name();
            let notice = Notice::news(format!("This lesson is not in {name}."));
            let label = format!("Leave it for a new {name} program");
            self.workspace.notice = Some(notice.offering(label, Message::NewProgram(language)));
            return;
        }
        if !fits {
            // From a level, the button stands for the language's game, and not for just any program.
            let is_wanted = |document: &Document| {
                let is_game = document
                    .level
                    .iter()
                    .any(|level| plays(language, level.rules));
                Screen::for_code(&document.code) == Some(screen) && (open.is_some() || is_game)
            };
            let draft = self.newest_draft(&is_wanted);
            self.workspace
                .go(&draft.unwrap_or_else(|| sample_for(language)));
        }
        self.show(screen);
    }
}

fn sample_for(language: Language) -> Address {
    Address::Level(sample_of(game_for(language)).id.into())
}

/// The game that a language's button stands for.
fn game_for(language: Language) -> Rules {
    match language {
        Language::Lc3 => Rules::SIMBA,
        Language::C => Rules::BLOCKS,
    }
}

/// Whether these are the rules of that game, or of a variant of it.
pub(crate) fn plays(language: Language, rules: Rules) -> bool {
    game_for(language).or_variant(rules).is_ok()
}
