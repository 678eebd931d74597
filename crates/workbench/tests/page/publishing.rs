//! What students are given: their copy of a course, their site, and their examples.

use gridstep_document::course::{Course, Task};
use gridstep_document::link;
use gridstep_grid::{Cell, Cells, Level, Piece, Play};
use gridstep_language::{Language, SourceFile};
use gridstep_workbench::lessons::CourseAction;
use gridstep_workbench::play::puzzle::Wish;
use gridstep_workbench::session::Edit;
use gridstep_workbench::{Address, Control, FileAction, Message, Mode, Screen, Toolkit};

use crate::browser::{Computer, Tab, assert_says};
use crate::courses::{COURSE, site};
use crate::exercises::{SUM, at_link};

fn file(name: &str, text: &str) -> SourceFile {
    SourceFile::new(name, text)
}

fn solved(id: &str) -> Level {
    let mut tab = Tab::at_level(id);
    tab.send(Edit::TypeMoves(String::new()));
    tab.finish(Message::AskSolver(Wish::Solve));
    assert_ne!(tab.level().moves, "");
    tab.level()
}

fn course_of(level: &Level, more: &str) -> String {
    let link = link::write(&level.clone().into(), 0).unwrap();
    format!("gridstep = 1\ntitle = \"T\"\n[[lesson]]\nlink = \"#{link}\"\n{more}")
}

fn at_site(files: Vec<SourceFile>) -> Tab {
    let mut computer = Computer::default();
    computer.site = files;
    computer.open(Mode::Full, Address::Start)
}

/// The first lesson's moves in the students' link, file and site.
fn moves_handed_out(course: &str) -> [String; 3] {
    let mut tab = Tab::new();
    tab.send(CourseAction::Write(vec![file("course.toml", course)]));
    let download = &tab.workbench.downloads()[0].files[0];
    let copy = Course::read(str::from_utf8(&download.bytes).unwrap(), &[]).unwrap();
    let Task::Level(in_file, _) = &copy.lessons[0].task else {
        panic!("the lesson is a level");
    };
    let published = tab.workbench.courses_to_publish(&[]).remove(0).copy;
    [
        at_link(&tab.workbench.link(false).unwrap()).level().moves,
        in_file.moves.clone(),
        (at_site(vec![file("course.toml", &published.unwrap())]).level()).moves,
    ]
}

#[test]
fn solved_moves_go_to_students_only_as_a_demonstration() {
    for id in ["round-the-block", "simba-sample", "one-hyena-too-many"] {
        let mut level = solved(id);
        let shown = course_of(&level, "demonstration = true");
        assert_eq!(moves_handed_out(&shown), [&*level.moves; 3], "{id}");
        assert_eq!(moves_handed_out(&course_of(&level, "")), [""; 3], "{id}");
        level.moves += " 1 oops?";
        assert_eq!(moves_handed_out(&course_of(&level, "")), [""; 3], "{id}");
    }
}

#[test]
fn a_samples_own_moves_are_left_out_once_they_solve_a_puzzle_made_from_it() {
    let mut level = Tab::at_level("blocks-sample").level();
    let play = Play::of(&level).unwrap();
    level.targets = Cells::holding(&play.position(play.len()).board, Piece::Block);
    assert_eq!(moves_handed_out(&course_of(&level, "")), [""; 3]);
}

#[test]
fn moves_that_give_nothing_away_stay() {
    let mut begun = Tab::at_level("round-the-block").level();
    begun.moves = "3 3".into();
    let own = ["corner", "simba-sample"].map(|id| Tab::at_level(id).level());
    for level in own.into_iter().chain([begun]) {
        assert_eq!(moves_handed_out(&course_of(&level, "")), [&*level.moves; 3]);
    }
}

#[test]
fn only_a_level_can_be_a_demonstration() {
    let course = COURSE.replace("\"sum.toml\"", "\"sum.toml\", demonstration = true");
    let error = Course::read(&course, &[file("sum.toml", SUM)]).err();
    assert_says(
        error.unwrap().to_string(),
        "line 9: an exercise has no moves",
    );
}

#[test]
fn a_site_that_holds_answers_does_not_start_its_course_until_it_is_published() {
    let only_solution = SUM.replace("hidden = true", "");
    let only_hidden = "gridstep = 1\ntitle = \"Hi\"\nlanguage = \"c\"\nbrief = \"Say hi.\"\n\
        [[part]]\nname = \"hi\"\npoints = 1\n[[part.case]]\noutput = \"hi\"\nhidden = true";
    for files in [
        vec![file("course.toml", COURSE), file("sum.toml", SUM)],
        vec![file("course.toml", &only_solution)],
        vec![file("course.toml", only_hidden)],
        vec![file("course.toml", &course_of(&solved("no-way-back"), ""))],
    ] {
        let tab = at_site(files.clone());
        assert!(tab.workbench.course().is_none());
        assert_says(tab.notice(), "choose Teach, Publish");
        let offered = tab.workbench.courses_to_publish(&files).remove(0);
        assert_says(&offered.name, "on this site");
        let tab = at_site(vec![file("course.toml", &offered.copy.unwrap())]);
        assert!(tab.workbench.course().is_some(), "{}", tab.notice());
    }
}

