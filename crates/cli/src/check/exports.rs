//! What is made from a whole class's marks: a spreadsheet, a gradebook's import file, and feedback.

use std::fs;
use std::path::PathBuf;

use clap::Args;
use gridstep_marking::gradebook::{self, Gradebook, GradebookError, Import, MAX_ROSTER_BYTES};
use gridstep_marking::{Mark, feedback};
use gridstep_text::counted;

use super::job::Job;
use super::{gradescope, words};
use crate::{CommandError, files, output};

#[derive(Args)]
pub struct Exports {
    /// Print a spreadsheet for Excel, with a row for each student
    #[arg(long, group = "form")]
    spreadsheet: bool,
    /// Print the file that this system's gradebook imports
    #[arg(long, group = "form", value_name = "SYSTEM", value_parser = Gradebook::ALL.map(Gradebook::id))]
    gradebook: Option<String>,
    /// The title of the gradebook's column for these scores; Moodle needs none
    #[arg(long, value_name = "TITLE", requires = "gradebook", conflicts_with_all = OTHER_FORMS)]
    #[arg(required_if_eq_any = [("gradebook", "canvas"), ("gradebook", "blackboard")])]
    column: Option<String>,
    /// The gradebook's own export, to fill in and to find who sent nothing
    #[arg(long, value_name = "FILE", requires = "gradebook", conflicts_with_all = OTHER_FORMS)]
    roster: Option<PathBuf>,
    /// Also write a page of feedback for each student in this folder
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,
    /// Take all the files as one student's, and also write Gradescope's results.json here
    #[arg(long, value_name = "FILE", conflicts_with = "class")]
    pub gradescope: Option<PathBuf>,
}

/// clap does not ask for `--gradebook` beside a flag that excludes it.
const OTHER_FORMS: [&str; 4] = ["details", "csv", "json", "spreadsheet"];

impl Exports {
    pub fn are_wanted(&self) -> bool {
        self.spreadsheet
            || self.gradebook.is_some()
            || self.feedback.is_some()
            || self.gradescope.is_some()
    }

    /// Reads the roster, and reports what is wrong with it or the folder before the class is marked.
    pub fn prepare(&self, job: &Job) -> Result<Option<Vec<u8>>, CommandError> {
        let roster = self
            .roster
            .as_ref()
            .map(|path| files::read(path, MAX_ROSTER_BYTES));
        let roster = roster.transpose()?;
        self.import(job, &[], roster.as_deref())?;
        if let Some(folder) = &self.feedback {
            fs::create_dir_all(folder).map_err(|error| files::cannot_write(folder, &error))?;
        }
        Ok(roster)
    }

    pub fn write_files(&self, job: &Job, marks: &[&Mark]) -> Result<(), CommandError> {
        if let Some(results) = &self.gradescope {
            let mark = marks.first().copied().ok_or("There are no files to check.");
            gradescope::write(results, &*job.assignment, &job.scheme, mark)?;
        }
        if let Some(folder) = &self.feedback {
            for (mark, name) in marks.iter().zip(feedback::file_names(marks)) {
                files::write(&folder.join(name), &feedback::page(mark, &job.scheme))?;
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
        roster: Option<&[u8]>,
    ) -> Result<bool, CommandError> {
        let text = match self.import(job, marks, roster)? {
            Some(import) => {
                list("Sent nothing", &import.sent_nothing);
                list("Not on the roster, so left out", &import.not_on_roster);
                let flagged = marks.iter().flat_map(|mark| {
                    (mark.flags().into_iter())
                        .map(|flag| format!("{}: {flag}", mark.student.label()))
                });
                list("Worth a look", &Vec::from_iter(flagged));
                import.text
            }
            None if self.spreadsheet => {
                gradebook::spreadsheet(marks, &job.scheme, &job.assignment.parts(), &[])
            }
            None => return Ok(false),
        };
        let passed = marks.iter().filter(|mark| mark.report().passed()).count();
        let totals = words::checked_as(job) + &words::totals(marks.len(), passed, &job.footer);
        output::message(totals.trim_end());
        output::print(|out| out.write_all(text.as_bytes()))?;
        Ok(true)
    }

    fn import(
        &self,
        job: &Job,
        marks: &[&Mark],
        roster: Option<&[u8]>,
    ) -> Result<Option<Import>, CommandError> {
        let book = self.gradebook.as_deref().and_then(Gradebook::from_id);
        let column = self.column.as_deref().unwrap_or_default();
        let import = book.map(|book| {
            book.accepts(job.system)?;
            gradebook::write(book, column, roster, marks, &job.scheme)
        });
        import.transpose().map_err(|error| match error {
            GradebookError::NoScores => CommandError::Usage(format!(
                "error: {error}\nhelp: add --points NAME=N,… with any of {}",
                job.assignment.parts().join(", ")
            )),
            GradebookError::NoTitle => CommandError::Usage(format!("error: {error}")),
            _ => CommandError::Input(format!("error: {error}")),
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
