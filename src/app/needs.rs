//! Which pieces of the toolkit a screen, a lesson or a message needs.

use gridstep_language::{Language, SourceFile};
use gridstep_text::Encoding;
use gridstep_workbench::{Message, Screen, Toolkit, Workbench};

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Language(Language),
    /// The built-in assignments in a language.
    Assignments(Language),
    Courses,
    /// What reads the LC-3 in a course.
    Assembler,
    /// What runs the exercises in a language.
    Engine(Language),
    Writer,
    /// What gives a file back in the encoding that it came in.
    Encoder,
}

impl Part {
    pub fn for_screen(screen: Screen) -> Vec<Self> {
        match screen {
            Screen::Code(id) => vec![Self::Language(id), Self::Assignments(id)],
            Screen::Writing => vec![Self::Courses, Self::Assembler, Self::Writer],
            Screen::Play | Screen::Marks => Vec::new(),
        }
    }

    /// What may let a course be read that could not be so far.
    pub fn next_for_courses(toolkit: &Toolkit) -> Self {
        match Self::Courses.is_in(toolkit) {
            true => Self::Assembler,
            false => Self::Courses,
        }
    }

    pub fn is_in(self, toolkit: &Toolkit) -> bool {
        match self {
            Self::Language(id) => toolkit.toolchain(id).is_some(),
            Self::Assignments(id) => !toolkit.assignments_in(id).is_empty(),
            Self::Courses => toolkit.courses.is_some(),
            Self::Assembler => toolkit.has_assembler(),
            Self::Encoder => toolkit.encoder.is_some(),
            Self::Engine(id) => toolkit.engine(id).is_some(),
            Self::Writer => toolkit.writer.is_some(),
        }
    }
}

pub fn for_session(workbench: &Workbench) -> Vec<Part> {
    let toolkit = workbench.toolkit();
    let is_unread = workbench.session().lesson().is_some() && workbench.course().is_none();
    let may_be_read = is_unread && !toolkit.has_assembler();
    let mut parts = match workbench.screen() {
        Screen::Code(id) if may_be_read || workbench.exercise().is_some() => {
            vec![Part::Language(id)]
        }
        screen => Part::for_screen(screen),
    };
    parts.extend(may_be_read.then(|| Part::next_for_courses(toolkit)));
    for exercise in workbench.exercises_in_hand() {
        parts.push(Part::Engine(exercise.language()));
        parts.extend(
            exercise
                .rules()
                .map(|_| Part::Assignments(exercise.language())),
        );
    }
    let is_utf8 = |file: &SourceFile| file.saved_as.encoding == Encoding::UTF_8;
    parts.extend((!workbench.code().files.iter().all(is_utf8)).then_some(Part::Encoder));
    parts
}

pub fn for_message(message: &Message) -> Vec<Part> {
    match message {
        Message::Show(screen) => Part::for_screen(*screen),
        Message::NewProgram(id) => Part::for_screen(Screen::Code(*id)),
        Message::Course(_) | Message::SiteCourseCame(_) => vec![Part::Courses],
        Message::Inspect(submission) => {
            let Some(screen @ Screen::Code(id)) = Screen::for_code(&submission.code) else {
                return Vec::new();
            };
            let mut parts = Part::for_screen(screen);
            if submission.exercise.is_some() {
                parts.extend([Part::Courses, Part::Assembler, Part::Engine(id)]);
            }
            parts
        }
        _ => Vec::new(),
    }
}
