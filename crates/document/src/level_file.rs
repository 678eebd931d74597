//! Gridstep's own level file: versioned JSON that a person can read and edit.

use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};
use gridstep_grid::{Cell, Cells, InputError, Level, MAX_FILE_BYTES, Rules, SIZE, read};
use gridstep_judge::check_size;
use gridstep_language::{Code, DataFile, Inputs, Settings, SourceFile};
use gridstep_text::{SavedAs, quote};
use serde::de::{self, SeqAccess};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Document;
use crate::json::{self, place_of};

/// The newest version.
pub const VERSION: u32 = 2;

/// The file, whatever its size. For one that is sure to open again, use [`write_checked`].
pub fn write(document: &Document) -> String {
    json::pretty(&LevelFile::from(document))
}

/// The file, without its indentation if only that fits. It refuses one that would not open again.
pub fn write_checked(document: &Document) -> Result<String, InputError> {
    check_file_count(document.code.files.len())?;
    let mut text = write(document);
    if text.len() > MAX_FILE_BYTES {
        text = json::compact(&LevelFile::from(document));
    }
    let help = "shorten its moves or notes, or download its source files by themselves";
    check_size("this level file", text.len(), MAX_FILE_BYTES, help)?;
    Ok(text)
}

pub fn read(text: &str) -> Result<Document, InputError> {
    json::read::<LevelFile>(text, VERSION)?.into_document(text)
}

/// A level's fields are all left out of a file that holds only a program.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LevelFile {
    gridstep: u32,
    #[serde(default, deserialize_with = "not_null")]
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<String>,
    #[serde(default, deserialize_with = "not_null")]
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    #[serde(default, deserialize_with = "not_null")]
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<Lines>,
    #[serde(default, deserialize_with = "not_null")]
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Vec<String>>,
    /// A second picture, so that a target can share its cell with a piece.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    targets: Vec<String>,
    #[serde(default, deserialize_with = "not_null")]
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Lines>,
    /// What a gallery level says that its script comes to.
    #[serde(default, skip_serializing)]
    pub result: String,
    /// The program, under the name that version 1 has for it in either language.
    #[serde(skip_serializing_if = "Option::is_none")]
    lc3: Option<Program>,
    #[serde(skip_serializing_if = "Option::is_none")]
    program: Option<Program>,
}

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Program {
    edition: u8,
    ignore_privilege: bool,
    random_seed: Option<u32>,
    start: Option<u16>,
    files: Vec<File>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    arguments: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    data: Vec<Data>,
}

impl Default for Program {
    fn default() -> Self {
        Self::from(&Code::default())
    }
}

