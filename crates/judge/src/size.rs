//! The refusal of something that is too large.

use gridstep_grid::InputError;

const MB: usize = 1 << 20;

/// Refuses `what` if its `bytes` pass `limit`, which is a whole number of megabytes.
pub fn check_size(what: &str, bytes: usize, limit: usize, help: &str) -> Result<(), InputError> {
    if bytes <= limit {
        return Ok(());
    }
    // Rounded up, so that the size never reads the same as the limit.
    let tenths = (bytes as u64 * 10).div_ceil(MB as u64);
    let size = format!("{}.{} MB", tenths / 10, tenths % 10);
    let message = format!("{what} is {size}, over the limit of {} MB", limit / MB);
    Err(InputError::new(message, help))
}
