//! A course is corrected, or shares its title with another, and every student keeps their work.

use gridstep_document::link;
use gridstep_language::Language;
use gridstep_workbench::lessons::CourseAction;
use gridstep_workbench::session::Edit;
use gridstep_workbench::storage::DraftAction;
use gridstep_workbench::{Address, FileAction, Message, Mode, Screen};
use serde_json::json;

use crate::browser::{Computer, Tab, assert_says};
use crate::courses::{COURSE, link_to, site};
use crate::drafts::with_stored_draft;
use crate::exercises::{at_link, check};

pub const LAB: &str = r#"gridstep = 1
title = "Lab 1"
language = "lc3"
brief = "Double R0."
starter = { name = "lab.asm", text = ".ORIG x3000\nF RET\n.END\n; first starter" }
part = [{ name = "F", call = "F", case = [{ set = { R0 = 2 }, expect = { R1 = 4 } }] }]
"#;
const DOUBLES: &str = ".ORIG x3000\nF ADD R1, R0, R0\nRET\n.END\n";

pub fn with_id(file: &str, id: &str) -> String {
    format!("id = \"{id}\"\n{file}")
}

pub fn corrected(file: &str) -> String {
    file.replace("R1 = 4", "R1 = 5")
}

pub fn unrelated(file: &str) -> String {
    file.replace("Double", "Halve")
        .replace("first starter", "other starter")
}

pub fn fragment(file: &str) -> String {
    link::write_course(file).unwrap()
}

fn visit(tab: &mut Tab, fragment: &str) {
    tab.finish(Message::Go(Address::parse(fragment)));
}

fn shown(tab: &Tab) -> &str {
    tab.workbench.exercise().unwrap().text()
}

fn stored_courses(tab: &Tab) -> usize {
    let computer = tab.computer.borrow();
    let keys = computer.storage.keys();
    keys.filter(|key| key.starts_with("gridstep.course."))
        .count()
}

#[test]
fn nothing_is_stored_until_there_is_work_and_then_the_course_is_stored_once() {
    let link = link_to(COURSE);
    for lacks_toolkit in [true, false] {
        let mut computer = Computer::default();
        computer.lacks_toolkit = lacks_toolkit;
        let mut tab = computer.open(Mode::Full, Address::parse(&link));
        (0..4).for_each(|index| tab.finish(CourseAction::GoTo(index)));
        tab.reload();
        assert!(tab.computer.borrow().changes.is_empty());
    }
    let mut tab = at_link(&format!("{link}&lesson=2"));
    tab.send(Edit::TypeMoves("1".into()));
    let first = tab.draft_id();
    tab.send(CourseAction::GoTo(3));
    tab.append("; mine");
    let storage = tab.computer.borrow().storage.clone();
    let with_link = storage.values().filter(|text| text.contains(&link));
    assert_eq!((storage.len(), with_link.count()), (3, 1));

    tab.send(DraftAction::Delete(first));
    assert_eq!(stored_courses(&tab), 1);
    tab.send(DraftAction::Delete(tab.draft_id()));
    assert!(tab.computer.borrow().storage.is_empty());
    tab.send(Message::ShowDialog(None));
    tab.click("Undo that");
    assert!(tab.another().workbench.course().is_some());
}

#[test]
fn done_means_that_the_work_passes_the_lesson_as_it_is_now() {
    for file in [LAB.into(), with_id(LAB, "a")] {
        let mut tab = at_link(&fragment(&file));
        tab.edit(|_| DOUBLES.into());
        check(&mut tab);
        visit(&mut tab, &fragment(&file.replace("Double", "Now double")));
        assert_eq!(tab.workbench.lessons_done(), [true]);
        for (text, is_done) in [
            (DOUBLES.replace("R0, R0", "R0, #0"), false),
            (DOUBLES.into(), true),
        ] {
            tab.edit(|_| text);
            tab.reload();
            tab.finish(Message::Work);
            assert_eq!(tab.workbench.lessons_done(), [is_done]);
        }
        visit(&mut tab, &fragment(&corrected(&file)));
        assert_eq!(
            (tab.workbench.lessons_done(), &*tab.text()),
            (vec![false], DOUBLES)
        );
    }
}

