//! One student's mark: all that they sent, which of it counts, and what the marker has added.

mod decision;
mod homework;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use gridstep_judge::Report;
use gridstep_judge::names::{is_copy, is_old};
use gridstep_text::counted;
use serde::{Deserialize, Serialize};

use crate::class::MOST_VERSIONS;
use crate::{Attempt, File, Identity, Marked, Row, Scheme, name_as_sent};
pub use decision::{Decision, Fingerprint, FixedCopy, Override};
use homework::Exercises;

/// It is derived: [`Mark::new`] makes it from what was marked, and [`Mark::decided`] applies a
/// [`Decision`]. Version 1 of saved marks holds it as it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub student: Identity,
    /// There is at least one. Where nothing usable was sent, its report says so.
    submissions: Vec<Row>,
    /// The index of the submission that the marker chose, in place of the one that would count.
    choice: Option<usize>,
    /// The marker's corrected copy of a submission, which then counts.
    pub fixed: Option<Row>,
    pub passed_over: Vec<String>,
    /// The marker's own score, in hundredths.
    pub overridden: Option<u32>,
    pub comment: String,
    /// A sentence for each decision that was made about another submission than the one that counts.
    #[serde(skip)]
    outdated: Vec<String>,
    #[serde(skip)]
    exercises: Option<Exercises>,
}

impl Mark {
    /// `None` for a file that turned out to be the class's data, and no student.
    pub fn new(student: Identity, marked: Marked) -> Option<Mark> {
        let exercises = marked.homework.map(|own| Exercises::new(&student, own));
        let submissions = exercises
            .as_ref()
            .map_or(marked.rows, |own| vec![own.joined()]);
        (!submissions.is_empty()).then(|| Mark {
            student,
            submissions,
            exercises,
            choice: None,
            fixed: None,
            passed_over: marked.passed_over,
            overridden: None,
            comment: String::new(),
            outdated: Vec::new(),
        })
    }

    /// The mark under this decision, in place of any other. `copy` is the result of marking the
    /// decision's fixed copy, once there is one.
    pub fn decided(mut self, decision: &Decision, copy: Option<Row>) -> Mark {
        self.choose(decision.chosen.as_ref());
        if let Some(exercises) = &mut self.exercises {
            exercises.choose(decision);
            self.submissions = vec![exercises.joined()];
        }
        let work = self.fingerprint();
        let fixed = decision.fixed.as_ref();
        self.fixed = copy.filter(|_| fixed.is_some_and(|fixed| fixed.of == work));
        if let (Some(fixed), Some(exercises)) = (&mut self.fixed, &self.exercises) {
            fixed.report.needs_person |= exercises.has_unread_work();
        }
        self.overridden = decision.overridden.map(|own| own.score);
        self.comment = decision.comment.clone();
        let outdated = [
            (
                fixed.map(|fixed| fixed.of),
                "The fixed copy was made from another submission, so it does not count.",
            ),
            (
                decision.overridden.map(|own| own.against),
                "The score was set by hand for another submission than the one that now counts.",
            ),
        ];
        self.outdated = (outdated.into_iter())
            .filter(|(seen, _)| seen.is_some_and(|seen| seen != work))
            .map(|(_, flag)| flag.into())
            .collect();
        self
    }

    fn choose(&mut self, name: Option<&String>) {
        self.choice = (self.submissions.iter()).position(|row| Some(&row.name) == name);
    }

    /// In a homework, the mark of each exercise that was handed in, after its index and title.
    pub fn exercises(&self) -> impl Iterator<Item = (usize, &str, &Mark)> {
        self.exercises.iter().flat_map(Exercises::handed_in)
    }

    /// What the marker had decided in a mark from version 1 of saved marks.
    pub fn decision(&self) -> Decision {
        let work = self.fingerprint();
        let copy = self.fixed.as_ref().and_then(|row| row.code.clone());
        Decision {
            chosen: self.choice.map(|_| self.original().name.clone()),
            fixed: copy.map(|code| FixedCopy { code, of: work }),
            overridden: self.overridden.map(|score| Override {
                score,
                against: work,
            }),
            comment: self.comment.clone(),
            ..Decision::default()
        }
    }

