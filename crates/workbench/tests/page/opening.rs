//! What opening, adding and pasting do to what is open already.

use gridstep_grid::Rules;
use gridstep_language::{Code, Settings};
use gridstep_workbench::code::Request;
use gridstep_workbench::keys::Focus;
use gridstep_workbench::marks::handover::ForMarker;
use gridstep_workbench::session::Edit;
use gridstep_workbench::{Dialog, FileAction, Message, Screen};

use crate::browser::{Tab, assert_says};
use crate::samples::{COUNTER, DATA, ECHO, SOLUTION, code, jungle, level, level_file};

#[test]
fn what_cannot_be_read_changes_nothing_and_can_be_fixed_in_place() {
    let short_board = "00000010\n00000010\n0000\n";
    for text in ["3423\n2122\n", short_board, "0 0 0\n0 0 0 0 0 0 0 0\n", "{"] {
        let mut tab = Tab::with_program(COUNTER);
        let before = tab.computer.borrow().storage.clone();
        tab.send(Dialog::Paste("".into()));
        tab.send(Message::OpenText(text.into()));
        assert_says(tab.notice(), "Cannot open pasted text");
        assert_eq!(tab.workbench.dialog(), Some(&Dialog::Paste("".into())));
        assert_eq!(tab.computer.borrow().storage, before, "{text:?}");
        tab.click("Fix it here");
        assert_eq!(tab.workbench.dialog(), Some(&Dialog::Paste(text.into())));
    }
}

#[test]
fn a_paste_into_moves_is_moves_unless_it_is_a_whole_level() {
    let pasted = |text: &str| {
        let mut tab = Tab::new();
        let message = tab.workbench.meaning_of_paste(text, Focus::Moves)?;
        tab.send(message);
        assert_eq!(tab.notice(), "");
        Some(tab.level())
    };
    assert_eq!((pasted("3423\n2122\n"), pasted("up up")), (None, None));
    let long_script = "3423\n2122\n".repeat(20);
    assert_eq!(pasted(&long_script).unwrap().moves, long_script);
    let corner = level("corner");
    assert_eq!(
        pasted(&corner.exercise_file().unwrap()).unwrap().board,
        corner.board
    );
    assert_eq!(pasted("https://example.org/#level=corner"), Some(corner));
}

#[test]
fn a_file_dropped_on_test_my_program_is_compared() {
    let mut tab = Tab::new();
    let output = level("corner").exercise_file().unwrap();
    tab.send(Dialog::Compare);
    tab.open(&[("out.txt", &output)]);
    assert_eq!(*tab.workbench.printed().bytes, *output.as_bytes());
    assert_eq!(
        (tab.level(), tab.stored().len()),
        (level("blocks-sample"), 0)
    );
}

#[test]
fn a_program_gets_a_level_that_its_game_can_play() {
    for (shown, expected) in [
        ("corner", "simba-sample"),
        ("one-way-home", "one-way-home"),
        ("friend-in-need", "simba-sample"),
    ] {
        let mut tab = Tab::at_level(shown);
        tab.open(&[("main.asm", SOLUTION)]);
        assert_eq!(tab.level(), level(expected));
    }
}

#[test]
fn a_jungle_opened_with_any_program_goes_onto_the_board_with_undo() {
    for program in [SOLUTION, COUNTER] {
        let mut tab = Tab::at_level("simba-sample");
        tab.open(&[
            ("main.asm", program),
            ("Jungle.asm", &jungle("one-way-home")),
        ]);
        assert_eq!(tab.level(), level("one-way-home"));
        assert_says(tab.notice(), "The board now shows");
        tab.click("Undo that");
        assert_eq!((tab.level(), tab.notice()), (level("simba-sample"), ""));
    }
}

#[test]
fn a_jungle_that_is_added_edited_or_opened_again_goes_onto_the_board() {
    let mut tab = Tab::with_program(SOLUTION);
    tab.open(&[("Jungle.asm", &jungle("one-way-home"))]);
    assert_eq!(tab.level().board, level("one-way-home").board);
    tab.edit(|_| jungle("no-way-home") + "oops");
    tab.edit(|_| jungle("no-way-home"));
    assert_eq!(tab.level().board, level("no-way-home").board);

    tab.send(Message::OpenLevel("simba-sample"));
    tab.send(Request::ShowFile("Jungle.asm".into()));
    tab.append("; a comment moves no hyena");
    assert_says(tab.status(), "The board differs from the one in Jungle.asm");
    tab.open(&[("Jungle.asm", &tab.text())]);
    assert_eq!(tab.level().board, level("no-way-home").board);
    tab.click("Undo that");
    tab.click("Use Jungle.asm");
    assert_eq!(tab.level().board, level("no-way-home").board);
}

