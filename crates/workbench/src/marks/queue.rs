//! Hands out the work of marking, and takes the results.

use std::collections::VecDeque;
use std::rc::Rc;

use gridstep_course::MarkingOptions;
use gridstep_document::Code;
use gridstep_marking::{File, Mark, Marked, Marking, Parcel, Reading, Refusal, Row, Student};
use serde::{Deserialize, Serialize};

use super::Marks;

#[derive(Default)]
pub(super) struct Queue {
    /// It goes up whenever the work that is under way becomes useless.
    round: u32,
    students: VecDeque<usize>,
    /// Each stays here until its result comes, so that a new round cannot lose it.
    copies: Vec<FixedCopy>,
    under_way: usize,
}

/// A student's program as the marker has corrected it.
struct FixedCopy {
    student: usize,
    code: Code,
    is_under_way: bool,
}

/// What a result must come back with.
#[derive(Clone, Copy)]
pub struct Ticket {
    round: u32,
    student: usize,
    is_copy: bool,
}

/// All that it takes to mark one student, as data that can cross to a worker.
#[derive(Serialize, Deserialize)]
pub struct Task {
    pub options: MarkingOptions,
    pub parcel: Parcel,
}

impl Task {
    /// `None` where the options name no assignment that exists.
    pub fn start(self) -> Option<Marking> {
        Some(Marking::of_parcel(
            self.parcel,
            self.options.graders().pop()?,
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

    pub fn drop_copies_from(&mut self, student: usize) {
        self.copies.retain(|copy| copy.student < student);
    }

    pub fn add_copy(&mut self, student: usize, code: Code) {
        self.copies.retain(|copy| copy.student != student);
        self.copies.push(FixedCopy {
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
        if let Some(grader) = self.survey.as_mut().and_then(|survey| survey.advance()) {
            self.options.assignment = Some(grader.assignment().id);
            (self.grader, self.survey) = (Some(grader), None);
            self.read_points();
        }
    }

    pub fn tasks_waiting(&self) -> usize {
        let copies = self
            .queue
            .copies
            .iter()
            .filter(|copy| !copy.is_under_way)
            .count();
        self.grader
            .as_ref()
            .map_or(0, |_| self.queue.students.len() + copies)
    }

    /// The next student's files. Read them into a [`Task`] with [`Marks::options`], and give its
    /// result to [`Marks::finish`].
    pub fn next_task(&mut self) -> Option<(Ticket, Reading)> {
        let (grader, queue) = (self.grader.as_ref()?, &mut self.queue);
        let (student, files, is_copy) =
            match queue.copies.iter_mut().find(|copy| !copy.is_under_way) {
                Some(FixedCopy {
                    student: index,
                    code,
                    is_under_way,
                }) => {
                    *is_under_way = true;
                    let entry = self.entries.get(*index)?;
                    let path = &entry.mark.as_ref()?.original().name;
                    let student = Student::new(path.clone(), entry.student.identity().clone());
                    (*index, student.with_files(files_of(path, code)), true)
                }
                None => {
                    let index = queue.students.pop_front()?;
                    (index, self.entries[index].student.clone(), false)
                }
            };
        queue.under_way += 1;
        let ticket = Ticket {
            round: queue.round,
            student,
            is_copy,
        };
        Some((ticket, Reading::new(files, grader.source_extensions())))
    }

    /// Takes a task's result, or `None` if whatever was doing it broke down.
    pub fn finish(&mut self, ticket: Ticket, marked: Option<Marked>) {
        if ticket.round != self.queue.round {
            return;
        }
        (self.queue.under_way, self.is_saved) = (self.queue.under_way - 1, false);
        let entry = &mut self.entries[ticket.student];
        let marked = marked.unwrap_or_else(|| breakdown(&entry.student));
        let new = Mark::new(entry.student.identity().clone(), marked);
        if ticket.is_copy {
            self.queue
                .copies
                .retain(|copy| copy.student != ticket.student || !copy.is_under_way);
            if let (Some(mark), Some(copy)) = (&mut entry.mark, new) {
                Rc::make_mut(mark).fixed = Some(copy.counted().clone());
            }
            return;
        }
        entry.is_due = false;
        let Some(mut new) = new else {
            return self.passed_over.push(entry.student.name.clone());
        };
        if let Some(old) = &entry.mark {
            // Saved marks hold no file that was not a source, so its reason cannot be found again.
            if entry.is_restored && new.counted().code.is_none() {
                return;
            } else if entry.is_restored {
                new.passed_over = old.passed_over.clone();
            }
            new.keep_work_of(old);
            let copy = old.fixed.as_ref().and_then(|row| row.code.clone());
            if let Some(code) = copy.filter(|_| new.original().code == old.original().code) {
                self.queue.add_copy(ticket.student, code);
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
