//! What the library says of mistakes, and that it says nothing of correct calls.

use std::fmt::Write;

use gridstep_c::LIBRARY;

use super::{codes, in_main, printed, run};

const MISTAKES: &[&str] = &[
    r#"printf("%d %d", 1);"#,
    r#"printf("%d", 2.5);"#,
    r#"printf("%.1f", 2);"#,
    r#"printf("%ld", -1);"#,
    r#"printf("%d", 1L << 40);"#,
    r#"printf("50% you");"#,
    r#"printf("%s", 'a');"#,
    r#"char *name = NULL; printf("%s", name);"#,
    r#"int n; printf("%d", n);"#,
    r#"char word[8]; word[0] = 'a'; puts(word);"#,
    r#"char word[2] = {'a', 'b'}; puts(word);"#,
    r#"int n = 3; scanf("%d", n);"#,
    r#"scanf("%d");"#,
    r#"float x; scanf("%.2f", &x);"#,
    r#"float x; scanf("%lf", &x);"#,
    r#"char word[4]; scanf("%s", word);"#,
    r#"char line[4]; gets(line);"#,
    r#"char line[4]; fgets(line, 80, stdin);"#,
    r#"char text[4]; sprintf(text, "%999999999d", 1);"#,
    r#"char text[5]; strcpy(text, "hello");"#,
    r#"char text[6] = "abc"; strcat(text, "def");"#,
    r#"char *text = "abc"; strcpy(text, "x");"#,
    r#"char *text = "a b"; strtok(text, " ");"#,
    r#"int *cells = malloc(8); memset(cells, 0, 8 * sizeof(int));"#,
    r#"int cells[2]; memset(cells, 0, -1);"#,
    r#"char *text = malloc(8); free(text); strcpy(text, "a");"#,
    r#"char *text = malloc(8); realloc(text, 16); free(text);"#,
    r#"int n; realloc(&n, 16);"#,
    r#"fgetc(fopen("blocks.txt", "r"));"#,
    r#"fgetc(fopen("blocks1.txt", "read"));fgetc(fopen("blocks1.txt", "R"));"#,
    r#"FILE *in = NULL; fclose(in);"#,
    r#"FILE *in = fopen("blocks1.txt", "r"); fclose(in); fgetc(in);"#,
    r#"fgetc((FILE *)"blocks1.txt");"#,
    r#"fprintf(fopen("blocks1.txt", "r"), "x");"#,
    r#"fgetc(fopen("blocks1.txt", "w"));"#,
    r#"fputs("42", fopen("out", "w")); fgetc(fopen("out", "r"));"#,
    r#"printf("%999999999d", 1);"#,
    r#"fprintf(fopen("out", "w"), "%999999999d", 1);"#,
    r#"int row = 8; assert(row < 8);"#,
    r#"abort();"#,
    r#"system("clear");"#,
];

#[test]
fn each_mistake_has_one_finding_in_plain_words() {
    let mut report = String::new();
    for body in MISTAKES {
        let debugger = run(&in_main(body), "123456789\n");
        let [finding] = debugger.findings() else {
            panic!("{body}: {:#?}", debugger.findings());
        };
        let (kind, code) = (finding.kind.as_str(), finding.code);
        writeln!(
            report,
            "{body}\n  {kind}[{code}]: {}\n  help: {}\n",
            finding.message, finding.help
        )
        .unwrap();
    }
    insta::assert_snapshot!(report);
}

