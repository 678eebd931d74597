//! Calls of the library, and the memory that it sees.

use std::ops::Range;

use gridstep_language::Place;
use gridstep_text::quote;
use rustc_apfloat::Float;

use super::access::constant_written;
use super::unset::NEVER_SET;
use super::{Kind, Object, Printing, Shape, State, Word};
use crate::library::{Argument, Host, Interruption, Library, RawFinding};
use crate::parser::ir::{RecordKind, Ty};
use crate::program::extended::{self, Extended};
use crate::program::{CallTypes, Passing, Program, Reg, Scalar, Span, pointer};

impl State {
    pub(super) fn call_pointer(
        &mut self,
        target: Reg,
        call: usize,
        to: Reg,
        first: Reg,
        program: &Program,
        library: &mut Library,
    ) -> Result<(), Interruption> {
        let target = self.get(target);
        let call = &program.calls[call];
        self.check_set(target, |this| format!("{} calls it", this.expression()));
        let index = pointer::function(target.bits)
            .filter(|index| (1..program.functions.len()).contains(index));
        let Some(index) = index else {
            let state = if target.bits == 0 {
                "is `NULL`"
            } else {
                "points to no function"
            };
            let message = format!("{} calls through a pointer that {state}", self.expression());
            return Err(RawFinding::new(
                "bad-pointer",
                message,
                "set the pointer to a function's name first",
            )
            .into());
        };
        let function = &program.functions[index];
        let Some(mut body) = function.library else {
            if function.accepts(call) {
                return Ok(self.call(index, to, first)?);
            }
            let name = quote(&function.name);
            let message = format!(
                "{} calls {name}, which takes or returns other types",
                self.expression()
            );
            let help = format!("give the pointer the same type as {name}");
            return Err(RawFinding::new("bad-pointer", message, help).into());
        };

        if body.name.is_empty() {
            let message = format!("the program has no function {}", quote(&function.name));
            let help = "write it, with the name and the types that its caller expects";
            return Err(RawFinding::new("undefined-function", message, help).into());
        }

        // The library gives no struct, so an address that comes first is for a `long double`.
        let result_address = (call.result == Ty::LongDouble).then(|| self.get(first).bits);
        let first = first + Reg::from(result_address.is_some());
        let name = body.name;
        body.is_packed = matches!(call.arguments.last(), Some((Passing::Rest, _)));
        let mut arguments = std::mem::take(&mut self.arguments);
        for (register, (passing, _)) in (first..).zip(&call.arguments) {
            let word = self.get(register);
            self.check_set(word, |_| format!("`{name}` uses it"));
            arguments.push(match passing {
                Passing::Int => Argument::Int(word.bits as i32),
                Passing::Long => Argument::Long(word.bits as i64),
                Passing::Extended => {
                    let (bits, flaw) = self.read(register, 0, extended::USED)?;
                    self.check_set(Word { bits: 0, flaw }, |_| format!("`{name}` uses it"));
                    Argument::Extended(Extended::from_bits(bits))
                }
                Passing::Float => Argument::Float(f64::from_bits(word.bits)),
                Passing::Pointer | Passing::Record | Passing::Rest => Argument::Pointer(word.bits),
            });
        }
        let mut host = Caller {
            state: self,
            name,
            call,
            first,
        };
        let printed = library.terminal.output().len();
        let result = library.call(body, &arguments, &mut host)?;
        if self.own_files > 0 && library.terminal.output().len() > printed {
            self.note_printing(printed..library.terminal.output().len());
        }
        let given = if result.is_floating() {
            Scalar::F64
        } else {
            Scalar::I64
        };
        let wanted = Scalar::of(call.result).unwrap_or(given);
        let bits = given.convert(wanted, result.bits());
        // A newline that changes case is the same newline.
        let is_leftover = !arguments.is_empty()
            && self.get(first).flaw == Word::LEFTOVER
            && matches!(name, "toupper" | "tolower");
        let flaw = if is_leftover { Word::LEFTOVER } else { 0 };
        let bits = result_address.unwrap_or(bits);
        self.set(to, Word { bits, flaw });
        if let Some(address) = result_address {
            self.write(address, extended::SIZE, result.extended().to_bits(), 0);
        }
        self.last_call = self.pc;
        arguments.clear();
        self.arguments = arguments;
        self.pc += 1;
        Ok(())
    }

