//! Objects, each with its own bytes and a note of which were never set.

use std::collections::VecDeque;
use std::ops::Range;

use super::{Lookout, Touch, Word, overlap};
use crate::program::{Bits, Pc, Scalar, pointer};

const HEAP_LIMIT: usize = 64 << 20;
const STACK_LIMIT: usize = 8 << 20;

/// The least that an object counts for, which keeps their number within the slots.
const LEAST_BLOCK: usize = 48;
const LEAST_LOCAL: usize = 16;

/// How many ended objects wait before a slot is used again, so that findings can name them.
const RESTING_SLOTS: usize = 64;

/// An ended object's buffers are kept for the next if they are no larger than this.
const KEPT_CAPACITY: usize = 128;

/// A mark is 0 for a byte that is set, [`Word::EXPLAINED`], this, or from the next on an index
/// into [`Memory::origins`].
const NEVER_SET: u8 = 2;

/// From here on, a mark is an index into [`Memory::unset_masks`]. Only a bit-field finds such a byte unset.
const PARTLY_SET: u8 = 192;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Nothing,
    /// A variable that lasts for the run, by its index in the program.
    Variable(usize),
    /// A variable of a call.
    Local(usize),
    Text,
    /// With the instruction that asked for it.
    Heap(Pc),
    Library(&'static str),
}

#[derive(Clone, Debug, Default)]
pub struct Object {
    tag: u32,
    pub kind: Kind,
    /// The instruction that ended it. It then has no bytes, so every access misses.
    pub ended: Option<Pc>,
    pub bytes: Vec<u8>,
    /// One for each byte, or none if all have always been set.
    marks: Vec<u8>,
}

impl Object {
    pub fn address(&self) -> u64 {
        pointer::to_object(self.tag)
    }

    pub fn is_set(&self, position: usize) -> bool {
        (self.marks.get(position)).is_none_or(|&mark| mark == 0 || mark >= PARTLY_SET)
    }

    pub fn first_unset(&self, range: Range<usize>) -> Option<usize> {
        let marks = self.marks.get(range.clone())?;
        // With no early exit, the usual answer is found many bytes at a time.
        let (words, rest) = marks.as_chunks();
        let words = words.iter().map(|&word| u64::from_ne_bytes(word));
        let all = words.chain(rest.iter().map(|&mark| mark.into()));
        (all.fold(0, |all, marks| all | marks) != 0).then_some(())?;
        range.into_iter().find(|&position| !self.is_set(position))
    }

    /// The bytes from an address on, if there are that many.
    pub fn range(&self, address: u64, size: usize) -> Option<Range<usize>> {
        let start = pointer::position(address);
        let end = start.checked_add(size)?;
        (end <= self.bytes.len()).then_some(start..end)
    }

    /// All the bytes from an address on, which are none if it is outside.
    pub fn bytes_from(&self, address: u64) -> &[u8] {
        self.bytes
            .get(pointer::position(address)..)
            .unwrap_or_default()
    }

    fn mark(&mut self, range: Range<usize>, mark: u8) {
        if mark != 0 {
            self.marks.resize(self.bytes.len(), 0);
        }
        self.marks.get_mut(range).unwrap_or_default().fill(mark);
    }
}

#[derive(Clone)]
pub struct Memory {
    objects: Vec<Object>,
    /// Slots to use again. Those of the heap stay so, which tells what a stale pointer was to.
    ended_locals: VecDeque<u32>,
    ended_blocks: VecDeque<u32>,
    heap_used: usize,
    stack_used: usize,
    lasting_bytes: usize,
    /// The flaws of the unset values that have been stored.
    origins: Vec<u32>,
    /// The unset bits of the bytes in which only some bit-fields have been set.
    unset_masks: Vec<u32>,
    garbage: Option<u64>,
    watched: Vec<Range<u64>>,
    sees_rewrites: bool,
    /// The last change to watched memory, other than by [`Memory::store`].
    pub touch: Option<Touch>,
}

impl Memory {
    pub fn new(garbage: Option<u64>) -> Memory {
        Memory {
            objects: vec![Object::default()],
            ended_locals: VecDeque::new(),
            ended_blocks: VecDeque::new(),
            heap_used: 0,
            stack_used: 0,
            lasting_bytes: 0,
            origins: Vec::new(),
            unset_masks: Vec::new(),
            garbage,
            watched: Vec::new(),
            sees_rewrites: false,
            touch: None,
        }
    }

    pub fn watch(&mut self, lookout: &Lookout) {
        self.watched.clone_from(&lookout.addresses);
        (self.sees_rewrites, self.touch) = (lookout.sees_rewrites, None);
    }

