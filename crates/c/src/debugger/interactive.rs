//! The debugger as a person drives it.

use gridstep_language::{
    Call, Finding, FindingKind, Goal, LastWrite, Place, Site, Stop, Stops, Timeline,
};
use gridstep_text::sentence;

use super::{Debugger, Variable};
use crate::library::OUTPUT_LIMIT;
use crate::machine::site;

/// A statement takes about as long as this many LC-3 instructions.
const INSTRUCTIONS_A_STEP: u64 = 10;

/// What Ctrl+D types.
const END_OF_INPUT: char = '\x04';

/// A debugger with a terminal's line of typing, and a memory of what the last run changed.
pub struct Interactive {
    pub debugger: Debugger,
    /// Whether even a plain run stops for a warning.
    always_pauses: bool,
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

impl Interactive {
    pub fn new(debugger: Debugger) -> Self {
        Self {
            debugger,
            always_pauses: false,
            typed_line: String::new(),
            before: Vec::new(),
        }
    }

    /// For looking into a case that failed, where even a plain run stops for a warning.
    pub fn for_case(debugger: Debugger) -> Self {
        Self {
            always_pauses: true,
            ..Self::new(debugger)
        }
    }

    /// The innermost call first, and the globals last.
    pub fn scopes(&self) -> Vec<Scope> {
        let depths = (0..self.debugger.depth()).rev();
        let calls = self.debugger.frames().into_iter().zip(depths);
        let calls = calls.map(|(frame, depth)| Scope {
            call: Some((frame.function, depth)),
            variables: frame.variables,
        });
        calls
            .chain([Scope {
                call: None,
                variables: self.debugger.globals(),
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
}

impl gridstep_language::Debugger for Interactive {
    fn aim(&mut self, goal: Goal) -> Result<(), String> {
        self.before = self.scopes();
        // A plain run goes on after a warning, as it would when compiled, and tells of it at the end.
        self.debugger.pause_on_warnings = self.always_pauses || goal != Goal::Continue;
        self.debugger.set_goal(goal);
        Ok(())
    }

    fn run(&mut self, budget: u64) -> Stop {
        self.debugger.run(budget.div_ceil(INSTRUCTIONS_A_STEP))
    }

    fn set_stops(&mut self, stops: &Stops) {
        self.debugger.set_breakpoints(&stops.breakpoints);
        self.debugger.set_watches(stops.watches);
        for finding in stops.muted {
            if let Some(place) = finding.site.place {
                self.debugger.mute(finding.code, place);
            }
        }
    }

    fn doubt_condition(&self, place: Place, condition: &str) -> Option<String> {
        let error = self.debugger.check_condition(place, condition).err()?;
        Some(sentence(&error) + " Until that is mended, the breakpoint always stops.")
    }

    fn watch_name(&self, name: &str) -> Result<String, String> {
        self.debugger
            .watch_name(name)
            .map_err(|error| sentence(&error))
    }

    fn returned(&self) -> Option<&str> {
        self.debugger.returned()
    }

    fn passed_warnings(&self) -> Vec<Finding> {
        let findings = self.debugger.findings().iter();
        findings
            .filter(|found| found.kind == FindingKind::Warning)
            .cloned()
            .collect()
    }

    fn exit_status(&self) -> Option<i32> {
        self.debugger.exit_code()
    }

    fn closing_note(&self) -> Option<String> {
        self.debugger.leaks_in_words().map(|words| sentence(&words))
    }

    fn timeline(&self) -> Timeline {
        Timeline {
            first: 0,
            now: self.debugger.steps(),
            last: self.debugger.furthest_step(),
        }
    }

    fn site(&self) -> Site {
        site(self.debugger.place())
    }

    fn calls(&self, most: usize) -> (Vec<Call>, usize) {
        let calls = self.debugger.calls(most);
        let left_out = self.debugger.depth().saturating_sub(calls.len() + 1);
        (calls, left_out)
    }

    fn system_file(&self) -> Option<gridstep_language::SourceFile> {
        self.debugger.program().driver_file()
    }

    fn set_value(&mut self, name: &str, text: &str) -> Result<(), String> {
        self.before = self.scopes();
        self.debugger
            .set_value(name, text.trim())
            .map_err(|error| sentence(&error))
    }

    fn last_write(&mut self, name: &str, budget: u64) -> Result<LastWrite, String> {
        let budget = budget.div_ceil(INSTRUCTIONS_A_STEP);
        (self.debugger.last_write(name, budget)).map_err(|error| sentence(&error))
    }

    fn type_keys(&mut self, keys: &str) {
        for key in keys.chars() {
            match key {
                '\x08' => drop(self.typed_line.pop()),
                END_OF_INPUT => {
                    self.debugger
                        .type_text(&std::mem::take(&mut self.typed_line));
                    self.debugger.end_input();
                }
                '\n' => self
                    .debugger
                    .type_text(&(std::mem::take(&mut self.typed_line) + "\n")),
                '\x1B' => {}
                _ => self.typed_line.push(key),
            }
        }
    }

    fn end_of_input(&self) -> Option<char> {
        Some(END_OF_INPUT)
    }

    fn queued_keys(&self) -> Vec<u8> {
        self.debugger.queued_input().to_vec()
    }

    fn drop_keys(&mut self) {
        self.debugger.drop_input();
    }

    fn console(&self, most: usize) -> (u64, String) {
        let printed = self.debugger.console();
        let tail = self
            .debugger
            .program()
            .encoding
            .show(&printed[printed.len().saturating_sub(most)..]);
        let cut = match printed.len() < OUTPUT_LIMIT {
            true => "",
            false => "\n[The rest of the output was not kept]\n",
        };
        (
            printed.len() as u64,
            format!("{tail}{cut}{}", self.typed_line),
        )
    }
}
