//! Which assignment the program on the code screen has, if any, and loading it with that.

use std::sync::Arc;

use gridstep_assignments::meant_by;
use gridstep_grid::Rules;
use gridstep_grid::script::Notation;
use gridstep_judge::{Assignment, Loaded, Makeup, Options, check};
use gridstep_language::Diagnostic;

use super::{CodeScreen, Run, SourceLine, Tab};

/// The words that mark where a starter is to be written in.
const WORK_MARKS: [&str; 2] = ["// TODO", "Your code goes here"];

impl CodeScreen {
    /// What Check judges the program against. A plain program has none.
    pub fn assignment(&self) -> Option<&Arc<dyn Assignment>> {
        (self.exercise.as_ref())
            .or(self.chosen.as_ref())
            .or(self.recognised.as_ref())
    }

    /// The built-in assignments that the person may choose among.
    pub fn choices(&self) -> Vec<Arc<dyn Assignment>> {
        match self.exercise {
            Some(_) => Vec::new(),
            None => self.built_in.clone(),
        }
    }

    /// The one of those that they have chosen, in place of the one that the program points to.
    pub fn chosen(&self) -> Option<&Arc<dyn Assignment>> {
        self.chosen.as_ref()
    }

    /// The files and the settings that the lesson's exercise fixes.
    pub fn makeup(&self) -> &Makeup {
        self.exercise
            .as_deref()
            .map_or(Makeup::OPEN, Assignment::makeup)
    }

    /// The edition is the program's own.
    pub fn options(&self) -> Options {
        Options {
            second_edition: self.code().settings.second_edition,
            ..self.options
        }
    }

    /// The game whose board the program is run on.
    pub fn game(&self) -> Option<Rules> {
        self.run_for()?.rules()
    }

    pub fn uses_board(&self) -> bool {
        self.game().is_some()
    }

    /// Whether the arrows play a move, by typing its key for the program.
    pub fn plays_by_keys(&self) -> bool {
        self.game()
            .is_some_and(|rules| rules.notation == Notation::Keys)
    }

    /// The assignment that the program is run for. Choosing another one for Check does not change it.
    pub(crate) fn run_for(&self) -> Option<&Arc<dyn Assignment>> {
        self.exercise.as_ref().or(self.recognised.as_ref())
    }

    /// Works out all that follows from the build and the level.
    pub(super) fn analyse(&mut self) {
        self.recognised = match self.exercise {
            Some(_) => None,
            None => meant_by(&self.build, &self.built_in),
        };
        let parts = self.assignment().map_or(Vec::new(), |one| one.parts());
        let uses_board = self.uses_board();
        let run_for = self.run_for().cloned();
        self.editing.analyses = self.toolchain.analyse(&self.build);
        for analysis in &mut self.editing.analyses {
            (analysis.diagnostics).retain(|one| !run_for.iter().any(|own| own.excuses(one)));
            // Any linked list may happen to look like a jungle.
            analysis.level.take_if(|_| !uses_board);
            for name in &mut analysis.names {
                name.is_routine |= parts
                    .iter()
                    .any(|part| part.eq_ignore_ascii_case(&name.name));
            }
        }
        self.unused_load = None;
        if !self.editing.has_errors() {
            match self.load_program() {
                Ok(loaded) => self.unused_load = Some(loaded),
                Err(errors) => self.editing.add_errors(errors),
            }
        }
        let mut unwritten = self.unused_load.iter().flat_map(|loaded| &loaded.unwritten);
        self.first_task = unwritten.next().map(|&(name, _)| name);
        self.note_own_levels();
    }

    /// Makes a new run of the source as it is now. If the checker's case can no longer be set up, as when
    /// its routine has gone, the run is an ordinary one.
    pub(super) fn load(&mut self) {
        let (has_errors, document) = (self.editing.has_errors(), self.editing.document.clone());
        self.run = match self.load_case().filter(|_| !has_errors) {
            Some(Ok(loaded)) => {
                let mut run = Run::new(loaded, document);
                run.pause();
                Some(run)
            }
            failed => {
                self.case = None;
                self.remark = failed.and_then(Result::err).or(self.remark.take());
                let loaded = self.unused_load.take();
                let again = || (!has_errors).then(|| self.load_program().ok())?;
                loaded
                    .or_else(again)
                    .map(|loaded| Run::new(loaded, document))
            }
        };
        self.set_stops();
        self.show_current_line();
    }

    pub(super) fn is_check_due(&self) -> bool {
        self.editing.tab == Tab::Check
            && self.assignment().is_some()
            && !self.checking.is_current()
            && !self.editing.has_errors()
    }

    pub(super) fn advance_check(&mut self) {
        match self.assignment().filter(|_| self.checking.is_due()) {
            Some(own) => {
                (self.checking).start(check(own.clone(), self.build.clone(), self.options()))
            }
            None => self.checking.advance(),
        }
    }

    /// Shows the line at which a starter is to be written in.
    pub(super) fn show_first_task(&mut self) {
        let marked = || {
            let marks = WORK_MARKS.iter().filter(|_| self.run_for().is_some());
            marks
                .filter_map(|mark| SourceLine::first_with(self.code(), mark))
                .next()
        };
        let task = self
            .first_task
            .and_then(|name| self.editing.definition(name));
        if let Some(line) = task.or_else(marked) {
            self.show_line(line);
        }
    }

    fn load_program(&self) -> Result<Loaded, Vec<Diagnostic>> {
        match self.run_for() {
            Some(assignment) => assignment.load(&self.build, self.document().level.as_ref(), &[]),
            None => self.toolchain.load(&self.build),
        }
    }

    /// An error is a sentence.
    fn load_case(&self) -> Option<Result<Loaded, String>> {
        let (case, options) = (self.case.as_ref()?, self.options());
        let of_assignment = || match self.assignment() {
            Some(assignment) => assignment.debug(&self.build, case, options),
            None => Err("This is another program now, so the case has been closed.".into()),
        };
        Some((self.toolchain.debug_call(&self.build, case, options)).unwrap_or_else(of_assignment))
    }
}
