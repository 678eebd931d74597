//! Jungles as linked lists, and telling code from levels.

use gridstep_assignments::simba::list;
use gridstep_document::open::{self, Content};
use gridstep_document::{Document, level_file};
use gridstep_grid::{Board, Cell, InputError, Piece, Rules};
use gridstep_judge::{FileKind, c, lc3};
use gridstep_language::Language;
use gridstep_lc3::{Unit, assemble, object};
use gridstep_text::RawFile;
use proptest::prelude::*;

use crate::*;

const TINY: &str = ".ORIG x5000
.FILL SIMBA
.END
.ORIG x9000
  SIMBA .FILL HOME
  .FILL #2
  .FILL #1
  .FILL x49
  HOME .FILL #0
  .FILL #4
  .FILL #7
  .STRINGZ \"H\"
.END";

fn sample() -> Level {
    level("simba-sample")
}

#[test]
fn a_list_may_lie_in_several_blocks_and_above_x8000() {
    let level = open::level(TINY.as_bytes(), None).unwrap().0;
    assert_eq!(level.rules, Rules::SIMBA);
    assert_eq!(level.board[Cell::new(2, 1).unwrap()], Piece::Simba);
    assert_eq!(level.board[Cell::new(4, 7).unwrap()], Piece::Home);
    let with_lives = open::level(TINY.as_bytes(), Some(Rules::LIVES)).unwrap();
    assert_eq!(with_lives.0.rules, Rules::LIVES);
    assert!(open::level(TINY.as_bytes(), Some(Rules::BLOCKS)).is_err());
}

#[test]
fn a_list_in_a_hex_file_needs_no_name_and_no_round_origin() {
    let words = "5010\n5011\n5015\n0002\n0001\n0049\n0000\n0004\n0007\n0048\n";
    assert_eq!(
        open::level(words.as_bytes(), None),
        open::level(TINY.as_bytes(), None)
    );
    let moves = open::level(b"3423\n2122\n", None).unwrap_err();
    assert_eq!(moves.message, "found moves, but no board above them");
}

#[test]
fn a_wrong_list_is_refused_at_its_line() {
    let refusals = [
        (".FILL SIMBA", ".FILL x6000"),
        ("#2", "#8"),
        ("#7", "#-1"),
        ("x49", "x2A"),
        ("x49", "x48"),
        ("x49", "x23"),
        ("HOME .FILL #0", "HOME .FILL SIMBA"),
        ("#4\n  .FILL #7", "#2\n  .FILL #1"),
        (".FILL HOME", ".FILL HOEM"),
        (TINY, ".ORIG x3000\nHALT\n.END"),
    ]
    .map(|(from, to)| {
        let error = open::level(TINY.replace(from, to).as_bytes(), None).unwrap_err();
        format!("{error}\n  help: {}", error.help)
    });
    insta::assert_snapshot!(refusals.join("\n"));
}

