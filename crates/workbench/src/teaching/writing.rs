//! Writing an exercise or a course in the editor: its errors, trying its solution, and the students' copy.

use std::rc::Rc;

use gridstep_course::TomlError;
use gridstep_course::course::{self, Course};
use gridstep_course::exercise::{self, Exercise, Trial};
use gridstep_document::draft::StoredDraft;
use gridstep_document::gallery::{self, Listing};
use gridstep_document::open::is_toml;
use gridstep_document::{Code, Document, SourceFile, link};
use gridstep_grid::{InputError, Level, Rules};
use gridstep_marking::Check;
use gridstep_text::{counted, decode, sentence};

use super::exercise::exercise_options;
use super::{SITE_FILE, Teaching, link_for_students};
use crate::code::{CodeScreen, Driver, Tab};
use crate::course::Courses;
use crate::downloads::{Download, Offer};
use crate::language::{
    Build, CheckOptions, FileAnalysis, Keyword, Language, LanguageId, OpenedCode, Problem,
};
use crate::session::Session;
use crate::{FileAction, Notice, PASTED, Tone, Workbench};

/// The fields whose names do not say all that there is to know, for the editor's help.
#[rustfmt::skip]
const FIELDS: [(&str, &str); 17] = [
    ("based_on", "A built-in assignment to add to: jungle, simba, simba-lives or blocks."),
    ("brief", "What the student is asked to do, in Markdown."),
    ("call", "The LC-3 subroutine to call. Without it, the whole program runs."),
    ("compare", "\"exact\", or \"lines\" to ignore blank lines and spaces at a line's end."),
    ("expect", "Registers, addresses or labels, with their values afterwards."),
    ("files", "What a C program can open, such as { \"a.txt\" = \"1 2 3\" }."),
    ("hidden", "true keeps the case for marking."),
    ("input", "The keys, or standard input."),
    ("keeps", "The registers that must be unchanged afterwards."),
    ("kind", "Cases of one kind earn partial credit together."),
    ("limit", "The instructions that each case may take."),
    ("locked", "true keeps students from editing the board."),
    ("output", "What must be printed. The solution can fill it in."),
    ("points", "What the part is worth, with up to two decimals."),
    ("results", "The places whose values the solution fills in, such as [\"R2\", \"x4000[5]\"]."),
    ("set", "Registers, addresses or labels, with their values beforehand."),
    ("solver", "false withholds Solve and Hint."),
];

impl Language for Teaching {
    fn id(&self) -> LanguageId {
        LanguageId::Toml
    }

    fn code_screen(self: Rc<Self>, session: &Session) -> Box<dyn Driver> {
        Box::new(CodeScreen::new(self, session, Tab::Machine))
    }

    fn courses(self: Rc<Self>) -> Option<Rc<dyn Courses>> {
        Some(self)
    }

    fn keywords(&self) -> Vec<Keyword> {
        let field = |(name, summary)| Keyword {
            name,
            operands: "",
            summary,
        };
        FIELDS.map(field).into()
    }

    fn examples(&self) -> Vec<Listing> {
        templates()
    }

    fn starter(&self, _: Rules) -> Code {
        templates().swap_remove(0).code
    }

    fn new_file(&self) -> SourceFile {
        self.starter(Rules::BLOCKS).files.swap_remove(0)
    }

    fn open(&self, name: &str, bytes: &[u8]) -> Result<OpenedCode, InputError> {
        let (name, text) = (name.into(), decode(bytes));
        Ok(OpenedCode {
            files: vec![with_extension(SourceFile { name, text })],
            is_program: true,
            ..OpenedCode::default()
        })
    }

    fn build(&self, code: &Code, _: &Level) -> Build {
        let analyse = |file: &SourceFile| {
            let problem = match Course::read(&file.text, &code.files) {
                Ok(course) => (course.as_exercise().and_then(|own| own.ready().err()))
                    .map(|lack| problem(&lack, false)),
                Err(error) => Some(problem(&error, true)),
            };
            FileAnalysis {
                problems: Vec::from_iter(problem),
                ..FileAnalysis::default()
            }
        };
        Build {
            files: code.files.iter().map(analyse).collect(),
            ..Build::default()
        }
    }

