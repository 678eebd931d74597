//! A compiled program: its instructions, and the tables that say what they came from.

pub mod extended;
mod op;
pub mod pointer;
mod scalar;

pub use op::{Bits, Op, Pc, Reg, WINDOW};
pub use scalar::{Scalar, Test, Trouble};

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use gridstep_language::Place;
use gridstep_text::{Encoding, quote};

use crate::front::{PlainMacro, quote_code};
use crate::library;
use crate::machine::Listing;
use crate::parser::ir::{CaseRange, ObjectId, Ty, Types};

/// A linked program, ready for any number of runs.
#[derive(Debug, Default)]
pub struct Program {
    /// A run begins at 0, with code that sets the globals and calls `main`.
    pub(crate) code: Vec<Op>,
    /// The same, as the machine's quick loop takes it.
    pub(crate) listing: Listing,
    /// What each instruction was made from.
    pub(crate) spans: Vec<Option<Span>>,
    /// The first is the code at 0.
    pub(crate) functions: Vec<Function>,
    /// The objects that last for the whole run, in the slots from 1 on.
    pub(crate) statics: Vec<Static>,
    pub(crate) variables: Vec<Variable>,
    /// Indexes of the variables that are outside every function.
    pub(crate) globals: Vec<usize>,
    /// For conditions to name.
    pub(crate) constants: Vec<PlainMacro>,
    /// The first name for each value of each file's `enum` types.
    pub(crate) enum_names: HashMap<(usize, Ty, u64), String>,
    pub(crate) switches: Vec<Switch>,
    pub(crate) calls: Vec<CallTypes>,
    pub(crate) accesses: BTreeMap<Pc, Access>,
    /// The unit and the pointer type that a call's result is converted to. For `malloc`, that says what the block is for.
    pub(crate) casts: BTreeMap<Pc, (usize, Ty)>,
    /// Each comes after those inside it.
    pub(crate) loops: Vec<Loop>,
    /// The types of each `.c` file.
    pub(crate) types: Vec<Types>,
    /// The text of each source.
    pub(crate) texts: Vec<String>,
    pub(crate) file_names: Vec<String>,
    /// The index of the source that is a [driver](crate::Driven), and no part of the program.
    pub(crate) driver: Option<usize>,
    /// The address of `argc`, `argv` and an empty environment, 8 bytes each, if `main` takes them.
    pub(crate) arguments: Option<u64>,
    /// The encoding of its strings, and so of what it prints and of what is typed for it.
    pub encoding: Encoding,
}

impl Program {
    /// The first line from `place` on, in its file, at which a step begins.
    pub fn line_with_code(&self, place: Place) -> Option<Place> {
        let driver = self.driver.filter(|_| place.file == Place::SYSTEM_FILE);
        let file = driver.unwrap_or(place.file);
        let steps = self.code.iter().zip(&self.spans);
        steps
            .filter_map(|(op, span)| span.filter(|_| matches!(op, Op::Step)))
            .map(Span::place)
            .filter(|found| found.file == file && found.line >= place.line)
            .min()
    }

    /// The steps of [`Program::line_with_code`].
    pub(crate) fn steps_from(&self, place: Place) -> impl Iterator<Item = Pc> {
        let line = self.line_with_code(place);
        (0..self.code.len() as Pc)
            .filter(move |&pc| matches!(self.code[pc as usize], Op::Step) && self.place(pc) == line)
    }

    pub(crate) fn function_at(&self, pc: Pc) -> &Function {
        let mut functions = self.functions.iter();
        let found = functions.find(|function| (function.entry..function.end).contains(&pc));
        found.unwrap_or(&self.functions[0])
    }

    pub(crate) fn span(&self, pc: Pc) -> Option<Span> {
        *self.spans.get(pc as usize)?
    }

    pub(crate) fn place(&self, pc: Pc) -> Option<Place> {
        self.span(pc).map(Span::place)
    }

    /// "line 8", with its file if there are several.
    pub(crate) fn line_in_words(&self, Place { file, line }: Place) -> String {
        match self.file_names.get(file) {
            Some(name) if self.file_names.len() > 1 => format!("line {line} of {}", quote(name)),
            _ => format!("line {line}"),
        }
    }

    /// The loops that an instruction is in, from the innermost out.
    pub(crate) fn loops_around(&self, pc: Pc) -> impl Iterator<Item = &Loop> {
        self.loops.iter().filter(move |it| it.code.contains(&pc))
    }

    pub(crate) fn text(&self, span: Span) -> &str {
        let bytes = span.start as usize..span.end as usize;
        let text = self.texts.get(span.file as usize);
        text.and_then(|text| text.get(bytes)).unwrap_or_default()
    }

    /// The source text in backticks, or `otherwise` where the student wrote none.
    pub(crate) fn quote_span(&self, span: Option<Span>, otherwise: &str) -> String {
        span.map_or_else(|| otherwise.to_owned(), |span| quote_code(self.text(span)))
    }
}

#[derive(Debug)]
pub struct Loop {
    /// The instructions that it repeats.
    pub code: Range<Pc>,
    /// The step that tests its condition.
    pub test: Pc,
}

/// A piece of a source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    file: u32,
    line: u32,
    start: u32,
    end: u32,
}

impl Span {
    pub fn new((place, bytes): (Place, Range<usize>)) -> Span {
        Span {
            file: place.file as u32,
            line: place.line as u32,
            start: bytes.start as u32,
            end: bytes.end as u32,
        }
    }

