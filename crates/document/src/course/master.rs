//! The lecturer's own exercise or course, as a class is marked against it.

use gridstep_assignments::exercise::Exercise;
use gridstep_assignments::toml_file::{TomlError, VERSION};
use gridstep_marking::{Coursework, Homework};
use toml_edit::{DocumentMut, Item, Table, value};

use super::{Course, MAX_BYTES};

/// One exercise, or a course's several as a homework. Its levels are not marked.
#[derive(Clone)]
pub struct Master {
    text: String,
    exercises: Vec<Exercise>,
    coursework: Coursework,
}

impl Master {
    /// Opens the [text](Master::text) of an earlier one.
    pub fn read(text: &str) -> Option<Master> {
        Master::new(&Course::read(text, &[]).ok()?, &[]).ok()
    }

    /// A lesson that is the students' copy of one of `originals` gives way to the first such.
    pub fn new(course: &Course, originals: &[Exercise]) -> Result<Master, TomlError> {
        let in_full = |exercise: &Exercise| {
            let is_original = |own: &&Exercise| {
                exercise.withheld_cases() > 0
                    && own.withheld_cases() == 0
                    && own
                        .students_copy()
                        .is_ok_and(|copy| Ok(copy) == exercise.students_copy())
            };
            originals
                .iter()
                .find(is_original)
                .unwrap_or(exercise)
                .clone()
        };
        let lessons = course.lessons.iter();
        let (titles, exercises): (Vec<_>, Vec<_>) =
            (lessons.filter_map(|own| Some((own.title.clone(), in_full(own.exercise()?))))).unzip();
        let (text, coursework) = match &exercises[..] {
            [] => {
                let (message, help) =
                    ("this course has no exercise to mark", "add one as a lesson");
                return Err(TomlError::new("", 0..0, message, help));
            }
            [only] => (
                only.text().into(),
                Coursework::Assignment(only.assignment()),
            ),
            _ => {
                let text = as_one_file(&course.title, titles.iter().zip(&exercises));
                let assignments = exercises.iter().map(Exercise::assignment);
                let homework =
                    Homework::new(&course.title, titles.into_iter().zip(assignments).collect());
                (text, Coursework::Homework(homework.into()))
            }
        };
        gridstep_assignments::toml_file::check_size(&text, MAX_BYTES)?;
        Ok(Master {
            text,
            exercises,
            coursework,
        })
    }

    /// A file that needs no other, with every hidden case in it.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn title(&self) -> String {
        self.coursework.name().name
    }

    pub fn exercises(&self) -> &[Exercise] {
        &self.exercises
    }

    pub fn coursework(&self) -> &Coursework {
        &self.coursework
    }

    /// The first exercise that is only the students' copy. A wrong program could pass without its hidden cases.
    pub fn incomplete(&self) -> Option<&Exercise> {
        self.exercises.iter().find(|own| own.withheld_cases() > 0)
    }

    pub fn students_copy(&self) -> Result<Master, TomlError> {
        let copy = Course::read(&self.text, &[])?.students_copy()?;
        Master::new(&Course::read(&copy, &[])?, &[])
    }
}

impl PartialEq for Master {
    fn eq(&self, other: &Master) -> bool {
        self.text == other.text
    }
}

fn as_one_file<'a>(
    title: &str,
    lessons: impl Iterator<Item = (&'a String, &'a Exercise)>,
) -> String {
    let lesson = |(index, (title, exercise)): (usize, (&String, &Exercise))| {
        // Two exercises may have one id, which the course had told apart.
        let fields = [
            ("id", &*index.to_string()),
            ("title", title),
            ("text", exercise.text()),
        ];
        Table::from_iter(fields)
    };
    let mut file = DocumentMut::new();
    file["gridstep"] = value(VERSION);
    file["title"] = value(title);
    file["lesson"] = Item::ArrayOfTables(lessons.enumerate().map(lesson).collect());
    file.to_string()
}
