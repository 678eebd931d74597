//! What an exercise says of the LC-3: its edition and privilege, endless programs, machine code and pictures.

use gridstep_judge::Exhibit;
use gridstep_marking::{Scheme, feedback};

use super::*;

const INTERRUPT: &str = include_str!("set/interrupt.toml");
const BOX: &str = include_str!("set/box.toml");
const POLLS: &str = "WAIT LDI R1, KBSR | BRzp WAIT | LDI R0, KBDR | STI R0, DDR | BR WAIT | KBSR .FILL xFE00 | KBDR .FILL xFE02 | DDR .FILL xFE06";

fn exercise(top: &str, part: &str, case: &str) -> String {
    format!(
        "gridstep = 1\ntitle = \"T\"\nlanguage = \"lc3\"\n{top}\n[[part]]\nname = \"p\"\n{part}\n[[part.case]]\n{case}\n"
    )
}

fn program(lines: &str) -> Code {
    code(
        "p.asm",
        &format!(".ORIG x3000\n{}\n.END\n", lines.replace(" | ", "\n")),
    )
}

#[test]
fn the_exercises_edition_wins_over_the_markers_and_the_students() {
    // Only the 2nd edition's `LEA` sets the condition codes.
    let mut code = program("AND R0, R0, #0 | LEA R1, END | BRz END | ADD R0, R0, #1 | END HALT");
    for (edition, result) in [(2, 1), (3, 0)] {
        let case = format!("expect = {{ R0 = {result} }}");
        let exercise = exercise(&format!("edition = {edition}"), "", &case);
        code.settings.second_edition = edition == 3;
        let options = Options {
            second_edition: edition == 3,
            ..Options::default()
        };
        assert_eq!(check_with(&exercise, &code, options).headline(), PASSES);
        let trial = read(&exercise).try_solution(code.clone(), options).finish();
        assert_eq!(trial.unwrap().failures, []);
        let loaded = read(&exercise)
            .assignment()
            .load(&Build::new(code.clone()), None, &[])
            .unwrap();
        let is_second = machine(&loaded).settings().edition == gridstep_lc3::Edition::Second;
        assert_eq!(is_second, edition == 2);
    }
}

#[test]
fn only_the_exercise_gives_privilege_and_only_its_author_is_told_how() {
    let (mut polls, case) = (program(POLLS), "input = \"hi\"\noutput = \"hi\"");
    assert_eq!(
        check(
            &exercise("privileged = true", "halts = false", case),
            &polls
        )
        .headline(),
        PASSES
    );
    polls.settings.ignore_privilege = true;
    let plain = exercise("", "halts = false", case);
    let failure = check(&plain, &polls).parts.remove(0).failure.unwrap();
    assert_says(&failure.sentence, "the device register KBSR");
    assert!(!failure.help.unwrap().contains("privilege"));
    let trial = read(&plain)
        .try_solution(polls, Options::default())
        .finish()
        .unwrap();
    assert_says(&trial.failures[0].sentence, "add `privileged = true`");
}

#[test]
fn a_program_that_need_not_halt_is_judged_on_what_it_has_done() {
    let case = "input = \"hi\"\noutput = \"hi\"\nexpect = { R0 = \"'i'\" }";
    let endless = exercise("privileged = true", "halts = false\nlimit = 9000", case);
    let counts = POLLS
        .replace("WAIT LDI", "WAIT ADD R2, R2, #1 | BRn WAIT | LDI")
        .replace("WAIT ADD", "AND R2, R2, #0 | WAIT ADD");
    for right in [
        POLLS,
        &counts,
        "L GETC | OUT | BR L",
        "GETC | OUT | GETC | OUT | L BR L",
        "GETC | OUT | GETC | OUT | HALT",
    ] {
        assert_eq!(
            check(&endless, &program(right)).headline(),
            PASSES,
            "{right}"
        );
    }
    for (wrong, words) in [
        ("L GETC | BR L", "should be `hi`"),
        ("GETC | OUT | GETC | L OUT | BR L", "should be `hi`"),
        ("GETC | OUT | GETC | OUT | .FILL xD000", "it crashes"),
    ] {
        assert_says(&check(&endless, &program(wrong)).headline(), words);
    }
    let stuck = check(&endless, &program("GETC | OUT | L BR L"))
        .parts
        .remove(0);
    assert_says(&stuck.failure.unwrap().help.unwrap(), "with 1 key unread");
    let halting = endless.replace("halts = false", "");
    assert_says(
        &check(&halting, &program(POLLS)).headline(),
        "waits for another key",
    );
}

