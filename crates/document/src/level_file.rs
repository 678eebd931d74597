//! Gridstep's own level file: versioned JSON that a person can read and edit.

use std::fmt;

use gridstep_grid::{Cell, Cells, InputError, Level, Rules, SIZE, quote, read};
use serde::de::{self, DeserializeOwned, SeqAccess};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Code, Document, Settings, SourceFile};

pub const VERSION: u32 = 1;

pub fn write(document: &Document) -> String {
    to_json(serde_json::to_string_pretty(&LevelFile::from(document))) + "\n"
}

pub fn read(text: &str) -> Result<Document, InputError> {
    parse::<LevelFile>(text, VERSION)?.into_document(text)
}

/// Reads a JSON object whose `gridstep` field holds its version, which must be `version`.
pub(crate) fn parse<T: DeserializeOwned>(text: &str, version: u32) -> Result<T, InputError> {
    #[derive(Deserialize)]
    struct Header {
        gridstep: u32,
    }
    let explain = |error: serde_json::Error| {
        let message = error.to_string();
        let message = message
            .rsplit_once(" at line ")
            .map_or(&*message, |(what, _)| what);
        InputError {
            place: Some((error.line(), error.column().max(1))),
            // The message may repeat a field of any length.
            message: message
                .chars()
                .take(200)
                .filter(|c| !c.is_control())
                .collect(),
            help: "compare it with a level file downloaded from Gridstep".into(),
        }
    };
    let found = serde_json::from_str::<Header>(text)
        .map_err(explain)?
        .gridstep;
    if found != version {
        let error = InputError::new(
            format!("found format version {found}, expected {version}"),
            "a newer Gridstep may have made this: open it there, or reload to update this one",
        );
        return Err(error.at(text, place_of(text, "gridstep", None)));
    }
    serde_json::from_str(text).map_err(explain)
}

