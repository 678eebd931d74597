//! The `gridstep` command: arguments, files and printing. The rules live in the libraries.

mod asm;
mod diagnostics;
mod files;
mod play;
mod run;
mod terminal;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Blocks, Save Simba and LC-3 from the command line.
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
    Blocks(play::Blocks),
    /// Play keys in a Save Simba jungle and print the exact console text
    Simba(play::Simba),
    /// Assemble an LC-3 file, explain its mistakes, and write object files
    Asm(asm::Asm),
    /// Run an LC-3 program
    Run(run::Run),
}

/// Why a command could not do its work. The message is ready to print.
enum Failure {
    /// The input is wrong: exit status 1.
    Input(String),
    /// The call is wrong: exit status 2.
    Usage(String),
}

fn main() -> ExitCode {
    let result: Result<ExitCode, Failure> = match Cli::parse().command {
        Command::Blocks(blocks) => blocks.run(),
        Command::Simba(simba) => simba.run(),
        Command::Asm(asm) => asm.run(),
        Command::Run(run) => run.run(),
    };
    result.unwrap_or_else(|failure| {
        let (message, status) = match failure {
            Failure::Input(message) => (message, 1),
            Failure::Usage(message) => (message, 2),
        };
        eprintln!("{message}");
        ExitCode::from(status)
    })
}
