//! Reading what a person types: a path such as `board[row][3]`, a value or a condition.

use std::ops::Range;

use gridstep_text::quote;

use crate::parser::ir::{BinOp, CmpOp};
use crate::parser::{Lexed, TokenKind, lex};
use crate::program::{Scalar, Test};

pub const LENGTH_LIMIT: usize = 200;

/// These bound how deeply reading and evaluating recurse. A macro's tokens count too.
const TOKEN_LIMIT: usize = 400;
const NESTING_LIMIT: usize = 40;

/// A C expression that changes nothing.
#[derive(Clone, Debug)]
pub struct Expression {
    pub term: Term,
    pub names: Vec<Name>,
}

/// A variable's name, which may be written `2:total#1`.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    /// The call to look in, where that is not the innermost.
    pub depth: Option<usize>,
    /// Which of several with this name, counted from 1 for the outermost.
    pub rank: Option<usize>,
    /// Where all that is in what was typed.
    pub bytes: Range<usize>,
    /// The variable that it was last found to name.
    pub variable: usize,
}

#[derive(Clone, Debug)]
pub enum Term {
    Number(Scalar, u64),
    /// An index into the expression's names.
    Variable(usize),
    /// `*p` is `p[0]`.
    Index(Box<[Term; 2]>),
    Member(Box<Term>, String),
    Address(Box<Term>),
    Size(Box<Term>),
    Cast(Scalar, Box<Term>),
    Arithmetic(BinOp, Box<[Term; 2]>),
    Compare(Test, Box<[Term; 2]>),
    Both(Box<[Term; 2]>),
    Either(Box<[Term; 2]>),
    Choice(Box<[Term; 3]>),
}

/// Gives the text that a name stands for, if it is a macro or a constant.
pub type Constants<'a> = &'a dyn Fn(&str) -> Option<String>;

impl Expression {
    /// Without constants it is a path, in which each name is a variable's and may have a depth.
    pub fn parse(text: &str, constants: Option<Constants>) -> Result<Expression, String> {
        if text.len() > LENGTH_LIMIT {
            return Err(format!("this is longer than {LENGTH_LIMIT} characters"));
        }
        let mut parser = Parser {
            tokens: Vec::new(),
            tokens_left: TOKEN_LIMIT,
            nesting: 0,
            end: 0,
            names: Vec::new(),
            constants,
        };
        parser.insert(text)?;
        let (term, names) = (parser.choice()?, std::mem::take(&mut parser.names));
        match parser.next() {
            "" => Ok(Expression { term, names }),
            "=" => Err("compare with `==`, not `=`".to_owned()),
            word => Err(format!("did not expect {}", quote(word))),
        }
    }
}

fn whole(value: i32) -> Term {
    Term::Number(Scalar::I32, value as u64)
}

fn too_long() -> String {
    "this is too long to work out".to_owned()
}

/// The operators between two values, from those that bind least tightly.
const OPERATORS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", "<=", ">", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

fn joined(operator: &str, sides: Box<[Term; 2]>) -> Term {
    use {BinOp::*, CmpOp::*};
    let arithmetic = [Add, Sub, Mul, Div, Rem, BitAnd, BitXor, BitOr, Shl, Shr];
    if let Some(found) = arithmetic.into_iter().find(|it| it.as_str() == operator) {
        return Term::Arithmetic(found, sides);
    }
    let test = match operator {
        "||" => return Term::Either(sides),
        "&&" => return Term::Both(sides),
        "==" => Eq,
        "!=" => Ne,
        "<" => Lt,
        "<=" => Le,
        ">" => Gt,
        _ => Ge,
    };
    Term::Compare(Test::of(test), sides)
}

struct Parser<'a> {
    /// Those still to be read, the next one last.
    tokens: Vec<Lexed>,
    tokens_left: usize,
    nesting: usize,
    /// Where the last token that was taken ends.
    end: usize,
    names: Vec<Name>,
    constants: Option<Constants<'a>>,
}

