//! Going through a course.

use std::rc::Rc;

use gridstep_assignments::exercise::Exercise;
use gridstep_assignments::simba::list;
use gridstep_document::{gallery, link};
use gridstep_grid::Rules;
use gridstep_language::{Language, SourceFile};
use gridstep_workbench::lessons::{Arrival, CourseAction, TomlReader, starters};
use gridstep_workbench::play::puzzle::Wish;
use gridstep_workbench::session::Edit;
use gridstep_workbench::{Address, FileAction, Message, Mode, Screen, Tool, Toolkit};

use crate::browser::{Computer, Tab, assert_says};
use crate::exercises::{SUM, at_link, check, solution_of};

pub const COURSE: &str = r#"gridstep = 1
title = "Week 1"
locked = true
solver = false
lesson = [
    { level = "blocks-sample" },
    { level = "round-the-block" },
    { level = "no-way-back", locked = false, solver = true },
    { file = "sum.toml" },
]
"#;

pub fn link_to(course: &str) -> String {
    let mut tab = Tab::new();
    tab.open(&[("sum.toml", SUM), ("week.toml", course)]);
    tab.workbench.link(false).unwrap().replace("&lesson=1", "")
}

pub fn site(course: &str) -> Computer {
    let file = |(name, text): (&str, &str)| SourceFile::new(name, text);
    let mut computer = Computer::default();
    let sum = Exercise::read(SUM).unwrap().students_copy().unwrap();
    computer.site = [("course.toml", course), ("sum.toml", &sum)]
        .map(file)
        .into();
    computer
}

fn index(tab: &Tab) -> usize {
    tab.workbench.course().unwrap().index
}

#[test]
fn next_leads_through_a_course_and_the_browser_remembers_what_is_done() {
    let link = link_to(COURSE);
    let mut tab = at_link(&link);
    tab.finish(CourseAction::Next);
    tab.finish(CourseAction::Next);
    tab.finish(Message::AskSolver(Wish::Solve));
    assert_eq!(tab.workbench.lessons_done(), [true, false, true, false]);
    tab.send(CourseAction::Next);
    tab.edit(|_| solution_of(SUM));
    check(&mut tab);
    tab.send(CourseAction::Next);
    assert_says(tab.notice(), "1 lesson still to do");
    tab.click("Go to lesson 2");
    assert!(index(&tab) == 1 && tab.workbench.code_screen().is_none());
    tab.back();
    assert_says(tab.text(), "SAVE_R0");

    let mut later = tab.another();
    later.finish(Message::OpenText(format!("https://example.edu/#{link}.")));
    assert_eq!(
        (index(&later), later.workbench.lessons_done()),
        (3, vec![true, false, true, true])
    );
    assert_says(later.text(), "SAVE_R0");
}

#[test]
fn a_lesson_waits_for_its_engine_and_so_does_done() {
    let mut tab = at_link(&format!("{}&lesson=4", link_to(COURSE)));
    tab.edit(|_| solution_of(SUM));
    check(&mut tab);
    let complete = || Toolkit::complete(Vec::new());
    for (lesson, has_editor) in [(3, true), (0, false)] {
        tab.finish(CourseAction::GoTo(lesson));
        tab.computer.borrow_mut().lacks_toolkit = true;
        tab.reload();
        tab.finish(Message::UseToolkit(Toolkit {
            engines: Vec::new(),
            ..complete()
        }));
        tab.finish(CourseAction::Visit(
            format!("{}&lesson={}", link_to(COURSE), lesson + 1),
            Arrival::NewEntry,
        ));
        assert!(
            tab.workbench
                .exercises_in_hand()
                .any(|own| own.language() == Language::Lc3)
        );
        assert!(tab.workbench.code_screen().is_none() && !tab.workbench.lessons_done()[3]);
        tab.finish(Message::UseToolkit(complete()));
        assert_eq!(tab.workbench.code_screen().is_some(), has_editor);
        assert!(tab.workbench.lessons_done()[3] && tab.has_stored("SAVE_R0"));
    }
}

