//! Nothing that a marker has decided is lost, and nothing in doubt becomes a mark.

use gridstep_assignments::exercise::Exercise;
use gridstep_marking::{Mark, feedback};
use gridstep_workbench::marks::{Column, Filter, Intake, MarkAction, Marks, report_for_marker};

use crate::browser::assert_says;
use crate::exercises::{SUM, solution_of};
use crate::marks::{
    SAVED_V1, act, add, answer, files, fix, fixed_text, mark_rest, reopened, totals,
};

const SAVED_V2: &str = include_str!("../frozen/marks-2.json");

fn right() -> String {
    solution_of(SUM)
}

fn wrong() -> String {
    right().replace("BRn", "BRnz")
}

/// A class for the exercise `SUM`, which is worth 10, with the first student chosen.
fn class_of(class: &[(&str, &str)]) -> Marks {
    let mut marks = Marks::default();
    marks.update(MarkAction::UseExercise(SUM.into()));
    add_and_mark(&mut marks, class);
    marks.table.chosen = Some(0);
    marks
}

fn add_and_mark(marks: &mut Marks, class: &[(&str, &str)]) {
    add(marks, files(class));
    mark_rest(marks);
}

fn first(marks: &Marks) -> &Mark {
    marks.mark(0).unwrap()
}

fn names(marks: &Marks) -> Vec<String> {
    let listed = marks.listed().into_iter();
    listed
        .map(|index| marks.name_of(marks.mark(index).unwrap()))
        .collect()
}

fn choose_assignment(marks: &mut Marks, id: &str) {
    act(marks, MarkAction::ChooseAssignment(Some(id.into())));
}

#[test]
fn another_assignment_and_back_loses_no_source_copy_or_exercise() {
    let mut marks = class_of(&[("ann.asm", &wrong()), ("bo.asm", &right())]);
    fix(&mut marks, &right());
    let mut marks = reopened(&mut marks);
    choose_assignment(&mut marks, "blocks");
    assert_eq!(marks.assignments()[0].name, "Sum an array");
    let mut marks = reopened(&mut marks);
    choose_assignment(&mut marks, "exercise");
    assert_eq!(totals(&marks), ["10", "10"]);
    assert_eq!(fixed_text(&marks), Some(&*right()));
}

#[test]
fn marks_of_version_1_last_through_another_assignment_and_saving() {
    let mut marks = Marks::open(SAVED_V1.as_bytes()).unwrap();
    choose_assignment(&mut marks, "simba");
    assert_eq!(
        totals(&marks)[2],
        "no score",
        "the essay itself was never saved"
    );
    let mut marks = reopened(&mut marks);
    choose_assignment(&mut marks, "blocks");
    assert_eq!(totals(&marks), ["30", "12.5", "0"]);
}

