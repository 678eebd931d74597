//! Reads a level from an exercise's own file, in any of the forms that people bring.

mod drawing;
mod rows;

use gridstep_text::RawFile;

use crate::rules::blocks;
use crate::script::{self, Notation, offset_in};
use crate::{Board, Cell, InputError, Level, MAX_FILE_BYTES, Piece, Rules, Script};
use rows::Form;

/// Decodes a file, refusing one that is too large or is not text.
pub fn text<'a>(file: &'a RawFile) -> Result<&'a str, InputError> {
    check_size(file.bytes.len())?;
    let text = file.text();
    if gridstep_text::is_binary(text) {
        return Err(InputError::new(
            "this is not a text file",
            "save the level as plain text (UTF-8), then open that file",
        ));
    }
    Ok(text)
}

/// Refuses a file past [`MAX_FILE_BYTES`], which a caller may do before reading it.
pub fn check_size(bytes: usize) -> Result<(), InputError> {
    if bytes > MAX_FILE_BYTES {
        return Err(InputError::new(
            "the file is larger than the limit of 8 MB",
            "check that it is the right file, or split its moves over several",
        ));
    }
    Ok(())
}

/// Reads a board and the moves below it. Lines above the board become its title and notes.
///
/// `rules` says which game to expect; without it the text decides. Either way, a jungle with a
/// friend in it is played with lives.
pub fn level(text: &str, rules: Option<Rules>) -> Result<Level, InputError> {
    let text = &*gridstep_text::normalise(text);
    let found = match drawing::find(text) {
        Some(top_wall) => drawing::read(text, top_wall)?,
        None => Form::best_for(text, rules)
            .and_then(|form| rows::read(text, form))
            .map_err(|error| {
                let likelier = wrapped_level_file(text).or_else(|| moves_without_board(text));
                likelier.unwrap_or(error)
            })?,
    };
    let made_for = match found.board.find(Piece::Friend).next() {
        Some(_) => Rules::LIVES,
        None => found.rules,
    };
    let rules = (rules.unwrap_or(made_for).or_variant(made_for))
        .map_err(|error| error.at(text, found.above.len()))?;
    rules.start(&found.board).map_err(|lack| InputError {
        message: format!("{}, expected exactly one", lack.message),
        help: format!("{}: {}", lack.help, found.legend),
        ..lack.at(text, found.above.len())
    })?;
    let (title, notes) = title_and_notes(found.above);
    Ok(Level {
        moves: moves(text, rules, found.below)?,
        title,
        notes,
        ..Level::new(rules, found.board)
    })
}

/// Reads a board from the eight rows of its picture alone. It may lack a piece.
///
/// An error comes with the index of its row.
pub fn picture(rules: Rules, rows: &[impl AsRef<str>]) -> Result<Board, (usize, InputError)> {
    rows::picture(rules, rows)
}

/// A board, and the text around it.
struct Found<'a> {
    board: Board,
    /// The game that this form of board is for.
    rules: Rules,
    /// What each symbol means in this form.
    legend: &'static str,
    /// From the start of the text.
    above: &'a str,
    below: Below<'a>,
}

enum Below<'a> {
    /// A slice of the text.
    Script(&'a str),
    /// The keys that a console session shows were typed.
    Typed(String),
}

/// Puts a piece that was read on the board, refusing a second man, Simba or home.
pub fn place(board: &mut Board, cell: Cell, piece: Piece) -> Result<(), InputError> {
    let first = board.find(piece).next().filter(|_| piece.is_unique());
    if let Some(first) = first {
        return Err(InputError::new(
            format!("found a second {}, expected exactly one", piece.name()),
            format!("the first is at {first} of the board: remove one of them"),
        ));
    }
    board[cell] = piece;
    Ok(())
}

/// Explains a JSON level file that has other text in front, as when it is copied from a chat.
fn wrapped_level_file(text: &str) -> Option<InputError> {
    let brace = text[..text.find("\"gridstep\":")?].rfind('{')?;
    let error = InputError::new(
        "found other text before this level file's `{`",
        "keep only what is from the first `{` to the last `}`",
    );
    Some(error.at(text, brace))
}

/// Explains a text that is moves, with no more above them than a title.
fn moves_without_board(text: &str) -> Option<InputError> {
    /// In lines. A longer text that ends in a number is some other kind of file.
    const LONGEST_HEADING: usize = 5;
    let games = [Rules::BLOCKS, Rules::SIMBA];
    let uncommented = lines(text)
        .map(script::without_comment)
        .filter(|line| !line.is_empty());
    let first = (uncommented.rev())
        .take_while(|line| games.iter().any(|&rules| is_moves(rules, line)))
        .last()?;
    let start = offset_in(text, first);
    let above = &text[..start];
    let has_board = Form::best_for(above, None).is_ok() || rows::is_whole_row(first);
    (!has_board && lines(above).count() <= LONGEST_HEADING).then(|| {
        let error = InputError::new(
            "found moves, but no board above them",
            "put the board's 8 rows first, or type the moves into Moves on the page",
        );
        error.at(text, start)
    })
}

/// Whether the text is some moves of this game, and nothing else.
fn is_moves(rules: Rules, text: &str) -> bool {
    let script = Script::parse(rules, text);
    script.problems().is_empty() && !script.commands().is_empty()
}

/// The lines that hold more than white space, trimmed.
fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// All of `text` after `part`, which is a slice of it.
fn after<'a>(text: &'a str, part: &str) -> &'a str {
    &text[offset_in(text, part) + part.len()..]
}

fn title_and_notes(above: &str) -> (String, String) {
    const LONGEST_TITLE: usize = 200;
    let mut remarks = lines(above)
        .map(|line| line.trim_start_matches(['/', '#', ';', '%', '*', ' ']))
        .map(|line| line.trim_end_matches(['/', '*', ',', ' ']))
        .filter(|line| line.contains(char::is_alphanumeric) && *line != blocks::HEADING)
        .peekable();
    let title = remarks.next_if(|line| line.len() <= LONGEST_TITLE);
    (
        title.unwrap_or_default().into(),
        remarks.collect::<Vec<_>>().join("\n"),
    )
}

fn moves(text: &str, rules: Rules, below: Below) -> Result<String, InputError> {
    let below = match below {
        Below::Typed(keys) => return Ok(keys),
        Below::Script(below) => below,
    };
    // A whole report was pasted: its counts are about moves that are already made.
    let is_count = |line: &str| {
        let (name, count) = line.split_once(':').unwrap_or_default();
        blocks::COUNTS.contains(&name) && count.trim().parse::<u32>().is_ok()
    };
    if rules == Rules::BLOCKS && lines(below).all(is_count) {
        return Ok(String::new());
    }
    let script = Script::parse(rules, below);
    if let Some(problem) = script.problems().iter().find(|problem| problem.is_error()) {
        let offset = offset_in(text, below) + problem.range.start;
        return Err(problem.explain(below).at(text, offset));
    }
    // Codes with no comments are rewritten several to a line, since the file gives each its own.
    let is_bare = |c: char| c.is_ascii_digit() || script::separates_numbers(c);
    if rules.notation == Notation::Codes && below.chars().all(is_bare) {
        return Ok(script::write(rules, script.commands()));
    }
    Ok(below.trim().into())
}
