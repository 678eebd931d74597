//! The Mark screen's model, with each task done on the spot.

use futures_util::FutureExt;
use gridstep_marking::gradebook::{Gradebook, Request};
use gridstep_marking::{Credit, FixedCopy, Grouping, Marked, feedback};
use gridstep_workbench::marks::{
    Column, Filter, MarkAction, Marks, SentFile, Standing, Task, Ticket,
};

use crate::browser::assert_says;
use crate::samples::{BUGGY, SOLUTION};

pub const SAVED_V1: &str = include_str!("../frozen/marks-1.json");
const BLOCKS: &str = include_str!("../../../../levels/solutions/22-blocks-solution.c");
const BLOCKS_BUG: &str = include_str!("../../../../levels/solutions/23-blocks-bug.c");

pub fn files(class: &[(&str, &str)]) -> Vec<SentFile> {
    let file = |&(path, text): &(&str, &str)| SentFile {
        path: path.into(),
        size: text.len() as u64,
        contents: Some(text.as_bytes().into()),
    };
    class.iter().map(file).collect()
}

pub fn add(marks: &mut Marks, files: Vec<SentFile>) {
    let batch = marks.sort(files, async || ()).now_or_never();
    marks.add(batch.unwrap().unwrap());
}

/// Does one task, and says whether there was one.
pub fn mark_one(marks: &mut Marks) -> bool {
    let Some((ticket, marked)) = do_task(marks) else {
        return false;
    };
    marks.finish(ticket, marked);
    true
}

/// Does one task, and holds its result back.
pub fn do_task(marks: &mut Marks) -> Option<(Ticket, Option<Marked>)> {
    while marks.is_surveying() {
        marks.survey();
    }
    let (ticket, mut reading) = marks.next_task()?;
    let parcel = std::iter::repeat_with(|| reading.advance())
        .flatten()
        .next()
        .unwrap();
    let task = Task {
        terms: marks.terms().clone(),
        parcel,
    };
    Some((ticket, task.start().map(|marking| marking.finish())))
}

pub fn act(marks: &mut Marks, action: MarkAction) {
    marks.update(action);
    while mark_one(marks) {}
}

pub fn mark_rest(marks: &mut Marks) {
    act(marks, MarkAction::Resume);
}

pub fn reopened(marks: &mut Marks) -> Marks {
    let mut later = Marks::open(&marks.save().bytes).unwrap();
    while mark_one(&mut later) {}
    later
}

/// Answers the first open question.
pub fn answer(marks: &mut Marks, label: &str) {
    let question = marks.questions()[0].clone();
    let (_, answers) = question
        .choices
        .into_iter()
        .find(|(own, _)| own == label)
        .unwrap();
    act(marks, MarkAction::Answer(question.upload, answers));
}

pub fn marked(class: &[(&str, &str)]) -> Marks {
    let mut marks = Marks::default();
    add(&mut marks, files(class));
    mark_rest(&mut marks);
    marks
}

fn give_points(marks: &mut Marks, part: &str, text: &str) {
    marks.update(MarkAction::SetPoints(part.into(), text.into()));
}

pub fn totals(marks: &Marks) -> Vec<String> {
    (marks.marks().map(|(_, mark)| marks.total_text(mark))).collect()
}

#[test]
fn a_class_is_sorted_searched_filtered_and_summed_up() {
    let mut marks = marked(&[
        ("ada.asm", SOLUTION),
        ("bo.asm", BUGGY),
        ("cy.docx", "PK"),
        ("di.asm", BUGGY),
    ]);
    assert_eq!(marks.terms().assignment.as_deref(), Some("simba"));
    assert_eq!(
        (marks.progress(), marks.listed()),
        ((4, 4), vec![0, 1, 2, 3])
    );
    marks.table.sort_by(Column::Total);
    assert_eq!(marks.listed(), [2, 1, 3, 0]);
    marks.table.filter = Filter::Part("APPLY_MOVE".into());
    for (rows, chosen) in [(1, 1), (1, 3), (1, 3), (-1, 1)] {
        marks.step(rows);
        assert_eq!(marks.table.chosen, Some(chosen));
    }
    marks.table.search = " DI".into();
    assert_eq!(marks.listed(), [3]);

    let game = marks.mark(1).unwrap().report().part("game").unwrap();
    assert_eq!(Standing::of(game), Standing::Follows);
    let summary = marks.summary();
    assert_eq!(
        (summary.passed, summary.unchecked, summary.parts.len()),
        (1, 1, 1)
    );
    assert_eq!(
        (&*summary.parts[0].name, summary.parts[0].mistakes[0].0),
        ("APPLY_MOVE", 2)
    );
}

