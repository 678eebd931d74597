//! How a part must be written: `recursive`, `uses` and `forbid`, in both languages.

use gridstep_judge::Status;
use gridstep_marking::{Credit, Scheme};

use super::functions::{assert_passes, check_c, failure, with_part};
use super::*;

/// The sentence and the line of the rule that a program breaks, where its results are right.
fn broken(report: &Report) -> Option<(String, Option<usize>)> {
    let part = report
        .part("p")
        .unwrap_or_else(|| panic!("{}", report.headline()));
    assert_eq!(part.passed, part.cases, "{}", report.headline());
    assert_eq!(part.status == Status::Pass, part.failure.is_none());
    let failure = part.failure.clone()?;
    Some((failure.sentence, failure.line.map(|line| line.number)))
}

fn size_with(rules: &str) -> String {
    with_part(&format!(
        "points = 4\n{rules}\nsupport = 'void show(int n) {{ for (;;) {{ printf(\"%d\", n); break; }} }}'\n\
         [[part.case]]\ncode = 'show(size(\"\"));'\noutput = '0'\n\
         [[part.case]]\ncode = 'int other = strlen(\"\"); show(size(\"abc\") + other);'\noutput = '3'"
    ))
}

const RECURSIVE: &str = "int size(char *s) { return *s ? 1 + size(s + 1) : 0; }\n";
const LOOP: &str = "int size(char *s) { int n = 0;\nwhile (s[n]) n++;\nreturn n; }\n";

#[test]
fn c_that_is_forbidden_is_found_however_it_is_written() {
    let exercise = size_with("forbid = ['strlen', 'for', 'while', 'goto']");
    let uses = [
        (LOOP, "while", 2),
        (
            "int size(char *s) { int n = -1; do n++;\nwhile (s[n]); return n; }",
            "while",
            2,
        ),
        (
            "#define EACH for\nint size(char *s) { int n = 0;\nEACH (; s[n]; n++) {}\nreturn n; }",
            "for",
            3,
        ),
        (
            "int size(char *s) { int n = 0; top: if (s[n]) { n++;\ngoto top; } return n; }",
            "goto",
            2,
        ),
        ("int size(char *s) { return strlen(s); }", "strlen", 1),
        (
            "int size(char *s) { return __builtin_strlen(s); }",
            "strlen",
            1,
        ),
        (
            "#include <string.h>\nint help(char *s) { return (strlen)(s); }\nint size(char *s) { return help(s); }",
            "strlen",
            2,
        ),
        (
            "#include <string.h>\nsize_t (*f)(const char *) = strlen;\nint size(char *s) { return f(s); }",
            "strlen",
            2,
        ),
    ];
    for (source, name, line) in uses {
        let words = format!("It uses `{name}`, which this part does not allow.");
        assert_eq!(
            broken(&check_c(&exercise, source)),
            Some((words, Some(line))),
            "{source}"
        );
    }
    let innocent = [
        "// for strlen(s)\nchar *note = \"while\";",
        "#if 0\nfor\n#endif",
        "int main(void) { for (int i = 0; i < 3; i++) size(\"a\"); }",
        "int other(void) { while (1) {} }",
        "void show(int n) { while (n) n--; }",
    ];
    for more in innocent {
        assert_passes(&exercise, &format!("{RECURSIVE}{more}"));
    }
    assert_passes(
        &exercise,
        "int size(char *s) { int strlen = *s ? 1 + size(s + 1) : 0; return strlen; }",
    );
    assert_passes(
        &exercise,
        "int strlen(char *s) { return *s ? 1 + strlen(s + 1) : 0; }\nint size(char *s) { return strlen(s); }",
    );
}

#[test]
fn a_whole_program_answers_for_all_its_code_but_uses_only_what_it_can_reach() {
    let exercise =
        with_part("uses = ['switch', 'abs']\nforbid = ['goto']\n[[part.case]]\noutput = ''");
    let uses = "#include <stdlib.h>\nint f(int n) { switch (n) { default: return abs(n); } }\n";
    assert_passes(&exercise, &format!("{uses}int main(void) {{ f(1); }}"));
    let words = |source: String| broken(&check_c(&exercise, &source)).unwrap().0;
    assert_eq!(
        words(format!("{uses}int main(void) {{}}")),
        "It must use `switch`, but does not."
    );
    assert_says(
        &words(format!(
            "{uses}void g(void) {{ a: goto a; }} int main(void) {{ f(1); }}"
        )),
        "`goto`",
    );
}

