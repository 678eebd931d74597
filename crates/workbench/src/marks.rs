//! The Mark screen: a class, its marks, and all that the marker adds to them.
//!
//! It is a model of its own, beside the workbench, and [`handover`] joins the two. It checks nothing
//! itself: it hands out a [`Task`] for each student, which any thread may do.

mod adding;
mod exports;
pub mod handover;
mod queue;
mod saved;
mod summary;
mod table;
mod terms;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use gridstep_assignments::built_in;
use gridstep_assignments::exercise::Exercise;
use gridstep_judge::{Assignment, AssignmentName, Points};
use gridstep_language::Code;
use gridstep_marking::{Credit, Mark, Scheme, Student, Survey, System};

pub use adding::Batch;
pub use exports::{Export, Zipping};
pub use queue::{Task, Ticket};
pub use summary::{PartSummary, Summary};
pub use table::{Column, Filter, PAGE_ROWS, Standing, Table};
pub use terms::Terms;

use crate::marks::handover::Submission;
use adding::Doubt;
use queue::Queue;

pub struct Marks {
    /// Its assignment is the class's, once that has been chosen or found.
    terms: Terms,
    /// These two follow from the terms, and are kept since they take a while to make.
    assignment: Option<Arc<dyn Assignment>>,
    exercise: Option<Exercise>,
    suggested: Option<Exercise>,
    scheme: Scheme,
    /// The text of each part's box of points.
    typed_points: BTreeMap<String, String>,
    entries: Vec<Entry>,
    /// The files that are no student's.
    passed_over: Vec<String>,
    system: Option<System>,
    doubt: Option<Doubt>,
    survey: Option<Survey>,
    queue: Queue,
    pub table: Table,
    is_saved: bool,
}

#[derive(Clone)]
struct Entry {
    student: Student,
    mark: Option<Rc<Mark>>,
    /// Whether the mark is missing, or was made from older files or options.
    is_due: bool,
    /// Whether its files come from saved marks, which hold only the sources.
    is_restored: bool,
    /// The text of the box for the marker's own score, once they have typed in it.
    typed_override: Option<String>,
}

/// A change that the marker makes.
#[derive(Clone)]
pub enum MarkAction {
    SetTerms(Terms),
    /// Marks the class against the exercise with this text, for that exercise's points.
    UseExercise(String),
    /// The same, or for the next class if one is here already.
    SuggestExercise(String),
    SetCredit(Credit),
    /// Gives the text of a part's box.
    SetPoints(String, String),
    /// These four change the chosen student's mark.
    Override(String),
    Comment(String),
    ChooseSubmission(usize),
    DropFixedCopy,
    /// Marks the marker's corrected copy of the program of the student with this id.
    MarkCopy(String, Code),
    /// Takes the files that were in doubt the other way.
    Regroup,
    Cancel,
    Resume,
}

impl Default for Marks {
    fn default() -> Self {
        Marks {
            terms: Terms::default(),
            assignment: None,
            exercise: None,
            suggested: None,
            scheme: Scheme {
                credit: Credit::OwnCode,
                ..Scheme::default()
            },
            typed_points: BTreeMap::new(),
            entries: Vec::new(),
            passed_over: Vec::new(),
            system: None,
            doubt: None,
            survey: None,
            queue: Queue::default(),
            table: Table::default(),
            is_saved: true,
        }
    }
}

