//! Saving, deleting and restoring drafts, with full storage and with other tabs.

use gridstep_grid::Rules;
use gridstep_language::Settings;
use gridstep_workbench::session::Edit;
use gridstep_workbench::storage::{DraftAction, Permanence, SaveState};
use gridstep_workbench::{Address, Dialog, FileAction, Message, Mode, Screen};

use crate::browser::{Computer, Tab, assert_says};
use crate::samples::{COUNTER, DATA, ECHO, jungle, level};

fn with_two_drafts() -> (Tab, String) {
    let mut tab = Tab::with_program(ECHO);
    let older = tab.draft_id();
    tab.open(&[("counter.asm", COUNTER)]);
    (tab, older)
}

pub fn with_stored_draft(text: &str) -> Tab {
    let mut computer = Computer::default();
    computer
        .storage
        .insert("gridstep.draft.1".into(), text.into());
    computer.open(Mode::Full, Address::Start)
}

#[test]
fn a_version_1_draft_opens_whole() {
    let tab = with_stored_draft(include_str!("../../../document/tests/frozen/draft-1.json"));
    let level = tab.level();
    assert_eq!((level.rules, &*level.title), (Rules::LIVES, "Week 3 <b>"));
    assert_eq!((&*level.moves, tab.step()), ("ll // two\n→ up", 2));
    assert_eq!(tab.text(), ".ORIG x3000\nHALT\n.END\n");
    let settings = Settings {
        second_edition: true,
        ignore_privilege: true,
        random_seed: Some(7),
        start: Some(0x3000),
    };
    assert_eq!(tab.workbench.code().settings, settings);
    assert!(tab.computer.borrow().changes.is_empty());
}

