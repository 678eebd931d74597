//! The two things that any component can get from its context: the model, and the dispatcher.

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::rc::{Rc, Weak};

use gridstep_workbench::{EditorCommand, Message, Workbench};
use yew::prelude::*;

use super::widgets::Button;
use crate::browser::{self, editor::Editor};

/// The workbench is shared and not copied, since a machine is too large to copy for each frame.
#[derive(Clone)]
pub struct Model {
    workbench: Rc<RefCell<Workbench>>,
    /// It goes up for each frame, which is how Yew learns that the workbench has changed.
    revision: u32,
    /// Whether a part is being downloaded, before which the screen is not the one to show.
    is_waiting: Rc<Cell<bool>>,
    /// Commands wait here until the editor has been downloaded and shows the right file.
    editor_commands: Rc<RefCell<Vec<EditorCommand>>>,
    editor: Rc<RefCell<Weak<Editor>>>,
}

/// Sends messages to the workbench. It never changes, so using it causes no redraw.
#[derive(Clone, PartialEq)]
pub struct Dispatch(Callback<Message>);

#[hook]
pub fn use_model() -> Model {
    use_context().expect("the app provides the model")
}

#[hook]
pub fn use_dispatch() -> Dispatch {
    use_context().expect("the app provides the dispatcher")
}

impl Model {
    pub fn new(workbench: Workbench) -> Self {
        Self {
            workbench: Rc::new(workbench.into()),
            is_waiting: Rc::default(),
            revision: 0,
            editor_commands: Rc::default(),
            editor: Rc::default(),
        }
    }

    pub fn read(&self) -> Ref<'_, Workbench> {
        self.workbench.borrow()
    }

    /// Only the app, which holds the model mutably, can change the workbench.
    pub fn write(&mut self) -> RefMut<'_, Workbench> {
        self.workbench.borrow_mut()
    }

    pub fn is_waiting(&self) -> bool {
        self.is_waiting.get()
    }

    pub fn set_waiting(&mut self, is_waiting: bool) {
        self.is_waiting.set(is_waiting);
    }

    pub fn revise(&mut self) {
        self.revision = self.revision.wrapping_add(1);
    }

    pub fn set_editor(&self, editor: &Rc<Editor>) {
        self.editor.replace(Rc::downgrade(editor));
    }

    /// A field opens at once, or a key typed during a slow frame would land in the source.
    /// From a menu it waits like any other command, since a menu takes the focus as it closes.
    pub fn tell_editor(&mut self, command: EditorCommand) {
        let is_urgent = matches!(command, EditorCommand::Find | EditorCommand::AskForLine)
            && browser::find(".menu.open").is_none();
        match self.editor.borrow().upgrade() {
            Some(editor) if is_urgent => editor.run(command),
            _ => self.editor_commands.borrow_mut().push(command),
        }
    }

    pub fn take_editor_commands(&self) -> Vec<EditorCommand> {
        self.editor_commands.take()
    }
}

impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        self.revision == other.revision
    }
}

impl Dispatch {
    pub fn new(send: Callback<Message>) -> Self {
        Self(send)
    }

    pub fn send(&self, message: impl Into<Message>) {
        self.0.emit(message.into());
    }

    /// A handler that sends this message, whatever the event.
    pub fn on<E: 'static>(&self, message: Message) -> Callback<E> {
        self.0.reform(move |_| message.clone())
    }

    /// A handler that makes a message of the event.
    pub fn with<E: 'static, M: Into<Message>>(
        &self,
        make: impl Fn(E) -> M + 'static,
    ) -> Callback<E> {
        self.0.reform(move |event| make(event).into())
    }

    pub fn button(&self, label: impl Into<AttrValue>, message: impl Into<Message>) -> Button {
        Button::new(label, self.on(message.into()))
    }
}
