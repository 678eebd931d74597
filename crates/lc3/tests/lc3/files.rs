//! File formats, the source map, and linking.

use gridstep_language::{Place, SourceFile, Stop};
use gridstep_lc3::asm::MNEMONICS;
use gridstep_lc3::{
    Block, Debugger, DiagnosticCode, Format, Program, Reg, Settings, Unit, WordKind, assemble,
    assemble_all, object,
};
use gridstep_text::RawFile;

use crate::source;

const HELLO: &str =
    "; Greets.\n.ORIG x3000\nLEA R0, TEXT\nPUTS\nDONE\nHALT\nTEXT .STRINGZ \"Hi\"\n.END\n";
const WORDS: [u16; 6] = [0xE002, 0xF022, 0xF025, 0x48, 0x69, 0];

fn unit(name: &str, lines: &str) -> Unit {
    Unit::from_source(name, &source(lines))
}

fn assert_is_hello(name: &str, bytes: &[u8], format: Format) {
    let unit = Unit::read(name, &RawFile::new(bytes));
    assert_eq!(
        (unit.format, &unit.assembly.diagnostics[..]),
        (format, &[][..]),
        "{name}"
    );
    let block = &unit.assembly.blocks[0];
    assert_eq!(
        (block.origin, &block.words[..]),
        (0x3000, &WORDS[..]),
        "{name}"
    );
}

fn lc3tools(records: &[(u16, bool, &str)]) -> Vec<u8> {
    let mut bytes = vec![0x1C, 0x30, 0x15, 0xC0, 1, 1, 1];
    for &(value, is_origin, line) in records {
        bytes.extend(value.to_le_bytes());
        bytes.push(is_origin.into());
        bytes.extend((line.len() as u32).to_le_bytes());
        bytes.extend(line.bytes());
    }
    bytes
}