#[test]
fn endless_printing_is_judged_by_its_start() {
    let flood = program(
        "LD R0, A | OUT | ADD R0, R0, #1 | L STI R0, DDR | STI R0, DDR | STI R0, DDR | BR L | A .FILL x61 | DDR .FILL xFE06",
    );
    let case = format!("output = \"a{}\"", "b".repeat(59_999));
    assert_eq!(
        check(
            &exercise("privileged = true", "halts = false", &case),
            &flood
        )
        .headline(),
        PASSES
    );
}

#[test]
fn an_interrupt_routine_in_its_own_file_is_checked_and_debugged_in_both_editions() {
    for exercise in [INTERRUPT, &INTERRUPT.replace("edition = 3", "edition = 2")] {
        let mut solution = read(exercise).solution().unwrap();
        solution.files.reverse();
        assert_eq!(check(exercise, &solution).headline(), PASSES);
        let wrong = mutant(exercise, "STI R0, KBSR", "");
        let failure = check(exercise, &wrong).parts.remove(0).failure.unwrap();
        assert_says(&failure.sentence, "xFE00 should be x4000");
        let mut loaded = retry(exercise, &solution, &failure.case).unwrap();
        assert_eq!(run(&mut loaded), Stop::Input);
        assert_eq!(machine(&loaded).console().text(), "abc");
    }
}

#[test]
fn machine_code_is_marked_where_no_case_needs_a_label_and_no_source_came() {
    let doubles = exercise("", "", "set = { R0 = 4 }\nexpect = { R1 = 8 }");
    let bin = b"0011000000000000 ; origin\r\n0001 001 000 0 00 000\r\n1111000000100101\r\n";
    let (object, stale) = (b"\x30\x00\x12\x00\xF0\x25", b"\x30\x00\xF0\x25");
    let source = b".ORIG x3000\nADD R1, R0, R0\nHALT\n.END\n";
    let files: [(_, &[u8]); 11] = [
        ("ann.bin", bin),
        ("ann.obj", stale),
        ("bo.hex", b"3000\n1200\nF025\n"),
        ("cy.obj", object),
        ("di/a.obj", stale),
        ("di/mine.asm", source),
        ("ed/a.hex", b"4000\n0005\n"),
        ("ed/data.asm", b".ORIG x4000\n.FILL 1\n.END\n"),
        ("ed/p.bin", bin),
        ("ed/p.obj", stale),
        ("flo/p.obj", object),
    ];
    let marks = mark_class(&doubles, &files);
    let results = marks
        .iter()
        .map(|mark| (mark.submissions().len(), mark.report().headline()));
    assert_eq!(Vec::from_iter(results), vec![(1, PASSES.to_owned()); 6]);

    let by_label = doubles.replace("R1 = 8", "TOTAL = 8");
    let refused = mark_class(&by_label, &[("cy.obj", object)]);
    assert_says(&refused[0].report().headline(), "needs the source");
    let only_bits = doubles.replace("[[part]]", "submit = [\"p.bin\"]\n[[part]]");
    assert_eq!(check(&only_bits, &read(&only_bits).starter()).error, None);
    let marks = mark_class(&only_bits, &[("ann/p.bin", bin), ("bo/p.asm", source)]);
    assert!(marks[0].report().passed() && marks[1].needs_person());
}

#[test]
fn a_whole_picture_is_filled_in_briefly_and_a_wrong_one_is_shown() {
    let exercise = filled(BOX);
    assert!(exercise.len() < 12_000, "{}", exercise.len());
    assert_says(&exercise, "{ value = \"x7C00\", times = 20 }");
    assert_eq!(
        check(&exercise, &mutant(BOX, "x7C00", "xFC00")).headline(),
        PASSES
    );

    let narrow = mutant(BOX, "BRp ROW", "BRzp ROW");
    let marks = mark_class(&exercise, &[("ann.asm", &narrow.files[0].bytes())]);
    let failure = marks[0].report().parts[0].failure.as_ref().unwrap();
    assert_eq!(
        failure.sentence,
        "With x3100 = 30: the pixel in row 38, column 8 (xD308) should be x0000, but is x7C00. In all, 20 pixels are wrong. The wrong value was written at line 6."
    );
    // The store is innocent: the mistake is in a branch.
    assert!(failure.line.is_none());
    let Some(Exhibit::Displays(displays)) = failure.exhibits.first() else {
        panic!("{:?}", failure.exhibits);
    };
    let white = ("#ffffff".to_owned(), "M8 38h20v1H8z".to_owned());
    assert_eq!(displays.figures()[2].shapes[1], white);
    let [expected, drawn] = displays.in_letters();
    assert_eq!(
        (
            expected.matches("RRRR").count(),
            drawn.matches("RRRR").count()
        ),
        (8, 12)
    );
    assert_says(&feedback::page(&marks[0], &Scheme::default()), &white.1);
}

