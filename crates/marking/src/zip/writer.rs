//! Makes zips.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, ZipArchiveWriter};

/// The start of 1980, which is the earliest that a zip can hold.
const EARLIEST: u64 = 315_532_800_000;

/// A zip of these paths and contents. It has no real date, so the same files give the same bytes.
pub fn write(files: &[(String, impl AsRef<[u8]>)]) -> io::Result<Vec<u8>> {
    Writer::new(EARLIEST).finish_with(files)
}

/// Makes a zip a file at a time, and keeps only the packed bytes.
pub struct Writer {
    archive: ZipArchiveWriter<Vec<u8>>,
    date: UtcDateTime,
}

impl Writer {
    /// Its files are dated `now`, in milliseconds since 1970.
    pub fn new(now: u64) -> Writer {
        Writer {
            archive: ZipArchiveWriter::new(Vec::new()),
            date: UtcDateTime::from_unix((now / 1000) as i64),
        }
    }

    pub fn add(&mut self, path: &str, bytes: &[u8]) -> io::Result<()> {
        self.add_with_mode(path, bytes, 0o100_644)
    }

    /// Adds a file that can be run once it is unpacked.
    pub fn add_program(&mut self, path: &str, bytes: &[u8]) -> io::Result<()> {
        self.add_with_mode(path, bytes, 0o100_755)
    }

    fn add_with_mode(&mut self, path: &str, bytes: &[u8], mode: u32) -> io::Result<()> {
        let file = (self.archive.new_file(path))
            .compression_method(CompressionMethod::DEFLATE)
            .last_modified(self.date)
            // Without these the zip says that it is from MS-DOS, and `unzip` garbles UTF-8 names.
            .unix_permissions(mode);
        let (mut entry, config) = file.start().map_err(io::Error::other)?;
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
        writer.write_all(bytes)?;
        let (encoder, descriptor) = writer.finish().map_err(io::Error::other)?;
        encoder.finish()?;
        entry.finish(descriptor).map_err(io::Error::other)?;
        Ok(())
    }

    pub fn finish(self) -> io::Result<Vec<u8>> {
        self.archive.finish().map_err(io::Error::other)
    }

    pub fn finish_with(mut self, files: &[(String, impl AsRef<[u8]>)]) -> io::Result<Vec<u8>> {
        for (path, contents) in files {
            self.add(path, contents.as_ref())?;
        }
        self.finish()
    }
}
