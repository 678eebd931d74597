//! Runs a C program on one case after another, within limits that count steps.

use std::sync::Arc;

use gridstep_c::{Compilation, Debugger, Interactive, LoopSearch, Program, Setup};
use gridstep_language::{Finding, Goal, Place, Stop};

use crate::slices::pause;
use crate::{Build, Loaded, Unchecked};

/// The steps between two looks at the limits.
const BURST: u64 = 5_000;
/// The steps in a slice of a few milliseconds.
const SLICE: u64 = 40_000;
/// Starting a run and judging its output cost about as much as this many steps.
const STEPS_TO_START: u64 = 1_000;
/// A stop at a breakpoint costs about as much as this many steps.
const STEPS_TO_STOP: u64 = 10;

const BEYOND_HEAP: &str = "it asks for more memory than Gridstep's heap of 64 MB holds";
const BEYOND_STACK: &str = "its calls go deeper than Gridstep allows";
const BEYOND_FILES: &str = "its files are larger, or more, than Gridstep allows";

/// It runs on Gridstep's own machine, where the program can reach no real file.
pub struct Harness {
    program: Arc<Program>,
    /// The steps of all runs so far.
    spent: u64,
    spent_at_pause: u64,
    /// Where a run first met a limit of the machine's own, and that limit in words.
    limit_reached: Option<(Option<Place>, &'static str)>,
    /// The steps of the longest run that did not end, and the loop that it was in.
    longest_endless: (u64, Option<Place>),
}

#[derive(Clone, Copy)]
pub struct Limits {
    pub steps: u64,
    /// In bytes.
    pub output: usize,
}

/// What happened in a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ran {
    pub end: End,
    pub output: Vec<u8>,
    pub steps: u64,
    /// The warnings, and then the fault if it crashed.
    pub findings: Vec<Finding>,
    /// The line that it had reached at the end. If it was endless, that of the loop's condition.
    pub place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// `error` is the exit status in words, unless it is zero. That alone fails nothing, because
    /// a `void main` may return anything.
    Exited {
        error: Option<String>,
    },
    /// How it crashed: "signal: 11 (SIGSEGV)".
    Crashed(String),
    OutOfTime,
    TooMuchOutput,
}

impl Harness {
    /// A retry is not done in slices, so it must be over before anyone notices the wait.
    pub const STEPS_FOR_A_RETRY: u64 = 60_000;

    pub fn new(build: &Build) -> Result<Harness, Unchecked> {
        Harness::of(build, build.compilation())
    }

