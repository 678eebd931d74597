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
//! assert_eq!(workbench.playback().unwrap().step, 1);
//! ```

mod address;
pub mod code;
mod effect;
pub mod keys;
pub mod lessons;
pub mod marks;
mod message;
mod notice;
mod opening;
pub mod play;
pub mod publishing;
mod screen;
pub mod session;
mod speed;
pub mod storage;
mod toolkit;

use std::rc::Rc;

use gridstep_document::Document;
use gridstep_grid::{InputError, Level};
use gridstep_language::Code;

pub use address::Address;
pub use code::files::FileAction;
pub use effect::{EditorCommand, Effect, Target};
pub use message::{Control, Dialog, Message};
pub use notice::{Notice, Tone, sentences};
pub use opening::{ChosenFile, PASTED, Purpose, Upload};
pub use play::Tool;
pub use screen::Screen;
pub use speed::Speed;
pub use storage::preferences::Preferences;
pub use toolkit::{Encoder, Toolkit};

use code::{CodeScreen, Editing};
use lessons::{CourseAction, OpenCourse, Progress};
use marks::handover::ForMarker;
use play::puzzle::Puzzle;
use session::{Action, Playback, Session};
use storage::{Permanence, Workspace};

pub struct Workbench {
    mode: Mode,
    toolkit: Toolkit,
    workspace: Workspace,
    /// The id of the session that the screen, the tool and the dialog belong to.
    entered_session: Option<u32>,
    screen: Screen,
    /// The workspace's latest notice, together with any warning about storage that still stands.
    notice: Option<Notice>,
    tool: Tool,
    puzzle: Puzzle,
    course: Option<OpenCourse>,
    postponed: Option<CourseAction>,
    progress: Progress,
    has_site_course: bool,
    /// The address that the page was opened at, and the document that it showed then.
    opened_at: (Address, Rc<Document>),
    /// It lasts while it is hidden, so that the run and the check do too.
    code_screen: Option<CodeScreen>,
    /// The exercise and course files on the writing screen.
    writing: Option<Editing>,
    dialog: Option<Dialog>,
    is_sharing: bool,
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
    pub toolkit: Toolkit,
    pub address: Address,
    /// Every key and text in storage, or `None` where the browser blocks storage.
    pub storage: Option<Vec<(String, String)>>,
    pub permanence: Permanence,
    /// A random number, so that two tabs never give a draft the same id.
    pub tab: u32,
    /// The time, in milliseconds since 1970.
    pub now: u64,
    /// Whether a course file lies beside the page.
    pub has_site_course: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Full,
    /// A large board and few controls, for a projector.
    Presenting,
    /// Inside a course's page, whose history is left alone.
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
        let address = startup.address.clone();
        let course = address.course(startup.has_site_course);
        if let Some(fragment) = &course {
            startup.address = Address::Course(fragment.clone());
        }
        let (mode, toolkit, has_site_course) = (
            startup.mode,
            startup.toolkit.clone(),
            startup.has_site_course,
        );
        let preferences = Preferences::find(startup.storage.as_deref().unwrap_or_default());
        let workspace = Workspace::new(startup);
        let mut workbench = Self {
            mode,
            toolkit,
            course: None,
            postponed: None,
            progress: Progress::default(),
            has_site_course,
            opened_at: (address.clone(), workspace.session.document().clone()),
            preferences,
            workspace,
            entered_session: None,
            notice: None,
            tool: Tool::Play,
            puzzle: Puzzle::default(),
            screen: Screen::Play,
            code_screen: None,
            writing: None,
            dialog: None,
            is_sharing: false,

            for_marker: Vec::new(),
            printed: Printed::default(),
            effects: Vec::new(),
        };
        if address == Address::Marks && workbench.mode == Mode::Full {
            workbench.go(&address);
        } else if course.is_some() {
            workbench.arrive_at(&address);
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

    /// Takes the answer to [`Effect::ReadFiles`].
    pub fn open(&mut self, uploads: Vec<Upload>, purpose: Purpose, now: u64) -> Vec<Effect> {
        self.workspace.now = now;
        match purpose {
            Purpose::TestFiles | Purpose::TestFilesOrClass => {
                self.start_from_test_files(&uploads, purpose)
            }
            _ => self.open_with_data(uploads, purpose),
        }
        self.settle()
    }

    /// Whether [`Message::Work`] should be sent again without delay.
    pub fn is_busy(&self) -> bool {
        self.progress.is_busy()
            || (self.code_screen()).map_or_else(|| self.puzzle.is_busy(), CodeScreen::is_busy)
    }

    /// How often [`Message::Tick`] should be sent, while something runs at less than full speed.
    pub fn tick_speed(&self) -> Option<Speed> {
        match self.code_screen() {
            Some(screen) => screen.slow_speed(),
            None => (self.playback()?.is_running).then(|| self.session().speed()),
        }
    }

    /// The title of the browser's tab.
    pub fn title(&self) -> String {
        if self.screen == Screen::Marks {
            return "Marks · Gridstep".into();
        }
        let file = self.editing().map(|editing| &*editing.shown().name);
        let level = self.level_in_sight().map(|level| match level.title.trim() {
            "" => level.rules.name,
            title => title,
        });
        let names = file.into_iter().chain(level);
        names
            .map(|name| format!("{name:.80} · "))
            .collect::<String>()
            + "Gridstep"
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

    /// The level with its moves played, if the document has a level.
    pub fn playback(&self) -> Option<&Playback> {
        self.session().playback()
    }

    pub fn document(&self) -> &Rc<Document> {
        self.session().document()
    }

    pub fn level(&self) -> Option<&Level> {
        self.document().level.as_ref()
    }

    /// The level, unless the files in the editor have no use for it.
    pub fn level_in_sight(&self) -> Option<&Level> {
        let is_used = self.code_screen().is_none_or(CodeScreen::uses_board);
        self.level()
            .filter(|_| is_used && self.screen != Screen::Writing)
    }

    /// The program in sight. A starter is not part of the document until it is first changed.
    pub fn code(&self) -> &Code {
        self.editing().map_or(&self.document().code, Editing::code)
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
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
            Message::AskSolver(wish) => self.ask_solver(wish),
            Message::File(action) => self.act_on_files(action),
            Message::Code(request) => self.ask(request),
            Message::Drafts(action) => self.workspace.act_on_drafts(action),

            Message::Course(action) => self.act_on_course(action),
            Message::Go(address) => self.go(&address),
            Message::Navigated(address) => self.arrive_at(&address),
            Message::OpenLevel(id) => self.open_gallery_level(id),
            Message::StartLevel(level) => self.start_level((*level).into()),
            Message::NewProgram(language) => self.new_program(language),
            Message::RestoreOriginal => self.workspace.restore_original(),
            Message::FilesChosen(files, purpose) => self.choose_files(files, purpose),

            Message::OpenText(text) => self.open_text(text),
            Message::Compare(printed) => self.printed = printed,
            Message::Mark(work) => self.mark(work),
            Message::LeaveMarks => self.leave_marks(),
            Message::Inspect(submission) => self.inspect(submission),

            Message::Show(screen) => self.choose_screen(screen),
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

            Message::Storage(event) => self.workspace.hear_from_storage(event),
            Message::UseToolkit(toolkit) => self.use_toolkit(toolkit),
            Message::SiteCourseCame(reader) => self.take_site_course(reader),
            Message::SiteCourseFailed => self.tell_of_failed_course(),
            Message::Work => self.work(),
            Message::Tick => match self.code_screen_mut() {
                Some(screen) => screen.tick(),
                None => self.workspace.session.apply(Action::Tick),
            },
        }
    }

    /// Brings what is derived from the session up to date, saves what has changed, and gives the effects.
    fn settle(&mut self) -> Vec<Effect> {
        self.follow_session();
        self.workspace.save_changes();
        self.puzzle.follow(self.workspace.session.playback());
        self.follow_course();
        self.workspace.store_courses();
        self.workspace.notice =
            (self.workspace.notice.take()).and_then(|notice| notice.updated(self.document()));
        // Inside any other dialog, the warning would seem to be about that dialog.
        let warning = (self.workspace.storage_warning())
            .filter(|_| matches!(self.dialog, None | Some(Dialog::Drafts)));
        self.notice = Notice::join(warning, self.workspace.notice.clone());

        let mut effects = std::mem::take(&mut self.workspace.effects);
        effects.append(&mut self.effects);
        if let Some(editing) = self.kept_editing_mut() {
            effects.extend(editing.take_effects());
        }
        if self.mode == Mode::Embedded {
            effects.retain(Effect::suits_an_embed);
        }
        effects
    }

    fn work(&mut self) {
        self.progress.work();
        if let Some(screen) = self.code_screen_mut() {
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
        self.hide_marks();
        (self.is_sharing, self.tool) = (false, Tool::Play);
        self.effects.push(Effect::Focus(Target::Board));
    }

    fn prefer(&mut self, preferences: Preferences) {
        self.preferences = preferences.within_limits();
        self.effects.push(self.preferences.store());
    }
}
