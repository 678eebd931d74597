//! What happens before a run: errors, warnings, names and limits.

mod accepted;
mod limits;
mod messages;
mod preprocessor;
mod random;

use gridstep_c::front::{Analysis, analyse};
use gridstep_language::{Diagnostic, SourceFile};

fn analyse_files(files: &[(&str, &str)]) -> Analysis {
    let source = |&(name, text): &(&str, &str)| SourceFile::new(name, text);
    analyse(&files.iter().map(source).collect::<Vec<_>>())
}

fn diagnostics(text: &str) -> Vec<Diagnostic> {
    analyse_files(&[("a.c", text)]).diagnostics
}

fn codes(text: &str) -> Vec<&'static str> {
    diagnostics(text).iter().map(|each| each.code).collect()
}

#[track_caller]
fn assert_clean(text: &str) {
    assert_eq!(diagnostics(text), [], "{text}");
}

/// The cases of a file in which each starts with `== name`. One that does not mention `main` is
/// the body of one, with some variables to hand.
fn cases(file: &str) -> impl Iterator<Item = (&str, String)> {
    const START: &str = "#include <stdio.h>\n#include <string.h>\n\
        struct cell { int row, col; } man, *at;\n\
        int n, board[8][8]; char c, word[9]; double x; FILE *in;\nint main(void) {\n";
    file.split("\n== ").skip(1).map(|case| {
        let (name, text) = case.split_once('\n').unwrap();
        let is_whole = text.to_lowercase().contains("main");
        (
            name,
            if is_whole {
                format!("{text}\n")
            } else {
                format!("{START}{text}\nreturn 0;\n}}\n")
            },
        )
    })
}
