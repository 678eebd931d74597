//! The code screen, for any language: what is known about the source, the run and the check.
//!
//! The session owns the source and the breakpoints. This follows them.

mod checking;
mod driver;
mod lines;
mod request;
mod run;
mod status;
pub mod terminal;

use std::borrow::Cow;
use std::rc::Rc;

use gridstep_document::{Breakpoint, Code, Document, SourceFile};
use gridstep_grid::Level;
use gridstep_marking::Case;

pub use checking::Checking;
pub use driver::Driver;
use lines::LineMap;
pub use request::Request;
pub use run::{Run, RunState};

use crate::language::{
    Build, FileAnalysis, Finding, Language, LiveBoard, Problem, Site, SourceLine, Stop, Stops,
};
use crate::session::Session;
use crate::{EditorCommand, Effect, Speed};

pub struct CodeScreen {
    language: Rc<dyn Language>,
    /// The session's document and breakpoints, as they were when this last followed them.
    followed: (Rc<Document>, Vec<Breakpoint>),
    /// That document, with the starter if it has no code of its own.
    document: Rc<Document>,
    build: Build,
    /// The last level that a file held as data. It outlasts the errors that typing passes through.
    own_level: Option<(String, Level)>,
    /// There is none while the source has errors, unless it began before them.
    run: Option<Run>,
    /// The checker's case that a run is set up with, in place of the board.
    case: Option<Case>,
    checking: Checking,
    /// The name of the file in the editor.
    shown: String,
    tab: Tab,
    /// A narrow window has room for the source or for a tab, and this says which.
    shows_source: bool,
    speed: Speed,
    steps_into_system: bool,
    watches: Vec<String>,
    muted: Vec<Finding>,
    /// The answer to the last request, where it has one.
    remark: Option<String>,
    effects: Vec<Effect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    /// What an exercise asks for.
    Brief,
    Console,
    Check,
    /// The language's own view, such as its machine's memory.
    Machine,
    Calls,
    Breakpoints,
}

impl CodeScreen {
    pub(crate) fn new(language: Rc<dyn Language>, session: &Session, tab: Tab) -> Self {
        let followed = session.playback().document.clone();
        let document = with_starter(&followed, &*language);
        let mut screen = Self {
            build: language.build(&document.code, &document.level),
            language,
            followed: (followed, session.breakpoints().to_vec()),
            document,
            own_level: None,
            run: None,
            case: None,
            checking: Checking::default(),
            shown: String::new(),
            tab,
            shows_source: tab != Tab::Brief,
            speed: Speed::FULL,
            steps_into_system: false,
            watches: Vec::new(),
            muted: Vec::new(),
            remark: None,
            effects: Vec::new(),
        };
        screen.note_own_level();
        screen.load();
        screen.show_first_task();
        screen
    }

    pub fn language(&self) -> &Rc<dyn Language> {
        &self.language
    }

    /// It is replaced whenever the source or the level changes, so its identity tells of a change.
    pub fn document(&self) -> &Rc<Document> {
        &self.document
    }

    pub fn code(&self) -> &Code {
        &self.document.code
    }

    pub fn build(&self) -> &Build {
        &self.build
    }

    pub fn uses_board(&self) -> bool {
        self.build.uses_board
    }

    /// Whether the arrows play a move, by typing its key for the program.
    pub fn plays_by_keys(&self) -> bool {
        self.build.uses_board && self.build.takes_moves_as_keys
    }

    /// Whether the run is one of the checker's cases, and not the level on the page.
    pub fn is_in_case(&self) -> bool {
        self.case.is_some()
    }

    pub fn checking(&self) -> &Checking {
        &self.checking
    }

    pub fn tab(&self) -> Tab {
        self.tab
    }