    fn products(&self, code: &Code) -> Vec<Offer> {
        let copy = |file: &SourceFile| {
            let text =
                Course::read(&file.text, &code.files).and_then(|course| course.students_copy());
            Some(Offer::new(
                format!(
                    "The students' copy of `{}`, with no hidden case, comment or exercise's solution.",
                    file.name
                ),
                vec![Download::new(format!("students-{}", file.name), text.ok()?)],
            ))
        };
        code.files.iter().filter_map(copy).collect()
    }
}

impl Workbench {
    pub(super) fn write_course(&mut self, files: Option<Vec<SourceFile>>) {
        let is_open = LanguageId::of(&self.document().code) == Some(LanguageId::Toml);
        match (files, self.newest_draft_in(LanguageId::Toml)) {
            (Some(files), _) => self.start_program(
                Code {
                    files,
                    ..Code::default()
                },
                None,
                None,
            ),
            _ if is_open => {}
            (None, Some(draft)) => self.workspace.go(&draft),
            (None, None) => self.start_program(templates().swap_remove(0).code, None, None),
        }
        self.show_code(Some(LanguageId::Toml));
    }

    pub(super) fn take_solution(&mut self, solution: &SourceFile) -> Result<(), String> {
        let course = shown_course(self).and_then(Result::ok);
        let exercise = (course.as_ref().and_then(Course::as_exercise)).ok_or(
            "A program that is added here becomes the solution of the exercise in the editor, once that has no errors.",
        )?;
        if LanguageId::of_file(&solution.name) != exercise.language().into() {
            return Err(format!(
                "{} is not in this exercise's language.",
                solution.name
            ));
        }
        let earlier = self.workspace.branch();
        if let Some(change) = self
            .code_screen()
            .map(|screen| typed(screen, exercise.with_solution(solution)))
        {
            self.act_on_files(change);
        }
        let news = format!("{} is now this exercise's solution.", solution.name);
        self.workspace.tell_with_undo(&news, earlier);
        Ok(())
    }

    /// What can be added to a course, each after its name: the person's own drafts, and the gallery.
    pub fn possible_lessons(&self) -> Vec<(String, LessonSource)> {
        let drafts = self.workspace.drafts().listed().into_iter();
        let stored = drafts
            .filter(|entry| !entry.is_deleted)
            .filter_map(|entry| entry.read());
        let mut own = Vec::new();
        for StoredDraft { draft, .. } in stored.filter(|stored| stored.lesson.is_none()) {
            let mut offer = |name, document| own.push((name, LessonSource::Draft(document)));
            let (level, file) = (&draft.document.level, draft.document.code.files.first());
            if let Some(file) = file.filter(|file| is_toml(&file.name)) {
                if let Ok(exercise) = Exercise::read(&file.text) {
                    offer(
                        format!("Your exercise: {}", exercise.title()),
                        draft.document.clone(),
                    );
                }
                continue;
            }
            offer(
                format!("Your level: {:.60}", level.title),
                Rc::new(level.clone().into()),
            );
            if let Some(file) = file {
                offer(
                    format!("That level, with the source of {}", file.name),
                    draft.document.clone(),
                );
            }
        }
        let gallery = gallery::levels()
            .map(|entry| (entry.document.level.title, LessonSource::Gallery(entry.id)));
        own.into_iter().chain(gallery).collect()
    }
}

