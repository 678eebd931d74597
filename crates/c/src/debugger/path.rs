//! Reading what a person types: paths such as `board[row][3]`, constants and conditions.

use gridstep_text::quote;

use crate::parser::ir::CmpOp;
use crate::program::Test;

/// Which also bounds how deeply the parser recurses.
const LENGTH_LIMIT: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// The call to look in, where that is not the innermost.
    pub depth: Option<usize>,
    pub name: String,
    pub turns: Vec<Turn>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Turn {
    Index(Term),
    Member(String),
    Follow,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Integer(i64),
    Real(f64),
    Path(Path),
}

/// Holds if all the comparisons of any one group do.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition(pub Vec<Vec<(Term, Test, Term)>>);

/// Says what is wrong with a breakpoint's condition. An empty one is fine, and always holds.
pub fn check_condition(text: &str) -> Result<(), String> {
    Condition::parse(text).map(drop)
}

impl Condition {
    pub fn parse(text: &str) -> Result<Condition, String> {
        Parser::whole(text, |parser| {
            let mut groups = vec![Vec::new()];
            while !parser.0.is_empty() || groups != [[]] {
                let comparison = parser.comparison()?;
                groups
                    .last_mut()
                    .into_iter()
                    .for_each(|group| group.push(comparison.clone()));
                if parser.take("||") {
                    groups.push(Vec::new());
                } else if !parser.take("&&") {
                    break;
                }
            }
            Ok(Condition(groups))
        })
    }
}

impl Path {
    pub fn parse(text: &str) -> Result<Path, String> {
        Parser::whole(text, Parser::path)
    }

    /// Each beginning of it, itself included, and likewise for the paths in its indexes.
    pub fn parts(&self) -> Vec<Path> {
        let beginning = |length| Path {
            turns: self.turns[..length].into(),
            ..self.clone()
        };
        let mut parts = Vec::from_iter((0..=self.turns.len()).map(beginning));
        for turn in &self.turns {
            if let Turn::Index(Term::Path(index)) = turn {
                parts.extend(index.parts());
            }
        }
        parts
    }
}

impl Term {
    pub fn parse(text: &str) -> Result<Term, String> {
        Parser::whole(text, Parser::term)
    }
}

/// The text that is left, which never starts with a space.
struct Parser<'a>(&'a str);

impl<'a> Parser<'a> {
    fn whole<T>(
        text: &'a str,
        read: impl FnOnce(&mut Self) -> Result<T, String>,
    ) -> Result<T, String> {
        if text.len() > LENGTH_LIMIT {
            return Err(format!("this is longer than {LENGTH_LIMIT} characters"));
        }
        let mut parser = Parser(text.trim());
        let result = read(&mut parser)?;
        match parser.0 {
            "" => Ok(result),
            rest if rest.starts_with('=') => Err("compare with `==`, not `=`".to_owned()),
            rest => Err(format!(
                "did not expect {}; use only variables, numbers and comparisons",
                quote(rest)
            )),
        }
    }

    fn take(&mut self, token: &str) -> bool {
        let rest = self.0.strip_prefix(token);
        self.0 = rest.map_or(self.0, str::trim_start);
        rest.is_some()
    }

    fn take_while(&mut self, fits: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self
            .0
            .split_at(self.0.find(|c| !fits(c)).unwrap_or(self.0.len()));
        self.0 = rest.trim_start();
        taken
    }

    fn expected(&self, what: &str) -> String {
        match self.0 {
            "" => format!("expected {what} at the end"),
            rest => format!("expected {what} before {}", quote(rest)),
        }
    }

    fn expect(&mut self, token: &str) -> Result<(), String> {
        self.take(token)
            .then_some(())
            .ok_or_else(|| self.expected(&quote(token)))
    }

    fn comparison(&mut self) -> Result<(Term, Test, Term), String> {
        use CmpOp::{Eq, Ge, Gt, Le, Lt, Ne};
        if self.take("!") {
            return Ok((self.term()?, Test::of(Eq), Term::Integer(0)));
        }
        let left = self.term()?;
        let operators = [
            ("==", Eq),
            ("!=", Ne),
            ("<=", Le),
            (">=", Ge),
            ("<", Lt),
            (">", Gt),
        ];
        Ok(
            match operators.into_iter().find(|(token, _)| self.take(token)) {
                Some((_, operator)) => (left, Test::of(operator), self.term()?),
                None => (left, Test::NOT_EQUAL, Term::Integer(0)),
            },
        )
    }

    fn term(&mut self) -> Result<Term, String> {
        if self.0.starts_with('\'') {
            return self.character();
        }
        if self
            .0
            .starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '.')
        {
            return self.number();
        }
        let path = self.path()?;
        Ok(match path.name.as_str() {
            "NULL" | "false" => Term::Integer(0),
            "true" => Term::Integer(1),
            "EOF" => Term::Integer(-1),
            _ => Term::Path(path),
        })
    }

    fn number(&mut self) -> Result<Term, String> {
        let sign = if self.take("-") { -1 } else { 1 };
        let digits = self.take_while(|c| c.is_ascii_alphanumeric() || c == '.');
        let whole = match digits.strip_prefix("0x") {
            Some(hex) => u64::from_str_radix(hex, 16),
            None => digits.parse(),
        };
        match (whole, digits.parse::<f64>()) {
            (Ok(value), _) => Ok(Term::Integer((value as i64).wrapping_mul(sign))),
            (_, Ok(value)) => Ok(Term::Real(value * sign as f64)),
            _ if digits.is_empty() => Err(self.expected("a number")),
            _ => Err(format!("{} is not a number", quote(digits))),
        }
    }

    fn character(&mut self) -> Result<Term, String> {
        let (value, length) = match *self.0.as_bytes() {
            [_, b'\\', b'n', b'\'', ..] => (b'\n', 4),
            [_, b'\\', b'r', b'\'', ..] => (b'\r', 4),
            [_, b'\\', b't', b'\'', ..] => (b'\t', 4),
            [_, b'\\', b'0', b'\'', ..] => (0, 4),
            [_, b'\\', byte @ (b'\\' | b'\''), b'\'', ..] => (byte, 4),
            [_, byte, b'\'', ..] => (byte, 3),
            _ => return Err("put one character between the quotes, as in `'a'`".to_owned()),
        };
        self.0 = self.0[length..].trim_start();
        Ok(Term::Integer(value.into()))
    }

    fn name(&mut self) -> Result<String, String> {
        match self.take_while(|c| c.is_alphanumeric() || c == '_' || c == '$') {
            "" => Err(self.expected("a name")),
            name => Ok(name.to_owned()),
        }
    }

    fn path(&mut self) -> Result<Path, String> {
        if self.take("*") {
            let mut path = self.path()?;
            path.turns.push(Turn::Follow);
            return Ok(path);
        }
        let mut path = if self.take("(") {
            let path = self.path()?;
            self.expect(")")?;
            path
        } else {
            let depth = self.take_while(|c| c.is_ascii_digit()).parse().ok();
            if depth.is_some() {
                self.expect(":")?;
            }
            Path {
                depth,
                name: self.name()?,
                turns: Vec::new(),
            }
        };
        loop {
            if self.take("[") {
                path.turns.push(Turn::Index(self.term()?));
                self.expect("]")?;
            } else if self.take("->") {
                path.turns
                    .extend([Turn::Follow, Turn::Member(self.name()?)]);
            } else if self.take(".") {
                path.turns.push(Turn::Member(self.name()?));
            } else {
                return Ok(path);
            }
        }
    }
}
