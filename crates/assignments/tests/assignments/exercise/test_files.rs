//! Starting an exercise from `1.in` and `1.out`.

use gridstep_assignments::exercise::{Started, from_test_files};

use super::*;

const ECHO: &str = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n); } // \x27\x27\x27\"\"\"\n";

fn start(files: &[(&str, &str)]) -> Result<Started, String> {
    let read = |&(path, text): &(&str, &str)| (path.to_owned(), Ok::<_, String>(text.into()));
    from_test_files(&Vec::from_iter(files.iter().map(read)), None)
}

#[test]
fn each_usual_way_of_naming_makes_the_same_cases_in_order() {
    for (input, output) in [
        ("t/#.in", "t/#.out"),
        ("t/Test#.IN", "t/test#.ans"),
        ("t/inputs/echo.#.in", "t/outputs/echo.#.out"),
        ("t/input/input#.txt", "t/output/output#.txt"),
        ("t/in/#.txt", "t/out/#.txt"),
        ("t/case#_input.txt", "t/case#_expected_output.txt"),
    ] {
        let name = |pattern: &str, number| pattern.replace('#', number);
        let paths = [(output, "10"), (input, "2"), (input, "10"), (output, "2")]
            .map(|(own, n)| name(own, n));
        let texts = ["10\r\n", "\u{FEFF}2\r\n", "10", "2"];
        let mut files = Vec::from_iter(paths.iter().map(String::as_str).zip(texts));
        files.push(("t/echo.c", ECHO));
        let Started { text, summary } = start(&files).unwrap();
        let cases = Vec::from_iter(text.lines().filter(|own| own.contains("put = ")));
        let wanted = [
            r#"input = "2\n""#,
            r#"output = "2""#,
            r#"input = "10""#,
            r#"output = "10\n""#,
        ];
        assert_eq!(cases, wanted, "{input}");
        assert_eq!(
            summary,
            "Made 2 cases, with none hidden from students. The solution is echo.c."
        );
        let exercise = read(&text);
        assert_eq!(
            (exercise.title(), exercise.solution()),
            ("t", Some(code("echo.c", ECHO)))
        );
        assert_eq!(exercise.starter().files[0].name, "echo.c");
        assert!(check(&text, &code("a.c", ECHO)).passed());
        assert!(!exercise.students_copy().unwrap().contains("scanf"));
    }
}

#[test]
fn the_other_files_are_used_by_their_names_or_listed() {
    let Started { text, summary } = start(&[
        ("1.in", "a"),
        ("secret/1.in", "90210"),
        ("secret/1.out", "90210"),
        ("a.out", "\0\0\0"),
        ("README.md", "Echo it."),
        ("solution.asm", ".ORIG x3000\nHALT\n.END"),
        ("starter/echo.asm", "; Start here."),
        ("old.asm", ""),
    ])
    .unwrap();
    assert_eq!(
        summary,
        "Made 2 cases, with 1 hidden from students. The output of 1 case is still to be filled in. \
         The solution is solution.asm. The starter is echo.asm. The brief is README.md. Not used: a.out and old.asm."
    );
    let exercise = read(&text);
    assert!(exercise.language() == Language::Lc3 && exercise.ready().is_err());
    let answered = read(&text.replace("input = \"a\"", "output = \"a\""));
    assert!(!answered.students_copy().unwrap().contains("90210"));
}

#[test]
fn files_that_cannot_be_cases_are_named() {
    let large = "1".repeat(60_001);
    let many = Vec::from_iter((0..201).map(|number| format!("{number}.in")));
    for (files, words) in [
        (vec![("a.c", ECHO)], "no test files"),
        (vec![("1.in", &*large)], "1.in: it is larger than the limit"),
        (vec![("1.in", "\0\0")], "1.in: it is not text"),
        (vec![("1.out", "1"), ("1.ans", "2")], "1.out and 1.ans"),
        (
            many.iter().map(|own| (&**own, "")).collect(),
            "the limit is 200",
        ),
    ] {
        let error = start(&files).err().expect(words);
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn several_sources_are_the_solution_only_if_they_are_one_program() {
    let mut files = vec![
        ("1.in", "1"),
        ("1.out", "1"),
        ("echo.c", ECHO),
        ("more.h", ""),
    ];
    let Started { text, summary } = start(&files).unwrap();
    assert!(
        summary.ends_with("The solution is echo.c and more.h."),
        "{summary}"
    );
    assert!(check(&text, &read(&text).solution().unwrap()).passed());
    files.push(("other.c", ECHO));
    let Started { text, summary } = start(&files).unwrap();
    assert!(
        summary.ends_with("Not used: echo.c, more.h and other.c."),
        "{summary}"
    );
    assert_eq!(read(&text).solution(), None);
}

#[test]
fn a_solution_is_never_taken_for_the_starter() {
    for paths in [
        &["lab_template/solution.c"][..],
        &["lab_template/echo.c"],
        &["lab_template/solution/template.c"],
        &[
            "lab_template/solution/echo.c",
            "lab_template/starter/solution.c",
        ],
    ] {
        let mut files = vec![("lab_template/1.in", "1"), ("lab_template/1.out", "1")];
        files.extend(paths.iter().copied().zip([ECHO, "// Start here."]));
        let exercise = read(&start(&files).unwrap().text);
        assert_eq!(exercise.solution().unwrap().files[0].text, ECHO);
        assert!(!exercise.students_copy().unwrap().contains("scanf"));
    }
}

#[test]
fn hidden_cases_come_last() {
    let files = [
        ("hiddenTest1.in", "a"),
        ("1.in", "b"),
        ("visible/1.in", "c"),
    ];
    let text = start(&files).unwrap().text;
    assert!(text.ends_with("input = \"a\"\nhidden = true\n"), "{text}");
}