#[test]
fn a_file_is_a_level_or_code_by_its_content() {
    let starter = program("simba-starter");
    let with_code = level_file::write(&Document {
        level: Some(sample()),
        code: starter.clone(),
    });
    let jungle = list::file(&sample(), None).unwrap().text;
    let jungle_obj = object::write_obj(&assemble(&jungle).blocks[0]);
    let describe = |name, bytes: &[u8]| -> Result<String, InputError> {
        if let Content::Document(_) = open::content(name, bytes)? {
            return Ok("a level".into());
        }
        assert_eq!(
            FileKind::of(name, &RawFile::new(bytes), None),
            FileKind::Code(Language::Lc3)
        );
        let (files, unit) = (
            lc3::read(name, bytes)?,
            Unit::read(name, &RawFile::new(bytes)),
        );
        let is_sample =
            list::is_in(&unit).then(|| list::read(&unit).unwrap().board == sample().board);
        Ok(format!(
            "{} {} {is_sample:?}",
            files[0].name,
            lc3::is_program(&unit)
        ))
    };
    let kind = |name, bytes: &[u8]| describe(name, bytes).unwrap_or_else(|error| error.message);
    assert_eq!(kind("a.asm", with_code.as_bytes()), "a level");
    assert_eq!(
        kind("a.asm", sample().board.to_string().as_bytes()),
        "a level"
    );
    assert_eq!(
        kind("a.txt", starter.files[0].text.as_bytes()),
        "a.txt true Some(true)"
    );
    assert_eq!(kind("a", jungle.as_bytes()), "a false Some(true)");
    assert_eq!(kind("a.obj", &jungle_obj), "a.hex false Some(true)");
    assert_eq!(kind("a.txt", b"3000\nF025\n"), "a.txt true None");
    assert_eq!(kind("a.asm", b"ADD R1, R1, R1"), "a.asm true None");
    assert_eq!(kind("a.asm", b""), "a.asm false None");
    assert!(kind("a.obj", b"\x30\x00\xF0").contains("middle of a word"));
    assert!(kind("a.png", b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0").contains("not a text file"));
}

#[test]
fn an_object_file_becomes_hex_files_with_the_same_words() {
    let blocks = assemble(&program("simba-starter").files[0].text).blocks;
    let mut bytes = b"\x1C\x30\x15\xC0\x01\x01\x01".to_vec();
    for block in &blocks {
        for (index, word) in [block.origin].iter().chain(&block.words).enumerate() {
            bytes.extend(word.to_le_bytes());
            bytes.extend([u8::from(index == 0), 0, 0, 0, 0]);
        }
    }
    let files = lc3::read("p.obj", &bytes).unwrap();
    assert_eq!(open::level(&bytes, None).unwrap().0.board, sample().board);
    assert_eq!(
        Vec::from_iter(files.iter().map(|f| &f.name)),
        ["p-x4000.hex", "p-x5000.hex"]
    );
    for (file, block) in files.iter().zip(&blocks) {
        assert_eq!(Unit::of(file).assembly.blocks[0].words, block.words);
    }
    let code = Code {
        files,
        ..Code::default()
    };
    assert!(
        by_id("simba")
            .unwrap()
            .load(&Build::new(code), Some(&sample()), &[])
            .is_ok()
    );
}

proptest! {
    #[test]
    fn a_board_reads_back_from_its_list(
        others in prop::collection::vec(0..3_usize, 64),
        places in prop::sample::subsequence(Vec::from_iter(Cell::all()), 2).prop_shuffle(),
        head in 0x3000..0xFC00_u16,
    ) {
        let mut board = Board::EMPTY;
        for (cell, index) in Cell::all().zip(others) {
            board[cell] = [Piece::Empty, Piece::Hyena, Piece::Friend][index];
        }
        (board[places[0]], board[places[1]]) = (Piece::Simba, Piece::Home);
        let file = list::file(&Level::new(Rules::LIVES, board), Some(head)).unwrap();
        let read = open::level(file.text.as_bytes(), None).unwrap();
        prop_assert_eq!(read.0.board, board);
    }

    #[test]
    fn any_words_give_a_playable_jungle_or_a_placed_error(
        words in prop::collection::vec(
            prop_oneof![0..9_u16, 0xFFE0..=0xFFFF_u16, Just(0x48), Just(0x49), Just(0x23)], 1..=32,
        ),
    ) {
        let fills: String = words.iter().map(|word| format!(".FILL x{word:X}\n")).collect();
        match open::level(format!(".ORIG xFFE0\n{fills}.END").as_bytes(), None) {
            Ok(read) => prop_assert!(read.0.rules.start(&read.0.board).is_ok()),
            Err(error) => prop_assert!(error.place.is_some()),
        }
    }
}

#[test]
fn c_is_taken_neither_for_a_level_nor_for_lc3() {
    let text = "#include <stdio.h>\r\nint main(void) {}\r\n";
    for (name, given) in [
        ("", "main.c"),
        ("blocks.c.txt", "blocks.c"),
        ("mine", "mine.c"),
    ] {
        assert_eq!(
            FileKind::of(name, &RawFile::new(text.as_bytes()), None),
            FileKind::Code(Language::C)
        );
        let file = c::read(name, text.as_bytes()).unwrap();
        assert_eq!(
            (&*file.name, &*file.text),
            (given, &*text.replace('\r', ""))
        );
    }
    let refusal = open::level(text.as_bytes(), None).unwrap_err();
    assert_eq!(refusal.message, "this file is a C program, not a level");
}
