//! Findings that look much like right programs, and what is said once a run is over.

use std::fmt::Write;

use gridstep_c::{Debugger, Setup, ShownValue};
use gridstep_language::{SourceFile, Stop};

use crate::running::{PLENTY, debugger, program, source};

/// Each is a program and its input.
const MISTAKES: &[(&str, &str)] = &[
    (
        r#"int count[4]; for (int i = 0; i < 4; i++) count[i]++; printf("%d", count[0]);"#,
        "",
    ),
    (
        r#"int *n = malloc(16), k = 1; for (int i = 0; i < 4; i++) n[i] = n[i] + 1; printf("%d", n[k]);"#,
        "",
    ),
    (
        "int a[4], b[4]; for (int i = 0; i < 4; i++) b[i] = a[i];\nprintf(\"%d\", b[0]);",
        "",
    ),
    (
        r#"struct { char name[4]; int age; } s; strcpy(s.name, "Simba");"#,
        "",
    ),
    (
        r#"struct { char name[4]; int age; } *p = malloc(8); scanf("%s", p->name);"#,
        "Nala\n",
    ),
    (
        r#"struct { int age; char name[4], town[9]; } s[2]; char *p = s[1].name; sprintf(p + 1, "%d", 100);"#,
        "",
    ),
    (
        r#"struct { char name[4], town[9]; } s; strncpy(s.name, "a", 9);"#,
        "",
    ),
    (r#"char rows[3][4] = {"up"}; strcat(rows[0], "up");"#, ""),
    (r#"char rows[2][2] = {"up", "a"}; puts(rows[0]);"#, ""),
    (r#"char s[9] = "blocks"; strcpy(s, s + 1);"#, ""),
    (r#"char s[9] = "up"; strcat(s, s);"#, ""),
    (r#"char s[9] = "up"; sprintf(s, "%s!", s);"#, ""),
    (r#"int a[4] = {0}; memcpy(a, a + 1, 12);"#, ""),
    (
        r#"int *p; for (int i = 0; i < 2; i++) { int square = i * i; p = &square; } return *p;"#,
        "",
    ),
    (
        r#"char *p; while (1) { char word[] = "up"; p = word; break; } puts(p);"#,
        "",
    ),
    (
        r#"int *p = NULL; for (int i = 0; i < 2; i++) { int n = p ? *p : 0; p = &n; continue; }"#,
        "",
    ),
    (r#"int a[3] = {0}, i = 0; while (a[i] != 7) i++;"#, ""),
    (r#"int a[3] = {0}, *p = a; while (*p != 7) p--;"#, ""),
    (r#"int n = 0; while (n <= 0) scanf("%d", &n);"#, "abc\n5\n"),
    (
        r#"char s[9]; for (int i = 0; i < 20; i++) scanf("%[^\n]", s);"#,
        "a\nb\n",
    ),
    (
        r#"int n; char c; scanf("%d", &n); scanf("%c", &c); if (toupper(c) == 'Y') n++;"#,
        "1\ny\n",
    ),
    (
        r#"int n; char c; do { scanf("%d", &n); printf("More? "); scanf("%c", &c); } while (c == 'y');"#,
        "1\ny\n",
    ),
];

const RIGHT: &[(&str, &str)] = &[
    (
        r#"char g[2][3]; strcpy((char *)g, "abcde"); strcpy(&g[0][0], "abcde"); puts((char *)g);"#,
        "",
    ),
    (
        r#"union { char small[2], large[9]; } u; char *p = u.large; strcpy(p, "blocks");"#,
        "",
    ),
    (
        r#"struct { int n; char text[1]; } *p = malloc(20); strcpy(p->text, "blocks");"#,
        "",
    ),
    (
        r#"struct { char a[4], b[4]; } s; memset(s.a, 0, sizeof s); strcpy(s.b, "abc"); fgets(s.a, 80, stdin);"#,
        "a\n",
    ),
    (
        r#"char rows[2][2] = {"up", "a"}; printf("%.2s", rows[0]);"#,
        "",
    ),
    (
        r#"char s[20] = "up"; strcpy(s, s); strcpy(s + 3, s); sprintf(s + 6, "%s", s); memmove(s, s + 1, 4);"#,
        "",
    ),
    (
        r#"int *p; { static int kept = 1; p = &kept; } return *p;"#,
        "",
    ),
    (
        r#"for (int n = 0, *p = &n; *p < 200; ++*p) { int a[2] = {0}, *q = a; switch (n) { case 1: break; } while (1) break; *q = 1; }"#,
        "",
    ),
    (
        r#"int n = 0; { int k = 1, *p = &k; again: n += *p; if (n < 3) goto again; }"#,
        "",
    ),
    (
        r#"int n; for (int i = 0; i < 30; i++) if (scanf("%d", &n) == 0) getchar();"#,
        "abcdefghijklmnop\n",
    ),
    (
        r#"int n; char c; scanf("%d", &n); scanf(" %c", &c); if (c == 'y') n++;"#,
        "1\ny\n",
    ),
    (
        r#"int n; char c; scanf("%d", &n); scanf("%c", &c); scanf("%c", &c); if (c == 'y') n++;"#,
        "1\ny\n",
    ),
    (
        r#"int n; char c; scanf("%d", &n); scanf("%c", &c); if (c != '\n') n++;"#,
        "1\ny\n",
    ),
    (
        r#"int n; char c; scanf("%d", &n); printf("More? "); do scanf("%c", &c); while (c != 'y');"#,
        "1\ny\n",
    ),
    (
        r#"int n; char c; while (scanf("%c", &c) == 1) if (c == 'a') { scanf("%d", &n); puts("added"); }"#,
        "a 1\na 2\n",
    ),
];

fn run(text: &str, input: &str) -> (Debugger, Stop) {
    let mut debugger = debugger(text);
    debugger.type_input(input.as_bytes());
    debugger.end_input();
    let stop = debugger.run(PLENTY / 100);
    (debugger, stop)
}

#[test]
fn each_mistake_is_named() {
    let mut report = String::new();
    for (text, input) in MISTAKES {
        let (debugger, _) = run(text, input);
        assert_ne!(debugger.findings(), [], "{text}");
        writeln!(report, "\n{text}").unwrap();
        for found in debugger.findings() {
            let (kind, code) = (found.kind.as_str(), found.code);
            writeln!(
                report,
                "  {kind}[{code}]: {}\n  help: {}",
                found.message, found.help
            )
            .unwrap();
        }
    }
    insta::assert_snapshot!(report);
}

#[test]
fn right_programs_that_resemble_them_have_no_finding() {
    for (text, input) in RIGHT {
        let (debugger, stop) = run(text, input);
        assert_eq!(
            (stop, debugger.findings()),
            (Stop::Halted, &[][..]),
            "{text}"
        );
    }
}

#[test]
fn a_leftover_newline_is_shown_as_a_newline() {
    let text = r#"int n; char c, copy; scanf("%d", &n); scanf("%c", &c); copy = c;"#;
    let (debugger, _) = run(text, "1\n");
    for name in ["c", "copy"] {
        let shown = debugger.value(name);
        assert!(
            matches!(&shown, Ok(ShownValue::Scalar(text)) if text.contains("\\n")),
            "{shown:?}"
        );
    }
}

#[test]
fn a_line_is_named_with_its_file_where_there_are_several() {
    let main = source(
        "int *make(void); void drop(int *p);\nint main(void) { int *p = make(); drop(p); return *p; }",
    );
    let other = SourceFile {
        name: "cells.c".into(),
        ..source(
            "#include <stdlib.h> // For main().\nint *make(void) { return malloc(4); }\nvoid drop(int *p) { free(p); }",
        )
    };
    let mut debugger = Debugger::new(program(&[main, other]), Setup::default());
    debugger.run(PLENTY);
    assert_eq!(
        debugger.findings()[0].message,
        "`p` points to memory that was freed on line 3 of `cells.c`"
    );
}

#[test]
fn memory_that_is_never_freed_is_listed_by_line_and_is_no_finding() {
    let text = "free(malloc(4));\nmalloc(1);\nfor (int i = 0; i < 3; i++) strdup(\"up\");";
    let (debugger, _) = run(text, "");
    let words =
        "some memory was never freed: 1 byte from line 8 and 9 bytes in 3 blocks from line 9";
    assert_eq!(debugger.leaks_in_words().as_deref(), Some(words));
    assert_eq!(debugger.findings(), []);
    assert_eq!(run("malloc(1); abort();", "").0.leaks(), []);
}

#[test]
fn an_endless_loop_is_laid_at_its_own_condition() {
    for text in [
        "int i = 0, n = 0;\nwhile (i < 3) { // here\nfor (int k = 0; k < 50; k++)\nn ^= k;\n}",
        "int n = 0;\nfor (int i = 0; i < 3; i++)\nfor (int k = 0; k < 3;) // here\nn ^= k;",
        "int n = 0;\ndo {\nn = 1;\n} while (n); // here",
        "int sum(int n) {\nwhile (n) n--;\nreturn n; }\nint main(void) {\nfor (;;) // here\nsum(40); }",
    ] {
        let marked = source(text)
            .text
            .lines()
            .position(|line| line.ends_with("// here"));
        for steps in 1_000..1_005 {
            let mut debugger = debugger(text);
            debugger.run(steps);
            let mut search = gridstep_c::LoopSearch::new(debugger);
            while !search.advance(1_000) {}
            assert_eq!(
                search.places().next().map(|place| place.line - 1),
                marked,
                "{text}"
            );
        }
    }
}
