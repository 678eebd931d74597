//! The parts of the page. Data comes down as properties, and requests go up as messages.

pub mod about;
pub mod board;
pub mod board_editor;
pub mod compare;
pub mod dialogs;
pub mod download;
pub mod header;
pub mod help;
pub mod image;
pub mod lab;
pub mod library;
pub mod marker;
pub mod moves;
pub mod notice;
pub mod output;
pub mod parts;
pub mod paste;
pub mod puzzle;
pub mod report;
pub mod scene;
pub mod share;
pub mod status;
pub mod transport;
pub mod widgets;

use yew::Properties;

use crate::app::Send;
use crate::state::session::View;

/// What a component needs that shows the session and acts on it.
#[derive(Properties, PartialEq)]
pub struct SessionProps {
    pub view: View,
    pub send: Send,
}
