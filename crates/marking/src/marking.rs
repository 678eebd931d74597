//! One student's files: sifted for submissions, and checked.

use std::collections::BTreeSet;
use std::sync::Arc;

use gridstep_judge::slices::{Sliced, pause};
use gridstep_judge::{
    Assignment, Options, Rejection, RejectionKind, Report, check, linked_extensions,
    object_extensions,
};
use gridstep_language::Code;
use serde::{Deserialize, Serialize};

use crate::homework::fit_of_name;
use crate::neighbours::Neighbours;
use crate::{File, MAX_NEIGHBOURS, MAX_ROWS, MarkedHomework, Parcel, Refusal, STUDENT_SLICES};

/// To look at this many bytes of source takes about as long as a slice of a check.
const BYTES_SIFTED_PER_SLICE: usize = 4 << 10;
/// A neighbour is only searched for a few words, which is quicker.
const NEIGHBOURS_BYTES_PER_SLICE: usize = 128 << 10;
pub(crate) const OTHER_ARCHIVES: [&str; 7] = ["7z", "rar", "tar", "gz", "tgz", "bz2", "xz"];

/// The marking of one student, which can be done a slice at a time.
pub struct Marking {
    assignment: Arc<dyn Assignment>,
    options: Options,
    /// Its files are those still to look at, as a stack with the next one on top.
    parcel: Parcel,
    neighbours: Neighbours,
    checking: Option<(String, Code, Sliced<Report>)>,
    slices_spent: usize,
    /// The rejected file that was most likely meant as the submission.
    nearest_miss: Option<(String, Rejection)>,
    /// The first file that was not looked into, and that may hold the submission under another name.
    unseen: Option<(String, Refusal)>,
    /// Why a program may lack one of its files through no fault of the student's.
    lost_piece: Option<String>,
    marked: Marked,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marked {
    /// One for each submission, or else one that says why there is none. Only the class's own file
    /// of data, such as `Jungle.asm`, has no row at all.
    pub rows: Vec<Row>,
    pub passed_over: Vec<String>,
    /// A homework has this in place of rows.
    pub homework: Option<MarkedHomework>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    /// The file's path from the top of the class, or the student's folder.
    pub name: String,
    pub report: Report,
    /// The source, for the editor and the debugger.
    pub code: Option<Code>,
}

impl Marked {
    /// For a student whose marking panicked. `name` is the [`Student`]'s.
    pub fn broken_down(name: &str) -> Marked {
        Marked::unchecked(name, Refusal::BrokeDown.into())
    }

    pub(crate) fn unchecked(name: &str, report: Report) -> Marked {
        Marked {
            rows: vec![Row {
                name: name.into(),
                report,
                code: None,
            }],
            ..Marked::default()
        }
    }
}

impl Marking {
    pub fn of_parcel(
        mut parcel: Parcel,
        assignment: Arc<dyn Assignment>,
        options: Options,
    ) -> Self {
        let read = (parcel.files.iter())
            .filter_map(|(path, bytes)| Some((&**path, bytes.as_deref().ok()?)));
        let neighbours = Neighbours::new(&*assignment, read);
        let extensions = linked_extensions(&*assignment);
        let linked = (parcel.files.iter())
            .filter(|(path, _)| File::unread(path, 0).has_extension_in(extensions));
        let lost_piece = linked
            .enumerate()
            .find_map(|(index, (path, bytes))| match bytes {
                Err(refusal) => Some(format!("{path} was left out: {refusal}")),
                Ok(_) => (index == MAX_NEIGHBOURS).then(|| Refusal::TooManyPieces.to_string()),
            })
            .or_else(|| {
                // An exercise that names its files needs no search for them.
                (assignment.makeup().submitted.is_empty() && neighbours.overflow_a_program())
                    .then(|| "it may have more files than Gridstep puts into one program".into())
            });
        parcel.files.reverse();
        Marking {
            assignment,
            options,
            parcel,
            neighbours,
            checking: None,
            slices_spent: 0,
            nearest_miss: None,
            unseen: None,
            lost_piece,
            marked: Marked::default(),
        }
    }

    /// Works for a few milliseconds. Call it until it gives the result.
    fn advance(&mut self) -> Option<Marked> {
        if let Some((.., check)) = &mut self.checking {
            self.slices_spent += 1;
            let mut report = check.advance()?;
            if let (Some(error), Some(lost)) = (&report.error, &self.lost_piece) {
                report = Report::needing_person(format!("{error}, but {lost}"));
            }
            let (path, code, _) = self.checking.take()?;
            if self.assignment.is_exercise() {
                report.fit_of_name = fit_of_name(&path, &*self.assignment);
            }
            self.add_row(path, report, Some(code));
        } else if let Some((path, bytes)) = self.parcel.files.pop() {
            self.look_at(File::unread(&path, 0), bytes);
        } else {
            return Some(self.conclude());
        }
        None
    }

    /// Takes only these files for submissions. The others may still be pieces of their programs.
    pub(crate) fn of_only(mut self, paths: &BTreeSet<String>) -> Self {
        self.parcel.files.retain(|(path, _)| paths.contains(path));
        self
    }

    pub(crate) async fn run(mut self) -> Marked {
        loop {
            match self.advance() {
                Some(marked) => return marked,
                None => pause().await,
            }
        }
    }

