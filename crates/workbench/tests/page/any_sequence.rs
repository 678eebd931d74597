//! Whatever is done in two tabs, in whatever order, nothing panics, no student's code is stored,
//! and no text that was typed into a saved draft is lost.

use std::sync::LazyLock;

use gridstep_grid::{Command, Direction, Rules};
use gridstep_language::{Code, Goal, Language, Settings};
use gridstep_workbench::code::Request;
use gridstep_workbench::lessons::CourseAction;
use gridstep_workbench::play::puzzle::Wish;
use gridstep_workbench::session::{Action, Edit};
use gridstep_workbench::storage::{DraftAction, SaveState};
use gridstep_workbench::{Address, Control, Dialog, FileAction, Message, Screen};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::browser::Tab;
use crate::courses::COURSE;
use crate::exercises::SUM;
use crate::samples::{COUNTER, DATA, ECHO, SOLUTION, code, inspect, jungle, level, level_file};

const STUDENTS_MARK: &str = "; by Ada";

static FILES: LazyLock<[(&str, String); 10]> = LazyLock::new(|| {
    [
        ("main.asm", COUNTER.into()),
        ("main.asm", ECHO.into()),
        ("simba.asm", SOLUTION.into()),
        ("main.asm", DATA.into()),
        ("empty.asm", String::new()),
        ("junk.txt", "3423\n2122".into()),
        ("Jungle.asm", jungle("one-way-home")),
        ("Jungle.asm", jungle("friend-in-need")),
        ("a.json", level_file("no-way-home", Code::default())),
        (
            "b.json",
            level_file("corner", code(&[("main.asm", ECHO), ("main.asm", DATA)])),
        ),
    ]
});

