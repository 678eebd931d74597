//! Warns of what assembles here, but lc3tools refuses or reads otherwise. Students hand in to it.
//!
//! A form that has a warning of its own, such as a character as a number, is not repeated here.

use std::ops::Range;

use gridstep_language::Diagnostic;
use gridstep_text::quote;

use super::lexer::{self, Kind, Token};
use super::mnemonic::Form;
use super::number::Number;
use super::parser::{Parsed, Statement};
use super::{Assembly, start_of, string};
use crate::Reg;
use crate::diagnostic::{DiagnosticCode, DiagnosticList, Habit};
use crate::isa::USER_MEMORY;

/// A file gets one warning for each of these.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Difference {
    Blank,
    Touching,
    NumberSpelling,
    Escape,
    EndingBackslash,
    QuoteAndSemicolon,
    RegisterAsText,
    FilledBlock,
    EmptyBlock,
    LabelName,
    LabelCase,
    SecondLabel,
    LabelOnBoundary,
    DevicePage,
    Start,
}

/// The file must have no errors.
pub(super) fn compare(
    source: &str,
    parsed: &Parsed,
    assembly: &Assembly,
    report: &mut DiagnosticList,
) {
    let mut comparison = Comparison {
        source,
        assembly,
        report,
    };
    comparison.blanks();
    for statement in &parsed.statements {
        comparison.labels(statement, parsed.labels(statement));
        comparison.operands(statement, parsed.operands(statement));
    }
    comparison.blocks();
}

struct Comparison<'a> {
    source: &'a str,
    assembly: &'a Assembly,
    report: &'a mut DiagnosticList,
}

