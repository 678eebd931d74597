use std::fmt::Write;

use gridstep_language::Diagnostic;

use super::{analyse_files, cases, diagnostics};

const MISTAKES: &str = include_str!("mistakes.txt");

fn fixed(text: &str, diagnostic: &Diagnostic) -> Option<String> {
    let fix = diagnostic.fixes.first()?;
    let mut text = text.to_owned();
    text.replace_range(fix.range.clone(), &fix.replacement);
    Some(text)
}

#[test]
fn every_message() {
    let mut report = String::new();
    for (name, text) in cases(MISTAKES) {
        writeln!(report, "== {name}").unwrap();
        for found in diagnostics(&text) {
            let Diagnostic {
                code,
                message,
                help,
                ..
            } = &found;
            let line = text.lines().nth(found.line - 1).unwrap_or_default();
            let (severity, marked) = (found.severity.as_str(), &text[found.range.clone()]);
            writeln!(report, "{severity}[{code}]: {message}\n  help: {help}").unwrap();
            writeln!(report, "  at {marked:?} in: {}", line.trim()).unwrap();
            if let Some(fix) = found.fixes.first() {
                let old = &text[fix.range.clone()];
                writeln!(report, "  fix: {old:?} to {:?}", fix.replacement).unwrap();
            }
        }
    }
    insta::assert_snapshot!(report);
}

#[test]
fn each_mistake_is_named_once_and_its_fix_leaves_nothing_wrong() {
    let mut failures = Vec::new();
    for (name, text) in cases(MISTAKES) {
        for text in [format!("\u{FEFF}{}", text.replace('\n', "\r\n")), text] {
            match &diagnostics(&text)[..] {
                [only] => {
                    let left = fixed(&text, only).map(|text| diagnostics(&text));
                    failures.extend(left.into_iter().flatten().map(|left| (name, left.message)));
                }
                other => failures.push((name, format!("{} diagnostics", other.len()))),
            }
        }
    }
    assert_eq!(failures, []);
}

#[test]
fn a_division_by_an_undeclared_function_is_not_taken_for_one_of_whole_numbers() {
    let found = super::codes("int main(void) { double x = 1 / root(3); return x; }");
    assert!(!found.contains(&"integer-division"), "{found:?}");
}

#[test]
fn a_mistake_in_a_header_is_shown_there_once() {
    let found = analyse_files(&[
        ("a.c", "#include \"b.h\"\nint main(void) { return 0; }"),
        ("b.c", "#include \"b.h\"\n"),
        ("b.h", "\nint é = 1, size = sise;"),
    ]);
    let places: Vec<_> = found
        .diagnostics
        .iter()
        .filter(|each| each.code == "undeclared")
        .map(|each| (each.file, each.line, each.column))
        .collect();
    assert_eq!(places, [(2, 2, 19)]);
}

#[test]
fn files_are_checked_against_one_another() {
    let main = ("a.c", "int main(void) { return twice(1); }");
    let said = |other| {
        let found = analyse_files(&[main, ("b.c", other)]).diagnostics;
        found
            .into_iter()
            .map(|each| each.message)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        said("int twice(int n) { return 2 * n; }"),
        ["`twice` is called before it is declared"]
    );
    assert_eq!(
        said("static int twice(int n) { return 2 * n; }"),
        ["`twice` is not defined"]
    );
    assert_eq!(
        said("int main(void) { return 0; }")[1],
        "`main` is defined for two `.c` files, first on line 1 of `a.c`"
    );
    let twice = analyse_files(&[
        ("a.c", "int count; int main(void) {}"),
        ("b.c", "int count;"),
    ]);
    assert_eq!(twice.diagnostics[0].code, "redefined");
}
