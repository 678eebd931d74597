//! The `scanf` family. All the input is matched before anything is stored, so that a call that
//! must wait for another line has had no effect.

use gridstep_text::quote;
use rustc_apfloat::Float;

use super::Argument::{Int, Long, Pointer};
use super::call::{CallResult, EOF, LibraryCall, bad_pointer};
use super::ctype::is_space;
use super::directive::{chosen_argument, directive_text, integer_size, is_extended, number};
use super::errno::Errno;
use super::files::STDIN;
use super::numbers::{self, digit_value};
use super::stdlib::allocate;
use super::streams::Reader;

/// A right program may try a few formats on one character, but not this many.
const STUCK_AFTER: u64 = 10;

/// What `scanf` has met on a stream since a byte was last taken from it.
#[derive(Clone, Debug, Default)]
pub(super) struct Scans {
    failures: u64,
    /// How much had been printed when a conversion stopped just before a newline.
    newline_left_at: Option<usize>,
}

/// Why matching stopped before the format's end.
enum ScanFailure<'a> {
    InputEnded,
    Mismatch,
    UnknownDirective(&'a [u8]),
}

/// What one conversion stores.
struct Assignment<'a> {
    directive: &'a [u8],
    /// Counted from the first argument after the format.
    target: usize,
    letter: u8,
    allocates: bool,
    bytes: Vec<u8>,
}

#[derive(Default)]
struct Scan<'a> {
    assignments: Vec<Assignment<'a>>,
    out_of_range: bool,
}

/// The characters of one number, up to its width.
struct Token<'a, 'b> {
    input: &'a mut Reader<'b>,
    width: usize,
    text: Vec<u8>,
}

impl Token<'_, '_> {
    fn take_if(&mut self, wanted: impl FnOnce(u8) -> bool) -> bool {
        let byte = (self.text.len() < self.width)
            .then(|| self.input.take_if(wanted))
            .flatten();
        self.text.extend(byte);
        byte.is_some()
    }

    fn take_one_of(&mut self, letters: &[u8]) -> bool {
        self.take_if(|byte| letters.contains(&byte.to_ascii_lowercase()))
    }

    fn take_digits(&mut self, base: u32) -> bool {
        let before = self.text.len();
        while self.take_if(|byte| digit_value(byte, base).is_some()) {}
        self.text.len() > before
    }

    /// As in glibc, the letter that spoils a word is used up too.
    fn take_word(&mut self, word: &[u8]) -> bool {
        word.iter().all(|letter| {
            self.take_if(|_| true)
                && self
                    .text
                    .last()
                    .is_some_and(|last| last.eq_ignore_ascii_case(letter))
        })
    }

    fn take_integer(&mut self, mut base: u32) {
        self.take_one_of(b"+-");
        if self.take_one_of(b"0") {
            if matches!(base, 0 | 16) && self.take_one_of(b"x") {
                base = 16;
            } else if base == 0 {
                base = 8;
            }
        }
        self.take_digits(if base == 0 { 10 } else { base });
        // glibc looks at the next byte even when the width is used up, which can set `feof`.
        self.input.peek();
    }

    /// Says whether what it took may be a number.
    fn take_float(&mut self) -> bool {
        self.take_one_of(b"+-");
        if self.take_one_of(b"n") {
            return self.take_word(b"an");
        }
        if self.take_one_of(b"i") {
            return self.take_word(b"nf") && (!self.take_one_of(b"i") || self.take_word(b"nity"));
        }
        let zero = self.take_one_of(b"0");
        let hexadecimal = zero && self.text.len() + 1 < self.width && self.take_one_of(b"x");
        let (base, exponent_letter) = if hexadecimal { (16, b"p") } else { (10, b"e") };
        let mut has_digits = self.take_digits(base) || (zero && !hexadecimal);
        let has_point = self.take_one_of(b".");
        has_digits |= has_point && self.take_digits(base);
        if has_digits && self.take_one_of(exponent_letter) {
            self.take_one_of(b"+-");
            self.take_digits(10);
        }
        has_digits || has_point
    }
}

/// The members of a set such as `[^a-z]`, whose `[` was already taken.
fn scanset(format: &mut Reader) -> Option<[bool; 256]> {
    let inverted = format.take_if(|byte| byte == b'^').is_some();
    let mut listed = vec![format.take()?];
    listed.extend(format.take_while(usize::MAX, |byte| byte != b']'));
    format.take()?;
    let mut members = [inverted; 256];
    for (index, &byte) in listed.iter().enumerate() {
        let (low, high) = match (byte, listed[..index].last(), listed.get(index + 1)) {
            (b'-', Some(&low), Some(&high)) if low <= high => (low, high),
            _ => (byte, byte),
        };
        members[usize::from(low)..=usize::from(high)].fill(!inverted);
    }
    Some(members)
}

fn skip_spaces(input: &mut Reader) {
    while input.take_if(is_space).is_some() {}
}

