//! Object files, symbol tables and listings. [`Unit::read`](crate::Unit::read) reads them back.
//!
//! ```
//! use gridstep_lc3::{assemble, object};
//!
//! let assembly = assemble(".ORIG x3000\nHALT\n.END");
//! assert_eq!(object::write_obj(&assembly.blocks[0]), [0x30, 0x00, 0xF0, 0x25]);
//! assert_eq!(object::write_hex(&assembly.blocks[0]), "3000\nF025\n");
//! ```

mod read;
mod write;

pub use read::is_plainly_words;
pub(crate) use read::{format_of_words, read_lc3tools, read_obj, read_words};
pub use write::{write_bin, write_hex, write_lc3tools, write_listing, write_obj, write_sym};

/// How an object file of lc3tools starts. Its version follows.
pub(crate) const LC3TOOLS_MAGIC: &[u8] = &[0x1C, 0x30, 0x15, 0xC0, 0x01];
const LC3TOOLS_VERSION: &[u8] = &[1, 1];

/// The extensions of the files that an assembler writes from a source.
pub const EXTENSIONS: [&str; 5] = ["obj", "hex", "bin", "sym", "lst"];
