//! Going to the Mark screen, to one student's program, and back.

use gridstep_language::{Code, Settings};
use gridstep_workbench::code::Request;
use gridstep_workbench::keys::Focus;
use gridstep_workbench::marks::handover::{ForMarker, Submission};
use gridstep_workbench::marks::{MarkAction, Marks};
use gridstep_workbench::session::Edit;
use gridstep_workbench::storage::DraftAction;
use gridstep_workbench::{Address, FileAction, Message, Screen};

use crate::browser::{Tab, assert_says};
use crate::marks::{SAVED_V1, act, marked, reopened};
use crate::samples::{BUGGY, COUNTER, DATA, SOLUTION, inspect, jungle, level, level_file};

#[test]
fn a_students_failure_opens_in_the_debugger_with_the_markers_options() {
    let mut marks = marked(&[("bo.asm", BUGGY)]);
    let mut options = marks.terms().options;
    (options.second_edition, options.strict) = (true, true);
    act(&mut marks, MarkAction::SetOptions(options));
    let mark = marks.mark(0).unwrap();
    let submission = Submission {
        case: Some(mark.report().lead().unwrap().failure.clone().unwrap().case),
        ..marks.submission(mark, 0).unwrap()
    };

    let mut tab = Tab::new();
    tab.send(Message::Inspect(submission.into()));
    assert_says(tab.status(), "fails");
    assert!(tab.screen().options().strict);
    assert!(tab.workbench.code().settings.second_edition);
}

#[test]
fn back_leads_from_a_students_program_to_the_marks_and_then_to_the_markers_own_work() {
    let mut tab = Tab::with_program(COUNTER);
    tab.send(Message::Go(Address::Marks));
    assert!(!tab.press("F10", Focus::Page));
    tab.send(inspect(SOLUTION));
    assert_ne!(tab.workbench.screen(), Screen::Marks);
    tab.back();
    assert_eq!(tab.workbench.screen(), Screen::Marks);
    tab.back();
    assert_ne!(tab.workbench.screen(), Screen::Marks);
    assert_eq!(tab.workbench.code().files[0].text, COUNTER);
}

#[test]
fn a_changed_copy_is_offered_to_be_marked() {
    let mut tab = Tab::new();
    tab.send(inspect(SOLUTION));
    assert!(tab.workbench.mark_of_copy().is_none());
    tab.append("; fixed");
    tab.send(tab.workbench.mark_of_copy().unwrap());
    let given = &**tab.workbench.for_marker().last().unwrap();
    assert!(
        matches!(given, ForMarker::Action(MarkAction::MarkCopy(id, copy)) if id == "ada.asm" && copy.code.files[0].text.contains("; fixed"))
    );
    assert_eq!(tab.workbench.screen(), Screen::Marks);
}

#[test]
fn saved_marks_go_to_the_mark_screen_whatever_they_are_called() {
    let mut tab = Tab::new();
    tab.open(&[("week 9.txt", SAVED_V1)]);
    assert!(tab.workbench.screen() == Screen::Marks && tab.stored().is_empty());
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
        |tab| tab.open_example("hello"),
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
    assert!(tab.workbench.workspace().submission().is_none());
    assert_eq!(tab.stored()[0].code.files[0].text, COUNTER);
}

#[test]
fn leaving_the_marks_leads_back_to_what_was_open() {
    let mut tab = Tab::with_program(COUNTER);
    tab.send(Message::OpenLevel("corner"));
    tab.send(Message::Go(Address::Marks));
    tab.send(Message::LeaveMarks);
    assert_ne!(tab.workbench.screen(), Screen::Marks);
    assert_eq!(tab.level(), level("corner"));
}

#[test]
fn edits_that_were_never_marked_are_kept_and_open_again() {
    let (mut marks, mut tab) = (marked(&[("bo.asm", BUGGY)]), Tab::new());
    let open = |marks: &Marks| {
        Message::Inspect(marks.submission(marks.mark(0).unwrap(), 0).unwrap().into())
    };
    marks.save();
    tab.send(open(&marks));
    marks.update(tab.workbench.draft_for_marker().unwrap());
    assert!(!marks.is_unsaved(), "looking changes nothing");
    tab.append("; fixed");
    marks.update(tab.workbench.draft_for_marker().unwrap());
    assert!(marks.is_unsaved() && marks.mark(0).unwrap().fixed.is_none());

    let mut tab = Tab::new();
    tab.send(open(&reopened(&mut marks)));
    assert_says(tab.text(), "; fixed");
    assert!(tab.workbench.mark_of_copy().is_some());
}
