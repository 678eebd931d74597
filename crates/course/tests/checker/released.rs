//! The adapters in `gridstep_course::class` give what `gridstep_marking` gives.

#![allow(deprecated)]

use gridstep_course::class::{Class, Marking, Points, Row, check_size, sheet};

use crate::class::{RIGHT, files, mark};
use crate::*;

#[test]
fn the_adapters_give_the_same_rows_and_sheets() {
    let wrong = edit(SIMBA, "BRnp SM_DONE", "BR SM_DONE");
    let class = files(&[
        ("a.asm", RIGHT),
        ("b.asm", wrong.as_bytes()),
        ("c/notes.pdf", b"%PDF"),
    ]);
    let students = Class::new(class.clone()).unwrap().students.into_iter();
    let markings = students.map(|student| Marking::new(student, &Options::default()));
    let rows: Vec<Row> = markings.flat_map(|marking| marking.finish().rows).collect();
    let failure = verdict(&rows[1].report, "SAFE_MOVE")
        .failure
        .as_ref()
        .unwrap();
    assert!(failure.replay.debug(rows[1].code.as_ref().unwrap()).is_ok());

    let worth = "GRID_ADDRESS=2.5, game=10";
    let points = Points::parse(worth).unwrap();
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| points.score(&row.report))),
        [1250, 250, 0]
    );
    let new_rows = mark(class).rows;
    let new_points = crate::sheets::parse(worth).unwrap();
    for format in [sheet::Format::Csv, sheet::Format::Json] {
        assert_eq!(
            sheet::write(format, &rows, &[], &points),
            crate::sheets::sheet(format, &new_rows, &[], &new_points)
        );
    }
    assert_says(&check_size(1, 1 << 30).unwrap_err(), "limit of 500 MB");
}

#[test]
fn a_marking_can_move_to_another_thread() {
    let student = Class::new(files(&[("a.asm", RIGHT)]))
        .unwrap()
        .students
        .remove(0);
    let marking = Marking::new(student, &Options::default());
    let marked = std::thread::spawn(|| marking.finish()).join().unwrap();
    assert_clean(&marked.rows[0].report);
}
