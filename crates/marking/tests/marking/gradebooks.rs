//! Import files, rosters and the spreadsheet.

use gridstep_marking::gradebook::{self, Gradebook, GradebookError, Import};
use proptest::prelude::*;

use crate::*;

const CANVAS: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 4 (77),Lab 40 (78),Current Score\r
,,,,,Manual Posting,,\r
    Points Possible,,,,,30.00,10.00,(read only)\r
\"Doe, José\",123,0042,jdoe,A,,9.00,-1\r
\"Roe, Rick\",124,125,rroe,A,5.00,,\r
\"Poe, Ann\",125,0044,apoe,B,7.00,,\r
\"Student, Test\",999,,a1b2,A,,,\r
";

fn marks(of: &[(&str, &str)]) -> Vec<Mark> {
    mark(files(of)).marks
}

fn canvas_class() -> Vec<Mark> {
    marks(&[
        ("doejosé_123_1_a.asm", RIGHT),
        ("gone_42_3_a.asm", RIGHT),
        ("roerick_LATE_124_2_a.asm", WRONG),
    ])
}

fn write(
    book: Gradebook,
    column: &str,
    roster: Option<&[u8]>,
    marks: &[Mark],
) -> Result<Import, GradebookError> {
    gradebook::write(book, column, roster, &Vec::from_iter(marks), &scheme())
}

#[test]
fn each_system_gets_its_own_headings() {
    let marks = marks(&[("=doe_123_1_a.asm", RIGHT), ("roe_124_2_a.asm", WRONG)]);
    assert_eq!(
        Gradebook::ALL.map(|book| write(book, "Lab 4", None, &marks).unwrap().text),
        [
            "Student,ID,Section,Lab 4\r\n'=doe,123,,22.5\r\nroe,124,,0\r\n",
            "Identifier,Grade,Last modified (grade)\r\nParticipant 123,22.5,\r\nParticipant 124,0,\r\n",
            "\"Username\",\"Lab 4\"\r\n\"123\",\"22.5\"\r\n\"124\",\"0\"\r\n",
        ]
    );
}

#[test]
fn a_roster_changes_only_in_its_column_however_it_was_saved() {
    let filled = CANVAS
        .replace("A,,9.00", "A,22.5,9.00")
        .replace("5.00", "0");
    let with = |separator: &str, text: &str| {
        text.replace(',', separator)
            .replace(&format!("{separator} "), ", ")
    };
    let utf16 = format!("\u{FEFF}{}", with("\t", CANVAS));
    for (roster, expected) in [
        (CANVAS.as_bytes().to_vec(), filled.clone()),
        (
            CANVAS.replace("123", "123.0").into(),
            filled.replace("123", "123.0"),
        ),
        (format!("Grades\n\n{CANVAS},,\n").into(), filled.clone()),
        (
            format!("\u{FEFF}{CANVAS}").into(),
            format!("\u{FEFF}{filled}"),
        ),
        (
            utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            format!("\u{FEFF}{filled}"),
        ),
        (
            with(";", CANVAS).replace('.', ",").into(),
            with(";", &filled).replace('.', ",").replace('"', ""),
        ),
    ] {
        let import = write(Gradebook::Canvas, "Lab 4", Some(&roster), &canvas_class()).unwrap();
        assert_eq!(import.text, expected);
        assert_eq!(import.sent_nothing, ["Poe, Ann (125)"]);
        // Their Canvas id is another student's number, which is no match.
        assert_eq!(import.not_on_roster, ["gone (42)"]);
    }
}

#[test]
fn plain_files_match_by_user_name_or_number_and_never_by_a_guess() {
    let marks = marks(&[
        ("125.asm", RIGHT),
        ("42.asm", RIGHT),
        ("RRoe.asm", WRONG),
        ("rroe.txt", RIGHT),
    ]);
    let import = write(
        Gradebook::Canvas,
        "lab 4 (77)",
        Some(CANVAS.as_bytes()),
        &marks,
    )
    .unwrap();
    assert_eq!(import.text, CANVAS.replace("A,,9.00", "A,22.5,9.00"));
    assert_eq!(
        import.not_on_roster,
        [
            "125.asm, who could be Roe, Rick (124) or Poe, Ann (125)",
            "RRoe.asm, since another submission could also be that of Roe, Rick (124)",
            "rroe.txt, since another submission could also be that of Roe, Rick (124)",
        ]
    );
    assert!(import.sent_nothing.is_empty());
}

#[test]
fn a_translated_worksheet_takes_the_grade_and_the_comment() {
    let roster = "\
ID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar\r
Teilnehmer/in7,Jo Doe,Abgegeben,,\"30,00\",-,-,\r
Teilnehmer/in8,Al Roe,Keine Abgabe,,\"30,00\",-,-,Alt\r
";
    let mut marks = marks(&[("Jo Doe_7_assignsubmission_file/a.asm", RIGHT)]);
    marks[0].comment = "Gut, danke".into();
    let import = write(Gradebook::Moodle, "Lab 4", Some(roster.as_bytes()), &marks).unwrap();
    let filled = "Abgegeben,\"22,5\",\"30,00\",-,-,\"Gut, danke\"";
    assert_eq!(
        import.text,
        roster.replace("Abgegeben,,\"30,00\",-,-,", filled)
    );
    assert_eq!(import.sent_nothing, ["Al Roe (8)"]);
}

