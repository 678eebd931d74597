//! Cases in C that call the student's functions, with `code` and `support`.

use gridstep_judge::{Exhibit, Failure, Status};

use super::*;

pub const LISTS: &str = r#"gridstep = 1
title = "Lists"
language = "c"

[solution]
name = "list.c"
text = '''
#include <stddef.h>
struct node { int value; struct node *next; };
int total(struct node *list) { return list ? list->value + total(list->next) : 0; }
struct node *reverse(struct node *list) {
    struct node *done = NULL;
    while (list) { struct node *next = list->next; list->next = done; done = list; list = next; }
    return done;
}
'''

[[part]]
name = "total"

[[part.case]]
code = '''struct node b = {2, NULL}, a = {5, &b}; printf("%d", total(&a));'''
output = "7"

[[part.case]]
code = '''
struct node secret = {4242, NULL};
printf("%d", total(&secret));
'''
output = "4242"
hidden = true

[[part]]
name = "reverse"
support = '''
static void show(struct node *list) {
    for (int size = 0; list; list = list->next, size++) printf("%d ", list->value);
}
'''

[[part.case]]
code = '''
struct node b = {2, NULL}, a = {5, &b};
show(reverse(&a));
'''
output = "2 5 "
"#;

const NODE: &str = "struct node { int value; struct node *next; };\n";
const TOTAL: &str =
    "int total(struct node *p) { int n = 0; for (; p; p = p->next) n += p->value; return n; }\n";
const REVERSE: &str = "struct node *reverse(struct node *p) { struct node *r = 0; \
    while (p) { struct node *n = p->next; p->next = r; r = p; p = n; } return r; }\n";

/// An exercise in C with one part, whose fields and cases these are.
pub fn with_part(rest: &str) -> String {
    format!("gridstep = 1\ntitle = \"T\"\nlanguage = \"c\"\n[[part]]\nname = \"p\"\n{rest}\n")
}

pub fn check_c(exercise: &str, source: &str) -> Report {
    check(exercise, &code("list.c", source))
}

#[track_caller]
pub fn failure(report: &Report, part: &str) -> Failure {
    let found = report.part(part).and_then(|part| part.failure.clone());
    found.unwrap_or_else(|| panic!("{part} does not fail: {}", report.headline()))
}

#[track_caller]
pub fn assert_passes(exercise: &str, source: &str) {
    let report = check_c(exercise, source);
    assert!(report.passed(), "{}\n{source}", report.headline());
}

#[test]
fn right_functions_pass_whatever_else_is_in_the_file() {
    let around = [
        ("", ""),
        ("", "// no new line at the end"),
        ("", "int main(void) { return total(0); }"),
        ("#include <stdio.h>\n", "void main() { puts(\"7\"); }"),
        ("", "main() { }"),
        (
            "int main(int argc, char **argv);\n",
            "int main(int argc, char **argv) { return 0; }",
        ),
        ("int length(void);\n", "int main(void) { return length(); }"),
        ("", "void show(void) {}\nint a, b;"),
        ("typedef int show;\n", ""),
        ("#define size 10\n", ""),
        ("#define show(x) x\n", ""),
        ("#define printf(...)\n#define main other\n", ""),
        ("#define int long\n", ""),
        (
            "typedef char *key_t;\nint remove(int x) { return x; }\nint div, index;\n",
            "",
        ),
        ("static int strlen(char *s) { return *s; }\n", ""),
        (
            "",
            "void *fresh(void) { return malloc(strlen(\"no header\")); }",
        ),
        ("#if 0\nint total;\n#endif\n", ""),
    ];
    for (before, after) in around {
        let node = if before.contains("int long") {
            ""
        } else {
            NODE
        };
        let start = if node.is_empty() { NODE } else { "" };
        assert_passes(
            LISTS,
            &format!("{start}{before}{node}{TOTAL}{REVERSE}{after}"),
        );
    }
    assert_passes(
        LISTS,
        &format!("{NODE}static {TOTAL}static inline {REVERSE}"),
    );
    let strictly = check_with(LISTS, &read(LISTS).solution().unwrap(), STRICT);
    assert_eq!(strictly.headline(), "Everything passes.");
}

