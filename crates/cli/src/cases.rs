//! `gridstep cases`: write the Blocks test set to a folder.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use gridstep_grid::marking::{DEFAULT_SEED, test_files};

use crate::{CommandError, files, output};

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
        let set = test_files(self.seed);
        files::make_empty_folder(&self.folder)?;
        files::fill_folder(&self.folder, &set)?;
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