#[test]
fn a_course_that_needs_the_assembler_waits_for_it_and_one_in_c_does_not() {
    let without_assembler = || Toolkit {
        courses: Some(Rc::new(TomlReader::new(Vec::new(), None))),
        assignments: Vec::new(),
        ..Toolkit::complete(Vec::new())
    };
    let mut tab = Tab::new();
    tab.send(Message::UseToolkit(without_assembler()));
    tab.finish(Message::Go(starters::address(Language::C)));
    assert!(
        tab.workbench
            .code_screen()
            .is_some_and(|screen| screen.assignment().is_some())
    );
    assert!(tab.workbench.take_postponed().is_none());

    let jungle = list::file(&gallery::level("simba-sample").unwrap().level, None)
        .unwrap()
        .text;
    let with_jungle =
        format!("gridstep = 1\ntitle = 'Jungles'\n[[lesson]]\ntext = '''\n{jungle}'''");
    for text in [SUM, &with_jungle] {
        let mut tab = Tab::new();
        tab.send(Message::UseToolkit(without_assembler()));
        tab.finish(Message::Go(Address::Course(
            link::write_course(text).unwrap(),
        )));
        assert!(tab.workbench.course().is_none() && tab.notice().is_empty());
        let visit = tab.workbench.take_postponed().unwrap();
        tab.send(Message::UseToolkit(Toolkit::complete(Vec::new())));
        tab.finish(visit);
        assert!(tab.workbench.course().is_some());
    }
}

#[test]
fn a_locked_board_cannot_be_edited_and_a_withheld_solver_is_not_asked() {
    let mut tab = at_link(&format!("{}&lesson=2", link_to(COURSE)));
    let level = tab.level();
    tab.send(Message::ChooseTool(Tool::Move));
    tab.send(Edit::ClearBoard);
    tab.finish(Message::AskSolver(Wish::Solve));
    assert_eq!(
        (tab.level(), tab.workbench.tool()),
        (level.clone(), Tool::Play)
    );
    tab.send(Edit::TypeMoves("1".into()));
    tab.reload();
    tab.send(Edit::ClearBoard);
    assert_eq!((tab.level().board, &*tab.level().moves), (level.board, "1"));
    tab.send(Message::ChooseRules(Rules::SIMBA));
    assert!(tab.workbench.course().is_none() && tab.workbench.has_solver());
}

#[test]
fn a_corrected_course_keeps_the_work_and_brings_its_correction() {
    let mut tab = at_link(&format!("{}&lesson=2", link_to(COURSE)));
    tab.send(Edit::TypeMoves("1 1".into()));
    let corrected = COURSE.replace(
        "\"round-the-block\"",
        "\"round-the-block\", notes = \"New.\", solver = true",
    );
    tab.send(Message::Go(Address::parse(&link_to(&corrected))));
    tab.reload();
    assert_eq!((&*tab.level().moves, &*tab.level().notes), ("1 1", "New."));
    assert!(tab.workbench.has_solver());
}

#[test]
fn a_site_opens_its_own_course_in_every_mode_and_says_what_is_wrong_with_it() {
    for mode in [Mode::Full, Mode::Presenting, Mode::Embedded] {
        let mut tab = site(COURSE).open(mode, Address::Start);
        tab.finish(CourseAction::Next);
        assert_eq!((index(&tab), tab.workbench.lessons_done()[0]), (1, true));
        assert_eq!(tab.workbench.link(false).unwrap(), "course&lesson=2");
        assert_eq!(tab.stored().len(), 1);
    }
    let tab = site(&COURSE.replace("sum.toml", "gone.toml")).open(Mode::Full, Address::Start);
    assert_says(
        tab.notice(),
        "this site's course.toml. Line 9: there is no file `gone.toml`",
    );
    assert!(
        site(COURSE)
            .open(Mode::Full, Address::Level("corner".into()))
            .workbench
            .course()
            .is_none()
    );
}