#[test]
fn the_code_follows_the_file_that_has_the_functions_and_sees_its_macros() {
    let header =
        format!("#ifndef LIST_H\n#define LIST_H\n{NODE}int total(struct node *);\n#endif\n");
    let files = vec![
        file(
            "main.c",
            "#include \"list.h\"\nvoid show(void) {}\nint main(void) { return total(0); }",
        ),
        file("list.h", &header),
        file(
            "list.c",
            &format!("#include \"list.h\"\n{TOTAL}static {REVERSE}"),
        ),
    ];
    let report = check(
        LISTS,
        &Code {
            files,
            ..Code::default()
        },
    );
    assert_eq!(report.headline(), "Everything passes.");
    let macros = with_part("[[part.case]]\ncode = 'printf(\"%d\", SQUARE(MOST));'\noutput = '9'");
    assert_passes(&macros, "#define MOST 3\n#define SQUARE(x) ((x) * (x))\n");
}

#[test]
fn a_missing_or_mistyped_function_fails_only_its_own_part() {
    let mistakes = [
        ("", "the program has no function `total`", "write it"),
        (
            "int total(struct node *);\n",
            "the program has no function `total`",
            "write it",
        ),
        (
            "int totl(struct node *p) { return 7; }\n",
            "no function `total`",
            "it has `totl`",
        ),
        (
            "int Total(struct node *p) { return 7; }\n",
            "no function `total`",
            "it has `Total`",
        ),
        (
            "int total(struct node p) { return 7; }\n",
            "does not fit the program",
            "as the brief gives",
        ),
        (
            "int total(struct node *p, int n) { return 7; }\n",
            "does not fit the program",
            "as the brief gives",
        ),
        (
            "void total(struct node *p) { }\n",
            "does not fit the program",
            "as the brief gives",
        ),
        (
            "double total(struct node *p) { return 7; }\n",
            "should be `7`",
            "as the brief gives",
        ),
    ];
    for (total, words, help) in mistakes {
        let report = check_c(LISTS, &format!("{NODE}{total}{REVERSE}"));
        let failure = failure(&report, "total");
        assert_says(&failure.sentence, words);
        assert_says(&failure.help.unwrap(), help);
        assert_eq!(
            failure.line.map(|line| line.number),
            total.contains('{').then_some(2),
            "{total}"
        );
        assert_eq!(
            report.part("reverse").unwrap().status,
            Status::Pass,
            "{total}"
        );
    }
}

#[test]
fn a_program_that_does_not_compile_is_told_its_own_error() {
    let report = check_c(
        LISTS,
        &format!("{NODE}int total(struct node *p) {{\n return 7\n}}"),
    );
    assert_says(&report.headline(), "It does not compile: line 3");
    assert!(!report.needs_person);
    let unclosed = check_c(
        LISTS,
        &format!("{NODE}int total(struct node *p) {{\n return 7;\n"),
    );
    assert_says(&unclosed.headline(), "It does not compile: line 2");
}

#[test]
fn a_part_that_runs_the_whole_program_needs_a_main_and_the_others_do_not() {
    let exercise = format!("{LISTS}[[part]]\nname = \"whole\"\n[[part.case]]\noutput = \"\"\n");
    let exercise = exercise.replace("return done;\n}", "return done;\n}\nint main(void) {}");
    let report = check_c(&exercise, &format!("{NODE}{TOTAL}{REVERSE}"));
    assert_says(&failure(&report, "whole").sentence, "no `main`");
    assert_eq!(report.lead().unwrap().name, "whole");
    assert_passes(
        &exercise,
        &format!("{NODE}{TOTAL}{REVERSE}int main(void) {{}}"),
    );
}

