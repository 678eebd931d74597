//! An exercise that provides files, and fixes the machine.

use gridstep_language::Settings;
use gridstep_workbench::code::Request;
use gridstep_workbench::marks::MarkAction;
use gridstep_workbench::{Control, FileAction, Message};

use crate::browser::{Tab, assert_says};
use crate::exercises::{check, solution_of};
use crate::marks::{act, marked};

const DRIVER: &str =
    include_str!("../../../assignments/tests/assignments/exercise/set/driver.toml");
const INTERRUPT: &str =
    include_str!("../../../assignments/tests/assignments/exercise/set/interrupt.toml");

#[test]
fn a_provided_file_is_shown_and_run_but_never_changed() {
    let mut tab = Tab::new();
    tab.open(&[("double.toml", DRIVER)]);
    assert_eq!(tab.file_names(), ["main.asm", "driver.asm"]);
    tab.edit(|_| solution_of(DRIVER));
    tab.send(Request::ShowFile("driver.asm".into()));
    let driver = tab.text();
    let changes: [fn(&mut Tab); 4] = [
        |tab| tab.edit(|_| "HALT".into()),
        |tab| tab.send(FileAction::Rename("other.asm".into())),
        |tab| tab.send(FileAction::Close("driver.asm".into())),
        |tab| tab.open(&[("driver.asm", ".ORIG x3000\nHALT\n.END")]),
    ];
    for change in changes {
        change(&mut tab);
        assert_eq!(
            tab.notice(),
            "driver.asm comes with the exercise, and cannot be changed."
        );
        assert_eq!(
            (tab.file_names(), &tab.text()),
            (vec!["main.asm", "driver.asm"], &driver)
        );
    }
    tab.toggle_breakpoint(5);
    tab.reload();
    tab.finish(Control::RunOrPause);
    assert_eq!(tab.screen().current_line().unwrap().file, "driver.asm");
    assert!(check(&mut tab).passed());

    tab.open(&[("mine.asm", &solution_of(DRIVER))]);
    assert_eq!(tab.file_names(), ["mine.asm", "driver.asm"]);
    assert!(check(&mut tab).passed());
}

#[test]
fn a_run_has_the_exercises_machine_whatever_the_student_chooses() {
    let exercise = INTERRUPT.replace("[[solution]]", "[[starter]]");
    let mut tab = Tab::new();
    tab.open(&[("echo.toml", &exercise)]);
    tab.send(FileAction::SetSettings(Settings {
        second_edition: true,
        ..Settings::default()
    }));
    let settings = tab.screen().code().settings;
    assert!(settings.ignore_privilege && !settings.second_edition);
    assert!(check(&mut tab).passed());

    let plain = exercise
        .replace("privileged = true", "")
        .replace("expect =", "#");
    let mut tab = Tab::new();
    tab.open(&[("echo.toml", &plain)]);
    tab.finish(Control::RunOrPause);
    assert_says(tab.status(), "only the operating system");
    assert!(
        tab.buttons()
            .iter()
            .all(|(label, _)| label != "Ignore privilege")
    );
}

#[test]
fn a_marker_sees_the_provided_files_and_they_are_no_edit() {
    let mut marks = marked(&[("ann.asm", &solution_of(DRIVER))]);
    act(&mut marks, MarkAction::UseExercise(DRIVER.into()));
    let submission = marks.submission(marks.mark(0).unwrap(), 0).unwrap();
    let mut tab = Tab::new();
    tab.send(Message::Inspect(submission.into()));
    assert_eq!(tab.file_names(), ["ann.asm", "driver.asm"]);
    tab.toggle_breakpoint(2);
    assert!(tab.workbench.mark_of_copy().is_none());
    tab.append("; fixed");
    assert!(tab.workbench.mark_of_copy().is_some() && check(&mut tab).passed());
}
