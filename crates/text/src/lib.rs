//! Turns the bytes of a text file into text, whichever editor and system saved it, and holds
//! the small parts that many messages share.
//!
//! ```
//! assert_eq!(gridstep_text::decode(b"\xEF\xBB\xBF3\r\n4\r\x1A"), "3\n4\n");
//! ```

mod file_names;
mod raw;
mod saved;
mod wording;

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::UTF_8;

pub use file_names::{FileNames, safe_name};
pub use raw::RawFile;
pub use saved::{Encoding, LineEnds, SavedAs};
pub use wording::{
    capitalised, counted, grouped, listed, listed_up_to, printable, printable_json, quote, sentence,
};

/// Decodes a whole file, and [`normalise`]s the result.
///
/// A byte order mark decides the encoding. Without one, valid UTF-8 is UTF-8, and anything else is
/// read in the encoding that it most resembles. A piece cut from a file may be guessed wrongly.
pub fn decode(bytes: &[u8]) -> String {
    let bytes = without_odd_ctrl_z(bytes);
    let (text, ..) = likely_encoding(bytes).decode(bytes);
    normalise(&text).into_owned()
}

/// DOS ends even UTF-16 with a Ctrl-Z of one byte, which would be half of a character.
fn without_odd_ctrl_z(bytes: &[u8]) -> &[u8] {
    match bytes {
        [rest @ .., b'\x1A'] if rest.len() % 2 == 0 => rest,
        _ => bytes,
    }
}

