//! What is taken for code, and what is said of the rest.

use gridstep_document::open::{Content, content};
use gridstep_document::{Document, gallery, level_file};
use gridstep_language::Language;

fn refusal(name: &str, text: &str) -> String {
    content(name, text.as_bytes()).expect_err(text).to_string()
}

#[test]
fn lines_of_digits_are_not_code_unless_the_name_says_so() {
    let moves = "line 1, column 1: found moves, but no board above them";
    let cases = [
        ("3423\n2122\n", moves),
        ("2122\n1221\n", moves),
        (
            "0000\n0120\n0000\n0000\n",
            "line 1, column 1: found 4 values",
        ),
        ("0200\n0100\n3423\n", "line 1, column 1: found 4 values"),
        ("1010\n0101\n", "line 1, column 1: found 4 values"),
        (
            "0000010000000100\n1000000000000000\n",
            "line 1, column 1: found 16 values",
        ),
    ];
    for (text, start) in cases {
        for name in ["", "blocks1.txt"] {
            let said = refusal(name, text);
            assert!(said.starts_with(start), "{text}: {said}");
        }
        for name in ["a.hex", "A.BIN"] {
            assert_eq!(
                content(name, text.as_bytes()),
                Ok(Content::Code(Language::Lc3))
            );
        }
    }
}

#[test]
fn pasted_words_are_code_when_they_can_be_nothing_else() {
    for text in [
        "3000\n1021\n",
        "4000 ; data\n0001\n0002\n",
        "3123\n1021\nF025\n",
        "x3423\nx2122\n",
        "0200\n2E05\n",
        "0011000000000000\n0001000000100001\n",
        "0011 0000 0101 0000\n1111 0000 0010 0101\n",
    ] {
        assert_eq!(
            content("", text.as_bytes()),
            Ok(Content::Code(Language::Lc3)),
            "{text}"
        );
    }
}

#[test]
fn a_source_that_is_too_large_is_refused_with_its_size() {
    let comments = |megabytes: usize| ";\n".repeat(megabytes << 19);
    assert_eq!(
        content("a.asm", comments(2).as_bytes()),
        Ok(Content::Code(Language::Lc3))
    );
    let over = |size| format!("this program is {size} MB, over the limit of 2 MB");
    assert_eq!(refusal("a.asm", &comments(3)), over("3.0"));
    assert_eq!(refusal("a.asm", &comments(9)), over("9.0"));
    assert_eq!(refusal("", &(comments(2) + ".ORIG x3000")), over("2.1"));
}

#[test]
fn a_level_that_mentions_drafts_is_no_backup() {
    let mut level = gallery::level("corner").unwrap().level;
    level.title = "drafts".into();
    level.notes = "\"drafts\": []".into();
    let document = Document::from(level);
    let file = level_file::write(&document);
    assert_eq!(
        content("", file.as_bytes()),
        Ok(Content::Document(document))
    );
}

#[test]
fn c_is_known_by_its_text_however_it_was_saved_or_pasted() {
    let starter = crate::C_STARTER;
    let numbered = (1..).zip(starter.lines());
    let numbered: String = numbered.map(|(n, line)| format!("{n}  {line}\n")).collect();
    let board = "0 0 0 0 0 0 0 0\n".repeat(7) + "0 0 0 0 0 0 0 2\n";
    let utf16 = format!("\u{FEFF}{starter}");
    let mut files = vec![Vec::from_iter(
        utf16.encode_utf16().flat_map(u16::to_le_bytes),
    )];
    let texts = [
        starter,
        &starter.replace('\n', "\r"),
        &starter.replace(' ', "\u{A0}"),
        &numbered,
        &format!("```c\n{starter}```"),
        &format!("/*\n{board}*/\n{starter}"),
        &format!("/*\n.ORIG x3000\n*/\n{starter}"),
        "main(){}",
        "/* mine */ # include<stdio.h>",
        "static void play(int code)\n{\n}",
        "#define SIZE 8",
    ];
    files.extend(texts.map(|text| text.as_bytes().to_vec()));
    for bytes in files {
        for name in ["", "blocks.c.txt", "blocks.cpp"] {
            assert_eq!(content(name, &bytes), Ok(Content::Code(Language::C)));
        }
    }
    for name in ["blocks.c", "BLOCKS.C", "board.h"] {
        assert_eq!(content(name, b""), Ok(Content::Code(Language::C)));
    }
}

#[test]
fn what_only_mentions_c_is_not_c() {
    let board = "........\n".repeat(7) + "@.......\n";
    let mut document = Document::from(gallery::level("corner").unwrap().level);
    document.code = gallery::c_examples().next().unwrap().code;
    let level_file = level_file::write(&document);
    let texts = [
        "; int main(void) {\n; #include <stdio.h>\nHALT",
        ".ORIG x3000\nchar RET ; done\nmain HALT\n.END",
        &format!("# define a level\n{board}"),
        &format!("long way (hard)\n{board}"),
        &level_file,
    ];
    let programs = crate::programs();
    let in_lc3 = programs.iter().filter(|(name, _)| name.ends_with(".asm"));
    for text in in_lc3.map(|(_, text)| text.as_str()).chain(texts) {
        assert_ne!(
            content("", text.as_bytes()),
            Ok(Content::Code(Language::C)),
            "{text}"
        );
    }
    let read = content("", level_file.as_bytes());
    assert_eq!(read, Ok(Content::Document(document)));
}