impl From<&Code> for Program {
    fn from(
        Code {
            files,
            settings,
            inputs,
        }: &Code,
    ) -> Self {
        let file = |file: &SourceFile| File {
            name: file.name.clone(),
            text: Lines(file.text.clone()),
            saved_as: file.saved_as,
        };
        let data = |file: &DataFile| Data {
            name: file.name.clone(),
            base64: BASE64_STANDARD.encode(&file.bytes),
        };
        Self {
            edition: if settings.second_edition { 2 } else { 3 },
            ignore_privilege: settings.ignore_privilege,
            random_seed: settings.random_seed,
            start: settings.start,
            files: files.iter().map(file).collect(),
            arguments: inputs.arguments.clone(),
            data: inputs.files.iter().map(data).collect(),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    name: String,
    text: Lines,
    #[serde(default, skip_serializing_if = "SavedAs::is_plain")]
    saved_as: SavedAs,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Data {
    name: String,
    base64: String,
}

impl From<&Document> for LevelFile {
    fn from(document: &Document) -> Self {
        let Document { level, code } = document;
        let mut file = level.as_ref().map_or_else(Self::default, |level| Self {
            rules: Some(level.rules.id.into()),
            title: Some(level.title.clone()),
            notes: Some(Lines(level.notes.clone())),
            board: Some(level.board.rows().collect()),
            targets: draw_targets(level),
            moves: Some(Lines(level.moves.clone())),
            ..Self::default()
        });
        file.gridstep = document.version();
        match file.gridstep {
            1 => file.lc3 = (*code != Code::default()).then(|| code.into()),
            _ => file.program = Some(code.into()),
        }
        file
    }
}

impl LevelFile {
    /// `text` is what was parsed, to place errors in.
    pub fn into_document(mut self, text: &str) -> Result<Document, InputError> {
        if self.lc3.is_some() && self.program.is_some() {
            let error = InputError::new("found two programs", "keep `program` or `lc3`, not both");
            return Err(error.at(text, place_of(text, "lc3", None)));
        }
        let is_program_alone = self.program.is_some() && !self.has_a_level_field();
        let program = self.program.take().or(self.lc3.take());
        Ok(Document {
            level: (!is_program_alone).then(|| self.level(text)).transpose()?,
            code: program.map_or(Ok(Code::default()), |program| program.into_code(text))?,
        })
    }

    pub fn level(self, text: &str) -> Result<Level, InputError> {
        let missing = |field: &str| {
            let help = "compare it with a file downloaded from Gridstep";
            InputError::new(format!("missing field `{field}`"), help)
                .at(text, text.trim_end().len() - 1)
        };
        let id = self.rules.ok_or_else(|| missing("rules"))?;
        let rows = self.board.ok_or_else(|| missing("board"))?;
        let rules = Rules::from_id(&id.trim().to_ascii_lowercase()).ok_or_else(|| {
            let known: Vec<&str> = Rules::ALL.iter().map(|rules| rules.id).collect();
            InputError::new(
                format!(
                    "found the rules {}, which Gridstep does not know",
                    quote(&id)
                ),
                format!("write one of: {}", known.join(", ")),
            )
            .at(text, place_of(text, "rules", Some(0)))
        })?;
        Ok(Level {
            rules,
            board: read::picture(rules, &rows)
                .map_err(|(row, error)| error.at(text, place_of(text, "board", Some(row))))?,
            targets: read_targets(rules, &self.targets)
                .map_err(|(row, error)| error.at(text, place_of(text, "targets", row)))?,
            moves: self.moves.unwrap_or_default().0,
            title: self.title.unwrap_or_default(),
            notes: self.notes.unwrap_or_default().0,
        })
    }

    fn has_a_level_field(&self) -> bool {
        self.rules.is_some()
            || self.board.is_some()
            || self.title.is_some()
            || self.notes.is_some()
            || self.moves.is_some()
            || !self.targets.is_empty()
    }
}

impl Program {
    fn into_code(self, text: &str) -> Result<Code, InputError> {
        if !matches!(self.edition, 2 | 3) {
            let error = InputError::new(
                format!("found edition {}, expected 2 or 3", self.edition),
                "write the edition of the book that the course uses",
            );
            return Err(error.at(text, place_of(text, "edition", None)));
        }
        check_file_count(self.files.len())
            .map_err(|error| error.at(text, place_of(text, "files", None)))?;
        let file = |file: File| SourceFile {
            name: file.name,
            text: file.text.0,
            saved_as: file.saved_as,
        };
        let data = |Data { name, base64 }| match BASE64_STANDARD.decode(base64) {
            Ok(bytes) => Ok(DataFile { name, bytes }),
            Err(_) => {
                let message = format!("found data for {} that is not base64", quote(&name));
                let error = InputError::new(message, "remove it, and add that file in the page");
                Err(error.at(text, place_of(text, "data", None)))
            }
        };
        let inputs = Inputs {
            arguments: self.arguments,
            files: self.data.into_iter().map(data).collect::<Result<_, _>>()?,
        };
        if inputs.are_too_many() {
            let (arguments, files) = (Inputs::MAX_ARGUMENTS, Code::MAX_FILES);
            let message = format!("found more than {arguments} arguments or {files} data files");
            let error = InputError::new(message, "remove some of them");
            return Err(error.at(text, place_of(text, "program", None)));
        }
        Ok(Code {
            inputs,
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

/// A field that may be left out may still not be `null`.
fn not_null<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(from).map(Some)
}

fn check_file_count(count: usize) -> Result<(), InputError> {
    if count > Code::MAX_FILES {
        return Err(InputError::new(
            format!("found {count} files, expected at most {}", Code::MAX_FILES),
            "join some of them: a file may hold several `.ORIG` blocks",
        ));
    }
    Ok(())
}

/// The picture of the targets, which has no rows at all for a level without targets.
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

/// Text as a string or, so that it stays readable, as a list of its lines.
#[derive(Default)]
struct Lines(String);

impl Serialize for Lines {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Nobody reads a longer list, and indenting each line could make the file too large.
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
