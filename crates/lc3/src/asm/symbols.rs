//! A file's labels.

use std::cmp::Ordering;
use std::ops::Range;

use super::number::Number;

/// A label and its definition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    pub name: String,
    pub address: u16,
    /// Counted from 1.
    pub line: usize,
    /// The bytes of the name where it is defined.
    pub range: Range<usize>,
}

/// The labels of one file.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    in_order: Vec<Symbol>,
    /// Indices of each name's first definition, sorted so that names which differ only in case
    /// lie together.
    by_name: Vec<usize>,
}

impl Symbols {
    /// The label with exactly this name, or else the only one that differs from it in case.
    pub fn get(&self, name: &str) -> Option<&Symbol> {
        self.index_of(name).map(|index| &self.in_order[index])
    }

    /// In the order of the text.
    pub fn iter(&self) -> impl Iterator<Item = &Symbol> {
        self.in_order.iter()
    }

    pub(crate) fn new(in_order: Vec<Symbol>) -> Symbols {
        let name = |index: &usize| in_order[*index].name.as_str();
        let mut by_name: Vec<usize> = (0..in_order.len()).collect();
        by_name.sort_by(|a, b| compare(name(a), name(b)));
        by_name.dedup_by(|a, b| name(a) == name(b));
        Symbols { in_order, by_name }
    }

    /// The position of the label that an operand means. One that is also a number, such as `B1`,
    /// means a label only if it is spelt exactly so.
    pub(crate) fn index_of_operand(&self, text: &str) -> Option<usize> {
        let is_meant =
            |&index: &usize| self.at(index).name == text || Number::parse(text).is_none();
        self.index_of(text).filter(is_meant)
    }

    /// The position in [`Symbols::iter`] of what [`Symbols::get`] finds.
    pub(super) fn index_of(&self, name: &str) -> Option<usize> {
        match self
            .by_name
            .binary_search_by(|&index| compare(&self.in_order[index].name, name))
        {
            Ok(position) => Some(self.by_name[position]),
            Err(_) => {
                let mut others = self.in_any_case(name);
                others.next().filter(|_| others.next().is_none())
            }
        }
    }

    /// The positions of the labels that are `name` in some case.
    pub(super) fn in_any_case(&self, name: &str) -> impl Iterator<Item = usize> {
        let order = move |index: &usize| compare_folded(&self.in_order[*index].name, name);
        let start = self.by_name.partition_point(|index| order(index).is_lt());
        self.by_name[start..]
            .iter()
            .copied()
            .take_while(move |index| order(index).is_eq())
    }

    pub(crate) fn at(&self, index: usize) -> &Symbol {
        &self.in_order[index]
    }
}

fn compare(a: &str, b: &str) -> Ordering {
    compare_folded(a, b).then_with(|| a.cmp(b))
}

/// Orders by length first, which settles most comparisons at once.
fn compare_folded(a: &str, b: &str) -> Ordering {
    let fold = |byte: u8| byte.to_ascii_uppercase();
    a.len()
        .cmp(&b.len())
        .then_with(|| a.bytes().map(fold).cmp(b.bytes().map(fold)))
}