#[test]
fn a_hidden_picture_is_not_shown_and_a_few_words_are_no_picture() {
    let fixed_height = mutant(
        BOX,
        "HEIGHT  .FILL x3100",
        "HEIGHT .FILL THIRTY\nTHIRTY .FILL 30",
    );
    let marks = mark_class(&filled(BOX), &[("ann.asm", &fixed_height.files[0].bytes())]);
    assert_eq!(marks[0].report().headline(), "box: It fails a hidden case.");
    assert!(!feedback::page(&marks[0], &Scheme::default()).contains("<path"));

    let headline = |expect| check(&exercise("", "", expect), &program("HALT")).headline();
    assert_says(
        &headline("expect = { xFDFE = [1, 2] }"),
        "xFDFE should be 1",
    );
    // A stack at xF000 lies across the end of a row.
    assert_says(
        &headline("expect = { xEFFF = [1, 2] }"),
        ": xEFFF should be 1",
    );
    assert_says(
        &headline("expect = { xC001 = 1, xC081 = 0 }"),
        "row 0, column 1 (xC001) should be x0001, but nothing is drawn there.",
    );
}

#[test]
fn an_impossible_machine_is_refused_at_its_line() {
    let many = "{ value = 0, times = 16384 }";
    let too_many =
        format!("[[part.case]]\nexpect = {{ x4000 = {many} }}\n").repeat(33) + "[[part.case]]";
    assert_refused(
        INTERRUPT,
        &[
            ("edition = 3", "edition = 4", "edition", "cannot be `4`"),
            (
                "privileged = true",
                "privileged = 1",
                "privileged",
                "cannot be `1`",
            ),
            (
                "3\nprivileged = true",
                "2\nprivileged = false",
                "privileged",
                "keeps no address",
            ),
            ("privileged = true", "", "x0180", "not all in user memory"),
            (
                "edition = 3",
                "based_on = \"simba\"",
                "privileged",
                "without privilege",
            ),
            (
                "halts = false",
                "halts = false\ncall = \"A\"",
                "halts",
                "must return",
            ),
            ("xFE00 = \"x4000\"", "xFFFF = [1, 2]", "xFFFF", "not all in"),
            (
                "\"x1000\",",
                "{ value = 1, times = 0 },",
                "times",
                "cannot be `0`",
            ),
            (
                "\"x1000\",",
                "{ value = { text = \"a\" }, times = 2 },",
                "times",
                "cannot be a table",
            ),
            (
                "\"x1000\",",
                &format!("[{many}, 1],"),
                "times",
                "16,385 words",
            ),
            ("[[part.case]]", &too_many, "times", "524,288 words in all"),
        ],
    );
}

#[test]
fn the_instruction_before_a_trap_that_waits_still_counts() {
    let counts = program("AND R2, R2, #0 | L ADD R2, R2, #1 | GETC | BR L");
    for edition in ["edition = 2", "edition = 3"] {
        let case = "input = \"a\"\nexpect = { R2 = 2, R0 = \"'a'\" }";
        assert_eq!(
            check(&exercise(edition, "halts = false", case), &counts).headline(),
            PASSES
        );
    }
}

#[test]
fn a_program_has_time_to_set_itself_up_before_the_first_interrupt() {
    let clears_late = program(
        "LEA R0, ISR | STI R0, VECTOR | LD R0, ENABLE | STI R0, KBSR | AND R0, R0, #0 | ST R0, KEY | L BR L \
         | ISR LDI R1, KBDR | ST R1, KEY | RTI | KEY .FILL 0 \
         | VECTOR .FILL x0180 | ENABLE .FILL x4000 | KBSR .FILL xFE00 | KBDR .FILL xFE02",
    );
    let case = "input = \"a\"\nexpect = { KEY = \"'a'\" }";
    let exercise = exercise("privileged = true", "halts = false", case);
    assert_eq!(check(&exercise, &clears_late).headline(), PASSES);
}

