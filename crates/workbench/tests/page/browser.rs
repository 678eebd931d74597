//! A small browser: it carries out the workbench's effects as the page does.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs;
use std::rc::Rc;

use gridstep_document::Document;
use gridstep_document::draft::StoredDraft;
use gridstep_grid::Level;
use gridstep_judge::Listing;
use gridstep_language::{Language, SourceFile};

use gridstep_workbench::code::{CodeScreen, Editing, SourceLine};
use gridstep_workbench::keys::{Focus, KeyPress};
use gridstep_workbench::storage::downloads::Download;

use gridstep_workbench::session::Edit;

use gridstep_workbench::storage::{Permanence, Refusal, SaveState, StorageEvent};
use gridstep_workbench::{
    Address, ChosenFile, EditorCommand, Effect, FileAction, Message, Mode, Notice, Purpose, Screen,
    Startup, Target, Toolkit, Upload, Workbench,
};

use crate::samples::level_file;

/// What all the tabs share.
#[derive(Default)]
pub struct Computer {
    pub storage: BTreeMap<String, String>,
    /// The most bytes that storage holds.
    pub quota: Option<usize>,
    pub blocks_storage: bool,
    pub permanence: Permanence,
    /// Whether a new tab is handed no language and no reader of courses.
    pub lacks_toolkit: bool,
    /// The files that lie beside the page.
    pub site: Vec<SourceFile>,
    /// Each change to storage: the tab that made it, the key and the new text.
    pub changes: Vec<(u32, String, Option<String>)>,
    tabs_opened: u32,
    clock: u64,
}

pub struct Tab {
    pub workbench: Workbench,
    pub computer: Rc<RefCell<Computer>>,
    /// The last entry is the current one.
    pub history: Vec<Address>,
    pub downloads: Vec<Download>,
    pub focus: Option<Target>,
    pub editor_commands: Vec<EditorCommand>,
    pub has_asked_to_keep_storage: bool,
    id: u32,
    changes_heard: usize,
}

impl Computer {
    pub fn open(self, mode: Mode, address: Address) -> Tab {
        Tab::load(Rc::new(self.into()), mode, vec![address])
    }

    fn read_all(&self) -> Vec<(String, String)> {
        self.storage.clone().into_iter().collect()
    }

    fn write(&mut self, tab: u32, key: &str, text: Option<String>) -> Result<(), Refusal> {
        let others = self.storage.iter().filter(|(other, _)| *other != key);
        let used: usize = others.map(|(_, text)| text.len()).sum();
        match &text {
            _ if self.blocks_storage => return Err(Refusal::Blocked),
            Some(text) if self.quota.is_some_and(|quota| used + text.len() > quota) => {
                return Err(Refusal::Full);
            }
            Some(text) => self.storage.insert(key.into(), text.clone()),
            None => self.storage.remove(key),
        };
        self.changes.push((tab, key.into(), text));
        Ok(())
    }
}

/// What the browser does.
impl Tab {
    /// A first visit.
    pub fn new() -> Self {
        Computer::default().open(Mode::Full, Address::Start)
    }

    pub fn at_level(id: &str) -> Self {
        Computer::default().open(Mode::Full, Address::Level(id.into()))
    }

    /// The code screen with the Save Simba starter.
    pub fn with_starter() -> Self {
        let mut tab = Self::at_level("simba-sample");
        tab.show_code();
        tab
    }

    pub fn with_program(text: &str) -> Self {
        let mut tab = Self::new();
        tab.open(&[("main.asm", text)]);
        tab
    }

    /// The same, with a level that is there to go back to when the code is hidden.
    pub fn with_program_and_level(text: &str) -> Self {
        let mut tab = Self::new();
        tab.open(&[
            ("main.asm", text),
            (
                "level.json",
                &level_file("one-way-home", Default::default()),
            ),
        ]);
        tab
    }

    /// Another tab on the same computer, at the bare address.
    pub fn another(&self) -> Self {
        Self::load(self.computer.clone(), Mode::Full, vec![Address::Start])
    }

    pub fn reload(&mut self) {
        *self = Self::load(
            self.computer.clone(),
            self.workbench.mode(),
            self.history.clone(),
        );
    }

    pub fn back(&mut self) {
        if let [.., earlier, _] = &self.history[..] {
            let message = Message::Navigated(earlier.clone());
            self.history.pop();
            self.send(message);
        }
    }

    pub fn send(&mut self, message: impl Into<Message>) {
        let now = self.computer.borrow().clock;
        for effect in self.workbench.update(message.into(), now) {
            self.carry_out(effect);
        }
        self.computer.borrow_mut().clock += 10;
    }

