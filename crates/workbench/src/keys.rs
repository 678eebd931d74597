//! What each key, and each paste, means. It depends on one thing besides the model: the [`Focus`].

use gridstep_grid::rules::simba::QUIT_KEY;
use gridstep_grid::script::Notation;
use gridstep_grid::{Command, Direction, SIZE};
use gridstep_language::Goal;

use crate::code::{CodeScreen, Request};
use crate::session::Action;
use crate::{
    Address, ChosenFile, Control, Dialog, EditorCommand, Effect, Message, Mode, Purpose, Screen,
    Tool, Workbench,
};

/// What has the keyboard's focus, by the keys that it needs for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    /// A dialog or an open menu takes every key.
    Dialog,
    Editor,
    Moves,
    /// Any other field that takes typing.
    Field,
    Console,
    /// The console's own field, which a phone needs for its keyboard. Its text comes as input.
    ConsoleField,
    Board,
    /// A button that the keyboard has reached takes Enter and Space. One that was clicked is `Page`.
    Button,
    /// A slider, a list of tabs or something that scrolls takes the arrows.
    Slider,
    Page,
}

#[derive(Clone, Debug, Default)]
pub struct KeyPress {
    /// The browser's name for the key: the character, or a word such as `ArrowUp`.
    pub key: String,
    /// Control, or Command on a Mac.
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
}

pub struct Shortcut {
    /// Each as [`KeyPress::chord`] spells it.
    pub keys: &'static [&'static str],
    reach: Reach,
    message: fn() -> Message,
}

/// Where a shortcut works.
#[derive(Clone, Copy)]
enum Reach {
    Anywhere,
    Presenting,
    /// While presenting, outside the editor. Some remotes send arrows.
    Remote,
    Code,
    /// Wherever no field has a use for the key.
    OutsideFields,
    /// The same, on the play screen alone: beside a program, a stray letter must do nothing.
    Play,
    /// The same, but not while presenting, since a remote sends this key to blank the screen.
    PlayAtDesk,
}

const fn shortcut(
    keys: &'static [&'static str],
    reach: Reach,
    message: fn() -> Message,
) -> Shortcut {
    Shortcut {
        keys,
        reach,
        message,
    }
}

/// The first that fits wins.
#[rustfmt::skip]
pub const SHORTCUTS: &[Shortcut] = &[
    shortcut(&["Escape"], Reach::Presenting, || Message::TogglePresenting),
    shortcut(&["PageDown"], Reach::Presenting, || Control::Step.into()),
    shortcut(&["PageUp"], Reach::Presenting, || Control::Back.into()),
    shortcut(&["ArrowRight", "ArrowDown"], Reach::Remote, || Control::Step.into()),
    shortcut(&["ArrowLeft", "ArrowUp"], Reach::Remote, || Control::Back.into()),
    shortcut(&["F1"], Reach::Anywhere, || Dialog::Help.into()),
    shortcut(&["F7"], Reach::Anywhere, || Control::Back.into()),
    shortcut(&["F8"], Reach::Anywhere, || Control::RunOrPause.into()),
    shortcut(&["F10"], Reach::Anywhere, || Control::Step.into()),
    shortcut(&["Shift+F10"], Reach::Code, || Request::Go(Goal::StepOver).into()),
    shortcut(&["F4"], Reach::Code, || EditorCommand::RunToCaret.into()),
    shortcut(&["F9"], Reach::Code, || EditorCommand::ToggleBreakpoint.into()),
    shortcut(&["Ctrl+F"], Reach::Code, || EditorCommand::Find.into()),
    shortcut(&["Ctrl+G"], Reach::Code, || EditorCommand::AskForLine.into()),
    shortcut(&["Ctrl+S"], Reach::Code, || Dialog::Download.into()),
    shortcut(&["Ctrl+Z"], Reach::OutsideFields, || Action::Undo.into()),
    shortcut(&["Ctrl+Y", "Ctrl+Shift+Z"], Reach::OutsideFields, || Action::Redo.into()),
    shortcut(&["R"], Reach::Play, || Control::RunOrPause.into()),
    shortcut(&["S"], Reach::Play, || Control::Step.into()),
    shortcut(&["B"], Reach::PlayAtDesk, || Control::Back.into()),
    shortcut(&["0"], Reach::Play, || Control::Reset.into()),
    shortcut(&["P"], Reach::Play, || Message::TogglePresenting),
    shortcut(&["?"], Reach::Play, || Dialog::Help.into()),
];

impl KeyPress {
    /// The character that it types. AltGr comes as Control and Alt, and a Mac's Option as Alt.
    fn character(&self) -> Option<char> {
        let character: char = self.key.parse().ok()?;
        let is_typed = match (self.ctrl, self.alt) {
            (false, false) => true,
            (_, true) => !character.is_ascii_alphanumeric(),
            (true, false) => false,
        };
        is_typed.then_some(character)
    }

    /// As `Ctrl+Shift+Z`. Shift is left out where it only chooses the character.
    fn chord(&self) -> String {
        if let Some(character) = self.character() {
            return character.to_ascii_uppercase().into();
        }
        let held = [
            (self.ctrl, "Ctrl+"),
            (self.alt, "Alt+"),
            (self.shift, "Shift+"),
        ];
        let held: String = held
            .iter()
            .filter(|(is_held, _)| *is_held)
            .map(|(_, name)| *name)
            .collect();
        match self.key.len() {
            1 => held + &self.key.to_ascii_uppercase(),
            _ => held + &self.key,
        }
    }
}

