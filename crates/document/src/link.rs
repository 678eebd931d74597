//! A document in a URL fragment: `v1.`, then base64url of zlib of a postcard record.
//!
//! An exercise or a course is `c1.`, then base64url of zlib of its text. zlib's checksum catches damage, and its end marker a link that was cut short.

use std::fmt;

use base64::Engine;
use base64::engine::{GeneralPurpose, general_purpose::NO_PAD};
use gridstep_grid::{Board, Cell, Cells, Level, MAX_FILE_BYTES, Piece, Rules, read};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

use crate::{Code, Document, Settings, SourceFile};

pub const VERSION: u32 = 1;

/// Mail and chat programs break or cut links longer than about this.
pub const SAFE_LENGTH: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkError {
    CutShort,
    Damaged,
    Newer,
    TooLarge,
}

/// The fragment, without its `#`, that opens `document` after `step` moves.
pub fn write(document: &Document, step: usize) -> Result<String, LinkError> {
    let record = postcard::to_allocvec(&Record::new(document, step));
    pack(DOCUMENT, &record.map_err(|_| LinkError::TooLarge)?)
}

/// The document and step in a fragment.
pub fn read(fragment: &str) -> Result<(Document, usize), LinkError> {
    postcard::from_bytes::<Record>(&unpack(DOCUMENT, fragment)?)
        .map_err(|_| LinkError::Damaged)?
        .open()
}

/// The fragment that opens the text of an exercise or a course.
pub fn write_course(text: &str) -> Result<String, LinkError> {
    pack(COURSE, text.as_bytes())
}

/// Whether a fragment is for [`read_course`], and not for [`read`].
pub fn is_to_course(fragment: &str) -> bool {
    fragment.starts_with(COURSE)
}

pub fn read_course(fragment: &str) -> Result<String, LinkError> {
    String::from_utf8(unpack(COURSE, fragment)?).map_err(|_| LinkError::Damaged)
}

/// The sentence that a link was pasted into often leaves its punctuation on the end.
pub fn without_punctuation(fragment: &str) -> &str {
    fragment.trim_end_matches(['.', ',', ')', '!', ';'])
}

/// The letters that start each kind of fragment.
const DOCUMENT: char = 'v';
const COURSE: char = 'c';

fn pack(kind: char, record: &[u8]) -> Result<String, LinkError> {
    if record.len() > MAX_FILE_BYTES {
        return Err(LinkError::TooLarge);
    }
    // The best compression takes seconds on a long script, whose link is too long to send anyway.
    let effort = if record.len() < 100_000 { 9 } else { 1 };
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(record, effort);
    Ok(format!("{kind}{VERSION}.{}", BASE64.encode(packed)))
}

fn unpack(kind: char, fragment: &str) -> Result<Vec<u8>, LinkError> {
    let versioned = without_punctuation(fragment)
        .strip_prefix(kind)
        .ok_or(LinkError::Damaged)?;
    let (version, payload) = versioned.split_once('.').unwrap_or((versioned, ""));
    match version.parse::<u32>() {
        Ok(VERSION) => {}
        Ok(newer) if newer > VERSION => return Err(LinkError::Newer),
        Err(_) if versioned.is_empty() => return Err(LinkError::CutShort),
        _ => return Err(LinkError::Damaged),
    }
    // Base64 never ends one character into a group of four. Dropping that character lets zlib
    // report that the link was cut short, where the decoder would call it damaged.
    let payload = &payload.as_bytes()[..payload.len() - usize::from(payload.len() % 4 == 1)];
    let packed = BASE64.decode(payload).map_err(|_| LinkError::Damaged)?;
    decompress_to_vec_zlib_with_limit(&packed, MAX_FILE_BYTES).map_err(|error| match error.status {
        TINFLStatus::FailedCannotMakeProgress => LinkError::CutShort,
        TINFLStatus::HasMoreOutput => LinkError::TooLarge,
        _ => LinkError::Damaged,
    })
}

