//! Setting a course of several exercises, and marking it in one go.

use gridstep_workbench::marks::handover::{ForMarker, Submission};
use gridstep_workbench::marks::{Intake, MarkAction, Marks};
use gridstep_workbench::{Address, Message, Purpose, Screen};

use crate::browser::{Tab, assert_says};
use crate::exercises::{LARGEST, SUM, check, solution_of};
use crate::marks::{act, add, files, mark_rest, reopened};

const COURSE: &str = "gridstep = 1\ntitle = 'Week 3'\n[[lesson]]\nfile = 'sum.toml'\n[[lesson]]\nfile = 'largest.toml'\n";

fn marked(class: &[(&str, &str)]) -> Marks {
    let own = [
        ("sum.toml", SUM),
        ("course.toml", COURSE),
        ("largest.toml", LARGEST),
    ];
    let intake = Intake::new(files(&[&own, class].concat()), false).unwrap();
    let mut marks = Marks::default();
    marks.update(MarkAction::UseExercise(intake.exercise.unwrap()));
    add(&mut marks, intake.class);
    mark_rest(&mut marks);
    marks
}

fn totals(marks: &Marks) -> Vec<String> {
    marks
        .marks()
        .map(|(_, mark)| marks.total_text(mark))
        .collect()
}

fn handed_on(tab: &Tab) -> MarkAction {
    match &**tab.workbench.for_marker().last().unwrap() {
        ForMarker::Action(action) => action.clone(),
        ForMarker::Files(_) => panic!("only files were handed on"),
    }
}

fn opened(submission: Option<Submission>) -> Tab {
    let mut tab = Tab::new();
    tab.send(Message::Inspect(submission.unwrap().into()));
    tab
}

#[test]
fn each_exercise_of_a_homework_is_debugged_and_fixed_by_itself() {
    let (sum, largest) = (solution_of(SUM), solution_of(LARGEST));
    let mut marks = marked(&[
        ("class/ann/sum.asm", &sum),
        ("class/ann/largest.c", &largest),
        ("class/bo/sum.asm", &sum.replace("BRn DONE", "BRnz DONE")),
        ("class/bo/largest.c", &largest.replacen(';', "", 1)),
    ]);
    assert_eq!(
        (totals(&marks), marks.problem()),
        (vec!["20".into(), "0".into()], None)
    );
    let at_part = |marks: &Marks, index: usize| {
        let mark = marks.mark(1).unwrap();
        let case = &mark.report().parts[index].failure.as_ref().unwrap().case;
        opened(marks.submission_at(mark, case))
    };
    let mut tab = at_part(&marks, 0);
    assert_says(tab.status(), "R2 should be 7");
    assert!(tab.file_names() == ["sum.asm"] && tab.workbench.mark_of_copy().is_none());
    tab.edit(|_| sum);
    act(&mut marks, tab.workbench.draft_for_marker().unwrap());
    assert_eq!(totals(&marks)[1], "0");

    let mut tab = at_part(&marks, 1);
    assert_eq!(tab.file_names(), ["largest.c"]);
    tab.edit(|_| largest);
    assert!(check(&mut tab).passed() && tab.stored().is_empty());
    tab.send(tab.workbench.mark_of_copy().unwrap());
    act(&mut marks, handed_on(&tab));
    assert_eq!(totals(&reopened(&mut marks)), ["20", "20"]);
}

#[test]
fn the_marker_chooses_the_file_for_each_exercise() {
    let sum = solution_of(SUM);
    let mut marks = marked(&[
        ("class/ann/sum.asm", &sum.replace("BRn DONE", "BRnz DONE")),
        ("class/ann/sum_old.asm", &sum),
        ("class/bo/sum.asm", &sum),
    ]);
    assert_eq!(totals(&marks), ["0", "10"]);
    marks.table.chosen = Some(0);
    act(&mut marks, MarkAction::ChooseForExercise(0, 1));
    assert_eq!(totals(&reopened(&mut marks)), ["10", "10"]);
    assert!(marks.submission(marks.mark(0).unwrap(), 1).is_none());
}

#[test]
fn a_course_that_was_put_together_in_the_page_is_marked_with_the_hidden_cases() {
    let mut tab = Tab::new();
    tab.send(Screen::Writing);
    for file in [
        ("sum.toml", SUM),
        ("largest.toml", LARGEST),
        ("course.toml", "gridstep = 1\ntitle = 'Week 3'\n"),
    ] {
        tab.open(&[file]);
    }
    for (_, lesson) in (tab.workbench.possible_lessons().iter())
        .filter(|(name, _)| name.starts_with("Your exercise") && !name.contains("Double"))
    {
        tab.send(lesson.added_to(tab.editing()).unwrap());
    }
    let course = tab.text();
    let refusal = Intake::new(files(&[("course.toml", &course)]), false)
        .err()
        .unwrap();
    assert_says(&refusal, "together with your own file of each exercise");
    let all = [
        ("course.toml", &*course),
        ("a.toml", SUM),
        ("b.toml", LARGEST),
    ];
    let with_originals = Intake::new(files(&all), false).unwrap().exercise.unwrap();
    tab.send(Message::Go(Address::Marks));
    assert_eq!(
        handed_on(&tab),
        MarkAction::SuggestExercise(Some(with_originals))
    );
}

#[test]
fn test_files_become_an_exercise_on_the_writing_screen() {
    let tests = [
        ("echo/1.in", "a"),
        ("echo/1.out", "a"),
        ("echo/echo.asm", ".ORIG x3000\nGETC\nOUT\nHALT\n.END"),
    ];
    for purpose in [Purpose::TestFiles, Purpose::Open] {
        let mut tab = Tab::new();
        tab.send(Screen::Writing);
        tab.append("# My earlier work");
        tab.choose(&tests, purpose);
        assert_says(tab.notice(), "Made 1 case");
        assert_says(tab.text(), "title = \"echo\"");
        assert!(tab.workbench.link(false).is_ok() && tab.has_stored("My earlier work"));
        tab.choose(&[("notes.txt", "")], Purpose::TestFiles);
        assert_says(tab.notice(), "no test files");
    }
}

#[test]
fn a_folder_on_the_writing_screen_is_a_class_unless_it_holds_test_files() {
    let mut tab = Tab::new();
    tab.send(Screen::Writing);
    let tests = [
        ("sum/", ""),
        ("sum/input1.txt", "1"),
        ("sum/output1.txt", "1"),
    ];
    tab.choose(&tests, Purpose::Open);
    assert_says(tab.notice(), "Made 1 case");
    assert_eq!(tab.workbench.screen(), Screen::Writing);
    tab.choose(&[("class/", ""), ("class/ann.c", "int x;")], Purpose::Open);
    assert_eq!(tab.workbench.screen(), Screen::Marks);
}
