//! Whatever is done in two tabs, in whatever order, nothing panics, no student's code is stored,
//! and no text that was typed becomes unreachable unless it was deleted.

use std::sync::LazyLock;

use gridstep_document::Document;
use gridstep_grid::{Command, Direction, Rules};
use gridstep_language::{Code, Goal, Language, Settings};
use gridstep_workbench::code::Request;
use gridstep_workbench::lessons::CourseAction;
use gridstep_workbench::play::puzzle::Wish;
use gridstep_workbench::session::{Action, Edit};
use gridstep_workbench::storage::{DraftAction, StorageEvent};
use gridstep_workbench::{Address, Control, Dialog, FileAction, Message, Mode, Screen};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::browser::{Computer, Tab};
use crate::courses::{COURSE, link_to};
use crate::editions::{LAB, corrected, fragment, unrelated, with_id};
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

/// Editions of courses, and courses that only share a title.
static LINKS: LazyLock<[String; 8]> = LazyLock::new(|| {
    [
        fragment(LAB),
        fragment(&corrected(LAB)),
        fragment(&unrelated(LAB)),
        fragment(&with_id(LAB, "a")),
        fragment(&with_id(&unrelated(LAB), "a")),
        fragment(&with_id(LAB, "b")),
        link_to(COURSE),
        link_to(&COURSE.replace(
            "\"blocks-sample\"",
            "\"corner\", title = \"The Blocks sample\"",
        )),
    ]
});

/// The one gesture with which a person takes back what they typed into the notes.
const UNDO: usize = 0;

/// Each is given a number, to choose among its forms.
const GESTURES: &[fn(&mut Tab, usize)] = &[
    |tab, n| tab.send(pick(n, [Action::Undo, Action::Redo])),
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
    reload,
    reload,
    visit_a_course,
    visit_a_course,
    visit_a_course,
    |tab, n| tab.send(Screen::Code(pick(n, Language::ALL))),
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
    |tab, _| tab.send(Edit::ClearBoard),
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

/// The page asks before it is left with work that is not saved, and this person then stays.
fn reload(tab: &mut Tab, _: usize) {
    if !tab.workbench.workspace().drafts().has_unsaved() {
        tab.reload();
    }
}

fn visit_a_course(tab: &mut Tab, n: usize) {
    tab.send(Message::Go(Address::parse(&LINKS[n % LINKS.len()])));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_sequence_panics_stores_a_submission_or_loses_typed_text(
        steps in prop::collection::vec((0..5, 0..GESTURES.len(), 0..100usize, any::<bool>()), 0..40),
        embedded in prop::option::of(0..LINKS.len()),
    ) {
        let second = match embedded {
            Some(link) => Computer::default().open(Mode::Embedded, Address::parse(&LINKS[link])),
            None => Tab::new(),
        };
        let mut tabs = [second.another(), second];
        let mut typed: Vec<String> = Vec::new();
        for (index, (which, gesture, n, types)) in steps.into_iter().enumerate() {
            let tab = &mut tabs[usize::from(which < 2)];
            match n % 2 {
                0 => tab.hear_other_tabs(),
                _ => tab.thaw(),
            }
            let notes = tab.workbench.level().map(|level| level.notes.clone()).unwrap_or_default();
            GESTURES[gesture](tab, n);
            if gesture == UNDO {
                typed.retain(|line| !notes.contains(line));
            }
            tab.send(Message::Work);
            look_at_everything(tab);
            let line = format!("; typed at step {index}.");
            // The page says that nothing is saved of a student's program.
            if types && type_somewhere(tab, &line) && tab.workbench.workspace().submission().is_none() {
                typed.push(line);
            }
            if n % 17 == 0 && let Some(entry) = tab.workbench.workspace().drafts().listed().get(n % 3) {
                typed.retain(|line| !entry.text.contains(line));
                tab.send(DraftAction::Delete(entry.id.clone()));
            }
            prop_assert!(!tab.has_stored(STUDENTS_MARK));
            for line in &typed {
                prop_assert!(tabs.iter().any(|tab| holds(tab, line)), "lost {line:?}");
            }
        }
        // Once there is room, all of it can be opened from Drafts, each lesson with its course.
        for tab in &mut tabs {
            tab.computer.borrow_mut().quota = None;
            tab.thaw();
            tab.send(Message::Storage(StorageEvent::Changed { key: "room".into(), text: None }));
        }
        let mut later = tabs[0].another();
        let drafts = later.workbench.workspace().drafts().iter();
        for id in Vec::from_iter(drafts.map(|entry| entry.id.clone())) {
            later.send(Message::Go(Address::Draft(id)));
            prop_assert!(!later.notice().contains("open its link again"));
            typed.retain(|line| !is_in(later.workbench.document(), line));
        }
        prop_assert!(typed.is_empty(), "cannot open {typed:?}");
    }
}

/// Whether a line is in storage, or else in a draft for whose sake the tab asks before it closes.
fn holds(tab: &Tab, line: &str) -> bool {
    let mut drafts = tab.workbench.workspace().drafts().iter();
    tab.stored().iter().any(|document| is_in(document, line))
        || drafts.any(|entry| entry.refusal.is_some() && entry.text.contains(line))
}

fn is_in(document: &Document, line: &str) -> bool {
    let sources = document.code.files.iter().map(|file| &file.text);
    let notes = document.level.iter().map(|level| &level.notes);
    sources.chain(notes).any(|text| text.contains(line))
}

/// Types into the editor or else the level's notes, and says whether there was anywhere to type.
fn type_somewhere(tab: &mut Tab, line: &str) -> bool {
    match tab.workbench.screen() {
        Screen::Code(_) | Screen::Writing => tab.append(&format!("\n{line}")),
        Screen::Play if !tab.workbench.session().is_locked() => {
            tab.send(Edit::Notes(format!("{}\n{line}", tab.level().notes)))
        }
        _ => return false,
    }
    true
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
        playback.map(|playback| (playback.status(false), playback.picture())),
    );
    _ = workbench
        .code_screen()
        .map(|screen| (screen.current_line(), screen.live_board()));
}
