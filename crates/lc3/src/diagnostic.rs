//! The kinds of mistake that a file can have, and the gathering of one file's diagnostics.

use std::collections::BTreeMap;
use std::ops::Range;

use gridstep_language::{Diagnostic, Fix, Severity};

use crate::asm::lc3tools::Difference;

/// The most diagnostics that a file gets. One more, `too-many-diagnostics`, counts the rest.
pub const MAX_DIAGNOSTICS: usize = 5_000;

macro_rules! codes {
    ($($severity:ident $variant:ident $name:literal,)*) => {
        /// The kind of a diagnostic. Its name is stable.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum DiagnosticCode {
            $($variant,)*
        }

        impl DiagnosticCode {
            pub const ALL: &[DiagnosticCode] = &[$(DiagnosticCode::$variant,)*];

            pub fn as_str(self) -> &'static str {
                match self {
                    $(DiagnosticCode::$variant => $name,)*
                }
            }

            fn severity(self) -> Severity {
                match self {
                    $(DiagnosticCode::$variant => Severity::$severity,)*
                }
            }
        }
    };
}

codes! {
    Error UnknownOpcode "unknown-opcode",
    Error UnexpectedText "unexpected-text",
    Error MissingOperand "missing-operand",
    Error ExtraOperand "extra-operand",
    Error WrongOperand "wrong-operand",
    Error BadNumber "bad-number",
    Error OutOfRange "out-of-range",
    Error AddressAsOffset "address-as-offset",
    Error LabelTooFar "label-too-far",
    Error UnknownLabel "unknown-label",
    Error AmbiguousLabel "ambiguous-label",
    Error DuplicateLabel "duplicate-label",
    Error RegisterAsLabel "register-as-label",
    Error InvalidLabel "invalid-label",
    Error CurlyQuotes "curly-quotes",
    Error UnterminatedString "unterminated-string",
    Error MissingOrig "missing-orig",
    Error OutsideBlock "outside-block",
    Error OverlappingBlocks "overlapping-blocks",
    Error PastEndOfMemory "past-end-of-memory",
    Error BadObject "bad-object",
    Error NotText "not-text",
    Error FileTooLarge "file-too-large",
    Warning MissingComma "missing-comma",
    Warning StrayComma "stray-comma",
    Warning UnusualLabel "unusual-label",
    Warning BitPattern "bit-pattern",
    Warning MissingEnd "missing-end",
    Warning TextAfterEnd "text-after-end",
    Warning UnknownEscape "unknown-escape",
    Warning NonAsciiString "non-ascii-string",
    Warning StringOverLines "string-over-lines",
    Warning Lc3toolsDiffers "lc3tools-differs",
    Warning LabelLikeOpcode "label-like-opcode",
    Warning TooManyDiagnostics "too-many-diagnostics",
}

impl DiagnosticCode {
    /// A diagnostic of this kind, whose line and column [`DiagnosticList::finish`] works out.
    pub(crate) fn at(
        self,
        range: Range<usize>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic {
            severity: self.severity(),
            code: self.as_str(),
            file: 0,
            range,
            line: 1,
            column: 1,
            message: message.into(),
            help: help.into(),
            fixes: Vec::new(),
        }
    }
}

/// One edit that makes all of `edits` to `text`. They must not overlap.
pub(crate) fn join_fixes(mut edits: Vec<Fix>, text: &str) -> Option<Fix> {
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    edits.into_iter().reduce(|mut all, next| {
        all.replacement += &text[all.range.end..next.range.start];
        all.replacement += &next.replacement;
        all.range.end = next.range.end;
        all
    })
}

/// A way of writing that some assemblers take, so that a file may do it on every line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Habit {
    LooseCommas,
    CharactersAsNumbers,
    Lc3tools(Difference),
}

/// Gathers a file's diagnostics, in any order and in bounded memory.
#[derive(Default)]
pub(crate) struct DiagnosticList {
    kept: Vec<Diagnostic>,
    /// The first warning of each habit, how many there are, and the fixes of all.
    habits: BTreeMap<Habit, (Diagnostic, usize, Vec<Fix>)>,
    dropped: usize,
    dropped_an_error: bool,
}

impl DiagnosticList {
    pub fn add(&mut self, diagnostic: Diagnostic) {
        if self.kept.len() < MAX_DIAGNOSTICS {
            self.kept.push(diagnostic);
        } else {
            self.dropped += 1;
            self.dropped_an_error |= diagnostic.is_error();
        }
    }

    /// Adds a warning that a file gets once, with one fix for every place.
    pub fn add_once(&mut self, habit: Habit, mut warning: Diagnostic) {
        let fix = warning.fixes.pop();
        let (_, count, fixes) = self.habits.entry(habit).or_insert((warning, 0, Vec::new()));
        *count += 1;
        fixes.extend(fix);
    }

    pub fn has_errors(&self) -> bool {
        self.dropped_an_error || self.kept.iter().any(Diagnostic::is_error)
    }

    /// Sorts the diagnostics and gives each its line and column, in one walk over the text.
    pub fn finish(mut self, text: &str) -> Vec<Diagnostic> {
        for (mut first, count, fixes) in std::mem::take(&mut self.habits).into_values() {
            if count > 1 {
                first.message += &format!(" (the first of {count} such places)");
            }
            first.fixes = Vec::from_iter(join_fixes(fixes, text));
            self.add(first);
        }
        self.kept.sort_by_key(|diagnostic| diagnostic.range.start);
        if self.dropped > 0 {
            let mut note = DiagnosticCode::TooManyDiagnostics.at(
                text.len()..text.len(),
                format!("{} more problems are not listed", self.dropped),
                "fix the first ones, and check that this file is LC-3 code",
            );
            if self.dropped_an_error {
                note.severity = Severity::Error;
            }
            self.kept.push(note);
        }
        let (mut offset, mut line, mut column, mut last) = (0, 1, 1, ' ');
        for diagnostic in &mut self.kept {
            for character in text[offset..diagnostic.range.start].chars() {
                match character {
                    '\n' if last == '\r' => {}
                    '\n' | '\r' => (line, column) = (line + 1, 1),
                    '\u{FEFF}' => {}
                    _ => column += 1,
                }
                last = character;
            }
            offset = diagnostic.range.start;
            (diagnostic.line, diagnostic.column) = (line, column);
        }
        self.kept
    }
}
