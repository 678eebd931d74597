//! `gridstep check`: checks one submission, or marks a class on all cores.

mod cores;
mod gather;
mod words;

use std::io;
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::Args;
use clap::builder::PossibleValuesParser;
use gridstep_course::{MarkingOptions, blocks};
use gridstep_marking::sheet::{Footer, Format, Sheet};
use gridstep_marking::{
    Class, Credit, Grader, Grouping, Mark, Points, Row, Scheme, Student, Survey,
};

use crate::{Failure, diagnostics, output};

#[derive(Args)]
#[command(after_help = "\
One folder or one zip is a class: a download from Canvas, Moodle, Blackboard, Brightspace,
Gradescope or GitHub Classroom, or a file, a folder or a zip for each student. Of several paths,
each is a student.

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
    /// Check against this assignment [default: the one that most students' files fit]
    #[arg(long, value_name = "ID", value_parser = PossibleValuesParser::new(assignment_ids()))]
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
    /// What a part that fails can still earn: nothing; all, if only a routine that it calls is
    /// wrong; or, besides that, the share of its kinds of case that pass
    #[arg(long, value_name = "RULE", default_value = "whole", value_parser = Credit::ALL.map(Credit::id))]
    credit: String,
    /// Take all the files as one student's
    #[arg(long, conflicts_with = "class")]
    one_student: bool,
    /// Take each file or folder as a student, even where they look like one student's
    #[arg(long)]
    class: bool,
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

/// A class, with all that is needed to mark it.
struct Job {
    students: Vec<Student>,
    footer: Footer,
    grader: Arc<dyn Grader>,
    scheme: Scheme,
}

impl Check {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let job = self.job()?;
        let mut all_passed = false;
        let report = |out: &mut dyn io::Write| {
            all_passed = self.report(job, out)?;
            Ok(())
        };
        if self.json {
            output::print_json(report)?;
        } else {
            output::print(report)?;
        }
        Ok(ExitCode::from(u8::from(!all_passed)))
    }

    fn job(&self) -> Result<Job, Failure> {
        let options = MarkingOptions {
            assignment: self.assignment.clone(),
            strict: self.strict,
            second_edition: self.edition == 2,
            seed: self.seed,
        };
        let graders = options.graders();
        // A wrong call is reported before a wrong file.
        self.scheme(&graders)?;
        let grouping = (self.one_student.then_some(Grouping::OneStudent))
            .or(self.class.then_some(Grouping::Class));
        let class = Class::new(gather::files(&self.paths)?, &graders, grouping)
            .map_err(|refusal| Failure::Input(format!("error: {refusal}")))?;
        let grader = Survey::new(&class.students, &graders).finish();
        Ok(Job {
            scheme: self.scheme(std::slice::from_ref(&grader))?,
            grader,
            students: class.students,
            footer: Footer {
                passed_over: class.passed_over,
                ignored: class.ignored,
                notes: Vec::from_iter(class.assumed.map(words::assumption)),
            },
        })
    }

    /// Points can be given to any part that one of the graders has a column for.
    fn scheme(&self, graders: &[Arc<dyn Grader>]) -> Result<Scheme, Failure> {
        let mut names = Vec::new();
        for name in graders.iter().flat_map(|grader| grader.sheet_columns()) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        let text = self.points.as_deref().unwrap_or_default();
        let points = Points::parse(text, &names).map_err(|error| {
            Failure::Usage(format!(
                "error: invalid value '{text}' for '--points <NAME=N,…>': {error}"
            ))
        })?;
        let credit = Credit::from_id(&self.credit).unwrap_or_default();
        Ok(Scheme { points, credit })
    }

    /// Prints each student as they come, so that memory hardly grows with the class.
    fn report(&self, job: Job, out: &mut dyn io::Write) -> io::Result<bool> {
        let Job {
            students,
            mut footer,
            grader,
            scheme,
        } = job;
        let format = (self.csv.then_some(Format::Csv)).or(self.json.then_some(Format::Json));
        let mut sheet =
            format.map(|format| Sheet::new(format, scheme.clone(), grader.sheet_columns()));
        let (mut marked, mut passed) = (0, 0);
        // A single student is shown in full, so the first is held back until a second comes.
        let mut only: Option<Mark> = None;
        out.write_all(
            sheet
                .as_ref()
                .map(Sheet::start)
                .unwrap_or_default()
                .as_bytes(),
        )?;
        cores::mark(students, &grader, self.jobs, |passed_over, mark| {
            footer.passed_over.extend(passed_over);
            let Some(mark) = mark else { return Ok(()) };
            (marked, passed) = (marked + 1, passed + usize::from(mark.report().passed()));
            let text = match &mut sheet {
                Some(sheet) => sheet.student(&mark),
                None if self.details => words::in_full(&mark, &scheme),
                None if marked == 1 => {
                    only = Some(mark);
                    return Ok(());
                }
                None => (only.take().iter().chain([&mark]))
                    .map(|one| words::in_brief(one, &scheme))
                    .collect(),
            };
            out.write_all(text.as_bytes()).and_then(|()| out.flush())
        })?;
        let end = match (sheet, only) {
            (Some(sheet), _) => {
                footer
                    .notes
                    .iter()
                    .filter(|_| self.csv)
                    .for_each(|note| output::note(note));
                sheet.end(&footer)
            }
            (None, Some(only)) => {
                show_c_diagnostics(only.counted());
                words::in_full(&only, &scheme) + &words::totals(marked, passed, &footer)
            }
            (None, None) => {
                let heading =
                    (marked > 1).then(|| format!("Checked as “{}”.\n", grader.assignment().name));
                heading.unwrap_or_default() + &words::totals(marked, passed, &footer)
            }
        };
        out.write_all(end.as_bytes())?;
        Ok(marked > 0 && passed == marked)
    }
}

fn assignment_ids() -> Vec<String> {
    let graders = MarkingOptions::default().graders();
    graders
        .iter()
        .map(|grader| grader.assignment().id)
        .collect()
}

/// A report has room for only the first error, so for one student each is shown in its line.
fn show_c_diagnostics(row: &Row) {
    if let Some(code) = row.code.as_ref().filter(|code| words::is_in_c(code)) {
        let sources = blocks::sources(code);
        diagnostics::show_all_in_c(&sources, &gridstep_c::compile(&sources).diagnostics);
    }
}