#[test]
fn own_code_earns_by_default_and_nothing_goes_out_while_a_box_is_wrong() {
    let mut marks = marked(&[("ada.asm", SOLUTION), ("bo.asm", BUGGY)]);
    give_points(&mut marks, "APPLY_MOVE", "2.5");
    give_points(&mut marks, "game", "1");
    assert_eq!(totals(&marks), ["3.5", "1"]);
    marks.update(MarkAction::SetCredit(Credit::Whole));
    assert_eq!(totals(&marks), ["3.5", "0"]);

    give_points(&mut marks, "APPLY_MOVE", "lots");
    assert_eq!(totals(&marks), ["1", "0"]);
    assert_says(marks.export().err().unwrap(), "`lots` for APPLY_MOVE");
    give_points(&mut marks, "APPLY_MOVE", "");
    marks.table.chosen = Some(1);
    marks.update(MarkAction::Override("a half".into()));
    assert_says(marks.export().err().unwrap(), "`a half` for bo");
    marks.update(MarkAction::Override("0.5".into()));
    let (file, _) = marks
        .export()
        .unwrap()
        .gradebook(Request {
            book: Gradebook::Canvas,
            column: "Lab",
            roster: None,
            answers: Default::default(),
        })
        .unwrap();
    assert_says(str::from_utf8(&file.bytes).unwrap(), ",0.5");
}

#[test]
fn added_files_add_or_update_students_and_the_markers_work_stays() {
    let mut marks = marked(&[
        ("ann_1_10_blocks.c", BLOCKS_BUG),
        ("bo_2_11_blocks.c", BLOCKS),
    ]);
    assert_eq!(marks.columns()[0], "reading");
    marks.table.chosen = Some(0);
    marks.update(MarkAction::Comment("See me".into()));
    add(
        &mut marks,
        files(&[
            ("ann_LATE_1_12_blocks-1.c", BLOCKS),
            ("cy_3_13_blocks.c", BLOCKS),
        ]),
    );
    assert_eq!(marks.progress(), (1, 3));
    mark_rest(&mut marks);
    let ann = marks.mark(0).unwrap();
    assert_eq!(
        (
            ann.report().passed(),
            ann.is_late(),
            ann.attempts(),
            &*ann.comment
        ),
        (true, true, 2, "See me")
    );
}

#[test]
fn a_fixed_copy_counts_and_lasts_through_saving_and_marking_again() {
    let typo = BLOCKS.replace("return 0;", "retrun 0;");
    let mut marks = marked(&[
        ("ann/blocks.c", &typo),
        ("bo/notes.docx", "PK"),
        ("cy/blocks.c", BLOCKS),
    ]);
    fix(&mut marks, BLOCKS);
    mark_rest(&mut marks);
    assert!(marks.is_unsaved());
    let mut later = reopened(&mut marks);
    assert!(!marks.is_unsaved());
    assert!(later.marks().eq(marks.marks()) && !later.is_unsaved());
    mark_again(&mut later);
    assert_eq!(totals(&later), ["8 of 8", "0 of 8", "8 of 8"]);
    assert_says(later.mark(1).unwrap().report().headline(), "notes.docx");
    assert_eq!(
        later
            .mark(0)
            .unwrap()
            .original()
            .code
            .as_ref()
            .unwrap()
            .files[0]
            .text,
        typo
    );
    later.table.chosen = Some(0);
    later.update(MarkAction::UseOriginal);
    assert_eq!(totals(&later)[0], "0 of 8");
}

#[test]
fn a_cancelled_marking_says_so_wherever_it_goes_and_gives_nobody_a_zero() {
    let mut marks = Marks::default();
    add(
        &mut marks,
        files(&[("ann.c", BLOCKS), ("bo.c", BLOCKS), ("cy.c", BLOCKS)]),
    );
    mark_one(&mut marks);
    let (late, _) = marks.next_task().unwrap();
    assert!(marks.export().is_err());
    marks.update(MarkAction::Cancel);
    marks.finish(late, None);
    let export = marks.export().unwrap();
    for file in [export.spreadsheet(), export.json()] {
        assert_says(&file.name, "cancelled-after-1-of-3");
        assert_says(
            str::from_utf8(&file.bytes).unwrap(),
            "cancelled after 1 of 3 students",
        );
    }
    let later = reopened(&mut marks);
    mark_rest(&mut marks);
    assert_eq!((later.progress(), marks.progress()), ((3, 3), (3, 3)));
}

