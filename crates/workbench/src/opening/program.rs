//! Opening code: whether it starts a program, joins the open one or replaces files, and on which level.

use std::rc::Rc;

use gridstep_document::{Code, Document, SourceFile, gallery};
use gridstep_grid::{Cell, Level, Rules};

use crate::code::Request;
use crate::files::personal;
use crate::language::{Language, LanguageId, OpenedCode};
use crate::marker::Submission;
use crate::playing::sample_of;
use crate::session::numbered;
use crate::workspace::untouched;
use crate::{Effect, FileAction, Message, Notice, Place, Purpose, Workbench};

/// All the code that was opened together.
pub(super) struct Program {
    language: LanguageId,
    files: Vec<SourceFile>,
    has_instructions: bool,
    game: Option<Rules>,
    /// The level that its files hold as data.
    own_level: Option<Level>,
    purpose: Purpose,
    /// Pasted text has no real name, so it is never a newer version of an open file.
    is_pasted: bool,
}

impl Program {
    pub(super) fn of(
        language: LanguageId,
        opened: &[OpenedCode],
        purpose: Purpose,
        is_pasted: bool,
    ) -> Option<Self> {
        let is_in_language = |one: &&OpenedCode| {
            one.files
                .iter()
                .any(|file| LanguageId::of_file(&file.name) == language)
        };
        let opened: Vec<&OpenedCode> = opened.iter().filter(is_in_language).collect();
        let files = numbered(opened.iter().flat_map(|one| one.files.clone()));
        (!files.is_empty()).then(|| Self {
            language,
            files,
            has_instructions: opened.iter().any(|one| one.is_program),
            game: opened.iter().find_map(|one| one.game),
            // A file that is only data counts before data at the end of a program.
            own_level: (opened.into_iter().filter(|one| one.level.is_some()))
                .min_by_key(|one| one.is_program)
                .and_then(|one| one.level.clone()),
            purpose,
            is_pasted,
        })
    }

    /// Whether it is meant to run in place of the open program, and not as a part of it.
    pub(super) fn stands_alone(&self) -> bool {
        self.has_instructions && self.purpose != Purpose::Add
    }

    /// Its file, if that is being added and could be the solution of an exercise.
    pub(super) fn as_solution(&self) -> Option<&SourceFile> {
        let fits = self.purpose == Purpose::Add && self.language != LanguageId::Toml;
        (self.files.first()).filter(|_| fits && self.files.len() == 1)
    }

    fn is_other_version_of(&self, open: &SourceFile) -> bool {
        let mut files = self.files.iter();
        !self.is_pasted && files.any(|file| file.name == open.name && file != open)
    }
}

impl Workbench {
    /// `level` is one that was opened together with the program, to run it on.
    pub(super) fn open_program(&mut self, program: Program, level: Option<Level>) {
        let language = self.language(program.language);
        let Some(language) = language.filter(|_| self.has_room_for(&program.files)) else {
            return;
        };
        if LanguageId::of(&self.document().code).is_some_and(|open| open != program.language) {
            return self.start_own_program(program, level);
        }
        if self.shown_language != Some(program.language) {
            self.show_code(Some(program.language));
        }
        self.follow_session();
        self.dialog = None;

        let open = without_examples(self.code().clone(), &*language, program.has_instructions);
        let original = &self.session().original().code.files;
        let mut namesakes = (open.files.iter()).filter(|file| program.is_other_version_of(file));
        let has_namesake = namesakes.clone().next().is_some();
        let edited_namesake = namesakes.find(|file| !original.contains(file));
        // A marker's own program must not replace a student's, where it would never be saved.
        let may_replace = level.is_none() && self.workspace.submission().is_none();
        let starts_anew = match program.stands_alone() {
            true => !(has_namesake && may_replace),
            false => program.has_instructions && open.files.is_empty(),
        };

        if starts_anew {
            self.start_own_program(program, level);
        } else if let Some(SourceFile { name, .. }) = edited_namesake {
            let question = format!("{name} is open already, and differs from this one.");
            let notice = Notice::news(question)
                .offering("Replace it", FileAction::Replace(program.files.clone()))
                .offering("Keep both", FileAction::KeepBoth(program.files));
            self.workspace.notice = Some(notice);
        } else if has_namesake {
            // The open copies are as they were opened, so nothing typed here can be lost.
            self.replace_files(open, program.files);
        } else {
            self.join_files(open, program.files);
            if program.own_level.is_some() {
                self.show_own_level();
            }
        }
    }