    /// Any file that is neither own nor the driver is a library, which prints for its caller.
    fn note_printing(&mut self, bytes: Range<usize>) {
        let depths = (0..self.stack.calls.len()).rev();
        let mut places = depths.filter_map(|depth| self.program.place(self.pc_at(depth)));
        let is_own = |place: &Place| place.file < self.own_files;
        let author = places.find(|place| is_own(place) || Some(place.file) == self.program.driver);
        match (author.filter(is_own), self.own_printing.last_mut()) {
            (None, _) => {}
            (Some(_), Some(last)) if last.bytes.end == bytes.start => last.bytes.end = bytes.end,
            (Some(place), _) => self.own_printing.push(Printing { bytes, place }),
        }
    }
}

/// The machine, during one call of the library.
struct Caller<'a> {
    state: &'a mut State,
    name: &'static str,
    call: &'a CallTypes,
    first: Reg,
}

impl Caller<'_> {
    /// What the student called: `qsort`, and not the `memcpy` inside it.
    fn subject(&self) -> String {
        let state = &self.state;
        let functions = state.stack.calls.iter().rev();
        let functions = functions.map(|call| &state.program.functions[call.function as usize]);
        let outermost = functions.take_while(|function| !function.is_visible).last();
        quote(outermost.map_or(self.name, |function| &function.name))
    }

    /// The argument that an address came from, as it was written, and its value.
    fn argument(&self, address: u64) -> (String, Word) {
        let arguments = (self.first..).zip(&self.call.arguments);
        let arguments = arguments
            .map(|(register, (passing, span))| (self.state.get(register), *passing, *span));
        let found = arguments
            .filter(|(word, ..)| word.bits == address)
            .min_by_key(|(_, passing, _)| *passing != Passing::Pointer);
        match found {
            Some((word, _, span @ Some(_))) => {
                let written = self.state.program.quote_span(span, "");
                (
                    format!("{} is given {written}, which", self.subject()),
                    word,
                )
            }
            _ => (
                format!("{} is given a pointer that", self.subject()),
                Word::good(address),
            ),
        }
    }

    /// The text and size of the row or member that an argument at this address was written as.
    fn written_part(&self, address: u64) -> Option<(Option<Span>, usize)> {
        let mut parts = self.call.parts.iter();
        let (index, size) =
            parts.find(|(index, _)| self.state.get(self.first + *index as Reg).bits == address)?;
        Some((self.call.arguments[*index].1, *size as usize))
    }

    /// The array of characters that an address is in, if that is a member of a struct.
    /// Gives its start, its size and its name in the struct.
    fn member_around(&self, address: u64) -> Option<(u64, usize, &str)> {
        let state = &*self.state;
        let object = state.memory.live(address)?;
        let variable = state.variable_of(object).map(|(_, of)| of);
        let mut of = variable.or_else(|| state.whole_structs_in(object))?;
        let mut offset = u64::try_from(pointer::offset(address)).ok()?;
        // A block may be one struct with text after it, which starts where a second struct would.
        let is_doubtful = variable.is_none() && offset >= state.size_of(of);
        if is_doubtful && offset.is_multiple_of(state.size_of(of)) {
            return None;
        }
        loop {
            while let Some(element) = state.types(of).elem(of.ty) {
                of.ty = element;
            }
            let Ty::Record(id) = of.ty else { return None };
            let record = state.types(of).record(id);
            offset = offset.checked_rem(state.size_of(of))?;
            let field = record.fields.iter().rfind(|field| field.offset <= offset);
            let field = field.filter(|_| record.kind == RecordKind::Struct)?;
            (of, offset) = (of.with(field.ty), offset - field.offset);
            if let Shape::Array { element, length } = state.shape(of)
                && matches!(element.ty, Ty::Char | Ty::SChar | Ty::UChar)
            {
                return (offset < length && (offset == 0 || !is_doubtful))
                    .then(|| (address - offset, length as usize, &*field.name));
            }
        }
    }

    fn object(&self, address: u64) -> Result<&Object, RawFinding> {
        self.state.memory.live(address).ok_or_else(|| {
            let (name, word) = self.argument(address);
            self.state.bad_pointer(&name, word)
        })
    }

    fn check_write(&mut self, to: u64, size: usize) -> Result<(), RawFinding> {
        let object = self.object(to)?;
        if object.kind == Kind::Text {
            return Err(constant_written(&self.subject()));
        }
        if object.range(to, size).is_none() {
            let message = format!(
                "{} would write {}",
                self.subject(),
                self.state.beyond(to, size)
            );
            let help = "make the array larger, or write less; a string needs one more byte for its final `'\\0'`";
            return Err(RawFinding::new("out-of-bounds", message, help));
        }
        self.state.effort += size;
        Ok(())
    }

    fn warn_of_overrun(&mut self, from: u64, size: usize, help: &str) {
        let subject = self.subject();
        self.state.warn("out-of-bounds", |state| {
            (
                format!("{subject} reads {}", state.beyond(from, size)),
                help.to_owned(),
            )
        });
    }

    fn check_read(&mut self, from: u64, size: usize) -> Result<(), RawFinding> {
        if self.object(from)?.range(from, size).is_none() {
            self.warn_of_overrun(from, size, "check the size that it is given");
        }
        Ok(())
    }

    /// Warns of the first of these bytes that was never set.
    fn check_bytes_set(&mut self, from: u64, size: usize, help: &str) {
        let memory = &self.state.memory;
        let Some(object) = memory.live(from) else {
            return;
        };
        let Some(position) = object.first_unset(object.range(from, size).unwrap_or_default())
        else {
            return;
        };
        let (subject, address) = (self.subject(), object.address() + position as u64);
        match memory.flaw(object, position..position + 1, NEVER_SET) {
            NEVER_SET => self.state.warn("unset-value", |state| {
                let name = match state.cell_name(address, 1) {
                    Some(cell) => quote(&cell),
                    None => format!("byte {position} of {}", state.describe(address)),
                };
                (
                    format!("{name} was never given a value, but {subject} reads it"),
                    help.to_owned(),
                )
            }),
            flaw => self
                .state
                .check_set(Word { bits: 0, flaw }, |_| format!("{subject} reads it")),
        }
    }
}

