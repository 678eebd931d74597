//! Reads registers, addresses and labels, and the words that go in them.

use std::cell::Cell;

use gridstep_judge::Makeup;
use gridstep_judge::lc3::{Setting, Target, Word, is_label};
use gridstep_lc3::Reg;
use gridstep_lc3::asm::{parse_character, parse_word};
use gridstep_text::grouped;
use toml::de::DeValue;

use super::read::MAX_NAME;
use crate::toml_file::{Field, Read};

/// The most words in one list.
const MAX_WORDS: usize = 16_384;
/// The most words in all of a file's cases, since `times` makes many from a few letters.
const MAX_WORDS_IN_FILE: usize = 1 << 19;
/// The most places in one `set`, `expect` or `results`.
const MAX_PLACES: usize = 256;
const A_VALUE: &str = "a number from -32768 to 65535, an LC-3 literal such as \"x4000\" or \"'a'\", \
    { text = \"a string\" }, { label = \"NAME\" } or { value = 0, times = 128 }";

/// What the cases of one file may use of the LC-3's memory.
pub struct Allowance {
    is_privileged: bool,
    words_used: Cell<usize>,
}

impl Allowance {
    pub fn new(makeup: &Makeup) -> Allowance {
        Allowance {
            is_privileged: makeup.ignore_privilege == Some(true),
            words_used: Cell::new(0),
        }
    }

    fn spend(&self, field: &Field, words: usize) -> Read<()> {
        self.words_used.set(self.words_used.get() + words);
        match self.words_used.get() <= MAX_WORDS_IN_FILE {
            true => Ok(()),
            false => Err(field.error(
                format!(
                    "the cases hold more than {} words in all",
                    grouped(MAX_WORDS_IN_FILE as u64)
                ),
                "use fewer cases, or judge less of memory in each",
            )),
        }
    }
}

pub fn settings(field: &Field, allowance: &Allowance) -> Read<Vec<Setting>> {
    let table = field.table("a table such as { R0 = 3, x4000 = [1, 2] }")?;
    field.within(table.fields.len(), MAX_PLACES, "places")?;
    let mut settings: Vec<Setting> = Vec::new();
    for field in &table.fields {
        let words = words(field)?;
        allowance.spend(field, words.len())?;
        let target = Target::parse(field.name, words.len(), allowance.is_privileged)
            .map_err(|(message, help)| field.name_error(message, help))?;
        if settings.iter().any(|earlier| earlier.target.is(&target)) {
            let message = format!("{} is given twice", target.name(0));
            return Err(field.name_error(message, "remove one of them"));
        }
        settings.push(Setting { target, words });
    }
    Ok(settings)
}

/// Reads names such as `R2`, `TOTAL` and `x4000[5]`, which is five words.
pub fn results(field: &Field, allowance: &Allowance) -> Read<Vec<(Target, usize)>> {
    let result = |item: &Field| {
        let text = item.line(MAX_NAME)?;
        let (name, count) = match text.strip_suffix(']').and_then(|own| own.split_once('[')) {
            Some((name, count)) => (name, count.parse().ok()),
            None => (text, Some(1)),
        };
        let count = (count.filter(|count| (1..=MAX_WORDS).contains(count))).ok_or_else(|| {
            item.wrong(&format!(
                "a count from 1 to {MAX_WORDS}, as in \"x4000[5]\""
            ))
        })?;
        let target = Target::parse(name, count, allowance.is_privileged)
            .map_err(|(message, help)| item.error(message, help))?;
        Ok((target, count))
    };
    let items = field.list(MAX_PLACES, "a list such as [\"R2\", \"x4000[5]\"]")?;
    items.iter().map(result).collect()
}

pub fn registers(field: &Field) -> Read<Vec<Reg>> {
    const WANTED: &str = "a list of registers from R0 to R7, such as [\"R0\", \"R1\"]";
    let register =
        |item: &Field| (item.value.as_str().and_then(Reg::parse)).ok_or_else(|| item.wrong(WANTED));
    (field.list(Reg::ALL.len(), WANTED)?.iter())
        .map(register)
        .collect()
}

pub fn label(field: &Field) -> Read<String> {
    let text = field.line(MAX_NAME)?;
    (is_label(text).then(|| text.into())).ok_or_else(|| field.wrong("a label, such as \"SUM\""))
}

fn words(field: &Field) -> Read<Vec<Word>> {
    let items = match field.value {
        DeValue::Array(_) => field.list(MAX_WORDS, A_VALUE)?,
        _ => vec![field.clone()],
    };
    let mut words = Vec::new();
    for item in &items {
        words.extend(value(item)?);
        field.within(words.len(), MAX_WORDS, "words")?;
    }
    match words.is_empty() {
        true => Err(field.error(
            "this list is empty",
            "give it a value, or leave the place out",
        )),
        false => Ok(words),
    }
}

fn value(field: &Field) -> Read<Vec<Word>> {
    let word = match field.value {
        DeValue::Integer(_) => Some(field.integer(i16::MIN.into()..=u16::MAX.into())? as u16),
        DeValue::String(text) => parse_word(text.trim()).or_else(|| parse_character(text.trim())),
        _ => match &field.table(A_VALUE)?.fields[..] {
            [only] if only.name == "label" => return Ok(vec![Word::AddressOf(label(only)?)]),
            [only] if only.name == "text" => {
                let bytes = only.text(MAX_WORDS - 1)?.bytes().chain([0]);
                return Ok(bytes.map(Word::InText).collect());
            }
            [first, second] if first.name == "value" && second.name == "times" => {
                return repeated(first, second);
            }
            [first, second] if first.name == "times" && second.name == "value" => {
                return repeated(second, first);
            }
            _ => None,
        },
    };
    let word = word.ok_or_else(|| field.wrong(A_VALUE))?;
    Ok(vec![match field.value.as_str() {
        Some(text) if text.trim().starts_with(['x', 'X']) => Word::InHex(word),
        _ => Word::Value(word),
    }])
}

fn repeated(word: &Field, times: &Field) -> Read<Vec<Word>> {
    let times = times.integer(1..=MAX_WORDS as i64)?;
    match &value(word)?[..] {
        [word] => Ok(vec![word.clone(); times as usize]),
        _ => Err(word.wrong("one word, such as 0 or \"x7C00\"")),
    }
}
