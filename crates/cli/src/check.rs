//! `gridstep check`: checks one submission, or marks a class on all cores.

mod cores;
mod exports;
pub mod gather;
pub mod gradescope;
mod job;
mod printout;
pub mod rules;
mod words;

use std::io;
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use gridstep_marking::Mark;
use gridstep_marking::sheet::Format;
use gridstep_text::{printable, printable_json};

use crate::{CommandError, files, output};
use exports::Exports;
use job::Job;
use printout::Printout;
use rules::{Rules, assignment_ids};

#[derive(Args)]
#[command(after_help = "\
One folder or one zip is a class: a download from Canvas, Moodle, Blackboard, Brightspace,
Gradescope or GitHub Classroom, or a file, a folder or a zip for each student. Of several paths,
each is a student.

Examples:
  gridstep check blocks.c         which part of Blocks is wrong, on a smallest level
  gridstep check Program4.asm     which subroutine is wrong, and its simplest failing case
  gridstep check class.zip --spreadsheet --points SAFE_MOVE=30,APPLY_MOVE=50,game=20 -o marks.csv
  gridstep check class.zip --points game=10 --gradebook canvas --column \"Program 4\" -o import.csv")]
pub struct Check {
    /// Source files, folders or zips; `-` is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Check against this assignment [default: the one that most students' files fit]
    #[arg(long, value_name = "ID", value_parser = assignment_ids())]
    assignment: Option<String>,
    /// Check against an exercise file of your own, or against all the exercises of a course. After a
    /// course, repeat it for your own file of each exercise that the course holds as a link
    #[arg(long, value_name = "FILE.toml", conflicts_with = "assignment")]
    exercise: Vec<PathBuf>,
    #[command(flatten)]
    rules: Rules,
    /// Take all the files as one student's
    #[arg(long, conflicts_with = "class")]
    one_student: bool,
    /// Take each file or folder as a student, even where they look like one student's
    #[arg(long)]
    class: bool,
    /// Take each folder or zip as a section, and each file or folder inside it as a student
    #[arg(long, conflicts_with_all = ["class", "one_student", "gradescope"])]
    sections: bool,
    /// How many students to mark at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Show every routine and failing case of a class too, as for one submission
    #[arg(long, group = "form")]
    details: bool,
    /// Print CSV for a script, with a row for each submission
    #[arg(long, group = "form")]
    csv: bool,
    /// Print every verdict as JSON
    #[arg(long, group = "form")]
    json: bool,
    #[command(flatten)]
    exports: Exports,
}

impl Check {
    pub fn run(mut self) -> Result<ExitCode, CommandError> {
        self.paths = files::matching(&self.paths);
        self.exports.check_call()?;
        let job = Job::new(&self)?;
        let all_passed = match self.exports.are_wanted() {
            true => self.export(job)?,
            // Each student is printed as they come, so that memory hardly grows with the class.
            false => self.list(job, |job, printout| {
                cores::mark(job, self.jobs, |job, mark| printout.add(job, mark))
            })?,
        };
        Ok(ExitCode::from(u8::from(!all_passed)))
    }

    /// The files are written first, so that they are whole even if nobody reads what is printed.
    fn export(&self, mut job: Job) -> Result<bool, CommandError> {
        let roster = self.exports.prepare(&job)?;
        let mut marks = Vec::new();
        let keep = |_: &Job, mark: Mark| {
            marks.push(mark);
            Ok(())
        };
        cores::mark(&mut job, self.jobs, keep).map_err(|error| {
            CommandError::Input(format!("error: cannot start marking: {error}"))
        })?;
        let all = Vec::from_iter(&marks);
        // It may have a question for the marker, and then nothing is written.
        let import = self.exports.import(&job, &all, roster.as_deref())?;
        self.exports.write_files(&job, &all)?;
        if self.exports.print(&job, &all, import)? {
            return Ok(!all.is_empty() && all.iter().all(|mark| mark.report().passed()));
        }
        self.list(job, |job, printout| {
            (marks.into_iter()).try_for_each(|mark| printout.add(job, mark))
        })
    }

    /// Prints what `fill` lists. It gives whether everybody passed.
    fn list(
        &self,
        mut job: Job,
        fill: impl FnOnce(&mut Job, &mut Printout) -> io::Result<()>,
    ) -> Result<bool, CommandError> {
        let format = (self.csv.then_some(Format::Csv)).or(self.json.then_some(Format::Json));
        let mut all_passed = false;
        let write = |out: &mut dyn io::Write| {
            let mut printout = Printout::start(out, &job, format, self.details)?;
            fill(&mut job, &mut printout)?;
            all_passed = printout.end(&job)?;
            Ok(())
        };
        let escape = if self.json { printable_json } else { printable };
        output::put(self.exports.output.as_deref(), escape, write)?;
        Ok(all_passed)
    }
}
