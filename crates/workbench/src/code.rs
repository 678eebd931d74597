//! The code screen, for any language: what is known about the source, the run and the check.
//!
//! The session owns the source and the breakpoints. This follows them.

mod assignment;
mod board;
pub mod c;
mod checking;
pub mod diagram;
mod earlier_work;
mod editing;
pub(crate) mod files;
pub mod inputs;
pub mod lc3;
mod long_run;
mod request;
mod run;
mod source_line;
mod status;
pub mod terminal;
pub mod toolchain;

use std::rc::Rc;
use std::sync::Arc;

use gridstep_document::{Breakpoint, Document};
use gridstep_grid::Level;
use gridstep_judge::{Assignment, Build, Case, LiveBoard, Loaded, Makeup, Options};
use gridstep_language::{Code, Finding, Language, Site, Stop, Stops};

pub use checking::Checking;
pub use editing::Editing;
use long_run::LongRun;
pub use request::Request;
pub use run::{Run, RunState};
pub use source_line::SourceLine;
use toolchain::Toolchain;

use crate::session::Session;
use crate::{EditorCommand, Effect, Speed};

pub struct CodeScreen {
    toolchain: Rc<dyn Toolchain>,
    /// The built-in assignments in its language.
    built_in: Vec<Arc<dyn Assignment>>,
    /// The exercise that the lesson sets.
    exercise: Option<Arc<dyn Assignment>>,
    /// The built-in assignment that the person has chosen for Check.
    chosen: Option<Arc<dyn Assignment>>,
    /// The built-in assignment that the program itself points to.
    recognised: Option<Arc<dyn Assignment>>,
    options: Options,
    /// The session's document and breakpoints, as they were when this last followed them.
    followed: (Rc<Document>, Vec<Breakpoint>),
    editing: Editing,
    build: Arc<Build>,
    /// The program was loaded to see that it links, and the next run can start from that.
    unused_load: Option<Loaded>,
    /// The name of the first routine that is still to be written.
    first_task: Option<&'static str>,
    /// Each level that a file such as `Jungle.asm` holds as data, with the file's name. It is kept
    /// while the file has errors, so that the board stays as it is while the person types.
    own_levels: Vec<(String, Level)>,
    /// There is none while the source has errors, unless it began before them.
    run: Option<Run>,
    long_run: LongRun,
    /// The view of the machine that was open when the run set off. The console takes its place only
    /// while the program waits for input.
    tab_to_return_to: Option<Tab>,
    /// The checker's case that a run is set up with, in place of the board.
    case: Option<Case>,
    checking: Checking,
    speed: Speed,
    steps_into_system: bool,
    watches: Vec<String>,
    muted: Vec<Finding>,
    /// The answer to the last request, where it has one.
    remark: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    /// What an exercise asks for.
    Brief,
    Console,
    Check,
    /// The language's own view, such as its machine's memory.
    Machine,
    /// A C program's calls and heap, with an arrow for each pointer.
    Diagram,
    /// A C program's arguments, the files that it may read, and those that it has written.
    Data,
    /// The words that an LC-3 program has pushed, by the call that holds them.
    Stack,
    /// What an LC-3 program has drawn, where a board has the place above the tabs.
    Display,
    Calls,
    Breakpoints,
    /// The writing screen's own: trying an exercise, and handing it out.
    TryAndShare,
}

impl Tab {
    /// Whether it shows the state of the running program, and so stays open through a run.
    fn shows_machine(self) -> bool {
        !matches!(
            self,
            Self::Brief | Self::Console | Self::Check | Self::Data | Self::TryAndShare
        )
    }
}

impl CodeScreen {
    pub(crate) fn new(
        toolchain: Rc<dyn Toolchain>,
        built_in: Vec<Arc<dyn Assignment>>,
        exercise: Option<Arc<dyn Assignment>>,
        session: &Session,
    ) -> Self {
        let followed = session.document().clone();
        let document = completed(
            &followed,
            toolchain.language(),
            &built_in,
            exercise.as_deref(),
        );
        let tab = exercise.as_ref().map_or(Tab::Console, |_| Tab::Brief);
        let mut screen = Self {
            toolchain,
            built_in,
            exercise,
            chosen: None,
            recognised: None,
            options: Options::default(),
            build: Arc::new(Build::new(document.code.clone())),
            editing: Editing::new(document, Vec::new(), tab),
            unused_load: None,
            first_task: None,
            followed: (followed, session.breakpoints().to_vec()),
            own_levels: Vec::new(),
            run: None,
            long_run: LongRun::default(),
            tab_to_return_to: None,
            case: None,
            checking: Checking::default(),
            speed: Speed::FULL,
            steps_into_system: false,
            watches: Vec::new(),
            muted: Vec::new(),
            remark: None,
        };
        screen.analyse();
        screen.load();
        screen.show_first_task();
        screen
    }

