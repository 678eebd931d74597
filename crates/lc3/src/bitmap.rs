//! PennSim's bitmap display, which is ordinary memory that is shown a word to a pixel, row by row.
//!
//! ```
//! use gridstep_lc3::bitmap;
//!
//! assert_eq!(bitmap::ADDRESSES, 0xC000..0xFE00);
//! assert_eq!(bitmap::colour(0x7C10), [255, 0, 132]);
//! ```

use std::ops::Range;

pub const WIDTH: u16 = 128;
pub const HEIGHT: u16 = 124;
pub const ADDRESSES: Range<u16> = 0xC000..0xC000 + WIDTH * HEIGHT;

/// A pixel's red, green and blue, each from 0 to 255. The word holds five bits of each, and its
/// top bit is not used.
pub fn colour(word: u16) -> [u8; 3] {
    [10, 5, 0].map(|shift| {
        let level = (word >> shift & 0x1F) as u8;
        level << 3 | level >> 2
    })
}