impl Marks {
    pub fn update(&mut self, action: MarkAction) {
        self.is_saved &= matches!(action, MarkAction::SuggestExercise(_));
        match action {
            MarkAction::SetTerms(terms) => self.set_terms(terms),
            MarkAction::SuggestExercise(text) if !self.is_empty() => {
                self.suggested = Exercise::read(&text).ok()
            }
            MarkAction::UseExercise(text) | MarkAction::SuggestExercise(text) => {
                self.use_exercise(text)
            }
            MarkAction::SetCredit(credit) => self.scheme.credit = credit,
            MarkAction::SetPoints(part, text) => {
                self.typed_points.insert(part, text);
                self.read_points();
            }
            MarkAction::Override(text) => self.set_override(text),
            MarkAction::Comment(text) => self.change_chosen(|mark| mark.comment = text),
            MarkAction::ChooseSubmission(index) => {
                let mark = self.table.chosen.and_then(|student| self.mark(student));
                if mark.is_some_and(|mark| mark.chosen() != index) {
                    self.drop_fixed_copy();
                }
                self.change_chosen(|mark| mark.choose(index));
            }
            MarkAction::DropFixedCopy => self.drop_fixed_copy(),
            MarkAction::MarkCopy(id, code) => {
                if let Some(index) = self
                    .index_of(&id)
                    .filter(|&index| self.entries[index].mark.is_some())
                {
                    self.queue.add_copy(index, code);
                }
            }
            MarkAction::Regroup => self.regroup(),
            MarkAction::Cancel => {
                self.survey = None;
                self.queue.restart([].into());
            }
            MarkAction::Resume => self.start(),
        }
    }

    /// Marks with no student, for the exercise that was suggested last.
    pub fn next_class(&self) -> Marks {
        let mut marks = Marks::default();
        self.suggested
            .iter()
            .for_each(|exercise| marks.use_exercise(exercise.text().into()));
        marks
    }

    /// An exercise that the marker has come from, and that this class is not marked against.
    pub fn suggested(&self) -> Option<&Exercise> {
        self.suggested
            .as_ref()
            .filter(|own| Some(*own) != self.exercise())
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Whether closing the tab would lose anything.
    pub fn is_unsaved(&self) -> bool {
        !self.is_saved && !self.is_empty()
    }

    /// How many students have a mark, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        let due = self.entries.iter().filter(|entry| entry.is_due).count();
        (self.marks().count(), self.marks().count() + due)
    }

    /// The marks that are up to date, each with its student's place in the class.
    pub fn marks(&self) -> impl Iterator<Item = (usize, &Rc<Mark>)> {
        (0..self.entries.len()).filter_map(|index| Some((index, self.mark(index)?)))
    }

