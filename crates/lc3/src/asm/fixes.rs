//! The choice of fixes for a misspelt label or opcode.

use super::labels;
use super::spelling::Speller;
use crate::{Code, Diagnostic, Fix, Unit};

/// The edits to offer for one of a unit's diagnostics: one for each name that is equally near a
/// typo, at most four, or else the diagnostic's own. The time does not grow with the file.
pub fn fixes(unit: &Unit, diagnostic: &Diagnostic) -> Vec<Fix> {
    let Some(own) = &diagnostic.fix else {
        return Vec::new();
    };
    let typo = unit.text.get(diagnostic.range.clone()).unwrap_or_default();
    let names = match diagnostic.code {
        Code::UnknownLabel => unit.assembly.symbols.suggested_for(typo),
        Code::UnknownOpcode => Speller::new().mnemonics(typo),
        Code::LabelLikeOpcode => labels::opcodes_like(typo),
        _ => Vec::new(),
    };
    if names.is_empty() {
        return vec![own.clone()];
    }
    let fix = |name: &str| Fix {
        range: own.range.clone(),
        replacement: name.into(),
    };
    names.into_iter().map(fix).collect()
}
