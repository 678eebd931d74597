//! The state of the LC-3 panel: the files as assembled, and the machine that runs them.
//!
//! Nothing here touches the browser. Long work is done by calling [`Lab::work`] again and again.

mod lines;
mod places;
mod request;
mod run;
mod sources;
pub mod terminal;

use std::rc::Rc;

use gridstep_course::check::Options;
use gridstep_course::{Code, Document, Loaded, gallery};
use gridstep_lc3::machine::Writer;
use gridstep_lc3::{FindingCode, Goal, Location, Stop};

use crate::state::speed::Speed;
pub use places::Reveal;
pub use request::{Case, Request};
pub use run::{Run, Status};
pub use sources::{Breakpoint, Sources};

pub struct Lab {
    document: Rc<Document>,
    pub sources: Sources,
    /// `None` while the files have errors.
    pub run: Option<Run>,
    /// The name of the file in the editor.
    shown: String,
    pub reveal: Reveal,
    pub speed: Speed,
    pub steps_into_traps: bool,
    pub watches: Vec<Location>,
    muted: Vec<(FindingCode, u16)>,
    /// The answer to the last request, where it has one.
    pub remark: Option<String>,
    pub shows_check: bool,
    check_options: Options,
    /// The checker's case that the machine is set up with, in place of the board.
    pub case: Option<Case>,
}

impl Lab {
    pub fn new(document: Rc<Document>) -> Self {
        let mut lab = Self {
            sources: Sources::new(code_in(&document)),
            document,
            run: None,
            shown: String::new(),
            reveal: Reveal::default(),
            speed: Speed::FULL,
            steps_into_traps: false,
            watches: Vec::new(),
            muted: Vec::new(),
            remark: None,
            shows_check: false,
            check_options: Options::default(),
            case: None,
        };
        lab.load();
        lab
    }

    /// Takes up the document as it is now. A run under way is left alone, but for new settings.
    pub fn follow(&mut self, document: &Rc<Document>) {
        if Rc::ptr_eq(document, &self.document) {
            return;
        }
        let code = code_in(document);
        let has_new_settings = code.settings != self.sources.code().settings;
        self.document = document.clone();
        self.sources.update(code);
        if has_new_settings && self.started().is_some() {
            self.remark = Some("The machine has been reset, for the new settings.".into());
        }
        if has_new_settings || self.started().is_none() {
            self.load();
        }
    }

    /// The run, once it has begun. Until then the board shows the level.
    pub fn started(&self) -> Option<&Run> {
        self.run.as_ref().filter(|run| run.status != Status::Ready)
    }

    /// Whether the files or the board have changed since the run began.
    pub fn is_out_of_date(&self) -> bool {
        self.started()
            .is_some_and(|run| !run.is_built_from(self.sources.code(), &self.document.level))
    }

    /// Whether [`Lab::work`] should be called without delay.
    pub fn is_busy(&self) -> bool {
        self.run
            .as_ref()
            .is_some_and(|run| run.status == Status::Running)
            && self.slow_speed().is_none()
    }

    /// The speed at which [`Lab::tick`] should be called, during a run at less than full speed.
    pub fn slow_speed(&self) -> Option<Speed> {
        let run = self.run.as_ref()?;
        (run.status == Status::Running && run.is_paced && self.speed != Speed::FULL)
            .then_some(self.speed)
    }

    /// Runs for a small part of a millisecond, and says whether there is more to do.
    pub fn work(&mut self) -> bool {
        if let (true, Some(run)) = (self.is_busy(), &mut self.run) {
            run.advance(20_000);
            self.show_stop();
        }
        self.is_busy()
    }

    pub fn tick(&mut self) {
        if let (Some(speed), Some(run)) = (self.slow_speed(), &mut self.run) {
            (0..speed.steps_per_tick()).for_each(|_| run.advance_one());
            self.show_next();
            self.show_stop();
        }
    }

    /// The check runs under the edition that the panel shows.
    pub fn check_options(&self) -> Options {
        Options {
            second_edition: self.sources.code().settings.second_edition,
            ..self.check_options
        }
    }

