//! The Mark screen. A class is what the marker has given, and its marks are derived from that.
//!
//! It is a model of its own, beside the workbench, and [`handover`] joins the two. It checks nothing
//! itself: it hands out a [`Task`] for each student, which any thread may do.

mod exports;
mod given;
pub mod handover;
mod intake;
mod queue;
mod saved;
mod summary;
mod table;
mod terms;
mod uploads;

use std::rc::Rc;

use gridstep_assignments::{built_in, by_id};
use gridstep_document::course::Master;
use gridstep_judge::{AssignmentName, Points, Report};
use gridstep_marking::{Coursework, Identity, Mark, Scheme, Survey, System};

pub use exports::{Export, Zipping};
pub use given::MarkAction;
pub use intake::{Intake, SentFile};
pub use queue::{Task, Ticket};
pub use summary::{PartSummary, Summary};
pub use table::{Column, Filter, PAGE_ROWS, Standing, Table};
pub use terms::Terms;
pub use uploads::Batch;

use crate::session::{Gesture, Undo};
use given::{Field, Given, read_number};
use queue::{Entry, Queue};
use uploads::Roll;

#[derive(Default)]
pub struct Marks {
    given: Given,
    undo: Undo<Given>,
    /// Where the last change was typed. More typing there is undone together with it.
    typing_in: Option<Field>,
    has_changed: bool,
    /// The exercise that the marker has come from. It lasts for one visit, so that a later class is not
    /// marked against it unasked, and it joins what was given only when a class is added for it.
    suggested: Option<Master>,
    pub table: Table,

    // The rest follows from what was given, and is kept since it takes a while to make.
    exercise: Option<Master>,
    roll: Roll,
    entries: Vec<Entry>,
    survey: Option<Survey>,
    /// The assignment that most of the students' files fit, by the last survey.
    found: Option<Coursework>,
    assignment: Option<Coursework>,
    terms: Terms,
    scheme: Scheme,
    queue: Queue,
}

/// The report with each hidden case's failure in full. Only the student's feedback withholds that.
pub fn report_for_marker(mark: &Mark) -> Report {
    let mut report = mark.report().clone();
    for failure in report
        .parts
        .iter_mut()
        .filter_map(|part| part.failure.as_mut())
    {
        if let Some(in_full) = failure.in_full.take() {
            // The marker must know not to quote it in a comment.
            let sentence = format!("{} {}", failure.sentence, in_full.sentence);
            *failure = *in_full;
            failure.sentence = sentence;
        }
    }
    report
}

impl Marks {
    pub fn update(&mut self, action: MarkAction) {
        match action {
            MarkAction::Undo => self.travel(Undo::undo),
            MarkAction::Redo => self.travel(Undo::redo),
            MarkAction::Cancel => self.queue.cancel(),
            MarkAction::Resume => self.queue.is_cancelled = false,
            MarkAction::SuggestExercise(text) => {
                self.suggest(text.and_then(|text| Master::read(&text)))
            }
            MarkAction::UseExercise(_) | MarkAction::ChooseAssignment(_) => {
                self.suggest(None);
                self.change(None, self.given_after(action));
            }
            action => self.change(self.field_of(&action), self.given_after(action)),
        }
    }

    pub fn can_undo(&self) -> bool {
        self.undo.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.undo.can_redo()
    }

    /// Marks with no student, for the exercise that was suggested last.
    pub fn next_class(&self) -> Marks {
        let mut marks = Marks::default();
        marks.suggest(self.suggested.clone());
        marks
    }

    /// An exercise that the marker has come from, and that this class is not marked against.
    pub fn suggested(&self) -> Option<&Master> {
        (self.suggested.as_ref()).filter(|own| Some(*own) != self.exercise())
    }

    pub fn is_empty(&self) -> bool {
        self.given.uploads.is_empty()
    }

    /// Whether closing the tab would lose anything.
    pub fn is_unsaved(&self) -> bool {
        self.has_changed && !self.is_empty()
    }

