//! `gridstep blocks` and `gridstep simba`: play a level and print what the exercise prints.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use gridstep_grid::{InputError, Level, MAX_FILE_BYTES, Play, Rules};

use crate::{CommandError, files, output};

#[derive(Args)]
#[command(after_help = "\
The file holds eight rows of eight numbers (0 empty, 1 block, 2 man), then the moves
(1 left, 2 up, 3 right, 4 down). The report's picture and a level file work too.

Examples:
  gridstep blocks                     read blocks1.txt from this folder
  ./a.out | diff - <(gridstep blocks) compare your program with the right report")]
pub struct PlayBlocks {
    /// The level to play; `-` is standard input
    #[arg(default_value = "blocks1.txt")]
    file: PathBuf,
}

#[derive(Args)]
#[command(after_help = "\
The file holds eight rows of eight symbols (. empty, # hyena, * Simba, H home, F friend).
The console's drawing, an assembly file with the linked list, and a level file work too.

Example:
  gridstep simba jungle.txt --keys ijkkllillilllkk")]
pub struct PlaySimba {
    /// The jungle to play; `-` is standard input
    file: PathBuf,
    /// The keys to press: i up, j left, k down, l right, q quit [default: those in the file]
    #[arg(long, allow_hyphen_values = true)]
    keys: Option<String>,
    /// Play with lives, as a jungle with a friend in it always is
    #[arg(long)]
    lives: bool,
}

impl PlayBlocks {
    pub fn run(self) -> Result<ExitCode, CommandError> {
        print_output(&self.file, &read_level(&self.file, Some(Rules::BLOCKS))?)
    }
}

impl PlaySimba {
    pub fn run(self) -> Result<ExitCode, CommandError> {
        let rules = if self.lives {
            Rules::LIVES
        } else {
            Rules::SIMBA
        };
        let mut level = read_level(&self.file, Some(rules))?;
        level.moves = self.keys.unwrap_or(level.moves);
        print_output(&self.file, &level)
    }
}

/// `rules` says which game to expect, where only one will do.
pub fn read_level(path: &Path, rules: Option<Rules>) -> Result<Level, CommandError> {
    let bytes = files::read(path, MAX_FILE_BYTES)?;
    let document = gridstep_document::open::level(&bytes, rules);
    Ok(document
        .map_err(|error| refusal(&path.display().to_string(), &error))?
        .0)
}

/// Runs the script of the level that was read from `path`.
pub fn play(path: &Path, level: &Level) -> Result<Play, CommandError> {
    Play::of(level).map_err(|error| {
        let part = if error.place.is_some() {
            "moves"
        } else {
            "board"
        };
        refusal(&format!("the {part} in {}", path.display()), &error)
    })
}

fn print_output(path: &Path, level: &Level) -> Result<ExitCode, CommandError> {
    let play = play(path, level)?;
    output::print_exact(|out| {
        (play.output_parts(0..play.len())).try_for_each(|part| out.write_all(part.as_bytes()))
    })?;
    Ok(ExitCode::SUCCESS)
}

pub fn refusal(source: &str, error: &InputError) -> CommandError {
    CommandError::Input(format!("error: {source}: {error}\nhelp: {}", error.help))
}
