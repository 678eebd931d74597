use gridstep_judge::{Exhibit, Failure, Kinds, Status, sift};
use gridstep_lc3::Reg;
use gridstep_text::RawFile;

use super::*;

const BLOCKS: &str = include_str!("../../../../../levels/solutions/22-blocks-solution.c");

fn failure(report: &Report) -> &Failure {
    report.lead().unwrap().failure.as_ref().unwrap()
}

#[test]
fn each_mistake_is_told_by_its_simplest_case() {
    for (text, right, wrong, words, line) in [
        (
            SUM,
            "ADD R2, R2, R3",
            "ADD R2, R3, #0",
            "`1, 2, -4, 9` at x4000: R2 should be -1, but is -4. The wrong value was written at line ",
            None,
        ),
        (
            SUM,
            "AND R2, R2, #0",
            "",
            "R1 = 0 and x4000 = 9: R2 should be 0, but the routine never sets it.",
            None,
        ),
        (
            SUM,
            "LD R3, SAVE_R3",
            "",
            "it changes R3 and does not restore it. The wrong value was written at line ",
            None,
        ),
        (
            SUM,
            "        RET",
            "STAY BR STAY",
            "still running after 20,000,000 instructions, so it seems to loop forever. The run was at line ",
            None,
        ),
        (
            SUM,
            "        RET",
            "HALT",
            "halts the machine instead of returning",
            Some("HALT"),
        ),
        (
            SHOUT,
            "BRp PRINT",
            "BRzp PRINT",
            "With the input `az⏎`: line 1 of its output should be `AZ!`, but is `Az!`.",
            None,
        ),
        (
            SHOUT,
            "!\\n",
            "!",
            "should end with 1 new line, but ends with no new line",
            None,
        ),
        (SHOUT, "!\\n", "! \\n", "is a space", None),
        (
            SHOUT,
            "BRz DONE",
            "",
            "waits for another key when the input has run out",
            Some("NEXT GETC"),
        ),
        (
            LARGEST,
            "count == 0 || ",
            "",
            "should be `Largest: -3`, but is `Largest: 0`.",
            None,
        ),
        (
            LARGEST,
            "file != NULL",
            "1",
            "With no input: it crashes.",
            Some("while (fscanf(file, \"%d\", &number) == 1) {"),
        ),
        (
            LARGEST,
            "count = 0,",
            "count,",
            "garbage in unset memory",
            Some("if (count == 0 || number > largest) {"),
        ),
        (
            LARGEST,
            "return 0;",
            "for (;;) puts(\"on and on\");",
            "prints more than 60,000",
            Some("for (;;) puts(\"on and on\");"),
        ),
        (
            LARGEST,
            "return 0;",
            "while (count >= 0) {\nfor (int i = 0; i < 90; i++)\nnumber = i;\n}",
            "loops forever or is too slow",
            Some("while (count >= 0) {"),
        ),
        (
            LARGEST,
            "return 0;",
            "FILE *in = tmpfile(); fputs(\"x\", in); rewind(in);\nfor (;;)\nfscanf(in, \"%d\", &number);",
            "`fscanf` has failed 10 times in a row at `x`",
            Some("fscanf(in, \"%d\", &number);"),
        ),
    ] {
        let report = check(text, &mutant(text, right, wrong));
        assert!(report.headline().contains(words), "{}", report.headline());
        assert_eq!(
            failure(&report).line.as_ref().map(|own| &*own.text),
            line,
            "{words}"
        );
        assert!(!failure(&report).exhibits.is_empty() || words.contains("no input"));
    }
}

#[test]
fn kinds_pass_whole_and_a_missing_routine_passes_none() {
    let report = check(SUM, &mutant(SUM, "ADD R2, R2, R3", "ADD R2, R3, #0"));
    assert_eq!(
        (report.parts[0].passed, report.parts[0].kinds),
        (2, Kinds { passed: 1, all: 3 })
    );
    let part = check(SUM, &mutant(SUM, "SUM ", "TOTAL ")).parts.remove(0);
    assert_eq!(
        (part.status, part.kinds.passed),
        (Status::Missing { has_label: false }, 0)
    );
    let error = check(SUM, &mutant(SUM, "BR NEXT", "BR NOWHERE"))
        .error
        .unwrap();
    assert!(
        error.starts_with("it does not assemble: line 13"),
        "{error}"
    );
}

#[test]
fn lines_forgives_spacing_and_strict_counts_warnings() {
    let spaced = mutant(LARGEST, "Largest: %d\\n", "\\nLargest: %d  ");
    assert!(check(LARGEST, &spaced).passed());
    assert!(!check(&LARGEST.replace("\"lines\"", "\"exact\""), &spaced).passed());
    let untidy = mutant(LARGEST, "return 0;", "int spare; return 0;");
    assert_eq!(
        check(LARGEST, &untidy).headline(),
        "Everything passes, with 1 warning."
    );

    assert!(!check_with(LARGEST, &untidy, STRICT).passed());
}

