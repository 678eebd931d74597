//! Doing, writing and marking an exercise from a file.

use gridstep_assignments::exercise::Exercise;
use gridstep_judge::Report;
use gridstep_language::Language;
use gridstep_workbench::code::{Request, Tab as Pane};
use gridstep_workbench::lessons::CourseAction;

use gridstep_workbench::code::lc3::by_hand::{self, Inputs};
use gridstep_workbench::lessons::writing;
use gridstep_workbench::marks::handover::{ForMarker, Submission};
use gridstep_workbench::marks::{Intake, MarkAction, Marks};
use gridstep_workbench::{Address, Control, Message, Mode, Screen};

use crate::browser::{Computer, Tab, assert_says};
use crate::marks::{act, files, marked, reopened};
use crate::samples::SOLUTION;
use crate::starters::lecturers_copy;

pub const SUM: &str = include_str!("../../../../levels/exercises/sum.toml");
pub const LARGEST: &str = include_str!("../../../../levels/exercises/largest.toml");
const DISTANCE: &str = include_str!("../../../../levels/exercises/simba-distance.toml");

pub fn solution_of(exercise: &str) -> String {
    Exercise::read(exercise)
        .unwrap()
        .solution()
        .unwrap()
        .files
        .remove(0)
        .text
}

pub fn check(tab: &mut Tab) -> Report {
    tab.finish(Request::ShowTab(Pane::Check));
    Report::clone(tab.screen().checking().report().unwrap())
}

pub fn at_link(fragment: &str) -> Tab {
    Computer::default().open(Mode::Full, Address::parse(fragment))
}

fn debug_first_failure(tab: &mut Tab) {
    let case = check(tab).lead().unwrap().failure.clone().unwrap().case;
    tab.send(Request::Debug(case));
    tab.finish(Control::RunOrPause);
}

#[test]
fn an_exercise_opens_with_its_brief_and_starter_and_the_work_survives_a_reload() {
    let mut tab = Tab::new();
    tab.open(&[("pasted text", SUM)]);
    assert_eq!(
        (tab.file_names(), tab.editing().tab()),
        (vec!["sum.asm"], Pane::Brief)
    );
    assert!(!tab.screen().uses_board());
    assert_eq!(check(&mut tab).headline(), "SUM: Not written yet.");

    tab.edit(|_| solution_of(SUM).replace("BRn DONE", "BRnz DONE"));
    tab.reload();
    debug_first_failure(&mut tab);
    assert_says(tab.status(), "R2 should be 7, but is 0");
    tab.edit(|_| solution_of(SUM));
    assert!(check(&mut tab).passed());
}

#[test]
fn a_students_own_file_stays_in_the_exercise_but_another_assignment_leaves_it() {
    let mut tab = Tab::new();
    tab.open(&[("mine.asm", &solution_of(SUM)), ("sum.toml", SUM)]);
    assert_eq!(tab.file_names(), ["mine.asm"]);
    assert!(check(&mut tab).passed());
    tab.send(CourseAction::StartAgain);
    assert_says(tab.text(), "Your code goes here");
    tab.click("Undo that");
    assert_says(tab.text(), "SAVE_R0");
    tab.open(&[("simba.asm", SOLUTION)]);
    assert!(tab.workbench.exercise().is_none() && check(&mut tab).passed());
}

#[test]
fn a_c_exercise_runs_with_its_sample_file_and_debugs_a_case() {
    let mut tab = Tab::new();
    tab.open(&[("largest.toml", LARGEST)]);
    tab.edit(|_| solution_of(LARGEST).replace("count == 0 || ", ""));
    tab.finish(Control::RunOrPause);
    assert_eq!(tab.console(), "Largest: 42\n");
    debug_first_failure(&mut tab);
    assert_eq!(tab.console(), "Largest: 0\n");
    assert_says(tab.status(), "It still fails");
    assert_ne!(tab.screen().status().tone, gridstep_workbench::Tone::Good);
}