#[test]
fn the_jungle_that_a_starter_comes_with_is_nobodys_choice_of_board() {
    for id in ["one-way-home", "one-hyena-too-many"] {
        let mut tab = Tab::at_level(id);
        tab.show_code();
        tab.append("; mine");
        assert_says(tab.status(), "is not written yet");
        tab.open(&[("mine.asm", &tab.text())]);
        assert_eq!(tab.level(), level(id));
    }
}

#[test]
fn the_board_follows_an_edit_of_the_starters_jungle_and_its_undoing() {
    let mut tab = Tab::with_starter();
    let starter = tab.text();
    tab.edit(|text| text.replace("NODE_7  .FILL NODE_8", "NODE_7  .FILL #0"));
    assert_ne!(tab.level().board, level("simba-sample").board);
    tab.edit(|_| starter);
    assert_eq!(tab.level(), level("simba-sample"));
}

#[test]
fn a_jungle_dropped_on_ones_own_blocks_level_leaves_that_level_in_its_draft() {
    let mut tab = Tab::new();
    tab.send(Edit::TypeMoves("1 // my own moves".into()));
    tab.open(&[("Jungle.asm", &jungle("one-way-home"))]);
    assert_eq!(
        (tab.level().rules, tab.file_names()),
        (Rules::SIMBA, vec!["Jungle.asm"])
    );
    assert!(tab.has_stored("my own moves"));
}

#[test]
fn a_newer_file_replaces_an_untouched_one_each_time_and_keeps_the_rest() {
    let mut tab = Tab::with_program(COUNTER);
    tab.toggle_breakpoint(4);
    tab.add(&[("data.asm", DATA)]);
    for lines in 1..=2 {
        let newer = "; newer\n".repeat(lines) + COUNTER;
        tab.open(&[("main.asm", &newer)]);
        assert_says(tab.notice(), "Replaced main.asm.");
        assert_eq!(
            (tab.text(), tab.file_names()),
            (newer, vec!["main.asm", "data.asm"])
        );
        assert_eq!(tab.breakpoints(), [("main.asm", 4 + lines)]);
    }
    tab.click("Undo that");
    assert_eq!(tab.breakpoints(), [("main.asm", 5)]);
}

#[test]
fn a_newer_file_asks_before_it_replaces_an_edited_one() {
    for (answer, names) in [
        ("Replace it", &["main.asm"][..]),
        ("Keep both", &["main.asm", "2-main.asm"]),
    ] {
        let mut tab = Tab::with_program_and_level(COUNTER);
        tab.append("; mine");
        tab.open(&[("main.asm", ECHO), ("junk.txt", "junk")]);
        assert_says(tab.notice(), "Cannot open junk.txt");
        assert_says(tab.text(), "; mine");
        tab.hide_code();
        tab.open(&[("main.asm", ECHO)]);
        tab.hide_code();
        tab.click(answer);
        assert_eq!((&*tab.text(), &tab.file_names()[..]), (ECHO, names));
        assert!(tab.has_stored("; mine"));
    }
}

#[test]
fn pasted_code_is_never_taken_for_a_newer_version_of_an_earlier_paste() {
    let mut tab = Tab::new();
    tab.send(Message::OpenText(COUNTER.into()));
    tab.send(Message::OpenText(DATA.into()));
    assert_eq!(tab.file_names(), ["pasted.asm", "2-pasted.asm"]);
    tab.send(Message::OpenText(ECHO.into()));
    assert_eq!(
        (tab.file_names(), tab.stored().len()),
        (vec!["pasted.asm"], 2)
    );
}

#[test]
fn the_first_file_added_replaces_an_untouched_example_only() {
    let mut tab = Tab::with_starter();
    tab.add(&[("mine.asm", SOLUTION)]);
    assert_eq!(tab.file_names(), ["mine.asm"]);

    let mut tab = Tab::with_starter();
    tab.append("; mine");
    tab.add(&[("more.asm", ".ORIG x7000\nRET\n.END")]);
    assert_eq!(tab.file_names(), ["simba-starter.asm", "more.asm"]);
}

#[test]
fn a_hidden_code_screen_does_not_bring_back_the_starter_of_another_game() {
    let mut tab = Tab::with_starter();
    tab.hide_code();
    tab.send(Message::ChooseRules(Rules::LIVES));
    tab.open(&[("data.asm", DATA)]);
    assert_eq!(tab.file_names(), ["lives-starter.asm", "data.asm"]);
}

