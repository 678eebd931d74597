//! Which files of a class get a row, and what the row says.

use gridstep_marking::{
    Class, ClassError, Coursework, File, MAX_BYTES, MAX_FILES, MAX_SOURCE_BYTES, MAX_STUDENTS,
    Marked, Survey,
};

use super::*;

pub const RIGHT: &[u8] = PROGRAM_3.as_bytes();
const JUNGLE: &[u8] = b".ORIG x5000\n.FILL x5001\n.FILL 0\n.FILL 1\n.FILL 1\n.FILL x49\n.END\n";
const OBJECT: &[u8] = b"\x30\x00\xF0\x25";
const PICTURE: &[u8] = b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\x01\0";

pub fn files(files: &[(&str, &[u8])]) -> Vec<File> {
    files
        .iter()
        .map(|(path, bytes)| File::new(path, bytes.to_vec()))
        .collect()
}

pub fn class(files: Vec<File>) -> Result<Class, ClassError> {
    Class::new(files, &in_lc3(), None)
}

/// Marks a class against the assignment that most of it fits.
pub fn mark(files: Vec<File>) -> Marked {
    mark_class(class(files).unwrap())
}

pub fn mark_class(
    Class {
        students,
        passed_over,
        ..
    }: Class,
) -> Marked {
    let assignment = Survey::new(&students, &in_lc3()).finish();
    let mut all = Marked {
        rows: Vec::new(),
        passed_over,
        homework: None,
    };
    for student in students {
        let marked = Coursework::Assignment(assignment.clone()).mark(student, Options::default());
        all.rows.extend(marked.rows);
        all.passed_over.extend(marked.passed_over);
    }
    all
}

/// Each row's name, and words of its headline.
#[track_caller]
pub fn assert_rows(marked: &Marked, expected: &[(&str, &str)]) {
    let names = Vec::from_iter(marked.rows.iter().map(|row| &row.name));
    assert_eq!(names, Vec::from_iter(expected.iter().map(|(name, _)| name)));
    for (row, (_, words)) in marked.rows.iter().zip(expected) {
        assert_says(&row.report.headline(), words);
    }
}

#[test]
fn each_source_that_defines_grid_gets_a_row_and_the_rest_is_passed_over() {
    let marked = mark(files(&[
        ("class/student-001/Program3.asm", RIGHT),
        ("class/student-001/Program4.asm", SIMBA.as_bytes()),
        ("class/student-001/Program4.obj", OBJECT),
        ("class/student-001/Jungle.asm", JUNGLE),
        ("class/student-001/old/Jungle2.asm", JUNGLE),
        (
            "class/student-001/notes.md",
            b"I began with\n.ORIG x3000\nGRID and so on",
        ),
        ("class/student-001/screen.png", PICTURE),
        ("class/student-002.asm", RIGHT),
        ("class/student-002.obj", OBJECT),
        ("class/student-003/deep/down/program.txt", RIGHT),
        ("class/Jungle.asm", JUNGLE),
    ]));
    assert_rows(
        &marked,
        &[
            ("student-001/Program3.asm", PASSES),
            ("student-001/Program4.asm", PASSES),
            ("student-002.asm", PASSES),
            ("student-003/deep/down/program.txt", PASSES),
        ],
    );
    assert_eq!(
        marked.rows[1].report.meant_for.as_deref(),
        Some("Save Simba")
    );
    assert_eq!(marked.passed_over.len(), 7, "{:?}", marked.passed_over);
    assert_eq!(
        marked.rows[0].code.as_ref().unwrap().files[0].text,
        PROGRAM_3
    );
}

#[test]
fn an_object_file_is_passed_over_beside_its_source_whatever_that_is_called() {
    let marked = mark(files(&[
        ("student-001.Asm", RIGHT),
        ("student-001.obj", OBJECT),
        ("student-002.txt", RIGHT),
        ("student-002.sym", b"// Symbol table"),
        ("student-003.obj", OBJECT),
        ("student-003.sym", b"// Symbol table"),
    ]));
    assert_rows(
        &marked,
        &[
            ("student-001.Asm", PASSES),
            ("student-002.txt", PASSES),
            ("student-003.obj", "the checker needs the source"),
            ("student-003.sym", "neither an LC-3 source file"),
        ],
    );
}

#[test]
fn a_student_without_a_submission_still_gets_a_row() {
    let mut class = files(&[
        ("class/student-001/Jungle.asm", JUNGLE),
        ("class/student-002/Program4.obj", OBJECT),
        ("class/student-003/hello.asm", b".ORIG x3000\nHALT\n.END"),
        ("class/student-004/.DS_Store", PICTURE),
    ]);
    class.push(File::unread("class/student-005/", 0));
    assert_rows(
        &mark(class),
        &[
            ("student-001", "it holds only student-001/Jungle.asm"),
            ("student-002", "it holds only student-002/Program4.obj"),
            ("student-003", "hello.asm: it has no `GRID` label"),
            ("student-004", "it is empty"),
            ("student-005", "it is empty"),
        ],
    );
}

