//! Devices that keep a program waiting, to find out whether it polls them.

use std::collections::BTreeSet;

use super::Machine;
use crate::isa::{DDR, DSR, KBSR};

/// A device is busy for this many looks at its status, so that only a loop sees it ready.
const BUSY_LOOKS: u8 = 2;

#[derive(Clone, Default)]
pub(super) struct SlowDevices {
    /// The looks at the keyboard's status and at the display's, since each last passed a character.
    looks: [u8; 2],
    hasty_uses: BTreeSet<(u16, u16)>,
}

impl Machine {
    /// From now on, each device is busy for a while before each character.
    pub(crate) fn slow_devices(&mut self) {
        self.state.slow_devices = Some(Box::default());
    }

    /// Each instruction that used a slow device's data register too soon, and that register, by their addresses.
    pub fn hasty_uses(&self) -> impl Iterator<Item = (u16, u16)> {
        (self.state.slow_devices.iter()).flat_map(|own| own.hasty_uses.iter().copied())
    }

    /// Counts a look at a status register.
    pub(super) fn is_busy(&mut self, register: u16) -> bool {
        let (Some(own), KBSR | DSR) = (&mut self.state.slow_devices, register) else {
            return false;
        };
        let looks = &mut own.looks[usize::from(register == DSR)];
        *looks = looks.saturating_add(1);
        let is_busy = *looks <= BUSY_LOOKS;
        // A loop that is waiting for this is not one that only a key can end.
        self.state.changes += u64::from(is_busy);
        is_busy
    }

    /// A key that calls for an interrupt has arrived, however slow the keyboard.
    pub(super) fn announce_key(&mut self) {
        if let Some(own) = &mut self.state.slow_devices {
            own.looks[0] = u8::MAX;
        }
    }

    pub(super) fn pass_character(&mut self, register: u16) {
        if let Some(own) = &mut self.state.slow_devices
            && std::mem::take(&mut own.looks[usize::from(register == DDR)]) <= BUSY_LOOKS
        {
            own.hasty_uses.insert((self.state.cpu.pc, register));
        }
    }
}
