//! Judges a C program, or some of its functions, on a case.

mod blame;
mod by_hand;
mod driver;
mod fields;
mod files;
mod printing;
mod rules;
mod solution;
mod told;
mod unwritten;

use std::sync::OnceLock;

use gridstep_c::{Compilation, Debugger, Driven, Outline, Setup};
use gridstep_judge::c::{End, Harness, Limits, Ran, reads_garbage};
use gridstep_judge::output::{MAX_OUTPUT, too_much_output};
use gridstep_judge::slices::pause;
use gridstep_judge::{Build, Loaded, Unchecked};
use gridstep_language::{Diagnostic, Finding, Place};
use gridstep_lc3::machine::Console;
use gridstep_text::{Encoding, capitalised, grouped, quote};

use super::Exercise;
use super::constraints::Use;
use super::engine::{InHarness, Running};
use super::outcome::{Complaint, Outcome, wrong_output};
use super::part::{OwnCase, OwnPart};
use driver::{Driver, is_in_driver};
use unwritten::{no_function, undefined_in};

pub(super) use fields::{CCase, CPart};
pub(super) use files::CaseFile;
pub(super) use printing::Shares;
pub(super) use told::Told;

/// A program that is ready to be run whole, or to be compiled with the code of each case.
pub(super) struct CSubject<'a> {
    exercise: Exercise,
    build: &'a Build,
    /// It has no program if it lacks a `main`, or has an error in that.
    whole: Compilation,
    harness: Harness,
    /// Chooses the garbage in unset memory.
    seed: u32,
    outline: OnceLock<Outline>,
    /// The first mistake that was met in the lecturer's own code.
    mistake: Option<Unchecked>,
}

impl InHarness for CSubject<'_> {
    fn run<'a>(
        &'a mut self,
        part: &'a OwnPart,
        case: &'a OwnCase,
        steps: u64,
    ) -> Running<'a, Outcome> {
        Box::pin(async move {
            let mut outcome = self.run_as_a_whole(part, case, steps).await;
            if let (None, Some(shares)) = (&outcome.complaint, &outcome.shares) {
                outcome.complaint = self.imitation((part, case), shares, steps).await;
            }
            outcome
        })
    }

    fn debug(
        mut self: Box<Self>,
        part: &OwnPart,
        case: &OwnCase,
        outcome: &Outcome,
    ) -> Result<Loaded, String> {
        if let Err(outcome) = self.prepare(Driver::new(part, case).as_ref()) {
            return Err(outcome.complaint.unwrap_or_default().words);
        }
        let setup = self.setup(case, outcome.garbage_seed);
        Ok(self.harness.debug(setup, &case.input))
    }

    fn recurses<'a>(
        &'a mut self,
        part: &'a OwnPart,
        case: &'a OwnCase,
        routine: &'a str,
    ) -> Running<'a, bool> {
        Box::pin(self.calls_itself(part, case, routine))
    }

    fn place_of(&self, routine: &str) -> Option<Place> {
        Some(self.outline().find(routine)?.place)
    }

    fn uses<'a>(&'a self, part: &'a OwnPart) -> Running<'a, [Vec<Use>; 2]> {
        Box::pin(self.written_and_reached(part))
    }

    fn warnings(&self) -> Vec<String> {
        gridstep_judge::c::warnings(self.build, self.exercise.makeup()).collect()
    }

    fn unwritten_function(&self) -> Option<String> {
        let mut errors = self.build.compilation().diagnostics.iter();
        let first = errors.find(|one| self.exercise.awaits(one))?;
        Some(self.build.in_words(first))
    }

    fn prints_to_fill(&self, part: &OwnPart, case: &OwnCase, shares: &Shares) -> Option<String> {
        let is_needed = case.c.prints.is_none() && self.needs_prints(part, case, shares);
        is_needed.then(|| shares.needed_in(case))
    }

    fn check_fairness(&self, has_passed: bool) -> Result<(), Unchecked> {
        if !has_passed {
            self.harness.check_limits(self.build)?;
        }
        self.mistake.clone().map_or(Ok(()), Err)
    }
}

