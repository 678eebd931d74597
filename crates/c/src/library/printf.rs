//! The `printf` family.

use gridstep_text::quote;

use super::Argument::{self, Float, Int, Long, Pointer};
use super::call::{CallResult, LibraryCall, advance, bad_pointer};
use super::directive::{chosen_argument, directive_text, integer_size, is_extended, number};
use super::errno::{self, Errno};
use super::field::{Directive, Field, Text};
use super::float_text::{self, Binary, Digits};
use super::streams::Reader;

struct Printer<'a, 'b> {
    call: &'a mut LibraryCall<'b>,
    values: &'a [Argument],
    /// How many values were asked for so far, of each [`Kind`].
    asked: [usize; 3],
    text: Text,
    failure: Option<Errno>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A pointer too.
    Whole,
    Double,
    Extended,
}

fn kind_of(value: &Argument) -> Kind {
    match value {
        Float(_) => Kind::Double,
        Argument::Extended(_) => Kind::Extended,
        _ => Kind::Whole,
    }
}

impl Printer<'_, '_> {
    fn run(&mut self, format: &[u8]) -> CallResult<()> {
        let mut rest = format;
        while self.failure.is_none() {
            let plain = rest
                .iter()
                .position(|&byte| byte == b'%')
                .unwrap_or(rest.len());
            self.text.push(&rest[..plain]);
            if plain == rest.len() {
                break;
            }
            let directive = self.parse(&rest[plain..]);
            rest = &rest[plain + directive.written.len()..];
            if directive.width.max(directive.precision.unwrap_or(0)) > i32::MAX as usize {
                self.failure = Some(Errno::Overflow);
            } else {
                self.convert(&directive)?;
            }
        }
        Ok(())
    }

