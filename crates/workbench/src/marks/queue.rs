//! Hands out the work of marking, keeps the results, and derives each mark from them.

use std::collections::HashMap;
use std::rc::Rc;

use gridstep_judge::Report;
use gridstep_judge::slices::Sliced;
use gridstep_language::Code;
use gridstep_marking::{
    Coursework, Decision, File, FixedCopy, Mark, Marked, Parcel, Reading, Row, Student,
};
use serde::{Deserialize, Serialize};

use super::saved::RestoredStudent;
use super::uploads::Origin;
use super::{Marks, Terms};

/// The results under the present terms, and the work that is under way.
#[derive(Default)]
pub(super) struct Queue {
    pub is_cancelled: bool,
    /// It goes up whenever the work that is under way is no longer wanted.
    round: u32,
    under_way: Vec<Work>,
    /// Marks with no decision in them. A file that turned out to be the class's data has `None`.
    originals: HashMap<Origin, Option<Rc<Mark>>>,
    copies: Vec<(Work, Row)>,
}

/// One student, and how far their mark has come.
pub(super) struct Entry {
    pub student: Student,
    pub origin: Origin,
    restored: Option<RestoredStudent>,
    pub mark: Option<Rc<Mark>>,
    /// What is still to be checked before the mark is whole.
    pub due: Option<Work>,
    /// The decision that the mark was derived from, and whether its copy had a result by then.
    derived_from: Option<(Decision, bool)>,
}

/// A student's files, or else a fixed copy together with the marker's choice of submission.
#[derive(Clone, PartialEq)]
pub(super) struct Work {
    origin: Origin,
    copy: Option<(FixedCopy, Option<String>)>,
}

/// What a result must come back with.
pub struct Ticket {
    round: u32,
    work: Work,
}

/// All that it takes to mark one student, as data that can cross to a worker.
#[derive(Serialize, Deserialize)]
pub struct Task {
    pub terms: Terms,
    pub parcel: Parcel,
}

impl Task {
    /// `None` where the terms name no assignment that exists.
    pub fn start(self) -> Option<Sliced<Marked>> {
        Some((self.terms.coursework()?).marking(self.parcel, self.terms.options))
    }
}

impl Queue {
    pub fn cancel(&mut self) {
        (self.round, self.under_way, self.is_cancelled) = (self.round + 1, Vec::new(), true);
    }
}

impl Entry {
    pub fn new(student: Student, origin: Origin, restored: Option<RestoredStudent>) -> Entry {
        Entry {
            student,
            origin,
            restored,
            mark: None,
            due: None,
            derived_from: None,
        }
    }

    pub fn is_unmarked(&self) -> bool {
        self.mark.is_none() && self.due.is_some()
    }
}

impl Marks {
    pub fn is_marking(&self) -> bool {
        self.is_surveying() || self.work_to_do().next().is_some()
    }

    pub fn is_surveying(&self) -> bool {
        self.survey.is_some() && self.given.assignment.is_none()
    }

    /// Does a few milliseconds of finding the class's assignment.
    pub fn survey(&mut self) {
        if self.is_surveying()
            && let Some(assignment) = self.survey.as_mut().and_then(|survey| survey.advance())
        {
            (self.found, self.survey) = (Some(Coursework::Assignment(assignment)), None);
            self.derive();
        }
    }

    /// The next student's files. Read them into a [`Task`] with [`Marks::terms`], and give its
    /// result to [`Marks::finish`].
    pub fn next_task(&mut self) -> Option<(Ticket, Reading)> {
        let coursework = self.assignment.clone()?;
        let (entry, work) = (self.work_to_do())
            .find(|(_, work)| !self.queue.under_way.contains(work))
            .filter(|_| !self.is_surveying())?;
        let student = match (&work.copy, &entry.mark) {
            (Some((copy, _)), Some(mark)) => {
                let path = &mark.original().name;
                Student::new(path.clone(), mark.student.clone())
                    .with_files(files_of(path, &copy.code))
            }
            _ => entry.student.clone(),
        };
        let (round, work) = (self.queue.round, work.clone());
        self.queue.under_way.push(work.clone());
        Some((Ticket { round, work }, coursework.reading(student)))
    }

