//! The `gridstep` command: arguments, files and printing. The rules live in the libraries.

// These macros panic on a closed pipe, and escape nothing: use `output`.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod asm;
mod autograder;
mod c_source;
mod cases;
mod check;
mod child;
mod compare;
mod diagnostics;
mod exercise;
mod files;
mod output;
mod play;
mod run;
mod solve;
mod terminal;
mod test;

use std::process::ExitCode;
use std::{panic, thread};

use clap::{Parser, Subcommand};

/// Blocks, Save Simba, C and LC-3 from the command line.
#[derive(Parser)]
#[command(
    name = "gridstep",
    version,
    after_help = "Exit status: 0 all is well, 1 the input is wrong or failed its check, 2 the call is wrong."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play a Blocks file and print its exact report
    Blocks(play::PlayBlocks),
    /// Compare a Blocks program's output with the right report, and say why it differs
    Compare(compare::Compare),
    /// Run a Blocks program, as C or compiled, on the test cases, and shrink a failure
    Test(test::Test),
    /// Write the Blocks test cases and their reports to a folder
    Cases(cases::Cases),
    /// Play keys in a Save Simba jungle and print the exact console text
    Simba(play::PlaySimba),
    /// Find a shortest solution of a jungle or a Blocks puzzle
    Solve(solve::Solve),
    /// Assemble an LC-3 file, explain its mistakes, and write object files
    Asm(asm::Asm),
    /// Run a C or LC-3 program
    Run(run::Run),
    /// Check a blocks.c or the subroutines of a Save Simba program, or mark a whole class
    Check(check::Check),
    /// Write an exercise of your own: start it, fill in its answers, and make the students' copy
    #[command(subcommand)]
    Exercise(exercise::Action),
}

/// Why a command could not do its work. The message is ready to print.
enum CommandError {
    /// The input is wrong: exit status 1.
    Input(String),
    /// The call is wrong: exit status 2.
    Usage(String),
}

fn main() -> ExitCode {
    // The main thread's stack may be too small to compile C.
    let result = match thread::Builder::new()
        .stack_size(c_source::STACK_BYTES)
        .spawn(run)
    {
        Ok(thread) => thread
            .join()
            .unwrap_or_else(|panic| panic::resume_unwind(panic)),
        Err(_) => run(),
    };
    result.unwrap_or_else(|failure| {
        let (message, status) = match failure {
            CommandError::Input(message) => (message, 1),
            CommandError::Usage(message) => (message, 2),
        };
        output::message(&message);
        ExitCode::from(status)
    })
}

fn run() -> Result<ExitCode, CommandError> {
    let cli = Cli::try_parse().map_err(|error| match error.use_stderr() {
        // The error repeats the argument, which may be anyone's file name.
        true => CommandError::Usage(error.to_string().trim_end().into()),
        // This is the help or the version.
        false => error.exit(),
    })?;
    match cli.command {
        Command::Blocks(blocks) => blocks.run(),
        Command::Compare(compare) => compare.run(),
        Command::Test(test) => test.run(),
        Command::Cases(cases) => cases.run(),
        Command::Simba(simba) => simba.run(),
        Command::Solve(solve) => solve.run(),
        Command::Asm(asm) => asm.run(),
        Command::Run(run) => run.run(),
        Command::Check(check) => check.run(),
        Command::Exercise(action) => action.run(),
    }
}
