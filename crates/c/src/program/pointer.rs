//! What the 64 bits of a pointer mean.
//!
//! The high half is a tag: an object's slot, and how often that slot has been used, so that a
//! pointer to an object that has ended does not reach the next. The low half is an offset, counted
//! from its middle so that a pointer can go before its object and come back.

const SLOT_BITS: u32 = 21;
const START: u32 = 1 << 31;

/// Slot 0 holds no object, so tags that name it are free for `NULL` and for functions.
const FUNCTION_TAG: u32 = 1 << SLOT_BITS;

pub const SLOT_LIMIT: usize = 1 << SLOT_BITS;

pub fn to_object(tag: u32) -> u64 {
    u64::from(tag) << 32 | u64::from(START)
}

pub fn to_function(index: usize) -> u64 {
    to_object(FUNCTION_TAG) + index as u64
}

pub fn function(pointer: u64) -> Option<usize> {
    (tag(pointer) == FUNCTION_TAG).then_some(position(pointer))
}

#[inline(always)]
pub fn tag(pointer: u64) -> u32 {
    (pointer >> 32) as u32
}

#[inline(always)]
pub fn slot(pointer: u64) -> usize {
    tag(pointer) as usize % SLOT_LIMIT
}

/// The tag of the next object in the same slot. Its top bit stays clear.
pub fn next_tag(tag: u32) -> u32 {
    (tag + (1 << SLOT_BITS)) & (u32::MAX >> 1)
}

pub fn offset(pointer: u64) -> i64 {
    i64::from((pointer as u32 ^ START) as i32)
}

/// The offset as an index, which is beyond every object if the offset is negative.
#[inline(always)]
pub fn position(pointer: u64) -> usize {
    (pointer as u32 ^ START) as usize
}

/// Adds `index * stride` bytes. However far that goes, it never arrives in another object.
#[inline(always)]
pub fn advance(pointer: u64, index: i64, stride: i32) -> u64 {
    let distance = index.clamp(-(1 << 32), 1 << 32).wrapping_mul(stride.into());
    let moved = pointer.wrapping_add_signed(distance);
    if tag(moved) == tag(pointer) || slot(pointer) == 0 {
        moved
    } else if distance < 0 {
        pointer & !0xffff_ffff
    } else {
        pointer | 0xffff_0000
    }
}
