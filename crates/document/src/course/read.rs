//! From a course file's fields to its lessons, or to the first thing that is wrong with them.

use gridstep_assignments::Assembler;
use gridstep_assignments::exercise::Exercise;
use gridstep_assignments::toml_file::{Field, MAX_LINE, MAX_TEXT, Read, Table, TomlError};
use gridstep_judge::FileKind;
use gridstep_language::{Code, SourceFile};
use gridstep_text::{RawFile, quote};

use super::{Course, Lesson, MAX_BYTES, Task};
use crate::{Document, gallery, link, open};

const MAX_LESSONS: usize = 100;
/// The fields that can say what a lesson is.
const SOURCES: [&str; 4] = ["level", "link", "file", "text"];
const A_LESSON: &str = "[[lesson]], with two pairs of brackets, above each lesson";

/// Reads the field that says what a lesson is.
type ReadTask<'a> = &'a dyn Fn(&Field) -> Read<Task>;

pub(super) fn course(table: &Table, read_task: ReadTask) -> Read<Course> {
    table.allow(
        "a course",
        &["gridstep", "id", "title", "locked", "solver", "lesson"],
    )?;
    let title = table.required("title", "\"Week 1\"")?.line(MAX_LINE)?;
    let usual = restrictions(table, (false, true))?;
    let list = table.required("lesson", A_LESSON)?;
    let (mut lessons, mut bytes) = (Vec::<Lesson>::new(), 0);
    for item in list.list(MAX_LESSONS, A_LESSON)? {
        let lesson = lesson(&item.table(A_LESSON)?, lessons.len() + 1, usual, read_task)?;
        // A student's work is found by the lesson's id, or else by its title.
        if lessons.iter().any(|earlier| earlier.title == lesson.title) {
            let message = format!("there is already a lesson called {}", quote(&lesson.title));
            return Err(item.error(message, "give this one a `title` of its own"));
        }
        if let Some(id) = &lesson.id
            && lessons.iter().any(|earlier| earlier.id == lesson.id)
        {
            let message = format!("there is already a lesson with the id {}", quote(id));
            return Err(item.error(message, "give this one an `id` of its own"));
        }
        bytes += size(&lesson.task);
        if bytes > MAX_BYTES {
            let message = format!(
                "the lessons hold more than the limit of {} kB",
                MAX_BYTES >> 10
            );
            return Err(item.error(message, "make two courses of it"));
        }
        lessons.push(lesson);
    }
    match lessons.is_empty() {
        true => Err(list.wrong(A_LESSON)),
        false => Ok(Course {
            id: table.id()?,
            title: title.into(),
            lessons,
            is_one_exercise: false,
        }),
    }
}

pub(super) fn file_names(table: &Table) -> Read<Vec<String>> {
    let mut names = Vec::new();
    for item in table
        .required("lesson", A_LESSON)?
        .list(MAX_LESSONS, A_LESSON)?
    {
        names.extend(item.table(A_LESSON)?.optional("file", file_name)?);
    }
    Ok(names)
}

/// Whether the board is locked, and whether it has the solver.
fn restrictions(table: &Table, usual: (bool, bool)) -> Read<(bool, bool)> {
    Ok((
        table.optional("locked", Field::flag)?.unwrap_or(usual.0),
        table.optional("solver", Field::flag)?.unwrap_or(usual.1),
    ))
}

fn lesson(table: &Table, number: usize, usual: (bool, bool), read_task: ReadTask) -> Read<Lesson> {
    let others = ["id", "title", "notes", "locked", "solver", "demonstration"];
    table.allow("a lesson", &[&SOURCES[..], &others].concat())?;
    let mut sources = (table.fields.iter()).filter(|field| SOURCES.contains(&field.name));
    let mut task = match (sources.next(), sources.next()) {
        (Some(source), None) => read_task(source)?,
        (None, _) => {
            let help = "give it a `level`, a `link`, a `file` or a `text`";
            return Err(table.whole.error("this lesson has nothing to do", help));
        }
        (_, Some(second)) => {
            let message = "a lesson is one level or one exercise";
            return Err(second.name_error(message, "start another [[lesson]] above this line"));
        }
    };
    let (own_id, own_title) = match &task {
        Task::Level(level, _) => (None, level.title.as_str()),
        Task::Exercise(exercise) => (exercise.id(), exercise.title()),
    };
    let id = table.id()?.or(own_id.map(String::from));
    let copied_title = table.get("level").is_none().then(|| own_title.into());
    let title = match table.optional("title", |field| field.line(MAX_LINE))? {
        Some(title) => title.into(),
        None => one_line(own_title).unwrap_or_else(|| format!("Lesson {number}")),
    };
    match (&mut task, table.get("notes")) {
        (Task::Level(level, _), notes) => {
            level.title.clone_from(&title);
            if let Some(notes) = notes {
                level.notes = notes.text(MAX_TEXT)?.trim().into();
            }
        }
        (_, Some(notes)) => {
            return Err(notes.name_error("an exercise has no notes", "put them in its `brief`"));
        }
        _ => {}
    }
    if let (Task::Exercise(_), Some(field)) = (&task, table.get("demonstration")) {
        return Err(field.name_error(
            "an exercise has no moves to demonstrate",
            "delete this line",
        ));
    }
    let (is_locked, has_solver) = restrictions(table, usual)?;
    Ok(Lesson {
        id,
        title,
        copied_title,
        // An exercise's board is only there to try the program on.
        is_locked: is_locked && matches!(task, Task::Level(..)),
        task,
        has_solver,
        is_demonstration: table.optional("demonstration", Field::flag)? == Some(true),
    })
}

