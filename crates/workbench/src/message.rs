//! Everything that can happen to the workbench.

use std::rc::Rc;

use gridstep_grid::{Level, Rules};
use gridstep_language::Language;

use crate::code::Request;
use crate::lessons::{CourseAction, CourseReader};
use crate::marks::handover::{ForMarker, Submission};
use crate::play::puzzle::Wish;
use crate::session::{Action, Edit};
use crate::storage::downloads::Download;
use crate::storage::{DraftAction, StorageEvent};
use crate::{
    Address, ChosenFile, Effect, FileAction, Notice, Preferences, Printed, Purpose, Screen, Tool,
    Toolkit,
};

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

    /// Opens an address, as a new entry in the browser's history.
    Go(Address),
    /// The browser has moved to another entry in its history.
    Navigated(Address),
    /// Opens a level of the gallery, by its id.
    OpenLevel(&'static str),
    /// Opens a level as a new draft.
    StartLevel(Box<Level>),
    /// Opens the smallest program in a language, as a new draft with no level.
    NewProgram(Language),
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

    /// Shows a screen, with another document if the open one does not belong on it.
    Show(Screen),
    ShowDialog(Option<Dialog>),
    ToggleShare,
    TogglePresenting,
    Notify(Option<Notice>),
    Prefer(Preferences),
    Download(Download),
    /// Passes on an effect that changes nothing in the model, such as opening the editor's Find.
    Ask(Effect),

    Storage(StorageEvent),
    UseToolkit(Toolkit),
    /// The site's course has come after the page started. This reader has its files.
    SiteCourseCame(Rc<dyn CourseReader>),
    /// The site has given neither its course file nor word that there is none.
    SiteCourseFailed,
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
    Publish,
    Rename,
    Settings,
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
    Screen => Message::Show,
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