#[test]
fn a_long_line_is_shown_where_it_differs() {
    let text = "gridstep = 1\ntitle = 't'\nlanguage = 'c'\n[[part]]\nname = 'p'\n[[part.case]]\n\
        input = '7'\noutput = 'The number that you have just typed is 7'";
    let source = "#include <stdio.h>\nint main(void) { printf(\"The number that you have just typed is %c\", getchar() + 1); }";
    let report = check(text, &code("a.c", source));
    assert!(
        report
            .headline()
            .ends_with("should be `…st typed is 7`, but is `…st typed is 8`."),
        "{}",
        report.headline()
    );
    assert!(matches!(
        failure(&report).exhibits[..],
        [Exhibit::Values(_), Exhibit::Output { .. }]
    ));
}

#[test]
fn a_whole_program_is_judged_by_labels_and_by_its_own_registers() {
    let text = "gridstep = 1\ntitle = 't'\nlanguage = 'lc3'\n[[part]]\nname = 'p'\n[[part.case]]\n\
        set = { text = { text = 'hi' } }\nexpect = { R0 = { label = 'TEXT' }, R1 = \"'i'\", COPY = '#105' }";
    let source = ".ORIG x3000\nLEA R0, TEXT\nLDR R1, R0, #1\nST R1, COPY\nHALT\nCOPY .BLKW 1\nTEXT .BLKW 3\n.END";
    for second_edition in [false, true] {
        let options = Options {
            second_edition,
            ..Options::default()
        };
        let report = check_with(text, &code("a.asm", source), options);
        assert_eq!(report.headline(), "Everything passes.");
    }
    let report = check(text, &code("a.asm", &source.replace("COPY", "OTHER")));
    assert!(
        report
            .headline()
            .ends_with("the program has no label `COPY`.")
    );
}

#[test]
fn a_hidden_case_is_told_only_to_the_marker() {
    let wrong = mutant(
        LARGEST,
        "count++;",
        "count++; int few[100] = {0}; if (number > 50) largest = few[number];",
    );
    let mut report = check(LARGEST, &wrong);
    assert_eq!(report.headline(), "largest: It fails a hidden case.");
    assert!(report.parts[0].hidden_cases > 0);
    let for_the_marker = report.parts[0].failure.as_mut().unwrap().in_full.take();
    assert_says(&for_the_marker.unwrap().sentence, "90210");
    assert!(!serde_json::to_string(&report).unwrap().contains("90210"));
    let case = &failure(&report).case;
    let again = retry(LARGEST, &wrong, case).unwrap();
    assert_says(&again.verdict.unwrap(), "It still fails");
    let mut right = retry(LARGEST, &read(LARGEST).solution().unwrap(), case).unwrap();
    run(&mut right);
    assert_says(&right.debugger.console(100).1, "90210");
    let copy = read(LARGEST).students_copy().unwrap();
    assert!(retry(&copy, &wrong, case).is_err());
}

#[test]
fn a_failing_call_is_set_up_again() {
    let wrong = mutant(SUM, "ADD R2, R2, R3", "ADD R2, R3, #0");
    let report = check(SUM, &wrong);
    let retry = |code| retry(SUM, code, &failure(&report).case).unwrap();
    let mut loaded = retry(&wrong);
    assert_eq!(machine(&loaded).register(Reg::R1), 3);
    assert_eq!(run(&mut loaded), Stop::Returned);
    assert_eq!(machine(&loaded).register(Reg::R2) as i16, -4);
    let right = read(SUM).solution().unwrap();
    assert!(retry(&right).verdict.unwrap().ends_with("It passes now."));
}

#[test]
fn a_base_keeps_its_own_checker() {
    let report = check(
        DISTANCE,
        &simba_with(&ROUTINE.replace("BRzp DI_COLUMNS", "BR DI_COLUMNS")),
    );
    assert!(
        report
            .headline()
            .starts_with("DISTANCE: With CURRENT_ROW = 2"),
        "{}",
        report.headline()
    );
    assert_eq!(report.part("game").unwrap().status, Status::Pass);
    let starter = check(DISTANCE, &read(DISTANCE).starter());
    assert_eq!(
        starter.part("DISTANCE").unwrap().summary(),
        "not written yet"
    );
    let bug = program("simba-bug");
    let report = check(DISTANCE, &bug);
    assert!(
        retry(DISTANCE, &bug, &failure(&report).case)
            .unwrap()
            .board()
            .is_some()
    );
    for id in ["jungle", "simba", "simba-lives", "blocks"] {
        let text = format!("gridstep = 1\nbased_on = '{id}'");
        assert!(check(&text, &read(&text).starter()).is_starter, "{id}");
    }
    let text = "gridstep = 1\nbased_on = 'blocks'\n[[part]]\nname = 'Pushes'\npoints = 2.5";
    assert_eq!(read(text).assignment().points().of("pushes"), Some(250));
    assert!(check(text, &code("blocks.c", BLOCKS)).passed());
}

