//! Everything that can happen to the workbench.

use std::any::Any;
use std::rc::Rc;

use gridstep_grid::{InputError, Level, Rules};

use crate::code::Request;
use crate::course::CourseAction;
use crate::downloads::Download;
use crate::language::{Language, LanguageId};
use crate::marker::{ForMarker, Submission};
use crate::puzzle::Wish;
use crate::session::{Action, Edit};
use crate::workspace::{DraftAction, StorageEvent};
use crate::{Effect, FileAction, Notice, Place, Preferences, Printed, Tool};

#[derive(Clone)]
pub enum Message {
    Control(Control),
    Level(Action),
    ChooseTool(Tool),
    ChooseRules(Rules),
    AskSolver(Wish),
    File(FileAction),
    Code(Request),
    Drafts(DraftAction),
    Course(CourseAction),

    /// Opens a place, as a new entry in the browser's history.
    Go(Place),
    /// The browser has moved to another entry in its history.
    Navigated(Place),
    /// Opens a level of the gallery, by its id.
    OpenLevel(&'static str),
    /// Opens a level as a new draft.
    StartLevel(Box<Level>),
    RestoreOriginal,
    FilesChosen(Vec<ChosenFile>, Purpose),

    /// Opens pasted text: a level, a program or a link.
    OpenText(String),
    Compare(Printed),
    /// Shows the Mark screen, and hands it something.
    Mark(Rc<ForMarker>),
    /// Goes from the Mark screen to what was open before it.
    LeaveMarks,
    /// Shows a student's program to the marker.
    Inspect(Rc<Submission>),

    /// Shows a language's code screen, or with `None` the play screen.
    ShowCode(Option<LanguageId>),
    ShowDialog(Option<Dialog>),
    ToggleShare,
    TogglePresenting,
    Notify(Option<Notice>),
    Prefer(Preferences),
    Download(Download),
    /// Passes on an effect that changes nothing in the model, such as opening the editor's Find.
    Ask(Effect),

    Storage(StorageEvent),
    LanguageLoaded(Rc<dyn Language>),
    LanguageFailed(LanguageId),
    /// Does a few milliseconds of whatever takes long: see [`Workbench::is_busy`](crate::Workbench::is_busy).
    Work,
    /// Plays the next moves or instructions of a run at less than full speed.
    Tick,
}

/// The four controls. They drive the program on the code screen, and the moves on the play screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    RunOrPause,
    Step,
    Back,
    Reset,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Compare,
    Download,
    Drafts,
    Examples,
    Help,
    Levels,
    /// The level's title and notes, which the code screen has no room for.
    Notes,
    /// It holds the text to start from.
    Paste(Rc<str>),
    Rename,
    Settings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    /// Code joins the open program, even if it is a program itself.
    Add,
    /// Text that is not a whole level or program goes into Moves, where it was pasted.
    PasteIntoMoves,
}

/// A file that was chosen, dropped or pasted, and has not been read yet.
#[derive(Clone, Debug)]
pub struct ChosenFile {
    /// The path from the top of what was chosen. A folder's path ends in `/`.
    pub path: String,
    pub size: u64,
    /// The browser's own object, which the model only hands back.
    pub handle: Rc<dyn Any>,
}

#[derive(Clone)]
pub struct Upload {
    pub file: ChosenFile,
    pub bytes: Result<Rc<[u8]>, InputError>,
}

impl ChosenFile {
    /// Its handle is its own bytes, as a `Vec<u8>`.
    pub(crate) fn pasted(text: &str) -> Self {
        Self {
            path: crate::PASTED.into(),
            size: text.len() as u64,
            handle: Rc::new(text.as_bytes().to_vec()),
        }
    }
}

impl PartialEq for ChosenFile {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.handle, &other.handle)
    }
}

macro_rules! message_from {
    ($($part:ty => $wrap:expr,)*) => {$(
        impl From<$part> for Message {
            fn from(part: $part) -> Self {
                $wrap(part)
            }
        }
    )*};
}

message_from! {
    Control => Message::Control,
    Action => Message::Level,
    Edit => |edit| Message::Level(Action::Edit(edit)),
    FileAction => Message::File,
    Request => Message::Code,
    ForMarker => |work| Message::Mark(Rc::new(work)),
    DraftAction => Message::Drafts,
    CourseAction => Message::Course,
    Dialog => |dialog| Message::ShowDialog(Some(dialog)),
    crate::EditorCommand => |command| Message::Ask(Effect::Editor(command)),
}
