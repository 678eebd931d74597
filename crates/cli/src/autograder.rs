//! `gridstep exercise gradescope`: the zip that Gradescope takes as an autograder.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::SystemTime;
use std::{env, io, slice};

use clap::Args;
use elf::ElfBytes;
use elf::abi::{EM_X86_64, PT_INTERP};
use elf::endian::LittleEndian;
use gridstep_document::course::Master;
use gridstep_judge::Points;
use gridstep_marking::{Coursework, zip};

use crate::check::gradescope::or_one_each;
use crate::check::rules::{Rules, assignment_ids};
use crate::exercise::{check_complete, read_master};
use crate::{CommandError, files, output};

const SETUP: &str = include_str!("../../../docs/gradescope/setup.sh");
const RUN: &str = include_str!("../../../docs/gradescope/run_autograder");
/// How the line of `RUN` that holds the flags starts.
const FLAGS: &str = "set -- ";
const EXERCISE: &str = "exercise.toml";
const MAX_COMMAND_BYTES: usize = 256 << 20;

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridstep exercise gradescope double.toml --command linux/gridstep
  gridstep exercise gradescope --assignment simba --points SAFE_MOVE=30,APPLY_MOVE=50,game=20")]
pub struct Autograder {
    /// Your exercise or course. After a course, your own file of each exercise that it holds as a link
    #[arg(value_name = "FILE.toml", required_unless_present = "assignment")]
    files: Vec<PathBuf>,
    /// A built-in assignment instead
    #[arg(long, value_name = "ID", value_parser = assignment_ids(), conflicts_with = "files")]
    assignment: Option<String>,
    /// The static gridstep for x86-64 Linux, of this version [default: this one, if it is that]
    #[arg(long, value_name = "FILE")]
    command: Option<PathBuf>,
    /// The new zip
    #[arg(short, long, value_name = "FILE", default_value = "autograder.zip")]
    output: PathBuf,
    #[command(flatten)]
    rules: Rules,
}

impl Autograder {
    pub fn run(self) -> Result<ExitCode, CommandError> {
        files::check_new(&self.output)?;
        let (master, coursework, choice) = match self.files.split_first() {
            Some((path, originals)) => {
                let master = read_master(path, originals)?;
                check_complete(&master, path)?;
                let coursework = master.coursework().clone();
                (
                    Some(master),
                    coursework,
                    format!("--exercise=source/{EXERCISE}"),
                )
            }
            None => {
                let id = self.assignment.as_deref().unwrap_or_default();
                let assignment = gridstep_assignments::by_id(id).expect("clap has checked the id");
                (
                    None,
                    Coursework::Assignment(assignment),
                    format!("--assignment={id}"),
                )
            }
        };
        let points = self.rules.scheme(slice::from_ref(&coursework))?.points;
        let flags = [vec![choice], self.rules.flags()].concat();
        let zip = archive(&flags, &self.static_command()?, master.as_ref())
            .map_err(|error| files::cannot_write(&self.output, &error))?;
        files::write(&self.output, zip)?;

        let total = Points::show(or_one_each(points, &coursework.parts()).total());
        let (path, name) = (self.output.display(), coursework.name().name);
        output::print(|out| {
            writeln!(
                out,
                "Wrote {path}, for “{name}”. On Gradescope, set Autograder Points to {total}."
            )
        })?;
        if master.is_some() {
            output::note(
                "It holds your own file, with any hidden cases, so give it to no student.",
            );
        }
        Ok(ExitCode::SUCCESS)
    }

    fn static_command(&self) -> Result<Vec<u8>, CommandError> {
        let path = (self.command.clone()).unwrap_or_else(|| env::current_exe().unwrap_or_default());
        let bytes = files::read(&path, MAX_COMMAND_BYTES)?;
        match obstacle(&bytes) {
            None => Ok(bytes),
            Some(fact) => Err(CommandError::Input(format!(
                "error: Gradescope cannot be given {}, which {fact}\n\
                 help: unzip a release's gridstep-x86_64-unknown-linux-musl.zip, and name its gridstep with --command",
                path.display()
            ))),
        }
    }
}

/// Why a program may not run on Gradescope's Linux. It reads after "which".
fn obstacle(program: &[u8]) -> Option<&'static str> {
    let file = ElfBytes::<LittleEndian>::minimal_parse(program).ok();
    let file = file.filter(|file| file.ehdr.e_machine == EM_X86_64);
    match file.and_then(|file| file.segments()) {
        _ if program.len() > MAX_COMMAND_BYTES => Some("is too large to be gridstep"),
        None => Some("is not a program for x86-64 Linux"),
        Some(segments) => (segments.iter().any(|segment| segment.p_type == PT_INTERP))
            .then_some("needs the libraries of the Linux that built it"),
    }
}

fn archive(flags: &[String], command: &[u8], master: Option<&Master>) -> io::Result<Vec<u8>> {
    let flags = shlex::try_join(flags.iter().map(String::as_str)).map_err(io::Error::other)?;
    let line = |line: &str| match line.starts_with(FLAGS) {
        true => format!("{FLAGS}{flags}\n"),
        false => format!("{line}\n"),
    };
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let mut zip = zip::Writer::new(now.as_millis() as u64);
    zip.add_program("setup.sh", SETUP.as_bytes())?;
    zip.add_program(
        "run_autograder",
        String::from_iter(RUN.lines().map(line)).as_bytes(),
    )?;
    zip.add_program("gridstep", command)?;
    if let Some(master) = master {
        zip.add(EXERCISE, master.text().as_bytes())?;
    }
    zip.finish()
}
