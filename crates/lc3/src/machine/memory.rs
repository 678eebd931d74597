//! The 65,536 words: flat for speed, and copied a page at a time for snapshots.

use std::ops::Range;
use std::sync::Arc;

use super::cpu::{Stamp, Word};
use super::op::Op;
use crate::asm::MEMORY_WORDS;
use crate::isa::{USER_MEMORY, device_name};
use crate::{Location, Program, WordKind};

/// Facts about an address. One test against a mask tells the usual access from all the others.
pub(super) type Flags = u8;
/// Set on every address, so that a mask with it sends every access down the slow path.
pub(super) const ANY: Flags = 1;
/// One of the program's instructions.
pub(super) const CODE: Flags = 2;
/// Known not to be an instruction.
pub(super) const DATA: Flags = 4;
pub(super) const PROTECTED: Flags = 8;
pub(super) const DEVICE: Flags = 16;
/// A run stops before this address, for a breakpoint or a goal.
pub(super) const MARK: Flags = 32;
/// May be an instruction, and has never been written. So it is the same in every snapshot, and its
/// [`Op`] holds whichever is restored.
pub(super) const DECODED: Flags = 64;

const PAGE_WORDS: usize = 256;
const PAGES: usize = MEMORY_WORDS / PAGE_WORDS;
/// Writes are noted by the row, so that to undo or list a few of them touches few words.
const ROW_WORDS: usize = 32;
const PAGE_ROWS: usize = PAGE_WORDS / ROW_WORDS;
const ROWS: usize = MEMORY_WORDS / ROW_WORDS;

type RowFlags = u8;
const CHANGED: RowFlags = 1;
/// Changed by the machine, and not only by an edit.
const WRITTEN: RowFlags = 2;
/// The trap table and the interrupt table, in which zero means "no routine".
pub(super) const TABLES_END: u16 = 0x0200;

pub(super) struct Memory {
    words: Box<[Word; MEMORY_WORDS]>,
    stamps: Box<[Stamp; MEMORY_WORDS]>,
    flags: Box<[Flags; MEMORY_WORDS]>,
    /// [`Op::CAREFUL`] wherever a word is marked or not [`DECODED`].
    ops: Box<[Op; MEMORY_WORDS]>,
    /// The most ops in a row that each lead on to the next.
    pub longest_stretch: u64,
    /// The last snapshot. Memory differs from it only in the dirty pages.
    base: Image,
    /// What has happened to each row since `base`. A page with a changed row is dirty.
    rows: [RowFlags; ROWS],
}

/// A copy of memory that shares its unchanged pages with other copies.
#[derive(Clone)]
pub(super) struct Image {
    pages: Arc<[Arc<Page>]>,
    latest: Stamp,
}

struct Page {
    words: [Word; PAGE_WORDS],
    stamps: [Stamp; PAGE_WORDS],
    latest: Stamp,
}

impl Memory {
    pub fn new(
        system: Option<&Program>,
        program: &Program,
        mut junk: impl FnMut() -> u16,
    ) -> Memory {
        let mut words = per_address(|address| match address {
            TABLES_END..0xFE00 => Word::unset(junk(), Location::Memory(address)),
            _ => Word::new(0),
        });
        let mut flags = per_address(|address| {
            let guard = if USER_MEMORY.contains(&address) {
                0
            } else {
                PROTECTED
            };
            ANY | DATA | guard
        });
        for address in (USER_MEMORY.end..=u16::MAX).filter(|&at| device_name(at).is_some()) {
            flags[usize::from(address)] |= DEVICE;
        }
        let mut ops = per_address(|_| Op::CAREFUL);
        let system_blocks = system
            .into_iter()
            .flat_map(Program::blocks)
            .map(|block| (block, 0));
        for (block, code) in system_blocks.chain(program.blocks().map(|block| (block, CODE))) {
            for ((address, &value), kind) in block.addresses().zip(&block.words).zip(&block.kinds) {
                let (word, role) = match kind {
                    WordKind::Instruction => (Word::new(value), code | DECODED),
                    WordKind::Data => (Word::new(value), DATA),
                    WordKind::Reserved => {
                        (Word::unset(value, Location::Memory(address as u16)), DATA)
                    }
                    WordKind::Unknown => (Word::new(value), DECODED),
                };
                words[address] = word;
                flags[address] = flags[address] & !(DATA | DECODED) | role;
                ops[address] = op_for(word, address as u16, role);
            }
        }
        let stamps = per_address(|_| Stamp::NEVER);
        let pages = (0..PAGES).map(|page| Page::copy(&words, &stamps, page));
        let base = Image::new(pages.collect());
        let stretches = ops.split(|op| !op.always_goes_on());
        Memory {
            longest_stretch: stretches.map(<[Op]>::len).max().unwrap_or(0) as u64,
            words,
            stamps,
            flags,
            ops,
            base,
            rows: [0; ROWS],
        }
    }

