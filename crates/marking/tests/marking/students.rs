//! Files that no system named: who the students are, and which of their files counts.

use crate::*;

#[test]
fn no_student_vanishes_from_a_wrapped_class() {
    let class = [
        ("ann.asm", RIGHT),
        (".bo.asm", RIGHT),
        ("cy.asm", "typo"),
        ("di.docx", "PK"),
    ];
    let students = [
        ".bo.asm .bo pass",
        "ann.asm ann pass",
        "cy.asm cy fail",
        "di.docx di fail",
    ];
    let nested = class.map(|(name, text)| (format!("class/class/{name}"), text));
    assert_eq!(mark(files(&nested)).students(), students);
    let zipped = zip::write(&nested).unwrap();
    assert_eq!(
        mark(files(&[("downloads/class.zip", zipped)])).students(),
        students
    );
}

#[test]
fn one_program_beside_its_readme_and_other_exercises_is_one_student() {
    let own = [
        ("jane/README.md", "Hello"),
        ("jane/LICENSE", "Free"),
        ("jane/Jungle.asm", "data"),
        ("jane/four.asm", RIGHT),
        ("jane/jungle-loader.asm", LAST_WEEKS),
    ];
    let outcome = mark(files(&own));
    assert_eq!(outcome.students(), ["jane jane pass"]);
    assert_eq!(outcome.class.assumed, None);
    assert!(outcome.marks[0].flags().is_empty());
    let as_class = mark_as(files(&own), Some(Grouping::Class));
    assert_eq!((as_class.marks.len(), as_class.class.assumed), (2, None));
}

#[test]
fn one_program_beside_a_stranger_may_be_a_class() {
    for stranger in [
        ("class/bo.docx", "PK"),
        ("class/bo.asm", LAST_WEEKS),
        ("class/bo/a.pdf", "%"),
    ] {
        let class = files(&[("class/ann.asm", RIGHT), stranger]);
        let outcome = mark(class.clone());
        assert_eq!(
            (outcome.marks.len(), outcome.class.assumed),
            (2, Some(Grouping::Class))
        );
        assert_eq!(
            mark_as(class, Some(Grouping::OneStudent)).students(),
            ["class class pass"]
        );
    }
}

#[test]
fn the_class_has_the_assignment_that_most_students_fit() {
    let class = |texts: [&str; 3]| {
        mark(files(&[
            ("a.asm", texts[0]),
            ("b.asm", texts[1]),
            ("c.asm", texts[2]),
        ]))
    };
    assert_eq!(
        class([RIGHT, LAST_WEEKS, WRONG])
            .of("b.asm")
            .report()
            .headline(),
        "This looks like “Program three”, but the assignment is “Program four”."
    );
    let students = ["a.asm a fail", "b.asm b pass", "c.asm c pass"];
    assert_eq!(class([RIGHT, LAST_WEEKS, LAST_WEEKS]).students(), students);
}

#[test]
fn of_two_candidates_the_verdict_does_not_choose() {
    let outcome = mark(files(&[
        ("ann/a copy.asm", RIGHT),
        ("ann/a.asm", WRONG),
        ("bo/a.asm", RIGHT),
    ]));
    assert_eq!(outcome.students(), ["ann ann fail", "bo bo pass"]);
    assert_eq!(
        outcome.of("ann").flags(),
        ["2 files could be the submission, and a.asm counts."]
    );
}

#[test]
fn many_slow_copies_use_one_budget_and_the_latest_attempt_is_checked_first() {
    let copy = |day| {
        (
            format!("1-9 - Ann - Sep {day}, 2026 100 AM/a.asm"),
            format!("{RIGHT} slow"),
        )
    };
    let outcome = mark(files(&Vec::from_iter((1..=30).map(copy))));
    let rows = outcome.marks[0].submissions();
    assert_eq!(
        (
            rows.len(),
            rows.iter().filter(|row| row.report.passed()).count()
        ),
        (30, 2)
    );
    assert!(outcome.marks[0].counted().name.contains("Sep 30"));
    assert!(rows[0].report.headline().contains("share of time"));
}

#[test]
fn a_zips_names_are_code_page_437_unless_a_field_gives_them() {
    use rawzip::extra_fields::ExtraFieldId;
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for (path, unicode) in [("Jos#.asm", None), ("_.asm", Some("\x01crc!李.asm"))] {
        let mut file = archive.new_file(path);
        if let Some(field) = unicode {
            let id = ExtraFieldId::INFO_ZIP_UNICODE_PATH;
            file = file
                .extra_field(id, field.as_bytes(), rawzip::Header::default())
                .unwrap();
        }
        let (entry, _) = file.start().unwrap();
        entry
            .finish(rawzip::DataDescriptorOutput::new(0, 0))
            .unwrap();
    }
    let bytes = archive.finish().unwrap();
    let bytes = Vec::from_iter(
        bytes
            .into_iter()
            .map(|byte| if byte == b'#' { 0x82 } else { byte }),
    );
    let students = ["José.asm José fail", "李.asm 李 fail"];
    assert_eq!(mark(files(&[("class.zip", bytes)])).students(), students);
}