    fn parse<'f>(&mut self, text: &'f [u8]) -> Directive<'f> {
        let format = &mut Reader::new(text);
        format.take();
        let chosen = chosen_argument(format);
        let mut flags = format.take_while(usize::MAX, |byte| b"-+ #0'".contains(&byte));
        let width = self.amount(format);
        if width < 0 {
            flags.push(b'-');
        }
        let precision = format
            .take_if(|byte| byte == b'.')
            .and_then(|_| usize::try_from(self.amount(format)).ok());
        let (size, letter) = (integer_size(format), format.take().unwrap_or(0));
        Directive {
            written: &text[..format.taken],
            chosen,
            flags,
            width: width.unsigned_abs() as usize,
            precision,
            size,
            letter,
        }
    }

    /// A width or a precision, from the format or from an argument.
    fn amount(&mut self, format: &mut Reader) -> i64 {
        if format.take_if(|byte| byte == b'*').is_none() {
            return number(format).unwrap_or(0) as i64;
        }
        let star = Directive {
            written: b"*",
            chosen: chosen_argument(format),
            ..Directive::default()
        };
        i64::from(self.next_value(&star, Kind::Whole).bits() as i32)
    }

    /// Floats and other values travel apart on a real machine, so a conversion takes the next value
    /// of its own kind, even when that is not the next one written.
    fn next_value(&mut self, directive: &Directive, kind: Kind) -> Argument {
        let written = self
            .values
            .get(directive.chosen.unwrap_or(self.asked.iter().sum()));
        let mut of_its_kind = self.values.iter().filter(|value| kind_of(value) == kind);
        let taken = match directive.chosen {
            Some(_) => written.filter(|value| kind_of(value) == kind),
            None => of_its_kind.nth(self.asked[kind as usize]),
        };
        self.asked[kind as usize] += 1;
        match written {
            None => self.warn(
                directive,
                "has no value to print",
                "give one value after the format for each `%`",
            ),
            Some(Argument::Extended(_)) if kind != Kind::Extended => {
                self.warn(directive, "is given a `long double`", "print it with `%Lf`");
            }
            Some(Float(value)) if kind != Kind::Double => {
                self.warn(
                    directive,
                    &format!("is given the floating-point number {value:?}"),
                    "print it with `%f`",
                );
            }
            Some(value) if kind_of(value) != kind => {
                let help = "print a whole number with `%d`, or put `(double)` before it";
                self.warn(
                    directive,
                    "needs a floating-point number, and is not given one",
                    help,
                );
            }
            Some(_) => {}
        }
        taken.copied().unwrap_or(Int(0))
    }

    fn warn(&mut self, directive: &Directive, trouble: &str, help: &str) {
        let message = format!(
            "{} in this `{}` {trouble}",
            quote(&directive_text(directive.written)),
            self.call.name
        );
        self.call.warn("format", message, help);
    }

    fn convert(&mut self, directive: &Directive) -> CallResult<()> {
        match directive.letter {
            b'd' | b'i' | b'u' | b'o' | b'x' | b'X' | b'b' | b'B' => self.integer(directive),
            b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'a' | b'A' => self.float(directive),
            b'c' => {
                let code = self.next_value(directive, Kind::Whole).bits() as u32;
                if directive.size == 8 && code > 0x7F {
                    self.failure = Some(Errno::IllegalSequence);
                } else {
                    self.plain(directive, &[code as u8]);
                }
            }
            b's' => self.string(directive)?,
            b'p' => match self.next_value(directive, Kind::Whole).bits() {
                0 => self.plain(directive, b"(nil)"),
                address => self.digits(
                    directive,
                    &format!("{}0x", directive.sign(false)),
                    &format!("{address:x}"),
                ),
            },
            b'n' => {
                let pointer =
                    self.address(directive, "an address", "put `&` before the variable")?;
                self.call
                    .store(pointer, &self.text.length.to_le_bytes()[..directive.size])?;
            }
            b'm' => {
                let words = errno::words(self.call.errno()?);
                self.plain(directive, words.as_bytes());
            }
            b'%' => self.text.push(b"%"),
            letter => {
                self.warn(
                    directive,
                    "is not a conversion that C knows",
                    "write `%%` to print a percent sign",
                );
                match letter {
                    0 => self.failure = Some(Errno::Invalid),
                    _ => self.text.push(directive.written),
                }
            }
        }
        Ok(())
    }

    fn integer(&mut self, directive: &Directive) {
        let value = self.next_value(directive, Kind::Whole);
        let bits = match value {
            Int(small) => u64::from(small as u32),
            _ => value.bits(),
        };
        match value {
            Int(small @ ..0) if directive.size == 8 && b"di".contains(&directive.letter) => {
                self.warn(
                    directive,
                    &format!("needs a `long`, but is given the `int` {small}"),
                    "print it with `%d`",
                );
            }
            Long(large)
                if directive.size == 4 && !(i32::MIN.into()..=u32::MAX.into()).contains(&large) =>
            {
                self.warn(
                    directive,
                    &format!("prints an `int`, and {large} does not fit in one"),
                    "print it with `%ld`",
                );
            }
            _ => {}
        }
        let unused = 64 - 8 * directive.size;
        let (signed, unsigned) = ((bits << unused) as i64 >> unused, bits << unused >> unused);
        let marked = |prefix| {
            if directive.has(b'#') && unsigned != 0 {
                prefix
            } else {
                ""
            }
        };
        let (prefix, mut digits) = match directive.letter {
            b'd' | b'i' => (
                directive.sign(signed < 0),
                signed.unsigned_abs().to_string(),
            ),
            b'u' => ("", unsigned.to_string()),
            b'o' => ("", format!("{unsigned:o}")),
            b'x' => (marked("0x"), format!("{unsigned:x}")),
            b'X' => (marked("0X"), format!("{unsigned:X}")),
            b'b' => (marked("0b"), format!("{unsigned:b}")),
            _ => (marked("0B"), format!("{unsigned:b}")),
        };
        if unsigned == 0 && directive.precision == Some(0) {
            digits.clear();
        }
        if directive.letter == b'o' && directive.has(b'#') && !digits.starts_with('0') {
            digits.insert(0, '0');
        }
        self.digits(directive, prefix, &digits);
    }

    fn digits(&mut self, directive: &Directive, prefix: &str, digits: &str) {
        let leading_zeros = directive
            .precision
            .unwrap_or(0)
            .saturating_sub(digits.len());
        let may_pad_with_zeros = directive.precision.is_none();
        self.text.pad(
            directive,
            &Field {
                prefix,
                leading_zeros,
                body: digits.as_bytes(),
                may_pad_with_zeros,
                ..Field::default()
            },
        );
    }

    fn float(&mut self, directive: &Directive) {
        let value = match is_extended(directive.written) {
            true => Binary::of_extended(self.next_value(directive, Kind::Extended).extended()),
            false => Binary::of_double(f64::from_bits(
                self.next_value(directive, Kind::Double).bits(),
            )),
        };
        self.call.host.spend(value.effort());
        let style = directive.letter.to_ascii_lowercase();
        let mut prefix = directive.sign(value.is_negative).to_owned();
        let mut text = if value.name.is_none() {
            prefix += if style == b'a' { "0x" } else { "" };
            float_text::digits(&value, style, directive.precision, directive.has(b'#'))
        } else {
            Digits {
                digits: value.name.unwrap_or_default().to_owned(),
                ..Digits::default()
            }
        };
        if directive.letter != style {
            for part in [&mut prefix, &mut text.digits, &mut text.exponent] {
                part.make_ascii_uppercase();
            }
        }
        let field = Field {
            prefix: &prefix,
            leading_zeros: 0,
            body: text.digits.as_bytes(),
            trailing_zeros: text.trailing_zeros,
            suffix: &text.exponent,
            may_pad_with_zeros: value.name.is_none(),
        };
        self.text.pad(directive, &field);
    }

    fn address(&mut self, directive: &Directive, wanted: &str, help: &str) -> CallResult<u64> {
        let given = match self.next_value(directive, Kind::Whole) {
            Pointer(pointer) => return Ok(pointer),
            Long(address) => return Ok(address as u64),
            Int(0) => "none".to_owned(),
            value => format!("the number {}", value.bits() as i64),
        };
        let (directive, name) = (quote(&directive_text(directive.written)), self.call.name);
        Err(bad_pointer(
            format!("{directive} in this `{name}` needs {wanted}, but is given {given}"),
            help,
        ))
    }

    fn string(&mut self, directive: &Directive) -> CallResult<()> {
        let pointer = self.address(
            directive,
            "a string",
            "print one character with `%c`, and a number with `%d`",
        )?;
        let limit = directive.precision.unwrap_or(usize::MAX);
        let text = match directive.size {
            8 => self.wide_string(pointer, limit)?,
            _ => self.call.string_at(pointer, limit)?.to_vec(),
        };
        self.text.sources.push((pointer, limit.min(text.len() + 1)));
        if self.failure.is_none() {
            self.plain(directive, &text);
        }
        Ok(())
    }

    /// Only ASCII can be printed from a wide string, as in the C locale.
    fn wide_string(&mut self, pointer: u64, limit: usize) -> CallResult<Vec<u8>> {
        let mut text = Vec::new();
        while text.len() < limit && self.failure.is_none() {
            match self.call.load(advance(pointer, 4 * text.len()), 4)?[..] {
                [byte @ 1..0x80, 0, 0, 0] => text.push(byte),
                [0, 0, 0, 0] => break,
                _ => self.failure = Some(Errno::IllegalSequence),
            }
        }
        Ok(text)
    }

    fn plain(&mut self, directive: &Directive, body: &[u8]) {
        self.text.pad(
            directive,
            &Field {
                body,
                ..Field::default()
            },
        );
    }
}