impl Focus {
    fn is_field(self) -> bool {
        matches!(
            self,
            Self::Editor | Self::Moves | Self::Field | Self::ConsoleField
        )
    }
}

impl Workbench {
    /// Gives `None` where the key is left to the browser, or to what has the focus.
    pub fn meaning_of_key(&self, press: &KeyPress, focus: Focus) -> Option<Message> {
        if focus == Focus::Dialog {
            return None;
        }
        let chord = press.chord();
        if self.screen == Screen::Marks {
            return (chord == "F1").then(|| Dialog::Help.into());
        }
        let fits = |shortcut: &&Shortcut| {
            shortcut.keys.contains(&&*chord) && self.is_in(shortcut.reach, focus)
        };
        if let Some(shortcut) = SHORTCUTS.iter().find(fits) {
            return Some((shortcut.message)());
        }
        match self.code_screen() {
            Some(screen) => self.key_for_program(screen, press, &chord, focus),
            None if self.screen != Screen::Play => None,
            None => self
                .move_by_hand(press, &chord, focus)
                .map(|command| Action::Record(command).into()),
        }
    }

    /// Gives `None` where the text is left to the field that has the focus.
    pub fn meaning_of_paste(&self, text: &str, focus: Focus) -> Option<Message> {
        let input = || Some(Request::Type(gridstep_text::normalise(text).into()).into());
        let is_going = self.code_screen().is_some_and(CodeScreen::is_going);
        match focus {
            _ if self.screen == Screen::Marks => None,
            Focus::Console | Focus::ConsoleField => input(),
            // Moves is the one large box in sight, so whole levels and links get pasted there.
            Focus::Moves if Address::in_link(text).is_none() => {
                (text.len() >= SIZE * SIZE).then(|| {
                    Message::Ask(Effect::ReadFiles(
                        vec![ChosenFile::pasted(text)],
                        Purpose::PasteIntoMoves,
                    ))
                })
            }
            Focus::Dialog | Focus::Editor | Focus::Field => None,
            _ if is_going && !focus.is_field() => input(),
            _ => Some(Message::OpenText(text.into())),
        }
    }

    fn is_in(&self, reach: Reach, focus: Focus) -> bool {
        let (is_presenting, has_code) = (self.mode == Mode::Presenting, self.screen.has_editor());
        match reach {
            Reach::Anywhere => true,
            Reach::Presenting => is_presenting,
            Reach::Remote => is_presenting && focus != Focus::Editor,
            Reach::Code => has_code,
            Reach::OutsideFields => !focus.is_field() && (!has_code || self.tool != Tool::Play),
            Reach::Play => !focus.is_field() && !has_code,
            Reach::PlayAtDesk => !is_presenting && self.is_in(Reach::Play, focus),
        }
    }

    fn key_for_program(
        &self,
        screen: &CodeScreen,
        press: &KeyPress,
        chord: &str,
        focus: Focus,
    ) -> Option<Message> {
        if let Some(command @ Command::Go(_)) = self.move_by_hand(press, chord, focus)
            && press.character().is_none()
        {
            let is_playing = screen.plays_by_keys() && (focus == Focus::Board || screen.is_going());
            return is_playing.then(|| Action::Record(command).into());
        }
        let key = match (chord, focus) {
            ("Enter" | " ", Focus::Button) => return None,
            ("Enter" | "Shift+Enter", _) => '\n',
            ("Backspace" | "Shift+Backspace", _) => '\x08',
            ("Escape", _) => '\x1B',
            ("Ctrl+D", Focus::Console | Focus::ConsoleField) => '\x04',
            (_, Focus::ConsoleField) => return None,
            _ => press.character()?,
        };
        match focus {
            Focus::Console | Focus::ConsoleField => Some(Request::Type(key.into()).into()),
            Focus::Board if self.tool != Tool::Play => None,
            Focus::Board if key.is_ascii_graphic() && screen.started().is_some() => {
                Some(Request::Type(key.into()).into())
            }
            _ => (screen.is_going() && !focus.is_field()).then(|| Request::Type(key.into()).into()),
        }
    }

    fn move_by_hand(&self, press: &KeyPress, chord: &str, focus: Focus) -> Option<Command> {
        let rules = self.level()?.rules;
        if focus.is_field() || focus == Focus::Board && self.tool != Tool::Play {
            return None;
        }
        match press.character() {
            Some(QUIT_KEY) if rules.notation == Notation::Keys => Some(Command::Key(QUIT_KEY)),
            Some(key) => rules.direction_of(key).map(Command::Go),
            None => arrow(chord)
                .filter(|_| focus != Focus::Slider)
                .map(Command::Go),
        }
    }
}

/// The direction of an arrow key, by the browser's name for it.
pub fn arrow(key: &str) -> Option<Direction> {
    let name = key.strip_prefix("Arrow")?;
    Direction::ALL
        .into_iter()
        .find(|direction| name.eq_ignore_ascii_case(direction.word()))
}

/// The keys that turned a field's text into another.
///
/// A composing keyboard, such as Android's, reports the whole word again at each letter. When it
/// replaces the word with a correction, nothing was typed.
pub fn keys_between(before: &str, now: &str) -> String {
    match (now.strip_prefix(before), before.strip_prefix(now)) {
        (Some(added), _) => added.into(),
        (_, Some(deleted)) => "\x08".repeat(deleted.chars().count()),
        _ => String::new(),
    }
}
