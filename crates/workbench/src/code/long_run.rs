//! Where a run that goes on and on spends its time, so that an endless loop does not look like a hang.

use gridstep_language::{Debugger, Place};

const SLICES_A_SAMPLE: u64 = 16;
const FEWEST_SAMPLES: u64 = 32;
const MOST_CALLS: usize = 16;

/// It is counted in slices of work since the run last set off, so every computer says the same.
#[derive(Default)]
pub(super) struct LongRun {
    slices: u64,
    /// The lines of the calls that were under way, the outermost first, and then of the next step.
    paths: Vec<Vec<Place>>,
    report: Option<Report>,
    printed: u64,
}

pub(super) struct Report {
    /// The first and the last of the lines that it was seen on, if they are in one file.
    pub lines: Option<(Place, Place)>,
    pub is_printing: bool,
}

impl LongRun {
    pub fn report(&self) -> Option<&Report> {
        self.report.as_ref()
    }

    /// The budget of the next slice. It varies, or else each sample might meet a loop at the same line.
    pub fn budget(&self) -> u64 {
        50_000 - (self.slices % 1009).pow(2) % 1009
    }

    /// Notes a slice that has ended without a stop. Reports grow rarer, so that the status can be read.
    pub fn note_slice(&mut self, debugger: &dyn Debugger) {
        let timeline = debugger.timeline();
        // A replay is sure to end.
        if timeline.now < timeline.last {
            return;
        }
        self.slices += 1;
        if !self.slices.is_multiple_of(SLICES_A_SAMPLE) {
            return;
        }
        let sample = self.slices / SLICES_A_SAMPLE;
        let next_report = sample.next_power_of_two().max(FEWEST_SAMPLES);
        if next_report - sample >= FEWEST_SAMPLES {
            return;
        }
        let (printed, _) = debugger.console(0);
        if self.paths.is_empty() {
            self.printed = printed;
        }
        self.paths.push(path(debugger));
        if sample == next_report {
            self.report = Some(Report {
                lines: loop_in(&std::mem::take(&mut self.paths)),
                is_printing: printed > self.printed,
            });
        }
    }
}

fn path(debugger: &dyn Debugger) -> Vec<Place> {
    let (calls, left_out) = debugger.calls(MOST_CALLS);
    let callers = calls.iter().rev().filter(|_| left_out == 0);
    // Inside a trap, the trap's own line is the last that the program has reached.
    let next_step = (!debugger.is_mid_step()).then(|| debugger.site());
    let sites = callers.filter_map(|call| call.from).chain(next_step);
    let places = sites.filter_map(|site| site.place);
    Vec::from_iter(places.filter(|place| place.file != Place::SYSTEM_FILE))
}

/// The loop is in the outermost call whose line has changed.
fn loop_in(paths: &[Vec<Place>]) -> Option<(Place, Place)> {
    let paths = paths.iter().filter(|path| !path.is_empty());
    let first = paths.clone().next()?;
    let deepest = paths.clone().map(Vec::len).min()? - 1;
    let has_changed = |&depth: &usize| paths.clone().any(|path| path[depth] != first[depth]);
    let depth = (0..deepest).find(has_changed).unwrap_or(deepest);
    let mut places = paths.map(|path| path[depth]);
    let top = places.clone().min_by_key(|place| place.line)?;
    let bottom = places.clone().max_by_key(|place| place.line)?;
    (places.all(|place| place.file == top.file)).then_some((top, bottom))
}