#[test]
fn a_hidden_program_stays_in_its_own_draft() {
    let mut tab = Tab::with_program_and_level(COUNTER);
    tab.hide_code();
    tab.open(&[("corner.json", &level_file("corner", Code::default()))]);
    tab.open(&[("data.asm", DATA)]);
    assert_eq!(tab.file_names(), ["data.asm"]);
    tab.back();
    assert_eq!(tab.level(), level("corner"));
    tab.back();
    assert_eq!(tab.file_names(), ["main.asm"]);
}

#[test]
fn a_level_and_a_program_opened_together_are_one_new_draft() {
    let mut tab = Tab::with_program(COUNTER);
    tab.append("; mine");
    let given = level_file("no-way-home", Code::default());
    let own = jungle("one-way-home");
    tab.open(&[
        ("main.asm", SOLUTION),
        ("level.json", &given),
        ("Jungle.asm", &own),
    ]);
    assert_eq!(
        (tab.level(), &*tab.text()),
        (level("no-way-home"), SOLUTION)
    );
    assert_eq!(tab.stored().len(), 2);
}

#[test]
fn a_level_file_keeps_its_own_program_when_another_is_opened_with_it() {
    let mut tab = Tab::new();
    let given = level_file("corner", code(&[("main.asm", ECHO)]));
    tab.open(&[("level.json", &given), ("main.asm", COUNTER)]);
    assert_eq!((tab.level(), &*tab.text()), (level("corner"), COUNTER));
    tab.back();
    assert_eq!(tab.text(), ECHO);
}

#[test]
fn files_of_one_name_in_a_level_file_are_told_apart() {
    let mut tab = Tab::new();
    let twins = code(&[("a.asm", COUNTER), ("a.asm", DATA)]);
    tab.open(&[("level.json", &level_file("corner", twins))]);
    assert!(!tab.workbench.session().has_original());
    tab.send(FileAction::Close("a.asm".into()));
    assert_eq!((tab.file_names(), &*tab.text()), (vec!["2-a.asm"], DATA));
}

#[test]
fn a_level_file_with_settings_and_no_files_lends_only_its_edition() {
    let mut tab = Tab::new();
    let mut settings_alone = Code::default();
    settings_alone.settings.second_edition = true;
    let edition_alone = settings_alone.settings;
    settings_alone.settings.ignore_privilege = true;
    tab.open(&[("level.json", &level_file("simba-sample", settings_alone))]);
    tab.open(&[("data.asm", DATA)]);
    assert_eq!(tab.workbench.code().settings, edition_alone);
}

#[test]
fn the_edition_follows_the_person_and_other_settings_stay_with_their_program() {
    let edition_alone = Settings {
        second_edition: true,
        ..Settings::default()
    };
    let ways_to_ones_own: [fn(&mut Tab); 4] = [
        |tab| tab.open(&[("mine.asm", COUNTER)]),
        |tab| tab.add(&[("mine.asm", COUNTER)]),
        |tab| tab.add(&[("data.asm", DATA)]),
        |tab| {
            tab.send(FileAction::New);
            tab.send(FileAction::Close("echo.asm".into()));
        },
    ];
    for way in ways_to_ones_own {
        let mut tab = Tab::with_starter();
        tab.send(FileAction::SetSettings(edition_alone));
        tab.open_example("echo");
        let settings = tab.workbench.code().settings;
        assert!(settings.second_edition && settings.ignore_privilege);
        way(&mut tab);
        assert_eq!(tab.workbench.code().settings, edition_alone);
    }
}

#[test]
fn trying_levels_on_the_code_screen_makes_no_more_drafts() {
    let mut tab = Tab::with_starter();
    tab.send(Message::OpenLevel("one-way-home"));
    assert_eq!(tab.stored().len(), 0);
    tab.append("; mine");
    tab.send(Message::OpenLevel("no-way-home"));
    assert_eq!((tab.level(), tab.stored().len()), (level("no-way-home"), 1));
    assert_says(tab.text(), "; mine");
}

#[test]
fn several_whole_answers_or_a_zip_go_to_the_marker() {
    for files in [
        &[("a.asm", SOLUTION), ("b.asm", SOLUTION)][..],
        &[("class.ZIP", "")],
        &[
            ("ann.c", "int main() { /* blocks1.txt */ }"),
            ("bo.c", "int main() { /* blocks1.txt */ }"),
        ],
    ] {
        let mut tab = Tab::new();
        tab.open(files);
        assert_eq!(tab.workbench.screen(), Screen::Marks);
        let Some(ForMarker::Files(given)) = tab.workbench.for_marker().last().map(|given| &**given)
        else {
            panic!("the marker was given no files")
        };
        assert_eq!((given.len(), tab.stored().len()), (files.len(), 0));
    }
}
