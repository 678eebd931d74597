//! `gridstep exercise`: what a lecturer does with an exercise file.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Subcommand};
use gridstep_assignments::exercise::{self, Exercise, Trial};
use gridstep_assignments::toml_file::{TomlError, with_id};
use gridstep_document::course::{Course, MAX_BYTES, Master};
use gridstep_document::link;
use gridstep_judge::{Options, lc3};
use gridstep_language::{Code, Language, Severity, SourceFile};
use gridstep_marking::unpack;
use gridstep_text::{SavedAs, counted, decode, normalise};

use crate::autograder::Autograder;
use crate::check::gather;
use crate::files::FileKind;
use crate::{CommandError, diagnostics, files, output};

#[derive(Subcommand)]
#[command(after_help = "\
Examples:
  gridstep exercise new lc3 -o double.toml
  gridstep exercise new --from tests.zip -o sum.toml
  gridstep exercise fill double.toml
  gridstep exercise students double.toml -o handout.toml
  gridstep exercise gradescope double.toml --command gridstep -o autograder.zip
  gridstep check class.zip --exercise double.toml")]
pub enum Action {
    /// Print a small exercise to edit, or one made from your test files
    New {
        #[arg(value_parser = Language::ALL.map(Language::id), required_unless_present = "from")]
        language: Option<String>,
        /// A folder or zip of files such as 1.in and 1.out, with the solution if there is one
        #[arg(long, value_name = "PATH", num_args = 1..)]
        from: Vec<PathBuf>,
        /// Write a new file instead
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Say which cases a solution fails, and change nothing
    Try(Solving),
    /// Write the missing answers into the file, from a solution that passes every other case
    Fill {
        #[command(flatten)]
        solving: Solving,
        /// Record that the program prints nothing, even where a case asks for nothing else
        #[arg(long)]
        prints_nothing: bool,
    },
    /// Print the students' copy of an exercise or a course, which has no hidden case, solution or comment
    Students {
        file: PathBuf,
        /// Write a file instead
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Give it as a link to the Gridstep at this address
        #[arg(long, value_name = "ADDRESS")]
        link: Option<String>,
    },
    /// Write the zip that Gradescope takes as an autograder
    Gradescope(Autograder),
}

#[derive(Args)]
pub struct Solving {
    /// The exercise; with `-`, it is read from standard input and `fill` prints the result
    file: PathBuf,
    /// The solution's files [default: the exercise's own `solution`]
    solution: Vec<PathBuf>,
    /// The edition of the textbook to follow
    #[arg(long, default_value_t = 3, value_name = "2|3", value_parser = clap::value_parser!(u8).range(2..=3))]
    edition: u8,
}

/// A master differs from its own students' copy, even if only by a comment.
const STUDENTS_COPY: FileKind = FileKind {
    name: "a students' copy",
    recognises: |bytes| {
        let text = decode(bytes);
        let copy = Course::read(&text, &[]).and_then(|course| course.students_copy());
        copy.is_ok_and(|copy| copy.lines().eq(text.lines()))
    },
};

const LINK: FileKind = FileKind {
    name: "a link",
    recognises: |bytes| {
        let text = decode(bytes);
        text.lines().count() == 1 && text.contains('#') && !text.contains(' ')
    },
};

/// A short lesson of the language's starter course, with its solution.
fn template(language: Language) -> &'static str {
    match language {
        Language::Lc3 => include_str!("../../../levels/exercises/double-lc3.toml"),
        Language::C => include_str!("../../../levels/exercises/double-c.toml"),
    }
}

