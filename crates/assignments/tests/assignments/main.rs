//! The tests of every assignment, as one binary so that they link once.

mod blocks;
mod exercise;
mod opening;
mod simba;

use std::collections::BTreeMap;
use std::fs;
use std::sync::{Arc, Mutex};

use gridstep_assignments::by_id;
use gridstep_document::gallery;
use gridstep_grid::Level;
use gridstep_judge::{Assignment, Build, Listing, Loaded, Options, Report};
use gridstep_language::{Code, SourceFile, Stop};

const PASSES: &str = "Everything passes.";
const STRICT: Options = Options {
    strict: true,
    second_edition: false,
    seed: 0,
};

fn file(name: &str, text: &str) -> SourceFile {
    SourceFile::new(name, text)
}

/// The report of a built-in assignment, and how many slices it took. Many tests ask about the same
/// mistake, so each answer is kept.
fn check_counting(id: &str, code: Code, options: Options) -> (Report, usize) {
    static KEPT: Mutex<BTreeMap<String, (Report, usize)>> = Mutex::new(BTreeMap::new());
    let key = format!("{id} {options:?} {code:?}");
    let kept = KEPT.lock().unwrap().get(&key).cloned();
    kept.unwrap_or_else(|| {
        let mut work = gridstep_judge::check(by_id(id).unwrap(), Build::new(code).into(), options);
        let answer = (1..)
            .find_map(|slices| Some((work.advance()?, slices)))
            .unwrap();
        KEPT.lock().unwrap().insert(key, answer.clone());
        answer
    })
}

fn report_on(id: &str, code: Code, options: Options) -> Report {
    check_counting(id, code, options).0
}

fn level(id: &str) -> Level {
    gallery::level(id).unwrap().level
}

/// The LC-3 programs in `levels/`, each with its id.
fn programs() -> Vec<(String, Listing)> {
    let levels = concat!(env!("CARGO_MANIFEST_DIR"), "/../../levels");
    let entries = ["programs", "solutions"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(format!("{levels}/{folder}")).unwrap());
    let read = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().unwrap();
        let listing = Listing::read(&name, &fs::read_to_string(entry.path()).unwrap());
        name.ends_with(".asm")
            .then(|| (Listing::id_of(&name).into(), listing))
    };
    entries.map(Result::unwrap).filter_map(read).collect()
}

fn program(id: &str) -> Code {
    programs()
        .into_iter()
        .find(|(own, _)| own == id)
        .unwrap()
        .1
        .code
}

/// Runs on past any warning.
fn run(loaded: &mut Loaded) -> Stop {
    loop {
        match loaded.run(100_000_000) {
            Stop::Warning(_) => {}
            stop => return stop,
        }
    }
}

fn machine(loaded: &Loaded) -> &gridstep_lc3::Machine {
    gridstep_judge::lc3::interactive(&*loaded.debugger)
        .unwrap()
        .machine()
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "{text:?} lacks {words:?}");
}