#[test]
fn an_exercise_takes_programs_and_leaves_notes_and_data() {
    let takes = |text: &str, name: &str, file: &str| {
        let build = sift(
            &*read(text).assignment(),
            (name, name),
            file.as_bytes(),
            &[],
        )
        .ok()?;
        Some(check(text, build.code()).headline())
    };
    let [sum, largest] =
        [SUM, LARGEST].map(|text| read(text).solution().unwrap().files.remove(0).text);
    assert_eq!(takes(SUM, "mine.asm", &sum).unwrap(), "Everything passes.");
    assert_eq!(
        takes(LARGEST, "mine.c", &largest).unwrap(),
        "Everything passes."
    );
    assert!(
        takes(SUM, "mine.asm", "nonsense here")
            .unwrap()
            .contains("does not assemble")
    );
    assert_eq!(
        takes(SUM, "notes.txt", &format!("I wrote this:\n{sum}")),
        None
    );
    assert_eq!(takes(SUM, "data.asm", ".ORIG x4000\n.FILL 1\n.END"), None);
    assert_eq!(takes(LARGEST, "README.md", &largest), None);
    assert_eq!(
        takes(
            LARGEST,
            "notes.txt",
            "#include <stdio.h>\nThe rest is in main."
        ),
        None
    );
    assert_says(
        &Exercise::read("gridstep = 7").err().unwrap().message,
        "version 7",
    );
}

#[test]
fn the_gallery_holds_no_exercise() {
    assert!(
        gallery::lc3_examples().all(|example| !example.code.files[0].text.contains("DI_COLUMNS"))
    );
}

#[test]
fn a_routine_may_be_the_whole_file_and_loop_to_its_own_label() {
    let text = "gridstep = 1\ntitle = 't'\nlanguage = 'lc3'\n[[part]]\nname = 'p'\ncall = 'down'\n\
        [[part.case]]\nset = { R0 = 3 }\nexpect = { R0 = 0 }\noutput = ''";
    let source = ".ORIG x3000\nDOWN ADD R0, R0, #-1\nBRp DOWN\nRET\n.END";
    assert_eq!(
        check(text, &code("a.asm", source)).headline(),
        "Everything passes."
    );
    let lost = source.replace("RET", "JSR HELP\nRET\nHELP RET");
    let headline = check(text, &code("a.asm", &lost)).headline();
    assert!(
        headline.contains("the return address is lost"),
        "{headline}"
    );
}

#[test]
fn a_level_beside_a_c_program_is_data_and_no_student() {
    let level = level("blocks-sample").exercise_file().unwrap();
    assert!(
        read(LARGEST)
            .assignment()
            .is_input_file("blocks1.txt", &RawFile::new(level.as_bytes()))
    );
}

#[test]
fn a_warning_in_a_hidden_case_counts_and_tells_nothing_of_the_case() {
    let unset = "count++; int unset; if (number == 90210 && unset) count += 0;";
    let warned = mutant(LARGEST, "count++;", unset);
    assert!(check(LARGEST, &warned).passed());
    let strict = Options {
        strict: true,
        ..Options::default()
    };
    let report = check_with(LARGEST, &warned, strict);
    assert_eq!(
        report.headline(),
        "largest: It has a warning in a hidden case."
    );
    assert_eq!(
        report.parts[0].summary(),
        "has warnings, which count as failing"
    );
}

#[test]
fn a_slow_way_to_the_right_answer_fails_only_under_a_limit_that_the_lecturer_set() {
    let prime = "#include <stdio.h>\nint main(void) { int d = 2;\n\
        while (1000003 % d) d++;\nputchar(d == 1000003 ? 'y' : 'n'); }";
    let counting = ".ORIG x3000\nAND R1, R1, #0\nADD R2, R1, #15\nLOOP ADD R1, R1, #-1\nBRnp LOOP\n\
        ADD R2, R2, #-1\nBRp LOOP\nLD R0, Y\nOUT\nHALT\nY .FILL x79\n.END";
    for (language, program) in [("c", code("a.c", prime)), ("lc3", code("a.asm", counting))] {
        let headline = |limit| {
            let exercise = format!(
                "gridstep = 1\ntitle = 'T'\nlanguage = '{language}'\n\
                 [[part]]\nname = 'p'\n{limit}\n[[part.case]]\noutput = 'y'"
            );
            check(&exercise, &program).headline()
        };
        assert_eq!(headline(""), PASSES);
        assert_says(&headline("limit = 1000000"), "running after 1,000,000");
    }
}