impl Comparison<'_> {
    fn warn(&mut self, difference: Difference, warning: Diagnostic) {
        self.report.add_once(Habit::Lc3tools(difference), warning);
    }

    fn blanks(&mut self) {
        let is_odd = |c: char| gridstep_text::is_blank(c) && !matches!(c, ' ' | '\t');
        let lines = lexer::lines(self.source).filter(|(_, line)| line.contains(is_odd));
        for (offset, line) in lines {
            let mut tokens = Vec::new();
            lexer::tokenize(line, offset, &mut tokens);
            let mut from = offset;
            let end = offset + line.len();
            for token in tokens.iter().map(Token::range).chain(Some(end..end)) {
                let gap = self.source[from..token.start]
                    .split(';')
                    .next()
                    .unwrap_or("");
                for (index, blank) in gap.match_indices(is_odd) {
                    let range = from + index..from + index + blank.len();
                    let message = "refuses this invisible character, which is not a plain space";
                    self.warn(
                        Difference::Blank,
                        warning(range, message, "type a space in its place").replace(" "),
                    );
                }
                from = token.end;
            }
        }
    }

    fn labels(&mut self, statement: &Statement, labels: &[Token]) {
        let (symbols, rename) = (&self.assembly.symbols, "choose another name");
        for (index, label) in labels.iter().enumerate() {
            let mut warn = |difference, message: &str, help| {
                let message = message.replace("{}", &quote(label.text));
                self.warn(difference, warning(label.range(), &message, help));
            };
            if label.mnemonic().is_some() {
                warn(
                    Difference::LabelName,
                    "refuses {} as a label, since it is an opcode",
                    rename,
                );
            } else if Number::parse(label.text).is_some_and(|number| number.radix == 2) {
                warn(
                    Difference::LabelName,
                    "refuses {} as a label, since it is a binary number",
                    rename,
                );
            }
            let first_spelling = symbols.in_any_case(label.text).next();
            if first_spelling.is_some_and(|first| symbols.at(first).name != label.text) {
                warn(
                    Difference::LabelCase,
                    "refuses {}, since another label differs from it only in case",
                    rename,
                );
            }
            if index > 0 {
                warn(
                    Difference::SecondLabel,
                    "refuses {}, a second label on one line",
                    "give each label a line of its own",
                );
            }
            let help = match statement.form() {
                Some(Form::Orig) => "put the label on the line below `.ORIG`",
                Some(Form::End) => "put the label on a line of its own, above `.END`",
                _ => continue,
            };
            warn(
                Difference::LabelOnBoundary,
                "gives {} the address x0000",
                help,
            );
        }
    }

    fn operands(&mut self, statement: &Statement, operands: &[Token]) {
        if let Some(first) = operands.first()
            && self.source[..first.start].ends_with(|c: char| c.is_ascii_alphabetic())
        {
            let warning = warning(
                first.range(),
                "needs a space before this operand",
                "add one",
            );
            self.warn(
                Difference::Touching,
                warning.edit(first.start..first.start, " "),
            );
        }
        for operand in operands {
            if let Some(plain) = plain_spelling(operand.text) {
                let message = format!("does not read {} as a number", quote(operand.text));
                let warning = warning(
                    operand.range(),
                    &message,
                    &format!("write {}", quote(&plain)),
                );
                self.warn(Difference::NumberSpelling, warning.replace(plain));
            }
        }
        match (statement.form(), operands) {
            (Some(Form::Blkw), [_, value]) => {
                let help = "leave it out if it is zero, or write a `.FILL` for each word";
                let warning = warning(
                    value.range(),
                    "refuses a value after the count of `.BLKW`",
                    help,
                );
                self.warn(Difference::FilledBlock, warning);
            }
            (Some(Form::Blkw), [count]) if super::parse_word(count.text) == Some(0) => {
                let help = "remove the `.BLKW`; a label can stand alone on its line";
                self.warn(
                    Difference::EmptyBlock,
                    warning(count.range(), "refuses a `.BLKW` of no words", help),
                );
            }
            (Some(Form::Stringz), [text]) if text.kind == (Kind::String { closed: true }) => {
                self.string(*text)
            }
            _ => {}
        }
    }

    fn string(&mut self, token: Token) {
        let inside = &token.text[1..token.text.len() - 1];
        // It looks for the comment before it reads escapes, so to it `\"` closes or opens a string.
        let mut seems_closed = false;
        let mut misreads_semicolon = false;
        let mut bytes = inside.bytes().zip(token.start + 1..);
        while let Some((byte, at)) = bytes.next() {
            misreads_semicolon |= byte == b';' && seems_closed;
            match (byte == b'\\').then(|| bytes.next()).flatten() {
                Some((b'"', _)) => seems_closed ^= true,
                Some((letter, _))
                    if !b"nrt\\".contains(&letter)
                        && let Some(code) = string::escape(letter) =>
                {
                    let message = format!(
                        "does not know `\\{}`, and stores both characters",
                        char::from(letter)
                    );
                    let help = format!(
                        r#"it knows only \n \r \t \\ and \"; put `.FILL x{code:02X}` before a `.STRINGZ`, or print that word with `OUT`"#
                    );
                    self.warn(Difference::Escape, warning(at..at + 2, &message, &help));
                }
                _ => {}
            }
        }
        let has_comment = self.source[token.end()..]
            .trim_start_matches([' ', '\t'])
            .starts_with(';');
        let (difference, message, help) = if inside.ends_with('\\') {
            (
                Difference::EndingBackslash,
                r"takes the closing quote after `\\` as part of the string",
                "put a space or `\\n` after the backslash, or print it with `OUT`",
            )
        } else if misreads_semicolon || seems_closed && has_comment {
            (
                Difference::QuoteAndSemicolon,
                r#"misreads a `;` that follows an odd number of `\"`"#,
                "move any comment to a line of its own, and split the string before any `;` in it",
            )
        } else if Reg::parse(inside).is_some() {
            (
                Difference::RegisterAsText,
                "takes this string for a register, and refuses it",
                "add a space to it, or write a `.FILL` for each character and a zero",
            )
        } else {
            return;
        };
        self.warn(difference, warning(token.range(), message, help));
    }

    fn blocks(&mut self) {
        let blocks = &self.assembly.blocks;
        if let Some(line) = self
            .assembly
            .lines
            .iter()
            .find(|line| line.address >= USER_MEMORY.end)
        {
            let help = "keep the block below xFE00, where the device registers start";
            self.warn(
                Difference::DevicePage,
                warning(
                    blocks[line.block].range.clone(),
                    "refuses a block that reaches xFE00",
                    help,
                ),
            );
        }
        // It takes a block at x0000 for a system, and does not start there.
        if let Some(start) = start_of(blocks)
            && let Some(first) = blocks
                .first()
                .filter(|first| ![0, start.origin].contains(&first.origin))
        {
            let message = "starts the run at this first block, which holds no instruction";
            let help = format!(
                "move it below the block at x{:04X}, where the run starts here",
                start.origin
            );
            self.warn(
                Difference::Start,
                warning(first.range.clone(), message, &help),
            );
        }
    }
}

fn warning(range: Range<usize>, what_it_does: &str, help: &str) -> Diagnostic {
    DiagnosticCode::Lc3toolsDiffers.at(range, format!("lc3tools {what_it_does}"), help)
}

/// How to write a number that has a `+`, a `0x` or `0b`, or a sign before its prefix.
fn plain_spelling(text: &str) -> Option<String> {
    let is_odd = matches!(
        text.as_bytes(),
        [b'+', ..]
            | [_, b'+', ..]
            | [b'0' | b'-', b'x' | b'X' | b'b' | b'B' | b'#', ..]
            | [b'-', b'0', b'x' | b'X' | b'b' | b'B', ..]
    );
    let Number { value, radix } = is_odd.then(|| Number::parse(text))??;
    let (sign, size) = (if value < 0 { "-" } else { "" }, value.unsigned_abs());
    Some(match radix {
        2 => format!("b{sign}{size:b}"),
        16 => format!("x{sign}{size:X}"),
        _ => format!("#{value}"),
    })
}
