//! Which lessons are done. A draft only notes that its lesson was finished once, and its work is then
//! judged again, against the lesson as it is now.

use std::rc::Rc;
use std::sync::Arc;

use gridstep_assignments::exercise::Exercise;
use gridstep_document::Document;
use gridstep_document::course::{Lesson, Task};
use gridstep_grid::{Level, Solver, Verdict};
use gridstep_judge::{Build, Options, check};
use gridstep_text::counted;

use super::{CourseAction, CourseReader};
use crate::session::Playback;
use crate::{Notice, Tone, Workbench};

#[derive(Default)]
pub(crate) struct Progress {
    /// The fingerprint of the edition that the work is judged against.
    edition: String,
    /// There is a judgement for each lesson that was finished.
    lessons: Vec<Option<Judgement>>,
    /// The finished exercises that have none yet, since the toolkit cannot run them.
    unjudged: Vec<Exercise>,
}

struct Judgement {
    work: Rc<Document>,
    /// While changed work is judged, this is the result before, so that "Done" keeps still.
    passes: bool,
    judging: Option<Judging>,
}

/// Works for a few milliseconds at each call, until it can say whether the work passes.
type Judging = Box<dyn FnMut() -> Option<bool>>;

impl Progress {
    pub(super) fn unjudged(&self) -> impl Iterator<Item = &Exercise> {
        self.unjudged.iter()
    }

    pub(crate) fn is_busy(&self) -> bool {
        (self.lessons.iter().flatten()).any(|own| own.judging.is_some())
    }

    pub(crate) fn work(&mut self) {
        let mut judgements = self.lessons.iter_mut().flatten();
        if let Some(own) = judgements.find(|own| own.judging.is_some())
            && let Some(passes) = own.judging.as_mut().and_then(|advance| advance())
        {
            (own.passes, own.judging) = (passes, None);
        }
    }
}

impl Workbench {
    /// Whether each lesson of the open course is done.
    pub fn lessons_done(&self) -> Vec<bool> {
        let lessons = self.progress.lessons.iter();
        lessons
            .map(|own| own.iter().any(|own| own.passes))
            .collect()
    }

    pub(super) fn follow_progress(&mut self, reader: &dyn CourseReader) {
        let has_passed = self.has_passed_lesson();
        if has_passed {
            self.finish_lesson();
        }
        let mut before = std::mem::take(&mut self.progress);
        let Some(open) = &self.course else {
            return;
        };
        if before.edition != open.edition.fingerprint {
            before.lessons.clear();
        }
        let drafts = self.work_on(&open.edition);
        let mut unjudged = Vec::new();
        let judgement = |(index, lesson): (usize, &Lesson)| {
            let is_open = index == open.index && self.workspace.draft_id().is_some();
            let (work, record) = match is_open {
                true => (self.document(), self.session().lesson()),
                false => drafts[index]
                    .and_then(|entry| entry.read())
                    .map(|own| (&own.draft.document, own.lesson.as_ref()))?,
            };
            record.filter(|record| record.was_finished)?;
            if let Some(exercise) = lesson.exercise()
                && self.as_assignment(reader, exercise).is_none()
            {
                unjudged.push(exercise.clone());
                return None;
            }
            let (work, earlier) = (
                work.clone(),
                before.lessons.get_mut(index).and_then(Option::take),
            );
            Some(match earlier {
                _ if is_open && has_passed => Judgement {
                    work,
                    passes: true,
                    judging: None,
                },
                Some(same) if same.work == work => same,
                _ => {
                    let judging = judge(self, reader, lesson, &work);
                    let passes = judging.is_none() || earlier.is_some_and(|own| own.passes);
                    Judgement {
                        work,
                        passes,
                        judging,
                    }
                }
            })
        };
        let lessons = open.course().lessons.iter().enumerate();
        self.progress = Progress {
            edition: open.edition.fingerprint.clone(),
            lessons: lessons.map(judgement).collect(),
            unjudged,
        };
    }

