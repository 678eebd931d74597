//! `provide` and `submit`: programs in several files, some of them the lecturer's.

use super::*;

const STACK: &str = include_str!("set/stack.toml");
const DRIVER: &str = include_str!("set/driver.toml");
const INTERRUPT: &str = include_str!("set/interrupt.toml");

fn names(code: &Code) -> Vec<&str> {
    code.files.iter().map(|file| &*file.name).collect()
}

fn texts<const N: usize>(exercise: &str) -> [Vec<u8>; N] {
    let files = read(exercise).solution().unwrap().files;
    std::array::from_fn(|index| files[index].bytes())
}

fn headlines(marks: &[Mark]) -> Vec<String> {
    marks.iter().map(|mark| mark.report().headline()).collect()
}

#[test]
fn provided_files_are_built_with_the_students_and_win_over_their_own() {
    assert_eq!(filled(STACK), STACK);
    let copy = read(STACK).students_copy().unwrap();
    assert!(!copy.contains("items") && !copy.contains("88"), "{copy}");
    let mut wrong = mutant(STACK, "--count", "count--");
    wrong.files.push(file(
        "MAIN.c",
        "#include <stdio.h>\nint main(void) { printf(\"3 2 1 \"); }",
    ));
    for exercise in [STACK, &copy] {
        let report = check_with(exercise, &read(STACK).solution().unwrap(), STRICT);
        assert_eq!(
            report.headline(),
            PASSES,
            "the lecturer's unused variable is no warning"
        );
        let failure = check(exercise, &wrong).parts.remove(0).failure.unwrap();
        let verdict = retry(exercise, &wrong, &failure.case).unwrap().verdict;
        assert_says(&verdict.unwrap(), "It still fails");
    }
}

#[test]
fn a_provided_driver_starts_the_run_and_keeps_its_own_labels() {
    let solution = read(DRIVER).solution().unwrap();
    assert_eq!(check(DRIVER, &solution).headline(), PASSES);
    let mut loaded = read(DRIVER)
        .assignment()
        .load(&Build::new(solution), None, &[])
        .unwrap();
    assert_eq!(run(&mut loaded), Stop::Halted);
    assert_eq!(machine(&loaded).peek(0x3006), 8);
}

#[test]
fn a_starter_has_every_file_and_is_known_when_it_comes_back() {
    let starter = read(STACK).starter();
    assert_eq!(
        names(&starter),
        ["stack.c", "stack.h", "main.c", "course.h", "course.c"]
    );
    assert!(!starter.files[0].text.contains("main"));
    let mut starter = read(DRIVER).starter();
    assert_says(&starter.files[0].text, ".ORIG x4000");
    starter.files.truncate(1);
    let report = check(DRIVER, &starter);
    assert!(report.is_starter);
    assert_eq!(report.headline(), "call: Not written yet.");
    let listed = INTERRUPT.replace("[[solution]]", "[[starter]]");
    let starter = read(&read(&listed).students_copy().unwrap()).starter();
    assert_eq!(starter.files, read(INTERRUPT).solution().unwrap().files);
    assert_eq!(check(INTERRUPT, &read(INTERRUPT).starter()).error, None);
}

