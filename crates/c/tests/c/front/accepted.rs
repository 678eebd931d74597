use gridstep_c::LIBRARY;

use super::{analyse_files, assert_clean, cases, codes, diagnostics};

#[test]
fn correct_programs_get_no_warning() {
    for (_, text) in cases(include_str!("correct.txt")) {
        assert_clean(&text);
    }
}

#[test]
fn each_library_function_is_declared_by_its_header() {
    let undeclared = LIBRARY.iter().filter(|function| {
        let (header, name) = (function.header, function.name);
        let text = format!(
            "#include <{header}>\nint main(void) {{\n#ifndef {name}\n(void){name};\n#endif\n}}"
        );
        !diagnostics(&text).is_empty()
    });
    assert_eq!(
        undeclared.map(|function| function.name).collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn a_file_is_read_however_it_was_saved_or_pasted() {
    let text = "#define ONE \\\n 1\n// note\nint main(void) {\n int spare;\n return ONE;\n}\n";
    for saved in [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace(' ', "\u{A0}"),
        format!("\u{FEFF}{text}\u{1A}"),
    ] {
        let found: Vec<_> = diagnostics(&saved)
            .iter()
            .map(|each| (each.code, each.line, each.column))
            .collect();
        assert_eq!(found, [("unused-variable", 5, 6)], "{saved:?}");
    }
}

#[test]
fn a_forgotten_header_still_gives_its_types() {
    let found = analyse_files(&[("a.c", "int main(void) { return sqrt(4) > 1; }")]);
    let sqrt = found.units[0]
        .ir
        .functions
        .iter()
        .find(|function| function.name == "sqrt");
    assert!(sqrt.unwrap().sig.ret.is_floating());
    assert_eq!(
        codes("int main(void) { return sqrt(4) > 1; }"),
        ["missing-include"]
    );
}

#[test]
fn names_are_known_in_a_function_that_is_half_typed() {
    let text = "#include <stdio.h>\n#define SIZE 8\ntypedef struct { int row, col; } Cell;\n\
        enum way { UP, DOWN = UP + 1 };\nstatic char board[SIZE][SIZE], *names[2] = {0, 0};\n\
        int (*choose)(int);\nCell step(Cell from, const char *text) {\n\
        FILE *in = fopen(text, \"r\"), *out;\nfor (unsigned i = (int)from.row; i < ";
    let names = analyse_files(&[("a.c", text)]).names;
    let listed = names.iter().map(|each| {
        let call = if each.is_function { "()" } else { "" };
        format!("{} {}{call}: {}\n", each.line, each.name, each.detail)
    });
    insta::assert_snapshot!(listed.collect::<String>());
}

#[test]
fn a_function_that_cannot_run_is_refused_by_name_and_its_header_is_not() {
    let headers = ["locale", "signal", "stdio"]
        .map(|name| format!("#include <{name}.h>\n"))
        .concat();
    super::assert_clean(&format!("{headers}int main(void) {{ return 0; }}"));
    for call in ["signal(SIGINT, SIG_IGN)", "raise(SIGINT)", "localeconv()"] {
        let text = format!("{headers}void f(void) {{ {call}; }} int main(void) {{ return 0; }}");
        let found = super::diagnostics(&text).into_iter();
        let messages: Vec<_> = found.map(|each| each.message).collect();
        let name = call.split('(').next().unwrap();
        assert_eq!(messages, [format!("Gridstep does not support `{name}`")]);
    }
}

#[test]
fn what_gcc_may_have_is_never_refused_as_the_student_s_mistake() {
    for (text, is_doubtful) in [
        ("int main(void) { return *(int *)alloca(4); }", true),
        ("int main(void) { __auto_type n = 0; return n; }", true),
        ("int main(void) { return __builtin_popcount(0); }", true),
        ("int main(void) { __int64_t n = 0; return n; }", true),
        ("int main(void) { return __COUNTER__; }", true),
        ("#include <math.h>\nint main(void) { return FP_NAN; }", true),
        (
            "#include <errno.h>\nint main(void) { return ENOSYS; }",
            true,
        ),
        (
            "#include <inttypes.h>\nint main(void) { return *PRIuFAST32; }",
            true,
        ),
        ("#include <libgen.h>\nint main(void) {}", true),
        ("#include <stido.h>\nint main(void) {}", false),
        ("int main(void) { return SIZE; }", false),
    ] {
        let found = gridstep_c::compile(&[crate::running::source(text)]).diagnostics;
        let first = found.iter().find(|it| it.is_error());
        assert_eq!(
            first.map(gridstep_c::may_be_valid),
            Some(is_doubtful),
            "{text}"
        );
    }
}