#[test]
fn a_level_is_done_only_while_its_moves_win_on_the_board_that_is_set() {
    let course = |level| {
        format!(
            "gridstep = 1\ntitle = \"W\"\nlesson = [{{ title = \"A\", level = \"{level}\" }}, {{ level = \"corner\" }}]"
        )
    };
    let mut tab = at_link(&fragment(&course("no-way-home")));
    tab.finish(Message::Work);
    tab.finish(CourseAction::Next);
    assert!(tab.workbench.lessons_done()[0], "it cannot be won");
    visit(&mut tab, &fragment(&course("round-the-block")));
    assert!(!tab.workbench.lessons_done()[0]);
    tab.send(Edit::TypeMoves("3334322".into()));
    tab.finish(Message::Work);
    assert!(tab.workbench.lessons_done()[0]);
    visit(&mut tab, &fragment(&course("no-way-back")));
    tab.send(Edit::ClearBoard);
    tab.finish(CourseAction::Next);
    assert!(!tab.workbench.lessons_done()[0]);
}

#[test]
fn the_newest_edition_is_shown_by_whatever_way_the_student_comes_back() {
    for old in [LAB.into(), with_id(LAB, "a")] {
        let new = corrected(&old);
        let mut tab = at_link(&fragment(&old));
        tab.append("; mine");
        let first = Address::Draft(tab.draft_id());
        tab.send(CourseAction::StartAgain);
        tab.click("Undo that");
        let mut other = tab.another();
        visit(&mut tab, &fragment(&new));
        other.hear_other_tabs();
        assert_eq!(shown(&other), new);
        let ways: [&dyn Fn(&mut Tab); 5] = [
            &|tab| (0..2).for_each(|_| tab.back()),
            &Tab::reload,
            &|tab| tab.send(Message::Go(first.clone())),
            &|tab| tab.open(&[("lab.toml", &old)]),
            &|tab| visit(tab, &fragment(&old)),
        ];
        for way in ways {
            way(&mut tab);
            assert_eq!(shown(&tab), new);
        }
        assert_says(tab.text(), "; mine");
        tab.click("Use the earlier one");
        tab.reload();
        assert_eq!((shown(&tab), stored_courses(&tab)), (&*old, 1));
    }
}

#[test]
fn two_exercises_with_one_title_are_still_two() {
    let copied = with_id(&unrelated(LAB).replace("Lab 1", "Lab 2"), "a");
    for files in [
        [with_id(LAB, "a"), with_id(LAB, "b")],
        [LAB.into(), unrelated(LAB)],
        [with_id(LAB, "a"), copied],
    ] {
        let mut tab = Tab::new();
        for (index, file) in files.iter().enumerate() {
            visit(&mut tab, &fragment(file));
            assert!(!tab.text().contains("; work"));
            tab.append(&format!("; work {index}"));
        }
        for (index, file) in files.iter().enumerate() {
            tab.reload();
            visit(&mut tab, &fragment(file));
            assert_eq!((shown(&tab), tab.notice()), (&**file, ""));
            assert!(tab.text().ends_with(&format!("starter; work {index}")));
        }
    }
}

#[test]
fn work_that_is_found_by_title_is_never_overwritten_and_a_wrong_guess_is_put_right() {
    let mut tab = at_link(&fragment(LAB));
    tab.append("; one");
    visit(&mut tab, &fragment(&corrected(LAB)));
    tab.edit(|_| "; two".into());
    assert!(tab.has_stored("; one") && tab.stored().len() == 2);
    tab.click("They are not the same");
    assert_eq!((shown(&tab), &*tab.text()), (&*corrected(LAB), "; two"));
    tab.reload();
    visit(&mut tab, &fragment(LAB));
    assert!(shown(&tab) == LAB && tab.text().ends_with("; one"));

    let mut tab = at_link(&fragment(LAB));
    tab.append("; one");
    tab.open(&[("lab.toml", &unrelated(LAB))]);
    tab.click("It belongs here");
    tab.reload();
    assert!(shown(&tab) == unrelated(LAB) && tab.text().ends_with("; one"));
    assert_eq!(stored_courses(&tab), 1);
}

#[test]
fn ids_let_a_course_and_its_lessons_be_renamed_and_reordered() {
    let old = with_id(
        &COURSE.replace("\"round-the-block\"", "\"round-the-block\", id = \"r\""),
        "w",
    );
    let mut tab = at_link(&format!("{}&lesson=2", link_to(&old)));
    tab.send(Edit::TypeMoves("1 1".into()));
    let new = (old
        .replace("Week 1", "Week one")
        .replace("id = \"r\"", "id = \"r\", title = \"New\""))
    .replace("{ level = \"blocks-sample\" },", "");
    visit(&mut tab, &link_to(&new));
    visit(&mut tab, &format!("{}&lesson=2", link_to(&old)));
    assert_eq!((&*tab.level().title, &*tab.level().moves), ("New", "1 1"));
    tab.send(Edit::TypeMoves("1 2".into()));
    assert_eq!(tab.stored().len(), 1);

    tab.open(&[(
        "week.toml",
        &old.replace("\"blocks-sample\"", "\"corner\", id = \"r\""),
    )]);
    assert_says(tab.notice(), "already a lesson with the id `r`");
}

