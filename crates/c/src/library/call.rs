//! One call of a library function: its arguments, and checked ways to follow them.

use super::errno::Errno;
use super::terminal::Terminal;
use super::{Argument, Host, Interruption, RawFinding, State};
use crate::program::extended::Extended;

pub(super) type CallResult<T = Argument> = Result<T, Interruption>;

/// The result of a `void` function.
pub(super) const NOTHING: Argument = Argument::Int(0);
pub(super) const NULL: Argument = Argument::Pointer(0);
pub(super) const EOF: Argument = Argument::Int(-1);

pub(super) struct LibraryCall<'a> {
    pub name: &'static str,
    /// Whether a function of `math.h` is to give a `float`.
    pub single: bool,
    pub arguments: &'a [Argument],
    pub host: &'a mut dyn Host,
    pub state: &'a mut State,
    pub terminal: &'a mut Terminal,
}

pub(super) fn bad_pointer(message: String, help: impl Into<String>) -> Interruption {
    RawFinding::new("bad-pointer", message, help).into()
}

/// The pointer `count` bytes further on.
pub(super) fn advance(pointer: u64, count: usize) -> u64 {
    pointer.wrapping_add(count as u64)
}

fn bytes_in_words(count: u64) -> String {
    format!("{count} byte{}", if count == 1 { "" } else { "s" })
}