fn expect<'a>(input: &mut Reader, wanted: u8) -> Result<(), ScanFailure<'a>> {
    input.peek().ok_or(ScanFailure::InputEnded)?;
    input
        .take_if(|byte| byte == wanted)
        .map(drop)
        .ok_or(ScanFailure::Mismatch)
}

impl<'a> Scan<'a> {
    fn run(&mut self, text: &'a [u8], input: &mut Reader) -> Result<(), ScanFailure<'a>> {
        let format = &mut Reader::new(text);
        while let Some(byte) = format.take() {
            match byte {
                b'%' => self.convert(text, format, input)?,
                _ if is_space(byte) => skip_spaces(input),
                _ => expect(input, byte)?,
            }
        }
        Ok(())
    }

    fn convert(
        &mut self,
        text: &'a [u8],
        format: &mut Reader,
        input: &mut Reader,
    ) -> Result<(), ScanFailure<'a>> {
        let start = format.taken - 1;
        let target = chosen_argument(format).unwrap_or(self.assignments.len());
        let discards = format
            .take_while(usize::MAX, |byte| b"*'".contains(&byte))
            .contains(&b'*');
        let width = number(format).filter(|&width| width > 0);
        let allocates = format.take_if(|byte| byte == b'm').is_some();
        let (size, letter) = (integer_size(format), format.take().unwrap_or(0));
        let members = (letter == b'[').then(|| scanset(format)).flatten();
        let directive = &text[start..format.taken];
        if members.is_none() && !b"diuoxXpaAeEfFgGcsn%".contains(&letter) {
            return Err(ScanFailure::UnknownDirective(directive));
        }
        if !b"c[n".contains(&letter) {
            skip_spaces(input);
        }
        if letter != b'n' {
            input.peek().ok_or(ScanFailure::InputEnded)?;
        }
        let bytes = match letter {
            b'%' => return expect(input, b'%'),
            b'n' => (input.taken as u64).to_le_bytes()[..size].to_vec(),
            b'c' => input.take_while(width.unwrap_or(1), |_| true),
            b's' | b'[' => {
                let wanted = |byte| {
                    members
                        .as_ref()
                        .map_or(!is_space(byte), |members| members[usize::from(byte)])
                };
                input.take_while(width.unwrap_or(usize::MAX), wanted)
            }
            _ => self
                .number(
                    Token {
                        input,
                        width: width.unwrap_or(usize::MAX),
                        text: Vec::new(),
                    },
                    letter,
                    size,
                    is_extended(directive),
                )
                .unwrap_or_default(),
        };
        if bytes.is_empty() {
            return Err(ScanFailure::Mismatch);
        }
        if !discards {
            let mut assignment = Assignment {
                directive,
                target,
                letter,
                allocates,
                bytes,
            };
            if size == 8 && b"cs[".contains(&letter) {
                assignment.widen();
            }
            self.assignments.push(assignment);
        }
        Ok(())
    }

    /// The bytes of the number that `token` can take, if it is one.
    fn number(
        &mut self,
        mut token: Token,
        letter: u8,
        size: usize,
        is_extended: bool,
    ) -> Option<Vec<u8>> {
        let base = match letter {
            b'd' | b'u' => 10,
            b'i' => 0,
            b'o' => 8,
            b'x' | b'X' | b'p' => 16,
            _ if is_extended => {
                let parsed = token
                    .take_float()
                    .then(|| numbers::long_double(&token.text))?;
                self.out_of_range |= parsed.out_of_range;
                return (parsed.length > 0).then(|| parsed.value.to_bits().to_le_bytes().to_vec());
            }
            _ => {
                let parsed = token
                    .take_float()
                    .then(|| numbers::float(&token.text, size < 8))?;
                self.out_of_range |= parsed.out_of_range;
                return (parsed.length > 0).then(|| match size {
                    8 => parsed.value.to_le_bytes().to_vec(),
                    _ => (parsed.value as f32).to_le_bytes().to_vec(),
                });
            }
        };
        token.take_integer(base);
        let parsed = numbers::integer(&token.text, base, b"di".contains(&letter));
        self.out_of_range |= parsed.out_of_range;
        let size = if letter == b'p' { 8 } else { size };
        (parsed.length > 0).then(|| parsed.value.to_le_bytes()[..size].to_vec())
    }
}

