//! The C machine behind the debugger's face.

use std::cell::OnceCell;
use std::sync::Arc;

use gridstep_c::{self as c, Place, Program, Setup, Variable};
use gridstep_course::blocks::{self, Follower};
use gridstep_document::Code;
use gridstep_grid::{Level, Picture, Play};
use gridstep_text::sentence;

use crate::code::{Request, Tab};
use crate::language::{
    Debugger, Finding, Frame, Goal, LastWrite, LiveBoard, Site, SourceLine, Stop, Stops, Timeline,
};
use crate::{Notice, Tone};

/// What Ctrl+D types.
const END_OF_INPUT: char = '\x04';

pub struct CDebugger {
    machine: c::Debugger,
    program: Arc<Program>,
    file_names: Vec<String>,
    /// Whether it runs one of the checker's cases.
    is_case: bool,
    /// The level that a Blocks program is given.
    level: Option<Level>,
    /// Finding the board takes a trial run, so it waits until the board is first drawn.
    follower: OnceCell<Follower>,
    /// As on a terminal, the program gets a line only once Enter has ended it.
    typed_line: String,
    /// The variables as they were when the machine last set off.
    before: Vec<Scope>,
}

/// The variables of one call, or the globals.
pub struct Scope {
    /// The function and the number of calls around it. The globals have neither.
    pub call: Option<(String, usize)>,
    pub variables: Vec<Variable>,
}

impl CDebugger {
    pub(super) fn new(
        program: Arc<Program>,
        setup: Setup,
        code: &Code,
        level: Option<Level>,
    ) -> Self {
        Self {
            machine: c::Debugger::new(program.clone(), setup),
            is_case: false,
            program,
            file_names: code.files.iter().map(|file| file.name.clone()).collect(),
            level,
            follower: OnceCell::new(),
            typed_line: String::new(),
            before: Vec::new(),
        }
    }

    /// A run of one of a checker's cases, which has all its input already. An error is a sentence.
    pub(crate) fn in_case(
        code: &Code,
        setup: Setup,
        input: &str,
        level: Option<Level>,
    ) -> Result<Self, String> {
        let program = (c::compile(&blocks::sources(code)).program)
            .ok_or("Fix the errors in the source first.")?;
        let mut debugger = Self::new(program, setup, code, level);
        debugger.is_case = true;
        debugger.machine.type_input(input.as_bytes());
        debugger.machine.end_input();
        Ok(debugger)
    }

    /// The innermost call first, and the globals last.
    pub fn scopes(&self) -> Vec<Scope> {
        let depths = (0..self.machine.depth()).rev();
        let calls = self.machine.frames().into_iter().zip(depths);
        let calls = calls.map(|(frame, depth)| Scope {
            call: Some((frame.function, depth)),
            variables: frame.variables,
        });
        calls
            .chain([Scope {
                call: None,
                variables: self.machine.globals(),
            }])
            .collect()
    }

    /// A variable as it was when the machine last set off, if it existed then.
    pub fn earlier(&self, scope: &Scope, name: &str) -> Option<&Variable> {
        let earlier = self
            .before
            .iter()
            .find(|earlier| earlier.call == scope.call)?;
        earlier
            .variables
            .iter()
            .rfind(|variable| variable.name == name)
    }

    fn place_of(&self, file: &str, line: usize) -> Option<Place> {
        Some(Place {
            file: self.file_names.iter().position(|name| name == file)?,
            line,
        })
    }

    fn site_of(&self, place: Option<Place>) -> Site {
        let line = |place: Place| SourceLine {
            file: self.file_names[place.file].clone(),
            number: place.line,
        };
        Site {
            line: place.map(line),
            address: "the library".into(),
        }
    }

    fn finding(&self, found: c::Finding) -> Finding {
        Finding {
            code: found.code,
            site: self.site_of(found.place),
            text: format!("{} {}", sentence(&found.message), sentence(&found.help)),
            cure: None,
        }
    }

    fn ending(&self) -> Notice {
        let play = self.level.as_ref().and_then(|level| Play::of(level).ok());
        match (
            play.map(|play| play.output(play.len())),
            self.machine.exit_code(),
        ) {
            (Some(report), _) if report.as_bytes() == self.machine.output() => Notice::new(
                Tone::Good,
                "The program has ended, and its report is right for this level.",
            ),
            (Some(_), _) => Notice::new(
                Tone::Warning,
                "The program has ended, but its report is not the right one.",
            )
            .offering("See why", Request::ShowTab(Tab::Check)),
            (None, Some(status)) if status != 0 => Notice::news(format!(
                "The program has ended, with the exit status {status}."
            )),
            (None, _) => Notice::new(Tone::Good, "The program has ended."),
        }
    }
}

impl Debugger for CDebugger {
    fn aim(&mut self, goal: Goal) -> Result<(), String> {
        let goal = match goal {
            Goal::Continue => c::Goal::Continue,
            Goal::StepInto => c::Goal::StepInto,
            Goal::StepOver => c::Goal::StepOver,
            Goal::StepOut => c::Goal::StepOut,
            Goal::StepBack => c::Goal::StepBack,
            Goal::RunBack => c::Goal::RunBack,
            Goal::Seek(step) => c::Goal::Seek(step),
            Goal::RunTo(SourceLine { file, number }) => {
                let is_new = || format!("{file} is newer than this run. Press Reset first.");
                c::Goal::RunTo(self.place_of(&file, number).ok_or_else(is_new)?)
            }
        };
        self.before = self.scopes();
        // A plain run goes on after a warning, as it would when compiled, and tells of it at the end.
        self.machine.pause_on_warnings = self.is_case || goal != c::Goal::Continue;
        self.machine.set_goal(goal);
        Ok(())
    }