impl Parser<'_> {
    fn insert(&mut self, text: &str) -> Result<(), String> {
        let mut tokens = lex(text, 0);
        self.tokens_left = (self.tokens_left.checked_sub(tokens.len())).ok_or_else(too_long)?;
        tokens.pop();
        self.tokens.extend(tokens.into_iter().rev());
        Ok(())
    }

    fn ahead(&self, count: usize) -> &str {
        let token = self.tokens.iter().nth_back(count);
        token.map_or("", |token| token.kind.spelling())
    }

    fn next(&self) -> &str {
        self.ahead(0)
    }

    fn pop(&mut self) -> Option<Lexed> {
        let token = self.tokens.pop()?;
        self.end = token.range.end as usize;
        Some(token)
    }

    fn take(&mut self, word: &str) -> bool {
        self.next() == word && self.pop().is_some()
    }

    fn expected(&self, what: &str) -> String {
        match self.next() {
            "" => format!("expected {what} at the end"),
            word => format!("expected {what} before {}", quote(word)),
        }
    }

    fn expect(&mut self, word: &str) -> Result<(), String> {
        let is_there = self.take(word).then_some(());
        is_there.ok_or_else(|| self.expected(&quote(word)))
    }

    fn nested(&mut self, read: fn(&mut Self) -> Result<Term, String>) -> Result<Term, String> {
        if self.nesting == NESTING_LIMIT {
            return Err(too_long());
        }
        self.nesting += 1;
        let term = read(self);
        self.nesting -= 1;
        term
    }

    fn choice(&mut self) -> Result<Term, String> {
        let test = self.binary(0)?;
        if !self.take("?") {
            return Ok(test);
        }
        let yes = self.nested(Self::choice)?;
        self.expect(":")?;
        Ok(Term::Choice([test, yes, self.nested(Self::choice)?].into()))
    }

    /// Reads the operators from this level of [`OPERATORS`] on.
    fn binary(&mut self, lowest: usize) -> Result<Term, String> {
        let mut left = self.unary()?;
        loop {
            let operator = self.next().to_owned();
            let level = (OPERATORS.iter()).position(|level| level.contains(&&*operator));
            let Some(level) = level.filter(|&level| level >= lowest) else {
                return Ok(left);
            };
            self.pop();
            left = joined(&operator, [left, self.binary(level + 1)?].into());
        }
    }

    fn unary(&mut self) -> Result<Term, String> {
        while let Some(text) = self.constants.and_then(|text_of| text_of(self.next())) {
            self.pop();
            self.insert(&text)?;
        }
        let cast = self.cast()?;
        let prefixes = ["!", "-", "+", "~", "*", "&", "sizeof"];
        let prefix = prefixes
            .into_iter()
            .find(|it| cast.is_none() && self.take(it));
        if prefix == Some("sizeof")
            && let Some(scalar) = self.cast()?
        {
            return Ok(Term::Number(Scalar::U64, scalar.size() as u64));
        }
        if cast.is_none() && prefix.is_none() {
            return self.postfix();
        }
        let operand = self.nested(Self::unary)?;
        Ok(match (cast, prefix) {
            (Some(scalar), _) => Term::Cast(scalar, operand.into()),
            (_, Some("!")) => joined("==", [operand, whole(0)].into()),
            (_, Some("-")) => joined("-", [whole(0), operand].into()),
            (_, Some("~")) => joined("^", [operand, whole(-1)].into()),
            (_, Some("*")) => Term::Index([operand, whole(0)].into()),
            (_, Some("&")) => Term::Address(operand.into()),
            (_, Some("sizeof")) => Term::Size(operand.into()),
            _ => operand,
        })
    }

    /// A type of number in brackets, or the `(void *)` of `NULL`.
    fn cast(&mut self) -> Result<Option<Scalar>, String> {
        const WORDS: [&str; 9] = [
            "char", "short", "int", "long", "float", "double", "signed", "unsigned", "void",
        ];
        if !WORDS.contains(&self.ahead(1)) || !self.take("(") {
            return Ok(None);
        }
        let words = Vec::from_iter(std::iter::from_fn(|| {
            WORDS.into_iter().find(|word| self.take(word))
        }));
        let has = |word| words.contains(&word);
        if has("void") {
            self.expect("*")?;
        }
        self.expect(")")?;
        let scalars = match () {
            () if has("double") => [Scalar::F64; 2],
            () if has("float") => [Scalar::F32; 2],
            () if has("char") => [Scalar::I8, Scalar::U8],
            () if has("short") => [Scalar::I16, Scalar::U16],
            () if has("long") || has("void") => [Scalar::I64, Scalar::U64],
            () => [Scalar::I32, Scalar::U32],
        };
        Ok(Some(scalars[usize::from(has("unsigned"))]))
    }

    fn postfix(&mut self) -> Result<Term, String> {
        let mut term = self.primary()?;
        loop {
            if self.take("[") {
                term = Term::Index([term, self.nested(Self::choice)?].into());
                self.expect("]")?;
            } else if self.take("->") {
                let target = Term::Index([term, whole(0)].into());
                term = Term::Member(target.into(), self.word()?);
            } else if self.take(".") {
                term = Term::Member(term.into(), self.word()?);
            } else {
                return Ok(term);
            }
        }
    }

    fn primary(&mut self) -> Result<Term, String> {
        if self.take("(") {
            let term = self.nested(Self::choice)?;
            return self.expect(")").map(|()| term);
        }
        let Some(token) = self.tokens.last().cloned() else {
            return Err(self.expected("a name"));
        };
        let (written, is_sound) = (token.kind.spelling(), token.errors.is_empty());
        let is_depth = self.constants.is_none() && self.ahead(1) == ":";
        let term = match &token.kind {
            TokenKind::Int(_) if is_depth => return self.name(),
            TokenKind::Int(number) if is_sound => {
                let is_long = written.contains(['l', 'L']);
                let scalar = match (number.unsigned, number.value) {
                    (false, ..0x8000_0000) if !is_long => Scalar::I32,
                    (true, ..0x1_0000_0000) if !is_long => Scalar::U32,
                    (false, ..0x8000_0000_0000_0000) => Scalar::I64,
                    _ => Scalar::U64,
                };
                Term::Number(scalar, number.value as u64)
            }
            TokenKind::Float(number) if is_sound => {
                Term::Number(Scalar::F64, number.value.to_bits())
            }
            TokenKind::Char(character) if is_sound && written.is_ascii() => {
                whole(character.value as i32)
            }
            _ if written.starts_with('\'') => {
                return Err("put one character between the quotes, as in `'a'`".to_owned());
            }
            _ if written.starts_with('"') => {
                return Err("use one character at a time, as in `word[0]` and `'a'`".to_owned());
            }
            TokenKind::Int(_) | TokenKind::Float(_) => {
                return Err(format!("{} is not a number", quote(written)));
            }
            _ => return self.name(),
        };
        self.pop();
        Ok(term)
    }

    fn name(&mut self) -> Result<Term, String> {
        let start = self.tokens.last().map_or(0, |it| it.range.start as usize);
        let depth = self.count();
        if depth.is_some() {
            self.expect(":")?;
        }
        let text = self.word()?;
        if self.next() == "(" {
            let name = quote(&text);
            return Err(format!(
                "{name} cannot be called here, so use only variables and constants"
            ));
        }
        let rank = match self.take("#") {
            true => Some(self.count().ok_or_else(|| self.expected("a number"))?),
            false => None,
        };
        self.names.push(Name {
            text,
            depth,
            rank,
            bytes: start..self.end,
            variable: 0,
        });
        Ok(Term::Variable(self.names.len() - 1))
    }

    fn count(&mut self) -> Option<usize> {
        let count = self.next().parse().ok()?;
        self.pop().map(|_| count)
    }

    fn word(&mut self) -> Result<String, String> {
        let word = self.tokens.last().and_then(|it| it.kind.macro_name());
        let word = word.ok_or_else(|| self.expected("a name"))?.to_owned();
        self.pop();
        Ok(word)
    }
}