    /// Takes a task's result, or `None` if whatever was doing it broke down.
    pub fn finish(&mut self, Ticket { round, work }: Ticket, marked: Option<Marked>) {
        if round != self.queue.round {
            return;
        }
        self.queue.under_way.retain(|own| *own != work);
        let is_waiting = |entry: &Entry| entry.due.as_ref() == Some(&work);
        let Some(index) = self.entries.iter().position(is_waiting) else {
            return;
        };
        let entry = &self.entries[index];
        let mut marked = marked.unwrap_or_else(|| Marked::broken_down(&entry.student.name));
        if let (Some(restored), None) = (&entry.restored, &work.copy) {
            restored.add_other_files(&mut marked);
        }
        let mark = Mark::new(entry.student.identity().clone(), marked);
        if let Some((copy, _)) = &work.copy {
            let no_program = || Row {
                name: entry.student.name.clone(),
                report: Report::refused("the fixed copy is data, and not a program"),
                code: None,
            };
            let mut row = mark.map_or_else(no_program, |mark| mark.counted().clone());
            // The marker's edits can be opened even where they could not be checked.
            row.code.get_or_insert_with(|| copy.code.clone());
            self.queue.copies.push((work, row));
        } else {
            self.queue.originals.insert(work.origin, mark.map(Rc::new));
        }
        self.derive_mark(index);
    }

    pub(super) fn forget_results(&mut self) {
        self.queue = Queue {
            round: self.queue.round + 1,
            ..Queue::default()
        };
        (self.entries.iter_mut()).for_each(|entry| entry.derived_from = None);
    }

    pub(super) fn derive_mark(&mut self, index: usize) {
        let decision = self.decision(index);
        let (entry, queue) = (&mut self.entries[index], &self.queue);
        let work = |copy| Work {
            origin: entry.origin.clone(),
            copy,
        };
        let copy = (decision.fixed.clone()).map(|copy| work(Some((copy, decision.chosen.clone()))));
        let result = (queue.copies.iter()).find(|(own, _)| Some(own) == copy.as_ref());
        let inputs = (decision, result.is_some());
        if entry.derived_from.as_ref() == Some(&inputs) {
            return;
        }
        let restored = || Some(Some(entry.restored.as_ref()?.mark_under(&self.terms)?));
        let Some(original) = queue
            .originals
            .get(&entry.origin)
            .cloned()
            .or_else(restored)
        else {
            (entry.mark, entry.due) = (None, Some(work(None)));
            return;
        };
        let decision = &inputs.0;
        // Most students have no decision, and their marks are too large to hold twice.
        entry.mark = original.map(|mark| match *decision == Decision::default() {
            true => mark,
            false => {
                (Mark::clone(&mark).decided(decision, result.map(|(_, row)| row.clone()))).into()
            }
        });
        let counts = |(mark, copy): (&Rc<Mark>, &FixedCopy)| copy.of == mark.fingerprint();
        let counts = (entry.mark.as_ref().zip(decision.fixed.as_ref())).is_some_and(counts);
        entry.due = copy.filter(|_| counts && result.is_none());
        entry.derived_from = Some(inputs);
    }

    /// A fixed copy is marked even after Cancel, since its student's mark would be wrong without it.
    fn work_to_do(&self) -> impl Iterator<Item = (&Entry, &Work)> {
        let can_mark = self.assignment.is_some() && self.refused_exercise().is_none();
        let due = |is_copy: bool| {
            let all = (self.entries.iter()).filter_map(|entry| Some((entry, entry.due.as_ref()?)));
            all.filter(move |(_, work)| work.copy.is_some() == is_copy)
        };
        (due(true).chain(due(false).take_while(|_| !self.queue.is_cancelled)))
            .take_while(move |_| can_mark)
    }
}

/// A row's code as files again. The row is named by its first file, or by the folder that held it.
pub(super) fn files_of(row: &str, code: &Code) -> Vec<File> {
    let first = code.files.first().map_or("", |file| &file.name);
    let folder = row
        .strip_suffix(first)
        .map_or(format!("{row}/"), String::from);
    let files = code.files.iter();
    files
        .map(|file| File::new(&format!("{folder}{}", file.name), file.bytes()))
        .collect()
}
