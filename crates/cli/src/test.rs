//! `gridstep test`: run a student's Blocks program on the test set, and shrink a failure.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;
use gridstep_assignments::blocks::{self, Fault, Results, Tester};
use gridstep_document::link;
use gridstep_grid::MAX_FILE_BYTES;
use gridstep_grid::marking::DEFAULT_SEED;
use gridstep_judge::Build;
use gridstep_judge::c::End;
use gridstep_language::Language;
use gridstep_text::counted;

use crate::child::Executable;
use crate::compare::{write_differences, write_explanation};
use crate::{CommandError, c_source, diagnostics, files, output};

#[derive(Args)]
#[command(after_help = "\
Each case is the program's blocks1.txt, with empty standard input and at most 1 MB of output.
A .c file runs on Gridstep's own machine, where it can reach no real file. A compiled program runs
in a scratch folder with your rights: run only code that you would run yourself.

Examples:
  gridstep test blocks.c
  cc blocks.c -o blocks && gridstep test ./blocks")]
pub struct Test {
    /// A .c file, or a compiled program
    program: PathBuf,
    /// The same seed always gives the same cases
    #[arg(long, default_value_t = DEFAULT_SEED)]
    seed: u32,
    /// The time allowed for each case of a compiled program
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time_limit: Duration,
    /// Where Gridstep's page is hosted, for the link to a failing level
    #[arg(long, value_name = "URL", default_value = SITE)]
    site: String,
}

const SITE: &str = match option_env!("GRIDSTEP_SITE_URL") {
    Some(site) if !site.is_empty() => site,
    _ => "http://127.0.0.1:8080/",
};

/// The most failing cases that are listed by name.
const MOST_LISTED: usize = 10;

impl Test {
    pub fn run(self) -> Result<ExitCode, CommandError> {
        let results = match Language::of_file(&self.program.to_string_lossy()) {
            Language::C => self.try_source()?,
            _ => self
                .try_program()
                .map_err(|error| self.cannot_run(&error))?,
        };
        output::print(|out| write_results(out, &results, &self.site))?;
        Ok(ExitCode::from(u8::from(!results.failures.is_empty())))
    }

    /// Also shows what the machine finds on the smallest failing level.
    fn try_source(&self) -> Result<Results, CommandError> {
        let bytes = files::read(&self.program, MAX_FILE_BYTES)?;
        let build = Build::new(c_source::source(&self.program, &bytes)?);
        let sources = &build.code().files;
        c_source::program(sources, build.compilation())?;
        let mut tester =
            Tester::new(&build).map_err(|refusal| CommandError::Input(refusal.sentence()))?;
        let Ok(results) = blocks::test(&mut tester, self.seed);
        let failing = results.smallest.iter();
        for finding in failing.flat_map(|fault| tester.findings_on(&fault.level)) {
            diagnostics::show_finding_in_c(sources, &finding);
        }
        Ok(results)
    }

    fn try_program(&self) -> io::Result<Results> {
        let mut program = Executable::new(std::path::absolute(&self.program)?, self.time_limit)?;
        blocks::test(&mut program, self.seed)
    }

    fn cannot_run(&self, error: &io::Error) -> CommandError {
        let help = match error.kind() {
            ErrorKind::Interrupted => return CommandError::Input("error: interrupted".into()),
            ErrorKind::NotFound => "check the name, and the folder that you are in",
            _ => "name the compiled program, as made by `cc blocks.c -o blocks`, or its .c file",
        };
        let program = self.program.display();
        CommandError::Input(format!(
            "error: cannot run {program}: {error}\nhelp: {help}"
        ))
    }
}

fn write_results(out: &mut dyn Write, results: &Results, site: &str) -> io::Result<()> {
    writeln!(out, "Passed {} of {} cases.", results.passed, results.total)?;
    for (name, fault) in results.failures.iter().take(MOST_LISTED) {
        writeln!(out, "  {name}: {}", fault.kind())?;
    }
    if results.failures.len() > MOST_LISTED {
        writeln!(out, "  and {} more", results.failures.len() - MOST_LISTED)?;
    }
    if results.skipped() > 0 {
        let skipped = counted(results.skipped(), "case");
        writeln!(
            out,
            "  {skipped} skipped, because the program kept running out of time"
        )?;
    }
    if let Some(smallest) = &results.smallest {
        write_level(out, smallest, site)?;
        write_fault(out, smallest)?;
    }
    if let Some((name, fault, why)) = results.misreading() {
        write!(out, "\nIn case {name}:")?;
        write_explanation(out, &fault.play, &why)?;
    }
    Ok(())
}

fn write_level(
    out: &mut dyn Write,
    Fault { level, play, .. }: &Fault,
    site: &str,
) -> io::Result<()> {
    writeln!(out, "\nA small level that it fails:\n{}", level.board)?;
    match play.len() {
        0 => writeln!(out, "No moves.")?,
        moves => writeln!(out, "{}: {}", counted(moves, "move"), level.moves)?,
    }
    let fragment = link::write(&level.clone().into(), 0).map_err(io::Error::other)?;
    let (page, _) = site.split_once('#').unwrap_or((site, ""));
    writeln!(out, "{page}#{fragment}\n")
}

fn write_fault(out: &mut dyn Write, fault: &Fault) -> io::Result<()> {
    match &fault.end {
        End::Crashed(how) => writeln!(out, "The program crashed ({how})."),
        End::OutOfTime | End::TooMuchOutput => writeln!(
            out,
            "The program {}.\n  help: check that its loop stops at the end of the file",
            fault.kind()
        ),
        End::Exited { error } => {
            if let Some(error) = error {
                writeln!(out, "The program ended with an error ({error}).")?;
            }
            write_differences(out, &fault.comparison)
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.01..=3600.0).contains(seconds));
    (seconds.map(Duration::from_secs_f64)).ok_or("expected a number of seconds from 0.01 to 3600")
}
