//! Import files, rosters and the spreadsheet.

use gridstep_marking::gradebook::{
    self, Answers, Gradebook, GradebookError, Import, Request, Results,
};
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

const AS_THEY_ARE: Answers = Answers {
    scale: Some(false),
    replace: Some(true),
};

fn write(
    book: Gradebook,
    column: &str,
    roster: Option<&[u8]>,
    marks: &[Mark],
) -> Result<Import, GradebookError> {
    let request = Request {
        book,
        column,
        roster,
        answers: AS_THEY_ARE,
    };
    write_for(request, marks, &scheme(), None)
}

fn write_for(
    request: Request,
    marks: &[Mark],
    scheme: &Scheme,
    system: Option<System>,
) -> Result<Import, GradebookError> {
    let marks = &Vec::from_iter(marks);
    gradebook::write(
        request,
        Results {
            marks,
            unmarked: &[],
            scheme,
            system,
        },
    )
}

/// Fills in a roster for the system that the class came from.
fn fill(
    class: &Outcome,
    column: &str,
    roster: &str,
    answers: Answers,
) -> Result<Import, GradebookError> {
    let system = class.class.system;
    let book = system.and_then(Gradebook::of).unwrap();
    let request = Request {
        book,
        column,
        roster: Some(roster.as_bytes()),
        answers,
    };
    write_for(request, &class.marks, &scheme(), system)
}

#[test]
fn only_canvas_and_a_whole_blackboard_heading_need_no_roster() {
    let marks = marks(&[("=doe_123_1_a.asm", RIGHT), ("roe_124_2_a.asm", WRONG)]);
    let text = |book, column| write(book, column, None, &marks).map(|import| import.text);
    assert_eq!(
        text(Gradebook::Canvas, "Lab 4").unwrap(),
        "Student,ID,Section,Lab 4\r\n'=doe,123,,22.5\r\nroe,124,,0\r\n"
    );
    assert_eq!(
        text(Gradebook::Blackboard, "Lab 4 |77").unwrap(),
        "\"Username\",\"Lab 4 |77\"\r\n\"123\",\"22.5\"\r\n\"124\",\"0\"\r\n"
    );
    for book in [
        Gradebook::Moodle,
        Gradebook::Blackboard,
        Gradebook::Brightspace,
    ] {
        assert_eq!(text(book, "Lab 4"), Err(GradebookError::NeedsRoster(book)));
    }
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
        ("Section", CANVAS.into(), "no column for scores"),
        ("Current Score", CANVAS.into(), "no column for scores"),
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
}

#[test]
fn without_points_only_an_override_is_a_score() {
    let mut marks = canvas_class();
    let write = |marks: &[Mark]| {
        let request = Request {
            book: Gradebook::Canvas,
            column: "Lab",
            roster: None,
            answers: Answers::default(),
        };
        write_for(request, marks, &Scheme::default(), None)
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
    fn no_roster_panics(roster in "(ID|Username|Group|Lab Points Grade|MaxPoints:|1,0|#|Identifier|Grade|Lab|P 123|124|é|\\)|,|,|;|\t|\"|\n){0,30}") {
        for book in Gradebook::ALL {
            if let Ok(import) = write(book, "Lab", Some(roster.as_bytes()), &canvas_class()) {
                prop_assert!(import.not_on_roster.iter().any(|label| label == "gone (42)"));
            }
        }
    }
}

#[test]
fn one_systems_numbers_are_not_given_to_another() {
    let accepted = |system| {
        Gradebook::ALL.map(|book| {
            let request = Request {
                book,
                column: "Lab",
                roster: None,
                answers: AS_THEY_ARE,
            };
            let written = write_for(request, &[], &scheme(), system);
            !matches!(written, Err(GradebookError::OtherSystem(..)))
        })
    };
    assert_eq!(accepted(Some(System::Canvas)), [true, false, false, false]);
    assert_eq!(accepted(Some(System::Moodle)), [false, true, false, false]);
    assert_eq!(accepted(Some(System::Gradescope)), [true; 4]);
    assert_eq!(accepted(None), [true; 4]);
}

/// The cells of one column, below its heading.
fn cells(import: &Import, column: usize) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(import.text.as_bytes());
    Vec::from_iter(reader.records().map(|row| row.unwrap()[column].to_owned()))
}

