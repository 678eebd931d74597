//! Lists a zip without unpacking it, and unpacks one entry a piece at a time.

use std::ops::Range;

use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::inflate_flags::{
    TINFL_FLAG_HAS_MORE_INPUT, TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF,
};
use miniz_oxide::inflate::core::{DecompressorOxide, decompress};
use rawzip::{CompressionMethod, Crc32, ZipArchive};

use super::file::{Bytes, Contents, File};

/// An entry's bytes as they lie in its zip.
#[derive(Clone)]
pub(super) struct Packed {
    zip: Bytes,
    range: Range<usize>,
    is_deflated: bool,
    checksum: u32,
}

pub(super) struct Unpacking {
    /// Its range is what is still to be read.
    packed: Packed,
    size: usize,
    inflater: Box<DecompressorOxide>,
    bytes: Vec<u8>,
    checksum: Crc32,
}

/// The most that one step reads, and the most that it writes.
const PIECE: usize = 128 << 10;
const DAMAGED: &str = "the zip is damaged, so make it again";

/// The entries, with `folder` before each path.
pub(super) fn list(zip: &Bytes, folder: &str, most: usize) -> Result<Vec<File>, String> {
    let archive =
        ZipArchive::from_slice(&zip[..]).map_err(|_| "it is not a zip, or is cut short")?;
    let mut files = Vec::new();
    for entry in archive.entries() {
        if files.len() == most || archive.entries_hint() > most as u64 {
            return Err(format!("it holds more than the limit of {most} files"));
        }
        let entry = entry.map_err(|_| DAMAGED)?;
        let method = entry.compression_method();
        let contents = match archive.get_entry(entry.wayfinder()) {
            _ if entry.flags().is_encrypted() => Contents::Unreadable("the zip has a password"),
            _ if method != CompressionMethod::STORE && method != CompressionMethod::DEFLATE => {
                Contents::Unreadable("the zip uses a compression other than Deflate")
            }
            Ok(found) => {
                let (start, end) = found.compressed_data_range();
                Contents::Packed(Packed {
                    zip: zip.clone(),
                    range: start as usize..end as usize,
                    is_deflated: method == CompressionMethod::DEFLATE,
                    checksum: entry.crc32(),
                })
            }
            Err(_) => Contents::Unreadable(DAMAGED),
        };
        let path = format!(
            "{folder}{}",
            gridstep_text::decode(entry.file_path().as_ref())
        );
        files.push(File::with(&path, entry.uncompressed_size_hint(), contents));
    }
    Ok(files)
}

impl Unpacking {
    /// `size` is what the zip claims, and has been checked against a limit. More is never written.
    pub fn new(packed: &Packed, size: u64) -> Unpacking {
        Unpacking {
            packed: packed.clone(),
            size: size as usize,
            inflater: Box::default(),
            bytes: Vec::with_capacity(size as usize + 1),
            checksum: Crc32::new(),
        }
    }

    /// Gives the bytes once they are all there.
    pub fn step(&mut self) -> Result<Option<Bytes>, String> {
        let Packed {
            zip,
            range,
            is_deflated,
            checksum,
        } = &mut self.packed;
        let input = &zip[range.start..range.end.min(range.start + PIECE)];
        let from = self.bytes.len();
        let (read, is_done) = if *is_deflated {
            // One byte too many shows that the zip lied about the size.
            self.bytes.resize((from + PIECE).min(self.size + 1), 0);
            let flags = TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF | TINFL_FLAG_HAS_MORE_INPUT;
            let (status, read, written) =
                decompress(&mut self.inflater, input, &mut self.bytes, from, flags);
            self.bytes.truncate(from + written);
            let is_stuck = read + written == 0 && status != TINFLStatus::Done;
            if is_stuck || (status as i8) < 0 {
                return Err(DAMAGED.into());
            }
            (read, status == TINFLStatus::Done)
        } else {
            self.bytes.extend(input);
            (input.len(), input.len() == range.len())
        };
        range.start += read;
        self.checksum.update(&self.bytes[from..]);
        let is_whole = self.bytes.len() == self.size && self.checksum.checksum() == *checksum;
        match is_done {
            true if is_whole => Ok(Some(std::mem::take(&mut self.bytes).into())),
            false if self.bytes.len() <= self.size => Ok(None),
            _ => Err(DAMAGED.into()),
        }
    }
}
