//! Runs a C program on a case.

use std::sync::Arc;

use gridstep_c::{Debugger, Finding, Goal, Place, Program, Setup, Stop};
use gridstep_lc3::machine::Console;
use gridstep_marking::QuotedLine;
use gridstep_text::grouped;

use super::part::OwnCase;
use super::runner::{Outcome, Problem, too_much_output, wrong_output};
use super::{MAX_OUTPUT, Options};
use crate::Code;
use crate::blocks::{SLICE, compile, placed, reads_garbage};
use crate::slices::pause;

pub(super) struct Runner {
    code: Code,
    program: Arc<Program>,
    /// The compiler's warnings.
    pub warnings: Vec<String>,
    garbage_seed: u64,
}

impl Runner {
    pub fn new(code: &Code, options: &Options) -> Result<Runner, String> {
        let (program, warnings) = compile(code)?;
        Ok(Runner {
            code: code.clone(),
            program,
            warnings,
            garbage_seed: u64::from(options.seed) + 1,
        })
    }

    pub fn setup(&self, case: &OwnCase, has_garbage: bool) -> Setup {
        let file = |(name, text): &(String, String)| (name.clone(), text.clone().into_bytes());
        Setup {
            files: case.files.iter().map(file).collect(),
            garbage_seed: has_garbage.then_some(self.garbage_seed),
        }
    }

    /// A program that reads unset memory must pass with garbage there too, and not only by luck.
    pub async fn run(&self, case: &OwnCase, limit: u64) -> Outcome {
        let (with_zeros, findings) = self.attempt(case, limit, false).await;
        if with_zeros.problem.is_some() || !findings.iter().any(reads_garbage) {
            return with_zeros;
        }
        let (with_garbage, _) = self.attempt(case, limit, true).await;
        match with_garbage.problem {
            Some(_) => with_garbage,
            None => with_zeros,
        }
    }

    async fn attempt(
        &self,
        case: &OwnCase,
        limit: u64,
        has_garbage: bool,
    ) -> (Outcome, Vec<Finding>) {
        let mut debugger = Debugger::new(self.program.clone(), self.setup(case, has_garbage));
        debugger.type_input(case.input.as_bytes());
        debugger.end_input();
        debugger.set_goal(Goal::Continue);
        let mut left = limit;
        let stop = loop {
            let budget = left.min(SLICE);
            let stop = debugger.run(budget);
            left -= budget;
            pause().await;
            let has_ended = matches!(stop, Stop::Halted | Stop::Fault(_));
            if has_ended || left == 0 || debugger.output().len() > MAX_OUTPUT {
                break stop;
            }
        };
        let (output, findings) = (Console::decode(debugger.output()), debugger.findings());
        let is_flood = debugger.output().len() > MAX_OUTPUT;
        let endless = |words| Problem {
            words,
            help: Some(
                "check that each loop ends, and that it stops at the end of the input".into(),
            ),
            line: self.quote(debugger.place()),
        };
        let explained = |problem: Problem, finding: &Finding| Problem {
            help: Some(finding.help.clone()),
            line: self.quote(finding.place),
            words: format!(
                "{}. {}",
                problem.words,
                gridstep_text::capitalised(&finding.message)
            ),
        };
        let problem = match &stop {
            Stop::Fault(fault) => Some(explained(Problem::new("it crashes"), fault)),
            _ if is_flood => Some(endless(too_much_output())),
            Stop::Halted => wrong_output(case, &output).map(|problem| match findings.first() {
                Some(finding) => explained(problem, finding),
                None => problem,
            }),
            _ => Some(endless(format!(
                "it is still running after {} steps, so it seems to loop forever",
                grouped(limit)
            ))),
        };
        let warning = |one: &Finding| {
            (
                one.place.map(|place| place.line),
                placed(&self.code, one.place, &one.message),
            )
        };
        let outcome = Outcome {
            problem,
            has_finished: matches!(stop, Stop::Halted) && !is_flood,
            is_endless: !matches!(stop, Stop::Halted | Stop::Fault(_)),
            output,
            values: Vec::new(),
            warnings: findings.iter().map(warning).collect(),
            has_garbage,
        };
        (outcome, findings.to_vec())
    }

    fn quote(&self, place: Option<Place>) -> Option<QuotedLine> {
        let Place { file, line } = place?;
        let file = self.code.files.get(file)?;
        QuotedLine::new(&file.name, &file.text, line)
    }
}
