//! `gridstep test`: run a student's Blocks program on the test set, and shrink a failure.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;
use gridstep_course::link;
use gridstep_grid::marking::{self, Case, Comparison, DEFAULT_SEED, Diagnosis, Finding};
use gridstep_grid::{Level, Play};
use gridstep_text::counted;

use crate::child::{End, Program};
use crate::compare::{write_differences, write_explanation};
use crate::{Failure, output};

#[derive(Args)]
#[command(after_help = "\
Each case runs as blocks1.txt in a scratch folder, with empty standard input and at most 1 MB of
output. The program runs with your rights: run only code that you would run yourself.

Example:
  cc blocks.c -o blocks && gridstep test ./blocks")]
pub struct Test {
    /// The compiled program
    program: PathBuf,
    /// The same seed always gives the same cases
    #[arg(long, default_value_t = DEFAULT_SEED)]
    seed: u32,
    /// The time allowed for each case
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

/// Each run that is out of time costs the whole limit, so only so many are waited for.
const MOST_TIMEOUTS_IN_THE_SET: usize = 3;
const MOST_TIMEOUTS_IN_SHRINKING: usize = 10;
const MOST_RUNS_IN_SHRINKING: usize = 1000;

/// The most failing cases that are listed by name.
const MOST_LISTED: usize = 10;

impl Test {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let results = self
            .try_program()
            .map_err(|error| self.cannot_run(&error))?;
        output::print(|out| results.write(out, &self.site))?;
        Ok(ExitCode::from(u8::from(!results.failures.is_empty())))
    }

    fn try_program(&self) -> io::Result<Results> {
        let program = Program::new(std::path::absolute(&self.program)?, self.time_limit)?;
        let cases = marking::test_set(self.seed);
        let mut results = Results {
            total: cases.len(),
            ..Results::default()
        };
        let mut timeouts = 0;
        for Case { name, level, .. } in cases {
            match fault_on(&program, &level)? {
                None => results.passed += 1,
                Some(fault) => {
                    timeouts += usize::from(fault.end == End::OutOfTime);
                    results.failures.push((name, fault));
                }
            }
            if timeouts == MOST_TIMEOUTS_IN_THE_SET {
                break;
            }
        }
        if let Some((_, first)) = results.failures.first() {
            results.smallest = Some(shrink(&program, first.clone())?);
        }
        Ok(results)
    }

    fn cannot_run(&self, error: &io::Error) -> Failure {
        let help = match error.kind() {
            ErrorKind::Interrupted => return Failure::Input("error: interrupted".into()),
            ErrorKind::NotFound => "check the name, and the folder that you are in",
            _ => "name the compiled program, as made by `cc blocks.c -o blocks`",
        };
        let program = self.program.display();
        Failure::Input(format!(
            "error: cannot run {program}: {error}\nhelp: {help}"
        ))
    }
}

#[derive(Default)]
struct Results {
    total: usize,
    passed: usize,
    /// Each with the name of its case.
    failures: Vec<(String, Fault)>,
    /// The first failure, shrunk.
    smallest: Option<Fault>,
}

/// A level that the program fails, and how.
#[derive(Clone)]
struct Fault {
    level: Level,
    play: Play,
    end: End,
    comparison: Comparison,
}

impl Fault {
    fn kind(&self) -> &'static str {
        match self.end {
            End::Crashed(_) => "crashed",
            End::OutOfTime => "ran out of time",
            End::TooMuchOutput => "printed more than 1 MB",
            End::Exited(_) if self.comparison.has_right_values() => "wrong layout",
            End::Exited(_) => "wrong report",
        }
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.end {
            End::Crashed(status) => writeln!(out, "The program crashed ({status})."),
            End::OutOfTime | End::TooMuchOutput => writeln!(
                out,
                "The program {}.\n  help: check that its loop stops at the end of the file",
                self.kind()
            ),
            End::Exited(status) => {
                if !status.success() {
                    writeln!(out, "The program ended with an error ({status}).")?;
                }
                write_differences(out, &self.comparison)
            }
        }
    }
}

