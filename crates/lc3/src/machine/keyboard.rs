//! The keyboard, its interrupt, and telling when a program only waits for it.

use super::{Event, FrameKind, Machine};
use crate::isa::KBDR;

const READY: u16 = 0x8000;
const INTERRUPT_ENABLE: u16 = 0x4000;
pub(super) const KEYBOARD_VECTOR: u16 = 0x80;
const PRIORITY: u16 = 4;
/// Queued keys interrupt at least this many steps apart. Nobody types faster, and a program whose
/// handler leaves each key for the main loop would otherwise lose all but the last.
const LEAST_GAP: u64 = 1_000;
/// A case's keys come this far apart where its limit allows, so that a slow main loop keeps up too.
const CASE_GAP: u64 = 10_000;
/// The longest idle loop that is recognised, in steps.
const IDLE_PERIOD: u64 = 256;

/// Every key typed, with the step at which it arrived.
///
/// It is outside the machine's state, so going back puts keys back in the queue, and going
/// forward again delivers them at the same steps.
#[derive(Clone, Default)]
pub(crate) struct KeyLog(Vec<(u64, u8)>);

impl KeyLog {
    pub fn push(&mut self, step: u64, key: u8) {
        self.0.push((step, key));
    }

    /// Makes the keys that were to arrive later arrive now.
    pub fn bring_forward(&mut self, now: u64) {
        for (arrival, _) in self
            .0
            .iter_mut()
            .rev()
            .take_while(|(arrival, _)| *arrival > now)
        {
            *arrival = now;
        }
    }

    pub(super) fn after(&self, consumed: usize) -> impl ExactSizeIterator<Item = u8> {
        self.0[consumed..].iter().map(|&(_, key)| key)
    }
}

#[derive(Clone, Default)]
pub(super) struct Keyboard {
    /// How many keys of the log have been read.
    pub consumed: usize,
    pub interrupts_enabled: bool,
    last_key: u8,
    /// The step after the instruction that read it.
    last_read: Option<u64>,
    next_interrupt_from: u64,
    /// The steps between two interrupts, where that is more than [`LEAST_GAP`].
    gap: u64,
    /// The last look at the status that found no key.
    last_poll: Option<LoopSample>,
    /// Taken now and then while interrupts are enabled. The program is idle if it comes back to it.
    idle_sample: Option<LoopSample>,
}

impl Keyboard {
    /// Call after an edit: it may let a waiting loop go on, so the earlier samples prove nothing.
    pub fn forget_waiting(&mut self) {
        (self.last_poll, self.idle_sample) = (None, None);
    }
}

/// Enough of the state to tell whether a loop has got anywhere.
#[derive(Clone, Copy)]
struct LoopSample {
    step: u64,
    /// The PC, the calls that led there, and the counts of keys read and bytes printed.
    place: (u16, u64, usize, u64),
    /// The registers, the PSR, and the count of changes to memory.
    values: ([u16; 8], u16, u64),
    branches_run: u64,
}

impl Machine {
    /// The key that the program has just read, if the last instruction read one.
    pub fn key_just_read(&self) -> Option<u8> {
        let keyboard = &self.state.keyboard;
        (keyboard.last_read == Some(self.state.steps)).then_some(keyboard.last_key)
    }

    /// Spaces the queued keys' interrupts, so that they have all come by half of the limit.
    pub(crate) fn spread_keys(&mut self, limit: u64) {
        let keys = self.keys.after(self.state.keyboard.consumed).len() as u64;
        self.state.keyboard.gap = CASE_GAP.min(limit / 2 / keys.max(1));
    }

    pub(crate) fn delay_interrupt(&mut self) {
        let keyboard = &mut self.state.keyboard;
        keyboard.next_interrupt_from = self.state.steps + keyboard.gap.max(LEAST_GAP);
    }

    pub(super) fn keyboard_status(&self) -> u16 {
        let enable = if self.state.keyboard.interrupts_enabled {
            INTERRUPT_ENABLE
        } else {
            0
        };
        enable | self.ready_key().map_or(0, |_| READY)
    }

    pub(super) fn keyboard_data(&self) -> u16 {
        self.ready_key()
            .unwrap_or(self.state.keyboard.last_key)
            .into()
    }

    pub(super) fn set_keyboard_status(&mut self, status: u16) {
        self.state.keyboard.interrupts_enabled = status & INTERRUPT_ENABLE != 0;
    }

    pub(super) fn consume_key(&mut self) {
        if let Some(key) = self.ready_key() {
            self.pass_character(KBDR);
            let keyboard = &mut self.state.keyboard;
            keyboard.consumed += 1;
            keyboard.last_key = key;
            keyboard.last_read = Some(self.state.steps + 1);
            self.delay_interrupt();
            self.run.until = 0;
        }
    }

    /// Stops a read of the status when only a key can end the loop that it is in.
    ///
    /// That is so when the loop changed nothing since its last look, or had no other way out, as
    /// when it only counts. A game that looks once a frame, or a loop that gives up, runs on.
    pub(super) fn poll(&mut self) -> Result<(), Event> {
        if self.ready_key().is_some() {
            return Ok(());
        }
        let now = self.loop_sample();
        if let Some(last) = &self.state.keyboard.last_poll
            && last.place == now.place
            && (last.values == now.values || now.branches_run - last.branches_run <= 1)
        {
            return Err(Event::Input);
        }
        self.state.keyboard.last_poll = Some(now);
        Ok(())
    }

    /// With interrupts enabled, enters the handler if a key calls for it.
    pub(super) fn check_keyboard_interrupt(&mut self) -> Result<(), Event> {
        let step = self.state.steps;
        if step.is_multiple_of(IDLE_PERIOD) {
            self.state.keyboard.idle_sample = Some(self.loop_sample());
        }
        // Without a handler the key stays queued: programs often enable first and install second.
        let handler = self
            .handler(KEYBOARD_VECTOR)
            .filter(|_| self.can_be_interrupted());
        match (handler, self.ready_key()) {
            (Some(handler), Some(_)) if step >= self.state.keyboard.next_interrupt_from => {
                self.announce_key();
                Err(self.enter_handler(FrameKind::Interrupt, handler, PRIORITY))
            }
            (Some(_), None) if self.is_idle() => Err(Event::Input),
            _ => Ok(()),
        }
    }

    fn can_be_interrupted(&self) -> bool {
        let cpu = &self.state.cpu;
        cpu.priority() < PRIORITY
            && !self
                .system
                .is_some_and(|system| system.is_atomic_at(cpu.pc))
    }

    fn is_idle(&self) -> bool {
        self.state
            .keyboard
            .idle_sample
            .as_ref()
            .is_some_and(|mark| {
                mark.place.0 == self.state.cpu.pc && mark.step < self.state.steps && {
                    let now = self.loop_sample();
                    (mark.place, mark.values) == (now.place, now.values)
                }
            })
    }

    fn ready_key(&self) -> Option<u8> {
        let &(arrival, key) = self.keys.0.get(self.state.keyboard.consumed)?;
        (arrival <= self.state.steps).then_some(key)
    }

    fn loop_sample(&self) -> LoopSample {
        let state = &self.state;
        LoopSample {
            step: state.steps,
            place: (
                state.cpu.pc,
                state.calls.route_hash(),
                state.keyboard.consumed,
                state.console.total(),
            ),
            values: (state.cpu.registers(), state.cpu.psr(), state.changes),
            branches_run: state.branches_run,
        }
    }
}
