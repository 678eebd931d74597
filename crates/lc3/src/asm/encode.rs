//! The second pass: turns statements into words, now that every label has an address.

use std::ops::Range;

use gridstep_language::Diagnostic;

use super::layout::Layout;
use super::lexer::Token;
use super::mnemonic::{Form, Slot};
use super::number::Number;
use super::operand::Operand;
use super::parser::{Body, Parsed, Statement};
use super::spelling::Speller;
use super::{Assembly, Block, Line, MEMORY_WORDS, WordKind, character, labels};
use crate::Reg;
use crate::diagnostic::{DiagnosticList, Habit};

pub(super) fn encode(parsed: &Parsed, layout: Layout, report: &mut DiagnosticList) -> Assembly {
    let mut assembly = Assembly::default();
    let used = vec![false; layout.symbol_sections.len()];
    let mut encoder = Encoder {
        parsed,
        layout: &layout,
        report,
        speller: Speller::new(),
        used,
        section: 0,
    };
    // Blocks that fill memory twice over must overlap, which is already an error. Keeping no more
    // words than that bounds the memory used.
    let mut room = 2 * MEMORY_WORDS;
    for (index, section) in layout.sections.iter().enumerate() {
        encoder.section = index;
        let statements = &parsed.statements[section.statements.clone()];
        let range = statements[0].range.clone();
        let mut block = Block {
            range,
            ..Block::new(section.span.start as u16, Vec::new(), WordKind::Data)
        };
        for (statement, span) in statements
            .iter()
            .zip(&layout.spans[section.statements.clone()])
        {
            let (word, kind) = encoder.statement(statement, span);
            let follows_on = span.start == block.addresses().end;
            if span.is_empty() || span.end > MEMORY_WORDS || span.len() > room || !follows_on {
                continue;
            }
            room -= span.len();
            match &statement.body {
                Body::String(_, words) => block.words.extend(words),
                _ => block.words.resize(block.words.len() + span.len(), word),
            }
            block.kinds.resize(block.words.len(), kind);
            assembly.lines.push(Line {
                number: statement.line,
                address: span.start as u16,
                len: span.len(),
                block: assembly.blocks.len(),
                mnemonic: statement.mnemonic(),
            });
        }
        assembly.blocks.push(block);
    }
    encoder.report_lone_labels();
    assembly.symbols = layout.symbols;
    assembly
}

struct Encoder<'a> {
    parsed: &'a Parsed<'a>,
    layout: &'a Layout,
    report: &'a mut DiagnosticList,
    speller: Speller,
    /// Whether an operand names each symbol.
    used: Vec<bool>,
    section: usize,
}

/// An operand that may be a number or a label.
enum NumberOrLabel {
    Number(Number),
    /// An index into the symbols.
    Label(usize),
}

impl Encoder<'_> {
    /// The word that fills the statement's span. A field in error is zero.
    fn statement(&mut self, statement: &Statement, span: &Range<usize>) -> (u16, WordKind) {
        let Body::Known(of) = statement.body else {
            return (0, WordKind::Data);
        };
        match (of.form, self.parsed.operands(statement)) {
            (Form::Instruction(mut word, slots), tokens) => {
                for (&slot, &token) in slots.iter().zip(tokens) {
                    let field = self.field(slot, Operand { token, of }, span.end);
                    word |= self.settle(token, field);
                }
                (word, WordKind::Instruction)
            }
            (Form::Fill, &[token]) | (Form::Blkw, &[_, token]) => {
                let word = self.data(Operand { token, of });
                (self.settle(token, word), WordKind::Data)
            }
            (Form::Stringz, &[token]) => {
                self.report
                    .add(*Operand { token, of }.wrong("text in double quotes"));
                (0, WordKind::Data)
            }
            _ => (0, WordKind::Reserved),
        }
    }

    fn field(
        &mut self,
        slot: Slot,
        operand: Operand,
        next_address: usize,
    ) -> Result<u16, Box<Diagnostic>> {
        match slot {
            Slot::Register(shift) => Ok(operand.register()? << shift),
            Slot::RegisterOrImmediate if Reg::parse(operand.token.text).is_some() => {
                operand.register()
            }
            Slot::RegisterOrImmediate => {
                let number = operand.number_or_character("a register or a number")?;
                let help = "put the value in a `.FILL`, and `LD` it into a register";
                Ok(0x20 | operand.signed(number, 5, help, self.report)?)
            }
            Slot::Offset => {
                let help = "add the offset to the base register first";
                operand.signed(
                    operand.number_or_character("a number")?,
                    6,
                    help,
                    self.report,
                )
            }
            Slot::Vector => operand.unsigned("a vector", 0..=0xFF),
            Slot::Target(bits) => match self.value(operand, "a label")? {
                NumberOrLabel::Number(number) => operand.pc_offset(number, bits, self.report),
                NumberOrLabel::Label(index) if self.knows_distance_to(index) => {
                    let address = self.layout.symbols.at(index).address;
                    operand.label_offset(i64::from(address) - next_address as i64, bits)
                }
                NumberOrLabel::Label(_) => Ok(0),
            },
        }
    }

    fn data(&mut self, operand: Operand) -> Result<u16, Box<Diagnostic>> {
        if let Some(code) = character::parse_character(operand.token.text) {
            return Ok(code);
        }
        match self.value(operand, "a number or a label")? {
            NumberOrLabel::Number(number) => operand.word(number),
            NumberOrLabel::Label(index) => Ok(self.layout.symbols.at(index).address),
        }
    }

    fn value(&mut self, operand: Operand, wanted: &str) -> Result<NumberOrLabel, Box<Diagnostic>> {
        let (text, symbols) = (operand.token.text, &self.layout.symbols);
        match (symbols.index_of_operand(text), Number::parse(text)) {
            (Some(index), _) => {
                self.used[index] = true;
                Ok(NumberOrLabel::Label(index))
            }
            (None, Some(number)) => Ok(NumberOrLabel::Number(number)),
            (None, None) => {
                operand.check_is_name(wanted)?;
                Err(labels::not_found(
                    operand.token,
                    symbols,
                    &self.parsed.ignored,
                    &mut self.speller,
                )
                .into())
            }
        }
    }

    /// False where another error has left one end without a true address.
    fn knows_distance_to(&self, symbol: usize) -> bool {
        let (home, sections) = (self.layout.symbol_sections[symbol], &self.layout.sections);
        let here = &sections[self.section];
        let shares_origin = home == self.section && here.span.end <= MEMORY_WORDS;
        shares_origin || (here.is_placed && sections[home].is_placed)
    }

    /// Reports what there is to say of an operand, and gives its bits.
    fn settle(&mut self, token: Token, result: Result<u16, Box<Diagnostic>>) -> u16 {
        if result.is_ok()
            && let Some(warning) = character::as_number(token)
        {
            self.report.add_once(Habit::CharactersAsNumbers, warning);
        }
        result.unwrap_or_else(|problem| {
            self.report.add(*problem);
            0
        })
    }

    fn report_lone_labels(&mut self) {
        for statement in &self.parsed.statements {
            if let Some(label) = self.parsed.lone_label(statement)
                && self
                    .layout
                    .symbols
                    .index_of(label.text)
                    .is_some_and(|index| !self.used[index])
                && let Some(warning) = labels::like_opcode(label)
            {
                self.report.add(warning);
            }
        }
    }
}
