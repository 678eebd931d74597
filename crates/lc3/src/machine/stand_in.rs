//! Does the work of a subroutine that is only a `RET`, with no code in memory for anyone to read.

use std::sync::Arc;

use super::cpu::{Stamp, Word};
use super::memory::DECODED;
use super::{Location, Machine};

/// Gives the writes that a subroutine would make, in order. It must go by the machine alone, so that
/// time travel repeats it. A write to the display's register prints.
pub type StandIn = Arc<dyn Fn(&Machine) -> Vec<(Location, u16)> + Send + Sync>;

impl Machine {
    pub(crate) fn add_stand_in(&mut self, address: u16, stand_in: StandIn) {
        // The quick loop runs only decoded words, and knows nothing of stand-ins.
        self.memory.set_flag(address, DECODED, false);
        self.stand_ins.push((address, stand_in));
    }

    /// Makes the writes of the stand-in for the `RET` that has just run, if it has one.
    pub(super) fn stand_in(&mut self, stamp: Stamp) {
        let mut stand_ins = self.stand_ins.iter();
        let Some((_, stand_in)) = stand_ins.find(|(own, _)| *own == stamp.address()) else {
            return;
        };
        for (location, value) in stand_in(self) {
            self.put(location, Word::new(value), stamp);
            if let Location::Register(_) = location {
                self.state.cpu.set_codes(Word::new(value));
            }
        }
    }
}
