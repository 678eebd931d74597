//! From the files that were added, and the marker's answers, to the class's students.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use gridstep_assignments::built_in;
use gridstep_judge::Assignment;
use gridstep_marking::{
    Answers, Class, ClassError, Coursework, Grouping, Homework, Identity, Joined, Question, Survey,
    System, check_size,
};
use gridstep_text::counted;
use serde::{Deserialize, Serialize};

use super::queue::Entry;
use super::saved::Restored;
use super::{Marks, SentFile};

/// Files that were added together.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Upload {
    /// No other upload has had it, not even one that was removed or undone.
    pub number: u32,
    pub answers: Answers,
    pub sent: Rc<Sent>,
}

#[derive(PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Sent {
    Files(Vec<SentFile>),
    Restored(Restored),
}

/// Files that have been sorted, and can be added.
pub struct Batch {
    files: Vec<SentFile>,
    exercise: Option<Rc<str>>,
    class: Class,
}

/// What the uploads hold, besides the students who are marked.
#[derive(Default)]
pub(super) struct Roll {
    pub last_number: u32,
    sortings: Vec<Sorting>,
    removed: Vec<(Origin, Identity)>,
    questions: Vec<Question>,
    pub errors: Vec<ClassError>,
    pub passed_over: BTreeSet<String>,
    pub system: Option<System>,
}

/// One upload's students. They depend on its number, its grouping and the marker's exercise.
struct Sorting {
    of: (u32, Option<Grouping>, Option<Rc<str>>),
    class: Result<Class, ClassError>,
}

/// Stands for a student's files: while it is the same, so are they.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Origin {
    pub id: String,
    /// The number of each upload that holds their files, and how it was grouped.
    uploads: Vec<(u32, Option<u8>)>,
}

impl Origin {
    pub fn last_upload(&self) -> u32 {
        self.uploads.last().map_or(0, |&(number, _)| number)
    }

    fn is_only_in(&self, upload: u32) -> bool {
        self.uploads.iter().all(|&(number, _)| number == upload)
    }
}

impl Sent {
    fn files(&self) -> &[SentFile] {
        match self {
            Sent::Files(files) => files,
            Sent::Restored(_) => &[],
        }
    }

    fn name(&self) -> String {
        let tops = self.files().iter().filter_map(SentFile::top);
        let mut tops = BTreeSet::from_iter(tops).into_iter();
        match (tops.next(), tops.len()) {
            (None, _) => "Saved marks".into(),
            (Some(only), 0) => only.into(),
            (Some(first), more) => format!("{first} and {}", counted(more, "other")),
        }
    }
}

impl Marks {
    /// Sorts files by student, with a `pause` now and then. The marks are free meanwhile.
    pub fn sort<P: AsyncFn()>(
        &self,
        files: Vec<SentFile>,
        pause: P,
    ) -> impl Future<Output = Result<Batch, ClassError>> + use<P> {
        let (candidates, exercise) = (self.candidates(), self.given_for_class().exercise);
        // Saved marks hold every upload, so the limit is for all of them together.
        let earlier = self.given.uploads.iter().flat_map(|own| own.sent.files());
        let bytes = earlier.chain(&files).map(SentFile::bytes_held).sum();
        async move {
            check_size(0, bytes)?;
            let (assignments, homework) = expected(&candidates);
            let class =
                Class::sort(SentFile::all(&files), &assignments, homework, None, pause).await?;
            Ok(Batch {
                files,
                exercise,
                class,
            })
        }
    }

    pub fn add(&mut self, batch: Batch) {
        self.roll.last_number += 1;
        let (number, mut given) = (self.roll.last_number, self.given_for_class());
        self.roll.sortings.push(Sorting {
            of: (number, None, batch.exercise),
            class: Ok(batch.class),
        });
        given.uploads.push(Upload {
            number,
            answers: Answers::default(),
            sent: Sent::Files(batch.files).into(),
        });
        self.queue.is_cancelled = false;
        self.change(None, given);
    }