    /// Sends a message, and then does all the work that it leads to.
    pub fn finish(&mut self, message: impl Into<Message>) {
        self.send(message);
        for _ in 0..100_000 {
            match (self.workbench.is_busy(), self.workbench.tick_speed()) {
                (true, _) => self.send(Message::Work),
                (_, Some(_)) => self.send(Message::Tick),
                _ => return,
            }
        }
        panic!("the work does not end");
    }

    /// Hears of each change that other tabs have made to storage.
    pub fn hear_other_tabs(&mut self) {
        let changes = self.computer.borrow().changes[self.changes_heard..].to_vec();
        self.changes_heard += changes.len();
        for (tab, key, text) in changes {
            if tab != self.id {
                self.send(Message::Storage(StorageEvent::Changed { key, text }));
            }
        }
    }

    /// Comes back into sight, having heard nothing meanwhile.
    pub fn thaw(&mut self) {
        self.changes_heard = self.computer.borrow().changes.len();
        let all = self.computer.borrow().read_all();
        self.send(Message::Storage(StorageEvent::Read(all)));
    }

    /// Leaves no room in storage beyond what it holds now.
    pub fn fill_storage(&self) {
        let mut computer = self.computer.borrow_mut();
        computer.quota = Some(computer.storage.values().map(String::len).sum());
    }

    fn load(computer: Rc<RefCell<Computer>>, mode: Mode, history: Vec<Address>) -> Self {
        let mut shared = computer.borrow_mut();
        shared.tabs_opened += 1;
        let (id, changes_heard) = (shared.tabs_opened, shared.changes.len());
        let (workbench, effects) = Workbench::new(Startup {
            mode,
            toolkit: match shared.lacks_toolkit {
                true => Toolkit::default(),
                false => Toolkit::complete(shared.site.clone()),
            },
            address: history[history.len() - 1].clone(),
            storage: (!shared.blocks_storage).then(|| shared.read_all()),
            permanence: shared.permanence,
            tab: id,
            now: shared.clock,
            has_site_course: !shared.site.is_empty(),
        });
        drop(shared);
        let mut tab = Self {
            workbench,
            computer,
            history,
            downloads: Vec::new(),
            focus: None,
            editor_commands: Vec::new(),
            has_asked_to_keep_storage: false,
            id,
            changes_heard,
        };
        effects.into_iter().for_each(|effect| tab.carry_out(effect));
        tab
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Store { key, text } => {
                let refusal = (self.computer.borrow_mut().write(self.id, &key, Some(text))).err();
                self.send(Message::Storage(StorageEvent::Written { key, refusal }));
            }
            Effect::Erase { key } => _ = self.computer.borrow_mut().write(self.id, &key, None),
            Effect::AskToKeepStorage => self.has_asked_to_keep_storage = true,
            Effect::PushHistory(address) => self.history.push(address),
            Effect::ReplaceHistory(address) => *self.history.last_mut().unwrap() = address,
            Effect::ChooseFiles(_) => {}
            Effect::ReadFiles(files, purpose) => {
                let read = |file: ChosenFile| {
                    let bytes = file.handle.downcast_ref::<Vec<u8>>().unwrap()[..].into();
                    Upload::new(file, Ok(bytes))
                };
                let (uploads, now) = (
                    files.into_iter().map(read).collect(),
                    self.computer.borrow().clock,
                );
                for effect in self.workbench.open(uploads, purpose, now) {
                    self.carry_out(effect);
                }
            }
            Effect::PasteIntoMoves(text) => self.send(Edit::TypeMoves(text)),
            Effect::Download(file) => self.downloads.push(file),
            Effect::Focus(target) => self.focus = Some(target),
            Effect::Editor(command) => self.editor_commands.push(command),
        }
    }
}

/// What the person does.
impl Tab {
    pub fn open(&mut self, files: &[(&str, &str)]) {
        self.choose(files, Purpose::Open);
    }

    pub fn add(&mut self, files: &[(&str, &str)]) {
        self.choose(files, Purpose::Add);
    }

    pub fn show_code(&mut self) {
        self.send(Screen::Code(Language::Lc3));
    }

    pub fn open_example(&mut self, id: &str) {
        let levels = concat!(env!("CARGO_MANIFEST_DIR"), "/../../levels");
        let folders =
            ["programs", "solutions"].map(|name| fs::read_dir(format!("{levels}/{name}")));
        let mut entries = folders
            .into_iter()
            .flat_map(Result::unwrap)
            .map(Result::unwrap);
        let entry =
            entries.find(|entry| Listing::id_of(&entry.file_name().to_string_lossy()) == id);
        let source = fs::read_to_string(entry.unwrap().path()).unwrap();
        self.send(FileAction::OpenExample(Listing::read(id, &source)));
    }

