//! Everything that the workbench asks of the browser.

use crate::storage::downloads::Download;

use crate::{Address, ChosenFile, Purpose};

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Writes to storage. The answer is [`StorageEvent::Written`](crate::storage::StorageEvent).
    Store {
        key: String,
        text: String,
    },
    Erase {
        key: String,
    },
    /// Asks the browser never to clear storage by itself.
    AskToKeepStorage,
    PushHistory(Address),
    ReplaceHistory(Address),
    /// Shows the browser's file picker.
    ChooseFiles(Purpose),
    /// The answer goes to [`Workbench::open`](crate::Workbench::open).
    ReadFiles(Vec<ChosenFile>, Purpose),
    /// Finishes a paste that turned out to be only moves.
    PasteIntoMoves(String),
    Download(Download),
    /// Moves the keyboard's focus, once the page has been drawn.
    Focus(Target),
    Editor(EditorCommand),
}

impl Effect {
    /// An embed must not take over the Back button of the page that it is in, or prompt that page's reader.
    pub(crate) fn suits_an_embed(&self) -> bool {
        !matches!(
            self,
            Self::AskToKeepStorage | Self::PushHistory(_) | Self::ReplaceHistory(_)
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Board,
    Console,
    /// Whatever the chosen tab shows.
    Panel,
}

/// What only the editor can do, since it owns the caret and the scrolling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditorCommand {
    /// Scrolls a line into sight.
    ShowLine(usize),
    /// Puts the caret on a line, and takes the focus.
    GoToLine(usize),
    Focus,
    Find,
    AskForLine,
    ToggleComment,
    ToggleBreakpoint,
    RunToCaret,
}
