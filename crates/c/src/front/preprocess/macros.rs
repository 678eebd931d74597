//! Defines and expands macros, paying for every token.

use std::cell::Cell;
use std::rc::Rc;

use gridstep_text::{counted, quote};

use super::{Checked, Preprocessor, Token, spelled};
use crate::front::limits::{self, MACRO_NESTING};
use crate::front::raw_diagnostic::RawDiagnostic;
use crate::parser::{Lexed, Punct, SourceRange, TokenKind, lex};

pub struct Macro {
    pub name: Token,
    /// `None` for a macro that is used without brackets.
    pub parameters: Option<Vec<String>>,
    /// Whether the last parameter takes all the remaining arguments.
    variadic: bool,
    pub body: Vec<Token>,
    /// A macro is not expanded within its own expansion.
    expanding: Cell<bool>,
}

impl Macro {
    /// Reads what follows `#define`.
    pub fn parse(name: &Token, rest: &[Token]) -> Checked<Macro> {
        const MOST_PARAMETERS: usize = 127;
        let (mut parameters, mut variadic, mut body) = (None, false, rest);
        if rest
            .first()
            .is_some_and(|open| open.is(Punct::LParen) && !open.spaced)
        {
            let wrong = || {
                let message = format!(
                    "the parameters of {} are not a list of names",
                    quote(name.text())
                );
                bad_macro(
                    name.range,
                    message,
                    "write it like `#define TWICE(x) (2 * (x))`",
                )
            };
            let close = rest
                .iter()
                .position(|token| token.is(Punct::RParen))
                .ok_or_else(wrong)?;
            let mut names = Vec::new();
            for part in rest[1..close]
                .split(|token| token.is(Punct::Comma))
                .filter(|_| close > 1)
            {
                if variadic || names.len() == MOST_PARAMETERS {
                    return Err(wrong());
                }
                variadic = part.last().is_some_and(|token| token.is(Punct::Ellipsis));
                names.push(String::from(
                    match &part[..part.len() - usize::from(variadic)] {
                        [] if variadic => "__VA_ARGS__",
                        [word] => word.name().ok_or_else(wrong)?,
                        _ => return Err(wrong()),
                    },
                ));
            }
            (parameters, body) = (Some(names), &rest[close + 1..]);
        }
        let (name, body, expanding) = (name.clone(), body.to_vec(), Cell::new(false));
        Ok(Macro {
            name,
            parameters,
            variadic,
            body,
            expanding,
        })
    }

    fn parameter(&self, token: Option<&Token>) -> Option<usize> {
        let name = token?.name()?;
        self.parameters
            .as_ref()?
            .iter()
            .position(|each| each == name)
    }
}

fn bad_macro(range: SourceRange, message: String, help: &str) -> Box<RawDiagnostic> {
    RawDiagnostic::error("bad-macro", range, message, help).into()
}

/// What is still to be read, last first.
enum Pending {
    Token(Token),
    EndOf(Rc<Macro>),
}