    pub fn hide_code(&mut self) {
        self.send(Screen::Play);
    }

    /// Changes the text of the file in the editor.
    pub fn edit(&mut self, change: impl FnOnce(&str) -> String) {
        let SourceFile { name, text, .. } = self.editing().shown().clone();
        let text = change(&text);
        self.send(FileAction::Type(SourceFile::new(name, text)));
    }

    pub fn append(&mut self, more: &str) {
        self.edit(|text| format!("{text}{more}"));
    }

    pub fn toggle_breakpoint(&mut self, number: usize) {
        let file = self.editing().shown().name.clone();
        self.send(FileAction::ToggleBreakpoint(SourceLine { file, number }));
    }

    /// Presses a key such as `Ctrl+z`, and says whether the page took it.
    pub fn press(&mut self, chord: &str, focus: Focus) -> bool {
        let press = KeyPress {
            key: chord.rsplit('+').next().unwrap().into(),
            ctrl: chord.contains("Ctrl+"),
            alt: chord.contains("Alt+"),
            shift: chord.contains("Shift+"),
        };
        let message = self.workbench.meaning_of_key(&press, focus);
        message.map(|message| self.finish(message)).is_some()
    }

    /// Presses a button of the notice, or of the code screen's status line.
    pub fn click(&mut self, label: &str) {
        let mut buttons = self.buttons().into_iter();
        let button = buttons.find(|(own, _)| own == label);
        self.finish(
            button
                .unwrap_or_else(|| panic!("no {label:?} in {:?}", self.notice()))
                .1,
        );
    }

    pub fn choose(&mut self, files: &[(&str, &str)], purpose: Purpose) {
        let chosen = |(name, text): &(&str, &str)| ChosenFile {
            path: name.to_string(),
            size: text.len() as u64,
            handle: Rc::new(text.as_bytes().to_vec()),
        };
        self.send(Message::FilesChosen(
            files.iter().map(chosen).collect(),
            purpose,
        ));
    }
}

/// What the person sees.
impl Tab {
    pub fn screen(&self) -> &CodeScreen {
        self.workbench
            .code_screen()
            .expect("the code screen is shown")
    }

    pub fn editing(&self) -> &Editing {
        self.workbench.editing().expect("the editor is shown")
    }

    pub fn level(&self) -> Level {
        self.workbench.level().expect("there is a level").clone()
    }

    pub fn step(&self) -> usize {
        self.workbench.session().step()
    }

    pub fn text(&self) -> String {
        self.editing().shown().text.clone()
    }

    pub fn file_names(&self) -> Vec<&str> {
        let files = self.workbench.code().files.iter();
        files.map(|file| &*file.name).collect()
    }

    pub fn breakpoints(&self) -> Vec<(&str, usize)> {
        let points = self.workbench.session().breakpoints().iter();
        points.map(|point| (&*point.file, point.line)).collect()
    }

    pub fn notice(&self) -> &str {
        self.workbench.notice().map_or("", |notice| &notice.text)
    }

    pub fn status(&self) -> String {
        self.screen().status().text
    }

    pub fn buttons(&self) -> Vec<(String, Message)> {
        let status = self.workbench.code_screen().map(CodeScreen::status);
        let notices = self.workbench.notice().cloned().into_iter().chain(status);
        notices.flat_map(|notice: Notice| notice.actions).collect()
    }

    pub fn console(&self) -> String {
        self.screen().run().unwrap().debugger().console(10_000).1
    }

    pub fn save_state(&self) -> SaveState {
        self.workbench.workspace().save_state()
    }

    pub fn draft_id(&self) -> String {
        self.workbench.workspace().draft_id().unwrap().clone()
    }

    /// The document of each draft in storage.
    pub fn stored(&self) -> Vec<Rc<Document>> {
        let computer = self.computer.borrow();
        let drafts = computer
            .storage
            .values()
            .filter_map(|text| StoredDraft::read(text).ok());
        drafts.map(|stored| stored.draft.document).collect()
    }

    pub fn has_stored(&self, words: &str) -> bool {
        let computer = self.computer.borrow();
        computer.storage.values().any(|text| text.contains(words))
    }
}

#[track_caller]
pub fn assert_says(text: impl AsRef<str>, words: &str) {
    let text = text.as_ref();
    assert!(text.contains(words), "{text:?} does not say {words:?}");
}