impl<'a> CSubject<'a> {
    pub fn new(exercise: &Exercise, build: &'a Build, seed: u32) -> Result<Self, Unchecked> {
        let (outline, whole) = (OnceLock::new(), exercise.compile_whole(build));
        if let Some(doubt) = exercise.doubt_about_provided_files(build, &whole) {
            return Err(doubt);
        }
        let harness = match Harness::of(build, &whole) {
            Err(_) if exercise.supplies_main() => {
                let outline = outline.get_or_init(|| Outline::of(&build.code().files));
                Harness::of(build, &exercise.without_main(build, outline))
            }
            whole => whole,
        }?;
        Ok(CSubject {
            exercise: exercise.clone(),
            build,
            whole,
            harness,
            seed,
            outline,
            mistake: None,
        })
    }

    pub fn outline(&self) -> &Outline {
        (self.outline).get_or_init(|| Outline::of(&self.build.code().files))
    }

    /// Judges all but who printed what. A program that reads unset memory must pass with garbage
    /// there too, and not only by luck.
    async fn run_as_a_whole(&mut self, part: &OwnPart, case: &OwnCase, steps: u64) -> Outcome {
        let driver = Driver::new(part, case);
        if driver.is_some() {
            // Compiling it takes a slice.
            pause().await;
        }
        let doubt = match self.prepare(driver.as_ref()) {
            Ok(doubt) => doubt,
            Err(outcome) => return *outcome,
        };
        let mut with_zeros = self.run_once(part, case, None, steps).await;
        if let (Some(complaint), Some(driver), Some(doubt)) =
            (&mut with_zeros.complaint, &driver, doubt)
        {
            if matches!(doubt.code, "format" | "pointer-mix-up") {
                self.note_doubt(driver, &doubt);
            }
            if complaint.line.is_none() {
                driver.add_doubt(complaint, (self.build, self.outline()), &doubt);
            }
        }
        if with_zeros.complaint.is_some() || !with_zeros.findings.iter().any(reads_garbage) {
            return with_zeros;
        }
        let with_garbage = (self.run_once(part, case, Some(u64::from(self.seed) + 1), steps)).await;
        match with_garbage.complaint {
            None => with_zeros,
            Some(_) => with_garbage,
        }
    }

