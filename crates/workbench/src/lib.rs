//! The model of Gridstep's page: all its state, and what each [`Message`] does to it.
//!
//! It calls no browser API. Storage, history, focus and downloads are [`Effect`]s that it asks for,
//! and their results come back as messages.
//!
//! ```
//! use gridstep_workbench::{Control, Message, Startup, Workbench};
//!
//! let (mut workbench, _effects) = Workbench::new(Startup::default());
//! workbench.update(Message::Control(Control::Step), 0);
//! assert_eq!(workbench.playback().step, 1);
//! ```

pub mod c;
pub mod code;
pub mod course;
pub mod downloads;
mod effect;
mod files;
pub mod keys;
pub mod language;
mod languages;
pub mod lc3;
pub mod marker;
pub mod marks;
mod message;
mod notice;
mod opening;
mod place;
mod playing;
mod preferences;
pub mod puzzle;
pub mod session;
mod sharing;
mod speed;
pub mod teaching;
pub mod workspace;

use std::rc::Rc;

use gridstep_document::{Code, Document};
use gridstep_grid::InputError;

pub use effect::{EditorCommand, Effect, Target};
pub use files::FileAction;
pub use message::{ChosenFile, Control, Dialog, Message, Purpose, Upload};
pub use notice::{Notice, Tone, sentences};
pub use opening::PASTED;
pub use place::Place;
pub use playing::Tool;
pub use preferences::Preferences;
pub use speed::Speed;

use code::{CodeScreen, Driver};
use course::{CourseAction, OpenCourse};
use language::{Language, LanguageId};
use marker::ForMarker;
use puzzle::Puzzle;
use session::{Action, Playback, Session};
use workspace::{Permanence, Workspace};

pub struct Workbench {
    mode: Mode,
    workspace: Workspace,
    /// The id of the session that the tool, the dialog and the code screen belong to.
    entered_session: Option<u32>,
    /// The workspace's latest notice, together with any warning about storage that still stands.
    notice: Option<Notice>,
    tool: Tool,
    puzzle: Puzzle,
    course: Option<OpenCourse>,
    has_site_course: bool,
    /// The language whose code screen is shown, or will be once that language has been downloaded.
    shown_language: Option<LanguageId>,
    /// It lasts while it is hidden, so that the run and the check do too.
    code_screen: Option<Box<dyn Driver>>,
    languages: Vec<Rc<dyn Language>>,
    /// The languages that are on their way, or whose download failed and has not been tried again.
    requested: Vec<LanguageId>,
    /// Messages that need a language which has yet to arrive.
    postponed: Vec<Message>,
    dialog: Option<Dialog>,
    is_sharing: bool,
    /// Whether the Mark screen is shown, in place of the other two.
    shows_marks: bool,
    for_marker: Vec<Rc<ForMarker>>,
    /// What a student's own Blocks program printed, for "Test my program".
    printed: Printed,
    preferences: Preferences,
    effects: Vec<Effect>,
}

/// What the browser knows when the page opens.
#[derive(Default)]
pub struct Startup {
    pub mode: Mode,
    pub place: Place,
    /// Every key and text in storage, or `None` where the browser blocks storage.
    pub storage: Option<Vec<(String, String)>>,
    pub permanence: Permanence,
    /// A random number, so that two tabs never give a draft the same id.
    pub tab: u32,
    /// Whether a course file lies beside the page.
    pub has_site_course: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Full,
    /// A large board and few controls, for a projector.
    Presenting,
    /// Inside a course's page, whose storage and history are left alone.
    Embedded,
}

/// The output that is being compared. Only a file keeps its line ends and its encoding.
#[derive(Clone, Default, PartialEq)]
pub struct Printed {
    pub file_name: Option<String>,
    pub bytes: Rc<[u8]>,
    pub error: Option<InputError>,
}

impl Workbench {
    pub fn new(mut startup: Startup) -> (Self, Vec<Effect>) {
        if startup.mode == Mode::Embedded {
            startup.storage = Some(Vec::new());
        }
        let shows_marks = startup.place == Place::Marks && startup.mode == Mode::Full;
        let course = startup.place.course(startup.has_site_course);
        if let Some(fragment) = &course {
            startup.place = Place::Course(fragment.clone());
        }
        let mut workbench = Self {
            mode: startup.mode,
            course: None,
            has_site_course: startup.has_site_course,
            preferences: Preferences::find(startup.storage.as_deref().unwrap_or_default()),
            workspace: Workspace::new(startup),
            entered_session: None,
            notice: None,
            tool: Tool::Play,
            puzzle: Puzzle::default(),
            shown_language: None,
            code_screen: None,
            languages: Vec::new(),
            requested: Vec::new(),
            postponed: Vec::new(),
            dialog: None,
            is_sharing: false,
            shows_marks: false,
            for_marker: Vec::new(),
            printed: Printed::default(),
            effects: Vec::new(),
        };
        if shows_marks {
            workbench.go(&Place::Marks);
        } else if let Some(fragment) = course {
            workbench.arrive_at(&Place::Course(fragment));
        }
        let effects = workbench.settle();
        (workbench, effects)
    }