#[test]
fn exiting_early_or_printing_for_the_case_does_not_pass() {
    let verdicts = with_part(
        "[[part.case]]\ncode = 'if (is_even(4)) puts(\"ok\");'\noutput = \"ok\\n\"\nprints = ''",
    );
    let cheats = [
        (
            "int is_even(int n) { puts(\"ok\"); exit(0); }",
            "ends the program",
        ),
        (
            "int is_even(int n) { puts(\"ok\"); _Exit(0); }",
            "ends the program",
        ),
        (
            "void f(void) {}\nint is_even(int n) { atexit(f); puts(\"ok\"); exit(0); }",
            "ends the program",
        ),
        (
            "int is_even(int n) { puts(\"ok\"); return 0; }",
            "should print",
        ),
        (
            "void f(void) { puts(\"ok\"); }\nint is_even(int n) { atexit(f); return 0; }",
            "should print",
        ),
        (
            "int is_even(int n) { return 0; }\nint main(void) { puts(\"ok\"); }",
            "should be `ok`",
        ),
        (
            "int is_even(int n) { return 0; }\n#define if(x)",
            "should be `ok`",
        ),
        (
            "#define is_even(n) (puts(\"ok\"), 0)",
            "no function `is_even`",
        ),
    ];
    for (source, words) in cheats {
        let source = format!("#include <stdio.h>\n#include <stdlib.h>\n{source}");
        assert_says(&failure(&check_c(&verdicts, &source), "p").sentence, words);
    }
    let own_printf = "int putchar(int);\nint printf(const char *f, ...) { return putchar('7'); }\n\
        int total(struct node *p) { return 0; }";
    assert_says(
        &failure(&check_c(LISTS, &format!("{NODE}{own_printf}")), "total").sentence,
        "but is `0`",
    );
    let prints = "#include <stdio.h>\nstruct node *reverse(struct node *p) {\n\
        if (p) { reverse(p->next);\nprintf(\"%d \", p->value); }\nreturn NULL; }";
    let failure = failure(&check_c(LISTS, &format!("{NODE}{prints}")), "reverse");
    assert_says(
        &failure.sentence,
        "prints something that the case's own code should print",
    );
    assert_eq!(failure.line.unwrap().number, 5);
}

#[test]
fn a_function_may_print_and_may_exit_where_the_case_asks_for_that() {
    let source = "#include <stdio.h>\n#include <stdlib.h>\n\
        void say(int n) { if (n < 0) exit(2); printf(\"%d\", n); }\nint count(int n) { say(n); return n; }";
    let cases = [
        "code = 'say(3);'\noutput = '3'",
        "code = 'say(3); printf(\"\\n\"); exit(0);'\noutput = \"3\\n\"",
        "code = 'printf(\" %d\", count(3));'\noutput = '3 3'",
        "code = 'if (count(3) != 3) puts(\"wrong count\");'\noutput = '3'",
        "code = 'say(3); for (int i = 0; i < 0; i++) printf(\"%d\", i);'\noutput = '3'",
        "code = 'say(-1);'\nexit = 2",
        "code = 'say(atoi(argv[1]));'\nargs = ['8']\noutput = '8'",
    ];
    for case in cases {
        let solution = format!("[solution]\nname = 'a.c'\ntext = '''\n{source}'''");
        let exercise = with_part(&format!("[[part.case]]\n{case}\n{solution}"));
        assert_passes(&exercise, source);
        assert_passes(&read(&filled(&exercise)).students_copy().unwrap(), source);
    }
}

#[test]
fn a_crash_names_only_a_line_of_the_students() {
    let report = check_c(
        LISTS,
        &format!("{NODE}int total(struct node *p) {{\nreturn p->next->next->value; }}"),
    );
    assert_eq!(failure(&report, "total").line.unwrap().number, 3);
    let exercise = with_part("[[part.case]]\ncode = 'printf(\"%d\", *first());'\noutput = '1'");
    let source = "int *first(void) { return 0; }".to_owned() + &"\n".repeat(20);
    let failure = failure(&check_c(&exercise, &source), "p");
    assert_says(&failure.sentence, "it crashes");
    assert_eq!(failure.line, None);
    let shows_code =
        |one: &Exhibit| matches!(one, Exhibit::Text { text, .. } if text.contains("*first()"));
    assert!(failure.exhibits.iter().any(shows_code));
}

