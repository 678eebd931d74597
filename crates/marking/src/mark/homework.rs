//! A mark for a homework. Each exercise has a mark of its own, and their sum is the one submission.

use gridstep_language::Code;
use gridstep_text::listed_up_to;

use super::{Decision, Mark};
use crate::homework::Outline;
use crate::{Attempt, Identity, Marked, MarkedHomework, Row};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Exercises {
    outline: Outline,
    path: String,
    /// `None` for one that was not handed in.
    marks: Vec<Option<Mark>>,
    strays: Vec<String>,
}

impl Exercises {
    pub fn new(student: &Identity, marked: MarkedHomework) -> Exercises {
        let mark = |rows| {
            Mark::new(
                student.clone(),
                Marked {
                    rows,
                    ..Marked::default()
                },
            )
        };
        Exercises {
            outline: marked.outline,
            path: marked.path,
            marks: marked.rows.into_iter().map(mark).collect(),
            strays: marked.strays,
        }
    }

    pub fn choose(&mut self, decision: &Decision) {
        for (index, mark) in self.marks.iter_mut().enumerate() {
            if let Some(mark) = mark {
                mark.choose(decision.chosen_by_exercise.get(&index));
            }
        }
    }

    /// The submissions that count, as one. It is named by the student's folder, or else by its files.
    pub fn joined(&self) -> Row {
        let (mut bundle, mut paths) = (Code::default(), Vec::new());
        for (index, _, mark) in self.handed_in() {
            let Row { name, code, .. } = mark.original();
            paths.extend((!paths.contains(&&**name)).then_some(&**name));
            if let Some(program) = code {
                self.outline.folder(index).put(program, &mut bundle);
            }
        }
        let reports = self
            .marks
            .iter()
            .map(|mark| Some(mark.as_ref()?.report().clone()));
        Row {
            name: match paths.iter().all(|own| own.starts_with(&self.path)) {
                true => self.path.clone(),
                false => paths.join(", "),
            },
            report: self.outline.report(reports),
            code: (!bundle.files.is_empty()).then_some(bundle),
        }
    }

    /// Each with its exercise's index and title.
    pub fn handed_in(&self) -> impl Iterator<Item = (usize, &str, &Mark)> {
        let all = self.outline.exercises.iter().zip(&self.marks).enumerate();
        all.filter_map(|(index, (heading, mark))| Some((index, &*heading.title, mark.as_ref()?)))
    }

    /// The latest that counts. The homework is late if any exercise is.
    pub fn attempt(&self) -> Option<Attempt> {
        let attempts = || self.handed_in().map(|(.., mark)| mark.attempt());
        Some(Attempt {
            is_late: attempts().any(|own| own.is_late),
            ..attempts().max()?
        })
    }

    /// Whether an exercise needs a person, and has no source that a fixed copy could mend.
    pub fn has_unread_work(&self) -> bool {
        (self.handed_in()).any(|(.., mark)| mark.needs_person() && mark.original().code.is_none())
    }

    pub fn which_count(&self) -> Vec<String> {
        let mut flags = Vec::new();
        for (_, title, mark) in self.handed_in() {
            flags.extend(
                mark.which_counts()
                    .iter()
                    .map(|flag| format!("{title}: {flag}")),
            );
        }
        if !self.strays.is_empty() {
            flags.push(format!(
                "No exercise was found for {}.",
                listed_up_to(4, &self.strays)
            ));
        }
        flags
    }
}
