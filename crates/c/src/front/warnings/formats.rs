//! Formats of `printf` and `scanf` that do not fit their arguments.

use std::ops::Range;

use gridstep_text::{counted, quote};

use crate::front::raw_diagnostic::{Edit, RawDiagnostic};
use crate::front::{Parsed, quote_code};
use crate::parser::SourceRange;
use crate::parser::ir::{Callee, Expr, ExprKind, Lvalue, LvalueKind, Ty, TypedFile};

/// One `%…` of a format.
struct Conversion<'a> {
    text: &'a str,
    /// Where its length and letter are in the format.
    ending: Range<usize>,
    length: &'a str,
    /// `None` where the format ends too soon.
    letter: Option<char>,
    stars: usize,
}

fn conversions(format: &str, is_scan: bool) -> Vec<Conversion<'_>> {
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(offset) = format[at..].find('%') {
        let start = at + offset;
        let skip = |from: usize, set: &str| {
            format.len() - format[from..].trim_start_matches(|c| set.contains(c)).len()
        };
        let length_start = skip(
            start + 1,
            if is_scan {
                "*0123456789'"
            } else {
                "*0123456789'-+ #."
            },
        );
        let letter_start = skip(length_start, "hlLqjzt");
        let letter = format[letter_start..].chars().next();
        at = letter_start + letter.map_or(0, char::len_utf8);
        if is_scan && letter == Some('[') {
            let first = at + usize::from(format[at..].starts_with('^'));
            let close = format[first..]
                .char_indices()
                .skip(1)
                .find(|&(_, c)| c == ']');
            at = close.map_or(format.len(), |(offset, _)| first + offset + 1);
        }
        let stars = format[start..length_start].matches('*').count();
        let (text, length) = (&format[start..at], &format[length_start..letter_start]);
        found.push(Conversion {
            text,
            ending: length_start..at,
            length,
            letter,
            stars,
        });
    }
    found
}

/// What a conversion prints, or stores through its pointer. Signs are not told apart.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Char,
    Short,
    Int,
    Long,
    Float,
    Double,
    LongDouble,
    Text,
    Pointer,
    Other,
}

impl Kind {
    fn of(ty: Ty, program: &TypedFile) -> Kind {
        match ty {
            Ty::Char | Ty::SChar | Ty::UChar => Kind::Char,
            Ty::Short | Ty::UShort => Kind::Short,
            Ty::Int | Ty::UInt | Ty::Enum(_) => Kind::Int,
            Ty::Long | Ty::ULong | Ty::LongLong | Ty::ULongLong => Kind::Long,
            Ty::Float => Kind::Float,
            Ty::Double => Kind::Double,
            Ty::LongDouble => Kind::LongDouble,
            _ => match program.types.pointee(ty) {
                Some(Ty::Char | Ty::SChar | Ty::UChar) => Kind::Text,
                Some(_) => Kind::Pointer,
                None => Kind::Other,
            },
        }
    }

    fn wanted(conversion: &Conversion, is_scan: bool) -> Option<Kind> {
        Some(match (conversion.letter?, conversion.length) {
            ('b' | 'B', _) if is_scan => return None,
            ('d' | 'i' | 'u' | 'o' | 'x' | 'X' | 'b' | 'B' | 'n', length) => match length {
                "hh" if is_scan => Kind::Char,
                "h" if is_scan => Kind::Short,
                "" | "h" | "hh" => Kind::Int,
                _ => Kind::Long,
            },
            ('f' | 'F' | 'e' | 'E' | 'g' | 'G' | 'a' | 'A', "") if is_scan => Kind::Float,
            ('f' | 'F' | 'e' | 'E' | 'g' | 'G' | 'a' | 'A', "L" | "ll" | "q") => Kind::LongDouble,
            ('f' | 'F' | 'e' | 'E' | 'g' | 'G' | 'a' | 'A', _) => Kind::Double,
            ('c' | 's' | '[', _) if is_scan => Kind::Char,
            ('c', _) => Kind::Int,
            ('s', _) => Kind::Text,
            ('p', _) => Kind::Pointer,
            _ => return None,
        })
    }

