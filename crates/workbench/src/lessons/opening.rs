//! Opening an exercise file, or a course file with those that it names, as a student would see it.

use gridstep_language::SourceFile;

use super::{Arrival, CourseAction, CourseReader, CourseWriter, refusal, writing};
use crate::{Notice, Screen, Upload, Workbench};

impl Workbench {
    /// Gives back the uploads that are no part of it, such as a student's program.
    pub(crate) fn open_course_files(&mut self, uploads: Vec<Upload>) -> Vec<Upload> {
        let is_toml = |upload: &Upload| upload.editor() == Some(Screen::Writing);
        let (own, mut others): (Vec<_>, Vec<_>) = uploads.into_iter().partition(is_toml);
        let mut own = Vec::from_iter(own.iter().map(Upload::as_source));
        let tools = self
            .toolkit
            .courses
            .clone()
            .zip(self.toolkit.writer.clone());
        let Some((reader, writer)) = tools.filter(|_| !own.is_empty()) else {
            return others;
        };
        // A course comes before the exercises that it names.
        let course = own
            .iter()
            .position(|file| !writer.files_named(&file.text).is_empty());
        own[..=course.unwrap_or(0)].rotate_right(1);
        let first = &own[0];
        let named = writer.files_named(&first.text);
        let levels = others.extract_if(.., |upload| named.contains(&upload.file.path));
        let beside = Vec::from_iter(levels.map(|upload| upload.as_source()).chain(own.clone()));

        let notice = match self.open_course_file(&*reader, &*writer, first, &beside) {
            Err(problem) => {
                others.clear();
                Some((Notice::problem(problem), "Fix it here"))
            }
            Ok(_) if own[1..].iter().any(|file| !named.contains(&file.name)) => {
                let news = format!(
                    "Only {} was opened. A course puts several exercises together.",
                    first.name
                );
                Some((Notice::news(news), "Edit the file"))
            }
            Ok(news) => news.map(|news| (Notice::news(news), "Edit the file")),
        };
        if let Some((notice, label)) = notice {
            let files = own.into_iter().map(writing::with_extension).collect();
            let notice = notice.offering(label, CourseAction::Write(files));
            // What was said of the file's edition still holds, unless it could not be opened.
            let earlier = self
                .workspace
                .notice
                .take()
                .filter(|_| !notice.is_problem());
            self.workspace.notice = Notice::join(Some(notice), earlier);
        }
        others
    }

    /// Gives what its author should know, if it is the author who has opened it.
    fn open_course_file(
        &mut self,
        reader: &dyn CourseReader,
        writer: &dyn CourseWriter,
        file: &SourceFile,
        beside: &[SourceFile],
    ) -> Result<Option<&'static str>, String> {
        let refuse = |error| refusal(&file.name, &error);
        let course = writer.read(&file.text, beside).map_err(refuse)?;
        let (link, news) = match course.as_exercise() {
            // Its hidden cases are kept, for the lecturer's own check and for marking.
            Some(exercise) => {
                exercise.ready().map_err(refuse)?;
                let news = "This is the lecturer's copy. Share gives the students' one.";
                let link = reader.link_to(exercise.text())?;
                (link, exercise.has_secrets().then_some(news))
            }
            None => (
                writer.link_for_students(&course)?,
                Some("This is the course as a student sees it."),
            ),
        };
        self.visit(reader, &link, Arrival::AsDraft).map(|()| news)
    }
}