#[test]
fn a_slow_main_loop_sees_every_key_that_its_handler_leaves() {
    let slow = program(
        "LEA R0, ISR | STI R0, VECTOR | LD R0, ENABLE | STI R0, KBSR \
         | WAIT LD R0, KEY | BRz WAIT | OUT | LD R2, COUNT | WORK ADD R2, R2, #-1 | BRp WORK | ST R2, KEY | BR WAIT \
         | ISR LDI R1, KBDR | ST R1, KEY | RTI | KEY .FILL 0 | COUNT .FILL 2500 \
         | VECTOR .FILL x0180 | ENABLE .FILL x4000 | KBSR .FILL xFE00 | KBDR .FILL xFE02",
    );
    let case = "input = \"abcd\"\noutput = \"abcd\"";
    let exercise = exercise("privileged = true", "halts = false", case);
    assert_eq!(check(&exercise, &slow).headline(), PASSES);
}

#[test]
fn nothing_that_depends_on_a_programs_speed_is_filled_in() {
    let try_on = |lines, part: &str, case| {
        let exercise = read(&exercise("", &format!("halts = false\n{part}"), case));
        exercise
            .try_solution(program(lines), Options::default())
            .finish()
            .unwrap()
    };
    let prints = "AND R1, R1, #0 | LD R0, A | L OUT | BR L | A .FILL x61";
    for limit in ["limit = 500", "limit = 2000000"] {
        assert_says(
            &try_on(prints, limit, "").failures[0].sentence,
            "still printing",
        );
        let judged = try_on(prints, limit, "expect = { R1 = 0 }");
        assert_eq!((judged.filled, judged.failures), (0, vec![]));
    }
    let counts = "AND R1, R1, #0 | L ADD R1, R1, #1 | BR L";
    let trial = try_on(counts, "limit = 500\nresults = ['R1']", "");
    assert_says(&trial.failures[0].sentence, "still changing");
    assert_says(
        &try_on(&prints.replace("L OUT |", "OUT | L"), "limit = 500", "").text,
        "output = \"a\"",
    );
}

#[test]
fn a_source_is_no_machine_code_whatever_its_name() {
    let exercise = exercise("submit = ['p.bin']", "", "expect = { R1 = 0 }");
    let marks = mark_class(
        &exercise,
        &[("ann/p.bin", b".ORIG x3000\nAND R1, R1, #0\nHALT\n.END\n")],
    );
    assert_says(&marks[0].report().headline(), "holds assembly language");
}

#[test]
fn a_system_address_is_refused_with_the_way_to_allow_it() {
    let error = Exercise::read(&exercise("", "", "set = { x0180 = 1 }"))
        .err()
        .unwrap();
    assert_says(&error.help, "add `privileged = true`");
}

#[test]
fn a_program_must_wait_for_the_keyboard_and_for_the_display_where_no_trap_may_print() {
    let headline = |rules: &str, lines: &str| {
        let devices = "KBSR .FILL xFE00 | KBDR .FILL xFE02 | DSR .FILL xFE04 | DDR .FILL xFE06";
        let exercise = exercise("privileged = true", rules, "input = 'ab'\noutput = 'ab'");
        let twice = format!("JSR ECHO | JSR ECHO | HALT | ECHO {lines} | RET | {devices}");
        check(&exercise, &program(&twice)).headline()
    };
    let right = "LDI R1, KBSR | BRzp ECHO | LDI R0, KBDR | W LDI R1, DSR | BRzp W | STI R0, DDR";
    let no_trap = "forbid = ['TRAP']";
    assert_eq!(headline(no_trap, right), PASSES);
    for wrong in ["BRp ECHO", "NOP", "BRn #1 | LDI R1, KBSR"] {
        assert_says(
            &headline("", &right.replace("BRzp ECHO", wrong)),
            "reads KBDR without waiting",
        );
    }
    for (line, wrong) in [("BRzp W", "BRp W"), ("LDI R1, DSR", "LD R1, DSR")] {
        let hasty = right.replace(line, wrong);
        assert_says(&headline(no_trap, &hasty), "writes to DDR without waiting");
        assert_eq!(headline("", &hasty), PASSES);
    }
    assert_says(
        &headline(no_trap, &right.replace("BRzp W", "BRzp #1")),
        "loses characters",
    );
    let serves_both = program(
        "LEA R2, Q | LEA R3, Q | K LDI R1, KBSR | BRzp D | LDI R0, KBDR | STR R0, R2, #0 | ADD R2, R2, #1 | \
         D LDR R0, R3, #0 | BRz K | LDI R1, DSR | BRzp K | STI R0, DDR | ADD R3, R3, #1 | BR K | \
         KBSR .FILL xFE00 | KBDR .FILL xFE02 | DSR .FILL xFE04 | DDR .FILL xFE06 | Q .BLKW 3 0",
    );
    let (part, case) = (
        "halts = false\nforbid = ['TRAP']",
        "input = 'ab'\noutput = 'ab'",
    );
    assert!(check(&exercise("privileged = true", part, case), &serves_both).passed());
    // A key may not have come yet, so a program may look once and give up.
    let looks_once = "LDI R1, KBSR | BRzp #2 | LDI R0, KBDR | STI R0, DDR";
    assert_eq!(headline("", looks_once), PASSES);
}

