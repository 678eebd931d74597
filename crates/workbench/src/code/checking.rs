//! The student's check, which is kept current while its results are shown.

use std::rc::Rc;

use gridstep_judge::Report;
use gridstep_judge::slices::Sliced;

#[derive(Default)]
pub struct Checking {
    progress: Progress,
    /// While a new check runs, this is the report before it, so that the list keeps still.
    report: Option<Rc<Report>>,
}

#[derive(Default)]
enum Progress {
    #[default]
    Due,
    Running(Sliced<Report>),
    Done,
}

impl Checking {
    pub fn report(&self) -> Option<&Rc<Report>> {
        self.report.as_ref()
    }

    /// Whether the report is about the source as it is now.
    pub fn is_current(&self) -> bool {
        matches!(self.progress, Progress::Done)
    }

    pub(super) fn is_due(&self) -> bool {
        matches!(self.progress, Progress::Due)
    }

    pub(super) fn outdate(&mut self) {
        self.progress = Progress::Due;
    }

    pub(super) fn start(&mut self, check: Sliced<Report>) {
        self.progress = Progress::Running(check);
    }

    pub(super) fn advance(&mut self) {
        if let Progress::Running(check) = &mut self.progress
            && let Some(report) = check.advance()
        {
            (self.progress, self.report) = (Progress::Done, Some(report.into()));
        }
    }
}
