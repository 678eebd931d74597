//! How a text file was saved, so that it can be given back as it came.

use std::io::{self, Write};

use encoding_rs::{Decoder, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use serde::{Deserialize, Serialize};

use crate::{likely_encoding, normalise, without_odd_ctrl_z};

/// All that decoding takes away from a file. The default is UTF-8, as Linux saves it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SavedAs {
    pub encoding: Encoding,
    pub byte_order_mark: bool,
    pub line_ends: LineEnds,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LineEnds {
    #[default]
    Lf,
    CrLf,
    Cr,
}

/// An index into [`NAMES`], so that code which only stores an encoding links none of its tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub struct Encoding(u8);

/// The encodings that a file can be found to be in. Those of Unicode come first.
const NAMES: &str = "UTF-8 UTF-16LE UTF-16BE GBK Big5 Shift_JIS EUC-JP EUC-KR IBM866 KOI8-U \
    ISO-8859-2 ISO-8859-4 ISO-8859-5 ISO-8859-6 ISO-8859-7 ISO-8859-8 ISO-8859-13 windows-874 \
    windows-1250 windows-1251 windows-1252 windows-1253 windows-1254 windows-1255 windows-1256 \
    windows-1257 windows-1258";

impl SavedAs {
    /// As [`decode`](crate::decode). Where the guessed encoding would not give the same bytes back,
    /// the file is read as Windows-1252, which has a character for every byte.
    pub fn read(bytes: &[u8]) -> (String, SavedAs) {
        let bytes = without_odd_ctrl_z(bytes);
        let marked = encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        let keeps_every_byte = |guess: &&'static encoding_rs::Encoding| {
            guess.encode(&guess.decode(bytes).0).0 == bytes
        };
        let guess = || Some(likely_encoding(bytes)).filter(keeps_every_byte);
        let tables = marked.or_else(guess).unwrap_or(WINDOWS_1252);
        let (text, ..) = tables.decode(bytes);
        let saved_as = SavedAs {
            encoding: tables.name().to_owned().try_into().unwrap_or_default(),
            byte_order_mark: marked.is_some(),
            line_ends: LineEnds::commonest_in(&text),
        };
        (normalise(&text).into_owned(), saved_as)
    }

    /// The bytes of the file. A text that no longer fits the encoding is written as UTF-8.
    pub fn write(self, text: &str) -> Vec<u8> {
        let text = self.lay_out(text);
        match self.encoding.tables() {
            wide if wide == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            wide if wide == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => self.encoding.encode(&text),
        }
    }

    /// The text with its byte order mark and its line ends.
    pub fn lay_out(self, text: &str) -> String {
        let mark = if self.byte_order_mark { "\u{FEFF}" } else { "" };
        format!("{mark}{}", text.replace('\n', self.line_ends.as_str()))
    }

    pub fn is_plain(&self) -> bool {
        *self == SavedAs::default()
    }
}

impl LineEnds {
    fn commonest_in(text: &str) -> LineEnds {
        let count = |ends: LineEnds| text.matches(ends.as_str()).count();
        let pairs = count(LineEnds::CrLf);
        match (count(LineEnds::Lf) - pairs, count(LineEnds::Cr) - pairs) {
            (feeds, returns) if feeds >= pairs.max(returns) => LineEnds::Lf,
            (_, returns) if pairs >= returns => LineEnds::CrLf,
            _ => LineEnds::Cr,
        }
    }

    fn as_str(self) -> &'static str {
        match self {
            LineEnds::Lf => "\n",
            LineEnds::CrLf => "\r\n",
            LineEnds::Cr => "\r",
        }
    }
}

impl Encoding {
    pub const UTF_8: Encoding = Encoding(0);

