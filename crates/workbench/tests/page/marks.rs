//! The Mark screen's model, with each task done on the spot.

use futures_util::FutureExt;
use gridstep_marking::gradebook::{Gradebook, Request};
use gridstep_marking::{Credit, File, Grouping, Marked, feedback};
use gridstep_workbench::marks::{Column, Filter, MarkAction, Marks, Standing, Task, Ticket};

use crate::browser::assert_says;
use crate::samples::{BUGGY, SOLUTION};

pub const SAVED_V1: &str = include_str!("../frozen/marks-1.json");
const BLOCKS: &str = include_str!("../../../../levels/solutions/22-blocks-solution.c");
const BLOCKS_BUG: &str = include_str!("../../../../levels/solutions/23-blocks-bug.c");

fn files(class: &[(&str, &str)]) -> Vec<File> {
    (class
        .iter()
        .map(|&(name, text)| File::new(name, text.into())))
    .collect()
}

fn add(marks: &mut Marks, files: Vec<File>) {
    let batch = marks.sort(files, async || ()).now_or_never();
    marks.add(batch.unwrap().unwrap());
}

/// Does one task, and says whether there was one.
fn mark_one(marks: &mut Marks) -> bool {
    while marks.is_surveying() {
        marks.survey();
    }
    let Some((ticket, marked)) = do_task(marks) else {
        return false;
    };
    marks.finish(ticket, marked);
    true
}

/// Does one task, and holds its result back.
fn do_task(marks: &mut Marks) -> Option<(Ticket, Option<Marked>)> {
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

pub fn marked(class: &[(&str, &str)]) -> Marks {
    let mut marks = Marks::default();
    add(&mut marks, files(class));
    act(&mut marks, MarkAction::Resume);
    marks
}

fn give_points(marks: &mut Marks, part: &str, text: &str) {
    marks.update(MarkAction::SetPoints(part.into(), text.into()));
}

fn totals(marks: &Marks) -> Vec<String> {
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
    act(&mut marks, MarkAction::Resume);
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
    let mut code = marks.submission(marks.mark(0).unwrap()).unwrap().code;
    code.files[0].text = BLOCKS.into();
    act(&mut marks, MarkAction::MarkCopy("ann".into(), code));
    assert!(marks.is_unsaved());
    let saved = marks.save();
    assert!(!marks.is_unsaved());

    let mut later = Marks::open(&saved.bytes).unwrap();
    assert!(later.marks().eq(marks.marks()) && !later.is_unsaved());
    let mut terms = later.terms().clone();
    terms.options.seed = 7;
    act(&mut later, MarkAction::SetTerms(terms));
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
    later.update(MarkAction::DropFixedCopy);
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
    let mut later = Marks::open(&marks.save().bytes).unwrap();
    act(&mut later, MarkAction::Resume);
    act(&mut marks, MarkAction::Resume);
    assert_eq!((later.progress(), marks.progress()), ((1, 3), (3, 3)));
}

#[test]
fn a_breakdown_costs_one_student_and_a_doubtful_folder_can_be_taken_the_other_way() {
    let mut marks = marked(&[
        ("jane/README.md", "Mine"),
        ("jane/mine.c", BLOCKS),
        ("jane/hello.c", "int main() {}"),
    ]);
    assert_eq!(
        (marks.assumed(), marks.progress()),
        (Some(Grouping::OneStudent), (1, 1))
    );
    marks.update(MarkAction::Regroup);
    let (ticket, _) = marks.next_task().unwrap();
    marks.finish(ticket, None);
    act(&mut marks, MarkAction::Resume);
    assert_eq!((marks.assumed(), marks.progress()), (None, (2, 2)));
    assert_says(marks.mark(0).unwrap().report().headline(), "broke down");
}

#[test]
fn marks_saved_by_version_1_open_whole_and_damaged_ones_are_refused() {
    let marks = Marks::open(SAVED_V1.as_bytes()).unwrap();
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
        ("\"gridstep\":1", "\"gridstep\":2", "version 2"),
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
fn fix(marks: &mut Marks, text: &str) {
    let mut copy = marks.submission(marks.mark(0).unwrap()).unwrap();
    copy.code.files[0].text = text.into();
    marks.update(MarkAction::MarkCopy(copy.student, copy.code));
}

fn fixed_text(marks: &Marks) -> Option<&str> {
    let code = marks.mark(0)?.fixed.as_ref()?.code.as_ref()?;
    Some(&code.files[0].text)
}

fn mark_again(marks: &mut Marks) {
    let terms = marks.terms().clone();
    act(marks, MarkAction::SetTerms(terms));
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
    marks.update(MarkAction::DropFixedCopy);
    marks.finish(third.0, third.1);
    assert_eq!((fixed_text(&marks), marks.is_marking()), (None, false));
}

#[test]
fn saving_in_the_middle_of_a_regrade_keeps_a_fixed_copy() {
    let mut marks = marked(&[("ann.c", BLOCKS_BUG)]);
    fix(&mut marks, BLOCKS);
    mark_one(&mut marks);
    marks.update(MarkAction::SetTerms(marks.terms().clone()));
    mark_one(&mut marks);
    let mut later = Marks::open(&marks.save().bytes).unwrap();
    act(&mut later, MarkAction::Resume);
    assert_eq!(fixed_text(&later), Some(BLOCKS));
}

#[test]
fn a_regrade_of_saved_marks_uses_the_header_of_the_attempt_that_counts() {
    let program = format!("#include \"own.h\"\n{BLOCKS}");
    let attempt = |day, header| {
        let name = |own| format!("Lab_ann_attempt_2026-11-0{day}-10-15-30_{own}");
        [
            File::new(&name("blocks.c"), program.clone().into()),
            File::new(&name("own.h"), Vec::from(header)),
        ]
    };
    let mut marks = Marks::default();
    add(
        &mut marks,
        [attempt(1, "wrong"), attempt(2, "// Right.")].concat(),
    );
    act(&mut marks, MarkAction::Resume);
    let mut later = Marks::open(&marks.save().bytes).unwrap();
    mark_again(&mut later);
    assert_eq!([totals(&marks), totals(&later)], [["8 of 8"]; 2]);
}

#[test]
fn no_mark_outlasts_a_change_of_assignment() {
    let change = |marks: &mut Marks, id: &str| {
        let mut terms = marks.terms().clone();
        terms.assignment = Some(id.into());
        act(marks, MarkAction::SetTerms(terms));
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
        ((2, 2), &["Jungle.asm".into()][..])
    );
    change(&mut later, "simba");
    assert!(later.marks().all(|(_, mark)| !mark.report().passed()));
}

#[test]
fn regrouping_gives_back_the_files_of_a_student_whom_the_guess_replaced() {
    let mut marks = marked(&[("ann.c", BLOCKS)]);
    add(
        &mut marks,
        files(&[("bo/ann.c", BLOCKS_BUG), ("bo/essay.docx", "PK")]),
    );
    assert_eq!(marks.assumed(), Some(Grouping::Class));
    act(&mut marks, MarkAction::Regroup);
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
            let Ok(marks) = Marks::open(text.as_bytes()) else {
                continue;
            };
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
