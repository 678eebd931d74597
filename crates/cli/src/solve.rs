//! `gridstep solve`: a shortest solution of a level.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use gridstep_grid::{Command, InputError, Solver, Verdict, script};

use crate::{CommandError, output, play};

#[derive(Args)]
#[command(after_help = "\
The file is a jungle, or a Blocks level file with targets. Its own moves are ignored.
The solution is printed as a script. The exit status is 0 only if one was found.

Example:
  gridstep solve jungle.txt")]
pub struct Solve {
    /// The level to solve; `-` is standard input
    file: PathBuf,
}

impl Solve {
    pub fn run(self) -> Result<ExitCode, CommandError> {
        let level = play::read_level(&self.file, None)?;
        let refusal = |error| play::refusal(&self.file.display().to_string(), &error);
        let start = level.rules.start(&level.board).map_err(refusal)?;
        let (text, status) = match Solver::new(level.rules, &start, level.targets).finish() {
            Verdict::Solution(moves) => {
                let commands: Vec<Command> = moves.into_iter().map(Command::Go).collect();
                let script = script::write(level.rules, &commands);
                let length = gridstep_text::counted(commands.len(), "move");
                (
                    format!("// shortest solution: {length}\n{script}"),
                    ExitCode::SUCCESS,
                )
            }
            Verdict::NoSolution => ("no solution".into(), ExitCode::FAILURE),
            Verdict::GaveUp => {
                let limit = Solver::LIMIT;
                let text = format!(
                    "gave up at the limit of {limit} positions: there may still be a solution"
                );
                (text, ExitCode::FAILURE)
            }
            Verdict::NoGoal => {
                return Err(refusal(InputError::new(
                    "this Blocks level has no targets, so there is nothing to solve",
                    "mark targets in the page and download the level file: blocks1.txt cannot hold them",
                )));
            }
        };
        output::print(|out| writeln!(out, "{}", text.trim_end()))?;
        Ok(status)
    }
}
