//! What is made from a whole class's marks: a spreadsheet, a gradebook's import file, feedback and sources.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;
use gridstep_marking::gradebook::{
    self, Answers, Gradebook, GradebookError, Import, MAX_ROSTER_BYTES, Request, Results,
};
use gridstep_marking::{Mark, feedback, sources};
use gridstep_text::{counted, printable};

use super::job::Job;
use super::words::Totals;
use super::{gradescope, words};
use crate::files::FileKind;
use crate::{CommandError, files, output};

#[derive(Args)]
pub struct Exports {
    /// Write to this new file, and not to standard output. In Windows PowerShell, `>` garbles CSV
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Print a spreadsheet for Excel, with a row for each student
    #[arg(long, group = "form")]
    spreadsheet: bool,
    /// Print the file that this system's gradebook imports
    #[arg(long, group = "form", value_name = "SYSTEM", value_parser = Gradebook::ALL.map(Gradebook::id))]
    gradebook: Option<String>,
    /// The title of the gradebook's column for these scores; Moodle needs none
    #[arg(long, value_name = "TITLE", requires = "gradebook", conflicts_with_all = OTHER_FORMS)]
    #[arg(required_if_eq_any = [("gradebook", "canvas"), ("gradebook", "blackboard"), ("gradebook", "brightspace")])]
    column: Option<String>,
    /// The gradebook's own export, to fill in and to find who sent nothing; Moodle and Brightspace need it
    #[arg(long, value_name = "FILE", requires = "gradebook", conflicts_with_all = OTHER_FORMS)]
    roster: Option<PathBuf>,
    /// Scale the scores to the column's maximum, where that is not the sum of the points
    #[arg(long, requires = "gradebook", conflicts_with_all = OTHER_FORMS)]
    scale: bool,
    /// Write the scores as they are, whatever the column's maximum
    #[arg(long, requires = "gradebook", conflicts_with_all = OTHER_FORMS, conflicts_with = "scale")]
    no_scale: bool,
    /// Replace the grades that the roster's column already holds
    #[arg(long, requires = "roster", conflicts_with_all = OTHER_FORMS)]
    replace_grades: bool,
    /// Keep the grades that the roster's column already holds, and fill in the rest
    #[arg(long, requires = "roster", conflicts_with_all = OTHER_FORMS, conflicts_with = "replace_grades")]
    keep_grades: bool,
    /// Also write the source that counts for each student, under their id, in this new folder
    #[arg(long, value_name = "FOLDER")]
    sources: Option<PathBuf>,
    /// Also write a page of feedback for each student in this folder
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,
    /// Take all the files as one student's, and also write Gradescope's results.json here
    #[arg(long, value_name = "FILE", conflicts_with = "class")]
    pub gradescope: Option<PathBuf>,
}

/// clap does not ask for `--gradebook` beside a flag that excludes it.
const OTHER_FORMS: [&str; 4] = ["details", "csv", "json", "spreadsheet"];

const FEEDBACK: FileKind = FileKind {
    name: "a page of feedback",
    recognises: |bytes| feedback::is_page(&String::from_utf8_lossy(bytes)),
};

impl Exports {
    pub fn are_wanted(&self) -> bool {
        self.spreadsheet
            || self.gradebook.is_some()
            || self.feedback.is_some()
            || self.sources.is_some()
            || self.gradescope.is_some()
    }

    /// A shell may have put a student's file where the name of the results should be.
    pub fn check_call(&self) -> Result<(), CommandError> {
        (self.output.iter()).try_for_each(|path| files::check_new(path))?;
        (self.gradescope.iter()).try_for_each(|path| gradescope::RESULTS.check(path))
    }

    /// Reads the roster, and reports what is wrong with it or the folders before the class is marked.
    pub fn prepare(&self, job: &Job) -> Result<Option<Vec<u8>>, CommandError> {
        let roster = self
            .roster
            .as_ref()
            .map(|path| files::read(path, MAX_ROSTER_BYTES));
        let roster = roster.transpose()?;
        self.import(job, &[], roster.as_deref())?;
        (self.sources.iter()).try_for_each(|folder| files::make_empty_folder(folder))?;
        (self.feedback.iter()).try_for_each(|folder| files::make_folder(folder))?;
        Ok(roster)
    }