#[test]
fn a_class_zip_is_entered_beside_a_handout_but_a_students_is_not() {
    let beside_a_pdf = |names: &[&str]| {
        let inside = Vec::from_iter(names.iter().map(|&name| (name.into(), RIGHT)));
        let zipped = zip::write(&inside).unwrap();
        mark(files(&[("in/x.zip", zipped), ("in/y.pdf", b"%".into())])).students()
    };
    let class = [
        "a.asm a pass",
        "b.asm b pass",
        "c.asm c pass",
        "y.pdf y fail",
    ];
    assert_eq!(beside_a_pdf(&["a.asm", "b.asm", "c.asm"]), class);
    assert_eq!(
        beside_a_pdf(&["all/a.asm", "all/b.asm", "all/c.asm"]),
        class
    );
    assert_eq!(
        beside_a_pdf(&["a.asm", "draft.asm"]),
        ["x.zip x pass", "y.pdf y fail"]
    );
}

#[test]
fn a_lone_student_is_named_by_their_own_folder_and_not_their_works() {
    for folder in [
        "ann/src",
        "ann/Program 4",
        "class/class/ann",
        "class/ann/lab4",
    ] {
        let outcome = mark(files(&[(format!("{folder}/a.asm"), RIGHT)]));
        assert_eq!(outcome.students(), ["ann ann pass"], "{folder}");
    }
    let class = mark(files(&[
        ("class/ann.asm", RIGHT),
        ("class/Labrie.docx", "PK"),
    ]));
    assert_eq!(class.marks.len(), 2);
}

#[test]
fn a_readme_does_not_make_a_class_of_folders_one_student() {
    let beside = |program| {
        mark(files(&[
            ("x/README.md", "Hello"),
            (program, RIGHT),
            ("x/bo/a.docx", "PK"),
        ]))
        .students()
    };
    assert_eq!(beside("x/ann/a.asm"), ["ann ann pass", "bo bo fail"]);
    assert_eq!(beside("x/src/a.asm"), ["x x pass"]);
}

#[test]
fn a_folder_of_many_programs_is_said_to_be_a_possible_class() {
    let names = ["one/ann.asm", "one/bo.asm", "one/cy.asm", "two/di.asm"];
    let outcome = mark_as(
        files(&names.map(|name| (name, RIGHT))),
        Some(Grouping::Class),
    );
    assert!(outcome.of("one").flags()[0].ends_with("as a class of its own."));
}

#[test]
fn a_backup_counts_only_where_its_original_is_absent() {
    let outcome = mark(files(&[
        ("ann.asm", RIGHT),
        ("ann.asm~", WRONG),
        ("bo.asm~", RIGHT),
        ("cy/a.asm~", RIGHT),
    ]));
    assert_eq!(
        outcome.students(),
        ["ann.asm ann pass", "bo.asm~ bo pass", "cy cy pass"]
    );
    assert_eq!(outcome.class.ignored, ["ann.asm~"]);
}

#[test]
fn only_what_could_be_read_two_ways_is_in_doubt() {
    use Grouping::*;
    for (names, students, assumed) in [
        ("README.md ann.asm bo.asm cy.asm", 3, None),
        ("README.md ann/a.asm bo/a.asm", 2, None),
        ("ann/a.asm bo/a.pdf", 2, None),
        (
            "ann/main.asm ann/old.asm bo/draft.asm bo/final.asm",
            2,
            None,
        ),
        ("Program4.asm screen.png", 1, None),
        ("README.md Program4.asm notes.txt", 1, None),
        ("ann.asm bo.png", 1, Some(OneStudent)),
        ("README.md ann.asm bo.docx", 1, Some(OneStudent)),
        ("Program4.asm Program4_old.asm", 2, Some(Class)),
        ("Program4.asm mine.asm", 2, Some(Class)),
        ("mon/ann.asm mon/bo.asm tue/cy.asm", 3, Some(Sections)),
        (
            "ece-306-a/ann.asm ece-306-a/bo.asm ece-306-b/cy.asm",
            3,
            Some(Sections),
        ),
        ("sec1/ann.asm sec1/bo.asm sec2/cy.asm", 3, None),
    ] {
        let file = |name: &str| {
            (
                format!("x/{name}"),
                if name.ends_with(".asm") {
                    RIGHT
                } else {
                    "text"
                },
            )
        };
        let outcome = mark(files(&Vec::from_iter(names.split(' ').map(file))));
        assert_eq!(
            (outcome.marks.len(), outcome.class.assumed),
            (students, assumed),
            "{names}"
        );
    }
}

#[test]
fn each_student_of_a_section_has_a_row_however_the_section_is_wrapped() {
    let zipped = zip::write(&[
        ("all/ann/a.asm".into(), WRONG),
        ("all/cy/a.asm".into(), RIGHT),
    ])
    .unwrap();
    let mut class = files(&[
        ("Section 1/ann.asm", RIGHT),
        ("Section 1/bo/a.asm", RIGHT),
        ("Section 1/grades.csv", ""),
        ("Section 3/di/main.asm", RIGHT),
        ("Section 3/di/README.md", "Hello"),
    ]);
    class.push(File::new("Section 2.zip", zipped));
    assert_eq!(
        mark(class).students(),
        [
            "Section 1/ann.asm Section 1/ann pass",
            "Section 1/bo Section 1/bo pass",
            "Section 2.zip/ann Section 2.zip/ann fail",
            "Section 2.zip/cy Section 2.zip/cy pass",
            "Section 3/di Section 3/di pass",
        ]
    );
}