    pub fn toolchain(&self) -> &Rc<dyn Toolchain> {
        &self.toolchain
    }

    pub(crate) fn is_for(
        &self,
        language: Language,
        built_in: &[Arc<dyn Assignment>],
        exercise: Option<&Arc<dyn Assignment>>,
    ) -> bool {
        let address = |own: &Arc<dyn Assignment>| Arc::as_ptr(own).addr();
        self.toolchain.language() == language
            && self.exercise.as_ref().map(address) == exercise.map(address)
            && (exercise.is_some() || self.built_in.len() == built_in.len())
    }

    pub fn editing(&self) -> &Editing {
        &self.editing
    }

    pub(crate) fn editing_mut(&mut self) -> &mut Editing {
        &mut self.editing
    }

    pub fn document(&self) -> &Rc<Document> {
        &self.editing.document
    }

    pub fn code(&self) -> &Code {
        &self.editing.document.code
    }

    pub fn build(&self) -> &Build {
        &self.build
    }

    /// Whether the run is one of the checker's cases, and not the level on the page.
    pub fn is_in_case(&self) -> bool {
        self.case.is_some()
    }

    pub fn checking(&self) -> &Checking {
        &self.checking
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

    /// Whether the program is running or waiting for input. Every key that is typed then goes to it.
    pub fn is_going(&self) -> bool {
        self.run().is_some_and(Run::is_going)
    }

    /// Whether the first button says Pause, and not Run. Once the source has been edited, a program that
    /// is only waiting for input is not worth pausing, so the button runs the new source.
    pub fn can_pause(&self) -> bool {
        self.is_running() || self.is_searching() || self.is_going() && !self.is_out_of_date()
    }

    /// Whether the source or the level has changed since the run began.
    pub fn is_out_of_date(&self) -> bool {
        self.started().is_some_and(|run| {
            let (then, now) = (run.built_from(), &*self.editing.document);
            let plays_board = self.uses_board() && self.case.is_none();
            then.code.files != now.code.files
                || then.code.inputs != now.code.inputs
                || plays_board && self.is_another_input(&then.level, &now.level)
        })
    }

    /// Whether the person chooses the program's arguments and files. A game's program is given its level.
    pub fn takes_inputs(&self) -> bool {
        self.toolchain.language() == Language::C
            && (!self.uses_board() || !self.code().inputs.is_empty())
    }

    /// Whether the machine is going too fast for anybody to read it.
    pub fn is_at_full_speed(&self) -> bool {
        self.is_running() && self.slow_speed().is_none()
    }

    pub fn live_board(&self) -> Option<LiveBoard> {
        let mut board = self.started()?.loaded.board()?;
        // In a case, or after an edit, the program's moves are not the ones on the page.
        board
            .moves_played
            .take_if(|_| self.case.is_some() || self.is_out_of_date());
        Some(board)
    }

    /// Where a point in the running program is in the editor.
    pub fn line_of(&self, site: &Site) -> Option<SourceLine> {
        self.run()?.line_now(site.place?)
    }

    /// The line of a finding, or else of the next step.
    pub fn current_line(&self) -> Option<SourceLine> {
        let run = self.started().filter(|_| !self.is_at_full_speed())?;
        match &run.state {
            _ if run.is_over() && self.is_out_of_date() => None,
            RunState::Stopped(Stop::Warning(finding) | Stop::Fault(finding)) => {
                self.line_of(&finding.site)
            }
            _ => self.line_of(&run.debugger().site()),
        }
    }

    /// Takes up the session as it is now. A run that has begun is left alone, unless it is for other
    /// settings, or would hide a new board behind its own.
    pub(crate) fn follow(&mut self, session: &Session) {
        let (document, breakpoints) = (session.document(), session.breakpoints());
        if Rc::ptr_eq(document, &self.followed.0) && breakpoints == self.followed.1 {
            return;
        }
        self.followed = (document.clone(), breakpoints.to_vec());
        let before = std::mem::replace(
            &mut self.editing.document,
            completed(
                document,
                self.toolchain.language(),
                &self.built_in,
                self.exercise.as_deref(),
            ),
        );

        let has_new_code = before.code != self.editing.document.code;
        if has_new_code || self.is_another_input(&before.level, &self.editing.document.level) {
            let has_new_settings = before.code.settings != self.code().settings;
            self.remark = (has_new_settings && self.started().is_some())
                .then(|| "The machine has been reset, for the new settings.".into());
            let boards = before.level.as_ref().zip(self.document().level.as_ref());
            let has_new_board = boards.is_some_and(|(old, new)| old.board != new.board);
            if has_new_board {
                (self.run, self.case) = (None, None);
            }
            if has_new_code {
                self.build = Arc::new(Build::new(self.code().clone()));
            }
            self.analyse();
            match self
                .run
                .as_mut()
                .filter(|run| run.state != RunState::Ready && !has_new_settings)
            {
                Some(run) => run.follow(&self.editing.document),
                None => self.load(),
            }
        }
        if self.assignment().is_none() && self.editing.tab == Tab::Check
            || !self.takes_inputs() && self.editing.tab == Tab::Data
        {
            self.editing.tab = Tab::Console;
        }
        if has_new_code {
            self.checking.outdate();
            if document.code.files.is_empty() {
                self.show_first_task();
            }
        }
        self.set_stops();
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.is_at_full_speed() || self.is_check_due() || self.is_searching()
    }

    /// The speed of a run at less than full speed.
    pub(crate) fn slow_speed(&self) -> Option<Speed> {
        let is_slow = self.is_running() && self.run()?.keeps_to_speed && self.speed != Speed::FULL;
        is_slow.then_some(self.speed)
    }

    /// Does a little of a check, of a search, or of a run at full speed.
    pub(crate) fn work(&mut self) {
        if self.is_check_due() {
            self.advance_check();
        }
        self.search_for_writer();
        if self.is_at_full_speed()
            && let Some(run) = &mut self.run
        {
            match run.advance(self.long_run.budget()) {
                Some(stop) => self.note_stop(stop),
                None => self.long_run.note_slice(run.debugger()),
            }
        }
    }

    /// Takes the next steps of a run at less than full speed.
    pub(crate) fn tick(&mut self) {
        if let (Some(speed), Some(run)) = (self.slow_speed(), &mut self.run) {
            match (0..speed.steps_per_tick()).find_map(|_| run.advance_one_step()) {
                Some(stop) => self.note_stop(stop),
                None => self.show_current_line(),
            }
        }
    }

    /// Whether a program would be given something else with one level than with the other.
    fn is_another_input(&self, old: &Option<Level>, new: &Option<Level>) -> bool {
        let (Some(old), Some(new)) = (old, new) else {
            return old != new;
        };
        let reads_moves = !self.plays_by_keys();
        (old.rules, old.board) != (new.rules, new.board) || reads_moves && old.moves != new.moves
    }

    fn is_searching(&self) -> bool {
        self.run().is_some_and(|run| run.sought.is_some())
    }

    fn is_running(&self) -> bool {
        self.run().is_some_and(|run| run.state == RunState::Running)
    }

    /// Finds the levels that the files hold. A starter holds the sample, which nobody chose, so that is
    /// passed over, unless the person had changed it and has now changed it back.
    fn note_own_levels(&mut self) {
        let found = self.editing.files().filter_map(|(file, analysis)| {
            let last = self.own_levels.iter().find(|(name, _)| *name == file.name);
            match &analysis.level {
                Some(Ok(level)) if last.is_some() || !analysis.has_starters_level => {
                    Some((file.name.clone(), level.clone()))
                }
                _ => last.cloned(),
            }
        });
        self.own_levels = found.collect();
    }

    fn set_stops(&mut self) {
        if let Some(run) = &mut self.run {
            let stops = Stops {
                breakpoints: run.places_of(&self.followed.1),
                watches: &self.watches,
                muted: &self.muted,
                steps_into_system: self.steps_into_system,
            };
            run.loaded.set_stops(stops);
        }
    }

    fn show_current_line(&mut self) {
        if let Some(line) = self.current_line() {
            self.show_line(line);
        }
    }

    fn show_line(&mut self, line: SourceLine) {
        self.editing.shown = line.file;
        self.editing
            .effects
            .push(Effect::Editor(EditorCommand::ShowLine(line.number)));
        self.note_system_file();
    }

    fn note_system_file(&mut self) {
        let shown = &self.editing.shown;
        self.editing.system_file = self
            .run()
            .and_then(|run| run.debugger().system_file())
            .filter(|file| file.name == *shown);
    }
}

/// The document as the editor shows it: with a starter if it has no code, and with all that its exercise fixes.
fn completed(
    document: &Rc<Document>,
    language: Language,
    built_in: &[Arc<dyn Assignment>],
    exercise: Option<&dyn Assignment>,
) -> Rc<Document> {
    let makeup = exercise.map_or(Makeup::OPEN, Assignment::makeup);
    let mut code = match makeup.own_files(&document.code).next() {
        Some(_) if exercise.is_none() => return document.clone(),
        Some(_) => document.code.clone(),
        None => {
            let rules = document.level.as_ref().map(|level| level.rules);
            let for_game = built_in.iter().find(|one| one.rules() == rules);
            let assignment = exercise.or(for_game.map(Arc::as_ref));
            let mut code = assignment.map_or(language.empty_program().into(), Assignment::starter);
            code.settings.second_edition = document.code.settings.second_edition;
            code
        }
    };
    if let Some(exercise) = exercise {
        code = exercise.complete(&code);
    }
    match code == document.code {
        true => document.clone(),
        false => Rc::new(Document {
            level: document.level.clone(),
            code,
        }),
    }
}