#[test]
fn marking_takes_the_files_that_are_asked_for_under_the_names_that_students_give_them() {
    let [main, isr] = &texts(INTERRUPT);
    let object = b"\x10\x00\x30\x04\xA0\x04\xB0\x04\x20\x01\x80\x00\x00\x00\xFE\x02\xFE\x06";
    let junk = b".ORIG x3000\nHALT\n.END\n";
    let marks = mark_class(
        INTERRUPT,
        &[
            ("class/ann/isr.asm", isr),
            ("class/ann/isr_old.asm", junk),
            ("class/ann/lab1.asm", junk),
            ("class/ann/main.asm", main),
            ("class/ann/main.obj", b"\x30\x00\xF0\x25"),
            ("class/bo/bo_ISR.asm", isr),
            ("class/bo/Main (1).asm", main),
            ("class/cy/isr.obj", object),
            ("class/cy/main.asm", main),
            ("class/di/main.asm", main),
            ("class/ed/handler.asm", isr),
            ("class/ed/main.asm", main),
            ("class/flo/a.asm", main),
            ("class/flo/b.asm", isr),
        ],
    );
    assert_eq!(headlines(&marks[..3]), [PASSES; 3]);
    assert!(marks[..5].iter().all(|mark| mark.submissions().len() == 1));
    let passed_over = ["ann/isr_old.asm", "ann/lab1.asm", "ann/main.obj"];
    assert_eq!(marks[0].passed_over, passed_over);
    assert_eq!(marks[2].passed_over, [""; 0]);
    let lacking = marks[3].report();
    assert!(!lacking.passed() && !lacking.needs_person);
    assert_eq!(
        lacking.parts[0].warnings,
        ["the program has no file named `isr.asm`"]
    );
    assert!(marks[4].needs_person() && marks[5].needs_person());
    assert_eq!(
        marks[4].report().headline(),
        "The exercise asks for `main.asm` and `isr.asm`, and not for `handler.asm`."
    );
}

#[test]
fn one_students_files_are_one_student_and_a_class_of_loose_files_is_a_class() {
    let [source, header] = &texts(STACK);
    let given = b"int main(void) { return 0; }";
    let marks = mark_class(
        STACK,
        &[("main.c", given), ("stack.c", source), ("stack.h", header)],
    );
    assert_eq!(headlines(&marks), [PASSES]);
    assert_eq!(
        names(marks[0].counted().code.as_ref().unwrap()),
        ["stack.c", "stack.h"]
    );

    let [double] = &texts(DRIVER);
    let named = DRIVER.replace("[provide]", "submit = [\"double.asm\"]\n[provide]");
    for exercise in [DRIVER, &named] {
        let files: [(_, &[u8]); 3] = [
            ("ann.asm", double),
            ("bo.asm", double),
            ("driver.asm", b"HALT"),
        ];
        assert_eq!(headlines(&mark_class(exercise, &files)), [PASSES; 2]);
    }
    let other = b".ORIG x4000\nDOUBLE HALT\n.END\n";
    let files: [(_, &[u8]); 3] = [
        ("ann/a.asm", other),
        ("ann/double.asm", double),
        ("bo/bo.asm", double),
    ];
    assert_eq!(headlines(&mark_class(&named, &files)), [PASSES; 2]);
}

#[test]
fn without_submit_a_c_program_is_gathered_around_the_provided_files() {
    let exercise = STACK[..STACK.find("[[solution]]").unwrap()]
        .replace("submit =", "#")
        .replace(
            "#include \"stack.h\"",
            "void push(int); int pop(void), is_empty(void);",
        )
        + &STACK[STACK.find("[[part]]").unwrap()..];
    let [source, header] = &texts(STACK);
    let marks = mark_class(
        &exercise,
        &[
            ("ann/main.c", b"int main(void) { return pop(); }"),
            ("ann/stack.c", source),
            ("ann/stack.h", header),
            ("bo/part1.c", b"int a[9], n; void push(int x) { a[n++] = x; }"),
            ("bo/part2.c", b"extern int a[], n; int pop(void) { return a[--n]; } int is_empty(void) { return !n; }"),
        ],
    );
    assert_eq!(headlines(&marks), [PASSES; 2]);
    assert_eq!(read(&exercise).starter().files[0].name, "my-main.c");
}

#[test]
fn a_solution_in_several_files_is_taken_a_file_at_a_time() {
    let one = read(STACK).with_solution(&file("my_stack.h", "// new"));
    let solution = read(&one).solution().unwrap();
    assert_eq!(names(&solution), ["stack.c", "stack.h"]);
    assert_eq!(solution.files[1].text, "// new");
    let none = INTERRUPT.replace("[[solution]]", "[[starter]]");
    let first = read(&none).with_solution(&file("isr.asm", "; 1"));
    let both = read(&first).with_solution(&file("main.asm", "; 2"));
    assert_eq!(
        names(&read(&both).solution().unwrap()),
        ["isr.asm", "main.asm"]
    );
}

