//! The Mark screen's model, with each task done on the spot.

use gridstep_marking::gradebook::Gradebook;
use gridstep_marking::{Credit, File, Grouping};
use gridstep_workbench::marks::{Column, Filter, MarkAction, Marks, Standing, Task};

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

/// Does one task, and says whether there was one.
fn mark_one(marks: &mut Marks) -> bool {
    while marks.is_surveying() {
        marks.survey();
    }
    let Some((ticket, mut reading)) = marks.next_task() else {
        return false;
    };
    let parcel = std::iter::repeat_with(|| reading.advance())
        .flatten()
        .next()
        .unwrap();
    let task = Task {
        options: marks.options().clone(),
        parcel,
    };
    marks.finish(ticket, task.start().map(|marking| marking.finish()));
    true
}

pub fn act(marks: &mut Marks, action: MarkAction) {
    marks.update(action);
    while mark_one(marks) {}
}

pub fn marked(class: &[(&str, &str)]) -> Marks {
    let mut marks = Marks::default();
    marks.add(files(class)).unwrap();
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
    assert_eq!(marks.options().assignment.as_deref(), Some("simba"));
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
        .gradebook(Gradebook::Canvas, "Lab", None)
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
    marks
        .add(files(&[
            ("ann_LATE_1_12_blocks-1.c", BLOCKS),
            ("cy_3_13_blocks.c", BLOCKS),
        ]))
        .unwrap();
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
    let mut options = later.options().clone();
    options.seed = 7;
    act(&mut later, MarkAction::SetOptions(options));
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
    marks
        .add(files(&[
            ("ann.c", BLOCKS),
            ("bo.c", BLOCKS),
            ("cy.c", BLOCKS),
        ]))
        .unwrap();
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
        ("jane/blocks.c", BLOCKS),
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
        (marks.scheme().credit, marks.options().strict),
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