#[test]
fn each_new_file_has_an_id_of_its_own() {
    let mut tab = Tab::new();
    tab.send(Screen::Writing);
    let mut ids = vec![tab.workbench.written_course().unwrap().ok().unwrap().id];
    for index in 0..3 {
        tab.send(FileAction::OpenExample(
            tab.workbench.examples().remove(index),
        ));
        let id = tab.workbench.written_course().unwrap().ok().unwrap().id;
        assert!(id.is_some() && !ids.contains(&id));
        ids.push(id);
    }
}

#[test]
fn an_untouched_starter_gives_way_to_its_correction() {
    let mut tab = Tab::new();
    for word in ["first", "second"] {
        tab.open(&[("lab.toml", &LAB.replace("first", word))]);
        assert!(tab.text().ends_with(&format!("; {word} starter")));
    }
}

#[test]
fn a_preview_shows_the_file_as_it_is_and_leaves_the_students_edition_alone() {
    let file = with_id(LAB, "a");
    let mut tab = at_link(&fragment(&file));
    tab.append("; as a student");
    tab.send(Screen::Writing);
    for word in ["first", "second"] {
        tab.edit(|_| file.replace("first", word));
        tab.send(CourseAction::Preview);
        assert!(!tab.workbench.link(false).unwrap().contains("preview"));
        tab.reload();
        assert!(tab.text().ends_with(&format!("; {word} starter")));
        tab.append("; tried");
        tab.send(Screen::Writing);
    }
    visit(&mut tab, &fragment(&file));
    assert!(shown(&tab) == file && tab.text().ends_with("; as a student"));
}

#[test]
fn the_students_link_never_shows_the_lecturers_copy() {
    let mut tab = Tab::new();
    let secret = with_id(
        &format!("{LAB}solution = {{ name = \"a.asm\", text = \"\" }}"),
        "a",
    );
    visit(&mut tab, &fragment(&with_id(LAB, "a")));
    tab.open(&[("lab.toml", &secret)]);
    visit(&mut tab, &fragment(&with_id(LAB, "a")));
    assert!(!tab.workbench.exercise().unwrap().has_secrets());
}

#[test]
fn a_lecturer_is_told_that_a_course_holds_an_old_copy_and_updates_it() {
    let mut tab = Tab::at_level("corner");
    tab.send(Edit::Title("Mine".into()));
    let level = Message::Go(Address::Draft(tab.draft_id()));
    tab.send(Screen::Writing);
    tab.edit(|_| LAB.into());
    let exercise = Message::Go(Address::Draft(tab.draft_id()));
    tab.send(FileAction::OpenExample(tab.workbench.examples().remove(2)));
    for (name, source) in tab.workbench.possible_lessons() {
        if name.starts_with("Your") {
            tab.send(source.added_to(tab.editing()).unwrap());
        }
    }
    assert!(tab.workbench.outdated_copy().is_none());
    tab.send(level);
    tab.send(Edit::ClearBoard);
    tab.send(exercise);
    assert!(tab.workbench.outdated_copy().is_none());
    tab.edit(corrected);
    for words in [
        "Your course `Week 1",
        "Lesson 3 differs",
        "Lesson 4 differs",
    ] {
        let mut notice = tab.workbench.outdated_copy().unwrap();
        assert_says(&notice.text, words);
        tab.send(notice.actions.remove(0).1);
    }
    assert!(tab.workbench.outdated_copy().is_none());
    assert_says(tab.text(), "# Students cannot edit the boards.");
    tab.send(CourseAction::Preview);
    tab.send(CourseAction::GoTo(2));
    assert_says(shown(&tab), "R1 = 5");
}

#[test]
fn the_buttons_for_languages_do_not_leave_a_lesson_unasked() {
    let link = link_to(COURSE);
    for (number, screen) in [
        (4, Screen::Play),
        (4, Screen::Code(Language::C)),
        (2, Screen::Code(Language::Lc3)),
    ] {
        let mut tab = at_link(&format!("{link}&lesson={number}"));
        let before = tab.workbench.screen();
        tab.send(screen);
        assert_eq!(
            (
                tab.workbench.course().unwrap().index + 1,
                tab.workbench.screen()
            ),
            (number, before)
        );
        tab.send(tab.buttons().remove(0).1);
        assert!(tab.workbench.course().is_none() && tab.workbench.screen() == screen);
    }
}