#[test]
fn a_bad_submission_gets_its_reason_and_stops_no_other() {
    let endless = edit(PROGRAM_3, "BR UNLINK", "SPIN BR SPIN");
    let mistyped = edit(PROGRAM_3, "BR UNLINK", "BR UNLIKN");
    let mut class = files(&[
        ("binary.asm", PICTURE),
        ("empty.asm", b" \n"),
        ("endless.asm", endless.as_bytes()),
        ("essay.pdf", b"%PDF-1.7"),
        ("mistyped.asm", mistyped.as_bytes()),
        ("right.asm", RIGHT),
    ]);
    class.push(File::lazy("huge.asm", MAX_SOURCE_BYTES + 1, || {
        panic!("it was read")
    }));
    class.push(File::lazy("locked.asm", 10, || Err("it is locked".into())));
    assert_rows(
        &mark(class),
        &[
            ("binary.asm", "not a text file"),
            ("empty.asm", "It is empty"),
            ("endless.asm", "seems to loop forever"),
            ("essay.pdf", "neither an LC-3 source file"),
            ("huge.asm", "larger than the limit of 512 kB"),
            ("locked.asm", "It is locked"),
            ("mistyped.asm", "does not assemble: line"),
            ("right.asm", PASSES),
        ],
    );
}

#[test]
fn a_file_of_data_gets_a_row_only_when_it_is_all_there_is() {
    assert_rows(
        &mark(files(&[("Jungle.asm", JUNGLE)])),
        &[("Jungle.asm", "It is data for a program")],
    );
}

#[test]
fn folders_that_only_wrap_the_class_are_entered() {
    let wrapped = files(&[
        ("export/lab 4/student-001/a.asm", RIGHT),
        ("export\\lab 4\\student-002\\a.asm", RIGHT),
    ]);
    assert_rows(
        &mark(wrapped),
        &[("student-001/a.asm", PASSES), ("student-002/a.asm", PASSES)],
    );
    let one_student = files(&[
        ("class/student-001/a.asm", RIGHT),
        ("class/student-001/b.png", PICTURE),
    ]);
    assert_rows(&mark(one_student), &[("student-001/a.asm", PASSES)]);
}

#[test]
fn a_list_beside_the_folder_of_students_hides_none_of_them() {
    let mut class = files(&[
        ("export/grades.csv", b"name,mark"),
        ("export/submissions/student-001/a.asm", RIGHT),
        ("export/submissions/student-002/notes.pdf", b"%PDF-1.7"),
    ]);
    class.push(File::unread("export/submissions/", 0));
    assert_rows(
        &mark(class),
        &[
            ("student-001/a.asm", PASSES),
            ("student-002", "it holds only"),
        ],
    );
}

#[test]
fn a_class_past_a_limit_is_refused_before_any_file_is_read() {
    let class = |count: usize, size: u64, name: fn(usize) -> String| {
        let file = |index| File::lazy(&name(index), size, || panic!("it was read"));
        let class = class((0..count).map(file).collect());
        class
            .map(|class| class.students.len())
            .map_err(|error| error.to_string())
    };
    let loose = |index| format!("student-{index:05}.asm");
    assert_eq!(class(MAX_STUDENTS, 30_000, loose), Ok(MAX_STUDENTS));
    assert_says(
        &class(MAX_STUDENTS + 1, 1, loose).unwrap_err(),
        "limit of 10000 students",
    );
    assert_says(
        &class(MAX_FILES + 1, 1, loose).unwrap_err(),
        "limit of 250000 files",
    );
    assert_says(
        &class(1_100, MAX_SOURCE_BYTES, loose).unwrap_err(),
        "limit of 500 MB",
    );
    assert_says(
        &class(1, 2 * MAX_BYTES, |_| "class.zip".into()).unwrap_err(),
        "limit of 500 MB",
    );
    assert_eq!(
        class(0, 0, loose).unwrap_err(),
        "There are no files to check."
    );
}

#[test]
fn a_program_with_none_of_the_routines_does_not_choose_the_assignment() {
    let unnamed = PROGRAM_3.replace("_JUNGLE", "_IT");
    let marked = mark(files(&[
        ("a.asm", unnamed.as_bytes()),
        ("b.asm", unnamed.as_bytes()),
        ("c.asm", RIGHT),
    ]));
    assert_rows(
        &marked,
        &[
            ("a.asm", "label is missing"),
            ("b.asm", "label is missing"),
            ("c.asm", PASSES),
        ],
    );
}