#[test]
fn a_mistake_in_the_lecturers_code_is_the_lecturers() {
    let student = format!("{NODE}{TOTAL}{REVERSE}");
    let mistakes = [
        ("total(&secret));", "total(&secret);", 28),
        ("total(&secret));", "total(&secrets));", 28),
        ("list->value);\n}", "list->valeu);\n}", 37),
    ];
    for (right, wrong, line) in mistakes {
        let exercise = LISTS.replace(right, wrong);
        let report = check_c(&exercise, &student);
        assert!(report.needs_person, "{wrong}");
        assert_says(
            &report.headline(),
            &format!("does not compile, on line {line} of its file"),
        );
        assert!(!report.headline().contains("secret"));
        let exercise = read(&exercise);
        let refused = exercise.students_copy().err().map(|error| error.line);
        assert_eq!(refused, (!wrong.contains("secret")).then_some(line));
        let trial = exercise.try_solution(exercise.solution().unwrap(), Options::default());
        let failed = trial.finish().unwrap().failures.remove(0);
        assert_eq!(failed.line, Some(line));
        assert_says(&failed.sentence, "does not compile with the solution");
    }
    let unsolved = with_part("[[part.case]]\ncode = 'printf(\"%d\", 1)'\noutput = '1'");
    assert!(check_c(&unsolved, &student).needs_person);
}

#[test]
fn nothing_of_a_hidden_cases_code_reaches_a_student() {
    let report = check_c(
        LISTS,
        &format!("{NODE}int total(struct node *p) {{ return 7; }}\n{REVERSE}"),
    );
    let failure = Failure {
        in_full: None,
        ..failure(&report, "total")
    };
    assert_eq!(failure.sentence, "It fails a hidden case.");
    let all_hidden = format!("{LISTS}hidden = true\n");
    let copy = read(&all_hidden).students_copy().unwrap();
    for secret in ["secret", "4242", "show"] {
        assert!(!format!("{failure:?}{copy}").contains(secret), "{secret}");
    }
    assert_passes(
        &read(LISTS).students_copy().unwrap(),
        &format!("{NODE}{TOTAL}{REVERSE}"),
    );
}

#[test]
fn the_solution_fills_in_what_the_code_prints() {
    let exercise = read(&LISTS.replace("output = \"2 5 \"\n", ""));
    let trial = exercise.try_solution(exercise.solution().unwrap(), Options::default());
    assert_eq!(trial.finish().unwrap().text, LISTS);
}

#[test]
fn the_code_follows_the_students_file_and_not_a_provided_one() {
    let provide = "[provide]\n'lib.h' = 'int one(void), two(void);'\n\
        'lib.c' = 'int one(void) { return 1; } int two(void) { return 2; } int main(void) { return gone(); }'\n[[part]]";
    let case = "[[part.case]]\ncode = 'printf(\"%.1f\", mean(one(), two()));'\noutput = '1.5'";
    let exercise = with_part(case).replacen("[[part]]", provide, 1);
    assert_passes(
        &exercise,
        "#include \"lib.h\"\nstatic double mean(int a, int b) { return (a + b) / 2.0; }",
    );
}

#[test]
fn a_missing_type_is_the_students_mistake_though_it_reads_as_one_of_grammar() {
    let uses = [
        "[[part.case]]\ncode = 'Node a = {1}; f();'",
        "[[part.case]]\ncode = 'int n = 2; f(n * n); Node *a = NULL;'",
        "[[part.case]]\ncode = 'f(&(Node){1});'",
        "support = 'Node *fresh(void) { return 0; }'\n[[part.case]]\ncode = 'f();'",
        "support = 'static void show(const Node *list) {}'\n[[part.case]]\ncode = 'f();'",
    ];
    for rest in uses {
        let report = check_c(&with_part(&format!("{rest}\noutput = ''")), "void f() {}");
        assert_says(
            &failure(&report, "p").sentence,
            "the program has no type `Node`",
        );
    }
}

#[test]
fn each_byte_must_be_printed_by_the_code_that_should_print_it() {
    let some_of_it = "#include <stdio.h>\nstruct node *reverse(struct node *p) {\n\
        printf(\"%d \", p->next->value); p->next = NULL; return p; }";
    for copy in [LISTS, &read(LISTS).students_copy().unwrap()] {
        let report = check_c(copy, &format!("{NODE}{some_of_it}"));
        assert_says(
            &failure(&report, "reverse").sentence,
            "own code should print",
        );
    }

    let say = |body: &str| format!("#include <stdio.h>\nint say(void) {{ {body} }}");
    let (right, cheat) = (
        say("puts(\"hi\"); return 1;"),
        say("puts(\"hi\\nhi\"); return 0;"),
    );
    let code = "[[part.case]]\ncode = 'if (say()) puts(\"hi\");'";
    let unsaid = with_part(&format!("{code}\noutput = \"hi\\nhi\\n\""));
    for source in [&right, &cheat] {
        let report = check_c(&unsaid, source);
        assert!(report.needs_person);
        assert_says(&report.headline(), "can add `prints` or a solution");
    }
    let trial = read(&unsaid).try_solution(super::code("a.c", &right), Options::default());
    let said = trial.finish().unwrap().text;
    assert_says(&said, "prints = \"hi\\n\"");
    assert_passes(&said, &right);
    assert_says(
        &check_c(&said, &cheat).headline(),
        "should themselves print `hi`, but",
    );

    let pattern = with_part(&format!("{code}\nmatches = '^hi$'\nprints = ''"));
    assert_passes(&pattern, &right);
    assert_says(
        &check_c(&pattern, &cheat).headline(),
        "own code should print",
    );
}

