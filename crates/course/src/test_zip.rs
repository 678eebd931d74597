//! The Blocks test set as one file to download.

use std::io::Write;

use gridstep_grid::marking;
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter};

/// A zip archive of [`marking::test_files`]. The same seed gives the same bytes.
pub fn test_zip(seed: u32) -> Vec<u8> {
    let archive = || -> Result<Vec<u8>, rawzip::Error> {
        let mut archive = ZipArchiveWriter::new(Vec::new());
        for (path, text) in marking::test_files(seed) {
            let file = archive.new_file(&*path);
            let (mut entry, _) = file
                .compression_method(CompressionMethod::DEFLATE)
                .start()?;
            entry.write_all(&miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 6))?;
            let checksum = rawzip::crc32(text.as_bytes());
            entry.finish(DataDescriptorOutput::new(checksum, text.len() as u64))?;
        }
        archive.finish()
    };
    // `expect` would add the error's `Debug` code to the page.
    archive().unwrap_or_else(|_| unreachable!("writing short names to memory cannot fail"))
}
