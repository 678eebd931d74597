//! What went wrong in a run, and which instruction to show for it.

use gridstep_language::{Finding, Place, Stop};
use gridstep_lc3::machine::Writer;
use gridstep_lc3::{FindingCode, Location, Machine, Program};
use gridstep_text::{capitalised, grouped};

use super::number;
use crate::QuotedLine;

/// What went wrong in a run.
pub struct Symptom {
    /// The end of a sentence: "R2 should be 0, but is -1".
    pub words: String,
    pub clue: Clue,
    /// What to try, if the words already tell what the machine noticed.
    pub help: Option<String>,
}

/// Where the search for a symptom's line starts.
#[derive(Clone, Copy)]
pub enum Clue {
    None,
    /// This register or word ended up wrong.
    Value(Location),
    /// This word should not have changed, so whatever wrote it is at fault.
    Stray(Location),
    /// The printed text is wrong.
    Text,
    /// The instruction at an address went wrong, at a step.
    Event {
        address: u16,
        step: u64,
        why: Why,
    },
}

/// An instruction to show.
#[derive(Clone, Copy)]
pub struct Blame {
    pub address: u16,
    pub why: Why,
    /// Whether it is a call, inside which another routine did what `why` says.
    pub is_call: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Why {
    Wrote,
    Changed,
    Printed,
    WroteSystemMemory,
    WentWrong,
    WasRunning,
    Noticed,
}

impl Clue {
    /// The instruction that a finding is about.
    pub fn of_finding(finding: &Finding, why: Why) -> Clue {
        let step = finding.step;
        (finding.site.address).map_or(Clue::None, |address| Clue::Event { address, step, why })
    }
}

impl Blame {
    /// Whether the run broke off there. Any other line may be innocent, so it is told and not quoted.
    pub fn is_crash(self) -> bool {
        matches!(self.why, Why::WentWrong | Why::WroteSystemMemory)
    }

    /// Why its line is shown, as a sentence or two.
    pub fn reason(self) -> String {
        let seen = self.seen_at(if self.is_call {
            "this call"
        } else {
            "this line"
        });
        match self.why {
            Why::WentWrong => seen + " The mistake is here or in what leads up to it.",
            _ => seen,
        }
    }

    /// What was seen, as a sentence that gives the line's number.
    pub fn in_words(self, program: &Program) -> Option<String> {
        let call = if self.is_call { "the call on " } else { "" };
        let Place { file, line } = program.place_of(self.address)?;
        let file = match file {
            0 => String::new(),
            _ => format!(" of {}", program.units()[file].name),
        };
        Some(self.seen_at(&format!("{call}line {line}{file}")))
    }

    fn seen_at(self, line: &str) -> String {
        let at = if self.is_call { "inside" } else { "at" };
        capitalised(&match self.why {
            Why::Wrote => format!("the wrong value was written {at} {line}."),
            Why::Changed => format!("{line} changed a word that should stay as it was."),
            Why::Printed => format!("{line} printed the first wrong character."),
            Why::WroteSystemMemory => format!("{line} wrote to system memory."),
            Why::WentWrong => format!("the run went wrong {at} {line}."),
            Why::WasRunning => format!("the run was {at} {line} when it was stopped."),
            Why::Noticed => format!("the first sign of trouble was {at} {line}."),
        })
    }

    /// Its line, with the reason for showing it.
    pub fn line(self, program: &Program) -> Option<QuotedLine> {
        quote_line(program, self.address, self.reason())
    }
}

/// The line that an address comes from, with the reason for showing it.
pub fn quote_line(program: &Program, address: u16, reason: String) -> Option<QuotedLine> {
    let place = program.place_of(address)?;
    let unit = &program.units()[place.file];
    Some(QuotedLine {
        reason: Some(reason),
        ..QuotedLine::new(&unit.name, &unit.text, place.line)?
    })
}

impl Symptom {
    pub fn new(words: impl Into<String>, clue: Clue) -> Symptom {
        Symptom {
            words: words.into(),
            clue,
            help: None,
        }
    }

    /// A symptom that the machine noticed, and has its own advice for.
    fn noticed(what: &str, finding: &Finding) -> Symptom {
        Symptom {
            words: format!("{what}. {}", capitalised(&finding.message)),
            clue: Clue::of_finding(finding, Why::WentWrong),
            help: Some(finding.help.clone()),
        }
    }
}

/// What went wrong, if a run that began at step `from` stopped for any reason but a return.
pub fn runaway(machine: &Machine, stop: &Stop, from: u64, limit: u64) -> Option<Symptom> {
    if *stop == Stop::Returned {
        return None;
    }
    // Whatever goes wrong after a return to the wrong place is only its symptom.
    let first = machine.findings().find(|finding| finding.step >= from);
    if let Some(lost) = first.filter(|finding| finding.code == FindingCode::LostReturn.as_str()) {
        return Some(Symptom::noticed("the return address is lost", lost));
    }
    let words = match stop {
        Stop::Halted => "it halts the machine instead of returning".into(),
        Stop::Input => "it waits for a key instead of returning".into(),
        Stop::Fault(fault) => {
            let mut symptom = Symptom::noticed("it crashes", fault);
            // An earlier finding is more likely to be the cause, so its advice is given instead.
            symptom
                .help
                .take_if(|_| first.is_some_and(|first| first.code != fault.code));
            return Some(symptom);
        }
        _ => format!(
            "it is still running after {} instructions, so it seems to loop forever",
            grouped(limit)
        ),
    };
    let clue = Clue::Event {
        address: machine.program_cpu().pc(),
        step: machine.steps(),
        why: if *stop == Stop::Budget {
            Why::WasRunning
        } else {
            Why::WentWrong
        },
    };
    Some(Symptom::new(words, clue))
}

/// What is wrong, if a named register or word lacks its value. `subject` is what should have set it.
pub fn wrong_value(
    machine: &Machine,
    (name, location): (&str, Location),
    value: u16,
    subject: &str,
) -> Option<Symptom> {
    let actual = number(Some(machine.value(location)).filter(|&own| own != value)?);
    let found = match machine.last_write(location).map(|write| write.by) {
        Some(Writer::Instruction(_)) if machine.is_set(location) => format!("is {actual}"),
        Some(Writer::Instruction(_)) => {
            format!("is {actual}, which comes from a value that the {subject} never set")
        }
        _ => format!("the {subject} never sets it"),
    };
    let words = format!("{name} should be {}, but {found}", number(value));
    Some(Symptom::new(words, Clue::Value(location)))
}
