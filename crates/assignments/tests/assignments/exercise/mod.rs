//! Exercises from a file: reading, checking, filling in, and the students' copy.

mod authoring;
mod by_hand;
mod checking;
mod courses;
mod output;
mod reading;

use gridstep_assignments::exercise::Exercise;
use gridstep_judge::Case;
use gridstep_language::Language;

use crate::*;

const VERSION_1: &str = include_str!("../../frozen/exercise-1.toml");
const SUM: &str = include_str!("../../../../../levels/exercises/sum.toml");
const SHOUT: &str = include_str!("../../../../../levels/exercises/shout.toml");
const LARGEST: &str = include_str!("../../../../../levels/exercises/largest.toml");
const DISTANCE: &str = include_str!("../../../../../levels/exercises/simba-distance.toml");

fn read(text: &str) -> Exercise {
    Exercise::read(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn code(name: &str, text: &str) -> Code {
    file(name, text).into()
}

fn check_with(exercise: &str, code: &Code, options: Options) -> Report {
    let build = Build::new(code.clone());
    gridstep_judge::check(Arc::new(read(exercise)), build.into(), options).finish()
}

fn retry(exercise: &str, code: &Code, case: &Case) -> Result<Loaded, String> {
    read(exercise).debug(&Build::new(code.clone()), case, Options::default())
}

fn check(exercise: &str, code: &Code) -> Report {
    check_with(exercise, code, Options::default())
}

/// The exercise's solution with one mistake.
fn mutant(exercise: &str, right: &str, wrong: &str) -> Code {
    let mut code = read(exercise).solution().unwrap();
    assert!(code.files[0].text.contains(right), "{right}");
    code.files[0].text = code.files[0].text.replacen(right, wrong, 1);
    code
}
