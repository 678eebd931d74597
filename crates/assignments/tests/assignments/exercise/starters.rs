//! The starter courses: every solution passes, and each likely mistake fails for its own reason.

use std::fs;

use gridstep_document::course::Course;
use gridstep_judge::Status;

use super::*;

const LEVELS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../levels");

/// A file of the courses as the lecturer has it.
pub fn original(name: &str) -> String {
    fs::read_to_string(format!("{LEVELS}/exercises/{name}")).unwrap()
}

fn course(language: &str) -> Course {
    let text = original(&format!("{language}-course.toml"));
    let names = Course::files_named(&text);
    let beside = Vec::from_iter(names.iter().map(|name| file(name, &original(name))));
    Course::read(&text, &beside).unwrap()
}

fn exercises() -> Vec<Exercise> {
    let lessons = ["c", "lc3"].into_iter().flat_map(|own| course(own).lessons);
    Vec::from_iter(lessons.map(|lesson| lesson.exercise().unwrap().clone()))
}

#[test]
fn the_page_holds_the_students_copy_of_each() {
    for language in ["c", "lc3"] {
        let held = fs::read_to_string(format!("{LEVELS}/courses/{language}.toml")).unwrap();
        assert!(
            gridstep_text::normalise(&held) == course(language).students_copy().unwrap(),
            "run the command at the top of levels/exercises/{language}-course.toml"
        );
    }
}

#[test]
fn each_solution_passes_with_no_warning_and_no_starter_does() {
    for exercise in exercises() {
        let title = exercise.title();
        let solution = (exercise.solution()).unwrap_or_else(|| simba_with(ROUTINE));
        let copy = exercise.students_copy().unwrap();
        let report = check(exercise.text(), &solution);
        assert_eq!(report.headline(), "Everything passes.", "{title}");
        assert!(!report.is_starter, "{title}");
        let report = check(&copy, &exercise.starter());
        assert!(report.is_starter && !report.passed(), "{title}");
        let template = read(&read(&copy).as_template());
        assert_eq!(template.withheld_cases(), 0);
        assert_eq!(template.starter(), exercise.starter());
    }
}

#[test]
fn between_them_they_use_every_field() {
    let all = String::from_iter(exercises().iter().map(Exercise::text));
    let fields = "brief starter solution provide submit edition privileged based_on compare about \
        points limit call halts keeps results support leaks recursive uses forbid input output \
        matches set expect code args exit writes files kind hidden base64 times";
    for field in fields.split_whitespace() {
        let forms = [format!("{field} = "), format!("[{field}]")];
        assert!(forms.iter().any(|form| all.contains(form)), "{field}");
    }
}