    /// Opens code as a new draft, on the level that is wanted or else on one that suits its game.
    pub(crate) fn start_program(&mut self, code: Code, game: Option<Rules>, wanted: Option<Level>) {
        let level = self.level_for(game, wanted);
        self.workspace.start(Document { level, code }, None);
    }

    pub(crate) fn inspect(&mut self, submission: Rc<Submission>) {
        let Some(id) = LanguageId::of(&submission.code) else {
            return;
        };
        self.workspace.notice = None;
        let Some(language) = self.language(id) else {
            return self.postponed.push(Message::Inspect(submission));
        };
        let lesson = match submission
            .exercise
            .as_ref()
            .map(|text| (text, self.wanted_courses()))
        {
            Some((_, None)) => return self.postponed.push(Message::Inspect(submission)),
            Some((text, Some(courses))) => courses.lesson_of(text),
            None => None,
        };
        let unsent = self
            .workspace
            .submission()
            .cloned()
            .zip(self.unsent_mark_of_copy());
        let Submission {
            code,
            case,
            options,
            ..
        } = Submission::clone(&submission);
        let game = |file: &SourceFile| language.open(&file.name, file.text.as_bytes()).ok()?.game;
        let level = self.level_for(code.files.iter().find_map(game), None);
        self.workspace
            .show_submission(submission, Document { level, code }, lesson);
        if let Some((earlier, mark)) = unsent {
            let news = format!(
                "Your changes to {}'s program have not been marked.",
                earlier.name
            );
            self.workspace.notice = Some(Notice::news(news).offering("Mark that copy", mark));
        }
        self.effects.push(Effect::PushHistory(Place::Submission));
        self.ask_code_screen(Request::SetCheckOptions(options));
        if let Some(case) = case {
            self.ask_code_screen(Request::Debug(case));
        }
    }

    /// A level that was opened with the program comes before the one in its files.
    fn start_own_program(&mut self, program: Program, given: Option<Level>) {
        let (shown, before) = (self.playback().level(), self.session().snapshot());
        let own = (program
            .own_level
            .filter(|own| given.is_none() && own.board != shown.board))
        .map(with_title_and_moves);
        let covers_a_jungle = own.is_some() && shown.rules.has_walls;
        let code = Code {
            files: program.files,
            settings: personal(self.code().settings),
        };
        let level = self.level_for(program.game, given.or(own));
        // It stays in the course if it can be an answer to this lesson.
        let fits = match self.exercise() {
            Some(exercise) => {
                LanguageId::from(exercise.language()) == program.language
                    && (program.game.is_none() || exercise.rules().is_some())
            }
            None => level == *shown && program.language != LanguageId::Toml,
        };
        let lesson = self.session().lesson().filter(|_| fits).cloned();
        let mut stored = untouched(Document { level, code }.into(), 0, lesson);
        if stored.lesson.is_some() && self.exercise().is_none() {
            Rc::make_mut(&mut stored.draft.original).level =
                self.session().original().level.clone();
        }
        self.workspace.start_draft(stored);
        if covers_a_jungle {
            let news = "The board now shows the level in your own files.";
            self.tell_of_change(news.into(), before);
        }
    }

    /// The level that is wanted, or else the one shown if the game can play it, or else a sample.
    fn level_for(&self, game: Option<Rules>, wanted: Option<Level>) -> Level {
        let level = wanted.as_ref().unwrap_or(self.playback().level()).clone();
        match game {
            Some(rules) if can_play(rules, &level) => Level { rules, ..level },
            Some(rules) if wanted.is_none() => {
                sample_of(rules).map_or(level, |sample| sample.document.level)
            }
            _ => level,
        }
    }
}

/// The open code, without an untouched example that only stands in the way of what is being opened.
/// An example that plays a game can use data, so it gives way only to instructions.
fn without_examples(mut code: Code, language: &dyn Language, for_instructions: bool) -> Code {
    for example in language.examples() {
        let is_example = |file: &SourceFile| example.code.files.contains(file);
        if (for_instructions || example.rules.is_none()) && code.files.iter().any(is_example) {
            code.files.retain(|file| !is_example(file));
            code.settings = personal(code.settings);
        }
    }
    code
}

/// A board that the gallery has too comes with the gallery's title and moves.
fn with_title_and_moves(own: Level) -> Level {
    let mut levels = gallery::levels().map(|entry| entry.document.level);
    levels.find(|level| level.board == own.board).unwrap_or(own)
}

fn can_play(game: Rules, level: &Level) -> bool {
    game.or_variant(level.rules).is_ok() && Cell::all().all(|cell| game.allows(level.board[cell]))
}