#[test]
fn a_call_of_an_unwritten_function_fails_only_the_cases_that_reach_it() {
    let callers = [
        "int main(void) { reverse(0); }",
        "struct node *reverse(struct node *);\nvoid twice(struct node *p) { reverse(reverse(p)); }",
    ];
    for caller in callers {
        let source = code("list.c", &format!("{NODE}{TOTAL}{caller}"));
        let report = check(LISTS, &source);
        assert_eq!(report.part("total").unwrap().status, Status::Pass);
        assert_says(
            &failure(&report, "reverse").sentence,
            ": the program has no function `reverse`.",
        );
        let (exercise, build) = (read(LISTS), Build::new(source));
        let mut errors = build
            .compilation()
            .diagnostics
            .iter()
            .filter(|one| one.is_error());
        assert!(errors.all(|error| exercise.assignment().excuses(error)));
        assert!(exercise.assignment().load(&build, None, &[]).is_ok());
    }
    // One is a helper in `support`, and Gridstep's library may lack the other.
    for name in ["show", "strfry"] {
        let source = format!("{NODE}{TOTAL}{REVERSE}void f(void) {{ {name}(0); }}");
        assert!(check_c(LISTS, &source).needs_person, "{name}");
    }
}

#[test]
fn a_usage_message_may_name_the_program_and_is_told_where_to_go() {
    let exercise = with_part("[[part.case]]\noutput = 'Usage: ./list key'").replacen(
        "[[part]]",
        "submit = ['list.c']\n[[part]]",
        1,
    );
    let source = "#include <stdio.h>\nint main(int n, char **v) { fprintf(stdout, \"Usage: %s key\", v[0]); }";
    assert_passes(&exercise, source);
    let report = check_c(&exercise, &source.replace("stdout", "stderr"));
    assert_says(
        &failure(&report, "p").help.unwrap(),
        "`stderr`, which is not judged",
    );
}

#[test]
fn only_a_provided_header_has_macros_that_print_for_the_case() {
    let case =
        with_part("[[part.case]]\ncode = 'if (is_even(4)) puts(\"ok\");'\noutput = \"ok\\n\"");
    let header = "#define is_even(n) (puts(\"ok\"), 0)\n";
    let files = vec![file("a.c", "#include \"a.h\"\n"), file("a.h", header)];
    let code = Code {
        files,
        ..Code::default()
    };
    assert_says(&check(&case, &code).headline(), "no function `is_even`");
    let provided = format!("{case}[provide]\n'a.h' = '''{header}'''");
    assert!(check(&provided, &code).passed());
}

#[test]
fn with_no_solution_a_name_that_no_student_was_told_of_costs_nobody_marks() {
    let exercise = |code: &str, is_hidden: bool| {
        with_part(&format!(
            "[[part.case]]\ncode = '{code}'\noutput = ''\nhidden = {is_hidden}"
        ))
        .replace(
            "[[part]]",
            "brief = 'Write `total`, of each `value` up to `MOST`.'\n[[part]]",
        )
    };
    let student = format!("{NODE}{TOTAL}");
    for (code, name) in [
        ("int sum = total(0); return summ;", "summ"),
        ("totl(0);", "totl"),
        ("struct node a; a.valeu = 1;", "valeu"),
    ] {
        for is_hidden in [false, true] {
            let report = check_c(&exercise(code, is_hidden), &student);
            assert!(report.needs_person, "{code}");
            assert_says(&report.headline(), "Line 8 of the exercise's file");
            assert_eq!(report.headline().contains(name), !is_hidden);
        }
    }
    for code in ["return MOST;", "reverse(0);", "struct node a; a.count = 1;"] {
        let report = check_c(&exercise(code, false), &student);
        assert_eq!(report.parts[0].status, Status::Fail, "{code}");
    }
}