/// A lesson, a piece of its solution, a mistake in its place, the parts that fail, and what the first says.
#[rustfmt::skip]
const MISTAKES: &[(&str, &str, &str, &str, &str)] = &[
    ("hello", "%s!\\n\", name", "Ada!\\n\"", "greeting", "matches the pattern `Hello, Dennis!`"),
    ("double-c", "2 * number", "number * number", "doubling", "should be `700`, but is `122500`"),
    ("double-c", "number = 0;", "number = 0; printf(\"Number? \");", "doubling", "but is `Number? 4`"),
    ("pyramid", "space = 0", "space = -1", "pyramid", "should be `␣␣␣#`, but is `␣␣␣␣#`"),
    ("pyramid", "height < 1", "height < 0", "hole", "should be `That is a hole.`, but is missing"),
    ("cipher", "'a' + key) % 26", "'a' + key)", "cipher", "should be `app`, but is `{pp`"),
    ("cipher", "return 1", "return 0", "usage", "With no arguments or input: its exit status should be 1"),
    ("cipher", "argc != 2", "argc > 2", "usage", "`atoi` was given `NULL`"),
    ("palindrome", "return count;", "return strlen(text);", "length", "It uses `strlen`"),
    ("palindrome", "if (first >= last)", "while (first >= last)", "mirrored", "It uses `while`"),
    ("palindrome", "mirrored(text, first + 1, last - 1)", "true", "mirrored", "should be `0`, but is `1`"),
    ("palindrome", "length(text) - 1", "strlen(text) - 1", "is_palindrome", "It must use `length`"),
    ("palindrome", "int length(", "int lenght(", "length is_palindrome", "no function `length`"),
    ("largest", "count == 0 || ", "", "largest", "but is `Largest: 0`"),
    ("negative", "int pixel", "char pixel", "negative", "should have 8 bytes, but has 3"),
    ("negative", "255 - pixel", "256 - pixel", "negative", "should be 0xFF, but is 0x00"),
    ("negative", "negative.raw", "negativ.raw", "negative", "should write the file `negative.raw`"),
    ("brackets", "pile[--count]", "pile[count--]", "brackets", "but is `Not balanced`"),
    ("brackets", "CAPACITY 100", "CAPACITY 2", "brackets", "it crashes"),
    ("brackets", "CAPACITY 100", "CAPACITY 10", "brackets", "It fails a hidden case"),
    ("playlist", "sizeof(struct song)", "sizeof(struct song *)", "add", "which has 8 bytes"),
    ("playlist", "return turned", "return list", "reverse", "but is `end`"),
    ("playlist", "free(list);", "if (rest) free(list);", "clear", "never freed: 16 bytes"),
    ("playlist", "free(list);", "free(list); rest = list->next;", "clear", "memory that was freed"),
    ("add", "LD R2", "LEA R2", "sum", "FRUIT should be 7, but is x3009"),
    ("add", "ST R3, FRUIT", "", "sum", "the program never sets it"),
    ("double-lc3", "ADD R1, R0, R0", "ADD R0, R0, R0\nADD R1, R0, #0", "DOUBLE", "it changes R0"),
    ("sum", "BRn DONE", "BRnz DONE", "SUM", "R2 should be 7, but is 0"),
    ("shout", "BRp PRINT", "BRzp PRINT", "letters", "should be `AZ!`, but is `Az!`"),
    ("backwards", "JSR BACKWARDS", "", "BACKWARDS", "should be `no`, but is `o`"),
    ("backwards", "LDR R1, R6, #2", "", "BACKWARDS", "R6 = xFE00 and x4000 = \"\": it changes R1"),
    ("backwards", "LDR R7, R6, #0", "", "BACKWARDS", "the return address is lost"),
    ("polling", "LDI R0, KBDR", "GETC", "password", "It uses `TRAP`"),
    ("polling", "BRzp NEXT", "", "password", "should be `*`, but is `****"),
    ("interrupt", "STI R0, KBSR", "", "wiring answering counting", "xFE00 should be x4000"),
    ("interrupt", "LD R0, KEPT", "", "answering counting", "should be `ding`, but is `d"),
    ("interrupt", "STI R0, COUNT", "", "counting", "VISITORS should be 4"),
    ("flag", "#128", "#127", "BOX", "the pixel in row 33, column 23"),
    ("flag", "BRp PIXEL", "BRzp PIXEL", "BOX", "12 pixels are wrong"),
];

/// Asserts which parts fail, and what the first of them says.
fn assert_fails(report: &Report, parts: &str, words: &str) {
    let failed = (report.parts.iter()).filter(|part| part.status != Status::Pass);
    let failed = Vec::from_iter(failed);
    let names = Vec::from_iter(failed.iter().map(|part| &*part.name));
    assert_eq!(names.join(" "), parts, "{words}");
    assert_says(&failed[0].failure.as_ref().unwrap().sentence, words);
}

#[test]
fn each_mistake_fails_for_its_own_reason() {
    for (lesson, right, wrong, parts, words) in MISTAKES {
        let text = original(&format!("{lesson}.toml"));
        assert_fails(&check(&text, &mutant(&text, right, wrong)), parts, words);
    }
    let signed = simba_with(&ROUTINE.replace("BRzp DI_COLUMNS", "BR DI_COLUMNS"));
    let words = "R2 should be 8, but is 4";
    assert_fails(&check(DISTANCE, &signed), "DISTANCE", words);
}