    #[inline(always)]
    pub fn get(&self, address: u16) -> Word {
        self.words[usize::from(address)]
    }

    #[inline(always)]
    pub fn op(&self, address: u16) -> &Op {
        &self.ops[usize::from(address)]
    }

    #[inline(always)]
    pub fn set(&mut self, address: u16, word: Word, stamp: Stamp) {
        if self.has(address, DECODED) {
            self.set_flag(address, DECODED, false);
        }
        let row = self.rows[usize::from(address) / ROW_WORDS];
        self.set_data(address, word, stamp);
        if stamp.address() == Stamp::EDIT {
            self.rows[usize::from(address) / ROW_WORDS] = row | CHANGED;
        }
    }

    /// Sets a word that is not [`DECODED`], for an instruction.
    #[inline(always)]
    pub fn set_data(&mut self, address: u16, word: Word, stamp: Stamp) {
        let address = usize::from(address);
        self.words[address] = word;
        self.stamps[address] = stamp;
        self.rows[address / ROW_WORDS] = CHANGED | WRITTEN;
    }

    #[inline(always)]
    pub fn has(&self, address: u16, mask: Flags) -> bool {
        self.flags[usize::from(address)] & mask != 0
    }

    pub fn set_flag(&mut self, address: u16, flag: Flags, is_on: bool) {
        let flags = &mut self.flags[usize::from(address)];
        *flags = if is_on { *flags | flag } else { *flags & !flag };
        self.ops[usize::from(address)] = op_for(self.words[usize::from(address)], address, *flags);
    }

    pub fn stamp(&self, address: u16) -> Stamp {
        self.stamps[usize::from(address)]
    }

    /// It may leave out a word that an edit set.
    pub fn written_since(&self, step: u64) -> Vec<u16> {
        let (mut addresses, last_before) = (Vec::with_capacity(16), Stamp::new(step, u16::MAX));
        let mut search = |words: Range<usize>| {
            let start = words.start;
            last_before.each_later(&self.stamps[words], |at| {
                addresses.push((start + at) as u16)
            });
        };
        if self.base.latest <= last_before {
            each_span_with(WRITTEN, &self.rows, search);
        } else {
            let may_be_later =
                |&page: &usize| self.is_dirty(page) || self.base.pages[page].latest > last_before;
            (0..PAGES)
                .filter(may_be_later)
                .map(words_of)
                .for_each(&mut search);
        }
        addresses
    }

    pub fn words(&self, start: u16, count: usize) -> &[Word] {
        &self.words[start.into()..][..count]
    }

    pub fn image(&mut self) -> Image {
        if (0..PAGES).any(|page| self.is_dirty(page)) {
            let pages = (0..PAGES).map(|page| match self.is_dirty(page) {
                true => Page::copy(&self.words, &self.stamps, page),
                false => Arc::clone(&self.base.pages[page]),
            });
            self.base = Image::new(pages.collect());
            self.rows.fill(0);
        }
        self.base.clone()
    }