#[test]
fn a_groups_mark_goes_to_its_members_and_not_to_whoever_has_its_number() {
    let class = mark(files(&[
        ("Blue_3_assignsubmission_file/a.asm", RIGHT),
        ("C++_1_assignsubmission_file/a.asm", WRONG),
    ]));
    let rows = "\
Participant 1,Ann Poe,Blue,,22.50
Participant 2,Bo Li,Blue,,22.50
Participant 3,Cy Doe,C++,,22.50
Participant 4,Di Roe,C,,22.50
";
    for headings in [
        "Identifier,Full name,Group,Grade,Maximum Grade",
        "ID,Vollständiger Name,Gruppe,Bewertung,Bestwertung",
    ] {
        let import = fill(
            &class,
            "",
            &format!("{headings}\n{rows}"),
            Answers::default(),
        )
        .unwrap();
        assert_eq!(cells(&import, 3), ["22.5", "22.5", "0", ""]);
        assert_eq!(import.sent_nothing, ["Di Roe (4)"]);
    }
    let no_groups = "Identifier,Full name,Grade,Maximum Grade\nParticipant 3,Cy Doe,,22.50\n";
    let import = fill(&class, "", no_groups, Answers::default()).unwrap();
    assert_eq!(cells(&import, 2), [""]);
    assert_eq!(
        import.not_on_roster[0],
        "Blue (3), whose number is that of Cy Doe (3)"
    );
}

#[test]
fn a_participant_is_found_however_their_name_is_written_or_hidden() {
    for (sender, headings, row) in [
        (
            "Jose\u{301} OBrien",
            "Identifier,Full name,Grade,Maximum Grade",
            "Participant 7,José O'Brien",
        ),
        (
            "Doe Jo",
            "Identifier,Full name,Grade,Maximum Grade",
            "Participant 7,Jo Doe",
        ),
        (
            "Participant",
            "Identifier,Status,Grade,Maximum Grade",
            "Participant 7,Submitted",
        ),
        (
            "Teilnehmerin",
            "ID,Status,Bewertung,Bestwertung",
            "Teilnehmer/in7,Abgegeben",
        ),
    ] {
        let class = mark(files(&[(
            format!("{sender}_7_assignsubmission_file/a.asm"),
            RIGHT,
        )]));
        let import = fill(
            &class,
            "",
            &format!("{headings}\n{row},,22.50\n"),
            Answers::default(),
        );
        assert_eq!(cells(&import.unwrap(), 2), ["22.5"], "{sender}");
    }
}

#[test]
fn another_maximum_is_a_question_in_every_system() {
    for (sent, roster) in [
        (
            "doe_7_1_a.asm",
            "Student,ID,Section,Lab (9)\nPoints Possible,,,10.00\nDoe,7,A,\n",
        ),
        (
            "Jo Doe_7_assignsubmission_file/a.asm",
            "Identifier,Full name,Status,Grade,Maximum Grade\nParticipant 7,Jo Doe,,,10.00000\n",
        ),
        (
            "Jo Doe_7_assignsubmission_file/a.asm",
            "Identifier,Maximum Grade,Full name,Grade\nParticipant 6,,Al Roe,\nParticipant 7,10,Jo Doe,\n",
        ),
        (
            "Lab_jdoe_attempt_2026-11-02-10-15-30_a.asm",
            "Last Name,First Name,Username,Lab [Total Pts: up to 10 Score] |66\nDoe,Jo,jdoe,Needs Grading\n",
        ),
        (
            "39-25 - Jo Doe - Sep 24, 2026 926 PM/a.asm",
            "Username,Last Name,First Name,Lab Points Grade <Numeric MaxPoints:10 Weight:5>\n#jdoe,Doe,Jo,\n",
        ),
    ] {
        let class = mark(files(&[(sent, RIGHT)]));
        let with = |scale| {
            fill(
                &class,
                "Lab",
                roster,
                Answers {
                    scale,
                    replace: None,
                },
            )
        };
        let question = with(None).unwrap_err().to_string();
        assert!(
            question.ends_with("is out of 10, but the points add up to 22.5."),
            "{question}"
        );
        let score = |scale| cells(&with(Some(scale)).unwrap(), 3).pop().unwrap();
        assert_eq!([true, false].map(score), ["10", "22.5"], "{sent}");
    }
}