#[test]
fn the_code_needs_no_header_of_the_students() {
    let exercise = with_part(
        "[[part.case]]\ncode = 'uint8_t one = LLONG_MAX > 0; printf(\"%d\", same(INT_MAX - one));'\noutput = '2147483646'",
    );
    for before in [
        "",
        "#include <limits.h>\n",
        "#define INT_MAX 2147483647\ntypedef unsigned char uint8_t;\n",
    ] {
        assert_passes(
            &exercise,
            &format!("{before}int same(int n) {{ return n; }}"),
        );
    }
}

#[test]
fn the_library_does_not_stand_in_for_a_function_that_is_asked_for() {
    let own = "int abs(int n) { return n < 0 ? -n : n; }";
    let plain = with_part("[[part.case]]\ncode = 'printf(\"%d\", abs(-3));'\noutput = '3'");
    for fields in [
        "starter = { name = 'a.c', text = 'int abs(int n) { return 0; }' }".into(),
        format!("brief = 'Write `abs`.'\nsolution = {{ name = 'a.c', text = '{own}' }}"),
    ] {
        let exercise = plain.replace("[[part]]", &format!("{fields}\n[[part]]"));
        assert_passes(&exercise, own);
        assert_says(
            &failure(&check_c(&exercise, "int x;"), "p").sentence,
            "no function `abs`",
        );
    }
    assert_passes(&plain, "int x;");
}

#[test]
fn the_students_constants_and_tags_may_have_names_from_support() {
    let exercise = with_part(
        "support = 'struct pair { int a, b; }; enum { ONE = 1, MOST }; int show;'\n[[part.case]]\n\
         code = 'struct pair p = {ONE, MOST}; printf(\"%d\", same(p.b + show));'\noutput = '2'",
    );
    for header in [
        "struct pair { char *text; };",
        "enum side { LEFT, MOST = 9, show };",
        "const int MOST = 9;",
        "#define MOST 9",
    ] {
        let source = "#include \"a.h\"\nint same(int n) { return n; }";
        let files = vec![file("a.c", source), file("a.h", header)];
        let report = check(
            &exercise,
            &Code {
                files,
                ..Code::default()
            },
        );
        assert_eq!(report.headline(), "Everything passes.", "{header}");
    }
}

#[test]
fn a_header_is_found_under_the_name_that_the_exercise_asks_for() {
    let exercise = with_part("[[part.case]]\noutput = ''").replace(
        "[[part]]",
        "submit = ['one.c', 'one.h']\n\
         provide = { 'main.c' = \"#include \\\"one.h\\\"\\nint main(void) { return one(); }\" }\n[[part]]",
    );
    for (sent, included) in [
        ("One.h", "One.h"),
        ("one (1).h", "one.h"),
        ("ann_one.h", "one.h"),
    ] {
        let source = format!("#include \"{included}\"\nint one(void) {{ return 1; }}");
        let files = vec![file("one.c", &source), file(sent, "int one(void);")];
        let report = check(
            &exercise,
            &Code {
                files,
                ..Code::default()
            },
        );
        assert_eq!(report.headline(), "Everything passes.", "{sent}");
    }
}

#[test]
fn the_file_with_the_routines_counts_before_one_that_has_none() {
    let lc3 =
        with_part("call = 'ZERO'\n[[part.case]]\nexpect = { R0 = 0 }").replace("\"c\"", "\"lc3\"");
    let list = format!("{NODE}{TOTAL}{REVERSE}");
    let in_c = [("ann/main.c", "int main(void) {}"), ("ann/tree.c", &list)];
    let in_lc3 = [
        ("ann/main.asm", ".ORIG x3000\nHALT\n.END"),
        (
            "ann/zero.asm",
            ".ORIG x3000\nHALT\nZERO AND R0, R0, #0\nRET\n.END",
        ),
    ];
    for (exercise, files) in [(LISTS, in_c), (&lc3, in_lc3)] {
        assert_eq!(headline_of(exercise, &files), "Everything passes.");
    }
}