#[test]
fn a_blackboard_column_is_named_by_its_title_or_in_full() {
    const FULL: &str = "Lab [4] [Total Pts: 30 Score] |664617";
    let roster =
        format!("Last Name,First Name,Username,{FULL}\nDoe,Jo,jdoe,Needs Grading\nRoe,Al,aroe\n");
    let marks = marks(&[("Lab_jdoe_attempt_2026-11-02-10-15-30_a.asm", RIGHT)]);
    for title in ["Lab [4]", FULL] {
        let import = write(
            Gradebook::Blackboard,
            title,
            Some(roster.as_bytes()),
            &marks,
        )
        .unwrap();
        assert!(
            import
                .text
                .ends_with("\"jdoe\",\"22.5\"\r\n\"Roe\",\"Al\",\"aroe\",\"\"\r\n")
        );
        assert_eq!(import.sent_nothing, ["Al Roe (aroe)"]);
    }
}

#[test]
fn what_cannot_be_filled_in_says_why() {
    for (title, roster, words) in [
        (
            "Lab",
            CANVAS.into(),
            "no column for scores called “Lab”. Its columns are “Student”",
        ),
        ("ID", CANVAS.into(), "no column for scores called “ID”"),
        (
            "Lab 4",
            CANVAS.replace("Lab 40", "Lab 4"),
            "in full: “Lab 4 (77)”, “Lab 4 (78)”.",
        ),
        (
            "Lab 4",
            CANVAS.replace("\"Roe, Rick\"", "Roe, Rick, Jr, II"),
            "Line 5 of the roster",
        ),
        (
            "Lab 4",
            CANVAS.replace("Test\"", "Test"),
            "Line 7 of the roster",
        ),
        ("Lab 4", "Username,Lab 4\n".into(), "no column called ID"),
        ("Lab 4", "PK\x03\x04".into(), "save it as CSV"),
        (" ", CANVAS.into(), "no title"),
    ] {
        let error = write(
            Gradebook::Canvas,
            title,
            Some(roster.as_bytes()),
            &canvas_class(),
        )
        .unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
    let plain = marks(&[("ann.asm", RIGHT), ("bo.asm", RIGHT)]);
    assert_eq!(
        write(Gradebook::Moodle, "", None, &plain),
        Err(GradebookError::NoParticipants)
    );
}

#[test]
fn without_points_only_an_override_is_a_score() {
    let mut marks = canvas_class();
    let write = |marks: &[Mark]| {
        gradebook::write(
            Gradebook::Canvas,
            "Lab",
            None,
            &Vec::from_iter(marks),
            &Scheme::default(),
        )
    };
    assert_eq!(write(&marks), Err(GradebookError::NoScores));
    marks[1].overridden = Some(700);
    assert_eq!(
        write(&marks).unwrap().text,
        "Student,ID,Section,Lab\r\ngone,42,,7\r\n"
    );
}

#[test]
fn the_spreadsheet_shows_notes_and_the_markers_work() {
    let mut marks = canvas_class();
    let mut fixed = marks[2].original().clone();
    fixed.report.parts[0].cause = Some("ADDRESS".into());
    fixed
        .report
        .parts
        .insert(0, part("ADDRESS", Status::Missing { has_label: false }));
    (marks[2].fixed, marks[2].overridden, marks[2].comment) =
        (Some(fixed), Some(500), "=1+1".into());
    let text = gradebook::spreadsheet(
        &[&marks[0], &marks[2]],
        &scheme(),
        &["MOVE".into()],
        &["Cancelled.".into()],
    );
    assert_eq!(
        text,
        "\u{FEFF}Cancelled.\r
id,name,late,attempts,file,MOVE,MOVE points,score,overridden,fixed copy,flags,comment,headline\r
123,doejosé,no,1,doejosé_123_1_a.asm,pass,22.5,22.5,no,no,,,Everything passes.\r
124,roerick,yes,1,roerick_LATE_124_2_a.asm,follows,0,5,yes,yes,,'=1+1,ADDRESS: The label is missing.\r
"
    );
}

proptest! {
    #[test]
    fn no_roster_panics(roster in "(ID|Username|Identifier|Grade|Lab|P 123|124|é|\\)|,|,|;|\t|\"|\n){0,30}") {
        for book in Gradebook::ALL {
            if let Ok(import) = write(book, "Lab", Some(roster.as_bytes()), &canvas_class()) {
                prop_assert!(import.not_on_roster.iter().any(|label| label == "gone (42)"));
            }
        }
    }
}

#[test]
fn one_systems_numbers_are_not_given_to_another() {
    let accepted = |system| Gradebook::ALL.map(|book| book.accepts(system).is_ok());
    assert_eq!(accepted(Some(System::Canvas)), [true, false, false]);
    assert_eq!(accepted(Some(System::Moodle)), [false, true, false]);
    assert_eq!(accepted(Some(System::Gradescope)), [true; 3]);
    assert_eq!(accepted(None), [true; 3]);
}
