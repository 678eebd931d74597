//! A document in a URL fragment: `v1.` or `v2.`, then base64url of zlib of a postcard record.
//!
//! An exercise or a course is `c1.`, then base64url of zlib of its text. zlib's checksum catches
//! damage, and its end marker catches a link that was cut short.

use std::fmt;

use base64::Engine;
use base64::engine::{GeneralPurpose, general_purpose::NO_PAD};
use gridstep_grid::{Board, Cell, Cells, Level, MAX_FILE_BYTES, Piece, Rules, read};
use gridstep_language::{Code, Settings, SourceFile};
use gridstep_text::SavedAs;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

use crate::Document;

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
    let level = document.level.as_ref().map(LevelRecord::new);
    let step = step.try_into().unwrap_or(u32::MAX);
    let code = (document.code != Code::default()).then(|| CodeRecord::new(&document.code));
    let record = match (level, document.version()) {
        (Some(level), 1) => postcard::to_allocvec::<Version1>(&(level, step, code)),
        (level, _) => additions(&document.code).and_then(|additions| {
            postcard::to_allocvec::<Version2>(&(level, step, code, additions))
        }),
    };
    let record = record.map_err(|_| LinkError::TooLarge)?;
    pack(DOCUMENT, document.version(), &record)
}

/// The document and step in a fragment.
pub fn read(fragment: &str) -> Result<(Document, usize), LinkError> {
    let (version, record) = unpack(DOCUMENT, 2, fragment)?;
    let record: postcard::Result<Version2> = match version {
        1 => postcard::from_bytes::<Version1>(&record)
            .map(|(level, step, code)| (Some(level), step, code, Vec::new())),
        _ => postcard::from_bytes(&record),
    };
    let (level, step, code, additions) = record.map_err(|_| LinkError::Damaged)?;
    let mut document = Document {
        level: level.map(LevelRecord::open).transpose()?,
        code: code.map_or(Ok(Code::default()), CodeRecord::open)?,
    };
    for (name, value) in additions {
        let code = &mut document.code;
        let added = match name {
            SAVED_AS => postcard::from_bytes::<Vec<SavedAs>>(&value).map(|all| {
                (code.files.iter_mut().zip(all)).for_each(|(file, own)| file.saved_as = own)
            }),
            INPUTS => postcard::from_bytes(&value).map(|inputs| code.inputs = inputs),
            // To pass over an addition would lose a part of someone's work.
            _ => return Err(LinkError::Newer),
        };
        added.map_err(|_| LinkError::Damaged)?;
    }
    if document.code.inputs.are_too_many() {
        return Err(LinkError::Damaged);
    }
    Ok((document, step as usize))
}

/// The names of the additions. Postcard writes their fields by position, so a changed one needs a new name.
const SAVED_AS: &str = "saved_as";
const INPUTS: &str = "inputs";

fn additions(code: &Code) -> postcard::Result<Vec<(&'static str, Vec<u8>)>> {
    let mut additions = Vec::new();
    if !code.is_saved_plainly() {
        let all = Vec::from_iter(code.files.iter().map(|file| file.saved_as));
        additions.push((SAVED_AS, postcard::to_allocvec(&all)?));
    }
    if !code.inputs.is_empty() {
        additions.push((INPUTS, postcard::to_allocvec(&code.inputs)?));
    }
    Ok(additions)
}

/// The fragment that opens the text of an exercise or a course.
pub fn write_course(text: &str) -> Result<String, LinkError> {
    pack(COURSE, 1, text.as_bytes())
}

/// Whether a fragment is for [`read_course`], and not for [`read`].
pub fn is_to_course(fragment: &str) -> bool {
    fragment.starts_with(COURSE)
}

pub fn read_course(fragment: &str) -> Result<String, LinkError> {
    String::from_utf8(unpack(COURSE, 1, fragment)?.1).map_err(|_| LinkError::Damaged)
}

/// The sentence that a link was pasted into often leaves its punctuation on the end.
pub fn without_punctuation(fragment: &str) -> &str {
    fragment.trim_end_matches(['.', ',', ')', '!', ';'])
}

/// The letters that start each kind of fragment.
const DOCUMENT: char = 'v';
const COURSE: char = 'c';

