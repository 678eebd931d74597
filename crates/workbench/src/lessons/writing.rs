//! Writing an exercise or a course in the editor: its errors, trying its solution, and the students' copy.

mod adding;

use std::rc::Rc;

use gridstep_assignments::exercise::{Exercise, NO_TEST_FILES, Started, Trial};
use gridstep_assignments::toml_file::TomlError;
use gridstep_document::Document;
use gridstep_document::course::Course;
use gridstep_judge::Options;
use gridstep_judge::is_toml;
use gridstep_judge::slices::Sliced;
use gridstep_language::{Code, Severity, SourceFile};
use gridstep_text::counted;

pub use adding::LessonSource;

use super::editions::PREVIEW;
use super::{Arrival, CourseReader, NOT_HERE_YET};
use crate::code::toolchain::{FileAnalysis, Keyword};
use crate::code::{Editing, Tab};
use crate::marks::handover::ForMarker;
use crate::storage::downloads::{Download, Offer};
use crate::{FileAction, Message, Notice, PASTED, Purpose, Screen, Tone, Upload, Workbench};

/// The fields whose names do not say all that there is to know, for the editor's help.
#[rustfmt::skip]
const FIELDS: &[(&str, &str)] = &[
    ("based_on", "A built-in assignment to add to: jungle, simba, simba-lives or blocks."),
    ("brief", "What the student is asked to do, in Markdown."),
    ("call", "The LC-3 subroutine to call. Without it, the whole program runs."),
    ("compare", "\"exact\", \"trimmed\" to ignore spaces at a line's end and blank lines at the very end, or \"lines\" to ignore all blank lines too."),
    ("demonstration", "true gives students the moves that win this level."),
    ("expect", "Registers, addresses or labels, with their values afterwards."),
    ("files", "What a C program can open, such as { \"a.txt\" = \"1 2 3\" }."),
    ("hidden", "true keeps the case for marking."),
    ("id", "Students' work is kept under it. Keep it in a correction, and change it in a copy."),
    ("input", "The keys, or standard input."),
    ("keeps", "The registers that must be unchanged afterwards."),
    ("kind", "Cases of one kind earn partial credit together."),
    ("limit", "The instructions that each case may take."),
    ("locked", "true keeps students from editing the board."),
    ("matches", "A regular expression that the output must hold, in place of output."),
    ("output", "What must be printed. The solution can fill it in."),
    ("points", "What the part is worth, with up to two decimals."),
    ("results", "The places whose values the solution fills in, such as [\"R2\", \"x4000[5]\"]."),
    ("set", "Registers, addresses or labels, with their values beforehand."),
    ("solver", "false withholds Solve and Hint."),
];

/// The fields that the editor suggests and explains.
pub fn keywords() -> Vec<Keyword> {
    let field = |&(name, summary)| Keyword {
        name,
        operands: "",
        summary,
    };
    FIELDS.iter().map(field).collect()
}

impl Workbench {
    /// The file in the editor, while the writing screen is shown.
    pub fn written_course(&self) -> Option<Result<Course, TomlError>> {
        let editing = self.editing().filter(|_| self.screen == Screen::Writing)?;
        Some((self.toolkit.writer.as_ref()?).read(&editing.shown().text, &editing.code().files))
    }

    /// Shows the open exercise or course file, or else the newest one, or else a template.
    pub(crate) fn choose_writing(&mut self) {
        let is_written =
            |document: &Document| Screen::for_code(&document.code) == Some(Screen::Writing);
        match self.newest_draft(&is_written) {
            _ if is_written(self.document()) => self.show(Screen::Writing),
            Some(draft) => self.workspace.go(&draft),
            None => self.start_writing(self.first_template().files),
        }
    }

    /// Brings the writing screen up to date with the session.
    pub(crate) fn follow_writing(&mut self) {
        if self.document().code.files.is_empty() {
            self.workspace.session.set_code(self.first_template());
        }
        let document = self.document().clone();
        let is_current = |editing: &Editing| Rc::ptr_eq(editing.document(), &document);
        let Some(writer) = self
            .toolkit
            .writer
            .as_deref()
            .filter(|_| !self.writing.iter().any(is_current))
        else {
            return;
        };
        let files = &document.code.files;
        let analyses = files
            .iter()
            .map(|file| analyse(writer.read(&file.text, files)))
            .collect();
        match &mut self.writing {
            Some(editing) => editing.replace(document, analyses),
            None => self.writing = Some(Editing::new(document, analyses, Tab::TryAndShare)),
        }
    }

    pub(crate) fn first_template(&self) -> Code {
        self.template_with(&self.workspace.id_for_file())
    }

    /// Whether an exercise is still what the writing screen showed unasked, and so nobody's own.
    pub(crate) fn is_first_template(&self, exercise: &Exercise) -> bool {
        let template = exercise.id().map(|id| self.template_with(id).files);
        (template.iter().flatten()).any(|file| file.text == exercise.text())
    }

    fn template_with(&self, id: &str) -> Code {
        let mut templates = (self.toolkit.writer.iter()).flat_map(|writer| writer.templates(id));
        templates.next().map(|own| own.code).unwrap_or_default()
    }

    pub(crate) fn students_copies(&self) -> Vec<Offer> {
        let files = &self.code().files;
        let copy = |file: &SourceFile| {
            let writer = self.toolkit.writer.as_ref()?;
            let course = writer.read(&file.text, files).ok()?;
            let text = writer.students_copy(&course).ok()?;
            Some(Offer::new(
                format!(
                    "The students' copy of `{}`, with no hidden case, comment or exercise's solution.",
                    file.name
                ),
                vec![Download::new(format!("students-{}", file.name), text)],
            ))
        };
        files.iter().filter_map(copy).collect()
    }

