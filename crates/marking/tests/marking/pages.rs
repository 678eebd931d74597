//! The feedback page, the name of its file, the sources, and their zip.

use gridstep_grid::{Picture, read};
use gridstep_judge::output::OutputMatch;

use crate::*;

#[test]
fn all_that_a_student_or_marker_wrote_stays_text() {
    let text = |place: &str| format!("<i>{place}\"");
    let mut mark = mark(files(&[("a.asm", WRONG)])).marks.remove(0);
    let level = read::level(&format!("@O......\n{}right", "........\n".repeat(7)), None).unwrap();
    let mut picture = Picture::start_of(&level);
    picture.strays.push((1, 1, text("stray")));
    let mut fixed = mark.original().clone();
    fixed.report.parts[0].warnings = vec![text("warning")];
    fixed.report.parts[0].failure = Some(Failure {
        in_full: None,
        sentence: format!("`{}`", text("sentence")),
        help: Some(text("help")),
        line: QuotedLine::new(&text("file"), &text("line"), 1),
        exhibits: vec![
            Exhibit::Boards(vec![Figure {
                caption: text("caption"),
                picture,
                note: text("note"),
            }]),
            Exhibit::Values(vec![Value {
                name: text("variable"),
                expected: None,
                actual: text("value"),
            }]),
            Exhibit::Output {
                compare: OutputMatch::Lines,
                expected: Some("1".into()),
                actual: text("output"),
            },
        ],
        case: Case::new(&0),
    });
    (mark.student.name, mark.comment) = (text("name"), text("comment"));
    (mark.fixed, mark.overridden) = (Some(fixed), Some(1250));

    let page = feedback::page(&mark, &scheme());
    assert!(!page.contains("<i>"));
    for place in
        "stray warning sentence help file line caption note variable value output name comment"
            .split(' ')
    {
        assert!(page.contains(&format!("&lt;i&gt;{place}&quot;")), "{place}");
    }
    for words in [
        "<strong>12.5</strong> / 22.5",
        "A copy of your file was fixed",
        "set by hand",
    ] {
        assert!(page.contains(words), "{words}");
    }
}

#[test]
fn file_names_are_safe_and_distinct() {
    let one = mark(files(&[("a.asm", RIGHT)])).marks.remove(0);
    let long = "é".repeat(300);
    let marks = [
        "José",
        "JOSÉ",
        "josé-2",
        "../..",
        ". Singh: a/b",
        "NUL",
        "com1",
        &long,
    ]
    .map(|name| {
        let mut mark = one.clone();
        mark.student.name = name.into();
        mark
    });
    let stems = [
        "José",
        "JOSÉ-2",
        "josé-2-2",
        "student",
        "Singh-a-b",
        "studentNUL",
        "studentcom1",
        &long[..160],
    ];
    assert_eq!(
        feedback::file_names(&marks.each_ref()),
        stems.map(|stem| format!("{stem}.html"))
    );
}

#[test]
fn moodle_and_canvas_get_feedback_under_their_own_names() {
    for (sent, name) in [
        (
            "Jane Doe_123_assignsubmission_file/a.asm",
            "Jane Doe_123_assignsubmission_file_feedback.html",
        ),
        (
            "doejane_LATE_123_456_a-1.asm",
            "doejane_123_456_feedback.html",
        ),
    ] {
        let marks = mark(files(&[(sent, RIGHT)])).marks;
        assert_eq!(feedback::file_names(&[&marks[0]]), [name]);
    }
}

#[test]
fn the_sources_are_what_counts_as_it_was_sent() {
    let mut marks = mark(files(&[
        ("doe_1_10_a.asm", STARTER),
        ("doe_1_11_a-1.asm", WRONG),
        ("doe_2_12_b.asm", RIGHT),
        ("roe_3_13_c.docx", "PK"),
    ]))
    .marks;
    marks[0].fixed = Some(marks[1].original().clone());
    assert_eq!(
        sources::files(&Vec::from_iter(&marks)),
        [("1/a.asm".into(), WRONG), ("2/b.asm".into(), RIGHT)]
    );
}

#[test]
fn a_zip_has_its_date_and_says_that_its_names_are_utf8() {
    let bytes = zip::Writer::new(1_790_000_000_000)
        .finish_with(&[("José.html".into(), "")])
        .unwrap();
    let archive = rawzip::ZipArchive::from_slice(&bytes).unwrap();
    let entry = archive.entries().next().unwrap().unwrap();
    let date = entry.last_modified();
    assert_eq!((date.year(), date.month(), date.day()), (2026, 9, 21));
    assert_eq!(entry.file_path().as_ref(), "José.html".as_bytes());
    // The directory's record has the maker's system at 5, where 3 is Unix, and the flag in byte 9.
    let record = &bytes[archive.directory_offset() as usize..];
    assert_eq!((record[5], record[9] & 8), (3, 8));
}