    /// As [`Harness::new`], where the files have been compiled in another way.
    pub fn of(build: &Build, compilation: &Compilation) -> Result<Harness, Unchecked> {
        Ok(Harness {
            program: super::program(build, compilation)?,
            spent: 0,
            spent_at_pause: 0,
            limit_reached: None,
            longest_endless: (0, None),
        })
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    /// Runs this one from now on. It must be made of the same files, and perhaps a driver.
    pub fn switch_to(&mut self, program: Arc<Program>) {
        self.program = program;
    }

    /// Refuses to fail a program that was stopped where a real machine would have gone on. The
    /// fault's own words are left out, since they may quote a hidden case.
    pub fn check_limits(&self, build: &Build) -> Result<(), Unchecked> {
        self.limit_reached.map_or(Ok(()), |(place, words)| {
            let place = place.filter(|place| place.file < build.code().files.len());
            Err(Unchecked::by_gridstep(build.placed(place, words)))
        })
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// The program paused at its start, with all its input typed.
    pub fn enter(&self, setup: Setup, input: &str) -> Debugger {
        let mut debugger = Debugger::new(self.program.clone(), setup);
        debugger.type_text(input);
        debugger.end_input();
        debugger.set_goal(Goal::Continue);
        debugger
    }

    /// Sets a case up for a person to step through.
    pub fn debug(&self, setup: Setup, input: &str) -> Loaded {
        Loaded::new(Interactive::for_case(self.enter(setup, input)))
    }

    pub async fn run(&mut self, setup: Setup, input: &str, limits: Limits) -> Ran {
        self.run_to_inspect(setup, input, limits).await.0
    }

    /// As [`Harness::run`], and it also gives the machine of a program that has exited.
    pub async fn run_to_inspect(
        &mut self,
        setup: Setup,
        input: &str,
        limits: Limits,
    ) -> (Ran, Option<Debugger>) {
        let mut debugger = self.enter(setup.clone(), input);
        let start = debugger.work();
        let end = self.finish(&mut debugger, limits).await;
        self.spend(STEPS_TO_START).await;
        let mut ran = Ran {
            output: debugger.output().to_vec(),
            steps: debugger.work() - start,
            findings: debugger.findings().to_vec(),
            place: debugger.place(),
            end,
        };
        if ran.end.is_endless() {
            ran.place = self.endless_loop(debugger).await;
            return (ran, None);
        }
        let limit = match debugger.short_of_heap() {
            Some(place) => Some((Some(place), BEYOND_HEAP)),
            None if debugger.short_of_files() => Some((None, BEYOND_FILES)),
            None => has_full_stack(&debugger).then_some((ran.place, BEYOND_STACK)),
        };
        if self.limit_reached.is_none() && limit.is_some() {
            // No machine is large enough for a program that allocates or recurses for ever.
            let mut again = self.enter(setup, input);
            again.stretch_limits();
            if !self.finish(&mut again, limits).await.is_endless() && !has_full_stack(&again) {
                self.limit_reached = limit;
            }
        }
        let exited = ran.end.has_exited().then_some(debugger);
        (ran, exited)
    }

    async fn finish(&mut self, debugger: &mut Debugger, limits: Limits) -> End {
        let start = debugger.work();
        loop {
            let before = debugger.work();
            let stop = debugger.run(BURST.min(limits.steps - (before - start)));
            self.spend(debugger.work() - before).await;
            match stop {
                Stop::Fault(fault) => {
                    if fault.code == "limit" && self.limit_reached.is_none() {
                        let words = "a call there has more to do than Gridstep allows in one step";
                        self.limit_reached = Some((fault.site.place, words));
                    }
                    break End::Crashed(fault.message);
                }
                _ if debugger.output().len() > limits.output => break End::TooMuchOutput,
                Stop::Halted => {
                    let status = debugger.exit_code().filter(|&status| status != 0);
                    let error = status.map(|status| format!("exit status: {status}"));
                    break End::Exited { error };
                }
                _ if debugger.work() - start >= limits.steps => break End::OutOfTime,
                _ => {}
            }
        }
    }

    /// Whether a function calls itself within this many steps, directly or through others.
    pub async fn recurses(
        &mut self,
        setup: Setup,
        input: &str,
        function: &str,
        steps: u64,
    ) -> bool {
        let Some(entry) = self.program.entry_of(function) else {
            return false;
        };
        let mut debugger = self.enter(setup, input);
        debugger.set_breakpoints(&[(entry, String::new())]);
        let end = debugger.work() + steps;
        while debugger.work() < end {
            let before = debugger.work();
            let stop = debugger.run(BURST);
            self.spend(debugger.work() - before + STEPS_TO_STOP).await;
            if debugger.is_in_recursion(function) {
                return true;
            }
            if !matches!(stop, Stop::Breakpoint | Stop::Budget) {
                break;
            }
        }
        false
    }

    async fn endless_loop(&mut self, debugger: Debugger) -> Option<Place> {
        let (steps, mut search) = (debugger.work(), LoopSearch::new(debugger));
        while !search.advance(SLICE) {
            pause().await;
        }
        let innermost = search.places().next();
        if steps >= self.longest_endless.0 {
            self.longest_endless = (steps, innermost);
        }
        // A run with a lower limit may be too short for an inner loop that a longer run saw end.
        let known = |&place: &Place| Some(place) == self.longest_endless.1;
        search.places().find(known).or(innermost)
    }

    async fn spend(&mut self, steps: u64) {
        self.spent += steps;
        if self.spent - self.spent_at_pause >= SLICE {
            self.spent_at_pause = self.spent;
            pause().await;
        }
    }
}

impl End {
    pub fn has_exited(&self) -> bool {
        matches!(self, End::Exited { .. })
    }

    /// Whether it was stopped at one of its limits.
    pub fn is_endless(&self) -> bool {
        matches!(self, End::OutOfTime | End::TooMuchOutput)
    }
}

fn has_full_stack(debugger: &Debugger) -> bool {
    (debugger.findings().last()).is_some_and(|fault| fault.code == "stack-overflow")
}

/// Whether a finding says that the program read memory that it never set, or does not own.
pub fn reads_garbage(finding: &Finding) -> bool {
    matches!(finding.code, "unset-value" | "out-of-bounds")
}
