//! Blocks: runs a student's program on the test set, and shrinks a level that it fails.

use gridstep_grid::marking;

/// A zip archive of [`marking::test_files`]. The same seed gives the same bytes.
pub fn test_zip(seed: u32) -> Vec<u8> {
    gridstep_marking::zip::write(&marking::test_files(seed))
        .expect("writing short names to memory cannot fail")
}
