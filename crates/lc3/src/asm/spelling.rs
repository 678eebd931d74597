//! "Did you mean": the nearest opcode or label.

use super::{MNEMONICS, Mnemonic};

/// Finds near names within a fixed amount of work for a whole file, so that time stays linear.
pub(super) struct Speller {
    work_left: usize,
}

impl Speller {
    pub fn new() -> Speller {
        Speller {
            work_left: 4_000_000,
        }
    }

    /// The nearest of `names`, if it is near enough to be a slip.
    pub fn nearest<'a>(
        &mut self,
        word: &str,
        names: impl Iterator<Item = &'a str>,
    ) -> Option<&'a str> {
        let mut within = (word.len() / 3).clamp(1, 3);
        let mut best = None;
        for name in names {
            self.spend(1)?;
            if word.len().abs_diff(name.len()) > within {
                continue;
            }
            let (a, b) = differing_parts(word.as_bytes(), name.as_bytes());
            self.spend((word.len() / 4).saturating_add((a.len() + 4).saturating_mul(b.len() + 4)))?;
            let (a, b) = (a.to_ascii_uppercase(), b.to_ascii_uppercase());
            // Byte by byte, which for names that may be labels is character by character.
            let text = |bytes: Vec<u8>| bytes.into_iter().map(char::from).collect::<String>();
            match strsim::osa_distance(&text(a), &text(b)) {
                0 | 1 => return Some(name),
                distance if distance <= within => (best, within) = (Some(name), distance - 1),
                _ => {}
            }
        }
        best
    }

    /// The opcode or directive that `word` is a slip for.
    pub fn mnemonic(&mut self, word: &str) -> Option<&'static Mnemonic> {
        reordered_branch(word).or_else(|| {
            Mnemonic::find(self.nearest(word, MNEMONICS.iter().map(|mnemonic| mnemonic.name))?)
        })
    }

    fn spend(&mut self, work: usize) -> Option<()> {
        self.work_left = self.work_left.saturating_sub(work);
        (self.work_left > 0).then_some(())
    }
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
fn reordered_branch(word: &str) -> Option<&'static Mnemonic> {
    let word = word.to_ascii_lowercase();
    let letters = word.strip_prefix("br")?;
    let sorted: String = "nzp"
        .chars()
        .filter(|&letter| letters.contains(letter))
        .collect();
    Mnemonic::find(&format!("br{sorted}")).filter(|_| sorted.len() == letters.len())
}
