//! Levels and exercises in order, from one TOML file. An exercise file is a course of one lesson.
//!
//! ```
//! use gridstep_document::course::{self, Course};
//!
//! let course = Course::read(course::TEMPLATE, &[]).unwrap();
//! assert_eq!(course.lessons[0].title, "A first look");
//! let copy = course.students_copy().unwrap();
//! assert_eq!(Course::read(&copy, &[]).unwrap().lessons.len(), course.lessons.len());
//! ```

mod master;
mod read;
pub mod stored;

use gridstep_assignments::exercise::Exercise;
use gridstep_assignments::toml_file::{self, TomlError, VERSION};
use gridstep_assignments::{ASSEMBLER, Assembler};
use gridstep_grid::{Level, Play};
use gridstep_language::{Code, SourceFile};
use gridstep_text::quote;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, value};

use crate::{Document, gallery};
pub use master::Master;

/// The largest course, with all that its links and files hold.
pub const MAX_BYTES: usize = 2 << 20;
/// A short course to edit.
pub const TEMPLATE: &str = include_str!("course/template.toml");

#[derive(PartialEq)]
pub struct Course {
    pub id: Option<String>,
    pub title: String,
    /// There is at least one, and no two have the same title or id.
    pub lessons: Vec<Lesson>,
    /// Whether it was read from an exercise file.
    is_one_exercise: bool,
}

#[derive(PartialEq)]
pub struct Lesson {
    pub id: Option<String>,
    pub title: String,
    pub task: Task,
    /// The title that the level or the exercise has by itself, unless it is one of the gallery's.
    pub copied_title: Option<String>,
    /// Whether the board is kept from being edited.
    pub is_locked: bool,
    /// Whether Solve and Hint are offered.
    pub has_solver: bool,
    /// Whether students are meant to have the moves, even if those win the level.
    pub is_demonstration: bool,
}

#[derive(PartialEq)]
#[allow(clippy::large_enum_variant, reason = "a course has few lessons")]
pub enum Task {
    /// A level, and any program that comes with it.
    Level(Level, Code),
    Exercise(Exercise),
}

impl Course {
    /// Reads a course file or an exercise file. `beside` are the files that its lessons may name.
    pub fn read(text: &str, beside: &[SourceFile]) -> Result<Course, TomlError> {
        Course::read_with(text, beside, Some(ASSEMBLER))
    }

    /// As [`Course::read`]. Without an assembler, it refuses an exercise in LC-3 or a jungle's linked list.
    pub fn read_with(
        text: &str,
        beside: &[SourceFile],
        assembler: Option<Assembler>,
    ) -> Result<Course, TomlError> {
        let text = gridstep_text::normalise(text);
        toml_file::read(&text, MAX_BYTES, |table| match table.get("lesson") {
            Some(_) => read::course(table, &|field| read::task(field, beside, assembler)),
            None => Exercise::read_with(&text, assembler).map(Course::of_exercise),
        })
    }

    /// Whether a text is meant as a course, and not as one exercise.
    pub fn is_in(text: &str) -> bool {
        let text = gridstep_text::normalise(text);
        toml_file::read(&text, MAX_BYTES, |table| Ok(table.get("lesson").is_some())) == Ok(true)
    }

    /// The names of the files that a course's lessons are in. Each is a plain name, with no folder.
    pub fn files_named(text: &str) -> Vec<String> {
        let text = gridstep_text::normalise(text);
        toml_file::read(&text, MAX_BYTES, read::file_names).unwrap_or_default()
    }

    /// The exercise, if the file was nothing more than that.
    pub fn as_exercise(&self) -> Option<&Exercise> {
        self.lessons[0].exercise().filter(|_| self.is_one_exercise)
    }

    /// A file that needs no other, and has no hidden case, exercise's solution, solved moves or comment.
    pub fn students_copy(&self) -> Result<String, TomlError> {
        if let Some(exercise) = self.as_exercise() {
            return exercise.students_copy();
        }
        let mut copy = DocumentMut::new();
        copy["gridstep"] = value(VERSION);
        if let Some(id) = &self.id {
            copy["id"] = value(id);
        }
        copy["title"] = value(&self.title);
        let lessons = self.lessons.iter().map(Lesson::students_copy);
        copy["lesson"] = Item::ArrayOfTables(lessons.collect::<Result<ArrayOfTables, _>>()?);
        let copy = copy.to_string();
        toml_file::check_size(&copy, MAX_BYTES).map(|()| copy)
    }

    /// The course's text, with one lesson made a `link` to this fragment. The rest stays as it was written.
    pub fn with_link(text: &str, index: usize, fragment: &str) -> Option<String> {
        let mut file: DocumentMut = text.parse().ok()?;
        let lesson = file
            .get_mut("lesson")?
            .get_mut(index)?
            .as_table_like_mut()?;
        for other in ["level", "file", "text"] {
            lesson.remove(other);
        }
        lesson.insert("link", value(format!("#{fragment}")));
        Some(file.to_string())
    }

    fn of_exercise(exercise: Exercise) -> Course {
        let id = exercise.id().map(String::from);
        Course {
            id: id.clone(),
            title: exercise.title().into(),
            lessons: vec![Lesson {
                id,
                title: exercise.title().into(),
                task: Task::Exercise(exercise),
                copied_title: None,
                is_locked: false,
                has_solver: true,
                is_demonstration: false,
            }],
            is_one_exercise: true,
        }
    }
}

impl Lesson {
    pub fn exercise(&self) -> Option<&Exercise> {
        match &self.task {
            Task::Exercise(exercise) => Some(exercise),
            Task::Level(..) => None,
        }
    }

    /// Whether it holds what the students' copy leaves out: a solution, a hidden case or solved moves.
    pub fn has_secrets(&self) -> bool {
        match &self.task {
            Task::Exercise(exercise) => exercise.has_secrets(),
            Task::Level(level, _) => !self.is_demonstration && has_solved_moves(level),
        }
    }

    fn students_copy(&self) -> Result<Table, TomlError> {
        let mut table = Table::new();
        if let Some(id) = &self.id {
            table["id"] = value(id);
        }
        table["title"] = value(&self.title);
        table["locked"] = value(self.is_locked);
        table["solver"] = value(self.has_solver);
        if self.is_demonstration {
            table["demonstration"] = value(true);
        }
        let shown = |level: &Level| match self.has_secrets() {
            true => Level {
                moves: String::new(),
                ..level.clone()
            },
            false => level.clone(),
        };
        table["text"] = value(match &self.task {
            Task::Level(level, code) => crate::level_file::write(&Document {
                level: Some(shown(level)),
                code: code.clone(),
            }),
            Task::Exercise(exercise) => exercise.students_copy().map_err(|error| {
                let TomlError { line, message, .. } = &error;
                let message = format!("in {}, line {line}: {message}", quote(&self.title));
                TomlError::new("", 0..0, message, &error.help)
            })?,
        });
        Ok(table)
    }
}

/// Whether a level's moves win it. Those that Gridstep's own levels come with are no secret.
pub fn has_solved_moves(level: &Level) -> bool {
    let is_same = |own: Level| {
        (own.board, own.targets, &own.moves) == (level.board, level.targets, &level.moves)
    };
    // A script with a slip in it still gives the way away, so its errors are passed over.
    let play = Play::new(level.rules, &level.board, level.script().commands());
    play.is_ok_and(|play| matches!(play.first_win(level.targets), Some(1..)))
        && !gallery::levels().any(|entry| is_same(entry.level))
}