    pub fn write_files(&self, job: &Job, marks: &[&Mark]) -> Result<(), CommandError> {
        if let Some(results) = &self.gradescope {
            gradescope::write_marked(results, job, marks.first().copied())?;
        }
        if let Some(folder) = &self.sources {
            let sources = sources::files(marks);
            files::fill_folder(folder, &sources)?;
            let count = counted(sources.len(), "source file");
            output::note(&format!("Wrote {count} in {}.", folder.display()));
        }
        if let Some(folder) = &self.feedback {
            let names = feedback::file_names(marks).into_iter();
            let paths = Vec::from_iter(names.map(|name| folder.join(name)));
            paths.iter().try_for_each(|path| FEEDBACK.check(path))?;
            for (mark, path) in marks.iter().zip(paths) {
                files::write(&path, feedback::page(mark, &job.scheme))?;
            }
            let pages = counted(marks.len(), "feedback page");
            output::note(&format!("Wrote {pages} in {}.", folder.display()));
        }
        Ok(())
    }

    /// Prints the spreadsheet or the import file. It gives `false` if neither is wanted.
    pub fn print(
        &self,
        job: &Job,
        marks: &[&Mark],
        import: Option<Import>,
    ) -> Result<bool, CommandError> {
        let text = match import {
            Some(import) => {
                (import.lists()).for_each(|(heading, students)| list(heading, students));
                let flagged = marks.iter().flat_map(|mark| {
                    (mark.flags().into_iter())
                        .map(|flag| format!("{}: {flag}", mark.student.label()))
                });
                list("Worth a look", &Vec::from_iter(flagged));
                output::message(words::line(&import.summary).trim_end());
                import.text
            }
            None if self.spreadsheet => {
                gradebook::spreadsheet(marks, &job.scheme, &job.coursework.parts(), &[])
            }
            None => return Ok(false),
        };
        let mut totals = Totals::default();
        marks.iter().for_each(|mark| totals.add(mark));
        output::message((words::checked_as(job) + &totals.in_words(&job.footer)).trim_end());
        if cfg!(windows) && self.output.is_none() && !io::stdout().is_terminal() {
            output::note("In Windows PowerShell, `>` garbles this file. There, write `-o FILE`.");
        }
        let file = self.output.as_deref();
        output::put(file, printable, |out| out.write_all(text.as_bytes()))?;
        Ok(true)
    }

    /// The gradebook's import file, if one is wanted.
    pub fn import(
        &self,
        job: &Job,
        marks: &[&Mark],
        roster: Option<&[u8]>,
    ) -> Result<Option<Import>, CommandError> {
        let Some(book) = self.gradebook.as_deref().and_then(Gradebook::from_id) else {
            return Ok(None);
        };
        let answer = |yes: bool, no: bool| (yes || no).then_some(yes);
        let request = Request {
            book,
            column: self.column.as_deref().unwrap_or_default(),
            roster,
            answers: Answers {
                scale: answer(self.scale, self.no_scale),
                replace: answer(self.replace_grades, self.keep_grades),
            },
        };
        let results = Results {
            marks,
            unmarked: &[],
            scheme: &job.scheme,
            system: job.system,
        };
        gradebook::write(request, results).map(Some).map_err(|error| {
            let with_help = |help: &str| format!("error: {error}\nhelp: {help}");
            match error {
                GradebookError::NoScores => CommandError::Usage(with_help(&format!(
                    "add --points NAME=N,… with any of {}",
                    job.coursework.parts().join(", ")
                ))),
                GradebookError::NoTitle => CommandError::Usage(with_help("add --column TITLE")),
                GradebookError::NeedsRoster(_) => CommandError::Usage(with_help("add --roster FILE")),
                GradebookError::OtherMaximum { .. } => CommandError::Input(with_help(
                    "add --scale to fit the scores to the column, or --no-scale to write them as they are",
                )),
                GradebookError::HoldsGrades { .. } => CommandError::Input(with_help(
                    "add --replace-grades, or --keep-grades to fill in only the rest",
                )),
                _ => CommandError::Input(format!("error: {error}")),
            }
        })
    }
}

fn list(heading: &str, students: &[String]) {
    if !students.is_empty() {
        let lines = students
            .iter()
            .map(|student| words::line(&format!("  {student}")));
        output::message(format!("{heading}:\n{}", String::from_iter(lines)).trim_end());
    }
}