#[test]
fn an_exercise_on_a_board_stays_itself_on_another_level() {
    let mut tab = Tab::new();
    tab.open(&[("distance.toml", DISTANCE)]);
    assert!(tab.screen().uses_board());
    tab.send(Message::OpenLevel("one-way-home"));
    assert_eq!(tab.level().title, "One way home");
    assert!(check(&mut tab).part("DISTANCE").is_some());
    assert!(by_hand::is_on_board(tab.screen()));
}

#[test]
fn a_subroutine_of_a_program_with_no_board_is_called_by_hand_and_debugged() {
    let mut tab = Tab::with_program(&solution_of(SUM).replace("HALT", "JSR SUM\nHALT"));
    assert_eq!(by_hand::routines(tab.screen()), ["SUM"]);
    let mut inputs = Inputs {
        memory: "x4000 = 5, 'a', -2".into(),
        ..Inputs::default()
    };
    (inputs.registers[0], inputs.registers[1]) = ("x4000".into(), " 3".into());
    let outcome = by_hand::call(tab.screen(), "SUM", &inputs).unwrap();
    assert_says(&outcome.words, "R2 = 100");
    tab.send(Request::Debug(outcome.case));
    tab.finish(Control::RunOrPause);
    assert_says(
        tab.status(),
        "The subroutine has returned. SUM, called by hand",
    );
}

#[test]
fn a_lecturer_goes_from_a_template_to_a_link_without_secrets() {
    let mut tab = lecturers_copy();
    tab.send(Screen::Writing);
    tab.edit(|text| text.replace("expect = { R1 = 0 }", ""));
    tab.edit(|text| text.replace("expect = { R1 = -42 }", ""));
    assert_says(tab.workbench.link(false).unwrap_err(), "has no answer yet");
    tab.edit(|text| text.replace("keeps", "keep"));
    assert_says(
        &tab.editing().diagnostics().next().unwrap().1.message,
        "no field `keep`",
    );
    tab.edit(|text| text.replace("keep", "keeps"));

    let try_it = |tab: &Tab| {
        let mut trying =
            writing::try_solution(tab.editing(), &Exercise::read(&tab.text()).unwrap()).unwrap();
        let trial = std::iter::repeat_with(|| trying.advance()).flatten().next();
        writing::verdict(tab.editing(), &trial.unwrap())
    };
    tab.add(&[("wrong.asm", ".ORIG x3000\nDOUBLE ADD R1, R0, #0\nRET\n.END")]);
    assert_eq!(try_it(&tab).text, "The solution fails 1 case.");
    tab.click("Undo that");
    tab.send(try_it(&tab).actions.remove(0).1);
    assert_says(tab.text(), "R1 = -42");
    assert_eq!(try_it(&tab).text, "The solution passes every case.");

    assert_eq!(
        tab.workbench.downloads()[0].files[0].name,
        "students-exercise.toml"
    );
    let student = at_link(&tab.workbench.link(true).unwrap());
    let copy = student.workbench.exercise().unwrap();
    assert!(!copy.has_secrets() && copy.withheld_cases() == 1);
    tab.open(&[("simba.asm", SOLUTION)]);
    assert_eq!(
        tab.file_names(),
        ["simba.asm"],
        "only an added program is taken as the solution"
    );
}

#[test]
fn a_lecturers_copy_is_shared_as_the_students_and_a_wrong_one_can_be_fixed() {
    let mut tab = Tab::new();
    tab.open(&[("sum.toml", SUM)]);
    assert_says(tab.notice(), "lecturer's copy");
    assert!(
        !tab.history
            .iter()
            .any(|address| matches!(address, Address::Course(_))),
        "the address would hold it"
    );
    tab.append("; mine");
    for with_work in [false, true] {
        let other = at_link(&tab.workbench.link(with_work).unwrap());
        assert!(!other.workbench.exercise().unwrap().has_secrets());
        assert_eq!(other.text().contains("; mine"), with_work);
    }
    tab.open(&[("large.toml", &"#".repeat(3 << 20))]);
    assert!(tab.notice().starts_with("Cannot open large.toml") && tab.buttons().is_empty());
    tab.open(&[("sum.toml", &SUM.replace("points = 10", "points = \"ten\""))]);
    assert_says(
        tab.notice(),
        "Cannot open sum.toml. Line 71: `points` cannot be",
    );
    tab.click("Fix it here");
    assert!(tab.workbench.screen() == Screen::Writing && tab.editing().has_errors());
}