impl Action {
    pub fn run(self) -> Result<ExitCode, CommandError> {
        match self {
            Action::New {
                language,
                from,
                output,
            } => {
                output.as_deref().map_or(Ok(()), files::check_new)?;
                let from = files::matching(&from);
                let text = match language.as_deref().and_then(Language::from_id) {
                    Some(language) if from.is_empty() => template(language).into(),
                    language => {
                        let started =
                            exercise::from_test_files(&unpack(gather::files(&from)?), language)
                                .map_err(|reason| {
                                    CommandError::Input(format!("error: {reason}"))
                                })?;
                        output::note(&started.summary);
                        started.text
                    }
                };
                let id = format!("{:016x}", RandomState::new().hash_one(()));
                put(output.as_deref(), with_id(&text, &id))
            }
            Action::Gradescope(autograder) => autograder.run(),
            Action::Try(solving) => solving.run(false, false),
            Action::Fill {
                solving,
                prints_nothing,
            } => solving.run(true, prints_nothing),
            Action::Students { file, output, link } => {
                let mut copy = with_course(&file, |course| course.students_copy())?;
                if let Some(path) = &output {
                    if files::are_same(path, &file) {
                        return Err(files::would_replace(path, "is the original"));
                    }
                    if link.is_some() { LINK } else { STUDENTS_COPY }.check(path)?;
                }
                if let Some(address) = link {
                    let fragment = link::write_course(&copy)
                        .map_err(|error| CommandError::Input(format!("error: {error}")))?;
                    copy = format!(
                        "{}#{fragment}\n",
                        address.split('#').next().unwrap_or_default()
                    );
                }
                put(output.as_deref(), &copy)
            }
        }
    }
}

impl Solving {
    fn run(self, fills: bool, prints_nothing: bool) -> Result<ExitCode, CommandError> {
        let bytes = bytes_of(&self.file)?;
        let exercise = read(&self.file, &bytes)?;
        let options = Options {
            second_edition: self.edition == 2,
            ..Options::default()
        };
        let trying = exercise.try_solution(self.solution(&exercise)?, options);
        let trial = trying
            .finish()
            .map_err(|reason| CommandError::Input(format!("error: {reason}")))?;
        if let Some(doubt) =
            (trial.doubt()).filter(|_| trial.failures.is_empty() && !prints_nothing)
        {
            if fills {
                return Err(CommandError::Input(format!(
                    "error: {doubt} Nothing was filled in.\n\
                     help: say what else must happen, as with LC-3's `results`, or add --prints-nothing if printing nothing is the test"
                )));
            }
            output::note(&doubt);
        }
        let Trial {
            text,
            filled,
            failures,
            ..
        } = trial;
        let mut verdict = String::new();
        for failure in &failures {
            let line = failure
                .line
                .map_or(String::new(), |line| format!(":{line}"));
            verdict += &format!(
                "{}{line}: {}: {}\n",
                self.file.display(),
                failure.part,
                failure.sentence
            );
        }
        let cases = counted(filled, "case");
        verdict += &match (failures.is_empty(), filled, fills) {
            (false, _, true) => "The solution fails, so nothing was filled in.".into(),
            (false, ..) => "The solution fails.".into(),
            (_, 0, _) => "The solution passes, and no answer is missing.".into(),
            (.., true) => format!("The solution passes. Filled in {cases}."),
            _ => format!("The solution passes. `gridstep exercise fill` would fill in {cases}."),
        };
        let is_piped = fills && self.file == Path::new("-");
        if fills && failures.is_empty() && (filled > 0 || is_piped) {
            put(
                (!is_piped).then_some(&self.file),
                self.saved_like(&bytes, &text)?,
            )?;
        }
        match is_piped {
            true => output::message(&verdict),
            false => output::print(|out| writeln!(out, "{verdict}"))?,
        }
        Ok(ExitCode::from(u8::from(!failures.is_empty())))
    }

    /// The filled text in the file's own encoding and line ends, if it then reads back the same.
    fn saved_like(&self, original: &[u8], text: &str) -> Result<Vec<u8>, CommandError> {
        let (before, saved_as) = SavedAs::read(original);
        let bytes = saved_as.write(&normalise(text));
        let (after, saved_now) = SavedAs::read(&bytes);
        let is_whole = !before.contains(char::REPLACEMENT_CHARACTER);
        if is_whole && after == normalise(text) && saved_now.encoding == saved_as.encoding {
            return Ok(bytes);
        }
        Err(CommandError::Input(format!(
            "error: {} seems to be in {}, and some of its letters would change, so nothing was filled in\n\
             help: check its letters, save it as UTF-8, and fill it again",
            self.file.display(),
            saved_as.encoding.name()
        )))
    }

