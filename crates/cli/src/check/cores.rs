//! Marks a class on every core.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::{Mutex, mpsc};
use std::{io, thread};

use gridstep_marking::{Mark, Student};
use indicatif::ProgressBar;

use super::job::Job;
use crate::c_source;

/// More threads than this only use up memory.
const MAX_JOBS: usize = 256;

/// Hands over, in the students' order, each one's mark. Files that are passed over join the footer.
pub fn mark(
    job: &mut Job,
    jobs: Option<NonZero<usize>>,
    mut take: impl FnMut(&Job, Mark) -> io::Result<()>,
) -> io::Result<()> {
    let (students, coursework) = (std::mem::take(&mut job.students), job.coursework.clone());
    let options = job.options;
    let jobs = jobs.or_else(|| thread::available_parallelism().ok());
    let jobs = jobs
        .map_or(1, NonZero::get)
        .min(students.len())
        .min(MAX_JOBS);
    let progress = match students.len() {
        1 => ProgressBar::hidden(),
        count => ProgressBar::new(count as u64),
    };
    let queue = Mutex::new(students.into_iter().enumerate());
    let next = || queue.lock().ok()?.next();
    let mark = |student: Student| {
        let identity = student.identity().clone();
        let marked = coursework.mark(student, options);
        (marked.passed_over.clone(), Mark::new(identity, marked))
    };
    let (sender, receiver) = mpsc::sync_channel(jobs);
    let result = thread::scope(|scope| {
        for sender in vec![sender; jobs] {
            let worker = thread::Builder::new().stack_size(c_source::STACK_BYTES);
            worker.spawn_scoped(scope, move || {
                while let Some((index, student)) = next()
                    && sender.send((index, mark(student))).is_ok()
                {}
            })?;
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, marked) in receiver {
            early.insert(index, marked);
            while let Some((passed_over, mark)) = early.remove(&due) {
                progress.inc(1);
                job.footer.passed_over.extend(passed_over);
                if let Some(mark) = mark {
                    progress.suspend(|| take(job, mark))?;
                }
                due += 1;
            }
        }
        Ok(())
    });
    progress.finish_and_clear();
    result
}