pub(super) fn task(
    field: &Field,
    beside: &[SourceFile],
    assembler: Option<Assembler>,
) -> Read<Task> {
    let in_text = |whence: &str, text: &str| in_text(field, whence, text, assembler);
    match field.name {
        "level" => {
            let entry = gallery::level(field.line(MAX_LINE)?).ok_or_else(|| {
                let ids = Vec::from_iter(gallery::levels().map(|entry| entry.id));
                field.wrong(&format!("one of {}", ids.join(", ")))
            })?;
            Ok(Task::Level(entry.level, Code::default()))
        }
        "link" => {
            let address = field.text(MAX_BYTES)?.trim();
            let fragment = address.rsplit('#').next().unwrap_or(address);
            let unreadable = |error: link::LinkError| {
                let said = error.to_string();
                let (what, _) = said.split_once(". ").unwrap_or((&said, ""));
                field.error(
                    what.to_ascii_lowercase(),
                    "press Share, and copy all of the link",
                )
            };
            match link::is_to_course(fragment) {
                true => in_text(
                    "the link",
                    &link::read_course(fragment).map_err(unreadable)?,
                ),
                false => match link::read(fragment).map_err(unreadable)?.0 {
                    Document {
                        level: Some(level),
                        code,
                    } => Ok(Task::Level(level, code)),
                    _ => Err(field.error(
                        "this link holds a program, and no level",
                        "make the program the starter of an exercise",
                    )),
                },
            }
        }
        "file" => {
            let name = file_name(field)?;
            let file = beside
                .iter()
                .find(|file| file.name == name)
                .ok_or_else(|| {
                    let help =
                        "check its spelling, and open or publish it together with the course";
                    field.error(format!("there is no file {} here", quote(&name)), help)
                })?;
            in_text(&quote(&name), &file.text)
        }
        _ => in_text("this text", field.text(MAX_BYTES)?),
    }
}

/// Reads an exercise, or a level in any form. An error is placed at the field that leads to it.
fn in_text(field: &Field, whence: &str, text: &str, assembler: Option<Assembler>) -> Read<Task> {
    let file = RawFile::of_text(text);
    let name = field.source().trim_matches(['"', '\'']);
    if FileKind::of(name, &file, None) == FileKind::Toml {
        let accept = match field.name {
            "file" => Exercise::ready,
            _ => Exercise::checkable,
        };
        let exercise =
            Exercise::read_with(text, assembler).and_then(|own| accept(&own).map(|()| own));
        return exercise.map(Task::Exercise).map_err(|error| {
            let TomlError { line, message, .. } = &error;
            field.error(format!("in {whence}, line {line}: {message}"), &error.help)
        });
    }
    let level = open::level_with(&file, None, assembler);
    (level.map(|(level, code)| Task::Level(level, code)))
        .map_err(|error| field.error(format!("in {whence}, {error}"), error.help))
}

/// A site fetches the file by this name, so it must not lead anywhere else.
fn file_name(field: &Field) -> Read<String> {
    let name = field.line(MAX_LINE)?;
    match name.starts_with('.') || name.contains(['/', '\\', ':', '?', '#', '%']) {
        true => {
            Err(field.wrong("the name of a file in the course's own folder, such as \"sum.toml\""))
        }
        false => Ok(name.into()),
    }
}

/// A level may have any title, and a lesson's must be fit to write into the students' copy.
fn one_line(title: &str) -> Option<String> {
    let line = title.trim().split(char::is_control).next()?;
    let line = line[..line.floor_char_boundary(MAX_LINE)].trim();
    (!line.is_empty()).then(|| line.into())
}

fn size(task: &Task) -> usize {
    match task {
        Task::Level(level, code) => {
            let sources = code.files.iter().map(|file| file.text.len());
            level.moves.len() + level.notes.len() + sources.sum::<usize>()
        }
        Task::Exercise(exercise) => exercise.text().len(),
    }
}