#[test]
fn publish_offers_the_open_course_first_and_says_what_is_wrong_with_one() {
    let mut tab = Tab::new();
    tab.send(CourseAction::Write(vec![file("sum.toml", SUM)]));
    tab.send(CourseAction::Write(vec![file("week.toml", COURSE)]));
    let offered = tab.workbench.courses_to_publish(&[]);
    assert_eq!(
        Vec::from_iter(offered.iter().map(|one| &*one.name)),
        ["week.toml (open)", "Sum an array (draft)", "No course"]
    );
    assert_says(offered[0].copy.clone().unwrap_err(), "Line 9");
    assert!(!offered[1].copy.clone().unwrap().contains("SAVE_R0"));

    tab.open(&[("week.toml", COURSE), ("sum.toml", SUM)]);
    let first = tab.workbench.courses_to_publish(&[]).remove(0);
    assert!(first.name == "Week 1 (open)" && first.copy.is_ok());
}

fn bring_site_course(tab: &mut Tab) {
    let reader = Toolkit::complete(site(COURSE).site).courses.unwrap();
    tab.send(Message::SiteCourseCame(reader));
}

#[test]
fn a_course_file_that_fails_to_load_is_told_of_wherever_it_could_be_missed() {
    for (mode, address, is_told) in [
        (Mode::Full, "", true),
        (Mode::Full, "level=corner", true),
        (Mode::Embedded, "course&lesson=2", true),
        (Mode::Embedded, "level=corner", false),
    ] {
        let mut tab = Computer::default().open(mode, Address::parse(address));
        tab.send(Message::SiteCourseFailed);
        assert_eq!(tab.notice().contains("did not load"), is_told, "{address}");
    }
}

#[test]
fn a_late_course_opens_if_it_was_wanted_and_interrupts_nothing() {
    for (address, index) in [
        ("", Some(0)),
        ("course&lesson=2", Some(1)),
        ("level=corner", None),
    ] {
        let mut tab = Computer::default().open(Mode::Full, Address::parse(address));
        bring_site_course(&mut tab);
        assert_eq!(
            tab.workbench.course().map(|open| open.index),
            index,
            "{}",
            tab.notice()
        );
        assert!(tab.notice().is_empty() && tab.workbench.has_site_course());
    }
    let mut tab = Tab::new();
    tab.send(Edit::TypeMoves("1 1".into()));
    bring_site_course(&mut tab);
    assert_eq!(tab.level().moves, "1 1");
    tab.click("Open the course");
    assert!(tab.workbench.course().is_some());
}

#[test]
fn work_on_a_lesson_rejoins_a_late_course() {
    let mut tab = site(COURSE).open(Mode::Full, Address::parse("course&lesson=4"));
    tab.append("; mine");
    tab.computer.borrow_mut().site.clear();
    tab.reload();
    bring_site_course(&mut tab);
    assert_eq!(
        (tab.workbench.course().unwrap().index, tab.notice()),
        (3, "")
    );
    assert_says(tab.text(), "; mine");
}

fn with_example(screen: Screen, title: &str) -> Tab {
    let mut tab = Tab::new();
    tab.send(screen);
    let mut examples = tab.workbench.examples().into_iter();
    let example = examples.find(|own| own.title == title).unwrap();
    tab.send(FileAction::OpenExample(example));
    tab
}

fn run_example(screen: Screen, title: &str) -> Tab {
    let mut tab = with_example(screen, title);
    tab.finish(Control::RunOrPause);
    tab
}

const C: Screen = Screen::Code(Language::C);
const LC3: Screen = Screen::Code(Language::Lc3);

#[test]
fn students_have_a_list_and_a_recursion_in_each_language() {
    for (screen, title, name, output) in [
        (
            C,
            "A linked list",
            "linked-list.c",
            "16 -> 9 -> 4 -> 1 -> NULL\n",
        ),
        (
            C,
            "Recursion",
            "recursion.c",
            "A to C\nA to B\nC to B\nA to C\n",
        ),
        (
            LC3,
            "A linked list",
            "linked-list.asm",
            "Follow the pointers.\n",
        ),
        (
            LC3,
            "Recursion",
            "recursion.asm",
            "A to C\nA to B\nC to B\nA to C\n",
        ),
    ] {
        let tab = run_example(screen, title);
        assert_eq!(tab.file_names(), [name]);
        assert_says(tab.console(), output);
    }
}

#[test]
fn students_have_a_program_in_each_language_that_moves_a_piece() {
    let place_of = |tab: &Tab, piece| {
        let live = tab.screen().live_board().unwrap();
        assert!(live.misplay.is_none());
        Vec::from_iter(live.picture.board.find(piece).map(Cell::index))
    };
    let tab = run_example(C, "The man takes a stroll");
    assert_eq!(place_of(&tab, Piece::Man), [63]);
    let mut tab = with_example(LC3, "Simba takes a walk");
    let text = tab.text();
    let number = 1
        + (text
            .lines()
            .position(|line| line.contains("LD R4, SLOWNESS")))
        .unwrap();
    tab.toggle_breakpoint(number);
    tab.edit(|text| text.replace("#600", "#1"));
    for column in [1, 2, 3, 4, 5, 6, 7, 6] {
        tab.finish(Control::RunOrPause);
        assert_eq!(place_of(&tab, Piece::Simba), [column]);
    }
}
