//! `gridstep check`: checks one submission, or marks a class on all cores.

mod gather;
mod words;

use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, Mutex, mpsc};
use std::{io, thread};

use clap::Args;
use clap::builder::PossibleValuesParser;
use gridstep_course::simba::{self, Assignment};
use gridstep_course::{blocks, is_class_of_c};
use gridstep_marking::sheet::{Format, Sheet};
use gridstep_marking::{Class, File, Grader, Marked, Marking, Points, Row, Student};
use indicatif::ProgressBar;

use crate::{Failure, c_source, diagnostics, output};

#[derive(Args)]
#[command(after_help = "\
One folder or one zip is a class, with a file, a folder or a zip for each student. Of several
paths, each is a student.

Examples:
  gridstep check blocks.c         which part of Blocks is wrong, on a smallest level
  gridstep check Program4.asm     which subroutine is wrong, and its simplest failing case
  gridstep check class.zip --csv --points SAFE_MOVE=30,APPLY_MOVE=50,game=20 > marks.csv")]
pub struct Check {
    /// Source files, folders or zips; `-` is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Make a routine with a warning fail
    #[arg(long)]
    strict: bool,
    /// Check against this LC-3 assignment [default: the one that each file's labels point to]
    #[arg(long, value_name = "ID", value_parser = PossibleValuesParser::new(Assignment::ALL.iter().map(|one| one.id)))]
    assignment: Option<String>,
    /// The edition of the textbook to follow
    #[arg(long, default_value_t = 3, value_name = "2|3", value_parser = clap::value_parser!(u8).range(2..=3))]
    edition: u8,
    /// Make other boards, lists and register garbage, from this number
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u32,
    /// What each routine or part is worth
    #[arg(long, value_name = "NAME=N,…")]
    points: Option<String>,
    /// How many students to mark at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Show every routine and failing case of a class too, as for one submission
    #[arg(long, group = "form")]
    details: bool,
    /// Print a spreadsheet, with a row for each submission
    #[arg(long, group = "form")]
    csv: bool,
    /// Print every verdict as JSON
    #[arg(long, group = "form")]
    json: bool,
}

impl Check {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let files = gather::files(&self.paths);
        let grader = self.grader(files.as_deref().unwrap_or_default());
        let points = self.points(&*grader)?;
        let class = Class::new(files?, &*grader)
            .map_err(|refusal| Failure::Input(format!("error: {refusal}")))?;
        let mut all_passed = false;
        let report = |out: &mut dyn io::Write| {
            all_passed = self.report(class, &grader, &points, out)?;
            Ok(())
        };
        if self.json {
            output::print_json(report)?;
        } else {
            output::print(report)?;
        }
        Ok(ExitCode::from(u8::from(!all_passed)))
    }

    fn grader(&self, files: &[File]) -> Arc<dyn Grader> {
        if self.assignment.is_none() && is_class_of_c(files) {
            let (strict, seed) = (self.strict, self.seed);
            return Arc::new(blocks::Grader::new(blocks::Options { strict, seed }));
        }
        Arc::new(simba::Grader::new(simba::Options {
            assignment: self.assignment.as_deref().and_then(Assignment::from_id),
            strict: self.strict,
            second_edition: self.edition == 2,
            seed: self.seed,
        }))
    }

    /// The names that can be given points are known only once the grader is.
    fn points(&self, grader: &dyn Grader) -> Result<Points, Failure> {
        let text = self.points.as_deref().unwrap_or_default();
        Points::parse(text, grader).map_err(|error| {
            Failure::Usage(format!(
                "error: invalid value '{text}' for '--points <NAME=N,…>': {error}"
            ))
        })
    }

    /// Prints each row as it comes, so that memory does not grow with the class.
    fn report(
        &self,
        class: Class,
        grader: &Arc<dyn Grader>,
        points: &Points,
        out: &mut dyn io::Write,
    ) -> io::Result<bool> {
        let Class {
            students,
            mut passed_over,
        } = class;
        let format = [(self.csv, Format::Csv), (self.json, Format::Json)];
        let mut sheet = format
            .iter()
            .find(|(is_on, _)| *is_on)
            .map(|&(_, format)| Sheet::new(format, points, &**grader));
        let progress = if students.len() == 1 {
            ProgressBar::hidden()
        } else {
            ProgressBar::new(students.len() as u64)
        };
        let (mut rows, mut passed) = (0, 0);
        // A single submission is shown in full, so the first row is held back until a second comes.
        let mut only = None;
        out.write_all(
            sheet
                .as_ref()
                .map(Sheet::start)
                .unwrap_or_default()
                .as_bytes(),
        )?;
        let printed = self.mark(students, grader, |marked| {
            let mut text = String::new();
            for row in marked.rows {
                (rows, passed) = (rows + 1, passed + usize::from(row.report.passed()));
                match &mut sheet {
                    Some(sheet) => text += &sheet.row(&row),
                    None if self.details => text += &words::in_full(&row, points),
                    None if rows == 1 => only = Some(row),
                    None => {
                        let due = only.take().into_iter().chain([row]);
                        text.extend(due.map(|row| words::in_brief(&row, points)));
                    }
                }
            }
            passed_over.extend(marked.passed_over);
            progress.inc(1);
            progress.suspend(|| out.write_all(text.as_bytes()).and_then(|()| out.flush()))
        });
        progress.finish_and_clear();
        printed?;
        let end = match sheet {
            Some(sheet) => sheet.end(&passed_over),
            None => {
                let only = only
                    .inspect(show_c_diagnostics)
                    .map(|row| words::in_full(&row, points));
                only.unwrap_or_default() + &words::totals(rows, passed, &passed_over)
            }
        };
        out.write_all(end.as_bytes())?;
        Ok(rows > 0 && passed == rows)
    }

    /// Marks on every core, and hands the results over in the students' order.
    fn mark(
        &self,
        students: Vec<Student>,
        grader: &Arc<dyn Grader>,
        mut take: impl FnMut(Marked) -> io::Result<()>,
    ) -> io::Result<()> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let jobs = self
            .jobs
            .map_or(cores, NonZero::get)
            .min(students.len())
            .min(MAX_JOBS);
        let queue = Mutex::new(students.into_iter().enumerate());
        let next = || queue.lock().ok()?.next();
        let mark = |student| Marking::new(student, grader.clone()).finish();
        let (sender, receiver) = mpsc::sync_channel(jobs);
        thread::scope(|scope| {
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
                while let Some(marked) = early.remove(&due) {
                    take(marked)?;
                    due += 1;
                }
            }
            Ok(())
        })
    }
}

/// A report has room for only the first error, so for one student each is shown in its line.
fn show_c_diagnostics(row: &Row) {
    if let Some(code) = row.code.as_ref().filter(|code| words::is_in_c(code)) {
        let sources = blocks::sources(code);
        diagnostics::show_all_in_c(&sources, &gridstep_c::compile(&sources).diagnostics);
    }
}

/// More threads than this only use up memory.
const MAX_JOBS: usize = 256;
