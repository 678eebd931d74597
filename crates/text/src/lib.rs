//! Turns the bytes of a text file into text, whichever editor and system saved it, and holds
//! the small parts that many messages share.
//!
//! ```
//! assert_eq!(gridstep_text::decode(b"\xEF\xBB\xBF3\r\n4\r\x1A"), "3\n4\n");
//! ```

mod diagnostic;
mod wording;

use std::borrow::Cow;

pub use diagnostic::{Fix, Severity};
pub use wording::{capitalised, counted, grouped, printable, printable_json, sentence};

/// Decodes UTF-16 with a byte order mark, or UTF-8, and [`normalise`]s the result.
///
/// A byte that is not UTF-8 is read as Windows-1252, which is what older editors write.
pub fn decode(bytes: &[u8]) -> String {
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => utf8_or_windows_1252(bytes),
    };
    normalise(&text).into_owned()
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
    let start = &text.as_bytes()[..text.len().min(4096)];
    let is_control = |byte: &&u8| **byte < b' ' && !b"\t\n\r\x0C\x1B".contains(byte);
    start.iter().filter(is_control).count() * 16 > start.len()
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

const CTRL_Z: char = '\x1A';

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text: String = char::decode_utf16(pairs.iter().copied().map(unit))
        .map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect();
    text.extend(odd_byte.iter().copied().map(char::from));
    text
}

fn utf8_or_windows_1252(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(windows_1252));
    }
    text
}

/// Windows-1252 is Latin-1 but for 0x80–0x9F, of which only the punctuation matters here.
fn windows_1252(byte: u8) -> char {
    match byte {
        0x85 => '…',
        0x91 => '‘',
        0x92 => '’',
        0x93 => '“',
        0x94 => '”',
        0x96 => '–',
        0x97 => '—',
        0x80..=0x9F => char::REPLACEMENT_CHARACTER,
        _ => char::from(byte),
    }
}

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
    fn columns_count_characters() {
        assert_eq!(line_column("a\n←x", 5), (2, 2));
        assert_eq!(line_column("a", 99), (1, 2));
    }
}