impl LibraryCall<'_> {
    /// An argument as an integer. One that a call with no prototype left out is 0.
    pub fn long(&self, index: usize) -> i64 {
        match self.arguments.get(index) {
            Some(Argument::Float(value)) => *value as i64,
            Some(argument) => argument.bits() as i64,
            None => 0,
        }
    }

    pub fn int(&self, index: usize) -> i32 {
        self.long(index) as i32
    }

    pub fn size(&self, index: usize) -> u64 {
        self.long(index) as u64
    }

    /// A size as a limit on something in memory, where `usize` may be narrower than `size_t`.
    pub fn limit(&self, index: usize) -> usize {
        usize::try_from(self.size(index)).unwrap_or(usize::MAX)
    }

    pub fn pointer(&self, index: usize) -> u64 {
        self.size(index)
    }

    pub fn float(&self, index: usize) -> f64 {
        match self.arguments.get(index) {
            Some(argument) if argument.is_floating() => f64::from_bits(argument.bits()),
            _ => self.long(index) as f64,
        }
    }

    pub fn extended(&self, index: usize) -> Extended {
        self.arguments.get(index).unwrap_or(&NOTHING).extended()
    }

    pub fn string(&mut self, index: usize) -> CallResult<Vec<u8>> {
        self.string_up_to(index, usize::MAX)
    }

    /// A copy of the start of a string argument, with room to end it.
    pub fn string_up_to(&mut self, index: usize, limit: usize) -> CallResult<Vec<u8>> {
        let text = self.string_at(self.pointer(index), limit)?;
        let mut copy = Vec::with_capacity(text.len() + 1);
        copy.extend_from_slice(text);
        Ok(copy)
    }

    /// A string argument that names something, such as a file.
    pub fn text(&mut self, index: usize) -> CallResult<String> {
        Ok(self.state.encoding.show(&self.string(index)?))
    }

    pub fn string_at(&mut self, pointer: u64, limit: usize) -> CallResult<&[u8]> {
        self.refuse_null(pointer, "a string")?;
        Ok(self.host.read_string(pointer, limit)?)
    }

    /// The start of a string for as long as `wanted` holds, and the byte after that. It reads in
    /// pieces, so that walking along a long string does not read all the rest at each call.
    pub fn span(
        &mut self,
        pointer: u64,
        mut wanted: impl FnMut(u8) -> bool,
    ) -> CallResult<(Vec<u8>, u8)> {
        const PIECE: usize = 64;
        let mut span = Vec::new();
        loop {
            let piece = self.string_at(advance(pointer, span.len()), PIECE)?;
            let length = piece.iter().take_while(|&&byte| wanted(byte)).count();
            span.extend_from_slice(&piece[..length]);
            if length < PIECE {
                return Ok((span, piece.get(length).copied().unwrap_or(0)));
            }
        }
    }

    /// How many of `count` bytes are worth reading: one past the object's end is enough for the
    /// host to warn of it.
    pub fn readable(&self, pointer: u64, count: u64) -> CallResult<usize> {
        self.refuse_null(pointer, "the memory to read")?;
        Ok(count.min(self.host.room(pointer).unwrap_or(0) as u64 + 1) as usize)
    }

    /// `count` bytes of memory, or fewer if they leave their object.
    pub fn load(&mut self, pointer: u64, count: u64) -> CallResult<Vec<u8>> {
        if count == 0 {
            return Ok(Vec::new());
        }
        let mut bytes = vec![0; self.readable(pointer, count)?];
        self.host.read(pointer, &mut bytes)?;
        Ok(bytes)
    }

    /// A pointer or a `long` from memory.
    pub fn load_word(&mut self, pointer: u64) -> CallResult<u64> {
        Ok(self
            .load(pointer, 8)?
            .try_into()
            .map_or(0, u64::from_le_bytes))
    }

    pub fn store(&mut self, pointer: u64, bytes: &[u8]) -> CallResult<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        self.need_room(pointer, bytes.len() as u64)?;
        Ok(self.host.write(pointer, bytes)?)
    }

    /// Stores `text` and the zero that ends it.
    pub fn store_string(&mut self, pointer: u64, mut text: Vec<u8>) -> CallResult<()> {
        self.need_string_room(pointer, text.len() as u64)?;
        text.push(0);
        Ok(self.host.write(pointer, &text)?)
    }

    /// Faults unless `count` bytes can be written at `pointer`.
    pub fn need_room(&mut self, pointer: u64, count: u64) -> CallResult<()> {
        let help = "check that the size and the type fit the variable, or make the array larger";
        self.check_room(pointer, count, None, "", help)
    }

    /// Faults unless a string of this length can be written at `pointer`.
    pub fn need_string_room(&mut self, pointer: u64, length: u64) -> CallResult<()> {
        let help = match self.name {
            "gets" => "use `fgets`, which is told the array's size",
            "fgets" | "snprintf" => "give it the array's true size, with `sizeof`",
            "scanf" | "fscanf" | "sscanf" => {
                "make the array larger, or give a width: `%9s` fits an array of 10"
            }
            _ => "make the array larger, with one place for the `'\\0'` that ends a string",
        };
        let part = self.host.overrun_part(pointer, length + 1);
        self.check_room(
            pointer,
            length + 1,
            part,
            " (with the `'\\0'` at the end)",
            help,
        )
    }

    /// As [`Self::need_room`], for characters that must also stay in their row or member.
    pub fn need_text_room(&mut self, pointer: u64, count: u64) -> CallResult<()> {
        let part = self.host.overrun_part(pointer, count);
        self.check_room(
            pointer,
            count,
            part,
            "",
            "give it the array's true size, with `sizeof`",
        )
    }

    /// Warns if the bytes that a call writes are among those that it reads. Each is a start and a count.
    pub fn warn_of_overlap(&mut self, (to, written): (u64, usize), (from, read): (u64, usize)) {
        if to.max(from) >= advance(to, written).min(advance(from, read)) {
            return;
        }
        let help = match self.name {
            name if name.ends_with("printf") => {
                "print into another array, or add to the end with `sprintf(text + strlen(text), …)`"
            }
            name if name.ends_with("cpy") => "use `memmove`, which allows that",
            _ => "copy the string to another array first",
        };
        let (name, object) = (self.name, self.host.describe(to));
        let message = format!(
            "`{name}` writes over the part of {object} that it reads, so its result cannot be relied on"
        );
        self.warn("overlap", message, help);
    }

    fn check_room(
        &mut self,
        pointer: u64,
        count: u64,
        part: Option<(String, usize)>,
        remark: &str,
        help: &str,
    ) -> CallResult<()> {
        self.refuse_null(pointer, "the memory to write to")?;
        let Some(room) = self.host.room(pointer) else {
            // The host knows what became of the object, and says so when it refuses the write.
            self.host.write(pointer, &[0])?;
            return Err(bad_pointer(
                format!("`{}` cannot write where this pointer points", self.name),
                "give it the address of a variable",
            ));
        };
        let (target, room) = match part {
            Some(part) if part.1 <= room => part,
            _ if count <= room as u64 => return Ok(()),
            _ => (self.host.describe(pointer), room),
        };
        let (name, count) = (self.name, bytes_in_words(count));
        let message =
            format!("`{name}` writes {count}{remark} to {target}, where there is room for {room}");
        Err(RawFinding::new("out-of-bounds", message, help).into())
    }

    fn refuse_null(&self, pointer: u64, wanted: &str) -> CallResult<()> {
        if pointer != 0 {
            return Ok(());
        }
        let message = format!("`{}` was given `NULL` in place of {wanted}", self.name);
        Err(bad_pointer(
            message,
            "find where the pointer was set, and test it for `NULL` before you use it",
        ))
    }

    /// The object that the library keeps under `name`, made at its first use.
    pub fn static_object(&mut self, name: &'static str, size: usize) -> u64 {
        if let Some(&(_, pointer)) = self.state.statics.iter().find(|(known, _)| *known == name) {
            return pointer;
        }
        let pointer = self.host.allocate_static(name, size);
        self.state.statics.push((name, pointer));
        pointer
    }

    /// Sets `errno`, and gives the result by which the function reports a failure.
    pub fn fail<T>(&mut self, error: Errno, result: T) -> CallResult<T> {
        self.set_errno(error)?;
        Ok(result)
    }

    pub fn warn(&mut self, code: &'static str, message: String, help: impl Into<String>) {
        self.host.warn(RawFinding::new(code, message, help));
    }
}