#[test]
fn provided_code_is_not_the_students() {
    let provide = "provide = { 'lib.c' = 'int count(char *s) { int n = 0; while (s[n]) n++; return n; }' }\n[[part]]";
    let exercise =
        size_with("uses = ['count']\nforbid = ['while']").replacen("[[part]]", provide, 1);
    assert_passes(
        &exercise,
        "int count(char *);\nint size(char *s) { return count(s); }",
    );
    assert_says(
        &broken(&check_c(&exercise, RECURSIVE)).unwrap().0,
        "must use `count`",
    );
}

#[test]
fn a_c_function_is_recursive_only_if_it_calls_itself_in_a_run() {
    let exercise = size_with("recursive = ['size']");
    assert_passes(&exercise, RECURSIVE);
    assert_passes(
        &exercise,
        "int size(char *);\nint rest(char *s) { return size(s + 1); }\nint size(char *s) {\nif (!*s) return 0;\nreturn 1 + rest(s);\n}",
    );
    let helper = format!(
        "int size(char *);\n{}int size(char *s) {{ return help(s); }}",
        RECURSIVE.replace("size", "help")
    );
    for (source, line) in [
        (LOOP, 1),
        (&LOOP.replace("return", "if (n < 0) size(s); return"), 1),
        (&helper, 3),
    ] {
        let words = "`size` must be recursive, but it never calls itself.".into();
        assert_eq!(
            broken(&check_c(&exercise, source)),
            Some((words, Some(line)))
        );
    }
    assert_says(
        &failure(&check_c(&exercise, ""), "p").sentence,
        "no function `size`",
    );
}

#[test]
fn a_broken_rule_earns_nothing_even_in_proportion() {
    let exercise = size_with("forbid = ['while']");
    let scheme = Scheme {
        points: read(&exercise).assignment().points(),
        credit: Credit::Proportional,
    };
    let half_right = LOOP.replace("n++", "n += 3; n *= 2");
    for source in [LOOP, &half_right] {
        let part = check_c(&exercise, source).parts.remove(0);
        let award = scheme.award(&part).unwrap();
        assert_eq!(
            (award.earned, &*award.reason),
            (
                0,
                "It breaks a rule of the exercise, so no case earns points."
            )
        );
        assert_says(
            &format!("{:?} {:?}", part.failure, part.warnings),
            "uses `while`",
        );
    }
}

#[test]
fn the_solution_must_keep_the_rules_in_the_cases_that_students_have() {
    let failures = |exercise: &str, source| {
        let trial = read(exercise).try_solution(code("a.c", source), Options::default());
        Vec::from_iter(
            trial
                .finish()
                .unwrap()
                .failures
                .into_iter()
                .map(|one| one.sentence),
        )
    };
    let exercise = size_with("recursive = ['size']\nforbid = ['while']");
    assert_eq!(failures(&exercise, RECURSIVE), [""; 0]);
    assert_says(
        &failures(&exercise, LOOP)[0],
        "It uses `while`, which this part does not allow (a.c, line 2).",
    );
    assert_says(
        &failures(&format!("{exercise}hidden = true"), RECURSIVE)[0],
        "in a visible case",
    );
}

fn lc3(rules: &str, case: &str, lines: &str) -> Option<(String, Option<usize>)> {
    let exercise =
        with_part(&format!("{rules}\n[[part.case]]\n{case}")).replace("\"c\"", "\"lc3\"");
    broken(&check(
        &exercise,
        &code("a.asm", &format!(".ORIG x3000\n{lines}\n.END\n")),
    ))
}

#[test]
fn a_trap_is_the_same_under_each_of_its_names() {
    let prints = |rules: &str, how: &str| {
        lc3(
            rules,
            "output = 'a'",
            &format!("LEA R0, A ; OUT\n{how}\nHALT\nA .STRINGZ \"a\"\n.FILL xF021"),
        )
    };
    for how in ["PUTS", "puts", "TRAP x22", "TRAP #34", ".FILL xF022"] {
        for (name, shown) in [("PUTS", "PUTS"), ("trap x22", "PUTS"), ("TRAP", "TRAP")] {
            let words = format!("It uses `{shown}`, which this part does not allow.");
            assert_eq!(
                prints(&format!("forbid = ['{name}']"), how),
                Some((words, Some(3)))
            );
        }
        assert_eq!(
            prints("uses = ['PUTS', 'lea']\nforbid = ['OUT', 'BR', 'LD']", how),
            None
        );
    }
    assert_eq!(
        prints("uses = ['PUTC']", "PUTS").unwrap().0,
        "It must use `OUT`, but does not."
    );
    assert_eq!(
        lc3("forbid = ['TRAP']", "output = ''", "HALT\n.FILL #-48"),
        None
    );
    assert!(lc3("forbid = ['HALT']", "output = ''", "HALT").is_some());
}

