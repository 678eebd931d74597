//! What can be asked of the code screen, and what it does about each request.

use gridstep_judge::{Case, Options};
use gridstep_language::{Goal, LastWrite, Stop};

use super::{CodeScreen, LongRun, Run, RunState, Tab};
use crate::code::SourceLine;
use crate::{EditorCommand, Effect, Speed, Target, Tone};

#[derive(Clone)]
pub enum Request {
    RunOrPause,
    Pause,
    Go(Goal),
    RunTo(SourceLine),
    /// Goes on after a warning, and with `mute` never stops for that warning again.
    Continue {
        mute: bool,
    },
    /// Goes back to before the first step, with the board in place of any case.
    Reset,
    /// Starts again with the source as it is now, in the same case if there is one.
    Restart,
    /// Sets one of the checker's cases up.
    Debug(Case),
    SetSpeed(Speed),
    StepIntoSystem(bool),

    /// Types keys, which wait in a queue until the program asks for them.
    Type(String),
    /// Types keys as moves in the game, and runs the program if it has not started.
    PlayKeys(String),
    DropKeys,

    SetValue {
        name: String,
        text: String,
    },
    /// Takes the name that a value has now.
    ToggleWatch(String),
    /// Takes one of [`CodeScreen::watches`].
    StopWatching(String),
    /// Goes back to the step that last wrote a value.
    FindWriter(String),
    /// Goes back to a warning that the run went past, by its step.
    GoToWarning(u64),

    ShowTab(Tab),
    ShowSource,
    ShowFile(String),
    GoToLine(SourceLine),
    GoToName(String),
    /// Checks against the built-in assignment with this id, or else the one that the program points to.
    ChooseAssignment(Option<String>),
    SetOptions(Options),
}

impl CodeScreen {
    pub(crate) fn handle(&mut self, request: Request) {
        self.remark = None;
        if matches!(request, Request::ShowTab(_)) {
            self.tab_to_return_to = None;
        }
        match request {
            Request::RunOrPause if self.can_pause() => {
                self.pause();
                self.show_current_line();
            }
            Request::RunOrPause => self.run_on(),
            Request::Pause => self.pause(),
            Request::Go(goal) => self.go(goal),
            Request::RunTo(SourceLine { file, number }) => {
                match self.run().map(|run| run.place_of(&file, number)) {
                    Some(None) => {
                        self.remark =
                            Some("That line is newer than this run. Press Reset first.".into())
                    }
                    place => self.go(place.flatten().map_or(Goal::Continue, Goal::RunTo)),
                }
            }
            Request::Continue { mute } => {
                if let Some(run) = &mut self.run
                    && let RunState::Stopped(Stop::Warning(finding)) = &run.state
                {
                    self.muted.extend(mute.then(|| finding.clone()));
                    run.state = RunState::Running;
                    if run.keeps_to_speed {
                        self.show_run();
                    }
                }
            }
            Request::Reset => {
                self.case = None;
                self.load();
            }
            Request::Restart => self.load(),
            Request::Debug(case) => {
                self.case = Some(case);
                self.load();
                self.editing.shows_source = true;
                self.editing
                    .effects
                    .push(Effect::Editor(EditorCommand::Focus));
            }
            Request::SetSpeed(speed) => self.speed = speed,
            Request::StepIntoSystem(is_on) => self.steps_into_system = is_on,

            // Keys that come after the end would be lost in the next run, or cut the timeline.
            Request::Type(_) if self.run.as_ref().is_some_and(Run::is_over) => {}
            Request::Type(keys) => self.with_run(|run| {
                run.type_keys(&keys);
                Ok(())
            }),
            Request::PlayKeys(keys) => {
                if self.started().is_none() || self.is_out_of_date() {
                    self.run_on();
                }
                self.handle(Request::Type(keys));
            }
            Request::DropKeys => self.with_run(|run| {
                run.loaded.debugger.drop_keys();
                Ok(())
            }),

            Request::SetValue { name, text } => self.with_run(|run| run.set_value(&name, &text)),
            Request::ToggleWatch(name) => match self.watch_name(&name) {
                Ok(name) if self.watches.contains(&name) => {
                    self.handle(Request::StopWatching(name))
                }
                Ok(name) => self.watches.push(name),
                Err(problem) => self.remark = Some(problem),
            },
            Request::StopWatching(name) => self.watches.retain(|watched| *watched != name),
            Request::FindWriter(name) => {
                self.with_run(|run| {
                    run.seek_writer(name);
                    Ok(())
                });
                self.search_for_writer();
            }

            Request::GoToWarning(step) => {
                let warnings = self
                    .run()
                    .map(|run| run.debugger().passed_warnings())
                    .unwrap_or_default();
                let found = warnings.iter().find(|one| one.step == step);
                let words = found.map(|warning| self.explain(Tone::Warning, warning).text);
                self.go(Goal::Seek(step));
                self.remark = words;
            }

            Request::ShowTab(_)
            | Request::ShowSource
            | Request::ShowFile(_)
            | Request::GoToLine(_) => {
                self.editing.handle(request);
                self.note_system_file();
            }
            Request::GoToName(name) => match self.editing.definition(&name) {
                Some(line) => self.handle(Request::GoToLine(line)),
                None => self.remark = Some(format!("The source has no `{name}` yet.")),
            },
            Request::ChooseAssignment(id) => {
                self.chosen = (self.choices().into_iter()).find(|one| Some(one.name().id) == id);
                self.check_again();
            }
            Request::SetOptions(options) => {
                self.options = options;
                self.check_again();
            }
        }
        self.set_stops();
    }