#[test]
fn source_in_any_encoding() {
    let utf16 = |encode: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{HELLO}")
            .encode_utf16()
            .flat_map(encode)
            .collect()
    };
    let forms: [Vec<u8>; 7] = [
        HELLO.replace('\n', "\r\n").into(),
        HELLO.replace('\n', "\r").into(),
        format!("\u{FEFF}{HELLO}\u{1A}").into(),
        HELLO.trim_end().into(),
        [
            b"; \0\x01\x02\x03\x04\x05\x06\x07\xFF\xE9\n",
            HELLO.as_bytes(),
        ]
        .concat(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for bytes in forms {
        assert_is_hello("hello.asm", &bytes, Format::Source);
    }
}

#[test]
fn utf16_without_its_mark_is_refused_and_not_run_as_words() {
    let bytes: Vec<u8> = HELLO.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(
        Unit::read("a.asm", &RawFile::new(&bytes))
            .assembly
            .diagnostics[0]
            .code,
        DiagnosticCode::NotText.as_str()
    );
}

#[test]
fn ranges_are_of_the_text_as_given() {
    let text = "\u{FEFF}.ORIG x3000\r\n; é\rA\u{A0}BR B\r\n.END";
    let [diagnostic] = &assemble(text).diagnostics[..] else {
        panic!()
    };
    assert_eq!(
        (
            diagnostic.line,
            diagnostic.column,
            &text[diagnostic.range.clone()]
        ),
        (3, 6, "B")
    );
}

#[test]
fn object_files_are_read_back_under_any_name() {
    let block = &assemble(HELLO).blocks[0];
    let records: Vec<_> = [(0x3000, true, ".ORIG x3000")]
        .into_iter()
        .chain(WORDS.map(|word| (word, false, "text")))
        .collect();
    let files = [
        (object::write_obj(block), Format::Obj),
        (object::write_hex(block).into(), Format::Hex),
        (object::write_bin(block).into(), Format::Bin),
        (lc3tools(&records), Format::Lc3ToolsObj),
        (HELLO.into(), Format::Source),
    ];
    for (bytes, format) in files {
        for name in ["a.obj", "a.BIN", "a.asm", "a"] {
            assert_is_hello(name, &bytes, format);
        }
    }
}

#[test]
fn words_as_people_type_them() {
    assert_is_hello(
        "a.hex",
        b"; start\r\nx3000\r\n\r\n e002 ; LEA\r\nF022\r\n0xF025\r\n0048\r\n0069\r\n0000",
        Format::Hex,
    );
    let unit = Unit::read(
        "a.bin",
        &RawFile::new(b"0011 0000 0000 0000 ; origin\n\n1111\t0000 00100101\n"),
    );
    assert_eq!(
        unit.assembly.words(unit.assembly.line(3).unwrap()),
        [0xF025]
    );
}

#[test]
fn lc3tools_files_hold_several_blocks_and_may_be_damaged() {
    let bytes = lc3tools(&[
        (0x3000, true, ""),
        (1, false, "a"),
        (0x5000, true, ""),
        (2, false, "b"),
    ]);
    let blocks = Unit::read("a.obj", &RawFile::new(&bytes)).assembly.blocks;
    assert_eq!(
        blocks
            .iter()
            .map(|b| (b.origin, b.words[0]))
            .collect::<Vec<_>>(),
        [(0x3000, 1), (0x5000, 2)]
    );
    for damaged in [
        &bytes[..bytes.len() - 1],
        &bytes[..6],
        &bytes[..7],
        &lc3tools(&[(1, false, "")]),
    ] {
        assert_eq!(
            Unit::read("a.obj", &RawFile::new(damaged))
                .assembly
                .diagnostics[0]
                .code,
            DiagnosticCode::BadObject.as_str()
        );
    }
}

#[test]
fn an_lc3tools_file_is_written_with_every_block_and_its_lines() {
    let source = ".ORIG x3000\n  HALT ; é\nM .STRINGZ \"a\"\n.END\n.ORIG x5000\n.FILL M\n.END";
    let records = [
        (0x3000, true, ".ORIG x3000"),
        (0xF025, false, "HALT ; é"),
        (0x61, false, "M .STRINGZ \"a\""),
        (0, false, ""),
        (0x5000, true, ".ORIG x5000"),
        (0x3001, false, ".FILL M"),
    ];
    let bytes = object::write_lc3tools(&Unit::from_source("a.asm", source));
    assert_eq!(bytes, lc3tools(&records));
    let without_lines = records.map(|(value, is_origin, _)| (value, is_origin, ""));
    assert_eq!(
        object::write_lc3tools(&Unit::read("a.obj", &RawFile::new(&bytes))),
        lc3tools(&without_lines)
    );
}

#[test]
fn symbol_table_and_listings() {
    let unit = Unit::from_source("hello.asm", HELLO);
    let image = Unit::read(
        "hello.obj",
        &RawFile::new(&object::write_obj(&unit.assembly.blocks[0])),
    );
    let texts = [
        object::write_sym(&unit.assembly),
        object::write_listing(&unit),
        object::write_listing(&image),
    ];
    insta::assert_snapshot!(texts.join("\n"));
}

#[test]
fn a_file_with_errors_still_has_its_map() {
    let text = source("SUB R1, R1, R2 | NEXT ADD R1, R1, #1 | BR GONE");
    let assembly = assemble(&text);
    let next = assembly.symbols.get("next").unwrap();
    assert_eq!((next.address, &text[next.range.clone()]), (0x3001, "NEXT"));
    assert_eq!(assembly.words(assembly.line(3).unwrap()), [0x1261]);
    assert!(assembly.has_errors());
}

#[test]
fn a_program_maps_addresses_and_lines() {
    let units = vec![
        unit("data.asm", ".ORIG x5000 | TEXT .BLKW 2 | .END"),
        Unit::from_source("hello.asm", HELLO),
    ];
    let program = Program::link(units).unwrap();
    assert_eq!(program.entry(), 0x3000);
    assert_eq!(program.place_of(0x3005), Some(Place { file: 1, line: 7 }));
    assert_eq!(program.place_of(0x3006), None);
    assert_eq!(program.address_of(Place { file: 1, line: 5 }), Some(0x3002));
    let kinds = [0x3000, 0x3003, 0x5001, 0x5002].map(|address| program.kind_at(address));
    assert_eq!(
        kinds,
        [
            Some(WordKind::Instruction),
            Some(WordKind::Data),
            Some(WordKind::Reserved),
            None
        ]
    );
    assert_eq!(program.disassemble(0xE002, 0x3000), "LEA R0, TEXT");
    assert_eq!(program.symbol("TEXT").unwrap().address, 0x5000);
}

#[test]
fn an_object_file_of_data_is_not_the_entry() {
    let units = vec![
        Unit::read("list.hex", &RawFile::new(b"5000\n5001\n0000")),
        Unit::read("main.hex", &RawFile::new(b"4000\nF025")),
    ];
    assert_eq!(Program::link(units).unwrap().entry(), 0x4000);
}

#[test]
fn files_may_not_overlap() {
    let error = Program::link(vec![
        unit("a.asm", "NOP | NOP"),
        unit("b.asm", "; b | .ORIG x3001 | NOP | .END"),
    ])
    .unwrap_err();
    assert_eq!(
        (error.place(), error.message.as_str()),
        (
            Place { file: 1, line: 2 },
            "the block at x3001 overlaps x3000–x3001 in a.asm"
        )
    );
}

#[test]
fn a_diagnostic_knows_its_file() {
    let files = ["HALT", "HALT | BR NOWHERE"].map(|lines| SourceFile::new("a.asm", source(lines)));
    let units = assemble_all(&files);
    assert_eq!(
        units[1].assembly.diagnostics[0].place(),
        Place { file: 1, line: 3 }
    );
}

#[test]
fn a_block_can_be_replaced() {
    let mut own = unit(
        "a.asm",
        ".ORIG x5000 | OLD .FILL 1 | .END | .ORIG x3000 | LDI R1, P | HALT | P .FILL x5000 | .END",
    );
    own.retain_blocks(|block| !block.contains(0x5000));
    let board = Unit::from_blocks("board", vec![Block::new(0x5000, vec![9], WordKind::Data)]);
    let program = Program::link(vec![own, board]).unwrap();
    assert!(program.symbol("OLD").is_none() && program.symbol("P").is_some());
    let assembly = &program.units()[0].assembly;
    assert_eq!(assembly.words(assembly.line(6).unwrap()), [0xF025]);
    let mut debugger = Debugger::new(program, Settings::default());
    assert_eq!(
        (debugger.run(1_000), debugger.machine().register(Reg::R1)),
        (Stop::Halted, 9)
    );
}

#[test]
fn many_long_labels_and_typos_are_all_reported() {
    let name = |n: usize| format!("A_VERY_LONG_LABEL_THAT_GOES_ON_AND_ON_{n:04}_AND_ON");
    let lines: String = (0..2_000)
        .map(|n| format!("{} .FILL {}X\n", name(n), name(n)))
        .collect();
    let diagnostics = assemble(&source(&lines)).diagnostics;
    assert_eq!(diagnostics.len(), 2_000);
    assert_eq!(diagnostics[1].fixes[0].replacement, name(1));
}

#[test]
fn blocks_that_fill_memory_many_times_are_not_all_kept() {
    let assembly = assemble(&".ORIG 0\n.BLKW xFFFF\n.END\n".repeat(10_000));
    assert!(assembly.has_errors());
    assert!(
        assembly
            .blocks
            .iter()
            .map(|block| block.words.len())
            .sum::<usize>()
            <= 2 << 16
    );
}

#[test]
fn each_mnemonic_has_help() {
    for mnemonic in MNEMONICS {
        assert!(mnemonic.syntax().starts_with(mnemonic.name) && mnemonic.summary.ends_with('.'));
    }
}

#[test]
fn an_origin_starts_its_line_or_follows_a_label() {
    for source in [
        ".orig x3000",
        "START .ORIG x3000",
        "START:.ORIG x3000",
        "START : .ORIG x3000",
        "\u{FEFF}.ORIG;no address",
        "; a comment\r.ORIG x3000",
    ] {
        assert!(gridstep_lc3::has_origin(source), "{source}");
    }
    for other in [
        "; .ORIG x3000",
        "HALT; .ORIG",
        "// .ORIG",
        "Where does .ORIG go?",
    ] {
        assert!(!gridstep_lc3::has_origin(other), "{other}");
    }
}

#[test]
fn an_object_file_begins_with_the_block_that_a_run_starts_at() {
    let source = ".ORIG x5000\n.FILL 7\n.END\n.ORIG x3000\nHALT\n.END";
    let records = [
        (0x3000, true, ".ORIG x3000"),
        (0xF025, false, "HALT"),
        (0x5000, true, ".ORIG x5000"),
        (7, false, ".FILL 7"),
    ];
    let bytes = object::write_lc3tools(&Unit::from_source("a.asm", source));
    assert_eq!(bytes, lc3tools(&records));
}

#[test]
fn a_string_over_lines_holds_each_line_end_and_its_fix_keeps_the_words() {
    for end in ["\n", "\r\n", "\r"] {
        let mut text = source(r#".STRINGZ "a |  | b\ | \\ | c" ; done"#).replace('\n', end);
        let assembly = assemble(&text);
        assert_eq!(assembly.blocks[0].words, b"a\n\nb\n\\\nc\0".map(u16::from));
        let fix = &assembly.diagnostics[0].fixes[0];
        text.replace_range(fix.range.clone(), &fix.replacement);
        assert_eq!(assemble(&text).blocks, assembly.blocks);
    }
}

#[test]
fn a_string_over_lines_is_copied_as_it_is() {
    let string = "M .STRINGZ \"Press\nM or G\nto go\"\n";
    let from = format!(".ORIG x3000\nF LEA R0, M\nRET\n{string}G RET\n.END");
    let into = Unit::from_source("new.asm", &source("F RET | G RET | M .FILL 0"));
    let copy = gridstep_lc3::transplant(
        &Unit::from_source("old.asm", &from),
        &into,
        &["F"],
        &["F", "G"],
    );
    assert!(copy.contains(&string.replacen('M', "M_2", 1)), "{copy}");
}
