//! Course files.

use gridstep_document::course::{Course, Task};
use gridstep_document::link;

use super::*;

const VERSION_1: &str = include_str!("../../frozen/course-1.toml");

fn beside() -> Vec<SourceFile> {
    code("sum.toml", SUM).files
}

fn refusal(lessons: &str) -> String {
    let text = format!("gridstep = 1\ntitle = \"T\"\n{lessons}");
    Course::read(&text, &beside()).err().unwrap().to_string()
}

#[test]
fn a_course_of_version_1_keeps_opening() {
    let course = Course::read(VERSION_1, &beside()).unwrap();
    let lessons = course.lessons.iter();
    assert_eq!(
        Vec::from_iter(lessons.map(|lesson| (&*lesson.title, lesson.is_locked, lesson.has_solver))),
        [
            ("Round the block", true, false),
            ("From a link", true, true),
            ("Lesson 3", false, false),
            ("Sum an array", false, false),
        ]
    );
    let mut first = level("round-the-block");
    first.notes = "Push it home.".into();
    assert!(course.lessons[0].task == Task::Level(first, Code::default()));
    assert_eq!(Course::files_named(VERSION_1), ["sum.toml"]);
    let from_windows = format!("\u{FEFF}{}", VERSION_1.replace('\n', "\r\n"));
    assert!(Course::read(&from_windows, &beside()) == Ok(course));
}

#[test]
fn the_students_copy_stands_alone_and_has_no_secret() {
    let course = Course::read(VERSION_1, &beside()).unwrap();
    let text = course.students_copy().unwrap();
    assert!(!text.contains("SAVE_R0") && !text.contains("727"), "{text}");
    let mut copy = Course::read(&text, &[]).unwrap();
    // Only where each lesson came from may differ.
    for (own, original) in copy.lessons.iter_mut().zip(&course.lessons) {
        own.copied_title.clone_from(&original.copied_title);
    }
    assert!(copy.lessons[..3] == course.lessons[..3]);
    assert_eq!(copy.lessons[3].exercise().unwrap().withheld_cases(), 1);
}

#[test]
fn a_wrong_course_is_refused_at_its_line() {
    let level = "[[lesson]]\nlevel = \"corner\"\n";
    let course_link = link::write_course(VERSION_1).unwrap();
    for (lessons, words) in [
        ("lesson = []", "line 3: `lesson` cannot be a list"),
        ("[lesson]\nlevel = \"corner\"", "two pairs of brackets"),
        (
            "[[lesson]]\ntitle = \"A\"",
            "line 3: this lesson has nothing to do",
        ),
        (
            "[[lesson]]\nlevel = \"nope\"",
            "line 4: `level` cannot be `\"nope\"`; write one of blocks-sample",
        ),
        (
            &format!("{level}lock = true"),
            "line 5: a lesson has no field `lock`",
        ),
        (
            &format!("{level}locked = \"yes\""),
            "line 5: `locked` cannot be",
        ),
        (
            &format!("{level}file = \"sum.toml\""),
            "line 5: a lesson is one level or one exercise",
        ),
        (&level.repeat(2), "line 5: there is already a lesson called"),
        (&level.repeat(101), "the limit is 100"),
        (
            "[[lesson]]\nlink = \"https://a.edu/#v1.eNr\"",
            "line 4: this link was cut short",
        ),
        (
            &format!("[[lesson]]\nlink = \"#{course_link}\""),
            "line 4: in the link, line 3: an exercise has no field",
        ),
        (
            "[[lesson]]\nfile = \"other.toml\"",
            "line 4: there is no file `other.toml` here",
        ),
        (
            "[[lesson]]\nfile = \"../sum.toml\"",
            "in the course's own folder",
        ),
        (
            "[[lesson]]\nfile = \"https://a.edu/sum.toml\"",
            "in the course's own folder",
        ),
        (
            "[[lesson]]\nfile = \"sum.toml\"\nnotes = \"x\"",
            "line 5: an exercise has no notes",
        ),
        ("[[lesson]]\ntext = \"0 0 9\"", "line 4: in this text, "),
    ] {
        let said = refusal(lessons);
        assert!(said.contains(words), "{said:?} does not say {words:?}");
    }
    let newer = Course::read(&VERSION_1.replacen("= 1", "= 2", 1), &beside());
    assert!(newer.err().unwrap().help.contains("newer Gridstep"));
}

#[test]
fn small_links_cannot_unpack_past_the_limit() {
    let mut large = level("corner");
    large.moves = "1 ".repeat(600_000);
    let fragment = link::write(&large.into(), 0).unwrap();
    let lesson = |title| format!("[[lesson]]\ntitle = \"{title}\"\nlink = \"{fragment}\"\n");
    let said = refusal(&String::from_iter((0..100).map(lesson)));
    assert!(
        said.starts_with("line 6: the lessons hold more than the limit"),
        "{said}"
    );
}