#[test]
fn an_exercise_that_was_only_looked_at_marks_no_class() {
    let title_after = |tab: &Tab| {
        let mut marks = Marks::default();
        for given in tab.workbench.for_marker() {
            if let ForMarker::Action(action) = &**given {
                marks.update(action.clone());
            }
        }
        marks.exercise().map(|own| own.title().to_owned())
    };
    let mut tab = Tab::new();
    tab.send(Screen::Writing);
    tab.send(Message::Go(Address::Marks));
    assert_eq!(title_after(&tab), None);
    tab.send(Message::LeaveMarks);
    tab.send(CourseAction::Mark);
    assert_eq!(title_after(&tab).unwrap(), "Double a number");

    tab.send(Message::LeaveMarks);
    tab.open(&[("sum.toml", SUM)]);
    tab.send(Message::Go(Address::Marks));
    assert_eq!(title_after(&tab).unwrap(), "Sum an array");
    tab.send(Message::LeaveMarks);
    tab.send(Message::NewProgram(Language::C));
    tab.send(Message::Go(Address::Marks));
    assert_eq!(title_after(&tab), None);
}

#[test]
fn a_class_is_marked_for_the_exercise_in_sight_with_its_points_and_hidden_cases() {
    let mut tab = Tab::new();
    tab.open(&[("sum.toml", SUM)]);
    tab.send(Message::Go(Address::Marks));
    let ForMarker::Action(suggestion) = &*tab.workbench.for_marker()[0].clone() else {
        panic!("the exercise was not handed on");
    };
    let right = solution_of(SUM);
    let low_only = right.replace("AND R2, R2, #0", "AND R2, R2, #0\nADD R0, R0, #0\nBRn DONE");
    let mut marks = marked(&[("ada.asm", &right), ("bo.asm", &low_only)]);
    act(&mut marks, suggestion.clone());
    assert!(
        marks.exercise().is_none(),
        "a class that is here keeps its assignment"
    );
    assert_eq!(
        marks.next_class().exercise().unwrap().title(),
        "Sum an array"
    );
    act(&mut marks, MarkAction::UseExercise(SUM.into()));
    let marks = reopened(&mut marks);
    let totals = Vec::from_iter(marks.marks().map(|(_, mark)| marks.total_text(mark)));
    assert_eq!(totals, ["10", "0"]);

    let mark = marks.mark(1).unwrap();
    let submission = Submission {
        case: Some(mark.report().lead().unwrap().failure.clone().unwrap().case),
        ..marks.submission(mark, 0).unwrap()
    };
    let mut tab = Tab::new();
    tab.send(Message::Inspect(submission.into()));
    assert_says(tab.status(), "R2 should be 727");
    tab.edit(|_| right);
    assert!(check(&mut tab).passed() && tab.stored().is_empty());
}

#[test]
fn a_file_that_a_student_sent_back_never_replaces_the_markers_exercise() {
    let taken = |paths: &[&str], has_exercise| {
        let chosen = Vec::from_iter(paths.iter().map(|&path| (path, SUM)));
        let class = Intake::new(files(&chosen), has_exercise).unwrap().class;
        let is_taken = |path: &&&str| class.iter().all(|file| file.path != **path);
        paths.iter().find(is_taken).map(|path| path.to_string())
    };
    assert_eq!(
        taken(&["sum.toml", "class.zip", "late/bo/sum.toml"], true).unwrap(),
        "sum.toml"
    );
    assert_eq!(taken(&["sum.toml", "ann.asm"], false).unwrap(), "sum.toml");
    assert_eq!(taken(&["ann_sum.toml", "ann.asm"], true), None);
    assert_eq!(taken(&["ann.toml", "bo.toml", "ann.asm"], false), None);
}
