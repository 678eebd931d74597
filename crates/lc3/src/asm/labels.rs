//! What a label may be called, and what to say when one is not found.

use gridstep_language::Diagnostic;
use gridstep_text::quote;

use super::character::is_quoted;
use super::lexer::Token;
use super::number::Number;
use super::spelling::{MAX_SUGGESTIONS, Speller, one_edit_apart, suggest};
use super::{MNEMONICS, Mnemonic, Symbols};
use crate::Reg;
use crate::diagnostic::DiagnosticCode;

/// Characters that some assemblers allow in a label and others refuse.
const UNUSUAL: [char; 6] = ['-', '.', '&', '#', '*', '|'];

/// Judges the name in a label's definition.
pub(super) fn check_name(token: Token) -> Option<Diagnostic> {
    let name = token.text;
    let problem = |code: DiagnosticCode, complaint: &str, help: &str| {
        Some(code.at(token.range(), format!("{} {complaint}", quote(name)), help))
    };
    if Reg::parse(name).is_some() {
        let help = format!("choose another name, such as `SAVE_{name}`");
        return problem(
            DiagnosticCode::RegisterAsLabel,
            "is a register, so it cannot be a label",
            &help,
        );
    }
    // Only some assemblers know `NOP` and `PUTC`, and programs for the others use them as labels.
    if token
        .mnemonic()
        .is_some_and(|mnemonic| !matches!(mnemonic.name, "NOP" | "PUTC"))
    {
        let help = "choose another name; if it is an instruction, give it a line of its own";
        return problem(
            DiagnosticCode::InvalidLabel,
            "is an opcode, so it cannot be a label",
            help,
        );
    }
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || UNUSUAL.contains(&c);
    if !name.chars().all(is_allowed)
        || name.starts_with(|c: char| c.is_ascii_digit())
        || !name.contains(|c: char| c.is_ascii_alphabetic() || c == '_')
    {
        let help = "a label is a letter, then letters, digits and `_`; a comment starts with `;`";
        return problem(DiagnosticCode::InvalidLabel, "cannot be a label", help);
    }
    if let Some(character) = name.chars().find(|c| UNUSUAL.contains(c)) {
        let complaint = format!("holds `{character}`, which some assemblers refuse in a label");
        return problem(
            DiagnosticCode::UnusualLabel,
            &complaint,
            "use only letters, digits and `_`",
        );
    }
    if Number::parse(name).is_some_and(|number| number.radix == 16) {
        let complaint = "is a label here, but some assemblers read it as a hex number";
        return problem(
            DiagnosticCode::UnusualLabel,
            complaint,
            "choose a name that is not `x` and hex digits",
        );
    }
    None
}

/// Whether a word with no opcode after it is a label, and not a directive or a lost operand.
pub(super) fn may_stand_alone(word: &str) -> bool {
    // `B1` is a binary number too, but far likelier a name.
    let is_number = Number::parse(word).is_some() && !word.starts_with(['b', 'B']);
    !word.starts_with('.') && !is_number && !is_quoted(word) && Reg::parse(word).is_none()
}

/// Warns of an unused label, alone on its line, that may be a misspelt instruction.
pub(super) fn like_opcode(label: Token) -> Option<Diagnostic> {
    let near = opcodes_like(label.text);
    (!near.is_empty()).then(|| {
        let message = format!(
            "{} is read as a label, and nothing uses it",
            quote(label.text)
        );
        suggest(
            DiagnosticCode::LabelLikeOpcode.at(label.range(), message, ""),
            &near,
        )
    })
}

/// The opcodes that a word alone on its line may be a typo for: those that take no operands.
fn opcodes_like(word: &str) -> Vec<&'static str> {
    let names = MNEMONICS
        .iter()
        .filter(|mnemonic| mnemonic.arity().1 == 0 && !mnemonic.is_directive())
        .map(|mnemonic| mnemonic.name);
    let near = names.filter(|name| one_edit_apart(word, name));
    near.take(MAX_SUGGESTIONS).collect()
}

/// Explains a use of a label that `symbols` cannot settle. `ignored` is sorted.
pub(super) fn not_found(
    token: Token,
    symbols: &Symbols,
    ignored: &[&str],
    speller: &mut Speller,
) -> Diagnostic {
    let (name, shown) = (token.text, quote(token.text));
    let mut spellings = symbols
        .in_any_case(name)
        .map(|index| quote(&symbols.at(index).name));
    if let (Some(one), Some(other)) = (spellings.next(), spellings.next()) {
        let message = format!("{shown} could be {one} or {other}");
        let help = "use the same capital and small letters as the label that you mean";
        return DiagnosticCode::AmbiguousLabel.at(token.range(), message, help);
    }
    let message = format!("there is no label {shown}");
    let problem = |help: &str| DiagnosticCode::UnknownLabel.at(token.range(), message, help);
    if ignored.binary_search(&name).is_ok() {
        return problem("it comes after the last `.END`: move it above");
    }
    let help = if Mnemonic::find(name).is_some() {
        "that is an opcode: put a label in front of that instruction, and use the label here"
    } else if name.contains('+') {
        "an operand cannot hold a sum: label that word, or use `LEA` and then `LDR`"
    } else {
        "check the spelling, or add this label at the start of a line; labels in other files do not count"
    };
    suggest(problem(help), speller.labels(name, symbols))
}