    pub fn handle(&mut self, request: Request) {
        self.remark = None;
        self.shows_check &= !request.needs_machine();
        match request {
            Request::RunOrPause => self.run_or_pause(),
            Request::Go(goal) => self.with_run(|run| run.aim(goal, false)),
            Request::Continue(mute) => self.go_on(mute),
            Request::Reset => self.load_case(None),
            Request::Reload => self.load(),
            Request::Check(options) => (self.shows_check, self.check_options) = (true, options),
            Request::HideCheck => self.shows_check = false,
            Request::Debug(case) => self.load_case(Some(case)),
            Request::Speed(speed) => self.speed = speed,
            Request::StepIntoTraps(on) => self.steps_into_traps = on,
            Request::Keys(keys) => self.with_run(|run| run.type_keys(&keys)),
            Request::Edit(edit) => self.with_run(|run| run.edit(edit)),
            Request::ToggleWatch(location) => match self.watches.contains(&location) {
                true => self.watches.retain(|own| *own != location),
                false => self.watches.push(location),
            },
            Request::WhoWrote(location) => self.go_to_writer(location),
            Request::ToggleBreakpoint(line) => self
                .sources
                .toggle_breakpoint(&self.shown().0.name.clone(), line),
            Request::RunToLine(line) => match self.address_of(&self.shown().0.name, line) {
                Some(address) => self.with_run(|run| run.aim(Goal::RunTo(address), true)),
                None => {
                    self.remark = Some(format!("No instruction is loaded at or after line {line}."))
                }
            },
            Request::Condition(index, text) => self.sources.set_condition(index, text),
            Request::RemoveBreakpoint(index) => self.sources.remove_breakpoint(index),
            Request::ShowFile(name) => self.shown = name,
            Request::GoToLine(name, line) => self.show(name, line, true),
            Request::GoToAddress(address) => self.show_address(address, true),
        }
        self.arm();
    }

    fn with_run(&mut self, act: impl FnOnce(&mut Run)) {
        match (&mut self.run, self.sources.first_error()) {
            (Some(run), _) => act(run),
            (None, Some((name, line))) => self.show(name, line, false),
            (None, None) => {}
        }
    }

    fn load_case(&mut self, case: Option<Case>) {
        self.case = case;
        self.load();
    }

    /// A case that the files no longer fit gives way to the board.
    fn load(&mut self) {
        match self
            .case
            .as_ref()
            .map(|case| case.load.emit(self.sources.code().clone()))
        {
            Some(Ok(loaded)) => {
                self.install(Some(loaded));
                self.with_run(Run::pause);
                return self.show_next();
            }
            Some(Err(problem)) => (self.case, self.remark) = (None, Some(problem)),
            None => {}
        }
        let loaded = gridstep_course::load(self.sources.code(), &self.document.level);
        self.sources.note_errors(loaded.as_ref().err());
        self.install(loaded.ok());
    }

    fn install(&mut self, loaded: Option<Loaded>) {
        self.run = loaded.map(|loaded| Run::new(loaded, self.sources.code(), &self.document.level));
        self.arm();
    }

    fn run_or_pause(&mut self) {
        match self.run.as_ref().map(|run| &run.status) {
            Some(Status::Running | Status::Stopped(Stop::Input)) => {
                self.with_run(Run::pause);
                return self.show_next();
            }
            Some(Status::Stopped(Stop::Halted | Stop::Fault(_) | Stop::Returned)) => self.load(),
            _ => {}
        }
        self.with_run(|run| run.aim(Goal::Continue, true));
    }

    fn go_on(&mut self, mute: bool) {
        if let Some(run) = &mut self.run
            && let Status::Stopped(Stop::Warning(finding)) = &run.status
        {
            self.muted
                .extend(mute.then_some((finding.code, finding.address)));
            run.status = Status::Running;
        }
    }

    fn go_to_writer(&mut self, location: Location) {
        let Some(run) = &mut self.run else { return };
        self.remark = Some(match run.machine().last_write(location) {
            None => format!("Nothing has written {location} since the start."),
            Some(write) if write.by == Writer::Edit => format!("{location} was set by hand."),
            Some(write) => {
                run.aim(Goal::Seek(write.step - 1), false);
                format!("The marked instruction wrote {location}. Step to watch it do so.")
            }
        });
    }

    /// Tells the debugger every reason to stop.
    fn arm(&mut self) {
        let placed = |point: &Breakpoint| {
            Some((
                self.address_of(&point.file, point.line)?,
                point.condition.clone(),
            ))
        };
        let breakpoints: Vec<(u16, String)> = self
            .sources
            .breakpoints()
            .iter()
            .filter_map(placed)
            .collect();
        if let Some(run) = &mut self.run {
            run.arm(
                &breakpoints,
                &self.watches,
                &self.muted,
                self.steps_into_traps,
            );
        }
    }
}

/// The document's code, or else something to start from, which is stored only once it is changed.
fn code_in(document: &Document) -> Code {
    if !document.code.files.is_empty() {
        return document.code.clone();
    }
    let starter = gallery::programs().find(|program| program.rules == Some(document.level.rules));
    let example = starter.or_else(|| gallery::programs().find(|program| program.rules.is_none()));
    example
        .expect("levels/programs has a general example")
        .code()
}
