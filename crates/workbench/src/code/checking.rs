//! The student's check, which is kept current while its results are shown.

use std::rc::Rc;

use gridstep_document::Code;
use gridstep_marking::{Check, Report};

use crate::language::{CheckOptions, Language};

#[derive(Default)]
pub struct Checking {
    options: CheckOptions,
    progress: Progress,
    /// While a new check runs, this is the report before it, so that the list keeps still.
    report: Option<Rc<Report>>,
}

#[derive(Default)]
enum Progress {
    #[default]
    Due,
    Running(Box<dyn Check>),
    Done,
}

impl Checking {
    pub fn options(&self) -> &CheckOptions {
        &self.options
    }

    pub fn report(&self) -> Option<&Rc<Report>> {
        self.report.as_ref()
    }

    /// Whether the report is about the source as it is now.
    pub fn is_current(&self) -> bool {
        matches!(self.progress, Progress::Done)
    }

    pub(super) fn outdate(&mut self) {
        self.progress = Progress::Due;
    }

    pub(super) fn set_options(&mut self, options: CheckOptions) {
        self.options = options;
        self.outdate();
    }

    pub(super) fn work(&mut self, language: &dyn Language, code: &Code) {
        match &mut self.progress {
            Progress::Due => {
                self.progress = language
                    .check(code, &self.options)
                    .map_or(Progress::Done, Progress::Running)
            }
            Progress::Running(check) => {
                if let Some(report) = check.advance() {
                    (self.progress, self.report) = (Progress::Done, Some(report.into()));
                }
            }
            Progress::Done => {}
        }
    }
}