impl Assignment<'_> {
    fn is_string(&self) -> bool {
        b"s[".contains(&self.letter)
    }

    /// Turns characters into `wchar_t`s. A string's last zero byte is added when it is stored.
    fn widen(&mut self) {
        self.bytes = self
            .bytes
            .iter()
            .flat_map(|&byte| [byte, 0, 0, 0])
            .collect();
        if self.is_string() {
            self.bytes.extend([0; 3]);
        }
    }

    fn destination(&self, call: &LibraryCall, first_target: usize) -> CallResult<u64> {
        let (given, help) = match call.arguments.get(first_target + self.target) {
            Some(&Pointer(pointer)) => return Ok(pointer),
            Some(&Long(address)) if call.host.room(address as u64).is_some() => {
                return Ok(address as u64);
            }
            Some(_) => ("a number", "put `&` before the variable's name"),
            None => (
                "nothing",
                "give one address, such as `&n`, after the format for each `%`",
            ),
        };
        let (directive, name) = (quote(&directive_text(self.directive)), call.name);
        Err(bad_pointer(
            format!(
                "{directive} in this `{name}` needs the address of a variable, but is given {given}"
            ),
            help,
        ))
    }

    fn store(self, call: &mut LibraryCall, first_target: usize) -> CallResult<()> {
        let mut pointer = self.destination(call, first_target)?;
        if self.allocates && b"cs[".contains(&self.letter) {
            let memory = allocate(call, self.bytes.len() as u64 + 1, false)?;
            call.store(pointer, &memory.to_le_bytes())?;
            pointer = memory;
        }
        if self.is_string() {
            call.store_string(pointer, self.bytes)
        } else {
            call.store(pointer, &self.bytes)
        }
    }
}

fn scan<'a>(format: &'a [u8], input: &mut Reader) -> (Scan<'a>, Option<ScanFailure<'a>>) {
    let mut scan = Scan::default();
    let failure = scan.run(format, input).err();
    (scan, failure)
}

fn finish(
    call: &mut LibraryCall,
    (scan, failure): (Scan, Option<ScanFailure>),
    first_target: usize,
) -> CallResult {
    let count = scan
        .assignments
        .iter()
        .filter(|assignment| assignment.letter != b'n')
        .count();
    for assignment in scan.assignments {
        assignment.store(call, first_target)?;
    }
    if scan.out_of_range {
        call.set_errno(Errno::Range)?;
    }
    match failure {
        Some(ScanFailure::InputEnded) if count == 0 => return Ok(EOF),
        Some(ScanFailure::UnknownDirective(directive)) => {
            let message = format!(
                "{} is not a conversion that `{}` knows, so it stops reading there",
                quote(&directive_text(directive)),
                call.name
            );
            call.warn(
                "format",
                message,
                "read with `%d`, `%f`, `%lf`, `%c` or `%s`, with no `.2` or the like",
            );
        }
        _ => {}
    }
    Ok(Int(count as i32))
}

pub(super) fn from_stream(call: &mut LibraryCall, handle: u64, format_index: usize) -> CallResult {
    let (stream, format) = (call.stream_of(handle)?, call.string(format_index)?);
    let left_at = call.state.files.streams[stream].scans.newline_left_at;
    let (scanned, next) = call.read(stream, |input| {
        (scan(&format, input), input.next_if_there())
    })?;
    let is_stuck = matches!(scanned.1, Some(ScanFailure::Mismatch)) && format.contains(&b'%');
    let stopped_short = (scanned.0.assignments.last()).is_some_and(|last| last.letter != b'c');
    let result = finish(call, scanned, format_index + 1)?;

    let output = call.terminal.output();
    let printed = left_at.filter(|_| handle == STDIN && format.starts_with(b"%c"));
    let follows_prompt = printed.map(|at| is_prompt(output.get(at..).unwrap_or_default()));
    let scans = &mut call.state.files.streams[stream].scans;
    if stopped_short && next == Some(b'\n') {
        scans.newline_left_at = Some(output.len());
    }
    scans.failures += u64::from(is_stuck);
    if let Some(byte) = next.filter(|_| is_stuck && scans.failures == STUCK_AFTER) {
        warn_of_being_stuck(call, byte);
    }
    if let Some(follows_prompt) = follows_prompt {
        call.host
            .note_leftover_newline(call.pointer(format_index + 1), follows_prompt);
    }
    Ok(result)
}

/// Whether what was printed leaves its line open, or ends as a question does.
fn is_prompt(printed: &[u8]) -> bool {
    printed.last().is_some_and(|&last| last != b'\n')
        || matches!(printed.trim_ascii_end().last(), Some(b'?' | b':'))
}

fn warn_of_being_stuck(call: &mut LibraryCall, byte: u8) {
    let character = match byte {
        b'\n' => "a newline".to_owned(),
        b' ' => "a space".to_owned(),
        b'!'..=b'~' => quote(&char::from(byte).to_string()),
        _ => format!("the byte {byte}"),
    };
    let help = match is_space(byte) {
        true => "start the format with a space, which skips spaces and newlines".to_owned(),
        false => format!(
            "test what `{}` gives, and when it fails, stop or read the rest of the line",
            call.name
        ),
    };
    let message = format!(
        "`{}` has failed {STUCK_AFTER} times in a row at {character}, which does not fit the format and so stays unread",
        call.name
    );
    call.warn("stuck-input", message, help);
}

pub(super) fn sscanf(call: &mut LibraryCall) -> CallResult {
    let (text, format) = (call.string(0)?, call.string(1)?);
    finish(call, scan(&format, &mut Reader::new(&text)), 2)
}