    pub fn restore(&mut self, image: &Image) {
        let mut copy = |words: Range<usize>| {
            let (page, from) = (
                &image.pages[words.start / PAGE_WORDS],
                words.start % PAGE_WORDS,
            );
            let in_page = from..from + words.len();
            self.words[words.clone()].copy_from_slice(&page.words[in_page.clone()]);
            self.stamps[words].copy_from_slice(&page.stamps[in_page]);
        };
        each_span_with(CHANGED, &self.rows, &mut copy);
        if !Arc::ptr_eq(&image.pages, &self.base.pages) {
            let differs = |&page: &usize| !Arc::ptr_eq(&image.pages[page], &self.base.pages[page]);
            (0..PAGES).filter(differs).map(words_of).for_each(copy);
        }
        self.base = image.clone();
        self.rows.fill(0);
    }

    fn is_dirty(&self, page: usize) -> bool {
        self.rows.as_chunks().0[page] != [0; PAGE_ROWS]
    }
}

impl Image {
    fn new(pages: Arc<[Arc<Page>]>) -> Image {
        let latest = pages.iter().map(|page| page.latest).max();
        Image {
            latest: latest.unwrap_or(Stamp::NEVER),
            pages,
        }
    }

    /// Its size without the pages that it shares with `other`.
    pub fn bytes_beyond(&self, other: Option<&Image>) -> usize {
        let is_own = |&page: &usize| {
            other.is_none_or(|other| !Arc::ptr_eq(&self.pages[page], &other.pages[page]))
        };
        size_of_val(&*self.pages) + (0..PAGES).filter(is_own).count() * size_of::<Page>()
    }
}

impl Page {
    fn copy(
        words: &[Word; MEMORY_WORDS],
        stamps: &[Stamp; MEMORY_WORDS],
        index: usize,
    ) -> Arc<Page> {
        let stamps: [Stamp; PAGE_WORDS] = stamps.as_chunks().0[index];
        Arc::new(Page {
            words: words.as_chunks().0[index],
            latest: stamps
                .iter()
                .fold(Stamp::NEVER, |latest, &one| latest.max(one)),
            stamps,
        })
    }
}

/// Visits the words of each page from its first row with the flag to its last. It is quick where
/// few rows have it.
#[inline]
fn each_span_with(flag: RowFlags, rows: &[RowFlags; ROWS], mut visit: impl FnMut(Range<usize>)) {
    const GROUP: usize = 16;
    let flagged = |&page: &[RowFlags; PAGE_ROWS]| {
        u64::from_le_bytes(page) & u64::from_le_bytes([flag; PAGE_ROWS])
    };
    let groups = rows.as_chunks().0.as_chunks::<GROUP>().0;
    for (group, pages) in groups.iter().enumerate() {
        // With no early exit, a group is looked at all at once.
        if pages.iter().fold(0, |any, page| any | flagged(page)) == 0 {
            continue;
        }
        for (index, bits) in pages
            .iter()
            .map(flagged)
            .enumerate()
            .filter(|&(_, bits)| bits != 0)
        {
            let Range { start, end } = words_of(group * GROUP + index);
            let skipped = |zeros: u32| zeros as usize / 8 * ROW_WORDS;
            visit(start + skipped(bits.trailing_zeros())..end - skipped(bits.leading_zeros()));
        }
    }
}

fn words_of(page: usize) -> Range<usize> {
    page * PAGE_WORDS..(page + 1) * PAGE_WORDS
}

fn op_for(word: Word, address: u16, flags: Flags) -> Op {
    match flags & (DECODED | MARK) {
        DECODED => Op::decode(word, address),
        _ => Op::CAREFUL,
    }
}

/// Built on the heap, since a browser gives WebAssembly a small stack.
fn per_address<T>(value: impl FnMut(u16) -> T) -> Box<[T; MEMORY_WORDS]> {
    let values: Box<[T]> = (0..MEMORY_WORDS)
        .map(|address| address as u16)
        .map(value)
        .collect();
    values
        .try_into()
        .unwrap_or_else(|_| unreachable!("there is one for each address"))
}