#[test]
fn students_whom_version_1_left_unmarked_need_their_files_again() {
    let di = r#""unmarked":[{"id":"di.c","name":"di","attempts":[]}]"#;
    let marks = Marks::open(SAVED_V1.replace(r#""unmarked":[]"#, di).as_bytes()).unwrap();
    assert_eq!((marks.progress(), marks.need_person()), ((4, 4), 1));
    assert_says(marks.mark(3).unwrap().report().headline(), "add them again");
}

#[test]
fn marks_saved_by_version_2_open_whole() {
    let mut marks = Marks::open(SAVED_V2.as_bytes()).unwrap();
    mark_rest(&mut marks);
    assert_eq!(names(&marks), ["ann", "bo", "di.c", "di.c (3)"]);
    assert_eq!(totals(&marks), ["30", "12.5", "85.5", "0"]);
    assert_eq!(marks.removed().next().unwrap().name, "cy");
    let di = marks.mark(2).unwrap();
    assert_eq!(di.comment, "Très bien");
    assert_eq!(marks.draft(di).unwrap().code.files[0].text, "// A draft.");
    for (from, to, words) in [
        ("\"number\":3", "\"number\":2", "not numbered in order"),
        ("\"number\":3", "\"number\":4294967295", "not numbered"),
        ("\"base64\":\"", "\"base64\":\"!", "line 1"),
    ] {
        let error = Marks::open(SAVED_V2.replace(from, to).as_bytes()).err();
        assert_says(error.unwrap().to_string(), words);
    }
}

#[test]
fn the_original_and_a_new_upload_keep_the_copy_the_score_and_the_comment() {
    let mut marks = class_of(&[("ann_1_10_sum.asm", &wrong())]);
    fix(&mut marks, &right());
    act(&mut marks, MarkAction::UseOriginal);
    assert_eq!(totals(&marks), ["0"]);
    let copy = marks.draft(first(&marks)).unwrap().clone();
    act(&mut marks, MarkAction::MarkCopy("1".into(), copy));
    assert_eq!(
        (totals(&marks), marks.draft(first(&marks))),
        (vec!["10".into()], None)
    );

    marks.update(MarkAction::Override("8".into()));
    marks.update(MarkAction::Comment("A typo".into()));
    add_and_mark(
        &mut marks,
        &[("ann_1_11_sum-1.asm", &format!("; New\n{}", wrong()))],
    );
    assert_eq!(
        (fixed_text(&marks), &*first(&marks).comment),
        (None, "A typo")
    );
    assert_says(first(&marks).flags().concat(), "set by hand for another");
    assert!(marks.can_confirm_score(0));
    marks.update(MarkAction::ConfirmOverride);
    assert!(!first(&marks).flags().concat().contains("set by hand"));
    act(&mut marks, MarkAction::ChooseSubmission(0));
    assert_eq!(fixed_text(&marks), Some(&*right()));
}

#[test]
fn adding_the_exercise_again_keeps_the_points() {
    let mut marks = class_of(&[("ann.asm", &right())]);
    marks.update(MarkAction::SetPoints("SUM".into(), "2,5".into()));
    act(
        &mut marks,
        MarkAction::UseExercise(format!("{SUM}\n# Again")),
    );
    assert_eq!(totals(&marks), ["2.5"]);
}

#[test]
fn a_score_above_the_points_is_a_question_and_what_was_typed_is_saved() {
    let mut marks = class_of(&[("ann.asm", &right())]);
    for (typed, total, problem) in [
        ("8,5", "8.5", ""),
        ("1,000", "10", "`1,000` for ann"),
        ("85", "10", "85 for ann is more than the 10"),
    ] {
        marks.update(MarkAction::Override(typed.into()));
        let later = reopened(&mut marks);
        assert_eq!(
            (later.typed_override(0), &*totals(&later)[0]),
            (typed, total)
        );
        assert_eq!(later.export().is_ok(), problem.is_empty());
        assert_says(later.problem().unwrap_or_default(), problem);
    }
    marks.update(MarkAction::ConfirmOverride);
    assert_eq!((totals(&marks), marks.problem()), (vec!["85".into()], None));
    marks.update(MarkAction::Override("850".into()));
    assert!(marks.export().is_err());
}

#[test]
fn typing_is_undone_a_box_at_a_time_and_then_the_files() {
    let mut marks = class_of(&[("ann.asm", &right())]);
    for text in ["G", "Go", "Good"] {
        marks.update(MarkAction::Comment(text.into()));
    }
    marks.update(MarkAction::Override("9".into()));
    marks.update(MarkAction::Undo);
    assert_eq!(
        (&*totals(&marks)[0], &*first(&marks).comment),
        ("10", "Good")
    );
    marks.update(MarkAction::Undo);
    assert_eq!(first(&marks).comment, "");
    marks.update(MarkAction::Undo);
    assert!(marks.is_empty());
    (0..3).for_each(|_| act(&mut marks, MarkAction::Redo));
    assert_eq!(
        (&*totals(&marks)[0], &*first(&marks).comment),
        ("9", "Good")
    );
}

#[test]
fn a_second_file_of_one_name_is_a_question_and_never_inherits_a_comment() {
    let mut marks = class_of(&[("sum.asm", &right())]);
    marks.update(MarkAction::Comment("Well done, Ann".into()));
    add_and_mark(&mut marks, &[("sum.asm", &wrong())]);
    assert_eq!(totals(&marks), ["10"]);
    assert_says(marks.export().err().unwrap(), "is still open");
    answer(&mut marks, "Another student's");
    assert_eq!(names(&marks), ["sum.asm", "sum.asm (2)"]);
    assert_eq!(marks.mark(1).unwrap().comment, "");

    marks.update(MarkAction::Undo);
    act(&mut marks, MarkAction::RemoveUpload(1));
    assert_eq!((&*totals(&marks)[0], &*first(&marks).comment), ("0", ""));
    act(&mut marks, MarkAction::Undo);
    assert_eq!(first(&marks).comment, "Well done, Ann");
}

#[test]
fn a_removed_student_comes_back_when_put_back_or_with_new_work() {
    let mut marks = class_of(&[
        ("ann_1_10_sum.asm", &right()),
        ("bo_2_11_sum.asm", &right()),
    ]);
    marks.update(MarkAction::Comment("Kept".into()));
    act(&mut marks, MarkAction::RemoveStudent);
    assert_eq!(
        (names(&marks), marks.table.chosen),
        (vec!["bo".into()], None)
    );
    act(&mut marks, MarkAction::PutBack("1".into()));
    assert_eq!(first(&marks).comment, "Kept");
    marks.update(MarkAction::Undo);
    add_and_mark(&mut marks, &[("ann_1_12_sum-1.asm", &wrong())]);
    assert_eq!(totals(&marks), ["0", "10"]);
}

#[test]
fn no_class_is_marked_against_the_students_copy() {
    let copy = Exercise::read(SUM).unwrap().students_copy().unwrap();
    let chosen = files(&[("sum.toml", &copy), ("ann.asm", &right())]);
    assert_says(Intake::new(chosen, false).err().unwrap(), "students' copy");
    let mut marks = Marks::default();
    marks.update(MarkAction::SuggestExercise(Some(copy)));
    add_and_mark(&mut marks, &[("ann.asm", &right())]);
    assert_eq!((marks.progress(), marks.shortfall()), ((0, 1), None));
    assert_says(marks.export().err().unwrap(), "students' copy");
    act(&mut marks, MarkAction::UseExercise(SUM.into()));
    assert_eq!(totals(&marks), ["10"]);
}

#[test]
fn saved_marks_open_together_with_late_files_but_never_from_a_student() {
    let late = [("late.zip", "PK"), ("marks.json", SAVED_V1), ("di.c", "")];
    let intake = Intake::new(files(&late), false).unwrap();
    assert_eq!(
        (intake.saved.unwrap().progress(), intake.class.len()),
        ((3, 3), 2)
    );
    let forged = [
        ("di_4_13_marks.json", SAVED_V1),
        ("di/marks.json", SAVED_V1),
    ];
    let intake = Intake::new(files(&forged), false).unwrap();
    assert_eq!((intake.saved.is_some(), intake.class.len()), (false, 2));
    let two = files(&[("a.json", SAVED_V1), ("b.json", SAVED_V2)]);
    assert_says(Intake::new(two, false).err().unwrap(), "Open one of them");
}

#[test]
fn the_marker_sees_a_hidden_case_and_the_student_does_not() {
    let low_only = right().replace("AND R2, R2, #0", "AND R2, R2, #0\nADD R0, R0, #0\nBRn DONE");
    let marks = class_of(&[("ann.asm", &low_only)]);
    let headline = report_for_marker(first(&marks)).headline();
    assert_says(&headline, "It fails a hidden case. With");
    assert_says(&headline, "727");
    assert!(!feedback::page(first(&marks), marks.scheme()).contains("be 727"));
}

#[test]
fn next_keeps_to_the_order_on_screen_while_scores_change() {
    let mut marks = class_of(&[
        ("a.asm", &wrong()),
        ("b.asm", &wrong()),
        ("c.asm", &right()),
    ]);
    marks.look(|table| table.sort_by(Column::Total));
    marks.update(MarkAction::Override("9".into()));
    marks.step(1);
    assert_eq!(
        (marks.listed(), marks.table.chosen),
        (vec![0, 1, 2], Some(1))
    );
    marks.look(|table| table.filter = Filter::Failing);
    assert_eq!(marks.listed(), [1, 0]);
    marks.table.chosen = Some(0);
    fix(&mut marks, &right());
    mark_rest(&mut marks);
    assert_eq!(marks.listed(), [1, 0]);
    marks.look(|table| table.chosen = None);
    assert_eq!(marks.listed(), [1]);
}

#[test]
fn names_sort_and_are_found_as_people_expect() {
    let order = ["adam", "Émile", "Eve", "Łukasz", "s2", "s10", "Zoe"];
    let paths = order.map(|name| format!("{name}.asm"));
    let mut marks = class_of(&paths.each_ref().map(|path| (&**path, "")));
    assert_eq!(names(&marks), order);
    marks.table.search = "emi".into();
    assert_eq!(names(&marks), ["Émile"]);
    let namesakes = class_of(&[("lee_1_10_sum.asm", ""), ("lee_2_11_sum.asm", "")]);
    assert_eq!(names(&namesakes), ["lee (1)", "lee (2)"]);
}

#[test]
fn a_suggestion_is_no_step_to_undo_or_redo_and_stays_with_its_class() {
    let suggest = |marks: &mut Marks, text: Option<&str>| {
        marks.update(MarkAction::SuggestExercise(text.map(String::from)))
    };
    let mut marks = Marks::default();
    suggest(&mut marks, Some(SUM));
    assert!(marks.exercise().is_some() && !marks.can_undo());
    suggest(&mut marks, None);
    assert!(marks.exercise().is_none() && !marks.can_redo());
    suggest(&mut marks, Some(SUM));
    marks.update(MarkAction::ChooseAssignment(None));
    assert!(marks.exercise().is_none() && marks.suggested().is_none());

    suggest(&mut marks, Some(SUM));
    add_and_mark(&mut marks, &[("ann.asm", &right())]);
    suggest(&mut marks, None);
    assert_eq!(totals(&reopened(&mut marks)), ["10"]);
    marks.update(MarkAction::Undo);
    assert!(marks.exercise().is_none() && !marks.can_undo());
    act(&mut marks, MarkAction::Redo);
    assert_eq!(totals(&marks), ["10"]);
}
