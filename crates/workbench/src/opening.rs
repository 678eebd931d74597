//! Opening what is chosen, dropped or pasted, and the gallery's levels.

use std::rc::Rc;

use gridstep_document::open::{self, Content};
use gridstep_document::{Code, Document, Settings, SourceFile, gallery};
use gridstep_grid::{InputError, Level, Rules, read};
use gridstep_text::counted;

use crate::code::Request;
use crate::files::{add_numbered, too_many_files};
use crate::language::{Language, LanguageId, OpenedCode};
use crate::marks::Submission;
use crate::{
    ChosenFile, Dialog, Effect, FileAction, Message, Notice, Place, Printed, Purpose, Upload,
    Workbench, sentences,
};

/// The name that pasted text goes by.
pub const PASTED: &str = "pasted text";

/// A longer text is better fixed in an editor of the person's own.
const LONGEST_FIXED_HERE: usize = 100_000;

impl Workbench {
    /// A class goes to the marker unread, as everything does while the marker is shown.
    pub(crate) fn choose_files(&mut self, files: Vec<ChosenFile>, purpose: Purpose) {
        let holds_files = |file: &ChosenFile| {
            file.path.ends_with('/') || file.path.to_ascii_lowercase().ends_with(".zip")
        };
        let is_class = self.dialog == Some(Dialog::Mark)
            || files.len() > Code::MAX_FILES
            || files.iter().any(holds_files);
        match purpose {
            _ if files.is_empty() => {}
            Purpose::Open if is_class => self.mark(files),
            _ => self.effects.push(Effect::ReadFiles(files, purpose)),
        }
    }

    pub(crate) fn mark(&mut self, files: Vec<ChosenFile>) {
        (self.class, self.dialog) = (files.into(), Some(Dialog::Mark));
    }

    /// Each level becomes a draft, and all the code becomes one program.
    pub(crate) fn open_uploads(&mut self, mut uploads: Vec<Upload>, purpose: Purpose) {
        if self.dialog == Some(Dialog::Compare)
            && let Some(Upload { file, bytes }) = uploads.pop()
        {
            self.printed = Printed {
                file_name: Some(file.path),
                error: bytes.clone().err(),
                bytes: bytes.unwrap_or_default(),
            };
            return;
        }
        let recognise =
            |upload: &Upload| open::recognise(&upload.file.path, &upload.bytes.clone()?);
        let contents: Vec<_> = uploads.iter().map(recognise).collect();
        let first_code = contents
            .iter()
            .position(|content| matches!(content, Ok(Content::Code)));
        let language = match first_code
            .map(|index| self.language(LanguageId::of_file(&uploads[index].file.path)))
        {
            Some(None) => return self.postponed.push(Message::FilesRead(uploads, purpose)),
            language => language.flatten(),
        };

        let (mut levels, mut code, mut drafts, mut refusal) = (Vec::new(), Vec::new(), None, None);
        for (upload, content) in uploads.iter().zip(contents) {
            let opened = content.and_then(|content| {
                match (content, &language) {
                    (Content::Level(document), _) => levels.push(document),
                    (Content::Drafts(more), _) => drafts.get_or_insert_with(Vec::new).extend(more),
                    (Content::Code, Some(language)) => {
                        code.push(language.open(&upload.file.path, &upload.bytes.clone()?)?)
                    }
                    (Content::Code, None) => {}
                }
                Ok(())
            });
            refusal = refusal.or(opened.err().map(|error| refuse(upload, &error)));
        }
        if purpose == Purpose::Open && code.iter().filter(|one| one.is_submission).count() > 1 {
            return self.mark(uploads.into_iter().map(|upload| upload.file).collect());
        }
        self.workspace.notice = None;
        levels
            .into_iter()
            .for_each(|document| self.start_level(document));
        if let Some(language) = language.filter(|_| !code.is_empty()) {
            self.open_code(&*language, code, purpose);
        }
        if let Some(drafts) = drafts {
            self.restore_drafts(drafts);
        }
        self.workspace.notice = refusal.or(self.workspace.notice.take());
    }

    pub(crate) fn open_text(&mut self, text: String) {
        if let Some(place) = Place::in_link(&text) {
            return self.workspace.go(&place);
        }
        let file = ChosenFile {
            path: PASTED.into(),
            size: text.len() as u64,
            handle: Rc::new(()),
        };
        let bytes = Ok(text.into_bytes().into());
        self.open_uploads(vec![Upload { file, bytes }], Purpose::Open);
    }

    pub(crate) fn open_gallery_level(&mut self, id: &str) {
        let Some(entry) = gallery::level(id).filter(|_| self.shown_language.is_some()) else {
            return self.workspace.go(&Place::Level(id.into()));
        };
        let Document { level, code } = &**self.document();
        // If the gallery still has the level that goes, the program can keep to one draft.
        if !code.files.is_empty() && gallery::levels().any(|other| other.document.level == *level) {
            self.swap_level(entry.document.level);
        } else {
            self.start_level(entry.document);
        }
    }

    /// On the code screen the program comes along, as the level is another board to try it on.
    pub(crate) fn start_level(&mut self, mut document: Document) {
        if self.shown_language.is_some() && document.code.files.is_empty() {
            if self.workspace.submission().is_some() {
                return self.swap_level(document.level);
            }
            document.code = self.document().code.clone();
        }
        self.workspace.start(document);
        self.enter_session();
    }

