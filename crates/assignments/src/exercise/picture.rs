//! Judges what a program has drawn on the LC-3's bitmap display.

use gridstep_judge::Displays;
use gridstep_judge::lc3::{Clue, NamedWord, Setting, Symptom, Target};
use gridstep_lc3::bitmap::{ADDRESSES, WIDTH, colour};
use gridstep_lc3::machine::Writer;
use gridstep_lc3::{Location, Machine, hex};
use gridstep_text::grouped;

/// The word that a case expects in each pixel that it judges.
pub(super) struct Picture(Vec<Option<u16>>);

impl Picture {
    /// Takes the pixels out of the words that a case expects. The display is ordinary memory, so words
    /// that span less than a row are taken for data or a stack, and so are words that go by a label.
    pub fn take_from(expected: &mut Vec<NamedWord>, settings: &[Setting]) -> Option<Picture> {
        let addresses = settings.iter().filter_map(|one| match one.target {
            Target::Address(start) => Some((start..=u16::MAX).take(one.words.len())),
            _ => None,
        });
        let pixels = Vec::from_iter(addresses.flatten().filter(|one| ADDRESSES.contains(one)));
        if pixels.iter().max()? - pixels.iter().min()? < WIDTH - 1 {
            return None;
        }
        let mut words = vec![None; ADDRESSES.len()];
        expected.retain(|one| match one.location {
            Location::Memory(address) if ADDRESSES.contains(&address) => {
                words[usize::from(address - ADDRESSES.start)] = Some(one.value);
                false
            }
            _ => true,
        });
        Some(Picture(words))
    }

    /// Tells of the first wrong pixel, if there is one. Only colours count, and not the unused top bit.
    pub fn fault(&self, machine: &Machine) -> Option<(Symptom, Displays)> {
        let pixels = || ADDRESSES.zip(self.0.iter().copied());
        let mut wrong = pixels().filter_map(|(address, expected)| {
            let is_wrong = colour(expected?) != colour(machine.peek(address));
            is_wrong.then_some((address, expected?))
        });
        let (address, expected) = wrong.next()?;
        let (location, index) = (Location::Memory(address), address - ADDRESSES.start);
        let found = match machine.last_write(location).map(|write| write.by) {
            Some(Writer::Instruction(_)) => format!("is {}", hex(machine.peek(address))),
            _ => "nothing is drawn there".into(),
        };
        let mut words = format!(
            "the pixel in row {}, column {} ({}) should be {}, but {found}",
            index / WIDTH,
            index % WIDTH,
            hex(address),
            hex(expected)
        );
        if let more @ 1.. = wrong.count() {
            words += &format!(". In all, {} pixels are wrong", grouped(more as u64 + 1));
        }
        let both = pixels().map(|(address, expected)| (expected, machine.peek(address)));
        Some((
            Symptom::new(words, Clue::Value(location)),
            Displays::new(both),
        ))
    }
}
