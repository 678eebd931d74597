//! Jungles as linked lists, and telling code from levels.

use gridstep_course::open::{self, Opened};
use gridstep_course::{Code, Document, gallery, level_file, list};
use gridstep_grid::{Board, Cell, Piece, Rules};
use gridstep_lc3::{assemble, object};
use proptest::prelude::*;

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

fn sample() -> Document {
    gallery::level("simba-sample").unwrap().document
}

#[test]
fn a_list_may_lie_in_several_blocks_and_above_x8000() {
    let level = open::level(TINY.as_bytes(), None).unwrap().level;
    assert_eq!(level.rules, Rules::SIMBA);
    assert_eq!(level.board[Cell::new(2, 1).unwrap()], Piece::Simba);
    assert_eq!(level.board[Cell::new(4, 7).unwrap()], Piece::Home);
    let with_lives = open::level(TINY.as_bytes(), Some(Rules::LIVES)).unwrap();
    assert_eq!(with_lives.level.rules, Rules::LIVES);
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
    let starter = gallery::program("simba-starter").unwrap();
    let with_code = level_file::write(&Document {
        code: starter.code(),
        ..sample()
    });
    let jungle = list::write(&sample().level.board, 0x5000);
    let jungle_obj = object::write_obj(&assemble(&jungle).blocks[0]);
    let kind = |name, bytes: &[u8]| match open::file(name, bytes) {
        Ok(Opened::Level(_)) => "a level".into(),
        Ok(Opened::Code {
            files,
            is_program,
            jungle,
        }) => {
            let is_sample = jungle.map(|level| level.unwrap().board == sample().level.board);
            format!("{} {is_program} {is_sample:?}", files[0].name)
        }
        Err(error) => error.message,
    };
    assert_eq!(kind("a.asm", with_code.as_bytes()), "a level");
    assert_eq!(
        kind("a.asm", sample().level.board.to_string().as_bytes()),
        "a level"
    );
    assert_eq!(
        kind("a.txt", starter.source.as_bytes()),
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
    let blocks = assemble(gallery::program("simba-starter").unwrap().source).blocks;
    let mut bytes = b"\x1C\x30\x15\xC0\x01\x01\x01".to_vec();
    for block in &blocks {
        for (index, word) in [block.origin].iter().chain(&block.words).enumerate() {
            bytes.extend(word.to_le_bytes());
            bytes.extend([u8::from(index == 0), 0, 0, 0, 0]);
        }
    }
    let Ok(Opened::Code { files, jungle, .. }) = open::file("p.obj", &bytes) else {
        panic!()
    };
    assert_eq!(jungle.unwrap().unwrap().board, sample().level.board);
    assert_eq!(
        Vec::from_iter(files.iter().map(|f| &f.name)),
        ["p-x4000.hex", "p-x5000.hex"]
    );
    for (file, block) in files.iter().zip(&blocks) {
        assert_eq!(file.unit().assembly.blocks[0].words, block.words);
    }
    let code = Code {
        files,
        ..Code::default()
    };
    assert!(gridstep_course::load(&code, &sample().level).is_ok());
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
        let read = open::level(list::write(&board, head).as_bytes(), None).unwrap();
        prop_assert_eq!(read.level.board, board);
    }

    #[test]
    fn any_words_give_a_playable_jungle_or_a_placed_error(
        words in prop::collection::vec(
            prop_oneof![0..9_u16, 0xFFE0..=0xFFFF_u16, Just(0x48), Just(0x49), Just(0x23)], 1..=32,
        ),
    ) {
        let fills: String = words.iter().map(|word| format!(".FILL x{word:X}\n")).collect();
        match open::level(format!(".ORIG xFFE0\n{fills}.END").as_bytes(), None) {
            Ok(read) => prop_assert!(read.level.rules.start(&read.level.board).is_ok()),
            Err(error) => prop_assert!(error.place.is_some()),
        }
    }
}

#[test]
fn c_is_taken_neither_for_a_level_nor_for_lc3() {
    let text = "#include <stdio.h>\r\nint main(void) {}\r\n";
    for (name, given) in [
        ("", "blocks.c"),
        ("blocks.c.txt", "blocks.c"),
        ("mine", "mine.c"),
    ] {
        let Ok(Opened::Code { files, .. }) = open::file(name, text.as_bytes()) else {
            panic!("{name} is not code");
        };
        assert_eq!(
            (&*files[0].name, &*files[0].text),
            (given, &*text.replace('\r', ""))
        );
    }
    let refusal = open::level(text.as_bytes(), None).unwrap_err();
    assert_eq!(refusal.message, "this file is a C program, not a level");
}
