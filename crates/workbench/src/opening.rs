//! Opening what is chosen, dropped or pasted, and the gallery's levels.

mod code;
mod data;
mod program;
mod upload;

use gridstep_document::backup::Backup;
use gridstep_document::open::Content;
use gridstep_document::{Document, gallery};
use gridstep_grid::InputError;
use gridstep_judge::is_toml;
use gridstep_language::{Code, Language};
use gridstep_text::counted;

pub use upload::{ChosenFile, Purpose, Upload};

use code::OpenedCode;

use crate::code::Request;
use crate::lessons::writing::with_extension;
use crate::marks::handover::ForMarker;
use crate::play::is_in_gallery;
use crate::{Address, Dialog, Effect, Notice, Printed, Screen, Workbench, sentences};
use program::OpenedProgram;

/// The name that pasted text goes by.
pub const PASTED: &str = "pasted text";

/// A longer text is better fixed in an editor of the person's own.
const LONGEST_FIXED_HERE: usize = 100_000;

/// What the files that were opened together hold.
#[derive(Default)]
struct Contents {
    levels: Vec<Document>,
    code: Vec<OpenedCode>,
    backups: Vec<Backup>,
    has_marks: bool,
    /// Why the first file that cannot be read cannot be.
    refusal: Option<Notice>,
}

impl Workbench {
    /// Files that look like a class go to the Mark screen unread, as all files do while it is shown.
    /// The writing screen first looks for test files in them.
    pub(crate) fn choose_files(&mut self, files: Vec<ChosenFile>, purpose: Purpose) {
        let holds_files = |file: &ChosenFile| {
            file.path.ends_with('/') || file.path.to_ascii_lowercase().ends_with(".zip")
        };
        let is_input = |file: &ChosenFile| file.path.ends_with(".in");
        let is_class = self.screen == Screen::Marks
            || files.len() > Code::MAX_FILES
            || files.iter().any(holds_files);
        let may_be_tests = self.screen == Screen::Writing
            && (files.iter().any(is_input)
                || is_class && !files.iter().any(|file| is_toml(&file.path)));
        match purpose {
            _ if files.is_empty() => {}
            Purpose::Open if may_be_tests => self
                .effects
                .push(Effect::ReadFiles(files, Purpose::TestFilesOrClass)),
            Purpose::Open if is_class => self.mark(ForMarker::Files(files).into()),
            _ => self.effects.push(Effect::ReadFiles(files, purpose)),
        }
    }

    /// Each level becomes a draft, and all the code in one language becomes one program.
    pub(crate) fn open_uploads(&mut self, mut uploads: Vec<Upload>, purpose: Purpose) {
        let is_source = |upload: &Upload| {
            upload
                .editor()
                .is_some_and(|own| own != Screen::Code(Language::Lc3))
        };
        if self.dialog == Some(Dialog::Compare)
            && !uploads.iter().any(is_source)
            && let Some(Upload { file, bytes, .. }) = uploads.pop()
        {
            self.printed = Printed {
                file_name: Some(file.path),
                error: bytes.clone().err(),
                bytes: bytes.unwrap_or_default(),
            };
            return;
        }
        if purpose == Purpose::BringIn {
            return self.bring_in(Code {
                files: uploads.iter().map(Upload::as_source).collect(),
                ..Code::default()
            });
        }
        if self.screen != Screen::Writing {
            uploads = self.open_course_files(uploads);
            self.follow_session();
            if uploads.is_empty() {
                return;
            }
        }
        let files = || uploads.iter().map(|upload| upload.file.clone()).collect();
        let mut contents = self.read_uploads(&uploads);
        if purpose == Purpose::PasteIntoMoves
            && contents.refusal.is_some()
            && let Ok(bytes) = &uploads[0].bytes
        {
            return self.effects.push(Effect::PasteIntoMoves(
                String::from_utf8_lossy(bytes).into(),
            ));
        }
        self.workspace.notice = None;
        let submissions = contents
            .code
            .iter()
            .filter(|one| one.is_program && one.game.is_some());
        if contents.has_marks || purpose == Purpose::Open && submissions.count() > 1 {
            return self.mark(ForMarker::Files(files()).into());
        }

        let is_pasted = uploads.iter().any(|upload| upload.file.path == PASTED);
        let screens = Language::ALL
            .map(Screen::Code)
            .into_iter()
            .chain([Screen::Writing]);
        let programs =
            Vec::from_iter(screens.filter_map(|screen| {
                OpenedProgram::of(screen, &contents.code, purpose, is_pasted)
            }));
        if let [solution] = &programs[..]
            && let Some(file) = solution
                .as_solution()
                .filter(|_| self.screen == Screen::Writing)
        {
            return self.take_solution(file);
        }
        let mut level_for_program = None;
        if programs.iter().any(OpenedProgram::stands_alone) {
            level_for_program = contents.levels.last().and_then(|last| last.level.clone());
            // With no code of its own to keep, that level needs no draft besides the program's.
            contents.levels.pop_if(|last| last.code == Code::default());
        }
        for document in contents.levels {
            self.start_level(document);
        }
        for program in programs {
            self.open_program(program, level_for_program.clone());
        }
        if !contents.backups.is_empty() {
            self.restore_drafts(contents.backups);
        }
        self.workspace.notice = Notice::join(contents.refusal, self.workspace.notice.take());
    }

