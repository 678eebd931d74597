//! Where Gridstep is the cause, one student needs a person and the others are marked.

use crate::*;

fn needing_a_person(class: Vec<File>) -> Vec<String> {
    let outcome = mark([class, files(&[("ok/a.asm", RIGHT), ("ok2/a.asm", RIGHT)])].concat());
    assert!(outcome.of("ok").report().passed());
    let marks = outcome
        .marks
        .iter()
        .filter(|mark| mark.report().needs_person);
    marks.map(|mark| mark.student.id.clone()).collect()
}

#[test]
fn what_cannot_be_read_needs_a_person_and_what_is_no_program_fails() {
    let locked = |path| File::lazy(path, 9, || Err("it is locked".into()));
    let mut class = files(&[
        ("cut.zip", "PK"),
        ("empty.asm", ""),
        ("rar/work.rar", "Rar!"),
        ("starter/a.asm", STARTER),
        ("wrong/a.asm", WRONG),
    ]);
    class.extend([
        File::unread("essay.pdf", MAX_SOURCE_BYTES + 1),
        File::unread("huge.asm", MAX_SOURCE_BYTES + 1),
        File::unread("video/a.mp4", MAX_BYTES),
        locked("locked/a.txt"),
        locked("starter/mine.txt"),
        locked("wrong/notes.txt"),
    ]);
    assert_eq!(
        needing_a_person(class),
        ["cut.zip", "huge.asm", "locked", "rar", "starter"]
    );
}

#[test]
fn a_panic_costs_one_student_wherever_it_comes() {
    let sent = [
        ("x/ann/a.asm", "judge"),
        ("x/bo/a.asm", "fit"),
        ("x/cy/a.asm", "no"),
    ];
    let outcome =
        mark(files(&sent.map(|(path, place)| {
            (path, format!("{RIGHT} {place}-panics"))
        })));
    let needs = |mark: &Mark| (mark.report().needs_person, mark.report().passed());
    assert_eq!(
        Vec::from_iter(outcome.marks.iter().map(needs)),
        [(true, false), (true, false), (false, true)]
    );
}

#[test]
fn one_crowded_folder_does_not_get_the_class_refused() {
    let file = |index| File::unread(&format!("ann/node_modules/{index}.js"), 20_000);
    assert_eq!(needing_a_person((0..51_000).map(file).collect()), ["ann"]);
}