#[test]
fn code_that_may_not_fit_the_lecturers_own_prototype_costs_nobody_marks() {
    let (two, three) = (
        "int add(int a, int b) { return a + b; }",
        "int add(int a, int b, int c) { return a + b; }",
    );
    let exercise = |top: &str, call: &str, is_provided: bool| {
        let code = format!("int n = 1; printf(\"%d\", {call});");
        let main = format!("#include <stdio.h>\nint add(int, int);\nint main(void) {{ {code} }}");
        let case = match is_provided {
            true => format!("[provide]\n'main.c' = '''{main}'''"),
            false => format!("code = '{code}'"),
        };
        with_part(&format!("[[part.case]]\noutput = '3'\n{case}"))
            .replace("[[part]]", &format!("{top}\n[[part]]"))
    };
    let solution = format!("solution = {{ name = 'a.c', text = '{two}' }}");
    for top in [
        "brief = 'Write `int add(int a, int b)`.'",
        "starter = { name = 'a.c', text = 'int add(int x, int y) { return 0; }' }",
        &solution,
    ] {
        for (call, is_provided) in [
            ("add(n, 2, 3)", false),
            ("add(&n, 2)", false),
            ("add(n)", true),
        ] {
            let report = check_c(&exercise(top, call, is_provided), two);
            assert!(report.needs_person, "{top} {call}");
        }
        let report = check_c(&exercise(top, "add(n, 2)", false), three);
        assert_says(&failure(&report, "p").sentence, "takes 3 arguments");
    }
    let untold = exercise("", "add(n, 2)", false);
    assert_says(&check_c(&untold, three).headline(), "no prototype");
    let copy = untold.replace("[[part.case]]", "withheld = 1\n[[part.case]]");
    assert_says(&failure(&check_c(&copy, three), "p").sentence, "takes 3");
}

#[test]
fn a_students_macro_in_a_provided_file_is_the_students_code() {
    let exercise = with_part(
        "forbid = ['while']\n[[part.case]]\noutput = \"ok\\n\"\nprints = ''\n[provide]\n'main.c' = '''\n\
         #include <stdio.h>\n#include \"a.h\"\nint main(void) { if (is_even(4)) puts(\"ok\"); }'''",
    );
    let headline = |exercise: &str, body: &str| {
        let header = format!("#define LOG(s) puts(s)\n#define is_even(n) {body}");
        check(exercise, &code("a.h", &header)).headline()
    };
    assert_eq!(headline(&exercise, "(n % 2 == 0)"), "Everything passes.");
    assert_says(
        &headline(&exercise, "(LOG(\"ok\"), 0)"),
        "cannot tell who printed",
    );
    let looping = "({ int k = n; while (k > 1) k -= 2; !k; })";
    assert_says(&headline(&exercise, looping), "uses `while`");
    let asked =
        format!("{exercise}\n[starter]\nname = 'a.h'\ntext = '#define is_even(n) !puts(\"\")'");
    assert_eq!(headline(&asked, "!puts(\"ok\")"), "Everything passes.");
}

#[test]
fn functions_are_found_in_files_that_do_not_call_each_other_and_not_in_old_copies() {
    let exercise = format!("{LISTS}[[part]]\nname = \"whole\"\n[[part.case]]\noutput = \"\"\n");
    let [total, reverse, wrong] = [TOTAL, REVERSE, &REVERSE.replace("return r", "return 0")]
        .map(|own| format!("#include \"list.h\"\n{own}"));
    let calling =
        format!("{total}struct node *reverse(struct node *);\nint main(void) {{ reverse(0); }}");
    let (idle, both) = ("int main(void) {}", format!("{total}{REVERSE}"));
    let folders: [&[(&str, &str)]; 4] = [
        &[("main.c", idle), ("list.c", &both)],
        &[
            ("main.c", idle),
            ("a.c", &total),
            ("b.c", &reverse),
            ("a backup.c", &wrong),
        ],
        &[
            ("main.c", &calling),
            ("r.c", &reverse),
            ("backup.c", &wrong),
        ],
        &[
            ("main.c", &calling),
            ("r.c", &reverse),
            ("r - Copy.c", &wrong),
            ("r_old.c", &wrong),
        ],
    ];
    for folder in folders {
        let headline = headline_of(&exercise, &[folder, &[("list.h", NODE)]].concat());
        assert_eq!(headline, "Everything passes.", "{folder:?}");
    }
}

