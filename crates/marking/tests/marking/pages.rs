//! The feedback page, and the name of its file.

use gridstep_grid::{Picture, read};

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
        &long[..100],
    ];
    assert_eq!(
        feedback::file_names(&marks.each_ref()),
        stems.map(|stem| format!("{stem}.html"))
    );
}
