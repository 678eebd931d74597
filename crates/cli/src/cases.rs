//! `gridstep cases`: write the Blocks test set to a folder.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, io};

use clap::Args;
use gridstep_grid::marking::{DEFAULT_SEED, test_files};

use crate::{CommandError, output};

#[derive(Args)]
#[command(after_help = "\
Each case is a folder that holds blocks1.txt and its right report, expected.txt.

Example:
  gridstep cases week3 --seed 2025")]
pub struct Cases {
    /// A new or empty folder
    folder: PathBuf,
    /// The same seed always gives the same cases
    #[arg(long, default_value_t = DEFAULT_SEED)]
    seed: u32,
}

impl Cases {
    pub fn run(self) -> Result<ExitCode, CommandError> {
        let folder = self.folder.display();
        if fs::read_dir(&self.folder).is_ok_and(|mut entries| entries.next().is_some()) {
            return Err(CommandError::Input(format!(
                "error: {folder} is not empty\nhelp: name a new folder, so that nothing is overwritten"
            )));
        }
        let set = test_files(self.seed);
        (set.iter().try_for_each(|(path, text)| write(&self.folder.join(path), text))).map_err(|error| {
            CommandError::Input(format!(
                "error: cannot write in {folder}: {error}\nhelp: name a folder that you may write in"
            ))
        })?;
        output::print(|out| {
            writeln!(
                out,
                "Wrote {} files to {folder}, from seed {}.",
                set.len(),
                self.seed
            )
        })?;
        Ok(ExitCode::SUCCESS)
    }
}

fn write(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, text)
}