    /// Makes a program the solution of the exercise in the editor.
    pub(crate) fn take_solution(&mut self, solution: &SourceFile) {
        self.with_writer(|workbench, writer| {
            let course = workbench.written_course().and_then(Result::ok);
            let (exercise, editing) = (course.as_ref().and_then(Course::as_exercise)).zip(workbench.editing()).ok_or(
                "A program that is added here becomes the solution of the exercise in the editor, once that has no errors.",
            )?;
            if Screen::for_file(&solution.name) != Screen::Code(exercise.language()) {
                return Err(format!("{} is not in this exercise's language.", solution.name));
            }
            let change = typed(editing, writer.with_solution(exercise, solution));
            let earlier = workbench.workspace.branch();
            workbench.act_on_files(change);
            let news = format!("{} is now this exercise's solution.", solution.name);
            workbench.workspace.tell_with_undo(&news, earlier);
            Ok(())
        });
    }

    pub(crate) fn start_from_test_files(&mut self, uploads: &[Upload], purpose: Purpose) {
        let files = uploads.iter().map(|upload| upload.file.clone()).collect();
        let class = (purpose == Purpose::TestFilesOrClass).then_some(ForMarker::Files(files));
        self.with_writer(|workbench, writer| {
            let notice = match writer.start_from(uploads, &workbench.workspace.id_for_file()) {
                Ok(Started { text, summary }) => {
                    workbench.start_writing(vec![SourceFile::new("exercise.toml", text)]);
                    workbench.follow_session();
                    Notice::news(summary)
                }
                Err(problem)
                    if problem == NO_TEST_FILES
                        && let Some(class) = class =>
                {
                    workbench.mark(class.into());
                    return Ok(());
                }
                Err(problem) => Notice::problem(problem),
            };
            // Students may hand in tests of their own.
            workbench.workspace.notice = Some(match class {
                Some(class) => notice.offering("Mark them as a class instead", class),
                None => notice,
            });
            Ok(())
        });
    }

    pub(super) fn start_writing(&mut self, files: Vec<SourceFile>) {
        if !files.is_empty() {
            self.start_program(
                Code {
                    files,
                    ..Code::default()
                },
                None,
            );
        }
    }

    pub(super) fn preview(&mut self, reader: &dyn CourseReader) -> Result<(), String> {
        let back = Message::Go(self.workspace.address());
        let link = format!("{}{PREVIEW}", self.students_link()?);
        self.visit(reader, &link, Arrival::NewEntry)?;
        let notice = Notice::news("This is what a student sees.");
        self.workspace.notice = Some(notice.offering("Back to the file", back));
        Ok(())
    }

    /// An error is one or two sentences.
    pub(super) fn students_link(&self) -> Result<String, String> {
        let writer = self.toolkit.writer.as_ref().ok_or(NOT_HERE_YET)?;
        match self.written_course() {
            Some(Ok(course)) => writer.link_for_students(&course),
            _ => Err("Fix the error in the file first.".into()),
        }
    }
}

/// Starts to try an exercise's own solution, if it has one.
pub fn try_solution(
    editing: &Editing,
    exercise: &Exercise,
) -> Option<Sliced<Result<Trial, String>>> {
    let options = Options {
        second_edition: editing.code().settings.second_edition,
        ..Options::default()
    };
    Some(exercise.try_solution(exercise.solution()?, options))
}

/// What came of that, with the button that fills in the answers.
pub fn verdict(editing: &Editing, trial: &Result<Trial, String>) -> Notice {
    match trial {
        Err(reason) => Notice::problem(reason),
        Ok(Trial { failures, .. }) if !failures.is_empty() => Notice::problem(format!(
            "The solution fails {}.",
            counted(failures.len(), "case")
        )),
        Ok(Trial { filled: 0, .. }) => Notice::new(Tone::Good, "The solution passes every case."),
        Ok(trial @ Trial { filled, text, .. }) => {
            let fill = typed(editing, text.clone());
            if let Some(doubt) = trial.doubt() {
                return Notice::new(Tone::Warning, doubt)
                    .offering("Record that it prints nothing", fill);
            }
            let words = format!(
                "The solution passes, and has the answers for {}.",
                counted(*filled, "more case")
            );
            Notice::new(Tone::Tip, words).offering("Fill in the answers", fill)
        }
    }
}

/// An extension tells the language, so a file that has another name gains `.toml`.
pub(crate) fn with_extension(file: SourceFile) -> SourceFile {
    let name = match file.name.trim_end_matches(".txt") {
        PASTED => "pasted.toml".into(),
        name if is_toml(name) => name.into(),
        name => format!("{name}.toml"),
    };
    SourceFile { name, ..file }
}

fn typed(editing: &Editing, text: String) -> FileAction {
    let name = editing.shown().name.clone();
    FileAction::Type(SourceFile::new(name, text))
}

fn analyse(read: Result<Course, TomlError>) -> FileAnalysis {
    let (error, severity) = match read {
        Ok(course) => (
            course.as_exercise().and_then(|own| own.ready().err()),
            Severity::Warning,
        ),
        Err(error) => (Some(error), Severity::Error),
    };
    FileAnalysis {
        diagnostics: Vec::from_iter(error.map(|error| error.into_diagnostic(severity))),
        ..FileAnalysis::default()
    }
}