    pub fn starts_within(self, other: Span) -> bool {
        self.file == other.file && (other.start..other.end).contains(&self.start)
    }

    pub fn place(self) -> Place {
        Place {
            file: self.file as usize,
            line: self.line as usize,
        }
    }
}

#[derive(Debug, Default)]
pub struct Function {
    pub name: String,
    /// Set for a function that the library runs, which has no code.
    pub library: Option<library::Function>,
    /// Whether the student wrote it.
    pub is_visible: bool,
    /// The `.c` file that defines it.
    pub unit: usize,
    pub entry: Pc,
    /// The instruction after its last.
    pub end: Pc,
    /// How many registers its code uses.
    pub registers: Reg,
    pub parameters: Vec<Passing>,
    /// A struct or a `long double` is returned through an address, which is passed before the parameters.
    pub result: Passing,
    /// `None` for `void`.
    pub returns: Option<Ty>,
    pub parameter_variables: Vec<usize>,
    /// Indexes of its variables, in the order of their declarations.
    pub variables: Vec<usize>,
    /// The variables that each call keeps in memory, with their sizes.
    pub objects: Vec<(usize, u32)>,
}

/// How a value is handed to or from a function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Passing {
    #[default]
    Int,
    Long,
    Float,
    Pointer,
    Record,
    /// A `long double`.
    Extended,
    /// All the values for a `...`, as the address of an object that holds each one's passing and bits.
    Rest,
}

impl Passing {
    /// The bytes that each value takes in the object of a [`Passing::Rest`].
    pub const PACKED_SIZE: u32 = 16;

    pub fn of(ty: Ty) -> Passing {
        match Scalar::of(ty) {
            _ if ty.is_record() => Passing::Record,
            _ if ty == Ty::LongDouble => Passing::Extended,
            _ if ty.is_pointer() => Passing::Pointer,
            Some(Scalar::F32 | Scalar::F64) => Passing::Float,
            Some(Scalar::I64 | Scalar::U64) => Passing::Long,
            _ => Passing::Int,
        }
    }

    /// Whether a register holds only the value's address.
    pub fn is_by_address(self) -> bool {
        matches!(self, Passing::Record | Passing::Extended)
    }

    fn suits(self, other: Passing) -> bool {
        let is_special =
            |passing| !matches!(passing, Passing::Int | Passing::Long | Passing::Pointer);
        self == other || !(is_special(self) || is_special(other))
    }
}

impl Function {
    /// Whether a call that was compiled without this function's own types can still reach it.
    pub fn accepts(&self, call: &CallTypes) -> bool {
        let mut pairs = self.parameters.iter().zip(&call.arguments);
        self.parameters.len() <= call.arguments.len()
            && pairs.all(|(parameter, (argument, _))| parameter.suits(*argument))
            && (self.result.suits(Passing::of(call.result))
                || call.result.is_void() && !self.result.is_by_address())
    }
}

#[derive(Debug)]
pub enum Static {
    Variable {
        variable: usize,
        size: u32,
    },
    /// A string constant, with its final zero.
    Text(Vec<u8>),
}

#[derive(Debug)]
pub struct Variable {
    /// `None` for one that the compiler made.
    pub name: Option<String>,
    /// Which `.c` file `ty` and `object` belong to.
    pub unit: usize,
    pub ty: Ty,
    pub object: Option<ObjectId>,
    pub home: Home,
    /// The instructions during which it can be named.
    pub scope: Range<Pc>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// For a number or a pointer whose address is never taken.
    Register(Reg),
    /// An index into its function's objects.
    Local(u32),
    Static(u64),
}

#[derive(Debug)]
pub struct Switch {
    pub is_unsigned: bool,
    /// In rising order.
    pub cases: Vec<(CaseRange, Pc)>,
    pub default: Pc,
}

impl Switch {
    pub fn target(&self, bits: u64) -> Pc {
        let value = match self.is_unsigned {
            true => i128::from(bits),
            false => i128::from(bits as i64),
        };
        let index = self.cases.partition_point(|(case, _)| case.high < value);
        match self.cases.get(index) {
            Some((case, target)) if case.low <= value => *target,
            _ => self.default,
        }
    }
}

/// The types with which a call was written.
#[derive(Debug)]
pub struct CallTypes {
    pub arguments: Vec<(Passing, Option<Span>)>,
    pub result: Ty,
    /// The arguments that are written as a row or a member, each with that array's size.
    pub parts: Vec<(usize, u32)>,
    /// What it does, if it is a plain call of a function of `ctype.h`.
    pub of_character: Option<crate::library::OfCharacter>,
}

/// How an expression reached memory, so that a finding can show it with its values.
#[derive(Clone, Debug, Default)]
pub struct Access {
    pub parts: Vec<Part>,
    /// The last pointer that it follows.
    pub pointer: Option<Followed>,
    /// Whether it is written, if only after it is read.
    pub writes: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Followed {
    pub span: Span,
    pub pointer: Reg,
    /// How many of the access's parts name the pointer.
    pub before: usize,
}

#[derive(Clone, Debug)]
pub enum Part {
    Text(String),
    /// A `*` in front of the parts so far.
    Star,
    /// The register holds the index until the access is done.
    Subscript {
        index: Reg,
        length: Length,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Length {
    Fixed(u32),
    Variable(Reg),
    /// A pointer's, which is whatever fits in its object.
    Unknown {
        base: Reg,
        stride: u32,
    },
}
