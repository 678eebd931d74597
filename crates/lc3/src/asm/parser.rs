//! Sorts each line's tokens into labels, a mnemonic and operands.

use std::ops::Range;

use gridstep_language::Diagnostic;
use gridstep_text::quote;

use super::lexer::{self, Kind, Token};
use super::mnemonic::{Form, Mnemonic};
use super::spelling::Speller;
use super::{advice, full_width, labels, string};
use crate::Reg;
use crate::diagnostic::{DiagnosticCode, DiagnosticList, Habit};

#[derive(Default)]
pub(super) struct Parsed<'a> {
    pub statements: Vec<Statement>,
    /// The labels and operands of all statements, which spares each line its own lists.
    tokens: Vec<Token<'a>>,
    /// The first word of each line after the last `.END`, to explain why it is not a label.
    pub ignored: Vec<&'a str>,
    pub source_len: usize,
}

/// A line that is not blank.
pub(super) struct Statement {
    pub line: usize,
    /// Its bytes, without the comment.
    pub range: Range<usize>,
    pub body: Body,
    labels: Range<usize>,
    operands: Range<usize>,
}

pub(super) enum Body {
    LabelsOnly,
    /// Its operands are kept only if there are enough.
    Known(&'static Mnemonic),
    String(&'static Mnemonic, Vec<u16>),
    /// Already reported. It takes one word, as most lines do.
    Unknown,
}

impl<'a> Parsed<'a> {
    pub fn labels(&self, statement: &Statement) -> &[Token<'a>] {
        &self.tokens[statement.labels.clone()]
    }

    /// The word that is all of a line. With a colon, a label is plainly meant, so that gives none.
    pub fn lone_label(&self, statement: &Statement) -> Option<Token<'a>> {
        let label = self.labels(statement).first()?;
        (label.range() == statement.range).then_some(*label)
    }

    pub fn operands(&self, statement: &Statement) -> &[Token<'a>] {
        &self.tokens[statement.operands.clone()]
    }
}

impl Statement {
    pub fn mnemonic(&self) -> Option<&'static Mnemonic> {
        match self.body {
            Body::Known(mnemonic) | Body::String(mnemonic, _) => Some(mnemonic),
            Body::LabelsOnly | Body::Unknown => None,
        }
    }

    pub fn form(&self) -> Option<Form> {
        self.mnemonic().map(|mnemonic| mnemonic.form)
    }
}

pub(super) fn parse<'a>(source: &'a str, report: &mut DiagnosticList) -> Parsed<'a> {
    let parsed = Parsed {
        source_len: source.len(),
        ..Parsed::default()
    };
    let mut parser = Parser {
        source,
        parsed,
        report,
        speller: Speller::new(),
    };
    let mut tokens = Vec::new();
    // Lines after an `.END` are code only if another block follows, so they wait to be parsed.
    let mut after_end: Option<Vec<(usize, Vec<Token>)>> = None;
    let mut lines = (1..).zip(lexer::lines(source));
    while let Some((line, (offset, text))) = lines.next() {
        tokens.clear();
        lexer::tokenize(text, offset, &mut tokens);
        if tokens.is_empty() {
            continue;
        }
        if let Some((more_lines, end)) =
            string::later_end(&tokens, lines.clone().map(|(_, line)| line))
            && let Some(last) = tokens.last_mut()
        {
            last.kind = Kind::StringOverLines { end };
            lines.nth(more_lines - 1);
        }
        if let Some(waiting) = &mut after_end
            && !starts_block(&tokens)
        {
            waiting.push((line, tokens.clone()));
            continue;
        }
        for (line, tokens) in after_end.take().unwrap_or_default() {
            parser.statement(line, &tokens);
        }
        if parser.statement(line, &tokens) == Some(Form::End) {
            after_end = Some(Vec::new());
        }
    }
    parser.ignore(&after_end.unwrap_or_default());
    parser.refuse_lone_rtt();
    parser.parsed
}

struct Parser<'a, 'r> {
    source: &'a str,
    parsed: Parsed<'a>,
    report: &'r mut DiagnosticList,
    speller: Speller,
}

