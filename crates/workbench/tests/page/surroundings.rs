//! The page in its browser: its title, its preferences, being embedded, and being without its languages.

use gridstep_workbench::session::Edit;
use gridstep_workbench::{Address, FileAction, Message, Mode, Preferences, Toolkit};

use crate::browser::{Computer, Tab, assert_says};
use crate::samples::{COUNTER, ECHO};

const PREFERENCES_1: &str =
    r#"{"gridstep":1,"text_size":17,"side_width":400,"board_height":null,"is_board_folded":true}"#;

fn preferences_in(text: &str) -> Preferences {
    let mut computer = Computer::default();
    computer
        .storage
        .insert("gridstep.preferences".into(), text.into());
    computer
        .open(Mode::Full, Address::Start)
        .workbench
        .preferences()
}

#[test]
fn the_title_names_the_level_and_the_file() {
    let mut tab = Tab::at_level("simba-sample");
    assert_eq!(tab.workbench.title(), "The Save Simba sample · Gridstep");
    tab.send(Edit::Title(" ".into()));
    tab.show_code();
    assert_eq!(
        tab.workbench.title(),
        "simba-starter.asm · Save Simba · Gridstep"
    );
    tab.open_example("hello");
    assert_eq!(tab.workbench.title(), "hello.asm · Gridstep");
}

#[test]
fn version_1_preferences_are_read_and_written() {
    let mut preferences = Preferences::default();
    (preferences.text_size, preferences.side_width) = (17, Some(400));
    preferences.is_board_folded = true;
    assert_eq!(preferences_in(PREFERENCES_1), preferences);
    let mut tab = Tab::new();
    tab.send(Message::Prefer(preferences));
    assert!(tab.has_stored(PREFERENCES_1));
}

#[test]
fn preferences_that_make_no_sense_give_way() {
    for text in [
        "",
        "[",
        r#"{"gridstep":2,"text_size":17}"#,
        r#"{"gridstep":1,"text_size":0}"#,
    ] {
        assert_eq!(preferences_in(text), Preferences::default(), "{text}");
    }
    assert_eq!(
        preferences_in(r#"{"gridstep":1,"side_width":1}"#).side_width,
        Some(320)
    );
}

#[test]
fn an_embedded_page_leaves_history_and_other_drafts_alone_and_can_still_undo() {
    let mut full = Tab::with_program(COUNTER);
    full.send(Message::Download(full.workbench.workspace().backup()));
    let backup = str::from_utf8(&full.downloads[0].bytes).unwrap();
    let mut computer = Computer::default();
    computer.storage = full.computer.borrow().storage.clone();
    let mut tab = computer.open(Mode::Embedded, Address::Start);
    tab.thaw();
    assert_eq!(tab.level(), Tab::new().level());
    assert!(tab.file_names().is_empty() && tab.computer.borrow().changes.is_empty());

    tab.open(&[("echo.asm", ECHO)]);
    tab.append("; mine");
    tab.send(FileAction::Close("echo.asm".into()));
    assert_says(tab.notice(), "Closed echo.asm.");
    tab.click("Undo that");
    assert_says(tab.text(), "; mine");
    tab.open(&[("backup.json", backup)]);
    assert_says(tab.notice(), "here already");
    assert!(tab.has_stored("; mine") && !tab.has_asked_to_keep_storage);
    assert_eq!(tab.history, [Address::Start]);
}

#[test]
fn levels_are_played_and_opened_without_any_language() {
    let mut tab = Tab::new();
    tab.send(Message::UseToolkit(Toolkit::default()));
    tab.open(&[("blocks1.txt", &tab.level().exercise_file().unwrap())]);
    tab.finish(Message::OpenLevel("simba-sample"));
    assert_eq!((tab.notice(), tab.stored().len()), ("", 1));
    assert_eq!(tab.workbench.downloads()[1].files[0].name, "Jungle.asm");
}

#[test]
fn a_draft_keeps_its_program_while_the_language_cannot_be_had() {
    let mut tab = Tab::with_program(COUNTER);
    tab.computer.borrow_mut().lacks_toolkit = true;
    tab.reload();
    tab.send(Edit::Title("Offline".into()));
    assert_eq!(tab.workbench.downloads()[0].files[0].name, "main.asm");
    tab.send(Message::UseToolkit(Toolkit::complete(Vec::new())));
    assert_eq!(tab.text(), COUNTER);
}