#[test]
fn unset_bytes_that_a_call_does_not_use_are_no_mistake() {
    let bodies = [
        (r#"char a[9]; a[0] = 'x'; printf("%.1s", a);"#, "x"),
        (
            r#"char a[9]; a[0] = 'x'; printf("%d", memchr(a, 'x', 9) == a);"#,
            "1",
        ),
        (
            r#"char a[9], b[9]; a[0] = 'x'; strncpy(b, a, 1); putchar(b[0]);"#,
            "x",
        ),
        (
            r#"char a[9], b[9]; a[0] = 'x'; memcpy(b, a, 9); putchar(b[0]);"#,
            "x",
        ),
        (
            r#"char *a = malloc(9); *a = 'x'; a = realloc(a, 99); putchar(*a);"#,
            "x",
        ),
        (
            r#"char a[20]; fgets(a, 80, fopen("blocks1.txt", "r")); printf("%s", a);"#,
            "12 34\n",
        ),
        (
            r#"struct { char name[9]; int n; } a, b; FILE *f = tmpfile(); strcpy(a.name, "x"); a.n = 1;
            fwrite(&a, sizeof a, 1, f); rewind(f); fread(&b, sizeof b, 1, f); printf("%s%d", b.name, b.n);"#,
            "x1",
        ),
    ];
    for (body, expected) in bodies {
        let debugger = run(&in_main(body), "");
        assert_eq!(
            (printed(&debugger).as_str(), codes(&debugger)),
            (expected, vec![]),
            "{body}"
        );
    }
}

/// `run` fails the test unless each program ends, by itself or with a fault.
#[test]
fn every_function_survives_senseless_arguments() {
    const VALUES: &[&str] = &[
        "0",
        "1",
        "-1",
        "2147483647",
        "-9223372036854775807L - 1",
        "1e308",
        "text",
        "text + 99",
        "cells",
        "file",
        "(void *)0",
        "\"%s%n%*d%[\"",
        "\"w+\"",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for function in LIBRARY
        .iter()
        .filter(|function| gridstep_c::library::find(function.name).is_some())
    {
        for _ in 0..if function.header == "math.h" { 2 } else { 8 } {
            let arguments: Vec<&str> = (0..4)
                .map(|_| VALUES[random.usize(..VALUES.len())])
                .collect();
            let (name, arguments) = (function.name, arguments.join(", "));
            let text = format!(
                "void *tmpfile(); {}\nint main(void) {{ char text[8] = \"1 a\"; long cells[2]; void *file = tmpfile();\n\
                 ((int (*)()){name})({arguments}); }}",
                if name == "tmpfile" {
                    String::new()
                } else {
                    format!("int {name}();")
                },
            );
            run(&text, "1 2\n");
        }
    }
}

#[test]
fn a_va_list_that_is_misused_is_named() {
    for (body, expected) in [
        (
            "va_arg(list, int); va_arg(list, int);",
            "more values than the call gave",
        ),
        (
            "va_arg(list, double);",
            "asks for a `double`, but the call gave a whole number",
        ),
        ("va_arg(list, char);", "a type that `...` never holds"),
        ("va_list other; va_arg(other, int);", "was never started"),
        (
            r#"vprintf("%d", list); vprintf("%d", list);"#,
            "has no value to print",
        ),
    ] {
        let function = format!(
            "#include <stdio.h>\n#include <stdarg.h>\nvoid f(int n, ...) {{ va_list list; va_start(list, n); {body} }}\n"
        );
        let debugger = run(&(function + &in_main("f(1, 2);")), "");
        let last = debugger.findings().last().map(|finding| &finding.message);
        assert!(
            last.is_some_and(|message| message.contains(expected)),
            "{body}: {last:?}"
        );
    }
}

#[test]
fn an_unset_long_double_is_named_where_it_matters() {
    let debugger = run(
        &in_main("long double sum, copy = sum * 2;\nsum += 1;\nif (sum > 0) puts(\"\");"),
        "",
    );
    let messages: Vec<_> = debugger
        .findings()
        .iter()
        .map(|finding| &finding.message)
        .collect();
    assert_eq!(
        messages,
        ["`sum` was never given a value, but `sum > 0` depends on it"]
    );
}

#[test]
fn the_debugger_shows_a_long_double() {
    let debugger = run(&in_main("long double third = 1.0L / 3, half = 0.5;"), "");
    for (name, text) in [("third", "0.3333333333333333333"), ("half", "0.5")] {
        assert_eq!(
            debugger.value(name),
            Ok(gridstep_c::ShownValue::Scalar(text.into()))
        );
    }
}

#[test]
fn a_fault_on_null_tells_of_a_heap_that_was_full() {
    for usage in ["*text = 0;", r#"strcpy(text, "a");"#] {
        let debugger = run(
            &in_main(&format!("char *text = malloc(1 << 30);\n{usage}")),
            "",
        );
        let help = &debugger.findings()[0].help;
        assert!(
            help.contains("line 11 gave `NULL`, as the heap holds only 64 MB"),
            "{help}"
        );
    }
}