fn pack(kind: char, version: u32, record: &[u8]) -> Result<String, LinkError> {
    if record.len() > MAX_FILE_BYTES {
        return Err(LinkError::TooLarge);
    }
    // The best compression takes seconds on a long script, whose link is too long to send anyway.
    let effort = if record.len() < 100_000 { 9 } else { 1 };
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(record, effort);
    Ok(format!("{kind}{version}.{}", BASE64.encode(packed)))
}

/// Gives the version and the record.
fn unpack(kind: char, newest: u32, fragment: &str) -> Result<(u32, Vec<u8>), LinkError> {
    let versioned = without_punctuation(fragment)
        .strip_prefix(kind)
        .ok_or(LinkError::Damaged)?;
    let (version, payload) = versioned.split_once('.').unwrap_or((versioned, ""));
    let version = match version.parse::<u32>() {
        Ok(newer) if newer > newest => return Err(LinkError::Newer),
        Ok(version @ 1..) => version,
        Err(_) if versioned.is_empty() => return Err(LinkError::CutShort),
        _ => return Err(LinkError::Damaged),
    };
    // Base64 never ends one character into a group of four. Dropping that character lets zlib
    // report that the link was cut short, where the decoder would call it damaged.
    let payload = &payload.as_bytes()[..payload.len() - usize::from(payload.len() % 4 == 1)];
    let packed = BASE64.decode(payload).map_err(|_| LinkError::Damaged)?;
    match decompress_to_vec_zlib_with_limit(&packed, MAX_FILE_BYTES).map_err(|error| error.status) {
        Ok(record) => Ok((version, record)),
        Err(TINFLStatus::FailedCannotMakeProgress) => Err(LinkError::CutShort),
        Err(TINFLStatus::HasMoreOutput) => Err(LinkError::TooLarge),
        Err(_) => Err(LinkError::Damaged),
    }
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

/// A level, the step and the program. Postcard writes fields by position, so these types never change.
type Version1<'a> = (LevelRecord<'a>, u32, Option<CodeRecord<'a>>);

/// The level is optional, and a list of named additions follows. That list is the room for whatever
/// else a program comes to have.
type Version2<'a> = (
    Option<LevelRecord<'a>>,
    u32,
    Option<CodeRecord<'a>>,
    Vec<(&'a str, Vec<u8>)>,
);

#[derive(Serialize, Deserialize)]
struct LevelRecord<'a> {
    rules: &'a str,
    /// The index and symbol of each cell that is not empty.
    pieces: Vec<(u8, u8)>,
    /// A bit for each cell.
    targets: u64,
    moves: &'a str,
    title: &'a str,
    notes: &'a str,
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

impl<'a> LevelRecord<'a> {
    fn new(level: &'a Level) -> Self {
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
        }
    }

    fn open(self) -> Result<Level, LinkError> {
        // The checksum held, so rules that are not known were added after this version.
        let rules = Rules::from_id(self.rules).ok_or(LinkError::Newer)?;
        if self.targets != 0 && !rules.has_targets {
            return Err(LinkError::Damaged);
        }
        Ok(Level {
            rules,
            board: board(rules, &self.pieces).ok_or(LinkError::Damaged)?,
            targets: Cells::from_bits(self.targets),
            moves: self.moves.into(),
            title: self.title.into(),
            notes: self.notes.into(),
        })
    }
}

impl<'a> CodeRecord<'a> {
    fn new(
        Code {
            files, settings, ..
        }: &'a Code,
    ) -> Self {
        Self {
            files: files
                .iter()
                .map(|file| (&*file.name, &*file.text))
                .collect(),
            second_edition: settings.second_edition,
            ignore_privilege: settings.ignore_privilege,
            random_seed: settings.random_seed,
            start: settings.start,
        }
    }

    fn open(self) -> Result<Code, LinkError> {
        if self.files.len() > Code::MAX_FILES {
            return Err(LinkError::Damaged);
        }
        let file = |(name, text): (&str, &str)| SourceFile::new(name, text);
        Ok(Code {
            files: self.files.into_iter().map(file).collect(),
            settings: Settings {
                second_edition: self.second_edition,
                ignore_privilege: self.ignore_privilege,
                random_seed: self.random_seed,
                start: self.start,
            },
            ..Code::default()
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
