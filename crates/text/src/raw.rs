//! A file whose kind is not known yet.

use std::cell::OnceCell;

use crate::{decode, normalise};

/// A file's bytes, and the text that they make. It is decoded once, when that is first asked for, so a
/// file can be refused for its size without being decoded.
pub struct RawFile<'a> {
    pub bytes: &'a [u8],
    decode: fn(&[u8]) -> String,
    text: OnceCell<String>,
}

impl<'a> RawFile<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self {
            bytes,
            decode,
            text: OnceCell::new(),
        }
    }

    /// A file that is text already, and so needs no encoding's tables.
    pub fn of_text(text: &'a str) -> Self {
        Self {
            bytes: text.as_bytes(),
            decode: |bytes| normalise(&String::from_utf8_lossy(bytes)).into(),
            text: OnceCell::new(),
        }
    }

    pub fn text(&self) -> &str {
        self.text.get_or_init(|| (self.decode)(self.bytes))
    }
}
