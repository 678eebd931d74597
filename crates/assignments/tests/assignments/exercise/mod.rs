//! Exercises from a file: reading, checking, filling in, and the students' copy.

mod authoring;
mod by_hand;
mod checking;
mod constraints;
mod courses;
mod effects;
mod files;
mod functions;
mod machine;
mod output;
mod reading;
mod samples;
mod starters;
mod test_files;

use gridstep_assignments::exercise::Exercise;
use gridstep_judge::Case;
use gridstep_language::Language;
use gridstep_marking::{Class, Coursework, File, Identity, Mark, Student};

use crate::*;

const VERSION_1: &str = include_str!("../../frozen/exercise-1.toml");
const SUM: &str = include_str!("../../../../../levels/exercises/sum.toml");
const SHOUT: &str = include_str!("../../../../../levels/exercises/shout.toml");
const LARGEST: &str = include_str!("../../../../../levels/exercises/largest.toml");
const DISTANCE: &str = include_str!("../../../../../levels/exercises/simba-distance.toml");
const SIMBA: &str = include_str!("../../../../../levels/solutions/02-simba-solution.asm");
const ROUTINE: &str = include_str!("../../../../../levels/exercises/simba-distance.asm");

fn read(text: &str) -> Exercise {
    Exercise::read(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn code(name: &str, text: &str) -> Code {
    file(name, text).into()
}

fn check_with(exercise: &str, code: &Code, options: Options) -> Report {
    let build = Build::new(code.clone());
    gridstep_judge::check(read(exercise).assignment(), build.into(), options).finish()
}

fn retry(exercise: &str, code: &Code, case: &Case) -> Result<Loaded, String> {
    read(exercise)
        .assignment()
        .debug(&Build::new(code.clone()), case, Options::default())
}

fn check(exercise: &str, code: &Code) -> Report {
    check_with(exercise, code, Options::default())
}

/// The exercise with its answers, from its own solution.
fn filled(exercise: &str) -> String {
    let exercise = read(exercise);
    let trying = exercise.try_solution(exercise.solution().unwrap(), Options::default());
    let trial = trying.finish().unwrap();
    assert_eq!(trial.failures, []);
    trial.text
}

/// Each of these changes to an exercise is refused, at this text and with these words.
fn assert_refused(exercise: &str, changes: &[(&str, &str, &str, &str)]) {
    for (right, wrong, marked, words) in changes {
        assert!(exercise.contains(right), "{right}");
        let text = exercise.replacen(right, wrong, 1);
        let error = Exercise::read(&text).err().expect(wrong);
        assert_says(&error.message, words);
        assert_says(text.lines().nth(error.line - 1).unwrap(), marked);
    }
}

/// Marks a class of these files, and gives each student's mark.
fn mark_class(exercise: &str, files: &[(&str, &[u8])]) -> Vec<Mark> {
    let exercise = read(exercise).assignment();
    let files = files
        .iter()
        .map(|(path, bytes)| File::new(path, bytes.to_vec()));
    let class = Class::new(files.collect(), std::slice::from_ref(&exercise), None).unwrap();
    assert_eq!(class.assumed, None);
    let mark = |student: Student| {
        let identity = Identity::new(student.name.clone(), student.name.clone());
        let coursework = Coursework::Assignment(exercise.clone());
        Mark::new(identity, coursework.mark(student, Options::default()))
    };
    class.students.into_iter().filter_map(mark).collect()
}

/// The headline of the mark of a student who sent these files together.
fn headline_of(exercise: &str, files: &[(&str, &str)]) -> String {
    let path = |name| format!("Ann_1_assignsubmission_file/{name}");
    let files = Vec::from_iter(files.iter().map(|(name, text)| (path(name), text)));
    let files = Vec::from_iter(files.iter().map(|(path, text)| (&**path, text.as_bytes())));
    mark_class(exercise, &files)[0].report().headline()
}

fn simba_with(routine: &str) -> Code {
    code(
        "Program4.asm",
        &SIMBA.replacen("        .END", &format!("{routine}.END"), 1),
    )
}

/// The exercise's solution with one mistake.
fn mutant(exercise: &str, right: &str, wrong: &str) -> Code {
    let mut code = read(exercise).solution().unwrap();
    let file = code.files.iter_mut().find(|file| file.text.contains(right));
    let file = file.expect(right);
    file.text = file.text.replacen(right, wrong, 1);
    code
}