/// Converts the arguments from `first_value` on, keeping at most `limit` bytes. Also gives the
/// function's result.
fn print(
    call: &mut LibraryCall,
    format: &[u8],
    first_value: usize,
    limit: usize,
) -> CallResult<(Text, Argument)> {
    let values = call.arguments.get(first_value..).unwrap_or_default();
    let text = Text {
        sources: Vec::new(),
        kept: Vec::with_capacity(64),
        limit,
        length: 0,
    };
    let mut printer = Printer {
        call,
        values,
        asked: [0; 3],
        text,
        failure: None,
    };
    printer.run(format)?;
    let Printer { text, failure, .. } = printer;
    let result = match (failure, i32::try_from(text.length)) {
        (None, Ok(length)) => Int(length),
        _ => call.fail(failure.unwrap_or(Errno::Overflow), Int(-1))?,
    };
    Ok((text, result))
}

pub(super) fn to_stream(call: &mut LibraryCall, handle: u64, format_index: usize) -> CallResult {
    let format = call.string(format_index)?;
    let stream = call.stream_of(handle)?;
    // One byte more than there is room for lets the stream see that it has overflowed.
    let (text, result) = print(
        call,
        &format,
        format_index + 1,
        call.stream_room(stream) + 1,
    )?;
    Ok(if call.write(stream, &text.kept)? {
        result
    } else {
        Int(-1)
    })
}

/// Stores at most `size` bytes, with the zero that ends them.
pub(super) fn to_string(call: &mut LibraryCall, size: u64, format_index: usize) -> CallResult {
    let (buffer, format) = (call.pointer(0), call.string(format_index)?);
    let longest = size.saturating_sub(1);
    let limit = longest.min(call.host.room(buffer).unwrap_or(0) as u64);
    let (text, result) = print(call, &format, format_index + 1, limit as usize)?;
    if size > 0 {
        call.need_string_room(buffer, text.length.min(longest))?;
        for source in text.sources {
            call.warn_of_overlap((buffer, text.kept.len() + 1), source);
        }
        call.store_string(buffer, text.kept)?;
    }
    Ok(result)
}
