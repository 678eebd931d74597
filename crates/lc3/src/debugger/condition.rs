//! The conditions of breakpoints, such as `R1 < 0 && [COUNT] == 3`.

use std::cmp::Ordering;
use std::ops::Range;

use crate::asm::parse_word;
use crate::diagnostic::quote;
use crate::{Machine, Program, Reg};

/// Comparisons joined by `&&` and `||`. Values compare as signed numbers.
///
/// A value is a register, `PC`, a number, a character such as `'q'`, or a label's address.
/// In square brackets it is the word at that address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    text: String,
    /// It holds when all the comparisons of any one list do.
    alternatives: Vec<Vec<Comparison>>,
}

/// Why a condition cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConditionError {
    /// Bytes of the condition.
    pub range: Range<usize>,
    pub message: String,
}

impl Condition {
    pub fn parse(text: &str, program: &Program) -> Result<Condition, ConditionError> {
        let mut parser = Parser {
            text,
            rest: text,
            program,
        };
        let (mut alternatives, mut all) = (Vec::new(), vec![parser.comparison()?]);
        while !parser.rest.trim().is_empty() {
            if parser.take("||") {
                alternatives.push(std::mem::take(&mut all));
            } else if !parser.take("&&") {
                return Err(parser.expected("`&&` or `||`"));
            }
            all.push(parser.comparison()?);
        }
        alternatives.push(all);
        Ok(Condition {
            text: text.trim().to_owned(),
            alternatives,
        })
    }

    /// As it was written.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn holds(&self, machine: &Machine) -> bool {
        let holds = |Comparison {
                         left,
                         accepts,
                         right,
                     }: &Comparison| {
            accepts.contains(&left.get(machine).cmp(&right.get(machine)))
        };
        self.alternatives.iter().any(|all| all.iter().all(holds))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Comparison {
    left: Value,
    accepts: &'static [Ordering],
    right: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Value {
    atom: Atom,
    is_indirect: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Atom {
    Register(Reg),
    Pc,
    Constant(u16),
}

impl Value {
    fn get(self, machine: &Machine) -> i16 {
        let value = match self.atom {
            Atom::Register(register) => machine.register(register),
            Atom::Pc => machine.cpu().pc(),
            Atom::Constant(value) => value,
        };
        (if self.is_indirect {
            machine.peek(value)
        } else {
            value
        }) as i16
    }
}

/// Longer signs come before their own first characters.
const SIGNS: [(&str, &[Ordering]); 7] = {
    use Ordering::{Equal, Greater, Less};
    [
        ("==", &[Equal]),
        ("!=", &[Less, Greater]),
        ("<=", &[Less, Equal]),
        (">=", &[Greater, Equal]),
        ("=", &[Equal]),
        ("<", &[Less]),
        (">", &[Greater]),
    ]
};

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    program: &'a Program,
}

impl<'a> Parser<'a> {
    fn comparison(&mut self) -> Result<Comparison, ConditionError> {
        let left = self.value()?;
        let Some(&(_, accepts)) = SIGNS.iter().find(|(sign, _)| self.take(sign)) else {
            return Err(self.expected("`==`, `!=`, `<`, `<=`, `>` or `>=`"));
        };
        Ok(Comparison {
            left,
            accepts,
            right: self.value()?,
        })
    }

    fn value(&mut self) -> Result<Value, ConditionError> {
        let is_indirect = self.take("[");
        let word = self.next_word();
        let atom = match word.as_bytes() {
            [b'\'', character, b'\''] => Some(Atom::Constant((*character).into())),
            [b'P' | b'p', b'C' | b'c'] => Some(Atom::Pc),
            _ => Reg::parse(word).map(Atom::Register).or_else(|| {
                let label = self.program.symbol(word).map(|symbol| symbol.address);
                label.or_else(|| parse_word(word)).map(Atom::Constant)
            }),
        };
        let atom =
            atom.ok_or_else(|| self.expected("a register, a label, or a number that fits a word"))?;
        self.take(word);
        if is_indirect && !self.take("]") {
            return Err(self.expected("`]`"));
        }
        Ok(Value { atom, is_indirect })
    }

    fn take(&mut self, prefix: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(prefix);
        rest.inspect(|rest| self.rest = rest).is_some()
    }

    /// The next word, or the next character if that is a sign.
    fn next_word(&self) -> &'a str {
        let rest = self.rest.trim_start();
        let len = match rest.as_bytes() {
            [b'\'', _, b'\'', ..] => 3,
            _ => rest
                .find(|c: char| c.is_whitespace() || "=!<>&|[]".contains(c))
                .map_or(rest.len(), |len| len.max(1)),
        };
        &rest[..len]
    }

    fn expected(&self, what: &str) -> ConditionError {
        let (word, start) = (
            self.next_word(),
            self.text.len() - self.rest.trim_start().len(),
        );
        let found = if word.is_empty() {
            "the end".into()
        } else {
            quote(word)
        };
        ConditionError {
            range: start..start + word.len(),
            message: format!("expected {what}, but found {found}"),
        }
    }
}
