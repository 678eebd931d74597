//! What a C program is given and leaves behind: `args`, `exit`, `files`, `writes` and `leaks`.

use super::functions::{assert_passes, check_c, failure, with_part};
use super::*;

fn program(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char **argv) {{\n{body}\n}}\n"
    )
}

#[track_caller]
fn assert_fails(exercise: &str, body: &str, words: &str) {
    assert_says(
        &failure(&check_c(exercise, &program(body)), "p").sentence,
        words,
    );
}

const COPY: &str = "FILE *in = fopen(\"in\", \"rb\"), *out = fopen(\"out\", \"wb\");\n\
    for (int c; (c = fgetc(in)) != EOF;) fputc(c, out);";

#[test]
fn arguments_are_given_and_the_exit_status_is_judged_as_a_shell_sees_it() {
    let exercise = with_part("[[part.case]]\nargs = ['a b', '']\noutput = '3 a b'\nexit = 255");
    let print = "printf(\"%d %s\", argc, argv[1]);";
    assert_passes(&exercise, &program(&format!("{print} return -1;")));
    assert_passes(&exercise, &program(&format!("{print} exit(255);")));
    assert_fails(
        &exercise,
        print,
        "With the arguments `\"a b\" \"\"`: its exit status should be 255, but is 0.",
    );
    assert_passes(
        &with_part("[[part.case]]\nexit = 1"),
        &program("puts(\"any words\"); return 1;"),
    );
}

#[test]
fn a_written_text_is_compared_as_output_is() {
    let case = "[[part.case]]\nfiles = { in = \"a \\nb\\n\" }\nwrites = { out = \"a\\nb\\n\" }";
    assert_passes(
        &with_part(&format!("compare = 'lines'\n{case}")),
        &program(COPY),
    );
    assert_fails(&with_part(case), COPY, "line 1 of the file `out` should be");
    assert_fails(
        &with_part(case),
        "",
        "it should write the file `out`, but does not",
    );
    assert_fails(
        &with_part(case),
        "puts(\"a\\nb\");",
        "should write the file",
    );
    let kept = with_part("[[part.case]]\nfiles = { in = 'a' }\nwrites = { in = 'a' }");
    assert_passes(&kept, &program(""));
    assert_fails(&kept, "remove(\"in\");", "should write the file `in`");
}

#[test]
fn bytes_go_in_and_come_out_unchanged() {
    let exercise = with_part(
        "[[part.case]]\nfiles = { in = { base64 = \"AP8N\\nCoA=\" } }\nwrites = { out = { base64 = 'AP8NCoA=' } }",
    );
    assert_passes(&exercise, &program(COPY));
    assert_fails(
        &exercise,
        &COPY.replace("int c", "char c"),
        "should have 5 bytes, but has 1 byte",
    );
    assert_fails(
        &exercise,
        &COPY.replace("(c, ", "(c & 127, "),
        "offset 1 of the file `out` should be 0xFF, but is 0x7F",
    );
    let build = Build::new(code(
        "a.c",
        &program("FILE *in = fopen(\"in\", \"rb\"); fgetc(in); return fgetc(in);"),
    ));
    let mut loaded = read(&exercise)
        .assignment()
        .load(&build, None, &[])
        .unwrap();
    assert_eq!(
        (run(&mut loaded), loaded.debugger.exit_status()),
        (Stop::Halted, Some(255))
    );
}

#[test]
fn the_solution_fills_in_the_files_that_are_only_named() {
    let exercise = read(&with_part(
        "[[part.case]]\nfiles = { in = { base64 = 'AP8=' } }\nwrites = ['out']\n\
         [[part.case]]\nfiles = { in = \"é\\n\" }\nwrites = ['out']",
    ));
    assert_says(&exercise.ready().unwrap_err().message, "no answer yet");
    let tried = |body| {
        exercise
            .try_solution(code("a.c", &program(body)), Options::default())
            .finish()
            .unwrap()
    };
    assert_says(
        &tried("").failures[0].sentence,
        "should write the file `out`",
    );
    let text = tried(COPY).text;
    assert_says(&text, "writes = { out = { base64 = \"AP8=\" } }");
    assert_says(&text, "writes = { out = \"é\\n\" }");
    assert!(!text.contains("output"));
    assert_passes(&read(&text).students_copy().unwrap(), &program(COPY));
}

#[test]
fn a_leak_fails_only_where_the_part_says_so() {
    let case = "[[part.case]]\noutput = ''";
    let (strict, leak) = (
        with_part(&format!("leaks = 'fail'\n{case}")),
        "char *p = malloc(8); *p = 0;",
    );
    assert_passes(&with_part(case), &program(leak));
    assert_passes(
        &strict,
        &program(&format!(
            "{leak} p = realloc(p, 99); free(p); fopen(\"a\", \"w\");"
        )),
    );
    let found = failure(&check_c(&strict, &program(leak)), "p");
    assert_says(&found.sentence, "never freed: 8 bytes from line 4");
    assert_eq!(found.line.unwrap().number, 4);
    let given = with_part(&format!(
        "leaks = 'fail'\n{case}\ncode = 'drop(malloc(4));'"
    ));
    assert_passes(
        &given,
        "#include <stdlib.h>\nvoid drop(void *p) { free(p); }",
    );
    assert_says(
        &failure(&check_c(&given, "void drop(void *p) {}"), "p").sentence,
        "never freed: 4 bytes",
    );
}

#[test]
fn a_wrong_field_is_refused_with_its_line() {
    let refusals = [
        ("leaks = true\n[[part.case]]", 6, "\"fail\""),
        (
            "support = 'int x;'\n[[part.case]]",
            6,
            "no case of this part has `code`",
        ),
        ("forbid = 'for'\n[[part.case]]", 6, "a list of names"),
        (
            "forbid = ['strlen()']\n[[part.case]]",
            6,
            "a function's name or a keyword",
        ),
        ("uses = ['for']\nforbid = ['for']\n[[part.case]]", 7, "both"),
        ("[[part.case]]\ncode = ' '", 7, "some C"),
        ("[[part.case]]\nargs = 'a b'", 7, "a list such as"),
        ("[[part.case]]\nargs = [3]", 7, "each argument in quotes"),
        ("[[part.case]]\nexit = 256", 7, "from 0 to 255"),
        (
            "[[part.case]]\nwrites = { a.txt = 'x' }",
            7,
            "name in quotes",
        ),
        (
            "[[part.case]]\nfiles = { a = { base64 = '*' } }",
            7,
            "not base64",
        ),
    ];
    for (rest, line, words) in refusals {
        let error = Exercise::read(&with_part(rest)).err().expect(rest);
        assert_says(&error.to_string(), words);
        assert_eq!(error.line, line, "{rest}");
    }
}

#[test]
fn a_sample_shows_all_that_its_case_gives_and_asks() {
    let case = "[[part.case]]\ncode = 'f();'\nargs = ['-n']\nexit = 1\nwrites = { out = { base64 = 'AP8=' } }";
    let texts = read(&with_part(case)).samples().remove(0).texts.into_iter();
    assert_eq!(
        Vec::from_iter(texts.map(|one| format!("{}: {}", one.caption, one.text))),
        [
            "Code: f();",
            "Arguments: -n",
            "The file out afterwards: 2 bytes: 00 FF",
            "Exit status: 1"
        ]
    );
}