    fn driven(&self, driver: &Driver) -> Driven<'_> {
        driver.after(self.build, self.exercise.makeup(), self.outline())
    }

    /// Puts a case's program in the harness. It gives what the compiler doubts about the calls in
    /// the case's code, which is the likely cause of any failure.
    fn prepare(&mut self, driver: Option<&Driver>) -> Result<Option<Diagnostic>, Box<Outcome>> {
        let build = self.build;
        let Some(driver) = driver else {
            let whole = gridstep_judge::c::program(build, &self.whole);
            let whole = whole.map_err(|error| Outcome::failed(Complaint::new(error.reason)))?;
            self.harness.switch_to(whole);
            return Ok(None);
        };
        if let Some(name) = self.exercise.told().left_to_library(driver, self.outline()) {
            let complaint = no_function(name, (build, self.outline()), [].into_iter());
            return Err(Outcome::failed(complaint).into());
        }
        let compilation = self.driven(driver).compile(self.exercise.awaited());
        let Some(program) = compilation.program else {
            return Err(self.misfit(driver, &compilation).into());
        };
        self.harness.switch_to(program);
        let mut warnings = compilation.diagnostics.into_iter();
        Ok(warnings.find(|warning| driver.is_about_call(build, self.outline(), warning)))
    }

    fn note_doubt(&mut self, driver: &Driver, found: &Diagnostic) {
        if self.mistake.is_none() {
            self.mistake = self.doubt_about_case(driver, found);
        }
    }

    fn misfit(&mut self, driver: &Driver, compilation: &Compilation) -> Outcome {
        let (build, errors) = (self.build, errors_of(compilation));
        if let Some(first) = errors.first() {
            self.note_doubt(driver, first);
        }
        Outcome {
            code_error: errors.first().map(|&error| Diagnostic {
                line: driver.line_in_file(build, error),
                message: format!(
                    "the case's code does not compile with the solution: {}",
                    error.message
                ),
                ..error.clone()
            }),
            ..Outcome::failed(driver.misfit(build, self.outline(), &errors))
        }
    }

    fn setup(&self, case: &OwnCase, garbage_seed: Option<u64>) -> Setup {
        Setup {
            garbage_seed,
            ..self
                .exercise
                .setup_for(case, self.harness.program().encoding)
        }
    }

    async fn run_once(
        &mut self,
        part: &OwnPart,
        case: &OwnCase,
        garbage_seed: Option<u64>,
        steps: u64,
    ) -> Outcome {
        let limits = Limits {
            steps,
            output: MAX_OUTPUT,
        };
        let mut setup = self.setup(case, garbage_seed);
        let has_shares = self.has_shares(case);
        if has_shares {
            setup.own_files = self.exercise.makeup().own_files(self.build.code()).count();
        }
        let (mut ran, exited) = self
            .harness
            .run_to_inspect(setup, &case.input, limits)
            .await;
        // The lines of the case's code are not the student's, so they are never quoted as such.
        for finding in &mut ran.findings {
            finding
                .site
                .place
                .take_if(|place| is_in_driver(self.build, *place));
        }
        let encoding = self.harness.program().encoding;
        let output = shown(&ran.output, encoding);
        let written = |name: &String| {
            Some(CaseFile::written(
                name,
                exited.as_ref()?.file(name)?,
                encoding,
            ))
        };
        Outcome {
            complaint: match &exited {
                Some(debugger) => self.wrong_result(part, case, debugger, &output),
                None => Some(self.bad_end(&ran, steps)),
            },
            has_finished: ran.end.has_exited(),
            is_endless: ran.end.is_endless(),
            written: case.c.writes_to_fill.iter().filter_map(written).collect(),
            shares: (exited.as_ref().filter(|_| has_shares)).map(|own| Shares::of(own, self.build)),
            output,
            findings: ran.findings,
            garbage_seed,
            ..Outcome::default()
        }
    }

    fn bad_end(&self, ran: &Ran, limit: u64) -> Complaint {
        let fault = ran.findings.last();
        if let Some(name) = fault.and_then(|fault| undefined_in(fault.code, &fault.message)) {
            let errors = self.build.compilation().diagnostics.iter();
            return no_function(name, (self.build, self.outline()), errors);
        }
        let words = match ran.end {
            End::TooMuchOutput => too_much_output(),
            End::OutOfTime => format!(
                "it is still running after {} steps, so it loops forever or is too slow",
                grouped(limit)
            ),
            _ => return self.explained(Complaint::new("it crashes"), fault),
        };
        let help = "check that each loop ends, and that it stops at the end of the input";
        let complaint = Complaint {
            help: Some(help.into()),
            line: ran.place.and_then(|place| self.build.line(place)),
            ..Complaint::new(words)
        };
        let stuck = ran.findings.iter().find(|one| one.code == "stuck-input");
        self.explained(complaint, stuck)
    }

    /// The first thing that is wrong with a run that has exited.
    fn wrong_result(
        &self,
        part: &OwnPart,
        case: &OwnCase,
        debugger: &Debugger,
        output: &str,
    ) -> Option<Complaint> {
        let (build, encoding) = (self.build, debugger.program().encoding);
        let wrong_status = || {
            // A shell sees only the low byte, so `return -1` gives 255.
            let (wanted, status) = (case.c.exit?, debugger.exit_code()? as u8);
            (wanted != status).then(|| {
                Complaint::new(format!(
                    "its exit status should be {wanted}, but is {status}"
                ))
            })
        };
        let wrong_file = || {
            let mut names =
                (case.c.writes.iter().map(|file| &file.name)).chain(&case.c.writes_to_fill);
            if let Some(name) = names.find(|name| debugger.file(name).is_none()) {
                return Some(Complaint::new(format!(
                    "it should write the file {}, but does not",
                    quote(name)
                )));
            }
            (case.c.writes.iter())
                .find_map(|file| file.complaint(debugger.file(&file.name)?, case.compare, encoding))
        };
        // A case may test that a function gives up, and then asks for a status that says so.
        let early_exit = debugger
            .early_exit()
            .filter(|_| case.c.exit.unwrap_or(0) == 0);
        if let Some(place) = early_exit {
            return Some(Complaint {
                help: Some("use `return` to go back to the caller, in place of `exit`".into()),
                line: build.line(place),
                ..Complaint::new("it ends the program before the case's code has finished")
            });
        }
        let with_advice = |mut wrong: Complaint| {
            if output.is_empty() && !debugger.error_writes().is_empty() {
                wrong.help =
                    Some("it wrote to `stderr`, which is not judged, so use `printf`".into());
            }
            wrong
        };
        if let Some(wrong) = wrong_output(case, output)
            .map(with_advice)
            .or_else(wrong_status)
            .or_else(wrong_file)
        {
            return Some(self.explained(wrong, debugger.findings().first()));
        }
        let words = debugger.leaks_in_words().filter(|_| part.c.fails_leaks)?;
        Some(Complaint {
            help: Some("call `free` on each block once it is no longer needed".into()),
            line: (debugger.leaks().iter()).find_map(|leak| build.line(leak.place)),
            ..Complaint::new(words)
        })
    }

    fn explained(&self, complaint: Complaint, finding: Option<&Finding>) -> Complaint {
        match finding {
            Some(finding) => Complaint {
                words: format!("{}. {}", complaint.words, capitalised(&finding.message)),
                help: Some(finding.help.clone()),
                line: finding.site.place.and_then(|place| self.build.line(place)),
                ..complaint
            },
            None => complaint,
        }
    }
}