fn likely_encoding(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    /// Guessing is slow, and a class's files include large pictures and documents.
    const SAMPLE_BYTES: usize = 16 * 1024;
    let Err(error) = str::from_utf8(bytes) else {
        return UTF_8;
    };
    let sample = &bytes[..bytes.len().min(error.valid_up_to() + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    detector.guess(None, Utf8Detection::Deny)
}

/// Ends every line with `\n`, and drops a leading byte order mark and a final Ctrl-Z.
pub fn normalise(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{FEFF}');
    let text = match text.trim_end().strip_suffix(CTRL_Z) {
        Some(before) => before.trim_end_matches(CTRL_Z),
        None => text,
    };
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// Whether decoded text is really an image, a program or the like.
///
/// It goes by the share of control characters, since a comment may hold a stray one.
pub fn is_binary(text: &str) -> bool {
    let start = || text.chars().take(4096);
    let is_control = |one: &char| *one < ' ' && !"\t\n\r\x0C\x1B".contains(*one);
    start().filter(is_control).count() * 16 > start().count()
}

/// White space, the marks that pasting brings which show as nothing, and the Ctrl-Z that ends a DOS file.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200B}' | '\u{FEFF}' | '\u{1A}')
}

/// The line and column of a byte offset, both counted from 1. It takes time linear in the offset.
pub fn line_column(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..text.floor_char_boundary(offset)];
    let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
    (
        before.matches('\n').count() + 1,
        before[line_start..].chars().count() + 1,
    )
}

/// A name's runs of letters and runs of digits, in small letters, so that `Ex_1` is `ex1` and no part of `ex10`.
pub fn words_and_numbers(name: &str) -> Vec<String> {
    let characters = Vec::from_iter(name.to_lowercase().chars());
    let kind = |own: &char| (own.is_alphabetic(), own.is_numeric());
    let runs = characters.chunk_by(|a, b| kind(a) == kind(b));
    (runs
        .filter(|run| run[0].is_alphanumeric())
        .map(String::from_iter))
    .collect()
}

const CTRL_Z: char = '\x1A';

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        assert_eq!(decode(b"\xFF\xFEa\0\xA0\0\r\0\n\0\x1A"), "a\u{A0}\n");
        assert_eq!(decode(b"\xFE\xFF\0a\0\xA0\0\r"), "a\u{A0}\n");
        assert_eq!(decode(b"a\xA0\r\n\x1A\r\n"), "a\u{A0}\n");
        assert_eq!(decode(b"a\xC2\xA0\n"), "a\u{A0}\n");
    }

    /// Two programs, a roster and an exercise, each of which holds only a few words of the language.
    fn files(names: [&str; 2], remark: &str) -> [String; 4] {
        let [first, second] = names;
        [
            format!(
                "/* {first} */\n#include <stdio.h>\n\nint main(void) {{\n    // {remark}\n}}\n"
            ),
            format!("; {first}\n.ORIG x3000\nADD R0, R1, R2 ; {remark}\nHALT\n.END\n"),
            format!("Student,ID,Section\n{first},101,A\n{second},102,A\n"),
            format!("gridstep = 1\ntitle = \"{remark}\"\nlanguage = \"c\"\n"),
        ]
    }

    #[test]
    fn files_from_each_edition_of_windows_keep_their_letters() {
        for (label, names, remark) in [
            ("gbk", ["王小明", "张伟"], "计算两个数的和"),
            ("big5", ["陳怡君", "林志豪"], "計算兩個數的總和"),
            (
                "shift_jis",
                ["山田太郎", "佐藤花子"],
                "二つの数の合計を表示する",
            ),
            ("euc-kr", ["김민준", "이서연"], "두 수의 합을 구한다"),
            (
                "windows-1250",
                ["Šárka Dvořáková", "Jiří Žák"],
                "Sečtěte dvě čísla a vypište součet",
            ),
            (
                "windows-1251",
                ["Иван Петров", "Анна Смирнова"],
                "Напишите программу, которая выводит сумму двух чисел",
            ),
            (
                "windows-1252",
                ["Šimon Müller", "Žofia García"],
                "Calcule la somme, à 1 € près",
            ),
        ] {
            let encoding = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap();
            for text in files(names, remark) {
                let saved = text.replace('\n', "\r\n");
                let marked = format!("\u{FEFF}{saved}");
                let utf16 = |unit| {
                    Vec::from_iter(
                        marked
                            .encode_utf16()
                            .flat_map::<[u8; 2], fn(u16) -> _>(unit),
                    )
                };
                assert_eq!(decode(&encoding.encode(&saved).0), text, "{label}");
                assert_eq!(decode(saved.as_bytes()), text);
                let bytes = encoding.encode(&saved).0;
                let (read, saved_as) = SavedAs::read(&bytes);
                assert_eq!((&read, &*saved_as.write(&read)), (&text, &*bytes));
                assert_eq!(decode(marked.as_bytes()), text);
                assert_eq!(decode(&utf16(u16::to_le_bytes)), text);
                assert_eq!(decode(&utf16(u16::to_be_bytes)), text);
            }
        }
    }

    #[test]
    fn a_long_file_is_judged_where_its_other_letters_are() {
        // With one of the two paddings, the sample ends in the middle of a character.
        for padding in ["", " "] {
            let remarks = "计算两个数的和".repeat(5000);
            let text = format!("{}; 说明{padding}{remarks}", "HALT\n".repeat(20_000));
            assert!(decode(&encoding_rs::GBK.encode(&text).0) == text);
        }
    }

    #[test]
    fn a_byte_order_mark_outweighs_a_stray_byte() {
        assert_eq!(decode(b"\xEF\xBB\xBF\xC3\xA9 \xFF"), "é \u{FFFD}");
    }

    #[test]
    fn windows_quotes_stay_quotes() {
        assert_eq!(decode(b"\x93hi\x94"), "“hi”");
    }

    #[test]
    fn one_stray_byte_does_not_make_text_binary() {
        assert!(!is_binary("HALT ; a stray \0 in a comment"));
        assert!(is_binary(&decode(b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0")));
        assert!(!is_binary(""));
    }

    #[test]
    fn compressed_data_is_binary_in_whichever_encoding_it_is_read() {
        let every_byte = Vec::from_iter(0..=u8::MAX);
        for encoding in [encoding_rs::IBM866, encoding_rs::WINDOWS_874, UTF_8] {
            assert!(is_binary(&encoding.decode(&every_byte).0));
        }
    }

    #[test]
    fn columns_count_characters() {
        assert_eq!(line_column("a\n←x", 5), (2, 2));
        assert_eq!(line_column("a", 99), (1, 2));
    }
}