    /// One range that covers all the watched memory, and the stores that begin before it and reach in.
    pub fn watched_span(&self) -> Range<u64> {
        let ranges = self.watched.iter().cloned();
        let all = ranges.reduce(|all, next| all.start.min(next.start)..all.end.max(next.end));
        all.map_or(0..0, |all| {
            all.start.saturating_sub(size_of::<u64>() as u64 - 1)..all.end
        })
    }

    /// Whether the lookout is to see this store.
    #[inline(never)]
    pub fn notices(&self, address: u64, scalar: Scalar, bits: u64) -> bool {
        let stored = Some(scalar.decode(scalar.encode(bits)));
        self.is_watched(address, scalar.size())
            && (self.sees_rewrites || self.load_scalar(address, scalar) != stored)
    }

    #[inline(never)]
    fn is_watched(&self, address: u64, size: usize) -> bool {
        let addresses = address..address.saturating_add(size as u64);
        self.watched.iter().any(|own| overlap(own, &addresses))
    }

    /// Every change to an object's bytes must call this, but for a [`Memory::store`] that is not watched.
    #[inline(always)]
    fn note_touch(&mut self, address: u64, size: usize, is_write: bool) {
        if !self.watched.is_empty() && self.is_watched(address, size) {
            let addresses = address..address + size as u64;
            self.touch = Some(Touch {
                addresses,
                is_write,
            });
        }
    }