    /// How many students have a mark, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        let done = self.marks().count();
        (done, done + self.unmarked().count())
    }

    /// Each mark with its student's place in the class.
    pub fn marks(&self) -> impl Iterator<Item = (usize, &Rc<Mark>)> {
        (0..self.entries.len()).filter_map(|index| Some((index, self.mark(index)?)))
    }

    pub fn mark(&self, index: usize) -> Option<&Rc<Mark>> {
        self.entries.get(index)?.mark.as_ref()
    }

    /// The students whom the marking has not reached.
    pub fn unmarked(&self) -> impl Iterator<Item = &Identity> {
        let waiting = self.entries.iter().filter(|entry| entry.is_unmarked());
        waiting.map(|entry| entry.student.identity())
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    pub fn scheme(&self) -> &Scheme {
        &self.scheme
    }

    pub fn system(&self) -> Option<System> {
        self.roll.system
    }

    pub fn assignments(&self) -> Vec<AssignmentName> {
        self.candidates().iter().map(|one| one.name()).collect()
    }

    /// The exercise or course that the class is marked against, if it is not a built-in assignment.
    pub fn exercise(&self) -> Option<&Master> {
        let is_chosen = |own: &&Master| Some(own.coursework().name().id) == self.given.assignment;
        self.followed().or(self.exercise.as_ref().filter(is_chosen))
    }

    /// The parts of the class's assignment.
    pub fn columns(&self) -> Vec<String> {
        (self.assignment.as_ref()).map_or(Vec::new(), |assignment| assignment.parts())
    }

    /// The files that are no student's.
    pub fn passed_over(&self) -> Vec<String> {
        let data =
            (self.entries.iter()).filter(|entry| entry.mark.is_none() && entry.due.is_none());
        let mut paths = self.roll.passed_over.clone();
        paths.extend(data.map(|entry| entry.student.name.clone()));
        paths.into_iter().collect()
    }

    /// The text of a part's box of points, and whether it can be read. Until the marker types in it,
    /// it holds what the assignment says.
    pub fn typed_points(&self, part: &str) -> (String, bool) {
        let own = || Some(Points::show(self.assignment.as_ref()?.points().of(part)?));
        let text = (self.given.points.get(part).cloned().or_else(own)).unwrap_or_default();
        let is_valid = read_number(&text, part).is_ok();
        (text, is_valid)
    }

    /// The first thing that keeps the marks from being exported, as a sentence or two.
    pub fn problem(&self) -> Option<String> {
        let open = "A question about whose files are whose is still open.";
        (self.mistake()).or_else(|| self.questions().first().map(|_| open.into()))
    }

    /// The first thing that is wrong with what the marker has given.
    pub fn mistake(&self) -> Option<String> {
        let wrong_points = |part: String| read_number(&self.typed_points(&part).0, &part).err();
        (self.refused_exercise())
            .or_else(|| self.roll.errors.first().map(ToString::to_string))
            .or_else(|| self.columns().into_iter().find_map(wrong_points))
            .or_else(|| (0..self.entries.len()).find_map(|index| self.score_problem(index)))
    }

    fn refused_exercise(&self) -> Option<String> {
        intake::refusal_of_copy(self.exercise()?)
    }

    /// The marker's exercise stays among these while another assignment is chosen.
    fn candidates(&self) -> Vec<Coursework> {
        let own = self.followed().or(self.exercise.as_ref());
        (own.map(|own| own.coursework().clone()).into_iter())
            .chain(built_in().into_iter().map(Coursework::Assignment))
            .collect()
    }

    fn suggest(&mut self, exercise: Option<Master>) {
        self.suggested = exercise;
        if self.is_empty() {
            self.derive();
        }
    }

    /// The suggestion, while there is no class that has an assignment of its own.
    fn followed(&self) -> Option<&Master> {
        self.suggested.as_ref().filter(|_| self.is_empty())
    }

    /// What was given, as it is to be once a class is added.
    fn given_for_class(&self) -> Given {
        match self.followed() {
            Some(own) => self.given_after(MarkAction::UseExercise(own.text().into())),
            None => self.given.clone(),
        }
    }

    /// Every change comes through here, so that every change can be undone.
    fn change(&mut self, field: Option<Field>, given: Given) {
        if given == self.given {
            return;
        }
        if field.is_none() || field != self.typing_in {
            self.undo.record(self.given.clone(), Gesture::Single);
        }
        (self.typing_in, self.has_changed) = (field, true);
        self.take(given);
    }

    fn travel(&mut self, step: fn(&mut Undo<Given>, Given) -> Option<Given>) {
        if let Some(given) = step(&mut self.undo, self.given.clone()) {
            (self.typing_in, self.has_changed) = (None, true);
            self.take(given);
        }
    }

    /// Puts this in place of what was given before, and derives again whatever that changes.
    fn take(&mut self, given: Given) {
        let is_about_students_only = given.is_same_class_as(&self.given);
        self.table.held = match self.table.chosen {
            Some(_) if is_about_students_only => self.listed(),
            _ => Vec::new(),
        };
        let before = std::mem::replace(&mut self.given, given);
        if before.exercise != self.given.exercise {
            self.exercise = (self.given.exercise.as_ref()).and_then(|own| Master::read(own));
        }
        if before.who_is_who() != self.given.who_is_who() {
            self.call_roll();
        }
        self.derive();
    }

    fn derive(&mut self) {
        self.assignment = match (self.exercise(), &self.given.assignment) {
            (Some(own), _) => Some(own.coursework().clone()),
            (None, Some(id)) => by_id(id).map(Coursework::Assignment),
            (None, None) => self.found.clone(),
        };
        let terms = Terms {
            assignment: self.assignment.as_ref().map(|own| own.name().id),
            exercise: self.exercise().map(|own| own.text().into()),
            options: self.given.options,
        };
        if terms != self.terms {
            self.terms = terms;
            self.forget_results();
        }
        // A box that cannot be read counts as empty, so that no earlier value counts unseen.
        let (columns, mut points) = (self.columns(), Points::default());
        for part in &columns {
            if let Ok(Some(worth)) = read_number(&self.typed_points(part).0, part) {
                let _ = points.set(part, &Points::show(worth), &columns);
            }
        }
        let credit = self.given.credit;
        self.scheme = Scheme { points, credit };
        (0..self.entries.len()).for_each(|index| self.derive_mark(index));
    }
}
