//! How output is judged, and cases that judge nothing.

use gridstep_document::course::Course;

use super::*;

fn with_case(language: &str, fields: &str) -> String {
    format!(
        "gridstep = 1\ntitle = 't'\nlanguage = '{language}'\n[[part]]\nname = 'p'\n[[part.case]]\n{fields}\n"
    )
}

/// The headline for a program that prints this text, which is the same in both languages.
fn verdict(fields: &str, printed: &str) -> String {
    let c = format!("#include <stdio.h>\nint main(void) {{ fputs({printed:?}, stdout); }}");
    let lc3 = format!(".ORIG x3000\nLEA R0, T\nPUTS\nHALT\nT .STRINGZ {printed:?}\n.END");
    let [in_c, in_lc3] = [("c", code("a.c", &c)), ("lc3", code("a.asm", &lc3))]
        .map(|(language, code)| check(&with_case(language, fields), &code).headline());
    assert_eq!(in_c, in_lc3);
    in_c
}

#[test]
fn trimmed_ignores_only_the_ends() {
    let fields = "compare = 'trimmed'\noutput = \" #\\n\\n##\\n\"";
    for right in [" #\n\n##", " #  \n \n## \n\n \n"] {
        assert_eq!(verdict(fields, right), PASSES);
    }
    for (wrong, words) in [
        (" #\n##\n", "line 2 of its output should be blank"),
        ("\n #\n\n##\n", "line 1 of"),
        ("#\n\n##\n", "is a space"),
        (" #\n\n##\n\n.", "line 4 of its output should be left out"),
    ] {
        let headline = verdict(fields, wrong);
        assert!(headline.contains(words), "{headline}");
    }
}

#[test]
fn a_number_printed_in_place_of_its_digit_is_told_to_add_x30() {
    for (word, is_told) in [("#5", true), ("#4", false), ("x34", false)] {
        let source = format!(".ORIG x3000\nLD R0, N\nOUT\nHALT\nN .FILL {word}\n.END");
        let report = check(&with_case("lc3", "output = '5'"), &code("a.asm", &source));
        let failure = report.lead().unwrap().failure.as_ref().unwrap();
        assert_eq!(
            failure
                .help
                .as_ref()
                .is_some_and(|help| help.contains("add x30")),
            is_told
        );
    }
}

#[test]
fn a_pattern_is_looked_for_anywhere_and_anchored_by_line() {
    assert_eq!(
        verdict(r"matches = '\b42\b'", "Number? It is 42.\n"),
        PASSES
    );
    assert_eq!(verdict("matches = '(?i)^yes$'", "Well?\nYES\n"), PASSES);
    assert_eq!(
        verdict(r"matches = '\b42\b'", "142\n"),
        r"p: With no input: its output should hold something that matches the pattern `\b42\b`, but does not."
    );
    assert_ne!(verdict(r"matches = '\A7\n\z'", "6\n7\n"), PASSES);
    assert_ne!(verdict("matches = '^7$'", "7 \n"), PASSES);
    assert_eq!(
        verdict("matches = '^7$'\ncompare = 'trimmed'", "7 \n"),
        PASSES
    );
    assert_ne!(verdict("matches = '(a*)*b'", &"a".repeat(200)), PASSES);
}

#[test]
fn a_hidden_pattern_is_not_told_and_fill_leaves_a_pattern_alone() {
    let text = with_case("c", "matches = '90210'\nhidden = true");
    assert_eq!(
        verdict("matches = '90210'\nhidden = true", "1"),
        "p: It fails a hidden case."
    );
    assert!(!read(&text).students_copy().unwrap().contains("90210"));
    let solution = code(
        "a.c",
        "#include <stdio.h>\nint main(void) { puts(\"= 90210\"); }",
    );
    let trial = read(&text).try_solution(solution, Options::default());
    assert_eq!(trial.finish().unwrap().text, text);
}

#[test]
fn a_useless_pattern_is_refused_at_its_line() {
    for (fields, words) in [
        ("matches = '(a'", "cannot be used"),
        ("matches = '(a{999}){999}'", "size limit"),
        ("matches = '.*'", "any output holds"),
        ("matches = ''", "any output holds"),
        ("matches = 3", "text in quotes"),
        ("matches = 'a'\noutput = 'a'", "not both"),
    ] {
        let error = Exercise::read(&with_case("c", fields)).err().expect(fields);
        assert!(
            error.line == 7 && error.to_string().contains(words),
            "{error}"
        );
    }
    assert!(
        read(&with_case("c", r"matches = '\A\D*\z'"))
            .ready()
            .is_ok()
    );
}

#[test]
fn keeps_alone_is_refused_but_an_old_link_still_checks() {
    let text =
        with_case("lc3", "set = { R0 = 1 }").replace("'p'", "'p'\ncall = 'F'\nkeeps = ['R0']");
    let error = read(&text).students_copy().unwrap_err();
    assert!(error.line == 8 && error.help.contains("`keeps`"), "{error}");
    let course = format!("gridstep = 1\ntitle = 'c'\n[[lesson]]\ntext = \"\"\"{text}\"\"\"");
    let refusal = Course::read(&course, &[])
        .unwrap()
        .students_copy()
        .unwrap_err();
    assert!(refusal.message.starts_with("in `t`, line 8"), "{refusal}");
    let program = code("a.asm", ".ORIG x3000\nHALT\nF AND R1, R1, #0\nRET\n.END");
    assert!(check(&text, &program).passed());
}

#[test]
fn printing_nothing_is_in_doubt_only_as_the_sole_answer() {
    let solution = code("a.asm", ".ORIG x3000\nAND R1, R1, #0\nHALT\n.END");
    let trial = |text: &str| {
        let trying = read(text).try_solution(solution.clone(), Options::default());
        trying.finish().unwrap()
    };
    let bare = with_case("lc3", "");
    assert!(
        trial(&bare)
            .doubt()
            .unwrap()
            .contains("the case on line 6.")
    );
    assert!(trial(&bare).text.contains("output = \"\""));
    let with_results = trial(&bare.replace("'p'", "'p'\nresults = ['R1']"));
    assert_eq!((with_results.doubt(), with_results.filled), (None, 1));
    assert!(!with_results.text.contains("output"));
    assert_eq!(trial(&with_case("lc3", "output = ''")).doubt(), None);
}
