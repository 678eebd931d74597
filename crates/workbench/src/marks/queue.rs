//! Hands out the work of marking, and takes the results.

use std::collections::VecDeque;
use std::rc::Rc;

use gridstep_language::Code;
use gridstep_marking::{File, Mark, Marked, Marking, Parcel, Reading, Refusal, Row, Student};
use serde::{Deserialize, Serialize};

use super::{Marks, Terms};

#[derive(Default)]
pub(super) struct Queue {
    /// It goes up whenever the work that is under way becomes useless.
    round: u32,
    students: VecDeque<usize>,
    /// Each stays here until its result comes, so that a new round cannot lose it.
    copies: Vec<FixedCopy>,
    /// How many copies there have been, so that each has a number of its own.
    copies_made: u32,
    under_way: usize,
}

/// A student's program as the marker has corrected it.
struct FixedCopy {
    number: u32,
    student: usize,
    code: Code,
    is_under_way: bool,
}

/// What a result must come back with.
#[derive(Clone, Copy)]
pub struct Ticket {
    round: u32,
    student: usize,
    /// The number of the fixed copy, if that is what is being marked.
    copy: Option<u32>,
}

/// All that it takes to mark one student, as data that can cross to a worker.
#[derive(Serialize, Deserialize)]
pub struct Task {
    pub terms: Terms,
    pub parcel: Parcel,
}

impl Task {
    /// `None` where the terms name no assignment that exists.
    pub fn start(self) -> Option<Marking> {
        Some(Marking::of_parcel(
            self.parcel,
            self.terms.assignment()?,
            self.terms.options,
        ))
    }
}

impl Queue {
    pub fn restart(&mut self, students: VecDeque<usize>) {
        (self.round, self.students, self.under_way) = (self.round + 1, students, 0);
        self.copies
            .iter_mut()
            .for_each(|copy| copy.is_under_way = false);
    }

    /// Forgets these students' copies, so that a result which is on its way is not taken.
    pub fn drop_copies(&mut self, is_dropped: impl Fn(usize) -> bool) {
        self.copies.retain(|copy| !is_dropped(copy.student));
    }

    pub fn has_copy_of(&self, student: usize) -> bool {
        self.copies.iter().any(|copy| copy.student == student)
    }

    pub fn add_copy(&mut self, student: usize, code: Code) {
        self.drop_copies(|own| own == student);
        self.copies_made += 1;
        self.copies.push(FixedCopy {
            number: self.copies_made,
            student,
            code,
            is_under_way: false,
        });
    }
}

impl Marks {
    pub fn is_marking(&self) -> bool {
        self.is_surveying() || self.queue.under_way + self.tasks_waiting() > 0
    }

    pub fn is_surveying(&self) -> bool {
        self.survey.is_some()
    }

    /// Does a few milliseconds of finding the class's assignment.
    pub fn survey(&mut self) {
        if let Some(assignment) = self.survey.as_mut().and_then(|survey| survey.advance()) {
            self.terms.assignment = Some(assignment.name().id);
            (self.assignment, self.survey) = (Some(assignment), None);
            self.read_points();
        }
    }

    fn tasks_waiting(&self) -> usize {
        let copies = self
            .queue
            .copies
            .iter()
            .filter(|copy| !copy.is_under_way)
            .count();
        self.assignment
            .as_ref()
            .map_or(0, |_| self.queue.students.len() + copies)
    }

    /// The next student's files. Read them into a [`Task`] with [`Marks::options`], and give its
    /// result to [`Marks::finish`].
    pub fn next_task(&mut self) -> Option<(Ticket, Reading)> {
        let (assignment, queue) = (self.assignment.as_ref()?, &mut self.queue);
        let (student, files, copy) = match queue.copies.iter_mut().find(|copy| !copy.is_under_way) {
            Some(FixedCopy {
                number,
                student: index,
                code,
                is_under_way,
            }) => {
                *is_under_way = true;
                let entry = self.entries.get(*index)?;
                let path = &entry.mark.as_ref()?.original().name;
                let student = Student::new(path.clone(), entry.student.identity().clone());
                (
                    *index,
                    student.with_files(files_of(path, code)),
                    Some(*number),
                )
            }
            None => {
                let index = queue.students.pop_front()?;
                (index, self.entries[index].student.clone(), None)
            }
        };
        queue.under_way += 1;
        let ticket = Ticket {
            round: queue.round,
            student,
            copy,
        };
        Some((
            ticket,
            Reading::new(files, &[assignment.language().extension()]),
        ))
    }

    /// Takes a task's result, or `None` if whatever was doing it broke down.
    pub fn finish(&mut self, ticket: Ticket, marked: Option<Marked>) {
        if ticket.round != self.queue.round {
            return;
        }
        (self.queue.under_way, self.is_saved) = (self.queue.under_way - 1, false);
        let student = &self.entries[ticket.student].student;
        let marked = marked.unwrap_or_else(|| breakdown(student));
        let new = Mark::new(student.identity().clone(), marked);
        match ticket.copy {
            Some(number) => self.finish_copy(number, new),
            None => self.finish_student(ticket.student, new),
        }
    }

    fn finish_copy(&mut self, number: u32, new: Option<Mark>) {
        let copies = &mut self.queue.copies;
        let Some(copy) = copies.extract_if(.., |copy| copy.number == number).next() else {
            return;
        };
        if let (Some(mark), Some(new)) = (&mut self.entries[copy.student].mark, new) {
            let mut row = new.counted().clone();
            // The marker's edits are kept even where they could not be checked.
            row.code.get_or_insert(copy.code);
            Rc::make_mut(mark).fixed = Some(row);
        }
    }

    fn finish_student(&mut self, index: usize, new: Option<Mark>) {
        let entry = &mut self.entries[index];
        entry.is_due = false;
        let Some(mut new) = new else {
            entry.mark = None;
            let name = entry.student.name.clone();
            return self.pass_over([name]);
        };
        if let Some(old) = &entry.mark {
            // Saved marks hold no file that was not a source, so its reason cannot be found again.
            if entry.is_restored && old.submissions().iter().all(|row| row.code.is_none()) {
                return;
            } else if entry.is_restored {
                new.passed_over = old.passed_over.clone();
            }
            new.keep_work_of(old);
            // The copy stays on the mark while it waits its turn, so that saving cannot lose it.
            let is_same_work = new.original().code == old.original().code;
            new.fixed = old.fixed.clone().filter(|_| is_same_work);
            let copy = new.fixed.as_ref().and_then(|row| row.code.clone());
            if let Some(code) = copy.filter(|_| !self.queue.has_copy_of(index)) {
                self.queue.add_copy(index, code);
            }
        }
        entry.mark = Some(Rc::new(new));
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
        .map(|file| File::new(&format!("{folder}{}", file.name), file.text.clone().into()))
        .collect()
}

fn breakdown(student: &Student) -> Marked {
    let reason = "the check broke down on this student's files, so try them with `gridstep check`";
    let report = Refusal::Other(reason.into()).into();
    Marked {
        rows: vec![Row {
            name: student.name.clone(),
            report,
            code: None,
        }],
        passed_over: Vec::new(),
    }
}