    /// The length and letter for a value of this kind.
    fn ending(self, is_scan: bool) -> Option<&'static str> {
        Some(match self {
            Kind::Char => "c",
            Kind::Short => "hd",
            Kind::Int => "d",
            Kind::Long => "ld",
            Kind::Double if is_scan => "lf",
            Kind::Float | Kind::Double => "f",
            Kind::LongDouble => "Lf",
            Kind::Text if !is_scan => "s",
            _ => return None,
        })
    }
}

struct FormatCall<'a> {
    parsed: &'a Parsed<'a>,
    program: &'a TypedFile,
    is_scan: bool,
    format: SourceRange,
}

/// The first thing that is wrong with a call, since later conversions may only be out of step.
pub fn check(expr: &Expr, parsed: &Parsed, program: &TypedFile) -> Option<RawDiagnostic> {
    let ExprKind::Call {
        callee: Callee::Direct(id),
        args,
    } = &expr.kind
    else {
        return None;
    };
    let function = Some(program.function(*id)).filter(|function| function.body.is_none())?;
    let position = match &*function.name {
        "printf" | "scanf" => 0,
        "fprintf" | "sprintf" | "fscanf" | "sscanf" => 1,
        "snprintf" => 2,
        _ => return None,
    };
    let (format, values) = args.get(position..)?.split_first()?;
    let ExprKind::AddrOf(Lvalue {
        kind: LvalueKind::Str(id),
        ..
    }) = &uncast(format).kind
    else {
        return None;
    };
    let bytes: Vec<u8> = program
        .string(*id)
        .values
        .iter()
        .map(|&value| value as u8)
        .take_while(|&byte| byte != 0)
        .collect();
    let text = String::from_utf8_lossy(&bytes);
    let call = FormatCall {
        parsed,
        program,
        is_scan: function.name.ends_with("scanf"),
        format: format.range,
    };
    // Numbered arguments, `%m` and wide text are glibc's own, and too rare to check.
    let all = conversions(&text, call.is_scan);
    let is_rare = |each: &Conversion| {
        matches!(
            (each.length, each.letter),
            (_, Some('$' | 'm')) | ("l", Some('s' | 'c'))
        )
    };
    if all.iter().any(is_rare) {
        return None;
    }
    let mut rest = values.iter();
    for (index, conversion) in all.iter().enumerate() {
        if conversion.letter == Some('%') || (call.is_scan && conversion.stars > 0) {
            continue;
        }
        let Some(wanted) = Kind::wanted(conversion, call.is_scan) else {
            // `\%` has had its own warning.
            let is_escape = parsed.files.text(call.format).contains("\\%");
            return (!is_escape).then(|| call.unknown(conversion, index));
        };
        let Some(value) = rest.nth(conversion.stars) else {
            let message = format!("there is no argument for {}", quote(conversion.text));
            return Some(warning(
                call.format,
                message,
                "give one argument after the format for each `%`",
            ));
        };
        if let Some(problem) = call.misfit(conversion, index, wanted, value) {
            return Some(problem);
        }
    }
    let extra = rest.len();
    let (first, last) = (rest.next()?, args.last()?);
    let message = format!("the format has no `%` for {}", counted(extra, "argument"));
    let kept = &args[args.len() - extra - 1];
    let is_plain = parsed.operator(kept.range, first.range, ",").is_some();
    let fix = is_plain.then(|| {
        (
            SourceRange::new(kept.range.end, last.range.end),
            String::new(),
        )
    });
    Some(
        warning(
            first.range,
            message,
            "add a conversion such as `%d` for each, or remove them",
        )
        .with_fix(fix),
    )
}

fn warning(range: SourceRange, message: String, help: impl Into<String>) -> RawDiagnostic {
    RawDiagnostic::warning("format", range, message, help)
}