    fn check_again(&mut self) {
        self.checking.outdate();
        // The verdict on a case depends on the same things as the check.
        if self.case.is_some() {
            self.load();
        }
    }

    fn pause(&mut self) {
        match &mut self.run {
            Some(run) if run.sought.is_some() => run.sought = None,
            Some(run) if run.is_going() => run.pause(),
            _ => {}
        }
    }

    /// Run means the source as it is now, so a run that is over or out of date starts again.
    fn run_on(&mut self) {
        if self.is_out_of_date() || self.run.as_ref().is_some_and(Run::is_over) {
            self.load();
        }
        self.go(Goal::Continue);
    }

    fn go(&mut self, goal: Goal) {
        let is_run = matches!(goal, Goal::Continue | Goal::RunTo(_));
        let starts = self.started().is_none();
        self.with_run(|run| run.aim(goal));
        if self.run.as_ref().is_some_and(Run::is_going) {
            self.long_run = LongRun::default();
            if is_run {
                self.show_run();
            } else {
                self.keep_machine_tab();
                self.editing.shows_source = true;
                if starts && matches!(self.editing.tab, Tab::Check | Tab::Brief) {
                    self.editing.tab = Tab::Console;
                }
            }
        }
    }

    /// Says whether a view of the machine is open.
    fn keep_machine_tab(&mut self) -> bool {
        let tab = self.editing.tab;
        if tab.shows_machine() {
            self.tab_to_return_to = Some(tab);
        }
        tab.shows_machine()
    }

    fn show_run(&mut self) {
        if self.keep_machine_tab() {
            self.editing.shows_source = false;
            self.editing.effects.push(Effect::Focus(Target::Panel));
        } else {
            self.focus_console();
        }
    }

    /// Keys must reach the program, and not the button or the editor that started it.
    pub(super) fn focus_console(&mut self) {
        (self.editing.tab, self.editing.shows_source) = (Tab::Console, false);
        self.editing.effects.push(Effect::Focus(Target::Console));
    }

    /// Without a run there are errors, and the first of them is the thing to look at.
    fn with_run(&mut self, act: impl FnOnce(&mut Run) -> Result<(), String>) {
        let first_error = self.editing.diagnostics().find(|(_, one)| one.is_error());
        let first_error = first_error.map(|(file, problem)| SourceLine {
            file: file.into(),
            number: problem.line,
        });
        match (&mut self.run, first_error) {
            (Some(run), _) => self.remark = act(run).err().or(self.remark.take()),
            (None, Some(line)) => {
                self.editing.shows_source = true;
                self.show_line(line);
            }
            (None, None) => {}
        }
    }

    /// What a watch on the value that has this name now is called. An error is a sentence.
    pub fn watch_name(&self, name: &str) -> Result<String, String> {
        (self.run()).map_or(Ok(name.into()), |run| run.debugger().watch_name(name))
    }

    /// Does a little of the search for what wrote a value, and goes there once that is found.
    pub(super) fn search_for_writer(&mut self) {
        let Some(run) = &mut self.run else { return };
        let Some((path, _)) = run.sought.take() else {
            return;
        };
        let found = run
            .loaded
            .debugger
            .last_write(&path, self.long_run.budget());
        let name = run.debugger().watch_name(&path).unwrap_or(path.clone());
        self.remark = match found {
            Ok(LastWrite::Searching { searched }) => {
                run.sought = Some((path, searched));
                return;
            }
            Ok(LastWrite::Never) => Some(format!(
                "Nothing has written {name} yet, so it is as it began."
            )),
            Ok(LastWrite::ByHand) => Some(format!("You did: {name} was set by hand.")),
            Ok(LastWrite::After(step)) => {
                self.go(Goal::Seek(step));
                Some(format!(
                    "The marked line wrote {name}. Press Step to watch it do so."
                ))
            }
            Err(problem) => Some(problem),
        };
    }

    pub(super) fn note_stop(&mut self, stop: Stop) {
        let Some(run) = &mut self.run else { return };
        let was_stepping = !run.keeps_to_speed;
        run.state = RunState::Stopped(stop.clone());
        self.long_run = LongRun::default();
        let hides_console = self.tab_to_return_to == Some(self.editing.tab);
        match stop {
            // Waiting for a key is no reason to scroll away from what the person is reading.
            Stop::Input if was_stepping || hides_console => self.focus_console(),
            Stop::Input => {}
            _ => {
                // The answer to what was typed stays in sight at the end.
                let tab = self.tab_to_return_to.take();
                if let Some(tab) = tab.filter(|_| stop != Stop::Halted) {
                    self.editing.tab = tab;
                }
                self.show_current_line();
            }
        }
    }
}