#[test]
fn a_subroutine_answers_for_what_it_leads_to() {
    let doubles = |rules: &str, body: &str| {
        let lines = format!(
            "OUT\nBR TWICE\nTWICE ST R7, S\n{body}\nLD R7, S\nRET\nS .BLKW 1\nP .FILL Plus\nPlus ADD R0, R0, R0\nRET"
        );
        lc3(
            &format!("call = 'TWICE'\n{rules}"),
            "set = { R0 = 2 }\nexpect = { R0 = 4 }",
            &lines,
        )
    };
    for body in ["JSR Plus", "LEA R1, Plus\nJSRR R1", "LD R1, P\nJSRR R1"] {
        assert_eq!(
            doubles(
                "uses = ['PLUS', 'ADD']\nforbid = ['OUT', 'BR', 'JMP']",
                body
            ),
            None
        );
        assert_eq!(doubles("forbid = ['plus']", body).unwrap().1, Some(5));
    }
    assert_says(
        &doubles("uses = ['PLUS']", "ADD R0, R0, R0").unwrap().0,
        "must use `PLUS`",
    );
}

#[test]
fn a_branch_to_a_subroutines_own_label_is_not_recursion() {
    let counts = |lines: &str| {
        let case = "set = { R0 = 3, R6 = 'xFE00' }\nexpect = { R0 = 0 }";
        lc3(
            "call = 'DOWN'\nrecursive = ['DOWN']",
            case,
            &format!("HALT\nDOWN ADD R0, R0, #-1\n{lines}\nDONE RET"),
        )
    };
    let push = "BRz DONE\nADD R6, R6, #-1\nSTR R7, R6, #0";
    for call in ["JSR DOWN", "LEA R1, DOWN\nJSRR R1"] {
        assert_eq!(
            counts(&format!("{push}\n{call}\nLDR R7, R6, #0\nADD R6, R6, #1")),
            None
        );
    }
    let words = "`DOWN` must be recursive, but it never calls itself.".to_owned();
    assert_eq!(counts("BRp DOWN"), Some((words.clone(), Some(3))));
    assert_eq!(
        counts("BRp DOWN\nBRz DONE\nJSR DOWN"),
        Some((words, Some(3)))
    );
}

#[test]
fn a_macro_that_the_case_writes_out_is_the_students_code() {
    let source = "#include <string.h>\n#define COUNT strlen\n#define size(s) (int)COUNT(s)\n";
    assert_eq!(
        broken(&check_c(&size_with("forbid = ['strlen']"), source)),
        Some((
            "It uses `strlen`, which this part does not allow.".into(),
            Some(2)
        ))
    );
}

#[test]
fn a_subroutine_does_not_answer_for_code_that_it_only_lies_beside() {
    for body in [
        "ADD R0, R0, R0\nBRp DONE\nBRnz DONE",
        "ADD R0, R0, R0\nBRp DONE",
        "LD R1, K\nADD R0, R0, R0\nRET\nK .FILL x3000",
        "ADD R5, R7, #0\nADD R0, R0, R0\nJMP R5",
    ] {
        let lines = format!("OUT\nJSR SAY\nHALT\nDONE RET\nTWICE {body}\nSAY OUT\nRET");
        let case = "set = { R0 = 2 }\nexpect = { R0 = 4 }";
        assert_eq!(
            lc3("call = 'TWICE'\nforbid = ['OUT']", case, &lines),
            None,
            "{body}"
        );
    }
    let falls_through = "HALT\nF ADD R0, R0, R0\nBRn F\nBRz F\nNOT R1, R1\nRET";
    let case = "set = { R0 = 2 }\nexpect = { R0 = 4 }";
    assert!(lc3("call = 'F'\nforbid = ['NOT']", case, falls_through).is_some());
}

#[test]
fn a_function_that_is_missing_is_not_said_to_call_nothing() {
    let exercise = with_part("recursive = ['size']\n[[part.case]]\noutput = ''");
    let words = broken(&check_c(&exercise, "int main(void) {}")).unwrap().0;
    assert_says(&words, "the program has nothing of that name");
}
