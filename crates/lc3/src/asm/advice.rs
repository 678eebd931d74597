//! What to say about a word that stands where an opcode belongs.

use gridstep_language::Diagnostic;
use gridstep_text::quote;

use super::Mnemonic;
use super::character::is_quoted;
use super::lexer::{Kind, Token};
use super::number::Number;
use super::spelling::{Speller, reordered_branch, suggest};
use crate::Reg;
use crate::diagnostic::DiagnosticCode;

/// Explains a token that is no opcode, and gives the one that it likely stands for.
pub(super) fn unknown_opcode(
    token: Token,
    speller: &mut Speller,
) -> (Diagnostic, Option<&'static Mnemonic>) {
    let shown = quote(token.text);
    if let Some(help) = missing_opcode(token) {
        let message = format!("{shown} needs an opcode or a directive before it");
        return (
            DiagnosticCode::UnexpectedText.at(token.range(), message, help),
            None,
        );
    }
    let what = if token.text.starts_with('.') {
        "directive"
    } else {
        "opcode"
    };
    let message = match token.text.to_ascii_uppercase().as_str() {
        "JMPT" | "RTT" | "SUB" | "MUL" => {
            format!("{shown} is not an LC-3 opcode, but one of PennSim's own")
        }
        _ => format!("{shown} is not an LC-3 {what}"),
    };
    let problem = |help: &str| DiagnosticCode::UnknownOpcode.at(token.range(), message, help);
    if let Some(help) = idiom(token.text) {
        return (problem(help), None);
    }
    let near = speller.mnemonics(token.text);
    let help = "a line is a label, an opcode and its operands; a comment starts with `;`";
    let likely = near.first().and_then(|name| Mnemonic::find(name));
    (suggest(problem(help), &near), likely)
}

/// Explains a branch whose conditions stand apart from its opcode, as in `BR ZP, LOOP`.
pub(super) fn split_branch(name: Token, rest: &[Token]) -> Option<Diagnostic> {
    let (label, between) = rest
        .split_last()
        .filter(|(last, _)| last.kind == Kind::Word)?;
    let conditions = between.iter().filter(|token| token.kind != Kind::Comma);
    let last = conditions.clone().next_back()?;
    name.text
        .get(..2)
        .filter(|start| start.eq_ignore_ascii_case("BR"))?;
    let joined = conditions.fold(name.text.to_owned(), |joined, token| joined + token.text);
    let branch = reordered_branch(&joined)?.name;
    let problem = DiagnosticCode::ExtraOperand.at(
        name.start..last.end(),
        "a branch's conditions are part of its opcode, with no space before them",
        format!("did you mean `{branch}`?"),
    );
    Some(problem.edit(name.start..label.start, format!("{branch} ")))
}

/// Explains a comment in another language's style.
pub(super) fn foreign_comment(token: Token) -> Diagnostic {
    let marker = token.start..token.start + token.text.len().min(2);
    let message = format!(
        "{} does not start a comment",
        quote(&token.text[..marker.len()])
    );
    DiagnosticCode::UnexpectedText
        .at(marker, message, "LC-3 comments start with `;`")
        .replace(";")
}

/// How to do on the LC-3 what an opcode of another machine does, such as `SUB`.
pub(super) fn idiom(opcode: &str) -> Option<&'static str> {
    Some(match opcode.to_ascii_uppercase().as_str() {
        "SUB" => {
            "negate, then add: `NOT R3, R2`, `ADD R3, R3, #1`, `ADD R0, R1, R3` gives R0 = R1 - R2"
        }
        "CMP" => {
            "subtract, then branch: `NOT R3, R2`, `ADD R3, R3, #1`, `ADD R3, R1, R3`, `BRz SAME`"
        }
        "NEG" => "flip the bits and add one: `NOT R1, R1`, `ADD R1, R1, #1`",
        "MOV" | "MOVE" => {
            "copy a register with `ADD R1, R2, #0`; for a number, clear with `AND R1, R1, #0` and then `ADD` it"
        }
        "MUL" | "MULT" => "add in a loop that counts down; `ADD R1, R1, R1` doubles R1",
        "DIV" | "MOD" => "subtract in a loop, and count how often that can be done",
        "OR" => {
            "flip, AND, and flip again: `NOT R1, R1`, `NOT R2, R2`, `AND R0, R1, R2`, `NOT R0, R0`"
        }
        "XOR" => "build it from `AND` and `NOT`: it is (A OR B) AND NOT (A AND B)",
        "INC" => "add one with `ADD R1, R1, #1`",
        "DEC" => "take one away with `ADD R1, R1, #-1`",
        "CLR" => "clear a register with `AND R1, R1, #0`",
        "PUSH" => "with the stack pointer in R6: `ADD R6, R6, #-1`, `STR R1, R6, #0`",
        "POP" => "with the stack pointer in R6: `LDR R1, R6, #0`, `ADD R6, R6, #1`",
        "JMPT" => "jump with `JMP`; only `RTI` goes from supervisor mode to user mode",
        "RTT" => {
            "end a subroutine with `RET`, and a handler or a 3rd-edition trap routine with `RTI`"
        }
        "CALL" => "call a subroutine with `JSR LABEL`",
        ".EXTERNAL" => "each file has its own labels: put the other file's address in a `.FILL`",
        _ => return None,
    })
}

/// Help for a token that can only be an operand.
fn missing_opcode(token: Token) -> Option<&'static str> {
    match token.kind {
        Kind::String { .. } => Some("put `.STRINGZ` before a string"),
        Kind::Word if Number::parse(token.text).is_some() || is_quoted(token.text) => {
            Some("to store a number in memory, put `.FILL` before it")
        }
        Kind::Word if Reg::parse(token.text).is_none() => None,
        _ => Some("an instruction starts with its opcode, and stays on one line"),
    }
}
