//! Words that a case gave as `{ text = … }`, which are shown as text and not as numbers.

use gridstep_judge::Value;
use gridstep_judge::lc3::{Clue, NamedWord, Setting, Symptom, Word, number};
use gridstep_lc3::{Location, Machine};

/// What stands for the words that are left out.
pub(super) const CUT: &str = "…";
/// The most values of one list that are shown.
const MOST_VALUES: usize = 32;
/// The most bytes of one string that are shown.
const LONGEST: usize = 60;

/// A string that must be in memory afterwards, with its final zero.
pub(super) struct ExpectedString(Vec<NamedWord>);

/// A setting's words as the file gave them: `3, NEXT, "Ann"`.
pub(super) fn in_words(setting: &Setting) -> String {
    let shown = |run: &[Word]| match &run[0] {
        Word::Value(value) => number(*value),
        Word::InHex(value) => format!("x{value:04X}"),
        Word::AddressOf(label) => label.clone(),
        Word::InText(_) => as_text(run.iter().filter_map(byte_of), 0),
    };
    let mut runs = runs(setting);
    let mut values = Vec::from_iter(runs.by_ref().take(MOST_VALUES).map(shown));
    values.extend(runs.next().map(|_| CUT.into()));
    values.join(", ")
}

impl ExpectedString {
    /// Takes the strings out of `words`, which are what the settings resolve to.
    pub fn take_from(words: &mut Vec<NamedWord>, settings: &[Setting]) -> Vec<ExpectedString> {
        let mut strings = Vec::new();
        for setting in settings {
            let mut offset = 0;
            for run in runs(setting) {
                let start = byte_of(&run[0]).and_then(|_| {
                    let name = setting.target.name(offset);
                    words.iter().position(|word| word.name == name)
                });
                if let Some(start) = start.filter(|start| start + run.len() <= words.len()) {
                    strings.push(ExpectedString(
                        words.drain(start..start + run.len()).collect(),
                    ));
                }
                offset += run.len();
            }
        }
        strings
    }

    /// Its row in a table of values, and what is wrong with it.
    pub fn judge(&self, machine: &Machine) -> (Value, Option<Symptom>) {
        let wrong = (self.0.iter()).position(|word| machine.value(word.location) != word.value);
        // A long string is shown from a little before its mistake.
        let skipped = wrong
            .filter(|&at| at >= LONGEST)
            .map_or(0, |at| at - LONGEST / 2);
        let NamedWord { name, location, .. } = &self.0[0];
        let next = |location: &Location| match location {
            Location::Memory(address) => address.checked_add(1).map(Location::Memory),
            _ => None,
        };
        let memory = std::iter::successors(Some(*location), next).map(|own| machine.value(own));
        let expected = as_text(self.0.iter().map(|word| word.value), skipped);
        let actual = as_text(memory, skipped);
        let symptom = wrong.map(|at| {
            let words = format!("the string at {name} should be {expected}, but is {actual}");
            Symptom::new(words, Clue::Value(self.0[at].location))
        });
        let row = Value {
            name: name.clone(),
            expected: Some(expected),
            actual,
        };
        (row, symptom)
    }
}

/// Each string together, and each other word by itself.
fn runs(setting: &Setting) -> impl Iterator<Item = &[Word]> {
    (setting.words)
        .chunk_by(|word, next| matches!((word, next), (Word::InText(1..), Word::InText(_))))
}

fn byte_of(word: &Word) -> Option<u16> {
    match word {
        Word::InText(byte) => Some((*byte).into()),
        _ => None,
    }
}

/// The words up to a zero, in quotes. One that is no printable ASCII is spelled out.
fn as_text(words: impl Iterator<Item = u16>, skipped: usize) -> String {
    let mut words = words.take_while(|&word| word != 0).skip(skipped);
    let letter = |word: u16| match u8::try_from(word) {
        Ok(b'\n') => "\\n".into(),
        Ok(byte @ b' '..=b'~') => char::from(byte).to_string(),
        _ => format!("<x{word:04X}>"),
    };
    let text = String::from_iter(words.by_ref().take(LONGEST).map(letter));
    let dots = |is_cut| if is_cut { CUT } else { "" };
    format!(
        "\"{}{text}{}\"",
        dots(skipped > 0),
        dots(words.next().is_some())
    )
}