#[test]
fn after_cancel_a_gradebook_tells_the_unmarked_from_those_who_sent_nothing() {
    let mut marks = Marks::default();
    add(&mut marks, files(&[("ann.c", BLOCKS), ("bo.c", BLOCKS)]));
    mark_one(&mut marks);
    give_points(&mut marks, "moves", "5");
    marks.update(MarkAction::Cancel);
    let export = marks.export().unwrap();
    let request = Request {
        book: Gradebook::Blackboard,
        column: "Lab",
        roster: Some(b"Username,Lab\nann,\nbo,\ncy,\n"),
        answers: Default::default(),
    };
    let (_, import) = export.gradebook(request).unwrap();
    assert_eq!([import.unmarked, import.sent_nothing], [["bo.c"], ["cy"]]);

    let mut zipping = export.sources(0);
    let zip = std::iter::repeat_with(|| zipping.advance())
        .flatten()
        .next()
        .unwrap();
    assert_eq!(zip.name, "sources-cancelled-after-1-of-2.zip");
    assert_says(String::from_utf8_lossy(&zip.bytes), "ann/ann.c");
}

#[test]
fn a_doubtful_folder_is_a_question_and_a_breakdown_costs_one_student() {
    let mut marks = marked(&[("jane/ann.c", BLOCKS), ("jane/essay.docx", "PK")]);
    assert_eq!((marks.questions().len(), marks.progress()), (1, (0, 0)));
    answer(&mut marks, Grouping::OneStudent.label());
    assert_eq!(totals(&marks), ["8 of 8"]);
    marks.update(MarkAction::Undo);
    let (_, as_class) = marks.questions()[0].choices[0].clone();
    marks.update(MarkAction::Answer(1, as_class));
    let (ticket, _) = do_task(&mut marks).unwrap();
    marks.finish(ticket, None);
    mark_rest(&mut marks);
    assert!(marks.questions().is_empty());
    assert_eq!(totals(&marks), ["no score", "0 of 8"]);
    assert_says(marks.mark(0).unwrap().report().headline(), "broke down");
}

#[test]
fn marks_saved_by_version_1_open_whole_and_damaged_ones_are_refused() {
    let mut marks = Marks::open(SAVED_V1.as_bytes()).unwrap();
    mark_rest(&mut marks);
    assert_eq!(totals(&marks), ["30", "12.5", "0"]);
    assert_eq!(
        (marks.scheme().credit, marks.terms().options.strict),
        (Credit::Proportional, true)
    );
    let bo = marks.mark(1).unwrap();
    assert_eq!(
        (&*bo.student.name, &*bo.comment, bo.is_late()),
        ("bo", "Nearly.", true)
    );
    assert!(
        bo.report().lead().unwrap().failure.is_some() && marks.mark(0).unwrap().fixed.is_some()
    );
    for (from, to, words) in [
        ("\"gridstep\":1", "\"gridstep\":3", "version 3"),
        (
            "\"assignment\":\"blocks\"",
            "\"assignment\":\"chess\"",
            "unknown assignment",
        ),
        ("\"is_due\":false", "\"is_due\":0", "line 1"),
    ] {
        let error = Marks::open(SAVED_V1.replace(from, to).as_bytes())
            .err()
            .unwrap();
        assert_says(error.to_string(), words);
    }
}

/// Asks for the first student's program to be marked with this text in its place.
pub fn fix(marks: &mut Marks, text: &str) {
    let mut copy = marks.submission(marks.mark(0).unwrap(), 0).unwrap();
    copy.code.files[0].text = text.into();
    let (code, of) = (copy.code, copy.of);
    marks.update(MarkAction::MarkCopy(copy.student, FixedCopy { code, of }));
}

pub fn fixed_text(marks: &Marks) -> Option<&str> {
    let code = marks.mark(0)?.fixed.as_ref()?.code.as_ref()?;
    Some(&code.files[0].text)
}

fn change_seed(marks: &mut Marks) {
    let mut options = marks.terms().options;
    options.seed += 1;
    marks.update(MarkAction::SetOptions(options));
}

fn mark_again(marks: &mut Marks) {
    change_seed(marks);
    mark_rest(marks);
}

#[test]
fn the_markers_last_word_on_a_copy_counts_whenever_its_result_comes() {
    let mut marks = marked(&[("ann.c", BLOCKS_BUG)]);
    marks.table.chosen = Some(0);
    fix(&mut marks, "first");
    let first = do_task(&mut marks).unwrap();
    fix(&mut marks, "second");
    let (second, _) = marks.next_task().unwrap();
    marks.finish(second, None);
    marks.finish(first.0, first.1);
    assert_eq!(fixed_text(&marks), Some("second"));

    fix(&mut marks, "third");
    let third = do_task(&mut marks).unwrap();
    marks.update(MarkAction::UseOriginal);
    marks.finish(third.0, third.1);
    assert_eq!((fixed_text(&marks), marks.is_marking()), (None, false));
}