pub(crate) fn to_json(written: serde_json::Result<String>) -> String {
    written.expect("text, numbers and lists always serialise")
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LevelFile {
    gridstep: u32,
    rules: String,
    #[serde(default)]
    title: String,
    #[serde(default)]
    notes: Lines,
    board: Vec<String>,
    /// A second picture, so that a target can share its cell with a piece.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    targets: Vec<String>,
    #[serde(default)]
    moves: Lines,
    /// What a gallery level says that its script comes to.
    #[serde(default, skip_serializing)]
    pub result: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    lc3: Option<Lc3>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Lc3 {
    edition: u8,
    #[serde(default)]
    ignore_privilege: bool,
    random_seed: Option<u32>,
    start: Option<u16>,
    files: Vec<File>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    name: String,
    text: Lines,
}

impl From<&Document> for LevelFile {
    fn from(Document { level, code }: &Document) -> Self {
        let file = |file: &SourceFile| File {
            name: file.name.clone(),
            text: Lines(file.text.clone()),
        };
        Self {
            gridstep: VERSION,
            rules: level.rules.id.into(),
            title: level.title.clone(),
            notes: Lines(level.notes.clone()),
            board: level.board.rows().collect(),
            targets: draw_targets(level),
            moves: Lines(level.moves.clone()),
            result: String::new(),
            lc3: (*code != Code::default()).then(|| Lc3 {
                edition: if code.settings.second_edition { 2 } else { 3 },
                ignore_privilege: code.settings.ignore_privilege,
                random_seed: code.settings.random_seed,
                start: code.settings.start,
                files: code.files.iter().map(file).collect(),
            }),
        }
    }
}

impl LevelFile {
    /// `text` is what was parsed, to place errors in.
    pub fn into_document(self, text: &str) -> Result<Document, InputError> {
        let rules = Rules::from_id(&self.rules).ok_or_else(|| {
            let known: Vec<&str> = Rules::ALL.iter().map(|rules| rules.id).collect();
            InputError::new(
                format!(
                    "found the rules {}, which Gridstep does not know",
                    quote(&self.rules)
                ),
                format!("write one of: {}", known.join(", ")),
            )
            .at(text, place_of(text, "rules", Some(0)))
        })?;
        let board = read::picture(rules, &self.board)
            .map_err(|(row, error)| error.at(text, place_of(text, "board", Some(row))))?;
        let targets = read_targets(rules, &self.targets)
            .map_err(|(row, error)| error.at(text, place_of(text, "targets", row)))?;
        Ok(Document {
            level: Level {
                rules,
                board,
                targets,
                moves: self.moves.0,
                title: self.title,
                notes: self.notes.0,
            },
            code: self
                .lc3
                .map_or(Ok(Code::default()), |lc3| lc3.into_code(text))?,
        })
    }
}

impl Lc3 {
    fn into_code(self, text: &str) -> Result<Code, InputError> {
        if !matches!(self.edition, 2 | 3) {
            let error = InputError::new(
                format!("found edition {}, expected 2 or 3", self.edition),
                "write the edition of the book that the course uses",
            );
            return Err(error.at(text, place_of(text, "edition", None)));
        }
        if self.files.len() > Code::MAX_FILES {
            let error = InputError::new(
                format!(
                    "found {} files, expected at most {}",
                    self.files.len(),
                    Code::MAX_FILES
                ),
                "join some of them: a file may hold several `.ORIG` blocks",
            );
            return Err(error.at(text, place_of(text, "files", None)));
        }
        let file = |File { name, text }| SourceFile { name, text: text.0 };
        Ok(Code {
            files: self.files.into_iter().map(file).collect(),
            settings: Settings {
                second_edition: self.edition == 2,
                ignore_privilege: self.ignore_privilege,
                random_seed: self.random_seed,
                start: self.start,
            },
        })
    }
}

/// No rows at all for a level without targets.
fn draw_targets(level: &Level) -> Vec<String> {
    if level.targets.is_empty() || !level.rules.has_targets {
        return Vec::new();
    }
    let mut rows = vec![String::new(); SIZE];
    for cell in Cell::all() {
        rows[cell.row()].push(if level.targets.contains(cell) {
            'x'
        } else {
            '.'
        });
    }
    rows
}

/// An error comes with the index of its row, where one row is at fault.
fn read_targets(rules: Rules, rows: &[String]) -> Result<Cells, (Option<usize>, InputError)> {
    const HELP: &str = "draw 8 rows of 8, with `x` for a target and `.` for any other square";
    if !rows.is_empty() && !rules.has_targets {
        let message = format!("found targets, which {} does not have", rules.name);
        let help = "remove them, or change the rules to `blocks`";
        return Err((None, InputError::new(message, help)));
    }
    if !matches!(rows.len(), 0 | SIZE) {
        let message = format!("found {} rows of targets, expected 8", rows.len());
        return Err((None, InputError::new(message, HELP)));
    }
    let mut targets = Cells::NONE;
    for (row, marks) in rows.iter().enumerate() {
        if marks.len() != SIZE || !marks.bytes().all(|mark| b".xX".contains(&mark)) {
            let message = format!("found {}, expected a row of targets", quote(marks));
            return Err((Some(row), InputError::new(message, HELP)));
        }
        let columns = (0..SIZE).filter(|&column| marks.as_bytes()[column] != b'.');
        (columns.filter_map(|column| Cell::new(row, column))).for_each(|cell| targets.insert(cell));
    }
    Ok(targets)
}

/// The offset of a key in JSON text, or of the `string`th string after it.
fn place_of(text: &str, key: &str, string: Option<usize>) -> usize {
    let start = text.find(&format!("\"{key}\":")).unwrap_or(0);
    let opening_quote = string.and_then(|n| text[start..].match_indices('"').nth(2 * n + 2));
    start + opening_quote.map_or(0, |(offset, _)| offset)
}

/// Text as a string or, so that it stays readable, as a list of its lines.
#[derive(Default)]
struct Lines(String);

impl Serialize for Lines {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Past this nobody reads it, and indenting each line could pass the limit on file size.
        const MOST_LISTED: usize = 5000;
        match self.0.split('\n').count() {
            2..=MOST_LISTED => serializer.collect_seq(self.0.split('\n')),
            _ => serializer.serialize_str(&self.0),
        }
    }
}

impl<'de> Deserialize<'de> for Lines {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = String;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("text, or a list of lines")
            }

            fn visit_str<E>(self, text: &str) -> Result<String, E> {
                Ok(text.into())
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<String, A::Error> {
                let mut text: String = list.next_element()?.unwrap_or_default();
                while let Some(line) = list.next_element::<String>()? {
                    text.extend(["\n", &line]);
                }
                Ok(text)
            }
        }

        deserializer.deserialize_any(Visitor).map(Self)
    }
}
