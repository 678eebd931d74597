//! "Who wrote this?", held to a plain log of every write.

use std::collections::HashMap;

use fastrand::Rng;
use gridstep_c::Debugger;
use gridstep_language::{Goal, LastWrite, Stop};

use crate::running::{PLENTY, debugger, go, line};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Writer {
    Nothing,
    Person,
    Line(usize),
}

/// The answer, with the step that it names. The debugger is left where it was.
fn ask(debugger: &mut Debugger, path: &str, budget: u64) -> LastWrite {
    loop {
        match debugger.last_write(path, budget).unwrap() {
            LastWrite::Searching { .. } => {}
            answer => return answer,
        }
    }
}

fn writer(debugger: &mut Debugger, path: &str) -> Writer {
    let now = debugger.steps();
    match ask(debugger, path, PLENTY) {
        LastWrite::After(step) => {
            go(debugger, Goal::Seek(step));
            let place = debugger.place().unwrap();
            go(debugger, Goal::Seek(now));
            Writer::Line(place.line)
        }
        LastWrite::ByHand => Writer::Person,
        _ => Writer::Nothing,
    }
}

#[test]
fn it_follows_the_address_through_calls_and_the_library() {
    let mut debugger = debugger(
        "#include <stdlib.h>
#include <string.h>
int id, early = 4;
int next(void) { return id++; }
void show(int *cells, int count, int kept) {
    int never, *lent = &kept;
    return;
}
int main(void) {
    int a[3], got, same = 5;
    char word[8], *fresh = malloc(2), *zeros = calloc(2, 1);
    a[1] = 7;
    same = 5;
    got = next();
    strcpy(word, \"ab\");
    if (got) same = 6;
    got = got;
    show(a, 3, 4);
}",
    );
    go(&mut debugger, Goal::RunTo(line(7)));
    use Writer::{Line, Nothing};
    for (path, expected) in [
        ("cells[1]", Line(12)),
        ("cells[0]", Nothing),
        ("cells", Line(18)),
        ("count", Line(18)),
        ("*lent", Line(18)),
        ("never", Nothing),
        ("id", Line(4)),
        ("early", Nothing),
        ("1:same", Line(13)),
        ("1:got", Line(17)),
        ("1:word[2]", Line(15)),
        ("1:word[3]", Nothing),
        ("1:fresh[0]", Nothing),
        ("1:zeros[1]", Line(11)),
    ] {
        assert_eq!(writer(&mut debugger, path), expected, "{path}");
    }
}

#[test]
fn a_long_search_is_sliced_and_tells_how_far_it_has_got() {
    let mut debugger = debugger(
        "int spin(void) { for (int i = 0; i < 400000; i++) i += 0; return 1; }
int main(void) {
    int early = 1, late;
    late = spin();
    return late;
}",
    );
    go(&mut debugger, Goal::RunTo(line(5)));
    let mut progress = vec![0];
    while let Ok(LastWrite::Searching { searched }) = debugger.last_write("early", 10_000) {
        assert!((1..=10_000).contains(&(searched - progress.last().unwrap())));
        progress.push(searched);
    }
    assert_eq!(progress.len() as u64, debugger.steps().div_ceil(10_000));
    assert_eq!(writer(&mut debugger, "early"), Writer::Line(3));
    assert_eq!(writer(&mut debugger, "late"), Writer::Line(4));
}

#[test]
fn a_write_that_is_still_to_come_in_this_step_does_not_count() {
    let text = "int last;
int down(int n) {
    int own = 0;
    return own = last = n ? down(n - 1) + 1 : 0;
}
int main(void) {
    int got = 0;
    got = 8 / (down(2) - 2);
}";
    let mut debugger = debugger(text);
    debugger.set_breakpoints(&[(line(4), "n == 0".into())]);
    debugger.run(PLENTY);
    debugger.set_value("3:own", "9").unwrap();
    assert_eq!(go(&mut debugger, Goal::StepInto), Stop::Done);
    // Each call takes two steps, and the one with `n` = 1 is about to return.
    for (path, step) in [("own", 5), ("last", 5), ("2:own", 2), ("1:got", 0)] {
        assert_eq!(
            ask(&mut debugger, path, 1),
            LastWrite::After(step),
            "{path}"
        );
    }
    assert!(matches!(go(&mut debugger, Goal::Continue), Stop::Fault(_)));
    assert_eq!(ask(&mut debugger, "got", 1), LastWrite::After(0));
}

const START: &str = "#include <stdlib.h>
#include <string.h>
struct pair { int a, b; unsigned low : 2, high : 2; } pair, spare;
int global, cells[4];
void put(int *at, int value) { *at = value; }
int give(int *at) { return *at = 1; }
int same(int depth) { int x = 0; if (depth) x = same(depth - 1); return x; }
void idle(void) { for (int i = 0; i < 13000; i++) continue; }
int main(void) {
int x, y, lent, row[4], *heap = malloc(16), *alias = heap;
for (int turn = 0; turn < 2; turn++) {
";

/// Those with an address come last.
const PLACES: [&str; 17] = [
    "x",
    "y",
    "pair.low",
    "pair.high",
    "lent",
    "global",
    "pair.a",
    "pair.b",
    "cells[0]",
    "cells[1]",
    "cells[2]",
    "row[0]",
    "row[1]",
    "row[2]",
    "heap[0]",
    "heap[1]",
    "heap[2]",
];

/// A random statement, and the line that writes each of the places that it writes.
fn statement(rng: &mut Rng, own: usize) -> (String, Vec<(&'static str, usize)>) {
    let (any, other) = (PLACES[rng.usize(..17)], PLACES[rng.usize(..17)]);
    let (addressed, first, value) = (
        PLACES[rng.usize(4..17)],
        8 + 3 * rng.usize(..3),
        rng.u8(..2),
    );
    let here = |places: &[&'static str]| Vec::from_iter(places.iter().map(|&place| (place, own)));
    match rng.u8(..13) {
        0 => (format!("{any} = {value};"), here(&[any])),
        1 => (format!("{any} += 0;"), here(&[any])),
        2 => (format!("{any} = {other};"), here(&[any])),
        3 => (format!("{any} = same(2);"), here(&[any])),
        4 => (format!("if (turn > 5) {any} = same(0);"), Vec::new()),
        5 => (format!("turn < 5 || ({any} = 1);"), Vec::new()),
        6 => (format!("put(&{addressed}, {value});"), vec![(addressed, 5)]),
        7 => (
            format!("{any} = give(&{addressed});"),
            vec![(addressed, 6), (any, own)],
        ),
        8 => (
            format!("memset(&{}, 0, 5);", PLACES[first]),
            here(&PLACES[first..first + 2]),
        ),
        9 => (
            "pair = spare;".into(),
            here(&["pair.a", "pair.b", "pair.low", "pair.high"]),
        ),
        10 => (
            format!("alias[{value}] = 1;"),
            here(&[PLACES[14 + usize::from(value)]]),
        ),
        11 => (
            format!("((char *)&{addressed})[3] = 0;"),
            here(&[addressed]),
        ),
        _ => ("idle();".into(), Vec::new()),
    }
}

#[test]
fn it_agrees_with_a_log_of_every_write_in_random_programs() {
    let first_line = START.lines().count() + 1;
    for seed in 0..30 {
        let mut rng = Rng::with_seed(seed);
        let lines = first_line..first_line + 16;
        let body = Vec::from_iter(lines.clone().map(|own| statement(&mut rng, own)));
        let text = String::from_iter(body.iter().map(|(text, _)| format!("{text}\n")));
        let mut debugger = debugger(&format!("{START}{text}}}\n}}"));
        let mut log = HashMap::new();
        let turn = || lines.clone().zip(&body);
        for (number, (_, writes)) in turn().chain(turn()) {
            assert_eq!(go(&mut debugger, Goal::RunTo(line(number))), Stop::Done);
            if rng.u8(..8) == 0 {
                let place = PLACES[rng.usize(..17)];
                debugger.set_value(place, "1").unwrap();
                log.insert(place, Writer::Person);
            }
            for place in rng.choose_multiple(PLACES, 2) {
                let logged = log.get(place).copied().unwrap_or(Writer::Nothing);
                let found = writer(&mut debugger, place);
                assert_eq!(
                    found, logged,
                    "seed {seed}: {place} at line {number}\n{text}"
                );
            }
            log.extend(
                writes
                    .iter()
                    .map(|&(place, line)| (place, Writer::Line(line))),
            );
        }
    }
}
