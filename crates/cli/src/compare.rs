//! `gridstep compare`: a saved output against a Blocks level's report.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use gridstep_grid::marking::{Comparison, Diagnosis, Explanation};
use gridstep_grid::{Command, InputError, MAX_FILE_BYTES, Play, Rules, read};

use crate::terminal::with_plain_line_ends;
use crate::{CommandError, files, output, play};

#[derive(Args)]
#[command(after_help = "\
It lists wrong squares, wrong counts and differences that are hard to see, and names a common
misreading of the rules that gives the same output. The exit status is 0 only on an exact match.

Examples:
  ./a.out | gridstep compare -
  gridstep compare mine.txt level.json")]
pub struct Compare {
    /// What the program printed; `-` is standard input
    output: PathBuf,
    /// The level that it played
    #[arg(default_value = "blocks1.txt")]
    level: PathBuf,
}

impl Compare {
    pub fn run(self) -> Result<ExitCode, CommandError> {
        if self.output == Path::new("-") && self.level == self.output {
            let message = "error: only one file can be standard input\nhelp: name the other";
            return Err(CommandError::Usage(message.into()));
        }
        let mut output = files::read(&self.output, MAX_FILE_BYTES)?;
        read::check_size(output.len()).map_err(|error| {
            play::refusal(
                &self.output.display().to_string(),
                &InputError {
                    help: "check that it is the right file, and that the program stops".into(),
                    ..error
                },
            )
        })?;
        if cfg!(windows) {
            // PowerShell's `>` saves it as UTF-16, through no fault of the program.
            output = with_plain_line_ends(gridstep_text::decode(&output).into());
        }
        let level = play::read_level(&self.level, Some(Rules::BLOCKS))?;
        let play = play::play(&self.level, &level)?;
        let comparison = Comparison::new(&play, &output);
        if comparison.is_exact() {
            output::print(|out| writeln!(out, "The output matches the report exactly."))?;
            return Ok(ExitCode::SUCCESS);
        }
        output::print(|out| {
            write_differences(out, &comparison)?;
            match Diagnosis::new(&play, &comparison).finish() {
                Some(explanation) => write_explanation(out, &play, &explanation),
                None => Ok(()),
            }
        })?;
        Ok(ExitCode::FAILURE)
    }
}

pub fn write_differences(out: &mut dyn Write, comparison: &Comparison) -> io::Result<()> {
    if comparison.has_right_values() {
        writeln!(
            out,
            "The board and counts are right, but not how they are written:"
        )?;
    } else {
        writeln!(out, "The output differs from the report:")?;
    }
    (comparison.differences().iter()).try_for_each(|difference| writeln!(out, "  {difference}"))
}

pub fn write_explanation(out: &mut dyn Write, play: &Play, why: &Explanation) -> io::Result<()> {
    writeln!(out, "\nThe same board and counts come from a program that:")?;
    for misreading in &why.misreadings {
        writeln!(out, "  {misreading}\n    help: {}", misreading.advice())?;
    }
    if let Some(step) = play.step(why.first_move)
        && let Command::Go(direction) = step.command
    {
        let (number, way, words) = (why.first_move, direction.word(), step.outcome.words);
        writeln!(out, "It first matters at move {number}, {way} ({words}).")?;
    }
    Ok(())
}
