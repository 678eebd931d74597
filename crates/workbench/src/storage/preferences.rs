//! How the person likes the code screen laid out, which this browser remembers.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::Effect;

const KEY: &str = "gridstep.preferences";
const VERSION: u32 = 1;

/// Sizes are in CSS pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    gridstep: u32,
    pub text_size: u32,
    /// The width of the column beside the editor. With `None` it suits the window.
    pub side_width: Option<u32>,
    /// The height of the board above the console. With `None` it suits the window.
    pub board_height: Option<u32>,
    pub is_board_folded: bool,
    /// Whether the diagram of memory takes most of the window while its tab is shown.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_diagram_large: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            gridstep: VERSION,
            text_size: 13,
            side_width: None,
            board_height: None,
            is_board_folded: false,
            is_diagram_large: false,
        }
    }
}

impl Preferences {
    pub const TEXT_SIZES: [u32; 6] = [11, 13, 15, 17, 20, 24];
    pub const SIDE_WIDTHS: RangeInclusive<u32> = 320..=1600;
    pub const BOARD_HEIGHTS: RangeInclusive<u32> = 140..=900;

    /// Preferences hold no work, so those that cannot be read give way to the usual ones.
    pub(crate) fn find(storage: &[(String, String)]) -> Self {
        let stored = storage.iter().find(|(key, _)| key == KEY);
        let read = stored.and_then(|(_, text)| serde_json::from_str::<Self>(text).ok());
        (read.filter(|read| read.gridstep == VERSION))
            .map_or_else(Self::default, Self::within_limits)
    }

    pub(crate) fn within_limits(mut self) -> Self {
        let clamp =
            |size: u32, limits: RangeInclusive<u32>| size.clamp(*limits.start(), *limits.end());
        if !Self::TEXT_SIZES.contains(&self.text_size) {
            self.text_size = Self::default().text_size;
        }
        self.side_width = self.side_width.map(|size| clamp(size, Self::SIDE_WIDTHS));
        self.board_height = self
            .board_height
            .map(|size| clamp(size, Self::BOARD_HEIGHTS));
        self
    }

    pub(crate) fn store(&self) -> Effect {
        Effect::Store {
            key: KEY.into(),
            text: serde_json::to_string(self).expect("numbers always serialise"),
        }
    }
}