    /// A lesson with nothing to win or to check is finished when the student presses Next.
    pub(super) fn go_to_next_lesson(&mut self, reader: &dyn CourseReader) {
        let Some(open) = self.course() else {
            return;
        };
        let (next, count) = (open.index + 1, open.course().lessons.len());
        let is_judged = match &open.lesson().task {
            Task::Exercise(exercise) => exercise.has_cases(),
            Task::Level(level, code) => {
                code.files.is_empty() && self.shows_board_of(level) && self.puzzle.may_be_won()
            }
        };
        if !is_judged && !self.shows_work_from_link() {
            self.finish_lesson();
        }
        if next < count {
            return self.go_to_lesson(reader, next);
        }
        self.follow_progress(reader);
        let are_done = self.lessons_done();
        self.workspace.notice = Some(match are_done.iter().position(|is_done| !is_done) {
            _ if self.progress.is_busy() => {
                Notice::news("That was the last lesson. Lessons shows which of them are done.")
            }
            None => Notice::new(Tone::Won, "You have done every lesson of this course."),
            Some(first) => {
                let left = counted(
                    are_done.iter().filter(|is_done| !**is_done).count(),
                    "lesson",
                );
                Notice::news(format!(
                    "That was the last lesson. You have {left} still to do."
                ))
                .offering(
                    format!("Go to lesson {}", first + 1),
                    CourseAction::GoTo(first),
                )
            }
        });
    }

    /// Whether the screen shows that the student's own work passes.
    fn has_passed_lesson(&self) -> bool {
        match self.course().map(|open| &open.lesson().task) {
            None => false,
            _ if self.shows_work_from_link() => false,
            Some(Task::Exercise(_)) => (self.code_screen().map(|screen| screen.checking()))
                .is_some_and(|check| {
                    check.is_current() && check.report().is_some_and(|report| report.passed())
                }),
            // A level that is won before the first move is no work of theirs.
            Some(Task::Level(level, _)) => {
                let step = self.session().step();
                step > 0 && self.shows_board_of(level) && self.puzzle.is_won_by(step)
            }
        }
    }

    fn shows_work_from_link(&self) -> bool {
        self.workspace.draft_id().is_none() && self.document() != self.session().original()
    }

    fn shows_board_of(&self, set: &Level) -> bool {
        self.level().is_some_and(|own| {
            (own.rules, own.board, own.targets) == (set.rules, set.board, set.targets)
        })
    }

    fn finish_lesson(&mut self) {
        if let Some(record) = &mut self.workspace.session.lesson
            && !std::mem::replace(&mut record.was_finished, true)
        {
            self.workspace.save();
        }
    }
}

/// Starts to find out whether work passes a lesson. Gives `None` if it plainly does.
fn judge(
    workbench: &Workbench,
    reader: &dyn CourseReader,
    lesson: &Lesson,
    work: &Document,
) -> Option<Judging> {
    match &lesson.task {
        Task::Exercise(exercise) if !exercise.has_cases() => None,
        Task::Exercise(exercise) => workbench.as_assignment(reader, exercise).map(|assignment| {
            let options = Options {
                second_edition: work.code.settings.second_edition,
                ..Options::default()
            };
            let code = match work.code.files.is_empty() {
                true => exercise.starter(),
                false => work.code.clone(),
            };
            let mut checking = check(assignment, Arc::new(Build::new(code)), options);
            Box::new(move || Some(checking.advance()?.passed())) as Judging
        }),
        Task::Level(_, code) if !code.files.is_empty() => None,
        Task::Level(set, _) if set.rules.has_targets && set.targets.is_empty() => None,
        Task::Level(set, _) => {
            let moves = work.level.iter().map(|own| &*own.moves).collect();
            let playback = Playback::new(
                Level {
                    moves,
                    ..set.clone()
                }
                .into(),
                0,
            );
            let play = playback
                .play()
                .filter(|play| play.first_win(set.targets).is_none())?;
            let mut solver = Solver::new(set.rules, &play.position(0), set.targets);
            Some(Box::new(move || {
                Some(solver.advance(5_000)? == Verdict::NoSolution)
            }))
        }
    }
}