pub fn uncast(expr: &Expr) -> &Expr {
    match &expr.kind {
        ExprKind::Cast(inner) if inner.range == expr.range => uncast(inner),
        _ => expr,
    }
}

impl FormatCall<'_> {
    /// The edit that gives a conversion a new ending, if the format is written out in the call.
    fn reworded(&self, conversion: &Conversion, index: usize, ending: &str) -> Option<Edit> {
        let written = conversions(self.parsed.files.text(self.format), self.is_scan);
        let range = &written
            .get(index)
            .filter(|found| found.text == conversion.text)?
            .ending;
        let at = |offset: usize| self.format.start + offset as u32;
        Some((
            SourceRange::new(at(range.start), at(range.end)),
            ending.into(),
        ))
    }

    fn unknown(&self, conversion: &Conversion, index: usize) -> RawDiagnostic {
        let message = format!("{} is not a conversion", quote_code(conversion.text));
        if self.is_scan && conversion.letter == Some('.') {
            return warning(
                self.format,
                message,
                "`scanf` takes no precision, so write just `%f` or `%lf`",
            );
        }
        let written = conversions(self.parsed.files.text(self.format), self.is_scan);
        let fix = written.get(index).map(|found| {
            let start = self.format.start + (found.ending.end - found.text.len()) as u32;
            (SourceRange::at(start), "%".into())
        });
        warning(self.format, message, "write `%%` for a percent sign").with_fix(fix)
    }

    fn misfit(
        &self,
        conversion: &Conversion,
        index: usize,
        wanted: Kind,
        value: &Expr,
    ) -> Option<RawDiagnostic> {
        let types = &self.program.types;
        let written = self.parsed.files.text(value.range);
        let (text, percent) = (quote_code(written), quote(conversion.text));
        let unconverted = uncast(value);
        let is_variable = matches!(unconverted.kind, ExprKind::Load(_))
            && !self.parsed.text.is_in_macro(value.range);
        let pointee = types.pointee(value.ty);
        let stores = self.is_scan || conversion.letter == Some('n');
        if stores && pointee.is_none() {
            let message = format!(
                "{percent} needs an address to store into, but is given the value of {text}"
            );
            let fix = is_variable.then(|| (SourceRange::at(value.range.start), "&".into()));
            return Some(warning(value.range, message, "put `&` before it").with_fix(fix));
        }
        let ty = pointee.filter(|_| stores).unwrap_or(value.ty);
        let given = Kind::of(ty, self.program);
        let is_untyped =
            pointee.is_some_and(|target| target.is_void()) && (stores || wanted == Kind::Text);
        if given == wanted
            || is_untyped
            || ty.is_error()
            || (wanted, given) == (Kind::Pointer, Kind::Text)
        {
            return None;
        }
        let message = format!(
            "{percent} does not fit {text}, which is {}",
            quote(&types.name(unconverted.ty))
        );
        let is_one_too_deep = pointee.is_some_and(|target| {
            let inner = if stores {
                types.elem(target).or(types.pointee(target))
            } else {
                Some(target)
            };
            inner.is_some_and(|inner| {
                Kind::of(inner, self.program).ending(false) == wanted.ending(false)
            })
        });
        if written.starts_with('&') && is_one_too_deep {
            let ampersand = SourceRange::new(value.range.start, value.range.start + 1);
            return Some(warning(value.range, message, "remove the `&`").edit(ampersand, ""));
        }
        let is_character = Kind::of(unconverted.ty, self.program) == Kind::Char;
        let Some(ending) = if is_character { Kind::Char } else { given }.ending(self.is_scan)
        else {
            return Some(warning(
                value.range,
                message,
                "give one element or field, of the type that the format names",
            ));
        };
        let ending = if ending == "ld" && matches!(ty, Ty::ULong | Ty::ULongLong) {
            "lu"
        } else {
            ending
        };
        Some(
            warning(value.range, message, format!("use `%{ending}` for it"))
                .with_fix(self.reworded(conversion, index, ending)),
        )
    }
}