    pub fn name(self) -> &'static str {
        NAMES.split(' ').nth(self.0.into()).unwrap_or_default()
    }

    /// The encoding that a C program's strings have: this one if it holds the text, and else UTF-8.
    /// That also stands in for UTF-16, whose zeros would end a string.
    pub fn for_strings_in(self, text: &str) -> Encoding {
        match self.tables().encode(text) {
            (_, used, false) if used != UTF_8 => self,
            _ => Encoding::UTF_8,
        }
    }

    /// The text in this encoding, or in UTF-8 if this one lacks any of its characters.
    pub fn encode(self, text: &str) -> Vec<u8> {
        match self.tables().encode(text) {
            (bytes, _, false) => bytes.into_owned(),
            _ => text.into(),
        }
    }

    /// What a terminal that is set to this encoding would show.
    pub fn show(self, bytes: &[u8]) -> String {
        self.tables().decode_without_bom_handling(bytes).0.into()
    }

    /// A writer that takes bytes in this encoding, however they are cut up, and passes on UTF-8.
    pub fn showing_on(self, out: impl Write) -> impl Write {
        Showing(self.tables().new_decoder_without_bom_handling(), out)
    }

    fn tables(self) -> &'static encoding_rs::Encoding {
        encoding_rs::Encoding::for_label(self.name().as_bytes()).unwrap_or(UTF_8)
    }
}

impl TryFrom<String> for Encoding {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Encoding, Self::Error> {
        let index = (NAMES.split(' ')).position(|known| known.eq_ignore_ascii_case(&name));
        let refusal = "found an encoding that Gridstep does not know, expected one such as UTF-8";
        index.map(|index| Encoding(index as u8)).ok_or(refusal)
    }
}

impl From<Encoding> for &str {
    fn from(encoding: Encoding) -> Self {
        encoding.name()
    }
}

struct Showing<W>(Decoder, W);

impl<W: Write> Write for Showing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = self.0.max_utf8_buffer_length(bytes.len());
        let mut text = String::with_capacity(room.unwrap_or_default());
        let (_, taken, _) = self.0.decode_to_string(bytes, &mut text, false);
        self.1.write_all(text.as_bytes()).map(|()| taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.1.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(name: &str) -> Encoding {
        name.to_owned().try_into().unwrap()
    }

    #[test]
    fn each_name_is_that_of_its_tables() {
        for name in NAMES.split(' ') {
            assert_eq!(named(name).tables().name(), name);
        }
    }

    #[test]
    fn a_file_is_written_as_it_came() {
        let chinese = named("GBK").encode("// 计算两个数的和\r\nint sum;\r\n");
        let damaged = [&chinese.repeat(2000)[..], b"\xFF\r\n"].concat();
        for (bytes, encoding) in [
            (&b""[..], "UTF-8"),
            (b"a\rb\r", "UTF-8"),
            (b"\xEF\xBB\xBF\xC3\xA9\r\n", "UTF-8"),
            (b"\xFF\xFEa\0\r\0\n\0", "UTF-16LE"),
            (b"\xFE\xFF\0a\0\n", "UTF-16BE"),
            (b"N\xE3o h\xE1 solu\xE7\xE3o\n", "windows-1252"),
            (&chinese, "GBK"),
            (&damaged, "windows-1252"),
        ] {
            let (text, saved_as) = SavedAs::read(bytes);
            assert_eq!(saved_as.encoding.name(), encoding);
            assert!(!text.contains('\r') && saved_as.write(&text) == bytes);
        }
    }

    #[test]
    fn mixed_line_ends_become_the_commonest() {
        let (text, saved_as) = SavedAs::read(b"a\nb\r\nc\r\n");
        assert_eq!(saved_as.write(&text), b"a\r\nb\r\nc\r\n");
    }

    #[test]
    fn a_text_that_outgrows_its_encoding_becomes_utf_8() {
        let (_, saved_as) = SavedAs::read(b"N\xE3o h\xE1\r\n");
        assert_eq!(saved_as.write("ã→\n"), "ã→\r\n".as_bytes());
        assert_eq!(saved_as.encoding.for_strings_in("ã→"), Encoding::UTF_8);
        assert_eq!(named("UTF-16LE").for_strings_in("ã"), Encoding::UTF_8);
    }

    #[test]
    fn a_character_may_be_shown_a_byte_at_a_time() {
        let (gbk, mut shown) = (named("GBK"), Vec::new());
        let mut out = gbk.showing_on(&mut shown);
        for byte in gbk.encode("和 = 3") {
            out.write_all(&[byte]).unwrap();
        }
        drop(out);
        assert_eq!(shown, "和 = 3".as_bytes());
    }
}
