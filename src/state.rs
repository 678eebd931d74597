//! What the page remembers. Each piece has one owner, and none of it touches the browser.

pub mod editing;
pub mod notice;
pub mod session;
pub mod speed;
pub mod undo;
