//! Differences in how a report is written, which are easy to miss by eye.

use gridstep_text::quote;

use super::lines::{Line, ink, visible};

/// One kind of difference, told once for all the lines that have it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slip {
    pub kind: SlipKind,
    /// The first line of the output that has it, counted from 1, where one line is at fault.
    pub line: Option<usize>,
    /// How many lines have it.
    pub times: usize,
    /// What is wrong with the first of them.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlipKind {
    /// UTF-16, a byte order mark or a final Ctrl-Z.
    Encoding,
    LineEnds,
    /// Text that is copied from a terminal often has this one through no fault of the program.
    NoFinalNewline,
    MissingLine,
    ExtraLine,
    Order,
    Spacing,
    Case,
    ZeroForO,
    /// The board is printed in the input file's numbers.
    Numbers,
    RowLength,
    Invisible,
    Wording,
}

/// The place, the message, and how many more lines have it.
impl std::fmt::Display for Slip {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)?;
        match self.times {
            0 | 1 => Ok(()),
            2 => f.write_str(" (and 1 more line)"),
            times => write!(f, " (and {} more lines)", times - 1),
        }
    }
}

#[derive(Default)]
pub struct Slips(pub Vec<Slip>);

impl Slips {
    pub fn note(&mut self, kind: SlipKind, line: Option<usize>, message: &str) -> &mut Slip {
        let index = self.0.iter().position(|slip| slip.kind == kind);
        let index = index.unwrap_or_else(|| {
            self.0.push(Slip {
                kind,
                line,
                times: 0,
                message: message.into(),
            });
            self.0.len() - 1
        });
        self.0[index].times += 1;
        &mut self.0[index]
    }

    /// Notes what decoding `bytes` to `text` has hidden, and how the text ends.
    pub fn check_file(&mut self, bytes: &[u8], text: &str) {
        let encoding = match bytes {
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => {
                Some("the output is UTF-16, as `>` writes it in Windows PowerShell")
            }
            [0xEF, 0xBB, 0xBF, ..] => Some("the output starts with an invisible byte order mark"),
            _ if bytes.contains(&0x1A) && !text.contains('\x1A') => {
                Some("the output ends with an invisible Ctrl-Z")
            }
            _ => None,
        };
        if let Some(message) = encoding {
            self.note(SlipKind::Encoding, None, message);
        }
        if bytes.contains(&b'\r') {
            let message =
                "lines end with a carriage return (`\\r`), as on Windows: expected `\\n` alone";
            self.note(SlipKind::LineEnds, None, message);
        }
        if !text.is_empty() && !text.ends_with('\n') {
            let message = "the last line does not end with a newline (`\\n`)";
            self.note(SlipKind::NoFinalNewline, None, message);
        }
    }

    /// Notes how a line differs from `tidy`, which says the same as the report would write it.
    pub fn check_line(&mut self, line: Line, tidy: &str) {
        let shown = visible(line.text);
        let mut note = |kind, what: &str| {
            let message = format!("{what}: found {}, expected `{tidy}`", quote(line.text));
            self.note(kind, Some(line.number), &message);
        };
        if shown != line.text {
            note(SlipKind::Invisible, "an invisible character or colour code");
        }
        let (found, expected) = (ink(&shown), ink(tidy));
        if !found.eq_ignore_ascii_case(&expected) {
            return note(SlipKind::Wording, "the wording or punctuation differs");
        }
        if found != expected {
            note(SlipKind::Case, "capital and small letters differ");
        }
        if !shown.eq_ignore_ascii_case(tidy) {
            note(SlipKind::Spacing, spacing(&shown, tidy));
        }
    }
}

fn spacing(shown: &str, tidy: &str) -> &'static str {
    if shown.contains('\t') {
        "a tab"
    } else if shown.contains(|c: char| c.is_whitespace() && c != ' ') {
        "a no-break or other unusual space"
    } else if shown.starts_with(' ') {
        "a space at the start of the line"
    } else if shown.ends_with(' ') {
        "a space at the end of the line"
    } else if shown.len() > tidy.len() {
        "an extra space"
    } else if shown.len() < tidy.len() {
        "a missing space"
    } else {
        "a space in the wrong place"
    }
}
