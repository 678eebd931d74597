//! How large the diagram is drawn in its pane.

use super::Point;

/// What the pane's buttons and scroll bars take of it.
const AROUND: Point = Point { x: 12, y: 40 };

/// The text size, and on a projector the pane's height, at which the diagram has its own size.
const USUAL_TEXT: f64 = 13.0;
const USUAL_HEIGHT: f64 = 420.0;

/// A pane this wide has the room to draw everything a little larger.
const WIDE_PANE: i32 = 800;
const WIDE_SCALE: f64 = 1.2;

/// A diagram shrinks this far to fit. One that is larger still is scrolled, so that it can be read.
const LEAST_FIT: f64 = 0.75;

pub struct Zoom {
    room: Point,
    usual: f64,
    least: f64,
}

impl Zoom {
    pub fn new(pane: Point, text_size: u32, is_presenting: bool) -> Zoom {
        let room = Point::new(pane.x - AROUND.x, pane.y - AROUND.y);
        let usual = match is_presenting {
            true => (f64::from(room.y) / USUAL_HEIGHT).max(1.0),
            false => f64::from(text_size) / USUAL_TEXT,
        };
        Zoom {
            room,
            usual: usual * if pane.x >= WIDE_PANE { WIDE_SCALE } else { 1.0 },
            least: usual * LEAST_FIT,
        }
    }

    /// The width to wrap lists to. In a phone's narrow pane they count on being shrunk.
    pub fn width(&self) -> i32 {
        let width = f64::from(self.room.x) / self.usual;
        width.max((width / LEAST_FIT).min(480.0)) as i32
    }

    pub fn fitting(&self, size: Point) -> f64 {
        let share = |room: i32, needed: i32| f64::from(room) / f64::from(needed.max(1));
        let fit = share(self.room.x, size.x).min(share(self.room.y, size.y));
        fit.clamp(self.least, self.usual)
    }

    /// Keeps a scale that a person has chosen within reason.
    pub fn limited(scale: f64) -> f64 {
        scale.clamp(0.25, 4.0)
    }
}