    /// Each upload's number and name, from the first.
    pub fn uploads(&self) -> impl Iterator<Item = (u32, String)> {
        (self.given.uploads.iter()).map(|upload| (upload.number, upload.sent.name()))
    }

    pub fn removed(&self) -> impl Iterator<Item = &Identity> {
        self.roll.removed.iter().map(|(_, student)| student)
    }

    pub fn questions(&self) -> &[Question] {
        &self.roll.questions
    }

    /// The ids of those who have sent nothing in any other upload.
    pub(super) fn students_only_in(&self, upload: u32) -> impl Iterator<Item = &str> {
        let removed = self.roll.removed.iter().map(|(origin, _)| origin);
        let all = removed.chain(self.entries.iter().map(|entry| &entry.origin));
        all.filter(move |own| own.is_only_in(upload))
            .map(|own| &*own.id)
    }

    /// Finds the students again, and starts a survey of them.
    pub(super) fn call_roll(&mut self) {
        let chosen = self.table.chosen.and_then(|index| self.entries.get(index));
        let chosen = chosen.map(|entry| entry.origin.id.clone());
        let joined = self.join();
        (self.entries, self.roll.removed) = (Vec::new(), Vec::new());
        for (student, numbers) in joined.students {
            let uploads = (self.given.uploads.iter()).filter(|own| numbers.contains(&own.number));
            let grouped = |own: &Upload| (own.number, own.answers.grouping.map(|how| how as u8));
            let origin = Origin {
                id: student.identity().id.clone(),
                uploads: uploads.clone().map(grouped).collect(),
            };
            if self.given.removed.get(&origin.id) >= Some(&origin.last_upload()) {
                self.roll.removed.push((origin, student.identity().clone()));
                continue;
            }
            let restored = match &Vec::from_iter(uploads.map(|own| &*own.sent))[..] {
                [Sent::Restored(restored)] => restored.student(&origin.id),
                _ => None,
            };
            self.entries.push(Entry::new(student, origin, restored));
        }
        let roll = &mut self.roll;
        (roll.questions, roll.passed_over, roll.system) =
            (joined.questions, joined.passed_over, joined.system);
        self.table.chosen =
            (self.entries.iter()).position(|entry| Some(&entry.origin.id) == chosen.as_ref());
        let students = Vec::from_iter(self.entries.iter().map(|entry| entry.student.clone()));
        self.survey = (!students.is_empty()).then(|| Survey::new(&students, &built_in()));
        self.found.take_if(|_| students.is_empty());
    }

    fn join(&mut self) -> Joined {
        let (candidates, mut earlier) =
            (self.candidates(), std::mem::take(&mut self.roll.sortings));
        let (assignments, homework) = expected(&candidates);
        let sorting = |upload: &Upload| {
            let grouping = upload.answers.grouping;
            let of = (upload.number, grouping, self.given.exercise.clone());
            let known = earlier.extract_if(.., |own| own.of == of).next();
            known.unwrap_or_else(|| Sorting {
                of,
                class: match &*upload.sent {
                    Sent::Files(files) => {
                        Class::for_homework(SentFile::all(files), &assignments, homework, grouping)
                    }
                    Sent::Restored(restored) => Ok(restored.class()),
                },
            })
        };
        self.roll.sortings = self.given.uploads.iter().map(sorting).collect();
        let classes = self.roll.sortings.iter().map(|own| own.class.as_ref());
        self.roll.errors = classes.clone().filter_map(Result::err).cloned().collect();
        let sorted = self.given.uploads.iter().zip(classes);
        Joined::new(sorted.filter_map(|(upload, class)| {
            Some(gridstep_marking::Upload {
                number: upload.number,
                class: class.ok()?,
                answers: &upload.answers,
            })
        }))
    }
}

/// What students may have sent programs for, and the homework that those make up, if they do.
fn expected(candidates: &[Coursework]) -> (Vec<Arc<dyn Assignment>>, Option<&Homework>) {
    let assignments = candidates.iter().flat_map(Coursework::assignments);
    (
        assignments.collect(),
        candidates.iter().find_map(Coursework::homework),
    )
}