/// Each is given a number, to choose among its forms.
const GESTURES: &[fn(&mut Tab, usize)] = &[
    |tab, n| tab.open(&[file(n)]),
    |tab, n| tab.open(&[file(n), file(n / 10)]),
    |tab, n| tab.add(&[file(n)]),
    |tab, n| tab.send(Message::OpenText(file(n).1.into())),
    |tab, n| tab.send(inspect(&format!("{STUDENTS_MARK}\n{}", file(n % 3).1))),
    |tab, n| tab.open(&[("sum.toml", SUM), ("week.toml", COURSE)][..1 + n % 2]),
    |tab, n| {
        tab.send(pick(
            n,
            [
                CourseAction::Next,
                CourseAction::GoTo(n / 7 % 5),
                CourseAction::StartAgain,
                CourseAction::Preview,
            ],
        ))
    },
    |tab, n| tab.send(pick(n, [Message::Go(Address::Marks), Message::LeaveMarks])),
    |tab, _| tab.show_code(),
    |tab, _| tab.hide_code(),
    |tab, _| tab.back(),
    |tab, _| tab.reload(),
    |tab, _| tab.send(Message::RestoreOriginal),
    |tab, _| tab.send(Message::TogglePresenting),
    |tab, _| tab.send(DraftAction::Save),
    |tab, _| tab.send(FileAction::New),
    |tab, n| {
        tab.send(Message::OpenLevel(pick(
            n,
            ["corner", "simba-sample", "friend-in-need"],
        )))
    },
    |tab, n| {
        tab.send(Message::StartLevel(
            level(pick(n, ["no-moves", "wrong-keys"])).into(),
        ))
    },
    |tab, n| tab.send(Message::ChooseRules(Rules::ALL[n % 3])),
    |tab, n| tab.open_example(pick(n, ["echo", "simba-starter"])),
    |tab, n| {
        tab.send(FileAction::Rename(
            pick(n, ["main.asm", "a.hex", ""]).into(),
        ))
    },
    |tab, n| tab.send(FileAction::Close(open_file_name(tab, n))),
    |tab, n| tab.send(Request::ShowFile(open_file_name(tab, n))),
    |tab, n| {
        tab.send(pick(
            n,
            [
                Control::RunOrPause,
                Control::Step,
                Control::Back,
                Control::Reset,
            ],
        ))
    },
    |tab, n| {
        tab.send(Request::Go(pick(
            n,
            [Goal::StepOut, Goal::RunBack, Goal::Seek(n as u64)],
        )))
    },
    |tab, n| tab.send(Request::FindWriter(pick(n, ["R1", "N"]).into())),
    |tab, n| tab.send(Action::Record(Command::Go(pick(n, Direction::ALL)))),
    |tab, n| {
        tab.send(pick(
            n,
            [Action::Undo, Action::Redo, Action::Edit(Edit::ClearBoard)],
        ))
    },
    |tab, n| tab.send(Message::AskSolver(pick(n, [Wish::Hint, Wish::Solve]))),
    |tab, n| tab.send(Message::ShowDialog(pick(n, [None, Some(Dialog::Drafts)]))),
    |tab, _| tab.send(Screen::Writing),
    |tab, n| tab.send(Message::NewProgram(pick(n, Language::ALL))),
    |tab, n| match n % 3 {
        0 => tab.fill_storage(),
        _ => tab.computer.borrow_mut().quota = None,
    },
    |tab, n| {
        let (second_edition, start) = (n % 2 == 0, Some(0x3000 + n as u16 % 3));
        tab.send(FileAction::SetSettings(Settings {
            second_edition,
            start,
            ..Settings::default()
        }));
    },
    |tab, n| {
        if tab.workbench.code_screen().is_some() {
            tab.toggle_breakpoint(n % 12 + 1);
        }
    },
    |tab, n| {
        let listed = tab.workbench.workspace().drafts().listed();
        if let Some(entry) = listed.get(n % 4) {
            tab.send(Message::Go(Address::Draft(entry.id.clone())));
        }
    },
    click_any_button,
    click_any_button,
    click_any_button,
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_sequence_panics_stores_a_submission_or_loses_typed_text(
        steps in prop::collection::vec((0..5, 0..GESTURES.len(), 0..100usize, any::<bool>()), 0..40),
    ) {
        let first = Tab::new();
        let mut tabs = [first.another(), first];
        let mut saved_lines = Vec::new();
        for (index, (which, gesture, n, types)) in steps.into_iter().enumerate() {
            let tab = &mut tabs[usize::from(which == 0)];
            match n % 2 {
                0 => tab.hear_other_tabs(),
                _ => tab.thaw(),
            }
            GESTURES[gesture](tab, n);
            tab.send(Message::Work);
            look_at_everything(tab);
            if types && tab.workbench.editing().is_some() {
                let line = format!("; typed at step {index}.");
                tab.append(&format!("\n{line}"));
                if tab.save_state() == SaveState::Saved && tab.text().contains(&line) {
                    saved_lines.push(line);
                }
            }
            prop_assert!(!tab.has_stored(STUDENTS_MARK));
            let stored = tab.stored();
            let files: Vec<_> = stored.iter().flat_map(|draft| &draft.code.files).collect();
            for line in &saved_lines {
                prop_assert!(files.iter().any(|file| file.text.contains(line)), "lost {line:?}");
            }
        }
    }
}

pub fn pick<T, const COUNT: usize>(n: usize, choices: [T; COUNT]) -> T {
    choices.into_iter().nth(n % COUNT).unwrap()
}

fn file(n: usize) -> (&'static str, &'static str) {
    let (name, text) = &FILES[n % FILES.len()];
    (name, text)
}

fn open_file_name(tab: &Tab, n: usize) -> String {
    let names = tab.file_names();
    names.get(n % names.len().max(1)).unwrap_or(&"").to_string()
}

fn click_any_button(tab: &mut Tab, n: usize) {
    let buttons = tab.buttons();
    if let Some((_, message)) = buttons.get(n % buttons.len().max(1)) {
        tab.send(message.clone());
    }
}

/// Asks for what the page draws, since a panic could hide there too.
fn look_at_everything(tab: &Tab) {
    let workbench = &tab.workbench;
    let playback = workbench.playback();
    assert!(playback.is_some() || workbench.screen() != Screen::Play);
    assert_eq!(
        workbench.editing().is_some(),
        workbench.screen().has_editor()
    );
    _ = (
        workbench.title(),
        workbench.lessons_done(),
        tab.buttons(),
        playback.map(|playback| (playback.status(), playback.picture())),
    );
    _ = workbench
        .code_screen()
        .map(|screen| (screen.current_line(), screen.live_board()));
}
