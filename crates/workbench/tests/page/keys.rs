//! Where each key goes.

use gridstep_grid::Piece;
use gridstep_workbench::keys::{Focus, SHORTCUTS, keys_between};
use gridstep_workbench::{Control, Message, Mode, Target, Tool};

use crate::browser::{Tab, assert_says};
use crate::samples::{ECHO, SOLUTION};

use Focus::*;

const EVERY_FOCUS: [Focus; 10] = [
    Dialog,
    Editor,
    Moves,
    Field,
    Console,
    ConsoleField,
    Board,
    Button,
    Slider,
    Page,
];

fn running(text: &str) -> Tab {
    let mut tab = Tab::with_program(text);
    tab.finish(Control::RunOrPause);
    tab
}

/// Each focus in which the page takes a key. `has_acted` must then hold, and only then.
#[track_caller]
fn takers(start: impl Fn() -> Tab, key: &str, has_acted: impl Fn(&Tab) -> bool) -> Vec<Focus> {
    let takes = |focus: &Focus| {
        let mut tab = start();
        let is_taken = tab.press(key, *focus);
        assert_eq!(has_acted(&tab), is_taken, "{key:?} in {focus:?}");
        is_taken
    };
    EVERY_FOCUS.into_iter().filter(takes).collect()
}

#[test]
fn every_shortcut_is_in_the_manual() {
    let manual = include_str!("../../../../docs/students/keys.md");
    for key in SHORTCUTS.iter().flat_map(|shortcut| shortcut.keys) {
        assert!(
            manual.contains(&format!("`{key}`")),
            "docs/students/keys.md lacks {key}"
        );
    }
}

#[test]
fn on_the_play_screen_a_field_keeps_its_letters_and_a_slider_its_arrows() {
    let takers = |key| takers(Tab::new, key, |tab| tab.step() == 1);
    assert_eq!(takers("F10"), EVERY_FOCUS[1..]);
    assert_eq!(takers("s"), [Console, Board, Button, Slider, Page]);
    assert_eq!(takers("1"), [Console, Board, Button, Slider, Page]);
    assert_eq!(takers("ArrowLeft"), [Console, Board, Button, Page]);
    for browsers_own in ["Ctrl+s", "Alt+s", "Ctrl+1", "Alt+ArrowLeft", "Tab"] {
        assert_eq!(takers(browsers_own), []);
    }
}

#[test]
fn with_a_tool_in_hand_the_board_keeps_its_arrows() {
    let mut tab = Tab::new();
    tab.send(Message::ChooseTool(Tool::Paint(Piece::Block)));
    assert!(!tab.press("ArrowLeft", Board));
}

#[test]
fn a_running_program_gets_every_key_that_no_field_needs() {
    let takers = |key, printed: &str| takers(|| running(ECHO), key, |tab| tab.console() == printed);
    for (key, printed) in [
        ("r", "r"),
        ("Shift+P", "P"),
        ("Ctrl+Alt+@", "@"),
        ("Alt+#", "#"),
    ] {
        assert_eq!(takers(key, printed), [Console, Board, Button, Slider, Page]);
    }
    assert_eq!(takers(" ", " "), [Console, Board, Slider, Page]);
    assert_eq!(
        takers("Enter", "\n"),
        [Console, ConsoleField, Board, Slider, Page]
    );
    assert_eq!(
        takers("Shift+Backspace", "\x08"),
        [Console, ConsoleField, Board, Button, Slider, Page]
    );
    for browsers_own in ["Ctrl+c", "Alt+d", "Tab", "Dead"] {
        assert_eq!(takers(browsers_own, "anything"), []);
    }
}

#[test]
fn f8_in_the_editor_moves_the_focus_to_the_console() {
    let mut tab = Tab::with_program(ECHO);
    tab.press("F8", Editor);
    assert_eq!(
        (tab.focus, &*tab.status()),
        (Some(Target::Console), "Waiting for a key.")
    );
}

#[test]
fn keys_typed_just_after_a_halt_do_nothing() {
    let mut tab = running(ECHO);
    tab.press(".", Console);
    for focus in [Console, Board, Page] {
        for key in ["r", "s", "b", "0", "p", "?", "Enter", "ArrowUp", "Ctrl+z"] {
            tab.press(key, focus);
        }
    }
    assert_eq!((&*tab.status(), tab.workbench.dialog()), ("Halted.", None));
    assert_eq!((tab.workbench.mode(), tab.stored().len()), (Mode::Full, 1));
    assert_eq!(tab.screen().run().unwrap().debugger().queued_keys(), b"");
}

#[test]
fn an_arrow_on_the_board_is_a_key_for_the_program_and_not_a_move_in_the_script() {
    let mut tab = Tab::with_program(SOLUTION);
    let before = tab.level();
    tab.press("ArrowDown", Board);
    assert_says(
        tab.screen().live_board().unwrap().caption,
        "Simba is at row 3, column 1",
    );
    assert_eq!(tab.level(), before);
}

#[test]
fn a_composing_keyboard_types_each_key_once() {
    let typed = |texts: &[&str]| -> String {
        texts
            .windows(2)
            .map(|pair| keys_between(pair[0], pair[1]))
            .collect()
    };
    assert_eq!(typed(&["", "i", "ij", "ijk", "ijk"]), "ijk");
    assert_eq!(typed(&["", "ijé", "i"]), "ijé\x08\x08");
    assert_eq!(typed(&["", "ijk", "ink"]), "ijk");
}

#[test]
fn the_remote_works_wherever_a_click_left_the_focus_and_escape_leaves() {
    let presenting = || {
        let mut tab = Tab::new();
        tab.press("p", Page);
        tab
    };
    let has_stepped = |tab: &Tab| tab.step() == 1 && tab.stored().is_empty();
    assert_eq!(
        takers(presenting, "PageDown", has_stepped),
        EVERY_FOCUS[1..]
    );
    assert_eq!(
        takers(presenting, "ArrowRight", has_stepped),
        EVERY_FOCUS[2..]
    );
    let has_left = |tab: &Tab| tab.workbench.mode() == Mode::Full;
    assert_eq!(takers(presenting, "Escape", has_left), EVERY_FOCUS[1..]);
}

#[test]
fn the_key_with_which_a_remote_blanks_the_screen_does_not_step_back() {
    let mut tab = Tab::new();
    for key in ["p", "PageDown", "b", "."] {
        tab.press(key, Page);
    }
    assert_eq!(tab.step(), 1);
    tab.press("Escape", Page);
    tab.press("b", Page);
    assert_eq!(tab.step(), 0);
}

#[test]
fn a_waiting_program_gets_every_paste_that_no_field_needs() {
    let is_input = |focus: &Focus| {
        let mut tab = running(ECHO);
        if let Some(message) = tab.workbench.meaning_of_paste("1 2", *focus) {
            tab.finish(message);
        }
        assert_eq!(tab.notice(), "");
        tab.console() == "1 2"
    };
    assert_eq!(
        Vec::from_iter(EVERY_FOCUS.into_iter().filter(is_input)),
        [Console, ConsoleField, Board, Button, Slider, Page]
    );
}