#[test]
fn scores_are_scaled_to_the_nearest_hundredth_and_only_to_a_known_maximum() {
    let mut class = mark(files(&[("doe_7_1_a.asm", RIGHT)]));
    class.marks[0].overridden = Some(1500);
    let answers = Answers {
        scale: Some(true),
        replace: None,
    };
    let with = |maximum| {
        let roster = format!("Student,ID,Lab\nPoints Possible,,\"{maximum}\"\nDoe,7,\n");
        fill(&class, "Lab", &roster, answers).map(|import| cells(&import, 2).pop().unwrap())
    };
    assert_eq!(with("10").unwrap(), "6.67");
    assert_eq!(with("10,00").unwrap(), "6,67");
    assert_eq!(with("1,000.00").unwrap(), "666.67");
    assert_eq!(
        with(""),
        Err(GradebookError::NoMaximum {
            column: "Lab".into()
        })
    );
}

#[test]
fn an_excuse_stays_and_earlier_grades_go_only_if_the_marker_agrees() {
    let class = mark(files(
        &[1, 2, 3, 4].map(|id| (format!("s_{id}_9{id}_a.asm"), RIGHT)),
    ));
    let roster = "Student,ID,Lab\nAnn,1,EX\nBo,2,7.00\nCy,3,22.50\nDi,4,\n";
    let with = |replace| {
        fill(
            &class,
            "Lab",
            roster,
            Answers {
                scale: None,
                replace,
            },
        )
    };
    assert_eq!(
        with(None),
        Err(GradebookError::HoldsGrades {
            column: "Lab".into(),
            students: vec!["Bo (2)".into()]
        })
    );
    let [kept, replaced] = [false, true].map(|answer| with(Some(answer)).unwrap());
    assert_eq!(cells(&kept, 2), ["EX", "7.00", "22.5", "22.5"]);
    assert_eq!([kept.excused, kept.kept], [["Ann (1)"], ["Bo (2)"]]);
    assert_eq!(cells(&replaced, 2), ["EX", "22.5", "22.5", "22.5"]);
    assert!(replaced.summary.ends_with("It replaces 1 earlier grade."));
}

#[test]
fn brightspace_matches_by_name_and_leaves_namesakes_out() {
    let class = mark(files(&[
        ("1-9 - Jo Doe - Sep 24, 2026 926 PM/a.asm", RIGHT),
        ("2-9 - Wei Li - Sep 24, 2026 926 PM/a.asm", RIGHT),
    ]));
    let roster = "\
OrgDefinedId,Last Name,First Name,Lab Points Grade <Numeric MaxPoints:22.5>,End-of-Line Indicator\r
#1,Li,Wei,,#\r
#2,Li,Wei,,#\r
#3,Doe,Jo,,#\r
";
    let import = fill(&class, "Lab", roster, Answers::default()).unwrap();
    assert_eq!(import.text, roster.replace("Jo,", "Jo,22.5"));
    assert_eq!(
        import.not_on_roster,
        ["Wei Li (2), who could be Wei Li (1) or Wei Li (2)"]
    );
    let nameless = roster.replace(" Name", "");
    assert_eq!(
        fill(&class, "Lab", &nameless, Answers::default()),
        Err(GradebookError::NoNames)
    );
}

#[test]
fn who_needs_a_person_or_was_not_marked_keeps_their_cell_and_is_not_said_to_have_sent_nothing() {
    let class = canvas_class();
    let unjudged = with_report(&class[0], Report::needing_person("it uses threads"));
    let request = Request {
        book: Gradebook::Canvas,
        column: "Lab 4",
        roster: Some(CANVAS.as_bytes()),
        answers: AS_THEY_ARE,
    };
    let results = Results {
        marks: &[&unjudged],
        unmarked: &[&class[2].student],
        scheme: &scheme(),
        system: Some(System::Canvas),
    };
    let import = gradebook::write(request, results).unwrap();
    assert_eq!(import.text, CANVAS);
    assert_eq!(
        [import.need_person, import.unmarked, import.sent_nothing],
        [["doejosé (123)"], ["roerick (124)"], ["Poe, Ann (125)"]]
    );
    let sheet = gradebook::spreadsheet(&[&unjudged], &scheme(), &["MOVE".into()], &[]);
    assert!(sheet.contains("a.asm,,,,no,no,\"Needs a person"), "{sheet}");
}
