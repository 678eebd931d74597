//! A loaded program of any language, which runs forwards and back.

use std::any::Any;

use gridstep_document::{Breakpoint, Code, Settings, SourceFile};
use gridstep_grid::Picture;

use crate::Notice;

/// Lines are those of the text that the program was built from. A value is named by the text that a
/// person would type for it, such as `R1` or a label.
///
/// A language's own views, such as its registers, reach the machine through [`Any`].
pub trait Debugger: Any {
    /// An error says why the goal cannot be reached.
    fn aim(&mut self, goal: Goal) -> Result<(), String>;
    /// Works towards the goal for at most this many instructions, and says why it stopped if it did.
    fn run(&mut self, budget: u64) -> Option<Stop>;
    /// As [`Debugger::run`], for one step as the person sees it.
    fn run_one_step(&mut self) -> Option<Stop>;
    fn set_stops(&mut self, stops: &Stops);
    /// What is wrong with a breakpoint's condition, or is probably not meant.
    fn doubt_condition(&self, condition: &str) -> Option<String>;

    /// The status line for a stop, where the language has more to say than the usual words.
    fn describe_stop(&self, _stop: &Stop) -> Option<Notice> {
        None
    }

    /// The warnings that the run went past without stopping, each with the step at which it came.
    fn passed_warnings(&self) -> Vec<(u64, Finding)> {
        Vec::new()
    }

    fn timeline(&self) -> Timeline;
    /// Where the next step is.
    fn site(&self) -> Site;
    /// The calls that are under way, the innermost first, and the number of those left out.
    fn frames(&self, most: usize) -> (Vec<Frame>, usize);
    /// One of the system's own files, which a step can lead into.
    fn system_file(&self, _name: &str) -> Option<SourceFile> {
        None
    }
    /// What to show beside each line of a file, such as its address.
    fn gutter(&self, _file: &str) -> Vec<(usize, String)> {
        Vec::new()
    }

    /// An error says what to type instead.
    fn set_value(&mut self, name: &str, text: &str) -> Result<(), String>;
    fn last_write(&self, name: &str) -> LastWrite;

    fn type_keys(&mut self, keys: &str);
    fn queued_keys(&self) -> Vec<u8>;
    fn drop_keys(&mut self);
    /// The number of bytes printed, and at most this many from their end, as text.
    fn console(&self, most: usize) -> (u64, String);

    /// The board in the program's memory, if the program has one.
    fn board(&self) -> Option<LiveBoard>;
    /// Why the program is not given the level on the page, though it could use one.
    fn level_refusal(&self) -> Option<&str>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    Continue,
    StepInto,
    StepOver,
    StepOut,
    StepBack,
    /// Goes back to the last breakpoint or change of a watched value.
    RunBack,
    RunTo(SourceLine),
    Seek(u64),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    Paused,
    /// The program can do nothing until it has a key.
    Input,
    Halted,
    /// The routine that a case calls has returned.
    Returned,
    Breakpoint,
    Watch {
        name: String,
        old: String,
        new: String,
        writer: Option<Site>,
    },
    /// The program is about to enter a routine that is only a stub.
    Unwritten(&'static str),
    /// Something is probably wrong, but the run can go on.
    Warning(Finding),
    Fault(Finding),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub code: &'static str,
    pub site: Site,
    /// What happened and what to try, as sentences.
    pub text: String,
    /// The label of a button, and the settings under which this would not happen.
    pub cure: Option<(&'static str, Settings)>,
}

/// The reasons to stop that the person has chosen.
pub struct Stops<'a> {
    pub breakpoints: Vec<Breakpoint>,
    pub watches: &'a [String],
    /// Warnings not to stop for again.
    pub muted: &'a [Finding],
    pub steps_into_system: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    pub file: String,
    /// Counted from 1.
    pub number: usize,
}

impl SourceLine {
    /// The first line of the code that holds these words.
    pub(crate) fn first_with(code: &Code, words: &str) -> Option<Self> {
        code.files.iter().find_map(|file| {
            let index = file.text.lines().position(|line| line.contains(words))?;
            Some(Self {
                file: file.name.clone(),
                number: index + 1,
            })
        })
    }
}

/// A point in the program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    pub line: Option<SourceLine>,
    /// What to call it where it has no line.
    pub address: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timeline {
    pub first: u64,
    pub now: u64,
    pub last: u64,
}

pub struct Frame {
    pub name: String,
    /// The words between the name and the site: "called from".
    pub relation: &'static str,
    pub from: Option<Site>,
}

pub enum LastWrite {
    Never,
    ByHand,
    /// The step just before the write.
    After(u64),
}

pub struct LiveBoard {
    pub picture: Picture,
    /// Where the picture comes from, and what else the program keeps about it.
    pub caption: String,
    /// How far the program has got through the level's moves, where that is known.
    pub moves_played: Option<usize>,
    pub mismatch: Option<Mismatch>,
}

/// The first moment at which the program's board and the rules disagreed.
pub struct Mismatch {
    pub text: String,
    pub step: u64,
    /// Whether the instruction at that step wrote the wrong value.
    pub is_write: bool,
}
