//! What a class is marked against.

use std::sync::Arc;

use gridstep_judge::slices::Sliced;
use gridstep_judge::{Assignment, AssignmentName, Build, Options, Points, Report, check};
use gridstep_language::{Code, Language};

use crate::marking::Marking;
use crate::neighbours::unless_it_panics;
use crate::{File, Homework, Marked, Parcel, Reading, Student};

/// It is cheap to clone.
#[derive(Clone)]
pub enum Coursework {
    /// Each student hands in one program.
    Assignment(Arc<dyn Assignment>),
    Homework(Arc<Homework>),
}

impl Coursework {
    pub fn name(&self) -> AssignmentName {
        match self {
            Self::Assignment(assignment) => assignment.name(),
            Self::Homework(homework) => homework.name(),
        }
    }

    pub fn assignments(&self) -> Vec<Arc<dyn Assignment>> {
        match self {
            Self::Assignment(assignment) => vec![assignment.clone()],
            Self::Homework(homework) => homework.assignments().to_vec(),
        }
    }

    pub fn homework(&self) -> Option<&Homework> {
        match self {
            Self::Assignment(_) => None,
            Self::Homework(homework) => Some(homework),
        }
    }

    pub fn parts(&self) -> Vec<String> {
        match self {
            Self::Assignment(assignment) => assignment.parts(),
            Self::Homework(homework) => homework.parts(),
        }
    }

    /// See [`Assignment::sheet_columns`].
    pub fn sheet_columns(&self) -> Vec<String> {
        match self {
            Self::Assignment(assignment) => assignment.sheet_columns(),
            Self::Homework(homework) => homework.parts(),
        }
    }

    pub fn points(&self) -> Points {
        match self {
            Self::Assignment(assignment) => assignment.points(),
            Self::Homework(homework) => homework.points(),
        }
    }

    pub fn reading(&self, student: Student) -> Reading {
        let assignments = self.assignments();
        let extensions = assignments.iter().map(|own| own.language().extension());
        Reading::new(student, &Vec::from_iter(extensions))
    }

    /// Starts to mark one student's files.
    pub fn marking(self, parcel: Parcel, options: Options) -> Sliced<Marked> {
        Sliced::new(async move {
            if let Some(report) = self.in_other_language(&parcel) {
                return Marked::unchecked(&parcel.name, report);
            }
            match self {
                Self::Assignment(own) => Marking::of_parcel(parcel, own, options).run().await,
                Self::Homework(homework) => homework.mark(&parcel, options).await,
            }
        })
    }

    /// A built-in assignment is found from the files, but a marker can pick the wrong exercise. So work
    /// that is all in a language which no exercise here is in gets no score.
    fn in_other_language(&self, parcel: &Parcel) -> Option<Report> {
        let assignments = self.assignments();
        let files = || parcel.files.iter().map(|(path, _)| File::unread(path, 0));
        let has_source =
            files().any(|file| assignments.iter().any(|own| file.is_source_for(&**own)));
        if has_source || !assignments.iter().all(|own| own.is_exercise()) {
            return None;
        }
        let is_sent = |language: &Language| {
            files().any(|file| file.has_extension_in(&[language.extension()]))
        };
        let sent = Language::ALL.into_iter().find(is_sent)?;
        Some(Report::needing_person(format!(
            "the work is in {}, but “{}” is in {}",
            sent.name(),
            self.name().name,
            assignments.first()?.language().name()
        )))
    }

    /// Reads and marks a student at once. After a panic, the student needs a person.
    pub fn mark(&self, student: Student, options: Options) -> Marked {
        let name = student.name.clone();
        let all = || {
            (self
                .clone()
                .marking(self.reading(student).finish(), options))
            .finish()
        };
        unless_it_panics(all).unwrap_or_else(|| Marked::broken_down(&name))
    }

    /// Checks the code of a [`Row`](crate::Row), all at once.
    pub fn check(&self, code: Code, options: Options) -> Report {
        match self {
            Self::Assignment(own) => check(own.clone(), Build::new(code).into(), options).finish(),
            Self::Homework(homework) => homework.check(&code, options),
        }
    }
}