    pub fn mark(&self, index: usize) -> Option<&Rc<Mark>> {
        let entry = self.entries.get(index)?;
        entry.mark.as_ref().filter(|_| !entry.is_due)
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    pub fn scheme(&self) -> &Scheme {
        &self.scheme
    }

    pub fn system(&self) -> Option<System> {
        self.system
    }

    pub fn assignments(&self) -> Vec<AssignmentName> {
        let own = self.exercise.iter().map(Assignment::name);
        own.chain(built_in().iter().map(|one| one.name())).collect()
    }

    /// The exercise that the class is marked against, if it is not a built-in assignment.
    pub fn exercise(&self) -> Option<&Exercise> {
        self.exercise.as_ref()
    }

    /// The parts of the class's assignment.
    pub fn columns(&self) -> Vec<String> {
        (self.assignment.as_ref()).map_or(Vec::new(), |assignment| assignment.parts())
    }

    pub fn passed_over(&self) -> &[String] {
        &self.passed_over
    }

    /// The text of a part's box of points, and whether it can be read.
    pub fn typed_points(&self, part: &str) -> (&str, bool) {
        let text = self.typed_points.get(part).map_or("", String::as_str);
        (text, Points::read(text, part).is_ok())
    }

    /// The text of a student's box for the marker's own score, and whether it can be read.
    pub fn typed_override(&self, index: usize) -> (String, bool) {
        let typed = self
            .entries
            .get(index)
            .and_then(|entry| entry.typed_override.clone());
        let text = typed
            .or_else(|| self.mark(index)?.overridden.map(Points::show))
            .unwrap_or_default();
        let is_valid = Points::read(&text, "").is_ok();
        (text, is_valid)
    }

    /// What is wrong with the first box that holds no number. Nothing is exported meanwhile.
    pub fn problem(&self) -> Option<String> {
        let points = (self.columns().into_iter())
            .map(|part| Points::read(self.typed_points(&part).0, &part));
        let overrides = self.entries.iter().filter_map(|entry| {
            Some(Points::read(
                entry.typed_override.as_ref()?,
                &entry.student.identity().name,
            ))
        });
        Some(points.chain(overrides).find_map(Result::err)?.to_string())
    }

    /// A student's program with the options that it was marked under, so that both screens agree.
    pub fn submission(&self, mark: &Mark) -> Option<Submission> {
        let mut code = mark.counted().code.clone()?;
        code.settings.second_edition = self.terms.options.second_edition;
        Some(Submission {
            student: mark.student.id.clone(),
            name: mark.student.name.clone(),
            code,
            case: None,
            exercise: self.terms.exercise.as_deref().map(Rc::from),
            assignment: self.terms.assignment.clone(),
            options: self.terms.options,
        })
    }

    fn drop_fixed_copy(&mut self) {
        let chosen = self.table.chosen;
        self.queue.drop_copies(|student| Some(student) == chosen);
        self.change_chosen(|mark| mark.fixed = None);
    }

    fn use_exercise(&mut self, text: String) {
        self.set_terms(Terms {
            exercise: Some(text),
            ..self.terms.clone()
        });
        let points = self.exercise().map(Exercise::points).unwrap_or_default();
        let typed = |part: String| Some((part.clone(), Points::show(points.of(&part)?)));
        self.typed_points = self.columns().into_iter().filter_map(typed).collect();
        self.read_points();
    }

    fn take_terms(&mut self, mut terms: Terms) {
        self.assignment = terms.assignment();
        self.exercise = (terms.exercise.as_ref()).and_then(|text| Exercise::read(text).ok());
        terms.assignment = self.assignment.as_ref().map(|own| own.name().id);
        self.terms = terms;
    }

    fn set_terms(&mut self, terms: Terms) {
        self.take_terms(terms);
        self.entries
            .iter_mut()
            .for_each(|entry| entry.is_due = true);
        self.read_points();
        self.start();
    }

    /// Starts on every student who is due, after a survey if the assignment is not known yet.
    fn start(&mut self) {
        // Saved marks have no files for a student who was never marked, and that must not become a zero.
        let can_start =
            |entry: &Entry| entry.is_due && !(entry.is_restored && entry.mark.is_none());
        let due = (0..self.entries.len()).filter(|&index| can_start(&self.entries[index]));
        self.queue.restart(due.collect());
        self.survey = (self.assignment.is_none() && !self.is_empty()).then(|| {
            let students = Vec::from_iter(self.entries.iter().map(|entry| entry.student.clone()));
            Survey::new(&students, &self.candidates())
        });
    }

    /// A box that cannot be read counts as empty, so that no earlier value counts unseen.
    fn read_points(&mut self) {
        let (columns, mut points) = (self.columns(), Points::default());
        for (part, text) in &self.typed_points {
            let _ = points.set(part, text, &columns);
        }
        self.scheme.points = points;
    }

    fn set_override(&mut self, text: String) {
        let score = Points::read(&text, "");
        let Some(entry) = self
            .table
            .chosen
            .and_then(|index| self.entries.get_mut(index))
        else {
            return;
        };
        let is_blank = text.trim().is_empty();
        entry.typed_override = Some(text);
        self.change_chosen(|mark| mark.overridden = score.ok().filter(|_| !is_blank));
    }

    fn change_chosen(&mut self, change: impl FnOnce(&mut Mark)) {
        let entry = self
            .table
            .chosen
            .and_then(|index| self.entries.get_mut(index));
        if let Some(mark) = entry.and_then(|entry| entry.mark.as_mut()) {
            change(Rc::make_mut(mark));
        }
    }

    fn index_of(&self, id: &str) -> Option<usize> {
        (self.entries.iter()).position(|entry| entry.student.identity().id == id)
    }

    fn candidates(&self) -> Vec<Arc<dyn Assignment>> {
        match self.assignment.as_ref().filter(|_| self.exercise.is_some()) {
            Some(exercise) => vec![exercise.clone()],
            None => built_in(),
        }
    }
}

impl Entry {
    fn new(student: Student) -> Entry {
        Entry {
            student,
            mark: None,
            is_due: true,
            is_restored: false,
            typed_override: None,
        }
    }
}