    /// Opens code as a new draft. `own_level` is a level that its files hold as data.
    pub(crate) fn start_program(
        &mut self,
        code: Code,
        game: Option<Rules>,
        own_level: Option<Level>,
    ) {
        let level = self.level_for(game, own_level);
        self.workspace.start(Document { level, code });
    }

    pub(crate) fn inspect(&mut self, submission: Box<Submission>) {
        let Some(id) = LanguageId::of(&submission.code) else {
            return;
        };
        let Some(language) = self.language(id) else {
            return self.postponed.push(Message::Inspect(submission));
        };
        let Submission {
            name,
            code,
            case,
            options,
        } = *submission;
        let open = |file: &SourceFile| language.open(&file.name, file.text.as_bytes()).ok()?.game;
        let level = self.level_for(code.files.iter().find_map(open), None);
        self.workspace
            .show_submission(name, Document { level, code });
        self.enter_session();
        self.ask_code_screen(Request::SetCheckOptions(options));
        if let Some(case) = case {
            self.ask_code_screen(Request::Debug(case));
        }
    }

    fn swap_level(&mut self, level: Level) {
        self.dialog = None;
        self.workspace.session.swap_level(level);
        self.ask_code_screen(Request::Reset);
    }

    fn restore_drafts(&mut self, drafts: Vec<(String, String)>) {
        self.dialog = Some(Dialog::Drafts);
        self.workspace.notice = Some(Notice::news(match self.workspace.restore(drafts) {
            0 => "Every draft in that file is here already.".into(),
            count => format!("Restored {}.", counted(count, "draft")),
        }));
    }

    fn open_code(&mut self, language: &dyn Language, opened: Vec<OpenedCode>, purpose: Purpose) {
        let has_program = opened.iter().any(|one| one.is_program);
        let game = opened.iter().find_map(|one| one.game);
        let own_level = opened.iter().find_map(|one| one.level.clone());
        let mut files = Vec::new();
        add_numbered(
            &mut files,
            opened.into_iter().flat_map(|one| one.files).collect(),
        );
        if files.len() > Code::MAX_FILES {
            self.workspace.notice = Some(too_many_files());
            return;
        }

        // A program of the marker's own must not join a student's, where it would never be saved.
        let joins = purpose == Purpose::Add || !has_program;
        let mut code = match self.workspace.submission() {
            Some(_) if !joins => Code::default(),
            _ => self.code().clone(),
        };
        // Only the edition belongs to the person. The other settings belong to a program.
        let fresh_settings = Settings {
            second_edition: code.settings.second_edition,
            ..Settings::default()
        };
        for example in language.examples() {
            // A starter can use data, but any other untouched example only stands in the way.
            if (has_program || example.game.is_none())
                && code.files.contains(&example.code.files[0])
            {
                code.files.retain(|file| !example.code.files.contains(file));
                code.settings = fresh_settings;
            }
        }
        let is_namesake = |open: &&SourceFile| {
            files
                .iter()
                .any(|file| file.name == open.name && file != *open)
        };
        let namesakes: Vec<SourceFile> = code.files.iter().filter(is_namesake).cloned().collect();

        if namesakes.is_empty()
            && has_program
            && (!joins || code.files.is_empty())
            && !(joins && self.workspace.submission().is_some())
        {
            let shown = self.playback().level().clone();
            self.start_program(
                Code {
                    files,
                    settings: fresh_settings,
                },
                game,
                own_level.clone(),
            );
            if own_level.is_some_and(|own| own.board != shown.board) && shown.rules.has_walls {
                let news = Notice::news("The board now shows the level in your own files.");
                let back = crate::session::Edit::Level(shown.into());
                self.workspace.notice = Some(news.offering("Undo that", back));
            }
            return;
        }
        (self.shown_language, self.dialog) = (Some(language.id()), None);
        self.refresh_code_screen();
        let original = &self.session().original().code.files;
        if namesakes.is_empty() {
            files.retain(|file| !code.files.contains(file));
            self.join_files(code, files);
        } else if namesakes.iter().all(|open| original.contains(open)) {
            // The open copies are as they were opened, so nothing typed here can be lost.
            self.replace_files(code, files);
        } else {
            let question = format!(
                "{} is open already, and differs from this one.",
                namesakes[0].name
            );
            let notice =
                Notice::news(question).offering("Replace it", FileAction::Replace(files.clone()));
            self.workspace.notice = Some(notice.offering("Keep both", FileAction::KeepBoth(files)));
        }
    }

    /// A level for a program: its own, or else the one shown if it can play that, or else a sample.
    fn level_for(&self, game: Option<Rules>, own: Option<Level>) -> Level {
        let shown = self.playback().level();
        let mut samples = gallery::levels().map(|entry| entry.document.level);
        let level = match (game, own) {
            (None, _) => return shown.clone(),
            (_, Some(own)) if own.board == shown.board => shown.clone(),
            // A level that the gallery has too comes with its title and its moves.
            (_, Some(own)) => samples
                .find(|sample| sample.board == own.board)
                .unwrap_or(own),
            (Some(game), None) if game.or_variant(shown.rules).is_ok() && fits(game, shown) => {
                shown.clone()
            }
            (Some(game), None) => samples
                .find(|sample| sample.rules == game)
                .unwrap_or_else(|| shown.clone()),
        };
        match game {
            Some(rules) if fits(rules, &level) => Level { rules, ..level },
            _ => level,
        }
    }
}

/// Whether a game has every piece that is on a level's board.
fn fits(game: Rules, level: &Level) -> bool {
    gridstep_grid::Cell::all().all(|cell| game.allows(level.board[cell]))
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