impl<'a> Parser<'a, '_> {
    fn statement(&mut self, line: usize, mut tokens: &[Token<'a>]) -> Option<Form> {
        if let Some(index) = foreign_comment(tokens) {
            self.report.add(advice::foreign_comment(tokens[index]));
            tokens = &tokens[..index];
        }
        if let Some(problem) = full_width::check(tokens, self.source) {
            self.report.add(problem);
            tokens = &tokens[..tokens.partition_point(|token| token.kind != Kind::WideSemicolon)];
        }
        let range = tokens.first()?.start..tokens.last()?.end();
        let (opcode, mnemonic) = match find_mnemonic(tokens) {
            Some((index, mnemonic)) => (index, Some(mnemonic)),
            None => (self.guess_opcode(tokens), None),
        };
        let first_label = self.parsed.tokens.len();
        self.labels(&tokens[..opcode]);
        let first_operand = self.parsed.tokens.len();
        let is_garbled = |token: &Token| token.kind == Kind::Word && full_width::is_in(token);
        let body = match (mnemonic, &tokens[opcode..]) {
            (_, []) => Body::LabelsOnly,
            (_, rest) if rest.iter().any(is_garbled) => mnemonic.map_or(Body::Unknown, Body::Known),
            (Some(mnemonic), [name, rest @ ..]) => self.body(mnemonic, *name, rest),
            (None, [name, ..]) => self.unknown(*name),
        };
        let statement = Statement {
            line,
            range,
            body,
            labels: first_label..first_operand,
            operands: first_operand..self.parsed.tokens.len(),
        };
        let form = statement.form();
        self.parsed.statements.push(statement);
        form
    }

    /// On a line with no known mnemonic, the index of the token that was meant as one.
    fn guess_opcode(&mut self, tokens: &[Token]) -> usize {
        let start = tokens
            .iter()
            .rposition(|token| token.kind == Kind::Colon)
            .map_or(0, |i| i + 1);
        let is_name =
            |token: &Token| token.kind == Kind::Word && labels::may_stand_alone(token.text);
        match &tokens[start..] {
            [] => tokens.len(),
            [only] if Reg::parse(only.text).is_some() => tokens.len(),
            [only] if is_name(only) && (start == 0 || !self.is_like_opcode(only)) => tokens.len(),
            [first, second, rest @ ..] if is_name(first) => {
                let has_operands = rest.first().is_some_and(|next| next.kind != Kind::Comma);
                let mut is_likelier = || !self.is_like_opcode(first) && self.is_like_opcode(second);
                let is_opcode = second.text.starts_with('.')
                    || (is_name(second) && (has_operands || is_likelier()));
                start + usize::from(is_opcode)
            }
            _ => start,
        }
    }

    fn is_like_opcode(&mut self, token: &Token) -> bool {
        advice::idiom(token.text).is_some() || !self.speller.mnemonics(token.text).is_empty()
    }

    fn unknown(&mut self, name: Token) -> Body {
        let (problem, likely) = advice::unknown_opcode(name, &mut self.speller);
        self.report.add(problem);
        // Taking a misspelt `.ORIG` or `.END` as meant spares the lines around it false errors.
        match likely {
            Some(mnemonic) if matches!(mnemonic.form, Form::Orig | Form::End) => {
                Body::Known(mnemonic)
            }
            _ => Body::Unknown,
        }
    }

    fn labels(&mut self, tokens: &[Token<'a>]) {
        for (index, &token) in tokens.iter().enumerate() {
            match token.kind {
                Kind::Comma => self.report.add_once(Habit::LooseCommas, stray_comma(token)),
                Kind::Colon if index > 0 && tokens[index - 1].kind == Kind::Word => {}
                Kind::Word => {
                    if let Some(problem) = labels::check_name(token)
                        && !full_width::is_in(&token)
                    {
                        self.report.add(problem);
                    }
                    // Even a bad name is defined, or each use of it would be a second error.
                    self.parsed.tokens.push(token);
                }
                _ => self.report.add(DiagnosticCode::UnexpectedText.at(
                    token.range(),
                    format!("{} does not belong here", quote(token.text)),
                    "only a label may come before the opcode",
                )),
            }
        }
    }

    fn body(&mut self, mnemonic: &'static Mnemonic, name: Token, rest: &[Token<'a>]) -> Body {
        let first = self.parsed.tokens.len();
        self.operands(mnemonic, name, rest);
        match (mnemonic.form, &self.parsed.tokens[first..]) {
            (Form::Stringz, &[text]) if let Kind::StringOverLines { end } = text.kind => {
                let whole = &self.source[text.start..end];
                Body::String(mnemonic, string::words_over_lines(text, whole, self.report))
            }
            (Form::Stringz, &[text]) if matches!(text.kind, Kind::String { .. }) => {
                Body::String(mnemonic, string::words(text, self.report))
            }
            _ => Body::Known(mnemonic),
        }
    }

    fn operands(&mut self, mnemonic: &Mnemonic, name: Token, tokens: &[Token<'a>]) {
        let (least, most) = mnemonic.arity();
        let is_operand = |token: &&Token| token.kind != Kind::Comma;
        let count = tokens.iter().filter(is_operand).count();
        let end = tokens.last().unwrap_or(&name).end();
        let takes = || match most {
            0 => format!("`{}` takes no operands", mnemonic.name),
            1 => format!("`{}` takes one operand", mnemonic.name),
            _ if least < most => format!("`{}` takes a count and an optional value", mnemonic.name),
            _ => format!("`{}` takes {most} operands", mnemonic.name),
        };
        if count < least {
            let found = if count == 0 {
                "none".into()
            } else {
                count.to_string()
            };
            let message = format!("{}, but has {found}", takes());
            let help = format!("write `{}`", mnemonic.syntax());
            return self.report.add(DiagnosticCode::MissingOperand.at(
                name.start..end,
                message,
                help,
            ));
        }
        if let Some(problem) = advice::split_branch(name, tokens) {
            return self.report.add(problem);
        }
        if let Some(extra) = tokens.iter().filter(is_operand).nth(most) {
            let message = format!("{}, so {} is extra", takes(), quote(extra.text));
            let help = format!("write `{}`; a comment starts with `;`", mnemonic.syntax());
            return self.report.add(DiagnosticCode::ExtraOperand.at(
                extra.start..end,
                message,
                help,
            ));
        }
        let (mut seen, mut last) = (0, name);
        for &token in tokens {
            let follows_operand = seen > 0 && last.kind != Kind::Comma;
            if token.kind == Kind::Comma {
                if !follows_operand || seen == count {
                    self.report.add_once(Habit::LooseCommas, stray_comma(token));
                }
            } else {
                if follows_operand && !mnemonic.is_directive() {
                    self.report
                        .add_once(Habit::LooseCommas, missing_comma(last, token));
                }
                self.parsed.tokens.push(token);
                seen += 1;
            }
            last = token;
        }
    }

    /// PennSim's `RTT` has no operands, so it looks like a label. It is one only if it is used.
    fn refuse_lone_rtt(&mut self) {
        let is_rtt = |token: &Token| token.text.eq_ignore_ascii_case("RTT");
        let parsed = &self.parsed;
        if (parsed
            .statements
            .iter()
            .flat_map(|one| parsed.operands(one)))
        .any(is_rtt)
        {
            return;
        }
        for index in 0..parsed.statements.len() {
            let lone = self.parsed.lone_label(&self.parsed.statements[index]);
            if let Some(name) = lone.filter(is_rtt) {
                let body = self.unknown(name);
                let statement = &mut self.parsed.statements[index];
                (statement.body, statement.labels) = (body, 0..0);
            }
        }
    }

    fn ignore(&mut self, lines: &[(usize, Vec<Token<'a>>)]) {
        self.parsed.ignored = lines.iter().map(|(_, tokens)| tokens[0].text).collect();
        self.parsed.ignored.sort_unstable();
        if let Some((_, tokens)) = lines.first() {
            self.report.add(DiagnosticCode::TextAfterEnd.at(
                tokens[0].start..tokens[tokens.len() - 1].end(),
                "everything after the last `.END` is ignored",
                "lc3tools may refuse it: move it above `.END`, or make it a comment with `;`",
            ));
        }
    }
}

fn starts_block(tokens: &[Token]) -> bool {
    match find_mnemonic(tokens) {
        Some((_, mnemonic)) => mnemonic.form == Form::Orig,
        None => super::spelling::one_edit_apart(tokens[0].text, ".ORIG"),
    }
}

/// The line's mnemonic, which only labels may precede.
fn find_mnemonic(tokens: &[Token]) -> Option<(usize, &'static Mnemonic)> {
    for (index, token) in tokens.iter().enumerate() {
        let Some(mnemonic) = token.mnemonic() else {
            let is_operand = index > 0 && Reg::parse(token.text).is_some();
            if is_operand { return None } else { continue }
        };
        // In `OUT: …` and `IN .FILL 0` it is a label, though a badly chosen one.
        let is_label = tokens.get(index + 1).is_some_and(|next| {
            let cannot_be_operand = || mnemonic.arity().1 == 0 || next.text.starts_with('.');
            next.kind == Kind::Colon || (cannot_be_operand() && next.mnemonic().is_some())
        });
        if !is_label {
            return Some((index, mnemonic));
        }
    }
    None
}

fn foreign_comment(tokens: &[Token]) -> Option<usize> {
    let is_marker = |token: &Token| token.text.starts_with("//") || token.text.starts_with("/*");
    if tokens.first()?.text == "#" {
        Some(0)
    } else {
        tokens.iter().position(is_marker)
    }
}

fn stray_comma(comma: Token) -> Diagnostic {
    let help = "remove it: some assemblers refuse it";
    let problem = DiagnosticCode::StrayComma.at(comma.range(), "this comma is not needed", help);
    // A space, since in `ADD,R1` the comma is all that separates two words.
    problem.replace(" ")
}

fn missing_comma(before: Token, after: Token) -> Diagnostic {
    DiagnosticCode::MissingComma
        .at(
            after.range(),
            format!("a comma is missing before {}", quote(after.text)),
            "add it: some assemblers require it",
        )
        .edit(before.end()..before.end(), ",")
}