pub enum LessonSource {
    Gallery(&'static str),
    Draft(Rc<Document>),
}

impl LessonSource {
    /// The change that adds it to the end of the course in the editor. An error is a sentence.
    pub fn added_to(&self, screen: &CodeScreen) -> Result<FileAction, String> {
        let (title, field) = match self {
            LessonSource::Gallery(id) => (String::new(), format!("level = \"{id}\"")),
            LessonSource::Draft(document) => {
                let (title, fragment) = match document
                    .code
                    .files
                    .first()
                    .filter(|file| is_toml(&file.name))
                {
                    Some(file) => {
                        let course = Course::read(&file.text, &[])
                            .map_err(|error| super::in_words(&error))?;
                        (course.title.clone(), link_for_students(&course)?)
                    }
                    None => (
                        document.level.title.replace(char::is_control, " "),
                        link::write(document, 0).map_err(|error| error.to_string())?,
                    ),
                };
                (
                    format!("    # {title:.60}"),
                    format!("link = \"#{fragment}\""),
                )
            }
        };
        let text = format!(
            "{}\n\n[[lesson]]{title}\n{field}\n",
            screen.shown_file().text.trim_end()
        );
        Ok(typed(screen, text))
    }
}

/// The file in the editor, where that is the editor of exercises and courses.
pub fn shown_course(workbench: &Workbench) -> Option<Result<Course, TomlError>> {
    let screen = workbench.code_screen().filter(|_| workbench.is_writing())?;
    Some(Course::read(
        &screen.shown_file().text,
        &screen.code().files,
    ))
}

/// Starts to try an exercise's own solution, if it has one.
pub fn try_solution(
    screen: &CodeScreen,
    exercise: &Exercise,
) -> Option<Box<dyn Check<Result<Trial, String>>>> {
    let options = exercise_options(screen.code(), &CheckOptions::default());
    Some(exercise.try_solution(&exercise.solution()?, &options))
}

/// What came of that, with the button that fills in the answers.
pub fn verdict(screen: &CodeScreen, trial: &Result<Trial, String>) -> Notice {
    match trial {
        Err(reason) => Notice::problem(reason),
        Ok(Trial { failures, .. }) if !failures.is_empty() => Notice::problem(format!(
            "The solution fails {}.",
            counted(failures.len(), "case")
        )),
        Ok(Trial { filled: 0, .. }) => Notice::new(Tone::Good, "The solution passes every case."),
        Ok(Trial { filled, text, .. }) => {
            let words = format!(
                "The solution passes, and has the answers for {}.",
                counted(*filled, "more case")
            );
            Notice::new(Tone::Tip, words)
                .offering("Fill in the answers", typed(screen, text.clone()))
        }
    }
}

/// An error is one or two sentences.
pub(super) fn students_link(workbench: &Workbench) -> Result<String, String> {
    match shown_course(workbench) {
        Some(Ok(course)) => link_for_students(&course),
        _ => Err("Fix the error in the file first.".into()),
    }
}

/// An extension tells the language, so a file that has another name gains `.toml`.
pub(super) fn with_extension(SourceFile { name, text }: SourceFile) -> SourceFile {
    let name = match name.trim_end_matches(".txt") {
        PASTED => "pasted.toml".into(),
        name if is_toml(name) => name.into(),
        name => format!("{name}.toml"),
    };
    SourceFile { name, text }
}

fn templates() -> Vec<Listing> {
    let template = |title: &str, about: &str, name: &str, text: &str| Listing {
        title: title.into(),
        about: about.into(),
        rules: None,
        code: Code {
            files: vec![SourceFile {
                name: name.into(),
                text: text.into(),
            }],
            ..Code::default()
        },
    };
    vec![
        template(
            "LC-3 exercise",
            "A subroutine, or a whole program.",
            "exercise.toml",
            exercise::Language::Lc3.template(),
        ),
        template(
            "C exercise",
            "A program that reads and prints.",
            "exercise.toml",
            exercise::Language::C.template(),
        ),
        template(
            "Course",
            "Levels and exercises in order, behind one link.",
            SITE_FILE,
            course::TEMPLATE,
        ),
    ]
}

fn typed(screen: &CodeScreen, text: String) -> FileAction {
    let name = screen.shown_file().name.clone();
    FileAction::Type(SourceFile { name, text })
}

fn problem(error: &TomlError, is_error: bool) -> Problem {
    Problem {
        is_error,
        range: error.range.clone(),
        line: error.line,
        text: format!("{} {}", sentence(&error.message), sentence(&error.help)),
        fixes: Vec::new(),
    }
}
