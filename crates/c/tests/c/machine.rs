//! Linking, garbage and the limits.

use gridstep_c::{Debugger, Setup, compile};
use gridstep_language::{FindingKind, Goal, Place, SourceFile, Stop};

use crate::running::{PLENTY, debugger, go, program, source};

fn files<const COUNT: usize>(files: [(&str, &str); COUNT]) -> [SourceFile; COUNT] {
    files.map(|(name, text)| SourceFile::new(name, text))
}

#[test]
fn files_share_what_is_not_static() {
    let sources = files([
        ("count.h", "extern int total; int add(int n);"),
        (
            "main.c",
            "#include \"count.h\"\nstatic int own = 1;\nint main(void) { add(20); return total + own + add(0); }",
        ),
        (
            "count.c",
            "#include \"count.h\"\nint total = 3; static int own = 100;\nint add(int n) { total += n; return own / n; }",
        ),
    ]);
    let mut debugger = Debugger::new(program(&sources), Setup::default());
    let Stop::Fault(fault) = debugger.run(PLENTY) else {
        panic!("no fault")
    };
    assert_eq!(fault.site.place, Some(Place { file: 2, line: 3 }));
    assert!(fault.message.contains("100 / 0"), "{}", fault.message);
    assert_eq!(
        debugger.value("total"),
        Ok(gridstep_c::ShownValue::Scalar("23".into()))
    );
}

#[test]
fn a_call_must_fit_a_definition_in_another_file() {
    let compilation = compile(&files([
        ("main.c", "int half();\nint main(void) { return half(4); }"),
        ("half.c", "int half(double x) { return x / 2; }"),
    ]));
    let errors = compilation.diagnostics.iter().filter(|it| it.is_error());
    let errors: Vec<_> = errors.map(|it| (it.code, it.file, it.line)).collect();
    assert_eq!(errors, [("wrong-arguments", 0, 2)]);
}

#[test]
fn unset_memory_is_zero_or_the_seed_s_garbage() {
    let text = "int n, cells[2], *heap = malloc(4);\nprintf(\"%d %d %d %d\", n, cells[1], cells[2], *heap);";
    let program = program(&[source(text)]);
    let output = |garbage_seed| {
        let mut debugger = Debugger::new(
            program.clone(),
            Setup {
                garbage_seed,
                ..Setup::default()
            },
        );
        debugger.run(PLENTY);
        String::from_utf8_lossy(debugger.output()).into_owned()
    };
    assert_eq!(output(None), "0 0 0 0");
    assert!(output(Some(1)).split(' ').all(|number| number != "0"));
    assert_eq!(output(Some(1)), output(Some(1)));
    assert_ne!(output(Some(1)), output(Some(2)));
}

#[test]
fn a_pointer_that_was_never_set_warns_and_then_faults() {
    let mut debugger = debugger("int *p;\n*p = 1;");
    debugger.run(PLENTY);
    let found: Vec<_> = debugger
        .findings()
        .iter()
        .map(|it| (it.kind, it.message.as_str()))
        .collect();
    let warning = "`p` was never given a value, but `*p` uses it to find a place in memory";
    let fault = "`p` points nowhere, as it was never set";
    assert_eq!(
        found,
        [(FindingKind::Warning, warning), (FindingKind::Fault, fault)]
    );
}

#[test]
fn the_heap_ends_at_64_mb_and_freeing_makes_room() {
    let text = "void *a = malloc(40 << 20), *b = malloc(40 << 20), *c = malloc(-1);
        free(a);
        printf(\"%d %d %d %d\", !a, !b, !c, !malloc(40 << 20));";
    let mut debugger = debugger(text);
    assert_eq!(debugger.run(PLENTY), Stop::Halted);
    assert_eq!(debugger.output(), b"0 1 1 0");
}

#[test]
fn globals_that_are_too_large_are_refused() {
    for text in ["char a[1L << 40];", "int a[9000000], b[9000000];"] {
        let compilation = compile(&[source(&format!("{text} int main(void) {{}}"))]);
        assert!(compilation.program.is_none(), "{text}");
    }
}

#[test]
fn heavy_steps_use_up_a_budget_sooner() {
    let mut debugger = debugger("static char a[1 << 20];\nfor (;;) memset(a, 1, sizeof a);");
    assert_eq!(debugger.run(10_000), Stop::Budget);
    assert!(debugger.steps() < 30, "{}", debugger.steps());
}

#[test]
fn every_endless_loop_takes_steps() {
    for text in [
        "a: goto a;",
        "a: goto b; { b: goto a; }",
        "while (1);",
        "do; while (1);",
        "for (({ for (;;); });;);",
    ] {
        assert_eq!(
            go(&mut debugger(text), Goal::Continue),
            Stop::Budget,
            "{text}"
        );
    }
}

#[test]
fn a_function_may_have_more_variables_than_registers() {
    let variables: String = (1..750)
        .map(|n| format!("int v{n} = v{} + 1;\n", n - 1))
        .collect();
    let mut debugger = debugger(&format!("int v0 = 0;\n{variables}return v749;"));
    debugger.run(PLENTY);
    assert_eq!(debugger.exit_code(), Some(749));
}
