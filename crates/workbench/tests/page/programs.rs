//! A program that has no level, and how one comes to have a level or to lose it.

use gridstep_document::draft::Draft;
use gridstep_document::{Document, link};
use gridstep_grid::Rules;
use gridstep_language::Code;
use gridstep_language::Language::{self, C, Lc3};
use gridstep_workbench::code::{Request, Tab as Pane};
use gridstep_workbench::keys::Focus;
use gridstep_workbench::session::Edit;
use gridstep_workbench::storage::name_and_level;
use gridstep_workbench::{Control, Message, Screen};

use crate::browser::{Tab, assert_says};
use crate::c::SOLUTION as BLOCKS;
use crate::drafts::with_stored_draft;
use crate::exercises::{SUM, at_link};
use crate::files::download_names;
use crate::samples::{COUNTER, SOLUTION, code, inspect, jungle, level};

fn new_program(language: Language) -> Tab {
    let mut tab = Tab::at_level("corner");
    tab.send(Message::NewProgram(language));
    tab
}

#[test]
fn a_new_program_runs_with_no_board_and_no_check_and_is_named_after_its_file() {
    for (language, name, ending) in [
        (C, "main.c", "The program has ended."),
        (Lc3, "main.asm", "Halted."),
    ] {
        let mut tab = new_program(language);
        tab.reload();
        assert_eq!(tab.workbench.screen(), Screen::Code(language));
        assert!(!tab.workbench.offers_check());
        assert_eq!(name_and_level(&tab.stored()[0]), (name, None));
        assert_eq!(tab.workbench.title(), format!("{name} · Gridstep"));
        assert_eq!(download_names(&tab)[..2], [name, "main.gridstep.json"]);
        assert_eq!(tab.status(), "Ready to run.");
        assert!(!tab.press("ArrowUp", Focus::Page));
        tab.finish(Control::RunOrPause);
        assert_eq!(tab.status(), ending);
    }
}

#[test]
fn nothing_that_plays_no_game_gets_a_level_and_only_an_exercise_has_a_check() {
    let ways: [fn(&mut Tab); 8] = [
        |tab| tab.open(&[("main.asm", COUNTER)]),
        |tab| tab.send(Message::OpenText("int main(void) { return 0; }".into())),
        |tab| tab.send(inspect(COUNTER)),
        |tab| tab.send(Screen::Writing),
        |tab| {
            tab.show_code();
            tab.open_example("hello");
        },
        |tab| {
            tab.open(&[("sum.toml", SUM)]);
            tab.click("Edit the file");
        },
        |tab| tab.open(&[("sum.toml", SUM)]),
        |tab| tab.open(&[("sum.toml", SUM), ("mine.asm", COUNTER)]),
    ];
    for (index, way) in ways.into_iter().enumerate() {
        for id in ["blocks-sample", "one-way-home"] {
            let mut tab = Tab::at_level(id);
            way(&mut tab);
            assert_eq!(tab.workbench.level(), None, "way {index}");
            assert_eq!(tab.workbench.offers_check(), index >= 6, "way {index}");
            assert!(tab.stored().iter().all(|draft| draft.level.is_none()));
        }
    }
}

#[test]
fn a_program_with_no_level_travels_as_a_link_and_as_a_file() {
    let mut tab = new_program(C);
    tab.append("// mine");
    assert!(tab.workbench.shares_only_source() && !tab.workbench.has_work_to_share());
    let linked = at_link(&tab.workbench.link(false).unwrap());
    let file = tab.workbench.downloads().remove(1).files.remove(0);
    let mut opened = Tab::new();
    opened.open(&[(&file.name, str::from_utf8(&file.bytes).unwrap())]);
    for other in [linked, opened] {
        assert_eq!(other.workbench.document(), tab.workbench.document());
        assert_eq!(other.workbench.screen(), Screen::Code(C));
    }
    let empty = at_link(&link::write(&Code::default().into(), 0).unwrap());
    assert_eq!(empty.file_names(), ["main.c"]);
}

#[test]
fn a_program_with_no_level_is_restored() {
    let mut tab = new_program(Lc3);
    let first = tab.workbench.document().clone();
    assert!(!tab.workbench.session().has_original());
    tab.edit(|_| SOLUTION.into());
    assert!(tab.workbench.session().has_original());
    tab.send(Message::RestoreOriginal);
    assert_eq!(*tab.workbench.document(), first);
    tab.click("Undo that");
    assert_eq!(tab.text(), SOLUTION);
}

