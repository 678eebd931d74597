//! Exercises from a file: reading, checking, filling in, and the students' copy.

mod authoring;
mod by_hand;
mod checking;
mod courses;
mod reading;

use gridstep_course::exercise::{Exercise, Options};
use gridstep_course::{Code, SourceFile};
use gridstep_marking::{Check, Report};

const VERSION_1: &str = include_str!("../frozen/exercise-1.toml");
const SUM: &str = include_str!("../../../../levels/exercises/sum.toml");
const SHOUT: &str = include_str!("../../../../levels/exercises/shout.toml");
const LARGEST: &str = include_str!("../../../../levels/exercises/largest.toml");
const DISTANCE: &str = include_str!("../../../../levels/exercises/simba-distance.toml");

fn read(text: &str) -> Exercise {
    Exercise::read(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn code(name: &str, text: &str) -> Code {
    let (name, text) = (name.into(), text.into());
    Code {
        files: vec![SourceFile { name, text }],
        ..Code::default()
    }
}

fn finish<R>(mut work: Box<dyn Check<R>>) -> R {
    std::iter::repeat_with(|| work.advance())
        .flatten()
        .next()
        .unwrap()
}

fn check(exercise: &str, code: &Code) -> Report {
    finish(read(exercise).check(code, &Options::default()))
}

/// The exercise's solution with one mistake.
fn mutant(exercise: &str, right: &str, wrong: &str) -> Code {
    let mut code = read(exercise).solution().unwrap();
    assert!(code.files[0].text.contains(right), "{right}");
    code.files[0].text = code.files[0].text.replacen(right, wrong, 1);
    code
}