    pub fn shows_source(&self) -> bool {
        self.shows_source
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn steps_into_system(&self) -> bool {
        self.steps_into_system
    }

    pub fn watches(&self) -> &[String] {
        &self.watches
    }

    pub fn run(&self) -> Option<&Run> {
        self.run.as_ref()
    }

    /// The run, once it has begun.
    pub fn started(&self) -> Option<&Run> {
        self.run().filter(|run| run.state != RunState::Ready)
    }

    /// Whether the program is running or waiting, and so is owed every key.
    pub fn is_going(&self) -> bool {
        self.run().is_some_and(Run::is_going)
    }

    /// Whether the first button says Pause. After an edit, a program that only waits gives way to Run.
    pub fn can_pause(&self) -> bool {
        self.is_running() || self.is_going() && !self.is_out_of_date()
    }

    /// Whether the source or the board has changed since the run began.
    pub fn is_out_of_date(&self) -> bool {
        self.started().is_some_and(|run| {
            let (then, now) = (run.built_from(), &*self.document);
            let plays_board = self.uses_board() && self.case.is_none();
            then.code.files != now.code.files
                || plays_board && self.is_another_input(&then.level, &now.level)
        })
    }

    /// Whether the machine is going too fast for anybody to read it.
    pub fn is_at_full_speed(&self) -> bool {
        self.is_running() && self.slow_speed().is_none()
    }

    pub fn live_board(&self) -> Option<LiveBoard> {
        let mut board = self.started()?.debugger.board()?;
        // In a case, or after an edit, the program's moves are not the ones on the page.
        board
            .moves_played
            .take_if(|_| self.case.is_some() || self.is_out_of_date());
        Some(board)
    }

    /// The file in the editor. It is owned only where it is the system's, which cannot be edited.
    pub fn shown_file(&self) -> Cow<'_, SourceFile> {
        let files = &self.code().files;
        match files.iter().find(|file| file.name == self.shown) {
            Some(file) => Cow::Borrowed(file),
            None => (self.run())
                .and_then(|run| run.debugger.system_file(&self.shown))
                .map_or(Cow::Borrowed(&files[0]), Cow::Owned),
        }
    }

    pub fn analysis(&self, name: &str) -> Option<&FileAnalysis> {
        let index = self
            .code()
            .files
            .iter()
            .position(|file| file.name == name)?;
        self.build.files.get(index)
    }

    /// The errors and then the warnings, each with the name of its file.
    pub fn problems(&self) -> impl Iterator<Item = (&str, &Problem)> {
        let files = self.code().files.iter().zip(&self.build.files);
        let all = files.flat_map(|(file, analysis)| {
            analysis
                .problems
                .iter()
                .map(|problem| (&*file.name, problem))
        });
        (all.clone().filter(|(_, problem)| problem.is_error))
            .chain(all.filter(|(_, problem)| !problem.is_error))
    }

    pub fn has_errors(&self) -> bool {
        self.problems().any(|(_, problem)| problem.is_error)
    }

    pub fn definition(&self, name: &str) -> Option<SourceLine> {
        (self.code().files.iter().zip(&self.build.files)).find_map(|(file, analysis)| {
            let defined = analysis
                .names
                .iter()
                .find(|defined| defined.name.eq_ignore_ascii_case(name))?;
            Some(SourceLine {
                file: file.name.clone(),
                number: defined.line,
            })
        })
    }

    /// Where a point in the running program is in the editor.
    pub fn line_of(&self, site: &Site) -> Option<SourceLine> {
        self.run()?.line_now(site.line.as_ref()?)
    }

    /// The line of a finding, or else of the next step.
    pub fn current_line(&self) -> Option<SourceLine> {
        let run = self.started().filter(|_| !self.is_at_full_speed())?;
        match &run.state {
            _ if run.is_over() && self.is_out_of_date() => None,
            RunState::Stopped(Stop::Warning(finding) | Stop::Fault(finding)) => {
                self.line_of(&finding.site)
            }
            _ => self.line_of(&run.debugger.site()),
        }
    }

    fn take_up(&mut self, session: &Session) {
        let (document, breakpoints) = (&session.playback().document, session.breakpoints());
        if Rc::ptr_eq(document, &self.followed.0) && breakpoints == self.followed.1 {
            return;
        }
        self.followed = (document.clone(), breakpoints.to_vec());
        let before = std::mem::replace(&mut self.document, with_starter(document, &*self.language));

        let has_new_code = before.code != self.document.code;
        if has_new_code || self.is_another_input(&before.level, &self.document.level) {
            let has_new_settings = before.code.settings != self.code().settings;
            self.remark = (has_new_settings && self.started().is_some())
                .then(|| "The machine has been reset, for the new settings.".into());
            self.build = self
                .language
                .build(&self.document.code, &self.document.level);
            self.note_own_level();
            match self
                .run
                .as_mut()
                .filter(|run| run.state != RunState::Ready && !has_new_settings)
            {
                Some(run) => run.follow(&self.document),
                None => self.load(),
            }
        }
        if has_new_code {
            self.checking.outdate();
            if document.code.files.is_empty() {
                self.show_first_task();
            }
        }
        self.set_stops();
    }

    pub(crate) fn own_level(&self) -> Option<&(String, Level)> {
        self.own_level.as_ref()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.is_at_full_speed() || self.is_check_due()
    }