#[test]
fn going_to_a_board_leaves_a_program_as_it_is_and_offers_the_way_back() {
    for (message, id) in [
        (Screen::Play.into(), "blocks-sample"),
        (Message::OpenLevel("corner"), "corner"),
        (Message::StartLevel(level("corner").into()), "corner"),
    ] {
        let mut tab = new_program(C);
        tab.append("// mine");
        let program = tab.workbench.document().clone();
        tab.send(message);
        assert_eq!(tab.workbench.screen(), Screen::Play);
        assert_eq!(**tab.workbench.document(), level(id).into());
        tab.click("Back to it");
        assert_eq!(*tab.workbench.document(), program);
    }
}

#[test]
fn on_a_level_each_button_gives_its_games_starter_and_not_some_other_program() {
    for (language, shown, starter, sample) in [
        (Lc3, "corner", "simba-starter.asm", "simba-sample"),
        (C, "one-way-home", "blocks.c", "blocks-sample"),
        (C, "corner", "blocks.c", "corner"),
    ] {
        let mut tab = new_program(language);
        tab.send(Message::OpenLevel(shown));
        tab.send(Screen::Code(language));
        assert_eq!(
            (tab.file_names(), tab.level()),
            (vec![starter], level(sample))
        );
        assert!(tab.workbench.offers_check());
    }
}

#[test]
fn a_program_gains_its_games_sample_and_loses_it_again() {
    for (language, game, sample) in [
        (C, BLOCKS, "blocks-sample"),
        (Lc3, SOLUTION, "simba-sample"),
    ] {
        let mut tab = new_program(language);
        let plain = tab.text();
        tab.edit(|_| game.into());
        assert_eq!(tab.stored()[0].level, Some(level(sample)));
        assert!(tab.workbench.offers_check());
        assert_eq!(tab.status(), "Ready. Run plays the level on the board.");
        tab.finish(Request::ShowTab(Pane::Check));
        tab.edit(|_| plain);
        assert_eq!((tab.stored().len(), &tab.stored()[0].level), (1, &None));
        assert!(!tab.workbench.offers_check() && !tab.workbench.is_busy());
        assert_eq!(tab.editing().tab(), Pane::Console);
    }
}

#[test]
fn a_level_of_ones_own_stays_while_the_program_has_no_use_for_it() {
    let mut tab = new_program(C);
    let plain = tab.text();
    tab.edit(|_| BLOCKS.into());
    tab.send(Edit::TypeMoves("1 // mine".into()));
    tab.edit(|_| plain);
    assert_eq!(tab.workbench.level_in_sight(), None);
    tab.reload();
    tab.edit(|_| BLOCKS.into());
    assert_eq!(tab.level().moves, "1 // mine");
}

#[test]
fn a_jungle_that_is_added_to_a_program_with_no_level_goes_onto_a_board() {
    let mut tab = Tab::with_program(COUNTER);
    tab.add(&[("Jungle.asm", &jungle("one-way-home"))]);
    let shown = tab.level();
    assert_eq!(
        (shown.rules, shown.board),
        (Rules::SIMBA, level("one-way-home").board)
    );
}

#[test]
fn a_version_1_draft_that_carries_the_sample_opens_whole_and_is_named_after_its_file() {
    for (name, text) in [
        ("count.asm", COUNTER),
        ("list.c", "int main(void) { return 0; }"),
        ("sum.toml", SUM),
    ] {
        let document = std::rc::Rc::new(Document {
            level: Some(level("blocks-sample")),
            code: code(&[(name, text)]),
        });
        let draft = Draft {
            document: document.clone(),
            original: document.clone(),
            step: 0,
            changed: 1,
        };
        let stored = draft.write();
        assert_says(&stored, r#"{"gridstep":1"#);
        let mut tab = with_stored_draft(&stored);
        assert_eq!((tab.workbench.document(), &*tab.text()), (&document, text));
        assert_eq!(name_and_level(&document), (name, None));
        assert_eq!(tab.workbench.title(), format!("{name} · Gridstep"));
        assert!(!tab.workbench.offers_check() && tab.computer.borrow().changes.is_empty());
        tab.append("\n");
        assert_eq!(tab.stored()[0].level, None);
    }
}
