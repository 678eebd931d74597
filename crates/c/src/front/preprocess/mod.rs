//! The preprocessor.
//!
//! The parser's crate has one too, but that looks for headers on the disk and lets a few lines of
//! macros fill memory. This one knows only the texts that it is handed, and pays for each token.

mod condition;
mod macros;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use gridstep_text::quote;

use super::errors::lexical;
use super::files::{Files, is_system};
use super::limits::{self, Budget, INCLUDE_NESTING};
use super::raw_diagnostic::{RawDiagnostic, nearest};
use super::{Driver, headers, is_in_stdio};
use crate::front::{PlainMacro, quote_code};
use crate::parser::{
    Lexed, ParserToken, Punct, SourceRange, TokenKind, encode_literal, for_parser, needs_encoding,
};
use macros::Macro;

type Checked<T> = Result<T, Box<RawDiagnostic>>;

#[derive(Default)]
pub struct Preprocessed {
    /// They stop short at the first error, and always finish with the end of the text.
    pub tokens: Vec<ParserToken>,
    pub problems: Vec<RawDiagnostic>,
    /// The name of each macro that the program defines, and its text.
    pub macros: Vec<(SourceRange, String)>,
    /// Each macro without arguments, those of the standard headers too.
    pub plain_macros: Vec<PlainMacro>,
    /// The standard headers that were read although the file does not include them.
    pub implied: Vec<&'static str>,
    /// The index of the first token of a driver, or of the headers that it includes.
    pub driver_start: Option<usize>,
    /// Where each outermost use of a macro starts and ends.
    expansions: BTreeMap<u32, u32>,
}

impl Preprocessed {
    /// Whether all of a range came from one use of a macro.
    pub fn is_in_macro(&self, range: SourceRange) -> bool {
        let last = self.expansions.range(..=range.start).next_back();
        last.is_some_and(|(_, &end)| range.start < end && range.end <= end)
    }
}