#[test]
fn the_work_is_found_among_other_programs_starters_and_headers() {
    let exercise = |top: &str| {
        let starter = "starter = { name = 'sum.c', text = 'int main(void) {}' }";
        with_part("[[part.case]]\nexit = 7")
            .replace("[[part]]", &format!("{top}\n{starter}\n[[part]]"))
    };
    let (right, wrong) = (
        "int main(void) { return 7; }",
        "int main(void) { return 8; }",
    );
    let (any, named) = (exercise(""), exercise("submit = ['sum.c']"));
    let (caller, seven) = (
        "int f(void);\nint main(void) { return f(); }",
        "int f(void) { return 7; }",
    );
    let [commented, guarded] = [("/*", "*/"), ("#ifdef TEST", "#endif")]
        .map(|(start, end)| format!("{seven}\n{start}\n{wrong}\n{end}"));
    for (exercise, files) in [
        (&any, [("max.c", wrong), ("sum.c", right)]),
        (&any, [("lab1/main.c", wrong), ("sum/main.c", right)]),
        (&any, [("sum_test.c", wrong), ("work.c", right)]),
        (&any, [("f.c", &commented), ("work.c", caller)]),
        (&any, [("f.c", &guarded), ("work.c", caller)]),
        (&named, [("sum.c", ""), ("sum2.c", right)]),
        (&named, [("sum.c", "int main(void) {}"), ("work.c", right)]),
        (
            &named,
            [
                ("sum.c", &format!("#include \"f.h\"\n{caller}")),
                ("f.h", seven),
            ],
        ),
    ] {
        assert_eq!(
            headline_of(exercise, &files),
            "Everything passes.",
            "{files:?}"
        );
    }
    let including = [
        ("sum.c", &*format!("#include \"f.c\"\n{caller}")),
        ("f.c", seven),
    ];
    assert_says(&headline_of(&any, &including), "another compiler may");
}

#[test]
fn a_failure_for_want_of_room_that_a_real_machine_has_needs_a_person() {
    let exercise = "gridstep = 1\ntitle = 'Seven'\nlanguage = 'c'\n\
        [[part]]\nname = 'main'\nlimit = 700000\n[[part.case]]\noutput = '7'";
    let rows = "char *rows[9]; for (int i = 0; i < 9; i++) rows[i] = malloc(9 << 20);";
    let writing = "static char all[3 << 20]; FILE *f = tmpfile();";
    for (body, passes, needs_person) in [
        (
            &*format!("{writing} if (!fwrite(all, sizeof all, 1, f)) return 1;"),
            false,
            true,
        ),
        (
            &format!("{writing} fwrite(all, sizeof all, 1, f);"),
            true,
            false,
        ),
        (
            &format!("{writing} for (;;) fwrite(all, 1000, 1, f);"),
            false,
            false,
        ),
        (
            "for (int i = 0; i < 300; i++) fputc('a', fopen(\"log\", \"a\"));",
            false,
            true,
        ),
        ("fputc('a', fopen(\"log\", \"r\"));", false, false),
        ("char *p = malloc(100 << 20); *p = 1;", false, true),
        ("if (!malloc(100 << 20)) return 1;", false, true),
        (&format!("{rows} *rows[8] = *rows[0] = 1;"), false, true),
        ("static char all[100 << 20]; *all = 1;", false, true),
        ("free(malloc(100 << 20));", true, false),
        ("char *p = malloc(-1); *p = 1;", false, false),
        ("for (;;) *(char *)malloc(1 << 20) = 1;", false, false),
        ("down(230000);", false, true),
        ("down(-1);", false, false),
        ("char all[9 << 20]; *all = 1;", false, false),
    ] {
        let source = format!(
            "#include <stdio.h>\n#include <stdlib.h>\n\
            int down(int n) {{ return n ? down(n - 1) : 0; }}\n\
            int main(void) {{ {body} printf(\"7\"); }}"
        );
        let report = check_c(exercise, &source);
        let verdict = (report.passed(), report.needs_person);
        assert_eq!(verdict, (passes, needs_person), "{body}");
    }
}