#[test]
fn a_misspelt_label_or_a_case_that_the_solution_fails_costs_nobody_marks() {
    let right = program("AND R0, R0, #0 | ST R0, TOTAL | HALT | TOTAL .BLKW 1");
    let brief = "brief = 'Clear `TOTAL`.'";
    let solution = format!(
        "solution = {{ name = 'a.asm', text = '''{}''' }}",
        right.files[0].text
    );
    for (top, part, expect, words) in [
        (brief, "", "TOTL = 0", "misspelt"),
        (
            &solution,
            "",
            "SUM = 0",
            "solution fails the case on line 14",
        ),
        (
            &solution,
            "",
            "TOTAL = 1",
            "solution fails the case on line 14",
        ),
        (
            &solution,
            "forbid = ['AND']",
            "TOTAL = 0",
            "solution breaks a rule",
        ),
    ] {
        let report = check(
            &exercise(top, part, &format!("expect = {{ {expect} }}")),
            &right,
        );
        assert!(report.needs_person, "{expect}");
        assert_says(&report.headline(), words);
    }
    let lacking = program("HALT | TOTALS .BLKW 1");
    let report = check(&exercise(brief, "", "expect = { TOTAL = 0 }"), &lacking);
    assert_says(&report.headline(), "has no label `TOTAL`");
}

#[test]
fn a_subroutine_may_use_a_stack_that_the_case_does_not_give() {
    let exercise = exercise("", "call = 'F'", "set = { R0 = 2 }\nexpect = { R1 = 2 }");
    let pushes = program("HALT | F STR R0, R6, #-1 | LDR R1, R6, #-1 | RET");
    for seed in 0..40 {
        let options = Options {
            seed,
            ..Options::default()
        };
        assert!(check_with(&exercise, &pushes, options).passed(), "{seed}");
    }
}

#[test]
fn a_subroutine_may_not_print_for_a_provided_file_where_the_solution_does_not() {
    let own =
        |body: &str| format!(".ORIG x4000\n{body}\nRET\nA .FILL x61\nHI .STRINGZ \"a\"\n.END");
    let top = format!(
        "solution = {{ name = 'f.asm', text = '''{}''' }}\n[provide]\n'main.asm' = '''{}'''",
        own("LD R1, A\nSTR R1, R0, #0"),
        program(
            "LEA R0, S | LD R1, F | JSRR R1 | LEA R0, S | PUTS | HALT | F .FILL x4000 | S .BLKW 2 0"
        )
        .files[0]
            .text
    );
    let headline = |body| {
        check(
            &exercise(&top, "", "output = 'a'"),
            &code("f.asm", &own(body)),
        )
        .headline()
    };
    assert_eq!(headline("LD R1, A\nSTR R1, R0, #0\nRET\nOUT"), PASSES);
    assert_says(&headline("LEA R0, HI\nPUTS"), "provided code should print");
}

#[test]
fn a_program_may_print_for_itself_where_the_solution_calls_a_provided_routine() {
    let own = |printing: &str| {
        format!(".ORIG x3000\nLD R0, A\n{printing}\nHALT\nA .FILL x61\nSHOW .FILL x4000\n.END")
    };
    let top = format!(
        "solution = {{ name = 'f.asm', text = '''{}''' }}\n[provide]\n'show.asm' = '''{}'''",
        own("LD R1, SHOW\nJSRR R1"),
        ".ORIG x4000\nOUT\nRET\n.END"
    );
    let report = check(
        &exercise(&top, "", "output = 'a'"),
        &code("f.asm", &own("OUT")),
    );
    assert_eq!(report.headline(), PASSES);
}
