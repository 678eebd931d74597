//! Loads and stores that are not plain: device registers, forbidden addresses, and code.

use super::checks::{Access, UnsetUse};
use super::cpu::{Stamp, Word};
use super::memory::{CODE, PROTECTED};
use super::{Event, Machine};
use crate::isa::{DDR, DSR, KBDR, KBSR, MCR, PSR};

const BIT_15: u16 = 0x8000;
/// The display is always ready.
pub(super) const DISPLAY_STATUS: u16 = BIT_15;

impl Machine {
    pub(super) fn peek_word(&self, address: u16) -> Word {
        Word::new(match address {
            KBSR => self.keyboard_status(),
            KBDR => self.keyboard_data(),
            DSR => DISPLAY_STATUS,
            PSR => self.state.cpu.psr(),
            MCR if self.state.halted => 0,
            MCR => BIT_15,
            _ => return self.memory.get(address),
        })
    }

    #[cold]
    #[inline(never)]
    pub(super) fn load_checked(&mut self, address: u16) -> Result<Word, Event> {
        let word = self.peek_checked(address)?;
        match address {
            _ if self.is_busy(address) => return Ok(Word::new(word.value() & !BIT_15)),
            KBSR => self.poll()?,
            KBDR => self.consume_key(),
            _ => {}
        }
        Ok(word)
    }

    /// Reads the pointer of `LDI` or `STI`. The instruction may still fail, so reading a device
    /// register here must have no side effect.
    #[cold]
    #[inline(never)]
    pub(super) fn peek_checked(&mut self, address: u16) -> Result<Word, Event> {
        self.check_access(address, Access::Read)?;
        Ok(self.peek_word(address))
    }

    #[cold]
    #[inline(never)]
    pub(super) fn store_checked(
        &mut self,
        address: u16,
        word: Word,
        stamp: Stamp,
    ) -> Result<(), Event> {
        self.check_access(address, Access::Write)?;
        if self.memory.has(address, CODE) {
            self.warn_overwrote_code(address)?;
        }
        if address == DDR && !word.is_set() {
            self.warn_unset(word, UnsetUse::Print)?;
        }
        if address == DDR {
            self.pass_character(DDR);
        }
        self.write(address, word, stamp);
        Ok(())
    }

    /// Writes with no checks, and with the effect that it has on a device.
    pub(super) fn write(&mut self, address: u16, word: Word, stamp: Stamp) {
        self.state.changes += u64::from(self.memory.get(address).value() != word.value());
        self.memory.set(address, word, stamp);
        match address {
            DDR => return self.state.console.print(word.value() as u8),
            KBSR => self.set_keyboard_status(word.value()),
            PSR => self.state.cpu.set_psr(word.value()),
            MCR => (self.state.halted, self.run.until) = (word.value() & BIT_15 == 0, 0),
            _ => return,
        }
        self.refresh_masks();
    }

    pub(super) fn check_access(&mut self, address: u16, access: Access) -> Result<(), Event> {
        match self.memory.has(address, self.access_mask & PROTECTED) {
            true => Err(self.access_violation(address, access)),
            false => Ok(()),
        }
    }
}
