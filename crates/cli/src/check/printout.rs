//! Prints students one after another, as words, CSV or JSON.

use std::io::{self, Write};

use gridstep_judge::Assignment;
use gridstep_language::Language;
use gridstep_marking::sheet::{Format, Sheet};
use gridstep_marking::{Mark, Row};

use super::job::Job;
use super::words::{self, Totals};
use crate::{diagnostics, output};

pub struct Printout<'a> {
    out: &'a mut dyn Write,
    /// `None` for words.
    sheet: Option<Sheet>,
    is_csv: bool,
    has_details: bool,
    totals: Totals,
    /// A single student is shown in full, so the first is held back until a second comes.
    only: Option<Mark>,
}

impl<'a> Printout<'a> {
    pub fn start(
        out: &'a mut dyn Write,
        job: &Job,
        format: Option<Format>,
        has_details: bool,
    ) -> io::Result<Self> {
        let sheet = format
            .map(|format| Sheet::new(format, job.scheme.clone(), job.coursework.sheet_columns()));
        let start = sheet.as_ref().map(Sheet::start).unwrap_or_default();
        out.write_all(start.as_bytes())?;
        Ok(Printout {
            out,
            sheet,
            is_csv: format == Some(Format::Csv),
            has_details,
            totals: Totals::default(),
            only: None,
        })
    }

    pub fn add(&mut self, job: &Job, mark: Mark) -> io::Result<()> {
        self.totals.add(&mark);
        let text = match &mut self.sheet {
            Some(sheet) => sheet.student(&mark),
            None if self.has_details && !job.is_for_no_assignment => {
                words::in_full(&mark, &job.scheme)
            }
            None if self.totals.students == 1 => {
                self.only = Some(mark);
                return Ok(());
            }
            None => (self.only.take().iter().chain([&mark]))
                .map(|one| words::in_brief(one, &job.scheme))
                .collect(),
        };
        self.out.write_all(text.as_bytes())?;
        self.out.flush()
    }

    /// It gives whether there was anybody, and everybody passed.
    pub fn end(self, job: &Job) -> io::Result<bool> {
        let totals = self.totals.in_words(&job.footer);
        let Totals {
            students, passed, ..
        } = self.totals;
        let text = match (self.sheet, self.only) {
            (Some(sheet), _) => {
                let notes = job
                    .footer
                    .notes
                    .iter()
                    .cloned()
                    .chain(self.totals.unjudged());
                (notes.filter(|_| self.is_csv)).for_each(|note| output::note(&note));
                sheet.end(&job.footer)
            }
            (None, Some(only)) if job.is_for_no_assignment && only.report().error.is_some() => {
                words::line(&format!(
                    "{}: {}",
                    only.counted().name,
                    job.footer.notes.join(" ")
                ))
            }
            (None, Some(only)) => {
                let assignments = job.coursework.assignments();
                match job.coursework.homework() {
                    Some(_) => (only.exercises()).for_each(|(index, _, own)| {
                        show_c_diagnostics(&*assignments[index], own.counted())
                    }),
                    None => show_c_diagnostics(&*assignments[0], only.counted()),
                }
                words::in_full(&only, &job.scheme) + &totals
            }
            (None, None) if students > 1 => words::checked_as(job) + &totals,
            (None, None) => totals,
        };
        self.out.write_all(text.as_bytes())?;
        Ok(students > 0 && passed == students)
    }
}

/// A report has room for only the first error, so for one student each is shown in its line.
fn show_c_diagnostics(assignment: &dyn Assignment, row: &Row) {
    if let Some(code) = row
        .code
        .as_ref()
        .filter(|code| code.language() == Some(Language::C))
    {
        let makeup = assignment.makeup();
        let code = makeup.complete(code);
        let mut found = gridstep_c::compile(&code.files).diagnostics;
        found.retain(|one| one.is_error() || makeup.is_own(&code, one.file));
        found.retain(|one| !assignment.excuses(one));
        diagnostics::show_all_in_c(&code.files, &found);
    }
}
