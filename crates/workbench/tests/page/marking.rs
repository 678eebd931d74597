//! A class's marks, and looking at one student's program.

use gridstep_document::{Code, Settings};
use gridstep_marking::{File, sheet};
use gridstep_workbench::code::Request;
use gridstep_workbench::keys::Focus;
use gridstep_workbench::marks::{Column, Marks, Submission};
use gridstep_workbench::session::Edit;
use gridstep_workbench::workspace::DraftAction;
use gridstep_workbench::{FileAction, Message};

use crate::browser::{Network, Tab, assert_says};
use crate::samples::{BUGGY, COUNTER, DATA, SOLUTION, inspect, jungle, level, level_file};

fn marked() -> Marks {
    let mut marks = Marks::default();
    marks.options.second_edition = true;
    marks.options.check.warnings_fail = true;
    let class = [
        ("ada.asm", SOLUTION),
        ("bo.asm", BUGGY),
        ("cy.asm", SOLUTION),
    ];
    marks
        .start(
            class
                .map(|(name, text)| File::new(name, text.into()))
                .into(),
        )
        .unwrap();
    while marks.is_marking() {
        marks.work();
    }
    marks
}

#[test]
fn a_class_is_sorted_given_points_and_exported() {
    let mut marks = marked();
    assert_eq!(
        (marks.progress(), marks.shown_rows()),
        ((3, 3), vec![0, 1, 2])
    );
    marks.sort_by(Column::Total);
    assert_eq!(marks.shown_rows(), [1, 0, 2]);
    marks.sort_by(Column::Total);
    assert_eq!(marks.shown_rows(), [2, 0, 1]);
    marks.sort_by(Column::Part("APPLY_MOVE".into()));
    assert_eq!(marks.shown_rows(), [1, 0, 2]);

    let totals = |marks: &Marks| [0, 1].map(|row| marks.total_text(&marks.rows()[row]));
    marks.set_points("APPLY_MOVE".into(), "2.5".into());
    marks.set_points("SAFE_MOVE".into(), "1".into());
    assert_eq!(totals(&marks), ["3.5", "1"]);
    let csv = marks.export(sheet::Format::Csv);
    let rows: Vec<&str> = str::from_utf8(&csv.bytes).unwrap().lines().collect();
    assert_eq!((&*csv.name, rows.len()), ("marks.csv", 4));
    assert!(
        rows[1].starts_with("ada") && rows[1].contains("3.5"),
        "{}",
        rows[1]
    );

    marks.set_points("APPLY_MOVE".into(), "lots".into());
    assert!(marks.typed_points().last().unwrap().problem.is_some());
    assert_eq!(totals(&marks), ["1", "1"]);
}

#[test]
fn a_students_failure_opens_in_the_debugger_with_the_markers_options() {
    let marks = marked();
    let row = &marks.rows()[1];
    let submission = Submission {
        case: Some(row.report.lead().unwrap().failure.clone().unwrap().case),
        ..marks.submission(row).unwrap()
    };
    for network in [Network::Fast, Network::Slow] {
        let mut tab = Tab::new();
        tab.set_network(network);
        tab.send(Message::Inspect(submission.clone().into()));
        tab.set_network(Network::Fast);
        assert_says(tab.status(), "fails");
        assert!(tab.screen().checking().options().warnings_fail);
        assert!(tab.workbench.code().settings.second_edition);
    }
}

#[test]
fn nothing_that_a_marker_does_stores_a_students_code() {
    let gestures: [fn(&mut Tab); 16] = [
        |tab| tab.append("; a note"),
        |tab| tab.toggle_breakpoint(30),
        |tab| {
            tab.send(FileAction::SetSettings(Settings {
                second_edition: true,
                ..Settings::default()
            }))
        },
        |tab| _ = tab.press("ArrowUp", Focus::Board),
        |tab| tab.send(Edit::ClearBoard),
        |tab| tab.send(Message::OpenLevel("one-way-home")),
        |tab| tab.send(Message::StartLevel(level("corner").into())),
        |tab| tab.send(Message::RestoreOriginal),
        |tab| tab.send(DraftAction::Save),
        |tab| tab.send(FileAction::OpenExample("hello")),
        |tab| tab.open(&[("Jungle.asm", &jungle("one-way-home"))]),
        |tab| {
            tab.open(&[
                ("level.json", &level_file("corner", Code::default())),
                ("data.asm", DATA),
            ])
        },
        |tab| tab.open(&[("main.asm", COUNTER)]),
        |tab| tab.add(&[("main.asm", COUNTER)]),
        |tab| tab.add(&[("more.asm", COUNTER)]),
        |tab| {
            tab.send(FileAction::New);
            tab.send(FileAction::Close("new.asm".into()));
        },
    ];
    for (index, gesture) in gestures.into_iter().enumerate() {
        for hides_code in [false, true] {
            let mut tab = Tab::new();
            tab.send(inspect(&format!("; by Ada\n{SOLUTION}")));
            if hides_code && index > 1 {
                tab.hide_code();
            }
            gesture(&mut tab);
            tab.send(Request::Reset);
            tab.send(Edit::Title("Changed".into()));
            assert!(!tab.has_stored("by Ada"), "gesture {index}");
        }
    }
}

#[test]
fn a_markers_own_program_is_saved_as_usual() {
    let mut tab = Tab::new();
    tab.send(inspect(SOLUTION));
    tab.open(&[("main.asm", COUNTER)]);
    assert_eq!(tab.workbench.workspace().submission(), None);
    assert_eq!(tab.stored()[0].code.files[0].text, COUNTER);
}