    /// The speed of a run at less than full speed.
    pub(crate) fn slow_speed(&self) -> Option<Speed> {
        let is_slow = self.is_running() && self.run()?.keeps_to_speed && self.speed != Speed::FULL;
        is_slow.then_some(self.speed)
    }

    fn do_some_work(&mut self) {
        if self.is_check_due() {
            self.checking.work(&*self.language, &self.document.code);
        }
        if self.is_at_full_speed()
            && let Some(stop) = self.run.as_mut().and_then(|run| run.debugger.run(50_000))
        {
            self.note_stop(stop);
        }
    }

    fn run_slowly(&mut self) {
        if let (Some(speed), Some(run)) = (self.slow_speed(), &mut self.run) {
            match (0..speed.steps_per_tick()).find_map(|_| run.debugger.run_one_step()) {
                Some(stop) => self.note_stop(stop),
                None => self.show_current_line(),
            }
        }
    }

    /// Whether a program would be given something else with one level than with the other.
    fn is_another_input(&self, old: &Level, new: &Level) -> bool {
        let reads_moves = !self.build.takes_moves_as_keys;
        (old.rules, old.board) != (new.rules, new.board) || reads_moves && old.moves != new.moves
    }

    fn is_running(&self) -> bool {
        self.run().is_some_and(|run| run.state == RunState::Running)
    }

    fn is_check_due(&self) -> bool {
        self.tab == Tab::Check && !self.checking.is_current() && !self.has_errors()
    }

    /// A starter's level counts only where an edit has led back to it.
    fn note_own_level(&mut self) {
        let mut last = self.own_level.take();
        let files = &self.code().files;
        last.take_if(|(name, _)| files.iter().all(|file| file.name != *name));
        let found = files
            .iter()
            .zip(&self.build.files)
            .find_map(|(file, analysis)| {
                let was_own = last.as_ref().is_some_and(|(name, _)| *name == file.name);
                let level = analysis.level.clone()?.ok()?;
                (was_own || !analysis.has_starters_level).then(|| (file.name.clone(), level))
            });
        self.own_level = found.or(last);
    }

    /// Makes a new run of the source as it is now. A case that it no longer fits gives way to the board.
    fn load(&mut self) {
        let Document { code, level } = &*self.document;
        let in_case = (self.case.as_ref().filter(|_| !self.has_errors())).map(|case| {
            self.language
                .debug_case(code, case, self.checking.options())
        });
        match in_case {
            Some(Ok(case)) => {
                let mut run = Run::new(case.debugger, self.document.clone());
                run.case_verdict = Some(case.verdict);
                run.pause();
                self.run = Some(run);
            }
            failed => {
                if let Some(Err(problem)) = failed {
                    (self.case, self.remark) = (None, Some(problem));
                } else if self.has_errors() {
                    self.case = None;
                }
                // Each run needs a new machine, and the build has only one.
                let has_errors = self.has_errors();
                let rebuilt =
                    || (!has_errors).then(|| self.language.build(code, level).debugger)?;
                let debugger = self.build.debugger.take().or_else(rebuilt);
                self.run = debugger.map(|debugger| Run::new(debugger, self.document.clone()));
            }
        }
        self.set_stops();
        self.show_current_line();
    }

    fn set_stops(&mut self) {
        if let Some(run) = &mut self.run {
            run.set_stops(Stops {
                breakpoints: self.followed.1.clone(),
                watches: &self.watches,
                muted: &self.muted,
                steps_into_system: self.steps_into_system,
            });
        }
    }

    fn show_first_task(&mut self) {
        if let Some(line) = self.build.work_begins.clone() {
            self.show_line(line);
        }
    }

    fn show_current_line(&mut self) {
        if let Some(line) = self.current_line() {
            self.show_line(line);
        }
    }

    fn show_line(&mut self, line: SourceLine) {
        self.shown = line.file;
        self.effects
            .push(Effect::Editor(EditorCommand::ShowLine(line.number)));
    }

    fn go_to_line(&mut self, line: SourceLine) {
        (self.shown, self.shows_source) = (line.file, true);
        self.effects
            .push(Effect::Editor(EditorCommand::GoToLine(line.number)));
    }
}

fn with_starter(document: &Rc<Document>, language: &dyn Language) -> Rc<Document> {
    if !document.code.files.is_empty() {
        return document.clone();
    }
    let mut code = language.starter(document.level.rules);
    code.settings.second_edition = document.code.settings.second_edition;
    Rc::new(Document {
        level: document.level.clone(),
        code,
    })
}