#[test]
fn saving_in_the_middle_of_a_regrade_keeps_a_fixed_copy() {
    let mut marks = marked(&[("ann.c", BLOCKS_BUG)]);
    fix(&mut marks, BLOCKS);
    mark_one(&mut marks);
    change_seed(&mut marks);
    mark_one(&mut marks);
    let later = reopened(&mut marks);
    assert_eq!(fixed_text(&later), Some(BLOCKS));
}

#[test]
fn a_regrade_of_saved_marks_uses_the_header_of_the_attempt_that_counts() {
    let program = format!("#include \"own.h\"\n{BLOCKS}");
    let attempt = |day, header| {
        let name = |own| format!("Lab_ann_attempt_2026-11-0{day}-10-15-30_{own}");
        files(&[(&name("blocks.c"), &program), (&name("own.h"), header)])
    };
    let mut marks = Marks::default();
    add(
        &mut marks,
        [attempt(1, "wrong"), attempt(2, "// Right.")].concat(),
    );
    mark_rest(&mut marks);
    let mut later = Marks::open(&marks.save().bytes).unwrap();
    mark_again(&mut later);
    assert_eq!([totals(&marks), totals(&later)], [["8 of 8"]; 2]);
}

#[test]
fn no_mark_outlasts_a_change_of_assignment() {
    let change = |marks: &mut Marks, id: &str| {
        act(marks, MarkAction::ChooseAssignment(Some(id.into())));
    };
    let jungle = ".ORIG x6000\n.FILL 0\n.END";
    let mut marks = marked(&[
        ("ann/blocks.c", BLOCKS),
        ("Jungle.asm", jungle),
        ("bo/blocks.c", ""),
    ]);
    let mut later = Marks::open(&marks.save().bytes).unwrap();
    for id in ["simba", "simba-lives"] {
        change(&mut marks, id);
    }
    assert_eq!(
        (marks.progress(), marks.passed_over()),
        ((2, 2), vec!["Jungle.asm".into()])
    );
    change(&mut later, "simba");
    assert!(later.marks().all(|(_, mark)| !mark.report().passed()));
}

#[test]
fn files_that_are_in_doubt_replace_no_student() {
    let mut marks = marked(&[("ann.c", BLOCKS)]);
    add(
        &mut marks,
        files(&[("bo/ann.c", BLOCKS_BUG), ("bo/essay.docx", "PK")]),
    );
    mark_rest(&mut marks);
    assert_eq!(totals(&marks), ["8 of 8"]);
    answer(&mut marks, Grouping::OneStudent.label());
    let passed = marks
        .marks()
        .map(|(_, mark)| (&*mark.student.id, mark.report().passed()));
    assert_eq!(Vec::from_iter(passed), [("ann.c", true), ("bo", false)]);
}

#[test]
fn saved_marks_with_any_number_damaged_are_refused_or_can_be_exported() {
    let is_digit = |c: char| c.is_ascii_digit();
    let starts = SAVED_V1
        .match_indices([':', ',', '['])
        .map(|(at, _)| at + 1);
    let mut opened = 0;
    for start in starts.filter(|&at| SAVED_V1[at..].starts_with(is_digit)) {
        let rest = SAVED_V1[start..].trim_start_matches(is_digit);
        for number in [200, u64::MAX] {
            let text = format!("{}{number}{rest}", &SAVED_V1[..start]);
            let Ok(mut marks) = Marks::open(text.as_bytes()) else {
                continue;
            };
            mark_rest(&mut marks);
            let export = marks.export().unwrap();
            assert_says(str::from_utf8(&export.json().bytes).unwrap(), "students");
            for (_, mark) in marks.marks() {
                assert_says(feedback::page(mark, marks.scheme()), &mark.student.name);
            }
            opened += 1;
        }
    }
    assert!(opened > 0);
}

#[test]
fn a_file_is_judged_by_the_name_that_its_student_gave_it() {
    let name = |user, own| format!("Blocks_{user}_attempt_2026-11-02-10-15-30_{own}");
    let marks = marked(&[
        (&name("ann", "array.c"), "int main(void) { return 0; }"),
        (&name("ann", "README.txt"), BLOCKS_BUG),
        (&name("ann", "game.c"), BLOCKS),
        (&name("bo", "blocks.c"), BLOCKS),
    ]);
    let ann = marks.mark(0).unwrap();
    assert_eq!(ann.original().name, name("ann", "game.c"));
    assert_eq!(ann.flags(), [""; 0]);
}
