//! The first pass: groups statements into blocks, and gives each statement and label an address.

use std::ops::Range;

use gridstep_language::Diagnostic;
use gridstep_text::quote;

use super::mnemonic::Form;
use super::operand::Operand;
use super::parser::{Body, Parsed, Statement};
use super::{MEMORY_WORDS, Symbol, Symbols, describe_span, overlaps};
use crate::diagnostic::{DiagnosticCode, DiagnosticList};
use crate::isa::USER_MEMORY;

#[derive(Default)]
pub(super) struct Layout {
    pub sections: Vec<Section>,
    /// The addresses of each statement's words.
    pub spans: Vec<Range<usize>>,
    pub symbols: Symbols,
    /// The section that holds each symbol.
    pub symbol_sections: Vec<usize>,
}

/// A block, or a run of statements that should be in one.
pub(super) struct Section {
    pub statements: Range<usize>,
    pub span: Range<usize>,
    /// False where a reported mistake leaves the origin a guess.
    pub is_placed: bool,
}

pub(super) fn lay_out(parsed: &Parsed, report: &mut DiagnosticList) -> Layout {
    let mut layout = Layout::default();
    let mut symbols = Vec::new();
    let has_origin = parsed
        .statements
        .iter()
        .any(|s| s.form() == Some(Form::Orig));
    if !has_origin {
        report.add(missing_orig(parsed.statements.first()));
    }
    let starts_section =
        |a: &Statement, b: &Statement| a.form() == Some(Form::End) || b.form() == Some(Form::Orig);
    for statements in parsed.statements.chunk_by(|a, b| !starts_section(a, b)) {
        let (first, start) = (&statements[0], layout.spans.len());
        let indices = start..start + statements.len();
        let mut origin = None;
        if first.form() == Some(Form::Orig) {
            origin = first_number(parsed, first, "an address", report);
            if statements[statements.len() - 1].form() != Some(Form::End) {
                report.add(missing_end(
                    first,
                    parsed.statements.get(indices.end),
                    parsed,
                ));
            }
        } else if has_origin && !matches!(first.body, Body::Unknown) {
            report.add(outside_block(first, start == 0));
        }
        let base = usize::from(origin.unwrap_or(USER_MEMORY.start));
        let (mut address, mut fits) = (base, true);
        for statement in statements {
            let labels = parsed.labels(statement);
            let end = address.saturating_add(size(parsed, statement, report));
            let names_nothing = address == MEMORY_WORDS && !labels.is_empty();
            if fits && origin.is_some() && (end > MEMORY_WORDS || names_nothing) {
                report.add(past_end(statement, end));
                fits = false;
            }
            for label in labels {
                let (name, line, range) = (label.text.to_owned(), statement.line, label.range());
                symbols.push(Symbol {
                    name,
                    address: address as u16,
                    line,
                    range,
                });
                layout.symbol_sections.push(layout.sections.len());
            }
            layout.spans.push(address..end);
            address = end;
        }
        let is_placed = origin.is_some() && fits;
        layout.sections.push(Section {
            statements: indices,
            span: base..address,
            is_placed,
        });
    }
    layout.symbols = Symbols::new(symbols);
    report_duplicates(&layout.symbols, report);
    report_overlaps(parsed, &layout.sections, report);
    layout
}

fn size(parsed: &Parsed, statement: &Statement, report: &mut DiagnosticList) -> usize {
    match &statement.body {
        Body::LabelsOnly => 0,
        Body::Unknown => 1,
        Body::String(_, words) => words.len(),
        Body::Known(mnemonic) => match mnemonic.form {
            Form::Orig | Form::End => 0,
            Form::Blkw => first_number(parsed, statement, "a count", report).map_or(1, usize::from),
            Form::Instruction(..) | Form::Fill | Form::Stringz => 1,
        },
    }
}

fn first_number(
    parsed: &Parsed,
    statement: &Statement,
    wanted: &str,
    report: &mut DiagnosticList,
) -> Option<u16> {
    let operand = Operand {
        token: *parsed.operands(statement).first()?,
        of: statement.mnemonic()?,
    };
    operand
        .unsigned(wanted, 0..=0xFFFF)
        .map_err(|problem| report.add(*problem))
        .ok()
}

fn report_duplicates(symbols: &Symbols, report: &mut DiagnosticList) {
    for symbol in symbols.iter() {
        if let Some(first) = symbols
            .get(&symbol.name)
            .filter(|first| first.range != symbol.range)
        {
            report.add(DiagnosticCode::DuplicateLabel.at(
                symbol.range.clone(),
                format!(
                    "{} is already a label, on line {}",
                    quote(&symbol.name),
                    first.line
                ),
                "rename one of them: a label names one address in the whole file",
            ));
        }
    }
}

fn report_overlaps(parsed: &Parsed, sections: &[Section], report: &mut DiagnosticList) {
    let placed = |section: &Section| {
        if section.is_placed {
            section.span.clone()
        } else {
            0..0
        }
    };
    let spans: Vec<_> = sections.iter().map(placed).collect();
    let origin = |index: usize| &parsed.statements[sections[index].statements.start];
    for (earlier, later) in overlaps(&spans) {
        let (this, that) = (describe_span(&spans[later]), describe_span(&spans[earlier]));
        report.add(DiagnosticCode::OverlappingBlocks.at(
            origin(later).range.clone(),
            format!(
                "this block, {this}, overlaps the one from line {}, {that}",
                origin(earlier).line
            ),
            "change one `.ORIG`, or make a block shorter",
        ));
    }
}

fn missing_orig(first: Option<&Statement>) -> Diagnostic {
    let (range, message) = match first {
        Some(statement) => (statement.range.clone(), "the program has no `.ORIG`"),
        None => (0..0, "there is no program here"),
    };
    let start = range.start..range.start;
    let help = "start with `.ORIG x3000`, which says where the program goes in memory";
    DiagnosticCode::MissingOrig
        .at(range, message, help)
        .edit(start, ".ORIG x3000\n")
}

fn missing_end(origin: &Statement, next: Option<&Statement>, parsed: &Parsed) -> Diagnostic {
    let (at, text) = next.map_or((parsed.source_len, "\n.END\n"), |next| {
        (next.range.start, ".END\n")
    });
    let help = "add `.END` after its last line: lc3tools requires it";
    DiagnosticCode::MissingEnd
        .at(origin.range.clone(), "this block has no `.END`", help)
        .edit(at..at, text)
}

fn outside_block(first: &Statement, is_before_all: bool) -> Diagnostic {
    let (message, help) = if is_before_all {
        (
            "this comes before the first `.ORIG`, so it has no address",
            "move it below `.ORIG`, or make it a comment with `;`",
        )
    } else {
        (
            "this lies between two blocks, so it has no address",
            "move it above the `.END`, or below the next `.ORIG`",
        )
    };
    DiagnosticCode::OutsideBlock.at(first.range.clone(), message, help)
}

fn past_end(statement: &Statement, end: usize) -> Diagnostic {
    let excess = match end - MEMORY_WORDS {
        0 | 1 => "one word".into(),
        words => format!("{words} words"),
    };
    DiagnosticCode::PastEndOfMemory.at(
        statement.range.clone(),
        format!("this goes {excess} past xFFFF, the end of memory"),
        "use a lower `.ORIG`, or make the block shorter",
    )
}
