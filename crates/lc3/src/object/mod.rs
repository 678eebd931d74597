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
pub(crate) use read::{LC3TOOLS_MAGIC, format_of_words, read_lc3tools, read_obj, read_words};
pub use write::{write_bin, write_hex, write_listing, write_obj, write_sym};

/// The extensions of the files that an assembler writes from a source.
pub const EXTENSIONS: [&str; 5] = ["obj", "hex", "bin", "sym", "lst"];
