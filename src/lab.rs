//! The state of the LC-3 panel: the files as assembled, and the machine that runs them.
//!
//! Nothing here touches the browser. Long work is done by calling [`Lab::work`] again and again.

mod lines;
mod run;
mod sources;
pub mod terminal;

use std::rc::Rc;

use gridstep_course::check::Options;
use gridstep_course::{Code, Document, Loaded, gallery};
use gridstep_lc3::machine::Writer;
use gridstep_lc3::{Edit, FindingCode, Goal, Location, Place, Stop, Unit};
use yew::Callback;

use crate::state::speed::Speed;
pub use run::{Run, Status};
pub use sources::{Breakpoint, Sources};

#[derive(Clone)]
pub enum Request {
    RunOrPause,
    Go(Goal),
    /// Goes on after a warning, and with `true` never stops for that one again.
    Continue(bool),
    Reset,
    /// Starts again with the files as they are now, in the checker's case if one is set up.
    Reload,
    /// Shows the check in place of the machine.
    Check(Options),
    HideCheck,
    /// Sets one of the checker's cases up.
    Debug(Case),
    Speed(Speed),
    StepIntoTraps(bool),
    Keys(Vec<u8>),
    Edit(Edit),
    ToggleWatch(Location),
    WhoWrote(Location),
    /// In the file shown.
    ToggleBreakpoint(usize),
    RunToLine(usize),
    /// By its index in [`Sources::breakpoints`].
    Condition(usize, String),
    RemoveBreakpoint(usize),
    ShowFile(String),
    /// Shows a line of a file, with the caret on it.
    GoToLine(String, usize),
    GoToAddress(u16),
}

/// One of the checker's cases, with what came of it.
#[derive(Clone, PartialEq)]
pub struct Case {
    pub words: String,
    /// Sets it up, for the files as they are by then. As a callback, its code stays in the
    /// checker's download.
    pub load: Callback<Code, Result<Loaded, String>>,
}

impl Request {
    /// Whether the person will want to see the machine next.
    fn needs_machine(&self) -> bool {
        use Request::*;
        matches!(self, RunOrPause | Go(_) | RunToLine(_) | Keys(_) | Debug(_))
    }
}

/// A line for the editor to scroll to. The count tells one wish from the next.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Reveal {
    pub count: u32,
    pub line: usize,
    pub focus: bool,
}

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

    /// The file in the editor, and whether it is the system's own.
    pub fn shown(&self) -> (&Unit, bool) {
        let system = self
            .run
            .as_ref()
            .and_then(|run| run.machine().system_program());
        let system =
            system.and_then(|program| program.units().iter().find(|u| u.name == self.shown));
        match (self.sources.unit(&self.shown), system) {
            (Some(unit), _) => (unit, false),
            (None, Some(unit)) => (unit, true),
            (None, None) => (&self.sources.units()[0], false),
        }
    }

    /// The file and line that made an address, where that line is now.
    pub fn line_of(&self, address: u16) -> Option<(&str, usize)> {
        let machine = self.run.as_ref()?.machine();
        if machine.is_system_code(address) {
            let system = machine.system_program()?;
            let place = system.place_of(address)?;
            return Some((&system.units()[place.file].name, place.line));
        }
        let Place { file, line } = machine.program().place_of(address)?;
        let built = &machine.program().units()[file];
        let now = self.sources.unit(&built.name)?;
        Some((&now.name, lines::follow(&built.text, &now.text, line)?))
    }

    /// The address of the next instruction, as the person sees it.
    pub fn next_address(&self) -> Option<u16> {
        Some(self.run.as_ref()?.cpu().pc())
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

    /// The address, in the running program, of a line as it is now.
    fn address_of(&self, name: &str, line: usize) -> Option<u16> {
        let machine = self.run.as_ref()?.machine();
        let programs = [Some(machine.program()), machine.system_program()];
        programs.into_iter().flatten().find_map(|program| {
            let file = program.units().iter().position(|unit| unit.name == name)?;
            let line = match self.sources.unit(name) {
                Some(now) => lines::follow(&now.text, &program.units()[file].text, line)?,
                None => line,
            };
            program.address_of(Place { file, line })
        })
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

    /// Waiting for a key is no reason to scroll away from what the person is reading.
    fn show_stop(&mut self) {
        match self.run.as_ref().map(|run| &run.status) {
            Some(Status::Stopped(Stop::Warning(finding) | Stop::Fault(finding))) => {
                self.show_address(finding.address, false);
            }
            Some(Status::Stopped(stop)) if *stop != Stop::Input => self.show_next(),
            _ => {}
        }
    }

    fn show_next(&mut self) {
        if let Some(address) = self.next_address() {
            self.show_address(address, false);
        }
    }

    fn show_address(&mut self, address: u16, focus: bool) {
        if let Some((name, line)) = self.line_of(address) {
            self.show(name.into(), line, focus);
        }
    }

    fn show(&mut self, name: String, line: usize, focus: bool) {
        self.shown = name;
        self.reveal = Reveal {
            count: self.reveal.count.wrapping_add(1),
            line,
            focus,
        };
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