impl fmt::Display for LinkError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::CutShort => {
                "This link was cut short. Copy all of it, or ask the sender for a level file."
            }
            Self::Damaged => {
                "This link is damaged. Copy it again, or ask the sender for a level file."
            }
            Self::Newer => {
                "This link was made by a newer version of Gridstep. Reload the page to update it, \
                 or open the link on the sender's site."
            }
            Self::TooLarge => {
                "This link holds more than the limit of 8 MB. Share fewer moves or a shorter program."
            }
        })
    }
}

impl std::error::Error for LinkError {}

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::URL_SAFE,
    NO_PAD.with_decode_allow_trailing_bits(true),
);

/// Version 1. Postcard writes fields by position, so any change here needs a new version.
#[derive(Serialize, Deserialize)]
struct Record<'a> {
    rules: &'a str,
    /// The index and symbol of each cell that is not empty.
    pieces: Vec<(u8, u8)>,
    /// A bit for each cell.
    targets: u64,
    moves: &'a str,
    title: &'a str,
    notes: &'a str,
    step: u32,
    code: Option<CodeRecord<'a>>,
}

#[derive(Serialize, Deserialize)]
struct CodeRecord<'a> {
    /// The name and text of each.
    #[serde(borrow)]
    files: Vec<(&'a str, &'a str)>,
    second_edition: bool,
    ignore_privilege: bool,
    random_seed: Option<u32>,
    start: Option<u16>,
}

impl<'a> Record<'a> {
    fn new(Document { level, code }: &'a Document, step: usize) -> Self {
        Self {
            rules: level.rules.id,
            pieces: Cell::all()
                .filter(|&cell| level.board[cell] != Piece::Empty)
                .map(|cell| (cell.index() as u8, level.board[cell].symbol() as u8))
                .collect(),
            targets: if level.rules.has_targets {
                level.targets.bits()
            } else {
                0
            },
            moves: &level.moves,
            title: &level.title,
            notes: &level.notes,
            step: step.try_into().unwrap_or(u32::MAX),
            code: (*code != Code::default()).then(|| CodeRecord {
                files: (code.files.iter())
                    .map(|file| (&*file.name, &*file.text))
                    .collect(),
                second_edition: code.settings.second_edition,
                ignore_privilege: code.settings.ignore_privilege,
                random_seed: code.settings.random_seed,
                start: code.settings.start,
            }),
        }
    }

    fn open(self) -> Result<(Document, usize), LinkError> {
        // The checksum held, so rules that are not known were added after this version.
        let rules = Rules::from_id(self.rules).ok_or(LinkError::Newer)?;
        if self.targets != 0 && !rules.has_targets {
            return Err(LinkError::Damaged);
        }
        let level = Level {
            rules,
            board: board(rules, &self.pieces).ok_or(LinkError::Damaged)?,
            targets: Cells::from_bits(self.targets),
            moves: self.moves.into(),
            title: self.title.into(),
            notes: self.notes.into(),
        };
        let code = self.code.map_or(Ok(Code::default()), CodeRecord::open)?;
        Ok((Document { level, code }, self.step as usize))
    }
}

impl CodeRecord<'_> {
    fn open(self) -> Result<Code, LinkError> {
        if self.files.len() > Code::MAX_FILES {
            return Err(LinkError::Damaged);
        }
        let file = |(name, text): (&str, &str)| SourceFile {
            name: name.into(),
            text: text.into(),
        };
        Ok(Code {
            files: self.files.into_iter().map(file).collect(),
            settings: Settings {
                second_edition: self.second_edition,
                ignore_privilege: self.ignore_privilege,
                random_seed: self.random_seed,
                start: self.start,
            },
        })
    }
}

fn board(rules: Rules, pieces: &[(u8, u8)]) -> Option<Board> {
    let mut board = Board::EMPTY;
    for &(index, symbol) in pieces {
        let cell = Cell::from_index(index.into())?;
        let piece = (rules.pieces.iter()).find(|piece| piece.symbol() == char::from(symbol))?;
        read::place(&mut board, cell, *piece).ok()?;
    }
    Some(board)
}
