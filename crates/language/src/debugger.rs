//! A loaded program of either language, which runs forwards and back.

use std::any::Any;

use crate::{Finding, Place, SourceFile};

/// A run as a person drives it. A value is named by the text that they would type for it, such as
/// `R1` or `board[2][3]`. A language's own views, such as its registers, reach the machine through [`Any`].
pub trait Debugger: Any {
    /// An error is a sentence that says why the goal cannot be reached.
    fn aim(&mut self, goal: Goal) -> Result<(), String>;
    /// Works towards the goal for about as long as this many LC-3 instructions take.
    fn run(&mut self, budget: u64) -> Stop;
    /// Whether it stands inside a step that the person sees as one, such as a trap that is passed over.
    fn is_mid_step(&self) -> bool {
        false
    }
    fn set_stops(&mut self, stops: &Stops);
    /// What is wrong with a breakpoint's condition, or is probably not meant, as a sentence.
    fn doubt_condition(&self, place: Place, condition: &str) -> Option<String>;
    /// What [`Stops::watches`] should call the value that has this name now, so that it is the same
    /// value anywhere in any run. An error is a sentence.
    fn watch_name(&self, name: &str) -> Result<String, String> {
        Ok(name.to_owned())
    }

    /// The warnings that the run went past without stopping.
    fn passed_warnings(&self) -> Vec<Finding> {
        Vec::new()
    }
    /// What the program gave back when it ended, in a language that has such a value.
    fn exit_status(&self) -> Option<i32> {
        None
    }
    /// A sentence about a program that has ended, which is no fault and no warning.
    fn closing_note(&self) -> Option<String> {
        None
    }

    fn timeline(&self) -> Timeline;
    /// Where the next step is.
    fn site(&self) -> Site;
    /// The calls that are under way, the innermost first, and the number of those left out.
    fn calls(&self, most: usize) -> (Vec<Call>, usize);
    /// A sentence about the call that the last step left, in a language whose calls have results.
    fn returned(&self) -> Option<&str> {
        None
    }
    /// The source that [`Place::SYSTEM_FILE`] stands for, which a step can lead into.
    fn system_file(&self) -> Option<SourceFile> {
        None
    }
    /// What to show beside each line of a file, such as its address.
    fn gutter(&self, _file: usize) -> Vec<(usize, String)> {
        Vec::new()
    }

    /// An error is a sentence that says what to type instead.
    fn set_value(&mut self, name: &str, text: &str) -> Result<(), String>;
    /// What last wrote the place that has this name now, even if that changed nothing. It takes a
    /// budget as [`Debugger::run`] does, and leaves the run where it is. An error is a sentence.
    fn last_write(&mut self, name: &str, budget: u64) -> Result<LastWrite, String>;

    fn type_keys(&mut self, keys: &str);
    /// The key that ends the input, where the program reads whole lines as from a terminal.
    fn end_of_input(&self) -> Option<char> {
        None
    }
    fn queued_keys(&self) -> Vec<u8>;
    fn drop_keys(&mut self);
    /// The number of bytes printed, and at most this many from their end, as text.
    fn console(&self, most: usize) -> (u64, String);
}

/// What a run works towards.
///
/// A goal lasts through [`Stop::Budget`], [`Stop::Input`] and [`Stop::Warning`]. After any other
/// stop it is [`Goal::Continue`] again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Continue,
    StepInto,
    StepOver,
    /// Outside any call, the same as [`Goal::Continue`].
    StepOut,
    RunTo(Place),
    StepBack,
    /// Goes back to the last breakpoint or change of a watched value, or else to the start.
    RunBack,
    /// Goes to a step, at most the furthest so far. Nothing stops it on the way.
    Seek(u64),
}

/// Why a run has stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The budget is spent. Run again to go on.
    Budget,
    /// The goal is reached.
    Done,
    Halted,
    /// The program can do nothing until something is typed.
    Input,
    /// A subroutine that was called from outside the program has returned.
    Returned,
    /// It stands before a step that has a breakpoint.
    Breakpoint,
    /// It stands after the step that changed a watched value, or before that step when going back.
    Watch {
        name: String,
        old: String,
        new: String,
        writer: Option<Site>,
    },
    /// Something is probably wrong. Run again to go on.
    Warning(Finding),
    /// Only an edit, or going back, gets away from it.
    Fault(Finding),
}

/// The reasons to stop that the person has chosen.
#[derive(Default)]
pub struct Stops<'a> {
    /// Each has its condition as it was typed, which is empty for one that always stops.
    pub breakpoints: Vec<(Place, String)>,
    pub watches: &'a [String],
    /// Warnings not to stop for again.
    pub muted: &'a [Finding],
    pub steps_into_system: bool,
}

/// A point in a running program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Site {
    /// `None` for a step that no line made.
    pub place: Option<Place>,
    /// The address of an LC-3 instruction.
    pub address: Option<u16>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timeline {
    pub first: u64,
    pub now: u64,
    pub last: u64,
}

/// A call that is under way.
pub struct Call {
    /// With its arguments, in a language that has them.
    pub name: String,
    /// The words between the name and the site: "called from".
    pub relation: &'static str,
    pub from: Option<Site>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LastWrite {
    /// The budget is spent, on this many steps so far. Ask again to go on.
    Searching {
        searched: u64,
    },
    /// It is as it was when the program was loaded, or when its memory was made.
    Never,
    ByHand,
    /// The step just before the write.
    After(u64),
}