    pub fn size(&self) -> usize {
        size_of_val(&self.objects[..]) + self.lasting_bytes + 2 * (self.heap_used + self.stack_used)
    }

    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.objects[1..]
            .iter()
            .filter(|object| object.ended.is_none())
    }

    /// The latest object in an address's slot, which may have replaced the address's own.
    pub fn occupant(&self, address: u64) -> Option<&Object> {
        self.objects.get(pointer::slot(address))
    }

    /// The object of an address, even if it has ended.
    #[inline(always)]
    pub fn remembered(&self, address: u64) -> Option<&Object> {
        let object = self.objects.get(pointer::slot(address))?;
        (object.tag == pointer::tag(address)).then_some(object)
    }

    pub fn live(&self, address: u64) -> Option<&Object> {
        let object = self.remembered(address)?;
        (object.ended.is_none() && object.kind != Kind::Nothing).then_some(object)
    }

    #[inline(always)]
    fn writable(&mut self, address: u64) -> Option<&mut Object> {
        let object = self.objects.get_mut(pointer::slot(address))?;
        (object.tag == pointer::tag(address) && !matches!(object.kind, Kind::Text))
            .then_some(object)
    }

    pub fn can_write(&self, address: u64, size: usize) -> bool {
        let object = self
            .live(address)
            .filter(|object| object.kind != Kind::Text);
        object.is_some_and(|object| object.range(address, size).is_some())
    }

    /// What an unset value holds. This is SplitMix64.
    pub fn garbage(&mut self) -> u64 {
        let Some(state) = &mut self.garbage else {
            return 0;
        };
        *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (*state ^ *state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn add_lasting(&mut self, kind: Kind, bytes: Vec<u8>) -> u64 {
        let tag = self.objects.len() as u32;
        self.lasting_bytes += bytes.len();
        self.objects.push(Object {
            tag,
            kind,
            bytes,
            ..Object::default()
        });
        pointer::to_object(tag)
    }

    /// A local or a block of the heap, all unset. `None` if there is no room.
    pub fn allocate(&mut self, kind: Kind, size: u64) -> Option<u64> {
        let size = self.charge(kind, size)?;
        let ended = self.ended(kind);
        let rested = (ended.len() > RESTING_SLOTS).then(|| ended.pop_front());
        let slot = match rested.flatten() {
            Some(slot) => slot as usize,
            None if self.objects.len() + RESTING_SLOTS >= pointer::SLOT_LIMIT => return None,
            None => {
                self.add_lasting(kind, Vec::new());
                self.objects.len() - 1
            }
        };
        let object = &mut self.objects[slot];
        if object.ended.take().is_some() {
            object.tag = pointer::next_tag(object.tag);
        }
        object.kind = kind;
        let address = object.address();
        self.forget(address, size);
        Some(address)
    }

    /// Makes a local unset, at a new size. `None` if there is no room.
    pub fn resize(&mut self, address: u64, size: u64) -> Option<()> {
        let object = self.live(address)?;
        let (kind, old) = (object.kind, object.bytes.len());
        self.refund(kind, old);
        let size = self.charge(kind, size)?;
        self.objects[pointer::slot(address)].bytes.shrink_to(size);
        self.objects[pointer::slot(address)].marks.shrink_to(size);
        self.forget(address, size);
        Some(())
    }

    /// Makes a live object `size` unset bytes.
    pub fn forget(&mut self, address: u64, size: usize) {
        let slot = pointer::slot(address);
        let mut bytes = std::mem::take(&mut self.objects[slot].bytes);
        bytes.clear();
        bytes.resize(size, 0);
        if self.garbage.is_some() {
            for chunk in bytes.chunks_mut(8) {
                chunk.copy_from_slice(&self.garbage().to_le_bytes()[..chunk.len()]);
            }
        }
        let object = &mut self.objects[slot];
        object.bytes = bytes;
        object.marks.clear();
        object.marks.resize(size, NEVER_SET);
        self.note_touch(address, size, false);
    }

    /// Ends a live local or block.
    pub fn release(&mut self, address: u64, pc: Pc) {
        let slot = pointer::slot(address);
        let object = &mut self.objects[slot];
        let (kind, size) = (object.kind, object.bytes.len());
        object.ended = Some(pc);
        for buffer in [&mut object.bytes, &mut object.marks] {
            buffer.clear();
            if buffer.capacity() > KEPT_CAPACITY {
                *buffer = Vec::new();
            }
        }
        self.note_touch(address, size, false);
        self.refund(kind, size);
        self.ended(kind).push_back(slot as u32);
    }

    fn ended(&mut self, kind: Kind) -> &mut VecDeque<u32> {
        match kind {
            Kind::Heap(_) => &mut self.ended_blocks,
            _ => &mut self.ended_locals,
        }
    }

    /// The bytes in use, their limit, and the least that an object counts for.
    fn account(&mut self, kind: Kind) -> (&mut usize, usize, usize) {
        match kind {
            Kind::Heap(_) => (&mut self.heap_used, HEAP_LIMIT, LEAST_BLOCK),
            _ => (&mut self.stack_used, STACK_LIMIT, LEAST_LOCAL),
        }
    }

    fn charge(&mut self, kind: Kind, size: u64) -> Option<usize> {
        let (used, limit, least) = self.account(kind);
        let size = usize::try_from(size).ok().filter(|&size| size <= limit)?;
        (*used + size.max(least) <= limit).then(|| *used += size.max(least))?;
        Some(size)
    }

    fn refund(&mut self, kind: Kind, size: usize) {
        let (used, _, least) = self.account(kind);
        *used -= size.max(least);
    }

    /// The bytes at an address, if they are all there and all set.
    #[inline(always)]
    pub fn load<const SIZE: usize>(&self, address: u64) -> Option<[u8; SIZE]> {
        let object = self.remembered(address)?;
        let range = object.range(address, SIZE)?;
        match object.marks.get(range.clone()).and_then(<[u8]>::as_array) {
            Some(&marks) if marks != [0; SIZE] => None,
            _ => object.bytes[range].as_array().copied(),
        }
    }

    /// Sets the bytes at an address, if they are all there and can be written.
    #[inline(always)]
    pub fn store<const SIZE: usize>(&mut self, address: u64, bytes: [u8; SIZE]) -> Option<()> {
        let object = self.writable(address)?;
        let range = object.range(address, SIZE)?;
        // A copy between slices would be a call in the page, where the optimiser goes for size.
        *object.bytes[range.clone()].as_mut_array()? = bytes;
        if let Some(marks) = object.marks.get_mut(range).and_then(<[u8]>::as_mut_array) {
            *marks = [0; SIZE];
        }
        Some(())
    }

    #[inline(always)]
    pub fn load_scalar(&self, address: u64, scalar: Scalar) -> Option<u64> {
        Some(match scalar {
            Scalar::I8 => i8::from_le_bytes(self.load(address)?) as u64,
            Scalar::U8 => u8::from_le_bytes(self.load(address)?).into(),
            Scalar::I16 | Scalar::U16 => {
                scalar.decode(u16::from_le_bytes(self.load(address)?).into())
            }
            Scalar::I32 | Scalar::U32 | Scalar::F32 => {
                scalar.decode(u32::from_le_bytes(self.load(address)?).into())
            }
            Scalar::I64 | Scalar::U64 | Scalar::F64 => u64::from_le_bytes(self.load(address)?),
        })
    }

    #[inline(always)]
    pub fn store_scalar(&mut self, address: u64, scalar: Scalar, bits: u64) -> Option<()> {
        match scalar {
            Scalar::I8 | Scalar::U8 => self.store(address, [bits as u8]),
            Scalar::I16 | Scalar::U16 => self.store(address, (bits as u16).to_le_bytes()),
            Scalar::I32 | Scalar::U32 | Scalar::F32 => {
                self.store(address, (scalar.encode(bits) as u32).to_le_bytes())
            }
            Scalar::I64 | Scalar::U64 | Scalar::F64 => self.store(address, bits.to_le_bytes()),
        }
    }

    /// Up to 16 bytes as a number, and their flaw, which is `never_set` if they have no other.
    pub fn read(&self, address: u64, size: usize, never_set: u32) -> Option<(u128, u32)> {
        let object = self.live(address)?;
        let range = object.range(address, size)?;
        let mut bytes = [0; 16];
        bytes[..size].copy_from_slice(&object.bytes[range.clone()]);
        Some((
            u128::from_le_bytes(bytes),
            self.flaw(object, range, never_set),
        ))
    }

    pub fn flaw(&self, object: &Object, range: Range<usize>, never_set: u32) -> u32 {
        let marks = object.marks.get(range).unwrap_or_default();
        let marks = marks.iter().copied().filter(|&mark| mark < PARTLY_SET);
        match marks.max().unwrap_or(0) {
            NEVER_SET => never_set,
            mark if mark < NEVER_SET => mark.into(),
            mark => self.origins[usize::from(mark - NEVER_SET - 1)],
        }
    }

    /// Fills `size` bytes that have the given flaw, if they are all there and can be written.
    pub fn write(
        &mut self,
        address: u64,
        size: usize,
        flaw: u32,
        fill: impl FnOnce(&mut [u8]),
    ) -> Option<()> {
        let mark = match flaw {
            ..=Word::EXPLAINED => flaw as u8,
            _ => mark_for(flaw, &mut self.origins, NEVER_SET + 1..PARTLY_SET).unwrap_or(NEVER_SET),
        };
        let object = self.writable(address)?;
        let range = object.range(address, size)?;
        fill(&mut object.bytes[range.clone()]);
        object.mark(range, mark);
        self.note_touch(address, size, true);
        Some(())
    }

    fn unset_bits(&self, address: u64, size: usize) -> Option<u128> {
        let object = self.live(address)?;
        let marks = object.marks.get(object.range(address, size)?);
        let mask = |&mark: &u8| match mark {
            0 => 0,
            PARTLY_SET.. => self.unset_masks[usize::from(mark - PARTLY_SET)],
            _ => 0xFF,
        };
        let masks = marks.unwrap_or_default().iter().map(mask);
        Some(masks.rfold(0, |all, mask| all << 8 | u128::from(mask)))
    }

    /// As [`Memory::read`], for a bit-field.
    pub fn read_field(&self, address: u64, field: Bits, never_set: u32) -> Option<Word> {
        let (raw, flaw) = self.read(address, field.size(), never_set)?;
        let is_set = field.extract(self.unset_bits(address, field.size())?) == 0;
        Some(Word {
            bits: field.extract(raw),
            flaw: if flaw != 0 || is_set { flaw } else { never_set },
        })
    }

    pub fn write_field(&mut self, address: u64, field: Bits, word: Word) -> Option<()> {
        let size = field.size();
        let raw = field.insert(self.read(address, size, 0)?.0, word.bits);
        let own = word.origin().map_or(0, |_| u64::MAX);
        let unset = field.insert(self.unset_bits(address, size)?, own);
        self.write(address, size, 0, |bytes| {
            bytes.copy_from_slice(&raw.to_le_bytes()[..size])
        })?;
        for (at, &mask) in (pointer::position(address)..).zip(&unset.to_le_bytes()[..size]) {
            let mark = (mask != 0)
                .then(|| mark_for(mask.into(), &mut self.unset_masks, PARTLY_SET..u8::MAX));
            self.writable(address)?
                .mark(at..at + 1, mark.flatten().unwrap_or(0));
        }
        Some(())
    }

    /// Copies bytes with their marks. Those from outside the source's object are unset.
    pub fn copy(&mut self, to: u64, from: u64, size: usize) -> Option<()> {
        let target = self.writable(to)?.range(to, size)?;
        let source = self.remembered(from)?;
        let start = pointer::offset(from);
        let inside = |offset: i64| offset.clamp(0, source.bytes.len() as i64) as usize;
        let present = inside(start)..inside(start + size as i64);
        let bytes = source.bytes[present.clone()].to_vec();
        let marks = source.marks.get(present).unwrap_or_default();
        let marks = marks.iter().any(|&mark| mark != 0).then(|| marks.to_vec());

        let object = self.writable(to)?;
        if bytes.len() < size {
            object.bytes[target.clone()].fill(0);
            object.mark(target.clone(), Word::EXPLAINED as u8);
        }
        let first = target.start + (-start).clamp(0, size as i64) as usize;
        let copied = first..first + bytes.len();
        object.bytes[copied.clone()].copy_from_slice(&bytes);
        object.mark(copied.clone(), u8::from(marks.is_some()));
        if let Some(marks) = marks {
            object.marks[copied].copy_from_slice(&marks);
        }
        self.note_touch(to, size, true);
        Some(())
    }
}

/// The mark that stands for a value in a table, which gains the value unless it has used up its `marks`.
fn mark_for(value: u32, table: &mut Vec<u32>, mut marks: Range<u8>) -> Option<u8> {
    let known = table.iter().position(|&own| own == value);
    let mark = marks.nth(known.unwrap_or(table.len()))?;
    table.extend(known.is_none().then_some(value));
    Some(mark)
}