impl Host for Caller<'_> {
    fn read(&mut self, from: u64, bytes: &mut [u8]) -> Result<(), RawFinding> {
        self.read_to_copy(from, bytes)?;
        let present = bytes.len().min(self.room(from).unwrap_or(0));
        self.check_bytes_set(from, present, "give it a value first");
        Ok(())
    }

    fn read_to_copy(&mut self, from: u64, bytes: &mut [u8]) -> Result<(), RawFinding> {
        if bytes.is_empty() {
            return Ok(());
        }
        self.check_read(from, bytes.len())?;
        let present = self.object(from)?.bytes_from(from);
        let count = present.len().min(bytes.len());
        bytes[..count].copy_from_slice(&present[..count]);
        bytes[count..].fill_with(|| self.state.memory.garbage() as u8);
        self.state.effort += bytes.len();
        Ok(())
    }

    fn read_string(&mut self, from: u64, limit: usize) -> Result<&[u8], RawFinding> {
        const HELP: &str =
            "make sure that the string is filled in, and ends with `'\\0'` inside its array";
        if limit == 0 {
            return Ok(&[]);
        }
        let present = self.object(from)?.bytes_from(from);
        let present = &present[..present.len().min(limit)];
        let end = memchr::memchr(0, present);
        let length = end.unwrap_or(present.len());
        let findings = self.state.findings.len();
        self.check_bytes_set(from, length + usize::from(end.is_some()), HELP);
        if end.is_none() && length < limit && self.state.findings.len() == findings {
            self.warn_of_overrun(from, 0, HELP);
        }
        if let Some((span, size)) = self.written_part(from)
            && length >= size
            && limit == usize::MAX
        {
            let subject = self.subject();
            self.state.warn("out-of-bounds", |state| {
                let name = state.program.quote_span(span, "an array");
                let message =
                    format!("{subject} reads past the end of {name}, which has {size} bytes");
                (message, HELP.to_owned())
            });
        }
        self.state.effort += length;
        Ok(&self.object(from)?.bytes_from(from)[..length])
    }

    fn write(&mut self, to: u64, bytes: &[u8]) -> Result<(), RawFinding> {
        if !bytes.is_empty() {
            self.check_write(to, bytes.len())?;
            self.state
                .memory
                .write(to, bytes.len(), 0, |target| target.copy_from_slice(bytes));
        }
        Ok(())
    }

    fn copy(&mut self, to: u64, from: u64, count: usize) -> Result<(), RawFinding> {
        if count > 0 {
            self.check_write(to, count)?;
            self.check_read(from, count)?;
            self.state.memory.copy(to, from, count);
        }
        Ok(())
    }

    fn room(&self, pointer: u64) -> Option<usize> {
        Some(self.state.memory.live(pointer)?.bytes_from(pointer).len())
    }

    fn overrun_part(&self, pointer: u64, count: u64) -> Option<(String, usize)> {
        if let Some((span, size)) = self.written_part(pointer) {
            let name = || self.state.program.quote_span(span, "an array");
            return (count > size as u64).then(|| (name(), size));
        }
        let (start, size, member) = self.member_around(pointer)?;
        let room = Some(size - (pointer - start) as usize).filter(|&room| count > room as u64)?;
        let name = match self.state.cell_name(start, size) {
            Some(cell) => quote(&cell),
            None => format!("{} in {}", quote(member), self.describe(pointer)),
        };
        Some((name, room))
    }

    fn note_leftover_newline(&mut self, pointer: u64, follows_prompt: bool) {
        self.state.note_leftover(pointer, follows_prompt);
    }

    fn describe(&self, pointer: u64) -> String {
        self.state.describe(pointer)
    }

    fn allocate(&mut self, size: u64, zeroed: bool) -> u64 {
        let (pc, state) = (self.state.written_pc(), &mut *self.state);
        let mut droppable = (state.droppable.as_mut()).map(|all| all.entry(pc).or_default());
        let address = loop {
            if let Some(address) = state.memory.allocate(Kind::Heap(pc), size) {
                break address;
            }
            let Some(oldest) = droppable.as_mut().and_then(|blocks| blocks.pop_front()) else {
                state.refused_block = state.program.place(pc).map(|place| (place, size));
                return 0;
            };
            if state.memory.live(oldest).is_some() {
                state.memory.release(oldest, pc);
            }
        };
        if let Some(blocks) = droppable {
            blocks.push_back(address);
        }
        if zeroed {
            (state.memory).write(address, size as usize, 0, |bytes| bytes.fill(0));
        }
        state.effort += size as usize;
        address
    }

    fn free(&mut self, pointer: u64) -> Result<(), RawFinding> {
        let object = self.object(pointer)?;
        let (state, help) = match object.kind {
            Kind::Heap(_) if object.address() == pointer => {
                let pc = self.state.written_pc();
                self.state.memory.release(pointer, pc);
                return Ok(());
            }
            Kind::Heap(_) => (
                format!("is not the start of {}", self.describe(pointer)),
                "keep the pointer that `malloc` gave, and free that",
            ),
            _ => (
                "does not point to memory from `malloc`".to_owned(),
                "free only memory from `malloc`, `calloc` or `realloc`",
            ),
        };
        let message = format!("{} {state}", self.argument(pointer).0);
        Err(RawFinding::new("bad-pointer", message, help))
    }

    fn allocate_static(&mut self, name: &'static str, size: usize) -> u64 {
        self.state
            .memory
            .add_lasting(Kind::Library(name), vec![0; size])
    }

    fn warn(&mut self, problem: RawFinding) {
        self.state
            .warn(problem.code, |_| (problem.message, problem.help));
    }

    fn spend(&mut self, bytes: usize) {
        self.state.effort += bytes;
    }

    fn steps(&self) -> u64 {
        self.state.steps
    }
}