    /// That of the submission which counts, for a new [`FixedCopy`] or [`Override`].
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(self.original())
    }

    pub fn submissions(&self) -> &[Row] {
        &self.submissions
    }

    /// Tells a submission from the student's others, without the long start that their paths share.
    pub fn label_of(&self, row: &Row) -> String {
        let Attempt { time, upload, .. } = self.student.attempt_of(&row.name);
        let own = match row.name.split_once('/') {
            // The upload's number may be all that differs.
            _ if upload > 0 => row.name.clone(),
            Some((folder, rest)) if !File::unread(folder, 0).is_zip() => rest.into(),
            _ => name_as_sent(&row.name),
        };
        match time.is_empty() {
            true => own,
            false => format!("{time}, {own}"),
        }
    }

    /// The index of the submission that counts, or that the fixed copy was made from.
    pub fn chosen(&self) -> usize {
        let all = 0..self.submissions.len();
        if all.len() == 1 {
            return 0;
        }
        let best = || {
            all.clone()
                .min_by_key(|&index| Reverse(self.rank(&self.submissions[index])))
        };
        (self.choice.filter(|index| all.contains(index)))
            .or_else(best)
            .unwrap_or(0)
    }

    /// The submission as the student sent it.
    pub fn original(&self) -> &Row {
        &self.submissions[self.chosen()]
    }

    /// What is marked: the fixed copy if there is one.
    pub fn counted(&self) -> &Row {
        self.fixed.as_ref().unwrap_or_else(|| self.original())
    }

    pub fn report(&self) -> &Report {
        &self.counted().report
    }

    pub fn attempt(&self) -> Attempt {
        (self.exercises.as_ref().and_then(Exercises::attempt))
            .unwrap_or_else(|| self.student.attempt_of(&self.original().name))
    }

    pub fn is_late(&self) -> bool {
        self.attempt().is_late
    }

    /// How many times the student handed in. Without times, each upload of a program is an attempt.
    pub fn attempts(&self) -> usize {
        let times = BTreeSet::from_iter(self.student.attempts.iter().map(|(_, one)| &one.time));
        let uploads = self
            .candidates()
            .map(|row| self.student.attempt_of(&row.name).upload);
        let of_exercises = self.exercises().map(|(.., mark)| mark.attempts());
        (of_exercises.chain([times.len(), BTreeSet::from_iter(uploads).len()])).fold(1, usize::max)
    }

    /// Whether Gridstep could not judge the work, and the marker has not given a score either.
    pub fn needs_person(&self) -> bool {
        self.report().needs_person && self.overridden.is_none()
    }

    /// In hundredths. Without an override, it is `None` where there are no points, or where the
    /// student needs a person.
    pub fn score(&self, scheme: &Scheme) -> Option<u32> {
        self.overridden.or_else(|| scheme.score(self.report()))
    }

    /// What a marker should look at before trusting the mark, each as a sentence.
    pub fn flags(&self) -> Vec<String> {
        let unjudged = (self.needs_person()).then(|| {
            let exercise = self.exercises().find(|(.., mark)| mark.needs_person());
            let reason = match exercise {
                Some((_, title, mark)) => format!("{title}: {}", mark.report().headline()),
                None => self.report().headline(),
            };
            format!("Needs a person, and has no score. {reason}")
        });
        (unjudged.into_iter().chain(self.outdated.clone()))
            .chain(self.which_counts())
            .collect()
    }

    /// The flags that the student may read too: which of several attempts or files counts.
    pub fn which_counts(&self) -> Vec<String> {
        if let Some(exercises) = &self.exercises {
            return exercises.which_count();
        }
        let (attempt, mut flags) = (self.attempt(), Vec::new());
        let is_rival = |row: &&Row| {
            let own = self.student.attempt_of(&row.name);
            (&own.time, own.upload) == (&attempt.time, attempt.upload)
        };
        let rivals = self.candidates().filter(is_rival).count();
        let is_later = |row: &Row| self.student.attempt_of(&row.name) > attempt;
        let has_later =
            attempt.time < self.student.latest().time || self.candidates().any(is_later);
        if self.attempts() > 1 {
            let which = if has_later {
                "an earlier one"
            } else {
                "the latest"
            };
            flags.push(format!(
                "There are {}, and {which} counts.",
                counted(self.attempts(), "attempt")
            ));
        }
        if rivals > 1 {
            let name = self.original().name.rsplit('/').next().unwrap_or_default();
            let mut flag = format!("{rivals} files could be the submission, and {name} counts.");
            if rivals > MOST_VERSIONS && !self.student.is_from_system() {
                flag += " If they are several students' work, mark this folder or zip as a class of its own.";
            }
            flags.push(flag);
        }
        flags
    }

    /// The submissions that were meant for this assignment.
    fn candidates(&self) -> impl Iterator<Item = &Row> {
        (self.submissions.iter())
            .filter(|row| !row.report.is_starter && row.report.meant_for.is_none())
    }

    /// The highest counts. No verdict is in it, so that sending many versions gains nothing.
    fn rank(&self, row: &Row) -> impl Ord + use<> {
        let Attempt { time, upload, .. } = self.student.attempt_of(&row.name);
        let path = row.name.strip_prefix(&self.student.id).unwrap_or(&row.name);
        let is_for_this = row.report.meant_for.is_none() && !row.report.lacks_every_routine;
        // What Gridstep failed to read or build may be right, so it must not lose to older work.
        let may_be_right = row.report.needs_person;
        (
            (
                !row.report.is_starter,
                row.code.is_some() || may_be_right,
                time,
            ),
            (is_for_this, !is_old(path), row.report.fit_of_name),
            // A computer calls a file a copy by itself, so that does not outweigh a later upload.
            (upload, !is_copy(path)),
            (
                row.report.error.is_none() || may_be_right,
                Reverse(path.matches('/').count()),
            ),
        )
    }
}
