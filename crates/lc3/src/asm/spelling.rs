//! "Did you mean": the nearest opcode or label.

use std::collections::BTreeMap;

use gridstep_language::Diagnostic;
use gridstep_text::quote;

use super::{MNEMONICS, Mnemonic, Symbols};

/// The most names that are suggested for one typo.
pub(super) const MAX_SUGGESTIONS: usize = 4;

/// Finds near names within a fixed amount of work for a whole file, so that time stays linear.
pub(super) struct Speller {
    work_left: usize,
    /// The labels that are nearest to each misspelt one, so that nothing is searched twice.
    suggestions: BTreeMap<String, Vec<String>>,
}

impl Speller {
    pub fn new() -> Speller {
        Speller {
            work_left: 4_000_000,
            suggestions: BTreeMap::new(),
        }
    }

    /// The labels that `word` may be a typo for.
    pub fn labels(&mut self, word: &str, symbols: &Symbols) -> &[String] {
        if !self.suggestions.contains_key(word) {
            let near = self.nearest(word, symbols.iter().map(|symbol| symbol.name.as_str()));
            let near = near.into_iter().map(String::from).collect();
            self.suggestions.insert(word.into(), near);
        }
        &self.suggestions[word]
    }

    /// The opcodes or directives that `word` may be a typo for.
    pub fn mnemonics(&mut self, word: &str) -> Vec<&'static str> {
        match reordered_branch(word) {
            Some(branch) => vec![branch.name],
            None => self.nearest(word, MNEMONICS.iter().map(|mnemonic| mnemonic.name)),
        }
    }

    /// The equally nearest of `names`, in their order, if they are near enough to be a typo.
    fn nearest<'a>(&mut self, word: &str, names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
        let mut least = (word.len() / 3).clamp(1, 3);
        let mut nearest = Vec::new();
        for name in names {
            let Some(distance) = self.distance(word, name, least) else {
                break;
            };
            if distance < least {
                least = distance;
                nearest.clear();
            }
            if distance == least && nearest.len() < MAX_SUGGESTIONS && !nearest.contains(&name) {
                nearest.push(name);
            }
        }
        nearest
    }

    /// The edits between two words, or any number above `most` if there are more than that.
    /// It is `None` once the work is spent.
    fn distance(&mut self, word: &str, name: &str, most: usize) -> Option<usize> {
        self.spend(1)?;
        if word.len().abs_diff(name.len()) > most {
            return Some(most + 1);
        }
        let (a, b) = differing_parts(word.as_bytes(), name.as_bytes());
        self.spend((word.len() / 4).saturating_add((a.len() + 4).saturating_mul(b.len() + 4)))?;
        // A part may start inside a character, so each byte counts as one. Labels are ASCII anyway.
        let text = |bytes: &[u8]| {
            String::from_iter(
                bytes
                    .iter()
                    .map(|byte| char::from(byte.to_ascii_uppercase())),
            )
        };
        Some(strsim::osa_distance(&text(a), &text(b)))
    }

    fn spend(&mut self, work: usize) -> Option<()> {
        self.work_left = self.work_left.saturating_sub(work);
        (self.work_left > 0).then_some(())
    }
}

/// Makes a diagnostic's help name all of `names`, and gives it a fix for each. With none it is unchanged.
pub(super) fn suggest(mut diagnostic: Diagnostic, names: &[impl AsRef<str>]) -> Diagnostic {
    let quoted: Vec<String> = names.iter().map(|name| quote(name.as_ref())).collect();
    diagnostic.help = match quoted.as_slice() {
        [] => return diagnostic,
        [only] => format!("did you mean {only}?"),
        [others @ .., last] => format!("did you mean {} or {last}?", others.join(", ")),
    };
    names
        .iter()
        .map(AsRef::as_ref)
        .fold(diagnostic, Diagnostic::replace)
}

/// Whether one insertion, deletion, change or swap turns one word into the other.
pub(super) fn one_edit_apart(a: &str, b: &str) -> bool {
    match differing_parts(a.as_bytes(), b.as_bytes()) {
        ([] | [_], [_]) | ([_], []) => true,
        (&[first, second], b) => [second, first].eq_ignore_ascii_case(b),
        _ => false,
    }
}

/// What is left of two words without the start and the end that they share.
fn differing_parts<'a>(a: &'a [u8], b: &'a [u8]) -> (&'a [u8], &'a [u8]) {
    let same = |(a, b): &(&u8, &u8)| a.eq_ignore_ascii_case(b);
    let start = a.iter().zip(b).take_while(same).count();
    let (a, b) = (&a[start..], &b[start..]);
    let end = a.iter().rev().zip(b.iter().rev()).take_while(same).count();
    (&a[..a.len() - end], &b[..b.len() - end])
}

/// `BRnp` for `BRpn`.
pub(super) fn reordered_branch(word: &str) -> Option<&'static Mnemonic> {
    let word = word.to_ascii_lowercase();
    let letters = word.strip_prefix("br")?;
    let sorted: String = "nzp"
        .chars()
        .filter(|&letter| letters.contains(letter))
        .collect();
    Mnemonic::find(&format!("br{sorted}")).filter(|_| sorted.len() == letters.len())
}
