//! Tells which language a class has handed in, so that nobody has to say.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use gridstep_document::open::is_c_file;
use gridstep_lc3::{Format, has_origin};
use gridstep_marking::{Class, File, Grader, Marking, Rejection, RejectionKind, Sifted};

/// So many students are enough to tell, and are looked at in a moment.
const STUDENTS_SURVEYED: usize = 25;

/// Whether a sample of the class, zips included, holds more files of C than of LC-3.
pub fn is_class_of_c(files: &[File]) -> bool {
    let survey = Arc::new(Survey::default());
    let Ok(class) = Class::new(files.to_vec(), &*survey) else {
        return false;
    };
    let gap = class.students.len().div_ceil(STUDENTS_SURVEYED);
    for student in class.students.into_iter().step_by(gap) {
        Marking::new(student, survey.clone()).finish();
    }
    survey.c_files.load(Relaxed) > survey.lc3_files.load(Relaxed)
}

/// A grader that checks nothing, and counts what it is shown.
#[derive(Default)]
struct Survey {
    c_files: AtomicUsize,
    lc3_files: AtomicUsize,
}

impl Grader for Survey {
    fn columns(&self) -> Vec<String> {
        Vec::new()
    }

    fn source_extensions(&self) -> &[&str] {
        &["asm", "c"]
    }

    fn object_extensions(&self) -> &[&str] {
        &[]
    }

    fn no_submission(&self) -> String {
        String::new()
    }

    fn sift(&self, name: &str, bytes: &[u8]) -> Sifted {
        if is_c_file(name, bytes) {
            self.c_files.fetch_add(1, Relaxed);
        } else if Format::named(name).is_some() || has_origin(&gridstep_text::decode(bytes)) {
            self.lc3_files.fetch_add(1, Relaxed);
        }
        Sifted::Rejected(Rejection {
            kind: RejectionKind::Data,
            reason: String::new(),
            code: None,
        })
    }
}