/// Preprocesses the file `root`, as if it began by including the standard headers `implied`.
pub fn preprocess(
    files: &Files,
    lexed: &[Vec<Lexed>],
    (root, driver): (usize, Option<Driver>),
    implied: &[&'static str],
    budget: &mut Budget,
) -> Preprocessed {
    let mut preprocessor = Preprocessor {
        files,
        lexed,
        budget,
        macros: HashMap::new(),
        pushed: HashMap::new(),
        finished: HashSet::new(),
        line_shift: 0,
        output: Preprocessed::default(),
    };
    let mut first = [headers::PREDEFINED]
        .iter()
        .chain(implied)
        .filter_map(|name| headers::find(name));
    let outcome = first
        .try_for_each(|(index, tokens)| preprocessor.read(Text::Standard(index), tokens, 0))
        .and_then(|()| preprocessor.read(Text::Given(root), &lexed[root], 0))
        .and_then(|()| match driver.filter(|driver| driver.follows == root) {
            Some(driver) => preprocessor.read_driver(driver),
            None => Ok(()),
        });
    let mut output = preprocessor.output;
    output.implied = implied.to_vec();
    output
        .problems
        .extend(outcome.err().map(|problem| *problem));
    if let Some(driver) = driver {
        driver.rename_helpers(&mut output, files);
    }
    let last = driver.filter(|_| output.driver_start.is_some());
    let file = &files.0[last.map_or(root, |driver| driver.file)];
    let end = SourceRange::at(file.start + file.text.len() as u32);
    output.tokens.push(for_parser(&TokenKind::Eof, end));
    output
}

#[derive(Clone)]
struct Token {
    lexed: Lexed,
    /// Where it is shown: for a token of a macro's body, at the macro's use.
    range: SourceRange,
    spaced: bool,
    /// It names a macro that was being expanded, and so stays as it is for good.
    is_final: bool,
}

impl Token {
    fn new(lexed: &Lexed) -> Token {
        let (range, spaced) = (lexed.range, lexed.preceded_by_space);
        Token {
            lexed: lexed.clone(),
            range,
            spaced,
            is_final: false,
        }
    }

    fn is(&self, punct: Punct) -> bool {
        self.lexed.is_punct(punct)
    }

    fn name(&self) -> Option<&str> {
        self.lexed.kind.macro_name()
    }

    fn text(&self) -> &str {
        self.lexed.kind.spelling()
    }
}

fn spelled(tokens: &[Token]) -> String {
    let pieces = tokens
        .iter()
        .flat_map(|token| [if token.spaced { " " } else { "" }, token.text()]);
    pieces.collect::<String>().trim_start().into()
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Text {
    Given(usize),
    Standard(usize),
}

/// An `#if` that has not yet met its `#endif`.
struct Choice {
    line: SourceRange,
    is_reading: bool,
    /// No later branch is wanted.
    is_settled: bool,
}

struct Preprocessor<'a> {
    files: &'a Files,
    lexed: &'a [Vec<Lexed>],
    budget: &'a mut Budget,
    macros: HashMap<String, Rc<Macro>>,
    /// What `#pragma push_macro` saved.
    pushed: HashMap<String, Vec<Option<Rc<Macro>>>>,
    /// The texts that said `#pragma once`.
    finished: HashSet<Text>,
    /// What `#line` adds to `__LINE__`.
    line_shift: i64,
    output: Preprocessed,
}

impl Preprocessor<'_> {
    fn pay(&mut self, token: &Token) -> Checked<()> {
        self.budget.pay_for_work(token.text(), token.range)
    }

    fn note_expansion(&mut self, range: SourceRange) {
        if !self.output.is_in_macro(range) {
            self.output.expansions.insert(range.start, range.end);
        }
    }

    fn read(&mut self, text: Text, tokens: &[Lexed], depth: usize) -> Checked<()> {
        if self.finished.contains(&text) {
            return Ok(());
        }
        let mut choices: Vec<Choice> = Vec::new();
        let mut code = Vec::new();
        for line in tokens.chunk_by(|_, next| !next.bol && !next.is_eof()) {
            let line: Vec<Token> = line.iter().map(Token::new).collect();
            line.iter().try_for_each(|token| self.pay(token))?;
            let is_reading = choices.last().is_none_or(|choice| choice.is_reading);
            if line[0].is(Punct::Hash) {
                self.emit(std::mem::take(&mut code))?;
                if let [hash, word, operands @ ..] = &line[..] {
                    let range = hash.range.join(operands.last().unwrap_or(word).range);
                    if !self.choose(word.text(), operands, range, &mut choices)? && is_reading {
                        self.obey(word, operands, range, text, depth)?;
                    }
                }
            } else if is_reading {
                code.extend(line);
            }
        }
        self.emit(code)?;
        choices.last().map_or(Ok(()), |open| {
            let help = "add `#endif` after the lines that it covers";
            Err(
                RawDiagnostic::error("bad-directive", open.line, "this has no `#endif`", help)
                    .into(),
            )
        })
    }

    /// The program's macros must not change what C and its library mean in a driver, or print in its name.
    fn read_driver(&mut self, driver: Driver) -> Checked<()> {
        let (files, lexed) = (self.files, self.lexed);
        let tokens = lexed[driver.file].iter();
        let tokens = Vec::from_iter(tokens.map(|one| for_parser(&one.kind, one.range)));
        let helpers = super::driver::defined_in(&tokens);
        self.macros.retain(|name, definition| {
            let Some((place, _)) = files.locate(definition.name.range) else {
                return true;
            };
            let is_reserved = matches!(definition.name.lexed.kind, TokenKind::Keyword(_))
                || !driver.sees_macros && helpers.contains(&**name)
                || matches!(&**name, "main" | "NDEBUG" | "assert")
                || crate::LIBRARY.iter().any(|function| function.name == name);
            let mut words = definition.body.iter().filter_map(Token::name);
            let acts = words.any(|word| matches!(word, "return" | "exit") || is_in_stdio(word));
            let is_header = files.0[place.file].is_header();
            let is_trusted = is_header && place.file >= driver.own_files;
            !is_reserved && (is_trusted || !acts && (is_header || driver.sees_macros))
        });
        self.output.driver_start = Some(self.output.tokens.len());
        self.read(Text::Given(driver.file), &lexed[driver.file], 0)
    }

    fn emit(&mut self, code: Vec<Token>) -> Checked<()> {
        // A quote or comment that is left open would make nonsense of a macro's arguments.
        code.iter()
            .try_for_each(|token| lexical::check_closed(&token.lexed, self.files))?;
        for mut token in self.expand(code, 0)? {
            self.budget.pay_for_output(token.text(), token.range)?;
            if needs_encoding(&token.lexed) {
                let encoding = self.files.encoding_at(token.lexed.range);
                encode_literal(&mut token.lexed, encoding);
            }
            lexical::check(&token.lexed, self.files, &mut self.output.problems)?;
            if !token.lexed.is_eof() {
                self.output
                    .tokens
                    .push(for_parser(&token.lexed.kind, token.range));
            }
        }
        Ok(())
    }

    /// Follows `#if` and its relatives, and says whether the line was one.
    fn choose(
        &mut self,
        word: &str,
        operands: &[Token],
        line: SourceRange,
        choices: &mut Vec<Choice>,
    ) -> Checked<bool> {
        let is_settled = match word {
            "if" | "ifdef" | "ifndef" => choices.last().is_some_and(|outer| !outer.is_reading),
            "elif" | "elifdef" | "elifndef" | "else" | "endif" => {
                let stray = || {
                    let message = format!("this `#{word}` has no `#if` before it");
                    RawDiagnostic::error(
                        "bad-directive",
                        line,
                        message,
                        "remove it, or add its `#if`",
                    )
                };
                choices.pop().ok_or_else(stray)?.is_settled
            }
            _ => return Ok(false),
        };
        if word != "endif" {
            let is_reading = !is_settled && (word == "else" || self.holds(word, operands, line)?);
            choices.push(Choice {
                line,
                is_reading,
                is_settled: is_settled || is_reading,
            });
        }
        Ok(true)
    }

    fn obey(
        &mut self,
        word: &Token,
        operands: &[Token],
        line: SourceRange,
        text: Text,
        depth: usize,
    ) -> Checked<()> {
        let said = || {
            format!(
                "the program stops itself with {}",
                quote_code(self.files.text(line))
            )
        };
        match (word.text(), operands) {
            ("include", _) => self.include(operands, line, depth)?,
            ("define", [name, rest @ ..]) if name.name().is_some() => self.define(name, rest)?,
            ("undef", [name, ..]) => drop(self.macros.remove(name.text())),
            ("ident", _) => {}
            ("pragma", _) => self.pragma(operands, line, text)?,
            ("line", _) => {
                let number = self.expand(operands.to_vec(), 0)?;
                let number = number
                    .first()
                    .and_then(|first| first.text().parse::<u32>().ok());
                if let Some((number, (place, _))) = number.zip(self.files.locate(line)) {
                    self.line_shift = i64::from(number) - place.line as i64 - 1;
                }
            }
            ("error", _) => {
                let help = "see which `#if` leads here";
                return Err(RawDiagnostic::error("error-directive", line, said(), help).into());
            }
            ("warning", _) => {
                let message = format!("the program says {}", quote(&spelled(operands)));
                let help = "remove this line when it no longer applies";
                let warning = RawDiagnostic::warning("warning-directive", line, message, help);
                self.output
                    .problems
                    .push(warning.with_fix(Some(self.files.removal(line))));
            }
            ("define" | "undef", _) => {
                let message = format!("`#{}` needs a name", word.text());
                let help = "write it like `#define SIZE 8`";
                return Err(RawDiagnostic::error("bad-directive", line, message, help).into());
            }
            (other @ ("embed" | "include_next" | "import"), _) => {
                let help = "use `#include` for a header, and `fopen` for data";
                return Err(RawDiagnostic::unsupported(line, &format!("`#{other}`"), help).into());
            }
            (other, _) => {
                let known = "include define undef if ifdef ifndef elif else endif pragma error";
                let message = format!("C has no {}", quote(&format!("#{other}")));
                let problem = RawDiagnostic::error(
                    "bad-directive",
                    word.range,
                    message,
                    "a comment starts with `//`",
                );
                return Err(problem.suggest(nearest(other, known.split(' '))).into());
            }
        }
        Ok(())
    }

    fn define(&mut self, name: &Token, rest: &[Token]) -> Checked<()> {
        let definition = Rc::new(Macro::parse(name, rest)?);
        let earlier = self.macros.insert(name.text().into(), definition.clone());
        let text = spelled(&definition.body);
        if definition.parameters.is_none() {
            self.output.plain_macros.push(PlainMacro {
                name: name.text().into(),
                body: text.clone(),
                place: self.files.locate(name.range).map(|(place, _)| place),
            });
        }
        if is_system(name.range) {
            return Ok(());
        }
        if earlier.is_some_and(|old| !is_system(old.name.range) && spelled(&old.body) != text) {
            let message = format!(
                "{} is already defined as something else",
                quote(name.text())
            );
            let help = "remove one `#define`, or give it another name";
            self.output.problems.push(RawDiagnostic::warning(
                "macro-redefined",
                name.range,
                message,
                help,
            ));
        }
        self.output.macros.push((name.range, text));
        Ok(())
    }

    /// As in gcc, a pragma that means nothing here is passed over.
    fn pragma(&mut self, operands: &[Token], line: SourceRange, text: Text) -> Checked<()> {
        let name = operands
            .get(2)
            .map_or("", |name| name.text().trim_matches('"'))
            .to_owned();
        match operands.first().map_or("", Token::text) {
            "once" => drop(self.finished.insert(text)),
            "push_macro" => {
                let now = self.macros.get(&name).cloned();
                self.pushed.entry(name).or_default().push(now);
            }
            "pop_macro" => match self.pushed.get_mut(&name).and_then(Vec::pop) {
                Some(Some(saved)) => drop(self.macros.insert(name, saved)),
                Some(None) => drop(self.macros.remove(&name)),
                None => {}
            },
            "pack" => {
                return Err(
                    RawDiagnostic::unsupported(line, "`#pragma pack`", "remove this line").into(),
                );
            }
            _ => {}
        }
        Ok(())
    }

    fn include(&mut self, operands: &[Token], line: SourceRange, depth: usize) -> Checked<()> {
        let is_macro = operands.first().is_some_and(|first| first.name().is_some());
        let operands = if is_macro {
            self.expand(operands.to_vec(), 0)?
        } else {
            operands.to_vec()
        };
        let written = spelled(&operands);
        let between = |open, close| Some(written.strip_prefix(open)?.split_once(close)?.0);
        let Some(name) = between('"', '"').or_else(|| between('<', '>')) else {
            let message = "`#include` needs a header's name between `<` and `>`, or in quotes";
            let problem = RawDiagnostic::error(
                "bad-directive",
                line,
                message,
                "write it like `#include <stdio.h>`",
            );
            let bare = written.replace(
                |c: char| !c.is_ascii_alphanumeric() && !"./".contains(c),
                "",
            );
            let fix = headers::find(&bare).map(|_| (line, format!("#include <{bare}>")));
            return Err(problem.with_fix(fix).into());
        };
        if depth == INCLUDE_NESTING {
            return Err(limits::endless_include(line).into());
        }
        let (files, lexed) = (self.files, self.lexed);
        let names = || files.0.iter().map(|file| file.name.as_str());
        // Given files have no folders of their own, so a path is matched by its last part.
        let given = names()
            .position(|given| given == name)
            .or_else(|| names().position(|given| last_part(given) == last_part(name)))
            .map(|index| (Text::Given(index), &lexed[index][..]));
        let standard = headers::find(name).map(|(index, tokens)| (Text::Standard(index), tokens));
        let found = if written.starts_with('"') {
            given.or(standard)
        } else {
            standard.or(given)
        };
        let Some((text, tokens)) = found else {
            let start = operands[0].range.start + 1;
            let inside = SourceRange::new(start, start + name.len() as u32);
            let is_written = files.text(inside) == name;
            let range = if is_written { inside } else { line };
            let problem = headers::refusal(name, range, written.starts_with('<'), names());
            let fix = problem.fix.clone().filter(|_| is_written);
            let removal = problem
                .help
                .starts_with("remove")
                .then(|| files.removal(line));
            return Err(problem.with_fix(fix.or(removal)).into());
        };
        let shift = std::mem::take(&mut self.line_shift);
        self.read(text, tokens, depth + 1)?;
        self.line_shift = shift;
        Ok(())
    }
}

fn last_part(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