    fn solution(&self, exercise: &Exercise) -> Result<Code, CommandError> {
        if self.solution.is_empty() {
            return exercise.solution().ok_or_else(|| {
                let help = "name its file after the exercise's, or add a [solution] with `name` and `text`";
                CommandError::Input(format!("error: the exercise has no solution\nhelp: {help}"))
            });
        }
        let source = |path: &PathBuf| {
            let bytes = files::read(path, gridstep_lc3::MAX_FILE_BYTES)?;
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            match exercise.language() {
                Language::C => Ok(vec![SourceFile::read(&name, &bytes)]),
                Language::Lc3 => lc3::read(&name, &bytes).map_err(|error| {
                    CommandError::Input(format!("error: {name}: {}", error.message))
                }),
            }
        };
        let paths = files::matching(&self.solution);
        let files: Result<Vec<_>, CommandError> = paths.iter().map(source).collect();
        Ok(Code {
            files: files?.concat(),
            ..Code::default()
        })
    }
}

/// Reads what a class is marked against. `originals` are for a course that holds only their students' copies.
pub fn read_master(path: &Path, originals: &[PathBuf]) -> Result<Master, CommandError> {
    let ready = |path: &PathBuf| {
        let exercise = read(path, &bytes_of(path)?)?;
        (exercise.ready()).map_err(|error| refusal(path, exercise.text(), &error))?;
        Ok(exercise)
    };
    let originals = originals.iter().map(ready).collect::<Result<Vec<_>, _>>()?;
    let master = with_course(path, |course| {
        course.as_exercise().map_or(Ok(()), Exercise::ready)?;
        Master::new(&course, &originals)
    })?;
    match originals
        .iter()
        .find(|own| !master.exercises().contains(own))
    {
        None => Ok(master),
        Some(unused) => Err(CommandError::Input(format!(
            "error: {} holds no students' copy of “{}” as that is now\n\
             help: to mark several exercises together, name each as a lesson's `file` in a course, and give only the course",
            path.display(),
            unused.title()
        ))),
    }
}

/// Refuses a students' copy, which gives nobody a mark.
pub fn check_complete(master: &Master, path: &Path) -> Result<(), CommandError> {
    let Some(copy) = master.incomplete() else {
        return Ok(());
    };
    let (what, help) = match master.coursework().homework() {
        None => (
            "is the students' copy".into(),
            "Mark with the file that it was made from.",
        ),
        Some(_) => (
            format!("holds the students' copy of “{}”", copy.title()),
            "Mark with your own course file, or add your own file of that exercise with another --exercise.",
        ),
    };
    Err(CommandError::Input(format!(
        "error: {} {what}, which lacks {}, so a wrong program could get full marks. {help}",
        path.display(),
        counted(copy.withheld_cases(), "hidden case"),
    )))
}

fn read(path: &Path, bytes: &[u8]) -> Result<Exercise, CommandError> {
    let text = decode(bytes);
    Exercise::read(&text).map_err(|error| refusal(path, &text, &error))
}

/// A course's files are those beside it. One that cannot be read is told of at the line that names it.
fn with_course<T>(
    path: &Path,
    take: impl FnOnce(Course) -> Result<T, TomlError>,
) -> Result<T, CommandError> {
    let text = decode(&bytes_of(path)?);
    let beside = Course::files_named(&text).into_iter().filter_map(|name| {
        let text = decode(&bytes_of(&path.with_file_name(&name)).ok()?);
        Some(SourceFile::new(name, text))
    });
    let taken = Course::read(&text, &Vec::from_iter(beside)).and_then(take);
    taken.map_err(|error| refusal(path, &text, &error))
}

fn bytes_of(path: &Path) -> Result<Vec<u8>, CommandError> {
    // UTF-16 with Windows' line ends takes up to four bytes for each one that the limit counts.
    files::read(path, 4 * MAX_BYTES + 4)
}

fn refusal(path: &Path, text: &str, error: &TomlError) -> CommandError {
    let name = path.to_string_lossy();
    diagnostics::show(
        Some((&name, text)),
        &error.clone().into_diagnostic(Severity::Error),
    );
    CommandError::Input(format!(
        "error: cannot use {name}, because of line {}",
        error.line
    ))
}

/// Writes an exercise to a file or, without one, prints it.
fn put(path: Option<&Path>, contents: impl AsRef<[u8]>) -> Result<ExitCode, CommandError> {
    match path {
        Some(path) => files::write(path, contents),
        None => output::print_exact(|out| out.write_all(contents.as_ref())),
    }?;
    Ok(ExitCode::SUCCESS)
}