    fn look_at(&mut self, file: File, bytes: Result<Vec<u8>, Refusal>) {
        if !self.parcel.is_loose
            && !file.is_source_for(&*self.assignment)
            && file.has_extension_in(object_extensions(self.assignment.language()))
        {
            return self.marked.passed_over.push(file.path);
        }
        let bytes = match bytes {
            _ if file.has_extension_in(&OTHER_ARCHIVES) => {
                return self.refuse(file, Refusal::OtherArchive);
            }
            Ok(_) if self.slices_spent > STUDENT_SLICES => {
                return self.refuse(file, Refusal::OverBudget);
            }
            Ok(bytes) => bytes,
            Err(refusal) => return self.refuse(file, refusal),
        };
        if file.is_source_for(&*self.assignment) {
            self.slices_spent += bytes.len() / BYTES_SIFTED_PER_SLICE
                + self.neighbours.bytes() / NEIGHBOURS_BYTES_PER_SLICE;
        }
        match self.neighbours.sift(&*self.assignment, &file, &bytes) {
            Ok(build) => {
                let code = build.code().clone();
                let check = check(self.assignment.clone(), build.into(), self.options);
                self.checking = Some((file.path, code, check));
            }
            Err(rejection) => self.reject(file, rejection),
        }
    }

    /// A file that was not looked into needs a person if its name says that it may be the submission.
    fn refuse(&mut self, file: File, refusal: Refusal) {
        if self.is_named_as_work(&file) || refusal == Refusal::OtherArchive {
            self.add_row(file.path, refusal.into(), None);
        } else if matches!(refusal, Refusal::TooLarge { .. }) {
            // No program is so large, so this is a document or a picture.
            self.dismiss(file, refusal.to_string());
        } else if self.parcel.is_loose {
            self.add_row(file.path, refusal.into(), None);
        } else {
            self.unseen.get_or_insert((file.path.clone(), refusal));
            self.marked.passed_over.push(file.path);
        }
    }

    /// A file that is no source fails, if it was meant as the submission.
    fn dismiss(&mut self, file: File, reason: String) {
        match self.parcel.is_loose || self.is_named_as_work(&file) {
            true => self.add_row(file.path, Report::refused(reason), None),
            false => self.marked.passed_over.push(file.path),
        }
    }

    fn is_named_as_work(&self, file: &File) -> bool {
        file.is_zip() || file.is_source_for(&*self.assignment)
    }

    /// A file that is not a submission gets a row if it is all that the student sent.
    fn reject(&mut self, file: File, rejection: Rejection) {
        match rejection.kind {
            RejectionKind::NotSource => self.dismiss(file, rejection.reason),
            RejectionKind::Data if !self.parcel.is_loose || self.parcel.may_be_data => {
                self.marked.passed_over.push(file.path);
            }
            _ if self.parcel.is_loose => {
                self.add_row(file.path, Report::refused(rejection.reason), rejection.code);
            }
            kind => {
                let is_broken = |kind| kind == RejectionKind::BrokenProgram;
                let is_nearer =
                    |(_, before): &(_, Rejection)| is_broken(kind) && !is_broken(before.kind);
                if self.nearest_miss.as_ref().is_none_or(is_nearer) {
                    self.nearest_miss = Some((file.path.clone(), rejection));
                }
                self.marked.passed_over.push(file.path);
            }
        }
    }

    fn add_row(&mut self, name: String, report: Report, code: Option<Code>) {
        self.marked.rows.push(Row { name, report, code });
        if self.marked.rows.len() == MAX_ROWS && !self.parcel.files.is_empty() {
            (self.marked.passed_over).extend(self.parcel.files.drain(..).map(|(path, _)| path));
            self.add_row(
                self.parcel.name.clone(),
                Refusal::TooManySubmissions.into(),
                None,
            );
        }
    }

    fn conclude(&mut self) -> Marked {
        let Marked {
            rows, passed_over, ..
        } = &mut self.marked;
        let programs = rows.iter().filter_map(|row| row.code.as_ref());
        let pieces = Vec::from_iter(programs.flat_map(|code| self.neighbours.paths_in(code)));
        passed_over.retain(|path| !pieces.contains(&&**path));
        passed_over.sort();
        if rows.iter().all(|row| row.report.is_starter)
            && let Some((path, refusal)) = self.unseen.take()
        {
            passed_over.retain(|other| *other != path);
            self.add_row(path, refusal.into(), None);
        }
        if self.marked.rows.is_empty() && !self.parcel.is_loose {
            let (found, code) = match (self.nearest_miss.take(), &self.marked.passed_over[..]) {
                (Some((path, miss)), _) => (format!("{path}: {}", miss.reason), miss.code),
                (None, []) => ("it is empty".into(), None),
                (None, [only]) => (format!("it holds only {only}"), None),
                (None, [first, rest @ ..]) => {
                    (format!("it holds {first} and {} more", rest.len()), None)
                }
            };
            let reason = format!("{} ({found})", self.assignment.no_submission());
            self.add_row(self.parcel.name.clone(), Report::refused(reason), code);
        }
        self.marked.rows.sort_by(|a, b| a.name.cmp(&b.name));
        std::mem::take(&mut self.marked)
    }
}
