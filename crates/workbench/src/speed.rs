//! How fast a script or a program runs.

/// Moves or instructions a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(pub u32);

impl Speed {
    pub const FULL: Self = Self(u32::MAX);
    pub const USUAL: Self = Self(6);
    pub const ALL: [Self; 7] = [
        Self(1),
        Self(3),
        Self::USUAL,
        Self(20),
        Self(200),
        Self(5000),
        Self::FULL,
    ];

    /// The time between ticks, which come no faster than a screen can show them.
    pub fn tick_milliseconds(self) -> u32 {
        (1000 / self.0).max(20)
    }

    pub fn steps_per_tick(self) -> usize {
        (self.0 / 50).max(1) as usize
    }
}