impl Exercise {
    fn setup_for(&self, case: &OwnCase, encoding: Encoding) -> Setup {
        Setup {
            files: given_files(case, encoding),
            arguments: case.c.args.clone(),
            command: self.command(),
            ..Setup::default()
        }
    }

    /// A usage message may print `argv[0]`, so it is what `make` would call the program.
    fn command(&self) -> Option<String> {
        let provided = self.provided_main().map(|file| &file.name);
        let mut names = provided.into_iter().chain(&self.makeup().submitted);
        Some(format!(
            "./{}",
            names.find_map(|name| name.strip_suffix(".c"))?
        ))
    }

    /// A program with its `main` set aside, and with errors only in its own files.
    fn without_main(&self, build: &Build, outline: &Outline) -> Compilation {
        let driven = Driven::new(&build.code().files, 0, outline, driver::EMPTY);
        let mut compilation = driven.compile(self.awaited());
        if (compilation.diagnostics.iter()).any(|one| is_in_driver(build, one.place())) {
            (compilation.diagnostics).clone_from(&build.compilation().diagnostics);
        }
        compilation
    }
}

fn shown(output: &[u8], encoding: Encoding) -> String {
    match encoding {
        Encoding::UTF_8 => Console::decode(output),
        _ => encoding.show(output),
    }
}

fn given_files(case: &OwnCase, encoding: Encoding) -> Vec<(String, Vec<u8>)> {
    let file = |file: &CaseFile| (file.name.clone(), file.bytes(encoding));
    case.c.files.iter().map(file).collect()
}

fn errors_of(compilation: &Compilation) -> Vec<&Diagnostic> {
    (compilation.diagnostics.iter().filter(|one| one.is_error())).collect()
}
