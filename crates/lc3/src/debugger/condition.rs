//! The conditions of breakpoints, such as `R1 < 0 && [COUNT] == 3`.

use std::cmp::Ordering;

use gridstep_text::quote;

use crate::{Machine, Program, Reg, WordKind};

/// Comparisons joined by `&&` and `||`. Values compare as signed numbers.
///
/// A value is a register, `PC`, a number, a character such as `'q'`, or a label's address.
/// In square brackets it is the word at that address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    /// It holds when all the comparisons of any one list do.
    alternatives: Vec<Vec<Comparison>>,
}

impl Condition {
    pub fn parse(text: &str, program: &Program) -> Result<Condition, String> {
        Ok(Condition {
            alternatives: Parser::new(text, program).alternatives()?,
        })
    }

    pub fn holds(&self, machine: &Machine) -> bool {
        let holds = |comparison: &Comparison| {
            let (left, right) = (comparison.left.get(machine), comparison.right.get(machine));
            comparison.accepts.contains(&left.cmp(&right))
        };
        self.alternatives.iter().any(|all| all.iter().all(holds))
    }
}

/// Advice on a condition that is unlikely to mean what its author thinks, whether or not it parses.
///
/// `COUNT == 3` compares the label's address, and `N == 1` does not test the condition code.
pub fn condition_hint(text: &str, program: &Program) -> Option<String> {
    let mut parser = Parser::new(text, program);
    // A condition that does not parse has still left its suspects up to the error.
    let _ = parser.alternatives();
    parser
        .suspects
        .iter()
        .find_map(|word| hint_for(word, program))
}

fn hint_for(word: &str, program: &Program) -> Option<String> {
    let is_data = |address| {
        matches!(
            program.kind_at(address),
            Some(WordKind::Data | WordKind::Reserved)
        )
    };
    let data = program
        .label_meant_by(word)
        .filter(|label| is_data(label.address));
    let code_test = match word {
        "N" | "n" => Some("R1 < 0"),
        "Z" | "z" => Some("R1 == 0"),
        "P" | "p" => Some("R1 > 0"),
        _ => None,
    };
    match (data, code_test) {
        (Some(label), None) => Some(format!(
            "`{word}` is the label's address, x{:04X}, which never changes. \
             For the value stored there, write `[{word}]`.",
            label.address
        )),
        (Some(label), Some(test)) => Some(format!(
            "`{word}` is the address of your label, x{:04X}: for the value stored there, write \
             `[{word}]`. For the condition code, test the register that set it, as in `{test}`.",
            label.address
        )),
        (None, Some(test)) => Some(format!(
            "A breakpoint cannot test the condition code `{word}`. \
             Test the register that set it, as in `{test}`."
        )),
        (None, None) => None,
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Comparison {
    left: Term,
    accepts: &'static [Ordering],
    right: Term,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Term {
    atom: Atom,
    is_indirect: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Atom {
    Register(Reg),
    Pc,
    Constant(u16),
}

impl Term {
    fn is_constant(self) -> bool {
        !self.is_indirect && matches!(self.atom, Atom::Constant(_))
    }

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

/// `<=` comes before `<`, and so on, because the first sign that matches is taken.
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
    rest: &'a str,
    program: &'a Program,
    /// The words that may deserve a hint: both sides of a comparison that can never change, and
    /// the start of one that cannot be read.
    suspects: Vec<&'a str>,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, program: &'a Program) -> Self {
        Parser {
            rest: text,
            program,
            suspects: Vec::new(),
        }
    }

    fn alternatives(&mut self) -> Result<Vec<Vec<Comparison>>, String> {
        let (mut alternatives, mut all) = (Vec::new(), vec![self.comparison()?]);
        while !self.rest.trim().is_empty() {
            if self.take("||") {
                alternatives.push(std::mem::take(&mut all));
            } else if !self.take("&&") {
                return Err(self.expected("`&&` or `||`"));
            }
            all.push(self.comparison()?);
        }
        alternatives.push(all);
        Ok(alternatives)
    }

    fn comparison(&mut self) -> Result<Comparison, String> {
        let earlier_suspects = self.suspects.len();
        self.suspects.push(self.next_word());
        let left = self.value()?;
        let Some(&(_, accepts)) = SIGNS.iter().find(|(sign, _)| self.take(sign)) else {
            return Err(self.expected("`==`, `!=`, `<`, `<=`, `>` or `>=`"));
        };
        self.suspects.push(self.next_word());
        let right = self.value()?;
        if !(left.is_constant() && right.is_constant()) {
            self.suspects.truncate(earlier_suspects);
        }
        Ok(Comparison {
            left,
            accepts,
            right,
        })
    }

    fn value(&mut self) -> Result<Term, String> {
        let is_indirect = self.take("[");
        let word = self.next_word();
        let atom = match Reg::parse(word) {
            Some(register) => Some(Atom::Register(register)),
            None if word.eq_ignore_ascii_case("PC") => Some(Atom::Pc),
            None => self.program.word(word).map(Atom::Constant),
        };
        let atom = atom.ok_or_else(|| self.expected("a register, a label, or a 16-bit number"))?;
        self.take(word);
        if is_indirect && !self.take("]") {
            return Err(self.expected("`]`"));
        }
        Ok(Term { atom, is_indirect })
    }

    fn take(&mut self, prefix: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(prefix);
        rest.inspect(|rest| self.rest = rest).is_some()
    }

    /// The next word, or the next character if that is a sign.
    fn next_word(&self) -> &'a str {
        let rest = self.rest.trim_start();
        let len = match rest.as_bytes() {
            [b'\'', b'\\', _, b'\'', ..] => 4,
            [b'\'', _, b'\'', ..] => 3,
            _ => rest
                .find(|c: char| c.is_whitespace() || "=!<>&|[]".contains(c))
                .map_or(rest.len(), |len| len.max(1)),
        };
        &rest[..len]
    }

    fn expected(&self, what: &str) -> String {
        let found = match self.next_word() {
            "" => "the end".into(),
            word => quote(word),
        };
        format!("expected {what}, but found {found}")
    }
}
