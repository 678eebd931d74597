//! Opening what is chosen, dropped or pasted, and the gallery's levels.

mod program;

use gridstep_document::open::{self, Content};
use gridstep_document::{Code, Document, gallery};
use gridstep_grid::{InputError, read};
use gridstep_text::counted;

use crate::code::{CodeScreen, Request};
use crate::course::CourseAction;
use crate::language::{LanguageId, OpenedCode};
use crate::marker::ForMarker;
use crate::playing::is_in_gallery;
use crate::{
    ChosenFile, Dialog, Effect, Message, Mode, Notice, Place, Printed, Purpose, Upload, Workbench,
    sentences,
};
use program::Program;

/// The name that pasted text goes by.
pub const PASTED: &str = "pasted text";

/// A longer text is better fixed in an editor of the person's own.
const LONGEST_FIXED_HERE: usize = 100_000;

/// What the files that were opened together hold.
#[derive(Default)]
struct Contents {
    levels: Vec<Document>,
    code: Vec<OpenedCode>,
    backups: Vec<Vec<(String, String)>>,
    has_marks: bool,
    /// Why the first file that cannot be read cannot be.
    refusal: Option<Notice>,
}

impl Workbench {
    /// A class goes to the marker unread, as everything does while the marker is shown.
    pub(crate) fn choose_files(&mut self, files: Vec<ChosenFile>, purpose: Purpose) {
        let holds_files = |file: &ChosenFile| {
            file.path.ends_with('/') || file.path.to_ascii_lowercase().ends_with(".zip")
        };
        let is_class =
            self.shows_marks || files.len() > Code::MAX_FILES || files.iter().any(holds_files);
        match purpose {
            _ if files.is_empty() => {}
            Purpose::Open if is_class => self.mark(ForMarker::Files(files).into()),
            _ => self.effects.push(Effect::ReadFiles(files, purpose)),
        }
    }

    /// Each level becomes a draft, and all the code in one language becomes one program.
    pub(crate) fn open_uploads(&mut self, mut uploads: Vec<Upload>, purpose: Purpose) {
        let is_source = |upload: &Upload| language_of(upload) != LanguageId::Lc3;
        if self.dialog == Some(Dialog::Compare)
            && !uploads.iter().any(is_source)
            && let Some(Upload { file, bytes }) = uploads.pop()
        {
            self.printed = Printed {
                file_name: Some(file.path),
                error: bytes.clone().err(),
                bytes: bytes.unwrap_or_default(),
            };
            return;
        }
        let is_toml = |upload: &Upload| language_of(upload) == LanguageId::Toml;
        if !self.is_writing() && uploads.iter().any(is_toml) {
            let Some(courses) = self.wanted_courses() else {
                return self.read_later(&uploads, purpose);
            };
            uploads = courses.open(self, uploads);
            self.follow_session();
            if uploads.is_empty() {
                return;
            }
        }
        let files = || uploads.iter().map(|upload| upload.file.clone()).collect();
        let contents = self.read_uploads(&uploads);
        if purpose == Purpose::PasteIntoMoves
            && contents
                .as_ref()
                .is_some_and(|contents| contents.refusal.is_some())
            && let Ok(bytes) = &uploads[0].bytes
        {
            return self
                .effects
                .push(Effect::PasteIntoMoves(gridstep_text::decode(bytes)));
        }
        self.workspace.notice = None;
        let Some(mut contents) = contents else {
            return self.read_later(&uploads, purpose);
        };
        let submissions = contents.code.iter().filter(|one| one.is_submission);
        if contents.has_marks || purpose == Purpose::Open && submissions.count() > 1 {
            return self.mark(ForMarker::Files(files()).into());
        }

        let is_pasted = uploads.iter().any(|upload| upload.file.path == PASTED);
        let of_language = |&id| Program::of(id, &contents.code, purpose, is_pasted);
        let programs: Vec<Program> = LanguageId::ALL.iter().filter_map(of_language).collect();
        if let [solution] = &programs[..]
            && let Some(file) = solution.as_solution().filter(|_| self.is_writing())
        {
            return self.ask_courses(CourseAction::TakeSolution(file.clone()));
        }
        let mut level_for_program = None;
        if programs.iter().any(Program::stands_alone) {
            level_for_program = contents.levels.last().map(|last| last.level.clone());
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
            self.restore_drafts(contents.backups.concat());
        }
        self.workspace.notice = Notice::join(contents.refusal, self.workspace.notice.take());
    }