impl Preprocessor<'_> {
    /// `depth` counts the macro arguments that `tokens` is inside.
    pub(super) fn expand(&mut self, tokens: Vec<Token>, depth: usize) -> Checked<Vec<Token>> {
        let mut expanded = Vec::with_capacity(tokens.len());
        let mut pending: Vec<_> = tokens.into_iter().rev().map(Pending::Token).collect();
        while let Some((token, definition)) = self.next(&mut pending) {
            let is_used = |found: &Rc<Macro>| found.parameters.is_none() || opens_bracket(&pending);
            let Some(definition) = definition.filter(is_used) else {
                expanded.push(self.built_in(token)?);
                continue;
            };
            if depth > MACRO_NESTING {
                return Err(limits::too_deep(token.range).into());
            }
            let (arguments, range) = match definition.parameters {
                Some(_) => self.arguments(&definition, &token, &mut pending)?,
                None => (Vec::new(), token.range),
            };
            let mut body = self.substitute(&definition, &arguments, range, depth)?;
            if let Some(first) = body.first_mut() {
                first.spaced = token.spaced;
            }
            self.note_expansion(range);
            definition.expanding.set(true);
            pending.push(Pending::EndOf(definition));
            pending.extend(body.into_iter().rev().map(Pending::Token));
        }
        Ok(expanded)
    }

    /// The next token, and the macro that it may expand as.
    fn next(&self, pending: &mut Vec<Pending>) -> Option<(Token, Option<Rc<Macro>>)> {
        loop {
            match pending.pop()? {
                Pending::EndOf(definition) => definition.expanding.set(false),
                Pending::Token(mut token) => {
                    let definition = token.name().and_then(|name| self.macros.get(name));
                    token.is_final |= definition.is_some_and(|found| found.expanding.get());
                    let definition = definition.filter(|_| !token.is_final).cloned();
                    return Some((token, definition));
                }
            }
        }
    }

    fn built_in(&mut self, token: Token) -> Checked<Token> {
        let place = || self.files.locate(token.range).map(|(place, _)| place);
        let text = match token.name() {
            Some("__LINE__") => {
                let line = place().map_or(0, |place| place.line as i64);
                line.saturating_add(self.line_shift).max(0).to_string()
            }
            Some("__FILE__") => {
                let name = place().map_or("", |place| &self.files.0[place.file].name);
                format!("\"{}\"", escaped(name))
            }
            _ => return Ok(token),
        };
        self.made(&text, &token)
    }

    /// Reads a use's arguments, and gives the range of the whole use.
    fn arguments(
        &mut self,
        definition: &Macro,
        name: &Token,
        pending: &mut Vec<Pending>,
    ) -> Checked<(Vec<Vec<Token>>, SourceRange)> {
        let wanted = definition.parameters.as_ref().map_or(0, Vec::len);
        let (mut arguments, mut argument, mut depth) = (Vec::new(), Vec::new(), 0);
        self.next(pending);
        let range = loop {
            let Some((token, _)) = self.next(pending) else {
                let message = format!("this use of {} has no closing `)`", quote(name.text()));
                return Err(bad_macro(
                    name.range,
                    message,
                    "add `)` after its last argument",
                ));
            };
            self.pay(&token)?;
            let takes_the_rest = definition.variadic && arguments.len() + 1 == wanted;
            match token.text() {
                ")" if depth == 0 => break name.range.join(token.range),
                "," if depth == 0 && !takes_the_rest => {
                    arguments.push(std::mem::take(&mut argument));
                    continue;
                }
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
            argument.push(token);
        };
        if wanted > 0 || !arguments.is_empty() || !argument.is_empty() {
            arguments.push(argument);
        }
        if definition.variadic && arguments.len() + 1 == wanted {
            arguments.push(Vec::new());
        }
        if arguments.len() != wanted {
            let (name, wanted, given) = (
                quote(name.text()),
                counted(wanted, "argument"),
                arguments.len(),
            );
            let message = format!("{name} takes {wanted}, but is given {given}");
            return Err(bad_macro(
                range,
                message,
                "give one for each parameter in its `#define`",
            ));
        }
        Ok((arguments, range))
    }

    /// A macro's body with its arguments in place. Its own tokens take `range`, that of its use.
    fn substitute(
        &mut self,
        definition: &Macro,
        arguments: &[Vec<Token>],
        range: SourceRange,
        depth: usize,
    ) -> Checked<Vec<Token>> {
        let mut result: Vec<Token> = Vec::new();
        let mut body = definition.body.iter().peekable();
        let (mut joining, mut left_is_empty) = (false, true);
        while let Some(written) = body.next() {
            let token = Token {
                range,
                ..written.clone()
            };
            self.pay(&token)?;
            if token.is(Punct::HashHash) {
                joining = true;
                continue;
            }
            let is_joined = joining || body.peek().is_some_and(|next| next.is(Punct::HashHash));
            let parameter = definition.parameter(Some(&token));
            let quoted =
                definition.parameter(body.peek().copied().filter(|_| token.is(Punct::Hash)));
            let mut piece = match (quoted, parameter) {
                (Some(index), _) => {
                    body.next();
                    vec![self.made(
                        &format!("\"{}\"", escaped(&spelled(&arguments[index]))),
                        &token,
                    )?]
                }
                (None, Some(index)) => {
                    arguments[index]
                        .iter()
                        .try_for_each(|token| self.pay(token))?;
                    let argument = arguments[index].clone();
                    if is_joined {
                        argument
                    } else {
                        self.expand(argument, depth + 1)?
                    }
                }
                (None, None) => vec![token.clone()],
            };
            if let Some(first) = piece.first_mut() {
                first.spaced = token.spaced;
            }
            let is_rest = definition.variadic && parameter == Some(arguments.len() - 1);
            if joining
                && !left_is_empty
                && let Some(left) = result.pop()
            {
                if left.is(Punct::Comma) && is_rest {
                    // In gcc, `, ## __VA_ARGS__` drops the comma when there are no arguments.
                    result.extend((!piece.is_empty()).then_some(left));
                } else if let Some(right) = piece.first_mut() {
                    let text = [left.text(), right.text()].concat();
                    *right = self.made(&text, &Token { range, ..left })?;
                } else {
                    piece.push(left);
                }
            }
            (joining, left_is_empty) = (false, piece.is_empty());
            result.extend(piece);
        }
        Ok(result)
    }

    /// The one token that `text` spells, standing where `like` does.
    pub(super) fn made(&mut self, text: &str, like: &Token) -> Checked<Token> {
        let lexed: [Lexed; 2] = lex(text, like.range.start).try_into().map_err(|_| {
            let message = format!(
                "this macro makes {}, which is not one word or symbol",
                quote(text)
            );
            bad_macro(
                like.range,
                message,
                "check what is on each side of its `##`",
            )
        })?;
        let [lexed, _end] = lexed;
        let token = Token {
            lexed,
            is_final: false,
            ..*like
        };
        self.pay(&token)?;
        Ok(token)
    }
}

fn opens_bracket(pending: &[Pending]) -> bool {
    let next = pending.iter().rev().find_map(|item| match item {
        Pending::Token(token) => Some(&token.lexed.kind),
        Pending::EndOf(_) => None,
    });
    next == Some(&TokenKind::Punct(Punct::LParen))
}

fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"")
}