    fn run(&mut self, budget: u64) -> Option<Stop> {
        /// A statement takes about as long as this many of a simple machine's instructions.
        const INSTRUCTIONS_A_STEP: u64 = 10;
        Some(
            match self.machine.run(budget.div_ceil(INSTRUCTIONS_A_STEP)) {
                c::Stop::Budget => return None,
                c::Stop::Done => Stop::Paused,
                c::Stop::Halted => Stop::Halted,
                c::Stop::Input => Stop::Input,
                c::Stop::Breakpoint => Stop::Breakpoint,
                c::Stop::Watch {
                    path,
                    old,
                    new,
                    writer,
                } => Stop::Watch {
                    name: path,
                    old,
                    new,
                    writer: writer.map(|place| self.site_of(Some(place))),
                },
                c::Stop::Warning(found) => Stop::Warning(self.finding(found)),
                c::Stop::Fault(found) => Stop::Fault(self.finding(found)),
            },
        )
    }

    fn run_one_step(&mut self) -> Option<Stop> {
        self.run(1)
    }

    fn set_stops(&mut self, stops: &Stops) {
        let breakpoints: Vec<_> = (stops.breakpoints.iter())
            .filter_map(|point| {
                Some((
                    self.place_of(&point.file, point.line)?,
                    point.condition.clone(),
                ))
            })
            .collect();
        self.machine.set_breakpoints(&breakpoints);
        self.machine.set_watches(stops.watches);
        for finding in stops.muted {
            if let Some(place) = finding
                .site
                .line
                .as_ref()
                .and_then(|line| self.place_of(&line.file, line.number))
            {
                self.machine.mute(finding.code, place);
            }
        }
    }

    fn doubt_condition(&self, condition: &str) -> Option<String> {
        c::check_condition(condition)
            .err()
            .map(|error| sentence(&error))
    }

    fn describe_stop(&self, stop: &Stop) -> Option<Notice> {
        match stop {
            Stop::Halted => Some(self.ending()),
            Stop::Input => {
                let notice = Notice::new(
                    Tone::Waiting,
                    "Waiting for input. Type a line, then press Enter.",
                );
                Some(notice.offering("End the input", Request::Type(END_OF_INPUT.into())))
            }
            _ => None,
        }
    }

    fn passed_warnings(&self) -> Vec<(u64, Finding)> {
        let warnings = self
            .machine
            .findings()
            .iter()
            .filter(|found| found.kind == c::FindingKind::Warning);
        warnings
            .map(|found| (found.step, self.finding(found.clone())))
            .collect()
    }

    fn timeline(&self) -> Timeline {
        Timeline {
            first: 0,
            now: self.machine.steps(),
            last: self.machine.furthest_step(),
        }
    }

    fn site(&self) -> Site {
        self.site_of(self.machine.place())
    }

    fn frames(&self, most: usize) -> (Vec<Frame>, usize) {
        let frames = self.machine.frames();
        let call = |pair: &[c::Frame]| Frame {
            name: pair[0].function.clone(),
            relation: "called from",
            from: Some(self.site_of(pair[1].place)),
        };
        let calls: Vec<Frame> = frames.windows(2).take(most).map(call).collect();
        let left_out = self.machine.depth().saturating_sub(calls.len() + 1);
        (calls, left_out)
    }

    fn set_value(&mut self, name: &str, text: &str) -> Result<(), String> {
        self.before = self.scopes();
        self.machine
            .set_value(name, text.trim())
            .map_err(|error| sentence(&error))
    }

    fn last_write(&self, name: &str) -> LastWrite {
        self.machine
            .last_write(name)
            .map_or(LastWrite::Never, LastWrite::After)
    }

    fn type_keys(&mut self, keys: &str) {
        for key in keys.chars() {
            match key {
                '\x08' => drop(self.typed_line.pop()),
                END_OF_INPUT => {
                    self.machine
                        .type_input(std::mem::take(&mut self.typed_line).as_bytes());
                    self.machine.end_input();
                }
                '\n' => self
                    .machine
                    .type_input((std::mem::take(&mut self.typed_line) + "\n").as_bytes()),
                '\x1B' => {}
                _ => self.typed_line.push(key),
            }
        }
    }

    fn queued_keys(&self) -> Vec<u8> {
        self.machine.queued_input().to_vec()
    }

    fn drop_keys(&mut self) {
        self.machine.drop_input();
    }

    fn console(&self, most: usize) -> (u64, String) {
        let printed = self.machine.console();
        let tail = String::from_utf8_lossy(&printed[printed.len().saturating_sub(most)..]);
        (printed.len() as u64, format!("{tail}{}", self.typed_line))
    }

    fn board(&self) -> Option<LiveBoard> {
        let level = self.level.as_ref()?;
        let following = self
            .follower
            .get_or_init(|| Follower::new(&self.program, level))
            .view(&self.machine);
        Some(LiveBoard {
            picture: following
                .picture
                .unwrap_or_else(|| Picture::start_of(level)),
            caption: following.caption,
            moves_played: following.moves_read,
            mismatch: None,
        })
    }

    fn level_refusal(&self) -> Option<&str> {
        let refusal = "The program gets no `blocks1.txt`, as that needs a Blocks board with a man, and moves with no error.";
        (self.level.as_ref())
            .filter(|level| blocks::setup(level).is_none())
            .map(|_| refusal)
    }
}
