//! The C library, and whole programs compared with what `cc` makes of them.

#[cfg(all(target_os = "linux", target_arch = "x86_64", target_env = "gnu"))]
mod against_cc;
mod findings;
mod streams;

use gridstep_c::{Debugger, Setup};
use gridstep_language::{Goal, Stop};

use crate::running::{go, program, source};

const HEADERS: &str = "#include <assert.h>\n#include <ctype.h>\n#include <errno.h>\n#include <limits.h>\n\
    #include <math.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n";

fn in_main(body: &str) -> String {
    format!("{HEADERS}int main(void) {{\n{body}\n}}\n")
}

/// A program that is ready to run, and can see one small file.
fn start(text: &str) -> Debugger {
    let program = program(&[source(text)]);
    let files = vec![("blocks1.txt".into(), b"12 34\n56\n".to_vec())];
    let mut debugger = Debugger::new(
        program,
        Setup {
            files,
            garbage_seed: None,
            ..Setup::default()
        },
    );
    debugger.pause_on_warnings = false;
    debugger
}

/// Runs a program to its end or its fault.
fn run(text: &str, input: &str) -> Debugger {
    let mut debugger = start(text);
    debugger.type_input(input.as_bytes());
    debugger.end_input();
    let stop = go(&mut debugger, Goal::Continue);
    assert!(matches!(stop, Stop::Halted | Stop::Fault(_)), "{stop:?}");
    debugger
}

fn printed(debugger: &Debugger) -> String {
    String::from_utf8_lossy(debugger.output()).into_owned()
}

fn codes(debugger: &Debugger) -> Vec<&'static str> {
    debugger
        .findings()
        .iter()
        .map(|finding| finding.code)
        .collect()
}
