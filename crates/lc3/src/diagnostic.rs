//! What is wrong with a file, as data for a front end to draw.

use std::collections::BTreeMap;
use std::ops::Range;

pub use gridstep_text::{Fix, Severity};

/// The most diagnostics that a file gets. One more, [`Code::TooManyDiagnostics`], counts the rest.
pub const MAX_DIAGNOSTICS: usize = 5_000;

/// One error or warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: Code,
    /// Bytes of the text. Empty at 0 for a file that is not text.
    pub range: Range<usize>,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    pub message: String,
    pub help: String,
    pub fix: Option<Fix>,
}

macro_rules! codes {
    ($($severity:ident $variant:ident $name:literal,)*) => {
        /// The kind of a diagnostic. Its name is stable.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Code {
            $($variant,)*
        }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$variant,)*];

            pub fn as_str(self) -> &'static str {
                match self {
                    $(Code::$variant => $name,)*
                }
            }

            fn severity(self) -> Severity {
                match self {
                    $(Code::$variant => Severity::$severity,)*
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
    Warning LabelLikeOpcode "label-like-opcode",
    Warning TooManyDiagnostics "too-many-diagnostics",
}

impl Diagnostic {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// A diagnostic whose line and column [`Report::finish`] works out.
    pub(crate) fn new(
        code: Code,
        range: Range<usize>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic {
            severity: code.severity(),
            code,
            range,
            line: 1,
            column: 1,
            message: message.into(),
            help: help.into(),
            fix: None,
        }
    }

    /// Offers to replace the diagnostic's own range.
    pub(crate) fn replace(self, replacement: impl Into<String>) -> Diagnostic {
        let range = self.range.clone();
        self.edit(range, replacement)
    }

    pub(crate) fn edit(mut self, range: Range<usize>, replacement: impl Into<String>) -> Self {
        self.fix = Some(Fix {
            range,
            replacement: replacement.into(),
        });
        self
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
}

/// Gathers a file's diagnostics, in any order and in bounded memory.
#[derive(Default)]
pub(crate) struct Report {
    kept: Vec<Diagnostic>,
    /// The first warning of each habit, and the fixes of all.
    habits: BTreeMap<Habit, (Diagnostic, Vec<Fix>)>,
    dropped: usize,
    dropped_an_error: bool,
}

impl Report {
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
        let fix = warning.fix.take();
        let (_, fixes) = self.habits.entry(habit).or_insert((warning, Vec::new()));
        fixes.extend(fix);
    }

    /// Sorts the diagnostics and gives each its line and column, in one walk over the text.
    pub fn finish(mut self, text: &str) -> Vec<Diagnostic> {
        for (mut first, fixes) in std::mem::take(&mut self.habits).into_values() {
            if fixes.len() > 1 {
                first.message += &format!(" (the first of {} such places)", fixes.len());
            }
            first.fix = join_fixes(fixes, text);
            self.add(first);
        }
        self.kept.sort_by_key(|diagnostic| diagnostic.range.start);
        if self.dropped > 0 {
            let mut note = Diagnostic::new(
                Code::TooManyDiagnostics,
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

/// Quotes a piece of the user's text for a message: short, and safe to print.
pub(crate) fn quote(text: &str) -> String {
    const LONGEST: usize = 48;
    let mut characters = text.chars();
    let start: String = characters.by_ref().take(LONGEST).collect();
    let rest = characters.next().map_or("", |_| "…");
    format!("`{}{rest}`", gridstep_text::printable(&start))
}