    /// `now` is the time, in milliseconds since 1970.
    pub fn update(&mut self, message: Message, now: u64) -> Vec<Effect> {
        self.workspace.now = now;
        self.handle(message);
        self.settle()
    }

    /// Takes the answer to [`Effect::ReadFiles`]. It stands apart from [`Workbench::update`] because
    /// the page downloads the readers of files only when there is something to read.
    pub fn open(&mut self, uploads: Vec<Upload>, purpose: Purpose, now: u64) -> Vec<Effect> {
        self.workspace.now = now;
        self.open_uploads(uploads, purpose);
        self.settle()
    }

    /// Whether [`Message::Work`] should be sent again without delay.
    pub fn is_busy(&self) -> bool {
        (self.code_screen()).map_or_else(|| self.puzzle.is_busy(), CodeScreen::is_busy)
    }

    /// How often [`Message::Tick`] should be sent, while something runs at less than full speed.
    pub fn tick_speed(&self) -> Option<Speed> {
        let playback = self.playback();
        match self.code_screen() {
            Some(screen) => screen.slow_speed(),
            None => playback.is_running.then_some(playback.speed),
        }
    }

    /// The title of the browser's tab.
    pub fn title(&self) -> String {
        let level = self.playback().level();
        let title = match level.title.trim() {
            "" => level.rules.name,
            title => title,
        };
        match self.code_screen() {
            _ if self.shows_marks => "Marks · Gridstep".into(),
            Some(screen) if screen.uses_board() => {
                format!("{} · {title:.80} · Gridstep", screen.shown_file().name)
            }
            Some(screen) => format!("{} · Gridstep", screen.shown_file().name),
            None => format!("{title:.80} · Gridstep"),
        }
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    pub fn session(&self) -> &Session {
        &self.workspace.session
    }

    pub fn playback(&self) -> &Playback {
        self.session().playback()
    }

    pub fn document(&self) -> &Rc<Document> {
        &self.playback().document
    }

    /// The program in sight. A starter is not part of the document until it is first changed.
    pub fn code(&self) -> &Code {
        (self.code_screen()).map_or(&self.document().code, CodeScreen::code)
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn shown_language(&self) -> Option<LanguageId> {
        self.shown_language
    }

    /// The code screen, while it is shown.
    pub fn code_screen(&self) -> Option<&CodeScreen> {
        self.shown_language.and(self.kept_screen())
    }

    /// The code screen, even while it is hidden.
    fn kept_screen(&self) -> Option<&CodeScreen> {
        Some(self.code_screen.as_ref()?.screen())
    }

    pub fn dialog(&self) -> Option<&Dialog> {
        self.dialog.as_ref()
    }

    pub fn is_sharing(&self) -> bool {
        self.is_sharing
    }

    pub fn printed(&self) -> &Printed {
        &self.printed
    }

    pub fn preferences(&self) -> Preferences {
        self.preferences
    }

    fn handle(&mut self, message: Message) {
        match message {
            Message::Control(control) => self.control(control),
            Message::Level(action) => self.act_on_level(action),
            Message::ChooseTool(tool) => self.choose_tool(tool),
            Message::ChooseRules(rules) => self.choose_rules(rules),
            Message::AskSolver(_) if !self.has_solver() => {}
            Message::AskSolver(wish) => self.puzzle.ask(wish, self.workspace.session.playback()),
            Message::File(action) => self.act_on_files(action),
            Message::Code(request) => self.ask_code_screen(request),
            Message::Drafts(action) => self.workspace.act_on_drafts(action),

            Message::Course(action) => self.ask_courses(action),
            Message::Go(place) => self.go(&place),
            Message::Navigated(place) => self.arrive_at(&place),
            Message::OpenLevel(id) => self.open_gallery_level(id),
            Message::StartLevel(level) => self.start_level((*level).into()),
            Message::RestoreOriginal => self.workspace.restore_original(),
            Message::FilesChosen(files, purpose) => self.choose_files(files, purpose),

            Message::OpenText(text) => self.open_text(text),
            Message::Compare(printed) => self.printed = printed,
            Message::Mark(work) => self.mark(work),
            Message::LeaveMarks => self.leave_marks(),
            Message::Inspect(submission) => self.inspect(submission),

            Message::ShowCode(Some(LanguageId::Toml)) => {
                self.ask_courses(CourseAction::Write(None))
            }
            Message::ShowCode(Some(language)) => self.choose_language(language),
            Message::ShowCode(None) => self.show_code(None),
            Message::ShowDialog(dialog) => self.show_dialog(dialog),
            Message::ToggleShare => self.is_sharing = !self.is_sharing,
            Message::TogglePresenting => self.toggle_presenting(),
            Message::Notify(None) => self.workspace.dismiss_notices(),
            Message::Notify(notice) => self.workspace.notice = notice,
            Message::Prefer(preferences) => self.prefer(preferences),
            Message::Ask(effect) => self.effects.push(effect),
            Message::Download(file) => {
                self.effects.push(Effect::Download(file));
                self.dialog.take_if(|dialog| *dialog == Dialog::Download);
            }

            Message::Storage(_) if self.mode == Mode::Embedded => {}
            Message::Storage(event) => self.workspace.hear_from_storage(event),
            Message::LanguageLoaded(language) => self.receive_language(language),
            Message::LanguageFailed(id) => self.miss_language(id),
            Message::Work => self.work(),
            Message::Tick => match self.shown_screen() {
                Some(screen) => screen.tick(),
                None => self.workspace.session.apply(Action::Tick),
            },
        }
    }

    /// Saves what has changed, brings what is derived from it up to date, and gives the effects.
    fn settle(&mut self) -> Vec<Effect> {
        self.workspace.save_changes();
        self.follow_session();
        self.puzzle.follow(self.workspace.session.playback());
        if let Some(courses) = self.courses().filter(|_| self.course.is_some()) {
            courses.note_progress(self);
        }
        // Inside any other dialog, the warning would seem to be about that dialog.
        let warning = (self.workspace.storage_warning())
            .filter(|_| matches!(self.dialog, None | Some(Dialog::Drafts)));
        self.notice = Notice::join(warning, self.workspace.notice.clone());

        let mut effects = std::mem::take(&mut self.workspace.effects);
        effects.append(&mut self.effects);
        if let Some(screen) = &mut self.code_screen {
            effects.append(&mut screen.take_effects());
        }
        if self.mode == Mode::Embedded {
            effects.retain(|effect| !effect.touches_storage_or_history());
        }
        effects
    }

    /// Brings the code screen up to date with the session, and starts afresh if that is another one.
    fn follow_session(&mut self) {
        let id = Some(self.session().id());
        let is_new = self.entered_session != id;
        if is_new {
            // A document with code shows it, and an open program's screen stays open outside a course.
            let has_lesson = self.session().lesson().is_some();
            let staying = self
                .shown_language
                .filter(|_| !has_lesson && !self.is_writing());
            self.shown_language = LanguageId::of(&self.document().code).or(staying);
            (self.entered_session, self.code_screen, self.dialog) = (id, None, None);
            (self.tool, self.shows_marks, self.course) = (self.first_tool(), false, None);
            if has_lesson {
                self.ask_courses(CourseAction::Resume);
            }
        }
        let language = self.shown_language.and_then(|id| {
            let of_exercise = self.course().and_then(|open| open.language.clone());
            (of_exercise.filter(|own| own.id() == id)).or_else(|| self.language(id))
        });
        if self.shown_language.is_some() {
            let is_current = |kept: &dyn Driver| {
                (language.iter()).any(|language| Rc::ptr_eq(language, kept.screen().language()))
            };
            self.code_screen.take_if(|kept| !is_current(&**kept));
        }
        let session = &self.workspace.session;
        match &mut self.code_screen {
            Some(screen) => screen.follow(session),
            None => self.code_screen = language.map(|language| language.code_screen(session)),
        }
        // A starter with no board would hide all of a document that has no code.
        let hides_board = self.code_screen().is_some_and(|shown| !shown.uses_board());
        if is_new && hides_board && self.document().code.files.is_empty() {
            self.shown_language = None;
        }
    }

    fn shown_screen(&mut self) -> Option<&mut Box<dyn Driver>> {
        self.shown_language.and(self.code_screen.as_mut())
    }

    fn ask_code_screen(&mut self, request: code::Request) {
        self.follow_session();
        if let Some(screen) = self.shown_screen() {
            screen.handle(request);
        }
    }

    fn work(&mut self) {
        if let Some(screen) = self.shown_screen() {
            screen.work();
        } else if let Some(solution) = self.puzzle.work() {
            self.workspace.session.play_solution(&solution);
        }
    }

    fn show_dialog(&mut self, dialog: Option<Dialog>) {
        // A notice is shown inside the open dialog, so an older one would seem to be about it.
        (self.workspace.notice).take_if(|notice| dialog.is_some() || notice.is_problem());
        self.workspace.offer_deleted_drafts();
        self.dialog = dialog;
    }

    fn toggle_presenting(&mut self) {
        self.mode = match self.mode {
            Mode::Full => Mode::Presenting,
            Mode::Presenting => Mode::Full,
            Mode::Embedded => return,
        };
        (self.is_sharing, self.shows_marks, self.tool) = (false, false, Tool::Play);
        self.effects.push(Effect::Focus(Target::Board));
    }

    fn prefer(&mut self, preferences: Preferences) {
        self.preferences = preferences.within_limits();
        self.effects.push(self.preferences.store());
    }
}