#[test]
fn work_opens_without_its_course_when_that_cannot_be_had() {
    let mut tab = site(COURSE).open(Mode::Full, Address::parse("course&lesson=4"));
    tab.append("; mine");
    tab.computer.borrow_mut().lacks_toolkit = true;
    tab.reload();
    assert!(tab.workbench.course().is_none());
    assert_says(&tab.workbench.document().code.files[0].text, "; mine");
    tab.computer.borrow_mut().lacks_toolkit = false;
    tab.computer.borrow_mut().site[0].text = COURSE.replace("{ file = \"sum.toml\" },", "");
    tab.reload();
    assert_says(tab.notice(), "no longer has `Sum an array`");
    assert_says(tab.text(), "; mine");
}

#[test]
fn a_lecturer_adds_their_own_level_and_exercise_to_a_course() {
    let mut tab = Tab::at_level("corner");
    tab.send(Edit::Title("Mine\" # = '''".into()));
    tab.open(&[("sum.toml", SUM)]);
    tab.click("Edit the file");
    let course = tab.workbench.examples().pop().unwrap();
    tab.send(FileAction::OpenExample(course));
    for (name, source) in tab.workbench.possible_lessons() {
        if name.starts_with("Your") {
            tab.send(source.added_to(tab.editing()).unwrap());
        }
    }
    tab.send(CourseAction::Preview);
    let lessons = &tab.workbench.course().unwrap().course().lessons;
    assert_eq!(
        [&lessons[2].title, &lessons[3].title],
        ["Sum an array", "Mine\" # = '''"]
    );
    assert!(!lessons[2].exercise().unwrap().has_secrets());
    tab.send(Screen::Writing);
    assert_says(tab.text(), "# Sum an array");
}

#[test]
fn shared_work_opens_whole_and_leaves_the_readers_own_alone() {
    let link = format!("{}&lesson=3", link_to(COURSE));
    let mut friend = at_link(&link);
    friend.finish(Message::AskSolver(Wish::Solve));
    let mut tab = at_link(&link);
    tab.send(Edit::TypeMoves("4".into()));
    tab.finish(Message::Go(Address::parse(
        &friend.workbench.link(true).unwrap(),
    )));
    assert_eq!(tab.level(), friend.level());
    assert_says(tab.notice(), "Your own is under Drafts");
    assert_eq!(tab.workbench.lessons_done(), [false; 4]);

    tab.click("Open it");
    tab.open(&[("main.asm", crate::samples::COUNTER)]);
    tab.reload();
    assert_eq!((index(&tab), &*tab.level().moves), (2, "4"));
}

#[test]
fn back_leads_to_the_lesson_that_was_shown_and_an_undo_lasts() {
    let mut tab = site(&COURSE.replace("{ level = \"blocks-sample\" },", ""))
        .open(Mode::Full, Address::Start);
    tab.send(CourseAction::GoTo(2));
    tab.append("; mine");
    tab.send(CourseAction::StartAgain);
    tab.send(CourseAction::StartAgain);
    tab.click("Undo that");
    tab.send(CourseAction::GoTo(1));
    tab.send(CourseAction::GoTo(2));
    assert_says(tab.text(), "; mine");
    (0..tab.history.len()).for_each(|_| tab.back());
    assert_eq!(index(&tab), 0);
}

#[test]
fn a_draft_does_not_join_another_course_that_has_a_lesson_of_the_same_title() {
    let mut tab = site(COURSE).open(Mode::Full, Address::parse("course&lesson=4"));
    tab.append("; mine");
    tab.computer.borrow_mut().site[0].text = COURSE.replace("Week 1", "Week 2");
    tab.reload();
    assert!(tab.workbench.course().is_none() && tab.text().contains("; mine"));
}

#[test]
fn an_exercise_with_only_hidden_cases_is_done_by_going_on() {
    let hidden = SUM
        .replace("hidden = true", "")
        .replace("[[part.case]]", "[[part.case]]\nhidden = true");
    let mut tab = Tab::new();
    tab.open(&[("sum.toml", &hidden), ("week.toml", COURSE)]);
    tab.send(CourseAction::GoTo(3));
    tab.send(CourseAction::Next);
    assert!(tab.workbench.lessons_done()[3]);
}