impl Results {
    fn write(&self, out: &mut dyn Write, site: &str) -> io::Result<()> {
        writeln!(out, "Passed {} of {} cases.", self.passed, self.total)?;
        for (name, fault) in self.failures.iter().take(MOST_LISTED) {
            writeln!(out, "  {name}: {}", fault.kind())?;
        }
        if self.failures.len() > MOST_LISTED {
            writeln!(out, "  and {} more", self.failures.len() - MOST_LISTED)?;
        }
        let skipped = self.total - self.passed - self.failures.len();
        if skipped > 0 {
            writeln!(
                out,
                "  {} not run, to save waiting",
                counted(skipped, "case")
            )?;
        }
        let Some(smallest) = &self.smallest else {
            return Ok(());
        };
        let level = &smallest.level;
        writeln!(out, "\nA small level that it fails:\n{}", level.board)?;
        match smallest.play.len() {
            0 => writeln!(out, "No moves.")?,
            moves => writeln!(out, "{}: {}", counted(moves, "move"), level.moves)?,
        }
        let fragment = link::write(&level.clone().into(), 0).map_err(io::Error::other)?;
        let (page, _) = site.split_once('#').unwrap_or((site, ""));
        writeln!(out, "{page}#{fragment}\n")?;
        smallest.write(out)?;
        self.write_misreading(out)
    }

    /// Many misreadings agree on a short script, so this goes by the longest that failed.
    fn write_misreading(&self, out: &mut dyn Write) -> io::Result<()> {
        let longest = self
            .failures
            .iter()
            .max_by_key(|(_, fault)| fault.play.len());
        if let Some((name, fault)) = longest
            && let Finding::Misread(why) = Diagnosis::new(&fault.play, &fault.comparison).finish()
        {
            write!(out, "\nIn case {name}:")?;
            write_explanation(out, &fault.play, &why)?;
        }
        Ok(())
    }
}

/// The exit status alone fails nothing: marks go by the report, and `void main` returns anything.
fn fault_on(program: &Program, level: &Level) -> io::Result<Option<Fault>> {
    let play = Play::of(level).map_err(io::Error::other)?;
    let mut run = program.run(&level.exercise_file().map_err(io::Error::other)?)?;
    if cfg!(windows) {
        // There, C's own library writes each `\n` as `\r\n`.
        run.output.retain(|&byte| byte != b'\r');
    }
    let comparison = Comparison::new(&play, &run.output);
    let passed = matches!(run.end, End::Exited(_)) && comparison.is_exact();
    Ok((!passed).then(|| Fault {
        level: level.clone(),
        play,
        end: run.end,
        comparison,
    }))
}

/// Only a fault of the same kind counts, so that shrinking does not wander to another mistake.
fn shrink(program: &Program, fault: Fault) -> io::Result<Fault> {
    let (level, kind) = (fault.level.clone(), fault.kind());
    let mut smallest = Ok(fault);
    let (mut runs, mut timeouts) = (0, 0);
    let mut fails = |level: &Level| {
        if smallest.is_err()
            || runs == MOST_RUNS_IN_SHRINKING
            || timeouts == MOST_TIMEOUTS_IN_SHRINKING
        {
            return false;
        }
        runs += 1;
        match fault_on(program, level) {
            Ok(None) => {}
            Ok(Some(fault)) => {
                timeouts += usize::from(fault.end == End::OutOfTime);
                if fault.kind() == kind {
                    smallest = Ok(fault);
                    return true;
                }
            }
            Err(error) => smallest = Err(error),
        }
        false
    };
    marking::shrink(&level, &mut fails).map_err(io::Error::other)?;
    smallest
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.01..=3600.0).contains(seconds));
    (seconds.map(Duration::from_secs_f64)).ok_or("expected a number of seconds from 0.01 to 3600")
}