    pub(crate) fn open_text(&mut self, text: String) {
        match Place::in_link(&text) {
            Some(place) => self.go(&place),
            None => self.effects.push(Effect::ReadFiles(
                vec![ChosenFile::pasted(&text)],
                Purpose::Open,
            )),
        }
    }

    pub(crate) fn open_gallery_level(&mut self, id: &str) {
        let Some(entry) = gallery::level(id).filter(|_| self.has_program_in_sight()) else {
            return self.workspace.go(&Place::Level(id.into()));
        };
        // If the gallery still has the level that goes, the program can keep to one draft.
        if is_in_gallery(self.playback().level()) && self.course.is_none() {
            self.workspace.session.swap_level(entry.document.level);
            self.show_new_level();
        } else {
            self.start_level(entry.document);
        }
    }

    /// On the code screen the program comes along, as the level is another board to try it on.
    pub(crate) fn start_level(&mut self, document: Document) {
        if document.code.files.is_empty() && self.has_program_in_sight() {
            // An exercise is the same on any board, but a course's level is not.
            let lesson = self.exercise().and(self.session().lesson()).cloned();
            self.workspace.carry_program_to(document.level, lesson);
        } else {
            self.workspace.start(document, None);
        }
        self.show_new_level();
    }

    /// Whether there is a program to try on another level.
    fn has_program_in_sight(&self) -> bool {
        let uses_board = self.code_screen().is_none_or(CodeScreen::uses_board);
        self.shown_language.is_some() && uses_board && self.document().code != Code::default()
    }

    /// Reads the files again, once the language that they need has arrived.
    fn read_later(&mut self, uploads: &[Upload], purpose: Purpose) {
        let files = uploads.iter().map(|upload| upload.file.clone()).collect();
        (self.postponed).push(Message::Ask(Effect::ReadFiles(files, purpose)));
    }

    fn show_new_level(&mut self) {
        self.dialog = None;
        self.ask_code_screen(Request::Reset);
    }

    /// Gives `None` until the language that the code is in has arrived.
    fn read_uploads(&mut self, uploads: &[Upload]) -> Option<Contents> {
        let mut contents = Contents::default();
        for upload in uploads {
            let name = &upload.file.path;
            let recognised = (upload.bytes.clone())
                .and_then(|bytes| Ok((open::recognise(name, &bytes)?, bytes)));
            let result = match recognised {
                Ok((Content::Code | Content::Toml, bytes)) => {
                    let language = self.language(LanguageId::of_upload(name, &bytes))?;
                    (language.open(name, &bytes)).map(|code| contents.code.push(code))
                }
                Ok((Content::Level(document), _)) => {
                    contents.levels.push(document);
                    Ok(())
                }
                Ok((Content::Drafts(drafts), _)) => {
                    contents.backups.push(drafts);
                    Ok(())
                }
                Ok((Content::Marks, _)) => {
                    contents.has_marks = true;
                    Ok(())
                }
                Err(error) => Err(error),
            };
            if let Err(error) = result {
                (contents.refusal).get_or_insert_with(|| refuse(upload, &error));
            }
        }
        Some(contents)
    }

    fn restore_drafts(&mut self, drafts: Vec<(String, String)>) {
        if self.mode == Mode::Embedded {
            let refusal = "Drafts are not kept here. Open the full page to restore them.";
            self.workspace.notice = Some(Notice::problem(refusal));
            return;
        }
        self.follow_session();
        self.dialog = Some(Dialog::Drafts);
        self.workspace.notice = Some(Notice::news(match self.workspace.restore(drafts) {
            0 => "Every draft in that file is here already.".into(),
            count => format!("Restored {}.", counted(count, "draft")),
        }));
    }
}

fn language_of(upload: &Upload) -> LanguageId {
    LanguageId::of_upload(
        &upload.file.path,
        upload.bytes.as_deref().unwrap_or_default(),
    )
}

fn refuse(upload: &Upload, error: &InputError) -> Notice {
    let notice = Notice::problem(format!(
        "Cannot open {}. {}",
        upload.file.path,
        sentences(error)
    ));
    let text = upload
        .bytes
        .clone()
        .and_then(|bytes| read::text(&bytes))
        .ok();
    match text.filter(|text| text.len() < LONGEST_FIXED_HERE) {
        Some(text) => notice.offering("Fix it here", Dialog::Paste(text.into())),
        None => notice,
    }
}