#[test]
fn a_mistake_in_the_files_is_refused_at_its_line() {
    assert_refused(
        STACK,
        &[
            ("\"main.c\" =", "main.c =", "main.c", "cannot be a table"),
            (
                "\"course.h\" =",
                "\"../course.h\" =",
                "../",
                "cannot be named",
            ),
            (
                "\"course.h\" =",
                "\"data.txt\" =",
                "data",
                "cannot be named",
            ),
            ("\"course.h\" =", "\"Main.c\" =", "Main", "given twice"),
            (
                "\"stack.h\"]",
                "\"main.c\"]",
                "submit",
                "is in `provide` too",
            ),
            ("\"stack.h\"]", "\"stack.c\"]", "submit", "given twice"),
            (
                ", \"stack.h\"]",
                "]",
                "name = \"stack.h\"",
                "is not in `submit`",
            ),
            ("submit =", "# ", "name = \"stack.c\"", "is not in `submit`"),
            (
                "submit =",
                "edition = 2\nsubmit =",
                "edition",
                "is for the LC-3",
            ),
        ],
    );
    assert_refused(
        DRIVER,
        &[
            ("JSRR R1", "JSRR R9", "driver.asm", "line 4 of `driver.asm`"),
            (
                "[provide]",
                "submit = [\"double.asm\", \"a.bin\"]\n[provide]",
                "submit",
                "has no labels",
            ),
        ],
    );
}

#[test]
fn a_function_that_a_provided_file_calls_is_the_students_to_write() {
    let exercise =
        format!("{STACK}[[part]]\nname = 'empty'\ncase = [{{ input = '0', output = '' }}]");
    let misspelt = mutant(STACK, "int pop(", "int Pop(");
    let report = check(&exercise, &misspelt);
    assert!(!report.needs_person);
    assert_eq!(report.parts[1].status, gridstep_judge::Status::Pass);
    let failure = report.parts[0].failure.clone().unwrap();
    assert_eq!(
        failure.sentence,
        "With the input `1 2 3`: the program has no function `pop`."
    );
    assert_says(&failure.help.unwrap(), "it has `Pop`");
    let mut loaded = retry(&exercise, &misspelt, &failure.case).unwrap();
    assert!(matches!(run(&mut loaded), Stop::Fault(fault) if fault.message.contains("`pop`")));

    let unreached = STACK
        .replace("1 2 3", "0")
        .replace("3 2 1 ", "")
        .replace("77 88", "0")
        .replace("88 77 ", "");
    assert_says(
        &check(&unreached, &misspelt).parts[0].warnings[0],
        "`pop` is declared, but never defined",
    );
}

#[test]
fn a_function_may_not_print_or_halt_for_a_provided_main() {
    let prints = "int printf(const char *, ...);\nint is_empty(void) { while (count) printf(\"%d \", pop());";
    let copy = read(STACK).students_copy().unwrap();
    let cheat = mutant(STACK, "int is_empty(void) {", prints);
    let report = check(STACK, &cheat);
    assert_eq!(check(&copy, &cheat).headline(), report.headline());
    assert_says(
        &report.headline(),
        "something that the provided code should print",
    );

    let unsaid = String::from_iter(
        copy.split_inclusive('\n')
            .filter(|own| !own.starts_with("prints")),
    );
    assert!(check(&unsaid, &cheat).needs_person);

    let halts = mutant(DRIVER, "RET\n", "STI R0, THERE\nHALT\nTHERE .FILL x3006\n");
    let whole = |exercise: &str| check(exercise, &halts).parts.remove(1).failure;
    assert_says(
        &whole(DRIVER).unwrap().sentence,
        "halts the machine instead of returning",
    );
    assert_eq!(
        whole(&DRIVER.replace("\"whole\"", "\"whole\"\nhalts = false")),
        None
    );
}
