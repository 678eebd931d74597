//! Zips. One is listed without being unpacked, and an entry is unpacked a piece at a time.

mod writer;

use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::Arc;

use bytes::Bytes;
use flate2::read::DeflateDecoder;
use oem_cp::code_table::DECODING_TABLE_CP437;
use oem_cp::decode_string_complete_table;
use rawzip::extra_fields::ExtraFieldId;
use rawzip::{
    CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipFileHeaderRecord, ZipSliceArchive,
};

use crate::Refusal;
use crate::file::{Contents, File};
pub use writer::{Writer, write};

/// The entries, with `folder` before each path. It stops as soon as there are more than `limit`.
pub(crate) fn list(zip: Bytes, folder: &str, limit: usize) -> Result<Vec<File>, Refusal> {
    let archive = Arc::new(ZipArchive::from_slice(zip).map_err(|_| Refusal::NotAZip)?);
    let mut files = Vec::new();
    for entry in archive.entries() {
        if files.len() == limit || archive.entries_hint() > limit as u64 {
            return Err(Refusal::TooManyFiles { limit });
        }
        let entry = entry.map_err(|_| Refusal::DamagedZip)?;
        let contents = match entry.compression_method() {
            _ if entry.flags().is_encrypted() => Contents::Unreadable(Refusal::EncryptedZip),
            method @ (CompressionMethod::STORE | CompressionMethod::DEFLATE) => {
                Contents::Zipped(ZippedFile {
                    archive: archive.clone(),
                    place: entry.wayfinder(),
                    checksum: entry.crc32(),
                    is_deflated: method == CompressionMethod::DEFLATE,
                })
            }
            _ => Contents::Unreadable(Refusal::UnknownCompression),
        };
        let path = format!("{folder}{}", path_of(&entry));
        files.push(File::with(&path, entry.uncompressed_size_hint(), contents));
    }
    Ok(files)
}

/// The Unicode Path field has a version and a checksum before the name. A name that is not UTF-8 is
/// in code page 437. The flag for UTF-8 is not asked, since a Mac does not set it.
fn path_of(entry: &ZipFileHeaderRecord) -> String {
    let mut fields = entry.extra_fields();
    let unicode = fields.find(|(id, _)| *id == ExtraFieldId::INFO_ZIP_UNICODE_PATH);
    let own = entry.file_path();
    let name = (unicode.and_then(|(_, data)| data.get(5..))).unwrap_or(own.as_ref());
    String::from_utf8(name.into())
        .unwrap_or_else(|_| decode_string_complete_table(name, &DECODING_TABLE_CP437))
}

/// A file that is still in its zip.
#[derive(Clone)]
pub(crate) struct ZippedFile {
    archive: Arc<ZipSliceArchive<Bytes>>,
    place: ZipArchiveEntryWayfinder,
    pub checksum: u32,
    is_deflated: bool,
}

pub(crate) struct Unpacking {
    /// It fails as soon as it has given more than the size that the zip states, or a wrong checksum.
    reader: Box<dyn Read + Send + Sync>,
    bytes: Vec<u8>,
}

/// The most that one step unpacks.
const PIECE: usize = 128 << 10;

impl Unpacking {
    pub fn new(entry: &ZippedFile) -> Result<Unpacking, Refusal> {
        let found = (entry.archive.get_entry(entry.place)).map_err(|_| Refusal::DamagedZip)?;
        let packed = Cursor::new(entry.archive.get_ref().slice_ref(found.data()));
        let reader: Box<dyn Read + Send + Sync> = match entry.is_deflated {
            true => Box::new(found.verifying_reader(DeflateDecoder::new(Pausing {
                reader: packed,
                has_just_read: false,
            }))),
            false => Box::new(found.verifying_reader(packed)),
        };
        Ok(Unpacking {
            reader,
            bytes: Vec::new(),
        })
    }

    pub fn finish(mut self) -> Result<Bytes, Refusal> {
        loop {
            if let Some(bytes) = self.step()? {
                return Ok(bytes);
            }
        }
    }

    /// Gives the bytes once they are all there.
    pub fn step(&mut self) -> Result<Option<Bytes>, Refusal> {
        let mut piece = self.reader.by_ref().take(PIECE as u64);
        match piece.read_to_end(&mut self.bytes) {
            Ok(PIECE) => Ok(None),
            Ok(_) => Ok(Some(std::mem::take(&mut self.bytes).into())),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(None),
            Err(_) => Err(Refusal::DamagedZip),
        }
    }
}

/// Ends a step after each read of packed bytes. Without it, megabytes that unpack to nothing would
/// all be read in one step.
struct Pausing<R> {
    reader: R,
    has_just_read: bool,
}

impl<R: Read> Read for Pausing<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if std::mem::take(&mut self.has_just_read) {
            return Err(ErrorKind::WouldBlock.into());
        }
        let count = self.reader.read(buffer)?;
        self.has_just_read = count > 0;
        Ok(count)
    }
}