#[test]
fn a_draft_that_cannot_be_read_is_reported_and_left_alone() {
    let mut tab = with_stored_draft(r#"{"gridstep":99}"#);
    assert_says(tab.notice(), "cannot be read");
    tab.send(Edit::Title("Mine".into()));
    assert!(tab.has_stored(r#"{"gridstep":99}"#));
}

#[test]
fn a_level_becomes_a_draft_at_its_first_change_and_is_pointed_to_afterwards() {
    let mut tab = Tab::at_level("corner");
    assert_eq!(
        (tab.save_state(), tab.stored().len()),
        (SaveState::Untouched, 0)
    );
    tab.send(Edit::TypeMoves("1 2".into()));
    assert!(tab.has_asked_to_keep_storage);
    tab.send(Message::OpenLevel("corner"));
    assert_eq!(tab.level(), level("corner"));
    tab.click("Open it");
    tab.reload();
    assert_eq!(tab.level().moves, "1 2");
}

#[test]
fn back_returns_to_what_was_open_before() {
    let (mut tab, _) = with_two_drafts();
    tab.back();
    assert_eq!(tab.text(), ECHO);
}

#[test]
fn back_from_a_program_shows_a_blocks_draft_and_not_a_starter() {
    let mut tab = Tab::new();
    tab.send(Edit::TypeMoves("1 2".into()));
    tab.open(&[("main.asm", COUNTER)]);
    tab.back();
    assert_eq!(tab.level().moves, "1 2");
    assert_eq!(tab.workbench.screen(), Screen::Play);
}

#[test]
fn a_source_past_two_megabytes_is_still_shown_after_a_reload() {
    let mut tab = Tab::with_program(COUNTER);
    tab.toggle_breakpoint(4);
    tab.append(&"; padding padding padding\n".repeat(90_000));
    let long = tab.text();
    tab.reload();
    assert!(tab.text() == long && long.len() > 2 << 20);
    assert_eq!(tab.status(), "Fix 1 error to run.");
    tab.append("!");
    assert!(tab.stored()[0].code.files[0].text == long + "!");
    assert_eq!(tab.breakpoints(), [("main.asm", 4)]);
}

#[test]
fn a_paste_past_eight_megabytes_is_refused_and_changes_nothing() {
    let mut tab = Tab::with_program(COUNTER);
    tab.append(&";".repeat(8 << 20));
    assert_says(tab.notice(), "larger than 8 MB");
    assert_eq!(tab.text(), COUNTER);
}

#[test]
fn a_double_click_deletes_one_draft_and_undo_brings_it_back() {
    let (mut tab, older) = with_two_drafts();
    tab.send(Dialog::Drafts);
    for _ in 0..2 {
        tab.send(DraftAction::Delete(older.clone()));
        assert_eq!(tab.workbench.workspace().drafts().listed().len(), 2);
    }
    assert_eq!(tab.stored().len(), 1);
    tab.send(Message::ShowDialog(None));
    assert_eq!(tab.notice(), "Deleted 1 draft.");
    tab.click("Undo that");
    assert_eq!((tab.stored().len(), tab.notice()), (2, ""));
}

#[test]
fn a_deleted_draft_stays_at_the_end_of_the_list_and_is_told_of_once() {
    let (mut tab, older) = with_two_drafts();
    let newer = tab.draft_id();
    tab.send(Dialog::Drafts);
    tab.send(DraftAction::Delete(newer.clone()));
    tab.send(Message::ShowDialog(None));
    tab.send(Dialog::Drafts);
    tab.thaw();
    let listed = tab.workbench.workspace().drafts().listed();
    let marks = Vec::from_iter(listed.iter().map(|entry| (&entry.id, entry.is_deleted)));
    assert_eq!(marks, [(&older, false), (&newer, true)]);
    let undo = DraftAction::Restore(vec![(newer, listed[1].text.to_string())]);
    tab.send(Message::ShowDialog(None));
    assert_eq!((tab.notice(), tab.stored().len()), ("", 1));
    tab.send(undo);
    assert!(tab.has_stored("counter.asm"));
}

#[test]
fn a_deletion_can_be_undone_after_opening_a_draft_that_has_news_of_its_own() {
    let (mut tab, older) = with_two_drafts();
    let unwanted = tab.draft_id();
    tab.open(&[("main.asm", COUNTER)]);
    tab.send(DraftAction::Delete(unwanted));
    tab.send(Message::Go(Address::Draft(older)));
    assert_says(tab.notice(), "newer version of main.asm");
    tab.click("Undo that");
    assert!(tab.has_stored("counter.asm"));
}

#[test]
fn deleting_the_open_draft_leaves_no_error_and_other_tabs_are_told() {
    let mut tab = Tab::with_program(COUNTER);
    let (mut listening, mut frozen, mut reloaded) = (tab.another(), tab.another(), tab.another());
    tab.send(DraftAction::Delete(tab.draft_id()));
    for tab in [&mut tab, &mut reloaded] {
        tab.reload();
        assert_eq!(tab.notice(), "");
    }
    listening.hear_other_tabs();
    frozen.thaw();
    for other in [&listening, &frozen] {
        assert_eq!(other.save_state(), SaveState::NotSaved);
        assert_says(other.notice(), "deleted in another tab");
    }
    listening.click("Save it again");
    assert_eq!((tab.stored().len(), listening.notice()), (1, ""));
}

#[test]
fn two_tabs_on_one_draft_both_keep_their_work() {
    let mut first = Tab::with_program(COUNTER);
    let mut second = first.another();
    first.append("; first");
    second.hear_other_tabs();
    assert_eq!(second.save_state(), SaveState::ChangedElsewhere);
    second.append("; second");
    assert_says(second.notice(), "separate copy");
    assert!(first.has_stored("; first") && first.has_stored("; second"));
}

#[test]
fn with_storage_full_the_list_marks_what_is_not_saved_until_there_is_room() {
    let (mut tab, older) = with_two_drafts();
    tab.fill_storage();
    tab.append("; more");
    assert_eq!(tab.save_state(), SaveState::NotSaved);
    let listed = tab.workbench.workspace().drafts().listed();
    let marks: Vec<bool> = listed.iter().map(|entry| entry.refusal.is_some()).collect();
    assert_eq!(marks, [true, false]);
    tab.send(DraftAction::Delete(older));
    assert_eq!((tab.save_state(), tab.notice()), (SaveState::Saved, ""));
    assert!(tab.has_stored("; more"));
}

#[test]
fn the_warning_that_storage_is_full_neither_hides_other_notices_nor_is_hidden() {
    let mut tab = Tab::with_starter();
    tab.fill_storage();
    tab.add(&[("Jungle.asm", &jungle("one-way-home"))]);
    assert_says(tab.notice(), "storage is full");
    assert_says(tab.notice(), "The board now shows");
    tab.send(FileAction::Close("Jungle.asm".into()));
    tab.click("Undo that");
    assert_eq!(tab.file_names(), ["simba-starter.asm", "Jungle.asm"]);
    tab.send(Dialog::Help);
    assert_eq!(tab.notice(), "");
    tab.send(Message::ShowDialog(None));
    assert_says(tab.notice(), "storage is full");
    tab.send(Message::Notify(None));
    tab.append("; more");
    assert_eq!((tab.notice(), tab.save_state()), ("", SaveState::NotSaved));
}

#[test]
fn a_refused_draft_never_overwrites_what_another_tab_saved_meanwhile() {
    for catch_up in [Tab::hear_other_tabs, Tab::thaw] {
        let mut tab = Tab::with_program(COUNTER);
        tab.fill_storage();
        tab.append("; refused");
        catch_up(&mut tab);
        let mut other = tab.another();
        tab.computer.borrow_mut().quota = None;
        other.append("; accepted");
        catch_up(&mut tab);
        tab.append(" at first");
        assert!(tab.has_stored("; accepted") && tab.has_stored("; refused at first"));
    }
}

#[test]
fn where_storage_is_blocked_drafts_last_as_long_as_the_tab() {
    let mut computer = Computer::default();
    computer.blocks_storage = true;
    let mut tab = computer.open(Mode::Full, Address::Start);
    assert_says(tab.notice(), "blocks storage");
    tab.open(&[("main.asm", COUNTER)]);
    tab.open(&[("echo.asm", ECHO)]);
    tab.back();
    assert_eq!(
        (tab.text(), tab.save_state()),
        (COUNTER.into(), SaveState::NotSaved)
    );
}

#[test]
fn safari_warns_at_the_first_save_whatever_else_is_said() {
    let mut computer = Computer::default();
    computer.permanence = Permanence::ErasedAfterAWeek;
    let mut tab = computer.open(Mode::Full, Address::Level("friend-in-need".into()));
    tab.send(Message::ChooseRules(Rules::SIMBA));
    assert_says(tab.notice(), "Removed 1 friend");
    assert_says(tab.notice(), "seven days");
    tab.click("Keep a copy");
    assert_eq!(tab.workbench.dialog(), Some(&Dialog::Drafts));
}

#[test]
fn all_drafts_travel_as_one_file_and_restoring_overwrites_nothing() {
    let (mut tab, _) = with_two_drafts();
    tab.send(Message::Download(tab.workbench.workspace().backup()));
    let backup = String::from_utf8(tab.downloads[0].bytes.to_vec()).unwrap();

    let mut elsewhere = Tab::new();
    elsewhere.open(&[("backup.json", &backup), ("data.asm", DATA)]);
    assert_eq!(elsewhere.notice(), "Restored 2 drafts.");
    assert_eq!(elsewhere.workbench.dialog(), Some(&Dialog::Drafts));
    assert!(
        tab.stored()
            .iter()
            .all(|draft| elsewhere.stored().contains(draft))
    );

    tab.append("; newer");
    tab.open(&[("backup.json", &backup)]);
    assert_eq!(tab.notice(), "Restored 1 draft.");
    assert!(tab.has_stored("; newer"));
    tab.open(&[("backup.json", &backup)]);
    assert_says(tab.notice(), "here already");
}

#[test]
fn restore_the_original_is_offered_only_where_there_is_one_and_can_be_undone() {
    let mut tab = Tab::with_program(COUNTER);
    assert!(!tab.workbench.session().has_original());
    tab.append("; mine");
    tab.reload();
    assert!(tab.workbench.session().has_original());
    tab.send(Message::RestoreOriginal);
    assert_eq!(tab.text(), COUNTER);
    tab.click("Undo that");
    assert_says(tab.text(), "; mine");
}

#[test]
fn restoring_a_level_keeps_the_program_that_was_written_for_it() {
    let mut tab = Tab::with_starter();
    tab.append("; early");
    tab.toggle_breakpoint(30);
    tab.send(Message::StartLevel(level("one-way-home").into()));
    tab.append("; late");
    assert!(!tab.workbench.session().has_original());
    tab.send(Edit::ClearBoard);
    tab.send(Message::RestoreOriginal);
    assert_eq!(tab.level(), level("one-way-home"));
    assert_says(tab.text(), "; early; late");
    assert_eq!(tab.breakpoints(), [("simba-starter.asm", 30)]);
}