fn draft_of_version_1(link: &str, course: &str, title: &str) -> String {
    let frozen = include_str!("../../../document/tests/frozen/draft-1-lesson.json");
    let mut draft: serde_json::Value = serde_json::from_str(frozen).unwrap();
    draft["lesson"] = json!({ "link": link, "course": course, "title": title, "is_done": true });
    draft["document"]["lc3"] = json!({ "files": [{ "name": "lab.asm", "text": DOUBLES }] });
    draft.to_string()
}

#[test]
fn work_of_version_1_opens_in_its_course_with_its_progress() {
    let mut tab = with_stored_draft(&draft_of_version_1(&fragment(LAB), "Lab 1", "Lab 1"));
    tab.finish(Message::Work);
    assert_eq!(
        (shown(&tab), tab.workbench.lessons_done()),
        (LAB, vec![true])
    );
    tab.append("; more");
    tab.reload();
    assert_eq!((shown(&tab), tab.stored().len()), (LAB, 1));

    let mut tab = with_stored_draft(&draft_of_version_1(&fragment(LAB), "Lab 1", "Lab 1"));
    let given_an_id = with_id(&corrected(LAB), "a");
    visit(&mut tab, &fragment(&given_an_id));
    assert_eq!((shown(&tab), &*tab.text()), (&*given_an_id, DOUBLES));

    for address in [Address::Start, Address::Draft("1".into())] {
        let mut computer = site(COURSE);
        let draft = draft_of_version_1("course", "Week 1", "Sum an array");
        computer.storage.insert("gridstep.draft.1".into(), draft);
        let tab = computer.open(Mode::Full, address);
        assert_eq!(
            (tab.workbench.course().unwrap().index, &*tab.text()),
            (3, DOUBLES)
        );
    }
}

#[test]
fn a_backup_brings_its_courses_and_never_an_older_edition() {
    let mut tab = at_link(&fragment(LAB));
    tab.append("; mine");
    let backup = String::from_utf8(tab.workbench.workspace().backup().bytes.to_vec()).unwrap();
    let mut elsewhere = Tab::new();
    elsewhere.open(&[("backup.json", &backup)]);
    assert_eq!(shown(&elsewhere.another()), LAB);
    visit(&mut tab, &fragment(&corrected(LAB)));
    tab.open(&[("backup.json", &backup)]);
    assert_eq!(shown(&tab.another()), corrected(LAB));
}

#[test]
fn work_whose_course_did_not_fit_in_storage_is_found_again_by_its_link() {
    let mut tab = at_link(&fragment(LAB));
    tab.append("; mine");
    (tab.computer.borrow_mut().storage).retain(|key, _| key.starts_with("gridstep.draft."));
    tab.fill_storage();
    tab.reload();
    assert_says(tab.notice(), "open its link again");
    visit(&mut tab, &fragment(&corrected(LAB)));
    assert_says(tab.text(), "; mine");
    tab.computer.borrow_mut().quota = None;
    tab.append("!");
    assert_eq!(shown(&tab.another()), corrected(LAB));
}

#[test]
fn work_in_an_embed_outlasts_a_reload_and_reaches_the_full_page() {
    let mut embed = Computer::default().open(Mode::Embedded, Address::parse(&fragment(LAB)));
    embed.append("; mine");
    embed.reload();
    assert_says(embed.text(), "; mine");
    let way_out = embed.workbench.link_to_full_page().unwrap();
    // Most browsers give an embed on another site a storage of its own.
    for mut full in [embed.another(), Tab::new()] {
        visit(&mut full, &way_out);
        visit(&mut full, &fragment(LAB));
        assert!(full.text().ends_with("; mine") && full.stored().len() == 1);
    }

    let mut embed = Computer::default().open(Mode::Embedded, Address::Level("corner".into()));
    let level = embed.level();
    embed.send(Edit::TypeMoves("1 2".into()));
    embed.reload();
    assert_eq!(embed.level().moves, "1 2");
    embed.click("Start again");
    embed.reload();
    assert_eq!((embed.level(), embed.notice()), (level, ""));
}

#[test]
fn an_embed_that_may_store_nothing_says_so_once_there_is_work() {
    let mut computer = Computer::default();
    computer.blocks_storage = true;
    let mut embed = computer.open(Mode::Embedded, Address::parse(&fragment(LAB)));
    assert_eq!(embed.notice(), "");
    embed.append("; mine");
    assert_says(embed.notice(), "your work is not saved");
    assert!(embed.workbench.workspace().drafts().has_unsaved());
}