    pub(crate) fn open_text(&mut self, text: String) {
        match Address::in_link(&text) {
            Some(address) => self.go(&address),
            None => self.effects.push(Effect::ReadFiles(
                vec![ChosenFile::pasted(&text)],
                Purpose::Open,
            )),
        }
    }

    pub(crate) fn open_gallery_level(&mut self, id: &str) {
        let Some(entry) = gallery::level(id).filter(|_| self.has_program_in_sight()) else {
            return self.leave_for(|own| own.workspace.go(&Address::Level(id.into())));
        };
        // If the gallery still has the level that goes, the program can keep to one draft.
        if self.level().is_some_and(is_in_gallery) && self.course.is_none() {
            self.workspace.session.swap_level(entry.level);
            self.show_new_level();
        } else {
            self.start_level(entry.level.into());
        }
    }

    /// On the code screen the program comes along, as the level is another board to try it on.
    pub(crate) fn start_level(&mut self, document: Document) {
        if document.code.files.is_empty()
            && self.has_program_in_sight()
            && let Some(level) = document.level
        {
            // An exercise is the same on any board, but a course's level is not.
            let lesson = self.exercise().and(self.session().lesson()).cloned();
            self.workspace.carry_program_to(level, lesson);
        } else if document.code.files.is_empty() {
            self.leave_for(|own| own.workspace.start(document, None));
        } else {
            self.workspace.start(document, None);
        }
        self.show_new_level();
    }

    /// Whether there is a program to try on another level.
    fn has_program_in_sight(&self) -> bool {
        let is_coding = matches!(self.screen, Screen::Code(_));
        is_coding && self.level_in_sight().is_some() && self.document().code != Code::default()
    }

    fn show_new_level(&mut self) {
        self.dialog = None;
        self.ask(Request::Reset);
    }

    fn read_uploads(&self, uploads: &[Upload]) -> Contents {
        let mut contents = Contents::default();
        for upload in uploads {
            if let Err(error) = self.read_upload(upload, &mut contents) {
                (contents.refusal).get_or_insert_with(|| refuse(upload, &error));
            }
        }
        contents
    }

    fn read_upload(&self, upload: &Upload, contents: &mut Contents) -> Result<(), InputError> {
        match upload.content.clone()? {
            Content::Code(language) => {
                if self.toolkit.toolchain(language).is_some() {
                    contents.code.push(code::open(
                        &self.toolkit,
                        language,
                        &upload.file.path,
                        &upload.bytes.clone()?,
                    )?);
                }
            }
            Content::Toml => contents.code.push(OpenedCode {
                files: vec![with_extension(upload.as_source())],
                is_program: true,
                ..OpenedCode::default()
            }),
            Content::Document(document) => contents.levels.push(document),
            Content::Drafts(drafts) => contents.backups.push(drafts),
            Content::Marks => contents.has_marks = true,
        }
        Ok(())
    }

    fn restore_drafts(&mut self, backups: Vec<Backup>) {
        self.follow_session();
        self.dialog = Some(Dialog::Drafts);
        self.workspace.notice = Some(Notice::news(
            match self.workspace.restore_backups(backups) {
                0 => "Every draft in that file is here already.".into(),
                count => format!("Restored {}.", counted(count, "draft")),
            },
        ));
    }
}

fn refuse(upload: &Upload, error: &InputError) -> Notice {
    let notice = Notice::problem(format!(
        "Cannot open {}. {}",
        upload.file.path,
        sentences(error)
    ));
    match upload
        .text
        .clone()
        .filter(|text| text.len() < LONGEST_FIXED_HERE)
    {
        Some(text) => notice.offering("Fix it here", Dialog::Paste(text)),
        None => notice,
    }
}
