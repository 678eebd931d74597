//! The starter courses, as a student takes them and as a lecturer starts from them.

use std::rc::Rc;

use gridstep_assignments::exercise::Exercise;
use gridstep_language::{Language, SourceFile};
use gridstep_workbench::lessons::{CourseAction, TomlWriter, starters};
use gridstep_workbench::{Address, FileAction, Message, Mode, Screen, Toolkit};

use crate::browser::Tab;
use crate::courses::{COURSE, site};
use crate::exercises::{SUM, at_link, check, solution_of};

/// A page that has been given the original of the LC-3 template.
pub fn lecturers_copy() -> Tab {
    let original = include_str!("../../../../levels/exercises/double-lc3.toml");
    let originals = vec![SourceFile::new("double-lc3.toml", original)];
    let mut tab = Tab::new();
    tab.send(Message::UseToolkit(Toolkit {
        writer: Some(Rc::new(TomlWriter::new(originals))),
        ..tab.workbench.toolkit().clone()
    }));
    tab
}

#[test]
fn every_lesson_opens_with_its_starter_and_holds_no_secret() {
    for language in starters::LANGUAGES {
        let mut tab = Tab::new();
        tab.send(Message::Go(starters::address(language)));
        assert_eq!(tab.workbench.lessons_done().len(), 9);
        for _ in 0..9 {
            assert!(tab.workbench.screen() == Screen::Code(language));
            assert!(!tab.workbench.exercise().unwrap().has_secrets());
            assert_eq!(tab.editing().diagnostics().count(), 0, "{}", tab.text());
            assert!(check(&mut tab).is_starter);
            tab.send(CourseAction::Next);
        }
    }
}

#[test]
fn a_lesson_has_a_short_link_and_the_course_goes_on_where_it_was_left() {
    let mut tab = at_link("course=lc3&lesson=3");
    assert_eq!(tab.workbench.link(false).unwrap(), "course=lc3&lesson=3");
    tab.edit(|_| solution_of(SUM));
    assert!(check(&mut tab).passed());
    tab.send(Message::Go(starters::address(Language::C)));
    assert_eq!(tab.file_names(), ["hello.c"]);
    tab.reload();
    tab.finish(Message::Go(starters::address(Language::Lc3)));
    assert_eq!(tab.text(), solution_of(SUM));
    assert_eq!(tab.workbench.lessons_done()[1..4], [false, true, false]);
}

#[test]
fn a_site_with_a_course_of_its_own_has_them_too() {
    let tab = site(COURSE).open(Mode::Full, Address::parse("course=c"));
    assert_eq!(tab.file_names(), ["hello.c"]);
}

#[test]
fn each_lesson_is_a_template_that_has_answers_only_in_the_lecturers_copy() {
    let mut tab = Tab::new();
    tab.send(Screen::Writing);
    let lessons = tab.workbench.starter_lessons();
    assert_eq!(lessons.len(), 18);
    for lesson in lessons {
        tab.send(FileAction::OpenExample(lesson));
        let exercise = Exercise::read(&tab.text()).unwrap();
        assert!(exercise.id().is_some() && !exercise.has_secrets());
        assert!(tab.workbench.link(false).is_ok());
    }
    let mut lecturers = lecturers_copy();
    lecturers.send(Screen::Writing);
    assert!(Exercise::read(&lecturers.text()).unwrap().has_secrets());
}
